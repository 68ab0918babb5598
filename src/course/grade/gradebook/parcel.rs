//! Feedback under the names by which each system hands it to its student.

use std::io::{Cursor, Write};

use rustc_hash::FxHashMap;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use super::{Gradebook, moodle_participant};
use crate::course::grade::class::{Student, System};
use crate::course::grade::examine::Feedback;
use crate::course::grade::marks::Marks;
use crate::course::grade::names::program_or_design;
use crate::course::grade::{Assessment, Graded};
use crate::formats::code::Language;

/// One student's feedback. It is a zip already, so that a large class fits in memory.
pub(crate) struct Parcel {
    path: String,
    zip: Vec<u8>,
}

impl Gradebook<'_> {
    /// `page` is the student's feedback page. Nothing goes back until there is a score.
    pub fn parcel(&self, student: &Student, marks: &Marks, assessment: &Assessment<'_>, page: &str) -> Option<Parcel> {
        marks.score?;
        let is_labelled = student.handle.system == Some(self.system);
        let (path, text) = match self.system {
            // Canvas gives it the name of the student's own file, so it must be a file of that kind.
            System::Canvas if student.handle.canvas_id().is_some() => {
                let is_graded = |name: &str| program_or_design(name).unwrap_or(name) == marks.file;
                let is_text = |name: &str| program_or_design(name).is_some() || Language::of(name).is_some();
                let file = student.files.iter().find(|file| is_text(&file.name) && is_graded(&file.name))?;
                (file.label.clone(), annotated(marks, assessment)?)
            }
            // Moodle takes the number from after the first underscore.
            System::Moodle => {
                let id = moodle_participant(student, self.export_of(System::Moodle))?;
                let name = student.name.replace(['_', '/', '\\'], " ");
                (format!("{name}_{id}_assignsubmission_file/feedback.html"), page.into())
            }
            System::Brightspace if is_labelled => {
                let file = student.files.iter().max_by_key(|file| file.time)?;
                let folder = file.label.strip_suffix(&format!(" - {}", file.name)).unwrap_or(&file.label);
                (format!("{folder}/feedback.html"), page.into())
            }
            _ => return None,
        };
        Some(Parcel { zip: zipped(&path, &text).ok()?, path })
    }
}

fn zipped(path: &str, text: &str) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    // A fixed date, so that the same marks give the same bytes.
    zip.start_file(path, SimpleFileOptions::default().last_modified_time(DateTime::default()))?;
    zip.write_all(text.as_bytes())?;
    Ok(zip.finish()?.into_inner())
}

/// The zip, unless it would be empty, and those who have work and a score but nothing in it. Where a group shares one
/// file and its members' feedback differs, none is sent, since each would read another's.
pub(super) fn bundle(class: &[Graded], parcels: &[Option<Parcel>]) -> (Option<Vec<u8>>, Vec<String>) {
    let mut agreed = FxHashMap::<&str, Option<&Parcel>>::default();
    for parcel in parcels.iter().flatten() {
        agreed.entry(&parcel.path).or_insert(Some(parcel)).take_if(|first| first.zip != parcel.zip);
    }
    let is_sent = |parcel: &Option<Parcel>| parcel.as_ref().is_some_and(|it| agreed[it.path.as_str()].is_some());
    let is_owed = |it: &Graded| it.marks.score.is_some() && !it.student.files.is_empty();
    let left_out = class.iter().zip(parcels).filter(|(graded, parcel)| is_owed(graded) && !is_sent(parcel));
    let left_out = left_out.map(|(graded, _)| graded.student.name.clone()).collect();
    let mut sent: Vec<&Parcel> = agreed.into_values().flatten().collect();
    sent.sort_by_key(|parcel| &parcel.path);
    let merged = || -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for parcel in &sent {
            zip.raw_copy_file(ZipArchive::new(Cursor::new(&parcel.zip))?.by_index_raw(0)?)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    ((!sent.is_empty()).then(|| merged().expect("a zip can be written to memory")), left_out)
}

/// The program or the design, with the marks above it and each finding under its line, as comments.
fn annotated(marks: &Marks, Assessment { examined, rubric, .. }: &Assessment<'_>) -> Option<String> {
    let source = examined.source.as_ref()?;
    let mark = if examined.joined.is_some() { "//>" } else { "#>" };
    let comment = |text: &str| -> String {
        text.lines().map(|line| format!("{mark} {line}").trim_end().to_owned() + "\n").collect()
    };
    let line_of = |it: &Feedback| it.place.as_ref().filter(|(file, _)| *file == source.name).map(|&(_, line)| line);
    let at = |line: Option<usize>| -> String {
        let here = examined.findings.iter().filter(|it| line_of(it) == line);
        here.map(|it| comment(&format!("{}[{}]: {}\n{}", it.severity.name(), it.check.name(), it.message, it.advice)))
            .collect()
    };
    let mut lines = vec![format!("{}: {} out of {}", rubric.title, marks.score?, marks.out_of)];
    for mark in marks.criteria.iter().filter(|_| !marks.is_by_hand) {
        let untested = if mark.is_untested && !mark.is_by_hand { " (the program was not run)" } else { "" };
        lines.push(format!("  {}: {} of {}{untested}", mark.name, mark.earned?, mark.out_of));
    }
    lines.extend((!marks.comment.is_empty()).then(|| format!("From your instructor: {}", marks.comment)));
    lines.push(format!("The lines that start with {mark} are feedback. Each is about the line above it."));
    let mut text = comment(&lines.join("\n")) + &at(None) + "\n";
    for line in 1..=source.line_count() {
        text.extend([source.slice(source.line_span(line)).trim_end_matches(['\r', '\n']), "\n", &at(Some(line))]);
    }
    Some(text)
}
