//! One run of a program on a terminal of its own, so that it does not hold its output back.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process_group};
use rustix::{pty, termios};
use tempfile::TempDir;

use super::waiting::{self, Activity};
use super::{ThisComputer, launch};
use crate::course::playtest::reply::{Asking, End, Reply};
use crate::course::playtest::{Process, Subject};
use crate::host::interrupt;

/// A line of the Python harness.
#[derive(serde::Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Report {
    Waiting(Asking),
    Crashed { cause: String },
    Unsupported { cause: String },
    Asleep,
}

pub(super) struct Terminal<'s> {
    settings: &'s ThisComputer,
    child: Child,
    status: Option<ExitStatus>,
    /// Our side of the terminal, the program's side, and the latter's path.
    screen: File,
    keyboard: File,
    keyboard_path: PathBuf,
    /// What starts a report, for a program that makes them.
    mark: Option<String>,
    _folder: TempDir,
    _hold: interrupt::Hold,
}

impl<'s> Terminal<'s> {
    const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 2_000_000 };
    /// The silence that counts as waiting where there is no better evidence.
    const SILENCE: Duration = Duration::from_millis(400);
    const LONGEST_REPORT: usize = 8 << 20;

    pub fn start(subject: Subject<'_>, settings: &'s ThisComputer) -> io::Result<Self> {
        let hold = interrupt::hold();
        let folder = tempfile::Builder::new().prefix("roomwright-playtest-").tempdir()?;
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let terminal = rustix::fs::open("/dev/ptmx", flags | OFlags::NONBLOCK, Mode::empty())?;
        pty::grantpt(&terminal)?;
        pty::unlockpt(&terminal)?;
        let keyboard_path = PathBuf::from(pty::ptsname(&terminal, Vec::new())?.to_string_lossy().into_owned());
        let keyboard = File::from(rustix::fs::open(&keyboard_path, flags, Mode::empty())?);
        let mut modes = termios::tcgetattr(&keyboard)?;
        modes.make_raw();
        termios::tcsetattr(&keyboard, termios::OptionalActions::Now, &modes)?;
        termios::tcsetwinsize(&keyboard, termios::Winsize { ws_row: 50, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 })?;

        let mark = format!("\x1e{:016x}", rand::random::<u64>());
        let mut command = launch::command(subject, settings, folder.path(), &mark)?;
        command.stdin(keyboard.try_clone()?).stdout(keyboard.try_clone()?).stderr(keyboard.try_clone()?);
        let child = command.process_group(0).spawn()?;
        let (terminal, mark) = (terminal.into(), matches!(subject, Subject::Python(..)).then_some(mark));
        Ok(Self {
            settings,
            child,
            status: None,
            screen: terminal,
            keyboard,
            keyboard_path,
            mark,
            _folder: folder,
            _hold: hold,
        })
    }
}

impl Process for Terminal<'_> {
    /// Input never ends, so a program that would loop at the end of input just waits.
    fn send(&mut self, line: &str) {
        // A program that has gone cannot be written to, which the next reply shows.
        let _ = self.screen.write_all(format!("{line}\n").as_bytes());
    }

    /// Reads until the program waits for input, ends or breaks a cap.
    fn reply(&mut self) -> Reply {
        let mut output = Output { bytes: Vec::new(), report_at: None };
        let (end, asking) = self.listen(&mut output);
        if end != End::Waiting {
            self.end_group();
        }
        output.bytes.truncate(output.report_at.unwrap_or(usize::MAX));
        let text = console::strip_ansi_codes(&String::from_utf8_lossy(&output.bytes)).replace("\r\n", "\n");
        let end = if end == End::Exited { self.manner_of_exit(&text) } else { end };
        Reply { text, end, asking }
    }
}

impl Terminal<'_> {
    fn listen(&mut self, output: &mut Output) -> (End, Option<Asking>) {
        let (began, patience) = (Instant::now(), Duration::from_secs(4 * self.settings.caps.seconds));
        let mut busy_at = began;
        loop {
            // Asked before reading, so that all that was printed by then is read.
            let has_exited = self.has_exited();
            let activity = if self.mark.is_none() && !has_exited { self.activity() } else { Activity::Busy };
            let has_printed = self.read_into(output);
            if let Some(report) = self.mark.as_ref().and_then(|mark| output.report(mark)) {
                return match report {
                    Report::Waiting(asking) => (End::Waiting, Some(asking)),
                    Report::Crashed { cause } => (End::Crashed(cause), None),
                    Report::Unsupported { cause } => (End::Unsupported(cause), None),
                    Report::Asleep => (End::Stuck, None),
                };
            }
            let printed = output.report_at.unwrap_or(output.bytes.len());
            if printed as u64 > self.settings.caps.output_kib << 10
                || output.bytes.len() - printed > Self::LONGEST_REPORT
            {
                return (End::Flooded, None);
            }
            if has_printed || activity == Activity::Busy {
                busy_at = Instant::now();
            }
            // A wrapper may read the input on the program's behalf, so there its reading proves nothing.
            let is_proven = activity == Activity::Reading && self.settings.wrap.is_empty() && !has_printed;
            if has_exited && !has_printed {
                return (End::Exited, None);
            } else if is_proven || busy_at.elapsed() > Self::SILENCE {
                return (End::Waiting, None);
            } else if began.elapsed() > patience || interrupt::is_requested() {
                return (End::TimedOut, None);
            } else if !has_printed {
                is_readable(&self.screen, &Self::TICK);
            }
        }
    }

    fn read_into(&mut self, output: &mut Output) -> bool {
        let mut chunk = [0; 8 << 10];
        let is_ready = is_readable(&self.screen, &Timespec::default());
        let length = if is_ready { self.screen.read(&mut chunk).unwrap_or(0) } else { 0 };
        output.add(&chunk[..length], self.mark.as_deref());
        length > 0
    }

    fn activity(&self) -> Activity {
        if is_readable(&self.keyboard, &Timespec::default()) {
            return Activity::Busy;
        }
        waiting::activity(self.child.id(), &self.keyboard_path)
    }

    fn has_exited(&mut self) -> bool {
        if self.status.is_none()
            && let Ok(Some(status)) = self.child.try_wait()
        {
            self.kill_group();
            self.status = Some(status);
        }
        self.status.is_some()
    }

    fn kill_group(&self) {
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
    }

    fn end_group(&mut self) {
        if self.status.is_none() {
            self.kill_group();
            let _ = self.child.kill();
            self.status = self.child.wait().ok();
        }
    }

    /// Exit codes do not tell a win from a loss, and many games end with `exit(1)`, so a crash needs more proof.
    fn manner_of_exit(&self, text: &str) -> End {
        const CRASHES: [&str; 4] = ["Traceback (most recent", "Exception in thread", "panicked at", "\n    at "];
        let last_line = || text.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default().trim().to_owned();
        let (code, signal) = self.status.map_or((None, None), |status| (status.code(), status.signal()));
        let cannot_import =
            ["ModuleNotFoundError", "SyntaxError", "can't open file"].iter().any(|sign| text.contains(sign));
        match (code, signal.and_then(Signal::from_named_raw)) {
            (_, Some(Signal::XCPU)) => End::Stuck,
            (_, Some(Signal::KILL | Signal::TERM | Signal::INT)) => End::Unsupported("something ended it".into()),
            (_, Some(signal)) => End::Crashed(format!("signal {}", signal.as_raw())),
            (Some(126 | 127), _) => End::Unsupported(last_line()),
            (Some(1..), _) if cannot_import => End::Unsupported(last_line()),
            (Some(1..), _) if CRASHES.iter().any(|sign| text.contains(sign)) => {
                let names_error = |line: &&str| line.contains("Error") || line.contains("Exception");
                End::Crashed(text.lines().rfind(names_error).map_or_else(last_line, |line| line.trim().to_owned()))
            }
            _ => End::Exited,
        }
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.end_group();
    }
}

fn is_readable(file: &File, wait: &Timespec) -> bool {
    let mut watched = [PollFd::new(file, PollFlags::IN)];
    poll(&mut watched, Some(wait)).is_ok() && watched[0].revents().contains(PollFlags::IN)
}

struct Output {
    bytes: Vec<u8>,
    report_at: Option<usize>,
}

impl Output {
    fn add(&mut self, chunk: &[u8], mark: Option<&str>) {
        let searched = self.bytes.len().saturating_sub(mark.map_or(0, str::len));
        self.bytes.extend(chunk);
        if let Some(mark) = mark.filter(|_| self.report_at.is_none()) {
            let found = self.bytes[searched..].windows(mark.len()).position(|window| window == mark.as_bytes());
            self.report_at = found.map(|at| searched + at);
        }
    }

    fn report(&self, mark: &str) -> Option<Report> {
        let rest = &self.bytes[self.report_at? + mark.len()..];
        let line = &rest[..rest.iter().position(|&byte| byte == b'\n')?];
        Some(serde_json::from_slice(line).unwrap_or(Report::Waiting(Asking::default())))
    }
}
