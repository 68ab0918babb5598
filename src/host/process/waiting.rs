//! Waiting for a program. It asks Linux what a program and its children are doing, since silence may only mean a busy machine.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::ThisComputer;
#[cfg(unix)]
use crate::course::playtest::{Crash, CrashKind, End};
use crate::host::interrupt;

/// How long to wait for one answer. A program that is computing is left to its cap on processor time, so that a busy
/// machine does not turn an endless loop into a program that is only slow.
pub(super) struct Patience {
    idle_since: Instant,
    most_idle: Duration,
    deadline: Instant,
}

impl Patience {
    pub fn new(computer: &ThisComputer) -> Self {
        let now = Instant::now();
        Self { idle_since: now, most_idle: computer.patience(), deadline: now + computer.time_for_a_playtest() }
    }

    pub fn has_run_out(&mut self, program: u32) -> bool {
        let is_running = |thread: &PathBuf| state(thread) == Some('R');
        if self.idle_since.elapsed() > self.most_idle / 4 && threads(program).iter().any(is_running) {
            self.idle_since = Instant::now();
        }
        self.idle_since.elapsed() > self.most_idle || Instant::now() > self.deadline || interrupt::is_requested()
    }
}

#[cfg(unix)]
pub(super) fn end_by_signal(status: std::process::ExitStatus) -> Option<End> {
    use rustix::process::Signal;

    let signal = std::os::unix::process::ExitStatusExt::signal(&status)?;
    Some(match Signal::from_named_raw(signal) {
        Some(Signal::XCPU) => End::Stuck,
        Some(Signal::KILL | Signal::TERM | Signal::INT) => End::Unsupported("something ended it".into()),
        _ => End::Crashed(Crash { kind: CrashKind::Other, words: format!("signal {signal}") }),
    })
}

fn state(thread: &Path) -> Option<char> {
    fs::read_to_string(thread.join("stat")).ok()?.rsplit_once(") ")?.1.chars().next()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Activity {
    /// Running, ready to run, or asleep until a set time.
    Busy,
    /// Blocked in a read of its terminal.
    Reading,
    /// Blocked on something that may be its terminal, or on a system that does not tell.
    Quiet,
}

/// The numbers of `read` and `readv`, of `nanosleep` and `clock_nanosleep`, and of `futex` and `wait4`.
const CALLS: Option<[[&str; 2]; 3]> = if cfg!(target_arch = "x86_64") {
    Some([["0", "19"], ["35", "230"], ["202", "61"]])
} else if cfg!(any(target_arch = "aarch64", target_arch = "riscv64")) {
    Some([["63", "65"], ["101", "115"], ["98", "260"]])
} else {
    None
};

pub(super) fn activity(root: u32, terminal: &Path) -> Activity {
    let threads = threads(root);
    let (mut reader, mut sleepers, mut may_be_reading) = (None, Vec::new(), threads.is_empty());
    for thread in &threads {
        let (state, call) = (state(thread), fs::read_to_string(thread.join("syscall")).unwrap_or_default());
        let mut fields = call.split_whitespace();
        let number = fields.next().unwrap_or_default();
        let descriptor = fields.next().and_then(|hex| u32::from_str_radix(hex.trim_start_matches("0x"), 16).ok());
        let is_terminal =
            |number| fs::read_link(thread.join(format!("fd/{number}"))).is_ok_and(|path| path == terminal);
        match CALLS {
            _ if matches!(state, None | Some('R' | 'D')) || number == "running" => return Activity::Busy,
            Some([reads, ..]) if reads.contains(&number) => {
                reader = reader.or(thread.parent().filter(|_| descriptor.is_some_and(is_terminal)));
            }
            Some([_, sleeps, _]) if sleeps.contains(&number) => sleepers.push(thread.parent()),
            Some([.., waits]) if waits.contains(&number) => {}
            _ => may_be_reading |= state == Some('S'),
        }
    }
    match reader {
        // A thread that sleeps beside the reader is only a timer.
        _ if sleepers.iter().any(|&sleeper| sleeper != reader) => Activity::Busy,
        Some(_) => Activity::Reading,
        None if may_be_reading => Activity::Quiet,
        None => Activity::Busy,
    }
}

/// What a program and its children have used. Both are 0 on a system that does not tell.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub resident_kib: u64,
    pub processor_time: Duration,
}

pub(super) fn usage(root: u32) -> Usage {
    const TICK_MS: u64 = 10;
    let threads = threads(root);
    let mut processes: Vec<&Path> = threads.iter().filter_map(|thread| thread.parent()?.parent()).collect();
    processes.dedup();
    let mut usage = Usage::default();
    for process in processes {
        let [stat, status] = ["stat", "status"].map(|name| fs::read_to_string(process.join(name)).unwrap_or_default());
        let ticks = stat.rsplit_once(") ").into_iter().flat_map(|(_, fields)| fields.split(' ').skip(11).take(4));
        usage.processor_time +=
            Duration::from_millis(ticks.filter_map(|it| it.parse::<u64>().ok()).sum::<u64>() * TICK_MS);
        let resident =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<u64>().ok());
        usage.resident_kib += resident.unwrap_or(0);
    }
    usage
}

/// The folders in `/proc` of every thread of a process and of its descendants.
fn threads(root: u32) -> Vec<PathBuf> {
    const MOST: usize = 500;
    let (mut processes, mut threads) = (vec![root.to_string()], Vec::new());
    while let Some(process) = processes.pop().filter(|_| threads.len() < MOST) {
        for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            processes.extend(children.split_whitespace().map(str::to_owned));
            threads.push(thread.path());
        }
    }
    threads
}
