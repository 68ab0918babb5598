//! What running a program needs from its source.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, ModModule, Pattern, Stmt};

use super::parse::span;
use super::portable;
use crate::formats::Source;
use crate::game::model::Span;

#[derive(Debug, Default)]
pub(crate) struct Runnable {
    /// In a form that any recent Python runs.
    pub text: String,
    /// In order. The words that the program understands are among them.
    pub literals: Vec<Literal>,
    /// Every module that an `import` may mean, with its parents: `from a import b` gives `a` and `a.b`.
    pub imports: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Literal {
    pub text: String,
    pub span: Span,
    pub line: Option<u32>,
    /// It is a docstring, or is handed straight to `print` or `input`.
    pub is_printed: bool,
    /// Something is compared with it.
    pub is_compared: bool,
}

struct Collector<'s> {
    source: &'s Source,
    script: Runnable,
    is_printed: bool,
    is_compared: bool,
}

pub(super) fn script(source: &Source, module: &ModModule) -> Runnable {
    let script = Runnable { text: portable::program(&source.text, module), ..Runnable::default() };
    let mut collector = Collector { source, script, is_printed: false, is_compared: false };
    collector.visit_body(&module.body);
    collector.script
}

impl Collector<'_> {
    fn add(&mut self, text: &str, span: Span) {
        let (line, is_printed, is_compared) =
            (self.source.line_of(span.start) as u32, self.is_printed, self.is_compared);
        self.script.literals.push(Literal { text: text.into(), span, line: Some(line), is_printed, is_compared });
    }

    fn import(&mut self, name: &str) {
        let parents = name.match_indices('.').map(|(end, _)| &name[..end]);
        self.script.imports.extend(parents.chain([name]).map(str::to_owned));
    }

    fn within(&mut self, is_printed: bool, is_compared: bool, visit: impl FnOnce(&mut Self)) {
        let outer = (self.is_printed, self.is_compared);
        (self.is_printed, self.is_compared) = (is_printed, is_compared);
        visit(self);
        (self.is_printed, self.is_compared) = outer;
    }
}

impl<'a> Visitor<'a> for Collector<'_> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Import(import) => import.names.iter().for_each(|alias| self.import(&alias.name)),
            Stmt::ImportFrom(import) => {
                let package = import.module.as_ref().map(|module| format!("{module}.")).unwrap_or_default();
                import.names.iter().for_each(|alias| self.import(&format!("{package}{}", alias.name)));
            }
            Stmt::Expr(line) if line.value.is_string_literal_expr() => {
                self.within(true, false, |it| it.visit_expr(&line.value));
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        self.within(false, true, |it| visitor::walk_pattern(it, pattern));
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        let (mut is_printed, mut is_compared) = (self.is_printed, self.is_compared);
        match expression {
            Expr::StringLiteral(text) => self.add(text.value.to_str(), span(text)),
            Expr::FString(text) => {
                text.value
                    .elements()
                    .filter_map(|it| it.as_literal())
                    .for_each(|part| self.add(&part.value, span(part)));
                text.value.literals().for_each(|part| self.add(&part.value, span(part)));
            }
            Expr::Compare(_) => (is_printed, is_compared) = (false, true),
            Expr::Subscript(_) => (is_printed, is_compared) = (false, false),
            Expr::Call(call) => {
                let method = call.func.as_attribute_expr().map(|it| it.attr.as_str());
                match method.or(call.func.as_name_expr().map(|it| it.id.as_str())).unwrap_or_default() {
                    "print" | "input" | "write" | "exit" | "quit" => (is_printed, is_compared) = (true, false),
                    "startswith" | "endswith" => (is_printed, is_compared) = (false, true),
                    "format" | "join" | "center" | "upper" | "lower" | "title" => {}
                    _ => (is_printed, is_compared) = (false, false),
                }
            }
            _ => {}
        }
        self.within(is_printed, is_compared, |it| visitor::walk_expr(it, expression));
    }
}
