//! One run of a program in any language, on a terminal of its own so that it does not hold its output back.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal};
use rustix::{pty, termios};

use super::child::{Access, Child, Scratch};
use super::waiting::{self, Activity, Patience, Usage};
use super::{ThisComputer, launch};
use crate::course::playtest::{Caps, Crash, CrashKind, End, Process, Reply};

const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 2_000_000 };
/// The silence that counts as waiting where there is no better evidence.
const SILENCE: Duration = Duration::from_millis(400);
/// How often its memory and its processor time are looked at. A sanitizer sets aside terabytes that it never touches,
/// so the system's own cap on memory would keep it from starting.
const WATCH: Duration = Duration::from_millis(20);

pub(super) struct Start {
    pub words: Vec<OsString>,
    pub scratch: Rc<Scratch>,
    pub access: Option<Access>,
    /// For one answer.
    pub caps: Caps,
    /// The processor time of the whole run.
    pub seconds: u64,
}

pub(super) struct Terminal<'c> {
    computer: &'c ThisComputer,
    caps: Caps,
    child: Child,
    /// Our side of the terminal, the program's side, and the latter's path.
    screen: File,
    keyboard: File,
    keyboard_path: PathBuf,
}

impl<'c> Terminal<'c> {
    /// The user's own command, which is never confined.
    pub fn of_command(computer: &'c ThisComputer) -> io::Result<Self> {
        let program = computer.command.iter().take(1).map(|word| launch::located(word.clone()));
        let arguments =
            computer.command.iter().skip(1).map(|word| launch::absolute(word).unwrap_or_else(|| word.clone()));
        let (words, scratch, caps) = (program.chain(arguments).collect(), Scratch::with(&[])?.into(), computer.caps);
        Self::start(computer, Start { words, scratch, access: None, caps, seconds: caps.seconds })
    }

    pub fn start(
        computer: &'c ThisComputer,
        Start { words, scratch, access, caps, seconds }: Start,
    ) -> io::Result<Self> {
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let screen = rustix::fs::open("/dev/ptmx", flags | OFlags::NONBLOCK, Mode::empty())?;
        pty::grantpt(&screen)?;
        pty::unlockpt(&screen)?;
        let keyboard_path = PathBuf::from(pty::ptsname(&screen, Vec::new())?.to_string_lossy().into_owned());
        let keyboard = File::from(rustix::fs::open(&keyboard_path, flags, Mode::empty())?);
        let mut modes = termios::tcgetattr(&keyboard)?;
        modes.make_raw();
        termios::tcsetattr(&keyboard, termios::OptionalActions::Now, &modes)?;
        termios::tcsetwinsize(&keyboard, termios::Winsize { ws_row: 50, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 })?;

        let mut command = launch::command(computer, words, scratch.path(), seconds, None);
        command.stdin(keyboard.try_clone()?).stdout(keyboard.try_clone()?).stderr(keyboard.try_clone()?);
        Ok(Self {
            computer,
            caps,
            child: Child::spawn(command, scratch, access.as_ref())?,
            screen: screen.into(),
            keyboard,
            keyboard_path,
        })
    }

    /// Lets a tool run to its end. The inner error is what it printed before it failed.
    pub fn finish(mut self) -> Result<Result<(), String>, End> {
        let (mut output, deadline) = (Vec::new(), Instant::now() + Duration::from_secs(self.caps.seconds));
        let mut end = self.listen(&mut output);
        // On a system that does not tell what a program is doing, a quiet one seems to wait.
        while end == End::Waiting && self.activity() != Activity::Reading && Instant::now() < deadline {
            end = self.listen(&mut output);
        }
        let text = String::from_utf8_lossy(&output).into_owned();
        match (end, self.child.status().and_then(|status| status.code())) {
            (End::Exited, Some(0)) => Ok(Ok(())),
            (End::Exited, Some(1..=125)) => Ok(Err(text)),
            (End::Exited, _) => Err(self.manner_of_exit(&text)),
            (end, _) => Err(end),
        }
    }

    fn listen(&mut self, output: &mut Vec<u8>) -> End {
        let (mut patience, mut busy_at) = (Patience::new(self.computer), Instant::now());
        let (mut watched_at, mut time_before) = (Instant::now(), None);
        loop {
            if watched_at.elapsed() > WATCH {
                let Usage { resident_kib, processor_time } = waiting::usage(self.child.process.id());
                let used = processor_time.saturating_sub(*time_before.get_or_insert(processor_time));
                if resident_kib > self.caps.memory_mib << 10 {
                    return End::OutOfMemory;
                } else if used.as_secs() >= self.caps.seconds {
                    return End::Stuck;
                }
                watched_at = Instant::now();
            }
            // Asked before reading, so that all that was printed by then is read.
            let has_exited = self.child.status().is_some();
            let activity = if has_exited { Activity::Busy } else { self.activity() };
            let has_printed = self.read_into(output);
            if output.len() as u64 > self.caps.output_kib << 10 {
                return End::Flooded;
            }
            if has_printed || activity == Activity::Busy {
                busy_at = Instant::now();
            }
            // A wrapper may read the input on the program's behalf, so there its reading proves nothing.
            let is_proven = activity == Activity::Reading && self.computer.wrap.is_empty() && !has_printed;
            if has_exited && !has_printed {
                return End::Exited;
            } else if is_proven || busy_at.elapsed() > SILENCE {
                return End::Waiting;
            } else if patience.has_run_out(self.child.process.id()) {
                return End::TimedOut;
            } else if !has_printed {
                is_readable(&self.screen, &TICK);
            }
        }
    }

    fn read_into(&mut self, output: &mut Vec<u8>) -> bool {
        let mut chunk = [0; 8 << 10];
        let is_ready = is_readable(&self.screen, &Timespec::default());
        let length = if is_ready { self.screen.read(&mut chunk).unwrap_or(0) } else { 0 };
        output.extend(&chunk[..length]);
        length > 0
    }

    fn activity(&self) -> Activity {
        if is_readable(&self.keyboard, &Timespec::default()) {
            return Activity::Busy;
        }
        waiting::activity(self.child.process.id(), &self.keyboard_path)
    }

    /// Exit codes do not tell a win from a loss, and many games end with `exit(1)`. So a crash needs more proof, and
    /// for a program that cannot be seen into, its last words are all there is.
    fn manner_of_exit(&mut self, text: &str) -> End {
        const CRASHES: [&str; 5] =
            ["Traceback (most recent", "Exception in thread", "panicked at", "\n    at ", "ERROR: AddressSanitizer"];
        const CANNOT_START: [&str; 3] = ["ModuleNotFoundError", "SyntaxError", "can't open file"];
        const OUT_OF_MEMORY: [&str; 2] = ["MemoryError", "bad_alloc"];
        const NOT_A_NUMBER: [&str; 3] = ["ValueError", "NumberFormatException", "InputMismatchException"];
        let says = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
        let last_line = || text.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default().trim().to_owned();
        let status = self.child.status();
        status.and_then(waiting::end_by_signal).unwrap_or_else(|| match status.and_then(|status| status.code()) {
            Some(126 | 127) => End::Unsupported(last_line()),
            Some(1..) if says(&CANNOT_START) => End::Unsupported(last_line()),
            Some(1..) if says(&OUT_OF_MEMORY) => End::OutOfMemory,
            Some(1..) if says(&CRASHES) => {
                let names_error = |line: &&str| ["Error", "Exception", "SUMMARY: "].iter().any(|it| line.contains(it));
                let words = text.lines().rfind(names_error).map_or_else(last_line, |line| line.trim().to_owned());
                End::Crashed(Crash {
                    kind: if says(&NOT_A_NUMBER) { CrashKind::ValueError } else { CrashKind::Other },
                    words,
                })
            }
            _ => End::Exited,
        })
    }
}

impl Process for Terminal<'_> {
    /// Input never ends, so a program that would loop at the end of input just waits.
    fn send(&mut self, line: &str) {
        // A program that has gone cannot be written to, which the next reply shows.
        let _ = self.screen.write_all(format!("{line}\n").as_bytes());
    }

    fn reply(&mut self) -> Reply {
        let mut output = Vec::new();
        let end = self.listen(&mut output);
        // A program in a loop is left running for `stop`, which can tell where the loop is.
        if ![End::Waiting, End::Flooded, End::Stuck].contains(&end) {
            self.child.end();
        }
        let text = console::strip_ansi_codes(&String::from_utf8_lossy(&output)).into_owned();
        Reply::new(&text, if end == End::Exited { self.manner_of_exit(&text) } else { end })
    }

    fn stop(&mut self) -> String {
        const KEPT: usize = 16 << 10;
        if self.child.status().is_none() {
            let _ = rustix::process::kill_process_group(Pid::from_child(&self.child.process), Signal::XCPU);
        }
        let (mut output, deadline) = (Vec::new(), Instant::now() + self.computer.patience());
        while Instant::now() < deadline {
            let has_exited = self.child.status().is_some();
            is_readable(&self.screen, &TICK);
            if !self.read_into(&mut output) && has_exited {
                break;
            }
            output.drain(..output.len().saturating_sub(KEPT));
        }
        self.child.end();
        String::from_utf8_lossy(&output).into_owned()
    }
}

fn is_readable(file: &File, wait: &Timespec) -> bool {
    let mut watched = [PollFd::new(file, PollFlags::IN)];
    poll(&mut watched, Some(wait)).is_ok() && watched[0].revents().contains(PollFlags::IN)
}
