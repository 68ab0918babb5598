//! What the cavern assignment asks of the methods of a Java program.

use super::{Outcomes, broken_places, fault};
use crate::diagnostic::{Diagnostic, Rule};
use crate::formats::code::{Code, Method, Place, Signature};
use crate::game::model::Cavern;
use crate::text::{count, guess};

pub(super) const LEFT_TO_A_PERSON: &str =
    "a person has to check what dragons, traps and treasure do to the score, and the map that is shown at the end";

pub(super) fn check(code: &Code) -> (String, Outcomes) {
    let (cavern, methods, in_use) = (code.cavern(), code.methods().collect::<Vec<_>>(), code.methods_in_use());
    let (mut missing, mut wrong, mut unused, mut right) = (Vec::new(), Vec::new(), Vec::new(), 0);
    let (signatures, mut unparsed) = (Signature::all(&cavern), None);
    for asked in signatures {
        let own: Vec<Method<'_>> = methods.iter().copied().filter(|it| it.name() == asked.name).collect();
        let fitting = own.iter().find(|it| asked.is_met_by(**it));
        let Some(&method) = fitting.or(own.first()) else {
            let others = methods.iter().filter(|it| signatures.iter().all(|asked| asked.name != it.name()));
            missing.push(missing_method(asked, &others.copied().collect::<Vec<_>>()));
            continue;
        };
        right += usize::from(fitting.is_some());
        unparsed = unparsed.or(method.is_broken().then(|| method.place()));
        wrong.extend(fitting.is_none().then(|| wrong_signature(asked, method)));
        unused.extend((!in_use.contains(asked.name)).then(|| {
            let message = format!("the game never calls `{}`", asked.name);
            fault(
                Rule::UNUSED_METHOD,
                method.place(),
                message,
                "Call it from `main`, or from a method that `main` calls.",
            )
        }));
    }
    // A definition or a call may stand in a part that could not be parsed.
    let unless =
        |doubt: Option<Place>, faults: Vec<Diagnostic>| doubt.filter(|_| !faults.is_empty()).map_or(Ok(faults), Err);
    let broken = broken_places(code).next();
    let outcomes = vec![
        (Rule::MISSING_METHOD, unless(broken, missing)),
        (Rule::WRONG_SIGNATURE, unless(unparsed, wrong)),
        (Rule::UNUSED_METHOD, unless(broken, unused)),
        (Rule::DIFFERS_FROM_ASSIGNMENT, Ok(differences(&cavern))),
    ];
    (format!("{right} of the {} methods as asked", signatures.len()), outcomes)
}

fn missing_method(asked: Signature, others: &[Method<'_>]) -> Diagnostic {
    let message = format!("there is no method called `{}`", asked.name);
    let guessed = guess(asked.name, others.iter().map(|it| it.name())).map(|guess| guess.name);
    let is_meant = |it: &&Method<'_>| {
        let (own, asked) = (it.name().to_lowercase(), asked.name.to_lowercase());
        Some(it.name()) == guessed || (own.len() > 5 && (asked.starts_with(&own) || own.starts_with(&asked)))
    };
    match others.iter().find(is_meant) {
        Some(meant) => {
            let help = format!("If `{}` is meant, rename it. The assignment asks for `{asked}`.", meant.name());
            fault(Rule::MISSING_METHOD, meant.place(), message, help)
        }
        None => fault(Rule::MISSING_METHOD, Place::default(), message, format!("Write `public static {asked}`.")),
    }
}

fn wrong_signature(asked: Signature, method: Method<'_>) -> Diagnostic {
    let (name, parameters) = (asked.name, method.parameters());
    let message = match method.result() {
        "boolean" if parameters.is_empty() => format!("`{name}` takes no parameters, and the assignment gives it some"),
        "boolean" => {
            let (found, types) = (count(parameters.len(), "parameter"), parameters.join(", "));
            format!("`{name}` takes {found} ({types}), which is not what the assignment asks for")
        }
        other => format!("`{name}` returns `{other}`, and the assignment asks for a `boolean`"),
    };
    fault(
        Rule::WRONG_SIGNATURE,
        method.place(),
        message,
        format!("Make it `{asked}`. The parameters may have other names."),
    )
}

fn differences(own: &Cavern) -> Vec<Diagnostic> {
    let numbers = |it: &Cavern| {
        [("radius", it.radius as usize), ("number of dragons", it.dragons), ("number of traps", it.traps)]
    };
    let differing = numbers(own).into_iter().zip(numbers(&Cavern::default())).filter(|(own, asked)| own != asked);
    let found = |((what, own), (_, asked))| {
        let message = format!("the {what} is {own}, and the assignment asks for {asked}");
        fault(Rule::DIFFERS_FROM_ASSIGNMENT, Place::default(), message, "Change the constant, and what depends on it.")
    };
    differing.map(found).collect()
}
