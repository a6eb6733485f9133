//! The shuffles against their definitions in `docs/shuffles.md`, and against values made elsewhere.

use std::collections::HashMap;

use sedaps::game::{Dealer, Deck, Shuffle};

fn deal(shuffle: Shuffle, cards: usize, seed: u64, index: u64) -> Vec<Vec<u8>> {
    let dealer = Dealer::new(Deck::standard(cards).deal(2, Default::default()).unwrap(), shuffle, seed);
    dealer.state(index).hands().to_vec()
}

const GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

fn mix(z: u64) -> u64 {
    let z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ z >> 31
}

/// The manual's definition, word for word.
fn fast_as_documented(cards: usize, seed: u64, index: u64) -> Vec<u8> {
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

/// The manual's shuffle of a pot or a side pile, word for word.
fn by_luck_as_documented(mut cards: Vec<u8>, clock: u64, seat: u64) -> Vec<u8> {
    let (mut count, mut places) = (0_u64, (1..cards.len()).peekable());
    while places.peek().is_some() {
        let (mut group, mut outcomes) = (Vec::new(), 1_u128);
        while let Some(place) = places.next_if(|&place| outcomes * (place as u128 + 1) < 1 << 48) {
            outcomes *= place as u128 + 1;
            group.push(place);
        }
        let mut word = loop {
            let step = (8 * count + seat + 1).wrapping_mul(0xD1B5_4A32_D192_ED03);
            let word = u128::from(mix(clock.wrapping_mul(GAMMA).wrapping_add(step)));
            count += 1;
            if word * outcomes % (1 << 64) >= (1 << 64) % outcomes {
                break word;
            }
        };
        for place in group {
            word *= place as u128 + 1;
            cards.swap(place, place - (word >> 64) as usize);
            word %= 1 << 64;
        }
    }
    cards
}

#[test]
fn luck_is_what_the_manual_says() {
    use sedaps::game::{Game, Luck, Pickup, Rule};

    for (seed, height) in (0..300_u64).zip((1..=120_u8).cycle()) {
        // Every card ties until the last, which player 2 wins.
        let stack = |last| (1..height).chain([last]).collect::<Vec<_>>();
        let (hands, clock) = ([[stack(200), vec![0]].concat(), stack(201)], seed.wrapping_mul(GAMMA));
        let game = |pickup| {
            let rule = Rule { war: Some(0), pickup, ..Rule::default() };
            Game::of_ranks(hands.iter().map(Vec::as_slice), rule, Luck::from_seed(seed))
        };
        let (mut random, mut reshuffle, pot) =
            (game(Pickup::Random), game(Pickup::Reshuffle), [stack(201), stack(200)].concat());
        random.step();
        let expected = match (height, mix((clock / 64 + 1).wrapping_mul(GAMMA)) >> (clock % 64) & 1) {
            (1, 0) => vec![201, 200],
            (1, _) => vec![200, 201],
            _ => by_luck_as_documented(pot.clone(), clock, 0),
        };
        assert_eq!(random.hand(1).collect::<Vec<_>>(), expected);
        (0..2).for_each(|_| _ = reshuffle.step());
        let pile = by_luck_as_documented(pot, clock.wrapping_add(height.into()), 1);
        assert_eq!(reshuffle.hand(1).collect::<Vec<_>>(), [&pile[1..], &[pile[0], 0]].concat());
    }
    let dealer = Dealer::new(Deck::standard(52).deal(2, Rule::CLASSIC).unwrap(), Shuffle::Python, 7);
    assert_eq!(dealer.position(3).luck().seed(), mix(mix(mix(7).wrapping_add(3_u64.wrapping_mul(GAMMA)))));
}

#[test]
fn held_hands_are_shuffled_as_the_manual_says() {
    let dealer =
        Dealer::holding(sedaps::Position::read("0 1 2 3 4 | | 5 6 7 8 9 10 11", Default::default()).unwrap(), 7);
    let hand = |size, player, least| {
        fast_as_documented(size, mix(7) + player, 3).into_iter().map(|card| card + least).collect::<Vec<_>>()
    };
    assert_eq!(dealer.state(3).hands(), [hand(5, 1, 0), vec![], hand(7, 3, 5)]);
}
