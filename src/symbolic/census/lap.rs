//! The loops of two hands, by their steps.
//!
//! For an odd deck under the default rule, the winners of every loop alternate. For an even deck nothing of the kind is
//! known, so short words are tried outright and a search finds whatever else there is.

use serde::{Deserialize, Serialize};

use super::gathering::Gathering;
use super::packets::Packets;
use crate::symbolic::{Set, Word, shortest_repeat};

/// Words of up to this many steps are tried before the job starts, so that the large trees behind
/// their loops are parts from the outset, and shard evenly. Each step more is four times the words.
pub const SHORT_WORD: u32 = 4;

/// The two-hand loops that share their sizes and winners.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Lap {
    /// The packets in the first hand.
    pub packets: usize,
    /// The steps back from there, until the winners repeat.
    pub steps: Word,
}

impl Lap {
    /// One lap for each family of loops with a short word. For an odd deck that is every family.
    pub fn short(cards: usize, gathering: impl Gathering) -> Vec<Self> {
        let of_length =
            |len| (0..4u32.pow(len)).map(move |digits| (0..len).map(|at| (digits >> (2 * at)) as u8 % 4).collect());
        let words: Vec<Vec<u8>> = match cards % 2 {
            1 => vec![vec![0, 0]],
            _ => (1..=SHORT_WORD).flat_map(of_length).filter(|word: &Vec<u8>| shortest_repeat(word) == word).collect(),
        };
        let laps = (1..cards / 2)
            .flat_map(|packets| words.iter().map(move |word| Self { packets, steps: Word(word.clone()) }));
        laps.filter(|lap| lap.family(cards, gathering).is_some() && lap.is_least(cards)).collect()
    }

    /// Whether the complete search could find this lap of an even deck. Each hand must have a packet.
    pub fn names_a_family(&self, cards: usize, gathering: impl Gathering) -> bool {
        let steps = &self.steps.0[..];
        steps.len() > SHORT_WORD as usize
            && shortest_repeat(steps) == steps
            && self.family(cards, gathering).is_some()
            && self.is_least(cards)
    }

    /// The positions that play this lap for ever, if there are any, and their period.
    pub fn family<G: Gathering>(&self, cards: usize, gathering: G) -> Option<(Packets<G>, u64)> {
        let start = Packets::new(self.packets, cards, gathering);
        let (mut packets, mut period) = (start, 0);
        while period == 0 || !packets.is_arranged_as(&start) {
            for step in self.steps.numbers() {
                packets.steps().has(step).then(|| packets.step_back(step))?;
                period += start.stride() as u64;
            }
        }
        Some((packets, period))
    }

    /// The steps as far as the lap's own mirror image, if it has one.
    pub fn up_to_symmetry(&self, cards: usize) -> &[u8] {
        let mirror = self.rotations(cards).skip(1).position(|lap| lap.mirrored(cards) == *self);
        &self.steps.0[..mirror.map_or(self.steps.0.len(), |skipped| skipped + 1)]
    }

    /// Whether this is the one name of its family that the census uses.
    pub fn is_least(&self, cards: usize) -> bool {
        self.rotations(cards).all(|lap| *self <= lap && *self <= lap.mirrored(cards))
    }

    /// The same lap, started from each of its steps.
    fn rotations(&self, cards: usize) -> impl Iterator<Item = Self> {
        let mut lap = self.clone();
        self.steps.numbers().map(move |step| {
            let rotation = lap.clone();
            // An odd deck's hands change places at each step. An even deck's first hand gains one packet, and gives
            // one back for each turn that it won.
            lap.packets = match cards % 2 {
                1 => cards / 2 - lap.packets - step,
                _ => lap.packets + step / 2 + step % 2 - 1,
            };
            lap.steps.0.rotate_left(1);
            rotation
        })
    }

    /// The lap with the seats swapped. The steps of an odd deck do not name seats.
    fn mirrored(&self, cards: usize) -> Self {
        if cards % 2 == 1 {
            return self.clone();
        }
        Self { packets: cards / 2 - self.packets, steps: Word(self.steps.0.iter().map(|step| 3 - step).collect()) }
    }
}
