//! The program's own functions and classes.

use ruff_python_ast::{self as ast, Expr, Parameters, Stmt};

use super::super::parse::span;
use super::super::value::{Atom, ObjectId, Shape, Value};
use super::statements::name_of;
use super::{Frame, Function, Tracer};
use crate::game::model::Span;

#[derive(Clone, Copy)]
pub(super) enum Body<'a> {
    Block(&'a [Stmt]),
    Lambda(&'a Expr),
}

/// What a function receives when it is reached through an instance.
#[derive(Clone, Copy)]
pub(super) enum Binding {
    Free,
    Method,
    ClassMethod,
    Property,
}

#[derive(Default)]
pub(super) struct Arguments {
    pub positional: Vec<Value>,
    pub named: Vec<(Atom, Value)>,
    /// The whole call.
    pub span: Span,
}

impl Arguments {
    pub fn at(&self, index: usize) -> Value {
        self.positional.get(index).cloned().unwrap_or_else(Value::unknown)
    }

    pub fn by_name(&self, name: &str) -> Option<&Value> {
        self.named.iter().find(|(key, _)| key.text().is_some_and(|key| &*key.text == name)).map(|(_, value)| value)
    }
}

impl<'a> Tracer<'a> {
    pub(super) fn define_function(&mut self, function: &'a ast::StmtFunctionDef) {
        let body = Body::Block(&function.body);
        let value = self.function(Some(&function.parameters), body, span(function), Binding::Free);
        self.bind(&function.name, value);
    }

    pub(super) fn method(&mut self, method: &'a ast::StmtFunctionDef) -> Value {
        let binding = match method.decorator_list.first().and_then(|decorator| name_of(&decorator.expression)) {
            Some("staticmethod") => Binding::Free,
            Some("classmethod") => Binding::ClassMethod,
            Some("property") => Binding::Property,
            _ => Binding::Method,
        };
        self.function(Some(&method.parameters), Body::Block(&method.body), span(method), binding)
    }

    pub(super) fn lambda(&mut self, lambda: &'a ast::ExprLambda) -> Value {
        self.function(lambda.parameters.as_deref(), Body::Lambda(&lambda.body), span(lambda), Binding::Free)
    }

    fn function(&mut self, parameters: Option<&'a Parameters>, body: Body<'a>, span: Span, binding: Binding) -> Value {
        self.functions.push(Function { parameters, body, span, frame: self.frame, binding, was_called: false });
        Atom::Function(self.functions.len() - 1, None).into()
    }

    /// A program that forgets to call its `main` still has a map.
    pub(super) fn call_the_uncalled(&mut self) {
        for function in (0..self.functions.len()).rev() {
            let Function { parameters, was_called, .. } = self.functions[function];
            if !was_called && !self.has_asked && parameters.is_none_or(Parameters::is_empty) {
                self.call_function(function, None, &Arguments::default());
            }
        }
    }

    /// Opens a frame, and gives the one to go back to.
    pub(super) fn enter_frame(&mut self, parent: usize) -> usize {
        self.spend(4);
        self.frames.push(Frame { parent: Some(parent), ..Frame::default() });
        std::mem::replace(&mut self.frame, self.frames.len() - 1)
    }

    pub(super) fn call(&mut self, call: &'a ast::ExprCall) -> Value {
        let arguments = self.arguments(call);
        match &*call.func {
            Expr::Name(name) if self.variable(&name.id).is_none() => self.builtin(&name.id, &arguments),
            Expr::Attribute(attribute) => {
                if attribute.value.as_name_expr().is_some_and(|module| self.variable(&module.id).is_none()) {
                    return self.library_function(&attribute.attr, &arguments);
                }
                let owner = self.value(&attribute.value);
                self.for_each_callee(&owner, |tracer, owner| {
                    if owner.object().and_then(|id| tracer.member(id, &attribute.attr)).is_none() {
                        return tracer.builtin_method(owner, &attribute.attr, &arguments);
                    }
                    let callee = tracer.attribute(owner, &attribute.attr);
                    tracer.call_value(&callee, &arguments)
                })
            }
            other => {
                let callee = self.value(other);
                self.call_value(&callee, &arguments)
            }
        }
    }

    fn arguments(&mut self, call: &'a ast::ExprCall) -> Arguments {
        let mut arguments = Arguments { span: span(call), ..Arguments::default() };
        for argument in &call.arguments.args {
            if let Expr::Starred(starred) = argument {
                let sequence = self.value(&starred.value);
                arguments.positional.extend(self.elements(&sequence).0);
            } else {
                arguments.positional.push(self.value(argument));
            }
        }
        for keyword in &call.arguments.keywords {
            let value = self.value(&keyword.value);
            match (&keyword.arg, value.object()) {
                (Some(name), _) => arguments.named.push((Atom::new_text(name, span(name)), value)),
                (None, Some(id)) if self.spend(self.trace.objects[id].entries.len()) => {
                    let entries = self.trace.objects[id].entries.iter();
                    arguments.named.extend(entries.map(|entry| (entry.key.clone(), entry.value.clone())));
                }
                (None, _) => {}
            }
        }
        arguments
    }

    fn for_each_callee(&mut self, callees: &Value, mut call: impl FnMut(&mut Self, &Atom) -> Value) -> Value {
        match callees.atoms() {
            [] => Value::default(),
            [only] => call(self, only),
            several => {
                let results = self.alternatives(several.len(), |tracer, index| call(tracer, &several[index]));
                results.iter().flat_map(Value::atoms).cloned().collect()
            }
        }
    }

    fn call_value(&mut self, callee: &Value, arguments: &Arguments) -> Value {
        self.for_each_callee(callee, |tracer, callee| match *callee {
            Atom::Function(function, instance) => tracer.call_function(function, instance, arguments),
            Atom::Object(class) if tracer.trace.objects[class].shape == Shape::Class => {
                Atom::Object(tracer.instantiate(class, arguments)).into()
            }
            _ => Value::unknown(),
        })
    }

    fn instantiate(&mut self, class: ObjectId, arguments: &Arguments) -> ObjectId {
        let id = self.new_object(Shape::Instance, arguments.span);
        self.trace.objects[id].parent = Some(class);
        if let Some(&Atom::Function(function, _)) = self.member(class, "__init__").as_ref().and_then(Value::only) {
            self.call_function(function, Some(id), arguments);
            return id;
        }
        // With no `__init__`, it is taken for a data class.
        let mut fields = self.trace.objects[class].entries.clone();
        self.spend(fields.len());
        fields.retain(|field| !matches!(field.value.only(), Some(Atom::Function(..))));
        for (index, field) in fields.into_iter().enumerate() {
            let given = arguments.positional.get(index).or_else(|| arguments.by_name(field.name()?));
            let value = match (given, field.value.object()) {
                (Some(given), _) => given.clone(),
                (None, Some(empty)) if self.trace.objects[empty].entries.is_empty() => {
                    Atom::Object(self.new_object(self.trace.objects[empty].shape, field.span)).into()
                }
                (None, _) => field.value,
            };
            self.trace.objects[id].set(field.key, value, field.span);
        }
        id
    }

    pub(super) fn call_function(&mut self, index: usize, instance: Option<ObjectId>, arguments: &Arguments) -> Value {
        self.functions[index].was_called = true;
        let function = self.functions[index];
        // A game with no loop calls itself for the next turn. Any other recursion adds nothing new.
        match self.calls.iter().filter(|&&(active, _)| active == function.span).count() {
            0 => {}
            1 if self.while_loops.is_empty() => self.has_moved |= self.has_asked,
            _ => return Value::unknown(),
        }
        let outer = self.enter_frame(function.frame);
        if let Some(parameters) = function.parameters {
            self.bind_parameters(parameters, instance, arguments);
        }
        self.calls.push((function.span, arguments.span));
        let value = match function.body {
            Body::Lambda(body) => self.value(body),
            Body::Block(body) => {
                let falls_off = self.block(body).goes_on;
                let mut value = std::mem::take(&mut self.frames[self.frame].returned);
                value.join(falls_off.then_some(Atom::None).into_iter().collect());
                self.has_exited = value.atoms().is_empty();
                value
            }
        };
        self.calls.pop();
        self.frame = outer;
        value
    }

    fn bind_parameters(&mut self, parameters: &'a Parameters, instance: Option<ObjectId>, arguments: &Arguments) {
        let instance = instance.map(|id| Value::from(Atom::Object(id)));
        let mut given = instance.iter().chain(&arguments.positional);
        self.spend(parameters.len() * (1 + arguments.named.len()));
        for parameter in parameters.iter_non_variadic_params() {
            let value = match (given.next().or_else(|| arguments.by_name(parameter.name())), parameter.default()) {
                (Some(value), _) => value.clone(),
                (None, Some(default)) => self.value(default),
                (None, None) => Value::unknown(),
            };
            self.frames[self.frame].variables.insert(parameter.name(), value);
        }
        if let Some(rest) = &parameters.vararg {
            let value = self.collect(Shape::List, (given.cloned().collect(), true), arguments.span);
            self.frames[self.frame].variables.insert(rest.name(), value);
        }
        if let Some(rest) = &parameters.kwarg {
            let id = self.new_object(Shape::Dict, arguments.span);
            for (key, value) in &arguments.named {
                if key.text().is_some_and(|key| !parameters.includes(&key.text)) {
                    self.trace.objects[id].set(
                        key.clone(),
                        value.clone(),
                        key.text().map_or(span(&**rest), |key| key.span),
                    );
                }
            }
            self.frames[self.frame].variables.insert(rest.name(), Atom::Object(id).into());
        }
    }
}
