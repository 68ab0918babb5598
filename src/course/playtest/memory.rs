//! A Python program's variables, as the harness reports them.

use std::collections::BTreeMap;
use std::rc::Rc;

pub(super) type Text = Rc<str>;

/// Parts the name of a dict or an object from the key of one of its fields.
const SEPARATOR: char = '\x1f';

/// Such as `bag`, or the `item` of `Hall` in `rooms`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
pub(super) struct Variable(Text);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(untagged)]
pub(super) enum Value {
    Text(Text),
    Number(i64),
    List(Vec<Text>),
}

pub(super) type Memory = BTreeMap<Variable, Value>;

impl Variable {
    /// The last part of its name.
    pub fn key(&self) -> &str {
        self.0.rsplit(SEPARATOR).next().unwrap_or_default()
    }

    /// The last part of the name of the dict or the object that it is a field of.
    pub fn owner(&self) -> Option<&str> {
        self.0.rsplit(SEPARATOR).nth(1)
    }

    pub fn parts(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split(SEPARATOR)
    }

    /// The harness also reports the function and the line that are waiting, as if they were variables.
    pub fn is_position_in_code(&self) -> bool {
        self.0.starts_with('<')
    }

    pub fn is_line_number(&self) -> bool {
        &*self.0 == "<line>"
    }
}

impl Value {
    pub fn text(&self) -> Option<&Text> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn list(&self) -> Option<&[Text]> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// The text, or each text of the list.
    pub fn texts(&self) -> &[Text] {
        match self {
            Self::Text(text) => std::slice::from_ref(text),
            Self::List(list) => list,
            Self::Number(_) => &[],
        }
    }

    /// The text, or the number in digits.
    pub fn label(&self) -> Option<Text> {
        if let Self::Number(number) = self { Some(number.to_string().into()) } else { self.text().cloned() }
    }
}

/// One variable before and after a turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Difference<'m> {
    pub variable: &'m Variable,
    pub old: Option<&'m Value>,
    pub new: Option<&'m Value>,
}

impl Difference<'_> {
    pub fn is_one_more(&self) -> bool {
        matches!((self.old, self.new), (Some(Value::Number(old)), Some(Value::Number(new))) if old.checked_add(1) == Some(*new))
    }
}

/// A plain variable that only one side has is not a change, since it is reported only where it will still be read.
pub(super) fn changes<'m>(old: &'m Rc<Memory>, new: &'m Rc<Memory>) -> Vec<Difference<'m>> {
    if Rc::ptr_eq(old, new) {
        return Vec::new();
    }
    let has_owner_of = |memory: &Memory, variable: &Variable| {
        let Some(end) = variable.0.rfind(SEPARATOR) else { return false };
        let (owner, fields) = (&variable.0[..end], &variable.0[..=end]);
        let first_field = memory.range(Variable(fields.into())..).next();
        memory.contains_key(&Variable(owner.into())) || first_field.is_some_and(|(it, _)| it.0.starts_with(fields))
    };
    let changed = new.iter().filter(|&(variable, value)| match old.get(variable) {
        Some(before) => before != value,
        None => has_owner_of(old, variable),
    });
    let gone = old.iter().filter(|(variable, _)| !new.contains_key(variable) && has_owner_of(new, variable));
    let change = |(variable, _)| Difference { variable, old: old.get(variable), new: new.get(variable) };
    changed.chain(gone).map(change).collect()
}

/// The texts of `list` that `other` lacks, counting copies.
pub(super) fn beyond(list: &[Text], other: &[Text]) -> Vec<Text> {
    let mut unmatched: Vec<&Text> = other.iter().collect();
    let is_new =
        |text: &&Text| unmatched.iter().position(|it| it == text).map(|at| unmatched.swap_remove(at)).is_none();
    list.iter().filter(is_new).cloned().collect()
}
