//! The storyboard as a list of blocks, in the order of the assignment.

use serde::Serialize;

use super::block::Block;
use super::checklist::checklist;
use super::files::Chart;
use super::{RenderError, Renderer, overview};
use crate::proof::solve::Budget;

/// A block with its picture made. The others are borrowed as they are.
#[derive(Serialize)]
#[serde(untagged)]
enum TypesetBlock<'b, P> {
    Made(Block<P>),
    Kept(&'b Block),
}

#[derive(Serialize)]
pub(super) struct Document<'b, P> {
    title: &'b str,
    blocks: Vec<TypesetBlock<'b, P>>,
}

impl Renderer<'_> {
    /// The storyboard, with whatever `show` makes of each picture.
    pub(super) fn document<P: Serialize>(
        &self,
        mut show: impl FnMut(Chart) -> Result<P, RenderError>,
    ) -> Result<Document<'_, P>, RenderError> {
        let blocks = self.storyboard.get_or_init(|| self.blocks()).iter().map(|block| match block {
            Block::Picture { picture, alt } => {
                Ok(TypesetBlock::Made(Block::Picture { picture: show(*picture)?, alt: alt.clone() }))
            }
            _ => Ok(TypesetBlock::Kept(block)),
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
                self.warn(
                    "there are too many rules to draw them all, so the last ones are only in the pseudocode".into(),
                );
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
