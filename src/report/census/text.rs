//! A census for people to read, and for the OEIS.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use super::answer::{Audit, CensusAnswer, Column, Counts, DeckCensus, Estimate, Starts, TableForm, roughly};
use super::csv;
use crate::game::Rule;
use crate::report::decks::DeckTable;
use crate::report::{Count, counted, joined};

impl Display for CensusAnswer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range { decks, form: TableForm::Bfile(column) } => write_bfile(f, decks, *column),
            Self::Range { decks, form: TableForm::CsvOfDecks } => csv::write_decks(f, decks),
            Self::Range { decks, form: TableForm::CsvOfCounts } => csv::write_counts(f, decks),
            _ => joined(self.decks(), "\n").fmt(f),
        }
    }
}

impl DeckTable for CensusAnswer {
    fn settled_text(&self) -> String {
        let Self::Range { decks, form } = self else { return String::new() };
        let decks = decks.iter().take_while(|deck| deck.counts.is_some()).cloned().collect();
        Self::Range { decks, form: *form }.to_string()
    }
}

/// A b-file has no gaps, so it stops at the first size that is undecided.
fn write_bfile(f: &mut Formatter<'_>, decks: &[DeckCensus], column: Column) -> fmt::Result {
    for DeckCensus { cards, counts, .. } in decks {
        let Some(counts) = counts else { return writeln!(f, "# undecided from {cards} on") };
        match column {
            Column::Loop => writeln!(f, "{cards} {}", counts.r#loop.0)?,
            Column::Finish => writeln!(f, "{cards} {}", counts.finish.0)?,
            Column::Draw => writeln!(f, "{cards} {}", counts.draw.0)?,
            Column::Longest => counts.longest.iter().try_for_each(|game| writeln!(f, "{cards} {}", game.turns))?,
        }
    }
    Ok(())
}

impl Display for DeckCensus {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (starts, noun) = match &self.starts {
            Starts::Deals(deals) => (deals, "fair deal"),
            Starts::States(states) => (states, "starting position"),
        };
        let (cards, all) = (self.rule.deck_text(self.cards), counted(&starts.0, noun));
        writeln!(f, "{} players, {cards}: {all}. {}", self.players, self.rule.rule_text)?;
        if let Some(nodes) = self.nodes_left {
            writeln!(
                f,
                "Undecided: the budget ran out. The count needs a budget of about {} more.",
                counted(nodes, "node")
            )?;
        }
        self.counts.iter().try_for_each(|counts| write_counts(f, counts, self.rule.rule, starts.to_string().len()))
    }
}

fn write_counts(f: &mut Formatter<'_>, counts: &Counts, rule: Rule, width: usize) -> fmt::Result {
    let list = |f: &mut Formatter<'_>, by_period: &BTreeMap<u64, Count>| {
        by_period.iter().try_for_each(|(period, count)| {
            writeln!(f, "  {count:>width$}   with {} in the loop", counted(period, "turn"))
        })
    };
    writeln!(f, "  {:>width$} finish with a winner", counts.finish)?;
    for (wins, player) in counts.wins.iter().flatten().zip(1..) {
        writeln!(f, "  {wins:>width$}   won by player {player}")?;
    }
    for (turns, starts) in counts.lengths.iter().flatten() {
        writeln!(f, "  {starts:>width$}   in {}", counted(turns, "turn"))?;
    }
    if rule.war.is_some() {
        writeln!(f, "  {:>width$} end in a draw", counts.draw)?;
    }
    writeln!(f, "  {:>width$} loop for ever", counts.r#loop)?;
    counts.periods.iter().try_for_each(|periods| list(f, periods))?;
    if let Some(loops) = &counts.loops {
        writeln!(f, "Different loops:{}", if loops.is_empty() { " none." } else { "" })?;
        list(f, loops)?;
    }
    if let Some(Audit { predecessors, prefix_test: test }) = &counts.audit {
        writeln!(f, "Positions, by how many others lead to them in one turn:")?;
        for (pasts, states) in predecessors {
            writeln!(f, "  {states:>width$}   with {pasts}")?;
        }
        writeln!(
            f,
            "{} positions pass the prefix test, as any that comes from a fair deal must. \
             Of the {} of them that have a next turn, {} still pass after it.",
            test.pass, test.transitions, test.preserved
        )?;
    }
    if let Some(game) = &counts.longest {
        writeln!(
            f,
            "The longest game that finishes takes {}, and starts from {}",
            counted(game.turns, "turn"),
            game.deal
        )?;
    }
    Ok(())
}

impl Display for Estimate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const UNITS: [(f64, &str); 5] =
            [(31_557_600.0, "year"), (86_400.0, "day"), (3600.0, "hour"), (60.0, "minute"), (1.0, "second")];
        let time = match UNITS.into_iter().find(|&(length, _)| self.seconds >= length) {
            Some((length, unit)) => format!("about {}", counted(roughly(self.seconds / length).round(), unit)),
            None => "less than a second".to_owned(),
        };
        writeln!(
            f,
            "This census takes {time} on one core, and needs a budget of about {}.",
            counted(self.nodes, "node")
        )
    }
}
