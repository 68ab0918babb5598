//! Which work a mark was given to, so that a resubmission does not take the mark unnoticed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::class::Student;
use super::rulings::Ruling;
use crate::course::download::Download;
use crate::formats::drawing::sha256;

/// A short word for all that a student handed in. Names do not count, since Canvas changes them. The letter in front
/// keeps a spreadsheet from taking it for a number.
pub(super) fn version_of(download: &Download, student: &Student) -> String {
    let mut sums: Vec<u32> = student.files.iter().map(|it| download.checksum(it.entry).unwrap_or_default()).collect();
    sums.sort_unstable();
    sums.dedup();
    format!("v{:.8}", sha256(sums.into_iter().map(u32::to_le_bytes)))
}

/// What the last run saw. A row that was typed by hand names no version, so it is taken to be for the work that the
/// instructor had before them: that of the last run before the row appeared.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct History(BTreeMap<String, Seen>);

#[derive(Serialize, Deserialize)]
struct Seen {
    work: String,
    /// A digest of the ruling, and the version that it was given to.
    marked: Option<(String, String)>,
}

impl History {
    /// A damaged history is an empty one.
    pub fn read(bytes: &[u8]) -> Self {
        serde_json::from_slice(bytes).unwrap_or_default()
    }

    pub fn bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("its keys are strings")
    }

    /// Notes this run's work, and tells whether the ruling was given to other work.
    pub(super) fn is_outdated(&mut self, student: &Student, ruling: &Ruling, work: &str) -> bool {
        let key = format!("{} {}", student.name, student.id);
        let Ruling { settled, points, score, comment, version, .. } = ruling;
        let said = (&settled.file, &settled.start, &settled.villain, points, score, comment);
        let digest = format!("{version} {:.8}", sha256([serde_json::json!(said).to_string()]));
        let marked = match self.0.remove(&key) {
            Some(Seen { marked: Some((earlier, marked)), .. }) if earlier == digest => marked,
            // The points were changed by hand, and the version was left as it was.
            Some(Seen { marked: Some((earlier, _)), work }) if earlier.starts_with(&format!("{version} ")) => work,
            _ if !version.is_empty() => version.clone(),
            Some(seen) => seen.work,
            None => work.into(),
        };
        let is_outdated = ruling.judges() && marked != work && version != work;
        self.0.insert(key, Seen { work: work.into(), marked: ruling.judges().then_some((digest, marked)) });
        is_outdated
    }
}
