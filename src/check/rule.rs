//! The rule that a certificate is about. `turn.rs` plays it.

use std::cmp::Reverse;
use std::fmt;

use serde::{Deserialize, Serialize};

/// The rule of a game. The default has no wars, the winner's card first, and the ace low.
///
/// ```
/// use sedaps::check::{Ace, Pickup, Rule};
///
/// let bataille = Rule { war: Some(0), pickup: Pickup::Latest, ace: Ace::High, ..Rule::default() };
/// assert!(bataille.to_string().contains("a tie starts a war with 0 cards face down"));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// The number of cards laid face down in a war. If null, cards are distinct and suits break ties.
    #[serde(deserialize_with = "Option::deserialize")]
    pub war: Option<u8>,
    /// What happens to a player who runs out of cards in a war.
    pub short: Short,
    /// The order in which the pot goes under the winner's hand.
    pub pickup: Pickup,
    /// Where the ace ranks among playing cards.
    pub ace: Ace,
    /// Whether the lowest card is the strongest.
    pub low_wins: bool,
}

/// What happens to a player who must lay a card in a war and has none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Short {
    /// The player drops out of the war.
    #[default]
    Lose,
    /// The player's last card counts as turned up. A player who began the war with no card drops out.
    Last,
    /// The whole game is a draw.
    Draw,
}

/// The order in which the pot goes under the winner's hand. A player's *stack* is the cards that
/// they laid in the turn. A pickup that shuffles has no certificate, since a replay could not repeat it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Pickup {
    /// The winner's stack, then the others clockwise.
    #[default]
    Winner,
    /// The other stacks clockwise from the winner, then the winner's.
    Loser,
    /// The stacks in seat order.
    Seat,
    /// Layer by layer from the top of the tallest stacks; in a layer the winner first, then clockwise.
    Latest,
    /// The strongest card first.
    Sorted,
}

/// A card in the pot.
pub(super) struct Laid {
    /// Its strength.
    pub card: u8,
    /// Who laid it.
    pub seat: usize,
    /// Its place in that player's stack, from 0.
    pub layer: u8,
}

impl Pickup {
    /// Puts `pot` in this order. It comes as the winner's stack and then the others clockwise, and the sorts are stable.
    pub(super) fn arrange(self, pot: &mut [Laid], winner: usize) {
        match self {
            Self::Winner => {}
            Self::Loser => pot.sort_by_key(|laid| laid.seat == winner),
            Self::Seat => pot.sort_by_key(|laid| laid.seat),
            Self::Latest => pot.sort_by_key(|laid| Reverse(laid.layer)),
            Self::Sorted => pot.sort_by_key(|laid| Reverse(laid.card)),
        }
    }
}

/// Where the ace ranks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Ace {
    /// Below the two.
    #[default]
    Low,
    /// Above the king.
    High,
}

impl Rule {
    /// Whether a turn among `players` moves the cards exactly as it does under the default rule:
    /// one card from each live hand, the winner's first and the others clockwise.
    pub fn moves_cards_as_default(&self, players: usize) -> bool {
        self.war.is_none()
            && match self.pickup {
                Pickup::Winner | Pickup::Latest => true,
                Pickup::Sorted => players == 2,
                Pickup::Loser | Pickup::Seat => false,
            }
    }
}

/// A clause that names whatever differs from the default, such as "the highest card wins, the ace is high".
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} card wins", if self.low_wins { "lowest" } else { "highest" })?;
        if self.ace == Ace::High {
            f.write_str(", the ace is high")?;
        }
        if let Some(down) = self.war {
            let cards = if down == 1 { "card" } else { "cards" };
            let short = match self.short {
                Short::Lose => "drops out",
                Short::Last => "turns up their last card",
                Short::Draw => "draws the game",
            };
            write!(f, ", a tie starts a war with {down} {cards} face down, a player who runs out in a war {short}")?;
        }
        f.write_str(match self.pickup {
            Pickup::Winner => "",
            Pickup::Loser => ", the losers' cards are picked up first",
            Pickup::Seat => ", cards are picked up in seat order",
            Pickup::Latest => ", the latest cards are picked up first",
            Pickup::Sorted => ", the strongest cards are picked up first",
        })
    }
}
