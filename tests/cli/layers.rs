//! The source keeps to the layers that `docs/architecture.md` describes.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::support::repository;

/// Each may use only those before it.
const LAYERS: [&str; 10] =
    ["text", "limits", "game", "diagnostic", "formats", "proof", "output", "course", "api", "host"];

struct SourceFile {
    path: PathBuf,
    /// Such as `["proof", "solve", "win"]`.
    module: Vec<String>,
    /// Without comments and unit tests.
    code: String,
}

fn source_files() -> Vec<SourceFile> {
    let root = repository("src");
    let paths = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: PathBuf| {
        let parts = path.strip_prefix(&root).unwrap().with_extension("");
        let module: Vec<String> = parts.iter().map(|it| it.to_str().unwrap().into()).filter(|it| it != "mod").collect();
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
        SourceFile { path, module, code }
    };
    let is_product = |file: &SourceFile| {
        !file.module.iter().any(|part| ["tests", "testing", "lib", "main"].contains(&part.as_str()))
    };
    let files: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "rs")).map(read).filter(is_product).collect();
    assert!(files.len() > 100);
    files
}

/// The names that follow a prefix, such as `a` and `b` in `super::a::X` and `super::{b, Y}`.
fn named_after(code: &str, prefix: &str) -> BTreeSet<String> {
    let word = |text: &str| text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap().into();
    let names = |rest: &str| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').map(word).collect(),
        None => vec![word(rest)],
    };
    code.split(prefix).skip(1).flat_map(names).collect()
}

#[test]
fn no_layer_uses_one_above_it() {
    for SourceFile { path, module, code } in source_files() {
        let own = LAYERS.iter().position(|layer| *layer == module[0]);
        let above = &LAYERS[own.unwrap_or_else(|| panic!("{} is in no layer", path.display())) + 1..];
        let used = named_after(&code, "crate::");
        assert_eq!(above.iter().find(|layer| used.contains(**layer)), None, "{}", path.display());
    }
}

#[test]
fn no_two_neighbours_import_each_other() {
    let mut imports = BTreeSet::new();
    for SourceFile { module, code, .. } in source_files() {
        for (depth, own) in module.iter().enumerate().skip(1) {
            let parent = module[..depth].join("::");
            let mut used = named_after(&code, &format!("crate::{parent}::"));
            used.extend(named_after(&code, "super::").into_iter().filter(|_| depth + 1 == module.len()));
            imports.extend(used.into_iter().map(|other| (parent.clone(), own.clone(), other)));
        }
    }
    let is_mutual = |(parent, one, other): &&(String, String, String)| {
        one < other && imports.contains(&(parent.clone(), other.clone(), one.clone()))
    };
    assert_eq!(imports.iter().filter(is_mutual).collect::<Vec<_>>(), Vec::<&(String, String, String)>::new());
}

#[test]
fn only_the_host_touches_the_computer_or_names_a_flag() {
    let of_the_host = [
        "std::fs",
        "std::process",
        "std::thread",
        "std::time",
        "std::env",
        "std::net",
        "stdin()",
        "stdout()",
        "println!",
        "clap",
        "rayon",
        "tempfile",
        "walkdir",
        "load_system_fonts",
        "`roomwright ",
    ];
    for SourceFile { path, code, .. } in source_files().into_iter().filter(|file| file.module[0] != "host") {
        assert_eq!(of_the_host.iter().find(|word| code.contains(**word)), None, "{}", path.display());
        let mut after_dashes = [" --", "`--"].into_iter().flat_map(|dashes| code.split(dashes).skip(1));
        let flag = after_dashes.find(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()));
        assert_eq!(flag.and_then(|rest| rest.lines().next()), None, "{}", path.display());
    }
}

#[test]
fn the_command_line_reads_checks_and_repairs_through_the_api() {
    for SourceFile { path, code, .. } in source_files().into_iter().filter(|file| file.module[0] == "host") {
        let past_the_api = ["formats::read(", "check::check(", "proof::repair"];
        assert_eq!(past_the_api.iter().find(|call| code.contains(**call)), None, "{}", path.display());
    }
}
