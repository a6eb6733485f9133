//! Turns played with unknown cards: the live hands, and the order that their history implies.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::tally::End;
use crate::future::Rings;
use crate::game::MAX_PLAYERS;
use crate::symbolic::{MAX_COUNTED, Order, Set};

/// The bits that name a card.
pub const BITS: usize = 5;
pub const MASK: usize = (1 << BITS) - 1;

/// The forced turns before the first look for a loop. Fewer finds loops sooner, and looks in vain more often.
const FIRST_LOOK: usize = 4;

/// Up to 25 cards, each named by its element of the order. The front card is in the lowest bits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Hand {
    cards: u128,
    len: usize,
}

impl Hand {
    #[inline(always)]
    fn front(self) -> usize {
        self.cards as usize & MASK
    }

    #[inline(always)]
    fn pop_front(&mut self) -> usize {
        let card = self.front();
        *self = Self { cards: self.cards >> BITS, len: self.len - 1 };
        card
    }

    /// Puts the `len` cards of `packed` under the hand.
    #[inline(always)]
    fn append(&mut self, packed: u128, len: usize) {
        *self = Self { cards: self.cards | packed << (BITS * self.len), len: self.len + len };
    }
}

/// Moves the front cards under the hand of `winner`. No branch depends on who that is.
#[inline(always)]
fn play_turn<const LIVE: usize>(hands: &mut [Hand; LIVE], winner: usize) {
    let fronts = (0..LIVE).fold(0, |packed, seat| packed | (hands[seat].pop_front() as u64) << (BITS * seat));
    let packet = (fronts << (BITS * LIVE) | fronts) >> (BITS * winner) & ((1 << (BITS * LIVE)) - 1);
    for (seat, hand) in hands.iter_mut().enumerate() {
        let (packed, len) = select_unpredictable(seat == winner, (packet, LIVE), (0, 0));
        hand.append(packed.into(), len);
    }
}

/// The seats whose front card no other is known to beat.
#[inline(always)]
fn contenders<const LIVE: usize>(hands: &[Hand; LIVE], order: &Order<u32>) -> u32 {
    let beaten = hands.iter().fold(0, |beaten, hand| beaten | order.below(hand.front()));
    (0..LIVE).fold(0, |seats, seat| seats | u32::from(!beaten.has(hands[seat].front())) << seat)
}

/// For two live hands, by the size of the first, the rings on which they alternate and their period.
pub struct RingTests(Vec<Option<(Rings, u64)>>);

impl RingTests {
    pub fn new(cards: usize) -> Self {
        let test = |size| Rings::new(&[size, cards - size]).map(|rings| (rings.clone(), rings.period()));
        Self((0..=cards).map(test).collect())
    }

    /// The period, if the order makes these hands alternate for ever.
    #[inline]
    fn period(&self, mut both: Hand, second: Hand, order: &Order<u32>) -> Option<u64> {
        let (rings, period) = self.0[both.len].as_ref()?;
        both.append(second.cards, second.len);
        let cards: [u8; MAX_COUNTED] = from_fn(|place| (both.cards >> (BITS * place)) as u8 & MASK as u8);
        let card = |&place: &u8| usize::from(cards[usize::from(place)]);
        let is_forced = |(winners, losers): (&[u8], &[u8])| {
            let beaten = winners.iter().map(card).fold(u32::MAX, |beaten, winner| beaten & order.below(winner));
            losers.iter().map(card).fold(0, |losers, loser| losers | u32::of(loser)) & !beaten == 0
        };
        rings.contests().all(is_forced).then_some(*period)
    }
}

/// The positions of one branch, at an open turn or at their end.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Play {
    pub order: Order<u32>,
    /// The live hands come first, clockwise.
    hands: [Hand; MAX_PLAYERS],
    live: usize,
    pub turn: usize,
    /// The live hands that can win the open turn.
    pub contenders: u32,
    pub end: Option<End>,
}

/// Calls a method whose constant parameter is the number of live hands, so that its loops unroll.
macro_rules! with_live_hands {
    ($live:expr, $play:ident.$method:ident($($argument:expr),*)) => {
        match $live {
            2 => $play.$method::<2>($($argument),*),
            3 => $play.$method::<3>($($argument),*),
            4 => $play.$method::<4>($($argument),*),
            5 => $play.$method::<5>($($argument),*),
            _ => $play.$method::<MAX_PLAYERS>($($argument),*),
        }
    };
}

impl Play {
    /// Hands of the `dealt` sizes, after turns with these `winners`. The cards are numbered hand after hand.
    pub fn new(dealt: &[usize], winners: impl Iterator<Item = usize>) -> Self {
        let (mut hands, mut cards) = ([Hand::default(); MAX_PLAYERS], 0..);
        for (hand, &size) in hands.iter_mut().zip(dealt) {
            cards.by_ref().take(size).for_each(|card| hand.append(card, 1));
        }
        let order = Order::new(dealt.iter().sum());
        let mut play = Self { order, hands, live: dealt.len(), turn: 0, contenders: 0, end: None };
        for winner in winners {
            let earlier = play;
            with_live_hands!(earlier.live, play.open_with(&earlier, winner));
        }
        play
    }

    fn open_with<const LIVE: usize>(&mut self, earlier: &Self, winner: usize) {
        let hands = self.decide::<LIVE>(earlier, winner);
        self.keep(hands);
    }

    /// Becomes `earlier` after `winner` takes its open turn, and plays on to the next one or the end.
    #[inline(always)]
    pub fn follow(&mut self, earlier: &Self, winner: usize, ring_tests: &RingTests) {
        with_live_hands!(earlier.live, self.follow_with(earlier, winner, ring_tests));
        if self.live < earlier.live {
            self.settle(ring_tests);
        }
    }

    #[inline(always)]
    fn follow_with<const LIVE: usize>(&mut self, earlier: &Self, winner: usize, ring_tests: &RingTests) {
        let hands = self.decide::<LIVE>(earlier, winner);
        self.play_forced_turns(hands, ring_tests);
    }

    /// Plays on to the next open turn, or to the end.
    pub fn settle(&mut self, ring_tests: &RingTests) {
        while self.live > 1 && self.contenders == 0 && self.end.is_none() {
            with_live_hands!(self.live, self.resume(ring_tests));
        }
        if self.live == 1 {
            self.end = Some(End::Finish);
        }
    }

    fn resume<const LIVE: usize>(&mut self, ring_tests: &RingTests) {
        self.play_forced_turns(self.live_hands::<LIVE>(), ring_tests);
    }

    #[inline(always)]
    fn live_hands<const LIVE: usize>(&self) -> [Hand; LIVE] {
        from_fn(|seat| self.hands[seat])
    }

    /// Takes the order and turn that follow when `winner` takes the open turn of `earlier`, and returns the hands.
    #[inline(always)]
    fn decide<const LIVE: usize>(&mut self, earlier: &Self, winner: usize) -> [Hand; LIVE] {
        let (mut hands, high) = (earlier.live_hands::<LIVE>(), earlier.hands[winner].front());
        let lows = hands.iter().fold(0, |lows, hand| lows | earlier.order.down_set(hand.front()));
        self.order = earlier.order;
        self.order.add_down_set(high, lows & !u32::of(high));
        (self.turn, self.contenders, self.end) = (earlier.turn + 1, 0, None);
        play_turn(&mut hands, winner);
        hands
    }

    /// Plays `hands` until a turn is open, one is empty, or a loop is certain, and keeps them.
    #[inline(always)]
    fn play_forced_turns<const LIVE: usize>(&mut self, mut hands: [Hand; LIVE], ring_tests: &RingTests) {
        // Brent's method: a loop comes back to one of the positions saved at ever longer intervals.
        let (mut saved, mut saved_at, mut turns) = ([Hand::default(); LIVE], 0, 0);
        let mut period = None;
        while period.is_none() && hands.iter().all(|hand| hand.len > 0) {
            let contenders = contenders(&hands, &self.order);
            if !contenders.is_power_of_two() {
                self.contenders = contenders;
                break;
            }
            play_turn(&mut hands, contenders.trailing_zeros() as usize);
            turns += 1;
            if hands == saved {
                period = Some((turns - saved_at) as u64);
            } else if turns == 2 * saved_at + FIRST_LOOK {
                (saved, saved_at) = (hands, turns);
                if let [first, second] = hands[..] {
                    period = ring_tests.period(first, second, &self.order);
                }
            }
        }
        (self.turn, self.end) = (self.turn + turns, period.map(End::Loop));
        self.keep(hands);
    }

    /// Keeps those of `hands` that are live.
    #[inline(always)]
    fn keep<const LIVE: usize>(&mut self, hands: [Hand; LIVE]) {
        self.live = 0;
        for hand in hands {
            self.hands[self.live] = hand;
            self.live += usize::from(hand.len > 0);
        }
    }

    /// Whether these hands are back after `turns` turns, all of which `order` decides.
    pub fn recurs(&self, order: &Order<u32>, turns: u64) -> bool {
        with_live_hands!(self.live, self.recurs_with(order, turns))
    }

    fn recurs_with<const LIVE: usize>(&self, order: &Order<u32>, turns: u64) -> bool {
        let mut hands = self.live_hands::<LIVE>();
        let all_stay_live = (0..turns).all(|_| {
            let winner = contenders(&hands, order).trailing_zeros();
            play_turn(&mut hands, winner as usize);
            hands.iter().all(|hand| hand.len > 0)
        });
        all_stay_live && hands == self.live_hands()
    }
}
