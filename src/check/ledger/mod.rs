//! Ledgers: games written down turn by turn. This file keeps the books, and the others read the formats.

pub(super) mod invariant;
pub(super) mod spreadsheet;

use std::collections::HashMap;

use super::replay::Replay;
use super::verdict::{require, well_formed};
use super::{Allowance, Card, Failure, Hands, Rule};

/// A replay that remembers its states, since a ledger may forgive any repeat and not only the first.
struct Books {
    game: Replay,
    escrow: Vec<Card>,
    interventions: usize,
    /// The last turn of each earlier state since the last intervention.
    seen: HashMap<Vec<u8>, u64>,
}

impl Books {
    fn new(start: &Hands, rule: Rule) -> Result<Self, Failure> {
        Ok(Self { game: Replay::new(start, rule)?, escrow: Vec::new(), interventions: 0, seen: HashMap::new() })
    }

    /// The state as bytes: each hand's size, and then its cards.
    fn key(&self) -> Vec<u8> {
        self.game.table.hands.iter().flat_map(|hand| [hand.len() as u8].into_iter().chain(hand.cards())).collect()
    }

    /// The last earlier turn at which the game was in its present state.
    fn last_seen(&self) -> Option<u64> {
        self.seen.get(&self.key()).copied()
    }

    /// Each live player, from 1, with their front card.
    fn fronts(&self) -> Vec<(usize, Card)> {
        let table = &self.game.table;
        table.live().map(|seat| (seat + 1, self.game.name(table.hands[seat].card(0)))).collect()
    }

    /// Requires that the next turn is number `turn`, and that `winner` takes `packet`. A draw has neither.
    fn play(
        &mut self,
        (turn, winner, packet): (u64, Option<usize>, &[Card]),
        allowance: &mut Allowance,
    ) -> Result<(), Failure> {
        require!(turn == self.game.turn + 1, TurnCount, "turn {turn} does not follow turn {}", self.game.turn);
        allowance.spend(1)?;
        self.seen.insert(self.key(), self.game.turn);
        let played = self.game.step()?;
        let who = played.winner.map_or("nobody".into(), |seat| format!("player {}", seat + 1));
        require!(winner == played.winner.map(|seat| seat + 1), Winner, "turn {turn} is won by {who}");
        let hand = played.winner.map(|seat| self.game.hands().swap_remove(seat)).unwrap_or_default();
        let pot = &hand[hand.len().saturating_sub(played.pot.into())..];
        require!(self.is_same(pot, packet), Packet, "the cards won on turn {turn} are {}", spaced(pot));
        Ok(())
    }

    /// Requires that the state at `turn` is a repeat, and that forgiving it takes `given_up`.
    fn forgive(&mut self, turn: u64, given_up: &[Card]) -> Result<(), Failure> {
        let is_defined = self.game.rule.moves_cards_as_default(self.game.table.hands.len());
        well_formed!(is_defined, "forgiveness is defined only with no wars and with the winner's card picked up first");
        require!(turn == self.game.turn, TurnCount, "the intervention is at turn {}, not {turn}", self.game.turn);
        require!(self.last_seen().is_some(), Repeat, "the state of turn {turn} is not a repeat");
        let fronts = self.game.forgive();
        require!(fronts == given_up, GivenUp, "the front cards at turn {turn} are {}", spaced(&fronts));
        self.escrow.extend(fronts);
        self.interventions += 1;
        self.seen.clear();
        Ok(())
    }

    fn is_same(&self, cards: &[Card], stated: &[Card]) -> bool {
        let value = |card: &Card| card.value(&self.game.rule);
        cards.iter().map(value).eq(stated.iter().map(value))
    }

    /// What has been checked, and how the game stands.
    fn summary(&self) -> String {
        let turn = self.game.turn;
        let end = match (&self.fronts()[..], self.last_seen()) {
            ([], _) => "The game is drawn.".into(),
            ([(winner, _)], _) => format!("Player {winner} wins."),
            (_, Some(earlier)) => format!("The last state is that of turn {earlier}, so the game loops."),
            (_, None) => "The ledger stops before the game is decided.".into(),
        };
        format!("The ledger is right up to its end at turn {turn}. Repeats forgiven: {}. {end}", self.interventions)
    }
}

fn spaced(cards: &[Card]) -> String {
    cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" ")
}
