//! The storyboard as a list of blocks, in the order of the assignment.

use serde::Serialize;

use super::block::Block;
use super::checklist::checklist;
use super::files::Chart;
use super::{RenderError, Renderer, overview};
use crate::output::procedure::Procedure;
use crate::proof::check::{RuleSet, check_design};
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
    author: Option<&'b str>,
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
        Ok(Document {
            title: &self.design.title,
            author: self.design.author.as_deref(),
            blocks: blocks.collect::<Result<_, _>>()?,
        })
    }

    fn blocks(&self) -> Vec<Block> {
        let section = |text: &str| Block::Section { text: text.to_owned() };
        let picture = |picture, alt| Block::Picture { picture, alt };
        let mut blocks = vec![section("Storyboard")];
        blocks.extend(overview::description(self.design, self.options.spoilers));
        blocks.extend([Block::heading("Map"), picture(Chart::Map, self.map().description.clone())]);
        blocks.extend(overview::tables(self.design, self.options.spoilers));
        if self.has_classes() {
            let alt = self.drawn(Chart::Classes, |drawing| drawing.description.clone());
            blocks.extend([section("Class Hierarchy"), picture(Chart::Classes, alt)]);
        }
        blocks.extend(self.procedure_blocks());
        let rules = RuleSet::of(self.design.kind);
        let check = || check_design(self.design, &rules, &mut Budget::new(self.options.budget));
        let checks = checklist(self.rule_results.get_or_init(check), &rules, self.options.spoilers);
        blocks.extend([section("Checklist"), Block::Checklist { checks }]);
        if self.has_puzzles() {
            let alt = "A chart of what unlocks what, down to the win.".to_owned();
            blocks.extend([section("Puzzle Dependencies"), picture(Chart::Puzzles, alt)]);
        }
        blocks
    }

    /// Those that the assignment asks for have a section and a flowchart each. The others share a section.
    fn procedure_blocks(&self) -> Vec<Block> {
        let purpose = |it: &Procedure| (!it.purpose.is_empty()).then(|| Block::paragraph("", &it.purpose));
        let code = |it: &Procedure| Block::Code { lines: it.pseudocode() };
        let mut blocks = Vec::new();
        for (number, procedure) in self.procedures.iter().enumerate().filter(|(_, it)| it.is_assigned) {
            let (picture, alt) = (Chart::Flow(number), format!("A flowchart of {}.", procedure.title));
            blocks.push(Block::Section { text: procedure.title.clone() });
            blocks.extend(purpose(procedure));
            blocks.extend([Block::heading("Pseudocode"), code(procedure)]);
            blocks.extend([Block::heading("Flowchart"), Block::Picture { picture, alt }]);
        }
        let mut others = self.procedures.iter().filter(|it| !it.is_assigned).peekable();
        blocks.extend(others.peek().map(|_| Block::Section { text: "The Other Procedures".into() }));
        for procedure in others {
            blocks.extend(
                [Block::heading(&procedure.title)].into_iter().chain(purpose(procedure)).chain([code(procedure)]),
            );
        }
        if (0..self.procedures.len()).any(|number| self.flowchart(number).is_none()) {
            self.warn("there are too many rules to draw them all, so the last ones are only in the pseudocode".into());
        }
        blocks
    }
}
