//! Reading a theme file, with an error at the place of each fault.

use super::{Barrier, QuestKit, RoomRole, Storyline, Theme, ThemeRoom, Trade, TypeWords};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::Tip;
use crate::formats::yaml::{self, Fields, Node, Reader};
use crate::formats::{KEYWORDS, Source};
use crate::game::model::{BUILT_IN_COMMANDS, Direction, Span};
use crate::text::{excerpt, name_key};

const FORMAT: i32 = 1;

impl Theme {
    pub fn read(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let root = yaml::parse(source).map_err(|fault| vec![*fault])?;
        let mut reader = Reader::new(source);
        let theme = theme(&mut reader, &root);
        // Every fault has been reported by now, and blanks stand in for what was not there.
        theme.filter(|_| !reader.diagnostics.iter().any(Diagnostic::is_error)).ok_or(reader.diagnostics)
    }
}

/// One mapping of the file.
struct Section<'r, 's, 'n> {
    reader: &'r mut Reader<'s>,
    fields: Fields<'n>,
    span: Span,
    what: &'static str,
}

impl<'r, 's, 'n> Section<'r, 's, 'n> {
    fn new(reader: &'r mut Reader<'s>, node: &'n Node, what: &'static str, keys: &[&'static str]) -> Self {
        let line_end = reader.source.line_span(reader.source.line_of(node.span.start)).end;
        let span = Span { end: node.span.end.min(line_end).max(node.span.start), ..node.span };
        Self { fields: reader.fields(node, what, keys), reader, span, what }
    }

    fn node(&mut self, key: &str) -> Option<&'n Node> {
        let known_faults = self.reader.diagnostics.len();
        let node = self.reader.required(&self.fields, key, (self.span, self.what), "Add it.");
        self.reader.diagnostics[known_faults..].iter_mut().for_each(|fault| fault.tip = Some(Tip::ShowTheme));
        node
    }

    fn prose(&mut self, key: &str) -> String {
        let Some(node) = self.node(key) else { return String::new() };
        prose(self.reader, node, key)
    }

    fn name(&mut self, key: &str) -> String {
        self.checked_name(key, |_| None)
    }

    fn checked_name(&mut self, key: &str, fault: fn(&str) -> Option<&'static str>) -> String {
        let Some(node) = self.node(key) else { return String::new() };
        checked_name(self.reader, node, &format!("`{key}`"), fault)
    }

    /// The entries of a list, of which there must be some.
    fn list<T>(&mut self, key: &str, entry: impl Fn(&mut Reader<'s>, &'n Node) -> T) -> Vec<T> {
        let Some(node) = self.node(key) else { return Vec::new() };
        let entries = node.as_list().iter().map(|node| entry(self.reader, node)).collect();
        self.not_empty(entries, node, key)
    }

    /// The rooms under a key, of which there must be some.
    fn scenes(&mut self, key: &str, scene: fn(&mut Reader<'s>, &'n Node) -> ThemeRoom) -> Vec<ThemeRoom> {
        let Some(node) = self.node(key) else { return Vec::new() };
        let faults = self.reader.diagnostics.len();
        let mut scenes = Vec::new();
        for entry in self.reader.entries(node, &format!("`{key}`")) {
            let name = checked_name(self.reader, &entry.key, "a room's name", |_| None);
            scenes.push(ThemeRoom { name, ..scene(self.reader, &entry.value) });
        }
        if self.reader.diagnostics.len() > faults { scenes } else { self.not_empty(scenes, node, key) }
    }

    fn not_empty<T>(&mut self, entries: Vec<T>, node: &Node, key: &str) -> Vec<T> {
        if entries.is_empty() {
            self.reader.bad_value::<()>(node.span, format!("`{key}` is empty"), "Give it at least one entry.");
        }
        entries
    }
}

fn prose(reader: &mut Reader<'_>, node: &Node, key: &str) -> String {
    reader.warn_if_cut(node);
    let text = reader.scalar(node, &format!("`{key}`")).map(str::trim);
    if text == Some("") {
        reader.bad_value::<()>(node.span, format!("`{key}` is blank"), "Write a sentence here.");
    }
    text.unwrap_or_default().into()
}

/// A name, unless `fault` gives a reason why a design could not use it.
fn checked_name(reader: &mut Reader<'_>, node: &Node, what: &str, fault: fn(&str) -> Option<&'static str>) -> String {
    reader.warn_if_cut(node);
    let Some(name) = reader.name(node, what) else { return String::new() };
    if let Some(reason) = fault(&name_key(&name)) {
        reader.bad_value::<()>(
            node.span,
            format!("{what} cannot be `{}`: {reason}", excerpt(&name)),
            "Choose another.",
        );
    }
    name
}

fn item_fault(key: &str) -> Option<&'static str> {
    matches!(key, "none" | "nothing").then_some("in a design that means an empty room")
}

fn word_fault(key: &str) -> Option<&'static str> {
    let is_word = key.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_keyword = KEYWORDS.contains(&key);
    (!is_word)
        .then_some("it must be one word of letters, digits and `_`")
        .or(is_keyword.then_some("rules use that word"))
}

fn action_fault(key: &str) -> Option<&'static str> {
    let is_built_in = BUILT_IN_COMMANDS.contains(&key)
        || Direction::parse(key.strip_prefix("go ").unwrap_or(key)).is_some()
        || key.bytes().all(|byte| byte.is_ascii_digit());
    is_built_in.then_some("play has its own meaning for that")
}

fn theme(reader: &mut Reader<'_>, root: &Node) -> Option<Theme> {
    // A later format may have keys that this one has never heard of, and they are not the fault to report.
    if let yaml::Value::Map(entries) = &root.value
        && let Some(format) = entries.iter().find(|entry| Reader::known_key(entry, &["format"]).is_some())
        && reader.number(&format.value, "`format`", 1..=i32::MAX)? > FORMAT
    {
        let message = format!("this theme is in a later format than this Roomwright reads, which is {FORMAT}");
        return reader.bad_value(format.value.span, message, "Upgrade Roomwright.");
    }
    let mut top =
        Section::new(reader, root, "a theme", &["format", "theme", "plots", "starts", "rooms", "districts", "quest"]);
    let theme = Theme {
        summary: top.prose("theme"),
        plots: top.list("plots", plot),
        starts: top.scenes("starts", |reader, node| ThemeRoom {
            description: prose(reader, node, "a description"),
            ..ThemeRoom::default()
        }),
        rooms: top.scenes("rooms", room),
        districts: top.fields.get("districts").map(|node| districts(top.reader, node)).unwrap_or_default(),
        quest: top.fields.get("quest").map(|node| quest(top.reader, node)),
    };
    if let Some(quest) = top.fields.entry("quest").filter(|_| theme.quest.is_some() && !top.reader.has_gaps) {
        for (role, name) in RoomRole::ALL.into_iter().zip(RoomRole::NAMES) {
            if !theme.rooms.iter().any(|room| room.role == Some(role)) {
                let message = format!("a quest uses three types of room, and none of these rooms is a {name}");
                top.reader.bad_value::<()>(quest.key.span, message, format!("Give one of the `rooms` `type: {name}`."));
            }
        }
    }
    Some(theme)
}

fn plot(reader: &mut Reader<'_>, node: &Node) -> Storyline {
    let mut plot = Section::new(reader, node, "a plot", &["title", "story", "villain", "room", "description"]);
    let lair = ThemeRoom { name: plot.name("room"), description: plot.prose("description"), ..ThemeRoom::default() };
    Storyline { title: plot.name("title"), story: plot.prose("story"), villain: plot.name("villain"), lair }
}

fn room(reader: &mut Reader<'_>, node: &Node) -> ThemeRoom {
    let mut room = Section::new(reader, node, "a room", &["description", "items", "type"]);
    let role = room.fields.get("type").and_then(|node| room.reader.choice(node, "`type`", &RoomRole::NAMES));
    ThemeRoom {
        name: String::new(),
        description: room.prose("description"),
        items: room.list("items", |reader, node| checked_name(reader, node, "an item's name", item_fault)),
        role: role.map(|index| RoomRole::ALL[index]),
    }
}

fn districts(reader: &mut Reader<'_>, node: &Node) -> [Vec<String>; 2] {
    let keys = ["first", "second"];
    let mut districts = Section::new(reader, node, "`districts`", &keys);
    keys.map(|key| districts.list(key, |reader, node| checked_name(reader, node, "a word", |_| None)))
}

fn quest(reader: &mut Reader<'_>, node: &Node) -> QuestKit {
    let keys = ["clock", "deadline", "hazard", "refuge", "lookout", "locks", "switches", "trades"];
    let mut quest = Section::new(reader, node, "`quest`", &keys);
    QuestKit {
        clock: quest.checked_name("clock", word_fault),
        deadline: quest.prose("deadline"),
        types: RoomRole::ALL.map(|role| {
            let node = quest.node(RoomRole::NAMES[role as usize]);
            node.map(|node| type_words(quest.reader, node, role)).unwrap_or_default()
        }),
        locks: quest.list("locks", |reader, node| {
            let mut lock = Section::new(reader, node, "a lock", &["key", "flag", "blocked", "action", "say"]);
            (lock.checked_name("key", item_fault), barrier(&mut lock))
        }),
        switches: quest.list("switches", |reader, node| {
            let mut switch = Section::new(reader, node, "a switch", &["sight", "flag", "blocked", "action", "say"]);
            (switch.prose("sight"), barrier(&mut switch))
        }),
        trades: quest.list("trades", trade),
    }
}

fn type_words(reader: &mut Reader<'_>, node: &Node, role: RoomRole) -> TypeWords {
    let has_action = role != RoomRole::Hazard;
    let keys: &[&str] = if has_action { &["type", "action", "say"] } else { &["type", "say"] };
    let mut words = Section::new(reader, node, "a type", keys);
    let action = if has_action { words.checked_name("action", action_fault) } else { String::new() };
    TypeWords { name: words.name("type"), action, say: words.prose("say") }
}

fn barrier(section: &mut Section<'_, '_, '_>) -> Barrier {
    Barrier {
        flag: section.checked_name("flag", word_fault),
        blocked: section.prose("blocked"),
        action: section.checked_name("action", action_fault),
        say: section.prose("say"),
    }
}

fn trade(reader: &mut Reader<'_>, node: &Node) -> Trade {
    let mut trade = Section::new(reader, node, "a trade", &["trader", "sight", "wants", "asks", "say"]);
    Trade {
        trader: trade.name("trader"),
        sight: trade.prose("sight"),
        wants: trade.checked_name("wants", item_fault),
        asks: trade.prose("asks"),
        say: trade.prose("say"),
    }
}
