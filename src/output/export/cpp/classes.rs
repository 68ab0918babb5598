//! The classes derived from `Space`: one for each type, and one for each room that has rules or locks of its own.

use serde::Serialize;

use super::code::Code;
use super::names::{IdentifierScope, Identifiers};
use crate::game::model::{Effect, Exit, IdVec, RoomId, Script, ScriptId, TypeId, World};

pub(super) const COMMON_ACTIONS: &str = "CommonActions";
pub(super) const TURN_RULES: &str = "TurnRules";
const SPACE: &str = "Space";

#[derive(Serialize)]
pub(super) struct Class {
    pub name: String,
    /// `None` for the holders of the top-level actions and rules, which are not spaces.
    pub base: Option<String>,
    pub public: Vec<MemberFunction>,
    pub private: Vec<MemberFunction>,
    /// A member for each `once` rule. Every room is an object of its own, so each room has its own.
    used_up: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct MemberFunction {
    result: &'static str,
    pub signature: String,
    body: String,
}

/// The classes in the order they must be declared, and the name of each room's class.
pub(super) fn classes(world: &World, names: &Identifiers) -> (Vec<Class>, IdVec<RoomId, String>) {
    let mut scope = IdentifierScope::default();
    let mut classes = Vec::new();
    let mut declare = |name: String, base: Option<&str>, rules: ClassRules<'_>| {
        classes.push(ClassWriter::write(world, names, name.clone(), base, &rules));
        name
    };
    let of_types: IdVec<TypeId, String> = world.types.map(|room_type| {
        let rules = ClassRules { on_enter: &room_type.on_enter, actions: &room_type.actions, ..ClassRules::default() };
        declare(scope.class(&room_type.name, SPACE), Some(SPACE), rules)
    });
    let mut plain = None;
    let of_rooms = world.rooms.map(|room| {
        let of_type = room.room_type.map(|id| &world.types[id]);
        let rules = ClassRules {
            on_enter: &room.on_enter,
            each_turn: &[],
            actions: &room.actions,
            locks: room.exits.iter().filter(|exit| !exit.when.is_empty()).collect(),
            inherited_on_enter: of_type.map_or(&[], |room_type| &room_type.on_enter),
            inherits_actions: of_type.is_some_and(|room_type| !room_type.actions.is_empty()),
        };
        let base = room.room_type.map_or_else(
            || {
                plain
                    .get_or_insert_with(|| declare(scope.class("plain", SPACE), Some(SPACE), ClassRules::default()))
                    .clone()
            },
            |id| of_types[id].clone(),
        );
        if rules.on_enter.is_empty() && rules.actions.is_empty() && rules.locks.is_empty() {
            base
        } else {
            declare(scope.class(room.name.strip_suffix(" Room").unwrap_or(&room.name), "Room"), Some(&base), rules)
        }
    });
    if !world.actions.is_empty() {
        declare(COMMON_ACTIONS.into(), None, ClassRules { actions: &world.actions, ..ClassRules::default() });
    }
    if !world.each_turn.is_empty() {
        declare(TURN_RULES.into(), None, ClassRules { each_turn: &world.each_turn, ..ClassRules::default() });
    }
    (classes, of_rooms)
}

#[derive(Default)]
struct ClassRules<'w> {
    on_enter: &'w [ScriptId],
    each_turn: &'w [ScriptId],
    actions: &'w [ScriptId],
    locks: Vec<&'w Exit>,
    inherited_on_enter: &'w [ScriptId],
    inherits_actions: bool,
}

struct ClassWriter<'a> {
    world: &'a World,
    names: &'a Identifiers,
    members: IdentifierScope,
    class: Class,
}

impl<'a> ClassWriter<'a> {
    fn write(
        world: &'a World,
        names: &'a Identifiers,
        name: String,
        base: Option<&str>,
        rules: &ClassRules<'_>,
    ) -> Class {
        let class = Class { name, base: base.map(Into::into), public: vec![], private: vec![], used_up: vec![] };
        let mut writer = Self { world, names, members: IdentifierScope::default(), class };
        // A class straight under `Space` must override both pure virtual functions, even with nothing.
        let must_override = base == Some(SPACE);
        let base = base.unwrap_or_default();
        if must_override || !rules.on_enter.is_empty() {
            writer.run_rules("enter", "entry", (base, rules.inherited_on_enter), rules.on_enter);
        }
        if !rules.each_turn.is_empty() {
            writer.run_rules("follow", "rule", (base, &[]), rules.each_turn);
        }
        if must_override || !rules.actions.is_empty() {
            writer.offer_actions(base, rules);
        }
        if !rules.locks.is_empty() {
            writer.obstacle(&rules.locks);
        }
        writer.class
    }

    fn code(&self) -> Code<'a> {
        Code::in_space(self.world, self.names)
    }

    /// The tests that let a script run, and the member that says it has run if it may do so only once.
    fn availability(&mut self, code: &mut Code<'_>, script: &Script, deed: &str) -> (Vec<String>, Option<String>) {
        let used_up = script.once.then(|| self.members.prefixed("did", deed));
        self.class.used_up.extend(used_up.clone());
        let unused = used_up.iter().map(|member| format!("!{member}"));
        (unused.chain(code.conditions(&script.when)).collect(), used_up)
    }

    /// A method that runs a base class's rules and then its own, until one moves the player.
    fn run_rules(&mut self, method: &str, deed: &str, (base, inherited): (&str, &[ScriptId]), rules: &[ScriptId]) {
        let world = self.world;
        let may_send = |&id: &ScriptId| {
            world.scripts[id]
                .effects()
                .flat_map(|phrase| &phrase.meanings)
                .any(|effect| matches!(effect, Effect::Go(_)))
        };
        let mut code = self.code();
        if !inherited.is_empty() {
            code.line(&format!("{base}::{method}(game);"));
            code.uses_game = true;
        }
        let mut may_have_left = inherited.iter().any(may_send);
        for id in rules {
            if may_have_left {
                code.only_if(vec!["game.wasSent()".into()], |code| code.line("return;"));
            }
            let (tests, used_up) = self.availability(&mut code, &world.scripts[*id], deed);
            code.only_if(tests, |code| run(code, &world.scripts[*id], used_up));
            may_have_left = may_send(id);
        }
        self.class.public.push(void_method(method, code));
    }

    fn offer_actions(&mut self, base: &str, rules: &ClassRules<'_>) {
        let mut code = self.code();
        for &id in rules.actions {
            let script = &self.world.scripts[id];
            let method = self.members.prefixed("do", &script.name);
            let (tests, used_up) = self.availability(&mut code, script, &script.name);
            let turns = if script.turns == 1 { String::new() } else { format!(", \"\", /*turns=*/{}", script.turns) };
            let call = format!(", [this, &game] {{ {method}(game); }}{turns});");
            code.only_if(tests, |code| code.with_text("menu.offer(", &script.name, &call));
            let mut body = self.code();
            run(&mut body, script, used_up);
            self.class.private.push(void_method(&method, body));
        }
        if rules.inherits_actions {
            code.line(&format!("{base}::offerActions(game, menu);"));
        }
        let parameters = if rules.actions.is_empty() { "Game&, Menu&" } else { "Game& game, Menu& menu" };
        let signature = format!("offerActions({parameters})");
        self.class.public.push(MemberFunction { result: "void", signature, body: code.finish() });
    }

    fn obstacle(&mut self, locks: &[&Exit]) {
        let mut code = self.code();
        for exit in locks {
            let blocked = exit.blocked.as_deref().unwrap_or("The way is blocked.");
            let this_way = format!("direction == {}", self.names.direction(exit.direction));
            code.unless(this_way, &exit.when, |code| code.with_text("return ", blocked, ";"));
        }
        code.line("return \"\";");
        let signature = "obstacle(const Game& game, Direction direction) const".into();
        self.class.public.push(MemberFunction { result: "std::string", signature, body: code.finish() });
    }
}

fn run(code: &mut Code<'_>, script: &Script, used_up: Option<String>) {
    if let Some(member) = used_up {
        code.line(&format!("{member} = true;"));
    }
    code.script(script);
}

fn void_method(name: &str, code: Code<'_>) -> MemberFunction {
    let signature = format!("{name}({})", if code.uses_game { "Game& game" } else { "Game&" });
    MemberFunction { result: "void", signature, body: code.finish() }
}
