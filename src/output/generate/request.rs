//! What is asked for, and whether it can be made.

use std::ops::RangeInclusive;

use super::error::RequestError;
use super::flaw::Flaw;
use super::theme::Theme;
use crate::diagnostic::Rule;
use crate::game::model::Kind;
use crate::limits;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    /// The one of three values, for easy, normal and hard, that applies.
    pub(super) fn choose<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }
}

/// The options as given. What is left out is derived from the rest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options<'t> {
    pub kind: Kind,
    pub rooms: Option<usize>,
    pub items: Option<usize>,
    pub difficulty: Difficulty,
    /// `None` lets each seed choose among the built-in themes.
    pub theme: Option<&'t Theme>,
    pub flaw: Option<Rule>,
    /// A quest's hazards and switches depend on luck.
    pub dice: bool,
    /// A quest's bag can be emptied, whatever its size.
    pub drop: bool,
}

/// Options that are known to be possible.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request<'t> {
    pub kind: Kind,
    pub rooms: usize,
    pub items: usize,
    pub(super) difficulty: Difficulty,
    pub(super) theme: Option<&'t Theme>,
    pub(super) flaw: Option<Flaw>,
    pub(super) dice: bool,
    pub(super) drop: bool,
}

const PITCH_ROOMS: RangeInclusive<usize> = 8..=limits::GENERATED_PITCH_ROOMS;
const QUEST_ROOMS: RangeInclusive<usize> = 6..=limits::GENERATED_QUEST_ROOMS;
const QUEST_ITEMS: RangeInclusive<usize> = 1..=limits::GENERATED_QUEST_ITEMS;
/// A quest with more rooms or items than these is large. Seeds of smaller ones were handed out before there were any
/// such, so what suits a large quest must not change a smaller one.
const LARGE_QUEST: (usize, usize) = (100, 20);
/// The start and the villain's room.
const ROOMS_WITHOUT_ITEMS: usize = 2;

impl<'t> Request<'t> {
    pub fn new(options: Options<'t>) -> Result<Self, RequestError> {
        let Options { kind, difficulty, theme, dice, drop, .. } = options;
        if kind == Kind::Pitch && (dice || drop) {
            return Err(RequestError::OnlyInQuest(if dice { "dice" } else { "a bag that can be emptied" }));
        }
        let (rooms, items) = match kind {
            Kind::Pitch if options.flaw == Some(Rule::TOO_FEW_ROOMS) => {
                (PITCH_ROOMS.start() - 1, PITCH_ROOMS.start() - 1 - ROOMS_WITHOUT_ITEMS)
            }
            Kind::Pitch if options.flaw == Some(Rule::TOO_FEW_ITEMS) => pitch_size(None, None)?,
            Kind::Pitch => pitch_size(options.rooms, options.items)?,
            Kind::Quest if options.flaw == Some(Rule::TOO_FEW_ROOMS) => (QUEST_ROOMS.start() - 1, 3),
            Kind::Quest => quest_size(options.rooms, options.items)?,
            Kind::Cavern => return Err(RequestError::Cavern),
        };
        if kind == Kind::Quest && theme.is_some_and(|theme| theme.quest.is_none()) {
            return Err(RequestError::NoQuestInTheme);
        }
        let flaw = options.flaw.map(|rule| Flaw::of(rule, kind)).transpose()?;
        Ok(Self { kind, rooms, items, difficulty, theme, flaw, dice, drop })
    }

    pub(super) fn is_large_quest(&self) -> bool {
        self.rooms > LARGE_QUEST.0 || self.items > LARGE_QUEST.1
    }
}

fn pitch_size(rooms: Option<usize>, items: Option<usize>) -> Result<(usize, usize), RequestError> {
    let rooms_for = |items: usize| items.saturating_add(ROOMS_WITHOUT_ITEMS);
    if let (Some(rooms), Some(items)) = (rooms, items)
        && rooms != rooms_for(items)
    {
        return Err(RequestError::RoomsAgainstItems { rooms, items, needed: rooms_for(items) });
    }
    let item_range = PITCH_ROOMS.start() - ROOMS_WITHOUT_ITEMS..=PITCH_ROOMS.end() - ROOMS_WITHOUT_ITEMS;
    let rooms = match (rooms, items) {
        (Some(rooms), _) => within(rooms, &PITCH_ROOMS, Kind::Pitch, "room")?,
        (None, Some(items)) => rooms_for(within(items, &item_range, Kind::Pitch, "item")?),
        (None, None) => *PITCH_ROOMS.start(),
    };
    Ok((rooms, rooms - ROOMS_WITHOUT_ITEMS))
}

fn quest_size(rooms: Option<usize>, items: Option<usize>) -> Result<(usize, usize), RequestError> {
    const USUAL_ROOMS: usize = 10;
    const MOST_ITEMS_UNASKED: usize = 10;
    let items = items.map(|items| within(items, &QUEST_ITEMS, Kind::Quest, "item")).transpose()?;
    let rooms = rooms.unwrap_or_else(|| items.map_or(USUAL_ROOMS, |items| (2 * items).max(*QUEST_ROOMS.start())));
    let rooms = within(rooms, &QUEST_ROOMS, Kind::Quest, "room")?;
    let items = items.unwrap_or(if rooms > LARGE_QUEST.0 { rooms / 5 } else { (rooms / 2).min(MOST_ITEMS_UNASKED) });
    if items > rooms {
        return Err(RequestError::IdleItems { rooms, items });
    }
    Ok((rooms, items))
}

fn within(asked: usize, range: &RangeInclusive<usize>, kind: Kind, noun: &'static str) -> Result<usize, RequestError> {
    match (*range.start(), *range.end()) {
        (least, _) if asked < least => Err(RequestError::TooFew { kind, noun, least, asked }),
        (_, most) if asked > most => Err(RequestError::TooMany { kind, noun, most, asked }),
        _ => Ok(asked),
    }
}
