//! The class diagram of a quest in C++: of its export, or of a student's own source.

use super::drawing::{Drawing, Sample};
use crate::formats::code::{Class, Classes};
use crate::game::model::World;
use crate::output::export::{ClassOutline, outline};
use crate::output::layout::{self, Family, Link, Role, Shape, Style};
use crate::text::{count, join_some};

const MOST_CLASSES: usize = 40;
const MOST_MEMBERS: usize = 8;
const WIDTH: i32 = 190;

pub(super) fn draw(title: &str, world: &World) -> Drawing {
    let mut drawing = diagram(format!("Class diagram of {title}"), outline(world));
    drawing.description += " Game owns every Space, and each type of room derives from Space.";
    drawing
}

/// The class of spaces, with all that derives from it. `None` where there is no such class.
pub(super) fn of_source(classes: &Classes) -> Option<Drawing> {
    let space = classes.space()?;
    let family: Vec<&Class> = [space].into_iter().chain(classes.derived_from(space)).collect();
    let outline = |(place, class): (usize, &&Class)| {
        let pointers = classes.pointers(class).into_iter().filter(|_| place == 0).map(|it| match it.count {
            Some(1) => format!("{} → {}", it.name, space.name),
            Some(count) => format!("{}[{count}] → {}", it.name, space.name),
            None => format!("{}[…] → {}", it.name, space.name),
        });
        let is_asked = |name: &String| space.functions.iter().any(|(own, is_pure)| own == name && *is_pure);
        let functions = class.functions.iter().filter(|(name, _)| is_asked(name));
        let functions = functions.map(|(name, is_pure)| format!("{name}(){}", if *is_pure { " = 0" } else { "" }));
        ClassOutline {
            name: class.name.clone(),
            // Only an earlier class can be a base, so that a cycle in the source is none here.
            base: class.bases.iter().find(|base| family[..place].iter().any(|it| it.name == **base)).cloned(),
            owner: None,
            is_abstract: classes.is_abstract(class),
            members: pointers.chain(functions).collect(),
        }
    };
    let mut drawing = diagram("Class diagram".into(), family.iter().enumerate().map(outline).collect());
    drawing.legend.remove(0);
    Some(Drawing { heading: None, ..drawing })
}

fn diagram(title: String, mut classes: Vec<ClassOutline>) -> Drawing {
    let all = classes.len();
    classes.truncate(MOST_CLASSES);
    let cut = if all > MOST_CLASSES { format!(" (the first {MOST_CLASSES} of {all})") } else { String::new() };
    let heads = classes.iter().filter(|class| class.base.is_none() && class.owner.is_none());
    let line = |derives| Sample::Line(Box::new(Link { one_way: true, derives, ..Link::default() }));
    Drawing {
        title,
        description: format!(
            "A diagram of {}: {}.",
            count(all, "C++ type"),
            join_some(classes.iter().map(|class| &class.name))
        ),
        heading: Some(format!("The classes{cut}")),
        picture: layout::hierarchy(heads.map(|head| family(head, &classes)).collect()),
        legend: vec![(line(false), "has or uses".into()), (line(true), "derives from".into())],
    }
}

fn family(class: &ClassOutline, all: &[ClassOutline]) -> Family {
    let is_child = |other: &&ClassOutline| other.base.as_deref().or(other.owner) == Some(&class.name);
    let children: Vec<&ClassOutline> = all.iter().filter(is_child).collect();
    let mut texts = vec![(Style::Name, class.name.clone())];
    texts.extend(class.members.iter().take(MOST_MEMBERS).map(|member| (Style::Small, member.clone())));
    let more = class.members.len().saturating_sub(MOST_MEMBERS);
    texts.extend((more > 0).then(|| (Style::Small, format!("and {more} more"))));
    if class.is_abstract {
        texts.insert(0, (Style::Tag, "«abstract»".into()));
    }
    Family {
        shape: Shape::new(Role::Class, &class.name, &texts, WIDTH, 6),
        is_base: children.iter().any(|child| child.base.is_some()),
        children: children.into_iter().map(|child| family(child, all)).collect(),
    }
}
