//! `census`, `loops` and `extend` under the house rules, against the plain engine on every small deck.

mod census;
mod extend;
mod loops;

use std::collections::HashMap;

use sedaps::game::{Game, Hands, Luck, Pickup, Position, Rule, Short};
use sedaps::job::{Budget, Runner};
use sedaps::report::{Answer, Question};
use serde_json::{Value, json};

/// Hands of ranks.
type Ranks = Vec<Vec<u8>>;

const FIXED: [Pickup; 5] = [Pickup::Winner, Pickup::Loser, Pickup::Seat, Pickup::Latest, Pickup::Sorted];

fn runner() -> Runner {
    Runner::new(Budget::unlimited()).with_threads(1)
}

fn rule(war: Option<u8>, short: Short, pickup: Pickup) -> Rule {
    Rule { war, short, pickup, ..Rule::default() }
}

/// A request with the flags of `rule`, and then those of `more`.
fn request<Q: Question>(rule: Rule, more: Value) -> Q {
    let mut request = json!(rule);
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    sedaps::job::json::from_value(&request).unwrap()
}

/// The answer, once the checker has passed any certificate that it has.
fn ask<Q: Question>(request: &Q) -> Q::Answer {
    let answer = request.answer(&runner()).unwrap();
    answer.certificate().inspect(|certificate| drop(certificate.check(sedaps::check::DEFAULT_TURN_LIMIT).unwrap()));
    answer
}

fn refusal<Q: Question>(request: Value) -> String {
    let request: Q = sedaps::job::json::from_value(&request).unwrap();
    request.answer(&runner()).err().expect("it is refused").to_string()
}

fn game(hands: &Ranks, rule: Rule) -> Game {
    Game::of_ranks(hands.iter().map(Vec::as_slice), rule, Luck::default())
}

fn ranks_in(game: &Game) -> Ranks {
    (0..game.sizes().count()).map(|seat| game.hand(seat).collect()).collect()
}

fn ranks_of(hands: &Hands, rule: Rule) -> Ranks {
    let position = Position::new(&hands.0, rule).unwrap();
    let rank = |&card: &u8| position.spelling().ranks()[usize::from(card)];
    ranks_in(&position.game()).iter().map(|hand| hand.iter().map(rank).collect()).collect()
}

/// A game played until it is over or a state comes back.
struct Played {
    /// The game at that point.
    game: Game,
    /// The turn at which its state was first seen, if it came back.
    entry: Option<u64>,
}

fn play(hands: &Ranks, rule: Rule) -> Played {
    let (mut game, mut seen) = (game(hands, rule), HashMap::new());
    while !game.is_over() {
        if let entry @ Some(_) = seen.insert(ranks_in(&game), game.turns()) {
            return Played { game, entry };
        }
        game.step();
    }
    Played { game, entry: None }
}

/// Every order of the ranks of a deck.
fn orders(cards: usize, suits: usize) -> Vec<Vec<u8>> {
    let longer = |order: Vec<u8>| {
        let is_left = |&rank: &u8| order.iter().filter(|&&other| other == rank).count() < suits;
        Vec::from_iter((0..(cards / suits) as u8).filter(is_left).map(|rank| [&order[..], &[rank]].concat()))
    };
    (0..cards).fold(vec![Vec::new()], |orders, _| orders.into_iter().flat_map(longer).collect())
}

fn deals(players: usize, cards: usize, suits: usize) -> Vec<Ranks> {
    let deal =
        |order: Vec<u8>| (0..players).map(|seat| order.iter().skip(seat).step_by(players).copied().collect()).collect();
    orders(cards, suits).into_iter().map(deal).collect()
}

/// Every state of two hands.
fn states(cards: usize, suits: usize) -> Vec<Ranks> {
    let splits = |order: Vec<u8>| (0..=cards).map(move |size| vec![order[..size].to_vec(), order[size..].to_vec()]);
    orders(cards, suits).into_iter().flat_map(splits).collect()
}
