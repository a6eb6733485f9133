//! Seeded deals one to a line: bare, or as CSV with their endings.

use std::io::{self, Write};

use super::SurveyRequest;
use crate::future::{Deals, Engine, Outcome};
use crate::game::{Card, Dealer};
use crate::job::Runner;
use crate::report::LongQuestion;
use crate::report::play::Wars;

/// Larger chunks keep the engine's lanes fuller, and take more memory on each thread.
const CHUNK: u64 = 2048;

/// Writes deals in the notation of `Hands`, from names that are formatted once.
struct Printer<'a> {
    dealer: &'a Dealer,
    /// Each name with what follows it, padded so that it can be copied in one piece.
    names: Vec<([u8; 24], usize)>,
    json: bool,
}

impl<'a> Printer<'a> {
    fn new(dealer: &'a Dealer, json: bool) -> Self {
        let padded = |name| {
            let text = if json { format!("{},", serde_json::json!(name)) } else { format!("{name} ") };
            (std::array::from_fn(|place| text.as_bytes().get(place).copied().unwrap_or(0)), text.len())
        };
        Self { dealer, names: dealer.spelling().deck().iter().map(padded).collect(), json }
    }

    fn print(&self, index: u64, text: &mut Vec<u8>) {
        let mut cards: [Card; 256] = [0; _];
        self.dealer.deal_into(index, &mut cards);
        let (table, mut cards) = (self.dealer.table(), cards.iter());
        let (open, between, close) = if self.json { ("[[", "],[", "]]\n") } else { ("", "| ", "\n") };
        for seat in 0..table.players() {
            text.extend_from_slice(if seat == 0 { open } else { between }.as_bytes());
            for &card in cards.by_ref().take(self.dealer.sizes()[seat].into()) {
                let (name, length) = &self.names[usize::from(card)];
                text.extend_from_slice(name);
                text.truncate(text.len() - name.len() + length);
            }
            text.pop_if(|last| *last == b',');
        }
        text.pop_if(|last| *last == b' ');
        text.extend_from_slice(close.as_bytes());
    }
}

/// Writes each deal on a line, in bar notation or as a JSON list of hands.
pub fn write_deals(
    dealer: &Dealer,
    deals: Deals,
    json: bool,
    runner: &Runner,
    out: &mut (dyn Write + Send),
) -> io::Result<()> {
    let printer = Printer::new(dealer, json);
    let print = |(): &mut (), chunk: Deals| {
        let mut text = Vec::new();
        (chunk.first..=chunk.last).for_each(|index| printer.print(index, &mut text));
        text
    };
    runner.map_in_order(deals.chunks(CHUNK), print, |text| out.write_all(&text))
}

impl SurveyRequest {
    /// Writes a CSV row for each deal, in order. No cell can hold a comma or a quote.
    pub fn write_rows(&self, runner: &Runner, out: &mut (dyn Write + Send)) -> io::Result<()> {
        let survey = self.job().map_err(io::Error::other)?;
        let printer = Printer::new(&survey.dealer, false);
        let (rule, header) =
            (survey.dealer.rule(), "index,outcome,turns,winner,entry,period,first_out,interventions,cards");
        let wars = if rule.war.is_some() { ",wars,laid" } else { "" };
        let luck = if rule.pickup.is_chance() { ",pickup_seed" } else { "" };
        writeln!(out, "{header},top_cards{wars}{luck}")?;
        let print = |engine: &mut Engine, chunk: Deals| {
            let (mut endings, mut text) = (Vec::new(), Vec::new());
            engine.play_deals(&survey.dealer, chunk.first..=chunk.last, survey.limits, |&ending| endings.push(ending));
            endings.sort_unstable_by_key(|ending| ending.index);
            for ending in endings {
                match ending.outcome {
                    Outcome::Finish { turns, winner } => {
                        write!(text, "{},finish,{turns},{},,,", ending.index, winner + 1)
                    }
                    Outcome::Draw { turns } => write!(text, "{},draw,{turns},,,,", ending.index),
                    Outcome::Loop(repeat) => {
                        write!(text, "{},loop,,,{},{},", ending.index, repeat.entry, repeat.period)
                    }
                    Outcome::Undecided { .. } => write!(text, "{},undecided,,,,,", ending.index),
                }?;
                text.extend(ending.first_out.map(|seat| b'1' + seat));
                write!(text, ",{},", ending.interventions)?;
                printer.print(ending.index, &mut text);
                text.pop();
                write!(text, ",{}", ending.top_cards)?;
                match (Wars { wars: ending.wars, laid: ending.laid }).given(rule, ending.outcome) {
                    Some(Wars { wars, laid }) => write!(text, ",{wars},{laid}")?,
                    None if rule.war.is_some() => text.extend(b",,"),
                    None => {}
                }
                if rule.pickup.is_chance() {
                    write!(text, ",{}", survey.dealer.luck(ending.index).seed())?;
                }
                text.push(b'\n');
            }
            Ok(text)
        };
        runner.map_in_order(survey.deals.chunks(CHUNK), print, |text: io::Result<Vec<u8>>| out.write_all(&text?))?;
        if runner.budget().is_cancelled() { Err(io::Error::other("stopped before the last row")) } else { Ok(()) }
    }
}
