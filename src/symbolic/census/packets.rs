//! Two hands of unknown cards as queues of packets, and the step back in time.
//!
//! From turn h = ⌊n/2⌋ of a fair deal on, the hands are whole packets behind at most one loose card
//! each. A *step* goes from one position with the shape of turn h to the one before it.
//!
//! - An odd deck has one loose card on every turn, so a step is one turn. The hand with the loose
//!   card is kept first. Step 0 takes back a win by that hand, and step 1 a win by the other.
//! - An even deck has no loose card on every other turn, so a step is two turns: heads against
//!   heads, then tails against tails. Its number is 2 × the later winner + the earlier winner.
//!
//! A packet is kept as its *head*, which is its higher card, and its *tail*. Under the `loser` pickup the tail is
//! played first, which changes only what a step back makes of the two cards that it returns to one hand.

use std::hint::select_unpredictable as select;

use super::gathering::Gathering;
use crate::game::State;
use crate::symbolic::Order;

/// The bits that name a card.
const BITS: usize = 5;
const MASK: usize = (1 << BITS) - 1;

/// A head and its tail.
type Packet = [usize; 2];

/// Up to 12 packets, the last one in the lowest bits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Queue {
    cards: u128,
    len: usize,
}

impl Queue {
    /// The packet that is `place` from the back.
    #[inline(always)]
    fn behind(self, place: usize) -> Packet {
        let packet = (self.cards >> (2 * BITS * place)) as usize;
        [packet & MASK, packet >> BITS & MASK]
    }

    /// The queue without its last `count` packets, which is at most two.
    #[inline(always)]
    fn without_last(self, count: usize) -> Self {
        Self { cards: self.cards >> (2 * BITS * count % 64), len: self.len - count }
    }

    #[inline(always)]
    fn with_front(self, [head, tail]: Packet) -> Self {
        Self { cards: self.cards | ((head | tail << BITS) as u128) << (2 * BITS * self.len), len: self.len + 1 }
    }
}

/// All the positions with two given queues whose cards agree with an order.
#[derive(Debug, Clone, Copy)]
#[repr(C, align(32))]
pub struct Packets<G> {
    pub order: Order<u32>,
    /// The loose card of an odd deck, at the front of the first hand.
    loose: usize,
    queues: [Queue; 2],
    /// It must treat the seats alike.
    pub gathering: G,
}

impl<G: Gathering> Packets<G> {
    /// All positions with the shape of turn h and `first` packets in the first hand.
    pub fn new(first: usize, cards: usize, gathering: G) -> Self {
        let mut packets = Self { order: Order::new(cards), loose: cards - 1, queues: Default::default(), gathering };
        for packet in 0..cards / 2 {
            let queue = &mut packets.queues[usize::from(packet >= first)];
            *queue = queue.with_front([2 * packet, 2 * packet + 1]);
            packets.order.add(2 * packet, 2 * packet + 1);
        }
        packets
    }

    #[inline(always)]
    pub fn cards(&self) -> usize {
        self.order.rows().len()
    }

    #[inline(always)]
    fn is_odd(&self) -> bool {
        self.cards() % 2 == 1
    }

    #[inline(always)]
    fn is_head_first(&self) -> bool {
        self.gathering.first_seat(0, 2) == 0
    }

    /// The packet that two cards make, if they are played in this order.
    #[inline(always)]
    fn packet(&self, [front, next]: [usize; 2]) -> Packet {
        if self.is_head_first() { [front, next] } else { [next, front] }
    }

    /// The turns in a step.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        2 - self.cards() % 2
    }

    /// The packets in each hand.
    #[inline(always)]
    pub fn sizes(&self) -> [usize; 2] {
        [self.queues[0].len, self.queues[1].len]
    }

    /// Whether every card is where it is in `other`.
    #[inline(always)]
    pub fn is_arranged_as(&self, other: &Self) -> bool {
        self.queues == other.queues
    }

    /// The set of steps back that the order allows: those whose new packets can have the higher
    /// card as their head. Two new packets that are each possible are possible together.
    #[inline(always)]
    pub fn steps(&self) -> u32 {
        let [first, second] = self.queues;
        let step = |number: u32, has_packets: bool, cards: [usize; 2]| {
            let [head, tail] = self.packet(cards);
            u32::from(has_packets & !self.order.beats(tail, head)) << number
        };
        let ([head_0, tail_0], [head_1, tail_1]) = (first.behind(0), second.behind(0));
        if self.is_odd() {
            return step(0, first.len > 0, [head_0, self.loose]) | step(1, second.len > 0, [tail_1, self.loose]);
        }
        let twice = |number, queue: Queue| {
            let (later, earlier) = (queue.behind(0), queue.behind(1));
            step(number, queue.len > 1, [earlier[0], later[0]]) & step(number, true, [earlier[1], later[1]])
        };
        // When the wins are shared, the new packet named here implies the other.
        let shared = (first.len > 0) & (second.len > 0);
        let [one, two] = match self.is_head_first() {
            true => [[tail_1, head_0], [tail_0, head_1]],
            false => [[head_1, tail_0], [head_0, tail_1]],
        };
        twice(0, first) | step(1, shared, one) | step(2, shared, two) | twice(3, second)
    }

    /// Becomes the positions one allowed `step` before `later`. Returns whether the order grew.
    #[inline(always)]
    pub fn step_back_from(&mut self, later: &Self, step: usize) -> bool {
        let [first, second] = later.queues;
        self.order = later.order;
        if later.is_odd() {
            let [head, tail] = select(step == 0, first.behind(0), second.behind(0));
            let packet = later.packet([select(step == 0, head, tail), later.loose]);
            self.loose = select(step == 0, tail, head);
            self.queues = [second.without_last(step), first.without_last(1 - step).with_front(packet)];
            return self.complete(packet);
        }
        let (tails_winner, heads_winner) = (step / 2, step % 2);
        let [tails_0, tails_1] = by_seat(tails_winner, first, second);
        let (first, second) = (first.without_last(1 - tails_winner), second.without_last(tails_winner));
        let [heads_0, heads_1] = by_seat(heads_winner, first, second);
        let packets = [later.packet([heads_0, tails_0]), later.packet([heads_1, tails_1])];
        self.queues = [
            first.without_last(1 - heads_winner).with_front(packets[0]),
            second.without_last(heads_winner).with_front(packets[1]),
        ];
        self.complete(packets[0]) | self.complete(packets[1])
    }

    /// Takes an allowed `step` back.
    pub fn step_back(&mut self, step: usize) {
        let later = *self;
        self.step_back_from(&later, step);
    }

    #[inline(always)]
    fn complete(&mut self, [head, tail]: Packet) -> bool {
        let is_new = !self.order.beats(head, tail);
        self.order.add(head, tail);
        is_new
    }

    /// A fair deal that comes to one of these positions at turn h.
    pub fn deal(&self) -> State {
        let strengths = self.order.numbering();
        let mut hands = vec![Vec::new(); 2];
        for (winner, queue) in self.queues.into_iter().enumerate() {
            for [head, tail] in (0..queue.len).rev().map(|place| queue.behind(place)) {
                hands[winner].push(strengths[head]);
                hands[1 - winner].push(strengths[tail]);
            }
        }
        hands[0].extend(self.is_odd().then(|| strengths[self.loose]));
        State::from_play(hands)
    }
}

/// The cards of the last packet of `winner`, by the seat that played them.
#[inline(always)]
fn by_seat(winner: usize, first: Queue, second: Queue) -> [usize; 2] {
    let ([head_0, tail_0], [head_1, tail_1]) = (first.behind(0), second.behind(0));
    [select(winner == 0, head_0, tail_1), select(winner == 0, tail_0, head_1)]
}
