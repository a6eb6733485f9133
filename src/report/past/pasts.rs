//! The `past` question: every legal predecessor, and which of them fair deals reach.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::finding::at_turn;
use super::{FAIR_DEAL, Finding, Verdict, When, past_bits};
use crate::game::{Hands, Position};
use crate::job::Runner;
use crate::past::{JudgedPast, bits_for, judge_pasts, prefix_floor, prefix_lengths};
use crate::report::numbers::joined_with_and;
use crate::report::{Answer, Error, Question, Setting, Source, Status, spaced};

/// List the pasts of a position, which are the positions one turn earlier, and say which of them fair deals reach.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::past::{PastRequest, Verdict};
/// use sedaps::report::{Question, Source};
///
/// let request = PastRequest { source: Source::example("turn-85"), ..Default::default() };
/// let pasts = request.answer(&Runner::new(Budget::unlimited()))?.pasts;
/// let reached = pasts.iter().filter(|past| past.finding.verdict == Verdict::Reached);
/// assert_eq!((pasts.len(), reached.count()), (4, 1));
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct PastRequest {
    /// The present.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub source: Source,
    /// The present's turn.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub when: When,
}

/// One predecessor.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct PastEntry {
    /// Its place among the predecessors, in players − 1 bits.
    pub bits: String,
    /// Its hands.
    pub state: Hands,
    /// The same, together with its rule.
    pub position: Position,
    /// The player who wins the turn from it, from 1.
    pub winner: usize,
    /// The players who take part in that turn.
    pub took_part: Vec<usize>,
    /// The [prefix floor](crate::past::prefix_floor) of each hand.
    pub prefix_floors: Vec<usize>,
    /// The verdict one turn before the present, or at any turn if that is not known.
    #[serde(flatten)]
    pub finding: Finding,
    /// The verdict at any turn.
    pub any_turn: Finding,
}

/// The bits that pick the true past among those that fair deals reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bits {
    /// If no undecided past is reached.
    pub least: usize,
    /// If all of them are.
    pub most: usize,
}

impl Bits {
    fn of<'a>(findings: impl Iterator<Item = &'a Finding> + Clone) -> Self {
        let count = |verdict| findings.clone().filter(|finding| finding.verdict == verdict).count();
        let reached = count(Verdict::Reached);
        Self { least: bits_for(reached), most: bits_for(reached + count(Verdict::Undecided)) }
    }
}

/// A number, or `[least, most]` while undecided pasts leave it open.
impl Serialize for Bits {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.least == self.most {
            self.most.serialize(serializer)
        } else {
            [self.least, self.most].serialize(serializer)
        }
    }
}

impl fmt::Display for Bits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least < self.most {
            write!(f, "{} to ", self.least)?;
        }
        write!(f, "{}", self.most)
    }
}

/// How many bits are still needed to undo one turn of a fair game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct BitsNeeded {
    /// With the present's turn known, if it is.
    pub turn_known: Option<Bits>,
    /// Without it.
    pub turn_unknown: Bits,
}

/// The answer of `past`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct PastAnswer {
    /// The predecessors, sorted by state.
    pub pasts: Vec<PastEntry>,
    /// The bits that tell the possible ones apart.
    pub bits_needed: BitsNeeded,
    /// The present's hands.
    pub state: Hands,
    /// The same, together with its rule.
    pub position: Position,
    /// The present's turn, if it is known.
    pub turn: Option<u64>,
    /// For each hand of the present, every length that its prefix can have.
    pub prefix_lengths: Vec<Vec<usize>>,
    /// The sizes and the rule.
    #[serde(flatten)]
    pub setting: Setting,
}

impl PastAnswer {
    /// Judges the pasts of `position`, which is at `turn` if that is known.
    pub(super) fn of(position: &Position, turn: Option<u64>, runner: &Runner) -> Result<Self, Error> {
        let (present, players) = (position.state()?, position.players());
        let pasts = judge_pasts(present, turn, position.origin.as_ref(), runner);
        let entry = |(bits, JudgedPast { predecessor, on_time, ever }): (String, JudgedPast)| {
            let any_turn = Finding::of(&ever, position, None);
            let earlier = turn.map(|turn| turn.saturating_sub(1));
            let mut took_part: Vec<usize> = predecessor.undo.seats(players).map(|seat| seat + 1).collect();
            took_part.sort_unstable();
            PastEntry {
                bits,
                state: position.spelling().hands(&predecessor.state),
                position: position.with_cards(predecessor.state.clone()),
                winner: predecessor.undo.winner() + 1,
                took_part,
                prefix_floors: predecessor.state.hands().iter().map(|hand| prefix_floor(hand, players)).collect(),
                finding: on_time.map_or(any_turn.clone(), |verdict| Finding::of(&verdict, position, earlier)),
                any_turn,
            }
        };
        let pasts: Vec<PastEntry> = past_bits(players, pasts.len()).zip(pasts).map(entry).collect();
        Ok(Self {
            bits_needed: BitsNeeded {
                turn_known: turn.map(|_| Bits::of(pasts.iter().map(|past| &past.finding))),
                turn_unknown: Bits::of(pasts.iter().map(|past| &past.any_turn)),
            },
            pasts,
            state: position.hands(),
            turn,
            prefix_lengths: present.hands().iter().map(|hand| prefix_lengths(hand, players)).collect(),
            position: position.clone(),
            setting: Setting::of(position),
        })
    }
}

impl Question for PastRequest {
    type Answer = PastAnswer;

    const DEFAULT_BUDGET: u64 = super::DEFAULT_BUDGET;

    fn answer(&self, runner: &Runner) -> Result<PastAnswer, Error> {
        let position = self.source.resolve()?;
        PastAnswer::of(&position, self.when.of(&position)?, runner)
    }
}

impl Answer for PastAnswer {
    fn status(&self) -> Status {
        let is_open = self.pasts.iter().any(|past| past.finding.verdict == Verdict::Undecided);
        if is_open { Status::Undecided } else { Status::Answered }
    }
}

impl PastAnswer {
    /// The result in one sentence.
    fn headline(&self) -> String {
        let lead = match self.pasts.len() {
            0 => return "No position leads to this one in one turn.".to_owned(),
            1 => "1 position leads to this one in one turn".to_owned(),
            pasts => format!("{pasts} positions lead to this one in one turn"),
        };
        if self.turn == Some(0) {
            return format!("{lead}, but a game has no turn before turn 0.");
        }
        let count = |verdict| self.pasts.iter().filter(|past| past.finding.verdict == verdict).count();
        let earlier = self.turn.map(|turn| turn - 1);
        let (at_any, at_some) = (at_turn(earlier, "any"), at_turn(earlier, "some"));
        match (count(Verdict::Reached), count(Verdict::Undecided), self.pasts.len()) {
            (0, 0, 1) => format!("{lead}, and no fair deal reaches it {at_any}."),
            (0, 0, _) => format!("{lead}, and no fair deal reaches any of them {at_any}."),
            (_, 0, 1) => format!("{lead}, and a fair deal reaches it {at_some}."),
            (reached, 0, _) => format!("{lead}, and fair deals reach {reached} of them {at_some}."),
            (reached, open, _) => {
                format!("{lead}. Fair deals are known to reach {reached} {at_some}, with {open} still undecided.")
            }
        }
    }
}

impl fmt::Display for PastAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}{}", self.setting, self.headline())?;
        if self.pasts.is_empty() {
            return Ok(());
        }
        writeln!(f, "{FAIR_DEAL}\nThe earlier positions are called pasts, and are numbered in binary from 0.")?;
        for past in &self.pasts {
            let sizes = joined_with_and(&past.position.sizes());
            let hand = &self.state.0[past.winner - 1];
            let won = spaced(&hand[hand.len() - past.took_part.len()..]);
            writeln!(f, "\nPast {}: {}", past.bits, past.state)?;
            writeln!(f, "  The hands hold {sizes} cards. Player {} wins the turn and takes {won}.", past.winner)?;
            writeln!(f, "  {}", past.finding)?;
            if past.any_turn.verdict != past.finding.verdict {
                writeln!(f, "  If any turn will do, {}.", past.any_turn.explanation)?;
            }
            if let Some(deal) = &past.finding.deal {
                writeln!(f, "  One such deal: {deal}")?;
            }
        }
        if self.pasts.iter().all(|past| past.any_turn.verdict == Verdict::Excluded) {
            return Ok(());
        }
        write!(f, "\nBits needed to say which past a fairly dealt game came from: ")?;
        match self.bits_needed {
            BitsNeeded { turn_known: Some(known), turn_unknown } => {
                writeln!(f, "{known} if the turn is known, and {turn_unknown} if it is not.")
            }
            BitsNeeded { turn_unknown, .. } => writeln!(f, "{turn_unknown}."),
        }
    }
}
