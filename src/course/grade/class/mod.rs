//! Whose files are whose, from the way that each system names them.

mod labels;
mod receipts;
mod wrapping;

use std::collections::BTreeMap;

pub(crate) use labels::System;
use labels::{Time, plain_label};

use super::caution::Caution;
use super::people::{is_number, one_line};
use crate::course::download::{Download, Entry};
use crate::text::name_key;

/// All who are graded.
pub(crate) struct Class {
    pub system: System,
    pub students: Vec<Student>,
    /// The assignment's name, where the download has it.
    pub assignment: Option<String>,
    pub cautions: Vec<Caution>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Student {
    pub name: String,
    /// What a system knows them by. Empty if there is nothing.
    pub id: String,
    pub handle: Handle,
    /// Their place in the roster.
    pub listed: Option<usize>,
    /// The group whose work this is. Empty for their own.
    pub group: String,
    pub is_late: bool,
    pub files: Vec<Upload>,
    /// What the instructor should know, though it changes no mark.
    pub notes: Vec<String>,
}

/// What the download calls a student or a group. A roster does not change it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Handle {
    /// `None` for a name that follows no system's pattern.
    pub system: Option<System>,
    /// Empty under Canvas's anonymous grading.
    pub name: String,
    pub id: String,
    pub may_be_garbled: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Upload {
    /// The file's place in the [`Download`].
    pub entry: usize,
    /// As the student named it.
    pub name: String,
    /// The name that the system gave to the file, or to the folder that it is in.
    pub label: String,
    /// When it was handed in, where the system keeps every attempt.
    pub time: Option<Time>,
}

impl Student {
    /// The same for all who handed in one submission together, and `None` for all who handed in nothing.
    pub fn work(&self) -> Option<usize> {
        self.files.first().map(|file| file.entry)
    }
}

impl Handle {
    pub fn is_anonymous(&self) -> bool {
        self.system == Some(System::Canvas) && self.name.is_empty()
    }

    /// Another system's number, or an anonymous code that happens to be one, could be some other student's in Canvas.
    pub fn canvas_id(&self) -> Option<&str> {
        (self.system == Some(System::Canvas) && !self.is_anonymous() && is_number(&self.id)).then_some(&self.id)
    }
}

impl Class {
    /// Every student that the download shows a trace of. `is_listed` tells the names that the roster has.
    pub fn of(download: &Download, is_listed: impl Fn(&str) -> bool) -> Self {
        let (depth, system) = wrapping::level_of_students(download);
        let mut class = Self {
            system,
            students: labelled(download, 0..download.entries.len(), depth, system),
            assignment: None,
            cautions: vec![],
        };
        match system {
            System::Blackboard => receipts::read_blackboard(download, &mut class),
            System::Gradescope => receipts::read_gradescope(download, depth, &mut class),
            System::Plain => {
                class.cautions.extend(wrapping::open_sections(download, depth, &mut class.students, is_listed));
                class.cautions.extend(wrapping::cautions(download, depth, &class.students));
            }
            _ => {}
        }
        let garbled = class.students.iter_mut().filter(|student| student.handle.may_be_garbled).map(|student| {
            student.notes.push("the name may be garbled".into());
            student.name.clone()
        });
        class.cautions.extend(Caution::about(Caution::GarbledNames, garbled));
        class
    }

    /// The last step of making up the class. Canvas's Test Student is whom instructors become in Student View.
    pub fn close(&mut self) {
        let is_test_student = |student: &mut Student| {
            let handle = &student.handle;
            handle.canvas_id().is_some() && handle.name == "studenttest" && student.listed.is_none()
        };
        if self.students.extract_if(.., is_test_student).count() > 0 && !self.cautions.contains(&Caution::TestStudent) {
            self.cautions.push(Caution::TestStudent);
        }
        // Canvas runs the words of a name together, so only its start can show a group that no roster lists.
        let is_a_group = |student: &&Student| {
            let is_named_so = ["team", "group"].iter().any(|word| student.handle.name.starts_with(word));
            student.handle.canvas_id().is_some() && student.listed.is_none() && is_named_so
        };
        let groups = self.students.iter().filter(is_a_group).map(|student| student.name.clone());
        self.cautions.extend(Caution::about(Caution::UnknownGroups, groups));
        self.students.sort_by_cached_key(|student| (name_key(&student.name), student.id.clone()));
    }
}

fn labelled(
    download: &Download,
    entries: impl IntoIterator<Item = usize>,
    depth: usize,
    system: System,
) -> Vec<Student> {
    let mut students = BTreeMap::<(&str, &str), Student>::new();
    for index in entries {
        let entry = &download.entries[index];
        let Some((top, is_folder)) = entry.name_at(depth) else { continue };
        if matches!((system, top), (System::Brightspace, "index.html") | (System::Gradescope, receipts::METADATA)) {
            continue;
        }
        let own = system.label(top, is_folder).filter(|_| system != System::Plain);
        let named_by = own.is_some().then_some(system);
        let label = own.unwrap_or_else(|| plain_label(top, is_folder));
        // Moodle numbers groups and people apart, so there a number alone might not tell two apart.
        let key = (label.id, if label.id.is_empty() || system == System::Moodle { label.name } else { "" });
        let student = students.entry(key).or_insert_with(|| {
            let (name, id) = (one_line(label.name), one_line(label.id));
            let may_be_garbled = entry.may_be_garbled && !name.is_ascii();
            let handle = Handle { system: named_by, name: name.clone(), id: id.clone(), may_be_garbled };
            Student { name: if name.is_empty() { id.clone() } else { name }, id, handle, ..Student::default() }
        });
        student.is_late |= label.is_late;
        if !entry.is_folder {
            let name = if is_folder { entry.path[depth + 1..].join("/") } else { label.file.to_owned() };
            student.files.push(Upload { entry: index, name: one_line(&name), label: top.into(), time: label.time });
        }
    }
    students.into_values().collect()
}

/// The whole download as one student's work.
pub(crate) fn lone_student(download: &Download) -> Student {
    let files = download.entries.iter().enumerate().filter(|(_, entry)| !entry.is_folder);
    let upload = |(entry, found): (usize, &Entry)| Upload {
        entry,
        name: one_line(&found.path.join("/")),
        label: String::new(),
        time: None,
    };
    Student { files: files.map(upload).collect(), ..Student::default() }
}
