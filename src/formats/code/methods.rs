//! The methods of a Java program, and the seven that the cavern assignment asks for.

use rustc_hash::FxHashSet;

use super::{Code, CodeFile, Node, Place};
use crate::formats::stem;
use crate::game::model::{Cavern, Heading};

const TYPES_WITH_MEMBERS: [&str; 4] =
    ["class_declaration", "enum_declaration", "record_declaration", "interface_declaration"];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Method<'c> {
    file: usize,
    node: Node<'c>,
}

/// One of the assignment's methods. Each returns a `boolean`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signature {
    pub name: &'static str,
    /// How many dragons, traps or exits it is told of. Each is a pair of numbers.
    pub pieces: usize,
    has_player: bool,
    has_key: bool,
}

impl Signature {
    pub fn all(cavern: &Cavern) -> [Self; 7] {
        let of = |name, pieces| Self { name, pieces, has_player: true, has_key: false };
        [
            of("isDragon", cavern.dragons),
            of("isTrap", cavern.traps),
            of("isTreasure", 0),
            of("isEscapeExit", 1),
            of("isCliffExit", 1),
            Self { has_key: true, ..of("canMove", 0) },
            Self { has_player: false, ..of("generate4DigitNum", 0) },
        ]
    }

    /// How many of the seven a file defines as they are asked for, and how many in any way.
    pub(super) fn how_many_in(file: &CodeFile) -> (usize, usize) {
        let methods: Vec<_> = file.tree.all("method_declaration").map(|node| Method { file: 0, node }).collect();
        let all = Self::all(&Cavern::default());
        let defined = all.iter().filter(|asked| methods.iter().any(|it| it.name() == asked.name));
        (all.iter().filter(|asked| methods.iter().any(|it| asked.is_met_by(*it))).count(), defined.count())
    }

    pub fn numbers(self) -> usize {
        2 * (self.pieces + usize::from(self.has_player))
    }

    pub fn is_met_by(self, method: Method<'_>) -> bool {
        let keys: &[&str] = if self.has_key { &["char"] } else { &[] };
        method.name() == self.name && method.result() == "boolean" && self.rest_of(method).is_some_and(|it| it == keys)
    }

    /// Whether the assignment's arguments can be given to it, as they can where the key is a `String`.
    pub fn can_call(self, method: Method<'_>) -> bool {
        let is_key =
            |rest: Vec<&str>| if self.has_key { matches!(rest[..], ["char" | "String"]) } else { rest.is_empty() };
        method.name() == self.name && method.result() == "boolean" && self.rest_of(method).is_some_and(is_key)
    }

    /// The parameters that follow the numbers, if those are all there.
    fn rest_of(self, method: Method<'_>) -> Option<Vec<&str>> {
        let mut parameters = method.parameters();
        let is_there = parameters.get(..self.numbers())?.iter().all(|it| ["int", "long"].contains(it));
        is_there.then(|| parameters.split_off(self.numbers()))
    }
}

/// As it is written in Java.
impl std::fmt::Display for Signature {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let pair = |suffix: String| format!("int x{suffix}, int y{suffix}");
        let pieces = (1..=self.pieces).map(|n| pair(if self.pieces == 1 { String::new() } else { n.to_string() }));
        let player = self.has_player.then(|| pair("_player".into()));
        let parameters: Vec<_> = pieces.chain(player).chain(self.has_key.then(|| "char direction".into())).collect();
        write!(f, "boolean {}({})", self.name, parameters.join(", "))
    }
}

impl<'c> Method<'c> {
    pub fn name(self) -> &'c str {
        self.node.field("name").map_or("", Node::text)
    }

    /// Of its name.
    pub fn place(self) -> Place {
        Place { file: self.file, span: self.node.field("name").unwrap_or(self.node).span() }
    }

    pub fn result(self) -> &'c str {
        self.node.field("type").map_or("", |it| unboxed(it.text()))
    }

    /// The type of each.
    pub fn parameters(self) -> Vec<&'c str> {
        let all = self.node.field("parameters").into_iter().flat_map(Node::children);
        let type_of = |parameter: Node<'c>| match parameter.field("type") {
            Some(written) if parameter.field("dimensions").is_none() => unboxed(written.text()),
            _ => parameter.text(),
        };
        all.filter(|it| ["formal_parameter", "spread_parameter"].contains(&it.kind())).map(type_of).collect()
    }

    pub fn is_broken(self) -> bool {
        self.node.children().filter(|it| it.kind() != "block").any(|it| it.first_broken().is_some())
    }

    /// The name by which Java finds its class, such as `game.Cavern$Board`.
    pub fn class(self, code: &Code) -> String {
        let file = &code.files[self.file];
        let around = self.node.ancestors().filter(|it| TYPES_WITH_MEMBERS.contains(&it.kind()));
        let mut names: Vec<&str> = around.filter_map(|it| it.field("name")).map(Node::text).collect();
        names.reverse();
        let package = file.tree.all("package_declaration").flat_map(|it| it.all("identifier"));
        let class = if names.is_empty() { stem(&file.path) } else { names.join("$") };
        package.map(Node::text).chain([class.as_str()]).collect::<Vec<_>>().join(".")
    }
}

impl Code {
    pub fn methods(&self) -> impl Iterator<Item = Method<'_>> {
        self.all("method_declaration").map(|(file, node)| Method { file, node })
    }

    /// The assignment's cavern, with the size, the pieces and the keys that the program names in constants. A constant
    /// counts only where a method bears it out, since `TRAP_COST` is a number too.
    pub fn cavern(&self) -> Cavern {
        let (constants, assigned) = (self.constants(), Cavern::default());
        let value = |name: &str| constants.iter().find(|it| it.0 == name).map(|it| it.1);
        let pieces = |word: &str, method: &str| {
            let told = self.methods().filter(|it| it.name() == method).map(|it| it.parameters().len() / 2);
            let is_count =
                |name: &str| name.contains(word) || name.contains(&format!("{}_COUNT", &word[..word.len() - 1]));
            let is_stated = |n: &usize| constants.iter().any(|(name, it)| is_count(name) && it.parse() == Ok(*n));
            told.filter_map(|pairs| pairs.checked_sub(1)).find(is_stated)
        };
        let key = |heading: Heading| {
            value(&heading.name().to_uppercase())?.strip_prefix('\'')?.strip_suffix('\'')?.parse().ok()
        };
        let keys: Option<Vec<char>> = Heading::ALL.into_iter().map(key).collect();
        let radius = value("RADIUS").and_then(|it| it.parse().ok());
        Cavern {
            radius: radius.filter(|it| (1..=crate::limits::CAVERN_RADIUS).contains(it)).unwrap_or(assigned.radius),
            dragons: pieces("DRAGONS", "isDragon").unwrap_or(assigned.dragons),
            traps: pieces("TRAPS", "isTrap").unwrap_or(assigned.traps),
            keys: keys.and_then(|keys| keys.try_into().ok()).unwrap_or(assigned.keys),
            ..assigned
        }
    }

    /// The names of the methods that may run: those that `main` calls, those that they call, and so on.
    pub fn methods_in_use(&self) -> FxHashSet<&str> {
        let is_called_by_java = |method: &Method<'_>| {
            ["main", "run", "toString"].contains(&method.name()) || method.node.text().contains("@Override")
        };
        let outside = self.all("constructor_declaration").chain(self.all("field_declaration"));
        let outside = outside.chain(self.all("static_initializer")).map(|(_, node)| node);
        let roots = self.methods().filter(is_called_by_java).map(|method| method.node).chain(outside);
        self.reached_from(roots.collect()).into_iter().flat_map(calls).collect()
    }

    /// Whether its answer can depend only on its arguments: it reads no field that is set anywhere but where it is
    /// declared.
    pub fn is_pure(&self, method: Method<'_>) -> bool {
        let changes = self.all("assignment_expression").chain(self.all("update_expression"));
        let targets = changes.flat_map(|(_, it)| it.field("left").unwrap_or(it).all("identifier"));
        let assigned: FxHashSet<&str> = targets.map(Node::text).collect();
        let mut changing = FxHashSet::default();
        for (_, field) in self.all("field_declaration") {
            for name in field.fields("declarator").filter_map(|it| it.field("name")).map(Node::text) {
                changing.extend((assigned.contains(name) || field.all("new").next().is_some()).then_some(name));
            }
        }
        self.reached_from(vec![method.node]).into_iter().all(|node| {
            let own = node.all("formal_parameter").chain(node.all("variable_declarator"));
            let own: FxHashSet<&str> = own.filter_map(|it| it.field("name")).map(Node::text).collect();
            node.all("identifier").all(|it| own.contains(it.text()) || !changing.contains(it.text()))
        })
    }

    /// These, and every method that they may lead to.
    fn reached_from<'c>(&'c self, mut reached: Vec<Node<'c>>) -> Vec<Node<'c>> {
        let (mut left, mut next): (Vec<_>, _) = (self.methods().collect(), 0);
        while let Some(&node) = reached.get(next) {
            let called: FxHashSet<&str> = calls(node).collect();
            reached.extend(left.extract_if(.., |it| called.contains(it.name())).map(|it| it.node));
            next += 1;
        }
        reached
    }
}

fn calls(node: Node<'_>) -> impl Iterator<Item = &str> {
    let by_name = node.all("method_invocation").filter_map(|call| call.field("name"));
    by_name.chain(node.all("method_reference").filter_map(|it| it.tokens().last())).map(Node::text)
}

fn unboxed(written: &str) -> &str {
    match written {
        "Integer" => "int",
        "Boolean" => "boolean",
        "Character" => "char",
        other => other,
    }
}
