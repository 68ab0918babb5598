//! The classes of the export, for a diagram. A test holds each name here to the exported headers.

use super::classes;
use super::names::Identifiers;
use crate::game::model::World;

pub(crate) struct ClassOutline {
    pub name: String,
    pub base: Option<String>,
    /// The class that has or uses it.
    pub owner: Option<&'static str>,
    pub is_abstract: bool,
    /// The chief ones, each after `+` for public or `-` for private.
    pub members: Vec<String>,
}

/// `Game` and what it has, and then `Space` and what derives from it. A class comes after its base and its owner.
pub(crate) fn outline(world: &World) -> Vec<ClassOutline> {
    let names = Identifiers::new(world);
    let fixed = |name: &str, owner, members: &[&str]| {
        let members = members.iter().map(|&member| member.to_owned()).collect();
        ClassOutline { name: name.into(), base: None, owner, is_abstract: false, members }
    };
    let game = Some("Game");
    let mut all = vec![
        fixed("Game", None, &["- spaces", "- here: Space*", "+ play()", "- buildMenu()", "- takeTurn()", "- walk()"]),
        fixed("Bag", game, &["+ hasRoomFor(), add(), remove()"]),
        fixed("Menu", game, &["+ offer(), show(), find()"]),
    ];
    all.extend(world.has_chance().then(|| fixed("Dice", game, &["+ roll(), pick(), draw()"])));
    let state = names.randoms.iter().chain(names.flags.iter()).chain(names.counters.iter());
    let state: Vec<String> = state.map(|name| format!("+ {name}")).collect();
    all.extend((!state.is_empty()).then(|| ClassOutline { members: state, ..fixed("State", game, &[]) }));
    all.extend((!world.counters.is_empty()).then(|| fixed("Counter", Some("State"), &["+ add(), subtract(), set()"])));

    let pointers = names.directions.iter().map(|(_, id)| id.as_str()).collect::<Vec<_>>().join(", ");
    let space =
        [&*format!("- {pointers}: Space*"), "+ enter() = 0", "+ offerActions() = 0", "+ obstacle()", "+ neighbour()"];
    all.push(ClassOutline { is_abstract: true, ..fixed("Space", None, &space) });
    all.extend(classes::classes(world, &names).0.into_iter().map(|class| {
        let methods = [('+', &class.public), ('-', &class.private)].into_iter().flat_map(|(sign, methods)| {
            methods.iter().map(move |it| format!("{sign} {}()", it.signature.split('(').next().unwrap_or_default()))
        });
        let (members, owner) = (methods.collect(), game.filter(|_| class.base.is_none()));
        ClassOutline { name: class.name, base: class.base, owner, is_abstract: false, members }
    }));
    all
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::testing::{self, random};

    #[test]
    fn the_outline_has_the_classes_bases_and_members_of_the_headers() {
        let shipped = include_str!("../../../../designs/sunken-bell.yaml").to_owned();
        let timed = include_str!("../../../../tests/cli/export/tides.yaml").to_owned();
        for yaml in (0..10).map(random::quest).chain([shipped, timed]) {
            let design = testing::design(&yaml);
            let files = super::super::export(&design, design.world().unwrap()).unwrap();
            let headers: String = files.into_iter().map(|file| file.text).collect();
            let mut unlisted: BTreeSet<&str> =
                headers.lines().filter(|line| line.starts_with("class ") && line.ends_with('{')).collect();
            for class in super::outline(design.world().unwrap()) {
                let base = class.base.map(|base| format!(" : public {base}")).unwrap_or_default();
                let opening =
                    format!("{} {}{base} {{", if class.name == "State" { "struct" } else { "class" }, class.name);
                let body = headers.split_once(&opening).expect(&opening).1.split_once("\n};").unwrap().0;
                assert_eq!(class.is_abstract, body.contains(") = 0;"), "{opening}");
                let members = class.members.join(" ");
                for word in members.split(|c: char| !c.is_alphanumeric()) {
                    assert!(body.contains(word), "{word} in {opening}");
                }
                unlisted.remove(&*opening);
            }
            assert!(unlisted.is_empty(), "{unlisted:?}");
        }
    }
}
