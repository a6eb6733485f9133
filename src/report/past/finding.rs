//! What `past` and `reach` share: the turn asked about, and a verdict with its reason.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::{Hands, Position};
use crate::past::{self, Obstacle};
use crate::report::{Error, counted, grouped};

/// The turn that a position is at. By default it is the one that the position knows, or else any.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Turn"))]
#[serde(default, deny_unknown_fields)]
pub struct When {
    /// The turns played from the deal to the position [default: what --after or the example says, or else any turn]
    #[cfg_attr(feature = "cli", arg(long, value_name = "T", value_parser = crate::args::whole::<u64>))]
    pub turn: Option<u64>,
    /// Ask about every turn, even if the position's turn is known
    #[cfg_attr(feature = "cli", arg(long))]
    pub any_turn: bool,
}

impl When {
    /// The turn of `position`, or `None` for any.
    pub(super) fn of(self, position: &Position) -> Result<Option<u64>, Error> {
        match self {
            Self { turn: Some(_), any_turn: true } => Err(Error::refused("give --turn or --any-turn, not both")),
            Self { any_turn: true, .. } => Ok(None),
            Self { turn, .. } => Ok(turn.or(position.origin.as_ref().map(|origin| origin.turn))),
        }
    }
}

/// "at turn 5", or else "at any turn" or "at some turn", as `unknown` says.
pub(super) fn at_turn(turn: Option<u64>, unknown: &str) -> String {
    turn.map_or(format!("at {unknown} turn"), |turn| format!("at turn {}", grouped(turn)))
}

/// Whether a fair deal reaches a state.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// One does.
    Reached,
    /// None does.
    Excluded,
    /// The budget ended first.
    Undecided,
}

/// The ground for a verdict.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// A deal that gets there.
    Deal,
    /// The sizes of the hands do not fit the turn.
    Clock,
    /// Too many cards at the front of a hand do not fit the pattern of cards that were won.
    PrefixFloor,
    /// The cards that were won cannot lie where the turn needs them to.
    Shape,
    /// A complete search.
    Search,
    /// The end of the budget.
    Budget,
}

/// A verdict, and how a person can check it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// Whether a fair deal gets there.
    pub verdict: Verdict,
    /// The simplest ground for it.
    pub reason: Reason,
    /// The same in words.
    pub explanation: String,
    /// A fair deal that gets there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deal: Option<Hands>,
    /// The turn at which it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u64>,
    /// The lowest turn that a complete search from a known turn got back to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lowest_turn: Option<u64>,
}

impl Finding {
    /// Words for the verdict on a state with the cards of `position`, at `turn` or at any.
    pub(super) fn of(verdict: &past::Reachability, position: &Position, turn: Option<u64>) -> Self {
        let at = at_turn(turn, "any");
        let finding = |verdict, reason, explanation| Self {
            verdict,
            reason,
            explanation,
            deal: None,
            turn: None,
            lowest_turn: None,
        };
        let excluded = |reason, explanation| finding(Verdict::Excluded, reason, explanation);
        match *verdict {
            past::Reachability::Reached(ref origin) => Self {
                deal: Some(position.spelling().hands(&origin.deal)),
                turn: Some(origin.turn),
                ..finding(
                    Verdict::Reached,
                    Reason::Deal,
                    format!("a fair deal gets there at turn {}", grouped(origin.turn)),
                )
            },
            past::Reachability::Undecided => finding(
                Verdict::Undecided,
                Reason::Budget,
                "the budget ended first; a larger --budget goes further".into(),
            ),
            past::Reachability::Excluded(Obstacle::Clock) => {
                excluded(Reason::Clock, format!("no game from a fair deal has hands of these sizes {at}"))
            }
            past::Reachability::Excluded(Obstacle::BeforeDeal) => {
                excluded(Reason::Clock, "it would have to come before the deal, which is turn 0".into())
            }
            past::Reachability::Excluded(Obstacle::PrefixFloor { seat, floor, limit }) => excluded(
                Reason::PrefixFloor,
                format!(
                    "player {} has {floor} cards at the front that do not fit the pattern of won cards, \
                     and a game from a fair deal has at most {limit}",
                    seat + 1
                ),
            ),
            past::Reachability::Excluded(Obstacle::Shape) => {
                excluded(Reason::Shape, format!("no game from a fair deal has its high cards in these places {at}"))
            }
            past::Reachability::Excluded(Obstacle::Search { depth }) => {
                let lowest_turn = turn.map(|turn| turn.saturating_sub(depth));
                let limit = lowest_turn.map_or(counted(depth, "turn"), |turn| format!("turn {}", grouped(turn)));
                let explanation =
                    format!("a complete search backwards finds no fair deal, and gets no further back than {limit}");
                Self { lowest_turn, ..excluded(Reason::Search, explanation) }
            }
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}.", self.verdict, self.explanation)
    }
}
