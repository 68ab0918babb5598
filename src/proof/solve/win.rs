//! Finding a win: cheap exact methods first, then those that cope with a great many states.

use super::plain::Plain;
use super::search::{DiceModel, Drops, Relaxed, Search, SearchOutcome, SlotAnalysis, Visit};
use super::symbolic::Symbolic;
use super::{Answer, Budget, Exhausted, Path, Solved, Wanted, for_each_draw};
use crate::game::engine::{Command, Game, Layout, Silent, State, Status};
use crate::game::model::{Draw, Place, World};

/// Enough for most hand-made quests, and too little to notice.
pub(super) const FIRST_TRY: u64 = 100_000;

pub(super) fn find(
    game: &Game<'_>,
    from: &State,
    dice: DiceModel<'_>,
    wanted: Wanted,
    budget: &mut Budget<'_>,
) -> Solved {
    if let Some(plain) = Plain::new(game, from) {
        return plain.win(wanted, budget);
    }
    let analysis = SlotAnalysis::of(game);
    let mut win_search = WinSearch::new(Search::for_wins(game, &analysis, dice), from, wanted);
    budget.at_most(FIRST_TRY, |budget| win_search.exact(budget));
    let tenth = budget.left() / 10;
    let can_drop = game.world.limits.can_drop();
    let briefly = if wanted == Wanted::AnyWin { tenth.min(4 * FIRST_TRY) } else { tenth };
    let methods: [(u64, WinMethod<'_, '_>); 6] = [
        (if game.world.bag_holds_everything() { 2 * tenth } else { 0 }, WinSearch::greedy),
        (if can_drop { tenth / 10 } else { 2 * tenth }, WinSearch::past_endless_dice),
        (if can_drop { 0 } else { briefly }, WinSearch::exact),
        (briefly, WinSearch::without_drop_places),
        (5 * tenth, WinSearch::guided),
        (u64::MAX, WinSearch::exact),
    ];
    for (share, method) in methods {
        if share > 0 && !win_search.is_over() {
            // With a win in hand, only a small part of the budget goes on proving it the shortest.
            budget.at_most(if win_search.best.is_some() { share.min(tenth) } else { share }, |budget| {
                method(&mut win_search, budget);
            });
        }
    }
    win_search.result()
}

type WinMethod<'a, 'w> = fn(&mut WinSearch<'a, 'w>, &mut Budget<'_>);

/// What is known so far.
pub(super) struct WinSearch<'a, 'w> {
    search: Search<'a, 'w>,
    from: &'a State,
    wanted: Wanted,
    best: Option<Vec<Command>>,
    lower_bound: u32,
    is_impossible: bool,
}

impl<'a, 'w> WinSearch<'a, 'w> {
    pub fn new(search: Search<'a, 'w>, from: &'a State, wanted: Wanted) -> Self {
        Self { search, from, wanted, best: None, lower_bound: 1, is_impossible: false }
    }

    fn is_over(&self) -> bool {
        let is_enough = |best: &Vec<Command>| self.wanted == Wanted::AnyWin || best.len() == self.lower_bound as usize;
        self.is_impossible || self.best.as_ref().is_some_and(is_enough)
    }

    pub fn result(self) -> Solved {
        match self.best {
            Some(commands) => Solved::won(commands, self.lower_bound),
            None if self.is_impossible => Solved::Unwinnable,
            None => Solved::Unknown { lower_bound: self.lower_bound },
        }
    }

    /// Keeps a path if it wins in the engine and is the shortest yet.
    fn offer(&mut self, path: Path) {
        let (game, mut state) = (self.search.game, self.from.clone());
        let mut commands = path.commands.iter();
        let played = match self.search.dice {
            DiceModel::Any => {
                let mut rolls = path.scripted_dice();
                commands.try_for_each(|&command| game.play(&mut state, command, &mut rolls, &mut Silent))
            }
            DiceModel::Seeded(stream) => {
                let mut stream = stream.clone();
                commands.try_for_each(|&command| game.play(&mut state, command, &mut stream, &mut Silent))
            }
        };
        if played.is_ok()
            && state.status == Status::Won
            && self.best.as_ref().is_none_or(|best| path.commands.len() < best.len())
        {
            self.best = Some(path.commands);
        }
    }

    /// Searches a game that allows all that the real one does, so that what is impossible there is impossible here.
    fn bound(&mut self, search: Search<'_, '_>, budget: &mut Budget<'_>) -> Option<Path> {
        self.learn(search.run(self.from, budget, Visit::seeking_win))
    }

    fn learn(&mut self, outcome: SearchOutcome) -> Option<Path> {
        match outcome {
            SearchOutcome::Found(path, ..) => {
                self.lower_bound = self.lower_bound.max(path.commands.len() as u32);
                return Some(path);
            }
            SearchOutcome::Impossible => self.is_impossible = true,
            SearchOutcome::Stopped { lower_bound } => self.lower_bound = self.lower_bound.max(lower_bound),
        }
        None
    }

    pub fn exact(&mut self, budget: &mut Budget<'_>) {
        if let Some(path) = self.bound(self.search, budget) {
            self.offer(path);
        }
    }

    /// Goes for the nearest item not yet held, again and again, which wins most games whose bag never fills.
    pub fn greedy(&mut self, budget: &mut Budget<'_>) {
        let game = self.search.game;
        let mut was_taken = game.world.items.map(|_| false);
        let path = Search { drops: Drops::Vanish, ..self.search }.in_legs(self.from, |search, state| {
            (state.status == Status::Playing).then(|| {
                search.run(state, budget, |command, slots, status| match command {
                    Command::Drop(_) => Visit::Skip,
                    Command::Get(item)
                        if status == Status::Playing && !std::mem::replace(&mut was_taken[item], true) =>
                    {
                        Visit::Goal
                    }
                    _ => Visit::seeking_win(command, slots, status),
                })
            })
        });
        if let Some(path) = path {
            self.offer(path);
        }
    }

    /// Most wins never return for a dropped item, and then these two searches meet at the shortest.
    pub fn without_drop_places(&mut self, budget: &mut Budget<'_>) {
        if !self.search.game.world.limits.can_drop() {
            return;
        }
        let vanishing = Search { drops: Drops::Vanish, ..self.search };
        if let SearchOutcome::Found(path, ..) =
            budget.at_most(budget.left() / 2, |budget| vanishing.run(self.from, budget, Visit::seeking_win))
        {
            self.offer(path);
        }
        if !self.is_over()
            && let Some(path) = self.bound(Search { drops: Drops::Follow, ..self.search }, budget)
        {
            self.offer(path);
        }
    }

    pub fn guided(&mut self, budget: &mut Budget<'_>) {
        let Ok(mut symbolic) = Symbolic::new(self.search.game, self.search.analysis, &self.from.slots, budget) else {
            return;
        };
        let Ok(guide) = symbolic.guide(self.search.game, &self.from.slots, symbolic.about_to_win, budget) else {
            return;
        };
        let Some(guide) = guide else {
            self.is_impossible = true;
            return;
        };
        let mut share = budget.left();
        for stride in [1, 2, 4, 8] {
            let path = budget.at_most(share, |budget| guide.follow(self.search, self.from, stride, budget));
            let is_too_far = path.is_none() && self.best.is_some();
            if let Some(path) = path {
                self.offer(path);
            }
            if self.is_over() || is_too_far {
                break;
            }
            if self.best.is_some() {
                share = budget.left() / 6;
            }
        }
    }

    /// Throwing dice again always makes a new state, so a seeded search ends only if it leaves out the hopeless ones.
    pub fn past_endless_dice(&mut self, budget: &mut Budget<'_>) {
        let Search { game, analysis, dice, .. } = self.search;
        if matches!(dice, DiceModel::Any) || !game.world.has_dice() {
            return;
        }
        budget.at_most(budget.left() / 3, |budget| self.bound(Search { dice: DiceModel::Any, ..self.search }, budget));
        if !self.is_over()
            && let Ok(mut relaxed) = Relaxed::explore(game, analysis, budget)
        {
            let outcome = self.search.run(self.from, budget, |command, slots, status| {
                if status == Status::Playing && !relaxed.can_win(slots) {
                    Visit::Skip
                } else {
                    Visit::seeking_win(command, slots, status)
                }
            });
            if let Some(path) = self.learn(outcome) {
                self.offer(path);
            }
        }
    }
}

/// Whether some draw can be won without ever holding an item and, if so, how.
pub(crate) fn wins_empty_handed(world: &World, budget: &mut Budget<'_>) -> (Answer, Option<(Draw, Path)>) {
    if world.items.iter().any(|item| item.start == Place::Bag) {
        return (Answer::No, None);
    }
    let mut found = None;
    let finished = for_each_draw(world, budget, |game, budget| -> Result<bool, Exhausted> {
        let analysis = SlotAnalysis::of(game);
        let outcome =
            Search::for_wins(game, &analysis, DiceModel::Any).run(&game.start(), budget, |command, slots, status| {
                let holds_one = world.items.ids().any(|item| slots[game.layout.item(item)] == Layout::BAG);
                if holds_one { Visit::Skip } else { Visit::seeking_win(command, slots, status) }
            });
        found = outcome.path()?.map(|path| (game.draw.clone(), path));
        Ok(found.is_none())
    });
    let answer = if finished { Answer::No } else { Answer::Unknown };
    (if found.is_some() { Answer::Yes } else { answer }, found)
}
