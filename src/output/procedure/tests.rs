use super::*;
use crate::testing;

fn pseudocode(yaml: &str, stem: &str) -> String {
    let procedure = procedures(&testing::design(yaml), true).into_iter().find(|found| found.stem == stem).unwrap();
    procedure.pseudocode().iter().flat_map(|line| ["  ".repeat(line.depth), line.text.clone(), "\n".into()]).collect()
}

#[test]
fn a_pitch_names_its_own_directions_items_and_ending() {
    let yaml = "start: A\nvillain: {name: Rat, room: B}\nrooms: {A: {items: [Cup, Hat], exits: {up: B}}, B: }";
    let moving = pseudocode(yaml, "move");
    assert!(moving.contains("WHILE the direction is not north, south, east, west, up or down\n"), "{moving}");
    assert!(
        moving.contains("  IF the current room is B THEN\n      IF the inventory holds Cup and Hat THEN"),
        "{moving}"
    );

    let collecting = yaml.replace("room: B", "room: B, win: collect");
    assert!(!pseudocode(&collecting, "move").contains("is won"));
    assert!(pseudocode(&collecting, "get-item").contains("STOP: the game is won"));
}

#[test]
fn a_rule_runs_its_do_then_its_roll_then_its_then_and_nothing_after_an_ending() {
    let yaml = "
start: A
random: {cure: [Cup, Hat]}
counters: {air: {start: 5, lose_at: 0}}
rooms:
  A:
    items: [Cup, Hat]
    on_enter:
      - when: not has $cure
        once: true
        do: air -= d4
        roll: [{odds: 2, say: Try the $cure.}, {do: [lose, give Cup]}]
        then: [{when: air < 2, do: remove $cure}]";
    let expected = "\
BEGIN Enter a Room
  IF the current room is A and [cure] is not in the bag and this rule is not yet used THEN
    MARK this rule as used
    SUBTRACT a random number from 1 to 4 FROM air, down to 0
    CALL Check the Counters
    SET the roll TO a random number from 1 to 3
    IF the roll is at most 2 THEN
      OUTPUT \"Try the [cure].\"
    ELSE
      OUTPUT \"You lose.\"
      STOP: the game is lost
    END IF
    IF air is under 2 THEN
      REMOVE [cure] FROM the game
    END IF
  END IF
END
";
    assert_eq!(pseudocode(yaml, "enter-room"), expected);
}

#[test]
fn every_call_names_a_procedure_of_the_same_design() {
    let designs = ["quests", "relics", "maps"].into_iter().flat_map(testing::cases).map(|(_, design)| design);
    for design in designs.chain([testing::design("kind: cavern")]) {
        for spoilers in [true, false] {
            let procedures = procedures(&design, spoilers);
            for line in procedures.iter().flat_map(Procedure::pseudocode) {
                let Some(title) = line.text.strip_prefix("CALL ") else { continue };
                assert!(procedures.iter().any(|procedure| procedure.title == title), "{}: {title}", design.title);
            }
        }
    }
}

#[test]
fn a_lock_is_named_by_its_keys_or_by_what_it_needs() {
    let world = testing::world(
        "
start: A
flags: [open]
rooms:
  A: {item: Key, exits: {east: {to: B, when: has key}, west: {to: C, when: [has Key, open]}}}
  B:
  C:",
    );
    let locks = world.rooms[world.start].exits.iter().map(|exit| Words(&world).brief(&exit.when));
    assert_eq!(locks.collect::<Vec<_>>(), ["Key", "Key, if open"]);
}

#[test]
fn a_lock_names_both_of_its_sides_and_says_why_it_is_shut() {
    let yaml = "start: A\nrooms: {A: {item: Key, east: {to: B, when: has Key, blocked: It is bolted.}}, B: }";
    let expected = "\
  IF the exit goes east from A or west from B THEN
    IF Key is in the bag THEN
      SET the exit TO unlocked
    ELSE
      OUTPUT \"It is bolted.\"
      SET the exit TO locked";
    let locks = pseudocode(yaml, "locks");
    assert!(locks.contains(expected), "{locks}");
}

#[test]
fn no_word_or_quotation_mark_is_doubled() {
    let yaml = r#"
kind: quest
start: A
types: {boiler room: {actions: [{name: 'say "hi"', say: '"Hello."', then: {say: '"Go," he says.'}}]}}
rooms: {A: {type: boiler room}}"#;
    let actions = pseudocode(yaml, "actions");
    for line in [r#"IF the choice is "say 'hi'" in any boiler room THEN"#, r#"T "Hello.""#, r#""'Go,' he says.""#] {
        assert!(actions.contains(line), "{actions}");
    }
}

#[test]
fn main_leads_to_every_procedure() {
    let designs = ["quests", "maps"].into_iter().flat_map(testing::cases).map(|(_, design)| design);
    for design in designs.chain([testing::design("kind: cavern")]) {
        let procedures = procedures(&design, true);
        assert_eq!(procedures[0].with_callees(&procedures).len(), procedures.len(), "{}", design.title);
    }
}
