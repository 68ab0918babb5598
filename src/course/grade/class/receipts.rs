//! The files in which Blackboard and Gradescope say who handed in what.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Class, Student};
use crate::course::download::Download;
use crate::course::grade::caution::Caution;
use crate::course::grade::people::one_line;
use crate::limits;

pub(super) const METADATA: &str = "submission_metadata.yml";

/// Parts each `<assignment>_<username>`, and takes the names from the receipts.
pub(super) fn read_blackboard(download: &Download, class: &mut Class) {
    let is_labelled = |student: &Student| student.handle.system.is_some();
    let receipts: Vec<_> = class.students.iter().map(|student| receipt_of(download, student)).collect();
    let from_a_receipt = class.students.iter().zip(&receipts).find_map(|(student, receipt)| {
        student.name.strip_suffix(receipt.as_ref()?.1.as_str())?.strip_suffix('_').map(str::to_owned)
    });
    let labels = || class.students.iter().filter(|it| is_labelled(it)).map(|student| student.name.as_str());
    let assignment = from_a_receipt.or_else(|| shared_start(labels()));
    for (student, receipt) in class.students.iter_mut().zip(receipts).filter(|(student, _)| is_labelled(student)) {
        let rest = assignment.as_ref().and_then(|it| student.name.strip_prefix(it)?.strip_prefix('_'));
        student.id = rest.unwrap_or(&student.name).to_owned();
        (student.handle.name, student.handle.id) = (student.id.clone(), student.id.clone());
        student.name = receipt.filter(|(_, user)| *user == student.id).map_or_else(|| student.id.clone(), |it| it.0);
        // Text that was typed in is only in the receipt, so then a person must read that.
        if student.files.iter().any(|file| !file.name.is_empty()) {
            student.files.retain(|file| !file.name.is_empty());
        }
        student.files.iter_mut().filter(|file| file.name.is_empty()).for_each(|file| file.name = "receipt.txt".into());
    }
    class.assignment = assignment;
}

/// The name and the username in `Name: Given Family (username)`.
fn receipt_of(download: &Download, student: &Student) -> Option<(String, String)> {
    let receipt = student.files.iter().find(|file| file.name.is_empty())?;
    let bytes = download.read(receipt.entry, limits::NAME_CHARS).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let (name, user) = text.lines().next()?.split_once(':')?.1.trim().strip_suffix(')')?.rsplit_once('(')?;
    Some((one_line(name), one_line(user))).filter(|(name, user)| !name.is_empty() && !user.is_empty())
}

/// The longest start that every label has before an underscore.
fn shared_start<'l>(mut labels: impl Iterator<Item = &'l str>) -> Option<String> {
    let mut start = labels.next()?.rsplit_once('_')?.0;
    for label in labels {
        while !label.strip_prefix(start).is_some_and(|rest| rest.starts_with('_')) {
            start = start.rsplit_once('_')?.0;
        }
    }
    Some(start.into())
}

#[derive(Deserialize)]
struct Submission {
    #[serde(rename = ":submitters", default)]
    submitters: Vec<Submitter>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    id: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

/// Gives each submission to all who handed it in.
pub(super) fn read_gradescope(download: &Download, depth: usize, class: &mut Class) {
    let read = || -> Result<BTreeMap<String, Submission>, String> {
        let entry = download.entries.iter().position(|entry| entry.name_at(depth) == Some((METADATA, false)));
        let bytes = download.read(entry.ok_or("it is a folder")?, limits::METADATA_BYTES);
        serde_yaml::from_slice(&bytes.map_err(|it| crate::text::cause(&it))?).map_err(|error| error.to_string())
    };
    let metadata = match read() {
        Ok(metadata) => metadata,
        Err(cause) => return class.cautions.push(Caution::NoMetadata(one_line(&cause))),
    };
    for mut work in std::mem::take(&mut class.students) {
        let submitters = metadata.get(&work.name).map_or(&[][..], |submission| &submission.submitters);
        if submitters.is_empty() {
            work.notes.push(format!("{METADATA} does not say whose this is"));
            class.students.push(work);
            continue;
        }
        for Submitter { name, id, email } in submitters {
            let first = |choices: [&Option<String>; 2]| {
                choices.into_iter().flatten().map(|text| one_line(text)).find(|text| !text.is_empty())
            };
            let mut student = work.clone();
            student.name = first([name, email]).unwrap_or(student.name);
            student.id = first([id, email]).unwrap_or(student.id);
            (student.handle.name, student.handle.id) = (student.name.clone(), student.id.clone());
            student.group = if submitters.len() > 1 { work.name.clone() } else { String::new() };
            class.students.push(student);
        }
    }
}
