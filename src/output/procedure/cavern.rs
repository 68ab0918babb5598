//! The procedures of the dragon cavern, in terms of the named parts that its assignment asks for.

use super::{Procedure, Step, change, either, ending, output, say, when};
use crate::game::model::{Cavern, Heading};
use crate::text::{count, join};

const TREASURE: &str = "Get an Item";
const DRAGON: &str = "Meet a Dragon";
const TRAP: &str = "Spring a Trap";

pub(super) fn procedures(cavern: &Cavern) -> Vec<Procedure> {
    vec![moving(cavern), treasure(cavern), dragon(cavern), trap(cavern), deal(cavern)]
}

fn moving(cavern: &Cavern) -> Procedure {
    let keys = Heading::ALL.map(|heading| format!("{} ({})", cavern.key(heading), heading.name()));
    let step = vec![change("SET the location TO the next cell in that direction")];
    let inside = either("can_move(location, direction)", step, vec![say("You can't go that way.")]);
    let asking = vec![
        Step::Input("a key".into()),
        either(format!("the key is {}", join(keys, "or")), vec![inside], vec![output("the keys that move")]),
    ];
    let call = |title: &str| vec![Step::Call(title.into())];
    let escape = vec![output("the points and the whole board"), ending(true)];
    let cliff = vec![change("SET the treasure TO 0"), output("the whole board"), ending(false)];
    let cells = [
        ("is_dragon(location)", call(DRAGON)),
        ("is_trap(location)", call(TRAP)),
        ("is_treasure(location)", call(TREASURE)),
        ("is_escape_exit(location)", escape),
        ("is_cliff_exit(location)", cliff),
    ];
    let steps = vec![
        Step::Repeat(asking, "the player has moved".into()),
        Step::If(cells.map(|(test, steps)| (test.to_owned(), steps)).into(), Vec::new()),
        output("the location, treasure, dragons visited and points"),
    ];
    let purpose = format!("Asks for a key until the player has moved. The location starts as {}.", cavern.start);
    Procedure::new("move", "Move Between Rooms", purpose, steps)
}

fn treasure(cavern: &Cavern) -> Procedure {
    let right =
        vec![change(format!("ADD {} TO the treasure", cavern.treasure_amount)), change("MARK the pile as taken")];
    let verdict = if cavern.hints { output("whether the number is higher or lower") } else { say("Wrong.") };
    let wrong = vec![change("SUBTRACT 1 FROM the guesses left"), verdict];
    let guessing = vec![
        Step::Input("a guess".into()),
        either(
            "the guess has four digits",
            vec![either("the guess is the number", right, wrong)],
            vec![say("Guess from 1000 to 9999.")],
        ),
    ];
    let riddle = vec![
        change("SET the number TO generate_4_digit_num()"),
        change(format!("SET the guesses left TO {}", cavern.guesses)),
        Step::Repeat(guessing, "the pile is taken, or no guess is left".into()),
    ];
    let purpose =
        "The cavern's items are its piles of treasure. A pile not taken may be tried again on the next entry.";
    Procedure::new("get-item", TREASURE, purpose, vec![when("the pile is still here", riddle)])
}

fn dragon(cavern: &Cavern) -> Procedure {
    let reward = change(format!("ADD {} TO the points", cavern.bribe_reward));
    let paid = vec![change("SUBTRACT the bribe FROM the treasure"), reward];
    let short = vec![change(format!("SUBTRACT {} FROM the points", cavern.bribe_penalty))];
    let steps = vec![
        change("MARK this dragon as visited"),
        change(format!("SET the bribe TO a random number from {} to {}", cavern.bribe_min, cavern.bribe_max)),
        output("the bribe"),
        either("the treasure is at least the bribe", paid, short),
    ];
    Procedure::new("dragon", DRAGON, "A dragon demands a bribe on every entry. Points may go below 0.", steps)
}

fn trap(cavern: &Cavern) -> Procedure {
    let loss = cavern.trap_loss;
    let steps = vec![
        either(
            format!("the treasure is at least {loss}"),
            vec![change(format!("SUBTRACT {loss} FROM the treasure"))],
            vec![change("SET the treasure TO 0")],
        ),
        output("the treasure lost"),
    ];
    Procedure::new("trap", TRAP, "A trap takes treasure on every entry.", steps)
}

fn deal(cavern: &Cavern) -> Procedure {
    let place = |pieces: String| change(format!("MOVE {pieces} TO free cells, picked at random"));
    let dealing = vec![
        change("SET the free cells TO all but the start and the treasure"),
        place(format!("{} and {}", count(cavern.dragons, "dragon"), count(cavern.traps, "trap"))),
        place("the escape and the cliff".into()),
    ];
    let steps = vec![
        change("ADD a pile TO each cell whose row and column are both odd"),
        Step::Repeat(dealing, "the escape can be reached without crossing the cliff".into()),
        change(format!("SET the location TO {}, and the treasure and points TO 0", cavern.start)),
    ];
    Procedure::new("deal", "Set Up the Board", "Runs once, before play. No two pieces share a cell.", steps)
}
