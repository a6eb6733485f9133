//! The answers of `loops`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::check::{self, Certificate};
use crate::game::{Hands, Rule};
use crate::report::decks::RowRule;
use crate::report::{Answer, Count, Status};
use crate::symbolic::loops::{Endless, Family};
use crate::symbolic::{House, Word};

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

/// One loop. It stands for its *family*, which is all the loops with the same word and hand sizes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ShownLoop {
    /// The winners from `state` on, repeated for ever. `A` is player 1, and `=` is a tie.
    pub word: Word,
    /// The size of each hand of `state`.
    pub sizes: Vec<usize>,
    /// The least number of turns after which `state` comes back.
    pub period: u64,
    /// A state on the loop.
    pub state: Hands,
    /// A fair deal that reaches `state`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deal: Option<Hands>,
    /// The rule.
    pub rule: Rule,
}

impl ShownLoop {
    /// A loop of `family`, under a rule that plays as the default does. If a fair deal reaches it, it is shown from
    /// that turn and with those seats.
    pub fn of(family: &Family, house: House) -> Self {
        let (family, deal) = family.fair_form().map_or((family.clone(), None), |(form, deal)| (form, Some(deal)));
        Self::of_endless(
            Endless { word: family.word().clone(), period: family.period(), state: family.state(), deal },
            house,
        )
    }

    pub(super) fn of_endless(Endless { word, period, state, deal }: Endless, house: House) -> Self {
        let position = house.position(state);
        let deal = deal.map(|deal| position.with_cards(deal).hands());
        Self { word, sizes: position.sizes(), period, state: position.hands(), deal, rule: house.rule() }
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

/// The certificate of some loops that share a rule, if there are any.
fn certify(loops: &[&ShownLoop]) -> Option<Certificate> {
    let claim = check::Claim::Families(loops.iter().map(|shown| shown.claim()).collect());
    Some(Certificate::new(loops.first()?.rule.try_into().ok()?, Vec::new(), claim))
}

impl Answer for ShownLoop {
    fn certificate(&self) -> Option<Certificate> {
        certify(&[self])
    }
}

/// The answer for one deck.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct DeckLoops {
    /// How many cards.
    pub cards: usize,
    /// How many players there are, all of whom stay in the game.
    pub players: usize,
    /// The rule.
    #[serde(flatten)]
    pub rule: RowRule,
    /// Whether only loops that a fair deal reaches were wanted.
    pub fair: bool,
    /// Whether there is such a loop.
    pub verdict: Existence,
    /// Whether the search that was asked for ran to its end.
    pub finished: bool,
    /// Every word of winners up to this length was tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words_covered: Option<usize>,
    /// With wars, the same for the words with no tie, with one tie, and so on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words_covered_by_ties: Option<Vec<usize>>,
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
    /// One loop, or with `all` one of every family. Under the default rule the shortest word comes first.
    pub families: Vec<ShownLoop>,
    #[serde(skip)]
    pub(super) only_periods: bool,
    #[serde(skip)]
    pub(super) is_by_census: bool,
}

impl DeckLoops {
    pub(super) fn is_answered(&self) -> bool {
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
    One(Box<DeckLoops>),
    /// For several decks, or as CSV.
    Atlas {
        /// Smallest first.
        decks: Vec<DeckLoops>,
        /// Whether it displays as CSV.
        #[serde(skip)]
        csv: bool,
    },
}

impl LoopsAnswer {
    /// The answer for each deck that was asked about.
    pub fn decks(&self) -> &[DeckLoops] {
        match self {
            Self::One(deck) => std::slice::from_ref(deck),
            Self::Atlas { decks, .. } => decks,
        }
    }
}

impl Answer for LoopsAnswer {
    fn status(&self) -> Status {
        if self.decks().iter().all(DeckLoops::is_answered) { Status::Answered } else { Status::Undecided }
    }

    fn certificate(&self) -> Option<Certificate> {
        certify(&Vec::from_iter(self.decks().iter().flat_map(|deck| &deck.families)))
    }
}
