//! A design as things to hand in: the map, pseudocode, flowcharts, a walkthrough and the storyboard.

mod block;
mod board;
mod checklist;
mod classes;
#[cfg(feature = "documents")]
mod docx;
mod doings;
mod drawing;
mod files;
mod graphviz;
mod map;
mod overview;
#[cfg(any(test, feature = "editor"))]
pub(crate) mod picture;
#[cfg(feature = "documents")]
mod png;
mod puzzles;
mod storyboard;
mod templates;
#[cfg(test)]
mod tests;
mod view;
mod walk;

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

use crate::diagnostic::Rule;
use crate::formats::drawing::stamp::{self, Carrier};
use crate::game::engine::Game;
use crate::game::model::{Design, Id, Kind, RoomId, Setting, World};
use crate::output::procedure::{Procedure, PseudocodeLine, procedures};
use crate::output::templates::Shelf;
use crate::proof::check::{Decision, RuleResult};
use crate::proof::solve::{self, Answer, Budget};
use crate::text::{did_you_mean, made_printable};
use block::Block;
use drawing::Drawing;
use files::{Chart, OutputFile};
use map::Purpose;
use templates::Library;
pub(crate) use templates::template_names;
use walk::Walk;

#[derive(Clone, Debug)]
pub(crate) struct Options {
    /// The game that the walkthrough, the route and a cavern's board show.
    pub seed: u64,
    /// Number the winning route on the map.
    pub route: bool,
    /// Show the items, the villain and the solution.
    pub spoilers: bool,
    /// For each search: the walkthrough's, and the checklist's.
    pub budget: u64,
    /// The names and texts of templates that take the place of built-in ones.
    pub templates: Vec<(String, String)>,
    #[cfg_attr(not(feature = "documents"), expect(dead_code, reason = "only a PNG needs fonts"))]
    pub more_fonts: MoreFonts,
}

/// Lists the host's fonts, for characters that the bundled font lacks. It is called only if there are some.
#[cfg(feature = "documents")]
pub(crate) type MoreFonts = Option<fn() -> resvg::usvg::fontdb::Database>;
#[cfg(not(feature = "documents"))]
pub(crate) type MoreFonts = Option<std::convert::Infallible>;

impl Default for Options {
    fn default() -> Self {
        Self { seed: 0, route: false, spoilers: true, budget: Budget::DEFAULT, templates: Vec::new(), more_fonts: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RenderError {
    #[error("this design has no file called `{name}`.{}\nIts files are: {}", did_you_mean(meant.as_deref()), files.join(", "))]
    NoSuchFile { name: String, meant: Option<String>, files: Vec<String> },
    #[error("this copy of Roomwright cannot make {0}: install it with its `documents` feature")]
    NeedsDocuments(String),
    #[error("`{0}` shows the solution, so it is not made in a copy without spoilers")]
    Spoiler(String),
    /// A template could not be compiled or filled in, or made something that cannot be converted.
    #[error("{0}")]
    Template(String),
}

/// The map as an `<svg>` element with no ids or style sheet, so that it can stand inside a page. It has no author,
/// since feedback may be anonymous.
pub(crate) fn map_svg(design: &Design) -> String {
    let renderer = Renderer::new(design, Options::default());
    renderer
        .and_then(|it| it.svg_with_byline(Chart::Map, it.map(), None))
        .expect("the built-in templates draw every map")
}

/// The same, where it is not known which room is the start.
pub(crate) fn startless_map_svg(design: &Design, world: &World) -> String {
    let world = World { start: RoomId::new(world.rooms.len()), ..world.clone() };
    let (renderer, drawing) =
        (Renderer::new(design, Options::default()), map::draw(&design.title, &world, Purpose::Picture, true, &[]));
    renderer
        .and_then(|it| it.svg_with_byline(Chart::Map, &drawing, None))
        .expect("the built-in templates draw every map")
}

/// The class diagram of a C++ program. `None` where it has no class for spaces.
pub(crate) fn classes_svg(classes: &crate::formats::code::Classes) -> Option<String> {
    let (drawing, library) = (classes::of_source(classes)?, Library::shared(&Options::default().templates).ok()?);
    let mut lists = library.shelf_for("classes.svg", "picture.svg", drawing.picture.shapes.len());
    let values = view::sheet(&drawing, None, &mut lists);
    library.fill("classes.svg", "picture.svg", &values, lists).map(made_printable).ok()
}

/// Makes any of a design's files in memory. What several of them need is worked out once, when first asked for.
pub(crate) struct Renderer<'d> {
    design: &'d Design,
    options: Options,
    library: Arc<Library>,
    procedures: Vec<Procedure>,
    walk: OnceCell<Walk>,
    map: OnceCell<Drawing>,
    graph: OnceCell<Option<Drawing>>,
    storyboard: OnceCell<Vec<Block>>,
    rule_results: OnceCell<Vec<RuleResult>>,
    #[cfg(feature = "documents")]
    camera: png::Camera,
    warnings: RefCell<BTreeSet<String>>,
}

impl<'d> Renderer<'d> {
    pub fn new(design: &'d Design, options: Options) -> Result<Self, RenderError> {
        Ok(Self {
            design,
            library: Library::shared(&options.templates)?,
            procedures: procedures(design, options.spoilers),
            options,
            walk: OnceCell::new(),
            map: OnceCell::new(),
            graph: OnceCell::new(),
            storyboard: OnceCell::new(),
            rule_results: OnceCell::new(),
            #[cfg(feature = "documents")]
            camera: png::Camera::default(),
            warnings: RefCell::default(),
        })
    }

    /// One file, by its whole name, such as `map.svg`.
    pub fn file(&self, name: &str) -> Result<Vec<u8>, RenderError> {
        let output = self.output(name)?;
        let file = self.unstamped(name, output)?;
        let carrier = match output {
            // The design would give the game away.
            _ if !self.options.spoilers => return Ok(file),
            OutputFile::DrawIo => Carrier::DrawIo,
            OutputFile::Svg(Chart::Map) => Carrier::Svg,
            OutputFile::Dot(Chart::Map) => Carrier::Dot,
            #[cfg(feature = "documents")]
            OutputFile::Png(Chart::Map) => Carrier::Png,
            _ => return Ok(file),
        };
        Ok(stamp::stamped(file, carrier, self.design))
    }

    /// Whether these bytes alone show that a release of Roomwright made them, and that nobody has changed them.
    pub fn is_as_made(&self, name: &str, bytes: &[u8]) -> bool {
        match self.output(name) {
            #[cfg(feature = "documents")]
            Ok(OutputFile::Word) => docx::is_as_packed(bytes),
            Ok(output) => self.unstamped(name, output).is_ok_and(|file| file == bytes),
            Err(_) => false,
        }
    }

    fn unstamped(&self, name: &str, output: OutputFile) -> Result<Vec<u8>, RenderError> {
        let text = match output {
            OutputFile::Svg(chart) => self.svg(chart),
            OutputFile::Dot(Chart::Map) => {
                self.fill_with(name, "map.dot", self.graph(), |lists| graphviz::graph(self.graph(), lists))
            }
            OutputFile::Dot(chart) => {
                self.drawn(chart, |it| self.fill_with(name, "chart.dot", it, |lists| graphviz::graph(it, lists)))
            }
            OutputFile::DrawIo => {
                self.fill_with(name, name, self.graph(), |lists| view::sheet(self.graph(), None, lists))
            }
            OutputFile::Pseudocode => self.fill(name, name, &self.pseudocode(self.procedures.iter())),
            OutputFile::Pseudo(stem) => {
                let own = self.procedures.iter().filter(|procedure| procedure.stem == stem);
                self.fill(
                    name,
                    "procedure.pseudo",
                    &self.pseudocode(own.flat_map(|it| it.with_callees(&self.procedures))),
                )
            }
            OutputFile::Walkthrough => self.fill(name, name, self.walk()),
            OutputFile::Markdown => self.fill(name, name, &self.document(|chart| Ok(self.stem(chart) + ".svg"))?),
            OutputFile::Html => self.fill(name, name, &self.document(|chart| self.svg(chart))?),
            #[cfg(feature = "documents")]
            OutputFile::Png(chart) => return Ok(self.png(chart)?.bytes),
            #[cfg(feature = "documents")]
            OutputFile::Word => return self.docx(),
        };
        text.map(String::into_bytes)
    }

    /// What the files made so far could not show.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.borrow().iter().cloned().collect()
    }

    fn warn(&self, warning: String) {
        self.warnings.borrow_mut().insert(warning);
    }

    /// Fills in the template named for the file if there is one, and else the one that files of its kind share.
    fn fill(&self, file: &str, shared: &str, values: &impl Serialize) -> Result<String, RenderError> {
        self.library.fill(file, shared, values, Shelf::default()).map(made_printable)
    }

    /// The same for a view of a drawing, which may be very large.
    fn fill_with<V: Serialize>(
        &self,
        file: &str,
        shared: &str,
        drawing: &Drawing,
        view: impl FnOnce(&mut Shelf) -> V,
    ) -> Result<String, RenderError> {
        let mut lists = self.library.shelf_for(file, shared, drawing.picture.shapes.len());
        let values = view(&mut lists);
        self.library.fill(file, shared, &values, lists).map(made_printable)
    }

    fn svg(&self, chart: Chart) -> Result<String, RenderError> {
        self.drawn(chart, |drawing| self.svg_of(chart, drawing))
    }

    fn svg_of(&self, chart: Chart, drawing: &Drawing) -> Result<String, RenderError> {
        let Design { title, author, .. } = self.design;
        // The map has the game's title as its heading.
        let byline = match author {
            _ if chart == Chart::Map => author.as_ref().map(|author| format!("By {author}")),
            Some(author) => Some(format!("{title}, by {author}")),
            None => Some(title.clone()),
        };
        self.svg_with_byline(chart, drawing, byline.as_deref())
    }

    fn svg_with_byline(&self, chart: Chart, drawing: &Drawing, byline: Option<&str>) -> Result<String, RenderError> {
        let file = format!("{}.svg", self.stem(chart));
        self.fill_with(&file, "picture.svg", drawing, |lists| view::sheet(drawing, byline, lists))
    }

    fn drawn<T>(&self, chart: Chart, view: impl FnOnce(&Drawing) -> T) -> T {
        match (chart, self.design.world()) {
            (Chart::Flow(number), _) => view(&drawing::flowchart(&self.design.title, &self.procedures[number])),
            (Chart::Puzzles, Some(world)) => view(&puzzles::draw(&self.design.title, world)),
            (Chart::Classes, Some(world)) => view(&classes::draw(&self.design.title, world)),
            _ => view(self.map()),
        }
    }

    fn walk(&self) -> &Walk {
        self.walk.get_or_init(|| Walk::find(self.design, self.options.seed, &mut Budget::new(self.options.budget)))
    }

    fn map(&self) -> &Drawing {
        self.map.get_or_init(|| self.draw_map(Purpose::Picture))
    }

    /// The map of exits alone. Where it is the same, a huge map is laid out and kept only once.
    fn graph(&self) -> &Drawing {
        self.graph
            .get_or_init(|| {
                self.design.world().filter(|it| !map::has_only_exits(it)).map(|_| self.draw_map(Purpose::Exits))
            })
            .as_ref()
            .unwrap_or_else(|| self.map())
    }

    fn draw_map(&self, purpose: Purpose) -> Drawing {
        let Options { seed, spoilers, route, .. } = self.options;
        let walk = (route && spoilers).then(|| self.walk());
        if let Some(walk) = walk.filter(|walk| walk.steps.is_empty()) {
            self.warn(format!("the map shows no route. {}", walk.summary));
        }
        let stops = walk.map_or(&[][..], |walk| &walk.stops);
        match &self.design.setting {
            Setting::Rooms(world) => map::draw(&self.design.title, world, purpose, spoilers, stops),
            Setting::Cavern(cavern) => board::draw(&self.design.title, cavern, spoilers.then_some(seed), stops),
        }
    }

    fn has_puzzles(&self) -> bool {
        let is_puzzle = |world: &World| self.design.kind == Kind::Quest || world.conditions().next().is_some();
        self.options.spoilers && self.design.world().is_some_and(is_puzzle)
    }

    /// The names of the classes' methods would give the actions away.
    fn has_classes(&self) -> bool {
        self.options.spoilers && self.design.kind == Kind::Quest
    }

    /// Whether a search shows that the game cannot be won, in some draw.
    pub fn is_unwinnable(&self) -> bool {
        let world = match &self.design.setting {
            Setting::Cavern(cavern) => return !cavern.pieces_fit(),
            Setting::Rooms(world) => world,
        };
        if let Some(results) = self.rule_results.get() {
            return results.iter().any(|it| it.rule == Rule::UNWINNABLE && it.decision == Decision::Broken);
        }
        let mut budget = Budget::new(self.options.budget);
        let mut answers = world.draws_that_matter().map_while(|draw| {
            budget.spend_on_draw(world).ok()?;
            Some(solve::can_win(&Game::new(world, draw), &mut budget))
        });
        answers.any(|answer| answer == Answer::No)
    }

    fn pseudocode<'s>(&'s self, procedures: impl Iterator<Item = &'s Procedure>) -> impl Serialize {
        #[derive(Serialize)]
        struct Listing<'a> {
            title: &'a str,
            purpose: &'a str,
            /// The purpose in lines that fit an editor's window.
            comment: Vec<Cow<'a, str>>,
            lines: Vec<PseudocodeLine>,
        }
        #[derive(Serialize)]
        struct Page<'a> {
            title: &'a str,
            author: Option<&'a str>,
            procedures: Vec<Listing<'a>>,
        }
        let listings = procedures.map(|it| Listing {
            title: &it.title,
            purpose: &it.purpose,
            comment: textwrap::wrap(&it.purpose, 77),
            lines: it.pseudocode(),
        });
        Page { title: &self.design.title, author: self.design.author.as_deref(), procedures: listings.collect() }
    }
}
