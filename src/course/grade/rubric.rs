//! The instructor's rules file: a rule set to extend, what to change in it, and the points to give.

use super::points::Points;
use crate::course::playtest::Check as PlayCheck;
use crate::diagnostic::{Diagnostic, Rule, Scope, Severity, Tip};
use crate::formats::Source;
use crate::formats::yaml::{self, Entry, Fields, Node, Reader, Value};
use crate::game::model::{Kind, Span};
use crate::limits;
use crate::proof::check::{Assignment, RuleSet};
use crate::text::{excerpt, name_key, tidy};

const FORMAT: i32 = 1;
const KEYS: &[&str] = &["format", "title", "extends", "minimum", "rules", "criteria", "prefer"];

#[derive(Clone, Debug)]
pub(crate) struct Rubric {
    /// The assignment's name.
    pub title: String,
    pub rules: RuleSet,
    pub criteria: Vec<Criterion>,
    /// The name of the file to grade when a student hands in several.
    pub prefer: Option<String>,
    /// The rules that only inherited criteria list. They cost points, and never fail a check that asked for none.
    only_graded: Vec<Rule>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Criterion {
    pub name: String,
    pub points: Points,
    /// What one fault costs.
    pub each: Points,
    /// Empty for one that is marked by hand.
    pub checks: Vec<Check>,
}

impl Criterion {
    /// Whether it gives points for how a program plays, and does not just take what no other criterion lists.
    pub fn is_about_play(&self) -> bool {
        self.checks.iter().any(|check| check.is_of_play())
    }

    pub fn is_only_about_play(&self) -> bool {
        self.is_about_play() && self.checks.iter().all(|check| check.is_of_play())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Check {
    Rule(Rule),
    /// Each check of the playtest that no criterion lists by itself.
    Playtest,
    Play(PlayCheck),
    /// Whatever no criterion lists.
    Others,
}

impl Check {
    fn all() -> Vec<Self> {
        let of_play = PlayCheck::ALL.iter().copied().map(Self::Play);
        Rule::all().map(Self::Rule).chain([Self::Playtest, Self::Others]).chain(of_play).collect()
    }

    pub fn is_of_play(self) -> bool {
        matches!(self, Self::Playtest | Self::Play(_))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Rule(rule) => rule.name(),
            Self::Playtest => "playtest",
            Self::Play(check) => check.name(),
            Self::Others => "others",
        }
    }
}

impl serde::Serialize for Check {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Rubric {
    pub fn read(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let root = yaml::parse(source).map_err(|fault| vec![*fault])?;
        let mut reader = Reader::new(source);
        let rubric = read_rubric(&mut reader, &root);
        rubric.filter(|_| !reader.diagnostics.iter().any(Diagnostic::is_error)).ok_or(reader.diagnostics)
    }

    /// A rule set just as it is built in. Its rubric may ask for more, as that of the cavern does.
    pub fn named(name: &str) -> Option<Self> {
        Self::shipped_as(name).map(|rubric| Self { rules: RuleSet::new(rubric.rules.assignment), ..rubric })
    }

    pub fn shipped_as(name: &str) -> Option<Self> {
        Assignment::ALL.into_iter().find(|assignment| assignment.name() == name).map(Self::shipped)
    }

    /// The rubric that comes with a rule set.
    pub fn shipped(assignment: Assignment) -> Self {
        let text = match assignment {
            Assignment::Pitch => include_str!("../../../designs/rubrics/pitch.yaml"),
            Assignment::Quest => include_str!("../../../designs/rubrics/quest.yaml"),
            Assignment::Cavern => include_str!("../../../designs/rubrics/cavern.yaml"),
            Assignment::Storyboard => include_str!("../../../designs/rubrics/storyboard.yaml"),
            Assignment::Milestone => include_str!("../../../designs/rubrics/milestone.yaml"),
            Assignment::Program => include_str!("../../../designs/rubrics/program.yaml"),
            Assignment::None => {
                "{title: Game design, extends: none, criteria: {No errors: {points: 100, rules: others}}}"
            }
        };
        Self::read(&Source::new("rubric", text.into())).expect("the shipped rubrics are tested")
    }

    /// The rubric for the same assignment in C++ or Java. `None` where an instructor's own criteria serve for both.
    pub fn for_code(&self) -> Option<Self> {
        let text = match self.rules.assignment {
            Assignment::Quest => include_str!("../../../designs/rubrics/quest-cpp.yaml"),
            Assignment::Cavern => include_str!("../../../designs/rubrics/cavern-java.yaml"),
            _ => return None,
        };
        let of_designs = Self::shipped(self.rules.assignment);
        let of_code = Self::read(&Source::new("rubric", text.into())).expect("the shipped rubrics are tested");
        let title = if self.title == of_designs.title { of_code.title } else { self.title.clone() };
        (self.criteria == of_designs.criteria).then(|| Self { title, criteria: of_code.criteria, ..self.clone() })
    }

    /// With every rule on that can cost points.
    pub fn for_grading(mut self) -> Self {
        for &rule in &self.only_graded {
            self.rules.set(rule, Some(Severity::Error));
        }
        self
    }

    /// The kind of game that it is for. `None` for any.
    pub fn kind(&self) -> Option<Kind> {
        self.rules.assignment.kind()
    }

    pub fn total(&self) -> Points {
        self.criteria.iter().map(|criterion| criterion.points).sum()
    }

    /// Whether failing `check` costs points of `criterion`.
    pub fn covers(&self, criterion: &Criterion, check: Check) -> bool {
        let names = [Some(check), check.is_of_play().then_some(Check::Playtest), Some(Check::Others)];
        let is_listed = |name: &Check| self.criteria.iter().any(|other| other.checks.contains(name));
        names.into_iter().flatten().find(is_listed).is_some_and(|name| criterion.checks.contains(&name))
    }
}

/// Tells a rules file from a design. A design cannot hide from a check by claiming to be one.
pub(crate) fn is_rules_file(source: &Source) -> bool {
    let may_be = source.text.contains("xtends") || source.text.contains("EXTENDS");
    let Some(Ok(Node { value: Value::Map(entries), .. })) = may_be.then(|| yaml::parse(source)) else { return false };
    let has = |key| entries.iter().any(|entry| name_key(entry.name()) == key);
    has("extends") && !["rooms", "start", "kind", "cavern"].into_iter().any(has)
}

fn read_rubric(reader: &mut Reader<'_>, root: &Node) -> Option<Rubric> {
    let top = Span { end: root.span.start, ..root.span };
    let entries = reader.entries(root, "a rules file");
    let peek = |key| entries.iter().find(|entry| name_key(entry.name()) == key && !entry.value.is_null());
    // A later format may have other keys, so this comes before any complaint about them.
    if let Some(entry) = peek("format")
        && let newer @ 2.. = reader.number(&entry.value, "`format`", 1..=limits::NUMBER)?
    {
        let message = format!("this rules file is in format {newer}, and this Roomwright reads only format {FORMAT}");
        return reader.bad_value(entry.value.span, message, "Please upgrade Roomwright to use it.");
    }
    if peek("extends").is_none() && (peek("start").is_some() || peek("kind").is_some()) {
        return reader.bad_value(
            top,
            "this looks like a design, not a rules file",
            "A rules file has `extends: pitch`.",
        );
    }
    let fields = reader.fields_among(entries, "a rules file", KEYS);
    let help = "Name the rule set to start from: `extends: pitch`, `quest`, `cavern`, `storyboard`, `milestone`, `program` or `none`.";
    let base = reader
        .required(&fields, "extends", (top, "the rules file"), help)
        .filter(|_| root.is_map() || root.is_null())?;
    let extends = Assignment::ALL[reader.choice(base, "`extends`", &Assignment::ALL.map(Assignment::name))?];

    let mut rules = RuleSet::new(extends);
    let changed = read_severities(reader, &fields, &mut rules);
    read_minimums(reader, &fields, &mut rules, &changed);
    let criteria = match fields.get("criteria") {
        Some(node) => read_criteria(reader, node, extends),
        None => Rubric::shipped(extends).criteria,
    };
    // Only errors cost points, so a rule that a criterion lists is one, unless the file has said otherwise.
    let mut only_graded = Vec::new();
    for check in criteria.iter().flat_map(|criterion| &criterion.checks) {
        match *check {
            Check::Rule(rule) if changed.contains(&rule) => {}
            Check::Rule(rule) if fields.get("criteria").is_none() => only_graded.push(rule),
            Check::Rule(rule) => rules.set(rule, Some(Severity::Error)),
            _ => {}
        }
    }
    let title = reader.prose(&fields, "title").map_or_else(|| reader.source.stem(), |title| tidy(&title));
    Some(Rubric { title, rules, criteria, prefer: reader.prose(&fields, "prefer"), only_graded })
}

/// Returns the rules that the file speaks of.
fn read_severities(reader: &mut Reader<'_>, fields: &Fields<'_>, rules: &mut RuleSet) -> Vec<Rule> {
    let mut read_one = |reader: &mut Reader<'_>, entry: &Entry| {
        let Check::Rule(rule) = read_check(reader, &entry.key)? else {
            return reader.bad_value(entry.key.span, "only rules have a severity", "List this under a criterion.");
        };
        let severity = match entry.value.text().map(name_key).as_deref() {
            // Other YAML tools rewrite `off` as `false`.
            Some("false" | "no") => None,
            _ => [Some(Severity::Error), Some(Severity::Warning), None]
                [reader.choice(&entry.value, &format!("`{rule}`"), &["error", "warning", "off"])?],
        };
        if rule.scope() == Scope::Loading && severity != Some(Severity::Error) {
            let help = "A design with this fault does not load, so nothing else about it could be checked.";
            return reader.bad_value(entry.value.span, format!("`{rule}` is always an error"), help);
        }
        rules.set(rule, severity);
        Some(rule)
    };
    let entries = fields.get("rules").map(|node| reader.entries(node, "`rules`")).unwrap_or_default();
    entries.into_iter().filter_map(|entry| read_one(reader, entry)).collect()
}

/// Stating a minimum switches its rule on, unless the file has said otherwise.
fn read_minimums(reader: &mut Reader<'_>, fields: &Fields<'_>, rules: &mut RuleSet, changed: &[Rule]) {
    let Some(node) = fields.get("minimum") else { return };
    let minimums = reader.fields(node, "`minimum`", &["rooms", "items", "types"]);
    for (key, rule) in [("rooms", Rule::TOO_FEW_ROOMS), ("items", Rule::TOO_FEW_ITEMS), ("types", Rule::TOO_FEW_TYPES)]
    {
        let Some(least) = reader.number_from(&minimums, key, 0) else { continue };
        *match rule {
            Rule::TOO_FEW_ROOMS => &mut rules.min_rooms,
            Rule::TOO_FEW_ITEMS => &mut rules.min_items,
            _ => &mut rules.min_types,
        } = least as usize;
        if !changed.contains(&rule) {
            rules.set(rule, Some(Severity::Error));
        }
    }
}

fn read_criteria(reader: &mut Reader<'_>, node: &Node, assignment: Assignment) -> Vec<Criterion> {
    let read_one = |reader: &mut Reader<'_>, entry: &Entry| {
        let name = reader.name(&entry.key, "a criterion's name")?;
        let owner = (entry.key.span, "this criterion");
        let fields = reader.fields(&entry.value, "a criterion", &["points", "each", "rules"]);
        let points = reader.required(&fields, "points", owner, "Say what it is worth, such as `points: 10`.");
        let points = points.and_then(|node| read_points(reader, node));
        let each = fields.get("each").and_then(|node| read_points(reader, node));
        let listed = fields.get("rules").map_or(&[][..], Node::as_list);
        let mut read_listed = |node: &Node| match read_check(reader, node)? {
            Check::Play(check) if !is_made_for(check, assignment) => {
                let (check, set) = (check.name(), assignment.name());
                let message = format!("a playtest of a `{set}` never checks `{check}`, so it would never cost a point");
                reader.bad_value(node.span, message, "Remove it, or change `extends`.")
            }
            check => Some(check),
        };
        let checks = listed.iter().filter_map(&mut read_listed).collect();
        Some(Criterion { name, points: points?, each: each.or(points)?, checks })
    };
    if matches!(&node.value, Value::Map(entries) if !(1..=limits::CRITERIA).contains(&entries.len())) {
        let message = format!("a rubric has from 1 to {} criteria", limits::CRITERIA);
        reader.bad_value::<()>(node.span, message, "Leave `criteria` out to keep those of the rule set.");
    }
    reader.entries(node, "`criteria`").into_iter().filter_map(|entry| read_one(reader, entry)).collect()
}

fn is_made_for(check: PlayCheck, assignment: Assignment) -> bool {
    use PlayCheck::{
        AnyOrder, BadInput, BadItem, Build, EarlyVillain, Ending, Instructions, ItemTwice, Keys, Leaks, Memory,
        Methods, Quit, ShortestWin, Status, ValidInput,
    };
    match check {
        Quit => assignment == Assignment::Milestone,
        Instructions => assignment == Assignment::Program,
        Status => matches!(assignment, Assignment::Program | Assignment::Cavern),
        Build | ValidInput | BadInput | Ending => matches!(assignment, Assignment::Quest | Assignment::Cavern),
        Memory | Leaks => assignment == Assignment::Quest,
        Methods | Keys => assignment == Assignment::Cavern,
        ShortestWin | EarlyVillain | BadItem | ItemTwice | AnyOrder => assignment != Assignment::Milestone,
        _ => true,
    }
}

fn read_points(reader: &mut Reader<'_>, node: &Node) -> Option<Points> {
    let text = reader.scalar(node, "points")?.trim();
    Points::parse(text).or_else(|| {
        let help = "Write a number from 0 to 999999 with at most two decimals, such as `10` or `2.5`.";
        reader.bad_value(node.span, format!("`{}` is not a number of points", excerpt(text)), help)
    })
}

fn read_check(reader: &mut Reader<'_>, node: &Node) -> Option<Check> {
    let typed = name_key(reader.scalar(node, "a rule's name")?).replace([' ', '_'], "-");
    let all = Check::all();
    all.iter().copied().find(|check| check.name() == typed).or_else(|| {
        let message = format!("there is no rule called `{}`", excerpt(&typed));
        let fault = |help| Diagnostic::new(Rule::UNKNOWN_NAME, node.span, message, help);
        let fault = match reader.guess(&typed, all.iter().map(|check| check.name())) {
            Some(guess) => fault(format!("Did you mean `{}`?", guess.name)),
            None => fault("Use the name of a rule.".into()).with_tip(Tip::ListRules),
        };
        reader.skip(fault)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Rubric, String> {
        let messages =
            |faults: Vec<Diagnostic>| faults.into_iter().map(|fault| fault.message).collect::<Vec<_>>().join("; ");
        Rubric::read(&Source::new("rules.yaml", text.into())).map_err(messages)
    }

    #[test]
    fn each_shipped_rubric_is_out_of_100_and_only_the_caverns_adds_a_rule() {
        for assignment in Assignment::ALL {
            let (rubric, mut plain) = (Rubric::shipped(assignment), RuleSet::new(assignment));
            plain.set(Rule::DIFFERS_FROM_ASSIGNMENT, (assignment == Assignment::Cavern).then_some(Severity::Error));
            assert_eq!(rubric.total().to_string(), "100");
            assert_eq!(rubric.rules, plain);
            let is_covered =
                |check| rubric.criteria.iter().filter(|criterion| rubric.covers(criterion, check)).count() == 1;
            assert!(Check::all().into_iter().all(is_covered));
        }
    }

    #[test]
    fn a_file_changes_thresholds_and_severities_and_inherits_the_points() {
        let rubric =
            read("extends: quest\nminimum: {rooms: 12, items: 2}\nrules: {Dead End: error, missing-goal: off}")
                .unwrap();
        assert_eq!((rubric.rules.min_rooms, rubric.rules.min_items), (12, 2));
        let severities =
            [Rule::DEAD_END, Rule::MISSING_GOAL, Rule::TOO_FEW_ITEMS].map(|rule| rubric.rules.severity(rule));
        assert_eq!(severities, [Some(Severity::Error), None, Some(Severity::Error)]);
        assert_eq!((rubric.title.as_str(), rubric.criteria.len()), ("rules", 5));
    }

    #[test]
    fn inherited_criteria_add_no_rule_to_a_check() {
        for assignment in Assignment::ALL {
            let rubric = read(&format!("extends: {}", assignment.name())).unwrap();
            assert_eq!(rubric.rules, RuleSet::new(assignment));
            assert_eq!(rubric.for_grading().rules, Rubric::shipped(assignment).rules);
        }
        let lenient = read("extends: cavern\nrules: {differs-from-assignment: off}").unwrap().for_grading();
        assert_eq!(lenient.rules.severity(Rule::DIFFERS_FROM_ASSIGNMENT), None);
    }

    #[test]
    fn each_fault_is_named() {
        let criterion = |body: &str| format!("extends: pitch\ncriteria:\n  Map: {body}");
        for (text, complaint) in [
            ("title: Ours".into(), "the rules file has no `extends`"),
            ("start: Hall\nrooms: {Hall: }".into(), "this looks like a design, not a rules file"),
            ("format: 2\nnew: key".into(), "this rules file is in format 2, and this Roomwright reads only format 1"),
            ("extends: pich".into(), "`extends` cannot be `pich`"),
            ("extends: pitch\nrules: {dead-ends: error}".into(), "there is no rule called `dead-ends`"),
            ("extends: pitch\nrules: {syntax: off}".into(), "`syntax` is always an error"),
            ("extends: pitch\nminimum: {rooms: -1}".into(), "`rooms` cannot be -1"),
            ("extends: pitch\ncriteria: {}".into(), "a rubric has from 1 to 100 criteria"),
            (criterion("{points: ten, rules: unwinnable}"), "`ten` is not a number of points"),
            (criterion("{rules: unwinnable}"), "this criterion has no `points`"),
            (
                criterion("{points: 1, rules: quit}"),
                "a playtest of a `pitch` never checks `quit`, so it would never cost a point",
            ),
        ] {
            assert_eq!(read(&text).err().as_deref(), Some(complaint), "{text}");
        }
    }

    #[test]
    fn a_design_cannot_pass_for_a_rules_file() {
        let is_one = |text: &str| is_rules_file(&Source::new("a.yaml", text.into()));
        assert!(is_one("# Ours\nextends: pitch"));
        assert!(
            !is_one("extends: pitch\nrooms: {}") && !is_one("story: The cave extends far.") && !is_one("extends: [")
        );
    }
}
