//! Finding a win: cheap exact methods first, then those that cope with a great many states.

use super::plain::Plain;
use super::plan::{Plan, Planner, Style};
use super::relaxation::{Goal, Relaxation};
use super::rules::meanings;
use super::search::{DiceModel, Drops, Relaxed, Search, SearchOutcome, SlotAnalysis, Visit};
use super::symbolic::Symbolic;
use super::{Answer, Budget, Exhausted, Path, Solved, Wanted, for_each_draw};
use crate::game::engine::{Command, Game, Layout, Silent, State, Status, Stream};
use crate::game::model::{Draw, Effect, Place, Script, World};

/// Enough for most hand-made quests, and too little to notice.
pub(super) const FIRST_TRY: u64 = 100_000;

pub(super) fn find(
    game: &Game<'_>,
    from: &State,
    dice: DiceModel<'_>,
    wanted: Wanted,
    budget: &mut Budget<'_>,
) -> Solved {
    find_keeping(game, from, dice, wanted, &mut None, budget)
}

/// The same. If the set of reachable states had to be built, it is left in `symbolic`.
pub(super) fn find_keeping(
    game: &Game<'_>,
    from: &State,
    dice: DiceModel<'_>,
    wanted: Wanted,
    symbolic: &mut Option<Symbolic>,
    budget: &mut Budget<'_>,
) -> Solved {
    *symbolic = None;
    if let Some(plain) = Plain::new(game, from) {
        return plain.win(wanted, budget);
    }
    let analysis = SlotAnalysis::of(game);
    let mut win_search = WinSearch::new(Search::for_wins(game, &analysis, dice), from, wanted);
    let tenth = budget.left() / 10;
    // Where any win will do, a plan is mostly the cheapest, which counts when there are hundreds of draws.
    let glance = if wanted == Wanted::AnyWin { FIRST_TRY / 10 } else { 0 };
    let can_drop = game.world.limits.can_drop();
    let briefly = if wanted == Wanted::AnyWin { tenth.min(4 * FIRST_TRY) } else { tenth };
    let methods: [(u64, WinMethod<'_, '_>); 13] = [
        (glance, WinSearch::exact),
        (tenth.min(10 * glance), WinSearch::plan_once),
        (FIRST_TRY, WinSearch::exact),
        (tenth, WinSearch::with_few_free_throws),
        (4 * tenth, WinSearch::plan_once),
        (2 * tenth, WinSearch::fit_into_limits),
        (if can_drop { tenth / 10 } else { 2 * tenth }, WinSearch::past_endless_dice),
        (if can_drop { 0 } else { briefly }, WinSearch::exact),
        (briefly, WinSearch::without_drop_places),
        (4 * tenth, WinSearch::guided),
        (3 * tenth, WinSearch::plan),
        (tenth, WinSearch::polish),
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
    *symbolic = win_search.symbolic.take();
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
    /// The shortest plan so far, which may still take too long to count as a win.
    draft: Option<(Style, Plan)>,
    symbolic: Option<Symbolic>,
}

impl<'a, 'w> WinSearch<'a, 'w> {
    pub fn new(search: Search<'a, 'w>, from: &'a State, wanted: Wanted) -> Self {
        let lower_bound = u32::from(!search.analysis.durations.contains(&0));
        Self { search, from, wanted, best: None, lower_bound, is_impossible: false, draft: None, symbolic: None }
    }

    fn is_over(&self) -> bool {
        let is_enough = |turns| self.wanted == Wanted::AnyWin || turns == self.lower_bound;
        self.is_impossible || self.best_turns().is_some_and(is_enough)
    }

    fn best_turns(&self) -> Option<u32> {
        self.best.as_ref().map(|commands| self.search.game.turns_in(commands))
    }

    pub fn result(self) -> Solved {
        match self.best_turns().zip(self.best) {
            Some((turns, commands)) => Solved::won(commands, turns, self.lower_bound),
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
        let length = |commands: &[Command]| (game.turns_in(commands), commands.len());
        if played.is_ok()
            && state.status == Status::Won
            && self.best.as_ref().is_none_or(|best| length(&path.commands) < length(best))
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
                self.lower_bound = self.lower_bound.max(self.search.game.turns_in(&path.commands));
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

    /// Plans for as long as that makes steady progress, which in most large games is all the way.
    fn plan_once(&mut self, budget: &mut Budget<'_>) {
        self.plan_in_rounds(1, 5 * FIRST_TRY, budget);
    }

    /// Plans in one style after another, with more patience.
    pub fn plan(&mut self, budget: &mut Budget<'_>) {
        self.plan_in_rounds(2 * Planner::STYLES, budget.left() / (2 * Planner::STYLES), budget);
    }

    /// The relaxation may rule out a win first.
    fn plan_in_rounds(&mut self, rounds: u64, stall: u64, budget: &mut Budget<'_>) {
        let Search { game, analysis, dice, .. } = self.search;
        let Ok(mut planner) = Planner::new(game, analysis, dice, budget) else { return };
        self.is_impossible |= planner.relaxation.may_win(&self.from.slots, budget) == Ok(false);
        for round in 0..rounds {
            if self.is_impossible || self.best.is_some() {
                return;
            }
            let style = planner.style(round);
            let start = planner.begin(style, self.from);
            let _ = self.complete(&mut planner, (style, start), stall, budget);
        }
    }

    /// Searches on from the start of a plan, and then shortens the whole unless it is good enough as it is.
    fn complete(
        &mut self,
        planner: &mut Planner<'_, '_>,
        (style, start): (Style, Plan),
        stall: u64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Exhausted> {
        let Some(errands) = planner.search(start.end(), Goal::Win, stall, budget)? else { return Ok(()) };
        let mut plan = planner.extend(start, &errands, &mut Budget::new(u64::MAX))?;
        self.offer(planner.path(&plan));
        if self.is_over() {
            return Ok(());
        }
        let _ = budget.at_most(budget.left() / 2, |budget| {
            planner.shorten(&mut plan, &mut |_, end, _| Ok(end.status == Status::Won), budget)
        });
        self.offer(planner.path(&plan));
        let fits = self.best_turns().is_none_or(|turns| turns == plan.end().turns);
        if fits
            && self.draft.as_ref().is_none_or(|(_, draft)| plan.end().turns <= draft.end().turns || self.best.is_some())
        {
            self.draft = Some((style, plan));
        }
        Ok(())
    }

    /// A plan that only takes too long is the likeliest start for a win.
    fn fit_into_limits(&mut self, budget: &mut Budget<'_>) {
        if self.best.is_none() {
            self.polish(budget);
        }
    }

    /// Plans the best plan's ending anew, again and again, in the hope of a shorter one.
    pub fn polish(&mut self, budget: &mut Budget<'_>) {
        const ROUNDS: u64 = 200;
        let Search { game, analysis, dice, .. } = self.search;
        let Some(Ok(mut planner)) = self.draft.is_some().then(|| Planner::new(game, analysis, dice, budget)) else {
            return;
        };
        let mut cuts = Stream::new(0);
        for round in 1..=ROUNDS {
            let Some((style, draft)) = self.draft.as_ref().filter(|_| !self.is_over() && budget.left() > 0) else {
                return;
            };
            let is_fresh = round <= Planner::STYLES;
            let style = if is_fresh { planner.style(round) } else { style.with_noise(round) };
            let mut start = planner.begin(style, self.from);
            if !is_fresh {
                start.clone_from(draft);
                start.truncate(cuts.below(draft.errands.len()));
            }
            let _ = self.complete(&mut planner, (style, start), budget.left() / 4, budget);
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

    /// Follows the sets of winning states. It finds the wins that need much juggling, where relaxed plans are no guide.
    pub fn guided(&mut self, budget: &mut Budget<'_>) {
        if let Ok(mut symbolic) = Symbolic::new(self.search.game, self.search.analysis, &self.from.slots, budget) {
            self.follow(&mut symbolic, budget);
            self.symbolic = Some(symbolic);
        }
    }

    fn follow(&mut self, symbolic: &mut Symbolic, budget: &mut Budget<'_>) {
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

    /// An action that takes no turn can throw dice without end, so a seeded search gets past the first turn only if it
    /// stops doing that. Such a search finds wins and proves nothing.
    fn with_few_free_throws(&mut self, budget: &mut Budget<'_>) {
        let Search { game, dice, .. } = self.search;
        let is_free_throw = game.world.scripts.map(|script| script.turns == 0 && script.has_dice());
        if matches!(dice, DiceModel::Any) || !is_free_throw.contains(&true) {
            return;
        }
        for most_throws in [0, 16, 256] {
            let outcome = self.search.run(self.from, budget, |command, slots, status| match command {
                Command::Act(action) if is_free_throw[action] && slots[slots.len() - 1] > most_throws => Visit::Skip,
                _ => Visit::seeking_win(command, slots, status),
            });
            if let SearchOutcome::Found(path, ..) = outcome {
                self.offer(path);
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
            && let Ok(mut relaxed) = Relaxed::explore(game, analysis, &self.from.slots, budget)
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
        let (start, items): (_, Vec<usize>) =
            (game.start(), world.items.ids().map(|it| game.layout.item(it)).collect());
        let mut relaxation = Relaxation::new(game, &analysis, budget)?;
        if !may_lend_item(game) && !relaxation.without(&items, |it| it.may_win(&start.slots, budget))? {
            return Ok(true);
        }
        let outcome =
            Search::for_wins(game, &analysis, DiceModel::Any).run(&start, budget, |command, slots, status| {
                let holds_one = matches!(command, Command::Get(_)) || items.iter().any(|&it| slots[it] == Layout::BAG);
                if holds_one { Visit::Skip } else { Visit::seeking_win(command, slots, status) }
            });
        found = outcome.path()?.map(|path| (game.draw.clone(), path));
        Ok(found.is_none())
    });
    let answer = if finished { Answer::No } else { Answer::Unknown };
    (if found.is_some() { Answer::Yes } else { answer }, found)
}

/// Whether one turn might give an item, test for it and take it away again, which does not count as holding it.
fn may_lend_item(game: &Game<'_>) -> bool {
    let world = game.world;
    let gives = |script: &Script| meanings(game, script.effects()).any(|effect| matches!(effect, Effect::Give(_)));
    let mut each_turn = meanings(game, world.each_turn.iter().flat_map(|&rule| world.scripts[rule].effects()));
    let is_taken_later = each_turn.any(|effect| matches!(effect, Effect::Remove(_) | Effect::Place(_)));
    // A rule has no name, and other rules may follow it.
    world.scripts.iter().any(|it| gives(it) && (is_taken_later || it.name.is_empty() || !it.then.is_empty()))
}
