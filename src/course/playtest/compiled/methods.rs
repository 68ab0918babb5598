//! Calls the methods of a cavern over the whole board.
//!
//! The assignment leaves it open where coordinates start and in what order they come. So each method is held to
//! several `Convention`s, and is right if it keeps to one. A wrong call is named from the one that it is closest to.

use rustc_hash::FxHashMap;

use super::diagnosis::Trouble;
use super::game::Built;
use crate::course::playtest::check::Check;
use crate::course::playtest::fault::{Fault, FaultKind, Outcome};
use crate::course::playtest::machine::File;
use crate::formats::code::{Method, Signature};
use crate::game::engine::Stream;
use crate::game::model::{Cavern, Cell, Heading};
use crate::text::{cause, count, join};

/// The ways that several pieces are dealt, for each cell that the player may be on.
const DEALS: usize = 10;
const MOST_CELLS: usize = 100;

/// One way to read a method's arguments, as the calls that test it.
struct Convention {
    /// What is added to a row or a column that counts from 1.
    shift: i32,
    /// The arguments of each call, and the right answer.
    calls: Vec<(String, bool)>,
    /// The key for right leads to a lower column.
    is_mirrored: bool,
}

/// How well a method kept to a convention.
struct Score<'c> {
    convention: &'c Convention,
    /// Each with the letter of its answer.
    wrong: Vec<(&'c str, char)>,
}

type Answers<'c> = FxHashMap<(&'c str, &'c str), char>;

pub(super) fn check(built: &Built<'_>) -> [(Check, Outcome); 2] {
    let mut keys = Ok(None);
    [(Check::Methods, call_all(built, &mut keys)), (Check::Keys, keys)]
}

/// What `canMove` shows of the keys goes into `keys`.
fn call_all(built: &Built<'_>, keys: &mut Outcome) -> Outcome {
    let (code, cavern) = (built.code, built.code.cavern());
    let callable = |asked: Signature| Some((asked, code.methods().find(|it| asked.can_call(*it))?));
    let mut tested: Vec<_> =
        Signature::all(&cavern).into_iter().filter(|it| it.numbers() > 0).filter_map(callable).collect();
    // Only `canMove` shows where the board lies.
    tested.sort_by_key(|(asked, _)| asked.name != "canMove");
    let tested: Vec<_> = tested.into_iter().map(|(asked, method)| (method, conventions(asked, &cavern))).collect();
    if tested.is_empty() {
        return Ok(None);
    }
    let answers = ask(built, &tested)?;
    let (mut shift, mut faults, mut right, mut calls) = (None, Vec::new(), Vec::new(), 0);
    for (method, conventions) in &tested {
        let possible = conventions.iter().filter(|it| shift.is_none_or(|shift| it.shift == shift));
        let scores = possible.map(|convention| Score::of(*method, convention, &answers));
        let Some(best) = scores.min_by_key(|score| score.wrong.len()) else { continue };
        if method.name() == "canMove" && best.wrong.is_empty() {
            shift = Some(best.convention.shift);
            *keys = check_keys(best.convention, &cavern).map_err(|fault| fault.within(Some(line_of(built, *method))));
        }
        calls += best.convention.calls.len();
        match best.fault(built, *method) {
            Some(fault) => faults.push((method.name(), fault)),
            None => right.push(format!("`{}`", method.name())),
        }
    }
    faults.sort_by_key(|(_, fault)| !fault.is_sure);
    let others: Vec<_> = faults.iter().skip(1).filter(|it| it.1.is_sure).map(|(name, _)| format!("`{name}`")).collect();
    let Some((_, mut fault)) = faults.into_iter().next() else {
        return Ok(Some(format!("{} answered {} rightly", join(right, "and"), count(calls, "call"))));
    };
    if !others.is_empty() {
        fault.detail = format!("{}. There are wrong answers from {} too", fault.detail, join(others, "and"));
    }
    Err(fault)
}

fn ask<'c>(built: &Built<'_>, tested: &'c [(Method<'c>, Vec<Convention>)]) -> Result<Answers<'c>, Fault> {
    let (mut asked, mut answers, mut lines) = (Vec::new(), Answers::default(), String::new());
    for (method, conventions) in tested {
        let class = method.class(built.code);
        for (arguments, _) in conventions.iter().flat_map(|it| &it.calls) {
            if answers.insert((method.name(), arguments), '?').is_none() {
                asked.push((method.name(), arguments.as_str()));
                lines.extend([&class, " ", method.name(), " ", &arguments.replace(',', ""), "\n"]);
            }
        }
    }
    let unsure = |why: String| Fault::new(format!("the methods could not be called: {why}"), false, String::new());
    let running = built.start_with(1, Some(File { path: ".calls".into(), bytes: lines.into() }));
    let game = running.map_err(|error| unsure(cause(&error)))?.game;
    let letters = game.opening.lines().find_map(|line| line.strip_prefix("answers: "));
    let Some(letters) = letters.filter(|letters| letters.len() == asked.len()) else {
        let trouble = Trouble::of(&game, built).map(|it| it.fault(&game, built).detail.clone());
        return Err(unsure(trouble.unwrap_or_else(|| "the program ended first".into())));
    };
    answers.extend(asked.into_iter().zip(letters.chars()));
    Ok(answers)
}

impl<'c> Score<'c> {
    /// A method that asks the player something has not answered, and is not held to an answer.
    fn of(method: Method<'c>, convention: &'c Convention, answers: &Answers<'c>) -> Self {
        let answered = convention
            .calls
            .iter()
            .map(|(call, right)| (call.as_str(), answers[&(method.name(), call.as_str())], *right));
        let wrong = answered.filter(|&(_, letter, right)| letter != 'A' && letter != if right { 'T' } else { 'F' });
        Self { convention, wrong: wrong.map(|(call, letter, _)| (call, letter)).collect() }
    }

    fn fault(&self, built: &Built<'_>, method: Method<'_>) -> Option<Fault> {
        let (&(arguments, letter), name) = (self.wrong.first()?, method.name());
        let is_right_to_say_yes = self.convention.calls.iter().any(|(call, right)| call == arguments && *right);
        let refusals = self.wrong.iter().filter(|(_, letter)| *letter != 'T').count();
        let knows_no_key = name == "canMove" && refusals >= self.convention.calls.iter().filter(|it| it.1).count();
        let does = match letter {
            'T' => "returns true",
            'F' => "returns false",
            _ => "throws an exception",
        };
        let detail = format!("`{name}({arguments})` {does}, and should return {is_right_to_say_yes}");
        let doubt = match letter {
            '?' => Some(format!("`{name}` could not be called by itself")),
            _ if knows_no_key => Some(format!(
                "`{name}` refuses every key, so it may take other letters, or need a board that is made later"
            )),
            _ if !built.code.is_pure(method) => Some(format!("{detail}. But it reads a field that the game changes")),
            _ => None,
        };
        let help = match name {
            "canMove" => "A step is allowed only if the cell that it leads to is inside the diamond.",
            "isTreasure" => "Treasure lies where the row and the column are both odd.",
            _ => "Compare both of the player's coordinates with both of each piece's, and check each pair of names.",
        };
        let origin = match self.convention.shift {
            0 => "1",
            -1 => "0",
            _ => "the centre",
        };
        let help = if matches!(name, "canMove" | "isTreasure") {
            format!("{help} This call counts rows and columns from {origin}, which fits your method best.")
        } else {
            help.into()
        };
        let fault = Fault::new(doubt.clone().unwrap_or(detail), doubt.is_none(), String::new());
        Some(fault.with_help(help).within(Some(line_of(built, method))))
    }
}

fn line_of(built: &Built<'_>, method: Method<'_>) -> (usize, u32) {
    let place = method.place();
    (place.file, built.code.files[place.file].source.line_of(place.span.start) as u32)
}

fn check_keys(convention: &Convention, cavern: &Cavern) -> Outcome {
    let [own, assigned] = [cavern, &Cavern::default()].map(|it| [Heading::Right, Heading::Left].map(|way| it.key(way)));
    let [right, left] = if convention.is_mirrored { [own[1], own[0]] } else { own };
    if [left, right] != assigned {
        return Ok(Some(format!("`{right}` moves right and `{left}` moves left")));
    }
    let detail =
        format!("`{left}` moves left and `{right}` moves right, and the assignment has them the other way round");
    let fault = Fault::new(detail, true, String::new()).of_kind(FaultKind::Advice);
    Err(fault.with_help("Swap the two keys, unless your instructor allows this."))
}

/// The likeliest come first, which settles a tie.
fn conventions(asked: Signature, cavern: &Cavern) -> Vec<Convention> {
    let mut all = Vec::new();
    for shift in [0, -1, -cavern.radius - 1] {
        let numbers = |cell: Cell| [cell.row + shift, cell.column + shift];
        let mut add = |is_mirrored, calls| all.push(Convention { shift, calls, is_mirrored });
        match asked.name {
            "canMove" => {
                for way in 0..16 {
                    let [is_mirrored, is_upside_down, is_turned, is_capital] = [1, 2, 4, 8].map(|bit| way & bit != 0);
                    let call = |(cell, heading): (Cell, Heading)| {
                        let step = Cell { row: 0, column: 0 }.toward(heading);
                        let sign = |is_reversed| if is_reversed { -1 } else { 1 };
                        let (down, across) = (step.row * sign(is_upside_down), step.column * sign(is_mirrored));
                        let (down, across) = if is_turned { (across, down) } else { (down, across) };
                        let key = cavern.key(heading);
                        let key = if is_capital { key.to_ascii_uppercase() } else { key };
                        let to = Cell { row: cell.row + down, column: cell.column + across };
                        (format!("{}, '{key}'", listed(numbers(cell))), cavern.contains(to))
                    };
                    add(
                        is_mirrored,
                        cells(cavern)
                            .into_iter()
                            .flat_map(|cell| Heading::ALL.map(|it| (cell, it)))
                            .map(call)
                            .collect(),
                    );
                }
            }
            "isTreasure" => {
                let (same_cells, own_odd) =
                    (|cell: Cell| cell.is_treasure(), |cell| numbers(cell).iter().all(|n| n % 2 != 0));
                for has_treasure in [&same_cells as &dyn Fn(Cell) -> bool, &own_odd] {
                    add(
                        false,
                        cells(cavern).into_iter().map(|cell| (listed(numbers(cell)), has_treasure(cell))).collect(),
                    );
                }
            }
            _ => {
                let orders = [Order::Pairs, Order::RowsThenColumns, Order::PlayerApart];
                for (order, is_player_first) in orders.into_iter().flat_map(|it| [(it, false), (it, true)]) {
                    let call = |(pieces, player): (Vec<Cell>, Cell)| {
                        let pairs: Vec<_> = pieces.iter().map(|&cell| numbers(cell)).collect();
                        (listed(order.arguments(&pairs, numbers(player), is_player_first)), pieces.contains(&player))
                    };
                    add(false, meetings(asked.pieces, cavern).into_iter().map(call).collect());
                }
            }
        }
    }
    all
}

/// How the coordinates of several pieces and the player follow each other.
#[derive(Clone, Copy)]
enum Order {
    Pairs,
    RowsThenColumns,
    /// The pieces' rows and then their columns, with the player's pair before or after.
    PlayerApart,
}

impl Order {
    fn arguments(self, pieces: &[[i32; 2]], player: [i32; 2], is_player_first: bool) -> Vec<i32> {
        let grouped =
            |pairs: &[[i32; 2]]| -> Vec<i32> { (0..2).flat_map(|axis| pairs.iter().map(move |it| it[axis])).collect() };
        let player = [player];
        let parts: [&[[i32; 2]]; 2] = if is_player_first { [&player, pieces] } else { [pieces, &player] };
        match self {
            Self::Pairs => parts.concat().into_flattened(),
            Self::RowsThenColumns => grouped(&parts.concat()),
            Self::PlayerApart => parts.map(grouped).concat(),
        }
    }
}

/// All of them, or an even sample of a large board.
fn cells(cavern: &Cavern) -> Vec<Cell> {
    let all: Vec<Cell> = cavern.cells().collect();
    let step = all.len().div_ceil(MOST_CELLS);
    all.into_iter().step_by(step).collect()
}

/// Places for the pieces, each with a place for the player.
fn meetings(pieces: usize, cavern: &Cavern) -> Vec<(Vec<Cell>, Cell)> {
    let (mut chance, mut all) = (Stream::new(0), Vec::new());
    for _ in 0..DEALS {
        let mut free: Vec<Cell> = cavern.free_cells().collect();
        let dealt: Vec<Cell> =
            (0..pieces.min(free.len())).map(|_| free.swap_remove(chance.below(free.len()))).collect();
        let players = cells(cavern).into_iter().filter(|cell| !dealt.contains(cell));
        all.extend(dealt.iter().copied().chain(players).map(|player| (dealt.clone(), player)));
    }
    all
}

fn listed(numbers: impl IntoIterator<Item = i32>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::Order;

    #[test]
    fn the_player_may_stand_apart_from_the_rows_and_columns_of_the_pieces() {
        let arguments = |order: Order, is_first| order.arguments(&[[1, 2], [3, 4]], [8, 9], is_first);
        assert_eq!(arguments(Order::Pairs, false), [1, 2, 3, 4, 8, 9]);
        assert_eq!(arguments(Order::RowsThenColumns, true), [8, 1, 3, 9, 2, 4]);
        assert_eq!(arguments(Order::PlayerApart, false), [1, 3, 2, 4, 8, 9]);
        assert_eq!(arguments(Order::PlayerApart, true), [8, 9, 1, 3, 2, 4]);
    }
}
