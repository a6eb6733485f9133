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
    /// Nobody could take the pot of a war.
    Draw {
        /// The turns played, that last one included.
        turns: u64,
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
    /// The turn of the finish, the draw or the first repeat, if that is known.
    pub fn last_turn(self) -> Option<u64> {
        match self {
            Self::Finish { turns, .. } | Self::Draw { turns } => Some(turns),
            Self::Loop(repeat) => Some(repeat.entry + repeat.period),
            Self::Undecided { .. } => None,
        }
    }

    /// The same end for a game that began `turns` earlier.
    #[must_use]
    pub fn delayed(self, delay: u64) -> Self {
        match self {
            Self::Finish { turns, winner } => Self::Finish { turns: turns + delay, winner },
            Self::Draw { turns } => Self::Draw { turns: turns + delay },
            Self::Loop(repeat) => Self::Loop(Loop { entry: repeat.entry + delay, ..repeat }),
            Self::Undecided { turns } => Self::Undecided { turns: turns + delay },
        }
    }
}

/// How far each game is played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// How many repeats are forgiven before one is held. Only the default rule has forgiveness.
    pub forgive_at_most: u32,
    /// A game is undecided once about this many turns have been played. Skipped laps are free.
    pub turn_limit: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { forgive_at_most: 0, turn_limit: u64::MAX }
    }
}

/// How one game went.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    /// The game's number among those given.
    pub index: u64,
    /// Its end. Turns count from its start, through any forgiveness.
    pub outcome: Outcome,
    /// The repeats forgiven.
    pub interventions: u32,
    /// The first seat to run out of cards; the lowest, if several do at once.
    pub first_out: Option<u8>,
    /// The ties for highest, if the game finishes or is drawn, and otherwise 0.
    pub wars: u64,
    /// The tallest stack of each turn, summed, likewise.
    pub laid: u64,
    /// In a seeded deal, how many [top cards](crate::game::Spelling::top_cards) the first hand was dealt.
    pub top_cards: u8,
    /// The turns that it cost.
    pub played: u64,
}
