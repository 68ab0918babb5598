//! SHA-256, to know a picture or an unchanged drawing again.

use std::fmt::Write;

use sha2::{Digest, Sha256};

/// Of all the parts, one after another, in hexadecimal.
pub(crate) fn sha256(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let digest = parts.into_iter().fold(Sha256::new(), Sha256::chain_update).finalize();
    digest.iter().fold(String::new(), |mut hex, byte| {
        _ = write!(hex, "{byte:02x}");
        hex
    })
}
