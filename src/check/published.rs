//! The three certificate formats of J. L. Huckstead's *51 SEDAPS*, read as they were published.
//!
//! They all concern three hands and the 51 cards other than 2♣, written as addresses. Keys that
//! hold prose, or that point to other files, claim nothing that a replay can check and are skipped.

use rand_mt::Mt;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::replay::Replay;
use super::verdict::{each, require, well_formed};
use super::{Allowance, Card, Failure, Hands, Rule, Verified};

const PLAYERS: usize = 3;
const MARKER: u64 = 7;
/// The place that the bits `10` name.
const PAST_TEN: usize = 0b10;

/// Version 0.3: every state from a deal to a present.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Trajectory {
    schema: String,
    seed: Option<u64>,
    turns: u64,
    states: Vec<Hands>,
    predecessor_indices: Vec<usize>,
    states_sha256: String,
    expected_prefix_floors: Option<Vec<[usize; PLAYERS]>>,
}

impl Trajectory {
    pub fn check(&self, allowance: &mut Allowance) -> Result<Verified, Failure> {
        const SCHEMA: &str = "sedaps.reachable-certificate.v0.3";
        well_formed!(self.schema == SCHEMA, "the only \"schema\" known is {SCHEMA}");
        let (turns, states, indices) = (self.turns, self.states.len(), self.predecessor_indices.len());
        require!(
            indices as u64 == turns && states == indices + 1,
            TurnCount,
            "{states} states and {indices} indices do not make {turns} turns"
        );
        let mut game = deal(&self.states[0])?;
        if let Some(seed) = self.seed {
            require!(python_deal(seed) == self.states[0], Seed, "seed {seed} gives another deal");
        }
        allowance.spend(turns)?;
        for (state, &stated) in self.states[1..].iter().zip(&self.predecessor_indices) {
            step_from(&mut game, stated)?;
            game.is_at(state)?;
        }
        let compact_json = serde_json::to_string(&self.states).expect("numbers and lists always serialise");
        digest("statesSha256", &self.states_sha256, &compact_json)?;
        if let Some(stated) = &self.expected_prefix_floors {
            let floors = floors_of_pasts(&game);
            require!(floors == *stated, PrefixFloors, "the prefix floors of the pasts are {floors:?}");
        }
        let statement = format!("A 17-17-17 deal passes through the listed states for {turns} turns.");
        Ok(Verified { kind: "published-trajectory", statement })
    }
}

/// Version 0.4: presents whose four pasts all come from fair deals.
#[derive(Deserialize)]
pub(super) struct FourPasts {
    certificates: Vec<Present>,
}

#[derive(Deserialize)]
struct Present {
    t: u64,
    endpoint: Hands,
    branches: Vec<Branch>,
}

#[derive(Deserialize)]
struct Branch {
    bits: String,
    predecessor: Hands,
    deal: Hands,
}

impl FourPasts {
    pub fn check(&self, allowance: &mut Allowance) -> Result<Verified, Failure> {
        well_formed!(!self.certificates.is_empty(), "the file lists no certificates");
        each("certificate", &self.certificates, |present| present.check(allowance))?;
        let count = self.certificates.len();
        let statement = format!("Presents with exactly four pasts, each reached from a 17-17-17 deal: {count}.");
        Ok(Verified { kind: "published-four-pasts", statement })
    }
}

impl Present {
    fn check(&self, allowance: &mut Allowance) -> Result<(), Failure> {
        const BITS: [&str; 4] = ["00", "01", "10", "11"];
        require!(self.t > 0, TurnCount, "a present at turn 0 has no past");
        let mut listed: Vec<&str> = self.branches.iter().map(|branch| branch.bits.as_str()).collect();
        listed.sort_unstable();
        require!(listed == BITS, FourPasts, "the branches are not 00, 01, 10 and 11, once each");
        // Four different places leave no room for a fifth past: three hands allow at most four.
        each("branch", &self.branches, |branch| {
            let mut game = deal(&branch.deal)?;
            game.play_to(self.t - 1, allowance)?;
            game.is_at(&branch.predecessor)?;
            step_from(&mut game, BITS.partition_point(|&bits| bits < branch.bits.as_str()))?;
            game.is_at(&self.endpoint)
        })
    }
}

/// Version 0.4.1: deals that reach past `10` of one present, with states given by their digests.
#[derive(Deserialize)]
pub(super) struct PastTen {
    present: Fingerprint,
    past10: Fingerprint,
    certificates: Vec<Arrival>,
}

#[derive(Deserialize)]
struct Fingerprint {
    sizes: [usize; PLAYERS],
    sha256: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Arrival {
    elapsed_turn: u64,
    present_turn: u64,
    deal: Hands,
    deal_sha256: String,
    state_at_elapsed_turn: Option<String>,
    past10_sha256: String,
    present_sha256: String,
}

impl PastTen {
    pub fn check(&self, allowance: &mut Allowance) -> Result<Verified, Failure> {
        well_formed!(!self.certificates.is_empty(), "the file lists no certificates");
        each("certificate", &self.certificates, |arrival| self.check_arrival(arrival, allowance))?;
        let statement = format!(
            "Deals of 17-17-17 that reach past 10, and then the present, at their stated turns: {}. \
             The file does not prove that no other turn is possible.",
            self.certificates.len()
        );
        Ok(Verified { kind: "published-past-10", statement })
    }

    fn check_arrival(&self, arrival: &Arrival, allowance: &mut Allowance) -> Result<(), Failure> {
        let (past, present) = (arrival.elapsed_turn, arrival.present_turn);
        require!(past.checked_add(1) == Some(present), TurnCount, "turn {present} does not follow turn {past}");
        let mut game = deal(&arrival.deal)?;
        digest("dealSha256", &arrival.deal_sha256, &canonical(&game))?;
        game.play_to(past, allowance)?;
        digest("past10Sha256", &arrival.past10_sha256, &canonical(&game))?;
        self.past10.matches("past10.sha256", &game)?;
        let [a, b, c] = self.past10.sizes;
        let caption = format!("past 10 (sizes {a},{b},{c})");
        let captioned = arrival.state_at_elapsed_turn.as_ref().is_none_or(|stated| *stated == caption);
        require!(captioned, Sizes, "stateAtElapsedTurn should read \"{caption}\"");
        step_from(&mut game, PAST_TEN)?;
        digest("presentSha256", &arrival.present_sha256, &canonical(&game))?;
        self.present.matches("present.sha256", &game)
    }
}

impl Fingerprint {
    fn matches(&self, key: &str, game: &Replay) -> Result<(), Failure> {
        let (turn, sizes) = (game.turn, game.sizes());
        require!(sizes == self.sizes, Sizes, "turn {turn} has hands of {sizes:?}, not {:?}", self.sizes);
        digest(key, &self.sha256, &canonical(game))
    }
}

fn deck() -> Vec<Card> {
    (0..52).filter(|&address| address != MARKER).map(Card::Number).collect()
}

/// The game from `hands`, which must be the 51 cards dealt 17–17–17.
fn deal(hands: &Hands) -> Result<Replay, Failure> {
    let game = Replay::new(hands, Rule::default())?;
    let mut cards = hands.concat();
    cards.sort_unstable();
    let whole = hands.len() == PLAYERS && cards == deck();
    require!(whole, FairDeal, "the deal is not three hands of the addresses 0 to 51 without {MARKER}");
    game.is_fair_deal()?;
    Ok(game)
}

/// Plays a turn, and requires that it leaves the predecessor at place `stated`.
fn step_from(game: &mut Replay, stated: usize) -> Result<(), Failure> {
    let (place, _) = game.step_and_place()?;
    require!(place == stated, Place, "turn {} comes from predecessor {place}, not {stated}", game.turn);
    Ok(())
}

/// CPython's `random.Random(seed).shuffle` of the deck, dealt round robin.
fn python_deal(seed: u64) -> Hands {
    let (low, high) = (seed as u32, (seed >> 32) as u32);
    let mut twister = Mt::new_with_key([low, high].into_iter().take(if high == 0 { 1 } else { 2 }));
    let mut deck = deck();
    for last in (1..deck.len()).rev() {
        let spare_bits = (last as u32 + 1).leading_zeros();
        let mut draws = std::iter::repeat_with(|| (twister.next_u32() >> spare_bits) as usize);
        deck.swap(last, draws.find(|&draw| draw <= last).expect("the draws never end"));
    }
    (0..PLAYERS).map(|seat| deck[seat..].iter().step_by(PLAYERS).copied().collect()).collect()
}

/// The prefix floor of each hand of each past, the pasts in order.
fn floors_of_pasts(game: &Replay) -> Vec<[usize; PLAYERS]> {
    let table = &game.table;
    let mut turns: Vec<_> = table.last_turns().collect();
    turns.sort_by(|&one, &other| table.compare_pasts(one, other));
    let floors = |turn| std::array::from_fn(|seat| prefix_floor(&table.hand_before(turn, seat).collect::<Vec<_>>()));
    turns.into_iter().map(floors).collect()
}

/// The fewest cards that can be left by taking packets, highest card first, off the back of `hand`.
fn prefix_floor(hand: &[u8]) -> usize {
    // floors[end] is the answer for the first `end` cards.
    let mut floors = Vec::new();
    for end in 0..=hand.len() {
        let heads = (2..=PLAYERS).filter_map(|size| end.checked_sub(size));
        let packets = heads.filter(|&head| hand[head..end].iter().all(|&card| card <= hand[head]));
        floors.push(packets.map(|head| floors[head]).min().unwrap_or(end));
    }
    floors[hand.len()]
}

/// Hands joined by `|`, and cards by `,`.
fn canonical(game: &Replay) -> String {
    let hand = |cards: &Vec<Card>| cards.iter().map(Card::to_string).collect::<Vec<_>>().join(",");
    game.hands().iter().map(hand).collect::<Vec<_>>().join("|")
}

fn digest(key: &str, stated: &str, text: &str) -> Result<(), Failure> {
    let hex: String = Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect();
    require!(hex.eq_ignore_ascii_case(stated), Digest, "{key} should be {hex}");
    Ok(())
}
