//! A game in progress, played again from its seed and all the lines typed so far.

use serde_json::{Value, json};

use super::input::{Failure, TIPS};
use super::map::Map;
use crate::game::model::Design;
use crate::output::play::{Awaiting, Options, ReplyLine, Session, Tone};

/// The reply to the last line, or the opening where there is none.
pub(super) fn play(design: &Design, seed: u64, lines: &[String]) -> Result<Value, Failure> {
    // The page has buttons in place of a menu.
    let options = Options { menu: false, ..Options::new(design.kind, seed, TIPS) };
    let (mut session, opening) = Session::start(design, options).ok_or(Failure::CannotDeal)?;
    let reply = lines.iter().fold(opening, |_, line| session.respond(line));
    let (scene, map) = (session.scene(), Map::for_play(design, seed));
    let line = |line: &ReplyLine| json!({"tone": tone_name(line.tone), "text": line.text});
    let choices = scene.choices.iter().map(|(label, line)| json!({"label": label, "line": line}));
    Ok(json!({
        "reply": reply.lines().iter().map(line).collect::<Vec<_>>(),
        "status": session.status().name(),
        "hasQuit": session.awaiting() == Awaiting::Exit,
        "wantsGuess": session.awaiting() == Awaiting::Guess,
        "turn": session.snapshot(&reply).turn,
        "here": map.name_of(scene.here).to_owned(),
        "bag": scene.bag,
        "choices": choices.collect::<Vec<_>>(),
        "map": map.explored(&scene, design.world().is_none()),
    }))
}

fn tone_name(tone: Tone) -> &'static str {
    match tone {
        Tone::Prose => "prose",
        Tone::Title => "title",
        Tone::Heading => "heading",
        Tone::Status => "status",
        Tone::Aside => "aside",
        Tone::Refusal => "refusal",
        Tone::Victory => "victory",
        Tone::Defeat => "defeat",
        Tone::Drawing => "drawing",
    }
}
