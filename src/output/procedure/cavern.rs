//! The procedures of the dragon cavern: the assignment's seven methods, and the program that uses them.

use super::{Procedure, Step, call, change, either, ending, input, output, say, when};
use crate::game::model::{Cavern, Heading};
use crate::text::{count, join};

const PLAYER: &str = "xPlayer, yPlayer";
const MOVE: &str = "move";
const TREASURE: &str = "tryForTreasure";
const DRAGON: &str = "bribeDragon";
const TRAP: &str = "springTrap";
const DEAL: &str = "deal";

pub(super) fn procedures(cavern: &Cavern) -> Vec<Procedure> {
    let odd = "xPlayer and yPlayer are both odd".to_owned();
    let assigned = [
        main(cavern),
        is_one_of("dragon", "isDragon", cavern.dragons),
        is_one_of("trap", "isTrap", cavern.traps),
        function(
            "is-treasure",
            "isTreasure",
            PLAYER,
            "Whether the player stands where treasure lies.",
            vec![answer(odd)],
        ),
        is_exit("escape", "isEscapeExit"),
        is_exit("cliff", "isCliffExit"),
        can_move(cavern),
        riddle(cavern),
    ];
    let others = [moving(cavern), treasure(cavern), dragon(cavern), trap(cavern), deal(cavern)];
    assigned.map(Procedure::assigned).into_iter().chain(others).collect()
}

fn function(stem: &str, name: &str, parameters: &str, purpose: &str, steps: Vec<Step>) -> Procedure {
    Procedure { parameters: Some(parameters.into()), ..Procedure::new(stem, name, purpose, steps) }
}

fn answer(condition: String) -> Step {
    either(condition, vec![Step::Return(Some(true))], vec![Step::Return(Some(false))])
}

fn main(cavern: &Cavern) -> Procedure {
    let keys = Heading::ALL.map(|heading| format!("{} ({})", cavern.key(heading), heading.name()));
    let arms = vec![
        (format!("canMove({PLAYER}, direction)"), vec![call(MOVE)]),
        ("the direction is not \"quit\"".into(), vec![say("You can't go that way.")]),
    ];
    let round = vec![
        output("the location, treasure, dragons visited and points"),
        say(format!("Enter {}, or quit.", keys.join(", "))),
        input("the direction"),
        Step::If(arms, Vec::new()),
    ];
    let steps = vec![
        call(DEAL),
        change(format!("SET ({PLAYER}) TO {}", cavern.start)),
        change("SET the treasure TO 0"),
        change("SET the points TO 0"),
        Step::Repeat(round, "the direction is \"quit\"".into()),
        output("the whole board"),
    ];
    let purpose = "The game loop. It runs until the player quits, or until move reaches STOP at one of the two exits. \
                   Throughout, x is a row and y is a column, and both count from 1.";
    Procedure::new("main", "main", purpose, steps)
}

/// As the assignment has them, with a pair of parameters for each piece.
fn is_one_of(piece: &str, name: &str, pieces: usize) -> Procedure {
    let pairs = |form: fn(usize) -> String| match pieces {
        0..=5 => (1..=pieces).map(form).collect(),
        _ => vec![form(1), "…".into(), form(pieces)],
    };
    let parameters = [pairs(|n| format!("x{n}, y{n}")), vec![PLAYER.into()]].concat().join(", ");
    let cells = join(pairs(|n| format!("(x{n}, y{n})")), "or");
    let step = if pieces == 0 { Step::Return(Some(false)) } else { answer(format!("({PLAYER}) is {cells}")) };
    let purpose = format!("Whether the player stands on a {piece}. It is given the cells of {}.", count(pieces, piece));
    function(&format!("is-{piece}"), name, &parameters, &purpose, vec![step])
}

fn is_exit(exit: &str, name: &str) -> Procedure {
    let purpose = format!("Whether the player stands on the {exit}, which is at (x, y).");
    let steps = vec![answer(format!("({PLAYER}) is (x, y)"))];
    function(&format!("is-{exit}-exit"), name, &format!("x, y, {PLAYER}"), &purpose, steps)
}

/// One step of a pair of variables in the direction that was typed.
fn stepping(cavern: &Cavern, [x, y]: [&str; 2], otherwise: Vec<Step>) -> Step {
    let arm = |heading| {
        let step = match heading {
            Heading::Up => format!("SUBTRACT 1 FROM {x}"),
            Heading::Down => format!("ADD 1 TO {x}"),
            Heading::Right => format!("ADD 1 TO {y}"),
            Heading::Left => format!("SUBTRACT 1 FROM {y}"),
        };
        (format!("the direction is \"{}\"", cavern.key(heading)), vec![change(step)])
    };
    Step::If(Heading::ALL.map(arm).into(), otherwise)
}

fn can_move(cavern: &Cavern) -> Procedure {
    let (radius, centre) = (cavern.radius, cavern.radius + 1);
    let steps = vec![
        change(format!("SET (x, y) TO ({PLAYER})")),
        stepping(cavern, ["x", "y"], Vec::new()),
        when(format!("(x, y) is ({PLAYER})"), vec![Step::Return(Some(false))]),
        answer(format!("|x - {centre}| + |y - {centre}| is at most {radius}")),
    ];
    let purpose = "Whether the direction is one of the four keys, and that step stays inside the cavern.";
    function("can-move", "canMove", &format!("{PLAYER}, direction"), purpose, steps)
}

fn riddle(cavern: &Cavern) -> Procedure {
    let asking_again = vec![say("That is not four digits."), input("the guess")];
    let mut guessing = vec![
        say("Guess the number, from 1000 to 9999."),
        input("the guess"),
        Step::While("the guess is not from 1000 to 9999".into(), asking_again),
        when("the guess is the number", vec![Step::Return(Some(true))]),
    ];
    if cavern.guesses > 1 {
        guessing.push(if cavern.hints { output("whether the number is higher or lower") } else { say("Wrong.") });
        guessing.push(change("SUBTRACT 1 FROM the guesses left"));
        let guesses = change(format!("SET the guesses left TO {}", cavern.guesses));
        guessing = vec![guesses, Step::Repeat(guessing, "the guesses left is 0".into())];
    }
    let drawing = vec![change("SET the number TO a random number from 1000 to 9999")];
    let steps = [drawing, guessing, vec![output("the number"), Step::Return(Some(false))]].concat();
    let purpose = "Draws a four-digit number, asks the player to guess it, and returns whether they did.";
    function("generate-4-digit-num", "generate4DigitNum", "", purpose, steps)
}

fn moving(cavern: &Cavern) -> Procedure {
    let escape = vec![say("You have escaped. You win!"), output("the points and the whole board"), ending(true)];
    let cliff = vec![
        change("SET the treasure TO 0"),
        say("You fall off the cliff. You lose."),
        output("the points and the whole board"),
        ending(false),
    ];
    let cells = vec![
        (format!("isDragon(the dragons' cells, {PLAYER})"), vec![call(DRAGON)]),
        (format!("isTrap(the traps' cells, {PLAYER})"), vec![call(TRAP)]),
        (format!("isEscapeExit(the escape's cell, {PLAYER})"), escape),
        (format!("isCliffExit(the cliff's cell, {PLAYER})"), cliff),
        (format!("isTreasure({PLAYER})"), vec![call(TREASURE)]),
    ];
    let steps = vec![stepping(cavern, ["xPlayer", "yPlayer"], Vec::new()), Step::If(cells, Vec::new())];
    Procedure::new("move", MOVE, "Takes one step, and meets whatever is in the new cell.", steps)
}

fn treasure(cavern: &Cavern) -> Procedure {
    let right = vec![
        change(format!("ADD {} TO the treasure", cavern.treasure_amount)),
        change("MARK this cell's pile as taken"),
        output("the treasure won"),
    ];
    let guessing = either("generate4DigitNum()", right, vec![say("The treasure stays locked.")]);
    let purpose = "A pile that is not won may be tried again on the next entry.";
    Procedure::new("get-item", TREASURE, purpose, vec![when("this cell's pile is not taken", vec![guessing])])
}

fn dragon(cavern: &Cavern) -> Procedure {
    let reward = change(format!("ADD {} TO the points", cavern.bribe_reward));
    let paid = vec![change("SUBTRACT the bribe FROM the treasure"), reward];
    let short = vec![change(format!("SUBTRACT {} FROM the points", cavern.bribe_penalty))];
    let steps = vec![
        change("MARK this cell's dragon as visited"),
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
    let steps = vec![Step::Repeat(dealing, "the escape can be reached without crossing the cliff".into())];
    Procedure::new("deal", DEAL, "Runs once, before play. No two pieces share a cell.", steps)
}
