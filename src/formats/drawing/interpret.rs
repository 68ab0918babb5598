//! From a sketch and its storyboard to a reading.

use super::error::MapDoubt;
use super::map::{self, Plan};
use super::prose::{self, Prose, Roles};
use super::sketch::{Page, Sketch};
use super::{Details, words, world};
use crate::formats::{Doubt, Format, Overrides, Reading, Source};
use crate::game::model::{Design, Kind, Setting};
use crate::text::{count, excerpt, join, join_some, name_key};

/// A shape with this many words in one line is a paragraph, and no label.
const FEWEST_PARAGRAPH_WORDS: usize = 12;

pub(super) fn read(
    name: &str,
    format: &'static Format,
    sketch: &Sketch,
    prose: &Prose,
    overrides: &Overrides,
) -> Reading {
    let plan = match map::find(sketch, &prose.word_pairs()) {
        Ok(plan) => plan,
        Err(doubt) => return unread(name, format, doubt),
    };
    let given = [&overrides.start, &overrides.villain].map(|name| name.as_deref().map(|name| room_named(&plan, name)));
    let roles = Roles::settle(&plan, prose, given.each_ref().map(|room| room.clone()?.ok()));
    let source = Source::of_drawing(name, format, world::shapes(&plan));
    let (world, mut diagnostics) = world::build(&plan, &source, roles.known());
    let doubt = given.into_iter().flatten().find_map(Result::err).or_else(|| doubt(&plan, &roles));
    // Until the villain is known, its name may stand among the items.
    if doubt.is_none() {
        diagnostics.extend(prose::disagreements(prose, &world));
    }
    let [theme, story] = prose.theme_and_story();
    let (title, span, has_gaps) = (source.stem(), world.rooms_span, !plan.stray_exits.is_empty());
    let design = Design {
        kind: Kind::Pitch,
        title,
        author: None,
        theme,
        story,
        goal: None,
        setting: Setting::Rooms(Box::new(world)),
        span,
    };
    let details =
        Details { is_start_unknown: roles.known()[0].is_none(), doubts: lesser_doubts(&plan), ..Details::default() };
    let notes = notes(&plan, &roles);
    Reading {
        draft: Some(design),
        has_gaps,
        diagnostics,
        notes,
        doubt,
        drawing: Some(details),
        ..Reading::empty(source)
    }
}

pub(super) fn unread(name: &str, format: &'static Format, doubt: MapDoubt) -> Reading {
    let drawing = Some(Details { is_start_unknown: true, ..Details::default() });
    Reading { doubt: Some(Doubt::Map(doubt)), drawing, ..Reading::empty(Source::of_drawing(name, format, Vec::new())) }
}

/// The running text of a file, and the shapes that hold prose and not labels.
pub(super) fn add_prose(prose: &mut Prose, sketch: &Sketch) {
    fn paragraphs(page: &Page) -> impl Iterator<Item = &str> {
        let is_long = |text: &&str| text.lines().any(|line| line.split_whitespace().count() >= FEWEST_PARAGRAPH_WORDS);
        let is_headed = |text: &str| {
            text.split_once(':')
                .is_some_and(|(key, _)| words::is(&words::key(key), &["rooms", "theme", "story", "storyline"]))
        };
        let is_all_text = page.arrows.is_empty() && page.pictures.is_empty();
        let texts = page.shapes.iter().map(|shape| shape.text.as_str());
        let long = texts.filter(move |text| is_all_text || is_long(text) || is_headed(text));
        page.paragraphs.iter().map(String::as_str).chain(long)
    }
    prose.add(sketch.pages.iter().filter(|page| !is_handout(page)).flat_map(paragraphs));
}

/// Whether a page is the course's, and not the student's own work.
pub(super) fn is_handout(page: &Page) -> bool {
    let name = words::split(&page.name);
    name.len() <= 3 && words::has(&name, &["readme", "example", "sample", "references", "instructions"])
}

fn room_named(plan: &Plan, name: &str) -> Result<usize, Doubt> {
    let rooms = || 0..plan.rooms.len();
    let by = |key: fn(&str) -> String| rooms().find(|&room| key(plan.name(room)) == key(name));
    let all = || join_some(rooms().map(|room| excerpt(plan.name(room))));
    by(name_key).or_else(|| by(words::key)).ok_or_else(|| Doubt::NoSuchRoom { given: name.to_owned(), rooms: all() })
}

fn doubt(plan: &Plan, roles: &Roles) -> Option<Doubt> {
    let either =
        |rooms: &std::collections::BTreeSet<usize>| join(rooms.iter().take(8).map(|&it| excerpt(plan.name(it))), "or");
    let loose_arrow = plan.loose_arrows.first().filter(|_| !plan.is_connected());
    Some(Doubt::Map(match (loose_arrow, roles.start.len(), roles.villain.len()) {
        (Some(&room), ..) => MapDoubt::LooseArrow(excerpt(plan.name(room)).into_owned()),
        (_, 0, 0) => MapDoubt::NoStartOrVillain,
        (_, 0, _) => MapDoubt::NoStart,
        (_, 2.., _) => MapDoubt::SeveralStarts(either(&roles.start)),
        (_, _, 0) => MapDoubt::NoVillain,
        (_, _, 2..) => MapDoubt::SeveralVillains(either(&roles.villain)),
        _ => return (roles.start == roles.villain).then_some(Doubt::StartIsVillain),
    }))
}

fn lesser_doubts(plan: &Plan) -> Vec<String> {
    let loose =
        |&room: &usize| format!("An arrow near {} does not join two rooms, so it was left out.", plan.name(room));
    let mut doubts: Vec<String> = plan.doubts.iter().cloned().chain(plan.loose_arrows.iter().map(loose)).collect();
    doubts.dedup();
    doubts
}

fn notes(plan: &Plan, roles: &Roles) -> Vec<String> {
    let [start, lair] = roles.known().map(|room| room.map(|room| plan.name(room)));
    let map = format!("the map on page {} has {}", plan.page, count(plan.rooms.len(), "room"));
    let [why_start, why_lair] = roles.is_inferred.map(|it| if it { ", the only room left with no item" } else { "" });
    let roles = [
        start.map(|room| format!("play starts in {room}{why_start}")),
        lair.map(|room| format!("the villain waits in {room}{why_lair}")),
    ];
    [map].into_iter().chain(roles.into_iter().flatten()).collect()
}
