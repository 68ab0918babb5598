//! How a program is started: in a scratch folder, with a scrubbed environment and under the caps.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use super::ThisComputer;
use crate::course::playtest::Subject;

/// Sets the caps and then becomes the program. A cap that this system lacks is left out.
const CAPPED: &str = r#"{ ulimit -S -t "$1"; ulimit -H -t "$(($1 + 1))"; ulimit -d "$2"; ulimit -f "$3"; ulimit -c 0; } 2>/dev/null
shift 3
exec "$@""#;
/// In the blocks of 512 bytes that `ulimit -f` counts.
const LARGEST_FILE: u64 = (64 << 20) / 512;
const KEPT_VARIABLES: [&str; 2] = ["PATH", "JAVA_HOME"];

/// The command that starts one run in `folder`. A Python program starts its reports with `mark`.
pub(super) fn command(subject: Subject<'_>, settings: &ThisComputer, folder: &Path, mark: &str) -> io::Result<Command> {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", CAPPED, "roomwright"]);
    command.args([settings.caps.seconds, settings.caps.memory_mib << 10, LARGEST_FILE].map(|cap| cap.to_string()));
    command.args(settings.wrap.iter().map(|word| located(word.replace("{dir}", &folder.to_string_lossy()).into())));
    match subject {
        Subject::Python(text, modules) => {
            std::fs::write(folder.join("roomwright_harness.py"), include_str!("../../course/playtest/harness.py"))?;
            std::fs::write(folder.join("program.py"), text)?;
            let python =
                if settings.wrap.is_empty() { interpreter(&settings.python) } else { (&settings.python).into() };
            command.arg(python).args(["-S", "-B", "-X", "utf8", "roomwright_harness.py", mark, "program.py"]);
            for (path, bytes) in modules {
                let path = folder.join(path);
                path.parent().map(std::fs::create_dir_all).transpose()?;
                std::fs::File::create_new(path).and_then(|mut file| io::Write::write_all(&mut file, bytes)).ok();
            }
        }
        Subject::Command => {
            let words = &settings.command;
            let program = words.iter().take(1).map(|word| located(word.clone()));
            command
                .args(program.chain(words.iter().skip(1).map(|word| absolute(word).unwrap_or_else(|| word.clone()))));
        }
    }
    command.current_dir(folder).env_clear();
    command.envs(KEPT_VARIABLES.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
    command.envs([("HOME", folder), ("TMPDIR", folder)]);
    command.envs([("LANG", "C.UTF-8"), ("TERM", "dumb"), ("NO_COLOR", "1"), ("PYTHONHASHSEED", "0")]);
    Ok(command)
}

/// A word that names a file here has to name it from the scratch folder too.
fn absolute(word: &OsString) -> Option<OsString> {
    Path::new(word).exists().then(|| std::path::absolute(word).ok()).flatten().map(PathBuf::into_os_string)
}

/// Like [`absolute`], but a bare name is left for `PATH` to find.
fn located(word: OsString) -> OsString {
    absolute(&word).filter(|_| word.to_string_lossy().contains('/')).unwrap_or(word)
}

/// The interpreter itself. `python3` is often a script that picks one, which is slow and needs the user's environment.
fn interpreter(name: &str) -> OsString {
    static KNOWN: Mutex<Vec<(String, OsString)>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    if let Some((_, path)) = known.iter().find(|(known, _)| known == name) {
        return path.clone();
    }
    let asked =
        Command::new(name).args(["-I", "-c", "import sys; print(sys.executable)"]).stdin(Stdio::null()).output();
    let answer = asked.ok().and_then(|output| String::from_utf8(output.stdout).ok());
    let path =
        OsString::from(answer.as_deref().map(str::trim).filter(|path| Path::new(path).is_file()).unwrap_or(name));
    known.push((name.to_owned(), path.clone()));
    path
}
