//! Many positions, one to a line, answered in order on all threads.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::{fmt, iter};

use serde::Serialize;

use super::{Fate, PlayRequest, Wars};
use crate::future::{Batch, Course, Ending, Engine, Limits};
use crate::game::notation::{self, Columns, Entry, Printed, Reading};
use crate::game::{Hands, Luck, Name, Position, Rule};
use crate::job::{Budget, Runner, json};
use crate::report::{Error, spaced};

/// Far more than 255 cards need, and little enough to hold in memory.
const MAX_LINE: u64 = 1 << 20;
/// Larger reads keep the engine's lanes fuller; smaller ones stay in the cache.
const CHUNK_BYTES: usize = 1 << 17;

/// The answer to one line of a batch.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct LineAnswer {
    /// The line's number, from 1.
    pub line: u64,
    /// How the game ends, unless the line is bad.
    #[serde(flatten)]
    pub fate: Option<Fate>,
    /// Its wars, if the rule has any.
    #[serde(flatten)]
    pub wars: Option<Wars>,
    /// The repeats forgiven, if forgiveness was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interventions: Option<usize>,
    /// The cards given up, likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub escrow: Option<Vec<Name>>,
    /// The hands at the turn that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<Hands>,
    /// The same hands, together with their rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Box<Position>>,
    /// What is wrong with a bad line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl LineAnswer {
    fn end(&mut self, ending: &Ending, rule: Rule) {
        self.fate = Some(ending.outcome.into());
        self.wars = Wars { wars: ending.wars, laid: ending.laid }.given(rule, ending.outcome);
    }
}

impl fmt::Display for LineAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fate.iter().try_for_each(|fate| fate.fmt(f))?;
        self.wars.iter().try_for_each(|counts| write!(f, "; wars {}", counts.wars))?;
        self.error.iter().try_for_each(|error| write!(f, "error: line {}: {error}", self.line))?;
        self.interventions.iter().try_for_each(|count| write!(f, "; interventions {count}"))?;
        self.escrow
            .iter()
            .filter(|cards| !cards.is_empty())
            .try_for_each(|cards| write!(f, "; escrow {}", spaced(cards)))?;
        self.state.iter().try_for_each(|state| write!(f, "; state {state}"))?;
        f.write_str("\n")
    }
}

/// What a batch came to.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct BatchSummary {
    /// How many lines were bad.
    pub bad: u64,
    /// The first of them.
    pub first_bad: Option<LineAnswer>,
    /// How many games were undecided.
    pub undecided: u64,
}

/// Whole lines, and what came before them.
struct Chunk {
    text: String,
    /// How many of its lines are the title and the header of the batch.
    heading: usize,
    lines_before: u64,
    positions_before: u64,
}

/// The input of a batch, and how much of it has been handed out.
struct Input<R> {
    bytes: BufReader<R>,
    lines: u64,
    positions: u64,
    /// All that has been read, until it has enough positions to settle the columns for good.
    sample: Option<String>,
}

impl<R: Read> Input<R> {
    /// Takes the lines that have arrived, so that a program that writes a line and waits gets its answer.
    fn arrived(&mut self) -> io::Result<String> {
        let mut bytes = self.bytes.fill_buf()?.to_vec();
        self.bytes.consume(bytes.len());
        if bytes.last().is_some_and(|&last| last != b'\n')
            && (&mut self.bytes).take(MAX_LINE).read_until(b'\n', &mut bytes)? as u64 == MAX_LINE
        {
            let line = self.lines + memchr::memchr_iter(b'\n', &bytes).count() as u64 + 1;
            return Err(io::Error::other(format!("line {line} is longer than the limit of 1 MiB")));
        }
        Ok(crate::args::text_of(bytes))
    }

    fn hand_out(&mut self, text: String, heading: usize) -> Chunk {
        let (lines_before, positions_before) = (self.lines, self.positions);
        for (place, line) in lines(&text).enumerate() {
            self.lines += 1;
            self.positions += u64::from(place >= heading && !notation::is_blank(line));
        }
        Chunk { text, heading, lines_before, positions_before }
    }

    /// Reads up to the first position, and settles the columns of the batch. Returns them with all that it has read.
    fn open(&mut self, reading: &Reading) -> io::Result<(Columns, Chunk)> {
        let mut text = String::new();
        loop {
            let more = if text.len() as u64 <= MAX_LINE { self.arrived()? } else { String::new() };
            text += &more;
            // A first read may give only the three bytes that could be a byte-order mark.
            if !self.bytes.buffer().is_empty() {
                text += &self.arrived()?;
            }
            let (columns, heading) = match Columns::settle(&lines(&text).collect::<Vec<_>>(), reading) {
                Ok(Some(settled)) => settled,
                // With no position below them, the lines were no heading, and each gets its error.
                Ok(None) if more.is_empty() => (Columns::default(), 0),
                Ok(None) => continue,
                Err(error) => return Err(io::Error::other(Error::from(error))),
            };
            let chunk = self.hand_out(text, heading);
            self.sample = (!self.has_whole_sample(&chunk.text)).then(|| chunk.text.clone());
            return Ok((columns, chunk));
        }
    }

    fn has_whole_sample(&self, sample: &str) -> bool {
        self.positions >= Columns::SAMPLE_LINES as u64 || sample.len() as u64 > MAX_LINE
    }

    /// Lines that arrive one at a time are answered at once, by `columns`. It is an error if later lines show that to be wrong.
    fn next_chunk(&mut self, columns: &Columns, reading: &Reading) -> io::Result<Option<Chunk>> {
        let text = self.arrived()?;
        let chunk = self.hand_out(text, 0);
        if let Some(sample) = self.sample.take().map(|sample| sample + &chunk.text) {
            if chunk.text.is_empty() || self.has_whole_sample(&sample) {
                confirm(columns, &sample, reading).map_err(io::Error::other)?;
            } else {
                self.sample = Some(sample);
            }
        }
        Ok((!chunk.text.is_empty()).then_some(chunk))
    }
}

/// Refuses `columns` unless they are those that the whole `sample` gives.
fn confirm(columns: &Columns, sample: &str, reading: &Reading) -> Result<(), Error> {
    let cause = match Columns::settle(&lines(sample).collect::<Vec<_>>(), reading) {
        Ok(Some((settled, _))) if settled != *columns => {
            "give it a header, or say what to leave out with --skip".into()
        }
        Ok(_) => return Ok(()),
        Err(error) => error.to_string(),
    };
    Err(Error::refused(format!(
        "later lines show that the batch may have been misread, so discard its answers: {cause}"
    )))
}

/// What all the lines of a batch share.
struct Lines<'a> {
    request: &'a PlayRequest,
    columns: Columns,
    reading: Reading,
    limits: Limits,
}

impl PlayRequest {
    /// Plays each line of `input` with this request's flags, for at most about `turn_limit` turns.
    /// Writes one answer a line, as JSON or as text; a header, blank lines and comments get none.
    pub fn play_batch(
        &self,
        runner: &Runner,
        turn_limit: u64,
        input: impl Read + Send,
        (as_json, out): (bool, &mut (dyn Write + Send)),
    ) -> io::Result<BatchSummary> {
        let mut summary = BatchSummary::default();
        let written = |answers: Vec<LineAnswer>| -> io::Result<_> {
            let (mut text, mut summary) = (Vec::with_capacity(80 * answers.len()), BatchSummary::default());
            for answer in answers {
                if as_json {
                    json::to_writer(&mut text, &answer)?;
                    text.push(b'\n');
                } else {
                    write!(text, "{answer}")?;
                }
                summary.undecided += u64::from(matches!(answer.fate, Some(Fate::Undecided { .. })));
                if answer.error.is_some() {
                    summary.bad += 1;
                    summary.first_bad.get_or_insert(answer);
                }
            }
            Ok((text, summary))
        };
        self.answer_batch(runner, turn_limit, input, written, |written| {
            let (text, BatchSummary { bad, first_bad, undecided }) = written?;
            summary.bad += bad;
            summary.first_bad = summary.first_bad.take().or(first_bad);
            summary.undecided += undecided;
            out.write_all(&text).and_then(|()| out.flush())
        })?;
        Ok(summary)
    }

    /// The same, for a caller that wants the answers themselves, some lines at a time.
    /// `prepare` gets them on any thread, and `take` gets what it returns, in order.
    pub fn answer_batch<T>(
        &self,
        runner: &Runner,
        turn_limit: u64,
        input: impl Read + Send,
        prepare: impl Fn(Vec<LineAnswer>) -> T + Sync,
        mut take: impl FnMut(T) -> io::Result<()> + Send,
    ) -> io::Result<()> {
        let mut input =
            Input { bytes: BufReader::with_capacity(CHUNK_BYTES, input), lines: 0, positions: 0, sample: None };
        let reading = self.source.reading().map_err(io::Error::other)?;
        let (columns, opening) = input.open(&reading)?;
        let limits = Limits { forgive_at_most: self.forgiveness.limit().unwrap_or(0), turn_limit };
        let lines = Lines { request: self, reading: columns.reading(&reading), columns, limits };
        let chunks =
            iter::once(Ok(opening)).chain(iter::from_fn(|| input.next_chunk(&lines.columns, &reading).transpose()));
        let answer = |engine: &mut Engine, chunk: io::Result<Chunk>| Ok(prepare(lines.answer(engine, chunk?)));
        runner.map_in_order(chunks, answer, |prepared: io::Result<T>| take(prepared?))
    }
}

impl Lines<'_> {
    fn answer(&self, engine: &mut Engine, chunk: Chunk) -> Vec<LineAnswer> {
        let numbered = lines(&chunk.text).zip(chunk.lines_before + 1..).skip(chunk.heading);
        let (entries, mut answers): (Vec<Entry>, Vec<LineAnswer>) = numbered
            .filter(|(text, _)| !notation::is_blank(text))
            .map(|(text, line)| match self.columns.entry(text) {
                Ok(entry) => (entry, LineAnswer { line, ..LineAnswer::default() }),
                Err(error) => {
                    (Entry::default(), LineAnswer { line, error: Some(error.to_string()), ..LineAnswer::default() })
                }
            })
            .unzip();
        self.answer_printed(engine, chunk.positions_before, &entries, &mut answers);
        let all = (chunk.positions_before..).zip(&entries).zip(&mut answers);
        let rest = all.filter(|(_, answer)| answer.fate.is_none() && answer.error.is_none());
        self.answer_in_full(engine, rest.map(|((number, entry), answer)| (number, entry, answer)));
        answers
    }

    /// Gives a fate to each line that the quick reader takes, if the answers need no cards' names.
    fn answer_printed(&self, engine: &mut Engine, first: u64, entries: &[Entry], answers: &mut [LineAnswer]) {
        let PlayRequest { at, source, forgiveness, .. } = self.request;
        let is_plain = at.is_none() && source.after.is_none() && forgiveness.limit().is_none();
        let Some(printed) = Printed::new(&self.reading).filter(|_| is_plain) else { return };
        let (games, cards) = (entries.len() as u64, entries.first().map_or(0, |entry| entry.text.len() / 3));
        // A line that is no game here gets no ending, and goes on to the full reader.
        let _ = engine.play_batch(
            &Batch { games, cards, rule: printed.rule, limits: self.limits, budget: &Budget::unlimited() },
            |index, cards| {
                let Entry { text, pickup_seed } = &entries[index as usize];
                let luck = Luck::from_seed(self.reading.pickup_seed_of(first + index, *pickup_seed));
                let fits_rule = pickup_seed.is_none() || printed.rule.pickup.is_chance();
                (printed.read(text, cards).filter(|_| fits_rule).unwrap_or_default(), luck)
            },
            |ending| answers[ending.index as usize].end(ending, printed.rule),
        );
    }

    fn answer_in_full<'a>(
        &self,
        engine: &mut Engine,
        lines: impl Iterator<Item = (u64, &'a Entry<'a>, &'a mut LineAnswer)>,
    ) {
        let PlayRequest { at, source, forgiveness, .. } = self.request;
        let read = |entry, number| {
            let position = source.played_on(notation::read_entry(entry, number, &self.reading)?)?;
            forgiveness.limit_under(position.rule(), position.players()).map(|_| position)
        };
        let (mut positions, mut answers): (Vec<Position>, _) = (Vec::new(), Vec::new());
        for (number, entry, answer) in lines {
            match read(entry, number) {
                Ok(position) => {
                    positions.push(position);
                    answers.push(answer);
                }
                Err(error) => answer.error = Some(error.to_string()),
            }
        }
        let endings = engine.play_positions(&positions, self.limits);
        for ((position, answer), (ending, escrow)) in positions.into_iter().zip(answers).zip(endings) {
            answer.end(&ending, position.rule());
            answer.interventions = forgiveness.limit().map(|_| ending.interventions as usize);
            answer.escrow = forgiveness.limit().map(|_| position.spelling().names(&escrow));
            let budget = || Budget::new(self.limits.turn_limit);
            let position_at = |turn| match ending.interventions {
                0 => position.after(turn, &budget()),
                limit => Course::forgiving(position, limit, &budget()).ok()?.position_at(turn, &budget()),
            };
            answer.position = at.and_then(position_at).map(|(position, _)| Box::new(position));
            answer.state = answer.position.as_deref().map(Position::hands);
        }
    }
}

/// Old Mac files end lines with a lone return, and must not be read as one grid.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    split(text.strip_suffix('\n').unwrap_or(text), b'\n')
        .filter(|_| !text.is_empty())
        .flat_map(|line| split(line.trim_end_matches('\r'), b'\r'))
}

/// `str::split` at an ASCII byte, with vector instructions.
fn split(text: &str, byte: u8) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(byte, text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}
