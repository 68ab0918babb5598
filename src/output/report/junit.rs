//! `JUnit` XML, as GitLab and Jenkins show it: a suite for each file, and a case for each rule.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Checked, summary};
use crate::diagnostic::{Diagnostic, Rule};
use crate::proof::check::Report;
use crate::text::printable;

pub(crate) fn render(results: &[Checked], strict: bool) -> String {
    let mut whole = quick_junit::Report::new("roomwright");
    for checked in results {
        let (path, cases) = match checked {
            Checked::Unreadable { path, cause } => {
                (path, vec![("readable", unsuccessful(NonSuccessKind::Error, cause))])
            }
            Checked::Read { report, .. } => (&report.source.name, cases(report, strict)),
        };
        let path = printable(path).into_owned();
        let mut suite = TestSuite::new(&path);
        for (name, status) in cases {
            // GitLab drops a case whose name repeats, so each names its file.
            let mut case = TestCase::new(format!("{path}: {name}"), status);
            case.set_classname(&path);
            if let Checked::Read { report, .. } = checked
                && let Some(warnings) =
                    Rule::named(name).map(|rule| details(report, rule, |found| !strict && !found.is_error()))
                && !warnings.is_empty()
            {
                case.set_system_out(warnings);
            }
            suite.add_test_case(case);
        }
        whole.add_test_suite(suite);
    }
    whole.to_string().expect("writing to a string cannot fail")
}

fn cases(report: &Report, strict: bool) -> Vec<(&'static str, TestCaseStatus)> {
    let fails = |found: &Diagnostic| strict || found.is_error();
    let was_run =
        |rule: &&Rule| report.checked.contains(rule) || report.diagnostics.iter().any(|found| found.rule == **rule);
    let of_rules = Rule::ALL.iter().filter(was_run).map(|&rule| {
        let first = report.diagnostics.iter().find(|found| found.rule == rule && fails(found));
        let status = first.map_or_else(TestCaseStatus::success, |first| {
            let mut status = unsuccessful(NonSuccessKind::Failure, &first.message);
            status.set_type(rule.name()).set_description(details(report, rule, fails));
            status
        });
        (rule.name(), status)
    });
    of_rules
        .chain(report.undecided.iter().map(|reason| ("decided", unsuccessful(NonSuccessKind::Error, reason))))
        .collect()
}

fn unsuccessful(kind: NonSuccessKind, message: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(printable(message).into_owned());
    status
}

fn details(report: &Report, rule: Rule, wanted: impl Fn(&Diagnostic) -> bool) -> String {
    let of_rule = report.diagnostics.iter().filter(|found| found.rule == rule && wanted(found));
    let texts = of_rule.map(|found| {
        let (line, column) = report.source.position(found.span.start);
        format!("{}:{line}:{column}: {}: {}", report.source.name, found.severity.name(), summary::in_full(found))
    });
    printable(&texts.collect::<Vec<_>>().join("\n\n")).into_owned()
}
