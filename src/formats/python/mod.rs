//! A Python program to a design, without running it.

mod columns;
mod compile;
mod doubt;
pub(super) mod encoding;
mod ending;
mod functions;
mod map;
mod parse;
mod plot;
mod portable;
mod scenes;
mod script;
mod start;
#[cfg(test)]
mod tests;
mod trace;
mod value;
mod words;
mod world;

pub(crate) use doubt::Doubt;
pub(crate) use script::{Literal, Runnable};
pub(crate) use words::{capitalized, is_placeholder, title_case, words};
pub(crate) use world::{add_ending, add_goal, has};

use ruff_python_ast::ModModule;

use super::{MapAlone, Overrides, Reading, Source};
use crate::diagnostic::{Diagnostic, Rule};
use crate::game::model::{Design, Item, Kind, Place, Setting, Span, Villain, WinRule, World};
use crate::text::{count, excerpt, join_some, name_key, printable, tidy};
use columns::Column;
use map::Map;
use plot::{Clues, Plot};
use scenes::Scenes;
use start::Start;
use trace::Trace;
use value::Text;

/// Room for the deepest tree that the limits let through, whatever thread reads it.
const STACK_BYTES: usize = 32 << 20;

pub(super) fn read(source: Source, overrides: &Overrides) -> Reading {
    let mut inferences = Inferences::new(&source);
    let mut side_faults = Vec::from_iter(encoding::refused_by_python(&source));
    let outcome = stacker::grow(STACK_BYTES, || match parse::parse(&source) {
        Ok(module) => {
            side_faults.extend(functions::missing(&module));
            let script = script::script(&source, &module);
            let literals: Vec<_> = script.literals.iter().map(|literal| (&*literal.text, literal.span)).collect();
            inferences.design(&module, &literals, overrides)
        }
        Err(fault) => {
            inferences.diagnostics.push(*fault);
            Ok(None)
        }
    });
    let Inferences { diagnostics, notes, has_gaps, map_alone, .. } = inferences;
    let (draft, doubt) = outcome.map_or_else(|doubt| (None, Some(doubt)), |draft| (draft, None));
    let map_alone = map_alone.filter(|_| doubt.is_some());
    Reading { draft, has_gaps, diagnostics, notes, doubt, side_faults, map_alone, ..Reading::empty(source) }
}

pub(crate) fn script(source: &Source) -> Result<Runnable, Box<Diagnostic>> {
    stacker::grow(STACK_BYTES, || Ok(script::script(source, &parse::parse(source)?)))
}

/// Even of a program that does not parse.
pub(crate) fn tokens(source: &Source) -> Vec<ruff_python_ast::token::Token> {
    stacker::grow(STACK_BYTES, || parse::tokens(source))
}

struct Inferences<'s> {
    source: &'s Source,
    diagnostics: Vec<Diagnostic>,
    notes: Vec<String>,
    has_gaps: bool,
    map_alone: Option<Box<MapAlone>>,
    guesses: usize,
}

impl<'s> Inferences<'s> {
    fn new(source: &'s Source) -> Self {
        Self { source, diagnostics: Vec::new(), notes: Vec::new(), has_gaps: false, map_alone: None, guesses: 0 }
    }

    /// `None` after a fault that leaves no design, and an error where the source leaves a doubt.
    fn design(
        &mut self,
        module: &ModModule,
        literals: &[(&str, Span)],
        overrides: &Overrides,
    ) -> Result<Option<Design>, Doubt> {
        let setup = trace::trace(module, None, trace::allowance(module));
        let map = map::find(&setup)?;
        if setup.is_partial {
            return Err(Doubt::TooComplex);
        }
        let listed = map.rooms.iter().filter(|room| !room.is_unlisted).count();
        self.note(&format!("the map has {}", count(listed, "room")), Some(map.span));
        let stated = overrides.villain.as_deref().map(|name| stated_room(&map, name)).transpose()?;
        let columns = columns::all(&setup.objects, &map);
        let items = columns::items(&columns, &map);
        self.repeated_keys(&setup, &map, items.as_ref().ok().copied());
        let start = self.start(&setup, &map, overrides);
        if let Ok(Some(start)) = start {
            self.map_alone = Some(Box::new(world::map_alone(self, &map, start)));
        }
        let items = match (items, &start) {
            (Err(_), Err(doubt @ Doubt::NoSuchRoom { .. })) => return Err(doubt.clone()),
            (items, _) => items?,
        };
        let Some(start) = start? else { return Ok(None) };
        let mut scenes = Scenes::new(module, &setup, &map, start, items);
        let clues = Clues { columns: &columns, items, literals, objects: &setup.objects, stated };
        let mut plot = plot::find(&scenes, &clues);
        while !plot.as_ref().is_ok_and(|plot| plot.is_deadly && plot.threshold.is_some()) && scenes.widen() {
            plot = match plot::find(&scenes, &clues) {
                Ok(wider) if wider.is_deadly => Ok(wider),
                _ if plot.as_ref().is_ok_and(|plot| plot.threshold.is_some()) => plot,
                wider => wider,
            };
        }
        if scenes.is_exhausted() {
            return Err(Doubt::TooComplex);
        }
        let mut plot = plot?;
        if plot.lair == start {
            return Err(Doubt::StartIsVillain);
        }
        self.drop_stand_ins(&mut plot, start, literals);
        plot::check_is_a_pitch(&plot, &setup, items)?;
        plot.villain = plot.villain.or_else(|| constant(&setup, &["villain", "villainname", "bossname"], Some(&map)));
        let mut world = world::build(self, &scenes, &plot, columns::descriptions(&columns))?;
        let first_item = items.cells.first().map_or(items.span, |(_, item)| item.span);
        self.note(&format!("it has {} under `{}`", count(world.items.len(), "item"), items.label), Some(first_item));
        self.describe_ending(&world, &map, &plot)?;
        self.check_count(&plot, world.items.len());
        self.add_rules(&mut world, &setup, &scenes);
        let prose = |names| constant(&setup, names, None).map(|text| printable(text.text.trim()).into_owned());
        Ok(Some(Design {
            kind: Kind::Pitch,
            title: prose(&["title", "gametitle"]).map_or_else(|| self.source.stem(), |title| tidy(&title)),
            author: None,
            theme: prose(&["theme"]),
            story: prose(&["story", "storyline"]),
            goal: prose(&["goal"]).filter(|goal| map.named(goal).is_none()),
            setting: Setting::Rooms(Box::new(world)),
            span: map.span,
        }))
    }

    /// Says what was inferred and from which line, or that the user stated it.
    fn note(&mut self, inference: &str, evidence: Option<Span>) {
        let from =
            evidence.map_or_else(|| "as given".into(), |span| format!("line {}", self.source.line_of(span.start)));
        self.notes.push(format!("{} ({from})", printable(inference)));
    }

    fn start(&mut self, setup: &Trace, map: &Map, overrides: &Overrides) -> Result<Option<usize>, Doubt> {
        let (room, evidence) = match (&overrides.start, start::find(setup, map)) {
            (Some(name), _) => (stated_room(map, name)?, None),
            (None, Start::Room(room, span)) => (room, Some(span)),
            (None, Start::Missing(name)) => {
                self.unknown_room(map, &name);
                return Ok(None);
            }
            (None, Start::Unknown) => {
                return Err(Doubt::NoStart);
            }
        };
        self.note(&format!("play starts in {}", world::name(&map.rooms[room].name)), evidence);
        Ok(Some(room))
    }

    fn repeated_keys(&mut self, setup: &Trace, map: &Map, items: Option<&Column>) {
        let rooms = map.rooms.iter().flat_map(|room| [room.record, room.table.filter(|&it| Some(it) != room.record)]);
        for id in rooms.chain([map.holder, items.and_then(|column| column.holder)]).flatten() {
            for (key, first) in &setup.objects[id].repeats {
                let message = format!("`{}` is a key of this dict twice", printable(&excerpt(&key.text)));
                let help = "Python keeps only the last value and drops the first. Change or remove one of the two.";
                let fault = Diagnostic::new(Rule::DUPLICATE_KEY, key.span, message, help);
                self.diagnostics.push(fault.related(*first, "this one is dropped"));
                self.has_gaps = true;
            }
        }
    }

    /// A room that needs no item often holds a word of the student's own for "nothing". The count gives it away, if
    /// the program also tests for the word.
    fn drop_stand_ins(&mut self, plot: &mut Plot, start: usize, literals: &[(&str, Span)]) {
        for room in [Some(start), plot.goal].into_iter().flatten() {
            let total: usize = plot.items.iter().map(Vec::len).sum();
            let (Some(threshold), [word]) = (&plot.threshold, &plot.items[room][..]) else { continue };
            let is_tested = literals.iter().any(|&(text, span)| text == &*word.text && span != word.span);
            if threshold.count < total && (is_tested || room != start) {
                self.note(&format!("`{}` stands for no item", world::name(word)), Some(word.span));
                plot.items[room].clear();
            }
        }
    }

    fn describe_ending(&mut self, world: &World, map: &Map, plot: &Plot) -> Result<(), Doubt> {
        let room_name = |room: usize| world::name(&map.rooms[room].name);
        let villain = world.villain.as_ref().map_or(Villain::UNNAMED, |villain| &villain.name);
        self.note(&format!("{villain} waits in {}", room_name(plot.lair)), plot.evidence);
        for &room in &plot.deadly {
            self.note(&format!("{} can also end the game", room_name(room)), Some(map.rooms[room].name.span));
        }
        let Some(threshold) = &plot.threshold else {
            // Whoever names the villain's room states the usual rule with it.
            plot.evidence.map_or(Ok(()), |_| Err(Doubt::NoWinTest))?;
            self.note("meeting the villain with every item wins", None);
            return Ok(());
        };
        let items = match &threshold.named {
            Some(named) => join_some(named.iter().map(world::name)),
            None => count(threshold.count, "item"),
        };
        let way = match plot.win {
            WinRule::Collect => format!("collecting {items} wins"),
            WinRule::Confront => format!("entering {} with {items} wins", room_name(plot.goal.unwrap_or(plot.lair))),
        };
        self.note(&way, Some(threshold.span));
        Ok(())
    }

    fn check_count(&mut self, plot: &Plot, items: usize) {
        let Some(threshold) = plot.threshold.as_ref().filter(|threshold| threshold.named.is_none()) else { return };
        // A program that picks things up by itself may also pick up the villain, and count on that.
        let takes_villain = plot.villain.as_ref().is_some_and(|villain| threshold.taken_first.contains(villain));
        if threshold.count != items && !(takes_villain && threshold.count == items + 1) {
            let message = format!("the program waits for {}, but the map has {items}", count(threshold.count, "item"));
            let help = if threshold.count > items {
                format!("No player can hold that many. Test for {items}, or add what is missing to the map.")
            } else {
                format!("The game should be won with every item. Test for {items}.")
            };
            self.diagnostics.push(Diagnostic::new(Rule::WIN_COUNT_MISMATCH, threshold.span, message, help));
        }
    }

    /// What few programs have: items in the bag from the start, a turn limit, and descriptions of the items.
    fn add_rules(&mut self, world: &mut World, setup: &Trace, scenes: &Scenes<'_>) {
        let is_bag = |object: &&value::Object| scenes.stage.bags.contains(&object.span) && object.is_sequence();
        let bag = setup.objects.iter().filter(is_bag).find(|bag| words::item_score(&bag.label) > 0);
        let carried = bag.iter().flat_map(|bag| &bag.entries).filter_map(|entry| entry.value.text());
        let mut ids: rustc_hash::FxHashMap<_, _> =
            world.items.entries().map(|(id, it)| (name_key(&it.name), id)).collect();
        for item in carried.filter(|item| !words::is_placeholder(&item.text)) {
            let add = || world.items.push(Item::new(world::name(item), Place::Bag, item.span));
            ids.entry(name_key(&item.text)).or_insert_with(add);
        }
        let about_items = setup.objects.iter().filter(|object| words::means_prose(&object.label));
        for entry in about_items.filter(|object| words::item_score(&object.label) > 0).flat_map(|it| &it.entries) {
            if let Some((&id, text)) = entry.name().and_then(|name| ids.get(&name_key(name))).zip(entry.value.text()) {
                world.items[id].description = printable(text.text.trim()).into_owned().into();
            }
        }
        let countdown =
            setup.steps.iter().find(|(name, _, step, _)| *step < 0 && words::words(name) == ["turns", "left"]);
        world.limits.turns = countdown.and_then(|&(_, turns, ..)| u32::try_from(turns).ok().filter(|&turns| turns > 0));
        self.notes.extend(world.limits.turns.map(|turns| format!("a game lasts at most {turns} turns")));
    }
}

fn stated_room(map: &Map, name: &str) -> Result<usize, Doubt> {
    let rooms = || join_some(map.rooms.iter().map(|room| excerpt(&room.name.text)));
    map.named(name).ok_or_else(|| Doubt::NoSuchRoom { given: name.to_owned(), rooms: rooms() })
}

/// The first string given to a variable with one of these names. With a map, the name of a room does not count.
fn constant(setup: &Trace, names: &[&str], map: Option<&Map>) -> Option<Text> {
    let given = setup.constants.iter().filter(|(name, _)| names.contains(&words::words(name).concat().as_str()));
    let mut texts = given.map(|(_, text)| text).filter(|text| !text.text.trim().is_empty()).take(8);
    texts.find(|text| map.is_none_or(|map| map.named(&text.text).is_none())).cloned()
}
