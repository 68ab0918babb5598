//! The class diagram of a quest's C++ export.

use super::drawing::{Drawing, Sample};
use crate::game::model::World;
use crate::output::export::{ClassOutline, outline};
use crate::output::layout::{self, Family, Link, Role, Shape, Style};
use crate::text::{count, join_some};

const MOST_CLASSES: usize = 40;
const MOST_MEMBERS: usize = 8;
const WIDTH: i32 = 190;

pub(super) fn draw(title: &str, world: &World) -> Drawing {
    let mut classes = outline(world);
    let all = classes.len();
    classes.truncate(MOST_CLASSES);
    let cut = if all > MOST_CLASSES { format!(" (the first {MOST_CLASSES} of {all})") } else { String::new() };
    let heads = classes.iter().filter(|class| class.base.is_none() && class.owner.is_none());
    let line = |derives| Sample::Line(Box::new(Link { one_way: true, derives, ..Link::default() }));
    Drawing {
        title: format!("Class diagram of {title}"),
        description: format!(
            "A diagram of {}: {}. Game owns every Space, and each type of room derives from Space.",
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
