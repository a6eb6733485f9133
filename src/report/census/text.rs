//! A census for people to read, and for the OEIS.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use super::{Audit, CensusAnswer, Column, Counts, DeckCensus, Estimate, Starts};
use crate::report::{Count, counted, grouped, joined};

impl Display for CensusAnswer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range { decks, bfile: Some(column) } => write_bfile(f, decks, *column),
            _ => joined(self.decks(), "\n").fmt(f),
        }
    }
}

/// A b-file has no gaps, so it stops at the first size that is undecided.
fn write_bfile(f: &mut Formatter<'_>, decks: &[DeckCensus], column: Column) -> fmt::Result {
    for DeckCensus { cards, counts, .. } in decks {
        let Some(counts) = counts else { return writeln!(f, "# undecided from {cards} on") };
        match column {
            Column::Loop => writeln!(f, "{cards} {}", counts.r#loop.0)?,
            Column::Finish => writeln!(f, "{cards} {}", counts.finish.0)?,
            Column::Longest => counts.longest.iter().try_for_each(|game| writeln!(f, "{cards} {}", game.turns))?,
        }
    }
    Ok(())
}

impl Display for DeckCensus {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (starts, noun) = match &self.starts {
            Starts::Deals(deals) => (deals, "fair deal"),
            Starts::States(states) => (states, "state"),
        };
        let (cards, all) = (counted(self.cards, "card"), counted(&starts.0, noun));
        writeln!(f, "{} players, {cards}, highest number wins: {all}.", self.players)?;
        if let Some(nodes) = self.nodes_left {
            writeln!(f, "Undecided: the budget ended with about {} to go.", counted(nodes, "node"))?;
        }
        self.counts.iter().try_for_each(|counts| write_counts(f, counts, starts.to_string().len()))
    }
}

fn write_counts(f: &mut Formatter<'_>, counts: &Counts, width: usize) -> fmt::Result {
    let list = |f: &mut Formatter<'_>, by_period: &BTreeMap<u64, Count>| {
        by_period
            .iter()
            .try_for_each(|(period, count)| writeln!(f, "  {count:>width$}   of period {}", grouped(period)))
    };
    writeln!(f, "  {:>width$} finish", counts.finish)?;
    writeln!(f, "  {:>width$} loop", counts.r#loop)?;
    counts.periods.iter().try_for_each(|periods| list(f, periods))?;
    if let Some(loops) = &counts.loops {
        writeln!(f, "Distinct loops:{}", if loops.is_empty() { " none." } else { "" })?;
        list(f, loops)?;
    }
    if let Some(Audit { predecessors, prefix_test: test }) = &counts.audit {
        writeln!(f, "States by their predecessors:")?;
        for (pasts, states) in predecessors {
            writeln!(f, "  {states:>width$}   with {pasts}")?;
        }
        writeln!(
            f,
            "{} pass the prefix test, and {} of their {} next turns do.",
            test.pass, test.preserved, test.transitions
        )?;
    }
    if let Some(game) = &counts.longest {
        writeln!(f, "The longest finish takes {}: {}", counted(game.turns, "turn"), game.deal)?;
    }
    Ok(())
}

impl Display for Estimate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "About {}. One core visits 2 to 25 million a second.", counted(self.nodes, "node"))
    }
}
