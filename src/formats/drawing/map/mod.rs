//! The one interpreter: from the boxes, arrows and tables of any format to rooms and exits.
//!
//! `boxes` puts each text with its box, and `label` reads it. `snap` finds the two boxes that an arrow joins. `page`
//! tells the map from a flowchart or a legend, and `doors` turns its arrows into exits. Each page and each table may
//! give a [`Plan`], and [`find`] chooses among them.

mod boxes;
mod course;
mod doors;
mod label;
mod page;
mod pieces;
mod plan;
mod sign;
mod snap;
mod tables;

#[cfg(test)]
pub(super) use course::BLANK_MAP_SHA256;
pub(super) use label::{Label, VillainMark, WordPairs};
pub(super) use plan::{DrawnExit, Plan};

use rustc_hash::{FxHashMap, FxHashSet};

use super::error::MapDoubt;
use super::sketch::{Page, Sketch};
use super::words;
use crate::text::name_key;

/// Fewer boxes than this, with nothing between them, are not taken for rooms.
const FEWEST_UNJOINED_ROOMS: usize = 4;
const PLACEHOLDERS: &[&str] = &["room", "name", "todo", "item", "your", "here", "start", "villain", "text"];

struct Candidate {
    plan: Plan,
    is_table: bool,
    /// A heading on its page says "sample" or "example".
    may_be_sample: bool,
}

pub(super) fn find(sketch: &Sketch, pairs: &WordPairs) -> Result<Plan, MapDoubt> {
    let mut reasons = Vec::new();
    let mut candidates = Vec::new();
    for page in &sketch.pages {
        let is_sample_page = course::calls_itself_a_sample(&page.name);
        for candidate in candidates_on(page, pairs) {
            let plan = &candidate.plan;
            let is_sample = is_sample_page || course::is_the_sample(plan);
            match () {
                () if plan.exits.is_empty() && plan.rooms.len() < FEWEST_UNJOINED_ROOMS => {}
                () if is_sample && (sketch.pages.len() > 1 || !page.pictures.is_empty()) => {
                    reasons.push(MapDoubt::OnlySample);
                }
                () if is_blank(plan) => reasons.push(MapDoubt::Blank),
                () if plan.exits.is_empty() => reasons.push(MapDoubt::NoDoors),
                () => candidates.push(candidate),
            }
        }
    }
    if reasons.contains(&MapDoubt::Blank) || reasons.contains(&MapDoubt::NoDoors) {
        candidates.retain(|candidate| !candidate.may_be_sample);
    }
    let mut plan = choose(candidates)?.ok_or_else(|| why_no_map(sketch, &reasons))?;
    name_every_room_apart(&mut plan);
    Ok(plan)
}

fn candidates_on(page: &Page, pairs: &WordPairs) -> Vec<Candidate> {
    let drawn = match course::blank_map(page) {
        Some((boxes, doors)) => {
            page::plan(&[boxes, page.shapes.clone()].concat(), &[doors, page.arrows.clone()].concat(), pairs)
        }
        None => page::plan(&page.shapes, &page.arrows, pairs),
    };
    let tabled = page.tables.iter().filter_map(|table| tables::plan(table, pairs));
    let may_be_sample = page.texts().any(course::calls_itself_a_sample);
    let plans = drawn.map(|plan| (plan, false)).into_iter().chain(tabled.map(|plan| (plan, true)));
    plans
        .map(|(plan, is_table)| Candidate { plan: Plan { page: page.number, ..plan }, is_table, may_be_sample })
        .collect()
}

fn is_blank(plan: &Plan) -> bool {
    let is_placeholder = |word: &String| {
        words::is(word.trim_end_matches(|c: char| c.is_ascii_digit()), PLACEHOLDERS) || words::is_number(word)
    };
    let has_content = |label: &&Label| {
        let texts = [&label.name].into_iter().chain(&label.items).chain(&label.unmarked);
        !texts.flat_map(|text| words::split(text)).all(|word| is_placeholder(&word))
    };
    2 * plan.rooms.iter().map(|room| &room.label).filter(has_content).count() < plan.rooms.len()
}

/// A drawing counts before a table, and a whole map before a part. Two that are as good are a doubt.
fn choose(mut candidates: Vec<Candidate>) -> Result<Option<Plan>, MapDoubt> {
    let most = candidates.iter().map(|it| it.plan.rooms.len()).max().unwrap_or_default();
    candidates.retain(|it| 2 * it.plan.rooms.len() > most);
    let rank = |it: &Candidate| {
        let furnished = it.plan.rooms.iter().filter(|room| room.label.is_marked() || room.label.unmarked.is_some());
        (it.may_be_sample, it.is_table, 2 * furnished.count() < it.plan.rooms.len())
    };
    candidates.sort_by_cached_key(|it| (rank(it), std::cmp::Reverse(it.plan.rooms.len())));
    let Some((best, others)) = candidates.split_first() else { return Ok(None) };
    let (best_rank, best_exits) = (rank(best), exits_by_name(&best.plan));
    match others.iter().find(|other| rank(other) == best_rank && !exits_by_name(&other.plan).is_subset(&best_exits)) {
        Some(rival) => {
            Err(MapDoubt::SeveralMaps(best.plan.page.min(rival.plan.page), best.plan.page.max(rival.plan.page)))
        }
        None => Ok(Some(candidates.swap_remove(0).plan)),
    }
}

fn exits_by_name(plan: &Plan) -> FxHashSet<[String; 3]> {
    let named = |exit: &DrawnExit| [plan.name(exit.from), exit.direction.name(), plan.name(exit.to)].map(words::key);
    plan.exits.iter().map(named).collect()
}

fn why_no_map(sketch: &Sketch, reasons: &[MapDoubt]) -> MapDoubt {
    let has_picture = sketch.pages.iter().any(|page| !page.pictures.is_empty());
    let found = |reason: MapDoubt| reasons.contains(&reason).then_some(reason);
    found(MapDoubt::NoDoors)
        .or(has_picture.then_some(MapDoubt::Picture))
        .or(found(MapDoubt::Blank))
        .or(is_text_art(sketch.pages.iter().flat_map(Page::texts)).then_some(MapDoubt::TextArt))
        .or(found(MapDoubt::OnlySample))
        .unwrap_or(MapDoubt::NoMap)
}

/// Whether several lines draw walls or doors with characters.
pub(super) fn is_text_art<'t>(texts: impl Iterator<Item = &'t str>) -> bool {
    let strokes = ["+--", "┐", "┘", "]--", "] --", "<--", "<->", "↔", "↕"];
    let is_drawn = |line: &&str| {
        let is_wall = line.contains(['|', '^']) && line.chars().all(|c| c.is_whitespace() || "|^v".contains(c));
        is_wall || strokes.iter().any(|stroke| line.contains(stroke))
    };
    texts.flat_map(str::lines).filter(is_drawn).count() >= 3
}

/// A design knows its rooms by name, so a box with none, or with another's, is given one.
fn name_every_room_apart(plan: &mut Plan) {
    let mut uses = FxHashMap::<String, usize>::default();
    for room in &mut plan.rooms {
        let written = room.label.name.clone();
        let base = if written.is_empty() { "Unnamed Room" } else { &written };
        let mut name = base.to_owned();
        while uses.contains_key(&name_key(&name)) {
            let count = uses.entry(name_key(base)).or_default();
            *count += 1;
            name = format!("{base} {count}");
        }
        uses.insert(name_key(&name), 1);
        if name != written {
            plan.doubts.push(format!("A box has no name of its own, so it was called {name}."));
        }
        room.label.name = name;
    }
}
