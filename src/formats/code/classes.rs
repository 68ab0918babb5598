//! The classes of a C++ program, and which of them stands for a space.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Code, Node, Place};

const SMART_POINTERS: [&str; 4] = ["shared_ptr", "weak_ptr", "unique_ptr", "reference_wrapper"];
const CONTAINERS: [&str; 9] =
    ["vector", "list", "forward_list", "deque", "map", "multimap", "unordered_map", "set", "unordered_set"];
const WORDS_FOR_A_SPACE: [&str; 8] = ["space", "room", "location", "tile", "area", "place", "cell", "square"];
/// No student's work has more, and the questions below compare classes in pairs.
const MOST_CLASSES: usize = 500;

#[derive(Debug)]
pub(crate) struct Classes(pub Vec<Class>);

#[derive(Debug)]
pub(crate) struct Class {
    pub name: String,
    /// Of its name.
    pub place: Place,
    pub bases: Vec<String>,
    /// Each with whether it is pure virtual.
    pub functions: Vec<(String, bool)>,
    fields: Vec<Field>,
    /// The parser could make nothing of a part of it, so it may have more members.
    pub is_broken: bool,
}

#[derive(Debug)]
struct Field {
    name: String,
    place: Place,
    /// The words of its type, with each alias spelt out.
    words: Vec<String>,
    is_pointer: bool,
    /// How many it holds. `None` where there is no fixed number.
    length: Option<usize>,
}

/// A member that leads to other spaces.
#[derive(Debug)]
pub(crate) struct Pointers<'c> {
    pub name: &'c str,
    pub place: Place,
    /// `None` for a container, which holds as many as are put in it.
    pub count: Option<usize>,
}

/// What the names of a program stand for.
struct Names<'c> {
    aliases: FxHashMap<&'c str, Vec<&'c str>>,
    constants: Vec<(&'c str, &'c str)>,
}

impl Classes {
    pub fn of(code: &Code) -> Self {
        let (names, mut seen) = (Names::of(code), FxHashSet::default());
        let specifiers = code.all("class_specifier").chain(code.all("struct_specifier"));
        let classes = specifiers.filter_map(|(file, node)| Class::read(file, node, &names));
        Self(classes.filter(|class| seen.insert(class.name.clone())).take(MOST_CLASSES).collect())
    }

    /// The class that the assignment calls `Space`, under whatever name.
    pub fn space(&self) -> Option<&Class> {
        let rank = |class: &Class| {
            let (name, derived) = (class.name.to_lowercase(), self.derived_from(class).len());
            let pointers = self.pointers(class).iter().map(|it| it.count.unwrap_or(4)).sum::<usize>().min(4);
            let is_named_so = WORDS_FOR_A_SPACE.iter().any(|word| name.contains(word));
            let is_as_asked = pointers == 4 && derived > 0 && self.is_abstract(class);
            let is_space = ["space", "spaces"].contains(&name.as_str());
            (is_space || pointers > 2 || (derived > 0 && (is_named_so || pointers > 0))).then_some((
                is_as_asked,
                is_space,
                derived > 0,
                pointers > 1,
                is_named_so,
                derived,
            ))
        };
        self.0.iter().rev().filter_map(|class| Some((rank(class)?, class))).max_by_key(|it| it.0).map(|it| it.1)
    }

    pub fn named(&self, name: &str) -> Option<&Class> {
        self.0.iter().find(|class| class.name == name)
    }

    /// The class itself, and then all that it derives from.
    fn lineage<'c>(&'c self, class: &'c Class) -> Vec<&'c Class> {
        spread(class, |own| own.bases.iter().filter_map(|base| self.named(base)).collect())
    }

    /// Directly or not.
    pub fn derived_from<'c>(&'c self, class: &'c Class) -> Vec<&'c Class> {
        spread(class, |own| self.0.iter().filter(|it| it.bases.contains(&own.name)).collect()).split_off(1)
    }

    /// Whether it has a pure virtual function, or inherits one that it leaves undefined.
    pub fn is_abstract(&self, class: &Class) -> bool {
        let mut defined = FxHashSet::default();
        self.lineage(class).into_iter().enumerate().any(|(generation, own)| {
            let is_inherited = |name: &str| generation == 0 || !name.starts_with('~');
            let is_open = |(name, is_pure): &(String, bool)| *is_pure && is_inherited(name) && !defined.contains(name);
            let has_one = own.functions.iter().any(is_open);
            defined.extend(own.functions.iter().map(|(name, _)| name));
            has_one
        })
    }

    /// The members of a class that point to others of its kind, by themselves or inside a struct such as a door.
    pub fn pointers<'c>(&'c self, class: &'c Class) -> Vec<Pointers<'c>> {
        let lineage = self.lineage(class);
        let leads_on = |it: &&Field| it.is_pointer && lineage.iter().any(|own| it.words.contains(&own.name));
        let of_field = |field: &'c Field| {
            let each = if leads_on(&field) {
                Some(1)
            } else {
                let holder = field.words.iter().find_map(|word| self.named(word)).filter(|_| !field.is_pointer)?;
                // In `Space* a, b`, `b` is no pointer, and holds none either.
                lineage.iter().all(|own| own.name != holder.name).then_some(())?;
                holder.fields.iter().filter(leads_on).map(|inner| inner.length).sum()
            };
            let count = field.length.zip(each).map(|(length, each)| length.saturating_mul(each));
            (each != Some(0)).then_some(Pointers { name: &field.name, place: field.place, count })
        };
        lineage.iter().copied().flat_map(|own| &own.fields).filter_map(of_field).collect()
    }
}

/// A class, and each that can be reached from it by steps.
fn spread<'c>(first: &'c Class, step: impl Fn(&'c Class) -> Vec<&'c Class>) -> Vec<&'c Class> {
    let (mut all, mut seen, mut next) = (vec![first], FxHashSet::from_iter([&first.name]), 0);
    while let Some(&class) = all.get(next) {
        all.extend(step(class).into_iter().filter(|it| seen.insert(&it.name)));
        next += 1;
    }
    all
}

impl Class {
    fn read(file: usize, node: Node<'_>, names: &Names<'_>) -> Option<Self> {
        let (name, body) = (last_name(node.field("name")?)?, node.field("body")?);
        let clauses = node.children().filter(|it| it.kind() == "base_class_clause");
        let bases = clauses.flat_map(Node::children).filter_map(last_name).map(|it| it.text().to_owned()).collect();
        let (place, is_broken) = (Place { file, span: name.span() }, node.first_broken().is_some());
        let mut class =
            Self { name: name.text().into(), place, bases, functions: Vec::new(), fields: Vec::new(), is_broken };
        let mut members: Vec<_> = body.children().collect();
        let mut next = 0;
        while let Some(&member) = members.get(next) {
            if member.kind().starts_with("preproc_") {
                members.extend(member.children());
            }
            class.add(member, names);
            next += 1;
        }
        Some(class)
    }

    fn add(&mut self, member: Node<'_>, names: &Names<'_>) {
        let is_static = member.children().any(|it| it.text() == "static");
        let is_pure = member.children().any(|it| it.kind() == "pure_virtual_clause")
            || member.field("default_value").is_some_and(|it| ["0", "NULL"].contains(&it.text()));
        let written = member.field("type").into_iter().flat_map(Node::tokens).map(Node::text);
        // A nested class is read by itself.
        let words = names.spelt_out(written.take_while(|&word| word != "{"));
        for declarator in member.fields("declarator") {
            if let Some(function) = declarator.all("function_declarator").next() {
                let name = function.field("declarator").filter(|it| it.kind() != "parenthesized_declarator");
                self.functions.extend(name.map(|name| (name.text().to_owned(), is_pure)));
            } else if member.kind() == "field_declaration" && !is_static {
                self.fields.extend(Field::read(self.place.file, declarator, &words, names));
            }
        }
    }
}

impl Field {
    fn read(file: usize, declarator: Node<'_>, type_words: &[&str], names: &Names<'_>) -> Option<Self> {
        let name = declarator.all("field_identifier").next()?;
        let words: Vec<&str> = type_words.iter().copied().chain(declarator.tokens().map(Node::text)).collect();
        let depth = words.iter().filter(|word| **word == "*" || SMART_POINTERS.contains(*word)).count();
        let mut lengths: Vec<Option<usize>> = Vec::new();
        for window in words.windows(3) {
            match *window {
                ["[", size, "]"] => lengths.push(names.number(size)),
                ["[", ..] | [_, "[", "]"] => lengths.push(None),
                [",", size, ">"] if words.contains(&"array") => lengths.push(names.number(size)),
                _ => {}
            }
        }
        let is_open = depth > 1 || words.iter().any(|word| CONTAINERS.contains(word));
        let is_unsized = words.contains(&"array") && lengths.is_empty();
        let length = lengths.into_iter().try_fold(1_usize, |all, one| Some(all.saturating_mul(one?)));
        Some(Self {
            name: name.text().into(),
            place: Place { file, span: name.span() },
            words: type_words.iter().map(|&word| word.to_owned()).collect(),
            is_pointer: depth > 0,
            length: length.filter(|_| !is_open && !is_unsized),
        })
    }
}

impl<'c> Names<'c> {
    fn of(code: &'c Code) -> Self {
        let mut aliases = FxHashMap::default();
        for (_, node) in code.all("alias_declaration").chain(code.all("type_definition")) {
            let declared = || node.field("declarator")?.all("type_identifier").next();
            let Some(name) = node.field("name").or_else(declared).map(Node::text) else { continue };
            let parts = node.fields("type").chain(node.fields("declarator"));
            let words: Vec<&str> = parts.flat_map(Node::tokens).map(Node::text).filter(|&it| it != name).collect();
            aliases.extend((!words.contains(&"{") && words.len() < 50 && words != ["struct"]).then_some((name, words)));
        }
        Self { aliases, constants: code.constants() }
    }

    /// An alias may be made from another one.
    fn spelt_out<'w>(&self, words: impl Iterator<Item = &'w str>) -> Vec<&'w str>
    where
        'c: 'w,
    {
        let expand = |word: &'w str| -> Vec<&'w str> { self.aliases.get(word).map_or_else(|| vec![word], Vec::clone) };
        words.flat_map(expand).flat_map(expand).collect()
    }

    fn number(&self, word: &str) -> Option<usize> {
        word.parse().ok().or_else(|| self.constants.iter().find(|(name, _)| *name == word)?.1.parse().ok())
    }
}

/// `Space` in `game::Space` and in `Space<int>`.
fn last_name(node: Node<'_>) -> Option<Node<'_>> {
    std::iter::successors(Some(node), |it| it.field("name")).last().filter(|it| it.kind() == "type_identifier")
}
