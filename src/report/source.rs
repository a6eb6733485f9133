//! The ways to name one position.

use serde::{Deserialize, Serialize};

use super::{Dealing, Error, counted, examples};
use crate::future::state_at;
use crate::game::notation::{self, Layout, Reading};
use crate::game::{Origin, Position};
use crate::job::Budget;

/// The turns that `after` may play before it gives up: some seconds' worth.
const AFTER_BUDGET: u64 = 1_000_000_000;

/// A position: typed, a named example, or dealt.
///
/// ```
/// use sedaps::report::{Dealing, Source};
///
/// assert_eq!(Source::text("7C 5D | 10D AC | 4S").resolve()?.state.sizes(), [2, 2, 1]);
/// let deal = Source::dealt(Dealing { seed: Some(7), ..Default::default() });
/// assert_eq!(Source { after: Some(40), ..deal }.resolve()?.state.sizes(), [10, 0, 41]);
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Position"))]
#[serde(default, deny_unknown_fields)]
pub struct Source {
    /// Hands such as "7C 5D | 10D AC | 4S", a deck, a file, or - for standard input
    #[cfg_attr(feature = "cli", arg(value_parser = crate::args::text_or_file))]
    pub position: Option<String>,
    /// A named position; `sedaps examples` lists them
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub example: Option<String>,
    /// What an unlabelled grid of cards is
    #[cfg_attr(feature = "cli", arg(long = "as", ignore_case = true))]
    pub layout: Option<Layout>,
    /// Play this many turns first
    #[cfg_attr(feature = "cli", arg(long, value_name = "T", value_parser = crate::args::whole::<u64>))]
    pub after: Option<u64>,
    /// The seed flags.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub dealing: Dealing,
}

impl Source {
    /// A position in any notation.
    pub fn text(text: impl Into<String>) -> Self {
        Self { position: Some(text.into()), ..Self::default() }
    }

    /// A named example.
    pub fn example(name: impl Into<String>) -> Self {
        Self { example: Some(name.into()), ..Self::default() }
    }

    /// A dealt position.
    pub fn dealt(dealing: Dealing) -> Self {
        Self { dealing, ..Self::default() }
    }

    /// The position that it names.
    pub fn resolve(&self) -> Result<Position, Error> {
        let dealing = &self.dealing;
        let start = match (&self.position, &self.example) {
            (Some(_), Some(_)) => return Err(Error::refused("give a position or --example, not both")),
            (Some(text), None) => return self.read(text),
            (None, Some(name)) => {
                let (example, mut reading) = (examples::build(name)?, self.reading()?);
                reading.low_wins |= example.spelling.low_wins();
                let changed = notation::from_hands(example.hands().0, &reading)?;
                Position { origin: example.origin.filter(|_| changed.state == example.state), ..changed }
            }
            (None, None) if dealing.is_shuffled() => {
                let (dealer, deals) = dealing.series(1)?;
                dealer.position(deals.first)
            }
            (None, None) if dealing.deck.is_some() || dealing.record.is_some() => dealing.unshuffled()?,
            (None, None) => {
                return Err(Error::refused(
                    "name a position: cards such as \"7C 5D | 10D AC | 4S\", a file, --seed 1, or --example loop-520",
                ));
            }
        };
        self.played_on(start)
    }

    /// Reads `text` with this source's flags, as if it were its position.
    pub fn read(&self, text: &str) -> Result<Position, Error> {
        self.played_on(notation::read(text, &self.reading()?)?)
    }

    /// How written cards are read. Flags that only a deck can take are refused, not ignored.
    pub fn reading(&self) -> Result<Reading, Error> {
        let Dealing { players, marker, face_down, low_wins, .. } = self.dealing;
        if self.dealing != (Dealing { players, marker, face_down, low_wins, ..Dealing::default() }) {
            return Err(Error::refused(
                "--seed, --index, --shuffle, --cards, --deck, --record, --scale and --swap make a deal of their own, \
                 so they do not go with a position or an example; to shuffle your own cards, use --deck",
            ));
        }
        Ok(Reading { players, layout: self.layout, low_wins, face_down, marker })
    }

    fn played_on(&self, start: Position) -> Result<Position, Error> {
        let Some(turns) = self.after else { return Ok(start) };
        let (state, played) = state_at(&start.state, turns, &Budget::new(AFTER_BUDGET))
            .ok_or_else(|| Error::Undecided(format!("--after found no end in {}", counted(AFTER_BUDGET, "turn"))))?;
        let origin =
            start.origin.or_else(|| start.state.is_fair_deal().then_some(Origin { deal: start.state, turn: 0 }));
        let origin = origin.and_then(|origin| Some(Origin { turn: origin.turn.checked_add(played)?, ..origin }));
        Ok(Position { state, spelling: start.spelling, origin })
    }
}
