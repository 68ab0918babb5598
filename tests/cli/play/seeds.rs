//! What a seed deals, which no release may change.
//!
//! The values come from a separate implementation of `SplitMix64` and xoshiro256++, not from this program's output.

use super::cavern::whole_board;
use super::{Table, assert_says, text};

#[test]
fn draws_dice_and_branches_are_pinned() {
    let table = Table::new(
        "
        goal: $metal on $day
        start: A
        random: {metal: [Gold, Iron, Lead, Tin, Zinc], day: [Mon, Tue, Wed]}
        counters: {total: {max: 1000}}
        rooms:
          A:
            actions:
              - {name: big, do: total = d1000}
              - {name: three, do: total = 3d6}
              - {name: spin, roll: [{say: a}, {odds: 2, say: b}, {odds: 3, say: c}]}
        ",
    );
    let deals = [
        (0, "Iron on Mon", [591, 166, 12], "accbacaccb"),
        (1, "Tin on Wed", [873, 236, 14], "bcbcbccbcc"),
        (42, "Gold on Wed", [551, 733, 9], "cbbbbababc"),
        (u64::MAX, "Tin on Wed", [718, 594, 9], "cbccbaccab"),
    ];
    for (seed, draw, totals, branches) in deals {
        let states = table.play(seed, &format!("big; big; three{}", "; spin".repeat(10)));
        assert_says(&states[0], draw);
        for (state, total) in states[1..].iter().zip(totals) {
            assert_says(state, &format!("now {total})"));
        }
        assert_eq!(states[4..].iter().map(|state| &text(state)[..1]).collect::<String>(), branches);
    }
}

#[test]
fn cavern_boards_are_pinned() {
    let boards = [
        (0, ". D.. .$.$D ...T.DT D$C$. D.T E"),
        (1, ". .DD T$.$. .E.TDTD D$.$. ..C ."),
        // The first deal of this seed is thrown away, since its cliff cuts off the escape.
        (5, "D TD. C$E$D .D....T .$.$. DT. ."),
        (u64::MAX, "D ..E D$.$C ..T.T.T D$.$. DD. ."),
    ];
    let table = Table::new("kind: cavern");
    for (seed, board) in boards {
        assert_eq!(whole_board(&table.last(seed, "quit")).join(" "), board, "seed {seed}");
    }
}

#[test]
fn bribes_and_riddles_are_pinned() {
    let states = Table::new("kind: cavern").play(0, "a; s; a; 1000; d; a; 1000; d");
    assert_says(&states[2], "a bribe of 59.");
    assert_says(&states[4], "it was 9190.");
    assert_says(&states[5], "a bribe of 16.");
    assert_says(&states[7], "it was 6760.");
    assert_says(&states[8], "a bribe of 23.");
}
