//! A Python that runs the harness, and talks over pipes.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use super::child::{Access, Child, Scratch};
use super::waiting::Patience;
use super::{ThisComputer, launch};
use crate::course::playtest::{End, File, Interpreter, START_HARNESS};
use crate::text::cause;

/// A report holds the output, which may grow sixfold as JSON, and the variables.
const VARIABLES_BYTES: u64 = 16 << 20;

/// Where the interpreter really is. `python3` is often a script that picks one, and needs the user's environment.
pub(super) struct Installation {
    executable: PathBuf,
    /// What it reads in order to run.
    libraries: Vec<PathBuf>,
}

pub(super) struct Python<'c> {
    computer: &'c ThisComputer,
    child: Child,
    lines: Receiver<String>,
}

impl Installation {
    fn find(name: &str) -> io::Result<Self> {
        const ASK: &str = "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";
        let mut command = Command::new(name);
        command.args(["-I", "-X", "utf8", "-c", ASK]).stdin(Stdio::null()).stderr(Stdio::null());
        let not_found = |why: String| io::Error::other(format!("Python could not be started as `{name}`: {why}"));
        let output = command.output().map_err(|error| not_found(cause(&error)))?;
        let paths: Vec<PathBuf> = String::from_utf8_lossy(&output.stdout).lines().map(PathBuf::from).collect();
        let [executable, prefixes @ ..] = &paths[..] else { return Err(not_found("it is not Python 3".into())) };
        let parts = prefixes.iter().flat_map(|prefix| ["lib", "lib64", "pyvenv.cfg"].map(|part| prefix.join(part)));
        Ok(Self { executable: executable.clone(), libraries: parts.chain([executable.clone()]).collect() })
    }
}

impl<'c> Python<'c> {
    pub fn start(computer: &'c ThisComputer, files: &[File]) -> io::Result<Self> {
        // A wrapper may have a Python of its own, which this computer knows nothing of.
        let installation =
            computer.wrap.is_empty().then(|| computer.python.get_or_init(|| Installation::find(&computer.python_name)));
        let installation = installation
            .map(|found| found.as_ref().map_err(|error| io::Error::other(error.to_string())))
            .transpose()?;
        let python = installation
            .map_or_else(|| launch::located((&computer.python_name).into()), |it| it.executable.clone().into());
        let words =
            [python].into_iter().chain(["-S", "-B", "-X", "utf8", "-c", START_HARNESS].map(OsString::from)).collect();

        let scratch = Scratch::with(files)?;
        let (seconds, memory) = (computer.time_for_a_playtest().as_secs(), Some(computer.caps.memory_mib));
        let mut command = launch::command(computer, words, scratch.path(), seconds, memory);
        let (reader, writer) = io::pipe()?;
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        let readable = installation.filter(|_| computer.is_confined).map(|it| it.libraries.clone());
        let access = readable.map(|readable| Access { writable: scratch.path().into(), readable });
        let child = Child::spawn(command, scratch.into(), access.as_ref())?;
        Ok(Self { computer, child, lines: read_lines(reader, (6 * computer.caps.output_kib) << 10)? })
    }

    /// `last_words` are what it wrote that was no report, such as a wrapper's complaint.
    fn manner_of_exit(&mut self, last_words: &str) -> End {
        self.child.end();
        #[cfg(unix)]
        if let Some(end) = self.child.status().and_then(super::waiting::end_by_signal) {
            return end;
        }
        // The harness has no way to report `os._exit`, which is all that is left.
        if last_words.is_empty() { End::Exited } else { End::Unsupported(last_words.to_owned()) }
    }
}

/// Windows cannot wait on a pipe for only so long, so a thread does the waiting.
fn read_lines(pipe: io::PipeReader, output_bytes: u64) -> io::Result<Receiver<String>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    std::thread::Builder::new().spawn(move || {
        let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
        while pipe
            .by_ref()
            .take(output_bytes + VARIABLES_BYTES)
            .read_until(b'\n', &mut line)
            .is_ok_and(|length| length > 0)
        {
            if sender.send(String::from_utf8_lossy(&std::mem::take(&mut line)).into_owned()).is_err() {
                return;
            }
        }
    })?;
    Ok(receiver)
}

impl Interpreter for Python<'_> {
    fn send(&mut self, line: &str) {
        // A Python that has gone cannot be written to, which the next `receive` shows.
        let _ = self.child.process.stdin.as_mut().map(|pipe| pipe.write_all(format!("{line}\n").as_bytes()));
    }

    fn receive(&mut self) -> Result<String, End> {
        let (mut patience, mut last_words) = (Patience::new(self.computer), String::new());
        loop {
            match self.lines.recv_timeout(Duration::from_millis(20)) {
                Ok(line) if line.starts_with("{\"") => return Ok(line),
                Ok(line) if !line.trim().is_empty() => line.trim().clone_into(&mut last_words),
                Err(RecvTimeoutError::Disconnected) => return Err(self.manner_of_exit(&last_words)),
                // A process that it started may still hold the pipe open.
                Err(RecvTimeoutError::Timeout) => _ = self.child.status(),
                Ok(_) => {}
            }
            if patience.has_run_out(self.child.process.id()) {
                return Err(End::TimedOut);
            }
        }
    }
}
