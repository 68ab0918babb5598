//! The faults that Python finds only when it compiles a program that has parsed, such as a `break` outside a loop.

use std::cell::RefCell;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, ModModule, Parameters, PythonVersion, Stmt};
use ruff_python_parser::semantic_errors::{
    LazyImportContext, SemanticSyntaxChecker, SemanticSyntaxContext, SemanticSyntaxError,
};
use ruff_text_size::TextRange;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) fn first_fault(text: &str, module: &ModModule) -> Option<SemanticSyntaxError> {
    let mut compiler =
        Compiler { text, checker: SemanticSyntaxChecker::new(), scopes: Vec::new(), faults: RefCell::default() };
    compiler.in_scope(Kind::Module, None, &module.body);
    compiler.faults.into_inner().into_iter().min_by_key(|fault| fault.range.start())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Module,
    Class,
    Function { is_async: bool },
    Comprehension,
}

struct Scope<'a> {
    kind: Kind,
    parameters: Option<&'a Parameters>,
    names: Names<'a>,
    is_in_loop: bool,
}

/// The names of one scope, without those of the functions and classes inside it.
#[derive(Default)]
struct Names<'a> {
    /// Where each is first declared `global`.
    globals: FxHashMap<&'a str, TextRange>,
    bound: FxHashSet<&'a str>,
}

struct Compiler<'a> {
    text: &'a str,
    checker: SemanticSyntaxChecker,
    scopes: Vec<Scope<'a>>,
    faults: RefCell<Vec<SemanticSyntaxError>>,
}

impl<'a> Visitor<'a> for Names<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::Global(global) => {
                global.names.iter().for_each(|it| _ = self.globals.entry(it.as_str()).or_insert(it.range));
            }
            Stmt::FunctionDef(function) => _ = self.bound.insert(function.name.as_str()),
            Stmt::ClassDef(class) => _ = self.bound.insert(class.name.as_str()),
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_alias(&mut self, alias: &'a ruff_python_ast::Alias) {
        self.bound.insert(alias.asname.as_ref().unwrap_or(&alias.name).as_str());
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.bound.extend(expression.as_name_expr().filter(|name| !name.ctx.is_load()).map(|name| name.id.as_str()));
        visitor::walk_expr(self, expression);
    }
}

impl<'a> Compiler<'a> {
    fn in_scope(&mut self, kind: Kind, parameters: Option<&'a Parameters>, body: &'a [Stmt]) {
        let mut names = Names::default();
        names.visit_body(body);
        self.scopes.push(Scope { kind, parameters, names, is_in_loop: false });
        self.visit_body(body);
        self.scopes.pop();
    }

    /// The `else` of a loop is outside it.
    fn in_loop(&mut self, heads: &[&'a Expr], body: &'a [Stmt], otherwise: &'a [Stmt]) {
        for head in heads {
            self.visit_expr(head);
        }
        let innermost = self.scopes.len() - 1;
        let outer = std::mem::replace(&mut self.scopes[innermost].is_in_loop, true);
        self.visit_body(body);
        self.scopes[innermost].is_in_loop = outer;
        self.visit_body(otherwise);
    }

    fn check(&mut self, visit: impl FnOnce(&mut SemanticSyntaxChecker, &Self)) {
        let mut checker = std::mem::take(&mut self.checker);
        visit(&mut checker, self);
        self.checker = checker;
    }

    fn scope(&self) -> &Scope<'a> {
        &self.scopes[self.scopes.len() - 1]
    }

    fn outside_comprehensions(&self) -> Kind {
        self.scopes
            .iter()
            .rev()
            .map(|scope| scope.kind)
            .find(|&kind| kind != Kind::Comprehension)
            .unwrap_or(Kind::Module)
    }
}

impl<'a> Visitor<'a> for Compiler<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.check(|checker, context| checker.visit_stmt(statement, context));
        match statement {
            Stmt::FunctionDef(it) => {
                self.in_scope(Kind::Function { is_async: it.is_async }, Some(&it.parameters), &it.body);
            }
            Stmt::ClassDef(class) => self.in_scope(Kind::Class, None, &class.body),
            Stmt::While(it) => self.in_loop(&[&it.test], &it.body, &it.orelse),
            Stmt::For(it) => self.in_loop(&[&it.iter, &it.target], &it.body, &it.orelse),
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.check(|checker, context| checker.visit_expr(expression, context));
        let kind = match expression {
            Expr::Lambda(_) => Kind::Function { is_async: false },
            Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) | Expr::Generator(_) => Kind::Comprehension,
            _ => return visitor::walk_expr(self, expression),
        };
        self.scopes.push(Scope { kind, parameters: None, names: Names::default(), is_in_loop: false });
        visitor::walk_expr(self, expression);
        self.scopes.pop();
    }
}

/// Where the answer would take more than is kept here, it is the one that finds no fault.
impl SemanticSyntaxContext for Compiler<'_> {
    fn future_annotations_or_stub(&self) -> bool {
        false
    }

    fn lazy_import_context(&self) -> Option<LazyImportContext> {
        None
    }

    fn python_version(&self) -> PythonVersion {
        PythonVersion::PY313
    }

    fn source(&self) -> &str {
        self.text
    }

    fn global(&self, name: &str) -> Option<TextRange> {
        self.scope().names.globals.get(name).copied()
    }

    fn has_nonlocal_binding(&self, name: &str) -> bool {
        let mut outer = self.scopes.iter().rev().skip(1).filter(|scope| matches!(scope.kind, Kind::Function { .. }));
        outer.any(|scope| scope.names.bound.contains(name) || scope.parameters.is_some_and(|it| it.includes(name)))
    }

    fn in_async_context(&self) -> bool {
        self.outside_comprehensions() == Kind::Function { is_async: true }
    }

    fn in_await_allowed_context(&self) -> bool {
        self.in_function_scope() || self.in_generator_context()
    }

    fn in_yield_allowed_context(&self) -> bool {
        matches!(self.outside_comprehensions(), Kind::Function { .. })
    }

    fn in_sync_comprehension(&self) -> bool {
        false
    }

    fn in_class_body_comprehension(&self) -> bool {
        self.in_generator_context() && self.outside_comprehensions() == Kind::Class
    }

    fn in_module_scope(&self) -> bool {
        self.scope().kind == Kind::Module
    }

    fn in_function_scope(&self) -> bool {
        matches!(self.scope().kind, Kind::Function { .. })
    }

    fn in_generator_context(&self) -> bool {
        self.scope().kind == Kind::Comprehension
    }

    fn in_notebook(&self) -> bool {
        false
    }

    fn report_semantic_error(&self, error: SemanticSyntaxError) {
        self.faults.borrow_mut().push(error);
    }

    fn in_loop_context(&self) -> bool {
        self.scope().is_in_loop
    }

    fn is_bound_parameter(&self, name: &str) -> bool {
        self.scope().parameters.is_some_and(|parameters| parameters.includes(name))
    }
}
