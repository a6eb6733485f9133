//! The `loops` question: is there a loop that keeps every hand live, and can a fair deal reach one?

mod build;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use build::BuildRequest;
pub use {DeckLoops as Deck, Existence as Verdict};

pub use super::decks::Decks;
use super::{Answer, Count, Error, LongQuestion, Status};
use crate::check::{self, Certificate};
use crate::game::{Hands, Spelling};
use crate::job::Run;
use crate::symbolic::loops::{Family, Loops, Method};
use crate::symbolic::{ExtensionCounter, Word};

/// Search for loops that keep every hand live.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::Question;
/// use sedaps::report::loops::{LoopsRequest, Existence};
///
/// let request = LoopsRequest { cards: 14.into(), ..Default::default() };
/// assert_eq!(request.answer(&Runner::new(Budget::unlimited()))?.decks()[0].verdict, Existence::None);
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct LoopsRequest {
    /// How many cards, or a range such as 9..20 for an atlas
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = Self::default().cards))]
    pub cards: Decks,
    /// How many hands stay live
    #[cfg_attr(feature = "cli", arg(long, value_name = "P", default_value_t = Self::default().players, value_parser = crate::args::whole::<usize>))]
    pub players: usize,
    /// Only loops that a fair deal reaches
    #[cfg_attr(feature = "cli", arg(long))]
    pub fair: bool,
    /// Only try words of winners up to this length. It never proves that there is no loop
    #[cfg_attr(feature = "cli", arg(long, value_name = "L", value_parser = crate::args::whole::<usize>))]
    pub max_word: Option<usize>,
    /// With --max-word, only words whose winners and hand sizes move round the table in blocks, like AAABBBCCC
    #[cfg_attr(feature = "cli", arg(long))]
    pub symmetric: bool,
    /// Only run the complete search, which halves the cost of a proof
    #[cfg_attr(feature = "cli", arg(long))]
    pub complete: bool,
    /// List every family. Without --max-word and --fair, also count the distinct loops
    #[cfg_attr(feature = "cli", arg(long))]
    pub all: bool,
    /// Only list the periods of the loops whose winners rotate. For two hands and an odd deck that is every loop
    #[cfg_attr(feature = "cli", arg(long))]
    pub periods: bool,
}

impl Default for LoopsRequest {
    fn default() -> Self {
        let (fair, symmetric, complete, all, periods) = Default::default();
        Self { cards: 51.into(), players: 3, fair, max_word: None, symmetric, complete, all, periods }
    }
}

impl LoopsRequest {
    fn method(&self) -> Result<Method, Error> {
        match (self.max_word, self.symmetric, self.complete, self.periods) {
            (None, false, false, false) if !self.all => Ok(Method::Both),
            (None, false, _, false) => Ok(Method::Complete),
            (None, false, false, true) => Ok(Method::Words(self.players)),
            (Some(longest), false, false, false) => Ok(Method::Words(longest)),
            (Some(longest), true, false, false) => Ok(Method::SymmetricWords(longest)),
            (None, true, ..) => Err(Error::refused("--symmetric needs --max-word")),
            _ => Err(Error::refused("give only one of --max-word, --complete and --periods")),
        }
    }

    fn deck(&self, cards: usize, job: &Loops, run: &Run<Loops>) -> Result<DeckLoops, Error> {
        let families = run.tally.get(&cards).into_iter().flat_map(|found| &found.families);
        let finished = job.is_done(cards, &run.pending);
        let is_proof = finished && matches!(self.method()?, Method::Both | Method::Complete);
        let verdict = match families.clone().next() {
            Some(_) => Existence::Found,
            None if is_proof => Existence::None,
            None => Existence::Undecided,
        };
        let counted = (is_proof && self.all && !self.fair).then(|| loops_by_period(families.clone())).flatten();
        Ok(DeckLoops {
            cards,
            players: self.players,
            fair: self.fair,
            verdict,
            finished,
            words_covered: job.covered(cards, &run.pending).filter(|_| verdict == Existence::Undecided || self.lists()),
            symmetric: self.symmetric,
            periods: self.lists().then(|| families.clone().map(Family::period).collect()),
            loops: counted.as_ref().map(|counts| counts.values().sum::<u128>().into()),
            loops_by_period: counted
                .map(|counts| counts.into_iter().map(|(period, loops)| (period, loops.into())).collect()),
            families: families.take(if self.periods { 1 } else { usize::MAX }).map(ShownLoop::of).collect(),
            only_periods: self.periods,
        })
    }

    fn lists(&self) -> bool {
        self.all || self.periods
    }
}

fn loops_by_period<'a>(families: impl Iterator<Item = &'a Family>) -> Option<BTreeMap<u64, u128>> {
    let (mut counts, mut counter) = (BTreeMap::new(), ExtensionCounter::default());
    for family in families {
        *counts.entry(family.period()).or_default() += family.loops(&mut counter)?;
    }
    Some(counts)
}

impl LongQuestion for LoopsRequest {
    type Job = Loops;
    type Answer = LoopsAnswer;

    const COMMAND: &str = "loops";
    const DEFAULT_BUDGET: u64 = 300_000_000;

    fn job(&self) -> Result<Loops, Error> {
        Ok(Loops::new(self.players, self.cards.range(), self.method()?)?.fair(self.fair).all(self.lists()))
    }

    fn conclude(&self, job: &Loops, run: Run<Loops>) -> Result<LoopsAnswer, Error> {
        let mut decks = self.cards.range().map(|cards| self.deck(cards, job, &run)).collect::<Result<Vec<_>, _>>()?;
        Ok(if decks.len() == 1 { LoopsAnswer::One(decks.remove(0)) } else { LoopsAnswer::Atlas { decks } })
    }
}

/// Whether there is a loop.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Existence {
    /// There is one, and the answer has its cards.
    Found,
    /// There is none: a proof.
    None,
    /// The search was bounded or cut short, and found none.
    Undecided,
}

/// A family, with one of its loops.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ShownLoop {
    /// The winners from `state` on, repeated for ever. `A` is player 1.
    pub word: Word,
    /// The size of each hand of `state`.
    pub sizes: Vec<usize>,
    /// The least number of turns after which `state` comes back.
    pub period: u64,
    /// A state on the loop.
    pub state: Hands,
    /// A fair deal that reaches `state`, once its shortest hand has been played through.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deal: Option<Hands>,
}

impl ShownLoop {
    /// A loop of `family`. If a fair deal reaches it, it is shown from that turn and with those seats.
    pub fn of(family: &Family) -> Self {
        let (family, deal) = family.fair_form().map_or((family.clone(), None), |(form, deal)| (form, Some(deal)));
        let state = family.state();
        let spelling = Spelling::standard(state.cards());
        Self {
            word: family.word().clone(),
            sizes: state.sizes(),
            period: family.period(),
            state: spelling.hands(&state),
            deal: deal.map(|deal| spelling.hands(&deal)),
        }
    }

    fn claim(&self) -> check::Family {
        check::Family {
            word: self.word.to_string(),
            sizes: self.sizes.clone(),
            period: self.period,
            state: (&self.state).into(),
            deal: self.deal.as_ref().map(Into::into),
        }
    }
}

impl Answer for ShownLoop {
    fn certificate(&self) -> Option<Certificate> {
        Some(Certificate::of_families(vec![self.claim()]))
    }
}

/// The answer for one deck.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct DeckLoops {
    /// How many cards.
    pub cards: usize,
    /// How many hands stay live.
    pub players: usize,
    /// Whether only loops that a fair deal reaches were wanted.
    pub fair: bool,
    /// Whether there is such a loop.
    pub verdict: Existence,
    /// Whether the search that was asked for ran to its end.
    pub finished: bool,
    /// Every word of winners up to this length was tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words_covered: Option<usize>,
    /// Whether only symmetric words were tried.
    pub symmetric: bool,
    /// The periods of all the families found, where a list was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub periods: Option<BTreeSet<u64>>,
    /// How many distinct loops there are, where all were listed and the deck is small enough to count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loops: Option<Count>,
    /// The same by period.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loops_by_period: Option<BTreeMap<u64, Count>>,
    /// The least family, or with `all` every one.
    pub families: Vec<ShownLoop>,
    #[serde(skip)]
    only_periods: bool,
}

impl DeckLoops {
    fn is_answered(&self) -> bool {
        match self.periods {
            Some(_) => self.finished && (self.only_periods || self.verdict != Existence::Undecided),
            None => self.verdict != Existence::Undecided,
        }
    }
}

/// The answer of `loops`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum LoopsAnswer {
    /// For one deck.
    One(DeckLoops),
    /// For a range of decks.
    Atlas {
        /// Smallest first.
        decks: Vec<DeckLoops>,
    },
}

impl LoopsAnswer {
    /// The answer for each deck that was asked about.
    pub fn decks(&self) -> &[DeckLoops] {
        match self {
            Self::One(deck) => std::slice::from_ref(deck),
            Self::Atlas { decks } => decks,
        }
    }
}

impl Answer for LoopsAnswer {
    fn status(&self) -> Status {
        if self.decks().iter().all(DeckLoops::is_answered) { Status::Answered } else { Status::Undecided }
    }

    fn certificate(&self) -> Option<Certificate> {
        let families: Vec<_> = self.decks().iter().flat_map(|deck| &deck.families).map(ShownLoop::claim).collect();
        (!families.is_empty()).then(|| Certificate::of_families(families))
    }
}
