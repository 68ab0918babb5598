//! What libyaml found wrong. It has no codes for its errors, so its words are turned into types here and nowhere else.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Problem {
    MissingColon,
    StrayColon,
    BadEscape,
    ControlCharacter,
    /// A value starts with a character that means something to YAML.
    ReservedStart,
    Misaligned,
    Other,
}

/// What the parser was in the middle of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Construct {
    Key,
    Quotes,
    /// A list or a mapping that this bracket should close.
    Brackets(char),
    /// An anchor, an alias, a tag, a block of text or a directive.
    Marker,
}

impl Problem {
    pub fn named_in(words: &str) -> Self {
        let known = [
            ("expected ':'", Self::MissingColon),
            ("mapping values are not allowed", Self::StrayColon),
            ("escape", Self::BadEscape),
            ("hexdecimal", Self::BadEscape),
            ("control characters", Self::ControlCharacter),
            ("cannot start any token", Self::ReservedStart),
            ("sequence entries are not allowed", Self::ReservedStart),
            ("did not find expected", Self::Misaligned),
        ];
        first_named(words, known).unwrap_or(Self::Other)
    }
}

impl Construct {
    pub fn named_in(words: &str) -> Option<Self> {
        let known = [
            ("simple key", Self::Key),
            ("quoted scalar", Self::Quotes),
            ("flow mapping", Self::Brackets('}')),
            ("flow sequence", Self::Brackets(']')),
            ("anchor", Self::Marker),
            ("alias", Self::Marker),
            ("tag", Self::Marker),
            ("block scalar", Self::Marker),
            ("directive", Self::Marker),
        ];
        first_named(words, known)
    }
}

fn first_named<T, const N: usize>(words: &str, known: [(&str, T); N]) -> Option<T> {
    known.into_iter().find(|(phrase, _)| words.contains(phrase)).map(|(_, meaning)| meaning)
}
