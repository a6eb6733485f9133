//! The tree of starts, which the searches' parts are named by.
//!
//! A *keeper* is a card that never loses. On a loop every hand has one, its highest card. A search
//! starts at a loop's *anchor*: seat 0 plays a keeper, and the hands' first keepers are, in sum, as
//! near the front as they ever come. It chooses the sizes, then the keepers' places, then the winners.

use serde::{Deserialize, Serialize};

use super::family::keeps_fair_time;
use crate::symbolic::Word;

/// The most keepers of one hand whose places a start names.
pub(super) const MAX_NAMED: usize = 3;

/// A word search names one more keeper in each hand for this many letters. More keepers let the
/// outline see further ahead, and multiply the starts.
const LETTERS_PER_NAMED: usize = 12;

/// One search of all the starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Search {
    /// The words of one length.
    Words {
        /// A multiple of the number of players.
        length: usize,
        /// Unless 0, the word is one block for each player, and after each block the winners and
        /// the hand sizes have moved on by this many seats.
        twist: usize,
    },
    /// Play until every branch dies or repeats.
    Complete,
}

impl Search {
    /// How many keepers of a hand a start names, if the hand has that many.
    pub(super) fn named(self, players: usize) -> usize {
        self.block(players).map_or(1, |block| (block.turns / LETTERS_PER_NAMED).clamp(1, MAX_NAMED))
    }

    /// The part of the word that a word search chooses.
    pub(super) fn block(self, players: usize) -> Option<Block> {
        let Self::Words { length, twist } = self else { return None };
        let turns = if twist == 0 { length } else { length / players };
        Some(Block { turns, twist, players })
    }

    /// The length of the words, which for the complete search has no bound.
    pub(super) fn length(self) -> usize {
        match self {
            Self::Words { length, .. } => length,
            Self::Complete => usize::MAX,
        }
    }
}

/// Some turns after which play repeats, `twist` seats further on.
#[derive(Debug, Clone, Copy)]
pub(super) struct Block {
    pub turns: usize,
    twist: usize,
    players: usize,
}

impl Block {
    /// The seat whose hand at the start is repeated by `seat` after the block.
    #[inline(always)]
    pub fn source(self, seat: usize) -> usize {
        if seat >= self.twist { seat - self.twist } else { seat + self.players - self.twist }
    }

    /// The whole word that begins with the block `winners`.
    pub fn word(self, winners: &[u8]) -> Vec<u8> {
        let moved =
            |block| winners.iter().map(move |&seat| ((usize::from(seat) + block * self.twist) % self.players) as u8);
        (0..self.players).flat_map(moved).collect()
    }
}

/// The branches of a search that begin with these choices. A part of a word search that has no
/// sizes yet stands for the longer words too.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LoopsPart {
    /// The size of the deck.
    pub(super) cards: usize,
    pub(super) search: Search,
    /// The sizes of the first hands.
    pub(super) sizes: Vec<usize>,
    /// For the first hands, the places of their first keepers: all of them unless there are
    /// [`Search::named`].
    pub(super) keepers: Vec<Vec<u8>>,
    /// The first winners.
    pub(super) winners: Word,
}

impl LoopsPart {
    /// The whole of `search` in one deck.
    pub(super) fn of(cards: usize, search: Search) -> Self {
        Self { cards, search, sizes: Vec::new(), keepers: Vec::new(), winners: Word::default() }
    }
}

/// Which starts a search covers.
#[derive(Debug, Clone, Copy)]
pub(super) struct Starts {
    pub players: usize,
    /// Only loops that a fair deal reaches.
    pub fair: bool,
    /// Only enough to find the least family.
    pub least_only: bool,
}

impl Starts {
    /// The parts with one more size or one more hand's keepers, or `None` if `part` has them all.
    pub fn children(&self, part: &LoopsPart) -> Option<Vec<LoopsPart>> {
        let players = self.players;
        if part.sizes.len() < players {
            let sizes = self.next_sizes(part).map(|size| [&part.sizes[..], &[size]].concat());
            let sizes = sizes.filter(|sizes| sizes.len() < players || self.admits(part.search, sizes));
            Some(sizes.map(|sizes| LoopsPart { sizes, ..part.clone() }).collect())
        } else if part.keepers.len() < players {
            let keepers = self.next_keepers(part).into_iter().map(|places| [&part.keepers[..], &[places]].concat());
            Some(keepers.map(|keepers| LoopsPart { keepers, ..part.clone() }).collect())
        } else {
            None
        }
    }

    /// Whether each choice of `part` is one that its search offers. Its deck and its search must be sound.
    pub fn offers(&self, part: &LoopsPart) -> bool {
        let players = self.players;
        let mut prefix = LoopsPart::of(part.cards, part.search);
        let sizes = part.sizes.iter().all(|&size| {
            let is_offered = prefix.sizes.len() < players && self.next_sizes(&prefix).any(|next| next == size);
            prefix.sizes.push(size);
            is_offered
        });
        let has_sizes = sizes && part.sizes.len() == players && self.admits(part.search, &part.sizes);
        let keepers = part.keepers.iter().all(|places| {
            let is_offered = has_sizes && prefix.keepers.len() < players && self.next_keepers(&prefix).contains(places);
            prefix.keepers.push(places.clone());
            is_offered
        });
        let turns = part.search.block(players).map_or(usize::MAX, |block| block.turns);
        let most_winners = if part.keepers.len() == players { turns } else { 0 };
        let winners = &part.winners.0;
        (has_sizes || sizes && part.sizes.len() < players)
            && keepers
            && winners.len() <= most_winners
            && winners.iter().all(|&seat| usize::from(seat) < players)
    }

    /// The fraction of its search that `part` is, if all choices were equal.
    pub fn share(&self, part: &LoopsPart) -> f64 {
        let mut prefix = LoopsPart::of(part.cards, part.search);
        let mut choices = (self.players as f64).powf(part.winners.0.len() as f64);
        for &size in &part.sizes {
            choices *= self.next_sizes(&prefix).count().max(1) as f64;
            prefix.sizes.push(size);
        }
        for places in &part.keepers {
            choices *= self.next_keepers(&prefix).len().max(1) as f64;
            prefix.keepers.push(places.clone());
        }
        choices.recip()
    }

    fn next_sizes(&self, part: &LoopsPart) -> impl Iterator<Item = usize> {
        let players = self.players;
        let left = part.cards.saturating_sub(part.sizes.iter().sum());
        let later = players - part.sizes.len() - 1;
        // A hand holds its keeper's whole packet, and seat 0 begins with one.
        let (least, mut most) =
            (if later == 0 { left.max(players) } else { players }, left.saturating_sub(later * players));
        if self.least_only && later > 0 {
            // Past this, moving one word's length of cards to the last hand gives a lesser family.
            most = most.min(part.search.length().saturating_mul(2));
        }
        (least..=most).step_by(if part.sizes.is_empty() { players } else { 1 })
    }

    fn admits(&self, search: Search, sizes: &[usize]) -> bool {
        let players = sizes.len();
        let wins_add_up = |block: Block| {
            let gained = |seat| (block.turns + sizes[block.source(seat)]).checked_sub(sizes[seat]);
            (0..players).all(|seat| gained(seat).is_some_and(|cards| cards % players == 0))
        };
        // With a word of one win each, no two keepers may be played on the same turn.
        let apart =
            || (1..players).all(|seat| sizes[..seat].iter().all(|size| size % players != sizes[seat] % players));
        search.block(players).is_none_or(wins_add_up)
            && (search.length() > players || apart())
            && (!self.fair || keeps_fair_time(sizes))
    }

    fn next_keepers(&self, part: &LoopsPart) -> Vec<Vec<u8>> {
        let (players, seat) = (self.players, part.keepers.len());
        let (size, length, named) = (part.sizes[seat], part.search.length(), part.search.named(players));
        let heads = (size % players..size).step_by(players).map(|place| place as u8);
        let mut choices = vec![Vec::new()];
        for place in heads {
            let is_free = !part.keepers.iter().any(|places| places.contains(&place));
            let mut longer = Vec::new();
            choices.retain(|places: &Vec<u8>| {
                // Seat 0 starts with a keeper, and a hand's keepers repeat with the word.
                let repeats = usize::from(place).checked_sub(length).map(|earlier| places.contains(&(earlier as u8)));
                let must_be = if (seat, place) == (0, 0) { Some(true) } else { repeats };
                if places.len() < named && is_free && must_be != Some(false) {
                    longer.push([&places[..], &[place]].concat());
                }
                places.len() == named || must_be != Some(true)
            });
            choices.extend(longer);
        }
        choices.retain(|places| !places.is_empty());
        choices.sort_unstable();
        choices
    }
}
