//! The storyboard as a list of blocks, which the Markdown, HTML and Word templates each set in their own way.

use serde::Serialize;

use super::checklist::{Check, checklist};
use super::files::Chart;
use super::{RenderError, Renderer, overview};
use crate::output::procedure::Line;
use crate::proof::solve::Budget;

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
        columns: Vec<Column>,
        rows: Vec<Vec<String>>,
    },
    Code {
        lines: Vec<Line>,
    },
    Checklist {
        checks: Vec<Check>,
    },
    Picture {
        picture: P,
        alt: String,
    },
}

#[derive(Clone, Serialize)]
pub(super) struct Column {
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
        let column = |&number: &usize| Column { name: columns[number].0, percent: 100 * columns[number].1 / total };
        let cells = |row: &mut [String; N]| used.iter().map(|&column| std::mem::take(&mut row[column])).collect();
        Self::Table { columns: used.iter().map(column).collect(), rows: rows.iter_mut().map(cells).collect() }
    }
}

/// A block with its picture made. The others are borrowed as they are.
#[derive(Serialize)]
#[serde(untagged)]
enum Set<'b, P> {
    Made(Block<P>),
    Kept(&'b Block),
}

#[derive(Serialize)]
pub(super) struct Document<'b, P> {
    title: &'b str,
    blocks: Vec<Set<'b, P>>,
}

impl Renderer<'_> {
    /// The storyboard, with whatever `show` makes of each picture.
    pub(super) fn document<P: Serialize>(
        &self,
        mut show: impl FnMut(Chart) -> Result<P, RenderError>,
    ) -> Result<Document<'_, P>, RenderError> {
        let blocks = self.storyboard.get_or_init(|| self.blocks()).iter().map(|block| match block {
            Block::Picture { picture, alt } => {
                Ok(Set::Made(Block::Picture { picture: show(*picture)?, alt: alt.clone() }))
            }
            _ => Ok(Set::Kept(block)),
        });
        Ok(Document { title: &self.design.title, blocks: blocks.collect::<Result<_, _>>()? })
    }

    fn blocks(&self) -> Vec<Block> {
        let section = |text: &str| Block::Section { text: text.to_owned() };
        let picture = |picture, alt| Block::Picture { picture, alt };
        let mut blocks = vec![section("Storyboard")];
        blocks.extend(overview::description(self.design, self.options.spoilers));
        blocks.extend([Block::heading("Map"), picture(Chart::Map, self.map().description.clone())]);
        blocks.extend(overview::tables(self.design, self.options.spoilers));
        for (number, procedure) in self.procedures.iter().enumerate() {
            blocks.push(section(&procedure.title));
            blocks.extend((!procedure.purpose.is_empty()).then(|| Block::paragraph("", &procedure.purpose)));
            blocks.extend([Block::heading("Pseudocode"), Block::Code { lines: procedure.pseudocode() }]);
            if let Some(chart) = self.flowchart(number) {
                blocks.extend([
                    Block::heading("Flowchart"),
                    picture(chart, format!("A flowchart of {}.", procedure.title)),
                ]);
            } else {
                self.warn("there are too many rules to draw them all, so the last are in the pseudocode only".into());
            }
        }
        if self.has_puzzles() {
            let alt = "A chart of what unlocks what, down to the win.".to_owned();
            blocks.extend([section("Puzzle Dependencies"), picture(Chart::Puzzles, alt)]);
        }
        let checks = checklist(self.design, self.options.spoilers, &mut Budget::new(self.options.budget));
        blocks.extend([section("Checklist"), Block::Checklist { checks }]);
        blocks
    }
}
