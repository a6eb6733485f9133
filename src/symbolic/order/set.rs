//! Sets of small numbers as machine words, in the widths that an order comes in.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, Not};

/// A set of the numbers below [`WIDTH`](Self::WIDTH), one bit each.
pub trait Set:
    Copy + Eq + Hash + Debug + Send + Sync + 'static + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    /// How many numbers there is room for.
    const WIDTH: usize;
    /// The set of nothing.
    const EMPTY: Self;
    /// One set for each number.
    type Rows: Copy + Eq + Hash + Debug + Send + Sync + AsRef<[Self]> + AsMut<[Self]>;
    /// Rows that are all empty.
    const EMPTY_ROWS: Self::Rows;

    /// The set of `element` alone.
    fn of(element: usize) -> Self;

    /// The number of elements.
    fn len(self) -> usize;

    /// Removes and returns the least element.
    fn pop(&mut self) -> Option<usize>;

    /// The set of the numbers below `count`.
    #[inline]
    fn first(count: usize) -> Self {
        (0..count).fold(Self::EMPTY, |set, element| set | Self::of(element))
    }

    /// Whether there is no element.
    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether the two sets share an element.
    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether `element` is in the set.
    #[inline(always)]
    fn has(self, element: usize) -> bool {
        self.meets(Self::of(element))
    }

    /// The elements, least first.
    #[inline(always)]
    fn elements(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }
}

macro_rules! word_sets {
    ($($word:ty),*) => {$(
        impl Set for $word {
            const WIDTH: usize = Self::BITS as usize;
            const EMPTY: Self = 0;
            type Rows = [Self; Self::BITS as usize];
            const EMPTY_ROWS: Self::Rows = [0; Self::BITS as usize];

            #[inline(always)]
            fn of(element: usize) -> Self {
                1 << element
            }

            #[inline(always)]
            fn len(self) -> usize {
                self.count_ones() as usize
            }

            #[inline(always)]
            fn pop(&mut self) -> Option<usize> {
                (*self != 0).then(|| {
                    let least = self.trailing_zeros();
                    *self &= *self - 1;
                    least as usize
                })
            }
        }
    )*};
}

word_sets!(u16, u32, u64, u128);

/// A set of the numbers below 256.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wide([u64; 4]);

impl Set for Wide {
    const WIDTH: usize = 256;
    const EMPTY: Self = Self([0; 4]);
    type Rows = [Self; 256];
    const EMPTY_ROWS: Self::Rows = [Self::EMPTY; 256];

    #[inline(always)]
    fn of(element: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == element / 64) << (element % 64)))
    }

    #[inline(always)]
    fn len(self) -> usize {
        self.0.into_iter().map(Set::len).sum()
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        self.0.iter_mut().enumerate().find_map(|(word, bits)| Some(64 * word + bits.pop()?))
    }
}

impl BitAnd for Wide {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Wide {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
