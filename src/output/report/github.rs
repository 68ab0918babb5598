//! GitHub Actions: workflow commands that annotate the source, and the job summary.

use super::{Checked, summary};
use crate::diagnostic::Tips;
use crate::formats::Location;
use crate::output::templates::markdown;
use crate::text::{capitalised, printable};

/// GitHub drops a step's summary if it is larger.
const SUMMARY_BYTES: usize = 1 << 20;

pub(crate) fn annotations(results: &[Checked], tips: Tips) -> String {
    let mut lines = Vec::new();
    for checked in results {
        let (report, standing) = match checked {
            Checked::Read { report, standing, .. } => (report, *standing),
            Checked::Unreadable { path, cause } => {
                lines.push(format!("::error file={},title=unreadable::{}", file_property(path), data(cause)));
                continue;
            }
        };
        let file = file_property(&report.source.name);
        for diagnostic in &report.diagnostics {
            let source = report.source_of(diagnostic);
            let file = file_property(&source.name);
            let location @ Location { line, column, shape, .. } = source.locate(diagnostic.span);
            let in_drawing = shape.map(|_| format!("{location}: ")).unwrap_or_default();
            let (level, rule) = (diagnostic.severity.name(), diagnostic.rule);
            let text = data(&(in_drawing + &summary::in_full(diagnostic, tips)));
            lines.push(format!("::{level} file={file},line={line},col={column},title={rule}::{text}"));
        }
        let undecided = summary::undecided_rules(report, tips).into_iter().chain(summary::no_verdict(report, tips));
        lines.extend(undecided.map(|reason| format!("::warning file={file},title=undecided::{}", data(&reason))));
        // The verb comes first, so that no file name can start a line and pass for a command.
        lines.push(format!("{} {}: {}", summary::verb(standing), data(&report.source.name), summary::shown(report)));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn data(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

/// GitHub does not match `./game.yaml` to the file `game.yaml`.
fn file_property(path: &str) -> String {
    let parts: Vec<_> = path.split(['/', std::path::MAIN_SEPARATOR]).filter(|part| *part != ".").collect();
    data(&parts.join("/")).replace(':', "%3A").replace(',', "%2C")
}

/// The whole report in Markdown, since a step shows only ten annotations of each severity.
pub(crate) fn job_summary(results: &[Checked], tips: Tips) -> String {
    let text = |text: &str| markdown(&printable(text));
    let mut lines = vec!["## Roomwright".to_owned()];
    for checked in results {
        match checked {
            Checked::Unreadable { path, cause } => {
                lines.push(format!("\n**{}** is unreadable: {}", text(path), text(cause)));
            }
            Checked::Read { report, standing, .. } => {
                lines.push(format!(
                    "\n**{}** {}: {}\n",
                    text(&report.source.name),
                    summary::verb(*standing),
                    summary::shown(report)
                ));
                lines.extend(report.diagnostics.iter().map(|diagnostic| {
                    let source = report.source_of(diagnostic);
                    let place = source.locate(diagnostic.span).to_string();
                    let is_elsewhere = source.name != report.source.name;
                    let place =
                        text(&if is_elsewhere { format!("{}, {place}", source.name) } else { capitalised(&place) });
                    let severity = diagnostic.severity.name();
                    let details: Vec<_> = summary::in_full(diagnostic, tips).lines().map(text).collect();
                    format!("- {place}, {severity} `{}`: {}", diagnostic.rule, details.join("<br>"))
                }));
                let notes = summary::no_verdict(report, tips).into_iter().chain(summary::notes(report, tips));
                lines.extend(notes.map(|note| format!("- Note: {}", text(&note))));
            }
        }
    }
    let cut_short = "\nThe rest of the report is in the log.\n";
    let mut page = String::new();
    for line in lines {
        if page.len() + line.len() + cut_short.len() >= SUMMARY_BYTES {
            return page + cut_short;
        }
        page.extend([&line, "\n"]);
    }
    page
}
