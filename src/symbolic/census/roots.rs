//! Which trees a census walks, and how many starts a position in each stands for.

use num_integer::binomial;

use super::first_turns::FirstTurns;
use super::lap::Lap;
use super::options::Method;
use super::part::Root;
use super::plan::Plan;

/// Every list of `parts` whole numbers that add up to `total`.
fn compositions(total: usize, parts: usize) -> Vec<Vec<usize>> {
    if parts == 1 {
        return vec![vec![total]];
    }
    let with_last =
        |last| compositions(total - last, parts - 1).into_iter().map(move |rest| [rest, vec![last]].concat());
    (0..=total).flat_map(with_last).collect()
}

impl Plan {
    /// The trees that cover the census exactly once, in order, apart from those that a search adds.
    pub fn roots(&self) -> Vec<Root> {
        let (players, cards) = (self.table.players(), self.table.cards());
        let dealt = |seats| (0..seats).map(|seat| self.table.dealt_size(seat)).collect();
        let mut roots: Vec<_> = match (self.method, self.options.states) {
            (Method::Brute, false) => vec![Root::Each(dealt(players))],
            (Method::Brute, true) => compositions(cards, players).into_iter().map(Root::Each).collect(),
            (_, states) if self.options.house.cards_down().is_some() => {
                let sizes = if states { compositions(cards, players) } else { vec![dealt(players)] };
                sizes.iter().map(|sizes| Root::FirstLap([sizes[0], sizes[1]])).collect()
            }
            (_, true) => (1..=players.min(cards)).flat_map(|live| self.state_roots(cards, live)).collect(),
            (Method::Finishes | Method::Loops, false) if players == 2 && self.can_search_back() => {
                self.backward_roots()
            }
            (_, false) => self.full_openings(dealt(self.dealt_seats())).map(Root::Games).collect(),
        };
        if self.options.audit {
            roots.extend(compositions(cards, players).into_iter().map(Root::Audit));
        }
        roots.sort_unstable();
        roots
    }

    /// A search back swaps the seats freely. To weigh an odd deck's loops it must know them, as it does by default.
    fn can_search_back(&self) -> bool {
        let needs_odd_loops = self.table.cards() % 2 == 1 && self.columns().loops;
        self.other_pickup().is_none() || self.options.house.has_like_seats() && !needs_odd_loops
    }

    fn backward_roots(&self) -> Vec<Root> {
        let (cards, columns) = (self.table.cards(), self.columns());
        let mut roots = Vec::from_iter((columns.finishes || columns.longest).then_some(Root::Finish));
        if columns.loops {
            roots.extend(Lap::short(cards, self.other_pickup().unwrap_or_default()).into_iter().map(Root::Loop));
            roots.extend((1..=cards / 4).filter(|_| cards % 2 == 0).map(Root::LoopsFrom));
        }
        roots
    }

    /// The ways to seat `opening` and its rotations.
    pub fn seatings(&self, opening: &FirstTurns) -> u64 {
        let live = opening.dealt.len();
        if !self.options.house.has_like_seats() {
            return if self.options.states { binomial(self.table.players(), live) as u64 } else { 1 };
        }
        let placings = if self.options.states {
            binomial(self.table.players(), live) * live
        } else {
            opening.rotations().filter(|other| other.dealt == opening.dealt).count()
        };
        (placings / opening.rotations().filter(|other| other == opening).count()) as u64
    }

    /// The openings of `turns` turns from the `dealt` sizes. Where the seats are alike, one stands for its rotations.
    fn openings(&self, dealt: Vec<usize>, turns: usize) -> impl Iterator<Item = FirstTurns> {
        let wins = compositions(turns, dealt.len());
        let openings = wins.into_iter().map(move |wins| FirstTurns { dealt: dealt.clone(), wins });
        let has_like_seats = self.options.house.has_like_seats();
        openings.filter(move |opening| !has_like_seats || opening.rotations().all(|other| other <= *opening))
    }

    /// The openings that last until the smallest of the `dealt` hands has played all that it was dealt.
    fn full_openings(&self, dealt: Vec<usize>) -> impl Iterator<Item = FirstTurns> {
        let turns = dealt.iter().copied().min().filter(|_| dealt.len() > 1);
        self.openings(dealt, turns.unwrap_or(0))
    }

    /// The trees for the states with `live` live hands.
    fn state_roots(&self, cards: usize, live: usize) -> Vec<Root> {
        let splits =
            compositions(cards - live, live).into_iter().map(|extra| extra.iter().map(|extra| extra + 1).collect());
        let mut roots: Vec<_> = splits.flat_map(|dealt| self.full_openings(dealt)).map(Root::Games).collect();
        // A hand on a loop is less than a packet and then whole packets. So it is what an opening leaves.
        for packets in (1..=cards / live).filter(|_| live > 1) {
            let loose = compositions(cards - packets * live, live)
                .into_iter()
                .filter(|loose| loose.iter().all(|&cards| cards < live));
            let shapes =
                loose.flat_map(|loose| self.openings(loose.iter().map(|loose| loose + packets).collect(), packets));
            let all_live = |shape: &FirstTurns| {
                shape.dealt.iter().zip(&shape.wins).all(|(&dealt, &wins)| dealt > packets || wins > 0)
            };
            roots.extend(shapes.filter(all_live).map(Root::OnLoop));
        }
        roots
    }
}
