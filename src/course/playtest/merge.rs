//! Reading is the first guess at a program's design, and play has the last word.

use super::check::Check;
use super::result::{CheckResult, Playtest, Verdict};
use crate::diagnostic::{Diagnostic, Rule, Scope};
use crate::formats::{Doubt, Played, Reading};
use crate::game::model::{Design, Span, World};
use crate::text::{count, join_some, name_key};

/// What running a program has shown.
pub(crate) struct Run {
    pub playtest: Playtest,
    pub(super) learnt: Option<Design>,
    pub(super) is_won: bool,
}

impl Run {
    /// The reading is kept where play agrees with it, since it also has the rooms that play cannot reach.
    pub fn complete(&self, reading: &mut Reading, start: Option<&str>, villain: Option<&str>) {
        let learnt = self.learnt.as_ref().filter(|learnt| self.replaces(reading, learnt));
        if let Some((learnt, world)) = learnt.and_then(|it| Some((it, it.world()?))) {
            let (rooms, items) = (count(world.rooms.len(), "room"), count(world.items.len(), "item"));
            reading.notes = vec![format!("the map was learnt by running the program: it has {rooms} and {items}")];
            reading.diagnostics.clear();
            let is_unknown = |name: &&str| world.rooms.iter().all(|room| name_key(&room.name) != name_key(name));
            let rooms = || join_some(world.rooms.iter().map(|room| &room.name));
            let doubt = start
                .into_iter()
                .chain(villain)
                .find(is_unknown)
                .map(|it| Doubt::NoSuchRoom { given: it.into(), rooms: rooms() });
            (reading.draft, reading.has_gaps, reading.doubt) = (Some(learnt.clone()), false, doubt);
        }
        if self.status(Check::ShortestWin) == Some(Verdict::Pass)
            && self.status(Check::EarlyVillain) == Some(Verdict::Pass)
        {
            reading.diagnostics.retain(|fault| fault.rule != Rule::WIN_COUNT_MISMATCH);
        }
        reading.played = Some(self.played(reading));
    }

    fn status(&self, check: Check) -> Option<Verdict> {
        self.playtest.checks.iter().find(|it| it.check == check).map(|it| it.status)
    }

    fn replaces(&self, reading: &Reading, learnt: &Design) -> bool {
        let mut faults = reading.diagnostics.iter().filter(|fault| fault.rule.scope() == Scope::Loading);
        match reading.design().and_then(Design::world).zip(learnt.world()) {
            Some((read, learnt)) => !is_part_of(learnt, read),
            None if matches!(reading.doubt, Some(Doubt::NoSuchRoom { .. })) => false,
            // A fault of the map that play does not bear out was a misreading. Only a repeated key leaves no trace in play.
            None => faults.all(|fault| fault.rule != Rule::DUPLICATE_KEY && self.playtest.verdict != Verdict::Fail),
        }
    }

    fn played(&self, reading: &Reading) -> Played {
        let checks = &self.playtest.checks;
        let blocks_the_win = |it: &&CheckResult| it.is_unwinnable || it.check == Check::Commands;
        let lost = checks.iter().filter(blocks_the_win).find(|it| it.status == Verdict::Fail);
        match lost {
            _ if self.is_won => Played::Won,
            Some(check) => {
                let lines = 1..=reading.source.line_count();
                let line = check.line.map(|line| line as usize).filter(|line| lines.contains(line));
                let span = line.map_or_else(Span::default, |line| reading.source.code_span(line));
                let help = check.help.clone().unwrap_or_else(|| "Play the game to see where it goes wrong.".into());
                Played::Unwinnable(Box::new(Diagnostic::new(
                    Rule::UNWINNABLE,
                    span,
                    format!("the game cannot be won: {}", check.detail),
                    help,
                )))
            }
            None => {
                let open = checks
                    .iter()
                    .filter(|it| it.status >= Verdict::Inconclusive)
                    .min_by_key(|it| it.check != Check::ShortestWin);
                Played::Unknown(open.map(|it| it.detail.clone()).unwrap_or_default())
            }
        }
    }
}

/// Whether all that play found is in the map as it was read.
fn is_part_of(learnt: &World, read: &World) -> bool {
    let twin = |room| read.rooms.ids().find(|&id| name_key(&read.rooms[id].name) == name_key(&learnt.rooms[room].name));
    let has_exit = |(from, exit): (_, &crate::game::model::Exit)| {
        let own = twin(from).and_then(|from| read.rooms[from].exit(exit.direction));
        own.is_some_and(|own| Some(own.to) == twin(exit.to) && (exit.when.is_empty() || !own.when.is_empty()))
    };
    let has_items =
        |room| twin(room).is_some_and(|twin| read.rooms[twin].items.len() >= learnt.rooms[room].items.len());
    let has_villain = learnt.villain_room().is_none_or(|room| twin(room) == read.villain_room());
    twin(learnt.start) == Some(read.start)
        && has_villain
        && learnt.exits().all(has_exit)
        && learnt.rooms.ids().all(has_items)
}
