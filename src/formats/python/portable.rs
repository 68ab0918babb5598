//! Rewrites the f-strings that only Python 3.12 and later accept, so that an older Python can playtest the program.

use ruff_python_ast::visitor::source_order::{self, SourceOrderVisitor};
use ruff_python_ast::{self as ast, Expr, InterpolatedStringElement as Element, ModModule};

use super::parse::span;

/// The same program, with each statement on the same line.
pub(super) fn program(text: &str, module: &ModModule) -> String {
    let mut rewriter = Rewriter { text, output: String::new(), copied: 0 };
    rewriter.visit_body(&module.body);
    rewriter.output + &text[rewriter.copied..]
}

struct Rewriter<'t> {
    text: &'t str,
    output: String,
    copied: usize,
}

impl<'a> SourceOrderVisitor<'a> for Rewriter<'_> {
    fn visit_expr(&mut self, expression: &'a Expr) {
        let place = span(expression).range();
        let Some(string) = expression.as_f_string_expr() else { return source_order::walk_expr(self, expression) };
        if place.start < self.copied || !string.value.f_strings().any(|part| self.is_modern(part)) {
            return;
        }
        let pieces = string.value.iter().map(|part| match part {
            ast::FStringPart::Literal(literal) => quoted(&literal.value),
            ast::FStringPart::FString(part) => self.concatenation(&part.elements),
        });
        let sum = pieces.collect::<Vec<_>>().join(" + ");
        let lines = self.text[place.clone()].matches('\n').count().saturating_sub(sum.matches('\n').count());
        self.output.extend([&self.text[self.copied..place.start], "(", &sum, &"\n".repeat(lines), ")"]);
        self.copied = place.end;
    }
}

impl Rewriter<'_> {
    /// Whether a field has the string's own quote in it, or a backslash or a line break.
    fn is_modern(&self, string: &ast::FString) -> bool {
        let quote = self.text[span(string).range()].chars().next_back().unwrap_or('"');
        string.elements.interpolations().any(|field| self.text[span(field).range()].contains([quote, '\\', '\n']))
    }

    fn concatenation(&self, elements: &[Element]) -> String {
        let pieces = elements.iter().map(|element| match element {
            Element::Literal(literal) => quoted(&literal.value),
            Element::Interpolation(field) => {
                let place = span(&*field.expression).range();
                let mut inner = Rewriter { text: self.text, output: String::new(), copied: place.start };
                inner.visit_expr(&field.expression);
                let value = inner.output + &self.text[inner.copied..place.end];
                let conversion = field.conversion.to_char().map(|letter| format!("!{letter}")).unwrap_or_default();
                let layout = self.concatenation(field.format_spec.as_ref().map_or(&[], |spec| &spec.elements));
                format!("'{{0{conversion}:{{1}}}}'.format(({value}), {layout})")
            }
        });
        std::iter::once("''".to_owned()).chain(pieces).collect::<Vec<_>>().join(" + ")
    }
}

/// A JSON string is also a Python one.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
