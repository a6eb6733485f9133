//! Games as the rows of NumPy arrays, dealt and played in place on all threads.

use numpy::ndarray::{ArrayView1, ArrayView2};
use numpy::{Element, PyArray2, PyArrayMethods, PyReadonlyArray2, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use sedaps::future::{Batch, Ending, Engine, Limits};
use sedaps::game::{Card, Luck, MAX_CARDS, MAX_PLAYERS, Name, Position, Rule, Table};
use sedaps::job::Runner;
use sedaps::report::play::Fate;
use sedaps::report::survey::SurveyRequest;
use sedaps::report::{Error, LongQuestion};

use crate::error::{self, Result, parse};
use crate::work::Work;

/// Larger chunks keep the engine's lanes fuller; smaller ones share a short batch among more threads.
const CHUNK: usize = 2048;

/// The turns, entry and period of one game.
type Lengths = [i64; 3];
/// Its outcome (finish, loop, undecided), winner, live hands, first hand out, and interventions.
type Marks = [i8; 5];

/// Fills `decks` with a survey's deals, as strengths in the order that deals them round robin.
#[pyfunction]
pub fn deal(py: Python<'_>, survey: &str, work: Work, mut decks: PyReadwriteArray2<'_, Card>) -> Result<()> {
    let survey = parse::<SurveyRequest>(survey)?.job()?;
    let (table, decks) = (survey.dealer.table(), decks.as_slice_mut().map_err(PyErr::from)?);
    let (players, cards) = (table.players(), table.cards());
    let places: Vec<usize> = (0..players).flat_map(|seat| (seat..cards).step_by(players)).collect();
    let fill = |(): &mut (), (chunk, decks): (usize, &mut [Card])| {
        let mut hands = [0; 256];
        for (row, deck) in (chunk * CHUNK..).zip(decks.chunks_exact_mut(cards)) {
            survey.dealer.deal_into(survey.deals.first + row as u64, &mut hands);
            places.iter().zip(&hands).for_each(|(&place, &card)| deck[place] = card);
        }
    };
    work.run(py, u64::MAX, |runner| runner.map_in_order(decks.chunks_mut(CHUNK * cards).enumerate(), fill, Ok))
}

/// An array whose rows are games, whatever its type of integer.
trait Rows: Sync {
    /// Writes a row's hands end to end and returns their sizes, unless a card needs [`position`](Self::position).
    fn copy(&self, row: usize, cards: &mut [Card; 256]) -> Option<[u8; MAX_PLAYERS]>;

    /// Reads any row, slowly, or says what is wrong with it.
    fn position(&self, row: usize) -> Result<Position>;
}

/// Where the hands are in a row.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Seating {
    /// The columns of each hand.
    hands: Vec<Vec<usize>>,
    /// Whether a hand may end in −1s.
    padded: bool,
    low_wins: bool,
}

struct Seated<'a, T> {
    array: ArrayView2<'a, T>,
    seating: &'a Seating,
}

impl<T: Copy + Into<i128>> Seated<'_, T> {
    #[inline(always)]
    fn hand<'a>(&self, row: ArrayView1<'a, T>, mut columns: &'a [usize]) -> impl ExactSizeIterator<Item = i128> + 'a {
        while self.seating.padded
            && let [rest @ .., last] = columns
            && row[*last].into() == -1
        {
            columns = rest;
        }
        columns.iter().map(move |&column| row[column].into())
    }
}

impl<T: Copy + Into<i128> + Sync> Rows for Seated<'_, T> {
    fn copy(&self, row: usize, cards: &mut [Card; 256]) -> Option<[u8; MAX_PLAYERS]> {
        let (row, mut free, mut sizes) = (self.array.row(row), &mut cards[..MAX_CARDS], [0; _]);
        for (size, columns) in sizes.iter_mut().zip(&self.seating.hands) {
            let numbers = self.hand(row, columns);
            let hand = free.split_off_mut(..numbers.len())?;
            *size = hand.len() as u8;
            for (card, number) in hand.iter_mut().zip(numbers) {
                *card = Card::try_from(number).ok().filter(|&card| card < Card::MAX)?;
            }
            if self.seating.low_wins {
                hand.iter_mut().for_each(|card| *card = Card::MAX - 1 - *card);
            }
        }
        Some(sizes)
    }

    fn position(&self, row: usize) -> Result<Position> {
        let name = |number| {
            let negative = |_| error::in_row(row, format!("{number} is not a card: numbers start from 0"));
            u64::try_from(number).map(Name::Number).map_err(negative)
        };
        let hands =
            self.seating.hands.iter().map(|columns| self.hand(self.array.row(row), columns).map(name).collect());
        Position::new(&hands.collect::<Result<Vec<_>>>()?, Rule { low_wins: self.seating.low_wins, ..Rule::default() })
            .map_err(|why| error::in_row(row, why))
    }
}

fn write(rows: &dyn Rows, row: usize, cards: &mut [Card; 256]) -> [u8; MAX_PLAYERS] {
    rows.copy(row, cards).unwrap_or_else(|| {
        let (mut sizes, mut start) = ([0; _], 0);
        let position = rows.position(row).ok();
        for (size, hand) in
            sizes.iter_mut().zip(position.iter().flat_map(Position::state).flat_map(|state| state.hands()))
        {
            cards[start..][..hand.len()].copy_from_slice(hand);
            (*size, start) = (hand.len() as u8, start + hand.len());
        }
        sizes
    })
}

/// What does not apply to a game is −1.
fn columns(ending: &Ending) -> (Lengths, Marks) {
    let (lengths, [outcome, winner, live]) = match ending.outcome.into() {
        Fate::Finish { turns, winner } => ([turns as i64, -1, -1], [0, winner as i8, -1]),
        Fate::Loop { entry, period, live } => ([-1, entry as i64, period as i64], [1, -1, live as i8]),
        Fate::Draw { .. } | Fate::Undecided { .. } => ([-1; 3], [2, -1, -1]),
    };
    let first_out = ending.first_out.map_or(-1, |seat| seat as i8 + 1);
    (lengths, [outcome, winner, live, first_out, ending.interventions as i8])
}

fn play(rows: &dyn Rows, cards: usize, limits: Limits, runner: &Runner, out: (&mut [i64], &mut [i8])) -> Result<()> {
    let (lengths, marks): (&mut [Lengths], &mut [Marks]) = (out.0.as_chunks_mut().0, out.1.as_chunks_mut().0);
    let (games, budget) = (lengths.len(), runner.budget());
    let chunks = lengths.chunks_mut(CHUNK).zip(marks.chunks_mut(CHUNK)).zip((0..).step_by(CHUNK));
    let play_chunk = |engine: &mut Engine, ((lengths, marks), first): ((&mut [Lengths], &mut [Marks]), usize)| {
        let (count, mut turns) = (lengths.len(), 0);
        let played = engine.play_batch(
            &Batch { games: count as u64, cards, rule: Rule::default(), limits, budget },
            |index, cards| (write(rows, first + index as usize, cards), Luck::default()),
            |ending| {
                (lengths[ending.index as usize], marks[ending.index as usize]) = columns(ending);
                turns += ending.played;
            },
        );
        budget.charge(turns);
        played.or_else(|bad| rows.position(first + bad as usize).map(drop)).map(|()| first + count)
    };
    runner.map_in_order(chunks, play_chunk, |played| played.map(|done| budget.report(done as f64 / games as f64)))
}

/// An array of any type of integer.
#[derive(FromPyObject)]
pub enum Integers<'py> {
    U8(PyReadonlyArray2<'py, u8>),
    I64(PyReadonlyArray2<'py, i64>),
    I8(PyReadonlyArray2<'py, i8>),
    I16(PyReadonlyArray2<'py, i16>),
    I32(PyReadonlyArray2<'py, i32>),
    U16(PyReadonlyArray2<'py, u16>),
    U32(PyReadonlyArray2<'py, u32>),
    U64(PyReadonlyArray2<'py, u64>),
}

impl Integers<'_> {
    fn seated<'a>(&'a self, seating: &'a Seating) -> (Box<dyn Rows + 'a>, usize) {
        fn of<'a, T: Element + Copy + Into<i128>>(
            array: &'a PyReadonlyArray2<'_, T>,
            seating: &'a Seating,
        ) -> (Box<dyn Rows + 'a>, usize) {
            (Box::new(Seated { array: array.as_array(), seating }), array.shape()[0])
        }
        match self {
            Self::U8(array) => of(array, seating),
            Self::U16(array) => of(array, seating),
            Self::U32(array) => of(array, seating),
            Self::U64(array) => of(array, seating),
            Self::I8(array) => of(array, seating),
            Self::I16(array) => of(array, seating),
            Self::I32(array) => of(array, seating),
            Self::I64(array) => of(array, seating),
        }
    }
}

type Columns<'py> = (Bound<'py, PyArray2<i64>>, Bound<'py, PyArray2<i8>>);

/// Plays each row by a survey's limits, and gives the [`Lengths`] and [`Marks`] of each.
#[pyfunction]
pub fn play_rows<'py>(
    py: Python<'py>,
    survey: &str,
    work: Work,
    array: Integers<'py>,
    seating: Seating,
) -> Result<Columns<'py>> {
    let limits = parse::<SurveyRequest>(survey)?.job()?.limits;
    let width: usize = seating.hands.iter().map(Vec::len).sum();
    let cards = if seating.padded { width.min(MAX_CARDS) } else { width };
    Table::new(seating.hands.len(), cards).map_err(Error::from)?;
    let (rows, games) = array.seated(&seating);
    let (lengths, marks) = (PyArray2::zeros(py, [games, 3], false), PyArray2::zeros(py, [games, 5], false));
    let (mut wide, mut narrow) = (lengths.readwrite(), marks.readwrite());
    let out = (wide.as_slice_mut().map_err(PyErr::from)?, narrow.as_slice_mut().map_err(PyErr::from)?);
    let rows = &*rows;
    work.run(py, u64::MAX, |runner| play(rows, cards, limits, runner, out))?;
    Ok((lengths, marks))
}
