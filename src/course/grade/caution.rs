//! What the instructor must know about the class as a whole, though it did not stop the grading.

use crate::text::{count, join_some};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Caution {
    #[error("the students' work was taken from inside {0}/")]
    Unwrapped(String),
    #[error(
        "{} may be several students, since there is work in several folders inside. If so, grade each by itself",
        join_some(.0)
    )]
    MayBeSeveral(Vec<String>),
    #[error(
        "the download does not say how its names are encoded, so these may be garbled: {}. Zipping the folder again \
         on the computer that it came from, with UTF-8 names, puts them right",
        join_some(.0)
    )]
    GarbledNames(Vec<String>),
    #[error("submission_metadata.yml cannot be read ({0}), so the submissions have numbers and no names")]
    NoMetadata(String),
    #[error("each C++ file here was taken for a student of its own. Put each student's files in a folder or a zip")]
    LooseCode,
    #[error("Canvas's Test Student was left out")]
    TestStudent,
    #[error("these rows of the roster name no student, and were left out: {}", join_some(.0))]
    RowsLeftOut(Vec<usize>),
    #[error("these could not be matched to one student of the roster: {}", join_some(.0))]
    Unmatched(Vec<String>),
    #[error(
        "these look like groups, whose members are not known, so not every member gets the mark: {}",
        join_some(.0)
    )]
    UnknownGroups(Vec<String>),
    #[error(
        "Canvas cannot import the grades of an anonymous assignment, so canvas.csv leaves them out. Type them into \
         SpeedGrader, where each student's address has the id that grades.csv shows"
    )]
    Anonymous,
    #[error(
        "{file} has the scores out of {out_of}, and {system} will take them as they are, whatever the assignment is \
         worth"
    )]
    NoScale { file: &'static str, system: &'static str, out_of: String },
    #[error("the roster has several assignments, and none is called `{title}`: {}", join_some(.columns))]
    WhichColumn { title: String, columns: Vec<String> },
    #[error(
        "brightspace.csv was not written, since it needs the usernames or ids that only an export of the grades has"
    )]
    NoUsernames,
    #[error("the assignment's column is not known, so {file} will make a new one called `{title}`, which holds text")]
    NewColumn { file: &'static str, title: String },
    #[error(
        "Moodle numbers teams and students alike, and only its grading worksheet tells them apart. If teams handed in \
         this work, moodle.csv and moodle-feedback.zip would reach the wrong students"
    )]
    MayBeTeams,
    #[error("{file} leaves out those whom {system} would not know, or could take for someone else: {}", join_some(.students))]
    LeftOut { file: &'static str, system: &'static str, students: Vec<String> },
    #[error(
        "{file} has nothing for {}, so send them their pages from feedback/: {}",
        count(.students.len(), "student"), join_some(.students)
    )]
    NotReturnable { file: &'static str, students: Vec<String> },
    #[error(
        "{} not run, so nothing was tested of how a game plays: whether it starts, crashes, ends, refuses mistakes or \
         shows its status. The points for playing were given untested",
        if *.0 == 1 { "1 program was".to_owned() } else { format!("{} programs were", .0) }
    )]
    NotPlayed(usize),
    #[error("the marks have a column `{heading}`, which is no criterion and was not used.{guess}")]
    UnknownColumn { heading: String, guess: String },
    #[error("row {row} of the marks is for `{student}`, who is not in this class, so it was not used.{guess}")]
    UnknownStudent { row: usize, student: String, guess: String },
    #[error("row {row} of the marks is for `{student}`, but nobody has the id {id}, so it was not used")]
    UnknownId { row: usize, student: String, id: String },
    #[error("row {row} of the marks names `{name}`, and was used for {student}, whose id it has")]
    OtherName { row: usize, name: String, student: String },
    #[error("{file} leaves out those whom the gradebook shows as excused: {}", join_some(.students))]
    Excused { file: &'static str, students: Vec<String> },
    #[error("importing {file} will replace a different grade that these have in the gradebook: {}", join_some(.students))]
    Replaces { file: &'static str, students: Vec<String> },
    #[error("every one of your marks was given to other work, so they may be those of another assignment")]
    OtherAssignment,
    #[error("the students' work was taken from inside {}", join_some(.0))]
    Sections(Vec<String>),
    #[error("these have a score above the full marks, which a gradebook may refuse or cap: {}", join_some(.0))]
    AboveFullMarks(Vec<String>),
    #[error(
        "these have handed in other work since you marked them, and your marks still count: {}. Look again, then \
         change the row or press Keep in report.html",
        join_some(.0)
    )]
    Resubmitted(Vec<String>),
}

impl Caution {
    /// The caution about these names, unless there are none.
    pub fn about<T>(kind: fn(Vec<T>) -> Self, names: impl IntoIterator<Item = T>) -> Option<Self> {
        Some(names.into_iter().collect::<Vec<_>>()).filter(|names| !names.is_empty()).map(kind)
    }
}
