//! Finds the pieces of work whose prints overlap, in time that grows with the class and not with its pairs.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::prints::{Aspect, Print, Prints};

/// The most that are noted for one piece of work.
const MOST_PARTNERS: usize = 30;
/// So few may share a print and it is still evidence, even where they are most of a small class.
const FEW: usize = 4;
/// Partners are looked for among those who share a work's rarest prints, and only this many of each.
const RAREST_PRINTS: usize = 48;
const HOLDERS_ASKED: usize = 12;

/// How one piece of work is like another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Likeness {
    /// The other's place in what was given to [`pair`].
    pub other: usize,
    /// They differ at most in comments, layout and the names of variables.
    pub is_same: bool,
    /// Each with the share of the smaller work that is in the larger, in hundredths.
    pub aspects: Vec<(Aspect, usize)>,
    /// The first and the last line of each shared stretch of code, in this work and in the other.
    pub lines: [Vec<[u16; 2]>; 2],
}

/// The fewest prints that two must share, and the least share of the smaller work that those must be.
fn bar(aspect: Aspect) -> (usize, usize) {
    match aspect {
        Aspect::Code => (40, 60),
        Aspect::Names => (9, 75),
        Aspect::Wording => (20, 60),
    }
}

/// What each piece of work is like, with the closest first.
pub(crate) fn pair(works: Vec<Prints>) -> Vec<Vec<Likeness>> {
    // Copies of one work count once. Otherwise enough of them would pass for what most of the class shares.
    let mut found = vec![Vec::new(); works.len()];
    let (mut distinct, mut holders, mut places) = (Vec::new(), Vec::<Vec<usize>>::new(), FxHashMap::default());
    let has_enough = |work: &Prints| Aspect::ALL.iter().any(|&aspect| work.set(aspect).len() >= bar(aspect).0);
    for (index, work) in works.into_iter().enumerate().filter(|(_, work)| has_enough(work)) {
        let place = *places.entry(work.whole).or_insert(distinct.len());
        if place == distinct.len() {
            distinct.push(work);
            holders.push(Vec::new());
        }
        holders[place].push(index);
    }
    let mut pairs = Vec::new();
    for aspect in Aspect::ALL {
        drop_what_most_share(&mut distinct, aspect);
        pairs.extend(overlapping(&distinct, aspect));
    }
    pairs.sort_unstable();
    pairs.dedup();
    let mut partners = vec![Vec::new(); distinct.len()];
    for (one, other) in pairs {
        let aspects: Vec<_> = Aspect::ALL.iter().filter_map(|&it| overlap(&distinct, [one, other], it)).collect();
        partners[one].push((other, aspects.clone()));
        partners[other].push((one, aspects));
    }
    for (place, mut partners) in partners.into_iter().enumerate() {
        partners.sort_by_key(|(_, aspects)| Reverse(aspects.iter().map(|(_, percent)| percent).sum::<usize>()));
        let likeness = |(other, aspects): (usize, Vec<(Aspect, usize)>)| {
            let lines = [[place, other], [other, place]].map(|[own, other]| lines(&distinct[own], &distinct[other]));
            holders[other].iter().map(move |&other| Likeness {
                other,
                is_same: false,
                aspects: aspects.clone(),
                lines: lines.clone(),
            })
        };
        let alike: Vec<Likeness> = partners.into_iter().flat_map(likeness).take(MOST_PARTNERS).collect();
        for &own in &holders[place] {
            let same = holders[place].iter().filter(|&&other| other != own);
            let same = same.map(|&other| Likeness { other, is_same: true, ..Likeness::default() });
            found[own] = same.chain(alike.iter().cloned()).take(MOST_PARTNERS).collect();
        }
    }
    found
}

/// Each hash with a work that has it, in order.
fn postings(works: &[Prints], aspect: Aspect) -> Vec<(u32, u32)> {
    let of_work = |(work, place)| Prints::set(work, aspect).iter().map(move |print| (print.hash, place));
    let mut postings: Vec<(u32, u32)> = works.iter().zip(0..).flat_map(of_work).collect();
    postings.sort_unstable();
    postings
}

fn drop_what_most_share(works: &mut [Prints], aspect: Aspect) {
    let most = FEW.max(works.iter().filter(|work| !work.set(aspect).is_empty()).count() / 2);
    let postings = postings(works, aspect);
    let common = postings.chunk_by(|one, next| one.0 == next.0).filter(|holders| holders.len() > most);
    let common: Vec<u32> = common.map(|holders| holders[0].0).collect();
    for work in works {
        work.sets[aspect as usize].retain(|print| common.binary_search(&print.hash).is_err());
    }
}

/// The pairs that clear the bar, each with the lower place first.
fn overlapping(works: &[Prints], aspect: Aspect) -> Vec<(usize, usize)> {
    let postings = postings(works, aspect);
    let mut shared = vec![Vec::new(); works.len()];
    for holders in postings.chunk_by(|one, next| one.0 == next.0).filter(|holders| holders.len() > 1) {
        for (at, &(_, place)) in holders.iter().enumerate() {
            shared[place as usize].push((holders, at));
        }
    }
    let mut pairs = Vec::new();
    for (own, mut prints) in shared.into_iter().enumerate() {
        prints.sort_by_key(|(holders, _)| holders.len());
        let mut votes = FxHashMap::<usize, usize>::default();
        for (holders, at) in prints.into_iter().take(RAREST_PRINTS) {
            for &(_, other) in holders[at + 1..].iter().chain(&holders[..at]).take(HOLDERS_ASKED) {
                *votes.entry(other as usize).or_default() += 1;
            }
        }
        let mut candidates: Vec<_> = votes.into_iter().collect();
        candidates.sort_unstable_by_key(|&(other, votes)| (Reverse(votes), other));
        let others = candidates.into_iter().take(HOLDERS_ASKED).map(|(other, _)| other);
        let alike = others.filter(|&other| overlap(works, [own, other], aspect).is_some());
        pairs.extend(alike.map(|other| (own.min(other), own.max(other))));
    }
    pairs
}

/// The prints of `own` that `other` has too.
fn shared<'p>(own: &'p [Print], mut other: &'p [Print]) -> impl Iterator<Item = &'p Print> {
    own.iter().filter(move |print| {
        other = &other[other.iter().take_while(|it| it.hash < print.hash).count()..];
        other.first().is_some_and(|it| it.hash == print.hash)
    })
}

fn overlap(works: &[Prints], places: [usize; 2], aspect: Aspect) -> Option<(Aspect, usize)> {
    let ([one, other], (fewest, least)) = (places.map(|place| works[place].set(aspect)), bar(aspect));
    let shared = shared(one, other).count();
    let percent = (100 * shared).checked_div(one.len().min(other.len()))?;
    (shared >= fewest && percent >= least).then_some((aspect, percent))
}

fn lines(own: &Prints, other: &Prints) -> Vec<[u16; 2]> {
    let mut lines: Vec<_> = shared(own.set(Aspect::Code), other.set(Aspect::Code)).map(|print| print.lines).collect();
    lines.sort_unstable();
    lines.dedup_by(|next, kept| {
        let touches = next[0] <= kept[1].saturating_add(1);
        kept[1] = if touches { kept[1].max(next[1]) } else { kept[1] };
        touches
    });
    lines
}
