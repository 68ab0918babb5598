//! A plain pitch as `game.py`, laid out as `ruff format` would leave it.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{ExportError, MARK, SourceFile, literal, spellings};
use crate::game::model::{Description, Design, ItemId, Place, Room, Villain, WinRule, World};
use crate::output::templates::{Templates, built_in};
use crate::text::join;

const TEMPLATE: &[(&str, &str)] = built_in!["export/python/game.py.tera"];
const LINE_WIDTH: usize = 88;
const INDENT: &str = "    ";

/// Both halves are Python source.
#[derive(Serialize)]
struct DictEntry {
    key: String,
    value: String,
}

#[derive(Serialize)]
struct PythonSource {
    mark: &'static str,
    texts: Vec<DictEntry>,
    /// The constants that are printed after the title.
    introduction: Vec<&'static str>,
    item_count: usize,
    needs: Option<String>,
    carrying: String,
    turns: Option<u32>,
    directions: Vec<[String; 2]>,
    rooms: Vec<DictEntry>,
    /// Empty unless a room has several items. A lone item stands in its room's entry, as the assignment shows it.
    piles: Vec<DictEntry>,
    item_descriptions: Vec<DictEntry>,
    has_descriptions: bool,
    lair_is_described: bool,
    wins_by_collecting: bool,
}

pub(super) fn export(design: &Design, world: &World) -> Result<Vec<SourceFile>, ExportError> {
    let program = PythonSource::new(design, world, plain_villain(world)?);
    let mut values = serde_json::json!(program);
    values["has_copies"] = world.has_copies().into();
    values["beyond_ascii"] = (!values.to_string().is_ascii()).into();
    let text = Templates::new(TEMPLATE.iter().copied(), &[])?.render(TEMPLATE[0].0, &values)?;
    Ok(vec![SourceFile { name: "game.py", text }])
}

/// The villain, if play is nothing but walking and picking up.
pub(super) fn plain_villain(world: &World) -> Result<&Villain, ExportError> {
    let features = [
        (world.villain.is_none(), "no villain"),
        (world.exits().any(|(_, exit)| !exit.when.is_empty()), "locks"),
        (world.scripts.iter().any(|script| !script.name.is_empty()), "actions"),
        (
            world.scripts.iter().filter(|script| script.name.is_empty()).count() > world.each_turn.len(),
            "`on_enter` rules",
        ),
        (!world.each_turn.is_empty(), "`each_turn` rules"),
        (world.descriptions().any(Description::can_change), "descriptions that change"),
        (world.limits.carry.is_some(), "a carry limit"),
        (!world.counters.is_empty(), "counters"),
        (!world.randoms.is_empty(), "`random` values"),
    ];
    let found: Vec<_> = features.into_iter().filter_map(|(present, feature)| present.then_some(feature)).collect();
    world.villain.as_ref().filter(|_| found.is_empty()).ok_or_else(|| ExportError::NotPlain(join(found, "and")))
}

impl PythonSource {
    fn new(design: &Design, world: &World, villain: &Villain) -> Self {
        let introduction = [("THEME", &design.theme), ("STORY", &design.story), ("GOAL", &design.goal)];
        let introduction: Vec<_> =
            introduction.into_iter().filter_map(|(name, text)| Some((name, text.as_ref()?))).collect();
        let cast = [
            ("VILLAIN", &villain.name),
            ("VILLAIN_ROOM", &world.rooms[villain.room].name),
            ("START_ROOM", &world.rooms[world.start].name),
        ];
        let texts = [("TITLE", &design.title)].into_iter().chain(introduction.iter().copied()).chain(cast);
        let constant =
            |(name, text): (&str, &String)| DictEntry { key: name.into(), value: prose(text, 0, name.len() + 3) };

        let list = |items: &[ItemId], depth, taken| {
            bracketed(
                ['[', ']'],
                &items.iter().map(|&item| literal::python(&world.items[item].name)).collect::<Vec<_>>(),
                depth,
                taken,
            )
        };
        let carried: Vec<_> = world.items.ids().filter(|&item| world.items[item].start == Place::Bag).collect();
        let has_piles = world.rooms.iter().any(|room| room.items.len() > 1);
        let piles = world.rooms.iter().filter(|room| has_piles && !room.items.is_empty());
        let described = world.distinct_items().filter_map(|(_, item)| Some((&item.name, item.description.fixed()?)));
        Self {
            mark: MARK,
            texts: texts.map(constant).collect(),
            introduction: introduction.iter().map(|&(name, _)| name).collect(),
            item_count: world.items.len(),
            needs: villain.needs.as_ref().map(|needs| list(needs, 0, "NEEDED_ITEMS: list[str] = ".len())),
            carrying: list(&carried, 1, "inventory: list[str] = ".len()),
            turns: world.limits.turns,
            directions: world.directions_in_play().into_iter().map(spellings).collect(),
            rooms: (world.rooms.iter())
                .map(|room| entry(&room.name, |taken| bracketed(['{', '}'], &fields(world, room, has_piles), 1, taken)))
                .collect(),
            piles: piles.map(|room| entry(&room.name, |taken| list(&room.items, 1, taken))).collect(),
            item_descriptions: described.map(|(name, text)| entry(name, |taken| prose(text, 1, taken))).collect(),
            has_descriptions: world.rooms.iter().any(|room| !room.description.is_empty()),
            lair_is_described: !world.rooms[villain.room].description.is_empty(),
            wins_by_collecting: villain.win == WinRule::Collect,
        }
    }
}

/// An entry of a dict. `value` is told how many columns the key and the punctuation take.
fn entry(name: &str, value: impl FnOnce(usize) -> String) -> DictEntry {
    let key = literal::python(name);
    DictEntry { value: value(key.width() + ": ,".len()), key }
}

fn fields(world: &World, room: &Room, has_piles: bool) -> Vec<String> {
    let exits = room.exits.iter().map(|exit| (exit.direction.name(), &world.rooms[exit.to].name));
    let item = room.items.first().filter(|_| !has_piles).map(|&item| ("item", &world.items[item].name));
    let names = exits.chain(item).map(|(key, name)| entry(key, |_| literal::python(name)));
    let description = room.description.fixed().map(|text| entry("description", |taken| prose(text, 2, taken)));
    names.chain(description).map(|DictEntry { key, value }| format!("{key}: {value}")).collect()
}

/// Whether code fits on a line that is indented `depth` times and has `taken` other columns.
fn fits(code: &str, depth: usize, taken: usize) -> bool {
    !code.contains('\n') && depth * INDENT.len() + taken + code.width() <= LINE_WIDTH
}

fn prose(text: &str, depth: usize, taken: usize) -> String {
    let whole = literal::python(text);
    let pieces = literal::pieces(text, LINE_WIDTH - (depth + 1) * INDENT.len(), literal::python);
    if fits(&whole, depth, taken) {
        return whole;
    }
    one_a_line(['(', ')'], &pieces, "", depth)
}

fn bracketed(brackets: [char; 2], parts: &[String], depth: usize, taken: usize) -> String {
    let line = format!("{}{}{}", brackets[0], parts.join(", "), brackets[1]);
    if parts.is_empty() || fits(&line, depth, taken) { line } else { one_a_line(brackets, parts, ",", depth) }
}

fn one_a_line([open, close]: [char; 2], parts: &[String], ending: &str, depth: usize) -> String {
    let margin = INDENT.repeat(depth);
    let lines: String = parts.iter().flat_map(|part| [&margin, INDENT, part, ending, "\n"]).collect();
    format!("{open}\n{lines}{margin}{close}")
}
