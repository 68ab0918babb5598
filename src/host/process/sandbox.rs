//! Confines a program on Linux, with no setup and no root.
//!
//! Landlock says which files it may read and write. A seccomp filter refuses what Landlock does not cover: sockets of
//! every kind, and changes to the owner, mode and times of files. Both bind only the thread that asks for them and
//! what that thread starts, so each program is started from a thread of its own.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope,
    path_beneath_rules,
};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

/// An older kernel enforces as much of it as it knows.
const NEWEST: ABI = ABI::V6;

/// The system's programs and libraries, and the few files that they read when they start.
const SYSTEM: [&str; 18] = [
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib32",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share/zoneinfo",
    "/usr/share/terminfo",
    "/usr/share/tcltk",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];

/// `fchmodat2`, `setxattrat`, `removexattrat` and `file_setattr`, which have one number on every processor.
const NEWER_CALLS: [i64; 4] = [452, 463, 466, 469];

pub(super) fn is_available() -> bool {
    in_own_thread(|| confine(None, &[])).is_ok()
}

pub(super) fn spawn(command: &mut Command, scratch: &Path, readable: &[PathBuf]) -> io::Result<Child> {
    in_own_thread(|| confine(Some(scratch), readable).and_then(|()| command.spawn()))
}

fn in_own_thread<T: Send>(work: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, work)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn confine(scratch: Option<&Path>, readable: &[PathBuf]) -> io::Result<()> {
    if restrict_files(scratch, readable).map_err(io::Error::other)? == RulesetStatus::NotEnforced {
        return Err(io::ErrorKind::Unsupported.into());
    }
    seccompiler::apply_filter(&filter().map_err(io::Error::other)?).map_err(io::Error::other)
}

fn restrict_files(scratch: Option<&Path>, readable: &[PathBuf]) -> Result<RulesetStatus, landlock::RulesetError> {
    let readable = SYSTEM.iter().map(Path::new).chain(readable.iter().map(PathBuf::as_path));
    // A device file in the scratch folder would be a way to the disk for a program that runs as root.
    let in_scratch = AccessFs::from_all(NEWEST) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules(scratch.into_iter().chain([Path::new("/dev/null")]), in_scratch))?;
    Ok(ruleset.restrict_self()?.ruleset)
}

fn filter() -> Result<BpfProgram, seccompiler::BackendError> {
    let mut refused = vec![
        libc::SYS_socket,
        libc::SYS_io_uring_setup,
        libc::SYS_truncate,
        libc::SYS_fchmod,
        libc::SYS_fchmodat,
        libc::SYS_fchown,
        libc::SYS_fchownat,
        libc::SYS_utimensat,
        libc::SYS_setxattr,
        libc::SYS_lsetxattr,
        libc::SYS_fsetxattr,
        libc::SYS_removexattr,
        libc::SYS_lremovexattr,
        libc::SYS_fremovexattr,
        libc::SYS_keyctl,
        libc::SYS_add_key,
    ];
    refused.extend(NEWER_CALLS);
    #[cfg(target_arch = "x86_64")]
    {
        /// The same calls can be made by their numbers in the x32 interface.
        const X32: i64 = 0x4000_0000;
        refused.extend([
            libc::SYS_chmod,
            libc::SYS_chown,
            libc::SYS_lchown,
            libc::SYS_utime,
            libc::SYS_utimes,
            libc::SYS_futimesat,
        ]);
        refused.extend(refused.clone().into_iter().chain([libc::SYS_socketpair]).map(|call| call | X32));
    }
    let mut rules: BTreeMap<i64, Vec<SeccompRule>> = refused.into_iter().map(|call| (call, Vec::new())).collect();
    // A pair of connected sockets is harmless and asyncio needs one, but a datagram socket can also send elsewhere.
    let has_type = |kind: i32| {
        SeccompRule::new(vec![SeccompCondition::new(
            1,
            SeccompCmpArgLen::Dword,
            SeccompCmpOp::MaskedEq(0xf),
            kind as u64,
        )?])
    };
    rules.insert(libc::SYS_socketpair, vec![has_type(libc::SOCK_DGRAM)?, has_type(libc::SOCK_RAW)?]);
    let refuse = SeccompAction::Errno(libc::EACCES as u32);
    SeccompFilter::new(rules, SeccompAction::Allow, refuse, std::env::consts::ARCH.try_into()?)?.try_into()
}
