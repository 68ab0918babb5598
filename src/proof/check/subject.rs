//! What a rule may ask about a design. Asking for more than is known stops the rule, and leaves it undecided.

use super::RuleSet;
use super::analysis::Analysis;
use crate::diagnostic::Diagnostic;
use crate::game::model::{Design, World};
use crate::proof::solve::{Budget, Exhausted};

/// The faults that a rule found. With none, the rule is met.
pub(super) type RuleFindings = Result<Vec<Diagnostic>, Stop>;

/// Why a rule went no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    OutOfBudget,
    /// Another fault has to be fixed first.
    EarlierFault,
    /// The rule is about rooms, and the design is a cavern.
    NoRooms,
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Self {
        Self::OutOfBudget
    }
}

pub(super) struct Subject<'a, 'p> {
    pub design: &'a Design,
    pub rules: &'a RuleSet,
    /// Part of the file was skipped, so what the design lacks may not be missing.
    pub has_gaps: bool,
    /// The file is a drawing, so advice must not speak of YAML.
    pub is_drawn: bool,
    /// `None` where the design does not load.
    pub analysis: Option<&'a Analysis>,
    pub budget: &'a mut Budget<'p>,
}

impl<'a> Subject<'a, '_> {
    /// The rooms that could be read, for a rule about what is there.
    pub fn world_so_far(&self) -> Result<&'a World, Stop> {
        self.design.world().ok_or(Stop::NoRooms)
    }

    /// Faults in the rooms so far are real, but finding none there proves nothing about the rest.
    pub fn unless_gaps(&self, faults: Vec<Diagnostic>) -> RuleFindings {
        if faults.is_empty() && self.has_gaps { Err(Stop::EarlierFault) } else { Ok(faults) }
    }

    /// For a rule about what is missing.
    pub fn whole_design(&self) -> Result<&'a Design, Stop> {
        if self.has_gaps { Err(Stop::EarlierFault) } else { Ok(self.design) }
    }

    pub fn whole_world(&self) -> Result<&'a World, Stop> {
        self.whole_design()?.world().ok_or(Stop::NoRooms)
    }

    /// For a rule about exits or play. In a design that does not load, one bad exit would cut off all beyond it.
    pub fn playable_world(&self) -> Result<&'a World, Stop> {
        self.analysis()?;
        self.world_so_far()
    }

    pub fn analysis(&self) -> Result<&'a Analysis, Stop> {
        self.analysis.ok_or(Stop::EarlierFault)
    }
}

/// The outcome of a rule that has at most one fault.
pub(super) fn broken_if(is_broken: bool, fault: impl FnOnce() -> Diagnostic) -> Vec<Diagnostic> {
    is_broken.then(fault).into_iter().collect()
}
