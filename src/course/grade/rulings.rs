//! `marks.csv`: the instructor's last word on each student. It is only ever read.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::caution::Caution;
use super::class::Student;
use super::people::{folded, id_key, may_be_one_person, one_line, orders, squashed};
use super::points::Points;
use super::rubric::{Criterion, Rubric};
use super::table::{Headings, Row, Table, TableError, as_typed};
use crate::text::{did_you_mean, excerpt, guess, join_some, name_key};

/// The columns that are no criteria.
pub(super) const COLUMNS: [&str; 8] = ["student", "id", "file", "start", "villain", "score", "comment", "version"];
/// The rest of `grades.csv`, so that a copy of it can serve.
const IGNORED: &str =
    "status outof late kind errors warnings notes feedback group failedchecks undecided similarto madewith";

/// What the instructor has said about one student.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ruling {
    pub settled: Settled,
    /// By the name of the criterion.
    pub(super) points: BTreeMap<String, Points>,
    pub(super) score: Option<Points>,
    pub(super) comment: String,
    /// The version of the work that was marked, where the row has it.
    pub(super) version: String,
    /// The student's own row among [`Rulings::rows`], and their group's.
    pub(super) rows: [Option<usize>; 2],
}

/// The doubts that a ruling settles. These change what is checked, and not just the points.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Settled {
    pub(super) file: Option<String>,
    pub(super) start: Option<String>,
    pub(super) villain: Option<String>,
}

#[derive(Default)]
pub(crate) struct Rulings {
    /// Those that are understood are spelt as [`COLUMNS`] and [`heading_of`] spell them.
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<Row>,
    /// One for each student of the class, or none if there is no file.
    of_students: Vec<Ruling>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RulingError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("it has two columns called `{0}`")]
    TwoColumns(String),
    #[error("row {0} has more cells than there are headings. Put quotes round a cell that has a comma in it")]
    TooManyCells(usize),
    #[error("row {0} does not say whom it is for. Fill in `student` or `id`")]
    Nobody(usize),
    #[error("row {row} could be for {students}. Tell them apart in a column called `id`")]
    Namesakes { row: usize, students: String },
    #[error("row {row} names {name}, but the id {id} is not theirs. Correct one of the two, or clear it")]
    WrongId { row: usize, name: String, id: String },
    #[error("rows {0} and {1} are both for {2}. Make them one row")]
    TwoRows(usize, usize, String),
    #[error("row {row} has `{text}` under `{heading}`. Write a number of points, such as `10` or `2.5`")]
    NotPoints { row: usize, heading: String, text: String },
    #[error("row {row} gives {points} for `{heading}`, which is worth {most}. For extra credit, fill in `score`")]
    TooManyPoints { row: usize, heading: String, points: Points, most: Points },
}

/// A criterion's column. It may have the name of one of the other columns.
pub(super) fn heading_of(criterion: &str) -> String {
    if COLUMNS.contains(&squashed(criterion).as_str()) { format!("{criterion} points") } else { criterion.into() }
}

impl Ruling {
    /// Whether it says anything that depends on what was handed in.
    pub(super) fn judges(&self) -> bool {
        self.settled != Settled::default()
            || !self.points.is_empty()
            || self.score.is_some()
            || !self.comment.is_empty()
    }

    /// A member's own row comes before the group's, cell by cell.
    fn or(self, group: Self) -> Self {
        let either = |own: String, other| if own.is_empty() { other } else { own };
        let (own, shared) = (self.settled, group.settled);
        Self {
            settled: Settled {
                file: own.file.or(shared.file),
                start: own.start.or(shared.start),
                villain: own.villain.or(shared.villain),
            },
            points: group.points.into_iter().chain(self.points).collect(),
            score: self.score.or(group.score),
            comment: either(self.comment, group.comment),
            version: either(self.version, group.version),
            rows: [self.rows[0], group.rows[0]],
        }
    }
}

impl Rulings {
    pub fn read(
        bytes: &[u8],
        students: &[Student],
        rubrics: &[Rubric],
        cautions: &mut Vec<Caution>,
    ) -> Result<Self, RulingError> {
        let has_names = |headings: &Headings| headings.find(&["student", "id", "name"]).is_some();
        let Table { headings, rows } = Table::read(bytes, has_names)?;
        let criteria: Vec<&Criterion> = rubrics.iter().flat_map(|rubric| &rubric.criteria).collect();
        let headings = spelt_as_usual(&headings, &criteria, cautions)?;
        let mut rulings = Self { headings, rows, of_students: Vec::new() };
        let directory = Directory::of(students);
        let mut found = vec![[const { None::<Ruling> }; 2]; students.len()];
        for (place, row) in rulings.rows.iter().enumerate() {
            let ruling = Ruling { rows: [Some(place), None], ..rulings.ruling_in(row, &criteria)? };
            let [name, id] = ["student", "id"].map(|heading| rulings.cell(row, heading));
            let (meant, is_group) = directory.find(name, id, row.number)?;
            cautions.extend(directory.caution(name, id, &meant, row.number).filter(|_| !is_group));
            for student in meant {
                if let Some(earlier) = found[student][usize::from(is_group)].replace(ruling.clone()) {
                    let first = earlier.rows[0].map_or(0, |place| rulings.rows[place].number);
                    return Err(RulingError::TwoRows(first, row.number, students[student].name.clone()));
                }
            }
        }
        let merged = |[own, group]: [Option<Ruling>; 2]| own.unwrap_or_default().or(group.unwrap_or_default());
        rulings.of_students = found.into_iter().map(merged).collect();
        Ok(rulings)
    }

    /// For the student at this place in the class.
    pub fn of(&self, place: usize) -> Ruling {
        self.of_students.get(place).cloned().unwrap_or_default()
    }

    pub fn rows_read(&self) -> usize {
        self.rows.len()
    }

    fn cell<'r>(&self, row: &'r Row, heading: &str) -> &'r str {
        as_typed(row.cell(self.headings.iter().position(|own| own == heading)))
    }

    fn ruling_in(&self, row: &Row, criteria: &[&Criterion]) -> Result<Ruling, RulingError> {
        if row.cells.iter().skip(self.headings.len()).any(|cell| !cell.trim().is_empty()) {
            return Err(RulingError::TooManyCells(row.number));
        }
        let text = |heading| Some(one_line(self.cell(row, heading))).filter(|text| !text.is_empty());
        let points_under = |heading: &str| match self.cell(row, heading) {
            "" => Ok(None),
            text => Points::parse_rounding(text).map(Some).ok_or_else(|| RulingError::NotPoints {
                row: row.number,
                heading: heading.into(),
                text: excerpt(text).into(),
            }),
        };
        let mut given = BTreeMap::new();
        for criterion in criteria {
            let (heading, most) = (heading_of(&criterion.name), criterion.points);
            match points_under(&heading)? {
                Some(points) if points > most => {
                    return Err(RulingError::TooManyPoints { row: row.number, heading, points, most });
                }
                points => given.extend(points.map(|points| (criterion.name.clone(), points))),
            }
        }
        Ok(Ruling {
            settled: Settled { file: text("file"), start: text("start"), villain: text("villain") },
            points: given,
            score: points_under("score")?,
            comment: self.cell(row, "comment").replace("\r\n", "\n").replace('\r', "\n"),
            version: text("version").unwrap_or_default(),
            rows: [None; 2],
        })
    }
}

fn spelt_as_usual(
    headings: &Headings,
    criteria: &[&Criterion],
    cautions: &mut Vec<Caution>,
) -> Result<Vec<String>, RulingError> {
    let known: Vec<String> =
        COLUMNS.map(str::to_owned).into_iter().chain(criteria.iter().map(|it| heading_of(&it.name))).collect();
    // In `grades.csv`, `feedback` is the path of a page. Anywhere else it is meant for the student.
    let is_ignored = |key: &str| {
        IGNORED.split(' ').any(|it| it == key) && (key != "feedback" || headings.find(&["outof"]).is_some())
    };
    let mut usual = Vec::new();
    for heading in &headings.0 {
        let typed = as_typed(heading.trim());
        let by =
            |key: fn(&str) -> String| known.iter().find(|known| key(known) == key(typed) && !key(typed).is_empty());
        let meant = by(name_key).or_else(|| by(squashed)).map(String::as_str).or(match squashed(typed).as_str() {
            "name" if headings.find(&["student"]).is_none() => Some("student"),
            "comments" => Some("comment"),
            _ => None,
        });
        match meant {
            Some(meant) if usual.iter().any(|it| it == meant) => return Err(RulingError::TwoColumns(meant.into())),
            None if !typed.is_empty() && !is_ignored(&squashed(typed)) => {
                let guess = did_you_mean(match squashed(typed).as_str() {
                    "grade" | "mark" | "marks" | "points" | "total" => Some("score"),
                    "feedback" | "feedbackcomments" => Some("comment"),
                    _ => guess(typed, known.iter().map(String::as_str)).map(|it| it.name),
                });
                cautions.push(Caution::UnknownColumn { heading: excerpt(typed).into(), guess });
            }
            _ => {}
        }
        usual.push(meant.unwrap_or(typed).to_owned());
    }
    Ok(usual)
}

type Places = FxHashMap<String, Vec<usize>>;

/// Whom a name or an id may mean.
struct Directory<'s> {
    students: &'s [Student],
    ids: Places,
    /// As `grades.csv` has them.
    names: Places,
    groups: Places,
    /// In any order, without accents, as the download has them, or as a spreadsheet saves a name that is a number.
    loose_names: Places,
}

impl<'s> Directory<'s> {
    fn of(students: &'s [Student]) -> Self {
        let index = |keys: fn(&Student) -> Vec<String>| {
            let mut places = Places::default();
            for (place, student) in students.iter().enumerate() {
                for key in keys(student).into_iter().filter(|key| !key.is_empty()) {
                    let meant = places.entry(key).or_default();
                    meant.extend((meant.last() != Some(&place)).then_some(place));
                }
            }
            places
        };
        Self {
            students,
            ids: index(|student| vec![id_key(&student.id)]),
            names: index(|student| vec![name_key(&student.name)]),
            groups: index(|student| vec![folded(&student.group)]),
            loose_names: index(|it| {
                orders(&it.name).iter().chain([&it.handle.name, &id_key(&it.name)]).map(|name| folded(name)).collect()
            }),
        }
    }

    fn named(&self, name: &str) -> Option<&Vec<usize>> {
        let exact = self.names.get(&name_key(name));
        exact.or_else(|| self.loose_names.get(&folded(name))).or_else(|| self.ids.get(&id_key(name)))
    }

    /// What to say of a row that is for nobody, or whose id took it to someone of quite another name.
    fn caution(&self, name: &str, id: &str, meant: &[usize], row: usize) -> Option<Caution> {
        let (is_known, shown) = (self.named(name).is_some(), excerpt(name).into());
        match *meant {
            [] if is_known => Some(Caution::UnknownId { row, student: shown, id: excerpt(id).into() }),
            [] => {
                let names = self.students.iter().map(|it| it.name.as_str());
                let student = if name.is_empty() { excerpt(id).into() } else { shown };
                Some(Caution::UnknownStudent {
                    row,
                    student,
                    guess: did_you_mean(guess(name, names).map(|it| it.name)),
                })
            }
            [place] if !is_known && !name.is_empty() && !may_be_one_person(name, &self.students[place].name) => {
                Some(Caution::OtherName { row, name: shown, student: self.students[place].name.clone() })
            }
            _ => None,
        }
    }

    /// The students that a row is for, and whether it names their group.
    fn find(&self, name: &str, id: &str, row: usize) -> Result<(Vec<usize>, bool), RulingError> {
        if name.is_empty() && id.is_empty() {
            return Err(RulingError::Nobody(row));
        }
        let exact = self.names.get(&name_key(name));
        if let Some(members) = self.groups.get(&folded(name)).filter(|_| exact.is_none()) {
            return Ok((members.clone(), true));
        }
        let named = self.named(name);
        let is_without_id = |named: &[usize]| named.iter().all(|&place| self.students[place].id.is_empty());
        let meant: Vec<usize> = match (named, self.ids.get(&id_key(id))) {
            (Some(named), Some(numbered)) => named.iter().copied().filter(|place| numbered.contains(place)).collect(),
            // A namesake who has left the class must not pass their mark on.
            (Some(named), None) if !id.is_empty() && !is_without_id(named) => return Ok((Vec::new(), false)),
            (Some(named), None) => {
                // Work that fits no one row of the roster has a row with the same name and no id.
                let bare: Vec<usize> = named.iter().copied().filter(|&place| is_without_id(&[place])).collect();
                if bare.len() == 1 { bare } else { named.clone() }
            }
            (None, Some(numbered)) => numbered.clone(),
            (None, None) => return Ok((Vec::new(), false)),
        };
        let shown = |&place: &usize| format!("{} (id {})", self.students[place].name, self.students[place].id);
        match meant[..] {
            [] => Err(RulingError::WrongId { row, name: excerpt(name).into(), id: excerpt(id).into() }),
            [_] => Ok((meant, false)),
            _ => Err(RulingError::Namesakes { row, students: join_some(meant.iter().map(shown)) }),
        }
    }
}
