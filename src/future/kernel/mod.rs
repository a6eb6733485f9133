//! The vector engine: one kernel for every back end and every number of hands.
//!
//! Games flow down through a stage for each number of live hands, until they finish or repeat.
//! Deals of very few cards start in `tiny` instead.

mod backend;
mod cycle;
mod exact;
mod packed;
mod rotation;
mod shapes;
mod stage;
mod tapes;
mod tiny;

use std::ops::RangeInclusive;

pub use backend::Backend;

use self::backend::on_backend;
use self::exact::{Solo, with_hands};
use self::packed::{Log, Packed, Queue, Seating};
use self::rotation::RingTests;
use self::stage::Stage;
use self::tiny::Tiny;
use super::{Ending, Limits, Outcome, plain};
use crate::game::{Card, Dealer, Game, Luck, MAX_CARDS, MAX_PLAYERS, Position, Rule, State};
use crate::job::Budget;

/// More games to a batch mean fewer switches between stages, and more of the cache.
const BATCH: usize = 32;
/// The same for tiny deals, whose lanes empty at the end of each batch.
const TINY_BATCH: usize = 1024;

/// Some games under one rule, for [`Engine::play_batch`].
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// How many there are.
    pub games: u64,
    /// About how many cards each has. It only tunes the engine.
    pub cards: usize,
    /// How their cards move. How they rank is in the bytes.
    pub rule: Rule,
    /// How far each is played.
    pub limits: Limits,
    /// Cancelling it leaves the rest undecided. It is not charged.
    pub budget: &'a Budget,
}

/// What the stages share.
#[derive(Default)]
struct Shared {
    backend: Backend,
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
    #[inline(always)]
    fn end(&mut self, log: Log, outcome: Outcome) {
        let Log { index, interventions, first_out, played, .. } = log;
        self.endings.push(Ending { index, outcome, interventions, first_out, wars: 0, laid: log.turn, played });
    }

    /// Queues a game, and returns the room for the caller to put its cards in.
    #[inline(always)]
    fn enqueue(&mut self, seating: Seating, log: Log) -> &mut [Card; 256] {
        self.queues[usize::from(seating.live)].push().begin(seating, log)
    }

    fn is_cancelled(&self) -> bool {
        self.budget.as_ref().is_some_and(Budget::is_cancelled)
    }
}

/// Plays many games at once, in constant memory. Keep one for each thread, and reuse it.
///
/// ```
/// use sedaps::future::{Engine, Outcome, Limits};
/// use sedaps::game::State;
///
/// let games = [State::new(vec![vec![2], vec![0, 1]])?];
/// let endings = Engine::default().play_all(&games, Limits::default());
/// assert_eq!(endings[0].outcome, Outcome::Finish { turns: 2, winner: 0 });
/// # Ok::<(), sedaps::game::SizeError>(())
/// ```
#[derive(Default)]
pub struct Engine {
    shared: Shared,
    stages: [Stage; MAX_PLAYERS + 1],
    tiny: (Tiny<16>, Tiny<32>),
}

impl Engine {
    /// An engine on `backend`. The default is the widest that `SEDAPS_SIMD` allows.
    pub fn on(backend: Backend) -> Self {
        let mut engine = Self::default();
        engine.shared.backend = backend;
        engine
    }

    /// Plays the deals with these indices, and gives each ending to `take`, in no fixed order.
    #[inline]
    pub fn play_deals(
        &mut self,
        dealer: &Dealer,
        indices: RangeInclusive<u64>,
        limits: Limits,
        mut take: impl FnMut(&Ending),
    ) {
        let (table, last) = (dealer.table(), *indices.end());
        self.shared.cards = table.cards();
        if !dealer.rule().plays_as_default(table.players()) {
            let play =
                |index| Ending { index, ..plain::play(dealer.position(index).game(), limits.turn_limit, &|| false) };
            return indices.map(play).for_each(|ending| take(&ending));
        }
        if tiny::suits(dealer, limits) {
            let mut tiny = std::mem::take(&mut self.tiny);
            let play_from = |shared: &mut Shared, first: u64| {
                let deals = first..=first.saturating_add(TINY_BATCH as u64 - 1).min(last);
                if table.cards() <= 16 {
                    tiny.0.play(dealer, deals, shared)
                } else {
                    tiny.1.play(dealer, deals, shared)
                }
            };
            self.play(indices.step_by(TINY_BATCH), 1, play_from, limits, take);
            self.tiny = tiny;
        } else {
            let seating = Seating::new(dealer.sizes());
            let deal_two = |shared: &mut Shared, index| {
                if index == last {
                    return dealer.deal_ranks(index, [shared.enqueue(seating, Log::new(index))]);
                }
                let [one, two] = shared.queues[usize::from(seating.live)].push_each();
                dealer
                    .deal_ranks(index, [one.begin(seating, Log::new(index)), two.begin(seating, Log::new(index + 1))]);
            };
            self.play(indices.step_by(2), BATCH / 2, deal_two, limits, take);
        }
    }

    /// Plays each state, and returns the endings in the same order.
    pub fn play_all<'a>(&mut self, states: impl IntoIterator<Item = &'a State>, limits: Limits) -> Vec<Ending> {
        let mut endings = Vec::new();
        let load = |shared: &mut Shared, (state, index): (&State, u64)| {
            shared.queues[state.live().count()].push().set(state, index);
        };
        self.shared.cards = MAX_CARDS;
        self.play(states.into_iter().zip(0..), BATCH, load, limits, |&ending| {
            let index = ending.index as usize;
            endings.resize(endings.len().max(index + 1), ending);
            endings[index] = ending;
        });
        endings
    }

    /// Plays each position by its own rule, and returns the endings in the same order. Each comes with the
    /// cards that forgiveness took.
    pub fn play_positions(&mut self, positions: &[Position], limits: Limits) -> Vec<(Ending, Vec<Card>)> {
        self.shared.escrow = Some(Vec::new());
        let states = positions.iter().filter_map(|position| position.state().ok());
        let mut games: Vec<_> = self.play_all(states, limits).into_iter().map(|ending| (ending, Vec::new())).collect();
        self.shared.escrow.take().into_iter().flatten().for_each(|(index, card)| games[index as usize].1.push(card));
        let mut games = games.into_iter();
        let is_cancelled = || self.shared.is_cancelled();
        let play = |(position, index): (&Position, u64)| {
            let known = position.state().ok().and_then(|_| games.next());
            let (ending, escrow) =
                known.unwrap_or_else(|| (plain::play(position.game(), limits.turn_limit, &is_cancelled), Vec::new()));
            (Ending { index, ..ending }, escrow)
        };
        positions.iter().zip(0..).map(play).collect()
    }

    /// Plays a batch of games with no allocation. `write` puts the hands of a game end to end, as bytes below
    /// 255 in the order of their ranks, and returns their sizes and the game's luck. Equal bytes tie.
    ///
    /// Endings come in no fixed order. The error is the first index that was not a game: one with no cards,
    /// with too many, or with equal bytes under a rule that has no wars.
    pub fn play_batch(
        &mut self,
        batch: &Batch,
        mut write: impl FnMut(u64, &mut [u8; 256]) -> ([u8; MAX_PLAYERS], Luck),
        mut take: impl FnMut(&Ending),
    ) -> Result<(), u64> {
        let &Batch { games, cards, rule, limits, budget } = batch;
        let (mut game, mut first_bad, mut others) = (Packed::default(), None, Vec::new());
        let load = |shared: &mut Shared, index| {
            let (sizes, luck) = write(index, game.cards.first_chunk_mut().expect("there is room for any deck"));
            if !game.cut(sizes, index, rule.war.is_some()) {
                first_bad.get_or_insert(index);
            } else if rule.plays_as_default(game.seating.live.max(2).into()) {
                shared.queues[usize::from(game.seating.live)].push().clone_from(&game);
            } else {
                let state = game.state(MAX_PLAYERS);
                let game = Game::of_ranks(state.hands().iter().map(Vec::as_slice), rule, luck);
                others.push(Ending { index, ..plain::play(game, limits.turn_limit, &|| budget.is_cancelled()) });
            }
        };
        (self.shared.cards, self.shared.budget) = (cards, Some(budget.clone()));
        self.play(0..games, BATCH, load, limits, &mut take);
        self.shared.budget = None;
        others.iter().for_each(take);
        first_bad.map_or(Ok(()), Err)
    }

    /// Plays one game until it ends or `budget` does, or for about `turn_limit` turns.
    pub(super) fn play_one(
        &mut self,
        play: impl FnOnce(&mut Self, Limits) -> Ending,
        turn_limit: u64,
        budget: &Budget,
    ) -> Ending {
        self.shared.budget = Some(budget.clone());
        let ending = play(self, Limits { forgive_at_most: 0, turn_limit: turn_limit.min(budget.left()) });
        self.shared.budget = None;
        budget.charge(ending.played);
        ending
    }

    /// The state after `turns` turns or at the finish, with every turn played.
    pub(super) fn advance(&mut self, state: &State, mut turns: u64) -> State {
        let Shared { backend, spare: game, solos, .. } = &mut self.shared;
        game.set(state, 0);
        while turns > 0 && game.seating.live > 1 {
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
        at_once: usize,
        mut enqueue: impl FnMut(&mut Shared, T),
        limits: Limits,
        mut take: impl FnMut(&Ending),
    ) {
        self.shared.limits = limits;
        loop {
            let batch = games.by_ref().take(at_once).map(|game| enqueue(&mut self.shared, game)).count();
            self.run_stages(batch < at_once);
            self.shared.endings.iter().for_each(&mut take);
            self.shared.endings.clear();
            if batch < at_once {
                return;
            }
        }
    }

    fn run_stages(&mut self, drain: bool) {
        let shared = &mut self.shared;
        for (hands, stage) in self.stages.iter_mut().enumerate().skip(2).rev() {
            with_hands!(hands, on_backend!(shared.backend, simd => stage.run::<_, K>(simd, shared, drain)));
        }
        while let Some(game) = shared.queues[1].pop() {
            let (log, winner) = (game.log, usize::from(game.seating.seats[0]));
            shared.end(log, Outcome::Finish { turns: 0, winner });
        }
    }
}

/// The places of the set bits, highest first.
#[inline(always)]
fn from_the_top(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || bits.checked_ilog2().inspect(|top| bits ^= 1 << top).map(|top| top as usize))
}
