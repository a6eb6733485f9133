//! The search that counts the fair deals that reach a state. `docs/why/lemmas.md` proves the lemmas.
//!
//! It undoes turns with the real cards (Lemma 1) until the end of the opening, where a formula
//! counts the deals (Lemma 2). A move is an index into [`Table::last_turns`].
//!
//! For example, `4 1 | 2 3 6 5 |` at turn 3 has two predecessors at turn 2, where the opening ends. The formula gives
//! 2 deals for `5 4 1 | 6 2 3 |` and none for `4 | 1 2 3 6 5 |`, so the total is 2.

use arrayvec::ArrayVec;
use num_bigint::BigUint;

use super::Forest;
use super::counting::orders_of_wins;
use crate::check::replay::fair_sizes;
use crate::check::table::{MAX_CARDS, Table};
use crate::check::verdict::well_formed;
use crate::check::{Failure, Rule};

/// The most turns that are played to learn whether the present is on a loop.
const MAX_TURNS_AHEAD: u64 = 10_000_000;
/// Looking at this many cards takes about as long as a step of the other searches.
const CARDS_PER_STEP: usize = 8;

pub(crate) struct Histories {
    present: Table,
    /// The size of each hand of a fair deal.
    dealt: Vec<usize>,
    /// The length of the opening, the turns in which every hand plays a card that it was dealt.
    opening: u64,
    roots: Vec<When>,
}

/// What is known of the turn at which a state occurs.
#[derive(Clone, Copy)]
enum When {
    At(u64),
    /// Some turn from the end of the opening on, with this remainder modulo the number of hands.
    Remainder(u64),
}

#[derive(Clone)]
pub(crate) struct Earlier {
    table: Table,
    when: When,
    /// Whether undoing has gone round a loop and come back to the present.
    is_round: bool,
}

impl Histories {
    pub(super) fn new(present: Table, turn: Option<u64>) -> Result<Self, Failure> {
        let (players, cards) = (present.hands.len(), present.hands.iter().map(|hand| hand.len()).sum());
        let (dealt, opening) = (fair_sizes(players, cards), (cards / players) as u64);
        let mut search = Self { present, dealt, opening, roots: Vec::from_iter(turn.map(When::At)) };
        if turn.is_none() {
            search.roots.extend((0..players as u64).map(When::Remainder));
            // A deal that is on a loop during the opening is there again later, and must not count twice.
            let is_early = (0..opening).any(|turn| search.deals_in_opening(&search.present, turn) != BigUint::ZERO);
            if is_early && !comes_back(&search.present)? {
                search.roots.extend((0..opening).map(When::At));
            }
        }
        Ok(search)
    }

    /// Lemma 2: the fair deals that are at `table` on `turn`, which is at most the end of the opening.
    fn deals_in_opening(&self, table: &Table, turn: u64) -> BigUint {
        let players = self.dealt.len();
        let mut wins = Vec::new();
        for (hand, dealt) in table.hands.iter().zip(&self.dealt) {
            let cards: ArrayVec<u8, MAX_CARDS> = hand.cards().collect();
            match cards.get(dealt - turn as usize..) {
                Some(won) if won.len() % players == 0 && won.chunks(players).all(is_packet) => {
                    wins.push(won.len() / players);
                }
                _ => return BigUint::ZERO,
            }
        }
        orders_of_wins(&wins)
    }

    /// Lemma 3: whether every hand has the shape that a fair game gives it after the opening.
    /// Only the remainder of `turn` modulo the number of hands matters.
    fn has_shape(&self, table: &Table, turn: u64) -> bool {
        let (players, live) = (self.dealt.len(), table.live().count());
        let remainder = (turn % players as u64) as usize;
        table.hands.iter().zip(&self.dealt).all(|(hand, dealt)| {
            let cards: ArrayVec<u8, MAX_CARDS> = hand.cards().collect();
            // is_cut[place]: the cards from there to the back are small packets, the smallest last.
            let mut is_cut = [false; MAX_CARDS + 1];
            is_cut[cards.len()] = true;
            for size in live.max(2)..players {
                for end in (size..=cards.len()).rev() {
                    is_cut[end - size] |= is_cut[end] && is_packet(&cards[end - size..end]);
                }
            }
            (0..=cards.len()).filter(|&place| is_cut[place]).any(|place| {
                let is_rest_of_small_packet = live < players && place + 2 <= players;
                let is_on_time = (remainder + place) % players == dealt % players;
                is_rest_of_small_packet || is_on_time && cards[..place].rchunks_exact(players).all(is_packet)
            })
        })
    }
}

/// Whether the first card is the highest.
fn is_packet(cards: &[u8]) -> bool {
    cards.iter().all(|&card| card <= cards[0])
}

/// Whether `present`, in which every hand is live, lies on a loop.
fn comes_back(present: &Table) -> Result<bool, Failure> {
    let (mut table, mut landmark, mut turn) = (present.clone(), present.clone(), 0u64);
    loop {
        well_formed!(turn < MAX_TURNS_AHEAD, "the state's own game runs past {MAX_TURNS_AHEAD} turns; name a turn");
        table.play(&Rule::default());
        turn += 1;
        if table == *present || table == landmark || table.live().count() < table.hands.len() {
            return Ok(table == *present);
        }
        if turn.is_power_of_two() {
            landmark = table.clone();
        }
    }
}

impl Forest for Histories {
    type Node = Earlier;

    fn roots(&self) -> usize {
        self.roots.len()
    }

    fn root(&self, index: usize, _: &mut u64) -> Earlier {
        Earlier { table: self.present.clone(), when: self.roots[index], is_round: false }
    }

    fn weight(&self, Earlier { table, when, is_round }: &Earlier, _: &mut u64) -> BigUint {
        match *when {
            When::At(turn) if turn <= self.opening => self.deals_in_opening(table, turn),
            When::Remainder(remainder) if !is_round && remainder == self.opening % self.dealt.len() as u64 => {
                self.deals_in_opening(table, self.opening)
            }
            _ => BigUint::ZERO,
        }
    }

    fn moves(&self, Earlier { table, when, is_round }: &Earlier, steps: &mut u64) -> u32 {
        *steps += (self.dealt.iter().sum::<usize>() / CARDS_PER_STEP) as u64;
        let goes_on = match *when {
            When::At(turn) => turn > self.opening && self.has_shape(table, turn),
            When::Remainder(remainder) => !is_round && self.has_shape(table, remainder),
        };
        if goes_on { (0..table.last_turns().count()).map(|index| 1 << index).sum() } else { 0 }
    }

    fn descend(&self, Earlier { table, when, is_round }: &mut Earlier, index: u8) {
        let last = table.last_turns().nth(index.into()).expect("a move is one of the last turns");
        table.undo(last);
        let players = self.dealt.len() as u64;
        match when {
            When::At(turn) => *turn -= 1,
            When::Remainder(remainder) => {
                *remainder = (*remainder + players - 1) % players;
                *is_round = *table == self.present;
            }
        }
    }
}
