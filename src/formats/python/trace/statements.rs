//! Statements, and the ways that control can leave them.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Operator, Pattern, Stmt};

use super::super::parse::span;
use super::super::value::{Atom, Shape, Truth, Value};
use super::{GameLoop, Tracer};
use crate::game::model::Span;

/// The ways out of a statement that are possible. A `return` and an exit are none of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Flow {
    pub goes_on: bool,
    breaks: bool,
    continues: bool,
}

impl Flow {
    const ON: Self = Self { goes_on: true, breaks: false, continues: false };

    fn union(flows: impl IntoIterator<Item = Self>) -> Self {
        flows.into_iter().fold(Self::default(), |a, b| Self {
            goes_on: a.goes_on || b.goes_on,
            breaks: a.breaks || b.breaks,
            continues: a.continues || b.continues,
        })
    }
}

impl<'a> Tracer<'a> {
    pub(super) fn block(&mut self, statements: &'a [Stmt]) -> Flow {
        let mut flow = Flow::ON;
        for statement in statements {
            let next = self.nested(|tracer| tracer.statement(statement)).unwrap_or(Flow::ON);
            let goes_on = !std::mem::take(&mut self.has_exited) && next.goes_on;
            flow = Flow { goes_on, ..Flow::union([flow, next]) };
            if !goes_on || self.trace.is_partial {
                break;
            }
        }
        flow
    }

    fn statement(&mut self, statement: &'a Stmt) -> Flow {
        let place = span(statement);
        self.reach(place);
        match statement {
            Stmt::If(branching) => {
                let others = branching.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &*clause.body));
                let arms = std::iter::once((Some(&*branching.test), &*branching.body)).chain(others);
                return self.choose(arms, |tracer, test| test.map_or(Truth::of(true), |test| tracer.test(test)));
            }
            Stmt::Match(matching) => {
                let subject = self.value(&matching.subject);
                let arms = matching.cases.iter().map(|case| (case, &*case.body));
                return self.choose(arms, |tracer, case| {
                    let matches = tracer.matches(&case.pattern, &subject);
                    Truth::all(case.guard.iter().map(|guard| tracer.test(guard)).chain([matches]))
                });
            }
            Stmt::While(repeating) => return self.while_loop(repeating),
            Stmt::For(repeating) => return self.for_loop(repeating),
            Stmt::Try(attempt) => return self.attempt(attempt),
            Stmt::With(with) => {
                for target in with.items.iter().filter_map(|item| item.optional_vars.as_deref()) {
                    self.assign(target, Value::unknown(), place);
                }
                return self.block(&with.body);
            }
            Stmt::Return(returning) => {
                let value = returning.value.as_ref().map_or_else(|| Atom::None.into(), |value| self.value(value));
                if !self.has_exited {
                    self.frames[self.frame].returned.join(value);
                }
                if self.game_loop.as_ref().is_some_and(|game| game.frame == self.frame) {
                    self.stop(place);
                }
                return Flow::default();
            }
            Stmt::Break(_) => {
                if self.game_loop.as_ref().is_some_and(|game| game.depth == self.loop_depth) {
                    self.stop(place);
                }
                return Flow { breaks: true, ..Flow::default() };
            }
            Stmt::Continue(_) => return Flow { continues: true, ..Flow::default() },
            Stmt::Raise(raising) => {
                raising.exc.iter().for_each(|error| drop(self.value(error)));
                self.stop(place);
                return Flow::default();
            }
            _ => self.simple_statement(statement),
        }
        Flow::ON
    }

    fn simple_statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Expr(expression) => drop(self.value(&expression.value)),
            Stmt::Assign(assignment) => {
                if let (Expr::BinOp(sum), [target]) = (&*assignment.value, &*assignment.targets)
                    && name_of(target).is_some()
                    && name_of(target) == name_of(&sum.left)
                {
                    return self.update(target, sum.op, &sum.right);
                }
                let value = self.value(&assignment.value);
                for target in &assignment.targets {
                    self.assign(target, value.clone(), span(&*assignment.value));
                }
            }
            Stmt::AnnAssign(ast::StmtAnnAssign { target, value: Some(written), .. }) => {
                let value = self.value(written);
                self.assign(target, value, span(&**written));
            }
            Stmt::AugAssign(update) => self.update(&update.target, update.op, &update.value),
            Stmt::Delete(deletion) => {
                for subscript in deletion.targets.iter().filter_map(Expr::as_subscript_expr) {
                    let container = self.value(&subscript.value);
                    container.atoms().iter().filter_map(Atom::object).for_each(|id| self.shrink(id));
                }
            }
            Stmt::FunctionDef(function) => self.define_function(function),
            Stmt::ClassDef(class) => self.define_class(class),
            Stmt::Global(global) => {
                self.frames[self.frame].borrowed.extend(global.names.iter().map(|name| (name.as_str(), 0)));
            }
            Stmt::Nonlocal(nonlocal) => {
                for name in &nonlocal.names {
                    let owner = self.owner(name, self.frames[self.frame].parent);
                    self.frames[self.frame].borrowed.extend(owner.map(|owner| (name.as_str(), owner)));
                }
            }
            _ => {}
        }
    }

    pub(super) fn assign(&mut self, target: &'a Expr, value: Value, written: Span) {
        let is_watched = |game: &GameLoop<'_>| name_of(target).is_some_and(|name| game.watched.contains(&name));
        let is_move = |atom| self.scene.is_some_and(|scene| scene.replaces.iter().any(|(_, room)| room == atom));
        if self.game_loop.as_ref().is_some_and(is_watched) && value.only().is_some_and(|atom| !is_move(atom)) {
            self.stop(span(target));
        }
        match target {
            Expr::Name(name) => self.bind(&name.id, value),
            Expr::Attribute(attribute) => {
                let owner = self.value(&attribute.value);
                self.store(&owner, &Atom::new_text(&attribute.attr, span(&attribute.attr)).into(), &value, written);
            }
            Expr::Subscript(subscript) => {
                let (owner, key) = (self.value(&subscript.value), self.value(&subscript.slice));
                self.store(&owner, &key, &value, written);
            }
            Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => {
                let is_plain = !elts.iter().any(Expr::is_starred_expr);
                for (index, part) in elts.iter().enumerate() {
                    let index = if is_plain { Atom::Int(index as i64) } else { Atom::Unknown };
                    let element = self.subscript(&value, &index.into());
                    self.assign(part, element, written);
                }
            }
            Expr::Starred(starred) => self.assign(&starred.value, Value::unknown(), written),
            _ => {}
        }
    }

    /// `x += y`, and `x = x + y`.
    fn update(&mut self, target: &'a Expr, operator: Operator, operand: &'a Expr) {
        let (old, change) = (self.value(target), self.value(operand));
        if let Some(list) = old.object().filter(|&id| self.trace.objects[id].is_sequence()) {
            return match operator {
                Operator::Add | Operator::BitOr => self.extend(list, &change, span(operand)),
                _ => self.shrink(list),
            };
        }
        let mut new = self.arithmetic(&old, operator, &change, span(operand));
        let first = old.atoms().first().and_then(Atom::int);
        if let (Some(name), Some(first), true) = (name_of(target), first, self.has_asked) {
            if change.only() == Some(&Atom::Int(1)) && matches!(operator, Operator::Add | Operator::Sub) {
                let step = if operator == Operator::Add { 1 } else { -1 };
                self.trace.steps.push((name.to_owned(), first, step, self.branch));
            }
            // Play may repeat it any number of times.
            new = Value::unknown();
        }
        self.assign(target, new, span(operand));
    }

    /// Follows each arm that can be the first whose condition holds.
    fn choose<C>(
        &mut self,
        arms: impl Iterator<Item = (C, &'a [Stmt])>,
        mut holds: impl FnMut(&mut Self, C) -> Truth,
    ) -> Flow {
        let mut open: Vec<&'a [Stmt]> = Vec::new();
        let mut may_skip = true;
        for (condition, body) in arms {
            let truth = holds(self, condition);
            open.extend(truth.yes.then_some(body));
            if truth == Truth::of(true) {
                may_skip = false;
                break;
            }
        }
        open.extend(may_skip.then_some(&[][..]));
        match open[..] {
            [only] => self.block(only),
            _ => Flow::union(self.alternatives(open.len(), |tracer, index| tracer.block(open[index]))),
        }
    }

    fn matches(&mut self, pattern: &'a Pattern, subject: &Value) -> Truth {
        match pattern {
            Pattern::MatchValue(literal) => {
                let value = self.value(&literal.value);
                self.equal(subject, &value)
            }
            Pattern::MatchOr(either) => Truth::any(either.patterns.iter().map(|one| self.matches(one, subject))),
            Pattern::MatchAs(ast::PatternMatchAs { pattern: None, name, .. }) => {
                if let Some(name) = name {
                    self.bind(name, subject.clone());
                }
                Truth::of(true)
            }
            _ => Truth::EITHER,
        }
    }

    fn while_loop(&mut self, repeating: &'a ast::StmtWhile) -> Flow {
        let place = span(repeating);
        let is_game = self.scene.is_some_and(|scene| scene.stage.game_loop == Some(place)) && self.game_loop.is_none();
        self.loop_depth += 1;
        self.while_loops.push(place);
        if is_game {
            let watched = names_in(&repeating.test);
            self.game_loop =
                Some(GameLoop { frame: self.frame, depth: self.loop_depth, calls: self.calls.len(), watched });
        }
        // One round to move, one to act in the new room, and one to see what that set off.
        let may_be_game = self.scene.is_none() && self.while_loops.len() <= 2;
        let rounds = if is_game || may_be_game { 3 } else { 2 };
        let (mut may_finish, mut may_break) = (false, false);
        for round in 0..=rounds {
            let reads = self.bag_reads;
            let truth = self.test(&repeating.test);
            let may_count = !is_game && self.bag_reads == reads && !repeating.test.is_literal_expr();
            may_finish |= truth.no;
            if truth.no && is_game {
                self.stop(span(&*repeating.test));
            }
            if !truth.yes || round == rounds {
                break;
            }
            let body =
                |tracer: &mut Self, skip| if skip == 1 { Flow::default() } else { tracer.block(&repeating.body) };
            let flow = Flow::union(self.alternatives(1 + usize::from(truth.no), body));
            may_break |= flow.breaks;
            self.has_moved |= is_game;
            if !flow.goes_on && !flow.continues {
                break;
            }
            // A loop that only counts has an end, though it is further off than is followed.
            may_finish |= may_count && round + 1 == rounds;
        }
        self.while_loops.pop();
        self.loop_depth -= 1;
        if is_game {
            self.game_loop = None;
        }
        let finished = if may_finish { self.block(&repeating.orelse) } else { Flow::default() };
        Flow { goes_on: may_break || finished.goes_on, ..finished }
    }

    fn for_loop(&mut self, repeating: &'a ast::StmtFor) -> Flow {
        let sequence = self.value(&repeating.iter);
        let (elements, is_exact) = self.elements(&sequence);
        let (mut may_finish, mut may_break) = (true, false);
        self.loop_depth += 1;
        for element in elements {
            let round = |tracer: &mut Self, skip| {
                if skip == 1 {
                    return Flow::ON;
                }
                tracer.assign(&repeating.target, element.clone(), span(&*repeating.iter));
                tracer.block(&repeating.body)
            };
            let is_certain = is_exact && !may_break;
            let flow = if is_certain { round(self, 0) } else { Flow::union(self.alternatives(2, round)) };
            may_break |= flow.breaks;
            may_finish = flow.goes_on || flow.continues;
            if !may_finish || self.trace.is_partial {
                break;
            }
        }
        self.loop_depth -= 1;
        let finished = if may_finish { self.block(&repeating.orelse) } else { Flow::default() };
        Flow { goes_on: may_break || finished.goes_on, ..finished }
    }

    fn attempt(&mut self, attempt: &'a ast::StmtTry) -> Flow {
        let mut flow = self.block(&attempt.body);
        if flow.goes_on {
            flow = Flow::union([Flow { goes_on: false, ..flow }, self.block(&attempt.orelse)]);
        }
        let handled =
            self.alternatives(attempt.handlers.len() + 1, |tracer, index| match attempt.handlers.get(index) {
                Some(ast::ExceptHandler::ExceptHandler(handler)) => tracer.block(&handler.body),
                None => flow,
            });
        let (flow, last) = (Flow::union(handled), self.block(&attempt.finalbody));
        Flow { goes_on: flow.goes_on && last.goes_on, ..Flow::union([flow, last]) }
    }

    fn define_class(&mut self, class: &'a ast::StmtClassDef) {
        let base = class.bases().first().and_then(|base| self.value(base).object());
        let id = self.new_object(Shape::Class, span(class));
        self.trace.objects[id].parent = base;
        for member in &class.body {
            let (name, value) = match member {
                Stmt::FunctionDef(method) => (Some(method.name.as_str()), self.method(method)),
                Stmt::Assign(field) => (field.targets.first().and_then(name_of), self.value(&field.value)),
                Stmt::AnnAssign(field) => {
                    (name_of(&field.target), field.value.as_ref().map(|value| self.value(value)).unwrap_or_default())
                }
                _ => continue,
            };
            if let Some(name) = name {
                self.trace.objects[id].set(Atom::new_text(name, span(member)), value, span(member));
            }
        }
        self.bind(&class.name, Atom::Object(id).into());
    }
}

/// The last name in `x`, `player.x` or `player['x']`.
pub(super) fn name_of(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Name(name) => Some(&name.id),
        Expr::Attribute(attribute) => Some(&attribute.attr),
        Expr::Subscript(subscript) => subscript.slice.as_string_literal_expr().map(|key| key.value.to_str()),
        _ => None,
    }
}

fn names_in(expression: &Expr) -> Vec<&str> {
    struct Names<'a>(Vec<&'a str>);
    impl<'a> Visitor<'a> for Names<'a> {
        fn visit_expr(&mut self, expression: &'a Expr) {
            self.0.extend(name_of(expression));
            visitor::walk_expr(self, expression);
        }
    }
    let mut names = Names(Vec::new());
    names.visit_expr(expression);
    names.0
}
