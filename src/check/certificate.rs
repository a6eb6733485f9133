//! What a certificate says. These types are the JSON format, and the schema is generated from them.
//!
//! Players count from 1. Every turn is counted from `start`, which is turn 0.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Card, Hands};

/// The version of the format that this release writes and reads.
pub const VERSION: u32 = 1;

/// A claim about the card game War that plain replay can check.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    /// Marks the file as a certificate.
    pub format: Format,
    /// The version of the format.
    #[schemars(extend("const" = VERSION))]
    pub version: u32,
    /// The first position. Every claim has one, except `families`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub start: Hands,
    /// Whether the lowest card wins a turn.
    #[serde(default)]
    pub low_wins: bool,
    /// What is claimed.
    pub claim: Claim,
}

impl Certificate {
    /// A claim about the game that begins at `start`.
    pub fn of_game(start: Hands, low_wins: bool, claim: Claim) -> Self {
        Self { format: Format::SedapsCertificate, version: VERSION, start, low_wins, claim }
    }

    /// The claim that each of `families` is a loop, with the highest card winning.
    pub fn of_families(families: Vec<Family>) -> Self {
        Self::of_game(Hands::new(), false, Claim::Families(families))
    }
}

/// The name of the format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// The only one.
    SedapsCertificate,
}

/// The kinds of claim.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Claim {
    /// The game ends.
    Finish(Finish),
    /// The game repeats for ever.
    Loop(Loop),
    /// The game runs like this when repeats are forgiven.
    Forgiveness(Forgiveness),
    /// The start is a fair deal, and it reaches a state.
    Reach(Reach),
    /// Some bits lead back from a later state to the start.
    History(History),
    /// Some loops keep every hand live.
    Families(Vec<Family>),
}

/// The end of a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Finish {
    /// The first turn at which one hand is left.
    pub turns: u64,
    /// The player who holds that hand, from 1.
    pub winner: usize,
}

/// The first repeat of a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Loop {
    /// The least turn whose state comes back.
    pub entry: u64,
    /// The least number of turns after which it comes back.
    pub period: u64,
    /// The hands at turn `entry`, and so at turn `entry + period`.
    pub state: Hands,
}

/// A game in which each live hand gives up its front card at a repeat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Forgiveness {
    /// Each forgiven repeat, in order.
    pub interventions: Vec<Intervention>,
    /// All the cards given up, in order.
    pub escrow: Vec<Card>,
    /// What follows the last intervention. Its turns count from the start, like all others.
    pub end: End,
}

/// One forgiven repeat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Intervention {
    /// The turn of the repeat, which is the loop's entry plus its period, counted from the start.
    pub turn: u64,
    /// The least period of the loop.
    pub period: u64,
    /// The front card of each live hand, by seat.
    pub given_up: Vec<Card>,
}

/// How a forgiveness run ends.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum End {
    /// One hand is left.
    Finish(Finish),
    /// The next repeat is held.
    Loop(Loop),
}

/// A state that a fair deal reaches.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reach {
    /// The number of turns played.
    pub turn: u64,
    /// The hands after them.
    pub state: Hands,
}

/// The choices that rewind a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct History {
    /// The number of turns played.
    pub turns: u64,
    /// The hands after them.
    pub end: Hands,
    /// How many bits each turn takes.
    pub code: Code,
    /// For each turn, first turn first, the place of the state before it among the sorted legal
    /// predecessors of the state after it, high bit first.
    #[schemars(pattern("^[01]*$"))]
    pub bits: String,
}

/// The width of one turn's bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    /// Players − 1 bits.
    Fixed,
    /// ⌈log₂ k⌉ bits, where the state after the turn has k legal predecessors.
    Compact,
}

/// A loop on which every hand stays live.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Family {
    /// The winners from `state` on, repeated for ever. `A` is player 1.
    #[schemars(pattern("^[A-F]+$"))]
    pub word: String,
    /// The size of each hand of `state`.
    pub sizes: Vec<usize>,
    /// The least number of turns after which `state` comes back.
    pub period: u64,
    /// A state on the loop.
    pub state: Hands,
    /// A fair deal that reaches `state` at some turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deal: Option<Hands>,
}
