//! Short ways to put the public requests, for the claims to use.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::check::DEFAULT_TURN_LIMIT;
use crate::game::Hands;
use crate::job::Runner;
use crate::report::census::{CensusRequest, Counts, Decks};
use crate::report::loops::{self, LoopsRequest};
use crate::report::past::{PastAnswer, PastRequest, ReachAnswer, ReachRequest, When};
use crate::report::play::{Forgiveness, PlayAnswer, PlayRequest};
use crate::report::proof::Provable;
use crate::report::{Answer, Error, Question, Source, Status, grouped, joined};

pub(super) struct Lab(Runner);

impl Lab {
    /// Progress goes by claims, so the searches' own is not shown.
    pub(super) fn new(runner: &Runner) -> Self {
        Self(Runner::new(runner.budget().unwatched()).with_threads(runner.threads()))
    }

    /// A complete answer, or else [`Error::Undecided`].
    pub(super) fn ask<Q: Question>(&self, question: Q) -> Result<Q::Answer, Error> {
        let answer = question.answer(&self.0)?;
        if answer.status() == Status::Undecided { Err(Error::Undecided(String::new())) } else { Ok(answer) }
    }

    /// The same, once the checker has accepted its certificate.
    pub(super) fn certify<Q: Question>(&self, question: Q) -> Result<Q::Answer, Error> {
        let answer = self.ask(question)?;
        let certificate = answer.certificate().ok_or_else(|| Error::refused("the answer has no certificate"))?;
        certificate.check(DEFAULT_TURN_LIMIT).map_err(Error::refused)?;
        Ok(answer)
    }

    /// The same for a count or an exclusion.
    pub(super) fn prove<Q: Question<Answer: Provable>>(&self, question: Q) -> Result<Q::Answer, Error> {
        let answer = self.ask(question)?;
        let draft = answer.draft().ok_or_else(|| Error::refused("the answer has no proof"))?;
        draft.finish(&self.0)?.check(DEFAULT_TURN_LIMIT).map_err(Error::refused)?;
        Ok(answer)
    }

    pub(super) fn play(&self, source: Source, forgiveness: Forgiveness) -> Result<PlayAnswer, Error> {
        self.certify(PlayRequest { source, forgiveness, ..Default::default() })
    }

    pub(super) fn play_example(&self, name: &str) -> Result<PlayAnswer, Error> {
        self.play(Source::example(name), Forgiveness::default())
    }

    pub(super) fn pasts(&self, example: &str) -> Result<PastAnswer, Error> {
        self.ask(PastRequest { source: Source::example(example), when: When::default() })
    }

    /// The deals that reach a position, at its own turn or else at every turn.
    pub(super) fn count(&self, source: Source) -> Result<ReachAnswer, Error> {
        self.ask(ReachRequest { count: true, source, ..Default::default() })
    }

    pub(super) fn census(&self, request: CensusRequest) -> Result<Vec<Counts>, Error> {
        Ok(self.ask(request)?.decks().iter().filter_map(|deck| deck.counts.clone()).collect())
    }

    pub(super) fn six_card_audit(&self) -> Result<Counts, Error> {
        Ok(self.census(CensusRequest { cards: 6.into(), audit: true, ..Default::default() })?.remove(0))
    }

    pub(super) fn loops(&self, request: LoopsRequest) -> Result<loops::DeckLoops, Error> {
        Ok(self.ask(request)?.decks()[0].clone())
    }

    /// Those of `decks` whose complete search finds no three-live loop.
    pub(super) fn without_loops(&self, decks: &[usize], fair: bool) -> Result<String, Error> {
        let mut none = Vec::new();
        for &cards in decks {
            let answer = self.prove(LoopsRequest { cards: cards.into(), fair, ..Default::default() })?;
            none.extend((answer.decks()[0].verdict == loops::Existence::None).then_some(cards));
        }
        Ok(format!("none at {}", list(none)))
    }
}

pub(super) fn decks(range: &str) -> Result<Decks, Error> {
    range.parse().map_err(Error::refused)
}

pub(super) fn list(items: impl IntoIterator<Item: Display>) -> String {
    joined(items, ", ")
}

/// A list whose items have commas of their own.
pub(super) fn lists(items: impl IntoIterator<Item: Display>) -> String {
    joined(items, "; ")
}

pub(super) fn sizes(hands: &Hands) -> String {
    list(hands.0.iter().map(Vec::len))
}

pub(super) fn table<K: Display, V: Display>(counts: &BTreeMap<K, V>) -> String {
    lists(counts.iter().map(|(key, count)| format!("{}: {count}", grouped(key))))
}
