//! Planting one named fault in a sound design, for a "find the bug" exercise.

mod game;
mod map;
mod typo;

use super::draft::Draft;
use crate::diagnostic::{Rule, Scope};
use crate::game::engine::Stream;
use crate::game::model::Kind;
use crate::text::join;

/// `None` where this map has no place for the fault, and another must be grown.
type ChangeDraft = fn(&mut Draft<'_>, &mut Stream) -> Option<()>;

#[derive(Clone, Copy, Debug)]
enum Planter {
    Draft(ChangeDraft),
    /// A typo of the keyboard, which only the text can hold.
    Text(typo::Typo),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Flaw {
    pub rule: Rule,
    planter: Planter,
}

impl Flaw {
    /// The error says why this rule cannot be broken in this kind of design, and which can.
    pub fn of(rule: Rule, kind: Kind) -> Result<Self, String> {
        Self::find(rule, kind).ok_or_else(|| {
            let possible = Rule::ALL.iter().filter(|&&rule| Self::find(rule, kind).is_some());
            let other = if kind == Kind::Pitch { Kind::Quest } else { Kind::Pitch };
            match Self::find(rule, other) {
                Some(_) => format!("`{rule}` is a rule for a {0}. Add `--kind {0}`", other.name()),
                None => format!("`{rule}` cannot be planted. A {} can have {}", kind.name(), join(possible, "or")),
            }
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
            Rule::UnreachableItem | Rule::TooFewTurns => &[Rule::Unwinnable],
            Rule::ItemBehindVillain | Rule::UnreachableVillain => &[Rule::Unwinnable, Rule::UnreachableRoom],
            Rule::ItemInVillainRoom => &[Rule::Unwinnable, Rule::ItemBehindVillain],
            Rule::TooFewItems => &[Rule::RoomWithoutItem],
            _ => &[],
        }
    }
}
