//! The files that take grades and feedback back into the system that the work came from.
//!
//! Every system reads a blank as an order to clear a cell, so no file has a row for a student without a score.

mod column;
mod parcel;

use csv::QuoteStyle;
use rustc_hash::FxHashMap;

pub(crate) use parcel::Parcel;

use self::column::Column;
use super::Graded;
use super::caution::Caution;
use super::class::{Student, System};
use super::people::{folded, names_a_team};
use super::points::Points;
use super::roster::{Listing, Roster};
use super::rubric::Rubric;
use super::table::{self, FORMULA_SIGNS};

/// The grade file and the feedback zip of each system that takes one.
const FILES: [(System, &str, Option<&str>); 4] = [
    (System::Canvas, "canvas.csv", Some("canvas-feedback.zip")),
    (System::Moodle, "moodle.csv", Some("moodle-feedback.zip")),
    (System::Brightspace, "brightspace.csv", Some("brightspace-feedback.zip")),
    (System::Blackboard, "blackboard.csv", None),
];

/// What an export has in place of the grade of a student who is excused. Any number that is imported ends that.
const EXCUSED: [&str; 3] = ["EX", "excused", "exempt"];

/// Every name that a file for a gradebook may have.
pub(crate) fn file_names() -> impl Iterator<Item = &'static str> {
    FILES.into_iter().flat_map(|(_, grades, feedback)| std::iter::once(grades).chain(feedback))
}

#[derive(Debug, thiserror::Error)]
#[error("the roster has no assignment called `{0}`. It has {1}")]
pub(crate) struct NoSuchColumn(String, String);

pub(crate) struct Gradebook<'g> {
    /// That of the download.
    system: System,
    roster: Option<&'g Roster>,
    /// What the download calls the assignment.
    assignment: Option<String>,
    /// The column that the instructor has named.
    chosen: Option<Column>,
}

/// What goes back.
#[derive(Default)]
pub(crate) struct Returns {
    pub files: Vec<(&'static str, Vec<u8>)>,
    pub cautions: Vec<Caution>,
    /// Where the scores will land.
    pub destination: Option<String>,
}

type Rows = Vec<Vec<String>>;

impl<'g> Gradebook<'g> {
    pub fn new(
        system: System,
        assignment: Option<String>,
        roster: Option<&'g Roster>,
        column: Option<&str>,
    ) -> Result<Self, NoSuchColumn> {
        let chosen = column.zip(roster).map(|(name, roster)| Column::named(roster, name)).transpose()?;
        Ok(Self { system, roster, assignment, chosen })
    }

    /// The files that may be written. `canvas.csv` always is.
    pub fn file_names(&self) -> Vec<&'static str> {
        let names = |(system, grades, feedback): (System, &'static str, Option<&'static str>)| {
            let is_written = system == System::Canvas || self.is_for(system);
            is_written.then_some(grades).into_iter().chain(feedback.filter(|_| system == self.system))
        };
        FILES.into_iter().flat_map(names).collect()
    }

    /// `parcels` has the feedback of each student of the class.
    pub fn returns(&self, class: &[Graded], parcels: &[Option<Parcel>], rubric: &Rubric) -> Returns {
        let mut returns = Returns::default();
        for (system, file, _) in FILES.into_iter().filter(|&(it, ..)| it == System::Canvas || self.is_for(it)) {
            let mut sheet = Sheet { system, file, class, export: self.export_of(system), cautions: Vec::new() };
            let titles = [self.assignment.as_deref(), Some(&rubric.title)].into_iter().flatten().collect::<Vec<_>>();
            let column = self.chosen.clone().filter(|_| sheet.export.is_some());
            let column = column.unwrap_or_else(|| sheet.column(&titles, rubric));
            let rows = match system {
                System::Moodle => Some(sheet.moodle(&column)),
                System::Brightspace => sheet.brightspace(&column),
                System::Blackboard => Some(sheet.blackboard(&column)),
                _ => Some(sheet.canvas(&column, rubric)),
            };
            // Blackboard asks for quotes round every cell.
            let quoting = if system == System::Blackboard { QuoteStyle::Always } else { QuoteStyle::Necessary };
            returns.files.extend(rows.map(|rows| (file, table::write(rows, quoting))));
            returns.cautions.extend(sheet.cautions.into_iter().filter(|_| self.is_for(system)));
            if let Some(out_of) = column.out_of {
                let name = if system == System::Moodle { String::new() } else { format!(" for `{}`", column.name) };
                returns.destination = Some(format!("{file} has the scores{name} out of {out_of}"));
            }
        }
        if let Some((_, _, Some(file))) = FILES.into_iter().find(|&(system, ..)| system == self.system) {
            let (zip, students) = parcel::bundle(class, parcels);
            returns.files.extend(zip.map(|zip| (file, zip)));
            returns.cautions.extend((!students.is_empty()).then_some(Caution::NotReturnable { file, students }));
        }
        returns
    }

    fn is_for(&self, system: System) -> bool {
        self.system == system || self.export_of(system).is_some()
    }

    fn export_of(&self, system: System) -> Option<&'g Roster> {
        self.roster.filter(|roster| roster.system == system)
    }
}

/// A folder's number may be a team's, which the worksheet alone can tell for certain.
fn moodle_participant<'s>(student: &'s Student, worksheet: Option<&'s Roster>) -> Option<&'s str> {
    let handle = &student.handle;
    let is_own = handle.system == Some(System::Moodle) && student.group.is_empty() && !names_a_team(&handle.name);
    match worksheet {
        Some(worksheet) => worksheet.listing_of(student).map(|listing| listing.id.as_str()),
        None => Some(handle.id.as_str()).filter(|id| is_own && !id.is_empty()),
    }
}

/// One grade file in the making.
struct Sheet<'s> {
    system: System,
    file: &'static str,
    class: &'s [Graded],
    /// The roster, if it is this system's own.
    export: Option<&'s Roster>,
    cautions: Vec<Caution>,
}

fn cells<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(str::to_owned).to_vec()
}

impl<'s> Sheet<'s> {
    /// The export's column for the assignment, or else a new one under the first title.
    fn column(&mut self, titles: &[&str], rubric: &Rubric) -> Column {
        let (all, title) = (self.export.map(Column::all_in).unwrap_or_default(), titles[0].to_owned());
        let found = Column::among(&all, titles);
        let column = found.cloned().unwrap_or_else(|| Column::new(self.system, &title));
        self.cautions.extend(match (found, &all[..]) {
            (None, [_, ..]) => {
                Some(Caution::WhichColumn { title, columns: all.iter().map(|it| it.name.clone()).collect() })
            }
            (None, []) if self.system == System::Blackboard => Some(Caution::NewColumn { file: self.file, title }),
            _ if column.out_of.is_some() => None,
            _ => Some(Caution::NoScale {
                file: self.file,
                system: self.system.name(),
                out_of: rubric.total().to_string(),
            }),
        });
        column
    }

    fn listing(&self, student: &Student) -> Option<&'s Listing> {
        self.export?.listing_of(student)
    }

    fn exported(&self, student: &Student, headings: &[&str]) -> &'s str {
        self.listing(student).zip(self.export).map_or("", |(listing, it)| listing.row.cell(it.headings.find(headings)))
    }

    /// Those with a score, each with what the system knows them by, and the score on the column's scale.
    /// Whoever has no key, shares theirs or is excused, is left out.
    fn scored(
        &mut self,
        column: &Column,
        key: impl Fn(&Self, &Student) -> Option<String>,
    ) -> Vec<(&'s Graded, String, String)> {
        let keys: Vec<_> = self.class.iter().map(|graded| key(self, &graded.student)).collect();
        let mut uses = FxHashMap::<&str, usize>::default();
        keys.iter().flatten().for_each(|key| *uses.entry(key).or_default() += 1);
        let (mut rows, mut students, mut excused, mut replaced) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (graded, key) in self.class.iter().zip(&keys) {
            let before = self.listing(&graded.student).map_or("", |listing| listing.row.cell(column.place));
            let is_excused = EXCUSED.iter().any(|word| word.eq_ignore_ascii_case(before));
            match (column.score(&graded.marks), key) {
                (Some(_), _) if is_excused && !graded.marks.is_by_hand => excused.push(graded.student.name.clone()),
                (Some(score), Some(key)) if uses[key.as_str()] == 1 => {
                    let differs = Points::parse_rounding(before).is_some_and(|before| before != score);
                    replaced.extend(differs.then(|| format!("{} ({before} becomes {score})", graded.student.name)));
                    rows.push((graded, key.clone(), score.to_string()));
                }
                (Some(_), _) if !graded.student.handle.is_anonymous() => students.push(graded.student.name.clone()),
                _ => {}
            }
        }
        let (file, system) = (self.file, self.system.name());
        self.cautions.extend((!students.is_empty()).then_some(Caution::LeftOut { file, system, students }));
        self.cautions.extend((!excused.is_empty()).then_some(Caution::Excused { file, students: excused }));
        self.cautions.extend((!replaced.is_empty()).then_some(Caution::Replaces { file, students: replaced }));
        rows
    }

    /// Canvas goes by the id, and without one takes the first student who has the name.
    fn canvas(&mut self, column: &Column, rubric: &Rubric) -> Rows {
        let id = |sheet: &Self, student: &Student| {
            // A group's file has the number of one member.
            let own = student.handle.canvas_id().filter(|_| student.group.is_empty());
            sheet.listing(student).map(|listing| listing.id.as_str()).or(own).map(str::to_owned)
        };
        if self.class.iter().any(|graded| graded.student.handle.is_anonymous()) {
            self.cautions = vec![Caution::Anonymous];
        }
        let scored = self.scored(column, |sheet, student| match id(sheet, student) {
            None if student.handle.is_anonymous() || sheet.export.is_some() => None,
            id => id.or_else(|| Some(format!("name {}", folded(&student.name)))),
        });
        let row = |(Graded { student, .. }, _, score): (&Graded, String, String)| {
            let (id, section) = (id(self, student).unwrap_or_default(), self.exported(student, &["section"]));
            cells([&student.name, &id, "", "", section, &score])
        };
        let out_of = column.out_of.unwrap_or(rubric.total()).to_string();
        let headings = cells(["Student", "ID", "SIS User ID", "SIS Login ID", "Section", &column.heading]);
        [headings, cells(["Points Possible", "", "", "", "", &out_of])]
            .into_iter()
            .chain(scored.into_iter().map(row))
            .collect()
    }

    /// Moodle refuses to change a grade that is newer than the date in its row, so that is copied from the worksheet.
    fn moodle(&mut self, column: &Column) -> Rows {
        self.cautions.extend(self.export.is_none().then_some(Caution::MayBeTeams));
        let scored = self.scored(column, |sheet, student| moodle_participant(student, sheet.export).map(str::to_owned));
        // Only the worksheet shows which comments are there already.
        let has_comments = self.export.is_some_and(|it| it.headings.find(&["feedbackcomments"]).is_some())
            && scored.iter().any(|(graded, ..)| !graded.marks.comment.is_empty());
        let row = |(Graded { student, marks, .. }, id, score): (&Graded, String, String)| {
            let or = |heading, other: String| {
                Some(self.exported(student, &[heading])).filter(|it| !it.is_empty()).map_or(other, str::to_owned)
            };
            let comment = match html_escape::encode_text(&marks.comment).replace('\n', "<br>") {
                none if none.is_empty() => {
                    or("feedbackcomments", format!("Score: {score} out of {}.", column.out_of.unwrap_or(marks.out_of)))
                }
                comment => comment,
            };
            // It is HTML, so an entity keeps it from being a formula, and the student sees no apostrophe.
            let comment = match comment.strip_prefix(FORMULA_SIGNS) {
                Some(rest) => format!("&#{};{rest}", comment.as_bytes()[0]),
                None => comment,
            };
            let (identifier, date) =
                (or("identifier", format!("Participant {id}")), or("lastmodifiedgrade", "-".into()));
            vec![identifier, student.name.clone(), score, date, comment]
        };
        let headings = cells(["Identifier", "Full name", "Grade", "Last modified (grade)", "Feedback comments"]);
        let mut rows: Rows = std::iter::once(headings).chain(scored.into_iter().map(row)).collect();
        rows.iter_mut().filter(|_| !has_comments).for_each(|row| _ = row.pop());
        rows
    }

    /// The number in a download's names is none that the import takes.
    fn brightspace(&mut self, column: &Column) -> Option<Rows> {
        let has = |(_, key): &(&str, &str)| self.export.is_some_and(|export| export.headings.find(&[key]).is_some());
        let keys: Vec<_> =
            [("OrgDefinedId", "orgdefinedid"), ("Username", "username")].into_iter().filter(has).collect();
        if keys.is_empty() {
            self.cautions = vec![Caution::NoUsernames];
            return None;
        }
        let known_by = |sheet: &Self, student: &Student| -> Vec<String> {
            keys.iter().map(|(_, key)| sheet.exported(student, &[key]).to_owned()).collect()
        };
        let scored =
            self.scored(column, |sheet, it| Some(known_by(sheet, it).concat()).filter(|it| !folded(it).is_empty()));
        let row = |(graded, _, score): (&Graded, String, String)| {
            [known_by(self, &graded.student), cells([&score, "#"])].concat()
        };
        let headings = keys.iter().map(|(heading, _)| *heading).chain([&column.heading, "End-of-Line Indicator"]);
        Some(std::iter::once(headings.map(str::to_owned).collect()).chain(scored.into_iter().map(row)).collect())
    }

    fn blackboard(&mut self, column: &Column) -> Rows {
        let scored = self.scored(column, |sheet, student| {
            let is_own =
                sheet.export.is_none() && student.handle.system == Some(System::Blackboard) && student.group.is_empty();
            sheet.listing(student).map(|listing| &listing.id).or(is_own.then_some(&student.handle.id)).cloned()
        });
        let rows = scored.into_iter().map(|(_, username, score)| vec![username, score]);
        std::iter::once(cells(["Username", &column.heading])).chain(rows).collect()
    }
}
