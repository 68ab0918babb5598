//! `JUnit` XML, as GitLab and Jenkins show it: a suite for each file, and a case for each rule.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Checked, summary};
use crate::diagnostic::{Diagnostic, Rule, Tips};
use crate::proof::check::{Decision, Report};
use crate::text::printable;

pub(crate) fn render(results: &[Checked], strict: bool, tips: Tips) -> String {
    let mut whole = quick_junit::Report::new("roomwright");
    for checked in results {
        let (path, cases) = match checked {
            Checked::Unreadable { path, cause } => {
                (path, vec![TestCase::new("readable", unsuccessful(NonSuccessKind::Error, cause))])
            }
            Checked::Read { report, .. } => (&report.source.name, cases(report, strict, tips)),
        };
        let path = printable(path).into_owned();
        let mut suite = TestSuite::new(&path);
        for mut case in cases {
            // GitLab drops a case whose name repeats, so each names its file.
            case.name = format!("{path}: {}", case.name.as_str()).into();
            case.set_classname(&path);
            suite.add_test_case(case);
        }
        whole.add_test_suite(suite);
    }
    whole.to_string().expect("writing to a string cannot fail")
}

fn cases(report: &Report, strict: bool, tips: Tips) -> Vec<TestCase> {
    let case = |&(rule, decision): &(Rule, Decision)| {
        let faults: Vec<&Diagnostic> = report.diagnostics.iter().filter(|found| found.rule == rule).collect();
        let mut case = TestCase::new(rule.name(), TestCaseStatus::success());
        match faults.first() {
            Some(first) if strict || first.is_error() => {
                case.status = unsuccessful(NonSuccessKind::Failure, &first.message);
                case.status.set_type(rule.name()).set_description(details(report, &faults, tips));
            }
            Some(_) => _ = case.set_system_out(details(report, &faults, tips)),
            None if decision == Decision::OutOfBudget => {
                case.status = TestCaseStatus::skipped();
                case.status.set_message("undecided: the search ran out of budget");
            }
            None => {}
        }
        case
    };
    let reached = report.decisions.iter().filter(|(_, decision)| *decision != Decision::NotReached);
    let no_verdict = summary::no_verdict(report, tips).map(|reason| unsuccessful(NonSuccessKind::Error, &reason));
    reached.map(case).chain(no_verdict.map(|status| TestCase::new("decided", status))).collect()
}

fn unsuccessful(kind: NonSuccessKind, message: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(printable(message).into_owned());
    status
}

fn details(report: &Report, faults: &[&Diagnostic], tips: Tips) -> String {
    let texts = faults.iter().map(|found| {
        let source = report.source_of(found);
        let at = source.locate(found.span);
        let place = if at.shape.is_some() { format!(" {at}") } else { format!("{}:{}", at.line, at.column) };
        format!("{}:{place}: {}: {}", source.name, found.severity.name(), summary::in_full(found, tips))
    });
    printable(&texts.collect::<Vec<_>>().join("\n\n")).into_owned()
}
