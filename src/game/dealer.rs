//! A numbered series of shuffled deals, any one of which can be made at once.

use super::shuffle::{self, Fast};
use super::{Card, Luck, MAX_PLAYERS, Position, Rule, Shuffle, Spelling, State, Table};

/// Shuffles one deck again and again. Deal `index` is the same on every machine.
///
/// ```
/// use sedaps::game::{Dealer, Deck, Rule, Shuffle};
///
/// let unshuffled = Deck::standard(51).deal(3, Rule::default())?;
/// let dealer = Dealer::new(unshuffled, Shuffle::Fast, 7);
/// assert_eq!(dealer.position(0).sizes(), [17, 17, 17]);
/// assert_ne!(dealer.position(0), dealer.position(1));
/// # Ok::<(), sedaps::game::CardsError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Dealer {
    unshuffled: Position,
    table: Table,
    sizes: [u8; MAX_PLAYERS],
    /// The cards before the shuffle, and their ranks.
    deck: [Card; 256],
    ranks: [u8; 256],
    face_down: bool,
    shuffle: Shuffle,
    seed: u64,
    fast: Fast,
    /// A shuffle for each hand, if the players keep their cards.
    by_hand: Vec<Fast>,
    /// For each place of the first hand, the least rank of a top card. No rank reaches the value after them.
    top_ranks: [u8; 256],
}

impl Dealer {
    /// Shuffles the deck that [`Deck::deal`](super::Deck::deal) dealt as `unshuffled`.
    ///
    /// # Panics
    ///
    /// If `unshuffled` does not have the sizes of a fair deal.
    pub fn new(unshuffled: Position, shuffle: Shuffle, seed: u64) -> Self {
        assert!(unshuffled.is_fair_deal(), "a dealer starts from a dealt deck");
        let (hands, table) = (unshuffled.cards().hands(), unshuffled.cards().table());
        let deck: Vec<Card> = (0..table.cards()).map(|card| hands[card % hands.len()][card / hands.len()]).collect();
        Self::of_deck(unshuffled, &deck, shuffle, seed)
    }

    /// Each player keeps the cards that they hold in `position`, and each hand is shuffled on its own.
    pub fn holding(position: Position, seed: u64) -> Self {
        let shuffle = |(size, seat)| Fast::new(shuffle::mix(seed).wrapping_add(seat), size);
        let by_hand = position.sizes().into_iter().zip(1..).map(shuffle).collect();
        let deck = position.cards().hands().concat();
        Self { by_hand, ..Self::of_deck(position, &deck, Shuffle::Fast, seed) }
    }

    fn of_deck(unshuffled: Position, cards: &[Card], shuffle: Shuffle, seed: u64) -> Self {
        let deck = std::array::from_fn(|place| cards.get(place).copied().unwrap_or(0));
        let ranks = deck.map(|card| unshuffled.spelling().ranks()[usize::from(card)]);
        let (table, hands) = (unshuffled.cards().table(), unshuffled.cards().hands());
        let sizes = std::array::from_fn(|seat| hands.get(seat).map_or(0, |hand| hand.len() as u8));
        let fast = Fast::new(seed, table.cards());
        let spelling = unshuffled.spelling();
        let top_rank = spelling.ranks()[spelling.deck().len() - spelling.top_cards().len()];
        let top_ranks = std::array::from_fn(|place| if place < hands[0].len() { top_rank } else { u8::MAX });
        Self {
            top_ranks,
            unshuffled,
            table,
            sizes,
            deck,
            ranks,
            face_down: false,
            shuffle,
            seed,
            fast,
            by_hand: Vec::new(),
        }
    }

    /// The same deals with each hand reversed, as dealing face down leaves it.
    #[must_use]
    pub fn face_down(self) -> Self {
        Self { face_down: true, ..self }
    }

    /// The numbers of players and cards.
    pub fn table(&self) -> Table {
        self.table
    }

    /// The size of each hand, and 0 for the seats that the table lacks.
    pub fn sizes(&self) -> [u8; MAX_PLAYERS] {
        self.sizes
    }

    /// The names of the cards.
    pub fn spelling(&self) -> &Spelling {
        self.unshuffled.spelling()
    }

    /// The rule that the deals are played by.
    pub fn rule(&self) -> Rule {
        self.unshuffled.rule()
    }

    /// The highest index that has a seed of its own, if any has.
    pub fn last_index(&self) -> Option<u64> {
        match self.shuffle {
            Shuffle::Fast | Shuffle::Python => Some(u64::MAX),
            Shuffle::Mulberry32 => u64::from(u32::MAX).checked_sub(self.seed),
        }
    }

    /// The luck that deal `index` brings to a chance pickup.
    #[inline(always)]
    pub fn luck(&self, index: u64) -> Luck {
        Luck::from_seed(shuffle::mix(self.fast.start(index)))
    }

    /// Writes the cards of deal `index` at the start of `hands`, with the hands laid end to end.
    #[inline(always)]
    pub fn deal_into(&self, index: u64, hands: &mut [Card; 256]) {
        self.shuffle_each(&self.deck, index, [hands]);
    }

    /// Writes the ranks of each deal from `first` in the same way.
    #[inline(always)]
    pub(crate) fn deal_ranks<const DEALS: usize>(&self, first: u64, deals: [&mut [u8; 256]; DEALS]) {
        self.shuffle_each(&self.ranks, first, deals);
    }

    /// For each place of a deal, the least rank that makes its card one of the first hand's
    /// [top cards](Spelling::top_cards).
    #[inline(always)]
    pub(crate) fn top_ranks(&self) -> &[u8; 256] {
        &self.top_ranks
    }

    #[inline(always)]
    fn shuffle_each<const DEALS: usize>(&self, deck: &[u8; 256], first: u64, mut deals: [&mut [u8; 256]; DEALS]) {
        if self.shuffle == Shuffle::Fast && self.by_hand.is_empty() {
            self.fast.run(first, deck, &mut deals);
        } else {
            deals.iter_mut().zip(first..=u64::MAX).for_each(|(hands, index)| self.shuffle_slowly(deck, index, hands));
        }
        if self.face_down {
            for hands in deals {
                let mut rest = &mut hands[..];
                self.sizes.iter().for_each(|&size| rest.split_off_mut(..size.into()).unwrap_or_default().reverse());
            }
        }
    }

    fn shuffle_slowly(&self, deck: &[u8; 256], index: u64, hands: &mut [u8; 256]) {
        let (mut cards, seed) = (*deck, u128::from(self.seed) + u128::from(index));
        match self.shuffle {
            Shuffle::Python => shuffle::python(seed, &mut cards[..self.table.cards()]),
            Shuffle::Mulberry32 => shuffle::mulberry32(seed as u32, &mut cards[..self.table.cards()]),
            Shuffle::Fast => {
                let (mut start, mut shuffled) = (0, [0; _]);
                for (fast, size) in self.by_hand.iter().zip(self.sizes.map(usize::from)) {
                    cards[..size].copy_from_slice(&deck[start..][..size]);
                    fast.run(index, &cards, &mut [&mut shuffled]);
                    hands[start..][..size].copy_from_slice(&shuffled[..size]);
                    start += size;
                }
                return;
            }
        }
        self.table.deal_into(&cards, hands);
    }

    fn cards(&self, index: u64) -> State {
        let mut cards = [0; 256];
        self.deal_into(index, &mut cards);
        let mut rest = &cards[..];
        let hand = |&size: &u8| rest.split_off(..size.into()).unwrap_or_default().to_vec();
        State::from_play(self.sizes[..self.table.players()].iter().map(hand).collect())
    }

    /// Deal `index`, for the engines that play the default rule.
    ///
    /// # Panics
    ///
    /// If the dealer has another rule.
    pub fn state(&self, index: u64) -> State {
        assert!(self.rule().plays_as_default(self.table.players()), "a bare state would lose the dealer's rule");
        self.cards(index)
    }

    /// Deal `index`, with its rule and its luck.
    pub fn position(&self, index: u64) -> Position {
        self.unshuffled.with_cards(self.cards(index)).with_pickup_seed(self.luck(index).seed())
    }
}
