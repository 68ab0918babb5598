//! The commands of the GitHub action, the GitLab job, the pre-commit hook and the Gradescope bundle.
//!
//! Each is run as written. Only the compiler is stood in for, by a script that installs the binary under test.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Output};

use serde_yaml::Value;
use tempfile::TempDir;

use crate::grade::{case, clean, folder_of};
use crate::support::{ROOMWRIGHT, has_tool, repository};

const INSTALLER: &str = r#"#!/bin/sh -e
while [ $# -gt 0 ]; do
  case $1 in
    --path) ls "$2/Cargo.lock" "$2/src/main.rs" "$2/templates/grade" "$2/designs/rubrics" > /dev/null ;;
    --root) mkdir -p "$2/bin" && ln -sf "$BINARY" "$2/bin/roomwright" ;;
  esac
  shift
done
"#;

/// A student's repository, with one design that passes and one that cannot be won.
fn workspace() -> TempDir {
    let scratch = folder_of(&[
        ("design.yaml", clean()),
        ("my work/game.py", case("python/item_behind_villain.py")),
        (".tools/cargo", INSTALLER.into()),
        (".tools/rustup", INSTALLER.into()),
    ]);
    for tool in ["cargo", "rustup"] {
        fs::set_permissions(scratch.path().join(".tools").join(tool), PermissionsExt::from_mode(0o755)).unwrap();
    }
    std::os::unix::fs::symlink(ROOMWRIGHT, scratch.path().join(".tools/roomwright")).unwrap();
    scratch
}

fn bash(folder: &Path, script: &str, variables: &[(&str, &str)]) -> Output {
    let path = format!("{}:{}", folder.join(".tools").display(), std::env::var("PATH").unwrap());
    let mut command = Command::new("bash");
    command.args(["-eo", "pipefail", "-c", script]).current_dir(folder).env("PATH", path).env("BINARY", ROOMWRIGHT);
    command.envs(variables.iter().copied()).output().unwrap()
}

fn yaml(path: &str) -> Value {
    serde_yaml::from_str(&fs::read_to_string(repository(path)).unwrap()).unwrap()
}

/// A wheel whose program hands over to the binary under test.
fn write_wheel(folder: &Path) -> String {
    let path = folder.join("roomwright-0-py3-none-any.whl");
    let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
    for (name, text) in [
        ("roomwright-0.data/scripts/roomwright", "#!/bin/sh\necho from the wheel >&2\nexec \"$BINARY\" \"$@\"\n"),
        ("roomwright-0.dist-info/METADATA", "Metadata-Version: 2.1\nName: roomwright\nVersion: 0\n"),
        ("roomwright-0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: py3-none-any\n"),
        ("roomwright-0.dist-info/RECORD", ""),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    path.display().to_string()
}

/// Runs the action's scripts in turn. Returns the last one's output, and the job summary.
fn action(inputs: &[(&str, &str)]) -> (Output, String) {
    let (scratch, action) = (workspace(), yaml("action.yml"));
    let place = |name| scratch.path().join(name).display().to_string();
    let (root, temp, outputs, summary) = (repository(""), place(".temp"), place(".outputs"), place(".summary"));
    let mut last = None;
    let has_wheel = inputs.iter().any(|given| given.0 == "wheel");
    let skipped = if has_wheel { "inputs.wheel == ''" } else { "inputs.wheel != ''" };
    let is_run = |step: &&Value| step["run"].is_string() && !step["if"].as_str().is_some_and(|it| it.contains(skipped));
    for step in action["runs"]["steps"].as_sequence().unwrap().iter().filter(is_run) {
        assert!(last.as_ref().is_none_or(|earlier: &Output| earlier.status.success()), "{last:?}");
        let mut variables = vec![
            ("GITHUB_ACTION_PATH", root.to_str().unwrap()),
            ("RUNNER_TEMP", &temp),
            ("GITHUB_OUTPUT", &outputs),
            ("GITHUB_STEP_SUMMARY", &summary),
        ];
        for (name, expression) in step["env"].as_mapping().into_iter().flatten() {
            let input = expression.as_str().unwrap().trim_start_matches("${{ inputs.").trim_end_matches(" }}");
            let default = action["inputs"][input]["default"].as_str().unwrap();
            variables.push((
                name.as_str().unwrap(),
                inputs.iter().find(|given| given.0 == input).map_or(default, |given| given.1),
            ));
        }
        last = Some(bash(scratch.path(), step["run"].as_str().unwrap(), &variables));
    }
    assert!(has_wheel || fs::read_to_string(outputs).unwrap().trim_start_matches("sum=").trim().parse::<u64>().is_ok());
    (last.unwrap(), fs::read_to_string(summary).unwrap())
}

#[test]
fn the_action_annotates_and_summarises() {
    let (output, summary) = action(&[("paths", "design.yaml\nmy work/game.py\n"), ("rules", "pitch")]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stdout).contains("::error file=my work/game.py,line="), "{output:?}");
    assert!(summary.contains("design.yaml") && summary.contains("unwinnable"), "{summary}");

    let dotted = action(&[("paths", "./my work/./game.py")]).0;
    assert!(String::from_utf8_lossy(&dotted.stdout).contains("::error file=my work/game.py,line="), "{dotted:?}");

    assert_eq!(action(&[("paths", "design.yaml"), ("strict", "true")]).0.status.code(), Some(0));
    assert_eq!(action(&[]).0.status.code(), Some(1));
    let (_, summary) = action(&[("submission", "true")]);
    assert!(summary.contains("rules were chosen") && summary.contains("unwinnable"), "{summary}");
}

#[test]
fn the_action_and_gradescope_use_a_wheel_where_one_is_given() {
    if !has_tool("python3", &["-m", "pip", "--version"]) {
        return;
    }
    let scratch = workspace();
    let (wheel, root) = (write_wheel(scratch.path()), repository(""));
    let bundled = r#""$ROOT/templates/ci/gradescope/bundle.sh" --wheel "$WHEEL" "$ROOT/designs/rubrics/pitch.yaml" bundle.zip
        python3 -m zipfile --extract bundle.zip source && bash source/setup.sh"#;
    let variables =
        [("ROOT", root.to_str().unwrap()), ("WHEEL", &wheel), ("AUTOGRADER", scratch.path().to_str().unwrap())];
    for output in [action(&[("paths", "design.yaml"), ("wheel", &wheel)]).0, bash(scratch.path(), bundled, &variables)]
    {
        let has_used_it = String::from_utf8_lossy(&output.stderr).contains("from the wheel");
        assert!(output.status.success() && has_used_it, "{output:?}");
    }
}

#[test]
fn actionlint_accepts_the_workflows_and_the_action() {
    if !has_tool("actionlint", &["-version"]) {
        return;
    }
    let read = |path| fs::read_to_string(repository(path)).unwrap();
    let workflow = read("templates/ci/github.yml").replace("OWNER/roomwright@main", "./");
    // actionlint reads only an action's inputs, so its steps are also given to it as a workflow.
    let action = yaml("action.yml");
    let mut steps: Value =
        serde_yaml::from_str("{on: {workflow_call: {}}, jobs: {steps: {runs-on: ubuntu-latest}}}").unwrap();
    steps["jobs"]["steps"]["steps"] = action["runs"]["steps"].clone();
    for input in action["inputs"].as_mapping().unwrap().keys() {
        steps["on"]["workflow_call"]["inputs"][input]["type"] = "string".into();
    }
    let scratch = folder_of(&[
        (".git/HEAD", Vec::new()),
        ("action.yml", read("action.yml").into()),
        (".github/workflows/roomwright.yml", workflow.into()),
        (".github/workflows/release.yml", read(".github/workflows/release.yml").into()),
        (".github/workflows/pages.yml", read(".github/workflows/pages.yml").into()),
        (".github/workflows/steps.yml", serde_yaml::to_string(&steps).unwrap().into()),
    ]);
    let output = bash(scratch.path(), "actionlint", &[]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
}

#[test]
fn the_gitlab_job_leaves_a_junit_report() {
    let job = &yaml("templates/ci/gitlab.yml")["roomwright"];
    let script: Vec<_> = job["script"].as_sequence().unwrap().iter().map(|line| line.as_str().unwrap()).collect();
    let defaults = job["variables"]
        .as_mapping()
        .unwrap()
        .iter()
        .map(|(name, value)| (name.as_str().unwrap(), value.as_str().unwrap()));
    let defaults: Vec<_> = defaults.collect();
    for (changes, passes) in [
        (&[][..], true),
        (&[("DESIGN", "my work/game.py")], false),
        (&[("DESIGN", "my work"), ("SUBMISSION", "true")], false),
    ] {
        let scratch = workspace();
        let output = bash(scratch.path(), &script.join("\n"), &[&defaults, changes].concat());
        assert_eq!(output.status.success(), passes, "{output:?}");
        let report =
            fs::read_to_string(scratch.path().join(job["artifacts"]["reports"]["junit"].as_str().unwrap())).unwrap();
        let report = roxmltree::Document::parse(&report).unwrap();
        assert_eq!(report.descendants().any(|node| node.has_tag_name("failure")), !passes);
    }
}

#[test]
fn the_pre_commit_hook_takes_file_names() {
    let (scratch, hook) = (workspace(), &yaml(".pre-commit-hooks.yaml")[0]);
    let run =
        |names: &str| bash(scratch.path(), &format!("{} {names}", hook["entry"].as_str().unwrap()), &[]).status.code();
    assert_eq!((run("design.yaml"), run("design.yaml 'my work/game.py'")), (Some(0), Some(1)));

    let whole = bash(scratch.path(), yaml(".pre-commit-hooks.yaml")[1]["entry"].as_str().unwrap(), &[]);
    assert!(String::from_utf8_lossy(&whole.stdout).contains("failed my work/game.py"), "{whole:?}");

    let [files, exclude] = ["files", "exclude"].map(|key| hook[key].as_str().unwrap());
    let names = "design.yaml designs/a.yml designs/rubrics/pitch.yaml designs/rules.yaml .gitlab-ci.yml redesign.yaml";
    let chosen =
        bash(scratch.path(), &format!("printf '%s\\n' {names} | grep -E '{files}' | grep -vE '{exclude}'"), &[]);
    assert_eq!(chosen.stdout, b"design.yaml\ndesigns/a.yml\n");
}

#[test]
fn the_gradescope_bundle_builds_and_grades() {
    if !has_tool("python3", &["--version"]) {
        return;
    }
    let scratch = workspace();
    let (root, home) = (repository(""), scratch.path().to_str().unwrap());
    let run = |script: &str| {
        let output = bash(scratch.path(), script, &[("ROOT", root.to_str().unwrap()), ("AUTOGRADER", home)]);
        assert!(output.status.success(), "{script}: {output:?}");
    };
    run(r#""$ROOT/templates/ci/gradescope/bundle.sh" "$ROOT/designs/rubrics/pitch.yaml" bundle.zip --budget 1000000"#);
    run("python3 -m zipfile --extract bundle.zip source && bash source/setup.sh");
    let results_of = |file: &str| {
        run(&format!("rm -rf submission && mkdir submission && {file} && bash source/run_autograder"));
        serde_json::from_slice::<serde_json::Value>(&fs::read(scratch.path().join("results/results.json")).unwrap())
            .unwrap()
    };

    let results = results_of("cp 'my work/game.py' submission");
    assert_eq!((&results["score"], &results["output_format"]), (&75.0.into(), &"text".into()));
    let lost: Vec<_> = results["tests"].as_array().unwrap().iter().filter(|test| test["status"] == "failed").collect();
    assert_eq!((lost.len(), &lost[0]["score"], &lost[0]["max_score"]), (1, &0.0.into(), &25.0.into()));
    assert!(lost[0]["output"].as_str().unwrap().contains("error[item-behind-villain]"));

    let results = results_of("touch submission/essay.docx");
    assert_eq!(results["extra_data"]["needs_review"], true);
    assert!(
        results["output"].as_str().unwrap().starts_with("This score is not final: there is no .yaml, .yml or .py file")
    );
}
