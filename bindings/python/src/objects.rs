//! The items of a stream as Python objects.
//!
//! Other answers reach Python as JSON. A stream has millions of items, and writing and parsing them would take
//! several times as long as working them out.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use sedaps::report::past::Listed;
use sedaps::report::play::{Fate, Laid, LineAnswer, Row};
use sedaps::{Hands, Name, Rule};

/// One item of a stream.
pub enum Item {
    /// A row of a trace, and the rule of its game.
    Turn(Row, Rule),
    Deal(Listed),
    Line(LineAnswer),
}

/// Sets fields of a record, by their names.
macro_rules! set {
    ($fields:ident; $($name:ident = $value:expr),*) => {{
        $($fields.set_item(intern!($fields.py(), stringify!($name)), $value)?;)*
    }};
}

/// A frozen dataclass of the package.
struct Class {
    class: Py<PyAny>,
    /// Every field, as `None`.
    blank: Py<PyDict>,
}

/// Makes the objects of one stream, and keeps what they share.
pub struct Objects {
    /// `object.__new__` and `object.__setattr__`. A frozen dataclass is slow to make field by field.
    new: Py<PyAny>,
    set: Py<PyAny>,
    laid: Class,
    line: Class,
    origin: Class,
    position: Class,
    rule: Class,
    turn: Class,
    /// The names of the playing cards and then of the bare ranks, each made when it is first met.
    names: [Option<Py<PyString>>; 52 + 14],
    /// The last rule that was met, and its parts.
    rule_parts: Option<(Rule, Py<PyDict>)>,
}

impl Objects {
    pub fn new(py: Python<'_>) -> PyResult<Self> {
        let (package, object) = (py.import("sedaps")?, py.get_type::<PyAny>());
        let class = |name| -> PyResult<Class> {
            let class = package.getattr(name)?;
            let blank = py.get_type::<PyDict>().call_method1("fromkeys", (class.getattr("__dataclass_fields__")?,))?;
            Ok(Class { class: class.unbind(), blank: blank.cast_into()?.unbind() })
        };
        Ok(Self {
            new: object.getattr("__new__")?.unbind(),
            set: object.getattr("__setattr__")?.unbind(),
            laid: class("Laid")?,
            line: class("Line")?,
            origin: class("Origin")?,
            position: class("Position")?,
            rule: class("Rule")?,
            turn: class("Turn")?,
            names: [const { None }; _],
            rule_parts: None,
        })
    }

    pub fn of<'py>(&mut self, py: Python<'py>, item: &Item) -> PyResult<Bound<'py, PyAny>> {
        match item {
            Item::Turn(row, rule) => self.turn(py, row, *rule),
            Item::Deal(listed) => self.origin(py, listed),
            Item::Line(answer) => self.line(py, answer),
        }
    }

    fn turn<'py>(&mut self, py: Python<'py>, row: &Row, rule: Rule) -> PyResult<Bound<'py, PyAny>> {
        let Row { turn, winner, packet, given_up, state, escrow, square_sum, bouts, reshuffled, piles, label } = row;
        let fields = self.turn.blank.bind(py).copy()?;
        let state = self.position(py, state, rule, None, piles.as_deref().unwrap_or_default())?;
        set!(fields; turn = turn, winner = winner, state = state, escrow = escrow, square_sum = square_sum);
        set!(fields; packet = self.cards(py, packet)?, given_up = self.cards(py, given_up)?);
        if !bouts.is_empty() {
            set!(fields; bouts = tuple(py, bouts, |bout| tuple(py, bout, |laid| self.laid(py, laid)))?);
        }
        if !reshuffled.is_empty() {
            set!(fields; reshuffled = PyTuple::new(py, reshuffled)?);
        }
        if let Some(piles) = piles {
            set!(fields; piles = PyTuple::new(py, piles)?);
        }
        if let Some(label) = label {
            set!(fields; label = label);
        }
        self.record(&self.turn, fields)
    }

    fn laid<'py>(&mut self, py: Python<'py>, laid: &Laid) -> PyResult<Bound<'py, PyAny>> {
        let (fields, up) = (self.laid.blank.bind(py).copy()?, laid.up.map(|card| self.card(py, card)));
        set!(fields; player = laid.player, down = self.cards(py, &laid.down)?, up = up, ran_out = laid.ran_out);
        self.record(&self.laid, fields)
    }

    fn origin<'py>(&mut self, py: Python<'py>, listed: &Listed) -> PyResult<Bound<'py, PyAny>> {
        let fields = self.origin.blank.bind(py).copy()?;
        set!(fields; deal = self.position(py, &listed.deal, listed.rule.unwrap_or_default(), None, &[])?, turn = listed.turn);
        if let Some(rule) = listed.rule {
            let parts = self.parts_of(py, rule)?;
            set!(fields; rule = self.record(&self.rule, parts)?);
        }
        self.record(&self.origin, fields)
    }

    fn line<'py>(&mut self, py: Python<'py>, answer: &LineAnswer) -> PyResult<Bound<'py, PyAny>> {
        let LineAnswer { line, fate, wars, interventions, escrow, state, position, error } = answer;
        let fields = self.line.blank.bind(py).copy()?;
        set!(fields; line = line);
        match *fate {
            Some(Fate::Finish { turns, winner }) => {
                set!(fields; outcome = intern!(py, "finish"), turns = turns, winner = winner);
            }
            Some(Fate::Draw { turns }) => set!(fields; outcome = intern!(py, "draw"), turns = turns),
            Some(Fate::Loop { entry, period, live }) => {
                set!(fields; outcome = intern!(py, "loop"), entry = entry, period = period, live = live);
            }
            Some(Fate::Undecided { played }) => set!(fields; outcome = intern!(py, "undecided"), played = played),
            None => set!(fields; error = error),
        }
        if let Some(counts) = wars {
            set!(fields; wars = counts.wars, laid = counts.laid);
        }
        if let Some(escrow) = escrow {
            set!(fields; interventions = interventions, escrow = self.cards(py, escrow)?);
        }
        if let Some((hands, whole)) = state.as_ref().zip(position.as_ref()) {
            let position = self.position(py, hands, whole.rule(), whole.pickup_seed(), whole.piles())?;
            set!(fields; state = &position, position = &position);
        }
        self.record(&self.line, fields)
    }

    fn position<'py>(
        &mut self,
        py: Python<'py>,
        hands: &Hands,
        rule: Rule,
        pickup_seed: Option<u64>,
        piles: &[u8],
    ) -> PyResult<Bound<'py, PyAny>> {
        // The class has a default for each field that is left out.
        let fields = self.parts_of(py, rule)?;
        set!(fields; hands = tuple(py, &hands.0, |hand| self.cards(py, hand))?);
        if let Some(seed) = pickup_seed {
            set!(fields; pickup_seed = seed);
        }
        if piles.iter().any(|&pile| pile > 0) {
            set!(fields; piles = PyTuple::new(py, piles)?);
        }
        self.record(&self.position, fields)
    }

    /// A new dictionary of the parts of `rule`.
    fn parts_of<'py>(&mut self, py: Python<'py>, rule: Rule) -> PyResult<Bound<'py, PyDict>> {
        let parts = match self.rule_parts.take().filter(|(last, _)| *last == rule) {
            Some((_, parts)) => parts,
            None => py.import("json")?.call_method1("loads", (sedaps::job::json::to_string(&rule),))?.extract()?,
        };
        self.rule_parts.insert((rule, parts)).1.bind(py).copy()
    }

    fn cards<'py>(&mut self, py: Python<'py>, cards: &[Name]) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, cards.iter().map(|&card| self.card(py, card)))
    }

    fn card<'py>(&mut self, py: Python<'py>, card: Name) -> Bound<'py, PyAny> {
        let place = match card {
            Name::Playing(card) => card.address(),
            Name::Rank(rank) => 52 + rank.number(),
            Name::Number(number) => {
                let Ok(number) = number.into_pyobject(py);
                return number.into_any();
            }
        };
        let name =
            self.names[usize::from(place)].get_or_insert_with(|| PyString::intern(py, &card.to_string()).unbind());
        name.bind(py).clone().into_any()
    }

    fn record<'py>(&self, of: &Class, fields: Bound<'py, PyDict>) -> PyResult<Bound<'py, PyAny>> {
        let py = fields.py();
        let record = self.new.bind(py).call1((&of.class,))?;
        self.set.bind(py).call1((&record, intern!(py, "__dict__"), fields))?;
        Ok(record)
    }
}

fn tuple<'py, T, Made: IntoPyObject<'py>>(
    py: Python<'py>,
    items: &[T],
    make: impl FnMut(&T) -> PyResult<Made>,
) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, items.iter().map(make).collect::<PyResult<Vec<_>>>()?)
}
