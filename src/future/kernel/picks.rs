//! The byte shuffles that gather what a hand has won. They are all that the kernel knows of a pickup
//! order, and each is worked out from [`Pickup::gather`] when it is first needed.

use std::sync::OnceLock;

use super::tapes::WIDTH;
use crate::game::{MAX_PLAYERS, Pickup};

/// Two hands have the most rows: one for each hand and each set of eight turns.
const ROWS: usize = 2 << 8;

/// The bytes that one turn's packet takes in a vector.
#[inline]
pub(super) const fn slot(hands: usize) -> usize {
    hands.next_power_of_two()
}

/// For each hand and each set of turns that it wins among those in one vector, the shuffle that gathers
/// the packets won. The last hand's rows go by the turns that it loses, as `winners` gives them.
#[repr(align(64))]
pub(super) struct Picks([[u8; WIDTH]; ROWS]);

impl Picks {
    pub(super) fn new(pickup: Pickup, hands: usize) -> Self {
        let (turns, mut rows) = (WIDTH / slot(hands), [[0; _]; _]);
        for (number, row) in rows.iter_mut().enumerate().take(hands << turns) {
            let (winner, mut filled) = (number >> turns, 0);
            for turn in (0..turns).filter(|turn| (number >> turn & 1 == 1) != (winner == hands - 1)) {
                pickup.gather(winner, &[1; MAX_PLAYERS][..hands], |hand, _| {
                    (row[filled], filled) = ((turn * slot(hands) + hand) as u8, filled + 1);
                });
            }
        }
        Self(rows)
    }

    #[inline(always)]
    pub(super) fn row(&self, number: usize) -> &[u8; WIDTH] {
        &self.0[number]
    }
}

/// For each winner of a war between two hands, and each height of their stacks less one, the shuffle that
/// gathers the pot from a vector of each hand's cards.
#[repr(align(64))]
pub(super) struct Pots(pub(super) [[[u8; 2 * WIDTH]; WIDTH]; 2]);

impl Pots {
    fn new(pickup: Pickup) -> Self {
        let row = |winner, last: usize| {
            let (mut row, mut filled) = ([0; _], 0);
            pickup.gather(winner, &[last as u8 + 1; 2], |hand, layer| {
                (row[filled], filled) = ((hand * WIDTH + layer) as u8, filled + 1);
            });
            row
        };
        Self([0, 1].map(|winner| std::array::from_fn(|last| row(winner, last))))
    }
}

/// The shuffles of one pickup.
#[derive(Clone, Copy, Default)]
pub(super) struct Tables(pub(super) Pickup);

impl Tables {
    #[inline]
    pub(super) fn picks(self, hands: usize) -> &'static Picks {
        static ALL: [[OnceLock<Box<Picks>>; MAX_PLAYERS + 1]; Pickup::ALL.len()] =
            [const { [const { OnceLock::new() }; _] }; _];
        ALL[self.0 as usize][hands].get_or_init(|| Box::new(Picks::new(self.0, hands)))
    }

    pub(super) fn pots(self) -> &'static Pots {
        static ALL: [OnceLock<Box<Pots>>; Pickup::ALL.len()] = [const { OnceLock::new() }; _];
        ALL[self.0 as usize].get_or_init(|| Box::new(Pots::new(self.0)))
    }
}
