//! `explain`, `schema`, `completions` and `man`.

use std::process::Command;

use serde_json::Value;

use crate::support::{files_in, has_tool, repository, run};

#[test]
fn the_rule_reference_is_current() {
    let page = std::fs::read_to_string(repository("docs/rules.md")).unwrap();
    assert!(page == run(&["explain", "--markdown"], "").stdout, "run `roomwright explain --markdown > docs/rules.md`");
}

#[test]
fn explain_teaches_a_rule_and_guesses_at_a_mistyped_one() {
    assert!(run(&["explain", "dead-end"], "").stdout.contains("  +     north: Ledge\n"));
    let output = run(&["explain", "dead-ends"], "");
    assert_eq!(
        (output.code, output.stderr.as_str()),
        (2, "error: there is no rule called `dead-ends`; did you mean `dead-end`?\n")
    );
}

#[test]
fn completions_and_the_man_page_know_the_flags_of_each_command() {
    for arguments in [
        &["completions", "bash"][..],
        &["completions", "zsh"],
        &["completions", "fish"],
        &["completions", "powershell"],
        &["man"],
    ] {
        let text = run(arguments, "").stdout;
        assert!(["strict", "spoilers", "difficulty", "wrap"].iter().all(|flag| text.contains(flag)), "{arguments:?}");
    }
}

#[test]
fn the_schema_describes_every_key() {
    fn check(schema: &Value) {
        for (key, property) in schema["properties"]
            .as_object()
            .into_iter()
            .flatten()
            .filter(|_| schema.get("additionalProperties").is_some())
        {
            assert!(property["description"].as_str().is_some_and(|text| !text.is_empty()), "{key}");
        }
        schema
            .as_object()
            .into_iter()
            .flat_map(|map| map.values())
            .chain(schema.as_array().into_iter().flatten())
            .for_each(check);
    }
    check(&run(&["schema"], "").json());
}

#[test]
fn the_schema_accepts_the_shipped_designs_and_refuses_mistakes() {
    const FAILING: &str = "import json, sys, jsonschema, yaml
schema = json.loads(sys.argv[1])
jsonschema.Draft7Validator.check_schema(schema)
for path in sys.argv[2:]:
    if not jsonschema.Draft7Validator(schema).is_valid(yaml.safe_load(open(path, 'rb'))):
        print(path.replace('\\\\', '/').split('/')[-1])";
    if !has_tool("python3", &["-c", "import jsonschema, yaml"]) {
        return;
    }
    let sound = ["designs", "designs/broken", "tests/cli/export", "tests/cases/quests", "tests/cases/tangles"]
        .into_iter()
        .flat_map(|folder| files_in(folder, "yaml"));
    let forms = ["rooms-as-list", "odd-names", "mistyped-key", "mistyped-direction"]
        .map(|name| repository(&format!("tests/cases/forms/{name}.yaml")));
    let output = Command::new("python3")
        .args(["-c", FAILING, &run(&["schema"], "").stdout])
        .args(sound)
        .args(forms)
        .output()
        .unwrap();
    let failing = String::from_utf8_lossy(&output.stdout);
    assert_eq!(
        failing.lines().collect::<Vec<_>>(),
        ["typos.yaml", "mistyped-key.yaml", "mistyped-direction.yaml"],
        "{output:?}"
    );
}
