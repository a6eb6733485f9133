//! A window on a game: consecutive turns to step through, or spaced ones to chart.

use serde::{Deserialize, Serialize};

use crate::future::{Course, Outcome};
use crate::game::{Hands, Name, Pickup, Position, Story};
use crate::job::{Budget, Runner};
use crate::report::play::{Account, Forgiveness, PlayRequest};
use crate::report::{Data, Error, Question, Source};

/// About one to each pixel of a chart; more would only make the answer larger.
const MAX_FRAMES: u64 = 2000;

/// The turns `from`, `from + stride`, and so on, `count` in all. The game's end is the last, even off the stride.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs, reason = "the summary says it")]
pub struct TurnsRequest {
    pub source: Source,
    pub forgiveness: Forgiveness,
    pub from: u64,
    /// 0 means 1.
    pub stride: u64,
    pub count: u64,
    /// Leave out all but each turn's number and sizes.
    pub sizes_only: bool,
}

/// The table after one turn, and after any forgiveness at that turn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Frame {
    /// The turns played.
    pub turn: u64,
    /// The size of each hand.
    pub sizes: Vec<usize>,
    #[serde(flatten)]
    cards: Option<Cards>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
struct Cards {
    state: Hands,
    /// How many of the last cards of each hand are its side pile, under a rule that has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    piles: Option<Vec<u8>>,
    escrow: Vec<Name>,
    account: Account,
    /// The turn that is played from here, unless the game is over.
    next: Option<Next>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
struct Next {
    /// From 1. A draw has none.
    winner: Option<usize>,
    packet: Vec<Name>,
    /// The cards that each player lays, in order.
    stacks: Vec<Vec<Laid>>,
    wars: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
struct Laid {
    card: Name,
    up: bool,
}

impl Question for TurnsRequest {
    type Answer = Data<Vec<Frame>>;

    const DEFAULT_BUDGET: u64 = 2 * PlayRequest::DEFAULT_BUDGET;

    fn answer(&self, runner: &Runner) -> Result<Self::Answer, Error> {
        if self.count > MAX_FRAMES {
            return Err(Error::refused(format!("a window has at most {MAX_FRAMES} turns")));
        }
        let (start, budget) = (self.source.resolve()?, runner.budget());
        let course = match self.forgiveness.limit().unwrap_or(0) {
            // A drawn position looks like the one before it, so only the game's end can tell them apart.
            0 if start.rule().war.is_some() => Course::of(start, budget),
            // Otherwise the end does not matter, and finding it can take seconds.
            0 => Course::of(start, &Budget::new(0)),
            limit => Course::forgiving(start, limit, budget)?,
        };
        let drawn_at = if let Outcome::Draw { turns } = course.outcome { turns } else { u64::MAX };
        let turns = std::iter::successors(Some(self.from), |turn| turn.checked_add(self.stride.max(1)));
        let (mut frames, mut now) = (Vec::new(), (course.start.clone(), 0));
        for turn in turns.take(self.count as usize) {
            now = play_on(&course, &now, turn, budget)
                .ok_or_else(|| Error::Undecided(format!("turn {turn} is too far on for the page")))?;
            let (position, turn) = &now;
            let is_over = *turn == drawn_at && drawn_at < u64::MAX || position.game().is_over();
            let cards = (!self.sizes_only).then(|| Cards::of(position, *turn, &course, is_over));
            frames.push(Frame { turn: *turn, sizes: position.sizes(), cards });
            if is_over {
                break;
            }
        }
        Ok(Data(frames))
    }
}

/// The position at turn `to` or at the end, reached from an earlier one unless a repeat is forgiven between.
fn play_on(course: &Course, (position, from): &(Position, u64), to: u64, budget: &Budget) -> Option<(Position, u64)> {
    if course.interventions.iter().any(|each| *from < each.turn() && each.turn() <= to) {
        return course.position_at(to, budget);
    }
    position.after(to - from, budget).map(|(position, played)| (position, from + played))
}

impl Cards {
    fn of(position: &Position, turn: u64, course: &Course, is_over: bool) -> Self {
        let forgiven = course.interventions.iter().take_while(|each| each.turn() <= turn);
        Self {
            state: position.hands(),
            piles: (position.rule().pickup == Pickup::Reshuffle).then(|| position.piles().to_vec()),
            escrow: forgiven.flat_map(|each| position.spelling().names(&each.escrow)).collect(),
            account: Account::of(position),
            next: Next::of(position).filter(|_| !is_over),
        }
    }
}

impl Next {
    fn of(position: &Position) -> Option<Self> {
        let (mut game, spelling) = (position.game(), position.spelling());
        let Story { bouts, winner, packet, .. } = game.step_told()?;
        let mut stacks = vec![Vec::new(); position.players()];
        for stake in bouts.iter().flatten() {
            let cards = stake.down.iter().map(|&card| (card, false)).chain(stake.up.map(|card| (card, true)));
            stacks[stake.seat].extend(cards.map(|(card, up)| Laid { card: spelling.name(card), up }));
        }
        Some(Self { winner: winner.map(|seat| seat + 1), packet: spelling.names(&packet), stacks, wars: game.wars() })
    }
}
