//! What the pages of J. L. Huckstead's *Invariant* let a reader download: a ledger, or a recurrence certificate.
//!
//! Keys that hold prose, or a reader's notes, claim nothing that a replay can check and are skipped.

use num_bigint::BigUint;
use num_integer::Integer;
use serde::Deserialize;

use super::{Books, spaced};
use crate::check::claims::setting;
use crate::check::replay::Replay;
use crate::check::verdict::{each, require, well_formed};
use crate::check::{Allowance, Card, Failure, Hands, Rule, Verified, whole};

const ACE_OF_CLUBS: Card = Card::Playing(3);
const TWO_OF_CLUBS: Card = Card::Playing(7);

/// The archived page (v7.2) and the current one (`invariant-v2`) differ only in some keys.
#[derive(Deserialize)]
pub(in crate::check) struct Ledger {
    #[serde(rename = "null")]
    marker: Option<Card>,
    initial: Hands,
    events: Vec<Event>,
    #[serde(rename = "final")]
    end: Hands,
    escrow: Vec<Card>,
    #[serde(alias = "certificate")]
    snapshot: Snapshot,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Event {
    Play { turn: u64, drawn: Vec<Held>, winner: usize, returned: Vec<Card> },
    Forgive { turn: u64, cycle: Cycle, moved: Vec<Held>, bank: usize },
}

#[derive(Deserialize)]
struct Held {
    player: usize,
    card: Card,
}

#[derive(Deserialize)]
struct Cycle {
    entry: u64,
    repeat: u64,
    period: u64,
}

#[derive(Deserialize)]
struct Snapshot {
    turn: u64,
    status: Status,
    winner: Option<usize>,
    counts: Vec<usize>,
    bank: usize,
    interventions: usize,
    cycle: Option<Cycle>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Playing,
    Finished,
    Cycle,
    Draw,
}

impl Ledger {
    pub fn check(&self, allowance: &mut Allowance) -> Result<Verified, Failure> {
        let mut books = Books::new(&self.initial, Rule::default())?;
        if let Some(marker) = self.marker {
            require!(!self.initial.concat().contains(&marker), Account, "the marker {marker} is in a hand");
        }
        each("event", &self.events, |event| event.check(&mut books, allowance))?;
        self.snapshot.check(&books)?;
        require!(self.escrow == books.escrow, Escrow, "the escrow is not the cards given up, in their order");
        books.game.is_at(&self.end)?;
        let statement = format!("{} {}", setting(&self.initial, &Rule::default()), books.summary());
        Ok(Verified { kind: "published-ledger", statement })
    }
}

impl Event {
    fn check(&self, books: &mut Books, allowance: &mut Allowance) -> Result<(), Failure> {
        let (Self::Play { drawn: held, .. } | Self::Forgive { moved: held, .. }) = self;
        let fronts = books.fronts();
        let cards: Vec<Card> = fronts.iter().map(|&(_, card)| card).collect();
        let is_right = held.iter().map(|held| (held.player, held.card)).eq(fronts);
        require!(is_right, State, "the front cards at turn {} are {}, by player", books.game.turn, spaced(&cards));
        match self {
            Self::Play { turn, winner, returned, .. } => books.play((*turn, Some(*winner), returned), allowance),
            Self::Forgive { turn, cycle, bank, .. } => {
                cycle.check(books)?;
                books.forgive(*turn, &cards)?;
                require!(*bank == books.escrow.len(), Escrow, "the escrow holds {}, not {bank}", books.escrow.len());
                Ok(())
            }
        }
    }
}

impl Cycle {
    /// Requires that this is the lap that has just ended.
    fn check(&self, books: &Books) -> Result<(), Failure> {
        let (&Self { entry, repeat, period }, turn) = (self, books.game.turn);
        require!(repeat == turn, TurnCount, "the cycle closes at turn {repeat}, and the game is at turn {turn}");
        require!(entry.checked_add(period) == Some(repeat), TurnCount, "{entry} + {period} is not {repeat}");
        require!(
            books.last_seen() == Some(entry),
            Repeat,
            "the state of turn {turn} was not last seen at turn {entry}"
        );
        Ok(())
    }
}

impl Snapshot {
    fn check(&self, books: &Books) -> Result<(), Failure> {
        let (turn, sizes, fronts) = (books.game.turn, books.game.sizes(), books.fronts());
        require!(self.turn == turn, TurnCount, "the events end at turn {turn}, not {}", self.turn);
        require!(self.counts == sizes, Sizes, "the last hands have sizes {sizes:?}");
        let live = fronts.len();
        match self.status {
            Status::Playing => require!(live > 1, Playable, "the game has finished at turn {turn}"),
            Status::Finished => require!(live == 1, Finished, "{live} hands are live at turn {turn}"),
            Status::Cycle => require!(books.last_seen().is_some(), Repeat, "the state of turn {turn} is not a repeat"),
            Status::Draw => require!(live == 0, Drawn, "the game is not drawn at turn {turn}"),
        }
        let winner = (live == 1).then(|| fronts[0].0);
        let who = winner.map_or("nobody".into(), |winner| format!("player {winner}"));
        require!(self.winner == winner, Winner, "{who} has won at turn {turn}");
        let (bank, forgiven) = (books.escrow.len(), books.interventions);
        require!(self.bank == bank, Escrow, "the escrow holds {bank}, not {}", self.bank);
        require!(self.interventions == forgiven, Escrow, "the interventions number {forgiven}");
        self.cycle.iter().try_for_each(|cycle| cycle.check(books))
    }
}

/// A loop, with the record and the shuffle that dealt it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::check) struct Recurrence {
    #[serde(with = "whole")]
    decoded_integer: BigUint,
    marker: Card,
    permutation: Vec<usize>,
    initial_hands: Hands,
    cycle: Lap,
    intervention_history: Vec<serde::de::IgnoredAny>,
    outcome: String,
    accounting: Accounting,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Lap {
    entry_turn: u64,
    repeat_turn: u64,
    period: u64,
    /// The number of interventions before it.
    phase_id: usize,
    entry_state: Hands,
    repeat_state: Hands,
}

#[derive(Deserialize, PartialEq)]
struct Accounting {
    circulating: usize,
    escrow: usize,
    marker: usize,
    total: usize,
}

impl Recurrence {
    pub fn check(&self, allowance: &mut Allowance) -> Result<Verified, Failure> {
        let Lap { entry_turn: entry, repeat_turn: repeat, period, phase_id, .. } = self.cycle;
        well_formed!(
            self.intervention_history.is_empty() && phase_id == 0,
            "a recurrence certificate is read only if no repeat was forgiven; verify the game's ledger instead"
        );
        require!(self.outcome == "cycle", Repeat, "the outcome of a recurrence is \"cycle\"");
        require!(self.deal()? == self.initial_hands, Seed, "the record and the permutation give another deal");
        let whole = Accounting { circulating: 51, escrow: 0, marker: 1, total: 52 };
        require!(self.accounting == whole, Account, "the account is 51 circulating + 0 in escrow + 1 marker = 52");
        require!(entry.checked_add(period) == Some(repeat), TurnCount, "{entry} + {period} is not {repeat}");
        let mut game = Replay::new(&self.initial_hands, Rule::default())?;
        game.play_to(entry, allowance)?;
        game.is_at(&self.cycle.entry_state)?;
        game.lap(period, allowance, |_, _| Ok(()))?;
        game.is_at(&self.cycle.repeat_state)?;
        let statement = format!(
            "The record {} and the permutation give the deal. From turn {entry} its game repeats every {period} turns.",
            self.decoded_integer
        );
        Ok(Verified { kind: "published-recurrence", statement })
    }

    /// The record is the rank of an order of the 51 cards other than 2♣, among all their orders as in a
    /// dictionary. The permutation shuffles that order, and the result is dealt round robin.
    fn deal(&self) -> Result<Hands, Failure> {
        well_formed!([TWO_OF_CLUBS, ACE_OF_CLUBS].contains(&self.marker), "the marker is 2C or AC");
        let mut unused: Vec<Card> = (0..52).map(Card::Playing).filter(|&card| card != TWO_OF_CLUBS).collect();
        let (mut rest, mut digits) = (self.decoded_integer.clone(), Vec::new());
        for base in 1..=unused.len() {
            let (quotient, digit) = rest.div_rem(&base.into());
            digits.push(usize::try_from(digit).expect("a digit is below its base"));
            rest = quotient;
        }
        require!(rest == BigUint::ZERO, Seed, "the record is too large to be the rank of an order of 51 cards");
        let cards = digits.into_iter().rev().map(|digit| unused.remove(digit));
        let deck: Vec<Card> = cards.map(|card| if card == self.marker { TWO_OF_CLUBS } else { card }).collect();
        let mut places = self.permutation.clone();
        places.sort_unstable();
        require!(places.into_iter().eq(0..deck.len()), Seed, "the permutation is not of the numbers 0 to 50");
        Ok((0..3).map(|seat| self.permutation[seat..].iter().step_by(3).map(|&place| deck[place]).collect()).collect())
    }
}
