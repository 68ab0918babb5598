//! The text chunks of a PNG file. Its pixels are never decoded.

use flate2::read::ZlibDecoder;

use super::allowance::Allowance;
use super::error::FileError;

pub(super) const MAGIC: &[u8] = b"\x89PNG\r\n\x1a\n";

/// The type and the data of each chunk, as far as the file is whole.
pub(super) fn chunks(file: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let mut rest = file.strip_prefix(MAGIC).unwrap_or_default();
    std::iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk()?;
        let (kind, after) = after.split_at_checked(4)?;
        let (data, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        rest = after.get(4..)?;
        Some((kind, data))
    })
}

pub(super) fn text(file: &[u8], keyword: &str, allowance: &Allowance) -> Result<Option<String>, FileError> {
    for (kind, data) in chunks(file) {
        let bytes = match (kind, data.strip_prefix(keyword.as_bytes())) {
            (b"tEXt", Some([0, text @ ..])) => text.to_vec(),
            (b"zTXt", Some([0, 0, packed @ ..])) => allowance.unpack(ZlibDecoder::new(packed))?,
            _ => continue,
        };
        return Ok(Some(String::from_utf8_lossy(&bytes).into_owned()));
    }
    Ok(None)
}

/// The file with one more text chunk, just before the chunk that ends it.
pub(super) fn with_text(file: &[u8], keyword: &str, text: &str) -> Vec<u8> {
    const END_CHUNK_BYTES: usize = 12;
    let (body, end) = file.split_at(file.len().saturating_sub(END_CHUNK_BYTES));
    let chunk = format!("tEXt{keyword}\0{text}").into_bytes();
    let (length, checksum) = ((chunk.len() as u32 - 4).to_be_bytes(), crc32fast::hash(&chunk).to_be_bytes());
    [body, &length, &chunk, &checksum, end].concat()
}
