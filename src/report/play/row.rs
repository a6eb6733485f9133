//! One line of a trace, and how it reads.

use std::fmt;

use serde::Serialize;

use crate::game::{Hands, Name};
use crate::report::{joined, spaced};

/// One line of a trace. A forgiven repeat has two lines with one turn: before and after.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Row {
    /// The turns played.
    pub turn: u64,
    /// Who won that turn, from 1.
    pub winner: Option<usize>,
    /// The cards won, as they went under.
    pub packet: Vec<Name>,
    /// The cards that forgiveness has just taken.
    pub given_up: Vec<Name>,
    /// The hands now.
    pub state: Hands,
    /// How many cards are in escrow.
    pub escrow: usize,
    /// The sum of the squares of the hands' sizes.
    pub square_sum: usize,
    /// If the turn had a war, each round of laying cards and comparing them, from the first tie on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bouts: Vec<Vec<Laid>>,
    /// The players who shuffled their side pile and took it up during the turn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reshuffled: Vec<usize>,
    /// Under the reshuffle pickup, how many of the last cards of each hand are its side pile.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piles: Option<Vec<u8>>,
    /// The reader's own label for the turn. A trace leaves it for the caller to set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

/// What one player laid in one bout.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Laid {
    /// The player, from 1.
    pub player: usize,
    /// The cards laid face down.
    pub down: Vec<Name>,
    /// The card turned up, unless the bout ended before any were compared.
    pub up: Option<Name>,
    /// Whether they needed a card and had none.
    pub ran_out: bool,
}

impl fmt::Display for Laid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let down = (!self.down.is_empty()).then(|| format!("lays {} face down", spaced(&self.down)));
        let up = self.up.map(|card| format!("turns up {card}"));
        let deeds: Vec<_> = [down, up, self.ran_out.then(|| "runs out".to_owned())].into_iter().flatten().collect();
        write!(f, "P{} {}", self.player, if deeds.is_empty() { "has cards left".into() } else { deeds.join(" and ") })
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Only the first line of a turn has its number.
        let mut number = self.turn.to_string();
        let mut line = |text: fmt::Arguments| writeln!(f, "{:>6}  {text}", std::mem::take(&mut number));
        self.reshuffled.iter().try_for_each(|player| line(format_args!("P{player} shuffles the side pile.")))?;
        for (bout, next) in self.bouts.iter().zip(1..) {
            // Those who go on to the next bout have tied, unless they dropped out of this one.
            let is_tied = |laid: &Laid| bout.iter().any(|before| before.player == laid.player && before.up.is_some());
            let sequel = match self.bouts.get(next) {
                None => "",
                Some(after) if !after.iter().all(is_tied) => " The others play for the pot.",
                Some(_) if next == 1 => " War!",
                Some(_) => " War again!",
            };
            line(format_args!("{}.{sequel}", joined(bout, "; ")))?;
        }
        let event = match self.winner {
            Some(winner) => format!("P{winner} takes {}", spaced(&self.packet)),
            None if !self.given_up.is_empty() => format!("forgive {}", spaced(&self.given_up)),
            None if self.bouts.is_empty() => "start".to_owned(),
            None => "nobody takes the pot".to_owned(),
        };
        let label = self.label.as_ref().map_or_else(String::new, |label| format!("  # {}", label.escape_debug()));
        let Some(piles) = &self.piles else { return line(format_args!("{event:<22}  {}{label}", self.state)) };
        let hands = self.state.0.iter().zip(piles).map(|(cards, &pile)| {
            let (hand, pile) = cards.split_at(cards.len() - usize::from(pile));
            spaced(hand.iter().map(Name::to_string).chain((!pile.is_empty()).then(|| format!("({})", spaced(pile)))))
        });
        line(format_args!("{event:<22}  {}{label}", joined(hands, " | ").trim()))
    }
}
