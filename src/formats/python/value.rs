//! What a name in a program may stand for: a few constants, or something that only running it would tell.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::game::model::Span;

pub(super) type ObjectId = usize;

/// A string, and where it was written. The place plays no part in comparing two.
#[derive(Clone, Debug)]
pub(super) struct Text {
    pub text: Rc<str>,
    pub span: Span,
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Atom {
    Unknown,
    None,
    Bool(bool),
    Int(i64),
    Text(Text),
    Object(ObjectId),
    /// An index into the functions met so far, and the instance that a method is bound to.
    Function(usize, Option<ObjectId>),
}

impl Atom {
    pub fn new_text(text: &str, span: Span) -> Self {
        Self::Text(Text { text: text.into(), span })
    }

    pub fn text(&self) -> Option<&Text> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn object(&self) -> Option<ObjectId> {
        if let Self::Object(id) = self { Some(*id) } else { None }
    }

    pub fn int(&self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(*number),
            Self::Bool(truth) => Some(i64::from(*truth)),
            _ => None,
        }
    }
}

/// Every atom that an expression may give. It is empty where Python would raise an error.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Value(Vec<Atom>);

impl Value {
    const MOST_ATOMS: usize = 10;

    pub fn unknown() -> Self {
        Atom::Unknown.into()
    }

    pub fn atoms(&self) -> &[Atom] {
        &self.0
    }

    /// The atom, if there is just one and it is known.
    pub fn only(&self) -> Option<&Atom> {
        match self.atoms() {
            [atom] if *atom != Atom::Unknown => Some(atom),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&Text> {
        self.only()?.text()
    }

    pub fn object(&self) -> Option<ObjectId> {
        self.only()?.object()
    }

    pub fn may_be(&self, atom: &Atom) -> bool {
        self.0.contains(atom)
    }

    pub fn add(&mut self, atom: Atom) {
        let atom = if self.0.len() < Self::MOST_ATOMS || self.may_be(&atom) { atom } else { Atom::Unknown };
        if !self.may_be(&atom) {
            self.0.push(atom);
        }
    }

    pub fn join(&mut self, other: Self) {
        other.0.into_iter().for_each(|atom| self.add(atom));
    }

    pub fn retain(&mut self, keep: impl Fn(&Atom) -> bool) {
        self.0.retain(keep);
    }

    /// The union of what `apply` makes of each atom.
    pub fn flat_map(&self, mut apply: impl FnMut(&Atom) -> Self) -> Self {
        self.0.iter().flat_map(|atom| apply(atom).0).collect()
    }
}

impl From<Atom> for Value {
    fn from(atom: Atom) -> Self {
        Self(vec![atom])
    }
}

impl FromIterator<Atom> for Value {
    fn from_iter<I: IntoIterator<Item = Atom>>(atoms: I) -> Self {
        let mut value = Self::default();
        atoms.into_iter().for_each(|atom| value.add(atom));
        value
    }
}

/// Which ways a test may come out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Truth {
    pub yes: bool,
    pub no: bool,
}

impl Truth {
    pub const EITHER: Self = Self { yes: true, no: true };

    pub fn of(truth: bool) -> Self {
        Self { yes: truth, no: !truth }
    }

    pub fn negated(self) -> Self {
        Self { yes: self.no, no: self.yes }
    }

    /// The outcomes of several alternatives, of which one is the case.
    pub fn union(truths: impl IntoIterator<Item = Self>) -> Self {
        truths.into_iter().fold(Self::default(), |a, b| Self { yes: a.yes || b.yes, no: a.no || b.no })
    }

    pub fn all(truths: impl IntoIterator<Item = Self>) -> Self {
        truths.into_iter().fold(Self::of(true), |a, b| Self { yes: a.yes && b.yes, no: a.no || b.no })
    }

    pub fn any(truths: impl IntoIterator<Item = Self>) -> Self {
        Self::all(truths.into_iter().map(Self::negated)).negated()
    }
}

impl From<Truth> for Value {
    fn from(truth: Truth) -> Self {
        let outcomes = [(truth.yes, true), (truth.no, false)];
        outcomes.into_iter().filter(|&(possible, _)| possible).map(|(_, outcome)| Atom::Bool(outcome)).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// A list or a tuple.
    List,
    Set,
    Dict,
    Class,
    Instance,
}

/// An element of a list, a pair of a dict, or an attribute.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: Atom,
    /// The value as the game was set up.
    pub value: Value,
    /// What play may put here afterwards.
    pub later: Value,
    /// Where the value was put here.
    pub span: Span,
}

impl Entry {
    pub fn name(&self) -> Option<&str> {
        self.key.text().map(|key| &*key.text)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Object {
    pub shape: Shape,
    pub span: Span,
    /// The first variable that it was given to.
    pub label: String,
    /// The class of an instance, or the base of a class.
    pub parent: Option<ObjectId>,
    pub entries: Vec<Entry>,
    by_name: FxHashMap<Rc<str>, usize>,
    /// The branch that made it. Only there is a change to it certain.
    pub branch: u32,
    /// Play may add entries, or take some away.
    pub grows: bool,
    pub shrinks: bool,
    /// Each key written twice in its literal, and the place of the first.
    pub repeats: Vec<(Text, Span)>,
}

impl Object {
    pub fn new(shape: Shape, span: Span, branch: u32) -> Self {
        let (label, entries, by_name, repeats) = Default::default();
        Self { shape, span, label, parent: None, entries, by_name, branch, grows: false, shrinks: false, repeats }
    }

    pub fn is_sequence(&self) -> bool {
        matches!(self.shape, Shape::List | Shape::Set)
    }

    pub fn position(&self, key: &Atom) -> Option<usize> {
        match key {
            Atom::Text(key) => self.by_name.get(&key.text).copied(),
            Atom::Int(index) if self.is_sequence() => {
                let index = if *index < 0 { index + self.entries.len() as i64 } else { *index };
                usize::try_from(index).ok().filter(|&index| index < self.entries.len())
            }
            _ => self.entries.iter().take(1_000).position(|entry| entry.key == *key),
        }
    }

    pub fn field(&self, name: &str) -> Option<&Entry> {
        self.by_name.get(name).map(|&index| &self.entries[index])
    }

    pub fn push(&mut self, value: Value, span: Span) {
        let key = Atom::Int(self.entries.len() as i64);
        self.entries.push(Entry { key, value, later: Value::default(), span });
    }

    pub fn set(&mut self, key: Atom, value: Value, span: Span) -> &mut Entry {
        let index = self.position(&key).unwrap_or(self.entries.len());
        if let Atom::Text(key) = &key {
            self.by_name.insert(key.text.clone(), index);
        }
        let entry = Entry { key, value, later: Value::default(), span };
        match self.entries.get_mut(index) {
            Some(old) => *old = entry,
            None => self.entries.push(entry),
        }
        &mut self.entries[index]
    }
}
