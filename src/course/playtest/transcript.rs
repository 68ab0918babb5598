//! A game as the player would have seen it, cut to what shows the fault.

use crate::text::printable;

/// Lines of output kept from the opening, from each turn, and from the last turn.
const KEPT: [usize; 3] = [4, 6, 14];
const LONGEST_LINE: usize = 200;
const MOST_TURNS: usize = 60;

/// The program's lines are indented, and each typed line starts with `>`.
pub(super) fn render(log: &[(Option<impl AsRef<str>>, impl AsRef<str>)]) -> String {
    let skipped = log.len().saturating_sub(MOST_TURNS);
    let mut lines: Vec<String> = (skipped > 0).then(|| format!("  [{skipped} earlier turns]")).into_iter().collect();
    for (index, (typed, printed)) in log.iter().enumerate().skip(skipped) {
        lines.extend(typed.iter().map(|typed| format!("> {}", typed.as_ref()).trim_end().to_owned()));
        let kept = KEPT[if index + 1 == log.len() { 2 } else { index.min(1) }];
        let printed: Vec<&str> = printed.as_ref().lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
        let (head, tail) = if printed.len() > kept + 1 { (kept / 2, kept / 2) } else { (printed.len(), 0) };
        lines.extend(printed[..head].iter().copied().map(shown));
        lines.extend((tail > 0).then(|| format!("  [{} more lines]", printed.len() - head - tail)));
        lines.extend(printed[printed.len() - tail..].iter().copied().map(shown));
    }
    printable(&lines.join("\n")).into_owned()
}

fn shown(line: &str) -> String {
    let cut = line.floor_char_boundary(LONGEST_LINE);
    format!("  {}{}", &line[..cut], if cut < line.len() { "…" } else { "" })
}
