//! Decides which room is the villain's and how the game is won.

use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::Column;
use super::doubt::Doubt;
use super::ending::{Endings, Threshold};
use super::map::Map;
use super::scenes::Scenes;
use super::trace::Trace;
use super::value::{Entry, Object, Text};
use super::words;
use crate::game::model::{Span, WinRule};
use crate::text::{excerpt, join, join_some, name_key};

#[derive(Debug)]
pub(super) struct Plot {
    /// The items of each room, without the villain.
    pub items: Vec<Vec<Text>>,
    pub lair: usize,
    /// What shows that this is the villain's room. `None` where the user said so.
    pub evidence: Option<Span>,
    pub villain: Option<Text>,
    /// Meeting the villain early was seen to end the game.
    pub is_deadly: bool,
    pub win: WinRule,
    pub threshold: Option<Threshold>,
    /// A room other than the villain's in which the game is won.
    pub goal: Option<usize>,
    /// Rooms other than the villain's that end the game for an unready player.
    pub deadly: Vec<usize>,
}

pub(super) struct Clues<'c> {
    pub columns: &'c [Column],
    pub items: &'c Column,
    pub literals: &'c [(&'c str, Span)],
    pub objects: &'c [Object],
    /// The room that the user says is the villain's.
    pub stated: Option<usize>,
}

/// A room, and the name that the program gives there under a key such as `villain`.
type Marked<'c> = &'c (usize, Text);

/// How the game is won.
struct Win {
    rule: WinRule,
    threshold: Option<Threshold>,
    goal: Option<usize>,
}

pub(super) fn find(scenes: &Scenes<'_>, clues: &Clues<'_>) -> Result<Plot, Doubt> {
    let map = scenes.map;
    let rooms = worth_a_scene(scenes, clues);
    let endings = Endings::new(scenes, items_by_room(map, clues.items), &rooms);
    let marked = marked_villains(clues.columns);
    let mut ends = rooms_that_end_the_game(scenes, &endings, &rooms, &marked, clues.stated)?;
    let loot = endings.items_outside(&ends);
    let meetings: Vec<(usize, Threshold)> =
        ends.iter().take(5).filter_map(|&room| Some((room, endings.meeting(room, &loot)?))).collect();
    let lair = clues.stated.map_or_else(|| likeliest_lair(map, &endings, &ends, &marked, &meetings), Ok)?;
    let Win { rule, threshold, goal } = way_to_win(&endings, clues, &rooms, &loot, lair, &meetings)?;

    let stop = endings.deadly.iter().find(|&&(room, _)| room == lair).map(|&(_, stop)| stop);
    let mark = marked.iter().find(|(room, _)| *room == lair).map(|(_, name)| name.clone());
    let mut items = endings.items;
    // What lies in the villain's room is the villain, unless the count includes it and the program never speaks of it.
    let is_counted = threshold.as_ref().is_some_and(|it| it.count == loot.len() + 1 && it.taken_first.is_empty());
    let is_villain = |it: &mut Text| !is_counted || is_spoken_of(it, clues.literals);
    let villain = mark.clone().filter(|name| !name.text.is_empty()).or_else(|| items[lair].pop_if(is_villain));
    ends.retain(|&room| room != lair);
    ends.iter().filter(|&&room| Some(room) != goal).for_each(|&room| items[room].clear());
    let evidence = mention(clues.literals, map, lair, villain.as_ref(), stop).or(stop).or(mark.map(|name| name.span));
    let evidence = clues.stated.is_none().then(|| evidence.unwrap_or(map.rooms[lair].name.span));
    Ok(Plot { items, lair, evidence, villain, is_deadly: stop.is_some(), win: rule, threshold, goal, deadly: ends })
}

fn items_by_room(map: &Map, column: &Column) -> Vec<Vec<Text>> {
    let mut items = vec![Vec::new(); map.rooms.len()];
    for (room, item) in column.cells.iter().filter(|(_, item)| !item.text.is_empty()) {
        items[*room].push(item.clone());
    }
    items
}

fn marked_villains(columns: &[Column]) -> Vec<Marked<'_>> {
    let cells = columns.iter().filter(|column| words::means_villain(&column.label)).flat_map(|column| &column.cells);
    cells.filter(|(_, name)| words::is_name(&name.text)).collect()
}

/// The rooms of which one is the villain's, in order.
fn rooms_that_end_the_game(
    scenes: &Scenes<'_>,
    endings: &Endings<'_>,
    rooms: &[usize],
    marked: &[Marked<'_>],
    stated: Option<usize>,
) -> Result<Vec<usize>, Doubt> {
    let map = scenes.map;
    let mut ends: Vec<usize> = endings.deadly.iter().map(|&(room, _)| room).chain(stated).collect();
    ends.retain(|&room| !is_way_to_quit(map, room));
    if ends.len() > 1 {
        ends.retain(|&room| Some(room) == stated || !is_exit_behind(map, room, &endings.deadly));
    }
    if ends.is_empty() {
        // A room that only guards the way to the villain looks much the same, but has other rooms behind it.
        let found = harmless_lair(endings, rooms, marked, scenes.start);
        ends.extend(found.into_iter().filter(|&room| !marked.is_empty() || !hides_rooms(map, scenes.start, room)));
    }
    if ends.len() > 4 && stated.is_none() {
        return Err(Doubt::ManyEndings(ends.len()));
    }
    ends.sort_unstable();
    ends.dedup();
    Ok(ends)
}

/// A room marked as the villain's comes first, then the one of two that has someone in it, then one that tests the bag.
fn likeliest_lair(
    map: &Map,
    endings: &Endings<'_>,
    ends: &[usize],
    marked: &[Marked<'_>],
    meetings: &[(usize, Threshold)],
) -> Result<usize, Doubt> {
    let is_marked = |room: usize| marked.iter().any(|(marked, _)| *marked == room);
    let is_inhabited = |room: usize| is_marked(room) || !endings.items[room].is_empty();
    let tests_the_bag = |room: usize| meetings.iter().any(|&(tested, _)| tested == room);
    single_best(map, ends, |room| (is_marked(room), is_inhabited(room) && ends.len() == 2, tests_the_bag(room)))
}

/// Looks for a test of the bag in every room, then in the villain's, then in a goal room, and last in a list of names.
fn way_to_win(
    endings: &Endings<'_>,
    clues: &Clues<'_>,
    rooms: &[usize],
    loot: &[Text],
    lair: usize,
    meetings: &[(usize, Threshold)],
) -> Result<Win, Doubt> {
    let found = |rule, threshold, goal| Ok(Win { rule, threshold: Some(threshold), goal });
    if let Some(threshold) = endings.collecting(loot) {
        return found(WinRule::Collect, threshold, None);
    }
    if let Some((_, threshold)) = meetings.iter().find(|&&(room, _)| room == lair) {
        return found(WinRule::Confront, threshold.clone(), None);
    }
    let goals = rooms.iter().copied().filter(|&room| room != lair && endings.is_goal(room, loot));
    let tested_goals = goals.filter_map(|room| Some((room, endings.meeting(room, loot)?)));
    if let Some((goal, threshold)) = meetings.iter().cloned().chain(tested_goals).next() {
        return found(WinRule::Confront, threshold, Some(goal));
    }
    match impossible_list(endings, clues, loot, lair)? {
        Some((rule, threshold)) => found(rule, threshold, None),
        None => Ok(Win { rule: WinRule::Confront, threshold: None, goal: None }),
    }
}

/// A test against a list that names an item which no room holds, and so one that no real bag was seen to pass.
fn impossible_list(
    endings: &Endings<'_>,
    clues: &Clues<'_>,
    loot: &[Text],
    lair: usize,
) -> Result<Option<(WinRule, Threshold)>, Doubt> {
    let on_map: FxHashSet<String> = loot.iter().map(|item| name_key(&item.text)).collect();
    let lists = clues.objects.iter().filter(|object| object.is_sequence() && object.entries.len() <= 2 * loot.len());
    let suspects = lists.filter_map(|list| {
        let names: Vec<Text> = list.entries.iter().filter_map(|entry| entry.value.text().cloned()).collect();
        let absent: Vec<&Text> = names.iter().filter(|name| !on_map.contains(&name_key(&name.text))).collect();
        let first_absent = (*absent.first().filter(|_| 2 * absent.len() < names.len())?).clone();
        Some((names, first_absent))
    });
    for (names, absent) in suspects.take(4) {
        let collecting = endings.collecting(&names).map(|found| (WinRule::Collect, found));
        let Some((rule, found)) = collecting.or_else(|| Some((WinRule::Confront, endings.meeting(lair, &names)?)))
        else {
            continue;
        };
        if names.len() == loot.len() {
            return Err(Doubt::AbsentItem(excerpt(&absent.text).into()));
        }
        return Ok(Some((rule, Threshold { count: names.len(), named: None, ..found })));
    }
    Ok(None)
}

/// A game that hands out items, or needs only a few that it names here and there, has rules that its map does not show.
pub(super) fn check_is_a_pitch(plot: &Plot, setup: &Trace, column: &Column) -> Result<(), Doubt> {
    let total: usize = plot.items.iter().map(Vec::len).sum();
    let Some(threshold) = plot.threshold.as_ref().filter(|it| it.count != total || it.named.is_some()) else {
        return Ok(());
    };
    let on_map: FxHashSet<String> = column.cells.iter().map(|(_, item)| name_key(&item.text)).collect();
    if let Some(gift) = setup.gifts.iter().find(|gift| !on_map.contains(&name_key(&gift.text))) {
        return Err(Doubt::HiddenItem(excerpt(&gift.text).into()));
    }
    if threshold.named.is_none() && threshold.count * 2 < total {
        return Err(Doubt::HiddenRules(format!("{} of {total} items", threshold.count)));
    }
    let Some(named) = threshold.named.as_ref().filter(|named| named.len() * 2 <= total) else { return Ok(()) };
    let lists_them = |list: &Object| {
        let is_named = |entry: &Entry| {
            entry.value.text().is_some_and(|name| named.iter().any(|it| it == name && it.span != name.span))
        };
        list.is_sequence() && list.entries.len() == named.len() && list.entries.iter().all(is_named)
    };
    if setup.objects.iter().any(lists_them) {
        return Ok(());
    }
    Err(Doubt::HiddenRules(join_some(named.iter().map(|item| excerpt(&item.text)))))
}

/// A room called `Exit` that lies behind one where the game has already ended.
fn is_exit_behind(map: &Map, room: usize, deadly: &[(usize, Span)]) -> bool {
    let mut entrances = (0..map.rooms.len()).filter(|&from| map.rooms[from].exits.iter().any(|exit| exit.to == room));
    words::means_quitting(&map.rooms[room].name.text) && entrances.all(|from| deadly.iter().any(|it| it.0 == from))
}

/// An exit to `exit`, which ends the loop as typing it does.
pub(super) fn is_way_to_quit(map: &Map, room: usize) -> bool {
    map.rooms[room].is_unlisted && words::means_quitting(&map.rooms[room].name.text)
}

/// The villain's room in a program that lets an unready player walk out of it again.
fn harmless_lair(endings: &Endings<'_>, rooms: &[usize], marked: &[Marked<'_>], start: usize) -> Vec<usize> {
    if let [(room, _)] = marked {
        return vec![*room];
    }
    let loot = endings.items_outside(&[]);
    let others = rooms.iter().copied().filter(|&room| room != start);
    let wins_anywhere = endings.collecting(&loot).is_some();
    let goals: Vec<usize> = others.clone().filter(|&room| !wins_anywhere && endings.is_goal(room, &loot)).collect();
    // Some programs never leave their loop at all, and then only a count of the items marks the room.
    let counts_items = |&room: &usize| endings.meeting(room, &loot).is_some_and(|it| it.named.is_none());
    if goals.is_empty() { others.filter(counts_items).collect() } else { goals }
}

fn is_spoken_of(name: &Text, literals: &[(&str, Span)]) -> bool {
    let words = words::words(&name.text);
    let mentions = |text: &str| words.iter().any(|word| (word.len() > 3 || words.len() == 1) && text.contains(word));
    words::means_villain(&name.text)
        || literals.iter().any(|&(text, span)| span != name.span && mentions(&text.to_lowercase()))
}

/// Whether some room can be reached only through this one.
fn hides_rooms(map: &Map, start: usize, room: usize) -> bool {
    let mut seen = FxHashSet::from_iter([start, room]);
    let mut open = vec![start];
    while let Some(next) = open.pop() {
        open.extend(map.rooms[next].exits.iter().map(|exit| exit.to).filter(|&to| seen.insert(to)));
    }
    map.rooms[room].exits.iter().any(|exit| !seen.contains(&exit.to))
}

fn single_best<K: Ord>(map: &Map, rooms: &[usize], rank: impl Fn(usize) -> K) -> Result<usize, Doubt> {
    let best = rooms.iter().map(|&room| rank(room)).max();
    let best: Vec<usize> = rooms.iter().copied().filter(|&room| Some(rank(room)) == best).collect();
    match best[..] {
        [] => Err(Doubt::NoVillain),
        [room] => Ok(room),
        _ => Err(Doubt::SeveralVillains(join(best.iter().map(|&room| &map.rooms[room].name.text), "or"))),
    }
}

/// The place outside the map, and nearest to the ending, where the program names a room or the villain in it.
fn mention(
    literals: &[(&str, Span)],
    map: &Map,
    room: usize,
    villain: Option<&Text>,
    ending: Option<Span>,
) -> Option<Span> {
    let name = &map.rooms[room].name;
    let is_in_map = |span: Span| {
        let is_exit = map.rooms.iter().flat_map(|room| &room.exits).any(|exit| exit.written == span);
        is_exit || span == name.span || villain.is_some_and(|villain| villain.span == span)
    };
    let names_it = |text: &str| text == &*name.text || villain.is_some_and(|villain| text == &*villain.text);
    let places = literals.iter().rev().filter(|(text, _)| names_it(text)).take(50).map(|&(_, span)| span);
    places.filter(|&span| !is_in_map(span)).min_by_key(|span| ending.map(|ending| ending.start.abs_diff(span.start)))
}

/// Every room of a map of the usual size. Of a larger one, a few ordinary rooms and those that the program singles out.
fn worth_a_scene(scenes: &Scenes<'_>, clues: &Clues<'_>) -> Vec<usize> {
    const USUAL: usize = 30;
    let rooms = &scenes.map.rooms;
    if rooms.len() <= USUAL {
        return (0..rooms.len()).collect();
    }
    let mut mentions = FxHashMap::<&str, usize>::default();
    for (text, _) in clues.literals.iter().filter(|(_, span)| !scenes.stage.exits.contains(span)) {
        *mentions.entry(text).or_default() += 1;
    }
    let mut scores: Vec<usize> =
        rooms.iter().map(|room| mentions.get(&*room.name.text).copied().unwrap_or(0) * 4).collect();
    for column in clues.columns {
        for (room, text) in &column.cells {
            let is_repeated =
                mentions.get(&*text.text).is_some_and(|&times| times > 1) && std::ptr::eq(column, clues.items);
            scores[*room] += if column.cells.len() <= 2 { 4 } else { usize::from(is_repeated) };
            // An entry in a separate dict names the room without singling it out.
            scores[*room] = scores[*room].saturating_sub(4 * usize::from(column.holder.is_some()));
        }
    }
    let mut ranked: Vec<usize> = (0..rooms.len()).collect();
    ranked.sort_by_key(|&room| (room != scenes.start, std::cmp::Reverse(scores[room])));
    ranked.truncate(USUAL / 3);
    ranked
}
