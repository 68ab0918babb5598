//! Ends the processes that a program leaves behind, even in a group or a session of their own.
//!
//! Linux can make this process the parent of every descendant whose own parent has ended. So any child that it did
//! not start itself is such an orphan.

use std::collections::BTreeSet;
use std::io;
use std::process::Child;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid};

/// The children that are no orphans: those that a shell left us at the start, and those that were started here.
static OWN: LazyLock<Mutex<BTreeSet<u32>>> = LazyLock::new(|| {
    // Without this, only the program's process group is ended.
    let _ = set_child_subreaper(Some(getpid()));
    Mutex::new(children())
});

fn own() -> MutexGuard<'static, BTreeSet<u32>> {
    OWN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn register(spawn: impl FnOnce() -> io::Result<Child>) -> io::Result<Child> {
    let mut own = own();
    spawn().inspect(|child| _ = own.insert(child.id()))
}

/// To be called once a registered child has been waited for. Ending an orphan may orphan its own children in turn.
pub(super) fn end_those_of(ended: u32) {
    let mut own = own();
    own.remove(&ended);
    loop {
        let orphans: Vec<Pid> = children().difference(&own).filter_map(|&id| Pid::from_raw(id as i32)).collect();
        let killed: Vec<Pid> = orphans.into_iter().filter(|&id| kill_process(id, Signal::KILL).is_ok()).collect();
        if killed.is_empty() {
            return;
        }
        for id in killed {
            let _ = waitpid(Some(id), WaitOptions::empty());
        }
    }
}

fn children() -> BTreeSet<u32> {
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists: Vec<String> =
        threads.filter_map(|it| std::fs::read_to_string(it.path().join("children")).ok()).collect();
    lists.iter().flat_map(|list| list.split_whitespace()).filter_map(|id| id.parse().ok()).collect()
}
