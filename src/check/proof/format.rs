//! The claims that need a search, as they are written in a certificate.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
#[cfg(feature = "schema")]
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::check::Hands;
use crate::check::whole;

/// How many fair deals reach a state. An exclusion is a total of 0.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Deals {
    /// The state.
    pub state: Hands,
    /// The turn at which the deals are there. Without it, any turn will do, and each deal counts once.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "whole::optional")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub turn: Option<u64>,
    /// The number of deals.
    #[serde(with = "whole")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub total: BigUint,
    /// The search, in pieces. The subtotals add up to `total`.
    pub cases: Vec<Case>,
}

/// Which of the predecessors of a state are reached by fair deals.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Pasts {
    /// The state.
    pub state: Hands,
    /// Its turn, so that the predecessors are judged one turn earlier. Without it, any turn will do.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "whole::optional")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub turn: Option<u64>,
    /// The evidence about each predecessor, in their sorted order.
    pub pasts: Vec<PastEvidence>,
}

/// Why a predecessor is, or is not, reached by a fair deal.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum PastEvidence {
    /// A fair deal reaches it.
    Reached {
        /// The deal.
        deal: Hands,
        /// The turn at which the deal is at the predecessor.
        #[serde(with = "whole")]
        #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
        turn: u64,
    },
    /// No fair deal does.
    Excluded {
        /// The search, in pieces. Every subtotal is 0.
        cases: Vec<Case>,
    },
}

/// How many games of a deck finish, and how many never do.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Census {
    /// The number of hands.
    pub players: usize,
    /// The number of cards, all different.
    pub cards: usize,
    /// Where the games start.
    pub starts: Starts,
    /// The starts that finish.
    #[serde(with = "whole")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub finish: BigUint,
    /// The starts that never finish.
    #[serde(rename = "loop", with = "whole")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub endless: BigUint,
    /// The search, in pieces. The subtotals add up to `finish`.
    pub cases: Vec<Case>,
}

/// What a census counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Starts {
    /// The fair deals.
    Deals,
    /// Every way to share the cards among the hands, in every order, finished states included.
    States,
}

/// That a deck has no loop on which every hand stays live.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct NoLoop {
    /// The number of hands.
    pub players: usize,
    /// The number of cards, all different.
    pub cards: usize,
    /// If true, the claim is only that no fair deal reaches such a loop.
    pub fair: bool,
    /// The search, in pieces. Every subtotal is 0.
    pub cases: Vec<Case>,
}

/// A piece of a search: the nodes whose names run from `from` up to, but not including, `to`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// Where the case begins.
    pub from: NodeName,
    /// Where the next one begins.
    pub to: NodeName,
    /// The sum of the weights of its nodes.
    #[serde(with = "whole")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::check::whole::Whole"))]
    pub subtotal: BigUint,
}

/// The name of a node of a search: the number of a root, and then a letter for each move from it.
/// Names sort by root, and then as in a dictionary.
///
/// ```
/// use sedaps::check::NodeName;
///
/// let names = ["0", "2", "2AB", "2ABA", "2B", "10", "end"].map(|name| name.parse::<NodeName>().unwrap());
/// assert!(names.is_sorted());
/// ```
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct NodeName {
    pub(crate) root: u32,
    pub(crate) moves: Vec<u8>,
}

/// No node has more than 32 moves.
const LETTERS: &[u8; 32] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef";

impl NodeName {
    /// `0`, the first of all names.
    pub const FIRST: Self = Self::of_root(0);
    /// `end`, which comes after the name of every node.
    pub const END: Self = Self::of_root(u32::MAX);

    pub(crate) const fn of_root(root: u32) -> Self {
        Self { root, moves: Vec::new() }
    }
}

impl fmt::Display for NodeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::END {
            return f.write_str("end");
        }
        let letters: String = self.moves.iter().map(|&index| char::from(LETTERS[usize::from(index)])).collect();
        f.pad(&format!("{}{letters}", self.root))
    }
}

impl FromStr for NodeName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "end" {
            return Ok(Self::END);
        }
        let (digits, letters) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let root = digits.parse().ok().filter(|&root| root < u32::MAX);
        let index = |letter| LETTERS.iter().position(|&other| other == letter).map(|index| index as u8);
        let name = root.zip(letters.bytes().map(index).collect()).map(|(root, moves)| Self { root, moves });
        name.ok_or("the name of a node is a number and then letters, such as \"2AB\", or else \"end\"")
    }
}

impl TryFrom<String> for NodeName {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<NodeName> for String {
    fn from(name: NodeName) -> Self {
        name.to_string()
    }
}

#[cfg(feature = "schema")]
impl JsonSchema for NodeName {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "NodeName".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "The number of a root and a letter for each move from it, or \"end\".",
            "type": "string",
            "pattern": "^([0-9]+[A-Za-f]*|end)$",
        })
    }
}
