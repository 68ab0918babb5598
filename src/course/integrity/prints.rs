//! A piece of work as sets of hashes, which is all that is kept to compare it with the others.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::tokens::{self, Token};
use crate::formats::{Source, table};
use crate::game::model::{Description, Design, Villain};
use crate::text::name_key;

/// The tokens in one print of code: two or three lines.
const CODE_RUN: usize = 9;
const PROSE_RUN: usize = 4;
/// Of more prints, those with the lowest hashes are kept, which are the same ones in a copy.
const MOST_PRINTS: usize = 4_000;

/// A way in which two pieces of work can be alike. The shape of a map is none, since many honest maps share theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Aspect {
    Code,
    /// Of rooms, items and the villain.
    Names,
    /// The story and the descriptions.
    Wording,
}

impl Aspect {
    pub const ALL: [Self; 3] = [Self::Code, Self::Names, Self::Wording];
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Print {
    pub hash: u32,
    /// The first and the last line of the code that it stands for.
    pub lines: [u16; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Prints {
    /// For each [`Aspect`], in the order of their hashes, and each hash once.
    pub(super) sets: [Vec<Print>; 3],
    /// The same for work that differs only in comments, layout and the names of variables.
    pub(super) whole: u64,
}

impl Prints {
    pub fn of(source: &Source, design: Option<&Design>) -> Self {
        let tokens = tokens::of(source);
        let (names, prose) = design.map(|design| (names_in(design), prose_in(design))).unwrap_or_default();
        let sets = [code_prints(&tokens), name_prints(&names), prose_prints(&prose)].map(as_set);
        let nameless =
            tokens.iter().map(|&(token, _)| if let Token::Name(_) = token { Token::Name("") } else { token });
        let rest = design.filter(|_| tokens.is_empty()).map(|design| rest_of(source, design));
        let whole = (nameless.collect::<Vec<_>>(), names, prose, rest);
        Self { sets, whole: FxBuildHasher.hash_one(whole) }
    }

    pub(super) fn of_names(names: &[&str]) -> Self {
        Self { sets: [Vec::new(), as_set(name_prints(names)), Vec::new()], whole: 0 }
    }

    /// Designs from one theme share most of their words. Mixed with the whole, those still show a plain copy.
    pub(super) fn keep_only_as_a_whole(&mut self, aspects: [Aspect; 2]) {
        for aspect in aspects {
            let mixed = self.set(aspect).iter().map(|own| print((own.hash, self.whole), [0; 2]));
            self.sets[aspect as usize] = as_set(mixed.collect());
        }
    }

    pub(super) fn set(&self, aspect: Aspect) -> &[Print] {
        &self.sets[aspect as usize]
    }

    pub(super) fn has(&self, aspect: Aspect, hash: u32) -> bool {
        self.set(aspect).binary_search_by_key(&hash, |print| print.hash).is_ok()
    }

    /// The share of a handout's prints that are in this work, in hundredths.
    pub(super) fn percent_of(&self, handout: &Self, aspect: Aspect) -> usize {
        let found = handout.set(aspect).iter().filter(|print| self.has(aspect, print.hash)).count();
        (100 * found).checked_div(handout.set(aspect).len()).unwrap_or(0)
    }
}

pub(super) fn names_in(design: &Design) -> Vec<&str> {
    let Some(world) = design.world() else { return Vec::new() };
    let villain = world.villain.iter().map(|it| &it.name).filter(|name| *name != Villain::UNNAMED);
    let (rooms, items) = (world.rooms.iter().map(|it| &it.name), world.items.iter().map(|it| &it.name));
    rooms.chain(items).chain(villain).map(String::as_str).collect()
}

/// All else that tells two designs apart: the words of one in YAML without its comments, or the exits of a drawing.
fn rest_of<'s>(source: &'s Source, design: &'s Design) -> Vec<&'s str> {
    if *source.format == table::YAML {
        let words = |line| str::split_whitespace(line).take_while(|word| !word.starts_with('#'));
        return source.text.lines().flat_map(words).collect();
    }
    let Some(world) = design.world() else { return vec![&design.title] };
    world.exits().flat_map(|(_, exit)| [exit.direction.name(), &world.rooms[exit.to].name]).collect()
}

fn prose_in(design: &Design) -> Vec<&str> {
    let descriptions = design.world().into_iter().flat_map(|world| {
        world.rooms.iter().map(|it| &it.description).chain(world.items.iter().map(|it| &it.description))
    });
    let own = [&design.theme, &design.story, &design.goal].into_iter().filter_map(Option::as_deref);
    own.chain(descriptions.flat_map(Description::texts)).collect()
}

fn print(of: impl Hash, lines: [usize; 2]) -> Print {
    let hash = FxBuildHasher.hash_one(of);
    Print { hash: (hash ^ (hash >> 32)) as u32, lines: lines.map(|line| u16::try_from(line).unwrap_or(u16::MAX)) }
}

fn as_set(mut prints: Vec<Print>) -> Vec<Print> {
    prints.sort_by_key(|print| print.hash);
    prints.dedup_by_key(|print| print.hash);
    prints.truncate(MOST_PRINTS);
    prints.shrink_to_fit();
    prints
}

fn name_prints(names: &[&str]) -> Vec<Print> {
    names.iter().map(|name| print(words(name).concat().trim_start_matches("the"), [0; 2])).collect()
}

fn prose_prints(texts: &[&str]) -> Vec<Print> {
    let runs = |text: &&str| words(text).windows(PROSE_RUN).map(|run| print(run, [0; 2])).collect::<Vec<_>>();
    texts.iter().flat_map(runs).collect()
}

fn words(text: &str) -> Vec<String> {
    name_key(text).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A name counts by how far back it last stood in the run. So renaming changes nothing, and yet `a = a + b` is not
/// `a = b + c`.
fn code_prints(tokens: &[(Token<'_>, usize)]) -> Vec<Print> {
    let of_run = |run: &[(Token<'_>, usize)]| {
        let shape: [_; CODE_RUN] = std::array::from_fn(|at| match run[at].0 {
            name @ Token::Name(_) => (Token::Name(""), run[..at].iter().rposition(|(other, _)| *other == name)),
            Token::Literal(_) => (Token::Literal(""), None),
            other => (other, None),
        });
        print(shape, [run[0].1, run[CODE_RUN - 1].1])
    };
    without_tables(tokens).windows(CODE_RUN).map(of_run).collect()
}

/// A table of literals, such as the rooms, becomes one literal. Every student's has the same form.
fn without_tables<'s>(tokens: &[(Token<'s>, usize)]) -> Vec<(Token<'s>, usize)> {
    let mut kept: Vec<(Token<'s>, usize)> = Vec::new();
    for &(token, line) in tokens {
        let before = || kept.iter().rposition(|(earlier, _)| *earlier != Token::Open);
        match matches!(token, Token::Literal(_)).then(before).flatten() {
            Some(at) if matches!(kept[at].0, Token::Literal(_)) => kept.truncate(at + 1),
            _ => kept.push((token, line)),
        }
    }
    kept
}
