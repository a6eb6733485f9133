//! An order in which elements can be tied, so that they count as one from then on.
//!
//! Each row of an [`Order`] gains its own element. Two elements are then tied when each row holds
//! the other, and a later relation to one reaches both with no further bookkeeping.

use super::{Order, Set, UNROLLED_WIDTH};

/// The rows of a wide order that one step of a pass covers: a vector of 64-bit rows.
const CHUNK: usize = 4;

/// A change to a [`TiedOrder`]: whatever is at least one of `highs` is at least all of `lows`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Raise<S> {
    pub highs: S,
    /// A union of down-sets.
    pub lows: S,
}

impl<S: Set> Raise<S> {
    /// The change that ties `a` and `b`, given their down-sets, unless one beats the other.
    #[inline(always)]
    pub fn tie((a, below_a): (usize, S), (b, below_b): (usize, S)) -> Option<Self> {
        (below_a.has(b) == below_b.has(a)).then(|| Self { highs: S::of(a) | S::of(b), lows: below_a | below_b })
    }

    /// The down-set `set` after `raises`, in turn.
    #[inline(always)]
    pub fn apply(raises: &[Self], mut set: S) -> S {
        for raise in raises {
            set = set | if set.meets(raise.highs) { raise.lows } else { S::EMPTY };
        }
        set
    }
}

/// An [`Order`] with ties.
#[derive(Debug, Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct TiedOrder<S: Set>(Order<S>);

impl<S: Set> TiedOrder<S> {
    /// `order`, with nothing tied yet.
    pub fn new(mut order: Order<S>) -> Self {
        for (element, row) in order.below.as_mut()[..order.len].iter_mut().enumerate() {
            *row = *row | S::of(element);
        }
        Self(order)
    }

    /// `element`, all that is tied with it, and all that it beats.
    #[inline(always)]
    pub fn down_set(&self, element: usize) -> S {
        self.0.below(element)
    }

    /// Applies one change in place.
    #[inline(always)]
    pub fn raise(&mut self, raise: Raise<S>) {
        self.0.below.as_mut().iter_mut().for_each(|row| *row = Raise::apply(&[raise], *row));
    }

    /// Becomes `source` after `raises`, in one pass.
    #[inline(always)]
    pub fn raise_from(&mut self, source: &Self, raises: &[Raise<S>]) {
        self.0.len = source.0.len;
        let chunks = if S::WIDTH <= UNROLLED_WIDTH { S::WIDTH / CHUNK } else { source.0.len.div_ceil(CHUNK) };
        let old = source.0.below.as_ref().as_chunks::<CHUNK>().0;
        for (index, (rows, old)) in self.0.below.as_mut().as_chunks_mut::<CHUNK>().0.iter_mut().zip(old).enumerate() {
            // An exit from a loop of fixed length keeps the compiler from vectorising across chunks.
            if index >= chunks {
                break;
            }
            let mut chunk = *old;
            for row in &mut chunk {
                *row = Raise::apply(raises, *row);
            }
            *rows = chunk;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relation_to_one_of_two_tied_elements_reaches_both() {
        let mut strict = Order::<u64>::new(40);
        strict.add(39, 5);
        let mut order = TiedOrder::new(strict);
        let tie = |order: &TiedOrder<u64>, a, b| Raise::tie((a, order.down_set(a)), (b, order.down_set(b)));
        let raises = [tie(&order, 5, 20).unwrap(), Raise { highs: Set::of(20), lows: order.down_set(7) }];
        order.raise_from(&order.clone(), &raises);
        assert!(order.down_set(39).elements().eq([5, 7, 20, 39]) && order.down_set(5) == order.down_set(20));
        assert!(tie(&order, 5, 20).is_some() && tie(&order, 5, 7).is_none() && tie(&order, 20, 39).is_none());
    }
}
