//! `roomwright render`

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Run, files_in, has_tool, repository, run, run_in};

const CLEAN: &str = "tests/cases/forms/clean.yaml";
const MARKUP: &str = "tests/cases/forms/markup-in-names.yaml";
const ODD_ROOM: &str = r#"R&D <Lab> "B" \ {{ 1 }}"#;
const TEXT_FILES: &str = "map.dot,map.svg,map.drawio,pseudocode,move,flow-move.svg,flow-get-item.svg,flow-main.dot,walkthrough,storyboard.md,storyboard.html";

fn render_into(folder: &Path, design: &str, options: &[&str], stdin: &str) -> Run {
    run(&[&["render", design, "--out", folder.to_str().unwrap()], options].concat(), stdin)
}

fn render(design: &str, options: &[&str], stdin: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let run = render_into(folder.path(), design, options, stdin);
    assert_eq!(run.code, 0, "{run:?}");
    folder
}

fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| !path.ends_with(".roomwright"));
    paths.map(|path| (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read(path).unwrap())).collect()
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

/// The text of each element and the value of each attribute. Panics unless the XML is well formed.
fn xml_texts(xml: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let texts = document.descendants().flat_map(|node| node.attributes().map(|it| it.value()).chain(node.text()));
    texts.map(str::to_owned).collect()
}

fn graphviz(path: &Path) -> Value {
    let output = Command::new("dot").arg("-Tjson").arg(path).output().unwrap();
    assert!(output.status.success(), "{}: {}", path.display(), String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_rendered_example_is_current() {
    let fresh = contents(render("designs/overdue.yaml", &[], "").path());
    let kept = contents(&repository("out/overdue"));
    assert!(!cfg!(feature = "documents") || fresh.keys().eq(kept.keys()), "{:?}", fresh.keys());
    for (name, bytes) in &fresh {
        // Pixels may be rounded another way on another kind of processor.
        let is_portable = cfg!(target_arch = "x86_64") || ![".png", ".docx"].iter().any(|it| name.ends_with(it));
        assert!(
            !is_portable || kept.get(name) == Some(bytes),
            "{name} is stale: cargo run -- render designs/overdue.yaml"
        );
    }
}

#[test]
fn only_takes_files_and_stems_and_the_folder_is_named_for_the_design() {
    let folder = TempDir::new().unwrap();
    let design = repository(CLEAN);
    let run = run_in(folder.path(), &["render", design.to_str().unwrap(), "--only", "walkthrough,move,MAP.dot"], "");
    assert_eq!((run.code, run.stdout.lines().count()), (0, 3), "{run:?}");
    assert!(contents(&folder.path().join("out/clean")).keys().eq(["map.dot", "move.pseudo", "walkthrough.md"]));

    let run = render_into(folder.path(), CLEAN, &["--only", "psuedocode"], "");
    assert!(run.code == 2 && run.stderr.contains("Did you mean `pseudocode`?"), "{run:?}");
}

#[test]
fn graphviz_draws_every_exit_in_its_own_direction() {
    if !has_tool("dot", &["-V"]) {
        return;
    }
    let expected: Value = serde_json::from_str(include_str!("../cases/maps/expected.json")).unwrap();
    let fits =
        |path: &&std::path::PathBuf| expected[path.file_name().unwrap().to_str().unwrap()]["fits_compass"] == true;
    for path in files_in("tests/cases/maps", "yaml").iter().filter(fits) {
        let graph = graphviz(&render(path.to_str().unwrap(), &["--only", "map.dot"], "").path().join("map.dot"));
        let place = |node: &Value| -> Vec<f64> {
            let pos = graph["objects"][node.as_u64().unwrap() as usize]["pos"].as_str().unwrap();
            pos.split(',').map(|number| number.parse().unwrap()).collect()
        };
        for edge in graph["edges"].as_array().unwrap() {
            let (from, to) = (place(&edge["tail"]), place(&edge["head"]));
            let heading = match [0, 1].map(|axis| ((to[axis] - from[axis]) as i32).signum()) {
                [0, 1] => "north",
                [0, -1] => "south",
                [1, 0] => "east",
                [-1, 0] => "west",
                _ => "askew",
            };
            assert_eq!(edge["label"], heading, "{}", path.display());
        }
    }
}

#[test]
fn graphviz_reads_back_each_name_as_declared() {
    if !has_tool("dot", &["-V"]) {
        return;
    }
    let names = [ODD_ROOM, "账本", "node", r"ends in \", r#"\"<b>\N"#, r"two \\", "a|b -> c; }", "007"];
    let rooms: String = names.iter().flat_map(|name| ["  '", name, "': {}\n"]).collect();
    let folder = render("-", &["--only", "map.dot"], &format!("start: node\nrooms:\n{rooms}"));
    let graph = graphviz(&folder.path().join("map.dot"));
    assert_eq!(graph["objects"].as_array().unwrap().iter().map(|node| &node["name"]).collect::<Vec<_>>(), names);
}

#[test]
fn each_kind_has_its_own_charts_and_graphviz_accepts_them() {
    let quest = "flow-actions.dot,flow-bag.dot,flow-clock.dot,flow-locks.dot,flow-enter-room.dot,dependencies.dot";
    let cavern = "flow-dragon.dot,flow-trap.dot,flow-deal.dot";
    let has_graphviz = has_tool("dot", &["-V"]);
    for (design, own) in [("designs/sunken-bell.yaml", quest), ("designs/cavern.yaml", cavern), (MARKUP, "map.dot")] {
        let folder =
            render(design, &["--route", "--only", "map.dot,flow-move.dot,flow-get-item.dot", "--only", own], "");
        for name in contents(folder.path()).keys().filter(|_| has_graphviz) {
            assert!(graphviz(&folder.path().join(name))["objects"].as_array().unwrap().len() > 2, "{design}: {name}");
        }
    }
}

#[test]
fn markup_in_names_stays_text() {
    let folder = render(MARKUP, &["--only", TEXT_FILES], "");
    assert!(xml_texts(&read(&folder, "map.svg")).iter().any(|text| text == ODD_ROOM));
    assert!(xml_texts(&read(&folder, "flow-get-item.svg")).concat().contains("账本"));
    let as_html = r"R&amp;D &lt;Lab&gt; &quot;B&quot; \ {{ 1 }}";
    assert!(xml_texts(&read(&folder, "map.drawio")).iter().any(|text| text.contains(as_html)));
    let page = read(&folder, "storyboard.html");
    assert!(page.contains(as_html) && !page.contains("<Lab>"));
    for name in ["storyboard.md", "walkthrough.md"] {
        assert!(read(&folder, name).contains(r#"| R\&D \<Lab\> "B" \\ {{ 1 }} |"#), "{name}");
    }
}

#[cfg(feature = "documents")]
#[test]
fn the_word_file_is_well_formed_and_has_its_sections_names_and_pictures() {
    let folder = render(MARKUP, &["--only", "storyboard.docx"], "");
    let mut zip = zip::ZipArchive::new(fs::File::open(folder.path().join("storyboard.docx")).unwrap()).unwrap();
    let (pictures, parts): (Vec<String>, Vec<_>) =
        zip.file_names().map(String::from).partition(|name| name.contains("media"));
    let texts: Vec<String> = parts
        .iter()
        .flat_map(|part| xml_texts(&std::io::read_to_string(zip.by_name(part).unwrap()).unwrap()))
        .collect();
    for wanted in ["Storyboard", "Move Between Rooms", "Get an Item", "Checklist", ODD_ROOM, "账本"] {
        assert!(texts.iter().any(|text| text == wanted), "{wanted}");
    }
    assert_eq!(pictures.len(), 4);
    assert!(pictures.iter().all(|picture| texts.iter().any(|target| *picture == format!("word/{target}"))));
}

#[cfg(feature = "documents")]
#[test]
fn a_character_that_no_font_has_is_warned_of() {
    let folder = TempDir::new().unwrap();
    let run = render_into(folder.path(), "-", &["--only", "map.png"], "start: A\nrooms: {A: {item: \"\\U000D1234\"}}");
    assert!(run.code == 0 && run.stderr.contains("U+D1234"), "{run:?}");
}

#[test]
fn control_characters_reach_no_file() {
    let design =
        r#"{title: "T\e[2J", story: "\a\x9b", start: "A\e", rooms: {"A\e": {item: "\x01", description: "\b"}}}"#;
    for (name, bytes) in contents(render("-", &["--only", TEXT_FILES], design).path()) {
        assert!(String::from_utf8(bytes).unwrap().chars().all(|c| !c.is_control() || c == '\n'), "{name}");
    }
}

#[test]
fn a_template_replaces_its_own_file_alone_and_a_broken_one_writes_nothing() {
    let (templates, out) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let options =
        ["--templates", templates.path().to_str().unwrap(), "--only", "walkthrough,flow-move.dot,flow-get-item.dot"];
    let with = |name: &str, text: &str| {
        fs::write(templates.path().join(name), text).unwrap();
        render_into(out.path(), CLEAN, &options, "")
    };
    for broken in ["{% if %}", "{{ no_such_value }}"] {
        let run = with("walkthrough.md.tera", &format!("\n{broken}"));
        assert!(run.code == 2 && run.stderr.contains("walkthrough.md.tera:2:"), "{run:?}");
        assert!(contents(out.path()).is_empty());
    }
    with("walkthrough.md.tera", "\u{feff}{{ title }}: {{ steps | length }} turns\r\n");
    with("flow-move.dot.tera", "{{ nodes[0].label }}");
    assert!(with("mpa.dot.tera", "").stderr.contains("Did you mean `map.dot.tera`?"));
    assert_eq!(read(&out, "walkthrough.md"), "The Night Market: 18 turns\n");
    assert_eq!(read(&out, "flow-move.dot"), "Start");
    assert!(read(&out, "flow-get-item.dot").starts_with("digraph"));
}

#[test]
fn a_folder_that_cannot_be_written_is_a_clear_error() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let run = render_into(&folder.path().join("file/out"), CLEAN, &["--only", "map.dot"], "");
    assert!(run.code == 2 && run.stderr.starts_with("error: cannot write"), "{run:?}");
}

#[test]
fn a_flowchart_has_its_title_and_a_loss_has_a_colour_of_its_own() {
    let svg = read(&render(CLEAN, &["--only", "flow-move.svg"], ""), "flow-move.svg");
    assert!(svg.contains(">Move Between Rooms</text>"));
    let shape = |name: &str| svg.lines().find(|line| line.contains(name)).unwrap();
    assert!(shape("is won</title>").contains("#d9f2e6") && !shape("is lost</title>").contains("#d9f2e6"));
}

#[test]
fn a_game_that_cannot_be_won_is_rendered_with_a_warning() {
    let folder = TempDir::new().unwrap();
    for only in ["map.svg", "storyboard.md"] {
        for (design, is_lost) in [("designs/broken/behind-the-villain.yaml", true), (CLEAN, false)] {
            let run = render_into(folder.path(), design, &["--only", only], "");
            assert!(run.code == 0 && run.stderr.contains("cannot be won") == is_lost, "{run:?}");
        }
    }
}

#[test]
fn the_author_is_on_the_documents_and_comes_back_from_the_map() {
    let design = format!("{}\nauthor: A. <Student>\n", fs::read_to_string(repository(CLEAN)).unwrap());
    let folder = render("-", &["--only", TEXT_FILES], &design);
    for name in ["storyboard.md", "storyboard.html", "pseudocode.md", "walkthrough.md", "move.pseudo", "flow-move.svg"]
    {
        assert!(read(&folder, name).to_lowercase().contains("by a. "), "{name}");
    }
    for name in ["map.drawio", "map.svg", "map.dot"] {
        let imported = run_in(folder.path(), &["import", name], "");
        assert!(imported.stdout.contains("author: ") && imported.stdout.contains("A. <Student>"), "{imported:?}");
    }
}

#[test]
fn a_map_of_thousands_of_rooms_is_the_same_from_a_copy_of_the_templates() {
    let rooms = (0..2_100).map(|n| format!("  R{n}: {{east: R{}}}\n", n + 1)).collect::<Vec<_>>().concat();
    let design = format!("start: R0\nrooms:\n{rooms}  R2100:\n");
    let (only, templates) = (["--only", "map.svg,map.dot,map.drawio"], repository("templates"));
    let copied = render("-", &[&only[..], &["--templates", templates.to_str().unwrap()]].concat(), &design);
    assert!(contents(render("-", &only, &design).path()) == contents(copied.path()));
}

#[test]
fn the_two_pseudo_files_are_the_procedures_that_a_submission_needs() {
    let folder = render(CLEAN, &["--only", "map.drawio,move,get_item"], "");
    let check = || run_in(folder.path(), &["validate", ".", "--submission", "--rules", "storyboard"], "");
    assert!(check().code == 0 && !check().stdout.contains("the storyboard is"), "{:?}", check());
    for name in ["get_item.pseudo", "move.pseudo"] {
        let text = read(&folder, name);
        fs::remove_file(folder.path().join(name)).unwrap();
        assert!(check().stdout.contains("missing-procedure"), "{name}: {:?}", check());
        fs::write(folder.path().join(name), text).unwrap();
    }
}
