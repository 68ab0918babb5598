//! A map that is a table: with a row for each room, or laid out as a grid.

use super::label::{Hints, Label, WordPairs};
use super::plan::{DrawnRoom, Plan};
use super::{page, sign};
use crate::formats::drawing::geometry::{Point, Rect};
use crate::formats::drawing::sketch::{Outline, Shape, Table};
use crate::formats::drawing::words::{self, ITEM, START, VILLAIN};
use crate::game::model::Direction;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Room,
    Item,
    Exit(Direction),
    Exits,
    Start,
    Villain,
    Remarks,
    Other,
}

pub(super) fn plan(table: &Table, pairs: &WordPairs) -> Option<Plan> {
    let columns: Vec<Column> = table.first()?.iter().map(|heading| column(heading)).collect();
    if !columns.contains(&Column::Room) {
        return page::plan(&cells_as_shapes(table), &[], pairs);
    }
    let room = |(row, cells): (usize, &Vec<String>)| {
        let label = row_label(&columns, cells, pairs);
        (!label.name.is_empty()).then(|| DrawnRoom { id: format!("row {}", row + 1), label })
    };
    let mut plan = Plan { rooms: table.iter().enumerate().skip(1).filter_map(room).collect(), ..Plan::default() };
    page::add_written_exits(&mut plan);
    (!plan.exits.is_empty()).then_some(plan)
}

fn column(heading: &str) -> Column {
    let words = words::split(heading);
    let has = |kinds| words::has(&words, kinds);
    match sign::directions(heading)[..] {
        [direction] if !words.is_empty() => Column::Exit(direction),
        _ if words.len() > 4 || heading.contains(':') => Column::Other,
        _ if has(&["exits", "exit", "doors", "connections", "directions", "connects", "connected"]) => Column::Exits,
        _ if has(ITEM) => Column::Item,
        _ if has(START) => Column::Start,
        _ if has(VILLAIN) => Column::Villain,
        _ if has(&["notes", "note", "role", "type"]) => Column::Remarks,
        _ if words::is(&words.concat(), &["room", "rooms", "roomname", "name", "location", "currentroom"]) => {
            Column::Room
        }
        _ => Column::Other,
    }
}

/// Writes a row as the text of a box would be written, so that one parser reads both.
fn row_label(columns: &[Column], cells: &[String], pairs: &WordPairs) -> Label {
    let is_filled = |cell: &str| !words::is(&words::key(cell), &["", "no", "none", "na"]);
    let mut filled: Vec<_> = columns.iter().zip(cells).filter(|(_, cell)| is_filled(cell)).collect();
    filled.sort_by_key(|(column, _)| **column != Column::Room);
    let line = |(column, cell): (&Column, &String)| match column {
        Column::Room | Column::Exits | Column::Remarks => cell.clone(),
        Column::Item => format!("Item: {cell}"),
        Column::Exit(direction) => format!("{direction}: {cell}"),
        Column::Start => "Start".into(),
        Column::Villain if words::is(&words::key(cell), &["yes", "x"]) => "Villain".into(),
        Column::Villain => format!("Villain: {cell}"),
        Column::Other => String::new(),
    };
    let label = Label::parse(
        &filled.into_iter().map(line).collect::<Vec<_>>().join(";"),
        Hints { pairs, items_are_marked: true },
    );
    Label { unmarked: None, ..label }
}

fn cells_as_shapes(table: &Table) -> Vec<Shape> {
    const SIDE: f64 = 100.0;
    let shape = |row: usize, (column, text): (usize, &String)| Shape {
        id: format!("row {}, column {}", row + 1, column + 1),
        bounds: Rect::at(Point::new(column as f64, row as f64).times(SIDE), Point::new(SIDE, SIDE).times(0.9)),
        text: text.clone(),
        outline: Outline::Box,
        anchor: 0,
    };
    let rows = table.iter().enumerate();
    let shapes = rows.flat_map(|(row, cells)| cells.iter().enumerate().map(move |cell| shape(row, cell)));
    shapes.filter(|shape| !shape.text.trim().is_empty()).collect()
}
