//! The parts that a storyboard is made of. The Markdown, HTML and Word templates each set them in their own way.

use serde::Serialize;

use super::checklist::ChecklistItem;
use super::files::Chart;
use crate::output::procedure::PseudocodeLine;

/// `P` is what stands for a picture: a chart at first, and then a file name, an SVG element or an image.
#[derive(Clone, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Block<P = Chart> {
    Section {
        text: String,
    },
    Heading {
        text: String,
    },
    /// `label` may be empty.
    Paragraph {
        label: String,
        text: String,
    },
    Table {
        columns: Vec<TableColumn>,
        rows: Vec<Vec<String>>,
    },
    Code {
        lines: Vec<PseudocodeLine>,
    },
    Checklist {
        checks: Vec<ChecklistItem>,
    },
    Picture {
        picture: P,
        alt: String,
    },
}

#[derive(Clone, Serialize)]
pub(super) struct TableColumn {
    name: &'static str,
    /// Its part of the table's width.
    percent: usize,
}

impl Block {
    pub fn heading(text: &str) -> Self {
        Self::Heading { text: text.to_owned() }
    }

    pub fn paragraph(label: &str, text: impl Into<String>) -> Self {
        Self::Paragraph { label: label.to_owned(), text: text.into() }
    }

    /// A table with columns of these relative widths. One that is empty in every row is left out.
    pub fn table<const N: usize>(columns: [(&'static str, usize); N], rows: impl Iterator<Item = [String; N]>) -> Self {
        let mut rows: Vec<[String; N]> = rows.collect();
        let used: Vec<usize> = (0..N).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
        let total: usize = used.iter().map(|&column| columns[column].1).sum();
        let column =
            |&number: &usize| TableColumn { name: columns[number].0, percent: 100 * columns[number].1 / total };
        let cells = |row: &mut [String; N]| used.iter().map(|&column| std::mem::take(&mut row[column])).collect();
        Self::Table { columns: used.iter().map(column).collect(), rows: rows.iter_mut().map(cells).collect() }
    }
}
