//! Planting one named fault in a sound design, for a "find the bug" exercise.

mod game;
mod map;
mod typo;

use super::draft::Draft;
use super::error::RequestError;
use crate::diagnostic::{Rule, Scope};
use crate::game::engine::Stream;
use crate::game::model::Kind;

/// `None` where this map has no place for the fault, and another must be grown.
type ChangeDraft = fn(&mut Draft<'_>, &mut Stream) -> Option<()>;

#[derive(Clone, Copy, Debug)]
enum Planter {
    Draft(ChangeDraft),
    /// A typo, which only the text can hold.
    Text(typo::Typo),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Flaw {
    pub rule: Rule,
    planter: Planter,
}

impl Flaw {
    pub fn of(rule: Rule, kind: Kind) -> Result<Self, RequestError> {
        Self::find(rule, kind).ok_or_else(|| {
            let other = if kind == Kind::Pitch { Kind::Quest } else { Kind::Pitch };
            if Self::find(rule, other).is_some() {
                return RequestError::FlawOfOtherKind { rule, kind: other };
            }
            let possible = Rule::all().filter(|&rule| Self::find(rule, kind).is_some()).collect();
            RequestError::Unplantable { rule, kind, possible }
        })
    }

    fn find(rule: Rule, kind: Kind) -> Option<Self> {
        let applies = match rule.scope() {
            Scope::Pitch => kind == Kind::Pitch,
            Scope::Quest => kind == Kind::Quest,
            _ => true,
        };
        let planter =
            map::planter(rule).or(game::planter(rule)).map(Planter::Draft).or(typo::planter(rule).map(Planter::Text));
        planter.filter(|_| applies).map(|planter| Self { rule, planter })
    }

    /// The text of the design with the fault in it.
    pub fn plant(self, mut draft: Draft<'_>, stream: &mut Stream) -> Option<String> {
        match self.planter {
            Planter::Draft(change) => change(&mut draft, stream).map(|()| draft.yaml()),
            Planter::Text(typo) => typo::make(typo, &draft, stream),
        }
    }

    /// The other findings that no design can have this fault without.
    pub fn companions(self) -> &'static [Rule] {
        match self.rule {
            Rule::UNREACHABLE_ITEM | Rule::TOO_FEW_TURNS => &[Rule::UNWINNABLE],
            Rule::ITEM_BEHIND_VILLAIN | Rule::UNREACHABLE_VILLAIN => &[Rule::UNWINNABLE, Rule::UNREACHABLE_ROOM],
            Rule::ITEM_IN_VILLAIN_ROOM => &[Rule::UNWINNABLE, Rule::ITEM_BEHIND_VILLAIN],
            Rule::TOO_FEW_ITEMS => &[Rule::ROOM_WITHOUT_ITEM],
            _ => &[],
        }
    }
}
