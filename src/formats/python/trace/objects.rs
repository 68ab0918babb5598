//! Reading and changing lists, dicts and instances.
//!
//! A change in the branch that made an object is part of setting up the game, and is applied. Any other is part of
//! play: the object keeps its first contents, and only notes what may happen to it.

use super::super::value::{Atom, ObjectId, Shape, Value};
use super::Tracer;
use super::calls::Binding;
use crate::formats::python::words::is_placeholder;
use crate::game::model::Span;

impl Tracer<'_> {
    fn is_being_set_up(&self, id: ObjectId) -> bool {
        self.trace.objects[id].branch == self.branch
    }

    pub(super) fn is_bag(&self, id: ObjectId) -> bool {
        self.scene.is_some_and(|scene| scene.stage.bags.contains(&self.trace.objects[id].span))
    }

    pub(super) fn probe(&mut self, id: ObjectId) {
        if self.scene.is_none() {
            self.trace.probes.push(self.touch(id, Value::default()));
        }
    }

    pub(super) fn entry_value(&self, id: ObjectId, index: usize) -> Value {
        let entry = &self.trace.objects[id].entries[index];
        let is_exit = |stage: &super::Stage| stage.exits.contains(&entry.span) && self.has_asked;
        if let Some(scene) = self.scene.filter(|scene| is_exit(scene.stage)) {
            return scene.target.clone().into();
        }
        let mut value = entry.value.clone();
        value.join(entry.later.clone());
        value
    }

    /// What is under a key. `None` if the key is surely not there.
    pub(super) fn look_up(&mut self, id: ObjectId, key: &Atom) -> Option<Value> {
        let object = &self.trace.objects[id];
        if *key == Atom::Unknown {
            let scene = self.scene.filter(|scene| scene.stage.tables.contains(&object.span));
            self.probe(id);
            return Some(scene.map_or(Atom::Unknown, |scene| scene.target.clone()).into());
        }
        match object.position(key) {
            Some(index) => Some(self.entry_value(id, index)),
            None => (object.grows || (object.shrinks && object.is_sequence())).then(Value::unknown),
        }
    }

    pub(super) fn subscript(&mut self, owner: &Value, key: &Value) -> Value {
        owner.flat_map(|owner| match owner {
            Atom::Object(id) => key.flat_map(|key| {
                let found = self.look_up(*id, key);
                self.trace.lookups.extend(key.text().map(|key| (*id, key.clone(), found.is_some())));
                found.unwrap_or_default()
            }),
            Atom::None => Value::default(),
            _ => Value::unknown(),
        })
    }

    pub(super) fn attribute(&mut self, owner: &Atom, name: &str) -> Value {
        let Atom::Object(id) = *owner else {
            return if *owner == Atom::None { Value::default() } else { Value::unknown() };
        };
        let Some(value) = self.member(id, name) else { return Value::unknown() };
        value.flat_map(|atom| match *atom {
            Atom::Function(function, None) => match self.functions[function].binding {
                Binding::Free => atom.clone().into(),
                Binding::Method if self.trace.objects[id].shape == Shape::Class => atom.clone().into(),
                Binding::Method | Binding::ClassMethod => Atom::Function(function, Some(id)).into(),
                Binding::Property => self.call_function(function, Some(id), &super::calls::Arguments::default()),
            },
            _ => atom.clone().into(),
        })
    }

    /// An attribute of an instance or of its classes.
    pub(super) fn member(&self, id: ObjectId, name: &str) -> Option<Value> {
        let key = Atom::new_text(name, Span::default());
        std::iter::successors(Some(id), |&id| self.trace.objects[id].parent)
            .take(Self::DEEPEST)
            .filter(|&id| matches!(self.trace.objects[id].shape, Shape::Class | Shape::Instance))
            .find_map(|id| Some(self.entry_value(id, self.trace.objects[id].position(&key)?)))
    }

    pub(super) fn store(&mut self, owner: &Value, key: &Value, value: &Value, written: Span) {
        for id in owner.atoms().iter().filter_map(Atom::object) {
            let is_certain = self.is_being_set_up(id) && owner.only().is_some();
            if let Some(key) = key.only().filter(|_| is_certain) {
                self.trace.objects[id].set(key.clone(), value.clone(), written);
                continue;
            }
            for key in key.atoms() {
                let object = &mut self.trace.objects[id];
                if let Some(index) = object.position(key).filter(|_| *key != Atom::Unknown) {
                    object.entries[index].later.join(value.clone());
                    let old = object.entries[index].value.clone();
                    self.note_overwrite(&old, value);
                } else if *key != Atom::Unknown && (object.shape == Shape::Instance || !object.entries.is_empty()) {
                    object.set(key.clone(), Value::default(), written).later = value.clone();
                } else {
                    object.grows = true;
                    if object.entries.is_empty() {
                        self.trace.additions.push(self.touch(id, key.clone().into()));
                    }
                }
            }
        }
    }

    pub(super) fn append(&mut self, id: ObjectId, value: Value, written: Span) {
        if !self.is_being_set_up(id) {
            self.trace.objects[id].grows = true;
            self.trace.gifts.extend(
                value
                    .text()
                    .filter(|text| !is_placeholder(&text.text) && written.range().contains(&text.span.range().start))
                    .cloned(),
            );
            return self.trace.additions.push(self.touch(id, value));
        }
        let object = &mut self.trace.objects[id];
        let is_there = || value.only().is_some() && object.entries.iter().take(1_000).any(|it| it.value == value);
        if object.shape != Shape::Set || !is_there() {
            object.push(value, written);
        }
    }

    pub(super) fn extend(&mut self, id: ObjectId, more: &Value, written: Span) {
        let (elements, is_exact) = self.elements(more);
        self.trace.objects[id].shrinks |= !is_exact;
        for element in elements {
            self.append(id, element, written);
        }
    }

    /// `dict.update`, and `**` in a literal.
    pub(super) fn merge(&mut self, id: ObjectId, other: &Value) {
        let Some(other) = other.object() else {
            self.trace.objects[id].grows = true;
            return;
        };
        if self.spend(self.trace.objects[other].entries.len()) {
            for entry in self.trace.objects[other].entries.clone() {
                self.store(&Atom::Object(id).into(), &entry.key.into(), &entry.value, entry.span);
            }
        }
    }

    pub(super) fn shrink(&mut self, id: ObjectId) {
        self.trace.objects[id].shrinks = true;
    }

    pub(super) fn length(&mut self, id: ObjectId) -> Option<usize> {
        let object = &self.trace.objects[id];
        let (length, changes) = (object.entries.len(), object.grows || object.shrinks);
        if self.scene.is_some_and(|scene| scene.stage.stock == Some(object.span)) {
            return Some(length.saturating_sub(self.held().len()));
        }
        if self.is_bag(id) { Some(length + self.held().len()) } else { (!changes).then_some(length) }
    }

    /// What a loop over a value would meet, and whether it would meet exactly that.
    pub(super) fn elements(&mut self, sequence: &Value) -> (Vec<Value>, bool) {
        let mut elements = Vec::new();
        let mut is_exact = sequence.only().is_some();
        for atom in sequence.atoms() {
            let Some(id) = atom.object().filter(|&id| self.spend(self.trace.objects[id].entries.len())) else {
                is_exact = false;
                elements.push(Value::unknown());
                continue;
            };
            let object = &self.trace.objects[id];
            elements.extend(object.entries.iter().enumerate().map(|(index, entry)| {
                if object.is_sequence() { self.entry_value(id, index) } else { entry.key.clone().into() }
            }));
            if self.is_bag(id) {
                let held = self.held();
                self.spend(held.len());
                elements.extend(held.iter().map(|item| Atom::Text(item.clone()).into()));
            } else {
                is_exact &= !object.grows && !object.shrinks;
                elements.extend(object.grows.then(Value::unknown));
            }
        }
        (elements, is_exact)
    }

    /// A new list or set.
    pub(super) fn collect(&mut self, shape: Shape, (elements, is_exact): (Vec<Value>, bool), place: Span) -> Value {
        let id = self.new_object(shape, place);
        self.trace.objects[id].shrinks = !is_exact;
        for element in elements {
            self.append(id, element, place);
        }
        Atom::Object(id).into()
    }
}
