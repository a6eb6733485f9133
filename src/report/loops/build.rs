//! The rotating-winner loop, built from packet counts with no search.

use serde::{Deserialize, Serialize};

use super::answer::ShownLoop;
use crate::game::Table;
use crate::job::Runner;
use crate::report::{Error, Question};
use crate::symbolic::loops::Family;
use crate::symbolic::{House, Word};

/// The flags of a search and of its rule. A loop is built for the default rule alone, and with no search.
#[cfg(feature = "cli")]
const SEARCH_FLAGS: [&str; 12] = [
    "cards",
    "players",
    "fair",
    "max_word",
    "max_ties",
    "symmetric",
    "complete",
    "all",
    "periods",
    "csv",
    "suits",
    "RuleFlags",
];

/// Build a loop on which the players win in rotation.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::Question;
/// use sedaps::report::loops::BuildRequest;
///
/// let request = BuildRequest { packets: vec![2, 1, 12], word: None };
/// let built = request.answer(&Runner::new(Budget::unlimited()))?;
/// assert_eq!((built.sizes, built.period), (vec![6, 4, 38], 1260));
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Building a loop"))]
#[serde(default, deny_unknown_fields)]
pub struct BuildRequest {
    /// Do not search, but build a loop on which the players take turns to win. Give the number of packets in each hand, such as 2,1,12. A packet is the cards won in one turn
    #[cfg_attr(feature = "cli", arg(long, value_name = "K,K,…", value_delimiter = ',', conflicts_with_all = SEARCH_FLAGS, value_parser = crate::args::whole::<usize>))]
    pub packets: Vec<usize>,
    /// With --packets, the order in which the players win, such as ACB, where A is player 1 [default: ABC…]
    #[cfg_attr(feature = "cli", arg(long, requires = "packets", value_parser = |text: &str| Word::try_from(text.to_uppercase())))]
    pub word: Option<Word>,
}

impl Question for BuildRequest {
    type Answer = ShownLoop;

    fn answer(&self, _: &Runner) -> Result<ShownLoop, Error> {
        let players = self.packets.len();
        let packets = self.packets.iter().fold(0, |sum: usize, &count| sum.saturating_add(count));
        Table::new(players, packets.saturating_mul(players).saturating_add((0..players).sum()))?;
        if let Some(seat) = self.packets.iter().position(|&count| count == 0) {
            return Err(Error::refused(format!("player {} needs at least one packet to stay in the game", seat + 1)));
        }
        let word = self.word.clone().unwrap_or_else(|| Word((0..players as u8).collect()));
        let family = Family::rotating(&self.packets, &word.0)
            .ok_or_else(|| Error::refused(format!("the word {word} must name each of the {players} players once")))?;
        Ok(ShownLoop::of(&family, House::default()))
    }
}
