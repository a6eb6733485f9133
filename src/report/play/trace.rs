//! A game turn by turn, by the plain rule: as rows to read, and to make ledgers and charts from.

use super::account::square_sum;
use super::{Fate, Laid, PlayAnswer, Row};
use crate::game::{Card, Game, Hands, Stake, Story};
use crate::report::{Error, grouped};

/// The most turns in a trace, ledger or plot. A loop's lap can be millions of times longer.
pub const MAX_TRACE: u64 = 100_000_000;

/// The rows of a game, from turn 0 to its finish, its repeat, or the turn that was asked for.
#[derive(Clone)]
pub struct Trace<'a> {
    pub(super) answer: &'a PlayAnswer,
    pub(super) game: Game,
    has_started: bool,
    pub(super) last_turn: u64,
    pub(super) forgiven: usize,
}

pub(super) enum Event {
    Start,
    Played(Story),
    Forgiven(Vec<Card>),
}

impl PlayAnswer {
    /// Every turn of the game. Refused past [`MAX_TRACE`] turns.
    pub fn trace(&self) -> Result<Trace<'_>, Error> {
        let last_turn = match (self.fate, self.asked_at) {
            (Fate::Loop { .. }, Some(at)) => at,
            (Fate::Loop { entry, period, .. }, None) => entry + period,
            (Fate::Finish { turns, .. } | Fate::Draw { turns } | Fate::Undecided { played: turns }, at) => {
                turns.min(at.unwrap_or(turns))
            }
        };
        if last_turn > MAX_TRACE {
            let (turns, most) = (grouped(last_turn), grouped(MAX_TRACE));
            return Err(Error::refused(format!(
                "{turns} turns are more than the {most} that a trace shows; end it sooner with --at"
            )));
        }
        Ok(Trace { answer: self, game: self.course.start.game(), has_started: false, last_turn, forgiven: 0 })
    }
}

impl Iterator for Trace<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let (story, given_up) = match self.step(Game::step_told)? {
            Event::Start => (Story::default(), Vec::new()),
            Event::Played(story) => (story, Vec::new()),
            Event::Forgiven(cards) => (Story::default(), cards),
        };
        let (game, spelling) = (&self.game, self.answer.course.start.spelling());
        let laid = |stake: &Stake| Laid {
            player: stake.seat + 1,
            down: spelling.names(&stake.down),
            up: stake.up.map(|card| spelling.name(card)),
            ran_out: stake.ran_out,
        };
        let bouts = if story.bouts.len() > 1 { &story.bouts[..] } else { &[] };
        let hand = |seat| game.hand(seat).map(|card| spelling.name(card)).collect();
        let players = self.answer.start.0.len();
        Some(Row {
            turn: game.turns(),
            winner: story.winner.map(|seat| seat + 1),
            packet: spelling.names(&story.packet),
            given_up: spelling.names(&given_up),
            state: Hands((0..players).map(hand).collect()),
            escrow: spelling.deck().len() - game.sizes().sum::<usize>(),
            square_sum: square_sum(game.sizes()),
            bouts: bouts.iter().map(|bout| bout.iter().map(laid).collect()).collect(),
            label: None,
            reshuffled: story.reshuffled.iter().map(|seat| seat + 1).collect(),
            piles: (game.rule().pickup == crate::game::Pickup::Reshuffle).then(|| game.piles()[..players].to_vec()),
        })
    }
}

impl Trace<'_> {
    /// Moves on to the next row. If that is a turn, `play` plays it.
    pub(super) fn step(&mut self, play: impl FnOnce(&mut Game) -> Option<Story>) -> Option<Event> {
        if !std::mem::replace(&mut self.has_started, true) {
            return Some(Event::Start);
        }
        if self.answer.course.interventions.get(self.forgiven).is_some_and(|next| next.turn() == self.game.turns()) {
            self.forgiven += 1;
            return Some(Event::Forgiven(self.game.forgive()));
        }
        if self.game.turns() == self.last_turn { None } else { play(&mut self.game).map(Event::Played) }
    }
}
