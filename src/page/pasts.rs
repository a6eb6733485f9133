//! A present and its legal pasts as the page draws them. It takes no search; `past` gives the verdicts.

use serde::{Deserialize, Serialize};

use crate::future::state_at;
use crate::game::{Card, Hands, Name, PlayingCard, Position, State};
use crate::job::Runner;
use crate::past::{Code, predecessors, prefix_lengths};
use crate::report::play::PlayRequest;
use crate::report::{Data, Error, Question, Setting, Source};

/// Draw a present and its pasts.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PastsRequest {
    /// The present.
    pub source: Source,
}

/// Hands, each cut into its shortest prefix and then packets.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Cut {
    /// The hands.
    pub state: Hands,
    /// In each hand, the places at which packets start.
    pub packets: Vec<Vec<usize>>,
}

/// One legal past.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Past {
    /// Its place among the pasts, as `past` writes it.
    pub bits: String,
    /// Its hands.
    #[serde(flatten)]
    pub hands: Cut,
    /// Who wins the turn from it, from 1.
    pub winner: usize,
    /// The cards of that turn, as they go under.
    pub packet: Vec<Name>,
    /// Whether the present's own deal passed through it.
    pub is_true: bool,
}

/// The answer of [`PastsRequest`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Pasts {
    /// The present.
    pub present: Cut,
    /// Its pasts, in the order of their bits.
    pub pasts: Vec<Past>,
    /// The fair deal that the present is known to come from.
    pub deal: Option<Hands>,
    /// The turn at which that deal gets there.
    pub turn: Option<u64>,
    /// The cards that would complete its deck, if it seems meant to be a whole one. They show up a slip in typing.
    pub missing: Vec<Name>,
    /// The sizes and the rule.
    #[serde(flatten)]
    pub setting: Setting,
}

impl Question for PastsRequest {
    type Answer = Data<Pasts>;

    const DEFAULT_BUDGET: u64 = PlayRequest::DEFAULT_BUDGET;

    fn answer(&self, runner: &Runner) -> Result<Data<Pasts>, Error> {
        let position = self.source.resolve()?;
        let (state, spelling, origin) = (position.state()?, position.spelling(), &position.origin);
        let cut = |state: &State| Cut {
            state: spelling.hands(state),
            packets: state.hands().iter().map(|hand| packet_starts(hand, state.players())).collect(),
        };
        let origin = origin.as_ref();
        let truth = origin.and_then(|origin| state_at(&origin.deal, origin.turn.checked_sub(1)?, runner.budget()));
        let pasts = predecessors(state);
        let count = pasts.len();
        let pasts = pasts.into_iter().enumerate().filter_map(|(place, past)| {
            let turn = past.state.clone().step()?;
            Some(Past {
                bits: Code::Fixed.bits(state.players(), count, place).collect(),
                hands: cut(&past.state),
                winner: turn.winner + 1,
                packet: spelling.names(&turn.packet),
                is_true: truth.as_ref().is_some_and(|(truth, _)| *truth == past.state),
            })
        });
        Ok(Data(Pasts {
            present: cut(state),
            pasts: pasts.collect(),
            deal: origin.map(|origin| spelling.hands(&origin.deal)),
            turn: origin.map(|origin| origin.turn),
            missing: missing(&position),
            setting: Setting::of(&position),
        }))
    }
}

/// What is lacking from the playing deck, or from a run of numbers, if most of it is there.
fn missing(position: &Position) -> Vec<Name> {
    let held = position.spelling().deck();
    let whole: Vec<Name> = match (held.iter().min(), held.iter().max()) {
        (Some(&Name::Number(least)), Some(&Name::Number(most))) => {
            (least..=most).take(2 * held.len()).map(Name::Number).collect()
        }
        // Three players leave out the marker, and two or four may.
        _ => PlayingCard::all_but(PlayingCard::TWO_OF_CLUBS).map(Name::Playing).collect(),
    };
    let lacking: Vec<Name> = whole.into_iter().filter(|name| !held.contains(name)).collect();
    let has_other_marker = position.marker().is_some_and(|marker| marker.name() == "AC");
    if lacking.len() < held.len() / 2 && !has_other_marker { lacking } else { Vec::new() }
}

/// Of the cuts that leave the shortest prefix, the one with its large packets first, as play makes them.
fn packet_starts(hand: &[Card], players: usize) -> Vec<usize> {
    let cuts = prefix_lengths(hand, players);
    let next = |&start: &usize| {
        let is_packet = |end: usize| hand[start..end].iter().max() == Some(&hand[start]);
        cuts.iter().copied().rfind(|&end| (start + 2..=start + players).contains(&end) && is_packet(end))
    };
    std::iter::successors(Some(cuts[0]), next).filter(|&start| start < hand.len()).collect()
}
