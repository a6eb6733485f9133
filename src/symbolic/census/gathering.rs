//! The pickup as a type, so that the default rule's hot loops are compiled for it alone.

use crate::game::Pickup;

/// A pickup under which distinct cards move by who wins, whatever their ranks.
pub trait Gathering: Copy {
    fn pickup(self) -> Pickup;

    /// The seat whose card goes under first, when `winner` takes a card from each of `live` hands.
    #[inline(always)]
    fn first_seat(self, winner: usize, live: usize) -> usize {
        self.pickup().seats(winner, live).next().unwrap_or(0)
    }
}

/// The default pickup, known when compiling.
#[derive(Debug, Clone, Copy)]
pub struct WinnerFirst;

impl Gathering for WinnerFirst {
    #[inline(always)]
    fn pickup(self) -> Pickup {
        Pickup::Winner
    }

    /// The compiler cannot see that `winner` is below `live`, and would test it.
    #[inline(always)]
    fn first_seat(self, winner: usize, _: usize) -> usize {
        winner
    }
}

impl Gathering for Pickup {
    #[inline(always)]
    fn pickup(self) -> Pickup {
        self
    }
}
