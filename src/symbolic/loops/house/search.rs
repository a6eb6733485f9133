//! The search of some decks: the work of each stage, and the answer.

use std::collections::BTreeMap;

use super::circuit::{Circuit, deal_before};
use super::stage::{HouseKnown, HousePart, Pattern, Scope, Stage, ladder, most_letters};
use super::walk::{Start, Walked, walk};
use crate::future::{Engine, Limits, Outcome};
use crate::game::{Dealer, DeckError, Shuffle, SizeError, State, Table};
use crate::job::{Flaw, Job, Meter, Run};
use crate::past::{Pots, Ranks};
use crate::symbolic::census::{Census, CensusError, Method, Options};
use crate::symbolic::{ExtensionCounter, House, Word, shortest_repeat, split};

/// The most cards in a search for loops under a house rule.
pub const MAX_HOUSE_CARDS: usize = 128;

/// A loop is reported only if playing shows it within this many turns, so that it is quick to check.
const TURN_LIMIT: u64 = 1 << 22;
/// The same for a seeded deal, per pair of cards in the deck. Some rules have many games that go on for very long.
const TURNS_PER_PAIR: u64 = 64;
/// The turns of play that count as one node.
const TURNS_PER_NODE: u64 = 16;
/// The seeded deals that are played together.
const DEALS_AT_ONCE: u64 = 256;
/// The steps allowed for finding the cards of one word, and again for finding their deal.
const FUEL: u64 = 1 << 16;

/// Why a search cannot be made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum HouseLoopsError {
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Deck(#[from] DeckError),
    #[error("under this rule a search for loops takes at most {MAX_HOUSE_CARDS} cards, not {0}")]
    TooManyCards(usize),
    #[error("under this rule --complete is a census, and {0}")]
    NoCensus(CensusError),
    #[error("--symmetric exchanges the players, and in seat order they are not alike")]
    UnlikeSeats,
}

/// A loop, and a way into it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Endless {
    /// The result of each comparison from `state` on, repeated for ever.
    pub word: Word,
    /// The least number of turns after which the ranks of `state` come back.
    pub period: u64,
    /// A state on the loop.
    pub state: State,
    /// A fair deal that comes to `state`, if one was found.
    pub deal: Option<State>,
}

/// The stages of one deck.
struct Ladder {
    stages: Vec<HousePart>,
    /// The last stage and its effort, if the deck is small enough.
    census: Option<(Census, usize)>,
}

/// The search for two-player loops under a fixed rule. [`LoopSearch`](crate::symbolic::loops::LoopSearch) runs it.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::symbolic::House;
/// use sedaps::symbolic::loops::{HouseLoops, LoopSearch, Scope};
///
/// let bataille = House::new(sedaps::Rule::BATAILLE, None)?;
/// let search = LoopSearch::House(HouseLoops::new(bataille, [12], Scope::Everything, true)?);
/// let run = Runner::new(Budget::unlimited()).run(&search);
/// let LoopSearch::House(search) = search else { unreachable!() };
/// assert_eq!(search.endless(&run.tally[&12].house).unwrap().period, 19);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct HouseLoops {
    house: House,
    scope: Scope,
    fair: bool,
    decks: BTreeMap<usize, Ladder>,
}

impl HouseLoops {
    /// With `fair`, only loops that a fair deal reaches are wanted.
    pub fn new(
        house: House,
        decks: impl IntoIterator<Item = usize>,
        scope: Scope,
        fair: bool,
    ) -> Result<Self, HouseLoopsError> {
        if matches!(scope, Scope::Words { only_mirrored: true, .. }) && !house.has_like_seats() {
            return Err(HouseLoopsError::UnlikeSeats);
        }
        let mut search = Self { house, scope, fair, decks: BTreeMap::new() };
        for cards in decks {
            house.check_deck(Table::new(2, cards)?.cards())?;
            if cards > MAX_HOUSE_CARDS {
                return Err(HouseLoopsError::TooManyCards(cards));
            }
            let census = match scope {
                Scope::Everything => search.census(cards).ok(),
                Scope::Census => Some(search.census(cards).map_err(HouseLoopsError::NoCensus)?),
                Scope::Words { .. } => None,
            };
            let mut stages = ladder(house, cards, scope);
            stages.retain(|part| census.as_ref().is_none_or(|&(_, effort)| part.effort < effort));
            search.decks.insert(cards, Ladder { stages, census });
        }
        Ok(search)
    }

    /// The census that settles a deck, and its effort.
    fn census(&self, cards: usize) -> Result<(Census, usize), CensusError> {
        let has_wars = self.house.cards_down().is_some();
        // With no wars a fair deal reaches every loop of two hands, so the deals settle the states too.
        let (states, method) = if has_wars { (!self.fair, Method::Forward) } else { (false, Method::Loops) };
        let options = Options { house: self.house, states, endless: true, method: Some(method), ..Options::default() };
        let census = Census::new(2, [cards], options)?;
        let effort = if has_wars { (2 * census.starts().ilog2() as usize).saturating_sub(24) } else { 3 * cards };
        Ok((census, effort))
    }

    fn census_parts(&self, cards: usize, run: Run<Census>) -> (HouseKnown, Vec<HousePart>) {
        let effort = self.decks[&cards].census.as_ref().map_or(0, |&(_, effort)| effort);
        let part = |stage| HousePart { cards, effort, stage };
        let found = run.tally.into_values().find_map(|tally| tally.endless);
        let known = HouseKnown { found: found.map(|start| (part(Stage::AfterCensus), start)), ..HouseKnown::default() };
        (known, run.pending.into_iter().map(Stage::Census).map(part).collect())
    }

    pub(in crate::symbolic::loops) fn parts(&self) -> Vec<HousePart> {
        let parts = |(&cards, Ladder { stages, census }): (&usize, &Ladder)| {
            let last = census.iter().flat_map(|(census, _)| self.census_parts(cards, Run::start(census)).1);
            Vec::from_iter(stages.iter().cloned().chain(last))
        };
        self.decks.iter().flat_map(parts).collect()
    }

    pub(in crate::symbolic::loops) fn work(
        &self,
        part: &HousePart,
        counter: &mut ExtensionCounter,
        meter: &mut Meter,
    ) -> (HouseKnown, Vec<HousePart>) {
        match (&part.stage, &self.decks[&part.cards].census) {
            (&Stage::Deals { first, last }, _) => self.play_deals(part, first, last, meter),
            (&Stage::Words { pattern, mirrored, size, ref path }, _) => {
                self.try_words(part, (pattern, mirrored), size, path, meter)
            }
            (Stage::Census(own), Some((census, _))) => self.census_parts(part.cards, census.work(own, counter, meter)),
            _ => Default::default(),
        }
    }

    fn play_deals(
        &self,
        part: &HousePart,
        mut first: u64,
        last: u64,
        meter: &mut Meter,
    ) -> (HouseKnown, Vec<HousePart>) {
        let (cards, mut engine) = (part.cards, Engine::default());
        let deck = Vec::from_iter(0..cards as u8);
        let dealer = Dealer::new(self.house.position(split(&deck, &[cards.div_ceil(2), cards / 2])), Shuffle::Fast, 0);
        let limits = Limits { turn_limit: TURNS_PER_PAIR * (cards * cards) as u64, ..Limits::default() };
        let range = |first, last| HousePart { stage: Stage::Deals { first, last }, ..part.clone() };
        loop {
            let (end, mut endless) = (last.min(first + DEALS_AT_ONCE - 1), Vec::new());
            engine.play_deals(&dealer, first..=end, limits, |ending| {
                meter.spend(1 + ending.played / TURNS_PER_NODE);
                // An engine may know a loop sooner than playing shows it, and the answer must not depend on that.
                let is_short = ending.outcome.last_turn().is_some_and(|turn| 4 * turn < limits.turn_limit);
                endless.extend((is_short && matches!(ending.outcome, Outcome::Loop(_))).then_some(ending.index));
            });
            if let Some(&index) = endless.iter().min() {
                let found = Some((range(index, index), dealer.position(index).cards().clone()));
                return (HouseKnown { found, ..HouseKnown::default() }, Vec::new());
            }
            first = end + 1;
            if first > last || meter.is_out() {
                let middle = first + last.saturating_sub(first) / 2;
                let halves =
                    [(first, middle), (middle + 1, last)].into_iter().filter(|&(from, to)| from <= to.min(last));
                return (HouseKnown::default(), halves.map(|(from, to)| range(from, to)).collect());
            }
        }
    }

    fn try_words(
        &self,
        part: &HousePart,
        (pattern, mirrored): (Pattern, bool),
        size: usize,
        path: &Word,
        meter: &mut Meter,
    ) -> (HouseKnown, Vec<HousePart>) {
        let (house, cards, mut known) = (self.house, part.cards, HouseKnown::default());
        let narrowed = |size, path| HousePart { stage: Stage::Words { pattern, mirrored, size, path }, ..part.clone() };
        if size == 0 {
            meter.spend(cards as u64);
            return (known, pattern.first_sizes(house, cards).map(|size| narrowed(size, Word::default())).collect());
        }
        let sizes = if let Pattern::Block { hand, .. } = pattern { [hand; 2] } else { [size, cards - size] };
        let mut found = None;
        let mut judge = |circuit: &Circuit, meter: &mut Meter| {
            let mut fuel = FUEL;
            let hands = circuit.hands(cards / (sizes[0] + sizes[1]), house.suits(), &mut fuel);
            meter.spend((cards * cards / 8) as u64 + FUEL - fuel);
            let has_cards = hands != Ok(None);
            found = hands.ok().flatten().and_then(|hands| self.start_for(&hands, meter));
            known.unsettled.extend((has_cards && found.is_none()).then_some((pattern, mirrored)));
            found.is_some()
        };
        match walk(&Start { house, pattern, mirrored, sizes, path: &path.0 }, meter, &mut judge) {
            Walked::Accepted(path) => {
                (HouseKnown { found: found.map(|start| (narrowed(size, path), start)), ..known }, Vec::new())
            }
            Walked::Left(paths) => (known, paths.into_iter().map(|path| narrowed(size, path)).collect()),
        }
    }

    /// A fair deal that leads to `hands`, which are on a loop, or else those hands if they will do.
    fn start_for(&self, hands: &Ranks, meter: &mut Meter) -> Option<State> {
        let (state, mut fuel) = (self.house.state(hands), FUEL);
        let pots = Pots::new(self.house.rule(), 2, state.cards());
        let deal = deal_before(hands, &pots, 2 * state.cards(), self.house.has_like_seats(), &mut fuel);
        let start = deal.map(|deal| self.house.state(&deal)).or((!self.fair).then_some(state));
        let outcome = start.as_ref().map(|start| self.house.outcome(start, TURN_LIMIT));
        meter.spend(4 * (FUEL - fuel) + outcome.map_or(0, |outcome| outcome.last_turn().unwrap_or(TURN_LIMIT)));
        start.filter(|_| matches!(outcome, Some(Outcome::Loop(_))))
    }

    /// The loop that has been found, by playing it.
    pub fn endless(&self, known: &HouseKnown) -> Option<Endless> {
        let (_, start) = known.found.as_ref()?;
        let Outcome::Loop(repeat) = self.house.outcome(start, TURN_LIMIT) else { return None };
        let position = self.house.position(start.clone());
        let mut game = position.game();
        (0..repeat.entry).for_each(|_| _ = game.step());
        let (state, mut letters) = (position.at(&game).cards().clone(), Vec::new());
        for _ in 0..repeat.period {
            let (wars, size) = (game.wars(), game.hand(0).len());
            game.step();
            letters.extend((wars..game.wars()).map(|_| Word::TIE).chain([u8::from(game.hand(0).len() < size)]));
        }
        let (word, deal) = (Word(shortest_repeat(&letters).to_vec()), start.is_fair_deal().then(|| start.clone()));
        Some(Endless { word, period: repeat.period, state, deal })
    }

    /// Whether the search of a deck ends in a census, so that finding nothing proves that there is no loop.
    pub fn is_complete(&self, cards: usize) -> bool {
        self.decks[&cards].census.is_some()
    }

    /// For no ties, one tie and so on, the length up to which every word with that many has been tried, while
    /// `pending` is left. The list ends before the first number of ties for which none has,
    /// apart from the word of one turn, which can hardly be a loop.
    pub fn covered<'a>(
        &self,
        cards: usize,
        known: &HouseKnown,
        pending: impl Iterator<Item = &'a HousePart>,
    ) -> Vec<usize> {
        let (longest, most_ties, is_mirrored) = match self.scope {
            Scope::Everything => (usize::MAX, usize::MAX, false),
            Scope::Words { longest, most_ties, only_mirrored } => (longest, most_ties, only_mirrored),
            Scope::Census => return Vec::new(),
        };
        let of_part = |part: &HousePart| match part.stage {
            Stage::Words { pattern, mirrored, .. } if part.cards == cards => Some((pattern, mirrored)),
            _ => None,
        };
        // A census takes the place of the dearer words, and until it ends they have not been tried.
        let every = ladder(self.house, cards, self.scope);
        let skipped = every[self.decks[&cards].stages.len()..].iter().filter_map(of_part);
        let open: Vec<_> = pending.filter_map(of_part).chain(skipped).chain(known.unsettled.iter().copied()).collect();
        let halves = 1 + usize::from(is_mirrored);
        let covered = |wanted: usize| {
            let first_open = open.iter().filter_map(|&(pattern, mirrored)| match pattern {
                Pattern::Counted { letters, ties } if mirrored == is_mirrored && ties == wanted / halves => {
                    Some(letters)
                }
                _ => None,
            });
            let letters = first_open.min().map_or(most_letters(self.house, wanted / halves), |letters| letters - 1);
            longest.min(halves * letters)
        };
        let most_ties = if self.house.cards_down().is_some() { most_ties } else { 0 };
        (0..=most_ties)
            .map(covered)
            .enumerate()
            .take_while(|&(ties, letters)| letters > ties + 1)
            .map(|pair| pair.1)
            .collect()
    }

    /// Refuses the stored parts and findings of one deck, if this search cannot have written them.
    pub(in crate::symbolic::loops) fn check(
        &self,
        cards: usize,
        known: &HouseKnown,
        parts: &[&HousePart],
    ) -> Result<(), Flaw> {
        let Ladder { stages, census } = self.decks.get(&cards).ok_or(Flaw::PART)?;
        let is_part = |part: &HousePart| {
            let is_within = |whole: &HousePart| match (&whole.stage, &part.stage) {
                (&Stage::Deals { first: from, last: to }, &Stage::Deals { first, last }) => {
                    [from, first, last, to].is_sorted()
                }
                (
                    &Stage::Words { pattern: whole, mirrored: like, .. },
                    &Stage::Words { pattern, mirrored, size, ref path },
                ) => {
                    (whole, like) == (pattern, mirrored)
                        && (pattern.first_sizes(self.house, cards).contains(&size) || size == 0 && path.0.is_empty())
                        && path.0.iter().all(|&choice| choice < 3)
                }
                _ => false,
            };
            match part.stage {
                Stage::Census(_) | Stage::AfterCensus => {
                    census.as_ref().is_some_and(|&(_, effort)| effort == part.effort)
                }
                _ => stages.iter().any(|whole| whole.effort == part.effort && is_within(whole)),
            }
        };
        Flaw::PART.unless(parts.iter().all(|part| is_part(part) && part.stage != Stage::AfterCensus))?;
        if let Some((census, _)) = census {
            let own = parts
                .iter()
                .filter_map(|part| if let Stage::Census(own) = &part.stage { Some(own.clone()) } else { None });
            census.check(&Run { tally: BTreeMap::new(), pending: own.collect() }, None)?;
        }
        let is_pattern = |&(pattern, mirrored): &(Pattern, bool)| {
            stages.iter().any(|whole| whole.stage == Stage::Words { pattern, mirrored, size: 0, path: Word::default() })
        };
        Flaw::COUNTS.unless(known.unsettled.iter().all(is_pattern))?;
        Flaw::WITNESS.unless(known.found.as_ref().is_none_or(|(at, start)| {
            (at.cards, start.players(), start.cards()) == (cards, 2, cards)
                && is_part(at)
                && (!self.fair || start.is_fair_deal())
                && self.endless(known).is_some()
        }))
    }

    /// The fraction of the whole job that `part` is. Only a census knows how much of it is left.
    pub(in crate::symbolic::loops) fn share(&self, part: &HousePart) -> f64 {
        let Ladder { stages, census } = &self.decks[&part.cards];
        let of_deck = match (&part.stage, census) {
            (Stage::Census(own), Some((census, _))) => census.share(own),
            (_, None) if stages.last().is_some_and(|last| last.stage == part.stage) => 1.0,
            _ => 0.0,
        };
        of_deck / self.decks.len() as f64
    }
}
