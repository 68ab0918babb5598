//! Finds the sets of nodes that a fractional walk does not properly enter.

use super::graph::RouteGraph;

/// A set that is entered this nearly once is let pass.
const NEARLY_ONCE: f64 = 0.999;

/// Sets that hold a stop but not the start, and are entered less than once, each as a flag for every node.
///
/// `steps[i]` is taken `times[i]` times. Flow is sent to each stop in turn. Once dealt with, a stop counts as a
/// source, which keeps the searches short and loses no set that matters.
pub(super) fn unentered_sets(graph: &RouteGraph, steps: &[(usize, usize)], times: &[f64]) -> Vec<Vec<bool>> {
    // Way `2 * i` runs along step `i`, and way `2 * i + 1` undoes it.
    let mut ways_in = vec![Vec::new(); graph.len()];
    let mut room = vec![0.0; 2 * steps.len()];
    for (step, &(from, to)) in steps.iter().enumerate().filter(|&(step, _)| times[step] > 1e-6) {
        ways_in[to].push((2 * step, from));
        ways_in[from].push((2 * step + 1, to));
        room[2 * step] = times[step];
    }
    let mut is_source = vec![false; graph.len()];
    is_source[RouteGraph::START] = true;
    let mut way_on = vec![(0, 0); graph.len()];
    let mut sets = Vec::new();
    for stop in graph.stops().skip(1) {
        let (mut room, mut flow) = (room.clone(), 0.0);
        while flow < NEARLY_ONCE {
            let mut inside = vec![false; graph.len()];
            inside[stop] = true;
            let (mut queue, mut next) = (vec![stop], 0);
            while let Some(&node) = queue.get(next).filter(|&&node| !is_source[node]) {
                for &(way, from) in &ways_in[node] {
                    if room[way] > 1e-6 && !std::mem::replace(&mut inside[from], true) {
                        way_on[from] = (way, node);
                        queue.push(from);
                    }
                }
                next += 1;
            }
            let Some(&source) = queue.get(next) else {
                sets.push(inside);
                break;
            };
            let path = std::iter::successors(Some(way_on[source]), |&(_, node)| (node != stop).then(|| way_on[node]));
            let added = path.clone().map(|(way, _)| room[way]).fold(1.0, f64::min);
            for (way, _) in path {
                room[way] -= added;
                room[way ^ 1] += added;
            }
            flow += added;
        }
        is_source[stop] = true;
    }
    sets
}
