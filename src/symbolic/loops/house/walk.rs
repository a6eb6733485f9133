//! The word search with wars: play with unknown cards, and branch on who wins each comparison, or on a tie.
//!
//! Both hands lay a card at once, so each hand is a tape indexed by the layer. If the word has p layers, a card that
//! lands at place p + j of a tape takes the part of the card at place j in the next pass, so the two are in one
//! *ring*. The walk keeps an order on rings: a win puts one ring above another, and a tie or a shared ring makes them
//! one. A branch dies when a ring is found to be above itself. A branch that gets through the word is a loop if
//! any number of cards may share a rank, and the caller then looks for cards from the real deck.
//!
//! Every loop has a turn at which a hand is at its smallest, so the walk starts only from there.

use fearless_simd::dispatch;

use super::circuit::{Circuit, Need};
use super::stage::Pattern;
use crate::future::Backend;
use crate::game::Pickup;
use crate::job::Meter;
use crate::symbolic::order::{Raise, TiedOrder};
use crate::symbolic::{House, Order, Set, Word};

/// The choice of a tie. The choices 0 and 1 are wins by those seats.
const TIE_CHOICE: u8 = 2;
/// What setting up a walk costs, in nodes.
const START_COST: u64 = 32;

/// The words to try.
pub(super) struct Start<'a> {
    pub house: House,
    pub pattern: Pattern,
    pub mirrored: bool,
    pub sizes: [usize; 2],
    /// The first choices.
    pub path: &'a [u8],
}

/// Decides whether a word that can repeat ends the walk.
pub(super) type Judge<'a> = &'a mut dyn FnMut(&Circuit, &mut Meter) -> bool;

/// How a walk ends.
pub(super) enum Walked {
    /// The judge accepted the word at this path.
    Accepted(Word),
    /// It accepted none, and the branches at these paths are left.
    Left(Vec<Word>),
}

/// Walks the branches of `start` until `meter` runs out.
pub(super) fn walk(start: &Start, meter: &mut Meter, judge: Judge) -> Walked {
    match (start.sizes[0] + start.sizes[1]).min(2 * start.pattern.layers(start.house)) {
        ..=32 => Walk::run::<u32>(start, meter, judge),
        33..=64 => Walk::run::<u64>(start, meter, judge),
        _ => Walk::run::<u128>(start, meter, judge),
    }
}

/// A state of the walk.
#[derive(Clone, Copy)]
struct Branch<S: Set> {
    /// A row holds the rings that its own is known to be at least. It says nothing of which of them it beats.
    order: TiedOrder<S>,
    /// The first layer of this turn.
    turn_start: usize,
    /// The layer that is turned up next.
    layer: usize,
    /// The first free place of each tape.
    ends: [usize; 2],
    ties: usize,
}

struct Walk<'a> {
    start: &'a Start<'a>,
    layers: usize,
    /// The cards, named by the places that they start in.
    tapes: [[u8; 256]; 2],
    /// For each card, its element of the order. Cards that start in one ring share one.
    elements: [u8; 256],
    /// What the branch has assumed of the cards.
    needs: Vec<Need>,
    path: Vec<u8>,
    accepted: Option<Word>,
    left: Vec<Word>,
    backend: Backend,
    meter: &'a mut Meter,
    judge: Judge<'a>,
}

impl<'a> Walk<'a> {
    fn run<S: Set>(start: &'a Start, meter: &'a mut Meter, judge: Judge) -> Walked {
        let (sizes, layers) = (start.sizes, start.pattern.layers(start.house));
        let (mut tapes, mut elements, mut fresh) = ([[0; 256]; 2], [0; 256], 0);
        for (place, seat) in (0..sizes[0].max(sizes[1])).flat_map(|place| [(place, 0), (place, 1)]) {
            let (card, source) = (seat * sizes[0] + place, seat ^ usize::from(start.mirrored));
            if place < sizes[seat] {
                tapes[seat][place] = card as u8;
                let twin = place.checked_sub(layers).map(|place| (place < sizes[source]).then(|| tapes[source][place]));
                elements[card] = match twin {
                    None => {
                        fresh += 1;
                        fresh - 1
                    }
                    Some(Some(twin)) => elements[usize::from(twin)],
                    // The hands are too uneven to change places within the word.
                    Some(None) => return Walked::Left(Vec::new()),
                };
            }
        }
        meter.spend(START_COST);
        let (needs, path, left, backend) = Default::default();
        let mut walk =
            Walk { start, layers, tapes, elements, needs, path, accepted: None, left, backend, meter, judge };
        let order = TiedOrder::new(Order::<S>::new(fresh.into()));
        let mut branch = Branch { order, turn_start: 0, layer: 0, ends: sizes, ties: 0 };
        walk.assume_pots(&mut branch);
        walk.compare(&branch);
        walk.accepted.map_or(Walked::Left(walk.left), Walked::Accepted)
    }

    /// On a loop every card has been won, so each hand ends in whole pots. Under some rules that puts every pair of
    /// cards from the back in a known order. The walk would find that out in the end, and dies sooner for knowing it.
    fn assume_pots<S: Set>(&mut self, branch: &mut Branch<S>) {
        let (house, sizes) = (self.start.house, self.start.sizes);
        let pickup = house.rule().pickup;
        let has_no_wars = matches!(self.start.pattern, Pattern::Counted { ties: 0, .. });
        if has_no_wars || pickup == Pickup::Sorted || pickup == Pickup::Latest && house.cards_down() == Some(0) {
            for (seat, size) in sizes.into_iter().enumerate() {
                let high = usize::from(pickup.seats(seat, 2).next() != Some(seat));
                for place in (size % 2..size).step_by(2) {
                    self.raise(branch, self.tapes[seat][place + high], self.tapes[seat][place + 1 - high]);
                }
            }
        }
    }

    #[inline(always)]
    fn down_set<S: Set>(&self, branch: &Branch<S>, card: u8) -> S {
        branch.order.down_set(self.elements[usize::from(card)].into())
    }

    #[inline(always)]
    fn is_at_least<S: Set>(&self, branch: &Branch<S>, high: u8, low: u8) -> bool {
        self.down_set(branch, high).has(self.elements[usize::from(low)].into())
    }

    /// Puts the ring of `high` at least as high as that of `low`. Returns whether every win still stands.
    #[inline(always)]
    fn raise<S: Set>(&self, branch: &mut Branch<S>, high: u8, low: u8) -> bool {
        if self.is_at_least(branch, high, low) {
            return true;
        }
        let closes_a_cycle = self.is_at_least(branch, low, high);
        let raise = Raise { highs: S::of(self.elements[usize::from(high)].into()), lows: self.down_set(branch, low) };
        branch.order.raise(raise);
        !closes_a_cycle || !self.needs.iter().any(|need| need.is_strict & self.is_at_least(branch, need.low, need.high))
    }

    /// The same, as a need of those two cards themselves.
    #[inline(always)]
    fn assume<S: Set>(&mut self, branch: &mut Branch<S>, high: u8, low: u8, is_strict: bool) -> bool {
        self.needs.push(Need { high, low, is_strict });
        self.raise(branch, high, low)
    }

    /// Takes `choice`, unless the start names another or it must be left for later. Afterwards it forgets the needs
    /// that `follow` has added.
    #[inline(always)]
    fn choose(&mut self, choice: u8, follow: impl FnOnce(&mut Self)) {
        let (given, needs) = (self.start.path.get(self.path.len()), self.needs.len());
        if self.accepted.is_some() || given.is_some_and(|&given| given != choice) {
            return;
        }
        self.path.push(choice);
        if given.is_none() && self.meter.is_out() {
            self.left.push(Word(self.path.clone()));
        } else {
            self.meter.spend(1);
            follow(self);
        }
        self.path.pop();
        self.needs.truncate(needs);
    }

    /// Branches on the next comparison.
    fn compare<S: Set>(&mut self, branch: &Branch<S>) {
        // Wide vectors update an order in a few instructions.
        dispatch!(self.backend.level, _simd => self.compare_inline(branch));
    }

    #[inline(always)]
    fn compare_inline<S: Set>(&mut self, branch: &Branch<S>) {
        let layer = branch.layer;
        if layer >= branch.ends[0].min(branch.ends[1]) {
            return;
        }
        let cards = [self.tapes[0][layer], self.tapes[1][layer]];
        for winner in 0..2 {
            let [high, low] = [cards[winner], cards[1 - winner]];
            if self.may_win(branch, winner) && !self.is_at_least(branch, low, high) {
                self.choose(
                    winner as u8,
                    #[inline(always)]
                    |walk| {
                        let mut next = *branch;
                        walk.assume(&mut next, high, low, true);
                        walk.take_pot(next, winner);
                    },
                );
            }
        }
        let Some(down) = self.start.house.cards_down() else { return };
        let may_tie = match self.start.pattern {
            Pattern::Counted { ties, .. } => branch.ties < ties && layer + down + 1 < self.layers,
            Pattern::Block { hand, .. } => (layer + down + 1) / hand == layer / hand,
        };
        if may_tie {
            self.choose(
                TIE_CHOICE,
                #[inline(always)]
                |walk| {
                    let mut next = Branch { layer: layer + down + 1, ties: branch.ties + 1, ..*branch };
                    if walk.assume(&mut next, cards[0], cards[1], false)
                        && walk.assume(&mut next, cards[1], cards[0], false)
                    {
                        walk.compare(&next);
                    }
                },
            );
        }
    }

    /// Whether the sizes allow `winner` to take this turn's pot, and the word still has room for its ties.
    #[inline(always)]
    fn may_win<S: Set>(&self, branch: &Branch<S>, winner: usize) -> bool {
        let (sizes, laid) = (self.start.sizes, branch.layer + 1);
        let end = branch.ends[winner] + 2 * (laid - branch.turn_start);
        let is_in_pattern = match self.start.pattern {
            Pattern::Counted { ties, .. } => {
                let (to_come, down) = (ties - branch.ties, self.start.house.cards_down().unwrap_or(0));
                let has_room = to_come == 0 || laid + to_come * (down + 1) < self.layers;
                let may_shrink = winner == 0 && !self.start.house.has_like_seats();
                has_room && (may_shrink || branch.ends[1 - winner] >= laid + sizes[0])
            }
            Pattern::Block { hand, .. } => end <= (branch.layer / hand + 2) * hand,
        };
        is_in_pattern && end <= self.layers + sizes[winner ^ usize::from(self.start.mirrored)]
    }

    #[inline(always)]
    fn take_pot<S: Set>(&mut self, branch: Branch<S>, winner: usize) {
        let (pickup, first) = (self.start.house.rule().pickup, branch.turn_start);
        let mut place = branch.ends[winner];
        // Sorting starts from the two cards whose order is known, and `latest` gathers those first.
        let gathering = if pickup == Pickup::Sorted { Pickup::Latest } else { pickup };
        gathering.gather(winner, &[(branch.layer + 1 - first) as u8; 2], |seat, layer| {
            self.tapes[winner][place] = self.tapes[seat][first + layer];
            place += 1;
        });
        if pickup == Pickup::Sorted && first < branch.layer {
            self.sort(&branch, winner, 2, 2);
        } else {
            self.land(branch, winner);
        }
    }

    /// Sorts a pot by insertion, and branches on each comparison. Its first `sorted` cards are in order, but for the
    /// next ones, which have moved forward to `at`. A tied pair moves as one, and a face-down card alone.
    fn sort<S: Set>(&mut self, branch: &Branch<S>, winner: usize, sorted: usize, at: usize) {
        let (pot, size) = (branch.ends[winner], 2 * (branch.layer + 1 - branch.turn_start));
        if sorted == size {
            return self.land(*branch, winner);
        }
        let stride = self.start.house.cards_down().unwrap_or(0) + 1;
        let moving = if (sorted / 2).is_multiple_of(stride) { 2 } else { 1 };
        if at == 0 {
            return self.sort(branch, winner, sorted + moving, sorted + moving);
        }
        let [ahead, card] = [self.tapes[winner][pot + at - 1], self.tapes[winner][pot + at]];
        // If the card just passed is at least the one ahead, stopping here gives the same ranks as passing both.
        let passed = self.tapes[winner][pot + at + moving];
        let splits_a_pair = at < sorted && self.needs.iter().any(|need| [need.high, need.low] == [passed, ahead]);
        if !splits_a_pair {
            self.choose(0, |walk| {
                let mut next = *branch;
                if walk.assume(&mut next, ahead, card, false) {
                    walk.sort(&next, winner, sorted + moving, sorted + moving);
                }
            });
        }
        self.choose(1, |walk| {
            let mut next = *branch;
            if walk.assume(&mut next, card, ahead, false) {
                walk.tapes[winner][pot + at - 1..pot + at + moving].rotate_left(1);
                walk.sort(&next, winner, sorted, at - 1);
                walk.tapes[winner][pot + at - 1..pot + at + moving].rotate_right(1);
            }
        });
    }

    /// Joins each card of the pot to its ring, and goes on to the next turn.
    #[inline(always)]
    fn land<S: Set>(&mut self, mut branch: Branch<S>, winner: usize) {
        let (laid, source) = (branch.layer + 1, winner ^ usize::from(self.start.mirrored));
        let end = branch.ends[winner] + 2 * (laid - branch.turn_start);
        for place in branch.ends[winner].max(self.layers)..end {
            let [card, twin] = [self.tapes[winner][place], self.tapes[source][place - self.layers]];
            if !(self.raise(&mut branch, card, twin) && self.raise(&mut branch, twin, card)) {
                return;
            }
        }
        (branch.ends[winner], branch.turn_start, branch.layer) = (end, laid, laid);
        if laid < self.layers { self.compare(&branch) } else { self.offer() }
    }

    #[cold]
    fn offer(&mut self) {
        let sizes = self.start.sizes;
        let hand = |seat: usize| &self.tapes[seat ^ usize::from(self.start.mirrored)][self.layers..][..sizes[seat]];
        let circuit = Circuit { sizes, sources: [hand(0), hand(1)].concat(), needs: &self.needs };
        if (self.judge)(&circuit, self.meter) {
            self.accepted = Some(Word(self.path.clone()));
        }
    }
}
