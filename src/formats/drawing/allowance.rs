//! What is left of the limits while one file is opened.

use std::cell::Cell;
use std::io::Read;

use super::error::FileError;
use crate::limits;

pub(super) struct Allowance {
    bytes: Cell<usize>,
    shapes: Cell<usize>,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { bytes: limits::DRAWING_UNPACKED_BYTES.into(), shapes: limits::DRAWING_SHAPES.into() }
    }
}

impl Allowance {
    /// Reads a stream that is being decompressed, whatever size it claims to have.
    pub fn unpack(&self, stream: impl Read) -> Result<Vec<u8>, FileError> {
        let bytes = limits::read_at_most(stream, self.bytes.get()).map_err(|_| FileError::Damaged)?;
        self.bytes.set(self.bytes.get().checked_sub(bytes.len()).ok_or(FileError::UnpacksTooLarge)?);
        Ok(bytes)
    }

    pub fn count_shapes(&self, shapes: usize) -> Result<(), FileError> {
        self.shapes.set(self.shapes.get().checked_sub(shapes).ok_or(FileError::TooManyShapes)?);
        Ok(())
    }
}
