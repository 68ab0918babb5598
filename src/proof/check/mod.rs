//! The rules, the rule sets, and the report on one file.

mod cause;
mod dead_end;
mod exits;
mod obstacle;
mod pitch;
mod quest;
mod reachability;
mod rule_set;
mod unwinnable;
mod what_if;

pub(crate) use cause::Cause;
pub(crate) use rule_set::RuleSet;

use crate::diagnostic::{Diagnostic, Rule, Scope, Witness};
use crate::formats::{Language, Reading, Source};
use crate::game::engine::Game;
use crate::game::model::{Cavern, Design, Draw, Setting, World};
use crate::limits::FINDINGS_PER_RULE;
use crate::proof::solve::{self, Answer, Budget, Path};
use crate::text::count;

/// What the rules say of a design.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub diagnostics: Vec<Diagnostic>,
    /// `None` where the design does not load.
    pub winnable: Option<Answer>,
    /// `None` where the design is not known to be winnable.
    pub dead_ends: Option<Answer>,
    /// The rules that were decided, broken or not.
    pub checked: Vec<Rule>,
    /// What stands in the way of winning, or makes a dead end, for a repair to work on.
    pub cause: Option<Cause>,
    pub notes: Vec<String>,
}

/// All that is known about one file.
#[derive(Debug)]
pub(crate) struct Report {
    pub source: Source,
    /// `None` where it does not load.
    pub design: Option<Design>,
    /// The rule set that was applied.
    pub rules: RuleSet,
    /// Errors first, and then in the order of the source.
    pub diagnostics: Vec<Diagnostic>,
    pub winnable: Option<Answer>,
    pub dead_ends: Option<Answer>,
    pub checked: Vec<Rule>,
    pub cause: Option<Cause>,
    pub notes: Vec<String>,
    /// Why there is no verdict, and how to get one.
    pub undecided: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Passed,
    Undecided,
    Failed,
}

impl Report {
    /// `strict` fails on warnings too.
    pub fn standing(&self, strict: bool) -> Standing {
        if self.diagnostics.iter().any(|diagnostic| strict || diagnostic.is_error()) {
            Standing::Failed
        } else if self.undecided.is_some() {
            Standing::Undecided
        } else {
            Standing::Passed
        }
    }
}

/// Checks a file under a rule set, or else under that of its kind.
pub(crate) fn check(reading: Reading, rules: Option<&RuleSet>, budget: &mut Budget<'_>) -> Report {
    let loads = reading.design().is_some();
    let Reading { source, draft, has_gaps, mut diagnostics, mut notes, mut undecided } = reading;
    let mut rules =
        rules.cloned().unwrap_or_else(|| RuleSet::of(draft.as_ref().map(|draft| draft.kind).unwrap_or_default()));
    let mut read_for = vec![Scope::Loading];
    if source.language() == Language::Python {
        rules.set(Rule::MissingStory, None);
        read_for.extend(loads.then_some(Scope::Python));
    }
    let mut findings = match &draft {
        Some(design) if loads => check_design(design, &rules, budget),
        Some(design) if undecided.is_none() => check_draft(design, &rules, has_gaps),
        _ => Findings::default(),
    };
    diagnostics = rules.apply(diagnostics);
    diagnostics.append(&mut findings.diagnostics);
    diagnostics
        .sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.rule != Rule::Unwinnable, diagnostic.span.start));
    notes.append(&mut findings.notes);
    notes.extend(keep_first_of_each_rule(&mut diagnostics));
    if findings.winnable == Some(Answer::Unknown) {
        undecided = Some(
            "the search ran out of budget before it could tell whether the game can be won; raise `--budget`".into(),
        );
    }
    let is_read_for = |rule: &Rule| read_for.contains(&rule.scope()) || (*rule == Rule::CutByComment && loads);
    let mut checked: Vec<Rule> = Rule::ALL.iter().copied().filter(is_read_for).chain(findings.checked).collect();
    checked.retain(|&rule| rules.severity(rule).is_some());
    checked.sort();
    let Findings { winnable, dead_ends, cause, .. } = findings;
    Report {
        source,
        design: draft.filter(|_| loads),
        rules,
        diagnostics,
        winnable,
        dead_ends,
        checked,
        cause,
        notes,
        undecided,
    }
}

/// Checks a design that loads.
pub(crate) fn check_design(design: &Design, rules: &RuleSet, budget: &mut Budget<'_>) -> Findings {
    let mut findings = Findings { diagnostics: assignment(design, rules), ..Findings::default() };
    let mut unsettled = Vec::new();
    match &design.setting {
        Setting::Cavern(cavern) => play_cavern(cavern, rules, &mut findings),
        Setting::Rooms(world) => {
            findings.diagnostics.extend(exits::check(world, budget));
            play_rooms(design, world, budget, &mut findings);
            match (rules.severity(Rule::NoRequiredItem), findings.winnable) {
                (Some(_), Some(Answer::Yes | Answer::No))
                    if quest::check_required_item(world, budget, &mut findings) => {}
                _ => unsettled.push(Rule::NoRequiredItem),
            }
        }
    }
    if findings.winnable == Some(Answer::Unknown) {
        unsettled.extend([
            Rule::Unwinnable,
            Rule::ItemBehindVillain,
            Rule::UnreachableItem,
            Rule::UnreachableVillain,
            Rule::TooFewTurns,
        ]);
    }
    if !matches!(findings.dead_ends, Some(Answer::Yes | Answer::No)) {
        unsettled.push(Rule::DeadEnd);
    }
    let is_checked_here =
        |rule: Rule| !matches!(rule.scope(), Scope::Loading | Scope::Python) && rule != Rule::CutByComment;
    let is_settled =
        |&rule: &Rule| is_checked_here(rule) && rules.severity(rule).is_some() && !unsettled.contains(&rule);
    findings.checked = Rule::ALL.iter().copied().filter(is_settled).collect();
    findings.diagnostics = rules.apply(findings.diagnostics);
    findings
}

/// Checks what can be told of a design that does not load. Its exits are left alone, since one bad exit would
/// cut off everything beyond it, and with gaps only faults of what is there are reported, not of what is missing.
fn check_draft(design: &Design, rules: &RuleSet, has_gaps: bool) -> Findings {
    const ABOUT_WHAT_IS_THERE: [Rule; 4] =
        [Rule::ItemInStartRoom, Rule::ItemInVillainRoom, Rule::TooManyItems, Rule::NonCompassExit];
    let mut diagnostics = rules.apply(assignment(design, rules));
    diagnostics.retain(|diagnostic| !has_gaps || ABOUT_WHAT_IS_THERE.contains(&diagnostic.rule));
    Findings { diagnostics, ..Findings::default() }
}

/// The rules of the assignments that need no search.
fn assignment(design: &Design, rules: &RuleSet) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let rooms = design.world().map_or(0, |world| world.rooms.len());
    if design.world().is_none() && rules.min_rooms > 0 {
        let (message, help) = ("this is a cavern, and the assignment asks for rooms", "Start from `roomwright new`.");
        found.push(Diagnostic::new(Rule::TooFewRooms, design.span, message, help));
    } else if rooms < rules.min_rooms {
        let span = design.world().map_or(design.span, |world| world.rooms_span);
        let message = format!(
            "the design has {}, and the assignment asks for at least {}",
            count(rooms, "room"),
            rules.min_rooms
        );
        let help =
            format!("Add {} more, and give each an exit to a room that is there already.", rules.min_rooms - rooms);
        found.push(Diagnostic::new(Rule::TooFewRooms, span, message, help));
    }
    match &design.setting {
        Setting::Rooms(world) => {
            found.extend(pitch::check(design, world, rules));
            found.extend(quest::check(design, world, rules));
            let message = format!("this is a {}, and the assignment asks for a cavern", design.kind.name());
            found.push(Diagnostic::new(
                Rule::CavernTooSmall,
                design.span,
                message,
                "Start from `roomwright new --kind cavern`.",
            ));
        }
        Setting::Cavern(cavern) => found.extend(crowding(cavern, Rule::CavernTooSmall)),
    }
    found
}

fn crowding(cavern: &Cavern, rule: Rule) -> Option<Diagnostic> {
    let free = cavern.free_cells().count();
    let (dragons, traps) = (count(cavern.dragons, "dragon"), count(cavern.traps, "trap"));
    let message = format!(
        "{dragons}, {traps} and 2 exits need {} cells, but only {free} hold neither treasure nor the start",
        cavern.pieces()
    );
    (!cavern.pieces_fit())
        .then(|| Diagnostic::new(rule, cavern.span, message, "Raise `radius`, or use fewer dragons and traps."))
}

/// Every deal leaves the escape reachable and every move can be walked back, so only a deal can fail.
fn play_cavern(cavern: &Cavern, rules: &RuleSet, findings: &mut Findings) {
    (findings.winnable, findings.dead_ends) =
        if cavern.pieces_fit() { (Some(Answer::Yes), Some(Answer::No)) } else { (Some(Answer::No), None) };
    if rules.severity(Rule::CavernTooSmall).is_none() {
        findings.diagnostics.extend(crowding(cavern, Rule::Unwinnable));
    }
}

fn play_rooms(design: &Design, world: &World, budget: &mut Budget<'_>, findings: &mut Findings) {
    let verdict = solve::verdict(world, budget);
    (findings.winnable, findings.dead_ends) = (Some(verdict.winnable), verdict.dead_ends);
    if let Some(draw) = verdict.lost_draw {
        let (diagnostics, cause) = unwinnable::explain(design, &Game::new(world, draw), budget);
        findings.diagnostics.extend(diagnostics);
        findings.cause = Some(cause);
    }
    if let Some((draw, path)) = verdict.dead_end {
        let (diagnostic, cause) = dead_end::explain(&Game::new(world, draw), &path, budget);
        findings.diagnostics.push(diagnostic);
        findings.cause = cause;
    }
    if verdict.dead_ends == Some(Answer::Unknown) {
        findings.notes.push("the search ran out of budget before it could rule out dead ends; raise `--budget`".into());
    }
}

fn witness(game: &Game<'_>, path: Option<&Path>) -> Witness {
    let name_and_value = |draw: &Draw| {
        game.world
            .randoms
            .entries()
            .map(|(id, random)| (random.name.clone(), random.values[draw[id]].clone()))
            .collect()
    };
    Witness {
        commands: path.map(|path| path.commands.iter().map(|&command| game.spell(command)).collect()),
        draw: name_and_value(&game.draw),
        rolls: path.map(|path| path.rolls.clone()).unwrap_or_default(),
    }
}

/// Returns a note for each rule that had more findings than are kept.
fn keep_first_of_each_rule(diagnostics: &mut Vec<Diagnostic>) -> Vec<String> {
    let mut counts = vec![0; Rule::ALL.len()];
    diagnostics.retain(|diagnostic| {
        counts[diagnostic.rule as usize] += 1;
        counts[diagnostic.rule as usize] <= FINDINGS_PER_RULE
    });
    let crowded = Rule::ALL.iter().zip(counts).filter(|&(_, found)| found > FINDINGS_PER_RULE);
    crowded
        .map(|(rule, found)| format!("only the first {FINDINGS_PER_RULE} of {found} `{rule}` findings are shown"))
        .collect()
}
