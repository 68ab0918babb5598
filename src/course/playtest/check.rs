//! The checks of a playtest, and what `explain` teaches of each.

use crate::diagnostic::Lesson;

macro_rules! checks {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Check {
            $($variant,)*
        }

        impl Check {
            /// In the order of a report.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

checks! {
    Design "design",
    Build "build",
    Commands "commands",
    ShortestWin "shortest-win",
    EarlyVillain "early-villain",
    Exits "exits",
    BadDirection "bad-direction",
    BadItem "bad-item",
    ItemTwice "item-twice",
    BadCommand "bad-command",
    AnyOrder "any-order",
    Advertised "advertised-commands",
    Quit "quit",
    Instructions "instructions",
    Methods "methods",
    Keys "keys",
    ValidInput "valid-input",
    BadInput "bad-input",
    Memory "memory",
    Leaks "leaks",
    Ending "ending",
    Status "status",
}

impl Check {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|check| check.name().eq_ignore_ascii_case(name.trim()))
    }

    pub fn lesson(self) -> Lesson {
        Lesson::find(include_str!("lessons.md"), self.name())
    }
}

impl serde::Serialize for Check {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
