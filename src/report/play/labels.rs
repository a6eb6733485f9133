//! A reader's own labels for the turns of a game. They are kept as written, and never affect play.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::job::Runner;
use crate::report::{Data, Error, Question};

/// A label for some turns.
///
/// ```
/// use sedaps::report::play::Labels;
///
/// assert_eq!(Labels::read("14.13 21.02")?.get(2), Some("21.02"));
/// assert_eq!(Labels::read("turn,label,size\n7,40.91,16\n")?.get(7), Some("40.91"));
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Labels(BTreeMap<u64, String>);

impl Labels {
    /// Reads a table whose header has a column `turn` and a column with `label` in its name, or else a bare
    /// list of numbers, the first for turn 1.
    pub fn read(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let labels = Table::find(text).map_or_else(|| read_list(text), |table| table.read(text))?;
        if labels.is_empty() { Err(Error::refused("there are no labels in it")) } else { Ok(Self(labels)) }
    }

    /// The label of `turn`.
    pub fn get(&self, turn: u64) -> Option<&str> {
        self.0.get(&turn).map(String::as_str)
    }
}

fn read_list(text: &str) -> Result<BTreeMap<u64, String>, Error> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty());
    let label = |(turn, word): (u64, &str)| match word.parse::<f64>() {
        Ok(_) if word.contains(|c: char| c.is_ascii_digit()) => Ok((turn, word.to_owned())),
        _ => Err(Error::refused(format!(
            "item {turn}, {:?}, is not a number; a table needs a header with the columns turn and label",
            word.chars().take(40).collect::<String>()
        ))),
    };
    (1..).zip(words).map(label).collect()
}

/// Where a table's header is, and what it says.
struct Table {
    delimiter: u8,
    /// The header's place among the rows. A title may come before it.
    header: usize,
    turn: usize,
    label: usize,
    width: usize,
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    // Text in memory with rows of any length leaves the reader nothing to fail on.
    reader.from_reader(text.as_bytes()).into_records().flatten()
}

impl Table {
    fn find(text: &str) -> Option<Self> {
        const MOST_TITLE_ROWS: usize = 20;
        [b',', b';', b'\t'].into_iter().find_map(|delimiter| {
            rows(text, delimiter).take(MOST_TITLE_ROWS).enumerate().find_map(|(header, row)| {
                let turn = row.iter().position(|name| name.eq_ignore_ascii_case("turn"))?;
                let label = row.iter().position(|name| name.to_ascii_lowercase().contains("label"))?;
                Some(Self { delimiter, header, turn, label, width: row.len() })
            })
        })
    }

    fn read(&self, text: &str) -> Result<BTreeMap<u64, String>, Error> {
        let mut labels = BTreeMap::new();
        for row in rows(text, self.delimiter).skip(self.header + 1).filter(|row| !row.as_slice().is_empty()) {
            let line = row.position().map_or(0, csv::Position::line);
            let fault = |what: &str| Error::refused(format!("line {line} {what}"));
            if row.iter().skip(self.width).any(|cell| !cell.is_empty()) {
                return Err(fault("has more cells than the header; put a label that holds a comma in quotes"));
            }
            let turn = row.get(self.turn).and_then(|cell| cell.parse().ok());
            let turn: u64 = turn.ok_or_else(|| fault("has no whole number in its turn column"))?;
            let label = row.get(self.label).ok_or_else(|| fault("ends before its label"))?;
            if !label.is_empty() && labels.insert(turn, label.to_owned()).is_some() {
                return Err(fault(&format!("labels turn {turn} a second time")));
            }
        }
        Ok(labels)
    }
}

/// Read a file of labels.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LabelsRequest {
    /// The file's text.
    pub text: String,
}

impl Question for LabelsRequest {
    type Answer = Data<Labels>;

    fn answer(&self, _: &Runner) -> Result<Data<Labels>, Error> {
        Labels::read(&self.text).map(Data)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_reads_the_same_however_it_was_saved() {
        let clean = Labels::read("turn,stored_y_n_label,before_P1\n1,14.10,16\n3,25.01,14\n").unwrap();
        assert_eq!([1, 2, 3].map(|turn| clean.get(turn)), [Some("14.10"), None, Some("25.01")]);
        for saved in
            ["\u{feff}Turn;Label\r\n1;14.10\r\n;\r\n3;25.01\r\n", "My labels\n\nlabel\tturn\n\"25.01\"\t3\n 14.10 \t1"]
        {
            assert_eq!(Labels::read(saved).unwrap(), clean, "{saved}");
        }
    }

    #[test]
    fn a_fault_is_named() {
        for (text, cause) in [
            ("", "no labels"),
            ("1 nan", "item 2"),
            ("turn,label\n1,2\n1,3", "line 3 labels turn 1 a second time"),
            ("turn,label\n1,14,13", "line 2 has more cells"),
            ("turn,label\nTotal,3", "line 2 has no whole number"),
        ] {
            assert!(Labels::read(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
