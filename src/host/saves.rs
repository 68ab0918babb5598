//! Saved games as files.

use std::io;
use std::path::Path;

use super::files;
use crate::output::play::SaveStore;

#[derive(Debug)]
pub(crate) struct SaveFiles {
    /// The stem of the design's file.
    pub stem: String,
}

impl SaveStore for SaveFiles {
    fn usual_name(&self) -> String {
        format!("{}.save", self.stem)
    }

    fn read(&self, name: &str, limit: usize) -> io::Result<Option<Vec<u8>>> {
        let path = Path::new(name);
        // Reading a device or a pipe could wait for ever.
        path.metadata()?.is_file().then(|| files::read(path, limit)).transpose()
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = Path::new(name);
        if path.metadata().is_ok_and(|it| it.permissions().readonly()) {
            return Err(io::Error::other("it is read-only, so choose another name"));
        }
        files::write(path, bytes)
    }
}
