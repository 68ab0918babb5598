//! What every file format yields: boxes, arrows, tables and text. Nothing here knows of rooms.

use super::geometry::{Point, Rect};

#[derive(Debug, Default)]
pub(super) struct Sketch {
    pub pages: Vec<Page>,
    /// What Roomwright left in the file when it made it.
    pub stamp: Option<String>,
}

#[derive(Debug, Default)]
pub(super) struct Page {
    /// Counted from 1.
    pub number: usize,
    /// The name of a draw.io page, or the title of a slide.
    pub name: String,
    pub shapes: Vec<Shape>,
    pub arrows: Vec<Arrow>,
    pub tables: Vec<Table>,
    pub pictures: Vec<Picture>,
    /// The running text. A row of a table is here too, with tabs between its cells.
    pub paragraphs: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shape {
    pub id: String,
    pub bounds: Rect,
    pub text: String,
    pub outline: Outline,
    /// Word hangs shapes from paragraphs. Only those that share one are placed exactly against each other.
    pub anchor: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Outline {
    /// Only its text shows.
    #[default]
    None,
    Box,
    /// A diamond or a parallelogram, as a flowchart has.
    Slanted,
    /// A speech bubble or a note.
    Callout,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Arrow {
    pub id: String,
    /// At least two.
    pub points: Vec<Point>,
    /// At the first point, and at the last.
    pub heads: [bool; 2],
    /// The centre of the shape that each end is attached to.
    pub glued: [Option<Point>; 2],
    pub label: String,
    pub anchor: usize,
}

/// Rows of cells. A merged cell is followed by empty ones, so that columns line up.
pub(super) type Table = Vec<Vec<String>>;

#[derive(Clone, Debug)]
pub(super) struct Picture {
    /// Of the whole picture, with any part that is cropped away.
    pub bounds: Rect,
    /// In hexadecimal. Only a small picture has one.
    pub sha256: Option<String>,
}

impl Arrow {
    pub fn ends(&self) -> [Point; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }

    /// The way in which the line runs out at each end.
    pub fn headings(&self) -> [Point; 2] {
        let [first, last] = self.ends();
        let away = |end: Point, point: &Point| Some(end.minus(*point)).filter(|step| step.length() > 1.0);
        let back = self.points.iter().find_map(|point| away(first, point));
        [back, self.points.iter().rev().find_map(|point| away(last, point))].map(|it| it.unwrap_or_default().unit())
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.points.iter().copied())
    }

    pub fn distance_to(&self, point: Point) -> f64 {
        self.points.windows(2).map(|pair| point.distance_to_segment(pair[0], pair[1])).fold(f64::INFINITY, f64::min)
    }
}

impl Page {
    pub fn numbered(number: usize) -> Self {
        Self { number, ..Self::default() }
    }

    pub fn add_table(&mut self, table: Table) {
        let row = |cells: &Vec<String>| cells.join("\t");
        self.paragraphs.extend(table.iter().map(row));
        self.tables.push(table);
    }

    /// The running text, and then the text of each shape.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.paragraphs.iter().chain(self.shapes.iter().map(|shape| &shape.text)).map(String::as_str)
    }
}
