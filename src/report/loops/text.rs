//! The readable answers of `loops`.

use std::fmt;

use super::answer::{DeckLoops, Existence, LoopsAnswer, ShownLoop};
use crate::game::{Rule, word_for};
use crate::report::decks::{DeckTable, cell, write_csv};
use crate::report::{counted, grouped, joined};

const GO_FURTHER: &str = "The budget ran out. To go further, raise --budget or give --checkpoint FILE.";

/// The text gives the lengths of words with up to this many ties. JSON has them all.
const LISTED_TIES: usize = 4;
/// The text cuts a longer word short. A loop that a random deal falls into can have one of thousands of letters.
const LONGEST_SHOWN: usize = 160;

impl fmt::Display for ShownLoop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}.", self.summary())?;
        writeln!(f, "  state      {}", self.state)?;
        self.deal.iter().try_for_each(|deal| writeln!(f, "  fair deal  {deal}"))
    }
}

impl ShownLoop {
    fn summary(&self) -> String {
        let mut word = self.word.to_string();
        if word.len() > LONGEST_SHOWN {
            word = format!("{}… ({})", &word[..LONGEST_SHOWN / 4], counted(word.len(), "letter"));
        }
        format!("Winners {word} from hands of {}: period {}", joined(&self.sizes, ", "), grouped(self.period))
    }
}

impl DeckLoops {
    /// Which loops were asked for.
    fn subject(&self) -> String {
        let fair = if self.fair { ", reached by a fair deal" } else { "" };
        let is_default = self.rule.rule == Rule::default();
        let rule = if is_default { "The highest card wins and goes under first." } else { &self.rule.rule_text };
        format!("loops with {} live hands{fair}. {rule}", self.players)
    }

    fn words(&self) -> Option<String> {
        let kind = if self.symmetric { "symmetric word" } else { "word" };
        let Some(by_ties) = &self.words_covered_by_ties else {
            return self.words_covered.map(|length| format!("{kind} of winners up to length {length}"));
        };
        let more = by_ties.iter().enumerate().skip(1).take(LISTED_TIES);
        let more = more.map(|(ties, length)| format!(", or {length} with {}", counted(ties, "tie")));
        Some(format!("{kind} of winners up to length {} with no tie{},", by_ties[0], joined(more, "")))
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
            (Existence::None, _) if self.is_by_census => "None: a census shows that every game ends.".to_owned(),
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
        writeln!(f, "{}, {}", self.rule.deck_text(self.cards), self.subject())?;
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
            Self::Atlas { decks, csv: true } => return write_table(f, decks),
            Self::Atlas { decks, .. } => {
                if let Some(deck) = decks.first() {
                    let suits = deck.rule.suits.map(|suits| format!(" Each rank has {}.", counted(suits, "card")));
                    writeln!(f, "Atlas of {}{}", deck.subject(), suits.unwrap_or_default())?;
                }
                decks.iter().try_for_each(|deck| writeln!(f, "{:>3} cards  {}", deck.cards, deck.summary()))?;
            }
        }
        if self.decks().iter().any(|deck| !deck.finished && !deck.is_answered()) {
            writeln!(f, "{GO_FURTHER}")?;
        }
        Ok(())
    }
}

impl DeckTable for LoopsAnswer {
    fn settled_text(&self) -> String {
        let &Self::Atlas { ref decks, csv } = self else { return String::new() };
        Self::Atlas { decks: decks.iter().take_while(|deck| deck.finished).cloned().collect(), csv }.to_string()
    }
}

/// CSV with a row for each loop that is shown, and one for each deck that has none.
fn write_table(f: &mut fmt::Formatter<'_>, decks: &[DeckLoops]) -> fmt::Result {
    let mut rows = Vec::new();
    for deck in decks {
        for shown in deck.families.iter().map(Some).chain(deck.families.is_empty().then_some(None)) {
            let mut cells = deck.rule.cells(deck.players, deck.cards);
            cells.extend([deck.fair.to_string(), word_for(deck.verdict), deck.finished.to_string()]);
            // A spreadsheet would take a cell that starts with `=` for a formula, so a tie is written as T.
            cells.push(cell(shown.map(|shown| shown.word.to_string().replace('=', "T"))));
            cells.extend([cell(shown.map(|shown| shown.period)), cell(shown.map(|shown| &shown.state))]);
            cells.push(cell(shown.and_then(|shown| shown.deal.as_ref())));
            rows.push(cells);
        }
    }
    write_csv(f, ["fair", "verdict", "finished", "word", "period", "state", "deal"], rows)
}
