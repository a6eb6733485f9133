//! A trace as CSV, for a spreadsheet and for the checker.

use std::io;

use super::Trace;
use crate::game::{Rule, word_for};
use crate::report::spaced;

impl Trace<'_> {
    /// Writes the rows as CSV. Any rule but the default is written too, in columns of its own.
    pub fn write_ledger(self, out: impl io::Write) -> io::Result<()> {
        let (rule, players) = (self.answer.setting.rule, self.answer.start.0.len());
        let mut rule_cells = vec![
            ("war", spaced(rule.war)),
            ("short", word_for(rule.short)),
            ("pickup", word_for(rule.pickup)),
            ("ace", word_for(rule.ace)),
            ("low_wins", rule.low_wins.to_string()),
        ];
        rule_cells.extend(self.answer.pickup_seed.map(|seed| ("pickup_seed", seed.to_string())));
        rule_cells.retain(|_| rule != Rule::default());

        let mut csv = csv::Writer::from_writer(out);
        let each_seat = |column: &'static str| (1..=players).map(move |player| format!("{column}_{player}"));
        let columns = ["turn", "winner", "packet", "given_up", "escrow", "square_sum"].map(str::to_owned);
        let rule_columns = rule_cells.iter().map(|&(column, _)| column.to_owned());
        csv.write_record(columns.into_iter().chain(each_seat("size")).chain(each_seat("hand")).chain(rule_columns))?;
        for row in self {
            let cells = [
                row.turn.to_string(),
                spaced(row.winner),
                spaced(&row.packet),
                spaced(&row.given_up),
                row.escrow.to_string(),
                row.square_sum.to_string(),
            ];
            let sizes = row.state.0.iter().map(|hand| hand.len().to_string());
            for cell in cells.into_iter().chain(sizes).chain(row.state.0.iter().map(spaced)) {
                csv.write_field(cell)?;
            }
            csv.write_record(rule_cells.iter().map(|(_, cell)| cell))?;
        }
        csv.flush()
    }
}
