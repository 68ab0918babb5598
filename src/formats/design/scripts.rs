//! Actions, and `on_enter` and `each_turn` rules.

use super::keys;
use super::world::WorldBuilder;
use crate::formats::yaml::{Fields, Node};
use crate::game::model::{BUILT_IN_COMMANDS, Branch, Direction, FollowUp, Outcome, Script, ScriptId, Span};
use crate::limits;
use crate::text::{excerpt, name_key};

impl WorldBuilder<'_, '_> {
    /// The scripts under `actions`, `on_enter` or `each_turn`.
    pub fn scripts(&mut self, owner: &Fields<'_>, key: &str) -> Vec<ScriptId> {
        owner.list(key).iter().filter_map(|node| self.script(node, key)).collect()
    }

    fn script(&mut self, node: &Node, list: &str) -> Option<ScriptId> {
        let is_action = list == "actions";
        if let Some(text) = node.text().filter(|text| !is_action && !node.is_null() && !text.contains(':')) {
            let help =
                format!("Say what the rule does with `do`, or what it shows with `say`: `- do: {}`", excerpt(text));
            return self.reader.bad_value(node.span, format!("this `{list}` rule has no keys"), help);
        }
        let fields = if is_action {
            self.reader.fields(node, "an action", keys::ACTION)
        } else {
            self.reader.fields(node, &format!("an `{list}` rule"), keys::RULE)
        };
        let turns = fields.get("turns").and_then(|node| self.reader.number(node, "`turns`", 0..=limits::ACTION_TURNS));
        let mut script = Script {
            name: String::new(),
            span: node.span,
            when: self.conditions(&fields),
            once: self.reader.boolean(&fields, "once").unwrap_or(false),
            turns: turns.unwrap_or(1) as u32,
            outcome: self.outcome(&fields),
            roll: fields.list("roll").iter().map(|node| self.branch(node)).collect(),
            then: fields.list("then").iter().map(|node| self.follow_up(node)).collect(),
        };
        if is_action {
            (script.name, script.span) = self.action_name(&fields, node.span)?;
        }
        Some(self.world.scripts.push(script))
    }

    fn action_name(&mut self, fields: &Fields<'_>, action: Span) -> Option<(String, Span)> {
        let help = "Give it the words that a player types, such as `name: pull the lever`.";
        let node = self.reader.required(fields, "name", (action, "this action"), help)?;
        self.reader.warn_if_cut(node);
        let name = self.reader.name(node, "an action's name")?;
        let spellings = self.spellings(&name, node.span)?;
        let Some((spelling, clash)) = spellings.iter().find_map(|spelling| Some((spelling, self.clash(spelling)?)))
        else {
            return Some((name, node.span));
        };
        let help = "Add a word, or choose other words. For example, use `look under the bed` instead of `look`.";
        self.reader.bad_value(node.span, format!("an action cannot be called `{spelling}`, since {clash}"), help)
    }

    /// Typed input is matched against actions first, so one with such a name would hide a command.
    fn clash(&self, name: &str) -> Option<&'static str> {
        let key = name_key(name);
        let (verb, object) = key.split_once(' ').unwrap_or_default();
        let is_built_in = BUILT_IN_COMMANDS.contains(&key.as_str())
            || self.world.direction(&key).is_some()
            || (verb == "go"
                && (Direction::NAMES.contains(&object)
                    || self.world.direction(object).is_some_and(Direction::is_named)))
            || (matches!(verb, "get" | "drop") && self.items.find(object).is_some());
        let is_number = key.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then_some("a number picks from the menu").or(is_built_in.then_some("that is a built-in command"))
    }

    fn outcome(&mut self, fields: &Fields<'_>) -> Outcome {
        Outcome { effects: self.effects(fields), say: self.reader.prose(fields, "say") }
    }

    fn branch(&mut self, node: &Node) -> Branch {
        let fields = self.reader.fields(node, "a branch of a `roll`", keys::BRANCH);
        Branch { odds: self.reader.number_from(&fields, "odds", 1).unwrap_or(1) as u32, outcome: self.outcome(&fields) }
    }

    fn follow_up(&mut self, node: &Node) -> FollowUp {
        let fields = self.reader.fields(node, "an entry of `then`", keys::FOLLOW_UP);
        FollowUp { when: self.conditions(&fields), outcome: self.outcome(&fields) }
    }
}
