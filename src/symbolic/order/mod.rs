//! A partial order, kept transitively closed: each element has the set of all that it beats.
//!
//! A comparison is then one bit test, and a new relation is one pass over the rows with no branch,
//! which compiles to a few vector instructions. A search copies the order where it branches.

mod set;
mod ties;

pub use set::{Set, Wide};
pub(crate) use ties::{Raise, TiedOrder};

use crate::game::Card;

/// Up to this width a pass covers all rows, used or not: a fixed length unrolls, which gains more
/// than the unused rows cost.
const UNROLLED_WIDTH: usize = 32;

/// A strict partial order on the elements 0 to `len` − 1.
///
/// The set type is the width: `u16`, `u32`, `u64`, `u128` or [`Wide`]. Narrower is faster.
///
/// ```
/// use sedaps::symbolic::Order;
///
/// let mut order = Order::<u16>::new(3);
/// assert!(order.try_add(0, 1) && order.try_add(1, 2));
/// assert!(order.beats(0, 2));
/// assert!(!order.try_add(2, 0));
/// assert_eq!(order.numbering(), [2, 1, 0]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Order<S: Set> {
    below: S::Rows,
    len: usize,
}

impl<S: Set> Order<S> {
    /// `len` elements, of which none beats another.
    ///
    /// # Panics
    /// If `len` is more than the width.
    pub fn new(len: usize) -> Self {
        assert!(len <= S::WIDTH, "{len} elements in an order of width {}", S::WIDTH);
        Self { below: S::EMPTY_ROWS, len }
    }

    /// For each element, the set that it beats.
    #[inline(always)]
    pub fn rows(&self) -> &[S] {
        &self.below.as_ref()[..self.len]
    }

    #[inline(always)]
    fn rows_in_a_pass(&self) -> usize {
        if S::WIDTH <= UNROLLED_WIDTH { S::WIDTH } else { self.len }
    }

    /// Becomes a copy of `other`. For a wide order this is cheaper than assigning.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        let rows = other.rows_in_a_pass();
        self.below.as_mut()[..rows].copy_from_slice(&other.below.as_ref()[..rows]);
        if S::WIDTH > UNROLLED_WIDTH && self.len > rows {
            self.below.as_mut()[rows..self.len].fill(S::EMPTY);
        }
        self.len = other.len;
    }

    /// The elements that `element` beats.
    #[inline(always)]
    pub fn below(&self, element: usize) -> S {
        // The remainder changes nothing, and spares the bounds check.
        self.below.as_ref()[element % S::WIDTH]
    }

    /// The elements that beat `element`.
    #[inline]
    pub fn above(&self, element: usize) -> S {
        let rows = self.rows().iter().enumerate();
        rows.fold(S::EMPTY, |above, (other, row)| above | if row.has(element) { S::of(other) } else { S::EMPTY })
    }

    /// The elements that something beats.
    #[inline(always)]
    pub fn beaten(&self) -> S {
        self.below.as_ref()[..self.rows_in_a_pass()].iter().fold(S::EMPTY, |beaten, &row| beaten | row)
    }

    /// The number of pairs in which one element beats the other.
    pub fn relations(&self) -> usize {
        self.rows().iter().map(|row| row.len()).sum()
    }

    /// Whether `high` is known to beat `low`.
    #[inline(always)]
    pub fn beats(&self, high: usize, low: usize) -> bool {
        self.below(high).has(low)
    }

    /// `element` and all that it beats.
    #[inline(always)]
    pub fn down_set(&self, element: usize) -> S {
        self.below(element) | S::of(element)
    }

    /// Makes `high` beat all of `lows`, a union of [down-sets](Self::down_set) without `high`.
    #[inline(always)]
    pub fn add_down_set(&mut self, high: usize, lows: S) {
        debug_assert!(!lows.has(high), "{high} cannot beat itself");
        let own = self.below(high) | lows;
        let (rows, high_set) = (self.rows_in_a_pass(), S::of(high));
        for (element, row) in self.below.as_mut()[..rows].iter_mut().enumerate() {
            // A narrow order takes its own row in the same pass: a store of one row would stall the next pass.
            let itself = if S::WIDTH <= UNROLLED_WIDTH { S::of(element) } else { S::EMPTY };
            *row = *row | if (*row | itself).meets(high_set) { lows } else { S::EMPTY };
        }
        if S::WIDTH > UNROLLED_WIDTH {
            self.below.as_mut()[high] = own;
        }
    }

    /// Makes `high` beat `low`, which must be another element and must not beat it.
    #[inline(always)]
    pub fn add(&mut self, high: usize, low: usize) {
        self.add_down_set(high, self.down_set(low));
    }

    /// Makes `high` beat `low`. If that would close a cycle, changes nothing and returns false.
    #[inline(always)]
    #[must_use]
    pub fn try_add(&mut self, high: usize, low: usize) -> bool {
        let lows = self.down_set(low);
        let possible = !lows.has(high);
        if possible {
            self.add_down_set(high, lows);
        }
        possible
    }

    /// A strength for each element, from 0 up, that agrees with the order.
    pub fn numbering(&self) -> Vec<Card> {
        // An element beats more elements than any that it beats.
        let mut rising: Vec<_> = (0..self.len).collect();
        rising.sort_by_key(|&element| self.below(element).len());
        let mut strengths = vec![0; self.len];
        for (strength, element) in (0..=Card::MAX).zip(rising) {
            strengths[element] = strength;
        }
        strengths
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Applies the steps to an order and to a plain matrix, closed by Warshall's method.
    fn agrees_with_a_matrix<S: Set>(steps: &[(usize, usize)]) {
        // Twelve elements, spread over the whole width.
        let place = |element: usize| element * (S::WIDTH - 1) / 11;
        let mut order = Order::<S>::new(S::WIDTH);
        let mut matrix = [[false; 12]; 12];
        let pairs = || (0..12).flat_map(|a| (0..12).map(move |b| (a, b)));
        for &(a, b) in steps {
            let mut next = matrix;
            next[a][b] = true;
            for via in 0..12 {
                pairs().for_each(|(high, low)| next[high][low] |= next[high][via] && next[via][low]);
            }
            let possible = !next[a][a];
            let done = order.try_add(place(a), place(b));
            assert_eq!(done, possible);
            if possible {
                matrix = next;
            }
        }
        let mut copy = Order::new(0);
        copy.copy_from(&order);
        assert_eq!(copy, order);
        let strengths = order.numbering();
        for (high, low) in pairs() {
            assert_eq!(order.beats(place(high), place(low)), matrix[high][low]);
            assert_eq!(order.above(place(low)).has(place(high)), matrix[high][low]);
            assert_eq!(order.beaten().has(place(low)), matrix.iter().any(|row| row[low]));
            assert!(!matrix[high][low] || strengths[place(high)] > strengths[place(low)]);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_width_agrees_with_a_matrix(
            steps in prop::collection::vec((0..12usize, 0..12usize), 0..30),
        ) {
            agrees_with_a_matrix::<u16>(&steps);
            agrees_with_a_matrix::<u32>(&steps);
            agrees_with_a_matrix::<u64>(&steps);
            agrees_with_a_matrix::<u128>(&steps);
            agrees_with_a_matrix::<Wide>(&steps);
        }
    }
}
