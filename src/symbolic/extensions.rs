//! How many numberings of the cards agree with an order: its linear extensions.
//!
//! A *down-set* is a set of cards that can hold the lowest values. A numbering is a chain of them,
//! each one card larger than the last. If a is above b and c, the chains are {b}, {b, c}, {a, b, c}
//! and {c}, {b, c}, {a, b, c}, so there are two numberings.
//!
//! The count is thus a sum over the lattice of down-sets, and the orders of neighbouring branches
//! share most of that lattice. So a batch of orders walks it once, one order to a vector lane, and
//! each set remembers the lanes in which it is a down-set. The walk comes from both ends and meets in
//! the middle, which keeps the partial counts within 32-bit lanes.

use std::array::from_fn;

use fearless_simd::{Simd, dispatch, mask32x8, prelude::*, u32x8};

use super::{Order, Set};
use crate::future::Backend;

/// The most elements of an order that is counted: halves of 12 and 13.
pub const MAX_COUNTED: usize = 25;
/// The orders in a batch: one for each bit of a lane set.
pub const BATCH: usize = 32;

/// The ways to place 13 unrelated elements. It is the one partial count that passes 32 bits: with
/// any relation there are at most half as many. So a lane that saturates holds exactly this.
const SATURATED: u64 = 6_227_020_800;

/// For each element y, and each x, the lanes in which x must wait until y is placed. `N` is a
/// multiple of 8, and no less than the number of elements.
type Waiting<const N: usize> = [[u32; N]; N];

/// The elements whose [`Waiting`] rows are combined in advance. More is fewer look-ups for each
/// set, and a larger table to build for each batch.
const GROUP: usize = 4;

/// Counts the linear extensions of orders. It keeps its buffers from batch to batch.
///
/// ```
/// use sedaps::symbolic::{ExtensionCounter, Order};
///
/// let free = Order::new(4);
/// let mut pair = free;
/// pair.add(0, 1);
/// assert_eq!(ExtensionCounter::default().count(&[free, pair])[..3], [24, 12, 0]);
/// ```
#[derive(Default)]
pub struct ExtensionCounter {
    backend: Backend,
    from_below: Layer,
    from_above: Layer,
    spare: Layer,
    work: u64,
}

impl ExtensionCounter {
    /// The count for each order, and then zeros.
    ///
    /// # Panics
    /// If there are more than [`BATCH`] orders, or their numbers of elements differ or pass [`MAX_COUNTED`].
    pub fn count(&mut self, orders: &[Order<u32>]) -> [u128; BATCH] {
        let Some(elements) = orders.first().map(|order| order.rows().len()) else { return [0; BATCH] };
        assert!(orders.len() <= BATCH && elements <= MAX_COUNTED);
        assert!(orders.iter().all(|order| order.rows().len() == elements));
        dispatch!(self.backend.level, simd => match elements {
            ..=24 => self.count_with::<_, 24>(simd, orders, elements),
            _ => self.count_with::<_, 32>(simd, orders, elements),
        })
    }

    /// The down-sets visited so far, as a measure of cost.
    pub fn work(&self) -> u64 {
        self.work
    }

    #[inline(always)]
    fn count_with<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        orders: &[Order<u32>],
        elements: usize,
    ) -> [u128; BATCH] {
        let mut on_higher = [[0; N]; N];
        let mut on_lower = on_higher;
        for high in 0..elements {
            let rows: [u32; BATCH] = from_fn(|lane| orders.get(lane).map_or(0, |order| order.below(high)));
            for low in 0..elements {
                let lanes = !zeros(simd, &rows, 1 << low);
                (on_higher[high][low], on_lower[low][high]) = (lanes, lanes);
            }
        }
        let (all, lanes) = (u32::first(elements), u32::first(orders.len()));
        let halves =
            [(&mut self.from_below, &on_lower, elements / 2), (&mut self.from_above, &on_higher, elements.div_ceil(2))];
        for (layer, waiting, steps) in halves {
            let blockers = Blockers::new(waiting);
            layer.start(lanes);
            for _ in 0..steps {
                self.work += layer.len as u64;
                self.spare.grow_from(simd, layer, &blockers, all);
                std::mem::swap(layer, &mut self.spare);
            }
        }
        self.join::<S, N>(simd, all)
    }

    /// Sums the ways to reach each middle set from below times the ways from above.
    #[inline(always)]
    fn join<S: Simd, const N: usize>(&self, simd: S, all: u32) -> [u128; BATCH] {
        // A sum can pass 64 bits, so the two halves of the products are summed apart.
        let (mut lows, mut highs) = ([0u64; BATCH], [0u64; BATCH]);
        for (place, &(set, lanes)) in self.from_below.sets[..self.from_below.len].iter().enumerate() {
            let below = self.from_below.ways[place].within(simd, lanes);
            let above = &self.from_above.ways[self.from_above.probe(all & !set).1];
            for lane in 0..BATCH {
                let above = if N > 24 && above.0[lane] == u32::MAX { SATURATED } else { above.0[lane].into() };
                let product = u64::from(below.0[lane]) * above;
                lows[lane] += product & u64::from(u32::MAX);
                highs[lane] += product >> u32::BITS;
            }
        }
        from_fn(|lane| u128::from(lows[lane]) + (u128::from(highs[lane]) << u32::BITS))
    }
}

/// The places of the `words` that have none of `bits`.
#[inline(always)]
fn zeros<S: Simd, const N: usize>(simd: S, words: &[u32; N], bits: u32) -> u32 {
    let mut places = 0;
    for (index, eight) in words.as_chunks::<8>().0.iter().enumerate() {
        places |= ((u32x8::load_array_ref(simd, eight) & bits).simd_eq(0).to_bitmask() as u32) << (8 * index);
    }
    places
}

/// For each group of elements and each subset of it still to be placed, the lanes in which each
/// element must wait.
struct Blockers<const N: usize>([[[u32; N]; 1 << GROUP]; MAX_COUNTED.div_ceil(GROUP)]);

impl<const N: usize> Blockers<N> {
    #[inline(always)]
    fn new(waiting: &Waiting<N>) -> Self {
        let mut blockers = Self([[[0; _]; _]; _]);
        for (table, rows) in blockers.0.iter_mut().zip(waiting.as_chunks::<GROUP>().0) {
            for subset in 1..table.len() {
                let (rest, row) = (table[subset & (subset - 1)], &rows[subset.trailing_zeros() as usize]);
                for element in 0..N {
                    table[subset][element] = rest[element] | row[element];
                }
            }
        }
        blockers
    }

    /// For each element, those of `lanes` in which it waits on nothing in `unplaced`.
    #[inline(always)]
    fn ready<S: Simd>(&self, simd: S, unplaced: u32, lanes: u32) -> [u32; N] {
        let mut ready = [0; N];
        for (index, eight) in ready.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let mut blocked = u32x8::splat(simd, !lanes);
            for (group, table) in self.0.iter().take(N / GROUP).enumerate() {
                let row = &table[(unplaced >> (GROUP * group)) as usize % table.len()];
                blocked |= u32x8::from_slice(simd, &row[8 * index..][..8]);
            }
            (!blocked).store_array(eight);
        }
        ready
    }
}

/// The number of ways to place a set first, in each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Ways([u32; BATCH]);

impl Ways {
    const NONE: Self = Self([0; BATCH]);

    /// These counts in `lanes`, and zero in the others.
    #[inline(always)]
    fn within<S: Simd>(mut self, simd: S, lanes: u32) -> Self {
        for (index, eight) in self.0.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let kept = mask32x8::from_bitmask(simd, u64::from(lanes >> (8 * index)));
            kept.select(u32x8::load_array(simd, *eight), u32x8::splat(simd, 0)).store_array(eight);
        }
        self
    }
}

/// The sets of one size that can be placed first in some lane.
#[derive(Default)]
struct Layer {
    len: usize,
    /// Each set, with the lanes in which it can be placed first.
    sets: Vec<(u32, u32)>,
    /// The ways for each set. They mean nothing outside its lanes.
    ways: Vec<Ways>,
    /// A hash table of places in `sets`.
    slots: Vec<u32>,
}

impl Layer {
    const VACANT: u32 = u32::MAX;
    /// Hash slots for each set of the layer before. More is fewer collisions and more to clear.
    /// This is more than a set has successors, so the table never fills.
    const SLOTS_PER_SET: usize = MAX_COUNTED + 1;

    /// Becomes the layer of the empty set.
    fn start(&mut self, lanes: u32) {
        self.reset(1);
        self.reserve(1);
        (self.len, self.sets[0], self.ways[0]) = (1, (0, lanes), Ways([1; BATCH]));
    }

    #[inline(always)]
    fn reset(&mut self, earlier_sets: usize) {
        self.sets[..self.len].fill((0, 0));
        self.ways[..self.len].fill(Ways::NONE);
        self.len = 0;
        self.slots.clear();
        self.slots.resize(earlier_sets * Self::SLOTS_PER_SET, Self::VACANT);
    }

    #[inline(always)]
    fn reserve(&mut self, more: usize) {
        if self.sets.len() < self.len + more {
            self.sets.resize(self.len + more, (0, 0));
            self.ways.resize(self.len + more, Ways::NONE);
        }
    }

    /// The slot of `set`, and its place, which is `len` if it is new.
    #[inline(always)]
    fn probe(&self, set: u32) -> (usize, usize) {
        let hash = u64::from(set.wrapping_mul(0x9E37_79B1));
        let mut slot = ((hash * self.slots.len() as u64) >> u32::BITS) as usize;
        loop {
            let place = (self.slots[slot] as usize).min(self.len);
            // A place past the end holds the empty set. One test, since new and known are equally likely.
            let held = self.sets[place].0;
            if held.min(held ^ set) == 0 {
                return (slot, place);
            }
            slot = (slot + 1) % self.slots.len();
        }
    }

    /// Becomes the layer after `earlier`.
    #[inline(always)]
    fn grow_from<S: Simd, const N: usize>(&mut self, simd: S, earlier: &Self, blockers: &Blockers<N>, all: u32) {
        self.reset(earlier.len);
        for (&(set, lanes), ways) in earlier.sets[..earlier.len].iter().zip(&earlier.ways) {
            self.reserve(MAX_COUNTED + 1);
            let (unplaced, ways) = (all & !set, ways.within(simd, lanes));
            let ready = blockers.ready(simd, unplaced, lanes);
            for element in (unplaced & !zeros(simd, &ready, u32::MAX)).elements() {
                let larger = set | 1 << element;
                let (slot, place) = self.probe(larger);
                self.slots[slot] = place as u32;
                self.len += usize::from(place == self.len);
                self.sets[place] = (larger, self.sets[place].1 | ready[element]);
                for (sum, ways) in self.ways[place].0.iter_mut().zip(ways.0) {
                    *sum = if N > 24 { sum.saturating_add(ways) } else { sum.wrapping_add(ways) };
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;

    use super::*;

    /// Takes off each possible highest element in turn.
    fn plain_count(order: &Order<u32>, left: u32, known: &mut HashMap<u32, u128>) -> u128 {
        if left == 0 || known.contains_key(&left) {
            return known.get(&left).copied().unwrap_or(1);
        }
        let highest = left.elements().filter(|&element| !order.above(element).meets(left));
        let count = highest.map(|element| plain_count(order, left & !(1 << element), known)).sum();
        known.insert(left, count);
        count
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_lane_agrees_with_the_plain_count(
            elements in 1..=MAX_COUNTED,
            batch in prop::collection::vec(prop::collection::vec(any::<(usize, usize)>(), 90), 1..=BATCH),
        ) {
            let related = |pairs: &Vec<(usize, usize)>| {
                let mut order = Order::new(elements);
                for (high, low) in &pairs[..elements * elements / 7] {
                    _ = order.try_add(high % elements, low % elements);
                }
                order
            };
            let orders: Vec<_> = batch.iter().map(related).collect();
            let plain: Vec<_> = orders.iter().map(|order| plain_count(order, u32::first(elements), &mut HashMap::new())).collect();
            for backend in Backend::available() {
                let counts = ExtensionCounter { backend, ..Default::default() }.count(&orders);
                prop_assert_eq!(&counts[..orders.len()], &plain);
            }
        }
    }

    #[test]
    fn counts_pass_32_bits_in_a_lane_and_64_bits_in_all() {
        let mut packets = Order::new(MAX_COUNTED);
        (0..12).for_each(|packet| packets.add(2 * packet, 2 * packet + 1));
        assert_eq!(ExtensionCounter::default().count(&[packets])[0], (1..=25).product::<u128>() >> 12);
    }
}
