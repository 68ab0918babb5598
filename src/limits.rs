//! The largest inputs that Roomwright takes. Past one of these, the answer is `too-large`.

use std::io::{self, Read};

/// Reads at most one byte more than `limit`, which is enough to tell that a file is too large.
pub(crate) fn read_at_most(reader: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(8 << 10);
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) const DESIGN_BYTES: usize = 16 << 20;
pub(crate) const PYTHON_BYTES: usize = 1 << 20;
/// One file of C++ or Java.
pub(crate) const SOURCE_BYTES: usize = 1 << 20;
/// All the C++ and Java of one student, with its older copies.
pub(crate) const CODE_BYTES: usize = 8 << 20;
pub(crate) const CODE_FILES: usize = 1_000;
/// Brackets or indents inside one another in a program. Python itself refuses more brackets.
pub(crate) const PYTHON_NESTING: usize = 200;
/// Operators, calls and keywords that build on one another in one expression.
pub(crate) const PYTHON_CHAIN: usize = 2_000;
/// A draw.io, Word or PowerPoint file, pictures included.
pub(crate) const DRAWING_BYTES: usize = 64 << 20;
/// All the parts of one such file that are read, once they are unpacked.
pub(crate) const DRAWING_UNPACKED_BYTES: usize = 64 << 20;
/// XML elements, or groups of shapes, inside one another.
pub(crate) const DRAWING_NESTING: usize = 100;
/// Shapes, arrows, cells of tables and pages in one file.
pub(crate) const DRAWING_SHAPES: usize = 50_000;
pub(crate) const DRAWING_XML_NODES: u32 = 3_000_000;
/// Of one XML element. No program writes so many, so a file with more is damaged.
pub(crate) const DRAWING_ATTRIBUTES: usize = 500;
/// Corners of one arrow. The rest are skipped.
pub(crate) const DRAWING_BENDS: usize = 100;
/// Lines and bracketed parts of the text in one box. The rest are skipped.
pub(crate) const LABEL_PIECES: usize = 40;
/// Entries of one YAML list or mapping, and so the rooms of a design.
pub(crate) const ENTRIES: usize = 100_000;
pub(crate) const NESTING: usize = 32;
/// YAML values in a file, with each alias counted as all that it stands for.
pub(crate) const VALUES: usize = 3_000_000;
/// Text in a file, with aliases and `$name` expanded.
pub(crate) const EXPANDED_BYTES: usize = 2 * DESIGN_BYTES;
pub(crate) const NAME_CHARS: usize = 1_000;
/// Copies of one item.
pub(crate) const COPIES: usize = 100;
pub(crate) const DIRECTION_PAIRS: usize = 50;
pub(crate) const DIRECTION_CHARS: usize = 40;
/// One line of input in play. The rest of a longer line is skipped.
pub(crate) const COMMAND_BYTES: usize = 64 << 10;
/// The turns that one action takes.
pub(crate) const ACTION_TURNS: i32 = 100;
pub(crate) const DICE: u32 = 100;
pub(crate) const DIE_SIDES: u32 = 1_000;
/// The size of any number in a design, either side of zero.
pub(crate) const NUMBER: i32 = 1_000_000;
pub(crate) const RANDOMS: usize = 100;
/// Combinations of `random` values.
pub(crate) const DRAWS: usize = 10_000;
/// Actions and rules in one room, with its type's and the top level's.
pub(crate) const SCRIPTS_IN_ROOM: usize = 1_000;
/// The same, added up over all rooms.
pub(crate) const SCRIPTS_IN_ALL_ROOMS: usize = 2_000_000;
pub(crate) const CAVERN_RADIUS: i32 = 50;
pub(crate) const GENERATED_PITCH_ROOMS: usize = 50_000;
pub(crate) const GENERATED_QUEST_ROOMS: usize = 400;
pub(crate) const GENERATED_QUEST_ITEMS: usize = 100;
/// The rooms of all the designs in one class set, which is made in memory.
pub(crate) const CLASS_SET_ROOMS: usize = 1_000_000;
/// Findings of one rule that are shown for one file. The rest are counted.
pub(crate) const FINDINGS_PER_RULE: usize = 200;
/// Files and folders in a class's download.
pub(crate) const CLASS_FILES: usize = 200_000;
/// What a class's zip may unpack to.
pub(crate) const CLASS_BYTES: u64 = 16 << 30;
/// Designs, programs and zips from one student.
pub(crate) const STUDENT_FILES: usize = 20;
pub(crate) const STUDENT_DOCUMENTS: usize = 100;
pub(crate) const STUDENT_ZIP_BYTES: usize = 64 << 20;
pub(crate) const STUDENT_ZIP_FILES: usize = 10_000;
pub(crate) const CRITERIA: usize = 100;
/// The files beside a program that a playtest copies for it, added up.
pub(crate) const NAMED_FILES_BYTES: usize = 32 << 20;
/// Gradescope's list of submitters, which also has every result of its autograder.
pub(crate) const METADATA_BYTES: usize = 256 << 20;
