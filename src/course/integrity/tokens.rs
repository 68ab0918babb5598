//! A program as the tokens that stay the same when it is renamed, reworded and laid out anew.
//!
//! To compare another language, give it a function like [`python`] and a line in [`of`].

use ruff_python_ast::token::TokenKind;
use ruff_text_size::Ranged;

use crate::formats::code::{Language, Node, Tree};
use crate::formats::{Source, python as reader, table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Token<'s> {
    /// A name that the author chose.
    Name(&'s str),
    /// A text or a number.
    Literal(&'s str),
    /// A bracket that opens. Those that close say nothing more, and are left out.
    Open,
    /// A keyword, an operator, or a name from the language's own library.
    Fixed(&'s str),
}

/// Each token with its line. Empty for a file that is no program.
pub(super) fn of(source: &Source) -> Vec<(Token<'_>, usize)> {
    match Language::of(&source.name) {
        _ if *source.format == table::PYTHON => python(source),
        Some(language) => compiled(source, language),
        None => Vec::new(),
    }
}

fn compiled(source: &Source, language: Language) -> Vec<(Token<'_>, usize)> {
    const LIBRARY: &str = "at begin cin clear cout empty end endl erase getline ignore push_back rand size string \
        vector Math Random Scanner String System abs charAt equals length next nextInt nextLine out print println";
    let Some(tree) = Tree::parse(language, &source.text) else { return Vec::new() };
    let is_preamble = |node: Node<'_>| {
        let kinds = ["preproc_include", "import_declaration", "package_declaration", "using_declaration"];
        node.ancestors().take(3).any(|it| kinds.contains(&it.kind()))
    };
    let token = |node: Node<'_>| {
        let text = source.text.get(node.span().range())?;
        let own = match node.kind() {
            _ if text == "std" || is_preamble(node) => return None,
            kind if kind.ends_with("literal") => Token::Literal(text.trim_matches('"')),
            kind if kind.ends_with("identifier") && LIBRARY.split_whitespace().all(|it| it != text) => {
                Token::Name(text)
            }
            "(" | "[" => Token::Open,
            // Braces come and go with a style, as round one statement.
            ")" | "]" | "{" | "}" | "," | ";" | ":" | "::" | "." => return None,
            _ => Token::Fixed(text),
        };
        Some((own, source.line_of(node.span().start)))
    };
    tree.tokens().filter_map(token).collect()
}

fn python(source: &Source) -> Vec<(Token<'_>, usize)> {
    const LIBRARY: &str = "all any append capitalize clear copy dict enumerate exit format get input int isinstance \
        items join keys len list lower pop print quit range remove replace set sleep sorted split startswith str \
        strip title update upper values";
    let all = reader::tokens(source);
    let (mut tokens, mut open_strings, mut starts_statement) = (Vec::new(), 0_usize, true);
    for (index, token) in all.iter().enumerate() {
        let text = source.text.get(token.start().into()..token.end().into()).unwrap_or_default();
        let is_alone = starts_statement && all.get(index + 1).is_none_or(|next| next.kind() == TokenKind::Newline);
        let own = match token.kind() {
            TokenKind::Comment | TokenKind::NonLogicalNewline | TokenKind::Indent => continue,
            TokenKind::FStringStart | TokenKind::TStringStart => {
                open_strings += 1;
                Some(Token::Literal(""))
            }
            TokenKind::FStringEnd | TokenKind::TStringEnd => {
                open_strings = open_strings.saturating_sub(1);
                None
            }
            TokenKind::FStringMiddle | TokenKind::TStringMiddle => Some(Token::Literal(text)),
            TokenKind::Name if open_strings > 0 => Some(Token::Name(text)),
            _ if open_strings > 0 => None,
            // A docstring is a comment.
            TokenKind::String if is_alone => None,
            TokenKind::String | TokenKind::Int | TokenKind::Float => {
                Some(Token::Literal(text.trim_matches(['"', '\''])))
            }
            TokenKind::Name if LIBRARY.split(' ').any(|name| name == text) => Some(Token::Fixed(text)),
            TokenKind::Name => Some(Token::Name(text)),
            kind if kind.is_soft_keyword() => Some(Token::Name(text)),
            TokenKind::Lpar | TokenKind::Lsqb | TokenKind::Lbrace => Some(Token::Open),
            TokenKind::Rpar
            | TokenKind::Rsqb
            | TokenKind::Rbrace
            | TokenKind::Comma
            | TokenKind::Colon
            | TokenKind::Dot
            | TokenKind::Newline
            | TokenKind::Dedent
            | TokenKind::EndOfFile => None,
            _ => Some(Token::Fixed(text)),
        };
        starts_statement = matches!(token.kind(), TokenKind::Newline | TokenKind::Dedent);
        tokens.extend(own.map(|own| (own, source.line_of(token.start().into()))));
    }
    tokens
}
