//! Faults in which rooms there are and how they are joined.

use super::ChangeDraft;
use crate::diagnostic::Rule;
use crate::game::engine::Stream;
use crate::game::model::{Direction, Exit, ExitOrigin, Kind, Place, RoomId, Span, WinRule};
use crate::output::generate::draft::Draft;
use crate::output::generate::sampling::Sampling;

pub(super) fn planter(rule: Rule) -> Option<ChangeDraft> {
    Some(match rule {
        Rule::CONFLICTING_EXITS => conflicting_exits,
        Rule::DUPLICATE_ITEM => duplicate_item,
        Rule::ROOM_WITHOUT_ITEM => |draft, stream| annex(draft, stream).map(drop),
        Rule::ONE_WAY_EXIT => one_way_exit,
        Rule::CROOKED_EXIT => crooked_exit,
        Rule::NON_COMPASS_EXIT => non_compass_exit,
        Rule::UNREACHABLE_ROOM => unreachable_room,
        Rule::UNREACHABLE_VILLAIN => |draft, _| cut_off_lair(draft),
        Rule::ITEM_BEHIND_VILLAIN => item_behind_villain,
        Rule::DEAD_END => dead_end,
        Rule::UNWINNABLE => needed_item_in_a_pit,
        _ => return None,
    })
}

/// The rooms between the start and the lair, each with the one that it was grown from, in a random order.
fn branches(draft: &Draft<'_>, stream: &mut Stream) -> Vec<(RoomId, RoomId)> {
    stream.shuffled(draft.plan.middle().map(|room| (draft.plan.sites[room].parent, room)))
}

fn cul_de_sac(draft: &Draft<'_>, stream: &mut Stream) -> Option<(RoomId, RoomId)> {
    branches(draft, stream).into_iter().find(|&(_, room)| draft.world.rooms[room].exits.len() == 1)
}

fn remove_exit(draft: &mut Draft<'_>, from: RoomId, to: RoomId) {
    draft.world.rooms[from].exits.retain(|exit| exit.to != to);
}

fn unlink(draft: &mut Draft<'_>, one: RoomId, other: RoomId) {
    remove_exit(draft, one, other);
    remove_exit(draft, other, one);
}

/// Gives a second room an exit in the same direction as a door into `to`, and returns the three rooms.
fn rival_entrance(draft: &mut Draft<'_>, stream: &mut Stream) -> Option<[RoomId; 3]> {
    let branches = branches(draft, stream);
    let (from, to) = *branches.first()?;
    let direction = draft.exit_mut(from, to)?.direction;
    let is_free = |&room: &RoomId| {
        let in_the_way = |exit: &Exit| exit.to == to || exit.direction == direction;
        room != to && !draft.world.rooms[room].exits.iter().any(in_the_way)
    };
    let rival = branches.iter().map(|&(_, room)| room).find(is_free)?;
    draft.world.rooms[rival].exits.push(Exit::open(direction, to, Span::default()));
    Some([from, rival, to])
}

/// The way back is taken by the real door.
fn one_way_exit(draft: &mut Draft<'_>, stream: &mut Stream) -> Option<()> {
    rival_entrance(draft, stream).map(drop)
}

/// Neither way back is written, so both entrances would supply it.
fn conflicting_exits(draft: &mut Draft<'_>, stream: &mut Stream) -> Option<()> {
    let [from, rival, to] = rival_entrance(draft, stream)?;
    let way_back = draft.exit_mut(to, from)?;
    way_back.origin = ExitOrigin::Supplied;
    let second = Exit { to: rival, ..way_back.clone() };
    draft.world.rooms[to].exits.push(second);
    Some(())
}

fn crooked_exit(draft: &mut Draft<'_>, stream: &mut Stream) -> Option<()> {
    let (from, to) = *branches(draft, stream).first()?;
    let unused =
        stream.shuffled(Direction::COMPASS).into_iter().find(|&side| draft.world.rooms[to].exit(side).is_none());
    draft.exit_mut(to, from)?.direction = unused?;
    Some(())
}

fn non_compass_exit(draft: &mut Draft<'_>, stream: &mut Stream) -> Option<()> {
    let (from, to) = *branches(draft, stream).first()?;
    unlink(draft, from, to);
    draft.link(from, *stream.pick(&[Direction::Up, Direction::Down]), to);
    // The way back is left unwritten, or it would be a second finding.
    draft.exit_mut(to, from)?.origin = ExitOrigin::Supplied;
    Some(())
}

fn cut_off_lair(draft: &mut Draft<'_>) -> Option<()> {
    let lair = draft.world.villain_room()?;
    unlink(draft, draft.plan.sites[lair].parent, lair);
    Some(())
}

fn unreachable_room(draft: &mut Draft<'_>, _: &mut Stream) -> Option<()> {
    if draft.kind == Kind::Quest {
        draft.add_spare_room();
        return Some(());
    }
    // Any other room of a pitch holds a needed item, and losing that would be a second fault.
    draft.world.villain.as_mut()?.win = WinRule::Collect;
    cut_off_lair(draft)
}

fn item_behind_villain(draft: &mut Draft<'_>, stream: &mut Stream) -> Option<()> {
    let lair = draft.plan.lair();
    if draft.kind == Kind::Quest {
        draft.move_item(*stream.pick(&draft.world.needed_items()), Place::Room(lair));
        return Some(());
    }
    // A pitch has another rule against an item in the lair itself.
    let side = *stream.shuffled(draft.plan.free_sides(lair)).first()?;
    let (from, room) = cul_de_sac(draft, stream)?;
    unlink(draft, from, room);
    draft.link(lair, side, room);
    Some(())
}

/// A new, empty room on a free square, and the room that it is joined to.
fn annex(draft: &mut Draft<'_>, stream: &mut Stream) -> Option<(RoomId, RoomId)> {
    let with_side = |(_, room)| Some((room, *draft.plan.free_sides(room).first()?));
    let (from, side) = branches(draft, stream).into_iter().find_map(with_side)?;
    let room = draft.add_spare_room();
    draft.link(from, side, room);
    Some((from, room))
}

/// In a room of its own, since no other room of a pitch has space for it.
fn duplicate_item(draft: &mut Draft<'_>, stream: &mut Stream) -> Option<()> {
    let (item, (_, room)) = (*stream.pick(&draft.world.needed_items()), annex(draft, stream)?);
    draft.world.rooms[room].items.push(item);
    Some(())
}

/// A new room with a way in and none out.
fn dig_pit(draft: &mut Draft<'_>, stream: &mut Stream) -> Option<RoomId> {
    let (from, pit) = annex(draft, stream)?;
    remove_exit(draft, pit, from);
    Some(pit)
}

fn dead_end(draft: &mut Draft<'_>, stream: &mut Stream) -> Option<()> {
    if draft.kind == Kind::Quest {
        return dig_pit(draft, stream).map(drop);
    }
    // The room before the lair leads nowhere else, so it has to be left till last.
    let last = draft.plan.sites[draft.plan.lair()].parent;
    (draft.world.rooms[last].exits.len() == 2).then(|| remove_exit(draft, last, draft.plan.sites[last].parent))
}

/// Everything can be reached, but not everything and then the villain.
fn needed_item_in_a_pit(draft: &mut Draft<'_>, stream: &mut Stream) -> Option<()> {
    if draft.kind == Kind::Quest {
        let pit = dig_pit(draft, stream)?;
        draft.move_item(*stream.pick(&draft.world.needed_items()), Place::Room(pit));
    } else {
        let (from, room) = cul_de_sac(draft, stream)?;
        remove_exit(draft, room, from);
    }
    Some(())
}
