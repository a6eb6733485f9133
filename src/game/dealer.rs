//! A numbered series of shuffled deals, any one of which can be made at once.

use super::shuffle::{self, Fast};
use super::{Card, Position, Shuffle, Spelling, State, Table};

/// Shuffles one deck again and again. Deal `index` is the same on every machine.
///
/// ```
/// use sedaps::game::{Dealer, Deck, Shuffle};
///
/// let unshuffled = Deck::standard(51).deal(3, false, false)?;
/// let dealer = Dealer::new(unshuffled, false, Shuffle::Fast, 7);
/// assert_eq!(dealer.state(0).sizes(), [17, 17, 17]);
/// assert_ne!(dealer.state(0), dealer.state(1));
/// # Ok::<(), sedaps::game::CardsError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Dealer {
    table: Table,
    spelling: Spelling,
    /// The strengths in deck order.
    deck: [Card; 256],
    face_down: bool,
    shuffle: Shuffle,
    seed: u64,
    fast: Fast,
}

impl Dealer {
    /// `unshuffled` is the deck as [`Deck::deal`](super::Deck::deal) deals it, with the same `face_down`.
    ///
    /// # Panics
    ///
    /// If `unshuffled` does not have the sizes of a fair deal.
    pub fn new(unshuffled: Position, face_down: bool, shuffle: Shuffle, seed: u64) -> Self {
        assert!(unshuffled.state.is_fair_deal(), "a dealer starts from a dealt deck");
        let table = unshuffled.state.table();
        let mut deck = [0; 256];
        for (seat, hand) in unshuffled.state.hands().iter().enumerate() {
            for (index, &card) in hand.iter().enumerate() {
                let lap = if face_down { hand.len() - 1 - index } else { index };
                deck[lap * table.players() + seat] = card;
            }
        }
        let fast = Fast::new(seed, table.cards());
        Self { table, spelling: unshuffled.spelling, deck, face_down, shuffle, seed, fast }
    }

    /// The numbers of players and cards.
    pub fn table(&self) -> Table {
        self.table
    }

    /// The names of the cards.
    pub fn spelling(&self) -> &Spelling {
        &self.spelling
    }

    /// The highest index that has a seed of its own, if any has.
    pub fn last_index(&self) -> Option<u64> {
        match self.shuffle {
            Shuffle::Fast | Shuffle::Python => Some(u64::MAX),
            Shuffle::Mulberry32 => u64::from(u32::MAX).checked_sub(self.seed),
        }
    }

    /// Writes the hands of deal `index` end to end at the start of `hands`.
    #[inline(always)]
    pub fn deal_into(&self, index: u64, hands: &mut [Card; 256]) {
        self.deal_each(index, [hands]);
    }

    /// The same for each index from `first`.
    #[inline(always)]
    pub(crate) fn deal_each<const DEALS: usize>(&self, first: u64, mut deals: [&mut [Card; 256]; DEALS]) {
        if self.shuffle == Shuffle::Fast {
            self.fast.run(first, &self.deck, &mut deals);
        } else {
            deals.iter_mut().zip(first..=u64::MAX).for_each(|(hands, index)| self.deal_published(index, hands));
        }
        if self.face_down {
            for hands in deals {
                let mut rest = &mut hands[..];
                for seat in 0..self.table.players() {
                    rest.split_off_mut(..self.table.dealt_size(seat)).unwrap_or_default().reverse();
                }
            }
        }
    }

    fn deal_published(&self, index: u64, hands: &mut [Card; 256]) {
        let (mut deck, cards) = (self.deck, self.table.cards());
        let seed = u128::from(self.seed) + u128::from(index);
        match self.shuffle {
            Shuffle::Python => shuffle::python(seed, &mut deck[..cards]),
            _ => shuffle::mulberry32(seed as u32, &mut deck[..cards]),
        }
        self.table.deal_into(&deck, hands);
    }

    /// Deal `index`.
    pub fn state(&self, index: u64) -> State {
        let mut cards = [0; 256];
        self.deal_into(index, &mut cards);
        let mut rest = &cards[..];
        let hand = |seat| rest.split_off(..self.table.dealt_size(seat)).unwrap_or_default().to_vec();
        State::from_play((0..self.table.players()).map(hand).collect())
    }

    /// Deal `index`, with the names of its cards.
    pub fn position(&self, index: u64) -> Position {
        Position { state: self.state(index), spelling: self.spelling.clone(), origin: None }
    }
}
