//! The values of expressions.

use ruff_python_ast::{self as ast, BoolOp, Expr, UnaryOp};

use super::super::parse::span;
use super::super::value::{Atom, ObjectId, Shape, Truth, Value};
use super::Tracer;
use super::statements::name_of;
use crate::game::model::Span;

impl<'a> Tracer<'a> {
    pub(super) fn value(&mut self, expression: &'a Expr) -> Value {
        if let Some(count) = name_of(expression).and_then(|name| self.counter(name)) {
            return count;
        }
        let value = self.nested(|tracer| tracer.unsettled(expression)).unwrap_or_else(Value::unknown);
        self.settled(value)
    }

    /// The condition of a branch or a loop.
    pub(super) fn test(&mut self, expression: &'a Expr) -> Truth {
        let value = self.value(expression);
        let truth = self.truth(&value);
        if truth == Truth::default() { Truth::of(false) } else { truth }
    }

    fn unsettled(&mut self, expression: &'a Expr) -> Value {
        let place = span(expression);
        match expression {
            Expr::StringLiteral(literal) => {
                self.spend(literal.value.len() / 256);
                Atom::new_text(literal.value.to_str(), place).into()
            }
            Expr::NumberLiteral(number) => {
                number.value.as_int().and_then(ast::Int::as_i64).map_or(Atom::Unknown, Atom::Int).into()
            }
            Expr::BooleanLiteral(literal) => Atom::Bool(literal.value).into(),
            Expr::NoneLiteral(_) => Atom::None.into(),
            Expr::FString(text) => self.formatted(text),
            Expr::Name(name) if name.id == "__name__" => Atom::new_text("__main__", place).into(),
            Expr::Name(name) => self.variable(&name.id).cloned().unwrap_or_else(Value::unknown),
            Expr::Named(named) => {
                let value = self.value(&named.value);
                self.assign(&named.target, value.clone(), place);
                value
            }
            Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
                self.sequence(Shape::List, elts, place)
            }
            Expr::Set(set) => self.sequence(Shape::Set, &set.elts, place),
            Expr::Dict(dict) => self.dict(dict),
            Expr::ListComp(ast::ExprListComp { elt, generators, .. })
            | Expr::Generator(ast::ExprGenerator { elt, generators, .. }) => {
                self.comprehension(Shape::List, (None, elt), generators, place)
            }
            Expr::SetComp(set) => self.comprehension(Shape::Set, (None, &set.elt), &set.generators, place),
            Expr::DictComp(dict) => {
                self.comprehension(Shape::Dict, (dict.key.as_deref(), &dict.value), &dict.generators, place)
            }
            Expr::Attribute(attribute) => {
                let owner = self.value(&attribute.value);
                owner.flat_map(|owner| self.attribute(owner, &attribute.attr))
            }
            Expr::Subscript(subscript) => {
                let (owner, key) = (self.value(&subscript.value), self.value(&subscript.slice));
                self.subscript(&owner, &key)
            }
            Expr::Call(call) => self.call(call),
            Expr::Lambda(lambda) => self.lambda(lambda),
            Expr::Compare(comparison) => {
                let reads = self.bag_reads;
                let mut left = self.value(&comparison.left);
                let links = comparison.ops.iter().zip(&comparison.comparators).map(|(&operator, right)| {
                    let right = self.value(right);
                    self.compare(&std::mem::replace(&mut left, right), operator, &left)
                });
                let truth = Truth::all(links);
                self.trace.bag_tests.extend((self.bag_reads > reads).then_some(place));
                truth.into()
            }
            Expr::BoolOp(chain) => self.short_circuit(chain),
            Expr::BinOp(sum) => {
                let (left, right) = (self.value(&sum.left), self.value(&sum.right));
                self.arithmetic(&left, sum.op, &right, place)
            }
            Expr::UnaryOp(unary) => {
                let operand = self.value(&unary.operand);
                match (unary.op, operand.only().and_then(Atom::int)) {
                    (UnaryOp::Not, _) => self.truth(&operand).negated().into(),
                    (UnaryOp::USub, Some(number)) => Atom::Int(number.saturating_neg()).into(),
                    _ => Value::unknown(),
                }
            }
            Expr::If(choice) => {
                let truth = self.test(&choice.test);
                let mut value = Value::default();
                for (_, arm) in [(truth.yes, &choice.body), (truth.no, &choice.orelse)].iter().filter(|arm| arm.0) {
                    self.reach(span(&***arm));
                    value.join(self.value(arm));
                }
                self.has_exited &= truth != Truth::EITHER;
                value
            }
            _ => Value::unknown(),
        }
    }

    fn short_circuit(&mut self, chain: &'a ast::ExprBoolOp) -> Value {
        let mut result = Value::default();
        for (index, operand) in chain.values.iter().enumerate() {
            let value = self.value(operand);
            self.has_exited &= index == 0;
            let mut goes_on = false;
            for atom in value.atoms() {
                let truth = self.truth(&atom.clone().into());
                let decides = if chain.op == BoolOp::Or { truth } else { truth.negated() };
                goes_on |= decides.no;
                match atom {
                    _ if index + 1 == chain.values.len() => result.add(atom.clone()),
                    // Of an unknown that decides an `and`, at least it is known to be false.
                    _ if decides == Truth::EITHER && chain.op == BoolOp::And => result.add(Atom::Bool(false)),
                    _ if decides.yes => result.add(atom.clone()),
                    _ => {}
                }
            }
            if !goes_on {
                break;
            }
        }
        result
    }

    fn formatted(&mut self, text: &'a ast::ExprFString) -> Value {
        let mut whole = Some(String::new());
        for part in &text.value {
            let elements = match part {
                ast::FStringPart::Literal(literal) => {
                    whole = whole.map(|whole| whole + &literal.value);
                    continue;
                }
                ast::FStringPart::FString(formatted) => &formatted.elements,
            };
            for element in elements {
                whole = match element {
                    ast::InterpolatedStringElement::Literal(literal) => whole.map(|whole| whole + &literal.value),
                    ast::InterpolatedStringElement::Interpolation(field) => {
                        match self.value(&field.expression).only().filter(|_| field.format_spec.is_none()) {
                            Some(Atom::Text(text)) if self.spend(text.text.len() / 16) => {
                                whole.map(|whole| whole + &text.text)
                            }
                            Some(Atom::Int(number)) => whole.map(|whole| whole + &number.to_string()),
                            _ => None,
                        }
                    }
                };
            }
        }
        whole.map_or(Atom::Unknown, |whole| self.made_text(&whole, span(text))).into()
    }

    fn sequence(&mut self, shape: Shape, elements: &'a [Expr], place: Span) -> Value {
        let id = self.new_object(shape, place);
        for element in elements {
            if let Expr::Starred(starred) = element {
                let more = self.value(&starred.value);
                self.extend(id, &more, span(element));
            } else {
                let value = self.value(element);
                self.append(id, value, span(element));
            }
        }
        Atom::Object(id).into()
    }

    fn dict(&mut self, dict: &'a ast::ExprDict) -> Value {
        let id = self.new_object(Shape::Dict, span(dict));
        for item in &dict.items {
            let key = item.key.as_ref().map(|key| self.value(key));
            let value = self.value(&item.value);
            let Some(key) = key else {
                self.merge(id, &value);
                continue;
            };
            let object = &mut self.trace.objects[id];
            if let Some(key) = key.text()
                && let Some(first) = object.field(&key.text).and_then(|entry| entry.key.text())
                && (object.span.start..key.span.start).contains(&first.span.start)
            {
                object.repeats.push((key.clone(), first.span));
            }
            self.store(&Atom::Object(id).into(), &key, &value, span(&item.value));
        }
        Atom::Object(id).into()
    }

    fn comprehension(
        &mut self,
        shape: Shape,
        pair: (Option<&'a Expr>, &'a Expr),
        generators: &'a [ast::Comprehension],
        place: Span,
    ) -> Value {
        let id = self.new_object(shape, place);
        let outer = self.enter_frame(self.frame);
        self.generate(id, pair, generators);
        self.frame = outer;
        Atom::Object(id).into()
    }

    fn generate(&mut self, id: ObjectId, pair: (Option<&'a Expr>, &'a Expr), generators: &'a [ast::Comprehension]) {
        let Some((generator, inner)) = generators.split_first() else {
            let (key, value) = (pair.0.map(|key| self.value(key)), self.value(pair.1));
            return match key {
                Some(key) => self.store(&Atom::Object(id).into(), &key, &value, span(pair.1)),
                None => self.append(id, value, span(pair.1)),
            };
        };
        let sequence = self.value(&generator.iter);
        let (elements, is_exact) = self.elements(&sequence);
        self.trace.objects[id].shrinks |= !is_exact;
        for element in elements {
            self.assign(&generator.target, element, span(&generator.iter));
            let kept = Truth::all(generator.ifs.iter().map(|test| self.test(test)));
            if kept.yes {
                self.trace.objects[id].shrinks |= kept.no;
                self.nested(|tracer| tracer.generate(id, pair, inner));
            }
        }
    }
}
