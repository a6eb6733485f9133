//! A game being replayed, with the checks that every kind of claim shares.

use super::table::{Hand, MAX_CARDS, MAX_PLAYERS, Table, Turn};
use super::verdict::{require, well_formed};
use super::{Allowance, Card, Failure, Hands, Obligation};

pub(super) struct Replay {
    /// The card of each strength.
    deck: Vec<Card>,
    pub table: Table,
    /// The number of turns played.
    pub turn: u64,
}

impl Replay {
    /// Turn 0 of the game from `start`, if that is a position.
    pub fn new(start: &Hands, low_wins: bool) -> Result<Self, Failure> {
        let (players, cards) = (start.len(), start.iter().map(Vec::len).sum());
        well_formed!((2..=MAX_PLAYERS).contains(&players), "a position has 2 to {MAX_PLAYERS} hands, not {players}");
        well_formed!((1..=MAX_CARDS).contains(&cards), "a position has 1 to {MAX_CARDS} cards, not {cards}");
        let mut deck = start.concat();
        deck.sort_unstable();
        for &[card, next] in deck.array_windows() {
            well_formed!(card != next, "a position holds {card} twice");
            let mixed = matches!((card, next), (Card::Number(_), Card::Playing(_)));
            well_formed!(!mixed, "a position mixes the number {card} with the playing card {next}");
        }
        let strength = |card: &Card| {
            let lower = deck.partition_point(|other| other < card);
            (if low_wins { cards - 1 - lower } else { lower }) as u8
        };
        let table = Table::new(start.iter().map(|hand| hand.iter().map(strength)));
        if low_wins {
            deck.reverse();
        }
        Ok(Self { deck, table, turn: 0 })
    }

    /// Every card of the start, weakest first.
    pub fn deck(&self) -> &[Card] {
        &self.deck
    }

    pub fn sizes(&self) -> Vec<usize> {
        self.table.hands().iter().map(Hand::len).collect()
    }

    /// The hands as the certificate spells them.
    pub fn hands(&self) -> Hands {
        let spell = |hand: &Hand| hand.cards().map(|card| self.deck[usize::from(card)]).collect();
        self.table.hands().iter().map(spell).collect()
    }

    /// Plays a turn that has been paid for.
    pub fn step(&mut self) -> Result<Turn, Failure> {
        let Some(turn) = self.table.step() else {
            let reason = format!("the game has already finished at turn {}", self.turn);
            return Err(Failure::False { obligation: Obligation::Playable, reason });
        };
        self.turn += 1;
        Ok(turn)
    }

    /// Plays on until `turn`, which must not have passed.
    pub fn play_to(&mut self, turn: u64, allowance: &mut Allowance) -> Result<(), Failure> {
        require!(turn >= self.turn, Chronology, "turn {turn} lies before the intervention at turn {}", self.turn);
        allowance.spend(turn - self.turn)?;
        while self.turn < turn {
            allowance.go_on()?;
            self.step()?;
        }
        Ok(())
    }

    /// Forgives a repeat, and returns the cards given up.
    pub fn forgive(&mut self) -> Vec<Card> {
        self.table.forgive().map(|card| self.deck[usize::from(card)]).collect()
    }

    /// Requires that the hands are `stated`.
    pub fn is_at(&self, stated: &Hands) -> Result<(), Failure> {
        let (turn, hands) = (self.turn, self.hands());
        require!(stated.len() == hands.len(), State, "the game has {} hands, not {}", hands.len(), stated.len());
        for (player, (hand, stated)) in (1..).zip(hands.iter().zip(stated)) {
            let (held, said) = (hand.len(), stated.len());
            require!(held == said, State, "at turn {turn} player {player} holds {held} cards, not {said}");
            for (place, (card, said)) in (1..).zip(hand.iter().zip(stated)) {
                require!(card == said, State, "at turn {turn} card {place} of player {player} is {card}, not {said}");
            }
        }
        Ok(())
    }

    /// Requires that the hands have the sizes of a round-robin deal.
    pub fn is_fair_deal(&self) -> Result<(), Failure> {
        let sizes = self.sizes();
        let fair: Vec<usize> =
            (0..sizes.len()).map(|seat| (seat..self.deck.len()).step_by(sizes.len()).len()).collect();
        require!(sizes == fair, FairDeal, "the deal has hands of {sizes:?}, and a fair deal has {fair:?}");
        Ok(())
    }

    /// Plays one lap, and requires that the present state first comes back after `period` turns.
    /// `watch` sees each turn and the state after it.
    pub fn lap(
        &mut self,
        period: u64,
        allowance: &mut Allowance,
        mut watch: impl FnMut(Turn, &Self) -> Result<(), Failure>,
    ) -> Result<Turn, Failure> {
        allowance.spend(period)?;
        let (entry, first) = (self.turn, self.table.clone());
        for played in 1..=period {
            allowance.go_on()?;
            let turn = self.step()?;
            watch(turn, self)?;
            if self.table == first {
                require!(
                    played == period,
                    LeastPeriod,
                    "the state of turn {entry} comes back after {played} turns, sooner than {period}"
                );
                return Ok(turn);
            }
        }
        let reason = format!("the state of turn {entry} does not come back after {period} turns");
        Err(Failure::False { obligation: Obligation::Repeat, reason })
    }

    /// Requires that play from here first repeats a state at `entry + period`, and stops there.
    pub fn first_repeat(&mut self, entry: u64, period: u64, allowance: &mut Allowance) -> Result<(), Failure> {
        let mut way_in = None;
        if entry > self.turn {
            self.play_to(entry - 1, allowance)?;
            allowance.spend(1)?;
            way_in = Some(self.step()?);
        }
        self.play_to(entry, allowance)?;
        let way_round = self.lap(period, allowance, |_, _| Ok(()))?;
        // Both turns end in the same state, so they are equal exactly if they began in the same state.
        require!(way_in != Some(way_round), LeastEntry, "the state of turn {} is already on the loop", entry - 1);
        Ok(())
    }
}
