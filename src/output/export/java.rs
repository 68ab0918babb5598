//! A cavern as `Cavern.java`.

use serde::Serialize;
use serde_json::json;

use super::{ExportError, MARK, SourceFile, literal};
use crate::game::model::{Cavern, Design};
use crate::output::templates::{Templates, built_in};

const TEMPLATE: &[(&str, &str)] = built_in!["export/java/Cavern.java.tera"];
const LINE_WIDTH: usize = 110;
const CONTINUATION: &str = "                ";
/// A Java method takes at most 255 parameters: two for each piece, and two for the player.
const MOST_PIECES_AS_PARAMETERS: usize = 126;

/// The dragons or the traps, and the method that tests for them.
#[derive(Serialize)]
struct Pieces {
    noun: &'static str,
    method: &'static str,
    count: usize,
    fits_in_parameters: bool,
    parameters: String,
    arguments: String,
}

pub(super) fn export(design: &Design, cavern: &Cavern) -> Result<Vec<SourceFile>, ExportError> {
    if !cavern.pieces_fit() {
        return Err(ExportError::Crowded { pieces: cavern.pieces(), cells: cavern.free_cells().count() });
    }
    if let Some(&key) = cavern.keys.iter().find(|key| key.len_utf16() > 1) {
        return Err(ExportError::WideKey(key));
    }
    let texts = [Some(&design.title), design.theme.as_ref(), design.story.as_ref(), design.goal.as_ref()];
    let values = json!({
        "mark": MARK,
        "introduction": texts.into_iter().flatten().map(|text| prose(text)).collect::<Vec<_>>(),
        "radius": cavern.radius,
        "start": [cavern.start.row, cavern.start.column],
        "dragons": Pieces::new("dragon", "isDragon", cavern.dragons),
        "traps": Pieces::new("trap", "isTrap", cavern.traps),
        "keys": cavern.keys.map(literal::java_char),
        "pile": cavern.treasure_amount,
        "guesses": cavern.guesses,
        "hints": cavern.hints,
        "bribe_min": cavern.bribe_min,
        "bribe_max": cavern.bribe_max,
        "bribe_reward": cavern.bribe_reward,
        "bribe_penalty": cavern.bribe_penalty,
        "trap_loss": cavern.trap_loss,
    });
    let text = Templates::new(TEMPLATE.iter().copied(), &[])?.render(TEMPLATE[0].0, &values)?;
    Ok(vec![SourceFile { name: "Cavern.java", text }])
}

impl Pieces {
    fn new(noun: &'static str, method: &'static str, count: usize) -> Self {
        let fits_in_parameters = count <= MOST_PIECES_AS_PARAMETERS;
        let parameters = (1..=count).map(|n| format!("int x{n}, int y{n}")).chain(["int xPlayer, int yPlayer".into()]);
        let arguments = (0..count).map(|n| format!("{noun}s[{n}][0], {noun}s[{n}][1]")).chain(["x, y".into()]);
        let arguments = if fits_in_parameters { in_rows(arguments, 2) } else { format!("{noun}s, x, y") };
        Self { noun, method, count, fits_in_parameters, parameters: in_rows(parameters, 4), arguments }
    }
}

fn in_rows(parts: impl Iterator<Item = String>, per_row: usize) -> String {
    let rows: Vec<String> = parts.collect::<Vec<_>>().chunks(per_row).map(|row| row.join(", ")).collect();
    rows.join(&format!(",\n{CONTINUATION}"))
}

fn prose(text: &str) -> String {
    // The compiler joins `+` into one constant, which holds 65,535 bytes at up to two for each byte of UTF-8.
    const LONGEST_CONSTANT: usize = 30_000;
    let pieces = literal::pieces(text, LINE_WIDTH - "        System.out.println(".len(), literal::java);
    if text.len() <= LONGEST_CONSTANT {
        pieces.join(&format!("\n{CONTINUATION}+ "))
    } else {
        format!("String.join(\"\", {})", in_rows(pieces.into_iter(), 1))
    }
}
