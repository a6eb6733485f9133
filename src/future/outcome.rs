//! The ways that a game can end.

/// A repeat: the state at turn `entry` comes back at turn `entry + period`, and both are least.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Loop {
    /// The first turn whose state repeats.
    pub entry: u64,
    /// The turns in one lap.
    pub period: u64,
    /// How many hands are on the loop.
    pub live: usize,
}

/// How a game ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// One seat holds all the cards in play.
    Finish {
        /// The turns played.
        turns: u64,
        /// That seat, from 0.
        winner: usize,
    },
    /// The game never finishes.
    Loop(Loop),
    /// The budget ran out first.
    Undecided {
        /// The game had not finished by this turn.
        turns: u64,
    },
}

impl Outcome {
    /// The turn of the finish or of the first repeat, if that is known.
    pub fn last_turn(self) -> Option<u64> {
        match self {
            Self::Finish { turns, .. } => Some(turns),
            Self::Loop(repeat) => Some(repeat.entry + repeat.period),
            Self::Undecided { .. } => None,
        }
    }

    /// The same end for a game that began `turns` earlier.
    #[must_use]
    pub fn delayed(self, delay: u64) -> Self {
        match self {
            Self::Finish { turns, winner } => Self::Finish { turns: turns + delay, winner },
            Self::Loop(repeat) => Self::Loop(Loop { entry: repeat.entry + delay, ..repeat }),
            Self::Undecided { turns } => Self::Undecided { turns: turns + delay },
        }
    }
}
