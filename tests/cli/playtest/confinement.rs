//! What a program may touch, and that nothing of it is left. Each test uses only files and a server of its own.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::{assert_says, has_python, summary, write_game};
use crate::support::{ROOMWRIGHT, run_in};

/// A game that crashes if the action is allowed.
fn assert_is_refused(action: &str) {
    let opening =
        format!("try:\n    {action}\nexcept OSError:\n    pass\nelse:\n    assert not here, 'it was allowed'");
    if has_python() && can_confine() {
        assert_says(&[("# opening", &opening)], &["game.py"], "pass");
    }
}

fn assert_is_allowed_without_the_sandbox(action: &str) {
    assert_says(&[("# opening", action)], &["game.py", "--no-sandbox"], "pass");
}

/// An old kernel has no Landlock, and then the playtest says so.
fn can_confine() -> bool {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.py"), "pass").unwrap();
    !run_in(folder.path(), &["playtest", "game.py"], "").stderr.contains("cannot confine")
}

#[test]
fn a_program_cannot_read_or_change_the_users_files() {
    let folder = tempfile::tempdir().unwrap();
    let (marks, new) = (folder.path().join("marks.txt"), folder.path().join("new.txt"));
    fs::write(&marks, "A").unwrap();
    for action in ["open(PATH).read()", "open(PATH, 'a').write('+')", "os.remove(PATH)", "os.chmod(PATH, 0)"] {
        assert_is_refused(&format!("import os; {}", action.replace("PATH", &format!("r'{}'", marks.display()))));
    }
    let create = format!("open(r'{}', 'w')", new.display());
    assert_is_refused(&create);
    assert_eq!((fs::read_to_string(&marks).unwrap().as_str(), new.exists()), ("A", false));
    assert_is_allowed_without_the_sandbox(&create);
    assert_eq!(new.exists(), has_python());
}

#[test]
fn a_program_has_no_network() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let port = server.local_addr().unwrap().port();
    assert_is_refused(&format!("import socket; socket.socket().connect(('127.0.0.1', {port}))"));
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_is_allowed_without_the_sandbox(&format!(
        "import socket; socket.socket().connect(('127.0.0.1', {port})); exit"
    ));
    assert_eq!(server.accept().is_ok(), has_python());
}

#[test]
fn each_game_has_a_clean_scratch_folder_and_a_scrubbed_environment() {
    let looks =
        "import os\nassert 'CARGO_MANIFEST_DIR' not in os.environ and not os.path.exists('left')\nopen('left', 'w')";
    assert_says(&[("# opening", looks)], &["game.py"], "pass");
    let wrapped = format!("{looks}\nassert os.path.samefile(os.environ['WRAPPED'], '.')");
    assert_says(&[("# opening", &wrapped)], &["game.py", "--wrap", "env 'WRAPPED={dir}'"], "pass");
}

#[test]
fn only_the_files_that_a_program_names_are_given_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let opening = "import os\nprint(open('story.txt').read())\nassert not os.path.exists('sec' + 'ret.txt')";
    write_game(folder.path(), &[("# opening", opening)]);
    for name in ["story.txt", "secret.txt"] {
        fs::write(folder.path().join(name), "Once upon a time.").unwrap();
    }
    if has_python() {
        assert_eq!(summary(&run_in(folder.path(), &["playtest", "game.py", "--format", "json"], "").json()), "pass");
    }
}

/// Plays a game that starts a child in a session of its own. Every scratch folder is made inside `temporary`.
fn start_parent(folder: &Path, then: &str) -> (Child, PathBuf) {
    let opening =
        format!("import subprocess\nchild = subprocess.Popen(['sleep', '60'], start_new_session=True)\n{then}");
    write_game(folder, &[("# opening", &opening)]);
    let temporary = folder.join("temporary");
    fs::create_dir(&temporary).unwrap();
    let mut command = Command::new(ROOMWRIGHT);
    command.args(["playtest", "game.py"]).current_dir(folder).env("TMPDIR", &temporary).stdout(Stdio::null());
    (command.spawn().unwrap(), temporary)
}

/// The names of the processes that work in a folder below this one.
fn processes_in(folder: &Path) -> Vec<String> {
    let all = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let inside = all.filter(|process| fs::read_link(process.join("cwd")).is_ok_and(|it| it.starts_with(folder)));
    inside.filter_map(|process| fs::read_to_string(process.join("comm")).ok()).collect()
}

fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..3_000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    })
}

#[test]
fn no_process_or_folder_outlives_a_playtest_or_an_interrupt() {
    for (then, is_interrupted, code) in [("raise KeyError", false, 1), ("child.wait()", true, 130)] {
        if !has_python() {
            return;
        }
        let folder = tempfile::tempdir().unwrap();
        let (mut playtest, temporary) = start_parent(folder.path(), then);
        if is_interrupted {
            assert!(eventually(|| processes_in(&temporary).contains(&"sleep\n".into())));
            let id = rustix::process::Pid::from_child(&playtest);
            rustix::process::kill_process(id, rustix::process::Signal::INT).unwrap();
        }
        assert_eq!(playtest.wait().unwrap().code(), Some(code));
        assert!(eventually(|| processes_in(&temporary).is_empty()));
        assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
    }
}
