//! How many folders down the students are. Zipping a class's folder puts that folder round everything.

use std::collections::{BTreeMap, BTreeSet};

use super::labels::System;
use super::receipts::METADATA;
use super::{Student, labelled};
use crate::course::download::{Download, Entry};
use crate::course::grade::caution::Caution;
use crate::course::grade::names::{is_milestone, may_be_work, without_extension};
use crate::course::grade::people::squashed;

impl Entry {
    /// The name `depth` folders down, and whether it is a folder's.
    pub(super) fn name_at(&self, depth: usize) -> Option<(&str, bool)> {
        Some((self.path.get(depth)?, self.is_folder || self.path.len() > depth + 1))
    }
}

fn names_at(entries: &[Entry], depth: usize) -> BTreeMap<&str, bool> {
    entries.iter().filter_map(|entry| entry.name_at(depth)).collect()
}

/// The system that gave at least half of these names.
fn system_of(names: &BTreeMap<&str, bool>) -> Option<System> {
    let fits = |system: &System| {
        let labelled = names.iter().filter(|&(name, &is_folder)| system.label(name, is_folder).is_some()).count();
        labelled > 0 && 2 * labelled >= names.len() && (*system != System::Gradescope || names.contains_key(METADATA))
    };
    System::WITH_LABELS.into_iter().find(fits)
}

pub(super) fn level_of_students(download: &Download) -> (usize, System) {
    const DEEPEST: usize = 8;
    for depth in 0..DEEPEST {
        let names = names_at(&download.entries, depth);
        if let Some(system) = system_of(&names) {
            return (depth, system);
        }
        if names.len() != 1 {
            let paths = download.entries.iter().filter_map(|entry| entry.path.get(depth..));
            let has_folders = folders_with_work(paths.map(|path| path.join("/"))).len() > 1;
            // A folder of files inside a folder is one student's. A zip has often been made of the class's folder.
            let has_files = download.is_zip && names.len() > 1 && !names.keys().any(|name| is_part_of_a_project(name));
            return (if has_folders || has_files { depth } else { 0 }, System::Plain);
        }
    }
    (0, System::Plain)
}

/// The first folder of each path that leads to work, unless it is named as one student names a part of theirs.
fn folders_with_work(paths: impl Iterator<Item = String>) -> BTreeSet<String> {
    let folder = |path: String| {
        let (folder, rest) = path.split_once('/')?;
        ((may_be_work(rest) || without_extension(rest, "zip").is_some()) && !is_part_of_a_project(folder))
            .then(|| folder.to_owned())
    };
    paths.filter_map(folder).collect()
}

fn is_part_of_a_project(name: &str) -> bool {
    const PARTS: &str = "src source code design designs doc docs test tests lib include headers data assets images out old new draft \
                         drafts final backup game v version module week project part";
    let word = squashed(name);
    is_milestone(name) || PARTS.split(' ').any(|part| part == word.trim_end_matches(|c: char| c.is_ascii_digit()))
}

/// Puts the students inside each section's folder in its place. Such a folder is called a section, or the roster has
/// most of the names in it and not its own.
pub(super) fn open_sections(
    download: &Download,
    depth: usize,
    students: &mut Vec<Student>,
    is_listed: impl Fn(&str) -> bool,
) -> Option<Caution> {
    let mut sections = Vec::new();
    let mut found = Vec::new();
    for folder in std::mem::take(students) {
        let entries = || folder.files.iter().map(|file| file.entry);
        let is_folder = entries().all(|entry| download.entries[entry].path.len() > depth + 1);
        let inside = labelled(download, entries(), depth + 1, System::Plain);
        let listed = inside.iter().filter(|student| is_listed(&student.name)).count();
        let is_called_one = folder.name.split(|c: char| !c.is_alphabetic()).any(|word| squashed(word) == "section");
        let is_one =
            if is_called_one { inside.len() > 1 || listed > 0 } else { listed > 1 && 2 * listed > inside.len() };
        if is_folder && is_one && !is_listed(&folder.name) {
            let section = format!("{}/", folder.name);
            found.extend(inside.into_iter().map(|student| (student, section.clone())));
            sections.push(section);
        } else {
            found.push((folder, String::new()));
        }
    }
    let mut uses = BTreeMap::<String, usize>::new();
    for (student, _) in &found {
        *uses.entry(student.name.clone()).or_default() += 1;
    }
    for (mut student, section) in found {
        // Nothing else tells apart two of one name.
        if uses[&student.name] > 1 {
            student.id = format!("{section}{}", student.name);
            student.handle.id.clone_from(&student.id);
        }
        students.push(student);
    }
    Caution::about(Caution::Sections, sections)
}

pub(super) fn cautions(download: &Download, depth: usize, students: &[Student]) -> Vec<Caution> {
    let wrapper = download.entries.iter().find_map(|entry| entry.path.get(..depth)).filter(|_| depth > 0);
    let is_several = |student: &&Student| folders_with_work(student.files.iter().map(|it| it.name.clone())).len() > 1;
    let several = Caution::about(Caution::MayBeSeveral, students.iter().filter(is_several).map(|it| it.name.clone()));
    let is_header = |name: &str| ["h", "hpp"].iter().any(|ending| without_extension(name, ending).is_some());
    let loose = names_at(&download.entries, depth).into_keys().any(is_header).then_some(Caution::LooseCode);
    wrapper.map(|path| Caution::Unwrapped(path.join("/"))).into_iter().chain(several).chain(loose).collect()
}
