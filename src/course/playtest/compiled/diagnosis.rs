//! Reads the report of a sanitizer, of the C++ library or of Java, and says it in plain words on the student's line.

use super::game::{Built, Game, STUDENT};
use crate::course::playtest::check::Check;
use crate::course::playtest::fault::{Fault, FaultKind};
use crate::course::playtest::reply::End;
use crate::formats::code::{Code, Language};
use crate::text::excerpt;

const UNSET: &str = "Give every member a value in the constructor. A pointer that leads nowhere should be `nullptr`.";
const CHECK_THE_INDEX: &str = "Check that the index is from 0 to one less than the size before you use it.";
const CHECK_FOR_NULL: &str = "Give every pointer a value, and check that it is not `nullptr` before you use it.";

/// A sign in a sanitizer's report, what the program did, and what to do about it.
const MEMORY_ERRORS: [(&str, &str, &str); 17] = [
    ("heap-use-after-free", "uses an object that it has already deleted", "Delete an object only after its last use."),
    ("double-free", "deletes the same object twice", "Let one owner delete each object, and only once."),
    (
        "new-delete-type-mismatch",
        "deletes an object through a pointer to a base class that has no virtual destructor",
        "Give the base class a virtual destructor, as in `virtual ~Space() {}`.",
    ),
    (
        "alloc-dealloc-mismatch",
        "frees memory in the wrong way",
        "Match `new` with `delete`, and `new[]` with `delete[]`.",
    ),
    ("not malloc()-ed", "deletes something that was not made with `new`", "Delete only what `new` has made."),
    ("buffer-overflow", "reaches past the end of an array", CHECK_THE_INDEX),
    ("buffer-underflow", "reaches before the start of an array", CHECK_THE_INDEX),
    ("out of bounds", "uses an index that is outside an array", CHECK_THE_INDEX),
    (
        "stack-use-after",
        "uses a local variable that no longer exists",
        "Do not keep a pointer to a local variable. Make the object a member, or make it with `new`.",
    ),
    ("stack-overflow", "calls a function again and again until it runs out of room", "Use a loop, and not a call."),
    ("null pointer", "uses a null pointer", CHECK_FOR_NULL),
    ("0xbebebebe", "uses a pointer that was never given a value", UNSET),
    ("not a valid value for type", "reads a variable that was never given a value", UNSET),
    (
        "does not point to an object of type",
        "uses an object that is not yet built, is already deleted, or is of another type",
        "Use a member only after its constructor has run, and cast a pointer only to the type that it points to.",
    ),
    ("without returning a value", "reaches the end of a function without a `return`", "Return a value on every path."),
    ("division by zero", "divides by zero", "Check that the number after `/` or `%` is not 0."),
    ("SEGV", "uses a pointer that leads nowhere", CHECK_FOR_NULL),
];

/// A sign in the name or the message of an exception, and what to do about it.
const EXCEPTIONS: [(&str, &str); 6] = [
    (
        "what():  sto",
        "`stoi` throws for text that is no number, and for a number that is too long. Check the text first.",
    ),
    ("InputMismatchException", "Check `hasNextInt()` before `nextInt()`, or read a line and check its digits."),
    ("NumberFormatException", "Check that the text has only digits, and not too many, before you parse it."),
    ("StringIndexOutOfBounds", "Check the length of the text before you use one of its letters. It may be empty."),
    ("IndexOutOfBounds", CHECK_THE_INDEX),
    ("out_of_range", CHECK_THE_INDEX),
];

#[derive(Clone, Debug)]
pub(super) struct Trouble {
    kind: Kind,
    /// The file and the line.
    pub place: Option<(usize, u32)>,
}

#[derive(Clone, Debug)]
enum Kind {
    /// Each with what the program does, and the help.
    Memory(String, &'static str),
    Crash(String, &'static str),
    Leak,
    /// All that is known is how the game ended.
    Breakdown,
}

impl Trouble {
    pub fn of(game: &Game, built: &Built<'_>) -> Option<Self> {
        let report = game.report.as_str();
        let line_with = |sign: &str| report.lines().find(|line| line.contains(sign));
        let after = |sign: &str| line_with(sign)?.split_once(sign).map(|(_, rest)| excerpt_of(rest));
        let help = EXCEPTIONS.iter().find(|(sign, _)| report.contains(sign)).map(|it| it.1);
        let help = help.unwrap_or("Type these answers yourself, and look at the values that this line uses.");
        let kind = match game.end {
            End::Waiting => return None,
            End::Flooded | End::Stuck | End::TimedOut | End::Unsupported(_) => Kind::Breakdown,
            _ if report.contains("HeadlessException") => return Some(Self { kind: Kind::Breakdown, place: None }),
            _ if let Some(name) = after("throwing an instance of ") => {
                let what = after("what():").map(|what| format!(" ({what})")).unwrap_or_default();
                Kind::Crash(format!("crashed with `{}`{what}", name.trim_matches('\'')), help)
            }
            _ if let Some(words) = after("Exception in thread \"main\" ") => Kind::Crash(
                format!("crashed with `{}`", words.trim_start_matches("java.lang.").trim_start_matches("java.util.")),
                help,
            ),
            _ if line_with(": Assertion ").is_some_and(|line| !line.contains(STUDENT)) => {
                Kind::Memory("reaches outside a container, or into an empty one".into(), CHECK_THE_INDEX)
            }
            _ if report.contains("Sanitizer: ABRT") => Kind::Crash("stopped itself with `abort`".into(), help),
            _ if report.contains("LeakSanitizer: detected") => Kind::Leak,
            _ if let Some(line) = line_with(": runtime error: ").or(line_with("ERROR: AddressSanitizer")) => {
                let own = line.rsplit_once("error: ").or(line.rsplit_once("Sanitizer: ")).map_or(line, |it| it.1);
                match MEMORY_ERRORS.iter().find(|(sign, ..)| line.contains(sign)) {
                    Some(&(_, does, help)) => Kind::Memory(does.into(), help),
                    None => {
                        Kind::Memory(format!("does something that C++ leaves undefined: {}", excerpt_of(own)), help)
                    }
                }
            }
            End::Exited => return None,
            End::Crashed(_) | End::OutOfMemory => Kind::Breakdown,
        };
        Some(Self { kind, place: report.lines().find_map(|line| place_in(line, built.code)) })
    }

    pub fn check(&self, game: &Game) -> Check {
        let is_valid = game.turns.last().is_none_or(|it| it.is_offered) && game.turns.iter().all(|it| !it.is_bad);
        match self.kind {
            Kind::Memory(..) => Check::Memory,
            Kind::Leak => Check::Leaks,
            Kind::Crash(..) | Kind::Breakdown if is_valid => Check::ValidInput,
            Kind::Crash(..) | Kind::Breakdown => Check::BadInput,
        }
    }

    pub fn fault(&self, game: &Game, built: &Built<'_>) -> Fault {
        let (when, transcript) = (game.when(), game.transcript());
        let fault = match &self.kind {
            Kind::Memory(does, help) | Kind::Crash(does, help) => {
                Fault::new(format!("{when} the program {does}"), true, transcript).with_help(*help)
            }
            Kind::Leak => Fault::new("the game ends without freeing what this line makes with `new`", true, transcript)
                .with_help("Delete each object before the game ends, as in the destructor of the class that owns it."),
            Kind::Breakdown => {
                let windowed = End::Unsupported("it opens a window".into());
                let end = if game.report.contains("HeadlessException") { &windowed } else { &game.end };
                let fault = Fault::of_breakdown(end, &when, built.caps, || transcript.clone());
                let mut fault =
                    fault.unwrap_or_else(|| Fault::new(format!("{when} the program broke down"), false, transcript));
                fault.help = loop_help(end, self.check(game), built.code.language).map(Into::into);
                fault
            }
        };
        fault.of_kind(FaultKind::Breakdown).within(self.place)
    }
}

fn loop_help(end: &End, check: Check, language: Language) -> Option<&'static str> {
    matches!(end, End::Flooded | End::Stuck).then_some(match (check, language) {
        (Check::BadInput, Language::Cpp) => {
            "When `cin >>` fails, it fails again until you call `cin.clear()` and throw the line away with `cin.ignore`."
        }
        (Check::BadInput, Language::Java) => "When `nextInt()` fails, the text is still there. Read past it with `next()`.",
        _ => "Look for a loop here that never reads input and never ends.",
    })
}

fn excerpt_of(text: &str) -> String {
    if text.trim().len() <= 120 { text.trim().into() } else { excerpt(text.trim()).into() }
}

/// The student's file and line in a message of a compiler, or in one frame of a stack.
pub(super) fn place_in(line: &str, code: &Code) -> Option<(usize, u32)> {
    let is_java_frame = line.trim_start().starts_with("at ") && !line.contains('/') && !line.contains("at roomwright.");
    let own = if is_java_frame { line } else { &line[line.find(STUDENT)?..] };
    let places = code.files.iter().enumerate().flat_map(|(index, file)| {
        ['/', '('].into_iter().filter_map(move |before| {
            let name = format!("{before}{}:", file.file_name());
            let (at, rest) = own.find(&name).map(|at| (at, &own[at + name.len()..]))?;
            Some((at, index, rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?))
        })
    });
    places.min().map(|(_, file, line)| (file, line))
}
