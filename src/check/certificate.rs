//! What a certificate says. These types are the JSON format, and the schema is generated from them.
//!
//! Players count from 1. Every turn is counted from `start`, which is turn 0.

use serde::{Deserialize, Serialize};

use super::whole;
use super::{Card, Census, Deals, Hands, NoLoop, Pasts, Rule};

/// The version of the format that this release writes. It reads every earlier one too.
pub const VERSION: u32 = 2;

/// A claim about the card game War that a small, separate program can check.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, try_from = "AnyVersion")]
#[cfg_attr(feature = "schema", schemars(!try_from))]
pub struct Certificate {
    /// Marks the file as a certificate.
    pub format: Format,
    /// The version of the format.
    #[cfg_attr(feature = "schema", schemars(extend("const" = VERSION)))]
    pub version: u32,
    /// The rule under which the claim is made.
    pub rule: Rule,
    /// The first position of the game that the claim is about, if it is about one game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub start: Hands,
    /// What is claimed.
    pub claim: Claim,
    /// With a finish or a draw under a rule with wars: the number of ties for the highest card in the whole game.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "whole::optional")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub wars: Option<u64>,
    /// Likewise, the most cards that one player laid in a turn, summed over the turns.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "whole::optional")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub laid: Option<u64>,
}

impl Certificate {
    /// A claim under `rule`. `start` is empty unless the claim is about one game.
    pub fn new(rule: Rule, start: Hands, claim: Claim) -> Self {
        Self { format: Format::SedapsCertificate, version: VERSION, rule, start, claim, wars: None, laid: None }
    }
}

/// The keys of every version. Version 1 has `low_wins` where later ones have `rule`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AnyVersion {
    #[serde(rename = "format")]
    _format: Format,
    version: u32,
    rule: Option<Rule>,
    low_wins: Option<bool>,
    #[serde(default)]
    start: Hands,
    claim: Claim,
    #[serde(default, with = "whole::optional")]
    wars: Option<u64>,
    #[serde(default, with = "whole::optional")]
    laid: Option<u64>,
}

impl TryFrom<AnyVersion> for Certificate {
    type Error = String;

    fn try_from(file: AnyVersion) -> Result<Self, String> {
        known_version(file.version)?;
        let rule = match (file.version, file.rule, file.low_wins) {
            (1, None, low_wins) => Rule { low_wins: low_wins.unwrap_or_default(), ..Rule::default() },
            (1, Some(_), _) => return Err("a certificate of version 1 has no \"rule\"".into()),
            (_, Some(rule), None) => rule,
            _ => return Err("a certificate of version 2 must have a \"rule\", and \"low_wins\" belongs in it".into()),
        };
        Ok(Self { wars: file.wars, laid: file.laid, ..Self::new(rule, file.start, file.claim) })
    }
}

pub(super) fn known_version(version: u32) -> Result<(), String> {
    match version {
        1..=VERSION => Ok(()),
        _ => Err(format!("the format's version is {version}, and this release reads 1 to {VERSION}")),
    }
}

/// The name of the format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// The only one.
    SedapsCertificate,
}

/// The kinds of claim.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Claim {
    /// The game ends with a winner.
    Finish(Finish),
    /// The game ends in a war that nobody can win.
    Draw(Draw),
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
    /// So many fair deals reach a state, or none does.
    Deals(Deals),
    /// Fair deals reach these predecessors of a state, and no others.
    Pasts(Pasts),
    /// So many games of a deck finish, and so many never do.
    Census(Census),
    /// No loop of a deck keeps every hand live.
    NoLoop(NoLoop),
    /// Each of several other claims holds.
    All(Vec<Claim>),
}

/// The end of a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Finish {
    /// The first turn at which one hand is left.
    #[serde(with = "whole")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub turns: u64,
    /// The player who holds that hand, from 1.
    pub winner: usize,
}

/// A drawn game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Draw {
    /// The number of turns, counting the unfinished last one.
    #[serde(with = "whole")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub turns: u64,
}

/// The first repeat of a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Loop {
    /// The least turn whose state comes back.
    #[serde(with = "whole")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub entry: u64,
    /// The least number of turns after which it comes back.
    #[serde(with = "whole")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub period: u64,
    /// The hands at turn `entry`, and so at turn `entry + period`.
    pub state: Hands,
}

/// A game in which each live hand gives up its front card at a repeat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Intervention {
    /// The turn of the repeat, which is the loop's entry plus its period, counted from the start.
    #[serde(with = "whole")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub turn: u64,
    /// The least period of the loop.
    #[serde(with = "whole")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub period: u64,
    /// The front card of each live hand, by seat.
    pub given_up: Vec<Card>,
}

/// How a forgiveness run ends.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum End {
    /// One hand is left.
    Finish(Finish),
    /// The next repeat is held.
    Loop(Loop),
}

/// A state that a fair deal reaches.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Reach {
    /// The number of turns played.
    #[serde(with = "whole")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub turn: u64,
    /// The hands after them.
    pub state: Hands,
}

/// The choices that rewind a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct History {
    /// The number of turns played.
    #[serde(with = "whole")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub turns: u64,
    /// The hands after them.
    pub end: Hands,
    /// How many bits each turn takes.
    pub code: Code,
    /// For each turn, first turn first, the place of the state before it among the sorted legal
    /// predecessors of the state after it, high bit first.
    #[cfg_attr(feature = "schema", schemars(pattern("^[01]*$")))]
    pub bits: String,
}

/// The width of one turn's bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Code {
    /// Players − 1 bits.
    Fixed,
    /// ⌈log₂ k⌉ bits, where the state after the turn has k legal predecessors.
    Compact,
}

/// A loop on which every hand stays live.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Family {
    /// The winners from `state` on, repeated for ever. `A` is player 1, and `=` is a tie for the highest card.
    #[cfg_attr(feature = "schema", schemars(pattern("^[A-F=]+$")))]
    pub word: String,
    /// The size of each hand of `state`.
    pub sizes: Vec<usize>,
    /// The least number of turns after which `state` comes back.
    #[serde(with = "whole")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub period: u64,
    /// A state on the loop.
    pub state: Hands,
    /// A fair deal that reaches `state` at some turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deal: Option<Hands>,
}
