//! The readable answer of `play`.

use std::fmt;

use super::{Fate, PlayAnswer};
use crate::game::Hands;
use crate::report::{counted, grouped, spaced};

/// One line, with no line end.
impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Finish { turns, winner } => write!(f, "finish: player {winner} wins at turn {turns}"),
            Self::Draw { turns } => write!(f, "draw: nobody wins the war at turn {turns}"),
            Self::Loop { entry, period, live } => write!(f, "loop: entry {entry}, period {period}, {live} hands live"),
            Self::Undecided { played } => write!(f, "undecided: no finish or repeat found by turn {played}"),
        }
    }
}

fn write_hands(f: &mut fmt::Formatter<'_>, hands: &Hands) -> fmt::Result {
    (1..).zip(&hands.0).try_for_each(|(player, hand)| match hand.len() {
        0 => writeln!(f, "  Player {player}: # no cards"),
        size => writeln!(f, "  Player {player}: {} # {}", spaced(hand), counted(size, "card")),
    })
}

impl fmt::Display for PlayAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.setting.fmt(f)?;
        for pardon in self.escrow.iter().flat_map(|escrow| &escrow.forgiven) {
            let (turn, period) = (grouped(pardon.turn), counted(pardon.period, "turn"));
            writeln!(
                f,
                "Turn {turn} completes a loop of {period}. To break it, the players give up {}.",
                spaced(&pardon.given_up)
            )?;
        }
        match self.fate {
            Fate::Finish { turns, winner } => {
                write!(f, "Player {winner} wins after {}", counted(turns, "turn"))?;
                self.write_wars(f)?;
                if let Some(escrow) = &self.escrow {
                    write!(f, " and {}", counted(escrow.interventions, "forgiven repeat"))?;
                    if !escrow.escrow.is_empty() {
                        write!(f, ", and collects the {} cards that were given up", escrow.escrow.len())?;
                    }
                }
                writeln!(f, ".")?;
            }
            Fate::Draw { turns } => {
                write!(f, "The game is a draw after {}", counted(turns, "turn"))?;
                self.write_wars(f)?;
                writeln!(f, ": the cards ran out in the last war.")?;
            }
            Fate::Loop { entry, period, live } => {
                let what = if self.setting.rule.war.is_some() { "ranks" } else { "hands" };
                writeln!(
                    f,
                    "Nobody wins. The {what} at turn {} come back at turn {}, so the game repeats every {} for ever, with {live} players left:",
                    grouped(entry),
                    grouped(entry + period),
                    counted(period, "turn"),
                )?;
                write_hands(f, &self.end)?;
            }
            Fate::Undecided { played } => {
                writeln!(
                    f,
                    "Undecided: after {}, the game had not ended and no repeat had been found. A larger --budget goes further.",
                    counted(played, "turn")
                )?;
            }
        }
        if let Some(moment) = &self.moment {
            writeln!(f, "At turn {}:", grouped(moment.at))?;
            write_hands(f, &moment.state)?;
            for (player, &pile) in (1..).zip(self.position.piles()).filter(|(_, pile)| **pile > 0) {
                writeln!(f, "Player {player}'s side pile is the last {} of that hand.", counted(pile, "card"))?;
            }
        }
        if let Some(seed) = self.pickup_seed {
            writeln!(f, "The cards won were shuffled with --pickup-seed {seed}. Another seed gives another game.")?;
        }
        if self.shows_account { self.account.fmt(f) } else { Ok(()) }
    }
}

impl PlayAnswer {
    fn write_wars(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.wars.iter().try_for_each(|counts| write!(f, " and {}", counted(counts.wars, "war")))
    }
}
