//! The command that starts a program: in a scratch folder, with a scrubbed environment and under the caps.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::ThisComputer;

/// Sets the caps and then becomes the program. A cap that this system lacks is left out.
const CAPPED: &str = r#"{ ulimit -S -t "$1"; ulimit -H -t "$(($1 + 1))"; ulimit -d "$2"; ulimit -f "$3"; ulimit -c 0; } 2>/dev/null
shift 3
exec "$@""#;
/// In the blocks of 512 bytes that `ulimit -f` counts.
const LARGEST_FILE: u64 = (64 << 20) / 512;
/// Windows cannot start a program without the last two.
const KEPT_VARIABLES: [&str; 4] = ["PATH", "JAVA_HOME", "SYSTEMROOT", "PATHEXT"];

/// `seconds` is the processor time of the whole process. Without `memory_mib`, the caller has to watch its memory.
pub(super) fn command(
    computer: &ThisComputer,
    words: Vec<OsString>,
    folder: &Path,
    seconds: u64,
    memory_mib: Option<u64>,
) -> Command {
    let memory = memory_mib.map_or("unlimited".into(), |mib| (mib << 10).to_string());
    let caps = [seconds.to_string(), memory, LARGEST_FILE.to_string()];
    let capped =
        ["/bin/sh", "-c", CAPPED, "roomwright"].map(String::from).into_iter().chain(caps).filter(|_| cfg!(unix));
    let wrap = computer.wrap.iter().map(|word| located(word.replace("{dir}", &folder.to_string_lossy()).into()));
    let mut words = capped.map(OsString::from).chain(wrap).chain(words);
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).current_dir(folder).env_clear();
    command.envs(KEPT_VARIABLES.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
    command.envs(["HOME", "USERPROFILE", "TMPDIR", "TEMP"].map(|name| (name, folder)));
    command.envs(["USER", "USERNAME", "LOGNAME"].map(|name| (name, "player")));
    command.envs([("LANG", "C.UTF-8"), ("TERM", "dumb"), ("NO_COLOR", "1"), ("PYTHONHASHSEED", "0")]);
    command.env("CCACHE_DISABLE", "1");
    command
}

/// A word that names a file here has to name it from the scratch folder too.
pub(super) fn absolute(word: &OsString) -> Option<OsString> {
    Path::new(word).exists().then(|| std::path::absolute(word).ok()).flatten().map(PathBuf::into_os_string)
}

/// Like [`absolute`], but a bare name is left for `PATH` to find.
pub(super) fn located(word: OsString) -> OsString {
    absolute(&word).filter(|_| word.to_string_lossy().contains(std::path::is_separator)).unwrap_or(word)
}
