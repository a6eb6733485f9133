//! One turn backwards under any fixed rule, on hands of ranks.
//!
//! A turn leaves its pot at the back of the winner's hand. Under Bataille, a hand that ends in `7 2 5 5` may have
//! won a war: both players laid a 5, and then its 7 beat a 2. Undoing that turn puts `5 7` back on the front of that
//! hand, and `5 2` on the other.
//!
//! This finds most predecessors, not all, so it serves searches that look for one example. It leaves out wars
//! among three or more live hands, wars in which a hand runs short, and very long wars.

use crate::game::{Pickup, Rule};

/// The most ties in one turn that are undone. Each one more is some fifteen times rarer.
const MOST_TIES: usize = 4;
/// The most ways of laying one sorted pot that are tried. Cards that were face down can have lain in any order.
const MOST_ARRANGEMENTS: usize = 24;

/// Hands of ranks, front card first.
pub(crate) type Ranks = Vec<Vec<u8>>;

/// What one place of a pot must hold, compared with another place.
#[derive(Debug, Clone, Copy)]
enum Need {
    Anything,
    Below(usize),
    Equal(usize),
}

/// One way that a turn can go: who won it, who laid cards, and how many.
#[derive(Debug, Clone)]
struct Layout {
    winner: usize,
    /// The seats that laid cards, one bit each.
    seats: u8,
    /// For each seat, the places in the pot of its cards, in the order that they were laid.
    stacks: Vec<Vec<usize>>,
    /// Every place of the pot as it was gathered. A place comes after the one that it is compared with.
    needs: Vec<(usize, Need)>,
}

impl Layout {
    fn new(rule: Rule, players: usize, winner: usize, seats: u8, ties: usize) -> Self {
        let stride = usize::from(rule.war.unwrap_or(0)) + 1;
        let last = ties * stride;
        let heights: Vec<u8> = (0..players).map(|seat| (seats >> seat & 1) * (last as u8 + 1)).collect();
        let mut stacks: Vec<_> = heights.iter().map(|&height| vec![0; height.into()]).collect();
        let mut places = 0..;
        rule.pickup.gather(winner, &heights, |seat, layer| stacks[seat][layer] = places.next().unwrap_or(0));
        let (face_up, face_down): (Vec<_>, Vec<_>) = (0..=last).rev().partition(|layer| layer % stride == 0);
        let mut needs = Vec::new();
        for layer in face_up.into_iter().chain(face_down) {
            let own = stacks[winner][layer];
            let need = match layer % stride {
                0 if layer == last => Need::Below(own),
                0 => Need::Equal(own),
                _ => Need::Anything,
            };
            needs.push((own, Need::Anything));
            let others = stacks.iter().filter_map(|stack| stack.get(layer)).filter(|&&place| place != own);
            needs.extend(others.map(|&place| (place, need)));
        }
        Self { winner, seats, stacks, needs }
    }

    /// Whether `tail` can be the end of this turn's pot, or all of it, if the pot is not sorted.
    fn can_end_in(&self, tail: &[u8]) -> bool {
        let card = |place: usize| Some(tail[(place + tail.len()).checked_sub(self.needs.len())?]);
        self.needs.iter().all(|&(place, need)| card(place).is_none_or(|own| need.is_met(own, card)))
    }

    /// Adds to `found` the pots as gathered that hold the sorted `cards` in the places from `filled` on.
    fn unsort(&self, cards: &mut Vec<u8>, pot: &mut [u8], filled: usize, most: usize, found: &mut Vec<Vec<u8>>) {
        let Some(&(place, need)) = self.needs.get(filled) else { return found.push(pot.to_vec()) };
        for index in 0..cards.len() {
            let is_new = index == 0 || cards[index] != cards[index - 1];
            if found.len() < most && is_new && need.is_met(cards[index], |other| Some(pot[other])) {
                pot[place] = cards.remove(index);
                self.unsort(cards, pot, filled + 1, most, found);
                cards.insert(index, pot[place]);
            }
        }
    }
}

impl Need {
    /// A place whose `card` is not known allows anything.
    fn is_met(self, own: u8, card: impl Fn(usize) -> Option<u8>) -> bool {
        match self {
            Self::Anything => true,
            Self::Below(place) => card(place).is_none_or(|other| own < other),
            Self::Equal(place) => card(place).is_none_or(|other| own == other),
        }
    }
}

/// The pots that a rule can make.
#[derive(Debug, Clone)]
pub(crate) struct Pots {
    is_sorted: bool,
    layouts: Vec<Layout>,
}

impl Pots {
    pub fn new(rule: Rule, players: usize, cards: usize) -> Self {
        let mut layouts = Vec::new();
        for seats in (0..1_u8 << players).filter(|seats| seats.count_ones() > 1) {
            let down = rule.war.filter(|_| seats.count_ones() == 2).map(usize::from);
            let most_ties = down.map_or(0, |down| MOST_TIES.min((cards / 2).saturating_sub(1) / (down + 1)));
            for winner in (0..players).filter(|winner| seats >> winner & 1 == 1) {
                layouts.extend((0..=most_ties).map(|ties| Layout::new(rule, players, winner, seats, ties)));
            }
        }
        Self { is_sorted: rule.pickup == Pickup::Sorted, layouts }
    }

    /// The layouts in which every live hand takes part.
    fn layouts(&self, hands: &Ranks) -> impl Iterator<Item = &Layout> + Clone {
        let live = hands.iter().rfold(0, |live, hand| live << 1 | u8::from(!hand.is_empty()));
        self.layouts.iter().filter(move |layout| layout.seats & live == live)
    }

    /// At most `most` of the ways in which `layout` can have gathered the cards of `pot`.
    fn gathered(&self, layout: &Layout, pot: &[u8], most: usize) -> Vec<Vec<u8>> {
        let mut found = Vec::new();
        if !self.is_sorted {
            found.extend(layout.can_end_in(pot).then(|| pot.to_vec()));
        } else if pot.is_sorted_by(|a, b| a >= b) {
            layout.unsort(&mut pot.to_vec(), &mut vec![0; pot.len()], 0, most, &mut found);
        }
        found
    }

    /// Hands that lead to `hands` in one turn, each with the winner of that turn.
    pub fn earlier(&self, hands: &Ranks) -> Vec<(usize, Ranks)> {
        let mut earlier = Vec::new();
        for layout in self.layouts(hands) {
            let Some(kept) = hands[layout.winner].len().checked_sub(layout.needs.len()) else { continue };
            for pot in self.gathered(layout, &hands[layout.winner][kept..], MOST_ARRANGEMENTS) {
                let hand = |(seat, hand): (usize, &Vec<u8>)| {
                    let rest = if seat == layout.winner { &hand[..kept] } else { hand };
                    layout.stacks[seat].iter().map(|&place| pot[place]).chain(rest.iter().copied()).collect()
                };
                earlier.push((layout.winner, hands.iter().enumerate().map(hand).collect()));
            }
        }
        earlier
    }

    /// How many cards at the fronts of `hands` cannot have been won. Once every dealt card has been played there are
    /// none: each hand is then the end of one pot, followed by whole pots.
    pub fn unwon(&self, hands: &Ranks) -> usize {
        let unwon = |(seat, hand): (usize, &Vec<u8>)| {
            let layouts = self.layouts(hands).filter(|layout| layout.winner == seat);
            let (mut is_start, mut fewest) = ([false; 256], hand.len());
            is_start[hand.len()] = true;
            for end in (1..=hand.len()).rev() {
                if !is_start[end] {
                    continue;
                }
                fewest = fewest.min(end);
                for layout in layouts.clone() {
                    let start = end.saturating_sub(layout.needs.len());
                    is_start[start] = is_start[start] || self.can_end_in(layout, &hand[start..end]);
                }
            }
            if is_start[0] { 0 } else { fewest }
        };
        hands.iter().enumerate().map(unwon).sum()
    }

    fn can_end_in(&self, layout: &Layout, tail: &[u8]) -> bool {
        match self.is_sorted {
            false => layout.can_end_in(tail),
            true if tail.len() < layout.needs.len() => tail.is_sorted_by(|a, b| a >= b),
            true if tail.len() == 2 => tail[0] > tail[1],
            true => !self.gathered(layout, tail, 1).is_empty(),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand_mt::Mt;

    use super::super::line::hands_of as ranks;
    use super::*;
    use crate::game::{Game, Luck};

    #[test]
    fn undoing_inverts_the_plain_engine() {
        let mut random = Mt::new(1);
        for pickup in Pickup::ALL.into_iter().filter(|pickup| !pickup.is_chance()) {
            for (war, players) in [(0, 2), (1, 2), (3, 2), (0, 3)] {
                let rule = Rule { war: Some(war), pickup, ..Rule::default() };
                let start = |hands: &Ranks| Game::of_ranks(hands.iter().map(Vec::as_slice), rule, Luck::default());
                let mut hand = |_| (0..12).map(|_| random.next_u32() as u8 % 7).collect();
                let (mut game, pots) = (start(&(0..players).map(&mut hand).collect()), Pots::new(rule, players, 36));
                while game.turns() < 60 {
                    let (before, wars) = (ranks(&game), game.wars());
                    if !game.step() || game.is_over() {
                        break;
                    }
                    let (after, had_war) = (ranks(&game), game.wars() > wars);
                    let earlier = pots.earlier(&after);
                    for (_, hands) in &earlier {
                        let mut replay = start(hands);
                        assert!(replay.step() && ranks(&replay) == after, "{rule:?} {hands:?}");
                    }
                    let may_miss = had_war && (players > 2 || pickup == Pickup::Sorted && war > 0);
                    assert!(may_miss || earlier.iter().any(|(_, hands)| *hands == before), "{rule:?} {before:?}");
                    assert!(players > 2 || game.turns() < 12 || pots.unwon(&after) == 0, "{rule:?} {after:?}");
                }
            }
        }
    }
}
