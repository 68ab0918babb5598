//! The text of paragraphs and tables, which Word and PowerPoint write alike.

use roxmltree::Node;

use crate::formats::drawing::allowance::Allowance;
use crate::formats::drawing::error::FileError;
use crate::formats::drawing::sketch::Table;
use crate::formats::drawing::xml::Element;

/// Word allows no more in one table.
const MOST_COLUMNS: f64 = 63.0;

/// All the text under a node, with a line for each paragraph. That of a drawing inside it is left out.
pub(super) fn of(node: Node<'_, '_>) -> String {
    let mut text = String::new();
    gather(node, &mut text);
    text.truncate(text.trim_end().len());
    text
}

fn gather(node: Node<'_, '_>, text: &mut String) {
    for child in node.elements() {
        match child.name() {
            "t" => text.push_str(child.text().unwrap_or_default()),
            "br" | "cr" => text.push('\n'),
            "tab" => text.push_str("    "),
            "noBreakHyphen" => text.push('-'),
            "sym" => text.extend(child.value("char").and_then(wingding)),
            "drawing" | "pict" | "Fallback" | "pPr" | "rPr" | "del" | "moveFrom" => {}
            name => {
                gather(child, text);
                text.extend((name == "p").then_some('\n'));
            }
        }
    }
}

/// The arrows that Word puts in place of a typed `-->`.
fn wingding(code: &str) -> Option<char> {
    match code {
        "F0DF" | "F0E7" => Some('←'),
        "F0E0" | "F0E8" => Some('→'),
        "F0E1" | "F0E9" => Some('↑'),
        "F0E2" | "F0EA" => Some('↓'),
        "F0F3" => Some('↔'),
        "F0F4" => Some('↕'),
        _ => None,
    }
}

pub(super) fn table(table: Node<'_, '_>, allowance: &Allowance) -> Result<Table, FileError> {
    let row = |row: Node<'_, '_>| {
        let mut cells = vec![String::new(); columns(row, &["trPr", "gridBefore"]).unwrap_or(0)];
        for cell in row.all("tc") {
            let span = columns(cell, &["tcPr", "gridSpan"]).unwrap_or(1).max(1);
            allowance.count_shapes(span)?;
            cells.push(of(cell));
            cells.resize(cells.len() + span - 1, String::new());
        }
        allowance.count_shapes(1).map(|()| cells)
    };
    table.all("tr").map(row).collect()
}

fn columns(node: Node<'_, '_>, path: &[&str]) -> Option<usize> {
    Some(node.at(path)?.number("val")?.min(MOST_COLUMNS) as usize)
}
