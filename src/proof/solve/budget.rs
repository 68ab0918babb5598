//! A limit on work, not on seconds, so that a verdict is the same on every machine.

use crate::game::model::World;

/// The work allowed has all been done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exhausted;

/// One unit is about the work of trying one command in one small state.
pub(crate) struct Budget<'p> {
    spent: u64,
    limit: u64,
    /// The limit that the user set, which `at_most` leaves alone.
    whole: u64,
    next_report: u64,
    progress: Option<&'p dyn Fn(u64)>,
}

impl<'p> Budget<'p> {
    pub const DEFAULT: u64 = 50_000_000;
    const REPORT_EVERY: u64 = 1 << 20;

    pub fn new(limit: u64) -> Self {
        Self { spent: 0, limit, whole: limit, next_report: Self::REPORT_EVERY, progress: None }
    }

    /// Calls `progress` with the work done, now and then.
    pub fn reporting(self, progress: &'p dyn Fn(u64)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Exhausted> {
        self.spent += work;
        if self.spent >= self.next_report {
            self.next_report = self.spent + Self::REPORT_EVERY;
            self.progress.inspect(|progress| progress(self.spent));
        }
        if self.spent > self.limit { Err(Exhausted) } else { Ok(()) }
    }

    /// Charges for setting up the game of one draw.
    pub fn spend_on_draw(&mut self, world: &World) -> Result<(), Exhausted> {
        self.spend((world.rooms.len() + world.items.len() + world.scripts.len()) as u64)
    }

    /// A separate budget, `parts` times smaller than this one was at first.
    pub fn side_share(&self, parts: u64) -> Budget<'static> {
        Budget::new(self.whole / parts)
    }

    /// Lets one attempt have at most `share` of what is left.
    pub fn at_most<T>(&mut self, share: u64, attempt: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.limit;
        self.limit = outer.min(self.spent.saturating_add(share));
        let result = attempt(self);
        (self.spent, self.limit) = (self.spent.min(self.limit), outer);
        result
    }
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Self::new(Self::DEFAULT)
    }
}
