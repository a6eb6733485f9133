//! One turn as a person would tell it.

use super::Card;
use super::play::Seats;

/// What happened on one turn.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Story {
    /// Each round of laying cards and comparing them. All but the first are the wars.
    pub bouts: Vec<Vec<Stake>>,
    /// The seats that shuffled their side pile and took it up.
    pub reshuffled: Vec<usize>,
    /// The seat that took the pot, or `None` in a draw.
    pub winner: Option<usize>,
    /// The pot, in the order that it went under the winner's hand.
    pub packet: Vec<Card>,
}

/// What one contender laid in one bout.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Stake {
    /// The contender.
    pub seat: usize,
    /// The cards laid face down.
    pub down: Vec<Card>,
    /// The card turned up, unless the bout ended before any were compared.
    pub up: Option<Card>,
    /// Whether they needed a card and had none.
    pub ran_out: bool,
}

/// What the plain engine reports as it plays.
pub(super) enum Event<'a> {
    Bout(Seats),
    Reshuffled(usize),
    Laid(usize, Card),
    RanOut(Seats),
    Compared(Seats),
    Took(usize, &'a [Card]),
}

impl Story {
    pub(super) fn note(&mut self, event: Event) {
        match event {
            Event::Bout(seats) => self.bouts.push(seats.map(|seat| Stake { seat, ..Stake::default() }).collect()),
            Event::Reshuffled(seat) => self.reshuffled.push(seat),
            Event::Laid(seat, card) => self.stake(seat).down.push(card),
            Event::RanOut(seats) => seats.for_each(|seat| self.stake(seat).ran_out = true),
            Event::Compared(seats) => {
                for seat in seats {
                    let stake = self.stake(seat);
                    stake.up = stake.down.pop();
                }
            }
            Event::Took(winner, pot) => (self.winner, self.packet) = (Some(winner), pot.to_vec()),
        }
    }

    fn stake(&mut self, seat: usize) -> &mut Stake {
        let mut bout = self.bouts.last_mut().into_iter().flatten();
        bout.find(|stake| stake.seat == seat).expect("only a contender lays cards")
    }
}
