//! The vector engine: one kernel for every rule, every back end and every number of hands.
//!
//! Games flow down through a *stage* for each number of live hands, until they end or repeat. The rule
//! chooses the tables in `picks`, and which code serves each stage:
//!
//! | Live hands | Default rule | Another pickup by place, no wars | Any other rule |
//! | --- | --- | --- | --- |
//! | 3 to 6 | `stage`, or `tiny` for very few cards | `stage` | The plain engine |
//! | 2 | `stage` | `duel` | `duel` |

mod backend;
mod cycle;
mod duel;
mod engine;
mod exact;
mod packed;
mod picks;
mod rotation;
mod shapes;
mod stage;
mod tapes;
mod tiny;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

pub use backend::Backend;
pub use engine::{Batch, Engine};

use self::exact::Solo;
use self::packed::{Log, Packed, Queue, Seating, WarLog};
use self::picks::Tables;
use self::rotation::RingTests;
use super::{Ending, Limits, Outcome, plain};
use crate::game::{Card, Dealer, MAX_PLAYERS, Rule};
use crate::job::Budget;

/// What it takes to play rounds.
#[derive(Clone, Copy)]
struct Tools {
    backend: Backend,
    tables: Tables,
}

/// What the stages share.
#[derive(Default)]
struct Shared {
    backend: Backend,
    rule: Rule,
    /// Whether the cards move as under the default rule, which the ring test and forgiveness need.
    is_default: bool,
    tables: Tables,
    limits: Limits,
    /// The most cards in a game. It only tunes the stages.
    cards: usize,
    budget: Option<Budget>,
    queues: [Queue; MAX_PLAYERS + 1],
    endings: Vec<Ending>,
    /// The cards that forgiveness takes, with their games, if they are wanted.
    escrow: Option<Vec<(u64, Card)>>,
    ring_tests: RingTests,
    spare: Packed,
    solos: Box<[Solo; 2]>,
}

impl Shared {
    /// Sets up for games of at most `players` hands and about `cards` cards.
    fn prepare(&mut self, rule: Rule, players: usize, cards: usize, limits: Limits) {
        (self.rule, self.is_default, self.tables) = (rule, rule.plays_as_default(players), Tables(rule.pickup));
        (self.cards, self.limits) = (cards, limits);
        assert!(self.is_default || limits.forgive_at_most == 0, "only the default rule has forgiveness");
    }

    fn tools(&self) -> Tools {
        Tools { backend: self.backend, tables: self.tables }
    }

    /// Ends a game that has had no wars, or whose wars do not matter because it has no end.
    #[inline(always)]
    fn end(&mut self, log: Log, outcome: Outcome) {
        self.end_war(log, WarLog::default(), outcome);
    }

    #[inline(always)]
    fn end_war(&mut self, log: Log, war_log: WarLog, outcome: Outcome) {
        let Log { index, interventions, first_out, top_cards, played, .. } = log;
        let (wars, laid) = match outcome {
            Outcome::Finish { turns, .. } | Outcome::Draw { turns } => (war_log.wars, turns + war_log.extra_layers),
            _ => (0, 0),
        };
        self.endings.push(Ending { index, outcome, interventions, first_out, wars, laid, top_cards, played });
    }

    /// Queues a game, and returns the room for the caller to put its cards in.
    #[inline(always)]
    fn enqueue(&mut self, seating: Seating, log: Log) -> &mut [Card; 256] {
        self.queues[usize::from(seating.live)].push().begin(seating, log)
    }

    /// Plays the new games of `hands` hands one turn at a time, until they end or two hands are left. In a war
    /// among more, only some hands lay cards, so their tapes would not stay side by side.
    fn play_plainly(&mut self, hands: usize) {
        while let Some(packed) = self.queues[hands].pop() {
            let (mut game, log) = (packed.game(self.rule), packed.log);
            let ending = plain::play_until(&mut game, 2, self.limits.turn_limit, &|| self.is_cancelled());
            let log = Log { turn: game.turns(), played: game.turns(), first_out: ending.first_out, ..log };
            let war_log = WarLog { wars: game.wars(), extra_layers: game.laid() - game.turns(), ..WarLog::default() };
            if game.live().count() == 2 && !game.is_over() {
                let packed = self.queues[2].push();
                (packed.log, packed.war_log) = (log, war_log);
                packed.take_over(&game);
            } else {
                self.end_war(log, war_log, ending.outcome);
            }
        }
    }

    fn is_cancelled(&self) -> bool {
        self.budget.as_ref().is_some_and(Budget::is_cancelled)
    }
}

/// How many top cards the first hand has, given the ranks of one of the dealer's deals.
#[inline(always)]
fn top_cards<S: Simd>(simd: S, dealer: &Dealer, ranks: &[u8; 256]) -> u8 {
    let (mut count, mut place) = (0, 0);
    while place < dealer.sizes()[0].into() {
        let [ranks, least] = [ranks, dealer.top_ranks()].map(|bytes| &bytes[place & 0xE0..][..32]);
        count += u8x32::from_slice(simd, ranks).simd_ge(u8x32::from_slice(simd, least)).to_bitmask().count_ones();
        place += 32;
    }
    count as u8
}

/// The places of the set bits, highest first.
#[inline(always)]
fn from_the_top(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || bits.checked_ilog2().inspect(|top| bits ^= 1 << top).map(|top| top as usize))
}
