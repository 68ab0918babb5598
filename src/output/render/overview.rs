//! The storyboard's answers to the assignment's questions: theme, storyline, rooms, items and villain.

use super::block::Block;
use super::board;
use crate::game::model::{Cavern, Counter, Design, Effect, Exit, Place, RoomType, Setting, WinRule, World};
use crate::output::procedure::{Words, quoted};
use crate::text::{capitalised, count, join, join_some, tidy};

/// The paragraphs before the map.
pub(super) fn description(design: &Design, spoilers: bool) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (label, text) in [("Theme", &design.theme), ("Storyline", &design.story), ("Goal", &design.goal)] {
        let text = text.as_deref().unwrap_or_default().replace("\r\n", "\n");
        let shown = |text| design.world().map_or_else(|| tidy(text), |world| Words(world).text(text));
        // Where blank lines part the paragraphs, a single line break is only the wrapping of the source.
        let paragraphs = text.split("\n\n").map(shown).filter(|paragraph| !paragraph.is_empty());
        blocks.extend(
            paragraphs.enumerate().map(|(number, text)| Block::paragraph(if number == 0 { label } else { "" }, text)),
        );
    }
    let facts = match &design.setting {
        Setting::Rooms(world) => facts(world, spoilers),
        Setting::Cavern(cavern) => cavern_facts(cavern),
    };
    blocks.extend(facts.into_iter().map(|(label, text)| Block::paragraph(label, text)));
    blocks
}

/// A list in full, unless it is too long to read. The tables after the map have everything.
fn names<'n>(names: impl ExactSizeIterator<Item = &'n String>) -> String {
    if names.len() <= 24 { join(names, "and") } else { join_some(names) }
}

fn facts(world: &World, spoilers: bool) -> Vec<(&'static str, String)> {
    let (rooms, start) = (names(world.rooms.iter().map(|room| &room.name)), &world.rooms[world.start].name);
    let mut facts = vec![("Rooms", format!("{rooms} ({} in all). The player starts in {start}.", world.rooms.len()))];
    if spoilers && !world.items.is_empty() {
        let items = names(world.item_names(world.items.ids()).iter());
        facts.push(("Items", format!("{items} ({} in all).", world.items.len())));
    }
    if let Some(villain) = world.villain.as_ref().filter(|_| spoilers) {
        let (name, room) = (capitalised(&villain.name), &world.rooms[villain.room].name);
        let needs = villain.needs.as_ref().map(|needs| names(world.item_names(needs.iter().copied()).iter()));
        let rule = match (needs.as_deref().unwrap_or("every item"), villain.win) {
            ("", _) => "No item is needed to win.".to_owned(),
            (needs, WinRule::Confront) => {
                format!("The player wins by going there with {needs}, and loses by going too soon.")
            }
            (needs, WinRule::Collect) => {
                format!("The player wins by collecting {needs}, and loses by going there first.")
            }
        };
        facts.push(("Villain", format!("{name} waits in {room}. {rule}")));
    }
    if let Some(carry) = world.limits.carry {
        let dropping = if world.limits.can_drop() { "Items can be dropped." } else { "Nothing can be dropped." };
        facts.push(("Bag", format!("It holds a total weight of {carry}. {dropping}")));
    }
    let turns =
        world.limits.turns.map(|turns| format!("The game must be won within {}.", count(turns as usize, "turn")));
    let timers: Vec<_> = world.timers().collect();
    let pace = |id| {
        let mut effects = world.each_turn.iter().flat_map(|&rule| world.scripts[rule].effects());
        let is_each_turn = effects.any(|it| matches!(it.meanings[0], Effect::Counter(changed, ..) if changed == id));
        Some(if is_each_turn { "changes with each turn" } else { "changes with each room that the player enters" })
    };
    let time: Vec<String> = turns
        .into_iter()
        .chain(timers.iter().map(|&(id, it)| format!("The clock is {}: {}", it.name, behaviour(it, pace(id)))))
        .collect();
    facts.extend((!time.is_empty()).then(|| ("Time limit", time.join(" "))));
    let is_timer = |id| timers.iter().any(|&(timer, _)| timer == id);
    for (_, counter) in world.counters.entries().filter(|&(id, _)| spoilers && !is_timer(id)) {
        facts.push(("Counter", format!("The game keeps count of {}: {}", counter.name, behaviour(counter, None))));
    }
    let mut rules: Vec<String> = world.each_turn.iter().map(|&rule| Words(world).gist(&world.scripts[rule])).collect();
    rules.dedup();
    if spoilers && !rules.is_empty() {
        facts.push(("Each turn", format!("After every turn, the game {}.", names(rules.iter()))));
    }
    for random in world.randoms.iter() {
        let values = if spoilers { format!(": {}", join(&random.values, "or")) } else { String::new() };
        facts.push(("Chance", format!("Each game picks a random value for [{}]{values}.", random.name)));
    }
    facts
}

/// `pace` says when rules drain a time limit.
fn behaviour(counter: &Counter, pace: Option<&str>) -> String {
    let Counter { start, min, max, per_move, lose_at, .. } = counter;
    let mut clauses = vec![format!("it starts at {start}"), format!("stays between {min} and {max}")];
    clauses.extend((*per_move != 0).then(|| format!("changes by {per_move:+} with each move")));
    clauses.extend(pace.filter(|_| *per_move == 0).map(str::to_owned));
    clauses.extend(lose_at.map(|limit| format!("loses the game at {limit}")));
    join(clauses, "and") + "."
}

fn cavern_facts(cavern: &Cavern) -> Vec<(&'static str, String)> {
    let Cavern { start, treasure_amount, bribe_min, bribe_max, bribe_reward, bribe_penalty, trap_loss, .. } = cavern;
    let (cells, piles) = (cavern.cells().count(), cavern.cells().filter(|cell| cell.is_treasure()).count());
    let tries = if cavern.guesses == 1 { "1 try".to_owned() } else { format!("{} tries", cavern.guesses) };
    let hints = if cavern.hints { ", with hints of higher or lower" } else { "" };
    vec![
        (
            "Board",
            format!("A diamond of {}, named by row and column. The player starts at {start}.", count(cells, "cell")),
        ),
        ("Keys", format!("Press {}.", board::keys(cavern))),
        (
            "Treasure",
            format!(
                "{} of {treasure_amount}, where row and column are both odd. Guessing a four-digit number in \
                 {tries}{hints} takes a pile.",
                count(piles, "pile")
            ),
        ),
        (
            "Dragons",
            format!(
                "{}, placed at random. Each demands {bribe_min} to {bribe_max} on every entry. Paying gains \
                 {bribe_reward} points, and a player who cannot pay loses {bribe_penalty}.",
                count(cavern.dragons, "dragon")
            ),
        ),
        (
            "Traps",
            format!(
                "{}, placed at random. Each takes {trap_loss} treasure on every entry.",
                count(cavern.traps, "trap")
            ),
        ),
        (
            "Exits",
            "Two, placed at random. The escape wins. At the cliff the player loses the game and all the treasure."
                .to_owned(),
        ),
    ]
}

/// The headed tables after the map.
pub(super) fn tables(design: &Design, spoilers: bool) -> Vec<Block> {
    let Some(world) = design.world() else { return Vec::new() };
    let mut blocks = vec![Block::heading("Rooms"), rooms(world, spoilers)];
    let says_more = world.limits.carry.is_some()
        || world.items.iter().any(|item| !item.description.is_empty() || !matches!(item.start, Place::Room(_)));
    if spoilers && says_more && !world.items.is_empty() {
        blocks.extend([Block::heading("Items"), items(world)]);
    }
    if spoilers && !world.types.is_empty() {
        blocks.extend([Block::heading("Types of Room"), types(world)]);
    }
    blocks
}

fn rooms(world: &World, spoilers: bool) -> Block {
    let exit = |exit: &Exit| {
        let lock = if exit.when.is_empty() { "" } else { " (locked)" };
        format!("{} to {}{lock}", exit.direction, world.rooms[exit.to].name)
    };
    let rows = world.rooms.entries().map(|(id, room)| {
        let role = match id {
            _ if id == world.start => " (start)",
            _ if spoilers && world.villain_room() == Some(id) => " (villain)",
            _ => "",
        };
        let items = world.item_names(room.items.iter().copied().filter(|_| spoilers));
        let exits: Vec<String> = room.exits.iter().map(exit).collect();
        let description = if spoilers { Words(world).description(&room.description) } else { String::new() };
        [format!("{}{role}", room.name), join(items, "and"), exits.join("; "), description]
    });
    Block::table([("Room", 4), ("Item", 4), ("Exits", 6), ("Description", 9)], rows)
}

fn items(world: &World) -> Block {
    let rows = world.distinct_items().map(|(id, item)| {
        let starts: Vec<Place> = world.copies_of(id).map(|copy| world.items[copy].start).collect();
        let places = starts.chunk_by(PartialEq::eq).map(|alike| {
            let place = match alike[0] {
                Place::Room(room) => &world.rooms[room].name,
                Place::Bag => "the bag",
                Place::Nowhere => "no room",
            };
            if item.copies == 1 { place.to_owned() } else { format!("{place} ({})", alike.len()) }
        });
        let weight = world.limits.carry.map(|_| item.weight.to_string()).unwrap_or_default();
        [item.counted(item.copies), join(places, "and"), weight, Words(world).description(&item.description)]
    });
    Block::table([("Item", 5), ("Starts in", 5), ("Weight", 3), ("Description", 12)], rows)
}

fn types(world: &World) -> Block {
    let mut members = world.types.map(|_| Vec::new());
    for room in world.rooms.iter() {
        room.room_type.into_iter().for_each(|kind| members[kind].push(&room.name));
    }
    let row = |(kind, rooms): (&RoomType, &Vec<&String>)| {
        let mut actions: Vec<String> =
            kind.actions.iter().map(|&action| quoted(&Words(world).text(&world.scripts[action].name))).collect();
        actions.dedup();
        let offer = (!actions.is_empty()).then(|| format!("It offers {}.", join(actions, "and")));
        let entering =
            kind.on_enter.iter().map(|&rule| format!("Entering {}.", Words(world).gist(&world.scripts[rule])));
        let mut special: Vec<String> = entering.chain(offer).collect();
        special.dedup();
        [
            kind.name.clone(),
            names(rooms.iter().copied()),
            special.join(" "),
            Words(world).description(&kind.description),
        ]
    };
    let rows = world.types.iter().zip(members.iter()).map(row);
    Block::table([("Type", 2), ("Rooms", 4), ("What is special", 5), ("Description", 4)], rows)
}
