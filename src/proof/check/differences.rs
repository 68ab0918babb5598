//! Where a program's rooms, exits and items are not those of the student's own map.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Rule};
use crate::formats::drawing::loose_key;
use crate::formats::{Doubt, MapDoubt, Reading};
use crate::game::model::{Design, Room, RoomId, Span, World};
use crate::proof::solve::map::RoomGraph;
use crate::text::join_some;

/// The findings point into the program. The error says why the map is no fit standard.
pub(super) fn between(program: &World, map: &Reading, was_run: bool) -> Result<Vec<Diagnostic>, String> {
    use MapDoubt::{NoStart, NoStartOrVillain, NoVillain, SeveralStarts, SeveralVillains};
    let is_whole = match &map.doubt {
        None | Some(Doubt::Map(NoStart | NoVillain | NoStartOrVillain | SeveralStarts(_) | SeveralVillains(_))) => {
            !map.diagnostics.iter().any(Diagnostic::is_error)
        }
        Some(_) => false,
    };
    let drawn = map.draft.as_ref().and_then(Design::world).filter(|_| is_whole);
    let drawn =
        drawn.ok_or_else(|| format!("{} could not be read in full. Check that file by itself", map.source.name))?;

    let mut comparison = Comparison { program, drawn, file: &map.source.name, faults: Vec::new() };
    let (coded_rooms, drawn_rooms) = (rooms_by_name(program), rooms_by_name(drawn));
    let is_shared = |name: &str| [&coded_rooms, &drawn_rooms].iter().all(|rooms| rooms.contains_key(&loose_key(name)));
    for (id, room) in program.rooms.entries() {
        match drawn_rooms.get(&loose_key(&room.name)) {
            Some(&twin) => {
                comparison.exits(id, &drawn.rooms[twin], &is_shared);
                comparison.items(id, &drawn.rooms[twin]);
            }
            None => {
                comparison.report(room.span, format!("the program has the room {}, and the map does not", room.name));
            }
        }
    }
    // Playing a program shows only the rooms that the player can reach.
    let reached = (was_run && map.doubt.is_none()).then(|| RoomGraph::new(drawn).reachable(drawn.start, false));
    for (id, room) in drawn.rooms.entries() {
        if !is_shared(&room.name) && reached.as_ref().map_or(!was_run, |reached| reached[id]) {
            comparison
                .report(program.rooms_span, format!("the map has the room {}, and the program does not", room.name));
        }
    }
    Ok(comparison.faults)
}

fn rooms_by_name(world: &World) -> FxHashMap<String, RoomId> {
    world.rooms.entries().map(|(id, room)| (loose_key(&room.name), id)).collect()
}

struct Comparison<'a> {
    program: &'a World,
    drawn: &'a World,
    file: &'a str,
    faults: Vec<Diagnostic>,
}

impl Comparison<'_> {
    fn report(&mut self, span: Span, message: String) {
        let help = format!("Change the program or the map in {}, so that the two agree.", self.file);
        self.faults.push(Diagnostic::new(Rule::DIFFERS_FROM_DESIGN, span, message, help));
    }

    /// A room that only one of the two has is reported once, and not again for each way into it.
    fn exits(&mut self, id: RoomId, twin: &Room, is_shared: &dyn Fn(&str) -> bool) {
        let (program, drawn) = (self.program, self.drawn);
        // The game ends in the villain's room, so its exits are never used.
        if Some(id) == program.villain_room() {
            return;
        }
        let room = &program.rooms[id];
        let only_drawn = twin.exits.iter().filter(|exit| room.exit(exit.direction).is_none());
        for direction in room.exits.iter().chain(only_drawn).map(|exit| exit.direction) {
            let coded = room.exit(direction).map(|exit| program.rooms[exit.to].name.as_str());
            let shown = twin.exit(direction).map(|exit| drawn.rooms[exit.to].name.as_str());
            if coded.map(loose_key) != shown.map(loose_key) && coded.into_iter().chain(shown).any(is_shared) {
                let [coded, shown] = [coded, shown].map(|to| to.map_or("nowhere".into(), |to| format!("to {to}")));
                let message = format!(
                    "going {direction} from {} leads {coded} in the program, but {shown} on the map",
                    room.name
                );
                self.report(room.exit(direction).map_or(room.span, |exit| exit.span), message);
            }
        }
    }

    fn items(&mut self, id: RoomId, twin: &Room) {
        let (program, drawn) = (self.program, self.drawn);
        // On a map that does not mark its villain, the villain's name looks like an item.
        if Some(id) == program.villain_room() && drawn.villain.is_none() {
            return;
        }
        let room = &program.rooms[id];
        let [coded, shown] = [(program, room), (drawn, twin)].map(|(world, room)| {
            let mut names: Vec<&str> = room.items.iter().map(|&item| world.items[item].name.as_str()).collect();
            names.sort_by_cached_key(|name| loose_key(name));
            names
        });
        if !coded.iter().copied().map(loose_key).eq(shown.iter().copied().map(loose_key)) {
            let [coded, shown] =
                [coded, shown].map(|names| if names.is_empty() { "no item".into() } else { join_some(names) });
            let span = room.items.first().map_or(room.span, |&item| program.items[item].span);
            self.report(span, format!("{} holds {coded} in the program, but {shown} on the map", room.name));
        }
    }
}
