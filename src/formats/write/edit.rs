//! Edits to a text that leave the rest of it, comments and layout included, as it was.

use crate::diagnostic::Edit;

/// The text with the edits made. `None` where two overlap. An edit given twice is made once.
pub(crate) fn apply<'e>(text: &str, edits: impl IntoIterator<Item = &'e Edit>) -> Option<String> {
    let mut edits: Vec<&Edit> = edits.into_iter().collect();
    edits.sort_by_key(|edit| edit.span);
    edits.dedup();
    let mut edited = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        edited.push_str(text.get(copied..edit.span.start as usize)?);
        edited.push_str(&edit.text);
        copied = edit.span.end as usize;
    }
    Some(edited + text.get(copied..)?)
}
