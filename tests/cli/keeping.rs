//! No command destroys a user's work.

use std::fs;

use tempfile::TempDir;

use crate::support::{Run, run_in};

const DESIGN: &str =
    "title: First\nstart: Hall\nvillain: {room: Lair}\nrooms: {Hall: {item: Key, east: Lair}, Lair: }\n";

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("g.yaml", DESIGN);
        desk
    }

    fn run(&self, line: &str) -> Run {
        run_in(self.0.path(), &line.split(' ').collect::<Vec<_>>(), "")
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn retitle(&self, title: &str) {
        self.write("g.yaml", DESIGN.replace("First", title));
    }

    fn kept(&self) -> Vec<String> {
        let names = fs::read_dir(self.0.path()).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
        let mut kept: Vec<String> = names.filter(|name| name.contains("kept")).collect();
        kept.sort();
        kept
    }
}

#[test]
fn what_nobody_changed_is_replaced_in_silence() {
    let desk = Desk::new();
    let commands = ["render g.yaml --out . --only map.svg,storyboard.md", "export g.yaml --lang python --out ."];
    for title in ["First", "Second", "Third"] {
        desk.retitle(title);
        for run in commands.map(|command| desk.run(command)) {
            assert!(run.code == 0 && run.stderr.is_empty(), "{run:?}");
        }
        let page = String::from_utf8(desk.read("storyboard.md")).unwrap();
        assert!(page.contains(title));
        desk.write("storyboard.md", page.replace('\n', "\r\n"));
    }
    assert!(desk.kept().is_empty());
}

#[test]
fn each_edit_and_each_strangers_file_is_kept_under_a_new_name() {
    let desk = Desk::new();
    for (work, kept) in [("notes", "storyboard.kept.md"), ("an edit", "storyboard.kept-2.md")] {
        desk.write("storyboard.md", work);
        let run = desk.run("render g.yaml --out . --only storyboard.md");
        assert!(run.code == 0 && run.stderr.contains(kept) && !run.stdout.contains("kept"), "{run:?}");
        assert!(desk.read(kept) == work.as_bytes() && desk.read("storyboard.md").starts_with(b"# First"));
    }
    assert_eq!(desk.kept().len(), 2);
}

#[test]
fn an_edited_export_is_kept_where_no_compiler_finds_it() {
    let desk = Desk::new();
    desk.run("export g.yaml --lang cpp --out .");
    let edited = [desk.read("main.cpp"), b"// mine\n".to_vec()].concat();
    desk.write("main.cpp", &edited);
    assert_eq!(desk.run("export g.yaml --lang cpp --out .").code, 0);
    assert_eq!((desk.kept(), desk.read("main.cpp.kept")), (vec!["main.cpp.kept".into()], edited));
}

#[test]
fn an_input_is_never_written_over() {
    let desk = Desk::new();
    desk.run("render g.yaml --out . --only map.drawio,map.dot");
    desk.run("export g.yaml --lang python --out .");
    desk.write("pitch-01.yaml", desk.run("generate --print-theme orbit").stdout);
    for (command, input) in [
        ("render map.drawio --out .", "map.drawio"),
        ("render g.yaml --templates . --out .", "map.dot"),
        ("export game.py --lang python --out . --force", "game.py"),
        ("generate --theme pitch-01.yaml --seed 1 --out . --force", "pitch-01.yaml"),
    ] {
        let (before, run) = (desk.read(input), desk.run(command));
        assert!(run.code == 2 && run.stderr.contains("would write over it"), "{command}: {run:?}");
        assert!(desk.read(input) == before && desk.kept().is_empty() && !desk.0.path().join("map.svg").exists());
    }
}

#[cfg(feature = "documents")]
#[test]
fn a_word_file_with_no_record_is_kept_only_if_another_program_has_saved_it() {
    use std::io::{Cursor, Write};

    let desk = Desk::new();
    let render_anew = |title| {
        let _ = fs::remove_file(desk.0.path().join(".roomwright"));
        desk.retitle(title);
        assert_eq!(desk.run("render g.yaml --out . --only storyboard.docx").code, 0);
    };
    ["First", "Second"].into_iter().for_each(render_anew);
    assert!(desk.kept().is_empty());

    let mut old = zip::ZipArchive::new(Cursor::new(desk.read("storyboard.docx"))).unwrap();
    let mut saved = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let mut part = old.by_index(index).unwrap();
        saved.start_file(part.name().to_owned(), zip::write::SimpleFileOptions::default()).unwrap();
        std::io::copy(&mut part, &mut saved).unwrap();
    }
    saved.write_all(b" ").unwrap();
    desk.write("storyboard.docx", saved.finish().unwrap().into_inner());
    render_anew("Third");
    assert_eq!(desk.kept(), ["storyboard.kept.docx"]);
}

#[test]
fn a_flowchart_that_the_design_no_longer_has_is_named() {
    let desk = Desk::new();
    desk.write("flow-bag.svg", "old");
    let run = desk.run("render g.yaml --out . --only flow-move.svg");
    assert!(run.code == 0 && run.stderr.contains("flow-bag.svg") && desk.read("flow-bag.svg") == b"old", "{run:?}");
}

#[test]
fn fix_leaves_a_read_only_file_alone() {
    let desk = Desk::new();
    let (mistyped, path) = (DESIGN.replace("east", "esat"), desk.0.path().join("g.yaml"));
    desk.write("g.yaml", &mistyped);
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let run = desk.run("validate g.yaml --fix");
    assert!(run.stderr.contains("read-only") && run.stdout.contains("`esat` is not a direction"), "{run:?}");
    assert_eq!((run.code, desk.read("g.yaml")), (1, mistyped.into_bytes()));
}

#[test]
fn fix_leaves_yaml_that_is_no_design_alone() {
    let desk = Desk::new();
    for text in ["name: CI\non:\n\tpush:\njobs: {a:b}\n", "titel: My site\ntheme: minima\nitem: 3\n", "- a:b\n"] {
        desk.write("other.yml", text);
        for path in ["other.yml", "."] {
            desk.run(&format!("validate {path} --fix"));
            assert_eq!(desk.read("other.yml"), text.as_bytes());
        }
    }
}

#[test]
fn the_ending_that_notepad_adds_is_noticed() {
    let desk = Desk::new();
    fs::rename(desk.0.path().join("g.yaml"), desk.0.path().join("g.yaml.txt")).unwrap();
    for run in ["validate g.yaml", "play g.yaml", "validate ."].map(|command| desk.run(command)) {
        assert!(run.code == 2 && run.stderr.contains("g.yaml.txt. Notepad"), "{run:?}");
    }
}

#[test]
fn a_file_with_another_ending_is_offered() {
    let desk = Desk::new();
    desk.write("twice.yaml.yaml", DESIGN);
    desk.write("plain.txt", DESIGN);
    for (asked, meant) in
        [("g", "g.yaml"), ("g.yml", "g.yaml"), ("twice.yaml", "twice.yaml.yaml"), ("plain.yaml", "plain.txt")]
    {
        let run = desk.run(&format!("validate {asked}"));
        assert!(run.code == 2 && run.stderr.contains(&format!("Did you mean {meant}?")), "{run:?}");
    }
}

#[test]
fn changes_that_notepad_saved_beside_the_design_are_noticed() {
    let desk = Desk::new();
    let make_old = |name: &str, seconds| {
        let file = fs::File::options().write(true).open(desk.0.path().join(name)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(seconds)).unwrap();
    };
    desk.write("g.yaml.txt", DESIGN);
    make_old("g.yaml", 1_000_000_001);
    for run in ["validate g.yaml --rules none", "validate . --rules none"].map(|command| desk.run(command)) {
        assert!(run.code == 0 && run.stderr.contains("g.yaml.txt"), "{run:?}");
    }
    make_old("g.yaml.txt", 1_000_000_000);
    assert_eq!(desk.run("validate g.yaml --rules none").stderr, "");
}
