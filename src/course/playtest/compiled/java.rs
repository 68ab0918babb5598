//! Builds a Java program, with its chance drawn from the seed of the game.

use super::cpp::compiler_broke_down;
use super::diagnosis::place_in;
use super::game::{Built, STUDENT};
use crate::course::playtest::fault::Fault;
use crate::course::playtest::machine::{File, Machine};
use crate::formats::code::{Code, CodeFile, Language, Node};
use crate::text::cause;

/// Tokens of the student's, and what is compiled in their place.
const STEADIED: [(&[&str], &str); 7] = [
    (&["java", ".", "lang", ".", "Math", ".", "random", "(", ")"], "roomwright.Steady.random()"),
    (&["Math", ".", "random", "(", ")"], "roomwright.Steady.random()"),
    (&["new", "Random", "(", ")"], "new Random(roomwright.Steady.seed())"),
    (&["new", "java", ".", "util", ".", "Random", "(", ")"], "new java.util.Random(roomwright.Steady.seed())"),
    (&["System", ".", "currentTimeMillis", "(", ")"], "roomwright.Steady.milliseconds()"),
    (&["System", ".", "exit", "("], "roomwright.Steady.exit("),
    (&["Thread", ".", "sleep", "("], "roomwright.Steady.sleep("),
];

pub(super) fn build<'b>(code: &'b Code, machine: &'b dyn Machine) -> Result<Built<'b>, Fault> {
    let own = |file: &CodeFile| File { path: format!("{STUDENT}{}", file.path), bytes: steadied(file).into() };
    let ours = File { path: "Steady.java".into(), bytes: include_str!("Steady.java").into() };
    let files: Vec<File> = code.files.iter().map(own).chain([ours]).collect();
    let workspace = machine.open_workspace(Language::Java, &files);
    let workspace = workspace.map_err(|error| Fault::new(cause(&error), false, String::new()))?;
    let flags = ["-encoding", "UTF-8", "-proc:none", "-nowarn", "-Xmaxerrs", "1", "-d", "build"].map(String::from);
    let arguments = flags.into_iter().chain(files.into_iter().map(|file| file.path)).collect();
    workspace
        .compile(arguments)
        .map_err(|end| compiler_broke_down(&end))?
        .map_err(|said| does_not_compile(&said, code))?;

    let Some(main) = code.methods().find(|method| method.name() == "main") else {
        let fault = Fault::new("the program has no `main`", true, String::new());
        return Err(fault.with_help("Start the game in `public static void main(String[] args)`."));
    };
    Ok(Built::new(code, workspace, vec!["roomwright.Steady".into(), main.class(code)], machine.caps()))
}

/// Every line keeps its number.
fn steadied(file: &CodeFile) -> String {
    let (text, tokens): (_, Vec<Node<'_>>) = (&file.source.text, file.tree.tokens().collect());
    let words: Vec<&str> = tokens.iter().map(|token| token.text()).collect();
    let (mut steadied, mut copied) = (String::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        let start = token.span().start as usize;
        let is_free = start >= copied && (at == 0 || words[at - 1] != ".");
        let Some((old, new)) = STEADIED.iter().find(|(old, _)| is_free && words[at..].starts_with(old)) else {
            continue;
        };
        let end = tokens[at + old.len() - 1].span().end as usize;
        steadied.extend([&text[copied..start], new, &"\n".repeat(text[start..end].matches('\n').count())]);
        copied = end;
    }
    steadied + &text[copied..]
}

fn does_not_compile(said: &str, code: &Code) -> Fault {
    let complaint = said.lines().find(|line| line.contains("error: ")).unwrap_or(said.trim());
    let symbol = said.lines().find_map(|line| line.trim().strip_prefix("symbol:")).map(|it| format!(": {}", it.trim()));
    let words =
        format!("{}{}", complaint.split_once("error: ").map_or(complaint, |it| it.1), symbol.unwrap_or_default());
    let place = place_in(complaint, code);
    let needs_more = ["not supported in", "preview feature", "package javafx"].iter().any(|sign| words.contains(sign));
    if place.is_none() || needs_more {
        return Fault::new(format!("this Java could not compile the program: {words}"), false, String::new())
            .within(place);
    }
    let fault = Fault::new(format!("the program does not compile: {words}"), true, String::new());
    fault.with_help("Fix this first error, and compile again.").within(place)
}
