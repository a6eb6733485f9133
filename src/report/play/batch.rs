//! Many positions, one to a line, answered in order on all threads.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::{fmt, iter};

use serde::Serialize;

use super::{Fate, PlayRequest, Wars};
use crate::future::{Batch, Course, Engine, Limits};
use crate::game::{Hands, Luck, Name, Position, Rule, notation};
use crate::job::{Budget, Runner};
use crate::report::spaced;

/// Far more than 255 cards need, and little enough to hold in memory.
const MAX_LINE: u64 = 1 << 20;
/// Larger reads keep the engine's lanes fuller; smaller ones stay in the cache.
const CHUNK_BYTES: usize = 1 << 17;

/// The answer to one line of a batch.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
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
    /// What is wrong with a bad line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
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

/// Whole lines, and the number of the first.
struct Chunk {
    first_line: u64,
    bytes: Vec<u8>,
}

/// Takes what has arrived, so that a program that writes a line and waits gets its answer.
fn next_chunk(input: &mut impl BufRead, next_line: &mut u64) -> io::Result<Option<Chunk>> {
    let mut bytes = input.fill_buf()?.to_vec();
    input.consume(bytes.len());
    let first_line = *next_line;
    *next_line += memchr::memchr_iter(b'\n', &bytes).count() as u64;
    if bytes.last().is_some_and(|&last| last != b'\n') {
        if input.take(MAX_LINE).read_until(b'\n', &mut bytes)? as u64 == MAX_LINE {
            return Err(io::Error::other(format!("line {next_line} is longer than the limit of 1 MiB")));
        }
        *next_line += 1;
    }
    Ok((!bytes.is_empty()).then_some(Chunk { first_line, bytes }))
}

impl PlayRequest {
    /// Plays each line of `input` with this request's flags, for at most about `turn_limit` turns.
    /// Writes one answer a line, as JSON or as text; blank lines and comments get none.
    pub fn play_batch(
        &self,
        runner: &Runner,
        turn_limit: u64,
        input: impl Read + Send,
        (json, out): (bool, &mut (dyn Write + Send)),
    ) -> io::Result<BatchSummary> {
        let mut input = BufReader::with_capacity(CHUNK_BYTES, input);
        let (mut summary, mut next_line) = (BatchSummary::default(), 1);
        let chunks = iter::from_fn(|| next_chunk(&mut input, &mut next_line).transpose());
        let answer = |engine: &mut Engine, chunk: io::Result<Chunk>| {
            let chunk = chunk?;
            let answers = self.answer_lines(engine, &crate::args::text_of(chunk.bytes), chunk.first_line, turn_limit);
            let mut text = Vec::with_capacity(80 * answers.len());
            for answer in &answers {
                if json {
                    serde_json::to_writer(&mut text, answer)?;
                    text.push(b'\n');
                } else {
                    write!(text, "{answer}")?;
                }
            }
            Ok((answers, text))
        };
        runner.map_in_order(chunks, answer, |done: io::Result<(Vec<LineAnswer>, Vec<u8>)>| {
            let (answers, text) = done?;
            for answer in answers {
                summary.undecided += u64::from(matches!(answer.fate, Some(Fate::Undecided { .. })));
                if answer.error.is_some() {
                    summary.bad += 1;
                    summary.first_bad.get_or_insert(answer);
                }
            }
            out.write_all(&text).and_then(|()| out.flush())
        })?;
        Ok(summary)
    }

    fn answer_lines(&self, engine: &mut Engine, text: &str, first_line: u64, turn_limit: u64) -> Vec<LineAnswer> {
        // Old Mac files end lines with a lone return, and must not be read as one grid.
        let lines = split(text, b'\n').flat_map(|line| split(line.trim_end_matches('\r'), b'\r')).zip(first_line..);
        let blank = |line| LineAnswer {
            line,
            fate: None,
            wars: None,
            interventions: None,
            escrow: None,
            state: None,
            error: None,
        };
        let (lines, mut answers): (Vec<_>, Vec<_>) =
            lines.filter(|(text, _)| !notation::is_blank(text)).map(|(text, line)| (text, blank(line))).unzip();
        let limits = Limits { forgive_at_most: self.forgiveness.limit().unwrap_or(0), turn_limit };
        self.answer_printed_lines(engine, &lines, limits, &mut answers);

        let read = |text| {
            let position = self.source.read(text)?;
            self.forgiveness.limit_under(position.rule(), position.players()).map(|_| position)
        };
        let (mut positions, mut games): (Vec<Position>, _) = (Vec::new(), Vec::new());
        for (text, answer) in lines.iter().zip(&mut answers).filter(|(_, answer)| answer.fate.is_none()) {
            match read(text) {
                Ok(position) => {
                    positions.push(position);
                    games.push(answer);
                }
                Err(error) => answer.error = Some(error.to_string()),
            }
        }
        let endings = engine.play_positions(&positions, limits);
        for ((position, answer), (ending, escrow)) in positions.into_iter().zip(games).zip(endings) {
            answer.fate = Some(ending.outcome.into());
            answer.wars = Wars { wars: ending.wars, laid: ending.laid }.given(position.rule(), ending.outcome);
            answer.interventions = self.forgiveness.limit().map(|_| ending.interventions as usize);
            answer.escrow = self.forgiveness.limit().map(|_| position.spelling().names(&escrow));
            let budget = || Budget::new(turn_limit);
            let at = |turn| match ending.interventions {
                0 => position.after(turn, &budget()),
                limit => Course::forgiving(position, limit, &budget()).ok()?.position_at(turn, &budget()),
            };
            answer.state = self.at.and_then(at).map(|(position, _)| position.hands());
        }
        answers
    }

    /// Gives a fate to each line that the quick reader takes, if the answers need no cards' names.
    fn answer_printed_lines(&self, engine: &mut Engine, lines: &[&str], limits: Limits, answers: &mut [LineAnswer]) {
        let is_plain = self.at.is_none() && self.source.after.is_none() && self.forgiveness.limit().is_none();
        let Some(reading) = self.source.reading().ok().filter(|_| is_plain) else { return };
        let cards = lines.first().map_or(0, |line| line.len() / 3);
        // A line that is no game here gets no ending, and goes on to the full reader.
        let _ = engine.play_batch(
            &Batch { games: lines.len() as u64, cards, rule: Rule::default(), limits, budget: &Budget::unlimited() },
            |index, cards| {
                (notation::read_printed(lines[index as usize], &reading, cards).unwrap_or_default(), Luck::default())
            },
            |ending| answers[ending.index as usize].fate = Some(ending.outcome.into()),
        );
    }
}

/// `str::split` at an ASCII byte, with vector instructions.
fn split(text: &str, byte: u8) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(byte, text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}
