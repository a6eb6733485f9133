//! Games as the rows of NumPy arrays, dealt and played in place on all threads.

use numpy::ndarray::{ArrayView1, ArrayView2};
use numpy::{
    Element, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray2,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use sedaps::future::{Batch, Ending, Engine, Limits};
use sedaps::game::{Card, Luck, MAX_CARDS, MAX_PLAYERS, Name, Position, Rule, Table};
use sedaps::job::Runner;
use sedaps::report::play::{Fate, Wars};
use sedaps::report::survey::SurveyRequest;
use sedaps::report::{Error, LongQuestion};

use crate::error::{self, Result, parse};
use crate::work::Work;

/// Larger chunks keep the engine's lanes fuller; smaller ones share a short batch among more threads.
const CHUNK: usize = 2048;

/// The turns, entry, period, wars and cards laid of one game.
type Lengths = [i64; 5];
/// Its outcome (finish, loop, undecided, draw), winner, live hands, first hand out, and interventions.
type Marks = [i8; 5];

/// Fills `decks` with the ranks of a survey's deals. `places` has the column of each card, hand by hand.
/// Under a chance pickup, it gives the pickup seed of each deal.
#[pyfunction]
pub fn deal<'py>(
    py: Python<'py>,
    survey: &str,
    work: Work,
    mut decks: PyReadwriteArray2<'_, Card>,
    places: Vec<usize>,
) -> Result<Option<Bound<'py, PyArray1<u64>>>> {
    let survey = parse::<SurveyRequest>(survey)?.job()?;
    let (dealer, deals, width) = (&survey.dealer, survey.deals, decks.shape()[1]);
    let ranks: [u8; 256] = std::array::from_fn(|card| dealer.spelling().ranks().get(card).copied().unwrap_or(0));
    let fill = |(): &mut (), (chunk, decks): (usize, &mut [Card])| {
        let mut hands = [0; 256];
        for (row, deck) in (chunk * CHUNK..).zip(decks.chunks_exact_mut(width)) {
            dealer.deal_into(deals.first + row as u64, &mut hands);
            places.iter().zip(&hands).for_each(|(&place, &card)| deck[place] = ranks[usize::from(card)]);
        }
    };
    let chunks = decks.as_slice_mut().map_err(PyErr::from)?.chunks_mut(CHUNK * width).enumerate();
    work.run(py, u64::MAX, |runner| runner.map_in_order(chunks, fill, Ok))?;
    let seeds = (deals.first..=deals.last).map(|index| dealer.luck(index).seed());
    Ok(dealer.rule().pickup.is_chance().then(|| PyArray1::from_iter(py, seeds)))
}

/// An array whose rows are games, whatever its type of integer.
trait Rows: Sync {
    /// Writes a row's hands end to end and returns their sizes, unless a card needs [`position`](Self::position).
    fn copy(&self, row: usize, cards: &mut [Card; 256]) -> Option<[u8; MAX_PLAYERS]>;

    /// Reads any row, slowly, or says what is wrong with it.
    fn position(&self, row: usize) -> Result<Position>;
}

/// Where the hands are in a row, and the rule that they are played by.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Seating {
    /// The columns of each hand.
    hands: Vec<Vec<usize>>,
    /// Whether a hand may end in −1s.
    padded: bool,
    #[pyo3(from_py_with = rule_of)]
    rule: Rule,
}

fn rule_of(json: &Bound<'_, PyAny>) -> PyResult<Rule> {
    Ok(parse(&json.extract::<String>()?)?)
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
            if self.seating.rule.low_wins {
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
        Position::new(&hands.collect::<Result<Vec<_>>>()?, self.seating.rule).map_err(|why| error::in_row(row, why))
    }
}

fn write(rows: &dyn Rows, row: usize, cards: &mut [Card; 256]) -> [u8; MAX_PLAYERS] {
    rows.copy(row, cards).unwrap_or_else(|| {
        let (mut sizes, mut free) = ([0; _], cards.iter_mut());
        let Ok(position) = rows.position(row) else { return sizes };
        let spelling = position.spelling();
        for (size, hand) in sizes.iter_mut().zip(position.hands().0) {
            *size = hand.len() as u8;
            let ranks = hand.into_iter().filter_map(|name| Some(spelling.ranks()[usize::from(spelling.card(name)?)]));
            ranks.zip(&mut free).for_each(|(rank, card)| *card = rank);
        }
        sizes
    })
}

/// What does not apply to a game is −1.
fn columns(ending: &Ending, rule: Rule) -> (Lengths, Marks) {
    let ([turns, entry, period], [outcome, winner, live]) = match ending.outcome.into() {
        Fate::Finish { turns, winner } => ([turns as i64, -1, -1], [0, winner as i8, -1]),
        Fate::Loop { entry, period, live } => ([-1, entry as i64, period as i64], [1, -1, live as i8]),
        Fate::Undecided { .. } => ([-1; 3], [2, -1, -1]),
        Fate::Draw { turns } => ([turns as i64, -1, -1], [3, -1, -1]),
    };
    let fought = Wars { wars: ending.wars, laid: ending.laid }.given(rule, ending.outcome);
    let [wars, laid] = fought.map_or([-1; 2], |Wars { wars, laid }| [wars as i64, laid as i64]);
    let first_out = ending.first_out.map_or(-1, |seat| seat as i8 + 1);
    ([turns, entry, period, wars, laid], [outcome, winner, live, first_out, ending.interventions as i8])
}

/// The games of an array.
struct Games<'a> {
    rows: &'a dyn Rows,
    /// The most cards in a row.
    cards: usize,
    rule: Rule,
    limits: Limits,
    /// The luck of each row, under a chance pickup.
    pickup_seeds: &'a [u64],
}

fn play(games: &Games, runner: &Runner, out: (&mut [i64], &mut [i8])) -> Result<()> {
    let &Games { rows, cards, rule, limits, pickup_seeds } = games;
    let luck = |row: usize| pickup_seeds.get(row).map_or_else(Luck::default, |&seed| Luck::from_seed(seed));
    let (lengths, marks): (&mut [Lengths], &mut [Marks]) = (out.0.as_chunks_mut().0, out.1.as_chunks_mut().0);
    let (games, budget) = (lengths.len(), runner.budget());
    let chunks = lengths.chunks_mut(CHUNK).zip(marks.chunks_mut(CHUNK)).zip((0..).step_by(CHUNK));
    let play_chunk = |engine: &mut Engine, ((lengths, marks), first): ((&mut [Lengths], &mut [Marks]), usize)| {
        let (count, mut turns) = (lengths.len(), 0);
        let played = engine.play_batch(
            &Batch { games: count as u64, cards, rule, limits, budget },
            |index, cards| (write(rows, first + index as usize, cards), luck(first + index as usize)),
            |ending| {
                (lengths[ending.index as usize], marks[ending.index as usize]) = columns(ending, rule);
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

/// Plays each row with a survey's `turn_limit` and `forgiveness`, and gives the [`Lengths`] and [`Marks`] of each.
#[pyfunction]
pub fn play_rows<'py>(
    py: Python<'py>,
    survey: &str,
    work: Work,
    array: Integers<'py>,
    seating: Seating,
    pickup_seeds: PyReadonlyArray1<'py, u64>,
) -> Result<Columns<'py>> {
    let (survey, rule): (SurveyRequest, _) = (parse(survey)?, seating.rule);
    survey.forgiveness.limit_under(rule, seating.hands.len())?;
    let (limits, pickup_seeds) = (survey.job()?.limits, pickup_seeds.as_slice().map_err(PyErr::from)?);
    let width: usize = seating.hands.iter().map(Vec::len).sum();
    let cards = if seating.padded { width.min(MAX_CARDS) } else { width };
    Table::new(seating.hands.len(), cards).map_err(Error::from)?;
    let (rows, games) = array.seated(&seating);
    let (lengths, marks) = (PyArray2::zeros(py, [games, 5], false), PyArray2::zeros(py, [games, 5], false));
    let (mut wide, mut narrow) = (lengths.readwrite(), marks.readwrite());
    let out = (wide.as_slice_mut().map_err(PyErr::from)?, narrow.as_slice_mut().map_err(PyErr::from)?);
    let games = Games { rows: &*rows, cards, rule, limits, pickup_seeds };
    work.run(py, u64::MAX, |runner| play(&games, runner, out))?;
    Ok((lengths, marks))
}
