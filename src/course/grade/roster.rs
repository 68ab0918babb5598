//! The class list. A download leaves out whoever handed in nothing, so only this can show them.

use rustc_hash::FxHashMap;

use super::class::{DownloadLayout, Student, one_line};
use crate::formats::Source;
use crate::text::name_key;

/// The rows above the headings, such as a title, that are looked past.
const MOST_TITLE_ROWS: usize = 10;

pub(crate) struct Roster {
    students: Vec<Student>,
    /// The system that exported it, and so whose numbers its ids are.
    origin: DownloadLayout,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RosterError {
    #[error("it is not a CSV file. Save it as one")]
    NotText,
    #[error("it has no column of names. Give one the heading `Student`, `Name` or `Full name`")]
    NoNames,
    #[error("the name `{0}` is far too long, so a quote may be unclosed")]
    EndlessName(String),
    #[error("it lists no students")]
    Empty,
}

struct Columns {
    /// One, or the given and the family name.
    name: Vec<usize>,
    id: Option<usize>,
    section: Option<usize>,
    origin: DownloadLayout,
}

impl Columns {
    fn of(headings: &csv::StringRecord) -> Option<Self> {
        let find = |names: &[&str]| {
            names.iter().find_map(|name| headings.iter().position(|heading| squashed(heading) == *name))
        };
        let name = match (find(&["firstname", "givenname"]), find(&["lastname", "surname", "familyname"])) {
            (Some(given), Some(family)) => vec![given, family],
            _ => vec![find(&["student", "fullname", "studentname", "name"])?],
        };
        let (id, origin) = match (find(&["identifier"]), find(&["id"]), find(&["section"])) {
            (Some(id), ..) => (Some(id), DownloadLayout::Moodle),
            (_, Some(id), Some(_)) if find(&["student", "sisloginid"]).is_some() => (Some(id), DownloadLayout::Canvas),
            (_, id, _) => (id.or_else(|| find(&["studentid", "orgdefinedid"])), DownloadLayout::Plain),
        };
        Some(Self { name, id, section: find(&["section"]), origin })
    }

    fn student(&self, row: &csv::StringRecord) -> Option<Student> {
        let cell = |column: Option<usize>| one_line(column.and_then(|column| row.get(column)).unwrap_or_default());
        let name = one_line(&self.name.iter().map(|&column| cell(Some(column))).collect::<Vec<_>>().join(" "));
        // A spreadsheet may have saved 12 as 12.0.
        let mut id = cell(self.id).trim_end_matches(".0").to_owned();
        if self.origin == DownloadLayout::Moodle {
            // "Participant 41", in the language of the site.
            id.retain(|c| c.is_ascii_digit());
        }
        // In a system's export every student has an id, and rows such as "Points Possible" have none.
        let is_student = !squashed(&name).is_empty() && (self.origin == DownloadLayout::Plain || !id.is_empty());
        let is_canvas_id = self.origin == DownloadLayout::Canvas;
        is_student.then(|| Student { name, id, is_canvas_id, section: cell(self.section), ..Student::default() })
    }
}

impl Roster {
    /// Reads Canvas's gradebook export, Moodle's grading worksheet, or any CSV with a column of names.
    pub fn read(bytes: &[u8]) -> Result<Self, RosterError> {
        let source = Source::decode("roster", bytes).map_err(|_| RosterError::NotText)?;
        let rows_split_at = |delimiter| {
            let mut reader = csv::ReaderBuilder::new();
            reader.delimiter(delimiter).has_headers(false).flexible(true);
            reader.from_reader(source.text.as_bytes()).into_records().filter_map(Result::ok)
        };
        let tables = [b'|', b'\t', b';', b','].into_iter().filter_map(|delimiter| {
            let mut rows = rows_split_at(delimiter);
            let found = rows.by_ref().take(MOST_TITLE_ROWS).find_map(|row| Some((Columns::of(&row)?, row)))?;
            Some((found.0, found.1, rows))
        });
        let Some((columns, headings, rows)) = tables.max_by_key(|(_, headings, _)| headings.len()) else {
            return Err(RosterError::NoNames);
        };
        let is_student = |row: &csv::StringRecord| *row != headings;
        // In a list of names alone, the comma of `Family, Given` starts no new column.
        let whole = |row: csv::StringRecord| match headings.len() {
            1 => csv::StringRecord::from(vec![row.iter().collect::<Vec<_>>().join(",")]),
            _ => row,
        };
        let students: Vec<_> = rows.filter(is_student).filter_map(|row| columns.student(&whole(row))).collect();
        if let Some(student) = students.iter().find(|student| student.name.chars().count() > crate::limits::NAME_CHARS)
        {
            return Err(RosterError::EndlessName(crate::text::excerpt(&student.name).into()));
        }
        if students.is_empty() {
            return Err(RosterError::Empty);
        }
        Ok(Self { students, origin: columns.origin })
    }

    /// Gives each student their listed name, and adds those who handed in nothing.
    ///
    /// Ids are matched where both sides have the same system's. Otherwise a name must fit exactly one on each side.
    pub fn complete(self, layout: DownloadLayout, class: &mut Vec<Student>) {
        let by_id = layout == self.origin && layout != DownloadLayout::Plain;
        let mut listed_as = FxHashMap::<String, Vec<usize>>::default();
        for (index, student) in self.students.iter().enumerate() {
            let mut keys = if by_id { vec![student.id.clone()] } else { spellings(student) };
            keys.sort();
            keys.dedup();
            keys.into_iter()
                .filter(|key| !key.is_empty())
                .for_each(|key| listed_as.entry(key).or_default().push(index));
        }
        let listing = |student: &Student| {
            let key = if by_id { student.id.clone() } else { squashed(&student.name) };
            listed_as.get(&key).and_then(|found| if let [only] = found[..] { Some(only) } else { None })
        };
        let mut claims = vec![0; self.students.len()];
        class.iter().filter_map(listing).for_each(|index| claims[index] += 1);
        for student in class.iter_mut() {
            let Some(listed) = listing(student).filter(|&index| claims[index] == 1).map(|index| &self.students[index])
            else {
                student.notes.push("could not be matched to one student of the roster".into());
                continue;
            };
            (student.name, student.section) = (listed.name.clone(), listed.section.clone());
            if student.id.is_empty() || listed.is_canvas_id {
                (student.id, student.is_canvas_id) = (listed.id.clone(), listed.is_canvas_id);
            }
        }
        class.extend(
            self.students.into_iter().zip(claims).filter(|&(_, claims)| claims != 1).map(|(student, _)| student),
        );
    }
}

/// Letters and digits alone, in one case.
fn squashed(text: &str) -> String {
    name_key(text).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// What a student's file might be called: their id, or their name with the family name first or last.
fn spellings(student: &Student) -> Vec<String> {
    let name = &student.name;
    let halves = name.split_once(',').or_else(|| name.rsplit_once(' '));
    let turned = halves.map(|(first, last)| squashed(last) + &squashed(first));
    [squashed(name), squashed(&student.id)].into_iter().chain(turned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn completed(csv: &str, layout: DownloadLayout, class: &[(&str, &str)]) -> Vec<String> {
        let student = |&(name, id): &(&str, &str)| Student { name: name.into(), id: id.into(), ..Student::default() };
        let mut class = class.iter().map(student).collect();
        Roster::read(csv.as_bytes()).unwrap().complete(layout, &mut class);
        class
            .iter()
            .map(|student| format!("{} #{}{}", student.name, student.id, "?".repeat(student.notes.len())))
            .collect()
    }

    #[test]
    fn a_systems_own_export_is_matched_by_id() {
        let canvas = "Student,ID,SIS Login ID,Section\n    Points Possible,,,\n\"One, Student\",11,s1,A\n\"Two, Student\",12.0,s2,A\nTotal,,,\n";
        assert_eq!(
            completed(canvas, DownloadLayout::Canvas, &[("renamed", "12")]),
            ["Two, Student #12", "One, Student #11"]
        );
        let moodle = "Identifier,Full name\nParticipant 41,Student One\n";
        assert_eq!(completed(moodle, DownloadLayout::Moodle, &[("Participant", "41")]), ["Student One #41"]);
    }

    #[test]
    fn any_other_list_is_matched_by_name_in_either_order() {
        let list = "Autumn class\n\nLast Name;First Name;ID\nOne;Student;12\nTwo;Student;11\n";
        assert_eq!(
            completed(list, DownloadLayout::Canvas, &[("onestudent", "11")]),
            ["Student One #11", "Student Two #11"]
        );
        assert_eq!(
            completed("Name\nOne, Student\n", DownloadLayout::Plain, &[("student_one", "")]),
            ["One, Student #"]
        );
    }

    #[test]
    fn namesakes_are_never_guessed_between() {
        let list = "Name,ID\nStudent One,1\nStudent One,2\n";
        let class = completed(list, DownloadLayout::Plain, &[("Student One", "")]);
        assert_eq!(class, ["Student One #?", "Student One #1", "Student One #2"]);
    }
}
