//! The shortest win wins, and meeting the villain early loses.

use super::Checker;
use crate::course::playtest::fault::{Fault, Outcome};
use crate::course::playtest::follow::ending::Ending;
use crate::course::playtest::follow::session::{Session, Take};
use crate::course::playtest::follow::walk::{nearest, state_after, way_to};
use crate::course::playtest::wording::{Tone, mentions};
use crate::game::engine::{Command, Loss, State, Status};
use crate::text::count;

/// The endings that the checks of winning and losing compare.
pub(in crate::course::playtest::follow) struct Endings {
    win: Option<Result<Ending, Fault>>,
    /// Every item is known to have been taken on the way to it.
    is_bag_full: bool,
    empty_handed: Option<Result<Ending, Fault>>,
}

impl Endings {
    /// What only a win says.
    pub(super) fn winning_words(&self) -> Option<Ending> {
        let (win, loss) = (self.win.clone()?.ok()?, self.empty_handed.clone()?.ok()?);
        Some(win.without(&loss)).filter(|words| !words.is_silent() && words.tone() != Tone::Lost)
    }
}

impl Checker<'_> {
    fn meets_villain(state: &State) -> bool {
        state.status == Status::Lost(Loss::Villain)
    }

    pub fn endings(&self) -> Endings {
        let (game, mut is_bag_full) = (self.driver.game, false);
        let win = (self.can_take() && !self.route.is_empty()).then(|| {
            let mut session = self.session();
            let ending = session.finish(self.route, "the last command of the shortest win");
            let late_words = session.text_since(session.log.len().saturating_sub(3));
            is_bag_full = self.dialect.bag.is_some()
                || game.needs.iter().all(|&item| mentions(&late_words, session.item_name(item)));
            // Without proof that each item was taken, a game that goes on may only have been badly played.
            let is_proven = is_bag_full || session.state.status == Status::Playing;
            ending.map_err(|fault| self.shortened(&session, fault).provided(is_proven))
        });
        let empty_handed = nearest(game, &game.start(), |_, _, state| Self::meets_villain(state))
            .and_then(|way| self.loss(&way, "meeting the villain early"));
        Endings { win, is_bag_full, empty_handed }
    }

    /// Plays to lose. `None` if the program presses so many items on the player that the design wins instead.
    fn loss(&self, commands: &[Command], occasion: &str) -> Option<Result<Ending, Fault>> {
        let mut session = self.session();
        let ending = session.finish(commands, occasion);
        (session.state.status != Status::Won).then_some(ending)
    }

    /// The same fault after the fewest commands, if it shows without all that came before.
    fn shortened(&self, session: &Session<'_>, fault: Fault) -> Fault {
        let game = self.driver.game;
        let done = (0..=self.route.len()).find(|&done| game.turns_in(&self.route[..done]) >= session.state.turn);
        let Some((&last, earlier)) = done.and_then(|done| self.route[..done].split_last()) else { return fault };
        let way = way_to(game, state_after(game, earlier).room()).filter(|way| way.len() < earlier.len());
        let again = way.filter(|_| session.state.status == Status::Playing).and_then(|way| {
            let mut session = self.session();
            session.follow(&way).ok()?;
            let again = session.perform(last).err()?;
            Some((again, session.outcome()))
        });
        again
            .filter(|(again, outcome)| again.kind == fault.kind && *outcome == session.outcome())
            .map_or(fault, |it| it.0)
    }

    pub fn shortest_win(&self, endings: &Endings) -> Outcome {
        let Some(win) = endings.win.clone().transpose()? else { return Ok(None) };
        let loss = endings.empty_handed.clone().and_then(Result::ok);
        let own = loss.as_ref().map_or_else(|| win.clone(), |loss| win.without(loss));
        if own.is_silent() && win.tone() != Tone::Won {
            let detail = if loss.is_some() { "just as it does for a player with none" } else { "without a word" };
            return Err(win.fault(format!("with every item, the game ends {detail}"), endings.is_bag_full));
        }
        if own.tone() == Tone::Lost && win.tone() == Tone::Lost {
            return Err(win.fault("with every item, the ending reads like a loss", false));
        }
        Ok(Some(format!("won on the last of {}", count(self.route.len(), "command"))))
    }

    /// The shortest win less its last item, then on to the villain.
    pub(super) fn one_item_short(&self) -> Option<Vec<Command>> {
        let last = self.route.iter().rposition(|command| matches!(command, Command::Get(_)))?;
        let (game, before) = (self.driver.game, &self.route[..last]);
        let rest = nearest(game, &state_after(game, before), |_, _, state| Self::meets_villain(state))?;
        matches!(self.dialect.take, Take::Typed(_) | Take::Asked(..)).then(|| [before, &rest].concat())
    }

    pub fn early_villain(&self, endings: &Endings) -> Outcome {
        let Some(empty_handed) = endings.empty_handed.clone() else { return Ok(None) };
        if let (Ok(loss), Some(Ok(win))) = (&empty_handed, &endings.win)
            && loss.tone() == Tone::Won
            && (win.without(loss).is_silent() || loss.without(win).tone() == Tone::Won)
        {
            // A villain may offer congratulations in scorn, so other words than the win's leave a doubt.
            let is_sure = win.without(loss).is_silent() || loss.without(win).says("you win");
            let verb = if is_sure { "wins" } else { "reads like a win" };
            return Err(loss.fault(format!("meeting the villain without the items {verb}"), is_sure));
        }
        let commands = self.one_item_short().filter(|_| matches!(endings.win, Some(Ok(_))));
        let nearly = commands.and_then(|commands| self.loss(&commands, "meeting the villain one item short"));
        let nearly = match (empty_handed, nearly) {
            (Ok(_), None) => return Ok(Some("meeting the villain without the items ends the game".into())),
            // A door to the villain that needs a key keeps an empty-handed player out, and is no fault.
            (Err(fault), None) => return Err(fault.provided(!self.is_lair_shut())),
            (Err(fault), Some(nearly)) if nearly.is_err() || !self.is_lair_shut() => return Err(fault),
            (_, Some(nearly)) => nearly?,
        };
        if endings.winning_words().is_some_and(|words| words.without(&nearly).is_silent())
            && nearly.tone() != Tone::Lost
        {
            return Err(nearly.fault("meeting the villain one item short wins", true));
        }
        Ok(Some("lost with no items, and with all but one".into()))
    }

    fn is_lair_shut(&self) -> bool {
        let (game, mut session) = (self.driver.game, self.session());
        let way = nearest(game, &game.start(), |_, _, state| Self::meets_villain(state)).unwrap_or_default();

        session.follow(&way).is_ok() && session.is_waiting() && session.is_in_step() != Some(true)
    }
}
