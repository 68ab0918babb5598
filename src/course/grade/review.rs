//! Why a submission has no score until a person has looked at it.

use crate::diagnostic::Rule;
use crate::formats::Format;
use crate::game::model::Kind;
use crate::limits;
use crate::text::join;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum NoScore {
    #[error("nothing was handed in")]
    NothingHandedIn,
    #[error("the zip that was handed in is empty")]
    EmptyZip,
    #[error("{0} is empty")]
    EmptyFile(String),
    #[error("there is no {endings} file and no C++ or Java, only {0}", endings = Format::readable_endings())]
    NothingToGrade(String),
    #[error("there is no drawn map ({endings}), only {0}", endings = Format::map_endings())]
    NoDrawnMap(String),
    #[error("there are more than {} documents and pictures", limits::STUDENT_DOCUMENTS)]
    TooManyDocuments,
    #[error("{0}")]
    NeedsAPerson(String),
    #[error("there is more than one file to grade: {0}")]
    SeveralFiles(String),
    #[error("there are more than {} designs, programs and zips", limits::STUDENT_FILES)]
    TooManyFiles,
    #[error("there are more than {} files or {} MiB of C++ and Java", limits::CODE_FILES, limits::CODE_BYTES >> 20)]
    TooMuchCode,
    #[error("cannot read {file}: {cause}")]
    Unreadable { file: String, cause: String },
    #[error("{file} does not load ({place}: {fault})")]
    DoesNotLoad { file: String, place: String, fault: String },
    #[error("{file} could not be read: {reason}")]
    NoMap { file: String, reason: String },
    #[error("{file} cannot be played, and loses the points for that. The rest could not be checked: {reason}")]
    NeitherPlayedNorRead { file: String, reason: String },
    #[error("{file} is a {}, and the assignment asks for a {}", found.name(), wanted.name())]
    OtherKind { file: String, found: Kind, wanted: Kind },
    #[error("the search ran out of budget before it could decide {}", join(.0.iter().map(|it| format!("`{it}`")), "or"))]
    OutOfBudget(Vec<Rule>),
    #[error("the marks name the file {name}, but there is only {files}")]
    NoSuchFile { name: String, files: String },
    #[error("{0} is no program, and the assignment asks for one")]
    NotAProgram(String),
    #[error("{} {} marked by hand", join(.0.iter().map(|it| format!("`{it}`")), "and"), if .0.len() == 1 { "is" } else { "are" })]
    ByHand(Vec<String>),
    #[error("the playtest was inconclusive: {0}")]
    Inconclusive(String),
    #[error("`{0}` needs a program that can be playtested")]
    NoProgram(String),
    #[error("Roomwright failed on this submission, which is a bug")]
    Bug,
}
