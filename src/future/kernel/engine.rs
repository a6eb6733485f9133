//! The ways to give the vector engine its games.

use std::ops::RangeInclusive;

use fearless_simd::Simd;

use super::backend::on_backend;
use super::duel::Duels;
use super::exact::with_hands;
use super::packed::{Log, Packed, Seating};
use super::picks::Tables;
use super::stage::Stage;
use super::tiny::{self, Tiny};
use super::{Backend, Shared, Tools, top_cards};
use crate::future::{Ending, Limits, Outcome};
use crate::game::{Card, Dealer, Luck, MAX_CARDS, MAX_PLAYERS, Position, Rule, State};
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

/// Plays many games at once, in constant memory. Keep one for each thread, and reuse it.
///
/// Its methods panic if their limits ask for forgiveness under a rule that has none.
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
    duels: Duels,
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
        take: impl FnMut(&Ending),
    ) {
        let (table, last) = (dealer.table(), *indices.end());
        self.shared.prepare(dealer.rule(), table.players(), table.cards(), limits);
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
            self.play(indices.step_by(TINY_BATCH), 1, play_from, take);
            self.tiny = tiny;
        } else {
            let deal_from = |shared: &mut Shared, first: u64| {
                let count = (last - first).min(BATCH as u64 - 1) as usize + 1;
                on_backend!(shared.backend, simd => deal(simd, dealer, first, count, shared));
            };
            self.play(indices.step_by(BATCH), 1, deal_from, take);
        }
    }

    /// Plays each state by the default rule, and returns the endings in the same order.
    pub fn play_all<'a>(&mut self, states: impl IntoIterator<Item = &'a State>, limits: Limits) -> Vec<Ending> {
        let mut endings = Vec::new();
        let load = |shared: &mut Shared, (state, index): (&State, u64)| {
            shared.queues[state.live().count()].push().set(state, index);
        };
        self.shared.prepare(Rule::default(), MAX_PLAYERS, MAX_CARDS, limits);
        self.play(states.into_iter().zip(0..), BATCH, load, |&ending| put_in_order(&mut endings, ending));
        endings
    }

    /// Plays each position by its own rule, and returns the endings in the same order. Each comes with the
    /// cards that forgiveness took.
    pub fn play_positions(&mut self, positions: &[Position], limits: Limits) -> Vec<(Ending, Vec<Card>)> {
        let load = |shared: &mut Shared, (position, index): (&Position, u64)| {
            let packed = shared.queues[position.cards().live().count()].push();
            packed.set(position.cards(), index);
            let ranks = position.spelling().ranks();
            packed.cards[..position.cards().cards()].iter_mut().for_each(|card| *card = ranks[usize::from(*card)]);
            packed.war_log.luck = position.luck();
            packed.war_log.piles[..position.players()].copy_from_slice(position.piles());
        };
        let mut endings = Vec::new();
        self.shared.escrow = Some(Vec::new());
        let is_alike = |a: &Position, b: &Position| (a.rule(), a.state().is_ok()) == (b.rule(), b.state().is_ok());
        for alike in positions.chunk_by(is_alike) {
            let games = alike.iter().zip(endings.len() as u64..);
            self.shared.prepare(alike[0].rule(), alike[0].players(), alike[0].cards().cards(), limits);
            self.play(games, BATCH, load, |&ending| put_in_order(&mut endings, ending));
        }
        let mut games: Vec<_> = endings.into_iter().map(|ending| (ending, Vec::new())).collect();
        self.shared.escrow.take().into_iter().flatten().for_each(|(index, card)| games[index as usize].1.push(card));
        games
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
        take: impl FnMut(&Ending),
    ) -> Result<(), u64> {
        let &Batch { games, cards, rule, limits, budget } = batch;
        // Forgiveness under the sorted pickup is defined only for two players, where that pickup is the default.
        let players = if limits.forgive_at_most > 0 { 2 } else { MAX_PLAYERS };
        self.shared.prepare(rule, players, cards, limits);
        let (mut game, mut first_bad) = (Packed::default(), None);
        let load = |shared: &mut Shared, index| {
            let (sizes, luck) = write(index, game.cards.first_chunk_mut().expect("there is room for any deck"));
            if game.cut(sizes, index, rule.war.is_some())
                && (!shared.is_default || rule.plays_as_default(game.seating.live.max(2).into()))
            {
                game.war_log.luck = luck;
                shared.queues[usize::from(game.seating.live)].push().clone_from(&game);
            } else {
                first_bad.get_or_insert(index);
            }
        };
        self.shared.budget = Some(budget.clone());
        self.play(0..games, BATCH, load, take);
        self.shared.budget = None;
        first_bad.map_or(Ok(()), Err)
    }

    /// Plays one game until it ends or `budget` does, or for about `turn_limit` turns.
    pub(in crate::future) fn play_one(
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

    /// The state after `turns` turns of the default rule or at the finish, with every turn played.
    pub(in crate::future) fn advance(&mut self, state: &State, mut turns: u64) -> State {
        let Shared { backend, spare: game, solos, .. } = &mut self.shared;
        game.set(state, 0);
        while turns > 0 && game.seating.live > 1 {
            solos[0].load(game);
            turns -= solos[0].play(Tools { backend: *backend, tables: Tables::default() }, turns);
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
        mut take: impl FnMut(&Ending),
    ) {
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
        let moves_by_winner = shared.rule.war.is_none() && shared.rule.pickup.is_by_place();
        for (hands, stage) in self.stages.iter_mut().enumerate().skip(2).rev() {
            if shared.is_default || hands > 2 && moves_by_winner {
                with_hands!(hands, on_backend!(shared.backend, simd => stage.run::<_, K>(simd, shared, drain)));
            } else if hands > 2 {
                shared.play_plainly(hands);
            } else {
                on_backend!(shared.backend, simd => self.duels.run(simd, shared, drain));
            }
        }
        while let Some(game) = shared.queues[1].pop() {
            let (log, winner) = (game.log, usize::from(game.seating.seats[0]));
            shared.end(log, Outcome::Finish { turns: 0, winner });
        }
    }
}

fn put_in_order(endings: &mut Vec<Ending>, ending: Ending) {
    let index = ending.index as usize;
    endings.resize(endings.len().max(index + 1), ending);
    endings[index] = ending;
}

/// Queues `count` deals from index `first`.
#[inline(always)]
fn deal<S: Simd>(simd: S, dealer: &Dealer, first: u64, count: usize, shared: &mut Shared) {
    let seating = Seating::new(dealer.sizes());
    let games = shared.queues[usize::from(seating.live)].push_many(count);
    let (pairs, odd_one) = games.as_chunks_mut();
    for ([one, two], pair) in pairs.iter_mut().zip(0..) {
        let index = first + 2 * pair;
        dealer.deal_ranks(index, [one.begin(seating, Log::new(index)), two.begin(seating, Log::new(index + 1))]);
    }
    if let [game] = odd_one {
        let index = first + (count as u64 - 1);
        dealer.deal_ranks(index, [game.begin(seating, Log::new(index))]);
    }
    // Reading the cards as vectors would stall if it came straight after writing them as bytes.
    for game in games {
        game.log.top_cards = top_cards(simd, dealer, game.cards.first_chunk().expect("there is room for any deck"));
        if dealer.rule().pickup.is_chance() {
            game.war_log.luck = dealer.luck(game.log.index);
        }
    }
}
