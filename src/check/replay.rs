//! A game being replayed, with the checks that every kind of claim shares.

use num_bigint::BigUint;
use num_integer::Integer;

use super::card::Value;
use super::rings;
use super::table::{Hand, MAX_CARDS, MAX_PLAYERS, Table, Turn};
use super::turn::Played;
use super::verdict::{require, well_formed};
use super::{Allowance, Card, Failure, Hands, Obligation, Rule};

/// A period longer than this is first tried by the argument on rings, which is quicker than playing it.
const LONG_PERIOD: u64 = 1 << 20;

#[derive(Clone)]
pub(super) struct Replay {
    pub rule: Rule,
    /// A card of each strength, weakest first. Where suits do not count, it stands for its whole rank.
    names: Vec<Card>,
    pub table: Table,
    /// The number of turns played.
    pub turn: u64,
    /// The ties for the highest card so far.
    pub wars: u64,
    /// The height of each turn's tallest stack, summed.
    pub laid: u64,
}

impl Replay {
    /// Turn 0 of the game from `start`, if that is a position.
    pub fn new(start: &Hands, rule: Rule) -> Result<Self, Failure> {
        let (players, cards) = (start.len(), start.iter().map(Vec::len).sum());
        well_formed!((2..=MAX_PLAYERS).contains(&players), "a position has 2 to {MAX_PLAYERS} hands, not {players}");
        well_formed!((1..=MAX_CARDS).contains(&cards), "a position has 1 to {MAX_CARDS} cards, not {cards}");
        let value = |card: &Card| card.value(&rule);
        let mut names = start.concat();
        names.sort_by_key(value);
        for card in names.iter().filter(|_| rule.war.is_none()) {
            well_formed!(!matches!(card, Card::Rank(_)), "\"{card}\" has no suit, and the rule has no wars");
        }
        for [card, next] in names.array_windows() {
            well_formed!(card != next || rule.war.is_some(), "a position holds {card} twice, and the rule has no wars");
            let mixed = matches!((value(card), value(next)), (Value::Number(_), Value::Playing { .. }));
            well_formed!(!mixed, "a position mixes the number {card} with the playing card {next}");
        }
        names.dedup_by_key(|card| value(card));
        let strength = |card: &Card| {
            let lower = names.partition_point(|other| value(other) < value(card));
            (if rule.low_wins { names.len() - 1 - lower } else { lower }) as u8
        };
        let table = Table::new(start.iter().map(|hand| hand.iter().map(strength)));
        if rule.low_wins {
            names.reverse();
        }
        Ok(Self { rule, names, table, turn: 0, wars: 0, laid: 0 })
    }

    /// The values of all the cards in play, in order.
    pub fn deck(&self) -> Vec<Value> {
        let mut deck: Vec<Value> = self.hands().concat().iter().map(|card| card.value(&self.rule)).collect();
        deck.sort_unstable();
        deck
    }

    pub fn sizes(&self) -> Vec<usize> {
        self.table.hands.iter().map(Hand::len).collect()
    }

    /// The hands as the certificate spells them.
    pub fn hands(&self) -> Hands {
        let spell = |hand: &Hand| hand.cards().map(|card| self.name(card)).collect();
        self.table.hands.iter().map(spell).collect()
    }

    pub fn name(&self, strength: u8) -> Card {
        self.names[usize::from(strength)]
    }

    pub fn is_drawn(&self) -> bool {
        self.table.live().next().is_none()
    }

    /// Plays a turn that has been paid for.
    #[inline]
    pub fn step(&mut self) -> Result<Played, Failure> {
        let Some(played) = self.table.play(&self.rule) else {
            let reason = format!("the game has already finished at turn {}", self.turn);
            return Err(Failure::False { obligation: Obligation::Playable, reason });
        };
        well_formed!(self.turn < u64::MAX, "the game runs past turn 2^64");
        self.turn += 1;
        self.wars += u64::from(played.ties);
        self.laid += u64::from(played.tallest);
        Ok(played)
    }

    /// Plays a turn under a rule that moves cards as the default does. Returns the place of the state
    /// before it among the sorted predecessors of the state after it, and their number.
    pub fn step_and_place(&mut self) -> Result<(usize, usize), Failure> {
        let seats = self.table.live_bits();
        let winner = self.step()?.winner.expect("only a war can be drawn");
        Ok(self.table.place_of(Turn { winner, seats }))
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
        self.table.forgive().map(|card| self.names[usize::from(card)]).collect()
    }

    /// Requires that the hands are `stated`. Where suits do not count, only ranks are compared.
    pub fn is_at(&self, stated: &Hands) -> Result<(), Failure> {
        let (turn, hands) = (self.turn, self.hands());
        require!(!self.is_drawn(), State, "the game is drawn at turn {turn}");
        require!(stated.len() == hands.len(), State, "the game has {} hands, not {}", hands.len(), stated.len());
        for (player, (hand, stated)) in (1..).zip(hands.iter().zip(stated)) {
            let (held, said) = (hand.len(), stated.len());
            require!(held == said, State, "at turn {turn} player {player} holds {held} cards, not {said}");
            for (place, (card, said)) in (1..).zip(hand.iter().zip(stated)) {
                let same = card.value(&self.rule) == said.value(&self.rule);
                require!(same, State, "at turn {turn} card {place} of player {player} is {card}, not {said}");
            }
        }
        Ok(())
    }

    /// Requires that the hands have the sizes of a round-robin deal.
    pub fn is_fair_deal(&self) -> Result<(), Failure> {
        let sizes = self.sizes();
        let fair = fair_sizes(sizes.len(), sizes.iter().sum());
        require!(sizes == fair, FairDeal, "the deal has hands of {sizes:?}, and a fair deal has {fair:?}");
        Ok(())
    }

    /// Plays one lap, and requires that the present state first comes back after `period` turns.
    /// `watch` sees each turn and the state after it.
    pub fn lap(
        &mut self,
        period: u64,
        allowance: &mut Allowance,
        mut watch: impl FnMut(Played, &Self) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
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
                return Ok(());
            }
        }
        let reason = format!("the state of turn {entry} does not come back after {period} turns");
        Err(Failure::False { obligation: Obligation::Repeat, reason })
    }

    /// If the argument on rings decides a long period, requires that it is `period`, and returns the
    /// length of the word of winners. No turn is played.
    pub fn lap_by_rings(&self, period: u64, allowance: &mut Allowance) -> Result<Option<u64>, Failure> {
        let is_worth_trying = period > LONG_PERIOD && rings::applies_to(&self.rule);
        let endless = is_worth_trying.then(|| rings::endless(&self.table, &self.rule, allowance)).transpose()?;
        let Some(rings::Endless { word, period: least }) = endless.flatten() else { return Ok(None) };
        let (entry, stated) = (self.turn, BigUint::from(period));
        let reason = format!("the state of turn {entry} first comes back after {least} turns, not {period}");
        require!(stated.is_multiple_of(&least), Repeat, "{reason}");
        require!(stated == least, LeastPeriod, "{reason}");
        Ok(Some(word))
    }

    /// Requires that play from here first repeats a state at `entry + period`, and stops there.
    pub fn first_repeat(&mut self, entry: u64, period: u64, allowance: &mut Allowance) -> Result<(), Failure> {
        let mut before_entry = None;
        if entry > self.turn {
            self.play_to(entry - 1, allowance)?;
            before_entry = Some(self.table.clone());
        }
        self.play_to(entry, allowance)?;
        if self.lap_by_rings(period, allowance)?.is_some() {
            // If the state before the entry is on the loop, the same argument holds from there.
            let earlier = before_entry.map(|table| rings::endless(&table, &self.rule, allowance)).transpose()?;
            require!(earlier.flatten().is_none(), LeastEntry, "the state of turn {} is already on the loop", entry - 1);
            well_formed!(entry.checked_add(period).is_some(), "the loop closes after turn 2^64");
            self.turn += period;
            return Ok(());
        }
        // If the state before the entry is on the loop, it is the last state of the lap.
        let is_before_entry = |game: &Self| before_entry.as_ref() == Some(&game.table);
        let mut is_late = period == 1 && is_before_entry(self);
        self.lap(period, allowance, |_, now| {
            is_late |= now.turn - entry + 1 == period && is_before_entry(now);
            Ok(())
        })?;
        require!(!is_late, LeastEntry, "the state of turn {} is already on the loop", entry - 1);
        Ok(())
    }
}

/// The sizes of the hands when `cards` are dealt one at a time, starting with the first player.
pub(super) fn fair_sizes(players: usize, cards: usize) -> Vec<usize> {
    (0..players).map(|seat| (seat..cards).step_by(players).len()).collect()
}
