//! Comparisons and arithmetic.

use ruff_python_ast::{CmpOp, Operator};

use super::super::value::{Atom, ObjectId, Shape, Truth, Value};
use super::Tracer;
use crate::game::model::Span;
use crate::text::name_key;

impl Tracer<'_> {
    pub(super) fn truth(&mut self, value: &Value) -> Truth {
        Truth::union(value.atoms().iter().map(|atom| match atom {
            Atom::Unknown => Truth::EITHER,
            Atom::None => Truth::of(false),
            Atom::Bool(_) | Atom::Int(_) => Truth::of(atom.int() != Some(0)),
            Atom::Text(text) => Truth::of(!text.text.is_empty()),
            Atom::Object(id) if !matches!(self.trace.objects[*id].shape, Shape::Class | Shape::Instance) => {
                self.length(*id).map_or(Truth::EITHER, |length| Truth::of(length > 0))
            }
            Atom::Object(_) | Atom::Function(..) => Truth::of(true),
        }))
    }

    pub(super) fn equal(&mut self, left: &Value, right: &Value) -> Truth {
        self.compare(left, CmpOp::Eq, right)
    }

    pub(super) fn compare(&mut self, left: &Value, operator: CmpOp, right: &Value) -> Truth {
        let pairs = left.atoms().iter().flat_map(|left| right.atoms().iter().map(move |right| (left, right)));
        Truth::union(pairs.map(|(left, right)| match operator {
            CmpOp::Eq | CmpOp::Is => self.same(left, right),
            CmpOp::NotEq | CmpOp::IsNot => self.same(left, right).negated(),
            CmpOp::In => self.contains(right, left),
            CmpOp::NotIn => self.contains(right, left).negated(),
            CmpOp::Lt => self.at_most(right, left).negated(),
            CmpOp::LtE => self.at_most(left, right),
            CmpOp::Gt => self.at_most(left, right).negated(),
            CmpOp::GtE => self.at_most(right, left),
        }))
    }

    fn same(&mut self, left: &Atom, right: &Atom) -> Truth {
        match (left, right) {
            (Atom::Unknown, _) | (_, Atom::Unknown) => Truth::EITHER,
            (Atom::Object(a), Atom::Object(b)) if a != b && self.is_sequence(*a) && self.is_sequence(*b) => {
                Truth::all([self.is_subset(left, right), self.is_subset(right, left)])
            }
            _ => Truth::of(left == right || left.int().is_some_and(|number| right.int() == Some(number))),
        }
    }

    fn at_most(&mut self, left: &Atom, right: &Atom) -> Truth {
        match (left.int(), right.int()) {
            (Some(left), Some(right)) => Truth::of(left <= right),
            _ if left.object().is_some() && right.object().is_some() => self.is_subset(left, right),
            _ => Truth::EITHER,
        }
    }

    pub(super) fn is_subset(&mut self, part: &Atom, whole: &Atom) -> Truth {
        let (elements, is_exact) = self.elements(&part.clone().into());
        let whole = whole.clone().into();
        let within = self.nested(|tracer| Truth::all(elements.iter().map(|it| tracer.compare(it, CmpOp::In, &whole))));
        within.filter(|_| is_exact).unwrap_or(Truth::EITHER)
    }

    fn is_sequence(&self, id: ObjectId) -> bool {
        self.trace.objects[id].is_sequence()
    }

    pub(super) fn contains(&mut self, container: &Atom, element: &Atom) -> Truth {
        let id = match (container, element) {
            (Atom::Text(whole), Atom::Text(part)) if self.spend(whole.text.len() / 256) => {
                return Truth::of(whole.text.contains(&*part.text));
            }
            (Atom::Object(id), _) => *id,
            _ => return Truth::EITHER,
        };
        if *element == Atom::Unknown {
            self.probe(id);
            return Truth::EITHER;
        }
        let object = &self.trace.objects[id];
        if !object.is_sequence() && !self.is_bag(id) {
            let found = object.position(element).is_some();
            return if (found && object.shrinks) || (!found && object.grows) {
                Truth::EITHER
            } else {
                Truth::of(found)
            };
        }
        let (elements, is_exact) = self.elements(&container.clone().into());
        // A program may store an item as it was typed, so the bag's names are matched loosely.
        if let (Some(scene), Some(sought)) = (self.scene.filter(|_| self.is_bag(id)), element.text()) {
            let sought = name_key(&sought.text);
            if scene.at_hand.iter().any(|item| name_key(&item.text) == sought) {
                return Truth::EITHER;
            }
            return Truth::of(elements.iter().filter_map(Value::text).any(|held| name_key(&held.text) == sought));
        }
        let element = element.clone().into();
        let found = self.nested(|tracer| Truth::any(elements.iter().map(|it| tracer.equal(it, &element))));
        found.filter(|found| (is_exact || !found.yes) && !self.is_bag(id)).unwrap_or(Truth::EITHER)
    }

    pub(super) fn arithmetic(&mut self, left: &Value, operator: Operator, right: &Value, place: Span) -> Value {
        left.flat_map(|left| right.atoms().iter().map(|right| self.operate(left, operator, right, place)).collect())
    }

    fn operate(&mut self, left: &Atom, operator: Operator, right: &Atom, place: Span) -> Atom {
        match (left, operator, right) {
            (Atom::Int(a), Operator::Add, Atom::Int(b)) => Atom::Int(a.saturating_add(*b)),
            (Atom::Int(a), Operator::Sub, Atom::Int(b)) => Atom::Int(a.saturating_sub(*b)),
            (Atom::Int(a), Operator::Mult, Atom::Int(b)) => Atom::Int(a.saturating_mul(*b)),
            (Atom::Text(a), Operator::Add, Atom::Text(b)) => self.made_text(&[&*a.text, &*b.text].concat(), place),
            (Atom::Object(a), Operator::Add | Operator::BitOr, Atom::Object(_)) if self.is_sequence(*a) => {
                let both = self.new_object(self.trace.objects[*a].shape, place);
                self.extend(both, &left.clone().into(), place);
                self.extend(both, &right.clone().into(), place);
                Atom::Object(both)
            }
            (Atom::Object(_), Operator::Sub, Atom::Object(_)) => {
                let (elements, is_exact) = self.elements(&left.clone().into());
                let rest = self.new_object(Shape::Set, place);
                for element in elements {
                    let dropped = self.compare(&element, CmpOp::In, &right.clone().into());
                    self.trace.objects[rest].shrinks |= dropped == Truth::EITHER || !is_exact;
                    if dropped.no {
                        self.trace.objects[rest].push(element, place);
                    }
                }
                Atom::Object(rest)
            }
            _ => Atom::Unknown,
        }
    }

    /// A string that the program works out. It costs its length, so that doubling one cannot fill the memory.
    pub(super) fn made_text(&mut self, text: &str, place: Span) -> Atom {
        if self.spend(text.len() / 16) { Atom::new_text(text, place) } else { Atom::Unknown }
    }
}
