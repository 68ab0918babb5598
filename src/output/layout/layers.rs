//! A graph in rows, with its arrows pointing down as far as its cycles allow.

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::DfsPostOrder;

use super::spacing::{Gap, space};
use super::{Link, Picture, Shape};

const ROW_GAP: i32 = 54;
const SHAPE_GAP: i32 = 22;

/// Draws shapes and the arrows between them. An arrow that spans rows gets a gap of its own in each.
pub(crate) fn layers(mut shapes: Vec<Shape>, arrows: &[(usize, usize)]) -> Picture {
    let mut row_of = rows_of(shapes.len(), arrows);
    let mut widths: Vec<i32> = shapes.iter().map(|shape| shape.size[0]).collect();
    let mut thread = |&(from, to): &(usize, usize)| {
        let (upper, lower) = if row_of[from] < row_of[to] { (from, to) } else { (to, from) };
        let gaps = row_of.len()..row_of.len() + row_of[lower] - row_of[upper] - 1;
        row_of.extend(row_of[upper] + 1..row_of[lower]);
        widths.resize(row_of.len(), 0);
        [upper].into_iter().chain(gaps).chain([lower]).collect::<Vec<usize>>()
    };
    let threads: Vec<Vec<usize>> = arrows.iter().map(&mut thread).collect();
    let hops: Vec<[usize; 2]> = threads.iter().flat_map(|thread| thread.array_windows().copied()).collect();
    let rows = untangled(&row_of, &hops);
    let xs = across(&rows, &widths, &hops);

    let mut bands = Vec::new();
    for row in &rows {
        let top = bands.last().map_or(0, |[_, bottom]: &[i32; 2]| bottom + ROW_GAP);
        let height = row.iter().filter_map(|&node| shapes.get(node)).map(|shape| shape.size[1]).max().unwrap_or(0);
        bands.push([top, top + height]);
    }
    for (node, shape) in shapes.iter_mut().enumerate() {
        let [top, bottom] = bands[row_of[node]];
        (shape.centre, shape.size[1]) = ([xs[node], top.midpoint(bottom)], bottom - top);
    }
    // The lines at one side of a shape fan out in the order of the places that they lead to.
    let port = |hop: [usize; 2], end: usize| {
        let (node, other) = (hop[end], hop[1 - end]);
        let fellows = || hops.iter().filter(|fellow| fellow[end] == node).map(|fellow| fellow[1 - end]);
        let (before, all) = (fellows().filter(|&fellow| xs[fellow] < xs[other]).count(), fellows().count());
        let fan = (widths[node] - 50).min(24 * (all as i32 - 1)).max(0);
        [xs[node] - fan / 2 + fan * before as i32 / (all as i32 - 1).max(1), bands[row_of[node]][1 - end]]
    };
    let link = |(&(from, to), thread): (&(usize, usize), &Vec<usize>)| {
        let mut points: Vec<_> = thread.array_windows().flat_map(|&hop| [port(hop, 0), port(hop, 1)]).collect();
        if thread[0] != from {
            points.reverse();
        }
        Link { from, to, points, one_way: true, ..Link::default() }
    };
    Picture { links: arrows.iter().zip(&threads).map(link).collect(), shapes, areas: Vec::new() }
}

/// Rows that make the arrows short. An arrow that closes a cycle points up.
fn rows_of(nodes: usize, arrows: &[(usize, usize)]) -> Vec<usize> {
    // The extra node leads to all the others, so that one search visits them all.
    let all = arrows.iter().copied().chain((0..nodes).rev().map(|node| (nodes, node)));
    let graph = DiGraph::<(), (), usize>::from_edges(all.chain([(nodes, nodes)]));
    let mut search = DfsPostOrder::new(&graph, NodeIndex::new(nodes));
    let mut ranks = vec![0; nodes + 1];
    for (rank, node) in (0..nodes).rev().zip(std::iter::from_fn(|| search.next(&graph))) {
        ranks[node.index()] = rank;
    }
    let gap = |&(from, to): &(usize, usize)| {
        let (one, other) = (ranks[from], ranks[to]);
        Gap { before: one.min(other), after: one.max(other), least: 1, weight: 1 }
    };
    let rows = space(nodes, arrows.iter().map(gap).collect());
    ranks[..nodes].iter().map(|&rank| rows[rank] as usize).collect()
}

/// Each row from left to right. Nodes are moved toward the mean place of their neighbours, sweeping down and up.
fn untangled(row_of: &[usize], hops: &[[usize; 2]]) -> Vec<Vec<usize>> {
    let mut rows = vec![Vec::new(); row_of.iter().max().map_or(0, |last| last + 1)];
    let mut places = vec![0; row_of.len()];
    for (node, &row) in row_of.iter().enumerate() {
        places[node] = rows[row].len();
        rows[row].push(node);
    }
    let mut neighbours = vec![[Vec::new(), Vec::new()]; row_of.len()];
    for &[upper, lower] in hops {
        neighbours[lower][0].push(upper);
        neighbours[upper][1].push(lower);
    }
    let mut best = (usize::MAX, Vec::new());
    for sweep in 0..12 {
        let mut crossings = 0;
        for step in 0..rows.len() {
            let (side, row) = if sweep % 2 == 0 { (0, step) } else { (1, rows.len() - 1 - step) };
            let pulls = |node: usize| neighbours[node][side].iter().map(|&neighbour| places[neighbour]);
            let mean = |&node: &usize| (100 * pulls(node).sum::<usize>()).checked_div(pulls(node).len());
            rows[row].sort_by_cached_key(|node| mean(node).unwrap_or(100 * places[*node]));
            let ends: Vec<(usize, usize)> = rows[row]
                .iter()
                .enumerate()
                .flat_map(|(place, &node)| pulls(node).map(move |to| (place, to)))
                .collect();
            crossings += ends.iter().map(|a| ends.iter().filter(|b| a.0 < b.0 && a.1 > b.1).count()).sum::<usize>();
            for (place, &node) in rows[row].iter().enumerate() {
                places[node] = place;
            }
        }
        if crossings < best.0 {
            best = (crossings, rows.clone());
        }
    }
    best.1
}

/// The middle of each node: the mean of the straightest drawing that leans left and the one that leans right.
fn across(rows: &[Vec<usize>], widths: &[i32], hops: &[[usize; 2]]) -> Vec<i32> {
    let [left, right] = [false, true].map(|mirrored| {
        let mut in_order: Vec<usize> = rows.concat();
        if mirrored {
            in_order.reverse();
        }
        let mut numbers = vec![0; widths.len()];
        for (place, &node) in in_order.iter().enumerate() {
            numbers[node] = hops.len() + place;
        }
        let apart = |&[one, other]: &[usize; 2]| Gap {
            before: numbers[one].min(numbers[other]),
            after: numbers[one].max(numbers[other]),
            least: widths[one].midpoint(widths[other]) + SHAPE_GAP,
            weight: 0,
        };
        let mut gaps: Vec<Gap> = rows.iter().flat_map(|row| row.array_windows()).map(apart).collect();
        // A hop's slant is the distance of both its ends from an anchor that lies before them.
        for (anchor, hop) in hops.iter().enumerate() {
            let weight = if hop.iter().all(|&node| widths[node] == 0) { 3 } else { 1 };
            gaps.extend(hop.map(|node| Gap { before: anchor, after: numbers[node], least: 0, weight }));
        }
        let positions = space(hops.len() + widths.len(), gaps);
        numbers.iter().map(|&number| positions[number]).collect::<Vec<i32>>()
    });
    left.iter().zip(right).map(|(left, right)| (left - right).div_euclid(2)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::engine::Stream;
    use crate::output::layout::{Role, Style};

    #[test]
    fn no_arrow_runs_through_a_shape_even_with_cycles() {
        for seed in 0..40 {
            let mut stream = Stream::new(seed);
            let nodes = 1 + stream.below(14);
            let shape = |node| Shape::new(Role::Item, "", &[(Style::Body, "word ".repeat(1 + node))], 140, 8);
            let arrows = (0..2 * nodes).map(|_| (stream.below(nodes), stream.below(nodes)));
            let arrows: Vec<_> = arrows.filter(|(from, to)| from != to).collect();
            layers((0..nodes).map(shape).collect(), &arrows).assert_tidy(&format!("seed {seed}"));
        }
    }
}
