//! Chooses the files of one program. Students also hand in older copies, test drivers and other assignments.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::{Code, CodeFile, Language, Node, Signature, Tree, base_name};
use crate::formats::Source;
use crate::text::join_some;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoProgram {
    #[error("there is more than one program, with a `main` in {0}")]
    Several(String),
    #[error("C++ and Java can be read only on the command line")]
    NoParser,
}

impl Code {
    /// `sources` each come with their path, and at least one is C++ or Java. `makefiles` is all their text, which is
    /// only read. `is_wanted` tells the files that the instructor has named.
    pub fn gather(
        sources: Vec<(String, Source)>,
        makefiles: &str,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Result<Self, NoProgram> {
        let mut files = Vec::new();
        for (path, source) in sources {
            let Some(language) = Language::of(&path) else { continue };
            let tree = Tree::parse(language, &source.text).ok_or(NoProgram::NoParser)?;
            files.push(CodeFile { source, path, tree, is_spare: false });
        }
        let main = files.remove(choose_main(&files, makefiles, is_wanted)?);
        let language = Language::of(&main.path).unwrap_or(Language::Cpp);
        files.retain(|file| Language::of(&file.path) == Some(language));
        files.sort_by_key(|file| (Reverse(shared_folders(&file.path, &main.path)), depth(&file.path)));
        let mut names = FxHashSet::from_iter([main.file_name().to_lowercase()]);
        files.retain(|file| names.insert(file.file_name().to_lowercase()));
        let files = match language {
            Language::Cpp => with_its_units(main, files, makefiles),
            Language::Java => with_its_classes(main, files),
        };
        Ok(Self { language, files })
    }
}

fn choose_main(files: &[CodeFile], makefiles: &str, is_wanted: &dyn Fn(&str) -> bool) -> Result<usize, NoProgram> {
    let rank = |file: &CodeFile| {
        let (path, name) = (file.path.to_lowercase(), file.file_name().to_lowercase());
        let is_aside = ["test", "cmake", "old", "backup", "copy"].iter().any(|word| has_word_starting(&path, word));
        (
            is_wanted(&file.source.name),
            !path.contains(".zip/"),
            !is_aside,
            Signature::how_many_in(file),
            Reverse(depth(&path)),
            is_in_makefile(file, makefiles),
            name.contains("main"),
        )
    };
    let mains: Vec<_> = files.iter().enumerate().filter(|(_, file)| file.has_main()).collect();
    let best = mains.iter().map(|(_, file)| rank(file)).max();
    let tied: Vec<_> = mains.into_iter().filter(|(_, file)| Some(rank(file)) == best).collect();
    match tied[..] {
        // It can still be read, and building it will say that `main` is missing.
        [] => Ok((0..files.len()).rev().max_by_key(|&at| rank(&files[at])).unwrap_or(0)),
        [(first, one), ..] if tied.iter().all(|(_, it)| it.source.text == one.source.text && is_beside(it, one)) => {
            Ok(first)
        }
        _ => Err(NoProgram::Several(join_some(tied.iter().map(|(_, file)| &file.source.name)))),
    }
}

/// The files beside `main`, those that any of them include, and those elsewhere that go with an included header.
fn with_its_units(main: CodeFile, mut others: Vec<CodeFile>, makefiles: &str) -> Vec<CodeFile> {
    let is_listed_by_name = is_in_makefile(&main, makefiles) && !makefiles.contains("wildcard");
    let mut chosen = vec![main];
    others.retain(|file| !file.has_main());
    loop {
        let included: FxHashSet<String> =
            chosen.iter().flat_map(CodeFile::includes).map(|path| stem(path).to_lowercase()).collect();
        let belongs =
            |it: &mut CodeFile| is_beside(it, &chosen[0]) || included.contains(&stem(&it.path).to_lowercase());
        let found: Vec<_> = others.extract_if(.., belongs).collect();
        if found.is_empty() {
            break;
        }
        chosen.extend(found);
    }
    for file in &mut chosen {
        file.is_spare = is_listed_by_name && !is_in_makefile(file, makefiles);
    }
    chosen
}

/// The files whose classes `main` names, and so on from those.
fn with_its_classes(main: CodeFile, mut others: Vec<CodeFile>) -> Vec<CodeFile> {
    let mut chosen = vec![main];
    loop {
        let named: FxHashSet<&str> = chosen.iter().flat_map(|file| file.tree.tokens()).map(Node::text).collect();
        let declared: FxHashSet<&str> = chosen.iter().flat_map(top_classes).map(|(name, _)| name).collect();
        let is_needed =
            |it: &mut CodeFile| top_classes(it).any(|(name, _)| named.contains(name) && !declared.contains(name));
        let Some(found) = others.extract_if(.., is_needed).next() else { break };
        chosen.push(found);
    }
    for file in &mut chosen {
        // Java insists that a file is named after its public class, and downloads rename files.
        let public = top_classes(file).find(|&(_, is_public)| is_public).map(|(name, _)| name.to_owned());
        if let Some(name) = public {
            file.path = format!("{}{name}.java", folder(&file.path));
        }
    }
    chosen
}

/// Each with whether it is public.
fn top_classes(file: &CodeFile) -> impl Iterator<Item = (&str, bool)> {
    let is_public = |class: Node<'_>| class.children().take(1).flat_map(Node::tokens).any(|it| it.text() == "public");
    file.tree.root().children().filter_map(move |class| Some((class.field("name")?.text(), is_public(class))))
}

fn is_in_makefile(file: &CodeFile, makefiles: &str) -> bool {
    let lines = makefiles.lines().map(|line| line.split('#').next().unwrap_or_default());
    let mut words = lines.flat_map(|line| line.split([' ', '\t', ':', '=', '/', '(', ')', '"']));
    words.any(|word| word == file.file_name() || word.strip_suffix(".o") == Some(stem(&file.path)))
}

fn has_word_starting(text: &str, start: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|word| word.starts_with(start))
}

fn is_beside(one: &CodeFile, other: &CodeFile) -> bool {
    folder(&one.path) == folder(&other.path)
}

fn folder(path: &str) -> &str {
    &path[..path.len() - base_name(path).len()]
}

fn stem(path: &str) -> &str {
    base_name(path).rsplit_once('.').map_or(path, |(stem, _)| stem)
}

fn depth(path: &str) -> usize {
    path.matches('/').count()
}

fn shared_folders(one: &str, other: &str) -> usize {
    folder(one).split_inclusive('/').zip(folder(other).split_inclusive('/')).take_while(|(a, b)| a == b).count()
}
