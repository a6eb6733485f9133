//! The rule of a game, as one value.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Pickup;

/// What happens to a player who must lay a card in a war, and has none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Short {
    /// They drop out of the war
    #[default]
    Lose,
    /// Their last card counts as turned up
    Last,
    /// The whole game is a draw
    Draw,
}

/// Where the ace ranks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Ace {
    /// Below the 2
    #[default]
    Low,
    /// Above the king
    High,
}

/// How a game is played. The default is the rule of *Invariant*: the cards are distinct, the highest
/// wins, and the winner's card goes under first. `docs/rules.md` describes the others.
///
/// ```
/// use sedaps::{Pickup, Rule};
///
/// let one_card_down = Rule { war: Some(1), ..Rule::CLASSIC };
/// assert_eq!(one_card_down.pickup, Pickup::Random);
/// assert!(Rule::default().plays_as_default(3) && !one_card_down.plays_as_default(2));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    /// How many cards go face down in a war. With `None`, suits break ties and there are no wars.
    pub war: Option<u8>,
    /// What happens to a player who runs out in a war.
    pub short: Short,
    /// The order in which the pot goes under the winner's hand.
    pub pickup: Pickup,
    /// Where the ace ranks. Numbers have no ace.
    pub ace: Ace,
    /// Whether the order of the cards is reversed, so that the lowest wins.
    pub low_wins: bool,
}

/// A question that only the default rule can answer was asked of a game with another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub struct OtherRule(pub Rule);

impl fmt::Display for OtherRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "this question needs the default rule, in which cards never tie and the winning card goes under first; ",
        )?;
        match self.0.war {
            Some(_) => f.write_str("its method does not hold with wars"),
            None => write!(f, "its method does not hold when the cards won go {}", self.0.pickup.in_words()),
        }
    }
}

impl Rule {
    /// The children's game: three cards down in a war, a shuffled pot, and aces high.
    pub const CLASSIC: Self =
        Self { war: Some(3), short: Short::Lose, pickup: Pickup::Random, ace: Ace::High, low_wins: false };
    /// The game of J.-P. Delahaye and P. Mathieu: no cards down, the latest cards first, and aces high.
    pub const BATAILLE: Self = Self { war: Some(0), pickup: Pickup::Latest, ..Self::CLASSIC };

    /// Whether the cards move as they do under the default rule. How they rank does not matter.
    pub fn plays_as_default(self, players: usize) -> bool {
        let is_winner_first = match self.pickup {
            Pickup::Winner | Pickup::Latest => true,
            Pickup::Sorted => players == 2,
            _ => false,
        };
        self.war.is_none() && is_winner_first
    }

    /// Refuses a rule under which the cards move in another way than by default.
    pub fn require_default(self, players: usize) -> Result<(), OtherRule> {
        if self.plays_as_default(players) { Ok(()) } else { Err(OtherRule(self)) }
    }

    /// The rule as every front end states it, for a deck of numbers or of playing cards.
    pub fn in_words(self, has_numbers: bool) -> String {
        let best = if self.low_wins { "lowest" } else { "highest" };
        let suits = if self.war.is_some() { "suits do not count" } else { "suits rank S < H < D < C" };
        let card = match (has_numbers, self.ace) {
            (true, Ace::Low) => "number wins".to_owned(),
            (true, Ace::High) => "number wins (1 is not an ace)".to_owned(),
            (false, ace) => format!("card wins (aces {}, {suits})", word_for(ace)),
        };
        let pickup = match (self.war, self.pickup) {
            (None, Pickup::Winner) => "under the hand, winning card first",
            (_, pickup) => pickup.in_words(),
        };
        let Some(down) = self.war else { return format!("The {best} {card}. Cards won go {pickup}.") };
        let down = match down {
            0 => "no cards".to_owned(),
            1 => "1 card".to_owned(),
            _ => format!("{down} cards"),
        };
        let short = match self.short {
            Short::Lose => "a player who runs out in a war loses",
            Short::Last => "a player who runs out in a war turns up their last card",
            Short::Draw => "the game is a draw if a player runs out in a war",
        };
        format!("The {best} {card}. A tie starts a war with {down} face down, and {short}. Cards won go {pickup}.")
    }
}

/// The word for a value such as [`Pickup::Seat`] in flags and in JSON.
pub fn word_for(value: impl Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|word| word.as_str().map(str::to_owned)).unwrap_or_default()
}
