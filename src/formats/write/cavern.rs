//! A cavern as YAML, with every setting stated.

use crate::formats::yaml::quote;
use crate::game::model::{Cavern, Design, Heading};

pub(crate) fn cavern(design: &Design, cavern: &Cavern) -> String {
    let prose =
        [("author", &design.author), ("theme", &design.theme), ("story", &design.story), ("goal", &design.goal)];
    let prose = prose.into_iter().filter_map(|(key, text)| Some(format!("{key}: {}", quote(text.as_ref()?))));
    let keys =
        Heading::NAMES.iter().zip(cavern.keys).map(|(name, key)| format!("    {name}: {}", quote(&key.to_string())));
    let Cavern { radius, start, dragons, traps, treasure_amount, guesses, hints, trap_loss, .. } = cavern;
    let Cavern { bribe_min, bribe_max, bribe_reward, bribe_penalty, .. } = cavern;
    let settings = [
        format!("cavern:\n  radius: {radius}\n  start: [{}, {}]", start.row, start.column),
        format!("  dragons: {dragons}\n  traps: {traps}\n  trap: {{loss: {trap_loss}}}"),
        format!("  treasure: {{amount: {treasure_amount}, guesses: {guesses}, hints: {hints}}}"),
        format!("  bribe: {{min: {bribe_min}, max: {bribe_max}, reward: {bribe_reward}, penalty: {bribe_penalty}}}"),
        "  keys:".into(),
    ];
    let head = format!("kind: cavern\ntitle: {}", quote(&design.title));
    [head].into_iter().chain(prose).chain(settings).chain(keys).map(|line| line + "\n").collect()
}
