use super::*;

fn said(name: &str, bytes: &[u8]) -> String {
    let reading = read(name, bytes, &Overrides::default());
    assert!(reading.design().is_some() || reading.diagnostics.iter().all(|fault| fault.proposal.is_none()), "{name}");
    reading.diagnostics.first().map_or_else(|| "loads".into(), |fault| fault.message.clone())
}

#[test]
fn a_file_that_is_something_else_is_named_and_gets_no_fix() {
    let cpp = b"#include <string>\nint main() { std::string s; }";
    let files: [(&str, &[u8], &str); 13] = [
        ("hello.cpp", cpp, "C++ source code"),
        ("hello.yaml", cpp, "C++ source code"),
        ("-", cpp, "C++ source code"),
        ("Cavern.JAVA", b"class A { void b() { start:\nfor (;;) {} } }", "Java source code"),
        ("game.txt", b"import os\n\ndef main():\n    pass", "Python code"),
        ("README.md", b"# Notes\n\n```yaml\nrooms:[Hall]\n```", "a Markdown document"),
        ("map.xml", b"<?xml version='1.0'?>", "an XML file"),
        ("notes.txt", b"todo:buy milk", "a text file with no design in it"),
        (
            "package.json",
            b"{\n  \"name\": \"x\",\n  \"scripts\": {\n    \"start\": \"y\"\n  }\n}",
            "a text file with no design in it",
        ),
        ("game.yaml", b"%PDF-1.7", "a PDF file"),
        ("game.py", b"\x89PNG\r\n", "a picture"),
        ("slides.pptx", b"PK\x03\x04", "a PowerPoint file"),
        ("game.yaml", b"PK\x03\x04", "a Word document or another zip file"),
    ];
    for (name, bytes, format) in files {
        assert!(said(name, bytes).starts_with(&format!("this is {format}, ")), "{name}: {}", said(name, bytes));
    }
}

#[test]
fn a_design_loads_under_any_name_but_a_programs() {
    let designs = [
        "start: Hall\nrooms: [Hall]",
        "# Notes\n---\n  Start: Hall\n  Rooms: [Hall]",
        "{\n  \"start\": \"Hall\",\n  \"rooms\": [\"Hall\"]\n}",
        "#include <nothing>\nstory: |\n  def x\nstart: Hall\nrooms: [Hall]",
    ];
    for name in ["game.yaml", "game.txt", "game.json", "game.md", "game.cpp", "game.docx", "game", "-"] {
        for design in designs {
            assert_eq!(said(name, design.as_bytes()), "loads", "{name}: {design}");
        }
    }
}
