//! The ways to name one position.

use serde::{Deserialize, Serialize};

use super::{Dealing, Error, counted, examples};
use crate::game::notation::{self, Layout, Reading, Skip};
use crate::game::{Origin, Position};
use crate::job::Budget;

/// The turns that `after` may play before it gives up: some seconds' worth.
const AFTER_BUDGET: u64 = 1_000_000_000;

/// A position: typed, a named example, or dealt.
///
/// ```
/// use sedaps::report::{Dealing, Source};
///
/// assert_eq!(Source::text("7C 5D | 10D AC | 4S").resolve()?.sizes(), [2, 2, 1]);
/// let deal = Source::dealt(Dealing { seed: Some(7), ..Default::default() });
/// assert_eq!(Source { after: Some(40), ..deal }.resolve()?.sizes(), [10, 0, 41]);
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Position"))]
#[serde(default, deny_unknown_fields)]
pub struct Source {
    /// The hands, front card first, such as "7C 5D | 10D AC | 4S"; or a deck to deal, a file, or - for standard input
    #[cfg_attr(feature = "cli", arg(display_order = 0, value_parser = crate::args::text_or_file))]
    pub position: Option<String>,
    /// Use a built-in position; `sedaps examples` lists them
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub example: Option<String>,
    /// How to read rows of cards that have no labels
    #[cfg_attr(feature = "cli", arg(long = "as", ignore_case = true))]
    pub layout: Option<Layout>,
    /// Ignore a table's first row or column, even though it looks like cards
    #[cfg_attr(feature = "cli", arg(long, ignore_case = true))]
    pub skip: Option<Skip>,
    /// Play this many turns first, and ask about the position that they lead to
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
            (None, _) if self.layout.is_some() || self.skip.is_some() => {
                return Err(Error::refused("--as and --skip say how to read a written position, and none is given"));
            }
            (None, Some(name)) => {
                let example = examples::build(name)?;
                let mut changed = notation::from_hands(example.hands().0, example.rule(), &self.reading()?)?;
                let is_same_game = changed.cards() == example.cards() && changed.rule() == example.rule();
                changed.origin = example.origin.filter(|_| is_same_game);
                changed
            }
            (None, None) if dealing.is_shuffled() => dealing.one()?,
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
        let reading = self.dealing.reading();
        let Reading { players, rule, pickup_seed, swap, face_down, marker, .. } = reading;
        if self.dealing != (Dealing { players, rule, pickup_seed, swap, face_down, marker, ..Dealing::default() }) {
            return Err(Error::refused(
                "--seed, --index, --shuffle, --cards, --suits, --deck, --record, --scale and --holding make a deal of \
                 their own, so they do not go with a position or an example; to shuffle your own cards, use --deck",
            ));
        }
        Ok(Reading { layout: self.layout, skip: self.skip, ..reading })
    }

    /// A source that is equal to that of any other request for the same position. It is only for comparing.
    pub(crate) fn normal_form(&self) -> Self {
        let described = |position: Position| Self {
            after: position.origin.as_ref().map(|origin| origin.turn),
            ..Self::text(format!(
                "{} {}",
                position.hands(),
                serde_json::json!((position.rule(), position.luck().seed()))
            ))
        };
        self.resolve().map_or_else(|_| self.clone(), described)
    }

    /// Keeps the meaning of a `request` that a version 1 file holds, if it has a `source`.
    pub(crate) fn upgrade_version_1(request: &mut serde_json::Value) {
        if let Some(source) =
            request.get_mut("source").filter(|given| given["position"].is_null() && given["example"].is_null())
        {
            Dealing::upgrade_version_1(source);
        }
    }

    pub(crate) fn played_on(&self, start: Position) -> Result<Position, Error> {
        let Some(turns) = self.after else { return Ok(start) };
        let (mut position, played) = start
            .after(turns, &Budget::new(AFTER_BUDGET))
            .ok_or_else(|| Error::Undecided(format!("--after found no end in {}", counted(AFTER_BUDGET, "turn"))))?;
        let dealt = start.is_fair_deal().then(|| Origin { deal: start.cards().clone(), turn: 0 });
        let origin = start.origin.or(dealt);
        position.origin = origin.and_then(|origin| Some(Origin { turn: origin.turn.checked_add(played)?, ..origin }));
        Ok(position)
    }
}
