//! The answer of `play` as a claim for the checker.

use super::{Escrow, Fate, PlayAnswer};
use crate::check::{self, Certificate, Claim};
use crate::game::Name;

pub(super) fn of(answer: &PlayAnswer) -> Option<Certificate> {
    let rule = answer.setting.rule.try_into().ok()?;
    let (wars, laid) = answer.wars.map(|counts| (counts.wars, counts.laid)).unzip();
    let certify = |claim| Some(Certificate { wars, laid, ..Certificate::new(rule, (&answer.start).into(), claim) });
    let cards = |names: &[Name]| names.iter().map(|&name| name.into()).collect();
    let end = match answer.fate {
        Fate::Finish { turns, winner } => check::End::Finish(check::Finish { turns, winner }),
        Fate::Loop { entry, period, .. } => {
            check::End::Loop(check::Loop { entry, period, state: (&answer.end).into() })
        }
        Fate::Draw { turns } => return certify(Claim::Draw(check::Draw { turns })),
        Fate::Undecided { .. } => return None,
    };
    let claim = match (&answer.escrow, end) {
        (None, check::End::Finish(finish)) => Claim::Finish(finish),
        (None, check::End::Loop(repeat)) => Claim::Loop(repeat),
        (Some(Escrow { escrow, forgiven, .. }), end) => Claim::Forgiveness(check::Forgiveness {
            interventions: forgiven
                .iter()
                .map(|each| check::Intervention {
                    turn: each.turn,
                    period: each.period,
                    given_up: cards(&each.given_up),
                })
                .collect(),
            escrow: cards(escrow),
            end,
        }),
    };
    certify(claim)
}
