//! Whether a file has pseudocode or a flowchart for moving, and for getting an item. Students' pseudocode has no
//! grammar, so only its presence can be told.

use crate::formats::drawing::sketch::{Outline, Page, Sketch};
use crate::formats::drawing::words::{self, ITEM};

const FEWEST_STEPS: usize = 3;
const LONGEST_STEP: usize = 40;
const LONGEST_HEADING: usize = 14;
const HEADINGS: &[&str] = &["flowchart", "pseudocode", "psuedocode"];
const MOVING: &[&str] = &[
    "move",
    "moves",
    "moving",
    "movement",
    "direction",
    "directions",
    "north",
    "south",
    "east",
    "west",
    "door",
    "go",
    "walks",
];
const TAKING: &[&str] =
    &["add", "adds", "added", "append", "get", "getting", "pick", "picked", "take", "collect", "put"];

/// The two procedures that the assignment asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Procedures {
    pub moving: Presence,
    pub getting: Presence,
}

/// In order, so the best of several files is the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Presence {
    #[default]
    Missing,
    /// Something that could not be read may be it, such as a picture of a flowchart.
    Possible,
    Found,
}

impl Procedures {
    pub(in crate::formats::drawing) fn of(sketch: &Sketch) -> Self {
        let steps: Vec<Vec<String>> = sketch.pages.iter().flat_map(steps).map(words::split).collect();
        let presence = |is_about: fn(&[String]) -> bool| match () {
            () if steps.len() >= FEWEST_STEPS && steps.iter().any(|step| is_about(step)) => Presence::Found,
            () => under_heading(sketch, is_about),
        };
        Self { moving: presence(is_about_moving), getting: presence(is_about_getting) }
    }
}

fn is_about_moving(words: &[String]) -> bool {
    words::has(words, MOVING)
}

fn is_about_getting(words: &[String]) -> bool {
    words::has(words, TAKING) && (words::has(words, ITEM) || words::has(words, &["inventory", "bag", "backpack"]))
}

fn steps(page: &Page) -> Vec<&str> {
    // A story has sentences that start with "If" too, but they are long and do not come in runs.
    let lines: Vec<&str> = page.texts().flat_map(str::lines).filter(|line| !line.trim().is_empty()).collect();
    let is_in_a_run = |at: usize| {
        lines[at.saturating_sub(3)..lines.len().min(at + 4)].iter().filter(|it| is_step(it)).count() >= FEWEST_STEPS
    };
    let written = (0..lines.len()).filter(|&at| is_step(lines[at]) && is_in_a_run(at)).map(|at| lines[at]);
    let is_flowchart = page.arrows.len() >= FEWEST_STEPS && page.shapes.iter().any(|it| it.outline == Outline::Slanted);
    let drawn = page.shapes.iter().map(|shape| shape.text.as_str());
    written.chain(drawn.filter(|text| is_flowchart && (is_step(text) || text.trim_end().ends_with('?')))).collect()
}

/// What stands under the headings for one procedure, whatever words its steps use.
fn under_heading(sketch: &Sketch, is_about: fn(&[String]) -> bool) -> Presence {
    let (mut is_under, mut steps, mut has_picture) = (false, 0, false);
    for page in &sketch.pages {
        let mut has_heading = false;
        for line in page.texts().flat_map(str::lines) {
            let words = words::split(line);
            if words.len() <= LONGEST_HEADING && words::has(&words, HEADINGS) {
                is_under = is_about(&words);
                has_heading |= is_under;
            } else {
                steps += usize::from(is_under && is_step(line));
            }
        }
        has_picture |= (is_under || has_heading) && !page.pictures.is_empty();
    }
    match () {
        () if steps >= FEWEST_STEPS => Presence::Found,
        () if has_picture => Presence::Possible,
        () => Presence::Missing,
    }
}

fn is_step(line: &str) -> bool {
    let is_instruction =
        line.trim_start().starts_with(['[', '#', '>']) || line.split_whitespace().count() > LONGEST_STEP;
    !is_instruction && words::is_command(line)
}
