//! Moving the words on a crowded map off each other and off other corridors.

use super::{Picture, Point, Shape, toward};

/// Every label is weighed against every line, so a map with more corridors than this is left as it is.
const MOST_LINKS: usize = 600;
/// How far a label may slide from its door, in steps of [`STEP`] pixels.
const SLIDES: i32 = 8;
const STEP: i32 = 14;

/// Slides each lock and direction that is in something's way along its own line, to the nearest clearer spot.
pub(super) fn declutter(picture: &mut Picture) {
    if picture.links.len() > MOST_LINKS {
        return;
    }
    for number in 0..picture.links.len() {
        let link = &picture.links[number];
        let Some(lock) = link.lock.as_ref().filter(|_| link.points.len() > 3) else { continue };
        let middles = link.points[1..link.points.len() - 1].array_windows().flat_map(|&[from, to]| {
            [4, 3, 5, 2, 6, 1, 7].map(|eighths| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * eighths / 8))
        });
        let centre = clearest(picture, lock, Some(number), middles);
        picture.links[number].lock.iter_mut().for_each(|lock| lock.centre = centre);
    }
    for (number, end) in (0..picture.links.len()).flat_map(|number| [(number, 0), (number, 1)]) {
        let link = &picture.links[number];
        let Some(label) = &link.labels[end] else { continue };
        let last = link.points.len() - 1;
        let (door, onward) = (link.points[end * last], link.points[[1, last - 1][end]]);
        let across = usize::from(door[1] == onward[1]);
        let mut mirrored = label.centre;
        mirrored[across] = 2 * door[across] - mirrored[across];
        let spots = (0..=SLIDES).flat_map(|slide| {
            let along = toward(door, onward, slide * STEP);
            // Past the end of a short first stretch, the label carries on outward from the wall.
            let outward = (onward[1 - across] - door[1 - across]).signum() * slide * STEP / 2;
            let mut beyond = door;
            beyond[1 - across] += outward;
            [along, beyond].into_iter().flat_map(move |from| {
                [label.centre, mirrored].map(|centre| [0, 1].map(|axis| centre[axis] + from[axis] - door[axis]))
            })
        });
        let centre = clearest(picture, label, None, spots);
        picture.links[number].labels[end].iter_mut().for_each(|label| label.centre = centre);
    }
}

/// Where `words` is, or else the first of the spots at which it is in the least way. It may lie on its `own` link.
fn clearest(picture: &Picture, words: &Shape, own: Option<usize>, spots: impl Iterator<Item = Point>) -> Point {
    let clutter = |centre: &Point| {
        let moved = Shape::blank(words.role, *centre, words.size);
        clutter(picture, &moved, own) - 4 * usize::from(moved.overlaps(words))
    };
    if clutter(&words.centre) == 0 {
        return words.centre;
    }
    std::iter::once(words.centre).chain(spots).min_by_key(clutter).unwrap_or(words.centre)
}

/// How much is in the way of a shape, apart from the line of its `own` link.
pub(super) fn clutter(picture: &Picture, shape: &Shape, own: Option<usize>) -> usize {
    let on_links = picture.links.iter().flat_map(|link| link.labels.iter().flatten().chain(&link.lock));
    let lines = picture.links.iter().enumerate().filter(|&(number, _)| Some(number) != own);
    let stretches = lines.flat_map(|(_, link)| link.points.array_windows());
    4 * picture.shapes.iter().chain(on_links).filter(|other| shape.overlaps(other)).count()
        + stretches.filter(|ends| shape.is_cut_by(**ends)).count()
}
