//! Whose files are whose, from the way that each system names them.

use std::collections::BTreeMap;

use super::names::program_or_design;
use crate::course::download::{Download, Entry};
use crate::text::{name_key, printable, tidy};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DownloadLayout {
    Canvas,
    Moodle,
    Brightspace,
    /// A file or a folder for each student, under their name.
    Plain,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Student {
    pub name: String,
    /// The number that the system knows them by. Empty if there is none.
    pub id: String,
    pub is_canvas_id: bool,
    pub is_late: bool,
    pub section: String,
    pub files: Vec<Upload>,
    /// What the instructor should know, though it changes no mark.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Upload {
    /// The file's place in the [`Download`].
    pub entry: usize,
    /// As the student named it.
    pub name: String,
    /// When it was handed in, where the system keeps every attempt.
    pub time: Option<Time>,
}

/// The year, month, day and minute.
type Time = [u32; 4];

/// What the name of one top-level file or folder says.
#[derive(Debug, Default, PartialEq, Eq)]
struct Label<'n> {
    name: &'n str,
    id: &'n str,
    is_late: bool,
    time: Option<Time>,
    /// The rest of the name, which is the student's own.
    file: &'n str,
}

impl DownloadLayout {
    pub fn name(self) -> &'static str {
        match self {
            Self::Canvas => "Canvas",
            Self::Moodle => "Moodle",
            Self::Brightspace => "Brightspace",
            Self::Plain => "plain",
        }
    }

    fn label(self, name: &str, is_folder: bool) -> Option<Label<'_>> {
        match self {
            Self::Canvas => canvas_label(name).filter(|_| !is_folder),
            Self::Moodle => moodle_label(name),
            Self::Brightspace => brightspace_label(name),
            Self::Plain => Some(plain_label(name, is_folder)),
        }
    }

    /// The system that named at least half of what lies `depth` folders down.
    fn of(entries: &[Entry], depth: usize) -> Self {
        let names = names_at(entries, depth);
        let fits = |layout: &Self| {
            let labelled = names.iter().filter(|&(name, &is_folder)| layout.label(name, is_folder).is_some()).count();
            labelled > 0 && 2 * labelled >= names.len()
        };
        [Self::Moodle, Self::Brightspace, Self::Canvas].into_iter().find(fits).unwrap_or(Self::Plain)
    }
}

impl Entry {
    /// The name `depth` folders down, and whether it is a folder's.
    fn name_at(&self, depth: usize) -> Option<(&str, bool)> {
        Some((self.path.get(depth)?, self.is_folder || self.path.len() > depth + 1))
    }
}

fn names_at(entries: &[Entry], depth: usize) -> BTreeMap<&str, bool> {
    entries.iter().filter_map(|entry| entry.name_at(depth)).collect()
}

/// Every student that the download shows a trace of.
pub(crate) fn students(download: &Download) -> (DownloadLayout, Vec<Student>) {
    let entries = &download.entries;
    // Zipping a class's folder puts that folder round everything.
    let is_wrapped = names_at(entries, 0).len() == 1
        && DownloadLayout::of(entries, 0) == DownloadLayout::Plain
        && (DownloadLayout::of(entries, 1) != DownloadLayout::Plain
            || (download.is_zip && names_at(entries, 1).len() > 1));
    let depth = usize::from(is_wrapped);
    let layout = DownloadLayout::of(entries, depth);

    let mut students = BTreeMap::<(&str, &str), Student>::new();
    for (index, entry) in entries.iter().enumerate() {
        let Some((top, is_folder)) = entry.name_at(depth) else { continue };
        if layout == DownloadLayout::Brightspace && top == "index.html" {
            continue;
        }
        let label = layout.label(top, is_folder).unwrap_or_else(|| plain_label(top, is_folder));
        // Moodle numbers groups and people apart, so there a number alone might not tell two apart.
        let key = (label.id, if label.id.is_empty() || layout == DownloadLayout::Moodle { label.name } else { "" });
        let student = students.entry(key).or_insert_with(|| Student {
            name: one_line(if label.name.is_empty() { label.id } else { label.name }),
            id: one_line(label.id),
            is_canvas_id: layout == DownloadLayout::Canvas && is_number(label.id),
            ..Student::default()
        });
        student.is_late |= label.is_late;
        if !entry.is_folder {
            let name = if is_folder { entry.path[depth + 1..].join("/") } else { label.file.to_owned() };
            student.files.push(Upload { entry: index, name: one_line(&name), time: label.time });
        }
    }
    (layout, students.into_values().collect())
}

/// The whole download as one student's work.
pub(crate) fn lone_student(download: &Download) -> Student {
    let files = download.entries.iter().enumerate().filter(|(_, entry)| !entry.is_folder);
    let upload =
        |(index, entry): (usize, &Entry)| Upload { entry: index, name: one_line(&entry.path.join("/")), time: None };
    Student { files: files.map(upload).collect(), ..Student::default() }
}

pub(super) fn one_line(text: &str) -> String {
    printable(&tidy(text)).into_owned()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `lastfirst[_LATE]_<user>_<file id>_<file>`. Typed text and links end in `_<user>_text.html` and `_link.html`, and
/// under anonymous grading there is no name and the user is `anon_<code>`.
fn canvas_label(whole: &str) -> Option<Label<'_>> {
    whole.match_indices('_').find_map(|(at, _)| {
        let (before, (id, rest)) = (&whole[..at], whole[at + 1..].split_once('_')?);
        let (name, is_late) = before.strip_suffix("_LATE").map_or((before, false), |name| (name, true));
        let file = match rest.split_once('_') {
            Some((file_id, file)) if is_number(file_id) => file,
            _ => Some(rest).filter(|rest| ["text.html", "link.html"].contains(rest))?,
        };
        match before {
            "anon" | "LATE_anon" => Some(Label { name: "", id, is_late: before != "anon", time: None, file }),
            // Canvas lowers the case of a name, and keeps no spaces.
            _ if name.contains(|c: char| c.is_uppercase() || c == ' ') => None,
            _ => is_number(id).then_some(Label { name, id, is_late, time: None, file }),
        }
    })
}

/// `Full Name_<participant>_assignsubmission_<plugin>`, as a folder or with `_<file>` after it.
fn moodle_label(whole: &str) -> Option<Label<'_>> {
    let (who, rest) = whole.split_once("_assignsubmission_")?;
    let (name, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((who, ""));
    Some(Label { name, id, file: rest.split_once('_').map_or(rest, |(_, file)| file), ..Label::default() })
}

/// `<user>-<assignment> - Given Family - May 18, 2025 1224 PM`, as a folder or with ` - <file>` after it.
fn brightspace_label(whole: &str) -> Option<Label<'_>> {
    let (ids, rest) = whole.split_once(" - ")?;
    let (id, _) = ids.split_once('-').filter(|(user, assignment)| is_number(user) && is_number(assignment))?;
    // Some sites put a student number before the name, and some write the date in their own language.
    let splits = || rest.match_indices("- ").map(|(at, _)| (rest[..at].trim_end(), &rest[at + 2..]));
    let dated = splits().find_map(|(name, after)| {
        let (date, file) = after.split_once(" - ").unwrap_or((after, ""));
        Some(Label { name, id, is_late: false, time: Some(time_of(date)?), file })
    });
    let (name, file) = rest.split_once(" - ").unwrap_or((rest, rest));
    dated.or(Some(Label { name, id, file, ..Label::default() }))
}

/// `May 18, 2025 1224 PM` or `18 May 2025 1224`.
fn time_of(date: &str) -> Option<Time> {
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let date = name_key(&date.replace([',', ':', '_', '.'], ""));
    let words: Vec<_> = date.split(' ').collect();
    let [first, second, year, clock, half @ ..] = &words[..] else { return None };
    let (day, month) = if is_number(first) { (first, second) } else { (second, first) };
    let month = MONTHS.iter().position(|name| month.starts_with(name))? as u32;
    let clock: u32 = clock.parse().ok()?;
    let minute = match half {
        [] => clock,
        ["am"] => clock % 1200,
        ["pm"] => clock % 1200 + 1200,
        _ => return None,
    };
    Some([year.parse().ok()?, month, day.parse().ok()?, minute])
}

fn plain_label(whole: &str, is_folder: bool) -> Label<'_> {
    let file = program_or_design(whole).unwrap_or(whole);
    let name = file.rsplit_once('.').filter(|_| !is_folder).map_or(whole, |(stem, _)| stem);
    Label { name, file: whole, ..Label::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(label: Option<Label<'_>>) -> Option<(&str, &str, bool, &str)> {
        label.map(|label| (label.name, label.id, label.is_late, label.file))
    }

    #[test]
    fn canvas_names() {
        let read = |name| parts(canvas_label(name));
        assert_eq!(read("onestudent_11_900_my_2_3_game.py"), Some(("onestudent", "11", false, "my_2_3_game.py")));
        assert_eq!(read("van_two_LATE_12_901_a.yaml"), Some(("van_two", "12", true, "a.yaml")));
        assert_eq!(read("group3_13_text.html"), Some(("group3", "13", false, "text.html")));
        assert_eq!(read("LATE_anon_x7Kq2_902_a.py"), Some(("", "x7Kq2", true, "a.py")));
        assert_eq!(read("student_1.yaml"), None);
        assert_eq!(read("Student One_1_2_a.yaml"), None);
    }

    #[test]
    fn moodle_names() {
        let read = |name| parts(moodle_label(name));
        assert_eq!(read("Student One_41_assignsubmission_file_"), Some(("Student One", "41", false, "")));
        assert_eq!(read("Student One_41_assignsubmission_file_a_b.py"), Some(("Student One", "41", false, "a_b.py")));
        assert_eq!(read("Default group_assignsubmission_file_"), Some(("Default group", "", false, "")));
    }

    #[test]
    fn brightspace_names_and_times() {
        let read = |name| parts(brightspace_label(name));
        assert_eq!(read("7-9 - Student One-Two - May 18, 2025 1224 PM"), Some(("Student One-Two", "7", false, "")));
        assert_eq!(
            read("7-9 - N01 - Student One- 18 May 2025 905 - a - b.py"),
            Some(("N01 - Student One", "7", false, "a - b.py"))
        );
        assert_eq!(read("7-9 - Student One - 18 mai 2025 0905").map(|label| label.0), Some("Student One"));
        let times = [
            "Apr 30, 2025 1159 PM",
            "May 2, 2025 1205 AM",
            "May 2, 2025 905 AM",
            "May 2, 2025 1224 PM",
            "2 May 2025 1301",
        ];
        assert!(times.map(|time| time_of(time).unwrap()).is_sorted_by(|earlier, later| earlier < later));
    }
}
