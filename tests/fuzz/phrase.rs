//! Any two lines, read as a condition and an effect.

#![no_main]

mod checks;

const QUEST: &str = "
kind: quest
start: Hall
flags: [lit]
counters: {air: {start: 3, max: 5, lose_at: 0}, cost: {start: 1, min: -1, max: 2}}
random: {cure: [Lamp, Old Key], n: [1, d4]}
limits: {carry: 1, turns: 6}
rooms:
  Hall: {items: [Lamp, Old Key], north: Café}
  Café:
    actions:
      - {name: leave, when: lit, do: win}
";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (when, effect) = text.split_once('\n').unwrap_or((text, text));
    let action = serde_json::json!({"name": "try it", "when": when, "do": effect});
    checks::hold_for("quest.yaml", format!("{QUEST}      - {action}\n").as_bytes());
});
