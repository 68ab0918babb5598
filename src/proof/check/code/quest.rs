//! What the quest assignment asks of the classes of a C++ program.

use super::{Outcomes, broken_places, fault};
use crate::diagnostic::{Diagnostic, Rule};
use crate::formats::code::{Class, Classes, Code, Place};
use crate::proof::check::RuleSet;
use crate::text::{count, join_some};

const FEWEST_POINTERS: usize = 4;

pub(super) fn check(code: &Code, rules: &RuleSet) -> (String, Outcomes) {
    let classes = Classes::of(code);
    let Some(space) = classes.space() else { return ("no class for spaces".into(), without_a_space(code)) };
    let (name, derived) = (&space.name, classes.derived_from(space));
    let pointers: Option<usize> = classes.pointers(space).iter().map(|it| it.count.map(|n| n.min(1 << 20))).sum();
    let shown = pointers.map_or_else(|| "a container of pointers".into(), |found| count(found, "pointer"));
    let summary = format!("{name} with {shown} and {}", count(derived.len(), "derived type"));

    // What is missing may stand in a part that could not be parsed.
    let in_class = space.is_broken.then_some(space.place);
    let mentions_it = |place: &Place| {
        let (file, wanted) = (&code.files[place.file], format!("public {name}"));
        file.source.text.contains(&wanted) && derived.iter().all(|class| class.place.file != place.file)
    };
    let unless = |doubt: Option<Place>, found: Option<Diagnostic>| match (found, doubt) {
        (Some(_), Some(place)) => Err(place),
        (found, _) => Ok(found.into_iter().collect()),
    };
    let outcomes = vec![
        (Rule::NO_ABSTRACT_CLASS, unless(in_class, no_abstract_class(&classes, space))),
        (Rule::TOO_FEW_POINTERS, unless(in_class, too_few_pointers(&classes, space, pointers))),
        (Rule::TOO_FEW_TYPES, unless(broken_places(code).find(mentions_it), too_few_types(space, &derived, rules))),
    ];
    (summary, outcomes)
}

/// The class diagram, in words.
pub(super) fn as_read(code: &Code) -> Option<String> {
    let classes = Classes::of(code);
    let space = classes.space()?;
    let listed = |names: Vec<&str>| match names[..] {
        [] => "none".to_owned(),
        _ => join_some(names.iter().map(|name| format!("`{name}`"))),
    };
    let pointers = listed(classes.pointers(space).iter().map(|it| it.name).collect());
    let derived = listed(classes.derived_from(space).iter().map(|it| it.name.as_str()).collect());
    Some(format!("`{}` was read as the class of spaces. Its pointers: {pointers}. Its types: {derived}", space.name))
}

fn without_a_space(code: &Code) -> Outcomes {
    let help = "Write a class `Space` with a pure virtual function and four `Space*` members, and derive each kind of \
                place from it.";
    let outcome = |(rule, what): (Rule, &str)| {
        let found = fault(rule, Place::default(), format!("there is no class for spaces, so {what}"), help);
        (rule, broken_places(code).next().map_or_else(|| Ok(vec![found]), Err))
    };
    let lacks = [
        (Rule::NO_ABSTRACT_CLASS, "there is no abstract one"),
        (Rule::TOO_FEW_POINTERS, "no pointers link them"),
        (Rule::TOO_FEW_TYPES, "no types derive from it"),
    ];
    lacks.map(outcome).into()
}

fn no_abstract_class(classes: &Classes, space: &Class) -> Option<Diagnostic> {
    let message = format!("`{}` has no pure virtual function, so it is not abstract", space.name);
    let help = "End a function that every kind of space defines with `= 0`, as in `virtual void interact() = 0;`.";
    (!classes.is_abstract(space)).then(|| fault(Rule::NO_ABSTRACT_CLASS, space.place, message, help))
}

fn too_few_pointers(classes: &Classes, space: &Class, found: Option<usize>) -> Option<Diagnostic> {
    let (name, found) = (&space.name, count(found.filter(|&found| found < FEWEST_POINTERS)?, "pointer"));
    let message =
        format!("`{name}` has {found} to other spaces, and the assignment asks for at least {FEWEST_POINTERS}");
    let help = format!("Add members such as `{name} *top, *right, *left, *bottom;`. Each name needs a `*` of its own.");
    let own = classes.pointers(space).into_iter().filter(|it| it.place.file == space.place.file);
    let fault = fault(Rule::TOO_FEW_POINTERS, space.place, message, help);
    Some(own.fold(fault, |fault, it| fault.related(it.place.span, "counted")))
}

fn too_few_types(space: &Class, derived: &[&Class], rules: &RuleSet) -> Option<Diagnostic> {
    let (name, least) = (&space.name, rules.min_types);
    let names = join_some(derived.iter().map(|class| format!("`{}`", class.name)));
    let found = if derived.is_empty() { "no derived type".into() } else { format!("only {names} derived from it") };
    let message = format!("`{name}` has {found}, and the assignment asks for at least {}", count(least, "type"));
    let help = format!("Add one with an action of its own, as in `class Garden : public {name} {{ ... }};`.");
    (derived.len() < least).then(|| fault(Rule::TOO_FEW_TYPES, space.place, message, help))
}
