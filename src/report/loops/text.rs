//! The readable answers of `loops`.

use std::fmt;

use super::answer::{DeckLoops, Existence, LoopsAnswer, ShownLoop};
use crate::game::{Rule, word_for};
use crate::report::decks::{DeckTable, cell, write_csv};
use crate::report::numbers::joined_with_and;
use crate::report::{counted, grouped, joined};

const DEFAULT_RULE: &str = "The highest card wins. Cards won go under the hand, winning card first.";
const GO_FURTHER: &str = "The budget ran out. To go further, raise --budget or give --checkpoint FILE.";

/// The text gives the lengths of words with up to this many ties. JSON has them all.
const LISTED_TIES: usize = 4;
/// The text cuts a longer word short. A loop that a random deal falls into can have one of thousands of letters.
const LONGEST_SHOWN: usize = 160;

impl fmt::Display for ShownLoop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dealt = if self.deal.is_some() { ", and a fair deal that leads to it" } else { "" };
        writeln!(f, "{}\nHere is a position on the loop{dealt}:", self.summary())?;
        writeln!(f, "  position   {}", self.state)?;
        self.deal.iter().try_for_each(|deal| writeln!(f, "  fair deal  {deal}"))
    }
}

impl ShownLoop {
    fn summary(&self) -> String {
        let mut word = self.word.to_string();
        let ties = if word.contains('=') { ", and = is a tie" } else { "" };
        if word.len() > LONGEST_SHOWN {
            word = format!("{}… and {} more", &word[..LONGEST_SHOWN / 4], grouped(word.len() - LONGEST_SHOWN / 4));
        }
        format!(
            "Hands of {} cards repeat every {}. The winners go {word}, over and over (A is player 1{ties}).",
            joined_with_and(&self.sizes),
            counted(self.period, "turn")
        )
    }
}

impl DeckLoops {
    fn rule_text(&self) -> &str {
        let is_default = self.rule.rule == Rule::default();
        if is_default { DEFAULT_RULE } else { &self.rule.rule_text }
    }

    /// What was asked, in words.
    fn question(&self) -> String {
        let players = self.players;
        if self.only_periods {
            let fair = if self.fair { " after a fair deal" } else { "" };
            return format!("How long are the loops on which {players} players take turns to win{fair}?");
        }
        let start = if self.fair { "a fair deal to" } else { "a game of" };
        format!("Can {start} {players} players go on for ever, with nobody running out of cards?")
    }

    /// A sentence on how far the word search got, with a space before it. It is empty if no word was tried.
    fn words_tried(&self) -> String {
        let kind = if self.symmetric { "symmetric pattern" } else { "pattern" };
        match (&self.words_covered_by_ties, self.words_covered) {
            (Some(by_ties), _) => {
                let more = by_ties.iter().enumerate().skip(1).take(LISTED_TIES);
                let more = more.map(|(ties, length)| format!(", {length} with {}", counted(ties, "tie")));
                let (longest, more) = (by_ties[0], joined(more, ""));
                format!(" Every {kind} of wins and ties was tried up to {longest} comparisons with no tie{more}.")
            }
            (None, Some(length @ 1..)) => {
                format!(" Every {kind} of winners up to {} long was tried.", counted(length, "turn"))
            }
            (None, _) => String::new(),
        }
    }

    /// The answer in one line, without the cards.
    fn summary(&self) -> String {
        let at_least = if self.finished { "" } else { "at least " };
        match (self.verdict, &self.periods) {
            (_, Some(periods)) if self.only_periods => match (periods.len(), self.finished) {
                (0, true) => "There is no such loop.".to_owned(),
                (0, false) => "Undecided: no such loop was found.".to_owned(),
                (count, _) => {
                    format!("They have {at_least}{}: {} turns.", counted(count, "length"), joined(periods, ", "))
                }
            },
            (Existence::None, _) if self.is_by_census => {
                "No. A count of all the games shows that each one ends.".into()
            }
            (Existence::None, _) => "No. A complete search rules it out.".to_owned(),
            (Existence::Undecided, _) => format!("Undecided: no such game was found.{}", self.words_tried()),
            (Existence::Found, None) => format!("Yes. {}", self.families[0].summary()),
            (Existence::Found, Some(periods)) => {
                let noun = if self.families.len() == 1 { "family" } else { "families" };
                let loops = self.loops.as_ref().map(|loops| format!(" That is {} in all.", counted(&loops.0, "loop")));
                format!(
                    "Yes. The loops found have {at_least}{}, and fall into {at_least}{} {noun} by hand sizes and winners.{}{}",
                    counted(periods.len(), "length"),
                    grouped(self.families.len()),
                    loops.unwrap_or_default(),
                    self.words_tried()
                )
            }
        }
    }
}

impl fmt::Display for DeckLoops {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}. {}\n{}", self.rule.deck_text(self.cards), self.rule_text(), self.question())?;
        match (self.verdict, &self.periods) {
            (Existence::Found, None) => write!(f, "Yes. ")?,
            _ => writeln!(f, "{}", self.summary())?,
        }
        for (period, loops) in self.loops_by_period.iter().flatten() {
            writeln!(f, "  {} of {}", counted(&loops.0, "loop"), counted(period, "turn"))?;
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
                    writeln!(f, "{}{}\n{}", deck.rule_text(), suits.unwrap_or_default(), deck.question())?;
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
