//! The little combinatorics that the proofs share.

use num_bigint::BigUint;

pub(super) fn factorial(n: usize) -> BigUint {
    (1..=n).product()
}

/// The number of orders in which the hands can win some turns, if hand i wins `wins[i]` of them.
pub(super) fn orders_of_wins(wins: &[usize]) -> BigUint {
    wins.iter().fold(factorial(wins.iter().sum()), |orders, &won| orders / factorial(won))
}

/// Every list of `parts` whole numbers that add up to `total`, in dictionary order.
pub(super) fn splits(total: usize, parts: usize) -> Vec<Vec<usize>> {
    if parts == 1 {
        return vec![vec![total]];
    }
    let starting_with =
        |first| splits(total - first, parts - 1).into_iter().map(move |rest| [vec![first], rest].concat());
    (0..=total).flat_map(starting_with).collect()
}
