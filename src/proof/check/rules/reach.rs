//! What play can reach: the win, each item, the villain, each room, and no dead end.

use super::{cavern, rules};
use crate::diagnostic::{Diagnostic, Root, Rule};
use crate::game::engine::Game;
use crate::game::model::{IdVec, RoomId, Setting, World};
use crate::proof::check::reachability::{Fact, RelaxedReachability};
use crate::proof::check::subject::{RuleFindings, Stop, Subject};
use crate::proof::solve::map::RoomGraph;
use crate::proof::solve::{Answer, Budget, Exhausted};

rules! {
    UNWINNABLE "unwinnable" Error All => unwinnable "The game can be won.";
    ITEM_BEHIND_VILLAIN "item-behind-villain" Error All => item_behind_villain;
    UNREACHABLE_ITEM "unreachable-item" Error All => unreachable_item;
    UNREACHABLE_VILLAIN "unreachable-villain" Error All => unreachable_villain;
    TOO_FEW_TURNS "too-few-turns" Error All => too_few_turns;
    UNREACHABLE_ROOM "unreachable-room" Warning All => unreachable_room "Every room can be reached.";
    DEAD_END "dead-end" Warning All => dead_end "There is no dead end from which the game cannot be won.";
}

fn unwinnable(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let Setting::Cavern(cavern) = &subject.design.setting else { return reasons_for_losing(subject, Rule::UNWINNABLE) };
    // The cavern's own rule says the same thing, and one fault should be told once.
    if subject.analysis()?.winnable == Answer::No && subject.rules.severity(Rule::CAVERN_TOO_SMALL).is_some() {
        return Err(Stop::EarlierFault);
    }
    Ok(cavern::crowding(cavern, Rule::UNWINNABLE))
}

fn item_behind_villain(subject: &mut Subject<'_, '_>) -> RuleFindings {
    reasons_for_losing(subject, Rule::ITEM_BEHIND_VILLAIN)
}

fn unreachable_item(subject: &mut Subject<'_, '_>) -> RuleFindings {
    reasons_for_losing(subject, Rule::UNREACHABLE_ITEM)
}

fn unreachable_villain(subject: &mut Subject<'_, '_>) -> RuleFindings {
    reasons_for_losing(subject, Rule::UNREACHABLE_VILLAIN)
}

fn too_few_turns(subject: &mut Subject<'_, '_>) -> RuleFindings {
    reasons_for_losing(subject, Rule::TOO_FEW_TURNS)
}

/// For a rule that only a game which cannot be won can break.
fn reasons_for_losing(subject: &Subject<'_, '_>, rule: Rule) -> RuleFindings {
    subject.playable_world()?;
    let analysis = subject.analysis()?;
    match &analysis.explanation {
        Some(explanation) => Ok(explanation.faults_of(rule)?),
        None if analysis.winnable == Answer::Yes => Ok(Vec::new()),
        None if analysis.is_overruled => Err(Stop::EarlierFault),
        None => Err(Stop::OutOfBudget),
    }
}

fn dead_end(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let analysis = subject.analysis()?;
    match analysis.dead_ends {
        Some(Answer::Yes | Answer::No) => Ok(analysis.dead_end.iter().cloned().collect()),
        None if analysis.winnable == Answer::No || analysis.is_overruled => Err(Stop::EarlierFault),
        _ => Err(Stop::OutOfBudget),
    }
}

fn unreachable_room(subject: &mut Subject<'_, '_>) -> RuleFindings {
    let world = subject.playable_world()?;
    let map = RoomGraph::new(world);
    let (on_map, past_villain) = (map.reachable(world.start, false), map.reachable(world.start, true));
    // This search is cheap, so it has a share of its own that the search for a win cannot use up.
    let opened = within_locks(world, &on_map, &mut subject.budget.side_share(10));
    let cut_off = world.rooms.entries().filter(|&(id, _)| !opened.as_ref().unwrap_or(&on_map)[id]);
    let faults: Vec<Diagnostic> = cut_off
        .map(|(id, room)| {
            let message = match world.villain.as_ref().filter(|_| past_villain[id]) {
                _ if on_map[id] => format!("every way to {} has a lock that cannot be opened", room.name),
                Some(villain) => format!(
                    "{} is behind {}, where meeting {} ends the game",
                    room.name, world.rooms[villain.room].name, villain.name
                ),
                None => format!("no way leads from {} to {}", world.rooms[world.start].name, room.name),
            };
            let help = "Open a way to it from a room that the player can reach.";
            Diagnostic::new(Rule::UNREACHABLE_ROOM, room.span, message, help).with_root(Root::Room(id))
        })
        .collect();
    if faults.is_empty() { opened.map(|_| faults).map_err(Stop::from) } else { Ok(faults) }
}

/// The rooms that some draw may open the way to.
fn within_locks(
    world: &World,
    on_map: &IdVec<RoomId, bool>,
    budget: &mut Budget<'_>,
) -> Result<IdVec<RoomId, bool>, Exhausted> {
    if world.exits().all(|(_, exit)| exit.when.is_empty()) {
        return Ok(on_map.clone());
    }
    let mut opened = world.rooms.map(|_| false);
    for draw in world.draws_that_matter() {
        budget.spend_on_draw(world)?;
        let game = Game::new(world, draw);
        let start = game.start();
        let relaxed = RelaxedReachability::new(&game, &start, false, budget)?;
        world.rooms.ids().for_each(|room| opened[room] |= relaxed.contains(Fact::Reach(room)));
        if world.rooms.ids().all(|room| opened[room] || !on_map[room]) {
            break;
        }
    }
    Ok(opened)
}
