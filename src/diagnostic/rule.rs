//! What a rule is, and the rules of readers, of whole submissions and of code. Every other rule stands beside its check, in
//! `proof::check`.

use super::Severity;

/// When a rule is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// For Python programs, under the rules of the finished program.
    Program,
    /// For drawn maps, under every rule set.
    Drawing,
    /// For the pitch as it is handed in, with its storyboard and procedures.
    Storyboard,
    /// For a quest that is handed in as C++.
    Cpp,
    /// For a cavern that is handed in as Java.
    Java,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rule {
    name: &'static str,
    severity: Severity,
    scope: Scope,
}

impl Rule {
    pub const fn new(name: &'static str, severity: Severity, scope: Scope) -> Self {
        Self { name, severity, scope }
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn default_severity(self) -> Severity {
        self.severity
    }

    pub fn scope(self) -> Scope {
        self.scope
    }
}

impl std::fmt::Display for Rule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

macro_rules! reader_rules {
    ($($constant:ident $name:literal $severity:ident $scope:ident;)*) => {
        impl Rule {
            $(pub const $constant: Self = Self::new($name, Severity::$severity, Scope::$scope);)*

            pub const OF_READERS: &[Self] = &[$(Self::$constant),*];
        }
    };
}

reader_rules! {
    SYNTAX "syntax" Error Loading;
    UNKNOWN_KEY "unknown-key" Error Loading;
    DUPLICATE_KEY "duplicate-key" Error Loading;
    MISSING_KEY "missing-key" Error Loading;
    BAD_VALUE "bad-value" Error Loading;
    UNKNOWN_ROOM "unknown-room" Error Loading;
    UNKNOWN_DIRECTION "unknown-direction" Error Loading;
    UNKNOWN_NAME "unknown-name" Error Loading;
    DUPLICATE_ITEM "duplicate-item" Error Loading;
    CONFLICTING_EXITS "conflicting-exits" Error Loading;
    TOO_LARGE "too-large" Error Loading;
    CUT_BY_COMMENT "cut-by-comment" Warning All;
    COMMA_IN_ITEM "comma-in-item" Warning All;
    WIN_COUNT_MISMATCH "win-count-mismatch" Error Python;
    WRONG_ENCODING "wrong-encoding" Warning Python;
    MISSING_FUNCTION "missing-function" Error Program;
    LABEL_AGAINST_ARROW "label-against-arrow" Warning Drawing;
    STORYBOARD_DISAGREES "storyboard-disagrees" Warning Drawing;
}

impl Rule {
    pub const UNFINISHED_TEXT: Self = Self::new("unfinished-text", Severity::Error, Scope::Storyboard);
    pub const MISSING_PROCEDURE: Self = Self::new("missing-procedure", Severity::Error, Scope::Storyboard);
    pub const DIFFERS_FROM_DESIGN: Self = Self::new("differs-from-design", Severity::Warning, Scope::Program);

    /// The rules that look at several files of one student.
    pub const OF_SUBMISSIONS: &[Self] = &[Self::UNFINISHED_TEXT, Self::MISSING_PROCEDURE, Self::DIFFERS_FROM_DESIGN];

    pub const NO_ABSTRACT_CLASS: Self = Self::new("no-abstract-class", Severity::Error, Scope::Cpp);
    pub const TOO_FEW_POINTERS: Self = Self::new("too-few-pointers", Severity::Error, Scope::Cpp);
    pub const MISSING_METHOD: Self = Self::new("missing-method", Severity::Error, Scope::Java);
    pub const WRONG_SIGNATURE: Self = Self::new("wrong-signature", Severity::Error, Scope::Java);
    pub const UNUSED_METHOD: Self = Self::new("unused-method", Severity::Error, Scope::Java);

    pub const OF_CODE: &[Self] = &[
        Self::NO_ABSTRACT_CLASS,
        Self::TOO_FEW_POINTERS,
        Self::MISSING_METHOD,
        Self::WRONG_SIGNATURE,
        Self::UNUSED_METHOD,
    ];
}
