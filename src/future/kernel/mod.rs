//! The vector engine: one kernel for every back end and every number of hands.
//!
//! Games flow down through a stage for each number of live hands, until they finish or repeat.

mod backend;
mod cycle;
mod exact;
mod packed;
mod rotation;
mod stage;
mod tapes;

use std::ops::RangeInclusive;

pub use backend::Backend;

use self::backend::on_backend;
use self::exact::{Solo, with_hands};
use self::packed::{Log, Packed, Queue};
use self::rotation::RingTests;
use self::stage::Stage;
use super::Outcome;
use crate::game::{Card, Dealer, MAX_CARDS, MAX_PLAYERS, State};
use crate::job::Budget;

/// More games to a batch mean fewer switches between stages, and more of the cache.
const BATCH: usize = 32;

/// What is asked of every game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    /// How many repeats are forgiven before one is held.
    pub forgive_at_most: u32,
    /// A game is undecided once about this many turns have been played. Skipped laps are free.
    pub turn_limit: u64,
}

impl Default for Rules {
    fn default() -> Self {
        Self { forgive_at_most: 0, turn_limit: u64::MAX }
    }
}

/// How one game went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    /// The game's number among those given.
    pub index: u64,
    /// Its end. Turns count from its start, through any forgiveness.
    pub outcome: Outcome,
    /// The repeats forgiven.
    pub interventions: u32,
    /// The first seat to run out of cards; the lowest, if several do at once.
    pub first_out: Option<u8>,
    /// The turns that it cost.
    pub played: u64,
}

/// What the stages share.
#[derive(Default)]
struct Floor {
    backend: Backend,
    rules: Rules,
    /// The most cards in a game. It only tunes the stages.
    cards: usize,
    budget: Option<Budget>,
    queues: [Queue; MAX_PLAYERS + 1],
    endings: Vec<Ending>,
    ring_tests: RingTests,
    spare: Packed,
    solos: Box<[Solo; 2]>,
}

impl Floor {
    #[inline(always)]
    fn end(&mut self, log: Log, outcome: Outcome) {
        let Log { index, interventions, first_out, played, .. } = log;
        self.endings.push(Ending { index, outcome, interventions, first_out, played });
    }

    fn is_cancelled(&self) -> bool {
        self.budget.as_ref().is_some_and(Budget::is_cancelled)
    }
}

/// Plays many games at once, in constant memory. Keep one for each thread, and reuse it.
///
/// ```
/// use sedaps::future::{Engine, Outcome, Rules};
/// use sedaps::game::State;
///
/// let games = [State::new(vec![vec![2], vec![0, 1]])?];
/// let endings = Engine::default().play_all(&games, Rules::default());
/// assert_eq!(endings[0].outcome, Outcome::Finish { turns: 2, winner: 0 });
/// # Ok::<(), sedaps::game::SizeError>(())
/// ```
#[derive(Default)]
pub struct Engine {
    floor: Floor,
    stages: [Stage; MAX_PLAYERS + 1],
}

impl Engine {
    /// An engine on `backend`. The default is the widest that `SEDAPS_SIMD` allows.
    pub fn on(backend: Backend) -> Self {
        let mut engine = Self::default();
        engine.floor.backend = backend;
        engine
    }

    /// Plays the deals with these indices, and gives each ending to `take`, in no fixed order.
    #[inline]
    pub fn play_deals(
        &mut self,
        dealer: &Dealer,
        indices: RangeInclusive<u64>,
        rules: Rules,
        take: impl FnMut(&Ending),
    ) {
        let (mut indices, mut like) = (indices.peekable(), Packed::default());
        if let Some(&first) = indices.peek() {
            like.set(&dealer.state(first), 0);
        }
        let deal = |floor: &mut Floor, index| {
            let game = floor.queues[usize::from(like.live)].push();
            (game.log, game.sizes, game.seats, game.live) =
                (Log { index, ..like.log }, like.sizes, like.seats, like.live);
            dealer.deal_into(index, game.cards.first_chunk_mut().expect("there is room for any deck"));
        };
        self.floor.cards = dealer.table().cards();
        self.play(indices, deal, rules, take);
    }

    /// Plays each state, and returns the endings in the same order.
    pub fn play_all<'a>(&mut self, states: impl IntoIterator<Item = &'a State>, rules: Rules) -> Vec<Ending> {
        let mut endings = Vec::new();
        let load = |floor: &mut Floor, (state, index): (&State, u64)| {
            floor.queues[state.live().count()].push().set(state, index);
        };
        self.floor.cards = MAX_CARDS;
        self.play(states.into_iter().zip(0..), load, rules, |&ending| {
            let index = ending.index as usize;
            endings.resize(endings.len().max(index + 1), ending);
            endings[index] = ending;
        });
        endings
    }

    /// Plays `games` games of about `cards` cards with no allocation, until `budget` is cancelled.
    /// `write` puts a game's hands end to end, as any distinct bytes below 255, and returns their sizes.
    ///
    /// Endings come in no fixed order. The error is the first index that was not a game.
    pub fn play_written(
        &mut self,
        (games, cards): (u64, usize),
        (rules, budget): (Rules, &Budget),
        mut write: impl FnMut(u64, &mut [Card; 256]) -> [u8; MAX_PLAYERS],
        take: impl FnMut(&Ending),
    ) -> Result<(), u64> {
        let (mut game, mut first_bad) = (Packed::default(), None);
        let load = |floor: &mut Floor, index| {
            let sizes = write(index, game.cards.first_chunk_mut().expect("there is room for any deck"));
            if game.cut(sizes, index) {
                floor.queues[usize::from(game.live)].push().clone_from(&game);
            } else {
                first_bad.get_or_insert(index);
            }
        };
        (self.floor.cards, self.floor.budget) = (cards, Some(budget.clone()));
        self.play(0..games, load, rules, take);
        self.floor.budget = None;
        first_bad.map_or(Ok(()), Err)
    }

    /// Plays one state until it ends or `budget` does, or for about `turn_limit` turns.
    pub(super) fn play_one(&mut self, state: &State, turn_limit: u64, budget: &Budget) -> Outcome {
        self.floor.budget = Some(budget.clone());
        let ending = self.play_all([state], Rules { forgive_at_most: 0, turn_limit: turn_limit.min(budget.left()) })[0];
        self.floor.budget = None;
        budget.charge(ending.played);
        ending.outcome
    }

    /// The state after `turns` turns or at the finish, with every turn played.
    pub(super) fn advance(&mut self, state: &State, mut turns: u64) -> State {
        let Floor { backend, spare: game, solos, .. } = &mut self.floor;
        game.set(state, 0);
        while turns > 0 && game.live > 1 {
            solos[0].load(game);
            turns -= solos[0].play(*backend, turns);
            solos[0].pack(game);
        }
        game.state(state.players())
    }

    #[inline]
    fn play<T>(
        &mut self,
        mut games: impl Iterator<Item = T>,
        mut enqueue: impl FnMut(&mut Floor, T),
        rules: Rules,
        mut take: impl FnMut(&Ending),
    ) {
        self.floor.rules = rules;
        loop {
            let batch = games.by_ref().take(BATCH).map(|game| enqueue(&mut self.floor, game)).count();
            self.run_stages(batch < BATCH);
            self.floor.endings.iter().for_each(&mut take);
            self.floor.endings.clear();
            if batch < BATCH {
                return;
            }
        }
    }

    fn run_stages(&mut self, drain: bool) {
        let floor = &mut self.floor;
        for (hands, stage) in self.stages.iter_mut().enumerate().skip(2).rev() {
            with_hands!(hands, on_backend!(floor.backend, simd => stage.run::<_, K>(simd, floor, drain)));
        }
        while let Some(game) = floor.queues[1].pop() {
            let (log, winner) = (game.log, usize::from(game.seats[0]));
            floor.end(log, Outcome::Finish { turns: 0, winner });
        }
    }
}
