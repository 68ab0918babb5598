//! A program's process and its scratch folder. Neither outlives this value, and nor does anything that it started.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::rc::Rc;
use std::time::SystemTime;

use tempfile::TempDir;

use crate::course::playtest::File;
use crate::host::interrupt;

/// Ctrl-C waits until it has been removed.
pub(super) struct Scratch {
    folder: TempDir,
    _hold: interrupt::Hold,
}

pub(super) struct Child {
    pub process: std::process::Child,
    status: Option<ExitStatus>,
    _scratch: Rc<Scratch>,
}

/// What a confined program may use, beside the system's libraries.
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux confines a program"))]
pub(super) struct Access {
    pub writable: PathBuf,
    pub readable: Vec<PathBuf>,
}

impl Scratch {
    pub fn with(files: &[File]) -> io::Result<Self> {
        let hold = interrupt::try_hold().ok_or(io::ErrorKind::Interrupted)?;
        let folder = tempfile::Builder::new().prefix("roomwright-playtest-").tempdir()?;
        fill(folder.path(), files)?;
        Ok(Self { folder, _hold: hold })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        #[cfg(unix)]
        unlock(self.path());
    }
}

fn fill(folder: &Path, files: &[File]) -> io::Result<()> {
    for File { path, bytes } in files {
        let path = folder.join(path);
        path.parent().map(std::fs::create_dir_all).transpose()?;
        std::fs::write(&path, bytes)?;
        // The harness tells by its time whether a game has changed a file.
        std::fs::File::options().write(true).open(path)?.set_modified(SystemTime::UNIX_EPOCH)?;
    }
    Ok(())
}

/// Leaves only `files` in a folder, whatever an earlier game has put there.
#[cfg(unix)]
pub(super) fn renew(folder: &Path, files: &[File]) -> io::Result<()> {
    if folder.symlink_metadata().is_ok_and(|it| it.is_dir()) {
        unlock(folder);
        std::fs::remove_dir_all(folder)?;
    }
    std::fs::create_dir(folder)?;
    fill(folder, files)
}

/// A program may have made a folder that cannot be listed, and so not removed.
#[cfg(unix)]
fn unlock(folder: &Path) {
    use std::os::unix::fs::PermissionsExt;

    let mut folders = vec![folder.to_owned()];
    while let Some(folder) = folders.pop() {
        let _ = std::fs::set_permissions(&folder, std::fs::Permissions::from_mode(0o700));
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        folders.extend(entries.filter(|it| it.file_type().is_ok_and(|kind| kind.is_dir())).map(|it| it.path()));
    }
}

impl Child {
    /// Without `access`, the program is not confined.
    pub fn spawn(mut command: Command, scratch: Rc<Scratch>, access: Option<&Access>) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(target_os = "linux")]
        let process = super::orphans::register(|| match access {
            Some(Access { writable, readable }) => super::sandbox::spawn(&mut command, writable, readable),
            None => command.spawn(),
        })?;
        #[cfg(not(target_os = "linux"))]
        let process = if access.is_some() { return Err(io::ErrorKind::Unsupported.into()) } else { command.spawn()? };
        Ok(Self { process, status: None, _scratch: scratch })
    }

    /// How it ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        if self.status.is_none() && self.process.try_wait().is_ok_and(|status| status.is_some()) {
            self.end();
        }
        self.status
    }

    pub fn end(&mut self) {
        if self.status.is_none() {
            #[cfg(unix)]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(&self.process),
                rustix::process::Signal::KILL,
            );
            let _ = self.process.kill();
            self.status = self.process.wait().ok();
            #[cfg(target_os = "linux")]
            super::orphans::end_those_of(self.process.id());
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.end();
    }
}
