//! The shuffles against their definitions in `docs/shuffles.md`, and against values made elsewhere.

use std::collections::HashMap;

use sedaps::game::{Dealer, Deck, Shuffle};

fn deal(shuffle: Shuffle, cards: usize, seed: u64, index: u64) -> Vec<Vec<u8>> {
    let dealer = Dealer::new(Deck::standard(cards).deal(2, Default::default()).unwrap(), shuffle, seed);
    dealer.state(index).hands().to_vec()
}

/// The manual's definition, word for word.
fn fast_as_documented(cards: usize, seed: u64, index: u64) -> Vec<u8> {
    const GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |z: u64| {
        let z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ z >> 31
    };
    let mut deck: Vec<u8> = (0..cards as u8).collect();
    let mut state = mix(mix(seed).wrapping_add(index.wrapping_mul(GAMMA)));
    for places in (0..cards).collect::<Vec<_>>().chunks(8) {
        let outcomes: u128 = places.iter().map(|&place| place as u128 + 1).product();
        let mut word = loop {
            state = state.wrapping_add(GAMMA);
            if u128::from(mix(state)) * outcomes % (1 << 64) >= (1 << 64) % outcomes {
                break u128::from(mix(state));
            }
        };
        for &place in places {
            word *= place as u128 + 1;
            deck.swap(place, (word >> 64) as usize);
            word %= 1 << 64;
        }
    }
    deck
}

#[test]
fn fast_is_what_the_manual_says() {
    for cards in 1..=255 {
        for (seed, index) in [(0, 0), (7, 1), (u64::MAX, u64::MAX)] {
            assert_eq!(deal(Shuffle::Fast, cards, seed, index).concat(), fast_as_documented(cards, seed, index));
        }
    }
}

#[test]
fn fast_gives_every_order_equally_often() {
    let (dealer, mut counts) = (super::dealer(2, 5, 9), HashMap::new());
    (0..120_000).for_each(|index| *counts.entry(dealer.state(index)).or_insert(0.0) += 1.0);
    let chi_square: f64 = counts.values().map(|count: &f64| (count - 1000.0).powi(2) / 1000.0).sum();
    // 119 degrees of freedom: these are four standard deviations from the mean.
    assert!(counts.len() == 120 && (57.0..181.0).contains(&chi_square), "{chi_square}");
}

#[test]
fn python_matches_cpython_for_short_and_long_seeds() {
    assert_eq!(deal(Shuffle::Python, 10, 0, 0), [[7, 1, 3, 2, 9], [8, 5, 4, 0, 6]]);
    assert_eq!(deal(Shuffle::Python, 10, 4_294_967_295, 1), [[8, 3, 4, 0, 5], [9, 2, 7, 6, 1]]);
    assert_eq!(deal(Shuffle::Python, 10, 18_446_744_073_709_551_615, 5), [[9, 0, 4, 2, 7], [6, 1, 8, 5, 3]]);
}

#[test]
fn face_down_reverses_each_hand_of_the_same_deal() {
    for shuffle in [Shuffle::Fast, Shuffle::Python, Shuffle::Mulberry32] {
        let face_down =
            Dealer::new(Deck::standard(9).deal(2, Default::default()).unwrap(), shuffle, 4).face_down().state(2);
        let reversed: Vec<Vec<u8>> =
            deal(shuffle, 9, 4, 2).into_iter().map(|hand| hand.into_iter().rev().collect()).collect();
        assert_eq!(face_down.hands(), reversed);
    }
}
