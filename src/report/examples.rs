//! The named positions, built from their recipes where they have one.
//!
//! `spivey-52` is from M. Z. Spivey, *Cycles in War*. `fair-loop-36` was found by `loops --cards 36 --fair`,
//! and `endless-52` by `loops --rule bataille --cards 52 --fair`.
//! The others are J. L. Huckstead's, from *Invariant* and *51 SEDAPS* (CC BY 4.0).
//!
//! ```
//! let present = sedaps::report::examples::build("turn-85")?;
//! assert_eq!((present.sizes(), present.origin.unwrap().turn), (vec![35, 16, 0], 85));
//! # Ok::<(), sedaps::report::Error>(())
//! ```

use std::fmt;

use serde::Serialize;

use super::{Answer, Dealing, Error, Source, joined, spaced};
use crate::game::{Name, Position, Rule, Shuffle};

/// The number that the published deck order carries.
pub const PUBLISHED_RECORD: &str = "14.134725141735";

/// A position with a name.
#[derive(Debug, Serialize)]
pub struct Example {
    /// What `--example` calls it.
    pub name: &'static str,
    /// What it shows.
    pub about: &'static str,
    #[serde(skip)]
    build: fn() -> Result<Position, Error>,
}

static EXAMPLES: &[Example] = &[
    Example {
        name: "finish-144",
        about: "A deal of 17 cards each to three players, which player 2 wins after 144 turns",
        build: || Source::dealt(published_record(3, false)).resolve(),
    },
    Example {
        name: "loop-520",
        about: "The same deal with KS and 10D exchanged: it never ends, and repeats every 520 turns",
        build: || Source::dealt(published_record(3, true)).resolve(),
    },
    Example {
        name: "turn-85",
        about: "Turn 85 of a game. Four positions lead to it, but a deal can be at only one of them at turn 84",
        build: || Source { after: Some(85), ..Source::dealt(published_seed()) }.resolve(),
    },
    Example {
        name: "turn-32",
        about: "Turn 32 of a game. Four positions lead to it, and some deal reaches each of them",
        build: || {
            after(
                32,
                "34 23 20 22 26 12 27 38 11 0 8 21 39 37 51 48 32 | 28 30 10 2 16 14 4 40 19 29 49 35 24 1 50 9 17 | \
            44 46 45 47 42 41 36 43 3 15 5 13 33 18 31 25 6",
            )
        },
    },
    Example {
        name: "turn-35",
        about: "Turn 35 of a game. Four positions lead to it, and some deal reaches each of them",
        build: || {
            after(
                35,
                "43 24 28 21 42 18 41 17 2 9 26 12 4 10 47 8 39 | 37 11 22 20 15 0 13 27 33 29 50 40 48 51 36 1 5 | \
            49 31 46 30 45 32 44 6 19 16 35 23 38 34 14 3 25",
            )
        },
    },
    Example {
        name: "turn-41",
        about: "Turn 41 of a game. Four positions lead to it, and some deal reaches each of them",
        build: || {
            after(
                41,
                "28 36 6 19 0 30 42 4 13 9 33 48 12 43 51 49 39 | 45 15 2 16 5 29 37 35 38 24 44 20 3 21 22 23 1 | \
            47 41 8 46 40 32 50 26 18 11 27 17 10 34 14 25 31",
            )
        },
    },
    Example {
        name: "turn-50",
        about: "Turn 50 of a game. Four positions lead to it, and some deal reaches each of them",
        build: || {
            after(
                50,
                "32 19 39 25 10 5 9 22 8 14 46 4 15 51 50 49 45 | 26 27 18 38 30 23 44 29 35 24 47 34 41 28 11 12 42 | \
            36 40 48 6 17 20 13 21 0 2 33 1 37 16 43 3 31",
            )
        },
    },
    Example {
        name: "turn-53",
        about: "Turn 53 of a game. Four positions lead to it, and some deal reaches each of them",
        build: || {
            after(
                53,
                "18 9 2 0 15 48 30 34 5 29 19 50 24 47 46 40 33 | 25 6 28 8 11 3 14 36 43 44 31 23 16 26 35 4 13 | \
            37 32 38 39 17 49 51 1 21 10 12 45 22 42 41 27 20",
            )
        },
    },
    Example {
        name: "witness",
        about: "A made-up position that no deal reaches, although four positions lead to it",
        build: || addressed(Source::text(format!("6 {} 5 3 1 | 4 2 0 |", spaced(8..=51)))),
    },
    Example {
        name: "three-live-180",
        about: "A position that comes back every 180 turns, with all three players still in the game",
        build: || {
            let hands = "1 7 35 20 25 42 14 12 | 48 32 26 45 17 24 | 21 38 30 2 36 3 4 46 33 10 39 16 6 41 9 27 47 0 \
                29 40 18 31 37 11 15 43 28 5 44 23 22 50 8 34 49 19 13";
            addressed(Source::text(hands))
        },
    },
    Example {
        name: "fair-loop-36",
        about: "A deal of 12 cards each that keeps three players in the game for ever, on a loop of 270 turns",
        build: || {
            let hands = "11 13 30 15 17 6 25 8 10 34 21 22 | 12 14 31 16 18 23 35 26 27 19 1 3 | \
                28 29 36 32 33 5 24 7 9 20 2 4";
            Source::text(hands).resolve()
        },
    },
    Example {
        name: "spivey-52",
        about: "Spivey's two-player deal, in which 1 is highest: it repeats every 31,920 turns",
        build: || {
            let hands = "26 46 1 7 8 27 9 28 29 47 2 10 11 30 12 31 32 48 3 13 14 33 15 34 35 49 | \
                16 36 17 37 38 50 4 18 19 39 20 40 41 51 5 21 22 42 23 43 44 52 6 24 25 45";
            Ok(Position::read(hands, Rule { low_wins: true, ..Rule::default() })?)
        },
    },
    Example {
        name: "endless-52",
        about: "A deal of 26 cards each that never ends under the Bataille rule: it repeats every 1,020 turns",
        build: || {
            let hands = "5S 8S 6S 4S 4D 2S JS 6D 9S 6H 10S 7S 5D 5H AS 3S 10D 2D AD 9D 7D 2H AH QS JD 3D | \
                8D KS 9H 10H 6C 5C KD 8H KH 10C AC QD QH 7H 8C 3H 7C 3C 4H 2C QC 9C JH 4C KC JC";
            Ok(Position::read(hands, Rule::BATAILLE)?)
        },
    },
];

/// The published record under the `python` shuffle of `seed`, with its last two active cards swapped or not.
pub fn published_record(seed: u64, swapped: bool) -> Dealing {
    Dealing {
        record: Some(PUBLISHED_RECORD.to_owned()),
        shuffle: Some(Shuffle::Python),
        seed: Some(seed),
        swap: swapped.then_some([50, 51].map(Name::Number)),
        ..Dealing::default()
    }
}

/// The deal that reaches the turn-85 present.
pub fn published_seed() -> Dealing {
    Dealing { seed: Some(510_053), shuffle: Some(Shuffle::Python), ..Dealing::default() }
}

fn after(turns: u64, deal: &str) -> Result<Position, Error> {
    addressed(Source { after: Some(turns), ..Source::text(deal) })
}

/// The sources give the 51 playing cards as numbers, weakest first.
fn addressed(source: Source) -> Result<Position, Error> {
    let numbered = source.resolve()?;
    let mut position = Dealing::default().unshuffled()?.with_cards(numbered.state()?.clone());
    position.origin = numbered.origin;
    Ok(position)
}

/// The example called `name`.
pub fn build(name: &str) -> Result<Position, Error> {
    let example = EXAMPLES.iter().find(|example| example.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names = joined(EXAMPLES.iter().map(|example| example.name), ", ");
        Error::refused(format!("there is no example {name:?}; there are {names}"))
    })?;
    (example.build)()
}

/// The answer of `examples`.
#[derive(Debug, Serialize)]
pub struct Examples {
    /// Every example.
    pub examples: &'static [Example],
}

impl Default for Examples {
    fn default() -> Self {
        Self { examples: EXAMPLES }
    }
}

impl Answer for Examples {}

impl fmt::Display for Examples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.examples.iter().try_for_each(|example| writeln!(f, "{:<16}{}", example.name, example.about))
    }
}
