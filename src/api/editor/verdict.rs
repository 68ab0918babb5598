//! What checking finds, with each finding's place in the text and on the map.

use serde_json::{Value, json};

use super::input::{Failure, TIPS, Text};
use super::tour;
use crate::diagnostic::{Diagnostic, Fix, Root, Rule};
use crate::formats::{Overrides, Source};
use crate::game::model::{Design, ExitOrigin, ItemId, Place, RoomId, Span, World};
use crate::output::report::summary;
use crate::proof::check::{self, Decision, Report};
use crate::proof::repair;
use crate::proof::solve::Budget;

pub(super) fn check(design: &Text, rules: Option<&Text>, budget: u64, fixes: bool) -> Result<Value, Failure> {
    let (rules, mut budget) = (rules.map(Text::rules_for_a_design).transpose()?, Budget::new(budget));
    let mut report = check::check(design.read(), rules.as_ref(), &mut budget);
    if fixes {
        repair::find_fixes(&mut report, &Overrides::default(), &mut budget);
    }
    Ok(verdict(&report))
}

pub(super) fn verdict(report: &Report) -> Value {
    let line = |(rule, statement, decision): (Rule, String, Decision)| {
        let mark = match decision {
            Decision::Met => "met",
            Decision::Broken => report.rules.severity(rule).map_or("error", |severity| severity.name()),
            Decision::OutOfBudget | Decision::NotReached => "undecided",
        };
        json!({"rule": rule.name(), "statement": statement, "mark": mark})
    };
    json!({
        "standing": summary::verb(report.standing(false)),
        "summary": summary::shown(report),
        "loads": report.design.is_some(),
        "winnable": report.winnable,
        "deadEnds": report.dead_ends,
        "checklist": report.checklist().into_iter().map(line).collect::<Vec<_>>(),
        "findings": report.diagnostics.iter().map(|found| finding(report, found)).collect::<Vec<_>>(),
        "undecidedRules": report.undecided_rules().map(Rule::name).collect::<Vec<_>>(),
        "notes": summary::notes(report, TIPS),
        "noVerdict": report.no_verdict.as_ref().map(|reason| reason.explained(TIPS)),
    })
}

fn finding(report: &Report, found: &Diagnostic) -> Value {
    let (source, world) = (report.source_of(found), report.design.as_ref().and_then(Design::world));
    let witness = world.zip(found.witness.as_deref());
    let rooms = world.map(|world| rooms_of(world, found).map(|room| &world.rooms[room].name).collect::<Vec<_>>());
    let [from, to] = range(source, found.span);
    json!({
        "rule": found.rule.name(),
        "severity": found.severity,
        "message": found.message,
        "help": found.advice(TIPS),
        "line": source.line_of(found.span.start),
        "from": from,
        "to": to,
        "rooms": rooms.unwrap_or_default(),
        "fix": found.fix.as_deref().map(|fix| repair(source, fix)),
        "tour": witness.and_then(|(world, witness)| tour::of_witness(world, witness)),
    })
}

fn repair(source: &Source, fix: &Fix) -> Value {
    let edits = fix.edits.iter().map(|edit| {
        let [from, to] = range(source, edit.span);
        json!({"from": from, "to": to, "insert": edit.text})
    });
    json!({"summary": fix.summary, "edits": edits.collect::<Vec<_>>()})
}

/// In UTF-16 units, which is how a page counts.
fn range(source: &Source, span: Span) -> [usize; 2] {
    let units = |span: Span| source.text.get(span.range()).unwrap_or_default().encode_utf16().count();
    let from = units(Span { start: 0, end: span.start });
    [from, from + units(span)]
}

/// The rooms that a finding is about.
fn rooms_of<'w>(world: &'w World, found: &'w Diagnostic) -> impl Iterator<Item = RoomId> + 'w {
    let home = |item: ItemId| if let Place::Room(room) = world.items[item].start { Some(room) } else { None };
    let named = match found.root {
        Some(Root::Room(room) | Root::Exit(room, _)) => Some(room),
        Some(Root::Item(item)) => home(item),
        Some(Root::Time) | None => None,
    };
    let holds = |span: Span| span.start <= found.span.start && found.span.start < span.end;
    world.rooms.ids().filter(move |&id| {
        let room = &world.rooms[id];
        let exits = room.exits.iter().filter(|exit| exit.origin != ExitOrigin::Supplied).map(|exit| exit.span);
        let items = room.items.iter().map(|&item| world.items[item].span);
        let villain = world.villain.iter().filter(|villain| villain.room == id).map(|villain| villain.span);
        let own = world.actions_in(id).filter(|action| !world.actions.contains(action));
        let scripts = own.chain(world.on_enter(id)).map(|script| world.scripts[script].span);
        named == Some(id) || exits.chain(items).chain(villain).chain(scripts).chain([room.span]).any(holds)
    })
}
