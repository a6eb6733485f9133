//! What a check can conclude.

use serde::Serialize;

/// A certificate that holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Verified {
    /// The kind of claim, or the name of the published format.
    pub kind: &'static str,
    /// What was proved, in words.
    pub statement: String,
}

/// Why a certificate was not accepted.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The text makes no claim that the checker understands.
    #[error("{0}")]
    Malformed(String),
    /// The claim is false.
    #[error("{reason}")]
    False {
        /// The first part of the proof that failed.
        obligation: Obligation,
        /// What the replay found instead.
        reason: String,
    },
    /// The claim may be true or false.
    #[error("the check takes more than the budget of {limit} nodes")]
    Undecided {
        /// The budget. A node is a turn of a replay, or a position of a search.
        limit: u64,
    },
}

impl Failure {
    /// Names the element of a list, counted from 1, in which the failure arose.
    pub(super) fn within(mut self, element: &str, index: usize) -> Self {
        if let Self::Malformed(reason) | Self::False { reason, .. } = &mut self {
            *reason = format!("{element} {}: {reason}", index + 1);
        }
        self
    }
}

/// The things that must be true of a certificate. A false one breaks at least one of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Obligation {
    /// Two hands are live before every turn played.
    Playable,
    /// One hand is left at the claimed finish.
    Finished,
    /// That hand is the winner's.
    Winner,
    /// The game is drawn at the claimed turn.
    Drawn,
    /// The stated number of wars is that of the replay.
    Wars,
    /// The stated number of cards laid is that of the replay.
    Laid,
    /// Stated hands are the hands of the replay.
    State,
    /// The state comes back after the period.
    Repeat,
    /// It comes back no sooner.
    LeastPeriod,
    /// The state before the entry does not come back.
    LeastEntry,
    /// A loop lies after the intervention before it.
    Chronology,
    /// An intervention gives up the front cards.
    GivenUp,
    /// The escrow is all the cards given up.
    Escrow,
    /// A deal has the sizes of a round robin.
    FairDeal,
    /// A history has exactly the bits that its turns need.
    BitCount,
    /// A stated place among the sorted predecessors is the right one.
    Place,
    /// Stated hand sizes are those of the state.
    Sizes,
    /// No hand of a family is ever empty.
    AllLive,
    /// A family's winners follow its word.
    Word,
    /// A family's deal reaches its state.
    DealReaches,
    /// Stated turn numbers and list lengths agree with each other.
    TurnCount,
    /// A published seed, or record and permutation, gives the deal.
    Seed,
    /// A published digest is the digest of the replay.
    Digest,
    /// Published prefix floors are those of the pasts.
    PrefixFloors,
    /// A published present has four pasts, and each has a deal.
    FourPasts,
    /// A ledger's cards won are the pot, in the order of the pickup.
    Packet,
    /// The marker is in no hand, and the cards in hands and in escrow make up the deck.
    Account,
    /// There is evidence about each predecessor.
    Predecessors,
    /// Every node of a search is in some case.
    NoGap,
    /// No node of a search is in two cases.
    NoOverlap,
    /// The subtotals add up to the total, and a census's counts to all its starts.
    Total,
    /// A case's subtotal is what the checker's own search finds.
    Subtotal,
}

/// Returns [`Failure::False`] unless the condition holds. The message is only built if it is needed.
macro_rules! require {
    ($holds:expr, $obligation:ident, $($reason:tt)+) => {
        if !$holds {
            let obligation = $crate::check::Obligation::$obligation;
            return Err($crate::check::Failure::False { obligation, reason: format!($($reason)+) });
        }
    };
}

/// Returns [`Failure::Malformed`] unless the condition holds.
macro_rules! well_formed {
    ($holds:expr, $($reason:tt)+) => {
        if !$holds {
            return Err($crate::check::Failure::Malformed(format!($($reason)+)));
        }
    };
}

pub(super) use {require, well_formed};

/// Checks each of `items` in order, and names the one that fails.
pub(super) fn each<T>(
    element: &str,
    items: impl IntoIterator<Item = T>,
    mut check: impl FnMut(T) -> Result<(), Failure>,
) -> Result<(), Failure> {
    items.into_iter().enumerate().try_for_each(|(index, item)| check(item).map_err(|why| why.within(element, index)))
}
