//! Source code in C++ or Java, which is how quests and caverns are handed in. It has no map, and is never run here.
//!
//! `syntax` parses one file, and `project` chooses the files that make up one program. `classes` finds what a C++
//! program declares, and `methods` what a Java program does.

mod classes;
mod methods;
mod project;
mod syntax;
#[cfg(test)]
mod tests;

pub(crate) use classes::{Class, Classes};
pub(crate) use methods::{Method, Signature};
pub(crate) use syntax::{Node, Tree};

use super::{Format, Reading, Source, table};
use crate::game::model::{Kind, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Cpp,
    Java,
}

/// One program, in all of its files.
#[derive(Debug)]
pub(crate) struct Code {
    pub language: Language,
    /// The one with `main` comes first. No two have the same file name.
    pub files: Vec<CodeFile>,
}

#[derive(Debug)]
pub(crate) struct CodeFile {
    pub source: Source,
    /// Where a compiler expects it, with `/` between its parts. A download may have given it another name.
    pub path: String,
    pub tree: Tree,
    /// The student's makefile leaves it out.
    pub is_spare: bool,
}

/// A part of one of a program's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub file: usize,
    pub span: Span,
}

impl Language {
    pub fn of(file_name: &str) -> Option<Self> {
        let format = Format::named(file_name)?;
        [(&table::CPP, Self::Cpp), (&table::JAVA, Self::Java)].into_iter().find(|it| it.0 == format).map(|it| it.1)
    }

    pub fn name(self) -> &'static str {
        ["C++", "Java"][self as usize]
    }

    /// Files, each as its name and its text, one after another.
    pub fn joined<'f>(self, files: impl Iterator<Item = (&'f str, &'f str)>) -> Source {
        let text = files.flat_map(|(name, text)| ["// ---- ", name, " ----\n", text.trim_end(), "\n\n"]).collect();
        Source::new(["the whole program.cpp", "the whole program.java"][self as usize], text)
    }

    /// The assignment that is handed in in this language.
    pub fn kind(self) -> Kind {
        [Kind::Quest, Kind::Cavern][self as usize]
    }
}

impl CodeFile {
    pub fn file_name(&self) -> &str {
        base_name(&self.path)
    }

    pub fn has_main(&self) -> bool {
        let words: Vec<&str> = self.tree.tokens().map(Node::text).collect();
        words.windows(3).any(|it| matches!(it, ["int" | "void" | "auto", "main", "("]))
    }

    /// What it has after `#include`, where that is in quotation marks.
    pub fn includes(&self) -> impl Iterator<Item = &str> {
        let paths = self.tree.all("preproc_include").filter_map(|it| it.field("path"));
        paths.filter_map(|path| path.text().strip_prefix('"')?.strip_suffix('"'))
    }
}

impl Code {
    /// Each node of this kind, with its file.
    pub fn all<'c>(&'c self, kind: &'c str) -> impl Iterator<Item = (usize, Node<'c>)> {
        self.files.iter().enumerate().flat_map(move |(file, it)| it.tree.all(kind).map(move |node| (file, node)))
    }

    /// Each name that is given a plain number or letter, with that value as it is written.
    pub fn constants(&self) -> Vec<(&str, &str)> {
        let mut found = Vec::new();
        for file in &self.files {
            let words: Vec<&str> = file.tree.tokens().map(|token| token.text().trim()).collect();
            found.extend(words.windows(4).filter_map(|it| match *it {
                [name, "=", value, ";" | ","] | ["#define", name, value, _] => Some((name, value)),
                _ => None,
            }));
        }
        found
    }

    /// All the files as one, by which two programs can be compared however they are divided.
    pub fn joined(&self) -> Source {
        let mut files: Vec<&CodeFile> = self.files.iter().collect();
        files.sort_by_key(|file| file.file_name().to_lowercase());
        self.language.joined(files.iter().map(|file| (file.file_name(), file.source.text.as_str())))
    }

    /// Such as `Space.cpp:12`.
    pub fn locate(&self, place: Place) -> String {
        let source = &self.files[place.file].source;
        format!("{}:{}", base_name(&source.name), source.line_of(place.span.start))
    }

    /// `folder` goes before each file's name.
    pub fn into_reading(mut self, folder: &str) -> Reading {
        for file in &mut self.files {
            file.source.name.insert_str(0, folder);
        }
        let source = self.files[0].source.clone();
        Reading { code: Some(Box::new(self)), ..Reading::empty(source) }
    }
}

/// Programs from Windows part their paths with `\`.
pub(crate) fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
