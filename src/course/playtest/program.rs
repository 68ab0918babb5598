//! A Python program made ready to run, with the modules that it imports and the files beside it that it names.

use rustc_hash::FxHashSet;

use super::machine::{self, File};
use crate::course::download::Download;
use crate::diagnostic::Diagnostic;
use crate::formats::Source;
use crate::formats::python::{self, Literal, Runnable};
use crate::limits;

/// A file in the program's folder or below it, which has not been read.
pub(crate) struct Neighbour<'d> {
    /// From the program's folder, with `/` between its parts.
    pub path: String,
    pub download: &'d Download,
    pub entry: usize,
}

pub(super) struct Program {
    pub source: Source,
    /// What goes into the scratch folder.
    pub files: Vec<File>,
    /// The paths among them of the program, and of its own modules.
    pub path: String,
    pub modules: Vec<String>,
    /// Those of the program itself come first. Only they have a line.
    pub literals: Vec<Literal>,
    pub has_chance: bool,
}

impl<'d> Neighbour<'d> {
    pub fn all_in(download: &'d Download) -> Vec<Self> {
        let files = download.entries.iter().enumerate().filter(|(_, entry)| !entry.is_folder);
        files.map(|(entry, found)| Self { path: found.path.join("/"), download, entry }).collect()
    }

    fn read(&self, limit: usize) -> Option<Vec<u8>> {
        self.download.read(self.entry, limit).ok().filter(|bytes| bytes.len() <= limit)
    }

    /// Whether one of these imports needs it. `a.b` needs `a/__init__.py`, and `a/b.py` or `a/b/__init__.py`.
    fn is_imported_by(&self, imports: &FxHashSet<String>) -> bool {
        let module = self.path.strip_suffix(".py").map(|path| path.trim_end_matches("/__init__").replace('/', "."));
        module.is_some_and(|module| imports.contains(&module))
    }

    /// The spelling by which a program names it. Windows takes any letter case, so the program's own is used.
    fn path_among(&self, names: &[String]) -> Option<String> {
        let spelling_of = |wanted: &str| names.iter().find(|name| name.eq_ignore_ascii_case(wanted));
        let is_in_named_folder = || self.path.rsplit_once('/').is_some_and(|(folder, _)| spelling_of(folder).is_some());
        spelling_of(&self.path).cloned().or_else(|| is_in_named_folder().then(|| self.path.clone()))
    }
}

impl Program {
    pub fn new(source: &Source, neighbours: &[Neighbour<'_>]) -> Result<Self, Box<Diagnostic>> {
        let Runnable { text, literals, imports } = python::script(source)?;
        let is_taken = |path: &String| neighbours.iter().any(|it| it.path.eq_ignore_ascii_case(path));
        let path = (0..=neighbours.len()).map(|n| format!("program{}.py", "_".repeat(n))).find(|it| !is_taken(it));
        let path = path.unwrap_or_default();
        let files = machine::harness().chain([File { path: path.clone(), bytes: text.into() }]).collect();
        let mut program =
            Self { source: source.clone(), files, path, modules: Vec::new(), literals, has_chance: false };
        let imports = program.add_modules(neighbours, imports.into_iter().collect());
        program.has_chance = imports.contains("random") || imports.contains("secrets");
        program.add_named_files(neighbours);
        Ok(program)
    }

    /// Returns all that the program and its modules import.
    fn add_modules(&mut self, neighbours: &[Neighbour<'_>], mut imports: FxHashSet<String>) -> FxHashSet<String> {
        let mut left: Vec<&Neighbour<'_>> = neighbours.iter().collect();
        while let Some(index) = left.iter().position(|it| it.is_imported_by(&imports)) {
            let module = left.remove(index);
            let source = module.read(limits::PYTHON_BYTES).and_then(|bytes| Source::decode(&module.path, &bytes).ok());
            let Some(source) = source else { continue };
            // One that is not valid Python goes in as it is, so that importing it fails as it does for the student.
            let script =
                python::script(&source).unwrap_or_else(|_| Runnable { text: source.text, ..Runnable::default() });
            let package = module.path.rsplit_once('/').map(|(folder, _)| folder.replace('/', ".")).unwrap_or_default();
            imports.extend(script.imports.iter().flat_map(|name| [name.clone(), format!("{package}.{name}")]));
            self.literals.extend(script.literals.into_iter().map(|literal| Literal { line: None, ..literal }));
            self.files.push(File { path: module.path.clone(), bytes: script.text.into() });
            self.modules.push(module.path.clone());
        }
        imports
    }

    fn add_named_files(&mut self, neighbours: &[Neighbour<'_>]) {
        let as_path =
            |literal: &Literal| literal.text.replace('\\', "/").trim_start_matches("./").trim_matches('/').into();
        let names: Vec<String> = self.literals.iter().filter(|it| !it.is_printed).map(as_path).collect();
        let mut room = limits::NAMED_FILES_BYTES;
        for neighbour in neighbours.iter().filter(|it| !self.modules.contains(&it.path)) {
            if let Some((path, bytes)) = neighbour.path_among(&names).and_then(|it| Some((it, neighbour.read(room)?))) {
                room -= bytes.len();
                self.files.push(File { path, bytes });
            }
        }
    }

    /// The text of a line of the program, without its indentation.
    pub fn line(&self, number: u32) -> &str {
        let is_real = (1..=self.source.line_count()).contains(&(number as usize));
        if is_real { self.source.slice(self.source.line_span(number as usize)).trim() } else { "" }
    }
}
