//! The functions that the finished program must have: a `main` that runs, and one that shows the commands or the status.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, ModModule, Stmt, StmtFunctionDef};
use rustc_hash::FxHashSet;

use super::parse::span;
use super::words::has_word;
use crate::diagnostic::{Diagnostic, Rule};
use crate::game::model::Span;

const SHOWING: [&str; 14] = [
    "instruction",
    "command",
    "status",
    "intro",
    "help",
    "menu",
    "rule",
    "stat",
    "inventory",
    "north",
    "direction",
    "location",
    "room",
    "welcome",
];

/// What one function, or the top level, has in it.
#[derive(Default)]
struct Body<'a> {
    names: FxHashSet<&'a str>,
    texts: Vec<&'a str>,
    functions: Vec<&'a StmtFunctionDef>,
    returns: bool,
}

impl<'a> Body<'a> {
    fn of(statements: &'a [Stmt]) -> Self {
        let mut body = Self::default();
        body.visit_body(statements);
        body
    }

    fn shows_something(&self, name: &str) -> bool {
        let is_about_it = |text: &&str| text.split_whitespace().any(|word| has_word(word, &SHOWING));
        let has_a_sentence = self.texts.iter().any(|text| text.trim().contains(' '));
        let prints = self.names.iter().any(|name| name.contains("print") || *name == "write") || has_a_sentence;
        let is_only_a_helper = self.returns && self.names.contains("input");
        prints && (has_word(name, &SHOWING[..8]) || (self.texts.iter().any(is_about_it) && !is_only_a_helper))
    }
}

impl<'a> Visitor<'a> for Body<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.returns |= statement.is_return_stmt();
        match statement {
            Stmt::FunctionDef(function) => self.functions.push(function),
            Stmt::Expr(docstring) if docstring.value.is_string_literal_expr() => {}
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            // A function's name by itself, without brackets, does not call it.
            Expr::Call(call) => {
                let method = call.func.as_attribute_expr().map(|it| it.attr.as_str());
                self.names.extend(method.or(call.func.as_name_expr().map(|it| it.id.as_str())));
            }
            Expr::StringLiteral(text) => self.texts.push(text.value.to_str()),
            Expr::FString(text) => {
                self.texts.extend(text.value.elements().filter_map(|it| Some(&*it.as_literal()?.value)));
            }
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }
}

pub(super) fn missing(module: &ModModule) -> Vec<Diagnostic> {
    let top = Body::of(&module.body);
    let (mut functions, mut unread) = (Vec::new(), top.functions);
    while let Some(function) = unread.pop() {
        let mut body = Body::of(&function.body);
        unread.append(&mut body.functions);
        functions.push((function, body));
    }
    let is_called = |name: &str| {
        top.names.contains(name)
            || functions.iter().any(|(other, body)| other.name.as_str() != name && body.names.contains(name))
    };
    let fault = |span, message: &str, help: &str| Diagnostic::new(Rule::MISSING_FUNCTION, span, message, help);
    let mut faults = Vec::new();
    match functions.iter().find(|(function, _)| function.name.as_str() == "main") {
        Some(_) if is_called("main") => {}
        Some((main, _)) => {
            faults.push(fault(span(&main.name), "`main` is never called", "Add the line `main()` at the end."));
        }
        None => {
            let help = "Put the game's loop inside `def main():`, and call it with `main()` at the end.";
            faults.push(fault(Span::default(), "the program has no function called `main`", help));
        }
    }
    let mut others = functions.iter().filter(|(function, _)| function.name.as_str() != "main").take(200);
    if !others.any(|(function, body)| body.shows_something(&function.name) && is_called(&function.name)) {
        let help = "Write one, such as `def show_instructions():` or `def show_status():`, and call it.";
        faults.push(fault(Span::default(), "no function shows the player the commands or the status", help));
    }
    faults
}
