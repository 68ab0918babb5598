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
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub use python::EditorHost;

use crate::formats::write::change::{self, Change};
use crate::text::capitalised;
use input::{Failure, Text};

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum AboutDesign {
    About { rules: Option<Text> },
    Outline { design: Text },
    Check { design: Text, rules: Option<Text>, budget: u64, fixes: bool },
    Change { design: Text, changes: Vec<Change> },
    Win { design: Text, budget: u64 },
    Play { design: Text, seed: u64, lines: Vec<String> },
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum AboutFiles {
    Files { design: Text },
    Render { design: Text, files: Vec<String> },
    Open(opening::Request),
    Program(program::Request),
}

/// Answers what the page asks while a design is drawn or played.
#[must_use]
pub fn answer_about_design(request: &[u8], _: EditorHost) -> String {
    reply(request, |request| {
        Ok(match request {
            AboutDesign::About { rules } => about::about(rules.as_ref()),
            AboutDesign::Outline { design } => {
                let reading = design.read();
                reading.design().map_or(Value::Null, |design| outline::outline(design, &reading.source))
            }
            AboutDesign::Check { design, rules, budget, fixes } => {
                verdict::check(&design, rules.as_ref(), budget, fixes)?
            }
            AboutDesign::Change { design, changes } => change::changed(design.source(), &changes)?.into(),
            AboutDesign::Win { design, budget } => tour::shortest_win(&design.load()?, budget),
            AboutDesign::Play { design, seed, lines } => playing::play(&design.load()?, seed, &lines)?,
        })
    })
}

/// Answers the rest. It is a function of its own so that a first visit need not download its code.
#[must_use]
pub fn answer_about_files(request: &[u8], host: EditorHost) -> String {
    reply(request, |request| match request {
        AboutFiles::Files { design } => documents::names(&design.load()?),
        AboutFiles::Render { design, files } => documents::render(&design.load()?, &files),
        AboutFiles::Open(request) => opening::open(&request),
        AboutFiles::Program(request) => program::check(&request, host),
    })
}

/// `{"ok": …}`, or `{"error": sentence}` for a request that cannot be met.
fn reply<R: DeserializeOwned>(request: &[u8], answer: impl FnOnce(R) -> Result<Value, Failure>) -> String {
    match serde_json::from_slice(request).map_err(Failure::from).and_then(answer) {
        Ok(answer) => Value::from_iter([("ok", answer)]),
        Err(failure) => json!({"error": format!("{}.", capitalised(failure.to_string().trim_end_matches('.')))}),
    }
    .to_string()
}
