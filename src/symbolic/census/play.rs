//! Turns played with unknown cards: the live hands, and the order that their history implies.

use std::array::from_fn;

use super::gathering::Gathering;
use super::tally::End;
use crate::future::Rings;
use crate::game::{MAX_PLAYERS, Pickup};
use crate::symbolic::{Order, Set};

/// The forced turns before the first look for a loop. Fewer finds loops sooner, and looks in vain more often.
const FIRST_LOOK: usize = 4;

/// The length of a tape: the least power of two that holds a whole deck.
const TAPE: usize = 32;

/// Every live hand plays one card a turn, so a hand is a circular tape indexed by the turn.
/// A card is named by its element of the order.
#[derive(Clone, Copy)]
struct Hands {
    /// The live hands come first, clockwise.
    tapes: [[u8; TAPE]; MAX_PLAYERS],
    /// The turn on which each hand is empty, unless it wins before.
    ends: [usize; MAX_PLAYERS],
    live: usize,
    turn: usize,
}

impl Hands {
    #[inline(always)]
    fn card(&self, seat: usize, place: usize) -> usize {
        self.tapes[seat][(self.turn + place) % TAPE].into()
    }

    fn size(&self, seat: usize) -> usize {
        self.ends[seat] - self.turn
    }

    #[inline(always)]
    fn fronts<const LIVE: usize>(&self) -> [usize; LIVE] {
        from_fn(|seat| self.card(seat, 0))
    }

    /// Plays a turn that `winner` wins. Returns whether every hand is still live.
    #[inline(always)]
    fn play<const LIVE: usize>(&mut self, winner: usize, gathering: impl Gathering) -> bool {
        let (fronts, winner) = (self.fronts::<LIVE>(), winner % LIVE);
        let (end, first) = (self.ends[winner], gathering.first_seat(winner, LIVE));
        for (seat, card) in fronts.into_iter().enumerate() {
            self.tapes[winner][(end + (seat + LIVE - first) % LIVE) % TAPE] = card as u8;
        }
        for (seat, end) in self.ends[..LIVE].iter_mut().enumerate() {
            *end += LIVE * usize::from(seat == winner);
        }
        self.turn += 1;
        self.ends[..LIVE].iter().fold(true, |all_live, &end| all_live & (end > self.turn))
    }

    #[cold]
    fn drop_empty(&mut self) {
        for seat in 0..std::mem::take(&mut self.live) {
            (self.tapes[self.live], self.ends[self.live]) = (self.tapes[seat], self.ends[seat]);
            self.live += usize::from(self.size(seat) > 0);
        }
    }

    /// Whether every card is where it is in `other`, which has as many live hands.
    fn is_arranged_as(&self, other: &Self) -> bool {
        (0..self.live).all(|seat| {
            self.size(seat) == other.size(seat)
                && (0..self.size(seat)).all(|at| self.card(seat, at) == other.card(seat, at))
        })
    }
}

/// The seats whose front card no other is known to beat.
#[inline(always)]
fn contenders<const LIVE: usize>(fronts: [usize; LIVE], order: &Order<u32>) -> u32 {
    let beaten = fronts.iter().fold(0, |beaten, &card| beaten | order.below(card));
    (0..LIVE).fold(0, |seats, seat| seats | u32::from(!beaten.has(fronts[seat])) << seat)
}

/// The rings of two hands, with each place as a seat and a place in its hand.
struct RingTest {
    contests: Vec<[Vec<(usize, usize)>; 2]>,
    period: u64,
}

/// For two live hands, by the size of the first, the test of whether they alternate for ever under the default rule.
pub struct RingTests(Vec<Option<RingTest>>);

impl RingTests {
    pub fn new(cards: usize) -> Self {
        let test = |size: usize| {
            let rings = Rings::new(&[size, cards - size])?;
            let seated =
                |&place: &u8| usize::from(place).checked_sub(size).map_or((0, place.into()), |place| (1, place));
            let contests = rings
                .contests()
                .map(|(winners, losers)| [winners, losers].map(|places| places.iter().map(seated).collect()));
            Some(RingTest { contests: contests.collect(), period: rings.period() })
        };
        Self((0..=cards).map(test).collect())
    }

    /// The period, if the order makes these two hands alternate for ever.
    #[inline]
    fn period(&self, hands: &Hands, order: &Order<u32>) -> Option<u64> {
        let test = self.0[hands.size(0)].as_ref()?;
        let card = |&(seat, place): &(usize, usize)| hands.card(seat % 2, place);
        let is_forced = |[winners, losers]: &[Vec<_>; 2]| {
            let beaten = winners.iter().map(card).fold(u32::MAX, |beaten, winner| beaten & order.below(winner));
            losers.iter().map(card).all(|loser| beaten.has(loser))
        };
        test.contests.iter().all(is_forced).then_some(test.period)
    }
}

/// The positions of one branch, at an open turn or at their end.
#[derive(Clone, Copy)]
pub struct Play<G> {
    pub order: Order<u32>,
    hands: Hands,
    /// The live hands that can win the open turn.
    pub contenders: u32,
    /// A finish does not know its winner, since the hands that are out have lost their seats.
    pub end: Option<End>,
    gathering: G,
}

/// Calls a method whose constant parameter is the number of live hands, so that its loops unroll.
macro_rules! with_live_hands {
    ($play:ident.$method:ident($($argument:expr),*)) => {
        match $play.hands.live {
            2 => $play.$method::<2>($($argument),*),
            3 => $play.$method::<3>($($argument),*),
            4 => $play.$method::<4>($($argument),*),
            5 => $play.$method::<5>($($argument),*),
            _ => $play.$method::<MAX_PLAYERS>($($argument),*),
        }
    };
}

impl<G: Gathering> Play<G> {
    /// Hands of the `dealt` sizes, before any turn. The cards are numbered hand after hand.
    pub fn new(dealt: &[usize], gathering: G) -> Self {
        let mut hands = Hands { tapes: [[0; TAPE]; MAX_PLAYERS], ends: [0; MAX_PLAYERS], live: dealt.len(), turn: 0 };
        let mut cards = 0..;
        for (seat, &size) in dealt.iter().enumerate() {
            hands.tapes[seat][..size].iter_mut().zip(&mut cards).for_each(|(place, card)| *place = card);
            hands.ends[seat] = size;
        }
        Self { order: Order::new(dealt.iter().sum()), hands, contenders: 0, end: None, gathering }
    }

    /// Plays an open turn, which `winner` wins.
    #[inline]
    pub fn decide(&mut self, winner: usize) {
        with_live_hands!(self.decide_among(winner));
    }

    #[inline(always)]
    fn decide_among<const LIVE: usize>(&mut self, winner: usize) {
        let high = self.hands.card(winner, 0);
        let lows = self.hands.fronts::<LIVE>().iter().fold(0, |lows, &card| lows | self.order.down_set(card));
        self.order.add_down_set(high, lows & !u32::of(high));
        self.contenders = 0;
        if !self.hands.play::<LIVE>(winner, self.gathering) {
            self.hands.drop_empty();
        }
    }

    /// Plays on to the next open turn, or to the end.
    pub fn settle(&mut self, ring_tests: &RingTests) {
        while self.contenders == 0 && self.end.is_none() {
            match self.hands.live {
                1 => self.end = Some(End::Finish { turns: self.hands.turn as u32, winner: 0 }),
                _ => with_live_hands!(self.play_forced_turns(ring_tests)),
            }
        }
    }

    /// Plays until a turn is open, a hand is empty, or a loop is certain.
    #[inline(always)]
    fn play_forced_turns<const LIVE: usize>(&mut self, ring_tests: &RingTests) {
        // Brent's method: a loop comes back to one of the positions saved at ever longer intervals.
        let (mut saved, mut interval) = (None::<([usize; LIVE], Hands)>, FIRST_LOOK);
        loop {
            for _ in 0..interval {
                // Forced winners mostly follow a pattern, so a branch on the first two lets the processor run ahead.
                let all_live = match contenders(self.hands.fronts::<LIVE>(), &self.order) {
                    0b01 => self.hands.play::<LIVE>(0, self.gathering),
                    0b10 => self.hands.play::<LIVE>(1, self.gathering),
                    seat if LIVE > 2 && seat.is_power_of_two() => {
                        self.hands.play::<LIVE>(seat.trailing_zeros() as usize, self.gathering)
                    }
                    seats => return self.contenders = seats,
                };
                if !all_live {
                    return self.hands.drop_empty();
                }
                if let Some((fronts, hands)) = &saved
                    && *fronts == self.hands.fronts()
                    && self.hands.is_arranged_as(hands)
                {
                    self.end = Some(End::Loop((self.hands.turn - hands.turn) as u64));
                    return;
                }
            }
            if LIVE == 2
                && self.gathering.pickup() == Pickup::Winner
                && let Some(period) = ring_tests.period(&self.hands, &self.order)
            {
                self.end = Some(End::Loop(period));
                return;
            }
            (saved, interval) = (Some((self.hands.fronts(), self.hands)), 2 * interval);
        }
    }

    /// Whether these hands are back after `turns` turns, all of which `order` decides.
    pub fn recurs(&self, order: &Order<u32>, turns: u64) -> bool {
        with_live_hands!(self.recurs_among(order, turns))
    }

    fn recurs_among<const LIVE: usize>(&self, order: &Order<u32>, turns: u64) -> bool {
        let mut hands = self.hands;
        (0..turns).all(|_| {
            hands.play::<LIVE>(contenders(hands.fronts::<LIVE>(), order).trailing_zeros() as usize, self.gathering)
        }) && hands.is_arranged_as(&self.hands)
    }
}
