//! The lines of a C++ quest that a person should look at, for each thing that reading cannot show. Counting `new` does
//! not show six spaces, since a loop may make them. So a clue never decides a rule.

use rustc_hash::FxHashSet;

use crate::diagnostic::Rule;
use crate::formats::code::{Classes, Code, Language, Node, Place};
use crate::proof::check::RuleSet;
use crate::text::join;

const MOST_LINES: usize = 6;
const BAG_WORDS: &str = "bag|inventory|pack|satchel|pocket|container|capacity|item|cargo|basket";
const TIME_WORDS: &str = "step|turn|time|moves|movecount|health|energy|oxygen|fuel|minute|hour|day|remaining";

#[derive(Debug)]
pub(crate) struct Clue {
    pub rule: Rule,
    /// It follows "check that".
    pub question: String,
    pub places: Vec<Place>,
}

/// A rule, what it asks of a person, and the test for a line that bears on it.
type Question<'t> = (Rule, String, &'t dyn Fn(&Line<'_>) -> bool);

/// The tokens of one line of a file.
struct Line<'c> {
    place: Place,
    tokens: Vec<Node<'c>>,
}

impl Clue {
    pub(super) fn in_words(&self, code: &Code) -> String {
        let places: Vec<String> = self.places.iter().take(3).map(|&place| code.locate(place)).collect();
        let see = if places.is_empty() { String::new() } else { format!(" (see {})", join(places, "and")) };
        format!("a person has to check that {}{see}", self.question)
    }
}

pub(super) fn find(code: &Code, rules: &RuleSet) -> Vec<Clue> {
    if code.language != Language::Cpp {
        return Vec::new();
    }
    let (classes, lines) = (Classes::of(code), lines_of(code));
    let space = classes.space();
    let types: FxHashSet<&str> = space.iter().flat_map(|it| classes.derived_from(it)).map(|it| &*it.name).collect();
    let pure = space.iter().flat_map(|it| &it.functions).filter(|(_, is_pure)| *is_pure);
    let actions: FxHashSet<&str> = pure.map(|(name, _)| &**name).collect();
    let names_one_of =
        |line: &Line<'_>, names: &FxHashSet<&str>| line.tokens.iter().any(|it| names.contains(it.text()));

    let tests: [Question<'_>; 7] = [
        (Rule::TOO_FEW_ROOMS, format!("there are at least {} spaces", rules.min_rooms), &|line| {
            names_one_of(line, &types) && (line.has("new") || line.names("make_") || line.declares_a_value(&types))
        }),
        (Rule::MISSING_CARRY_LIMIT, "the items are kept in a container with a limit".into(), &|line| {
            line.names(BAG_WORDS) && line.has("<|<=|>|>=|==") && line.names("size|max|cap|limit") && !line.has("for")
        }),
        (Rule::MISSING_TIME_LIMIT, "there is a time limit".into(), &|line| {
            line.names(TIME_WORDS) && line.has("--|-=|++|<=|>=|<|>") && !line.has("#include|vector")
        }),
        (Rule::MISSING_GOAL, "the goal is stated at the start, and there is a menu".into(), &|line| {
            line.says("goal|objective|mission|to win|you must|you need to|your task")
        }),
        (Rule::NO_REQUIRED_ITEM, "an item is needed to win".into(), &|line| {
            line.has("if") && line.names("haskey|hasitem|inventory|bag|backpack|satchel|contains|key")
        }),
        (Rule::NO_INTERACTION, "each type of space has an action of its own".into(), &|line| {
            names_one_of(line, &actions) && names_one_of(line, &types)
        }),
        (Rule::UNWINNABLE, "the game can be won".into(), &|line| line.says("you win|you won|have won|congrat|victory")),
    ];
    let clue = |(rule, question, test): Question<'_>| {
        let places = lines.iter().filter(|line| test(line)).take(MOST_LINES).map(|line| line.place).collect();
        Clue { rule, question, places }
    };
    tests.into_iter().filter(|(rule, ..)| rules.severity(*rule).is_some()).map(clue).collect()
}

fn lines_of(code: &Code) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    for (index, file) in code.files.iter().enumerate() {
        let (tokens, line_of) =
            (file.tree.tokens().collect::<Vec<_>>(), |it: &Node<'_>| file.source.line_of(it.span().start));
        lines.extend(tokens.chunk_by(|one, next| line_of(one) == line_of(next)).map(|tokens| Line {
            place: Place { file: index, span: file.source.code_span(line_of(&tokens[0])) },
            tokens: tokens.to_vec(),
        }));
    }
    lines
}

/// Each test takes several words, with `|` between them.
impl Line<'_> {
    fn has(&self, tokens: &str) -> bool {
        self.tokens.iter().any(|token| tokens.split('|').any(|it| it == token.text()))
    }

    fn names(&self, parts: &str) -> bool {
        self.has_inside("identifier", parts)
    }

    fn says(&self, phrases: &str) -> bool {
        self.has_inside("string_literal", phrases)
    }

    fn has_inside(&self, kind: &str, parts: &str) -> bool {
        let mut texts = self.tokens.iter().filter(|it| it.kind().ends_with(kind)).map(|it| it.text().to_lowercase());
        texts.any(|text| parts.split('|').any(|part| text.contains(part)))
    }

    /// As in `Kitchen kitchen;`.
    fn declares_a_value(&self, types: &FxHashSet<&str>) -> bool {
        matches!(self.tokens[..], [kind, name, ..] if types.contains(kind.text()) && name.kind().ends_with("identifier"))
    }
}
