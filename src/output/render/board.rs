//! A cavern's board, as a seed deals it.

use super::drawing::{Drawing, Sample, role_samples};
use super::walk::{RouteStop, badges};
use crate::game::engine::cavern::Board;
use crate::game::model::{Cavern, Cell, Heading};
use crate::output::layout::{Link, Picture, Role, Shape, Style};
use crate::text::{count, join};

/// Without a seed, the board shows only what every deal has in common.
pub(super) fn draw(title: &str, cavern: &Cavern, seed: Option<u64>, route: &[RouteStop]) -> Drawing {
    let board = seed.and_then(|seed| Board::deal(cavern, seed)).map(|(board, _)| board);
    let (size, gap) = if route.is_empty() { ([96, 64], 10) } else { ([96, 74], 22) };
    let shape = |(cell, badge): (Cell, Option<(Style, String)>)| {
        let (role, word) = contents(cavern, board.as_ref(), cell);
        let texts = [(Style::Name, word.to_owned()), (Style::Small, cell.to_string())].into_iter().chain(badge);
        let shape = Shape::new(role, &cell.to_string(), &texts.collect::<Vec<_>>(), size[0], 4);
        Shape { size, centre: [cell.column * (size[0] + gap), cell.row * (size[1] + gap)], ..shape }
    };
    let shapes: Vec<Shape> = cavern.cells().zip(badges(route, cavern.cells().count())).map(shape).collect();
    let step = |hop: &[RouteStop]| {
        let (from, to) = (&shapes[hop[0].place], &shapes[hop[1].place]);
        let axis = usize::from(from.centre[0] == to.centre[0]);
        let sign = (to.centre[axis] - from.centre[axis]).signum();
        let points = vec![from.side(axis, sign), to.side(axis, -sign)];
        Link { from: hop[0].place, to: hop[1].place, points, one_way: true, on_route: true, ..Link::default() }
    };
    let picture = Picture { links: route.windows(2).map(step).collect(), shapes, areas: Vec::new() };

    let treasure = format!("a pile of {}", cavern.treasure_amount);
    let bribe = format!("demands {} to {}", cavern.bribe_min, cavern.bribe_max);
    let trap = format!("takes {}", cavern.trap_loss);
    let meanings = [
        (Role::Start, "start"),
        (Role::Treasure, &treasure),
        (Role::Dragon, &bribe),
        (Role::Trap, &trap),
        (Role::Goal, "wins"),
        (Role::Villain, "loses"),
    ];
    let mut legend = role_samples(&picture, &meanings);
    legend.extend((!route.is_empty()).then(|| (Sample::Text(Style::Badge, "1"), "order of visits".to_owned())));
    let (heading, pieces) = match (seed, &board) {
        (Some(seed), Some(board)) => (
            format!("{title}, seed {seed}"),
            format!("The escape is at {} and the cliff at {}.", board.escape, board.cliff),
        ),
        (Some(_), None) => (format!("{title} (the pieces do not fit)"), "Its pieces do not fit.".to_owned()),
        (None, _) => (title.to_owned(), "Dragons, traps and exits are not shown.".to_owned()),
    };
    let cells = count(picture.shapes.len(), "cell");
    let description =
        format!("A diamond of {cells}, starting at {}. {pieces} The keys are {}.", cavern.start, keys(cavern));
    Drawing { title: format!("Board of {heading}"), description, heading: Some(heading), picture, legend }
}

pub(super) fn keys(cavern: &Cavern) -> String {
    join(Heading::ALL.map(|heading| format!("{} for {}", cavern.key(heading), heading.name())), "and")
}

fn contents(cavern: &Cavern, board: Option<&Board<'_>>, cell: Cell) -> (Role, &'static str) {
    match board {
        _ if cell == cavern.start => (Role::Start, if cell.is_treasure() { "Start, treasure" } else { "Start" }),
        _ if cell.is_treasure() => (Role::Treasure, "Treasure"),
        Some(board) if board.is_dragon(cell) => (Role::Dragon, "Dragon"),
        Some(board) if board.is_trap(cell) => (Role::Trap, "Trap"),
        Some(board) if board.is_escape_exit(cell) => (Role::Goal, "Escape"),
        Some(board) if board.is_cliff_exit(cell) => (Role::Villain, "Cliff"),
        _ => (Role::Room, ""),
    }
}
