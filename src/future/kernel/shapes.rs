//! Every turn of a small game as a byte shuffle.
//!
//! With the hands laid end to end, a turn moves the cards by a permutation that depends only on the
//! winner and on the *shape*: the sizes of the hands. A small table has few enough shapes to list.

use rustc_hash::FxHashMap;

use super::packed::Seating;
use crate::game::{MAX_PLAYERS, Pickup, Table};

/// The seats that fit 16 bytes, at two bytes each.
pub(super) const SEATS: usize = 8;

/// The turns that can follow one shape. An empty seat stands in for a live one.
#[repr(C, align(64))]
pub(super) struct Moves<const N: usize> {
    /// For each winner, the place that each card comes from.
    pub(super) picks: [[u8; N]; SEATS],
    /// The place of each seat's front card, twice over.
    pub(super) fronts: [u8; N],
    /// For each winner, the number of the next shape.
    pub(super) next: [u16; SEATS],
    pub(super) seating: Seating,
    pub(super) first_out: Option<u8>,
    /// Whether too few hands are left. Then no move changes anything.
    pub(super) is_exit: bool,
}

/// A shape also remembers the first seat out, so that a game need not.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape {
    sizes: [u8; MAX_PLAYERS],
    first_out: Option<u8>,
}

impl Shape {
    fn start(&self, seat: usize) -> u8 {
        self.sizes[..seat].iter().sum()
    }

    /// The next shape if `winner` wins. Writes the place that each card comes from.
    fn turn(self, winner: usize, pick: &mut [u8]) -> Self {
        let is_live = |&seat: &usize| self.sizes[seat] > 0;
        let packet = Pickup::Winner.seats(winner, MAX_PLAYERS).filter(is_live).map(|seat| self.start(seat));
        let (mut after, mut filled) = (self, 0);
        for seat in (0..MAX_PLAYERS).filter(is_live) {
            after.sizes[seat] = 0;
            for place in (self.start(seat) + 1..self.start(seat + 1)).chain(packet.clone().filter(|_| seat == winner)) {
                (pick[filled], filled) = (place, filled + 1);
                after.sizes[seat] += 1;
            }
            after.first_out = after.first_out.or((after.sizes[seat] == 0).then_some(seat as u8));
        }
        after
    }
}

/// The moves of each shape that a deal can reach until at most `fewest` hands are left. The deal's come first.
pub(super) fn list<const N: usize>(table: Table, fewest: usize) -> Vec<Moves<N>> {
    let mut shapes = vec![Shape { sizes: table.dealt_sizes(), first_out: None }];
    let (mut numbers, mut all) = (FxHashMap::from_iter([(shapes[0], 0)]), Vec::new());
    let stay = std::array::from_fn(|place| place as u8);
    while let Some(&shape) = shapes.get(all.len()) {
        let seating = Seating::new(shape.sizes);
        let is_exit = usize::from(seating.live) <= fewest;
        let mut moves =
            Moves { picks: [stay; _], fronts: stay, next: [0; _], seating, first_out: shape.first_out, is_exit };
        for (seat, pick) in moves.picks.iter_mut().enumerate() {
            let winner = if shape.sizes.get(seat) > Some(&0) { seat } else { usize::from(seating.seats[0]) };
            moves.fronts[2 * seat..][..2].fill(shape.start(winner));
            let after = if is_exit { shape } else { shape.turn(winner, pick) };
            moves.next[seat] = *numbers.entry(after).or_insert_with(|| {
                shapes.push(after);
                u16::try_from(shapes.len() - 1).expect("a tiny table has fewer shapes")
            });
        }
        all.push(moves);
    }
    all
}
