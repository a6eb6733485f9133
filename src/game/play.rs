//! The plain engine: one turn at a time, under any rule. It is the definition that every fast path is
//! tested against.
//!
//! ```
//! use sedaps::game::Name::Number;
//! use sedaps::{Position, Rule};
//!
//! // The 5s tie, and the 7 beats the 2. Bataille returns the cards laid last first.
//! let position = Position::new(&[[5, 7, 1].map(Number).into(), [5, 2, 3].map(Number).into()], Rule::BATAILLE)?;
//! let mut game = position.game();
//! assert!(game.step());
//! assert_eq!((position.at(&game).hands().to_string(), game.wars()), ("1 7 2 5 5 | 3".into(), 1));
//! # Ok::<(), sedaps::game::CardsError>(())
//! ```

use arrayvec::ArrayVec;

use super::story::{Event, Story};
use super::{Card, Luck, MAX_CARDS, MAX_PLAYERS, Pickup, Rule, Short, State};

/// One player's cards, in a ring so that a turn allocates nothing. The cards that they have just laid
/// are still there, before the front.
#[derive(Debug, Clone)]
struct Hand {
    ring: [Card; 256],
    front: u8,
    size: u8,
    /// How many of the last cards are the side pile.
    pile: u8,
}

impl Hand {
    /// The card `place` places after the front. Places wrap, so 255 is the card laid last.
    #[inline]
    fn card(&self, place: u8) -> Card {
        self.ring[usize::from(self.front.wrapping_add(place))]
    }

    fn cards(&self) -> impl ExactSizeIterator<Item = Card> + '_ {
        (0..self.size).map(|place| self.card(place))
    }

    #[inline]
    fn push(&mut self, card: Card) {
        self.ring[usize::from(self.front.wrapping_add(self.size))] = card;
        self.size += 1;
    }

    fn take_up_pile(&mut self, seat: usize, luck: Luck) {
        // Turning the ring puts the pile in one piece.
        self.ring.rotate_left(std::mem::take(&mut self.front).into());
        luck.shuffle(seat, &mut self.ring[..std::mem::take(&mut self.pile).into()]);
    }
}

/// A set of seats, as bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Seats(u8);

impl Seats {
    const NONE: Self = Self(0);

    #[inline]
    fn are_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// These seats clockwise from `first`. Turning the bits first gives the loop the same length for every winner.
    #[inline]
    fn clockwise(self, first: usize) -> impl Iterator<Item = usize> {
        Self(self.0.rotate_right(first as u32)).map(move |offset| (first + offset) % 8)
    }

    #[inline]
    fn those(self, is_kept: impl Fn(usize) -> bool) -> Self {
        Self(self.fold(0, |bits, seat| bits | u8::from(is_kept(seat)) << seat))
    }
}

impl Iterator for Seats {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

/// A game in play. [`Position::game`](super::Position::game) starts one.
#[derive(Debug, Clone)]
pub struct Game {
    hands: ArrayVec<Hand, MAX_PLAYERS>,
    /// The rank of each card. Equal ranks tie.
    ranks: [u8; 256],
    rule: Rule,
    luck: Luck,
    live: Seats,
    is_drawn: bool,
    turns: u64,
    wars: u64,
    laid: u64,
}

impl Game {
    /// A game whose cards are their own ranks, so that equal bytes tie.
    ///
    /// # Panics
    ///
    /// If there are more hands or cards than a game may have.
    pub fn of_ranks<'a>(hands: impl IntoIterator<Item = &'a [u8]>, rule: Rule, luck: Luck) -> Self {
        let ranks = std::array::from_fn(|card| card as u8);
        let (turns, wars, laid) = (0, 0, 0);
        let mut game =
            Self { hands: ArrayVec::new(), ranks, rule, luck, live: Seats::NONE, is_drawn: false, turns, wars, laid };
        for cards in hands {
            game.live.0 |= u8::from(!cards.is_empty()) << game.hands.len();
            let size = u8::try_from(cards.len()).expect("a hand has at most 255 cards");
            game.hands.push(Hand { ring: [0; _], front: 0, size, pile: 0 });
            game.hands.last_mut().expect("it was just added").ring[..cards.len()].copy_from_slice(cards);
        }
        assert!(game.sizes().sum::<usize>() <= MAX_CARDS, "a game has at most 255 cards");
        game
    }

    /// The same game, in which card `c` has rank `ranks[c]` and each hand ends in a side pile of the given size.
    pub(crate) fn with(mut self, ranks: Option<&[u8]>, piles: &[u8]) -> Self {
        ranks.inspect(|ranks| self.ranks[..ranks.len()].copy_from_slice(ranks));
        self.hands.iter_mut().zip(piles).for_each(|(hand, &pile)| hand.pile = pile);
        self
    }

    /// Plays one turn, with its wars. Returns `false` if the game was already over.
    #[inline]
    pub fn step(&mut self) -> bool {
        self.play_peaceful_turn() || self.play_turn(|_| {})
    }

    /// Plays one turn and tells what happened, or returns `None` if the game was already over. It takes no
    /// shortcut, so it is the definition of a turn.
    pub fn step_told(&mut self) -> Option<Story> {
        let mut story = Story::default();
        self.play_turn(|event| story.note(event)).then_some(story)
    }

    /// A shortcut for the usual turn, in which one front card is the highest and nobody takes up a side pile.
    /// For any other it does nothing, and returns `false`.
    #[inline]
    fn play_peaceful_turn(&mut self) -> bool {
        // A card's rank and seat as one number, so that finding the best two takes no branch.
        let (mut best, mut second, mut needs_pile) = (0, 0, false);
        for seat in self.live {
            let hand = &self.hands[seat];
            let shown = usize::from(self.rank(hand.card(0))) << 3 | seat;
            (best, second) = (best.max(shown), second.max(best.min(shown)));
            needs_pile |= hand.size == hand.pile;
        }
        if best >> 3 == second >> 3 || needs_pile || self.is_over() {
            return false;
        }
        let (winner, pickup) = (best & 7, self.rule.pickup);
        let (mut pot, mut cards, mut emptied) = ([0; MAX_PLAYERS], 0, 0);
        for seat in self.live.clockwise(pickup.first_seat(winner)) {
            let hand = &mut self.hands[seat];
            (pot[cards], cards) = (hand.card(0), cards + 1);
            (hand.front, hand.size) = (hand.front.wrapping_add(1), hand.size - 1);
            emptied |= u8::from(hand.size == 0) << seat;
        }
        self.put_under(winner, &mut pot[..cards]);
        self.live.0 &= !emptied | 1 << winner;
        self.count_turn(1);
        true
    }

    #[inline]
    fn count_turn(&mut self, tallest: u64) {
        (self.turns, self.laid, self.luck) = (self.turns + 1, self.laid + tallest, self.luck.after(tallest));
    }

    fn play_turn(&mut self, mut tell: impl FnMut(Event)) -> bool {
        if self.is_over() {
            return false;
        }
        let (mut heights, mut contenders, mut down) = ([0; MAX_PLAYERS], self.live, 0);
        while contenders.are_several() {
            tell(Event::Bout(contenders));
            contenders = self.bout(contenders, down, &mut heights, &mut tell);
            down = self.rule.war.unwrap_or(0);
            if contenders == Seats::NONE && self.rule.short != Short::Draw {
                (contenders, down) = (self.holding_cards(self.live), 0);
            }
        }
        match contenders.next() {
            Some(winner) => self.take_pot(winner, &heights[..self.hands.len()], &mut tell),
            None => self.draw(&heights),
        }
        self.count_turn(heights.into_iter().max().unwrap_or(0).into());
        true
    }

    /// The contenders lay `down` cards and turn up the next. Returns those who still contend.
    #[inline]
    fn bout(&mut self, mut contenders: Seats, down: u8, heights: &mut [u8], tell: &mut impl FnMut(Event)) -> Seats {
        for layer in 0..=down {
            let able = self.holding_cards(contenders);
            if able != contenders && !(self.rule.short == Short::Last && layer > 0) {
                tell(Event::RanOut(Seats(contenders.0 ^ able.0)));
                contenders = if self.rule.short == Short::Draw { Seats::NONE } else { able };
                if !contenders.are_several() {
                    return contenders;
                }
            }
            for seat in able {
                let hand = &mut self.hands[seat];
                if hand.size == hand.pile {
                    hand.take_up_pile(seat, self.luck.after(heights[seat].into()));
                    tell(Event::Reshuffled(seat));
                }
                tell(Event::Laid(seat, hand.card(0)));
                (hand.front, hand.size) = (hand.front.wrapping_add(1), hand.size - 1);
                heights[seat] += 1;
            }
        }
        tell(Event::Compared(contenders));
        let shown = |seat: usize| self.rank(self.hands[seat].card(u8::MAX));
        let highest = contenders.map(shown).max();
        let best = contenders.those(|seat| Some(shown(seat)) == highest);
        self.wars += u64::from(best.are_several());
        best
    }

    #[inline]
    fn take_pot(&mut self, winner: usize, heights: &[u8], tell: &mut impl FnMut(Event)) {
        let (mut pot, pickup) = (ArrayVec::<Card, MAX_CARDS>::new(), self.rule.pickup);
        pickup.gather(winner, heights, |seat, layer| {
            pot.push(self.hands[seat].card((layer as u8).wrapping_sub(heights[seat])));
        });
        self.put_under(winner, &mut pot);
        self.live = self.holding_cards(self.live);
        tell(Event::Took(winner, &pot));
    }

    /// Puts a gathered pot in its final order, and gives it to `winner`.
    #[inline(always)]
    fn put_under(&mut self, winner: usize, pot: &mut [Card]) {
        self.rule.pickup.arrange(pot, |card| self.rank(card), self.luck);
        let hand = &mut self.hands[winner];
        pot.iter().for_each(|&card| hand.push(card));
        if self.rule.pickup == Pickup::Reshuffle {
            hand.pile += pot.len() as u8;
        }
    }

    /// Nobody takes the pot, so each player's stack goes back where it was.
    #[cold]
    fn draw(&mut self, heights: &[u8]) {
        for (hand, &height) in self.hands.iter_mut().zip(heights) {
            (hand.front, hand.size) = (hand.front.wrapping_sub(height), hand.size + height);
        }
        self.is_drawn = true;
    }

    #[inline]
    fn holding_cards(&self, seats: Seats) -> Seats {
        seats.those(|seat| self.hands[seat].size > 0)
    }

    /// The rank of one of its cards.
    #[inline]
    pub fn rank(&self, card: Card) -> u8 {
        self.ranks[usize::from(card)]
    }

    /// Forgives a repeat: each live hand gives up its front card. Returns those cards by seat.
    pub(crate) fn forgive(&mut self) -> Vec<Card> {
        let fronts = self.live.map(|seat| self.hands[seat].card(0)).collect();
        for seat in self.live {
            let hand = &mut self.hands[seat];
            (hand.front, hand.size) = (hand.front.wrapping_add(1), hand.size - 1);
        }
        self.live = self.holding_cards(self.live);
        fronts
    }

    /// Whether it has finished or been drawn.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.is_drawn || !self.live.are_several()
    }

    /// The seat that holds every card, if the game has finished. A game that is over with no winner is a draw.
    pub fn winner(&self) -> Option<usize> {
        self.live().next().filter(|_| !self.live.are_several())
    }

    /// The seats that hold cards.
    #[inline]
    pub fn live(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        self.live
    }

    /// Whether the hands of both games have the same ranks in the same order. That is what it means to repeat.
    #[inline]
    pub fn has_same_ranks(&self, other: &Self) -> bool {
        self.hands.iter().zip(&other.hands).all(|(ours, theirs)| {
            ours.size == theirs.size && ours.cards().zip(theirs.cards()).all(|(a, b)| self.rank(a) == other.rank(b))
        })
    }

    /// The cards of `seat`, front first, with any side pile last.
    pub fn hand(&self, seat: usize) -> impl ExactSizeIterator<Item = Card> + '_ {
        self.hands[seat].cards()
    }

    /// How many cards each player holds, side pile included.
    pub fn sizes(&self) -> impl Iterator<Item = usize> + '_ {
        self.hands.iter().map(|hand| hand.size.into())
    }

    pub(crate) fn piles(&self) -> [u8; MAX_PLAYERS] {
        std::array::from_fn(|seat| self.hands.get(seat).map_or(0, |hand| hand.pile))
    }

    pub(super) fn state(&self) -> State {
        State::from_play(self.hands.iter().map(|hand| hand.cards().collect()).collect())
    }

    /// The rule that it is played by.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The luck from here on.
    pub fn luck(&self) -> Luck {
        self.luck
    }

    /// The turns played. A turn includes its wars, and a last turn that nobody wins counts.
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// The ties for highest so far.
    pub fn wars(&self) -> u64 {
        self.wars
    }

    /// The tallest stack of each turn so far, summed.
    pub fn laid(&self) -> u64 {
        self.laid
    }
}
