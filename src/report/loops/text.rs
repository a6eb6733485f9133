//! The readable answers of `loops`.

use std::fmt;

use super::{DeckLoops, Existence, LoopsAnswer, ShownLoop};
use crate::report::{counted, grouped, joined};

const GO_FURTHER: &str = "The budget ran out. To go further, raise --budget or give --checkpoint FILE.";

impl fmt::Display for ShownLoop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}.", self.summary())?;
        writeln!(f, "  state      {}", self.state)?;
        self.deal.iter().try_for_each(|deal| writeln!(f, "  fair deal  {deal}"))
    }
}

impl ShownLoop {
    fn summary(&self) -> String {
        format!("Winners {} from hands of {}: period {}", self.word, joined(&self.sizes, ", "), grouped(self.period))
    }
}

impl DeckLoops {
    /// Which loops were asked for.
    fn subject(&self) -> String {
        let fair = if self.fair { ", reached by a fair deal" } else { "" };
        format!("loops with {} live hands{fair}. The highest card wins and goes under first.", self.players)
    }

    fn words(&self) -> Option<String> {
        let kind = if self.symmetric { "symmetric word" } else { "word" };
        self.words_covered.map(|length| format!("{kind} of winners up to length {length}"))
    }

    /// The answer in one line, without the cards.
    fn summary(&self) -> String {
        let at_least = if self.finished { "" } else { "At least " };
        match (self.verdict, &self.periods) {
            (_, Some(periods)) if self.only_periods => {
                let list = joined(periods.iter().map(|period| format!(" {period}")), ",");
                let colon = if periods.is_empty() { "" } else { ":" };
                format!("{at_least}{} with rotating winners{colon}{list}.", counted(periods.len(), "period"))
            }
            (Existence::None, _) => "None: every branch of the complete search dies.".to_owned(),
            (Existence::Undecided, _) => match self.words() {
                Some(words) => format!("Undecided: no {words} is a loop."),
                None => "Undecided: the complete search has found none so far.".to_owned(),
            },
            (Existence::Found, None) => format!("Found. {}.", self.families[0].summary()),
            (Existence::Found, Some(periods)) => {
                let noun = if self.families.len() == 1 { "family" } else { "families" };
                let loops = self.loops.as_ref().map(|loops| format!(" and {}", counted(&loops.0, "distinct loop")));
                let words = self.words().map(|words| format!(" Every {words} was tried."));
                format!(
                    "Found. {at_least}{} {noun}, with {}{}.{}",
                    grouped(self.families.len()),
                    counted(periods.len(), "period"),
                    loops.unwrap_or_default(),
                    words.unwrap_or_default()
                )
            }
        }
    }
}

impl fmt::Display for DeckLoops {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}, {}", counted(self.cards, "card"), self.subject())?;
        match (self.verdict, &self.periods) {
            (Existence::Found, None) => write!(f, "Found. ")?,
            _ => writeln!(f, "{}", self.summary())?,
        }
        for (period, loops) in self.loops_by_period.iter().flatten() {
            writeln!(f, "  {} of period {}", counted(&loops.0, "loop"), grouped(period))?;
        }
        self.families.iter().filter(|_| !self.only_periods).try_for_each(|family| family.fmt(f))
    }
}

impl fmt::Display for LoopsAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(deck) => deck.fmt(f)?,
            Self::Atlas { decks } => {
                decks.iter().take(1).try_for_each(|deck| writeln!(f, "Atlas of {}", deck.subject()))?;
                decks.iter().try_for_each(|deck| writeln!(f, "{:>3} cards  {}", deck.cards, deck.summary()))?;
            }
        }
        if self.decks().iter().any(|deck| !deck.finished && !deck.is_answered()) {
            writeln!(f, "{GO_FURTHER}")?;
        }
        Ok(())
    }
}
