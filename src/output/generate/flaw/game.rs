//! Faults in the items, the story, the limits and the rules of a quest.

use super::ChangeDraft;
use crate::diagnostic::Rule;
use crate::game::engine::Stream;
use crate::game::model::{Effect, Id, Kind, Place, RoomId, ScriptId, TypeId, World};
use crate::output::generate::draft::Draft;
use crate::output::generate::plan::FloorPlan;
use crate::output::generate::proved_fewest_turns;
use crate::output::generate::quest::ScriptWriter;
use crate::output::generate::sampling::Sampling;

pub(super) fn planter(rule: Rule) -> Option<ChangeDraft> {
    Some(match rule {
        Rule::UNREACHABLE_ITEM => unreachable_item,
        Rule::TOO_FEW_TURNS => too_few_turns,
        // The map has been grown a room short. A pitch starts with its sixth item in hand, so as not to lack that too.
        Rule::TOO_FEW_ROOMS => |draft, _| {
            if draft.kind == Kind::Pitch {
                draft.add_spare_item(Place::Bag);
            }
            Some(())
        },
        Rule::TOO_FEW_ITEMS => |draft, _| {
            let last = draft.world.items.ids().next_back()?;
            draft.move_item(last, Place::Nowhere);
            draft.world.items = draft.world.items.iter().take(last.index()).cloned().collect();
            Some(())
        },
        Rule::MISSING_VILLAIN => missing_villain,
        Rule::MISSING_STORY => |draft, _| draft.story.take().map(drop),
        Rule::ITEM_IN_START_ROOM => |draft, _| add_item(draft, |plan| plan.sites.ids().next()),
        Rule::ITEM_IN_VILLAIN_ROOM => |draft, _| add_item(draft, |plan| Some(plan.lair())),
        Rule::TOO_MANY_ITEMS => |draft, stream| add_item(draft, |plan| stream.shuffled(plan.middle()).pop()),
        Rule::ITEM_NOT_NEEDED => |draft, stream| {
            let mut needs = draft.world.needed_items();
            needs.remove(stream.below(needs.len()));
            draft.world.villain.as_mut()?.needs = Some(needs);
            Some(())
        },
        Rule::TOO_FEW_TYPES => too_few_types,
        Rule::MISSING_GOAL => |draft, _| draft.goal.take().map(drop),
        Rule::MISSING_CARRY_LIMIT => |draft, _| draft.world.limits.carry.take().map(drop),
        Rule::MISSING_TIME_LIMIT => |draft, _| {
            draft.world.limits.turns = None;
            draft.world.counters.first_mut()?.lose_at.take().map(drop)
        },
        Rule::NO_REQUIRED_ITEM => no_required_item,
        Rule::NO_INTERACTION => no_interaction,
        _ => return None,
    })
}

fn add_item(draft: &mut Draft<'_>, room: impl FnOnce(&FloorPlan) -> Option<RoomId>) -> Option<()> {
    draft.add_spare_item(Place::Room(room(&draft.plan)?));
    Some(())
}

/// The lair becomes an ordinary room, in which the game simply ends.
fn missing_villain(draft: &mut Draft<'_>, _: &mut Stream) -> Option<()> {
    let lair = draft.world.villain.take()?.room;
    draft.add_spare_item(Place::Room(lair));
    let ending = ScriptWriter(&mut draft.world).script("", &[], &[Effect::Win], "This is the end of your search.");
    draft.world.rooms[lair].on_enter.push(ending);
    Some(())
}

/// The item is declared, but put nowhere. A pitch gains one for this, since none of its rooms may be left empty.
fn unreachable_item(draft: &mut Draft<'_>, stream: &mut Stream) -> Option<()> {
    if draft.kind == Kind::Quest {
        let item = *stream.shuffled(draft.world.needed_items()).first()?;
        draft.move_item(item, Place::Nowhere);
    } else {
        draft.add_spare_item(Place::Nowhere);
    }
    Some(())
}

fn too_few_turns(draft: &mut Draft<'_>, _: &mut Stream) -> Option<()> {
    // Every needed item takes a move and a `get`, and the lair is one move more.
    let surely_too_few = 2 * draft.world.needed_items().len();
    let turns = proved_fewest_turns(draft).map_or(surely_too_few, |fewest| fewest - 1);
    draft.world.limits.turns = Some(u32::try_from(turns).ok()?);
    Some(())
}

/// The lookout is declared, but no room is one.
fn too_few_types(draft: &mut Draft<'_>, _: &mut Stream) -> Option<()> {
    let lookout: TypeId = draft.world.types.ids().next_back()?;
    for room in draft.world.rooms.iter_mut() {
        room.room_type.take_if(|&mut room_type| room_type == lookout);
    }
    Some(())
}

/// A way of winning that asks for nothing, in a room that the start leads to.
fn no_required_item(draft: &mut Draft<'_>, _: &mut Stream) -> Option<()> {
    let room = draft.plan.middle().find(|&room| draft.plan.sites[room].zone == 0)?;
    let action =
        ScriptWriter(&mut draft.world).script("sit and wait", &[], &[Effect::Win], "In the end it all blows over.");
    draft.world.rooms[room].actions.push(action);
    Some(())
}

/// Whatever an action did now happens unasked, on entering its room.
fn no_interaction(draft: &mut Draft<'_>, _: &mut Stream) -> Option<()> {
    let World { rooms, types, scripts, counters, limits, .. } = &mut draft.world;
    let lists = rooms.iter_mut().map(|room| (&mut room.actions, &mut room.on_enter));
    let mut moved = 0;
    for (actions, on_enter) in lists.chain(types.iter_mut().map(|it| (&mut it.actions, &mut it.on_enter))) {
        let has_effects: Vec<ScriptId> =
            actions.extract_if(.., |&mut id| scripts[id].effects().next().is_some()).collect();
        for id in has_effects {
            scripts[id].name.clear();
            on_enter.push(id);
            moved += 1;
        }
    }
    // A player already in the room has to step out and back, perhaps through two hazards.
    *limits.turns.as_mut()? += 2 * moved as u32;
    let clock = counters.first_mut()?;
    clock.start += 6 * moved;
    clock.max = clock.start;
    Some(())
}
