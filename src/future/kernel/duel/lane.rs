//! One game of two hands under any rule.
//!
//! Both hands lay the same number of cards in a war, so their tapes stay side by side. A round stops
//! at the first tie, and the war that starts there is one more byte shuffle:
//!
//! ```text
//!                round | war, one card down
//!     tape 0     9 2 4 | 7 3 8 | …
//!     tape 1     5 6 1 | 7 9 2 | …
//! ```
//!
//! A place on the tapes is then a layer of cards laid, not a turn. The few wars in which a hand runs
//! short go to the plain engine.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x16, u8x16, u8x32};

use super::arrange::{SWAPS, Swaps, sorted};
use crate::future::kernel::packed::{Log, Packed, Seating, WarLog};
use crate::future::kernel::picks::{Picks, Pots, Tables};
use crate::future::kernel::tapes::{HISTORY, Tapes, WIDTH, WIND_AT, winners};
use crate::game::{Game, Luck, MAX_PLAYERS, Pickup, Rule, Short};

/// Room for a coin toss at each place up to `WIND_AT`. It is a power of two, so an index needs no bounds check.
const COIN_BYTES: usize = (WIND_AT / 8 + 16).next_power_of_two();

/// A rule in the form that the lanes use.
#[derive(Clone, Copy)]
pub(super) struct Referee {
    pub(super) rule: Rule,
    picks: &'static Picks,
    pots: &'static Pots,
    swaps: Option<&'static Swaps>,
    /// A bit for each layer of a turn in which the cards are turned up.
    face_up: u32,
}

impl Referee {
    pub(super) fn new(rule: Rule) -> Self {
        let (tables, stride) = (Tables(rule.pickup), usize::from(rule.war.unwrap_or(0)) + 1);
        let face_up = (0..WIDTH).step_by(stride).map(|layer| 1 << layer).sum();
        let swaps = (rule.pickup == Pickup::Random).then(|| &*SWAPS);
        Self { rule, picks: tables.picks(2), pots: tables.pots(), swaps, face_up }
    }
}

pub(super) struct Lane {
    pub(super) tapes: Tapes,
    /// No round passes this place, and no war starts there or later. It is at most `WIND_AT`.
    stop: u32,
    /// Under the random pickup, a coin toss for each place up to `stop`. The first is at bit `first_coin`.
    coins: [u8; COIN_BYTES + 4],
    first_coin: u32,
    /// Where each hand proper ends and its side pile begins, under the reshuffle pickup.
    pile_starts: [usize; 2],
    /// The layers that have been wound off the tapes.
    wound: u64,
    /// The wars so far, and the layers that they have laid beyond one a turn.
    wars: u64,
    extra_layers: u64,
    pub(super) is_drawn: bool,
    /// These are as they stood when the game came into this lane.
    pub(super) seating: Seating,
    log: Log,
    war_log: WarLog,
}

impl Default for Lane {
    fn default() -> Self {
        let (tapes, seating, log, war_log) = Default::default();
        let (stop, first_coin, wound, wars, extra_layers) = (0, 0, 0, 0, 0);
        let (coins, pile_starts, is_drawn) = ([0; _], [0; _], false);
        Self { tapes, stop, coins, first_coin, pile_starts, wound, wars, extra_layers, is_drawn, seating, log, war_log }
    }
}

impl Lane {
    /// Takes a game of two hands. It plays nothing until [`aim`](Self::aim) is called.
    #[inline(always)]
    pub(super) fn load(&mut self, game: &Packed) {
        self.tapes.load(2, game);
        (self.seating, self.log, self.war_log) = (game.seating, game.log, game.war_log);
        (self.stop, self.wound, self.wars, self.extra_layers, self.is_drawn) = (0, 0, 0, 0, false);
        self.set_piles(game.war_log.piles);
    }

    #[inline(always)]
    fn set_piles(&mut self, piles: [u8; MAX_PLAYERS]) {
        self.pile_starts = [0, 1].map(|hand| self.tapes.end(hand) - usize::from(piles[self.seat(hand)]));
    }

    #[inline(always)]
    pub(super) fn seat(&self, hand: usize) -> usize {
        self.seating.seats[hand].into()
    }

    /// The layers laid since the start of the game.
    #[inline(always)]
    pub(super) fn layers(&self) -> u64 {
        self.log.turn + self.war_log.extra_layers + self.wound + self.tapes.front() as u64
    }

    #[inline(always)]
    fn luck_at(&self, place: usize) -> Luck {
        self.war_log.luck.after(self.wound + place as u64)
    }

    /// The logs as they stand now.
    #[inline(always)]
    pub(super) fn logs(&self) -> (Log, WarLog) {
        let turns = self.wound + self.tapes.front() as u64 - self.extra_layers;
        let (wars, extra_layers) = (self.war_log.wars + self.wars, self.war_log.extra_layers + self.extra_layers);
        let log = Log { turn: self.log.turn + turns, played: self.log.played + turns, ..self.log };
        (log, WarLog { wars, extra_layers, ..self.war_log })
    }

    /// Writes down the game as it stands. Its pickup is fixed.
    pub(super) fn save(&self, game: &mut Packed) {
        self.tapes.pack(self.tapes.front(), &self.tapes.sizes::<2>(), &self.seating.seats, game);
        (game.log, game.war_log) = self.logs();
    }

    /// The same for the game as it was loaded, which must not have been wound off the tapes.
    pub(super) fn save_start(&self, game: &mut Packed) {
        self.tapes.pack(0, &self.seating.sizes.map(usize::from)[..2], &self.seating.seats, game);
        (game.log, game.war_log) = (self.log, self.war_log);
    }

    /// Lets play go on for up to `layers` more layers, and does what luck needs for that.
    #[inline(always)]
    pub(super) fn aim(&mut self, layers: u64, pickup: Pickup) {
        if self.tapes.front() >= WIND_AT {
            let dropped = self.tapes.make_room(2);
            self.wound += dropped as u64;
            self.pile_starts = self.pile_starts.map(|start| start.saturating_sub(dropped));
        }
        let front = self.tapes.front();
        let mut stop = WIND_AT.min(front + layers.min(HISTORY as u64) as usize);
        if pickup == Pickup::Reshuffle {
            for hand in 0..2 {
                if self.pile_starts[hand] == front {
                    self.take_up_pile(hand);
                }
                stop = stop.min(self.pile_starts[hand]);
            }
        } else if pickup == Pickup::Random {
            let first = self.luck_at(0).coins().1;
            for block in (first + front) / 64..=(first + stop) / 64 {
                let (coins, _) = self.luck_at(64 * block).coins();
                self.coins[8 * block..][..8].copy_from_slice(&coins.to_le_bytes());
            }
            self.first_coin = first as u32;
        }
        self.stop = stop as u32;
    }

    /// Shuffles the side pile of `hand`, which will need its first card in this turn or the next.
    #[inline(always)]
    fn take_up_pile(&mut self, hand: usize) {
        let start = std::mem::replace(&mut self.pile_starts[hand], self.tapes.end(hand));
        self.luck_at(start).shuffle(self.seat(hand), self.tapes.cards_from(hand, start));
    }

    /// Empties the lane, so that rounds pass it by.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.tapes.clear();
        self.stop = 0;
    }

    /// Whether a hand is empty. A drawn game has two such.
    #[inline(always)]
    pub(super) fn is_over(&self) -> bool {
        self.tapes.shortest::<2>() == 0
    }

    /// How many layers may be laid before the stop, or before a hand is empty.
    #[inline(always)]
    pub(super) fn room(&self) -> u32 {
        self.tapes.shortest::<2>().min(self.stop.saturating_sub(self.tapes.front() as u32))
    }

    /// Plays up to 16 turns, and returns whether a tie ended them. `RANDOM` says whether the pickup is random.
    #[inline(always)]
    pub(super) fn round<S: Simd, const RANDOM: bool>(&mut self, simd: S, referee: &Referee) -> bool {
        // SAFETY: the front passes the stop only in one war, which lays at most 255 layers, and `HISTORY` is more.
        let mut cards = unsafe { self.tapes.fronts::<S, 2>(simd) };
        let (room, wins) = (self.room().min(WIDTH as u32), winners(&cards));
        let tie = (cards[0].simd_eq(cards[1]).to_bitmask() as u32).trailing_zeros();
        if RANDOM {
            let bit = self.first_coin as usize + self.tapes.front();
            let coins =
                u32::from_le_bytes(*self.coins[bit / 8 % COIN_BYTES..].first_chunk().expect("there are 4 more"));
            let is_swapped = mask8x16::from_bitmask(simd, (coins >> (bit % 8)).into());
            cards = [is_swapped.select(cards[1], cards[0]), is_swapped.select(cards[0], cards[1])];
        }
        // SAFETY: the tapes are clear or hold two hands, and `room` keeps the turns within both and the stop.
        unsafe { self.tapes.append(room.min(tie), wins, &cards, referee.picks) };
        tie < room
    }

    /// Plays the turn that starts with a tie at the front.
    #[inline(always)]
    pub(super) fn war<S: Simd>(&mut self, simd: S, referee: &Referee) {
        let (front, pickup) = (self.tapes.front(), referee.rule.pickup);
        let known = self.tapes.shortest::<2>().min(WIDTH as u32);
        let (cards, last) = loop {
            let cards = self.tapes.cards_at::<S, 2>(simd, front);
            let last = (!cards[0].simd_eq(cards[1]).to_bitmask() as u32 & referee.face_up).trailing_zeros();
            let hand = usize::from(self.pile_starts[1] < self.pile_starts[0]);
            if pickup != Pickup::Reshuffle || self.pile_starts[hand] >= front + known.min(last + 1) as usize {
                break (cards, last);
            }
            // The war reaches a side pile, so the cards from there on are not yet in their order.
            self.take_up_pile(hand);
        };
        if last >= known {
            return self.long_war(known, referee);
        }
        self.wars += u64::from((referee.face_up & ((1 << last) - 1)).count_ones());
        self.extra_layers += u64::from(last);
        let (winner, size) = ((!winners(&cards)[0] >> last & 1) as usize, 2 * (last as usize + 1));
        let gather = u8x32::load_array_ref(simd, &referee.pots.0[winner][last as usize % WIDTH]);
        let (pot, luck) = (cards[0].combine(cards[1]).swizzle_dyn(gather), self.luck_at(front));
        let room = self.tapes.take_pot(winner, last + 1, pot);
        if pickup.is_by_place() || pickup == Pickup::Reshuffle {
            return;
        }
        let arranged: Option<u8x16<S>> = match referee.swaps {
            _ if size > WIDTH => None,
            Some(swaps) => swaps.shuffled(simd, pot.split().0, size, luck),
            None if pickup == Pickup::Sorted => Some(sorted(simd, pot.split().0, size)),
            None => None,
        };
        match arranged {
            Some(pot) => pot.store_slice(&mut room[..WIDTH]),
            None => pickup.arrange(&mut room[..size], |rank| rank, luck),
        }
    }

    /// Plays a war that the first `known` layers do not settle.
    #[inline(never)]
    fn long_war(&mut self, known: u32, referee: &Referee) {
        let (front, rule, sizes) = (self.tapes.front(), referee.rule, self.tapes.sizes::<2>());
        if known == self.tapes.shortest::<2>() && rule.short != Short::Last {
            // The shorter hand has run out, which ends the game. Where the cards then lie does not matter.
            self.wars += u64::from((referee.face_up & ((1 << known) - 1)).count_ones());
            self.extra_layers += u64::from(known) - 1;
            self.is_drawn = rule.short == Short::Draw || sizes[0] == sizes[1];
            let is_winner = |hand: usize| !self.is_drawn && sizes[hand] > sizes[1 - hand];
            return self
                .tapes
                .replace(known as usize, [0, 1].map(|hand| std::iter::repeat_n(0, is_winner(hand).into())));
        }
        let (mut hands, mut piles): ([&[u8]; MAX_PLAYERS], _) = ([&[]; _], [0; MAX_PLAYERS]);
        for hand in 0..2 {
            hands[self.seat(hand)] = &self.tapes.tape(hand)[front..];
            if rule.pickup == Pickup::Reshuffle {
                piles[self.seat(hand)] = (self.tapes.end(hand) - self.pile_starts[hand]) as u8;
            }
        }
        let mut game =
            Game::of_ranks(hands.into_iter().take(self.seat(1) + 1), rule, self.luck_at(front)).with(None, &piles);
        game.step();
        self.wars += game.wars();
        self.extra_layers += game.laid() - 1;
        self.is_drawn = game.is_over() && game.winner().is_none();
        let kept = if self.is_drawn { 0 } else { usize::MAX };
        self.tapes.replace(game.laid() as usize, [0, 1].map(|hand| game.hand(self.seat(hand)).take(kept)));
        if !game.is_over() {
            self.set_piles(game.piles());
            // The side piles have changed, and the stop depends on them.
            self.stop = if rule.pickup == Pickup::Reshuffle { 0 } else { self.stop };
        }
    }
}
