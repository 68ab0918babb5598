//! Text to a syntax tree, within the limits, and the faults that Python itself would refuse.

use ruff_python_ast::ModModule;
use ruff_python_ast::token::{Token, TokenKind};
use ruff_python_parser::{Mode, lexer, parse_module, parse_unchecked};
use ruff_text_size::Ranged;

use crate::diagnostic::{Diagnostic, Rule};
use crate::formats::Source;
use crate::game::model::Span;
use crate::limits;
use crate::text::printable;

pub(super) fn span(node: &impl Ranged) -> Span {
    Span { start: node.start().into(), end: node.end().into() }
}

pub(super) fn parse(source: &Source) -> Result<ModModule, Box<Diagnostic>> {
    if is_too_deep(&source.text) {
        let message = format!(
            "the program nests more than {} levels deep, or chains more than {} operators",
            limits::PYTHON_NESTING,
            limits::PYTHON_CHAIN
        );
        let help = "Split the long expression into several statements.";
        return Err(Box::new(Diagnostic::new(Rule::TOO_LARGE, Span::default(), message, help)));
    }
    let module = match parse_module(&source.text) {
        Ok(parsed) => parsed.into_syntax(),
        Err(error) => return Err(syntax_fault(source, span(&error.location), &error.error.to_string()).into()),
    };
    match super::compile::first_fault(&source.text, &module) {
        Some(fault) => {
            let help = "Python refuses to start a program that has this in it. Move the statement, or remove it.";
            Err(Diagnostic { help: help.into(), ..syntax_fault(source, span(&fault.range), &fault.to_string()) }.into())
        }
        None => Ok(module),
    }
}

pub(super) fn tokens(source: &Source) -> Vec<Token> {
    let parsed = (!is_too_deep(&source.text)).then(|| parse_unchecked(&source.text, Mode::Module.into()));
    parsed.map(|parsed| parsed.tokens().to_vec()).unwrap_or_default()
}

fn syntax_fault(source: &Source, span: Span, cause: &str) -> Diagnostic {
    let text = &source.text;
    let span = Span::new(text.floor_char_boundary(span.start as usize), text.ceil_char_boundary(span.end as usize));
    let line = source.slice(source.line_span(source.line_of(span.start)));
    let help = match text[span.start as usize..].chars().next() {
        Some('‘' | '’' | '“' | '”') => {
            "Python needs straight quotes. Retype these in a code editor, not in Word."
        }
        _ if line.contains('\u{a0}') => "This line has a no-break space, as text copied from a page may. Retype it.",
        _ if line.starts_with("```") => "Remove the lines of backticks around the program.",
        _ => "Look for a missing comma, colon, quote or bracket here or on the line before, and at the indentation.",
    };
    let mut cause = printable(cause).into_owned();
    cause.get_mut(..1).map(str::make_ascii_lowercase);
    Diagnostic::new(Rule::SYNTAX, span, format!("this is not valid Python: {cause}"), help)
}

/// Bounds the depth of the tree from the tokens alone, because walking or dropping a deep one overflows the stack.
fn is_too_deep(text: &str) -> bool {
    /// What may add depth inside one pair of brackets. A comma ends a run of operators, but not a `lambda`.
    #[derive(Default)]
    struct Level {
        operators: usize,
        keywords: usize,
    }
    let mut lexer = lexer::lex(text, Mode::Module);
    let (mut outer, mut level) = (Vec::new(), Level::default());
    let (mut indents, mut chain) = (0_usize, 0);
    loop {
        match lexer.next_token() {
            TokenKind::EndOfFile => return false,
            TokenKind::Indent => indents += 1,
            TokenKind::Dedent => indents = indents.saturating_sub(1),
            TokenKind::Newline => (outer, level, chain) = Default::default(),
            TokenKind::Comma | TokenKind::Semi => chain -= std::mem::take(&mut level.operators),
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => {
                (level.operators, chain) = (level.operators + 1, chain + 1);
                outer.push(std::mem::take(&mut level));
            }
            TokenKind::Rpar | TokenKind::Rsqb | TokenKind::Rbrace => {
                if let Some(enclosing) = outer.pop() {
                    chain -= level.operators + level.keywords;
                    level = enclosing;
                }
            }
            TokenKind::None | TokenKind::True | TokenKind::False => {}
            token if token.is_non_soft_keyword() => (level.keywords, chain) = (level.keywords + 1, chain + 1),
            token if token.is_operator() => (level.operators, chain) = (level.operators + 1, chain + 1),
            _ => {}
        }
        if outer.len().max(indents) > limits::PYTHON_NESTING || chain > limits::PYTHON_CHAIN {
            return true;
        }
    }
}
