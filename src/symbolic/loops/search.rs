//! Both searches, over a range of decks, as one job.
//!
//! Each search, run to its end, gives the least family of a deck. So it does not matter which one
//! ends first, and the rest of the other can then be skipped.

use std::collections::{BTreeMap, BTreeSet};

use num_integer::Integer;
use serde::{Deserialize, Serialize};

use super::family::keeps_fair_time;
use super::house::HouseKnown;
use super::outline::Outlines;
use super::part::{LoopsPart, Search, Starts};
use super::{Family, walk};
use crate::game::{SizeError, Table};
use crate::job::{Flaw, Job, Meter, Run};

/// What naming one part costs, in nodes.
const PART_COST: u64 = 8;
/// The same for keeping a family that was not searched for. Less lets the default budget fill more memory.
const FAMILY_COST_PER_CARD: u64 = 4;

/// The nodes that every shard of [`Method::Both`] spends on words. More finds longer words, and is
/// repeated in each shard.
const WORDS_BEFORE_SHARDING: u64 = 1 << 24;

/// A stored word search may be this long, if no bound was asked for. It takes memory for every letter.
const LONGEST_STORED: usize = 1 << 24;

/// Which searches run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// The word search with no bound and the complete search, with equal numbers of nodes.
    Both,
    /// The complete search alone.
    Complete,
    /// The word search alone, up to this length.
    Words(usize),
    /// The same, but only words of one block for each player, in which the winners and the hand
    /// sizes move round the table from block to block. It reaches much longer words.
    SymmetricWords(usize),
}

/// The search for loops that keep every hand live.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::symbolic::loops::{Loops, Method};
///
/// let search = Loops::new(3, 36..=36, Method::Both)?.fair(true);
/// let run = Runner::new(Budget::unlimited()).run(&search);
/// assert_eq!(run.tally[&36].families.first().unwrap().word().to_string(), "AAABBBCCC");
/// # Ok::<(), sedaps::game::SizeError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Loops {
    players: usize,
    decks: BTreeSet<usize>,
    method: Method,
    fair: bool,
    all: bool,
}

/// What is known of each deck, by its number of cards.
pub type KnownByDeck = BTreeMap<usize, Known>;

/// What is known of one deck. Only the families are an answer: the rest says which parts are moot.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Known {
    /// The families, each in its [anchored](Family::anchored) form.
    pub families: BTreeSet<Family>,
    /// Whether the word search has found one.
    by_words: bool,
    /// The parts of the complete search that were done, less those that were made. It is 1 at the end.
    closed: i64,
    /// Under a house rule, all that is known.
    #[serde(default, skip_serializing_if = "HouseKnown::is_empty")]
    pub house: HouseKnown,
}

/// What one thread keeps from part to part: the outlines of each search.
#[derive(Debug, Default)]
pub struct Scratch([Outlines; 2]);

impl Loops {
    /// The search for the least family of each deck.
    pub fn new(players: usize, decks: impl IntoIterator<Item = usize>, method: Method) -> Result<Self, SizeError> {
        let decks =
            decks.into_iter().map(|cards| Ok(Table::new(players, cards)?.cards())).collect::<Result<_, SizeError>>()?;
        Ok(Self { players, decks, method, fair: false, all: false })
    }

    /// Keeps only loops that a fair deal reaches.
    #[must_use]
    pub fn fair(self, fair: bool) -> Self {
        Self { fair, ..self }
    }

    /// Keeps every family, and not only the least.
    #[must_use]
    pub fn all(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// The length up to which every word has been tried while `pending` is left, or `None` if no
    /// word search is in play.
    pub fn covered<'a>(&self, cards: usize, pending: impl IntoIterator<Item = &'a LoopsPart>) -> Option<usize> {
        let open = pending.into_iter().filter(|part| part.cards == cards && part.search != Search::Complete);
        let done = open.map(|part| part.search.length().saturating_sub(self.players)).min();
        done.or(self.longest().map(|longest| longest - longest % self.players))
    }

    fn longest(&self) -> Option<usize> {
        match self.method {
            Method::Words(longest) | Method::SymmetricWords(longest) => Some(longest),
            Method::Both | Method::Complete => None,
        }
    }

    fn starts(&self) -> Starts {
        Starts { players: self.players, fair: self.fair, least_only: !self.all && !self.is_symmetric() }
    }

    fn is_symmetric(&self) -> bool {
        matches!(self.method, Method::SymmetricWords(_))
    }

    /// With `by_formula`, words of one win each are built from the sizes and not searched for.
    fn search(&self, part: &LoopsPart, scratch: &mut Scratch, meter: &mut Meter, by_formula: bool) -> Run<Self> {
        let (cards, is_complete) = (part.cards, part.search == Search::Complete);
        let mut run = Run::<Self> { tally: KnownByDeck::new(), pending: vec![part.clone()] };
        while let Some(part) = run.pending.pop() {
            if self.is_moot(&part, &run.tally) {
                continue;
            }
            if part.sizes.is_empty() && !is_complete {
                run.pending.extend(self.words_after(Some(part.search)).map(|search| LoopsPart::of(cards, search)));
            }
            let is_rotation = part.search == Search::Words { length: self.players, twist: 0 };
            let mut families = BTreeSet::new();
            if by_formula && is_rotation && part.sizes.len() == self.players && part.keepers.is_empty() {
                families.extend(Family::rotating_anchor(&part.sizes));
                meter.spend(PART_COST * self.players as u64 + FAMILY_COST_PER_CARD * (families.len() * cards) as u64);
            } else if let Some(children) = self.starts().children(&part) {
                meter.spend(PART_COST * (1 + children.len() as u64));
                run.pending.extend(children.into_iter().rev());
            } else {
                let walked = walk::walk(&part, &mut scratch.0[usize::from(is_complete)], meter);
                run.pending.extend(walked.rest.into_iter().map(|winners| LoopsPart { winners, ..part.clone() }));
                families.extend(walked.families.iter().map(Family::anchored));
            }
            if !families.is_empty() {
                self.add(
                    &mut run.tally,
                    [(cards, Known { families, by_words: !is_complete, ..Known::default() })].into(),
                );
            }
            if meter.is_out() {
                break;
            }
        }
        if is_complete {
            run.tally.entry(cards).or_default().closed = 1 - run.pending.len() as i64;
        }
        run
    }

    fn has_part(&self, part: &LoopsPart) -> bool {
        let has_search = match part.search {
            Search::Complete => self.longest().is_none(),
            Search::Words { length, twist } => {
                self.method != Method::Complete
                    && (1..=self.longest().unwrap_or(LONGEST_STORED)).contains(&length)
                    && length.is_multiple_of(self.players)
                    && self.has_twist(twist)
            }
        };
        has_search && self.decks.contains(&part.cards) && self.starts().offers(part)
    }

    /// Whether `family`, which is a loop, is one that this search could find in a deck of `cards`.
    fn could_find(&self, cards: usize, family: &Family) -> bool {
        let sizes = family.sizes();
        (sizes.len(), sizes.iter().sum()) == (self.players, cards)
            && family.word().0.len() <= self.longest().unwrap_or(usize::MAX)
            && (!self.fair || keeps_fair_time(sizes))
            && family.anchored() == *family
    }

    fn has_twist(&self, twist: usize) -> bool {
        if self.is_symmetric() { twist < self.players && twist.gcd(&self.players) == 1 } else { twist == 0 }
    }

    /// The word search that comes after `last`, or the first one.
    fn words_after(&self, last: Option<Search>) -> Option<Search> {
        let players = self.players;
        let is_wanted = |&twist: &usize| self.has_twist(twist);
        let of_length = |length| (0..players).filter(is_wanted).map(move |twist| Search::Words { length, twist });
        let lengths = (last.map_or(players, Search::length)..=self.longest().unwrap_or(usize::MAX)).step_by(players);
        lengths.flat_map(of_length).find(|&search| Some(search) > last)
    }
}

impl Job for Loops {
    type Part = LoopsPart;
    type Tally = KnownByDeck;
    type Scratch = Scratch;

    const SLICE: u64 = 1 << 21;

    fn parts(&self) -> Vec<LoopsPart> {
        let words = self.words_after(None).filter(|_| self.method != Method::Complete);
        let searches = [words, self.longest().is_none().then_some(Search::Complete)].into_iter().flatten();
        self.decks
            .iter()
            .copied()
            .flat_map(|cards| searches.clone().map(move |search| LoopsPart::of(cards, search)))
            .collect()
    }

    fn work(&self, part: &LoopsPart, scratch: &mut Scratch, meter: &mut Meter) -> Run<Self> {
        self.search(part, scratch, meter, true)
    }

    /// A shard cannot see the complete search end in the others, so it could not stop an endless
    /// word search. Every shard tries the same short words instead.
    fn split(&self, part: &LoopsPart, scratch: &mut Scratch) -> Run<Self> {
        let is_endless = self.method == Method::Both && part.search != Search::Complete && part.sizes.is_empty();
        let nodes = if is_endless { WORDS_BEFORE_SHARDING } else { 1 };
        // Stored shards were divided by the search.
        let mut run = self.search(part, scratch, &mut Meter::new(nodes), false);
        if is_endless && run.tally.is_empty() {
            run.pending.clear();
        }
        run
    }

    fn add(&self, total: &mut KnownByDeck, other: KnownByDeck) {
        for (cards, other) in other {
            let total = total.entry(cards).or_default();
            total.by_words |= other.by_words;
            total.closed = total.closed.saturating_add(other.closed);
            total.families.extend(other.families);
            while !self.all && total.families.len() > 1 {
                total.families.pop_last();
            }
        }
    }

    fn check(&self, run: &Run<Self>, shard: Option<&[LoopsPart]>) -> Result<(), Flaw> {
        Flaw::PART.unless(run.pending.iter().all(|part| self.has_part(part)))?;
        for (&cards, Known { families, by_words, closed, .. }) in &run.tally {
            let is_listed = (usize::from(*by_words)..=if self.all { usize::MAX } else { 1 }).contains(&families.len());
            Flaw::COUNTS.unless(self.decks.contains(&cards) && is_listed && i32::try_from(*closed).is_ok())?;
            Flaw::WITNESS.unless(families.iter().all(|family| self.could_find(cards, family)))?;
        }
        // If the complete search lost count of its parts, the word search would stop too soon or never.
        let is_counted = |cards| {
            let open = run.pending.iter().filter(|part| part.cards == cards && part.search == Search::Complete);
            let found = run.tally.get(&cards);
            found.is_some_and(|found| found.by_words)
                || found.map_or(0, |found| found.closed) + open.count() as i64 == i64::from(self.longest().is_none())
        };
        Flaw::COUNTS.unless(shard.is_some() || self.decks.iter().copied().all(is_counted))
    }

    fn share(&self, part: &LoopsPart) -> f64 {
        let of_deck = match (part.search, self.longest()) {
            (Search::Complete, _) => 1.0,
            (_, None) => return 0.0,
            (search, Some(longest)) => {
                // Each letter about doubles the work.
                let up_to = |length: usize| 0.5f64.powf(longest.saturating_sub(length) as f64);
                let end = if part.sizes.is_empty() { longest } else { search.length() };
                up_to(end) - up_to(search.length().saturating_sub(self.players))
            }
        };
        of_deck * self.starts().share(part) / self.decks.len() as f64
    }

    fn is_moot(&self, part: &LoopsPart, total: &KnownByDeck) -> bool {
        let Some(found) = total.get(&part.cards) else { return false };
        if part.search == Search::Complete {
            return found.by_words && !self.all;
        }
        let is_less = |least: &Family| (least.word().0.len(), least.sizes()) < (part.search.length(), &part.sizes[..]);
        found.closed == 1 || !self.all && found.families.first().is_some_and(is_less)
    }

    fn strand(&self, part: &LoopsPart) -> usize {
        2 * part.cards + usize::from(part.search == Search::Complete)
    }
}
