//! The rules as `explain` teaches them, and as the manual lists them.

use anstyle::{AnsiColor, Style};

use crate::diagnostic::{Lesson, Rule, Scope};

pub(crate) fn explain(rule: Rule) -> String {
    teach(rule.name(), &format!("{} for {}", rule.default_severity().name(), rule.scope().applies_to()), rule.lesson())
}

/// `kind` says in a few words what the name stands for.
pub(crate) fn teach(name: &str, kind: &str, lesson: Lesson) -> String {
    let bold = Style::new().bold();
    let example = lesson.example.lines().map(|line| {
        let style = match line.chars().next() {
            Some('-') => AnsiColor::Red.on_default(),
            Some('+') => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        format!("  {style}{} {}{style:#}\n", &line[..1], &line[1..])
    });
    format!(
        "{bold}{name}{bold:#} ({kind})\n\n{}\n\n{}\n\nIn this example, the lines with - break the rule and the lines with + fix it:\n\n{}",
        lesson.what,
        textwrap::fill(&lesson.why.replace('\n', " "), 80),
        example.collect::<Vec<_>>().concat(),
    )
}

pub(crate) fn list<'n>(lessons: impl Iterator<Item = (&'n str, Lesson)>) -> String {
    lessons.map(|(name, lesson)| format!("{name:22}{}\n", lesson.what)).collect::<Vec<_>>().concat()
}

/// The page `docs/rules.md`. `origin` is a sentence that says how the page was made.
pub(crate) fn reference(origin: &str) -> String {
    let rows = Rule::all().map(|rule| {
        let loading = if rule.scope() == Scope::Loading {
            "error, and the design does not load"
        } else {
            rule.default_severity().name()
        };
        format!("| [`{rule}`](#{rule}) | {loading} | {} |\n", rule.scope().applies_to())
    });
    let sections = Rule::all().map(|rule| {
        let lesson = rule.lesson();
        format!("\n## {rule}\n\n{}\n\n{}\n\n```diff\n{}```\n", lesson.what, lesson.why, lesson.example)
    });
    let heading = format!(
        "# Rules\n\n{origin}\nIn each example the lines marked `-` break the rule, and those marked `+` fix it.\n\n\
         | rule | severity | applies to |\n|---|---|---|\n"
    );
    std::iter::once(heading).chain(rows).chain(sections).collect()
}

#[cfg(test)]
mod tests {
    use crate::diagnostic::{Rule, Scope};
    use crate::formats::code::Code;
    use crate::formats::{self, Overrides, Source};
    use crate::proof::check::{self, Assignment, RuleSet};
    use crate::proof::solve::Budget;

    #[test]
    fn every_rule_has_an_example_that_breaks_it_and_a_change_that_fixes_it() {
        for rule in Rule::all() {
            let check = |left_out: char| {
                let kept = rule.lesson().example.lines().filter(|line| !line.starts_with(left_out));
                let text = kept.map(|line| &line[1..]).collect::<Vec<_>>().join("\n");
                let (name, kind) = match rule.scope() {
                    Scope::Drawing => ("map.drawio", Assignment::Pitch),
                    Scope::Storyboard => ("map.drawio", Assignment::Storyboard),
                    Scope::Python | Scope::Program => ("game.py", Assignment::Program),
                    Scope::Quest => ("game.yaml", Assignment::Quest),
                    Scope::Cavern => ("game.yaml", Assignment::Cavern),
                    Scope::Cpp => ("game.cpp", Assignment::Quest),
                    Scope::Java => ("Game.java", Assignment::Cavern),
                    _ => ("game.yaml", Assignment::Pitch),
                };
                if Rule::OF_CODE.contains(&rule) {
                    let code = Code::gather(vec![(name.into(), Source::new(name, text))], "", &|_| false).unwrap();
                    return check::check(code.into_reading(""), None, &mut Budget::default());
                }
                let mut reading = formats::read(name, text.as_bytes(), &Overrides::default());
                let map = Rule::LABEL_AGAINST_ARROW.lesson().example.lines().filter(|line| !line.starts_with('-'));
                let map: String = map.map(|line| &line[1..]).collect();
                let map = formats::read("map.drawio", map.as_bytes(), &Overrides::default());
                reading.companions.own_map = Some(Ok(Box::new(map)));
                let mut rules = RuleSet::new(kind);
                rules.set(rule, Some(rule.default_severity()));
                check::check(reading, Some(&rules), &mut Budget::default())
            };
            let (broken, fixed) = (check('+'), check('-'));
            assert!(broken.diagnostics.iter().any(|found| found.rule == rule), "{rule}: {:?}", broken.diagnostics);
            assert!(
                fixed.kind().is_some()
                    && fixed.no_verdict.as_ref().is_none_or(|_| fixed.code.is_none())
                    && fixed.diagnostics.iter().all(|found| found.rule != rule),
                "{rule}: {:?}",
                fixed.diagnostics
            );
        }
    }
}
