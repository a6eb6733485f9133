//! The one group of flags that chooses a rule.

use serde::{Deserialize, Serialize};

use super::{Ace, Pickup, Rule, Short};

/// A rule with a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum NamedRule {
    /// Three players and no wars: suits break ties, aces are low, and the winning card goes under first
    Invariant,
    /// The children's game, for two players: --war 3 --pickup random --ace high
    Classic,
    /// The French game, for two players: --war 0 --pickup latest --ace high
    Bataille,
}

/// What a user says about the rule. Each part overrides that part of the named rule.
///
/// ```
/// use sedaps::game::{NamedRule, Rule, RuleFlags};
///
/// let flags = RuleFlags { war: Some(1), ..NamedRule::Classic.into() };
/// assert_eq!((flags.rule()?, flags.players()), (Rule { war: Some(1), ..Rule::CLASSIC }, 2));
/// # Ok::<(), sedaps::game::RuleError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Rule"))]
#[serde(default)]
pub struct RuleFlags {
    /// Which game to play; each flag below changes one part of its rule [default: invariant]
    #[cfg_attr(feature = "cli", arg(id = "rule", long = "rule", value_name = "NAME", ignore_case = true))]
    #[serde(rename = "rule")]
    pub named: Option<NamedRule>,
    /// Play with wars: suits do not count, and players who tie lay K cards face down and turn up the next
    #[cfg_attr(feature = "cli", arg(long, value_name = "K", value_parser = crate::args::whole::<u8>))]
    pub war: Option<u8>,
    /// What happens to a player who runs out of cards in a war [default: lose]
    #[cfg_attr(feature = "cli", arg(long, ignore_case = true))]
    pub short: Option<Short>,
    /// The order in which the cards won go under the winner's hand [default: winner]
    #[cfg_attr(feature = "cli", arg(long, ignore_case = true))]
    pub pickup: Option<Pickup>,
    /// Where the ace ranks among playing cards [default: low]
    #[cfg_attr(feature = "cli", arg(long, ignore_case = true))]
    pub ace: Option<Ace>,
    /// The lowest card wins a turn
    #[cfg_attr(feature = "cli", arg(long))]
    pub low_wins: bool,
}

/// Why some flags are not a rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum RuleError {
    #[error("--short says what happens in a war, so it goes with --war")]
    ShortWithoutWar,
    #[error("--pickup-seed is for a random or reshuffle pickup, and this rule has no luck in it")]
    SeedWithoutChance,
}

impl RuleFlags {
    /// The rule that these flags name.
    pub fn rule(self) -> Result<Rule, RuleError> {
        self.over(Rule::default())
    }

    /// `written`, the rule that came with a position, as these flags change it.
    pub fn over(self, written: Rule) -> Result<Rule, RuleError> {
        let base = match self.named {
            None => written,
            Some(NamedRule::Invariant) => Rule::default(),
            Some(NamedRule::Classic) => Rule::CLASSIC,
            Some(NamedRule::Bataille) => Rule::BATAILLE,
        };
        let rule = Rule {
            war: self.war.or(base.war),
            short: self.short.unwrap_or(base.short),
            pickup: self.pickup.unwrap_or(base.pickup),
            ace: self.ace.unwrap_or(base.ace),
            low_wins: self.low_wins || written.low_wins,
        };
        if rule.war.is_none() && rule.short != Short::default() { Err(RuleError::ShortWithoutWar) } else { Ok(rule) }
    }

    /// How many players a deck is dealt to, unless the user says.
    pub fn players(self) -> usize {
        match self.named {
            None | Some(NamedRule::Invariant) => 3,
            Some(NamedRule::Classic | NamedRule::Bataille) => 2,
        }
    }
}

impl From<NamedRule> for RuleFlags {
    fn from(named: NamedRule) -> Self {
        Self { named: Some(named), ..Self::default() }
    }
}

/// Every part written out, so that two spellings of one rule become equal.
impl From<Rule> for RuleFlags {
    fn from(Rule { war, short, pickup, ace, low_wins }: Rule) -> Self {
        Self { named: None, war, short: Some(short), pickup: Some(pickup), ace: Some(ace), low_wins }
    }
}
