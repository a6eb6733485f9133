//! The CSV that `sedaps play --ledger` writes, also as a spreadsheet saves it again.

use csv::StringRecord;
use serde_json::json;

use super::Books;
use crate::check::claims::setting;
use crate::check::table::MAX_PLAYERS;
use crate::check::verdict::{require, well_formed};
use crate::check::{Allowance, Card, Failure, Hands, Rule, Verified, whole};

/// Ours has at most 24 columns, and 255 cards of 20 digits make the longest cell. These bound the cost of a row.
const MAX_COLUMNS: usize = 1000;
const MAX_CELL_BYTES: usize = 21 * 256;
/// The header is looked for within so many lines.
const MAX_TITLE_LINES: usize = 20;

/// Whether `text`, which is not JSON, has the header of a ledger.
pub(in crate::check) fn is_ledger(text: &str) -> bool {
    from_header(text).is_some()
}

/// The number of title lines, and the text from the header on.
fn from_header(text: &str) -> Option<(usize, &str)> {
    let is_header = |line: &str| line.to_lowercase().contains("square_sum");
    let titles = text.split_inclusive('\n').take(MAX_TITLE_LINES).position(is_header)?;
    Some((titles, text.splitn(titles + 1, '\n').last()?))
}

pub(in crate::check) fn check(text: &str, allowance: &mut Allowance) -> Result<Verified, Failure> {
    let unreadable = |error: csv::Error| Failure::Malformed(format!("the ledger cannot be read: {error}"));
    let (titles, table) = from_header(text).unwrap_or_default();
    let delimiter = table.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(table.as_bytes());
    let header: StringRecord = reader.headers().map_err(unreadable)?.iter().map(str::to_lowercase).collect();
    well_formed!(header.len() <= MAX_COLUMNS, "a ledger has at most {MAX_COLUMNS} columns");
    let mut begun: Option<(Hands, Books)> = None;
    for (index, cells) in reader.records().enumerate() {
        let cells = cells.map_err(unreadable)?;
        if cells.iter().any(|cell| !cell.is_empty()) {
            let has_letters = begun.as_ref().map(|(start, _)| start.iter().flatten().any(is_playing_card));
            let row = Row { header: &header, cells: &cells, has_letters };
            let checked = match &mut begun {
                Some((_, books)) => row.check(books, allowance),
                None => row.begin().map(|start| begun = Some(start)),
            };
            // Rows count from the top of the file, as in a spreadsheet.
            checked.map_err(|failure| failure.within("row", titles + index + 1))?;
        }
    }
    let Some((start, books)) = begun else { return Err(Failure::Malformed("the ledger has no rows".into())) };
    Ok(Verified { kind: "ledger", statement: format!("{} {}", setting(&start, &books.game.rule), books.summary()) })
}

fn is_playing_card(card: &Card) -> bool {
    !matches!(card, Card::Number(_))
}

struct Row<'a> {
    header: &'a StringRecord,
    cells: &'a StringRecord,
    /// Whether the game has playing cards, among which 2 to 10 are ranks. The first row decides.
    has_letters: Option<bool>,
}

impl Row<'_> {
    fn begin(self) -> Result<(Hands, Books), Failure> {
        let hands = self.hand_columns().filter_map(|column| self.cell(&column).ok());
        let has_letters = hands.flat_map(str::chars).any(char::is_alphabetic);
        let row = Self { has_letters: Some(has_letters), ..self };
        require!(row.number("turn")? == 0, TurnCount, "a ledger begins at turn 0");
        let events = [row.cell("winner")?, row.cell("packet")?, row.cell("given_up")?];
        require!(events == [""; 3], Packet, "nothing is won or given up at turn 0");
        let start = row.hands()?;
        let books = Books::new(&start, row.rule()?)?;
        row.check_hands(&books, &start)?;
        Ok((start, books))
    }

    fn check(&self, books: &mut Books, allowance: &mut Allowance) -> Result<(), Failure> {
        well_formed!(self.rule()? == books.game.rule, "the rule is not that of the first row");
        let (turn, packet, given_up) = (self.number("turn")?, self.cards("packet")?, self.cards("given_up")?);
        let winner = if self.cell("winner")?.is_empty() { None } else { Some(self.number("winner")? as usize) };
        let before = books.game.clone();
        if given_up.is_empty() {
            books.play((turn, winner, &packet), allowance)?;
        } else {
            require!(winner.is_none() && packet.is_empty(), Packet, "nothing is won in an intervention");
            books.forgive(turn, &given_up)?;
        }
        // The row of a draw shows the hands as they were before it.
        let shown = if books.game.is_drawn() { &before } else { &books.game };
        let hands = self.hands()?;
        shown.is_at(&hands)?;
        self.check_hands(books, &hands)
    }

    /// Checks the columns that only count cards.
    fn check_hands(&self, books: &Books, hands: &Hands) -> Result<(), Failure> {
        for (player, hand) in (1..).zip(hands) {
            let (held, said) = (hand.len() as u64, self.number(&format!("size_{player}"))?);
            require!(held == said, Sizes, "player {player} holds {held} cards, not {said}");
        }
        let squares: usize = hands.iter().map(|hand| hand.len().pow(2)).sum();
        require!(self.number("square_sum")? == squares as u64, Sizes, "the square sum is {squares}");
        let escrow = books.escrow.len();
        require!(self.number("escrow")? == escrow as u64, Escrow, "the escrow holds {escrow}");
        Ok(())
    }

    /// A ledger of the default rule has no columns for it.
    fn rule(&self) -> Result<Rule, Failure> {
        if ["war", "short", "pickup", "ace", "low_wins"].iter().all(|column| self.cell(column).is_err()) {
            return Ok(Rule::default());
        }
        let pickup = self.cell("pickup")?;
        well_formed!(!["random", "reshuffle"].contains(&pickup), "the checker cannot replay a pickup that shuffles");
        let war = if self.cell("war")?.is_empty() { None } else { Some(self.number("war")?) };
        let low_wins = self.cell("low_wins")?.to_lowercase().parse::<bool>().ok();
        let (short, ace) = (self.cell("short")?, self.cell("ace")?);
        let rule = json!({"war": war, "short": short, "pickup": pickup, "ace": ace, "low_wins": low_wins});
        serde_json::from_value(rule)
            .map_err(|_| Failure::Malformed("its war, short, pickup, ace and low_wins are not a rule".into()))
    }

    fn hand_columns(&self) -> impl Iterator<Item = String> {
        // One more than can play, so that too many hands are refused and not ignored.
        (1..=MAX_PLAYERS + 1).map(|player| format!("hand_{player}")).take_while(|column| self.cell(column).is_ok())
    }

    fn hands(&self) -> Result<Hands, Failure> {
        self.hand_columns().map(|column| self.cards(&column)).collect()
    }

    fn cards(&self, column: &str) -> Result<Vec<Card>, Failure> {
        let card = |name: &str| match whole::from_digits(name) {
            Some(number) if self.has_letters == Some(false) => Ok(Card::Number(number)),
            _ => name.parse().map_err(Failure::Malformed),
        };
        well_formed!(self.cell(column)?.len() <= MAX_CELL_BYTES, "its {column} is too long to be a hand");
        self.cell(column)?.split_whitespace().map(card).collect()
    }

    fn number(&self, column: &str) -> Result<u64, Failure> {
        // A column with empty cells comes back from a data frame as 1.0, 2.0 and so on.
        let cell = self.cell(column)?;
        let digits = cell.strip_suffix(".0").unwrap_or(cell);
        whole::from_digits(digits).ok_or_else(|| Failure::Malformed(format!("its {column} is not a whole number")))
    }

    /// A spreadsheet may leave out the empty cells at the end of a row.
    fn cell(&self, column: &str) -> Result<&str, Failure> {
        let place = self.header.iter().position(|name| name == column);
        let place = place.ok_or_else(|| Failure::Malformed(format!("the ledger has no column \"{column}\"")))?;
        Ok(self.cells.get(place).unwrap_or_default())
    }
}
