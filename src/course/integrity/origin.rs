//! What was handed out or made by Roomwright, and so is nobody's own.

use rustc_hash::FxHashSet;

use super::prints::{Aspect, Prints, names_in};
use crate::formats::{self, Overrides, Source, code, table};
use crate::game::model::Design;
use crate::output::export::{self, Language};
use crate::output::generate::Theme;
use crate::output::templates::built_in;

/// The rooms and items of the course's sample game.
const SAMPLE: &str = "Great Hall,Bedroom,Cellar,Kitchen,Dining Room,Dungeon,Gallery,Library,Book,Armor,Helmet,Knife,\
                      Sword,Shield,Potion,Sandwich,Dragon";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Export,
    Generated,
    Rendered,
    Starter,
}

impl Origin {
    pub const ALL: [Self; 4] = [Self::Export, Self::Generated, Self::Rendered, Self::Starter];

    pub fn name(self) -> &'static str {
        ["export", "generate", "render", "starter"][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Export => "The program was written by Roomwright's `export`.",
            Self::Generated => "The rooms and items are those of a design from Roomwright's `generate`.",
            Self::Rendered => "The map or the document was drawn by Roomwright's `render`.",
            Self::Starter => "It is the starter, untouched.",
        }
    }
}

pub(crate) struct Handouts {
    /// Roomwright's starters, and the instructor's.
    starters: Vec<Prints>,
    /// In Python, C++ and Java.
    exports: [Prints; 3],
    sample: Prints,
    /// The names that each built-in theme has.
    themes: Vec<FxHashSet<&'static str>>,
}

impl Handouts {
    /// `own` are the instructor's starter files, each as its name and its bytes.
    pub fn new(own: &[(String, Vec<u8>)]) -> Self {
        let shipped = built_in!["starters/pitch.yaml", "starters/quest.yaml", "starters/cavern.yaml"];
        let files = shipped.iter().map(|(name, text)| (*name, text.as_bytes()));
        let files = files.chain(own.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])));
        let starters: Vec<_> = files.map(|(name, bytes)| formats::read(name, bytes, &Overrides::default())).collect();
        let exported = |(starter, language, code): (usize, Language, Option<code::Language>)| {
            let files = starters[starter].design().and_then(|design| export::export(design, language).ok());
            let files = files.expect("each starter is exported in a test");
            let sources =
                files.iter().filter(|it| code::Language::of(it.name).is_some()).map(|it| (it.name, &*it.text));
            let whole = code.map_or_else(
                || Source::new("game.py", files.iter().map(|it| &*it.text).collect()),
                |it| it.joined(sources),
            );
            Prints::of(&whole, None)
        };
        let languages = [
            (0, Language::Python, None),
            (1, Language::Cpp, Some(code::Language::Cpp)),
            (2, Language::Java, Some(code::Language::Java)),
        ];
        Self {
            starters: starters.iter().map(|it| Prints::of(&it.source, it.draft.as_ref())).collect(),
            exports: languages.map(exported),
            sample: Prints::of_names(&SAMPLE.split(',').collect::<Vec<_>>()),
            themes: Theme::names().filter_map(Theme::named).map(|theme| theme.vocabulary().collect()).collect(),
        }
    }

    /// Where a piece of work is from, and the prints of what is the student's own in it.
    pub fn sift(&self, source: &Source, design: Option<&Design>, is_rendered: bool) -> (Vec<Origin>, Prints) {
        let mut prints = Prints::of(source, design);
        let (is_python, language) = (*source.format == table::PYTHON, code::Language::of(&source.name));
        let (is_program, export) =
            (is_python || language.is_some(), &self.exports[language.map_or(0, |it| 1 + it as usize)]);
        let is_export =
            is_program && (source.text.contains(export::MARK) || prints.percent_of(export, Aspect::Code) >= 60);
        let is_generated = design.is_some_and(|design| self.is_generated(design));
        let is_starter = ((is_program || design.is_some()) && self.starters.iter().any(|it| it.whole == prints.whole))
            || (is_python && is_not_begun(&source.text));
        let origins = [
            (Origin::Export, is_export),
            (Origin::Generated, is_generated),
            (Origin::Rendered, is_rendered),
            (Origin::Starter, is_starter),
        ];
        for aspect in Aspect::ALL {
            // Anyone may have a kitchen, so a handout's names are taken out only where many of them were kept.
            let is_used = |it: &&Prints| aspect != Aspect::Names || prints.percent_of(it, aspect) >= 50;
            let used: Vec<&Prints> = self.starters.iter().chain([export, &self.sample]).filter(is_used).collect();
            let is_all_given = is_starter || (is_export && aspect == Aspect::Code);
            prints.sets[aspect as usize].retain(|it| !is_all_given && !used.iter().any(|own| own.has(aspect, it.hash)));
        }
        if is_generated {
            prints.keep_only_as_a_whole([Aspect::Names, Aspect::Wording]);
        }
        (origins.into_iter().filter_map(|(origin, is_so)| is_so.then_some(origin)).collect(), prints)
    }

    fn is_generated(&self, design: &Design) -> bool {
        let names = names_in(design);
        // On a large map, a district's name comes first.
        let is_in = |theme: &FxHashSet<&str>, name: &str| {
            theme.contains(name) || name.match_indices(' ').skip(1).any(|(at, _)| theme.contains(&name[at + 1..]))
        };
        let fits = |theme| 4 * names.iter().filter(|name| is_in(theme, name)).count() >= 3 * names.len();
        names.len() >= 6 && self.themes.iter().any(fits)
    }
}

/// The course's starter has TODOs, and never asks the player anything.
pub(crate) fn is_not_begun(program: &str) -> bool {
    let asks = program.lines().any(|line| line.split('#').next().is_some_and(|code| code.contains("input(")));
    !asks && program.contains("TODO")
}
