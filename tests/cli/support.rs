//! Running the command, and the tools that check its output.

use std::path::{Path, PathBuf};
use std::process::Command;

pub const ROOMWRIGHT: &str = env!("CARGO_BIN_EXE_roomwright");

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    pub fn json_lines(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs `roomwright` in the repository's root.
pub fn run(arguments: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
    run_in(&repository(""), arguments, stdin)
}

pub fn run_in(folder: &Path, arguments: &[&str], stdin: impl Into<Vec<u8>>) -> Run {
    let mut command = assert_cmd::Command::new(ROOMWRIGHT);
    command.current_dir(folder).args(arguments).env_remove("CLICOLOR_FORCE").env_remove("GITHUB_STEP_SUMMARY");
    let output = command.write_stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files of a folder in the repository that have this extension, in order. There must be some.
pub fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(repository(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect();
    assert!(!files.is_empty(), "no .{extension} files in {folder}");
    files.sort();
    files
}

/// Whether a tool runs with these arguments. A missing one skips the test, or fails it under `ROOMWRIGHT_NO_SKIP`.
pub fn has_tool(program: &str, probe: &[&str]) -> bool {
    let found = Command::new(program).args(probe).output().is_ok_and(|output| output.status.success());
    if !found {
        assert!(std::env::var_os("ROOMWRIGHT_NO_SKIP").is_none(), "`{program} {}` must work here", probe.join(" "));
        // Written past the test harness, which hides what passing tests print.
        let notice = format!("skipped: this test needs `{program} {}` to work\n", probe.join(" "));
        std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
    }
    found
}
