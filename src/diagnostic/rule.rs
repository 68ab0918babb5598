//! The rules: their names, and the designs that each applies to.

use super::Severity;

/// When a rule is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Always. A design that breaks it does not load, so no rules file can relax it.
    Loading,
    /// Under every rule set.
    All,
    Pitch,
    Quest,
    PitchAndQuest,
    Cavern,
    /// For Python programs, under every rule set.
    Python,
}

macro_rules! rules {
    ($($variant:ident $name:literal $severity:ident $scope:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Rule {
            $($variant,)*
        }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub fn default_severity(self) -> Severity {
                match self {
                    $(Self::$variant => Severity::$severity,)*
                }
            }

            pub fn scope(self) -> Scope {
                match self {
                    $(Self::$variant => Scope::$scope,)*
                }
            }
        }
    };
}

rules! {
    Syntax "syntax" Error Loading,
    UnknownKey "unknown-key" Error Loading,
    DuplicateKey "duplicate-key" Error Loading,
    MissingKey "missing-key" Error Loading,
    BadValue "bad-value" Error Loading,
    UnknownRoom "unknown-room" Error Loading,
    UnknownDirection "unknown-direction" Error Loading,
    UnknownName "unknown-name" Error Loading,
    DuplicateItem "duplicate-item" Error Loading,
    ConflictingExits "conflicting-exits" Error Loading,
    TooLarge "too-large" Error Loading,
    Unwinnable "unwinnable" Error All,
    ItemBehindVillain "item-behind-villain" Error All,
    UnreachableItem "unreachable-item" Error All,
    UnreachableVillain "unreachable-villain" Error All,
    TooFewTurns "too-few-turns" Error All,
    UnreachableRoom "unreachable-room" Warning All,
    DeadEnd "dead-end" Warning All,
    OneWayExit "one-way-exit" Warning All,
    CrookedExit "crooked-exit" Warning All,
    CutByComment "cut-by-comment" Warning All,
    TooFewRooms "too-few-rooms" Error PitchAndQuest,
    TooFewItems "too-few-items" Error Pitch,
    MissingVillain "missing-villain" Error Pitch,
    MissingStory "missing-story" Error Pitch,
    ItemInStartRoom "item-in-start-room" Error Pitch,
    ItemInVillainRoom "item-in-villain-room" Error Pitch,
    RoomWithoutItem "room-without-item" Error Pitch,
    TooManyItems "too-many-items" Error Pitch,
    NonCompassExit "non-compass-exit" Error Pitch,
    ItemNotNeeded "item-not-needed" Error Pitch,
    TooFewTypes "too-few-types" Error Quest,
    MissingGoal "missing-goal" Error Quest,
    MissingCarryLimit "missing-carry-limit" Error Quest,
    MissingTimeLimit "missing-time-limit" Error Quest,
    NoRequiredItem "no-required-item" Error Quest,
    NoInteraction "no-interaction" Error Quest,
    CavernTooSmall "cavern-too-small" Error Cavern,
    WinCountMismatch "win-count-mismatch" Error Python,
}

impl Rule {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name().eq_ignore_ascii_case(name.trim()))
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|rule| rule.name())
    }
}

impl std::fmt::Display for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}
