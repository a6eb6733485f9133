//! The ladder of stages, and the names of its parts as checkpoint and shard files hold them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::game::{Pickup, State};
use crate::symbolic::census::CensusPart;
use crate::symbolic::{House, Word};

/// The most layers in the part of a word that a search chooses. A layer is one card from each hand.
const MAX_LAYERS: usize = 64;
/// A tie in a word makes its search about as much dearer as this many more letters do.
const LETTERS_PER_TIE: usize = 4;
/// The same for each face-down layer of a sorted pot, whose cards can go anywhere in it.
const LETTERS_PER_SORTED_LAYER: usize = 10;
/// The seeded deals end at 2 to this power.
const DEAL_BITS: usize = 40;

/// Which stages run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Scope {
    /// All of them.
    #[default]
    Everything,
    /// Only the census.
    Census,
    /// Only words.
    Words {
        /// The most letters.
        longest: usize,
        /// The most ties among them.
        most_ties: usize,
        /// Only words whose second half is the first with the players exchanged.
        only_mirrored: bool,
    },
}

/// The words that one walk tries. A word has a letter for each comparison of two cards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Pattern {
    /// Words with these numbers of letters and ties.
    Counted { letters: usize, ties: usize },
    /// Words for a block: two hands of `hand` cards that are equal again each time that they have been played
    /// through. Copies of a block, laid end to end, play without disturbing each other.
    Block { hand: usize, laps: usize },
}

/// One rung of the ladder.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    /// These deals of seed 0.
    Deals { first: u64, last: u64 },
    /// With `mirrored`, the pattern is the first half of a word, and the players change places in the second.
    Words {
        pattern: Pattern,
        mirrored: bool,
        /// The size of the first hand, or 0 for every size.
        size: usize,
        /// The first choices of the walk.
        path: Word,
    },
    /// A part of the census.
    Census(CensusPart),
    /// No work, but the place of what the census finds. Its lowest find is known only once all its parts are done.
    AfterCensus,
}

/// A piece of the search of one deck. Lower parts run first, and the lowest to find a loop gives the answer.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct HousePart {
    pub(in crate::symbolic::loops) cards: usize,
    /// Two more is about twice the work.
    pub(super) effort: usize,
    pub(super) stage: Stage,
}

/// What is known of one deck.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct HouseKnown {
    /// The lowest part that has found a position that never ends, and that position.
    pub(super) found: Option<(HousePart, State)>,
    /// The patterns, mirrored or not, with a word for which the search for cards or for a deal was given up.
    pub(super) unsettled: BTreeSet<(Pattern, bool)>,
}

impl HouseKnown {
    pub(in crate::symbolic::loops) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(in crate::symbolic::loops) fn add(&mut self, other: Self) {
        self.found = self.found.take().into_iter().chain(other.found).min();
        self.unsettled.extend(other.unsettled);
    }

    pub(in crate::symbolic::loops) fn makes_moot(&self, part: &HousePart) -> bool {
        self.found.as_ref().is_some_and(|(at, _)| at <= part)
    }
}

impl Pattern {
    /// The layers that its words lay.
    pub fn layers(self, house: House) -> usize {
        match self {
            Self::Counted { letters, ties } => letters + ties * house.cards_down().unwrap_or(0),
            Self::Block { hand, laps } => hand * laps,
        }
    }

    fn effort(self, house: House) -> usize {
        let unsorted = house.cards_down().filter(|_| house.rule().pickup == Pickup::Sorted).unwrap_or(0);
        let sorting = LETTERS_PER_SORTED_LAYER * unsorted;
        match self {
            Self::Counted { letters, ties } => letters + (LETTERS_PER_TIE + sorting) * ties,
            // Few branches outlive four laps, so more laps add little.
            Self::Block { hand, laps } => (3 * hand + sorting) * laps.min(4) / 2 + laps,
        }
    }

    /// The sizes that the first hand can have at the start of a word.
    pub fn first_sizes(self, house: House, cards: usize) -> std::ops::RangeInclusive<usize> {
        match self {
            Self::Block { hand, .. } => hand..=hand,
            Self::Counted { .. } if house.has_like_seats() => 1..=cards / 2,
            Self::Counted { .. } => 1..=cards - 1,
        }
    }
}

/// The most letters of a word with this many ties that any search tries.
pub(super) fn most_letters(house: House, ties: usize) -> usize {
    MAX_LAYERS.saturating_sub(ties * house.cards_down().unwrap_or(0))
}

/// The stages before the census, in order.
pub(super) fn ladder(house: House, cards: usize, scope: Scope) -> Vec<HousePart> {
    let part = |effort, stage| HousePart { cards, effort, stage };
    let words = |(pattern, mirrored): (Pattern, bool)| {
        part(pattern.effort(house), Stage::Words { pattern, mirrored, size: 0, path: Word::default() })
    };
    let most_ties = if house.cards_down().is_some() { MAX_LAYERS } else { 0 };
    let counted = (0..=most_ties)
        .flat_map(|ties| (ties + 1..=most_letters(house, ties)).map(move |letters| Pattern::Counted { letters, ties }));
    let hands = (2..=cards / 4).step_by(2).filter(|hand| cards.is_multiple_of(2 * hand));
    let blocks = hands.flat_map(|hand| (1..=MAX_LAYERS / hand).map(move |laps| Pattern::Block { hand, laps }));
    let is_wanted = |&(pattern, mirrored): &(Pattern, bool)| {
        // Each layer changes the size of a hand by one, and a word brings the sizes back or exchanges them.
        let sizes_return = (pattern.layers(house) + usize::from(mirrored) * cards).is_multiple_of(2);
        let is_in_scope = match (scope, pattern) {
            (Scope::Everything, _) => true,
            (Scope::Words { longest, most_ties, only_mirrored }, Pattern::Counted { letters, ties }) => {
                let halves = 1 + usize::from(mirrored);
                mirrored == only_mirrored && halves * letters <= longest && halves * ties <= most_ties
            }
            _ => false,
        };
        sizes_return && is_in_scope && (!mirrored || house.has_like_seats())
    };
    let patterns = counted.chain(blocks).flat_map(|pattern| [(pattern, false), (pattern, true)]).filter(is_wanted);
    let deals = (0..DEAL_BITS)
        .filter(|_| scope == Scope::Everything)
        .map(|bits| part(2 * bits, Stage::Deals { first: (1 << bits) - 1, last: (2 << bits) - 2 }));
    let mut parts: Vec<_> = patterns.map(words).chain(deals).collect();
    parts.sort_unstable();
    parts
}
