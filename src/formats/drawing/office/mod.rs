//! Word and PowerPoint files: zips of XML parts, which share one language for shapes.

mod package;
mod presets;
mod shapes;
mod slides;
mod spacing;
mod text;
mod vml;
mod word;

use super::allowance::Allowance;
use super::error::FileError;
use super::sketch::Sketch;
use package::Package;

pub(super) const MAGIC: &[u8] = b"PK\x03\x04";
/// Of the container that holds both the old binary formats and any encrypted file.
pub(super) const COMPOUND_MAGIC: &[u8] = b"\xd0\xcf\x11\xe0";

/// `None` for a zip of another kind.
pub(super) fn open(bytes: &[u8], allowance: &Allowance) -> Result<Option<Sketch>, FileError> {
    let package = Package::open(bytes, allowance)?;
    let links = package.links("")?;
    let Some(main) = links.of_type("officeDocument").next() else { return Ok(None) };
    let pages = match main.split('/').next() {
        Some("word") => word::read(&package, main)?,
        Some("ppt") => slides::read(&package, main)?,
        _ => return Ok(None),
    };
    let mut stamp = None;
    for part in package.links(main)?.of_type("customXml") {
        stamp = stamp.or(package.text(part)?.filter(|text| text.contains("<roomwright")));
    }
    Ok(Some(Sketch { pages, stamp }))
}

/// What is wrong with a file that starts with [`COMPOUND_MAGIC`].
pub(super) fn compound_error(bytes: &[u8]) -> FileError {
    let stream: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    // The names of streams start at multiples of 128 bytes.
    if bytes.chunks(128).any(|entry| entry.starts_with(&stream)) { FileError::Encrypted } else { FileError::OldBinary }
}
