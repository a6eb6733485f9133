//! The claims that each answer makes, in the checker's types.

use num_bigint::BigUint;

use super::Draft;
use crate::check::{self, Certificate, Claim, PastEvidence};
use crate::game::Rule;
use crate::report::census::{CensusAnswer, DeckCensus, Starts};
use crate::report::loops::{self, LoopsAnswer};
use crate::report::past::{ExtendAnswer, PastAnswer, PastEntry, ReachAnswer, Verdict};
use crate::report::survey::SurveyAnswer;
use crate::report::{Answer, Reply, verify};

/// An answer that may claim more than a replay can show.
pub trait Provable: Answer {
    /// Those claims, together with whatever [`Answer::certificate`] has. `None` if there are none.
    fn draft(&self) -> Option<Draft> {
        None
    }
}

impl Provable for SurveyAnswer {}

impl Provable for ExtendAnswer {}

impl Provable for verify::Verdict {}

impl Provable for Reply {
    fn draft(&self) -> Option<Draft> {
        self.draft.clone()
    }
}

impl Provable for ReachAnswer {
    fn draft(&self) -> Option<Draft> {
        let total = match &self.deals {
            _ if self.finding.verdict == Verdict::Excluded => BigUint::ZERO,
            Some(deals) => deals.0.clone(),
            None => return None,
        };
        let deals = check::Deals { state: (&self.state).into(), turn: self.at_turn, total, cases: Vec::new() };
        draft(self, (self.setting.rule, self.state.0.len()), vec![Claim::Deals(deals)])
    }
}

impl Provable for PastAnswer {
    fn draft(&self) -> Option<Draft> {
        let evidence = |PastEntry { finding, .. }: &PastEntry| match finding.verdict {
            Verdict::Reached => {
                Some(PastEvidence::Reached { deal: finding.deal.as_ref()?.into(), turn: finding.turn? })
            }
            Verdict::Excluded => Some(PastEvidence::Excluded { cases: Vec::new() }),
            Verdict::Undecided => None,
        };
        let pasts = self.pasts.iter().map(evidence).collect::<Option<_>>().filter(|_| self.turn != Some(0))?;
        let claim = Claim::Pasts(check::Pasts { state: (&self.state).into(), turn: self.turn, pasts });
        draft(self, (self.setting.rule, self.state.0.len()), vec![claim])
    }
}

impl Provable for CensusAnswer {
    fn draft(&self) -> Option<Draft> {
        let claim = |deck: &DeckCensus| {
            let counts = deck.counts.as_ref()?;
            Some(Claim::Census(check::Census {
                players: deck.players,
                cards: deck.cards,
                starts: if matches!(deck.starts, Starts::Deals(_)) {
                    check::Starts::Deals
                } else {
                    check::Starts::States
                },
                finish: counts.finish.0.clone(),
                endless: counts.r#loop.0.clone(),
                cases: Vec::new(),
            }))
        };
        let first = self.decks().first()?;
        draft(self, (first.rule.rule, first.players), self.decks().iter().filter_map(claim).collect())
    }
}

impl Provable for LoopsAnswer {
    fn draft(&self) -> Option<Draft> {
        let claim = |&loops::DeckLoops { players, cards, fair, .. }: &loops::DeckLoops| {
            Claim::NoLoop(check::NoLoop { players, cards, fair, cases: Vec::new() })
        };
        let without_loops = self.decks().iter().filter(|deck| deck.verdict == loops::Existence::None);
        let first = self.decks().first()?;
        draft(self, (first.rule.rule, first.players), without_loops.map(claim).collect())
    }
}

/// `claims` after the answer's own certificate, if it has one. The checker searches under the default rule alone.
fn draft(answer: &impl Answer, (rule, players): (Rule, usize), mut claims: Vec<Claim>) -> Option<Draft> {
    let rule =
        check::Rule::try_from(rule).ok().filter(|rule| rule.moves_cards_as_default(players) && !claims.is_empty())?;
    let mut start = check::Hands::new();
    if let Some(replay) = answer.certificate() {
        claims.insert(0, replay.claim);
        start = replay.start;
    }
    let claim = if claims.len() == 1 { claims.remove(0) } else { Claim::All(claims) };
    Some(Draft(Certificate::new(rule, start, claim)))
}
