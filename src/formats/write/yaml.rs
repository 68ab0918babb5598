//! A design with rooms as YAML, laid out as a person would write it.

use std::fmt::Display;

use crate::formats::yaml::quote;
use crate::game::model::{
    Clause, Counter, Description, Design, Exit, ExitOrigin, Item, ItemId, Kind, Outcome, Place, RoomId, Script,
    ScriptId, Villain, WinRule, World,
};

/// YAML that reads back as the same game. A stated exit that has no way back is marked `one_way`.
pub(crate) fn design(design: &Design, world: &World) -> String {
    let mut out = YamlWriter { world, text: String::new(), depth: 0, dash_due: false };
    if design.kind != Kind::Pitch {
        out.pair("kind", design.kind.name());
    }
    out.pair("title", quote(&design.title));
    for (key, text) in
        [("author", &design.author), ("theme", &design.theme), ("story", &design.story), ("goal", &design.goal)]
    {
        out.prose(key, text.as_deref());
    }
    out.pair("start", quote(&world.rooms[world.start].name));
    if let Some(villain) = &world.villain {
        out.section("villain", |out| out.villain(villain));
    }
    out.directions();
    out.variables();
    out.items();
    out.each("types", world.types.iter(), |out, room_type| {
        out.section(&room_type.name, |out| {
            out.description(&room_type.description);
            out.scripts("on_enter", &room_type.on_enter);
            out.scripts("actions", &room_type.actions);
        });
    });
    out.scripts("actions", &world.actions);
    out.scripts("each_turn", &world.each_turn);
    out.each("rooms", world.rooms.entries(), |out, (id, room)| out.section(&room.name, |out| out.room(id)));
    out.text
}

struct YamlWriter<'w> {
    world: &'w World,
    text: String,
    depth: usize,
    /// The next line starts an entry of a list.
    dash_due: bool,
}

impl YamlWriter<'_> {
    fn line(&mut self, line: &str) {
        let dash = std::mem::take(&mut self.dash_due);
        self.text.extend(std::iter::repeat_n("  ", self.depth - usize::from(dash)).chain(dash.then_some("- ")));
        self.text.extend([line, "\n"]);
    }

    fn pair(&mut self, key: &str, value: impl Display) {
        self.line(&format!("{key}: {value}"));
    }

    fn pair_if(&mut self, key: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.pair(key, value);
        }
    }

    /// Long prose is folded over several lines.
    fn prose(&mut self, key: &str, text: Option<&str>) {
        const WIDTH: usize = 100;
        let Some(text) = text.filter(|text| text.len() > WIDTH && crate::text::tidy(text) == *text) else {
            return self.pair_if(key, text.map(quote));
        };
        self.pair(key, ">-");
        let at_spaces_only = textwrap::Options::new(WIDTH)
            .break_words(false)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for line in textwrap::wrap(text, at_spaces_only) {
            self.line(&format!("  {line}"));
        }
    }

    fn section(&mut self, key: &str, body: impl FnOnce(&mut Self)) {
        self.line(&format!("{}:", quote(key)));
        self.depth += 1;
        body(self);
        self.depth -= 1;
    }

    /// A section that is left out when it has no entries.
    fn each<T>(&mut self, key: &str, entries: impl Iterator<Item = T>, body: impl Fn(&mut Self, T)) {
        let mut entries = entries.peekable();
        if entries.peek().is_some() {
            self.section(key, |out| entries.for_each(|entry| body(out, entry)));
        }
    }

    fn list<T>(&mut self, key: &str, entries: impl Iterator<Item = T>, body: impl Fn(&mut Self, T)) {
        self.each(key, entries, |out, entry| {
            (out.depth, out.dash_due) = (out.depth + 1, true);
            body(out, entry);
            if out.dash_due {
                out.line("{}");
            }
            out.depth -= 1;
        });
    }

    /// Entries that are YAML already. A single one needs no list.
    fn one_or_list(&mut self, key: &str, entries: impl Iterator<Item = String>) {
        match &entries.collect::<Vec<_>>()[..] {
            [] => {}
            [only] => self.pair(key, only),
            several => self.pair(key, format!("[{}]", several.join(", "))),
        }
    }

    fn when(&mut self, when: &[Clause]) {
        self.one_or_list("when", when.iter().map(clause));
    }

    fn description(&mut self, description: &Description) {
        if !description.can_change() {
            return self.prose("description", description.fixed());
        }
        self.list("description", description.0.iter(), |out, passage| {
            out.when(&passage.when);
            out.prose("text", Some(&passage.text));
        });
    }

    fn item_list(&self, items: &[ItemId]) -> String {
        flow_list(items.iter().map(|&item| &self.world.items[item].name))
    }

    fn villain(&mut self, villain: &Villain) {
        self.pair_if("name", (villain.name != Villain::UNNAMED).then(|| quote(&villain.name)));
        self.pair("room", quote(&self.world.rooms[villain.room].name));
        self.pair_if("win", (villain.win == WinRule::Collect).then_some("collect"));
        self.pair_if("needs", villain.needs.as_ref().map(|needs| self.item_list(needs)));
    }

    fn directions(&mut self) {
        let firsts = self.world.directions().filter(|direction| direction.is_named()).step_by(2);
        self.each("directions", firsts, |out, first| out.pair(&quote(first.name()), quote(first.opposite().name())));
    }

    fn variables(&mut self) {
        let World { limits, flags, counters, randoms, .. } = self.world;
        self.each("random", randoms.iter(), |out, random| out.pair(&quote(&random.name), flow_list(&random.values)));
        let set = [
            limits.turns.map(|turns| format!("turns: {turns}")),
            limits.carry.map(|carry| format!("carry: {carry}")),
            (!limits.drop).then(|| "drop: false".into()),
        ];
        self.pair_if("limits", set.iter().any(Option::is_some).then(|| flow_map(set)));
        self.pair_if("flags", (!flags.is_empty()).then(|| flow_list(flags.iter().map(|flag| &flag.name))));
        self.each("counters", counters.iter(), |out, counter| {
            out.pair(&quote(&counter.name), counter_settings(counter));
        });
    }

    fn items(&mut self) {
        let world = self.world;
        let has_details = |item: &&Item| {
            !item.description.is_empty() || item.weight != 1 || item.copies > 1 || item.start == Place::Nowhere
        };
        self.each("items", world.distinct_items().map(|(_, item)| item).filter(has_details), |out, item| {
            out.section(&item.name, |out| {
                out.description(&item.description);
                out.pair_if("weight", (item.weight != 1).then_some(item.weight));
                out.pair_if("copies", (item.copies > 1).then_some(item.copies));
            });
        });
        let carried: Vec<ItemId> = world.items.ids().filter(|&item| world.items[item].start == Place::Bag).collect();
        self.pair_if("carrying", (!carried.is_empty()).then(|| self.item_list(&carried)));
    }

    fn room(&mut self, id: RoomId) {
        let (world, room) = (self.world, &self.world.rooms[id]);
        self.pair_if("type", room.room_type.map(|room_type| quote(&world.types[room_type].name)));
        self.pair_if("region", room.region.as_deref().map(quote));
        self.description(&room.description);
        match room.items[..] {
            [] => {}
            [only] => self.pair("item", quote(&world.items[only].name)),
            _ => self.pair("items", self.item_list(&room.items)),
        }
        let stated = room.exits.iter().filter(|exit| exit.origin != ExitOrigin::Supplied);
        self.each("exits", stated, |out, exit| out.exit(id, exit));
        self.scripts("on_enter", &room.on_enter);
        self.scripts("actions", &room.actions);
    }

    fn exit(&mut self, from: RoomId, exit: &Exit) {
        let (direction, there) = (exit.direction.name(), &self.world.rooms[exit.to]);
        let would_supply = !there.exits.iter().any(|back| back.to == from)
            && there.exit(exit.direction.opposite()).is_none_or(|back| back.origin == ExitOrigin::Supplied);
        let one_way = exit.origin == ExitOrigin::OneWay || would_supply;
        if exit.when.is_empty() && exit.blocked.is_none() {
            let to = quote(&there.name);
            return self.pair(&quote(direction), if one_way { format!("{{to: {to}, one_way: true}}") } else { to });
        }
        self.section(direction, |out| {
            out.pair("to", quote(&there.name));
            out.pair_if("one_way", one_way.then_some(true));
            out.when(&exit.when);
            out.prose("blocked", exit.blocked.as_deref());
        });
    }

    fn scripts(&mut self, key: &str, scripts: &[ScriptId]) {
        let world = self.world;
        self.list(key, scripts.iter(), |out, &id| out.script(&world.scripts[id]));
    }

    fn script(&mut self, script: &Script) {
        self.pair_if("name", (!script.name.is_empty()).then(|| quote(&script.name)));
        self.pair_if("turns", (script.turns != 1).then_some(script.turns));
        self.when(&script.when);
        self.pair_if("once", script.once.then_some(true));
        self.outcome(&script.outcome);
        self.list("roll", script.roll.iter(), |out, branch| {
            out.pair("odds", branch.odds);
            out.outcome(&branch.outcome);
        });
        self.list("then", script.then.iter(), |out, follow_up| {
            out.when(&follow_up.when);
            out.outcome(&follow_up.outcome);
        });
    }

    fn outcome(&mut self, outcome: &Outcome) {
        self.one_or_list("do", outcome.effects.iter().map(|phrase| quote(&phrase.text)));
        self.prose("say", outcome.say.as_deref());
    }
}

/// One entry of a `when`, on one line.
pub(super) fn clause(clause: &Clause) -> String {
    match clause {
        Clause::One(only) => quote(&only.text),
        Clause::Any(options) => format!("{{any: {}}}", flow_list(options.iter().map(|phrase| &phrase.text))),
    }
}

fn counter_settings(counter: &Counter) -> String {
    flow_map([
        Some(format!("start: {}", counter.start)),
        (counter.min != 0).then(|| format!("min: {}", counter.min)),
        Some(format!("max: {}", counter.max)),
        (counter.per_move != 0).then(|| format!("per_move: {}", counter.per_move)),
        counter.lose_at.map(|lose_at| format!("lose_at: {lose_at}")),
        counter.is_hidden.then(|| "hidden: true".into()),
    ])
}

fn flow_list<'t>(texts: impl IntoIterator<Item = &'t String>) -> String {
    format!("[{}]", texts.into_iter().map(|text| quote(text)).collect::<Vec<_>>().join(", "))
}

fn flow_map(entries: impl IntoIterator<Item = Option<String>>) -> String {
    format!("{{{}}}", entries.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

#[cfg(test)]
mod tests {
    use crate::game::model::World;
    use crate::testing;

    fn outline(world: &World) -> Vec<String> {
        let exits =
            world.exits().map(|(from, exit)| format!("{from:?} {} {:?} {}", exit.direction, exit.to, exit.when.len()));
        let items = world.items.iter().map(|item| format!("{} {:?} {}", item.name, item.start, item.weight));
        let scripts = world.scripts.iter().map(|script| {
            format!("{} {} {} {}", script.name, script.turns, script.conditions().count(), script.effects().count())
        });
        let descriptions = world.descriptions().map(|it| format!("{} {}", it.0.len(), it.can_change()));
        let mut lines: Vec<_> = exits.chain(items).chain(scripts).chain(descriptions).collect();
        lines.push(world.each_turn.len().to_string());
        lines.sort();
        lines
    }

    #[test]
    fn written_designs_read_back_as_the_same_game() {
        let folders = ["forms", "maps", "tangles", "quests", "relics", "../cli/export"];
        for (path, design) in folders.into_iter().flat_map(testing::cases) {
            let yaml = super::design(&design, design.world().unwrap());
            let again = testing::design(&yaml);
            assert_eq!(outline(again.world().unwrap()), outline(design.world().unwrap()), "{}", path.display());
            assert_eq!(super::design(&again, again.world().unwrap()), yaml);
        }
    }
}
