//! What the web editor calls: one request in JSON, and one answer. Nothing is kept between calls, so the page may end
//! the engine at any moment and start another. `web/src/engine/protocol.ts` has the same shapes, and neither is a promise.

mod about;
mod documents;
mod files;
mod input;
mod map;
mod opening;
mod outline;
mod playing;
mod program;
mod python;
#[cfg(test)]
mod tests;
mod tour;
mod verdict;

use serde::Deserialize;
use serde_json::{Value, json};

pub use python::EditorHost;

use crate::formats::write::change::{self, Change};
use crate::text::capitalised;
use input::{Failure, Text};

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    About { rules: Option<Text> },
    Outline { design: Text },
    Check { design: Text, rules: Option<Text>, budget: u64, fixes: bool },
    Change { design: Text, changes: Vec<Change> },
    Win { design: Text, budget: u64 },
    Play { design: Text, seed: u64, lines: Vec<String> },
    Files { design: Text },
    Render { design: Text, files: Vec<String> },
    Open(opening::Request),
    Program(program::Request),
}

/// Answers `{"ok": …}`, or `{"error": sentence}` for a request that cannot be met.
#[must_use]
pub fn answer_editor(request: &[u8], host: EditorHost) -> String {
    let answer = serde_json::from_slice(request).map_err(Failure::from).and_then(|request| answer(request, host));
    match answer {
        Ok(answer) => Value::from_iter([("ok", answer)]),
        Err(failure) => json!({"error": format!("{}.", capitalised(failure.to_string().trim_end_matches('.')))}),
    }
    .to_string()
}

fn answer(request: Request, host: EditorHost) -> Result<Value, Failure> {
    Ok(match request {
        Request::About { rules } => about::about(rules.as_ref()),
        Request::Outline { design } => {
            let reading = design.read();
            reading.design().map_or(Value::Null, |design| outline::outline(design, &reading.source))
        }
        Request::Check { design, rules, budget, fixes } => verdict::check(&design, rules.as_ref(), budget, fixes)?,
        Request::Change { design, changes } => change::changed(design.source(), &changes)?.into(),
        Request::Win { design, budget } => tour::shortest_win(&design.load()?, budget),
        Request::Play { design, seed, lines } => playing::play(&design.load()?, seed, &lines)?,
        Request::Files { design } => documents::names(&design.load()?)?,
        Request::Render { design, files } => documents::render(&design.load()?, &files)?,
        Request::Open(request) => opening::open(&request)?,
        Request::Program(request) => program::check(&request, host)?,
    })
}
