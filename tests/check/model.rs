//! True certificates, made the slow way: the game's plain rule, and a ledger of every state.

use std::collections::HashMap;

use proptest::prelude::*;
use sedaps::game::State;
use serde_json::{Value, json};

/// Period 9, won by A, B and C in turn.
pub const THREE_LIVE: &str = "6 0 1 | 2 10 7 3 | 4 8 11 5 9";

pub fn state(text: &str) -> State {
    let hand = |cards: &str| cards.split_whitespace().map(|card| card.parse::<u8>().unwrap()).collect();
    State::new(text.split('|').map(hand).collect()).unwrap()
}

/// Any split of up to `most` cards among 2 to 6 hands, empty ones included.
pub fn states(most: u8) -> impl Strategy<Value = State> {
    (2..=6usize, 1..=most).prop_flat_map(|(players, cards)| {
        let deck = Just((0..cards).collect::<Vec<_>>()).prop_shuffle();
        (deck, prop::collection::vec(0..players, usize::from(cards))).prop_map(move |(deck, seats)| {
            let mut hands = vec![Vec::new(); players];
            deck.into_iter().zip(seats).for_each(|(card, seat)| hands[seat].push(card));
            State::new(hands).unwrap()
        })
    })
}

/// Fair deals in a fixed, well-mixed sequence.
pub fn deals(players: usize, cards: u8) -> impl Iterator<Item = State> {
    let mut twister = rand_mt::Mt::new(1);
    std::iter::repeat_with(move || {
        let mut deck: Vec<u8> = (0..cards).collect();
        deck.sort_by_cached_key(|_| twister.next_u32());
        State::deal(&deck, players).unwrap()
    })
}

/// `start` and every state after it.
pub fn game(start: &State) -> impl Iterator<Item = State> + use<> {
    std::iter::successors(Some(start.clone()), |state| {
        let mut next = state.clone();
        next.step().map(|_| next)
    })
}

pub fn certificate(start: &State, claim: Value) -> Value {
    json!({"format": "sedaps-certificate", "version": 1, "start": start, "claim": claim})
}

/// The forgiveness run that holds the repeat after `most` interventions.
pub fn forgiveness(start: &State, most: usize) -> Value {
    let (mut now, mut turn, mut seen) = (start.clone(), 0, HashMap::new());
    let (mut interventions, mut escrow) = (Vec::new(), Vec::new());
    let end = loop {
        if let Some(seat) = now.survivor() {
            break json!({"finish": {"turns": turn, "winner": seat + 1}});
        }
        match seen.insert(now.clone(), turn) {
            None => turn += u64::from(now.step().is_some()),
            Some(entry) if interventions.len() == most => {
                break json!({"loop": {"entry": entry, "period": turn - entry, "state": now}});
            }
            Some(entry) => {
                let given_up = now.forgive().to_vec();
                interventions.push(json!({"turn": turn, "period": turn - entry, "given_up": given_up}));
                escrow.extend(given_up);
                seen.clear();
            }
        }
    };
    certificate(start, json!({"forgiveness": {"interventions": interventions, "escrow": escrow, "end": end}}))
}

/// The finish or the loop.
pub fn fate(start: &State) -> Value {
    certificate(start, forgiveness(start, 0)["claim"]["forgiveness"]["end"].take())
}

/// The sorted predecessors: every way to hand back the end of a hand that then plays forward to `state`.
pub fn pasts(state: &State) -> Vec<State> {
    let players = state.players();
    let mut found = Vec::new();
    for (winner, seats) in (0..players).flat_map(|winner| (0..1 << players).map(move |seats| (winner, seats))) {
        let mut hands = state.hands().to_vec();
        for seat in (0..players).rev().map(|step| (winner + step) % players).filter(|seat| seats >> seat & 1 == 1) {
            let card = hands[winner].pop();
            hands[seat].splice(..0, card);
        }
        let past = State::new(hands).unwrap();
        if game(&past).nth(1).as_ref() == Some(state) {
            found.push(past);
        }
    }
    found.sort();
    found.dedup();
    found
}

/// The history of the first `turns` turns, or of the whole game if that is shorter.
pub fn history(start: &State, turns: usize, code: &str) -> Value {
    let states: Vec<State> = game(start).take(turns + 1).collect();
    let mut bits = String::new();
    for [before, after] in states.array_windows() {
        let pasts = pasts(after);
        let place = pasts.binary_search(before).unwrap();
        let width = if code == "fixed" { start.players() - 1 } else { (pasts.len() as f64).log2().ceil() as usize };
        bits.extend((0..width).rev().map(|bit| if place >> bit & 1 == 1 { '1' } else { '0' }));
    }
    let claim = json!({"turns": states.len() - 1, "end": states.last(), "code": code, "bits": bits});
    certificate(start, json!({"history": claim}))
}
