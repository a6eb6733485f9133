//! A census for a spreadsheet or a data frame.

use std::fmt::{self, Formatter};

use super::answer::{DeckCensus, Starts};
use crate::report::Count;
use crate::report::decks::{cell, write_csv};

impl DeckCensus {
    fn starts(&self) -> &Count {
        let (Starts::Deals(starts) | Starts::States(starts)) = &self.starts;
        starts
    }
}

/// A row for each deck size. An undecided one has no counts.
pub(super) fn write_decks(f: &mut Formatter<'_>, decks: &[DeckCensus]) -> fmt::Result {
    let row = |deck: &DeckCensus| {
        let counts = deck.counts.as_ref();
        let longest = counts.and_then(|counts| counts.longest.as_ref());
        let mut cells = deck.rule.cells(deck.players, deck.cards);
        cells.extend([deck.standing.to_owned(), deck.starts().0.to_string()]);
        cells.extend([0, 1, 2].map(|end| cell(counts.map(|of| &[&of.finish, &of.draw, &of.r#loop][end].0))));
        cells.extend([cell(longest.map(|game| game.turns)), cell(longest.map(|game| &game.deal))]);
        cells
    };
    write_csv(f, ["standing", "deals", "finish", "draw", "loop", "longest", "longest_deal"], decks.iter().map(row))
}

/// A row for each count: what the starts are told apart by, the value, and how many have it.
pub(super) fn write_counts(f: &mut Formatter<'_>, decks: &[DeckCensus]) -> fmt::Result {
    let mut rows = Vec::new();
    for deck in decks {
        let mut add = |by: &str, value: &dyn ToString, count: &Count| {
            let own = vec![by.to_owned(), value.to_string(), count.0.to_string()];
            rows.push([deck.rule.cells(deck.players, deck.cards), own].concat());
        };
        let Some(counts) = &deck.counts else {
            add("outcome", &"undecided", deck.starts());
            continue;
        };
        for (outcome, count) in [("finish", &counts.finish), ("draw", &counts.draw), ("loop", &counts.r#loop)] {
            add("outcome", &outcome, count);
        }
        counts.wins.iter().flatten().zip(1..).for_each(|(count, player): (_, usize)| add("winner", &player, count));
        counts.lengths.iter().flatten().for_each(|(turns, count)| add("length", turns, count));
        counts.periods.iter().flatten().for_each(|(period, count)| add("period", period, count));
        counts.loops.iter().flatten().for_each(|(period, count)| add("loops_of_period", period, count));
    }
    write_csv(f, ["by", "value", "count"], rows)
}
