//! Builds a C++ program with the sanitizers. The student's makefile is never run.

use std::collections::BTreeSet;

use super::diagnosis::place_in;
use super::game::{Built, STUDENT};
use crate::course::playtest::fault::Fault;
use crate::course::playtest::machine::{BUILT_GAME, File, Machine, Workspace};
use crate::course::playtest::reply::End;
use crate::course::playtest::transcript;
use crate::formats::code::{Code, CodeFile, Language, base_name};
use crate::text::{cause, join_some};

/// Without `-no-pie`, an older sanitizer crashes at random on a newer Linux. A number that grows too large wraps round,
/// as it does when the student plays, since many a sound check of input adds up its digits first.
const FLAGS: &str = "-g1 -O0 -w -Wfatal-errors -pthread -fno-pie -fno-omit-frame-pointer -fsanitize=address,undefined \
                     -fno-sanitize-recover=all -fwrapv -fno-sanitize=signed-integer-overflow -D_GLIBCXX_ASSERTIONS";

/// Each with a name for it. Older libraries brought these headers in unasked, and older compilers forgave more.
const STANDARDS: [(&str, &str); 4] = [
    ("C++17", "-std=gnu++17"),
    (
        "C++11, with the usual headers added",
        "-std=gnu++11 -fpermissive -include algorithm -include climits -include cmath -include cstdint -include cstdlib \
         -include cstring -include ctime -include limits -include string",
    ),
    ("C++20", "-std=gnu++20"),
    ("C++98", "-std=gnu++98 -fpermissive"),
];
/// With this seed our own part of the program leaks on purpose and exits, which shows what the sanitizers can do here.
const SELF_TEST: usize = 0;

struct Builder<'b> {
    workspace: &'b dyn Workspace,
    /// The folders to look for headers in, as flags.
    folders: Vec<String>,
}

enum Failure {
    /// Each with what the compiler said.
    Compiling(String),
    Linking(String),
    /// The compiler broke a cap, or could not run.
    Compiler(End),
}

pub(super) fn build<'b>(code: &'b Code, machine: &'b dyn Machine, notes: &mut Vec<String>) -> Result<Built<'b>, Fault> {
    if !code.files[0].has_main() {
        let fault = Fault::new("the program has no `main`", true, String::new());
        return Err(fault.with_help("Hand in every file of the game, with the one that has `int main()`."));
    }
    let unsure = |detail: String| Fault::new(detail, false, String::new());
    let own = |path: &str, text: &str| File { path: path.into(), bytes: text.into() };
    let sources = code.files.iter().map(|file| own(&format!("{STUDENT}{}", file.path), &file.source.text));
    let ours = [own("empty.cpp", ""), own("steady.cpp", include_str!("steady.cpp"))];
    let files: Vec<File> = sources.chain(ours).chain(other_spellings(code, notes)).collect();
    let workspace = machine.open_workspace(Language::Cpp, &files).map_err(|error| unsure(cause(&error)))?;
    let folders: BTreeSet<&str> = code.files.iter().map(|it| it.path.trim_end_matches(it.file_name())).collect();
    let folders = folders.into_iter().map(|folder| format!("{STUDENT}{folder}")).chain(["spellings/".into()]);
    let builder = Builder { workspace: &*workspace, folders: folders.flat_map(|it| ["-iquote".into(), it]).collect() };

    let all = units(code);
    let listed: Vec<&CodeFile> = all.iter().copied().filter(|file| !file.is_spare).collect();
    let outcome = builder.run(Failure::Compiling, words("-c -fno-pie -o steady.o steady.cpp")).and_then(|()| {
        match builder.build(&listed) {
            Err(Failure::Linking(_)) if listed.len() < all.len() => builder.build(&all),
            outcome => outcome,
        }
    });
    let standard = outcome.map_err(|failure| failure.fault(code))?;
    notes.extend(
        (standard > 0).then(|| format!("it does not compile as C++17, so it was built as {}", STANDARDS[standard].0)),
    );

    let built = Built::new(code, workspace, Vec::new(), machine.caps());
    let test = built
        .start(SELF_TEST)
        .map_err(|error| unsure(format!("the program could not be started: {}", cause(&error))))?
        .game;
    if !test.opening.contains("the sanitizers have started") {
        let said = transcript::render(&[(None::<&str>, format!("{}{}", test.opening, test.report))]);
        return Err(Fault::new("the sanitizers cannot run on this computer", false, said));
    }
    Ok(Built { shows_leaks: test.report.contains("LeakSanitizer: detected"), ..built })
}

/// The files to compile. One that another includes is compiled there.
fn units(code: &Code) -> Vec<&CodeFile> {
    let included: Vec<&str> = code.files.iter().flat_map(CodeFile::includes).map(base_name).collect();
    let is_header = |name: &str| name.rsplit('.').next().is_some_and(|ending| ending.starts_with(['h', 'H']));
    let is_unit = |name: &str| !is_header(name) && !included.iter().any(|it| it.eq_ignore_ascii_case(name));
    code.files.iter().enumerate().filter(|(at, it)| *at == 0 || is_unit(it.file_name())).map(|(_, it)| it).collect()
}

/// Windows and macOS find `space.hpp` when the file is `Space.hpp`, and a download may have flattened the folders.
fn other_spellings(code: &Code, notes: &mut Vec<String>) -> Vec<File> {
    let (mut files, mut respelt) = (Vec::new(), BTreeSet::new());
    for spelling in code.files.iter().flat_map(CodeFile::includes).collect::<BTreeSet<_>>() {
        let meant = code.files.iter().find(|it| it.file_name().eq_ignore_ascii_case(base_name(spelling)));
        let is_inside = spelling.split('/').all(|part| !["", ".", ".."].contains(&part));
        let Some(meant) = meant.filter(|it| is_inside && it.file_name() != spelling) else { continue };
        respelt.extend((meant.file_name() != base_name(spelling)).then(|| format!("`{spelling}`")));
        let text = format!("#include \"{}{STUDENT}{}\"\n", "../".repeat(spelling.split('/').count()), meant.path);
        files.push(File { path: format!("spellings/{spelling}"), bytes: text.into() });
    }
    if !respelt.is_empty() {
        notes.push(format!(
            "the capitals of {} in `#include` are not the file's, which Linux refuses",
            join_some(respelt)
        ));
    }
    files
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

impl Builder<'_> {
    /// Returns the standard that it took. The headers are most of the work, so the files are first compiled as one,
    /// which is several times as fast.
    fn build(&self, units: &[&CodeFile]) -> Result<usize, Failure> {
        let paths = || units.iter().map(|file| format!("{STUDENT}{}", file.path));
        let together: Vec<String> =
            paths().flat_map(|path| ["-include".into(), path]).chain(["empty.cpp".into()]).collect();
        let complaint = match self.compile(&together, "all.o") {
            Ok(standard) => return self.link(vec!["all.o".into()]).map(|()| standard),
            Err(Failure::Compiling(complaint)) => complaint,
            Err(other) => return Err(other),
        };
        // Two files may only clash. The one that was complained of goes first, since it is likely to fail alone too.
        let mut paths: Vec<String> = paths().collect();
        paths.sort_by_key(|path| !complaint.contains(path));
        let objects: Vec<String> = (0..paths.len()).map(|number| format!("{number}.o")).collect();
        let mut oldest = 0;
        for (path, object) in paths.into_iter().zip(&objects) {
            oldest = oldest.max(self.compile(&["-xc++".into(), path], object)?);
        }
        self.link(objects).map(|()| oldest)
    }

    /// Tries each standard, and fails as the first did.
    fn compile(&self, inputs: &[String], object: &str) -> Result<usize, Failure> {
        let mut complaints = Vec::new();
        for (index, (_, flags)) in STANDARDS.iter().enumerate() {
            let arguments = [&words(&format!("{FLAGS} {flags} -c -o {object}")), &self.folders, inputs].concat();
            match self.run(Failure::Compiling, arguments) {
                Err(Failure::Compiling(complaint)) => complaints.push(complaint),
                outcome => return outcome.map(|()| index),
            }
        }
        Err(Failure::Compiling(complaints.swap_remove(0)))
    }

    fn link(&self, objects: Vec<String>) -> Result<(), Failure> {
        self.run(Failure::Linking, [objects, words(&format!("steady.o {FLAGS} -no-pie -o {BUILT_GAME}"))].concat())
    }

    fn run(&self, failure: fn(String) -> Failure, arguments: Vec<String>) -> Result<(), Failure> {
        self.workspace.compile(arguments).map_err(Failure::Compiler)?.map_err(failure)
    }
}

impl Failure {
    fn fault(self, code: &Code) -> Fault {
        let (said, is_linking) = match self {
            Self::Compiling(said) => (said, false),
            Self::Linking(said) => (said, true),
            Self::Compiler(end) => return compiler_broke_down(&end),
        };
        let is_complaint =
            |line: &&str| ["error: ", "undefined reference", "multiple definition"].iter().any(|it| line.contains(it));
        let complaint = said.lines().find(is_complaint).unwrap_or_default();
        let words =
            ["error: ", "): ", ": "].iter().find_map(|it| complaint.split_once(it)).map_or(complaint, |it| it.1);
        let words = ["undefined reference", "multiple definition"]
            .iter()
            .find_map(|it| complaint.find(it))
            .map_or(words, |at| &complaint[at..]);
        let words = words.split("; ").next().unwrap_or_default().replace(['‘', '’', '\''], "`");
        let place = place_in(complaint, code).or_else(|| said.lines().find_map(|line| place_in(line, code)));

        let lacks_a_header = words.contains("No such file") || words.contains("file not found");
        let is_own_header = code.files.iter().flat_map(CodeFile::includes).any(|it| words.contains(it));
        let is_of_a_library =
            is_linking && words.starts_with("undefined") && !words.contains(['(', ':']) && !words.contains(" for ");
        let lacks = if said.contains("asan") && said.contains("cannot find") {
            Some("this compiler has no sanitizers. Install its `libasan` and `libubsan` packages".to_owned())
        } else if (lacks_a_header && !is_own_header) || is_of_a_library || words.contains("_s` was not declared") {
            Some(format!("the program needs a library or a system that this computer lacks: {words}"))
        } else {
            place
                .is_none()
                .then_some("the compiler failed, and did not name a line of the program".to_owned())
                .filter(|_| !is_linking || words.is_empty())
        };
        let help = match is_linking {
            true if words.starts_with("undefined") => {
                "Define each function that a class declares, and hand in every file."
            }
            true => "Define each function and each global variable in one `.cpp` file only.",
            false => "Fix this first error, and compile again.",
        };
        let fault = match lacks {
            Some(detail) => Fault::new(detail, false, transcript::render(&[(None::<&str>, said.replace(STUDENT, ""))])),
            None => Fault::new(format!("the program does not compile: {words}"), true, String::new()).with_help(help),
        };
        fault.within(place)
    }
}

pub(super) fn compiler_broke_down(end: &End) -> Fault {
    let what = match end {
        End::Unsupported(cause) => format!("could not run: {cause}"),
        End::OutOfMemory => "ran out of memory".into(),
        End::Stuck | End::TimedOut | End::Waiting => "ran out of time".into(),
        End::Exited | End::Crashed(_) | End::Flooded => "broke down".into(),
    };
    Fault::new(format!("the compiler {what}"), false, String::new())
}
