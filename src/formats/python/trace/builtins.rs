//! The built-in functions and methods that text games use. Any other gives an unknown value.

use ruff_python_ast::Operator;

use super::super::value::{Atom, ObjectId, Shape, Text, Truth, Value};
use super::Tracer;
use super::calls::Arguments;
use crate::formats::python::words::{capitalized, title_case};

impl Tracer<'_> {
    pub(super) fn builtin(&mut self, name: &str, arguments: &Arguments) -> Value {
        let (first, place) = (arguments.at(0), arguments.span);
        match name {
            "print" => Atom::None.into(),
            "len" => first.flat_map(|atom| {
                let length = match atom {
                    Atom::Object(id) => self.length(*id),
                    Atom::Text(text) => Some(text.text.len()),
                    _ => None,
                };
                length.map_or(Atom::Unknown, |length| Atom::Int(length as i64)).into()
            }),
            "str" => first.flat_map(|atom| atom.text().map_or(Atom::Unknown, |_| atom.clone()).into()),
            "int" => first.flat_map(|atom| atom.int().map_or(Atom::Unknown, Atom::Int).into()),
            "bool" => self.truth(&first).into(),
            "list" | "tuple" | "sorted" | "set" | "frozenset" => {
                let elements = if arguments.positional.is_empty() { (Vec::new(), true) } else { self.elements(&first) };
                self.collect(if name.ends_with("set") { Shape::Set } else { Shape::List }, elements, place)
            }
            "dict" => self.new_dict(arguments),
            "all" | "any" => {
                let (elements, is_exact) = self.elements(&first);
                let truths = elements.iter().map(|element| self.truth(element));
                let truth = if name == "all" { Truth::all(truths) } else { Truth::any(truths) };
                if is_exact { truth } else { Truth::EITHER }.into()
            }
            "enumerate" | "zip" => {
                let (elements, is_exact) = self.elements(&first);
                let (others, is_other_exact) = self.elements(&arguments.at(1));
                let pairs = elements.into_iter().enumerate().map(|(index, element)| {
                    let other = others.get(index).cloned().unwrap_or_else(Value::unknown);
                    let pair = if name == "zip" { vec![element, other] } else { vec![Value::unknown(), element] };
                    self.collect(Shape::List, (pair, true), place)
                });
                let pairs = pairs.collect();
                self.collect(Shape::List, (pairs, is_exact && (is_other_exact || name != "zip")), place)
            }
            "iter" => first,
            "next" => match self.elements(&first) {
                (elements, true) if !elements.is_empty() => elements[0].clone(),
                _ => Value::unknown(),
            },
            "getattr" => self.subscript(&first, &arguments.at(1)),
            "setattr" => {
                self.store(&first, &arguments.at(1), &arguments.at(2), place);
                Atom::None.into()
            }
            _ => self.library_function(name, arguments),
        }
    }

    /// A function of any module, by its last name.
    pub(super) fn library_function(&mut self, name: &str, arguments: &Arguments) -> Value {
        match name {
            "input" | "readline" => self.has_asked = true,
            "exit" | "quit" | "_exit" => {
                self.stop(arguments.span);
                self.has_exited = true;
            }
            // The original is never changed by play, so it can stand for its copy.
            "deepcopy" | "copy" => return arguments.at(0),
            "field" => return Atom::Object(self.new_object(Shape::List, arguments.span)).into(),
            _ => {}
        }
        Value::unknown()
    }

    fn new_dict(&mut self, arguments: &Arguments) -> Value {
        let id = self.new_object(Shape::Dict, arguments.span);
        let dict = Value::from(Atom::Object(id));
        for source in &arguments.positional {
            if source.object().is_none_or(|source| !self.trace.objects[source].is_sequence()) {
                self.merge(id, source);
                continue;
            }
            for pair in self.elements(source).0 {
                let [key, value] = [0, 1].map(|index| self.subscript(&pair, &Atom::Int(index).into()));
                self.store(&dict, &key, &value, value.text().map_or(arguments.span, |text| text.span));
            }
        }
        for (key, value) in &arguments.named {
            self.store(&dict, &key.clone().into(), value, key.text().map_or(arguments.span, |key| key.span));
        }
        dict
    }

    pub(super) fn builtin_method(&mut self, owner: &Atom, name: &str, arguments: &Arguments) -> Value {
        match owner {
            Atom::Text(text) => self.text_method(text, name, arguments),
            Atom::Object(id) if self.trace.objects[*id].shape == Shape::Dict => self.dict_method(*id, name, arguments),
            Atom::Object(id) if self.trace.objects[*id].is_sequence() => self.list_method(*id, name, arguments),
            Atom::None => Value::default(),
            _ => {
                self.has_asked |= name == "readline";
                Value::unknown()
            }
        }
    }

    fn text_method(&mut self, text: &Text, name: &str, arguments: &Arguments) -> Value {
        let changed = match (name, arguments.positional.first().and_then(Value::text)) {
            ("lower" | "casefold", _) => text.text.to_lowercase(),
            ("upper", _) => text.text.to_uppercase(),
            ("title", _) => title_case(&text.text),
            ("capitalize", _) => capitalized(&text.text),
            ("strip", _) if arguments.positional.is_empty() => text.text.trim().to_owned(),
            ("startswith", Some(part)) => return Truth::of(text.text.starts_with(&*part.text)).into(),
            ("endswith", Some(part)) => return Truth::of(text.text.ends_with(&*part.text)).into(),
            ("split", _) if arguments.positional.is_empty() && arguments.named.is_empty() => {
                let words = text.text.split_whitespace().map(|word| Atom::new_text(word, text.span).into()).collect();
                self.spend(text.text.len());
                return self.collect(Shape::List, (words, true), arguments.span);
            }
            ("join", _) => {
                let (parts, is_exact) = self.elements(&arguments.at(0));
                let parts: Option<Vec<&str>> = parts.iter().map(|part| Some(&*part.text()?.text)).collect();
                let size = |parts: &[&str]| parts.iter().map(|part| part.len() + text.text.len()).sum::<usize>();
                match parts {
                    Some(parts) if is_exact && self.spend(size(&parts) / 16) => parts.join(&text.text),
                    _ => return Value::unknown(),
                }
            }
            _ => return Value::unknown(),
        };
        self.made_text(&changed, text.span).into()
    }

    fn dict_method(&mut self, id: ObjectId, name: &str, arguments: &Arguments) -> Value {
        let (first, place) = (arguments.at(0), arguments.span);
        match name {
            "get" | "pop" | "setdefault" | "__getitem__" => {
                let default = arguments.positional.get(1).cloned().unwrap_or_else(|| Atom::None.into());
                let value = first.flat_map(|key| {
                    let may_lack = *key == Atom::Unknown || self.trace.objects[id].shrinks;
                    let Some(mut found) = self.look_up(id, key) else { return default.clone() };
                    if may_lack && name == "get" {
                        found.join(default.clone());
                    }
                    found
                });
                match name {
                    "pop" => self.shrink(id),
                    "setdefault" => self.store(&Atom::Object(id).into(), &first, &value, place),
                    _ => {}
                }
                value
            }
            "keys" | "copy" => Atom::Object(id).into(),
            "values" | "items" if self.spend(self.trace.objects[id].entries.len()) => {
                let entries = (0..self.trace.objects[id].entries.len()).map(|index| {
                    let (key, value) = (self.trace.objects[id].entries[index].key.clone(), self.entry_value(id, index));
                    if name == "values" {
                        value
                    } else {
                        self.collect(Shape::List, (vec![key.into(), value], true), place)
                    }
                });
                let entries = entries.collect();
                let object = &self.trace.objects[id];
                self.collect(Shape::List, (entries, !object.grows && !object.shrinks), place)
            }
            "update" => {
                self.merge(id, &first);
                Atom::None.into()
            }
            _ => Value::unknown(),
        }
    }

    fn list_method(&mut self, id: ObjectId, name: &str, arguments: &Arguments) -> Value {
        let (list, first, place) = (Atom::Object(id), arguments.at(0), arguments.span);
        match name {
            "append" | "add" => self.append(id, first, place),
            "insert" => self.append(id, arguments.at(1), place),
            "extend" | "update" => self.extend(id, &first, place),
            "remove" | "discard" | "pop" => self.shrink(id),
            "clear" => self.trace.objects[id].shrinks |= !self.trace.objects[id].entries.is_empty(),
            "copy" => {
                let elements = self.elements(&list.into());
                return self.collect(self.trace.objects[id].shape, elements, place);
            }
            "__len__" => {
                return self.builtin("len", &Arguments { positional: vec![list.into()], ..Arguments::default() });
            }
            "issubset" => return first.flat_map(|other| self.is_subset(&list, other).into()),
            "issuperset" => return first.flat_map(|other| self.is_subset(other, &list).into()),
            "difference" => return self.arithmetic(&list.into(), Operator::Sub, &first, place),
            _ => {}
        }
        Value::unknown()
    }
}
