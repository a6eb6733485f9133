//! Published figures for other rules of War. Most are samples, as ours are, so they are compared within a margin.

use super::Recipe;
use super::Standing::{Certified, Computed, Sampled};
use super::lab::{Lab, decks, list};
use crate::game::{NamedRule, Pickup, RuleFlags, Short};
use crate::report::census::CensusRequest;
use crate::report::play::Forgiveness;
use crate::report::survey::{Distribution, SurveyAnswer, SurveyRequest};
use crate::report::{Count, Dealing, Error, Source, grouped, spaced};

/// More deals narrow the margins, and make `reproduce` slower.
const DEALS: u64 = 100_000;
/// A margin is this many half-widths of a 95% interval, which is three standard errors.
const MARGIN: f64 = 3.0 / 1.96;

/// The longest 52-card game of Bataille in the records of M. Lapierre, C. Courbet and zlonka/bataille_pls567.
const LONGEST_BATAILLE: &str = "5 8 5 4 7 12 2 8 10 2 7 13 13 10 3 3 1 1 7 8 11 10 5 4 9 12 | \
    10 11 9 6 13 7 1 3 13 2 11 6 1 5 3 9 2 8 4 12 6 4 9 11 6 12";

/// Whether a sample of ours, written `value ± margin`, comes within its margin of a published value or of a
/// range `low to high`. A published figure stands for all that round to it.
pub(super) fn is_near(published: &str, sampled: &str) -> bool {
    let number = |text: &str| text.trim_end_matches('%').parse::<f64>().ok();
    let (low, high) = published.split_once(" to ").unwrap_or((published, published));
    let rounding =
        0.5 / 10_f64.powi(low.trim_end_matches('%').split_once('.').map_or(0, |(_, places)| places.len() as i32));
    let is_near = || {
        let (value, margin) = sampled.split_once(" ± ")?;
        let reach = number(margin)? + rounding;
        Some((number(low)? - reach..=number(high)? + reach).contains(&number(value)?))
    };
    is_near().unwrap_or(false)
}

fn classic() -> RuleFlags {
    NamedRule::Classic.into()
}

fn survey(lab: &Lab, rule: RuleFlags, holding: Option<String>) -> Result<SurveyAnswer, Error> {
    lab.ask(SurveyRequest {
        deals: DEALS,
        dealing: Dealing { rule, holding, ..Dealing::default() },
        ..Default::default()
    })
}

fn turns(lab: &Lab, rule: RuleFlags) -> Result<Distribution, Error> {
    survey(lab, rule, None)?.turns.ok_or_else(|| Error::refused("no game finished"))
}

fn mean(lab: &Lab, rule: RuleFlags) -> Result<String, Error> {
    let Distribution { mean, high, .. } = turns(lab, rule)?;
    Ok(format!("{mean:.1} ± {:.1}", MARGIN * (high.unwrap_or(mean) - mean)))
}

fn four_aces(lab: &Lab, down: u8) -> Result<String, Error> {
    let hands = format!("A A A A | {}", spaced(["2 3 4 5 6 7 8 9 10 J Q K"; 4]));
    let wins = survey(lab, RuleFlags { war: Some(down), ..classic() }, Some(hands))?.winner_shares[0];
    Ok(format!("{:.1}% ± {:.1}%", 100.0 * wins.share, 50.0 * MARGIN * (wins.high - wins.low)))
}

macro_rules! four_aces {
    ($down:literal, $cards:literal, $expected:literal) => {
        Recipe {
            id: concat!("house-aces-", $down),
            claim: concat!("how often four aces beat the other 48 cards, with ", $cards, " face down (hectorpefo)"),
            expected: $expected,
            standing: Sampled,
            command: concat!(
                "sedaps survey --deals 1e5 --rule classic --war ",
                $down,
                " --holding \"A A A A | $(printf '2 3 4 5 6 7 8 9 10 J Q K %.0s' 1 2 3 4)\""
            ),
            compute: |lab| four_aces(lab, $down),
        }
    };
}

/// The games that never finish, for two players under `rule` and each of the decks.
fn endless(lab: &Lab, rule: RuleFlags, cards: &str) -> Result<Vec<Count>, Error> {
    let request =
        CensusRequest { players: Some(2), cards: decks(cards)?, no_longest: true, rule, ..Default::default() };
    Ok(lab.census(request)?.into_iter().map(|counts| counts.r#loop).collect())
}

pub(super) const CENSUSES: &[Recipe] = &[
    Recipe {
        id: "house-a400868",
        claim: "the endless two-player deals of 1 to 13 cards, when the loser's card goes under first",
        expected: "0, 0, 2, 0, 64, 72, 3363, 0, 273156, 322940, 32668555, 23880636, 5374605768",
        standing: Computed,
        command: "sedaps census --players 2 --pickup loser --cards 1..13 --bfile",
        compute: |lab| {
            let rule = RuleFlags { pickup: Some(Pickup::Loser), ..RuleFlags::default() };
            Ok(list(endless(lab, rule, "1..13")?.into_iter().map(|count| count.0)))
        },
    },
    Recipe {
        id: "house-bataille-16",
        claim: "the endless 16-card deals of Bataille, which are twice the 8,545 counted up to swapping the hands",
        expected: "17,090",
        standing: Computed,
        command: "sedaps census --rule bataille --cards 16 --no-longest",
        compute: |lab| Ok(list(endless(lab, NamedRule::Bataille.into(), "16")?)),
    },
];

pub(super) const SIMULATORS: &[Recipe] = &[
    Recipe {
        id: "house-last-mean",
        claim: "the mean turns of the classic game when a short hand plays its last card (kevinabrandon/kbWar)",
        expected: "270.6",
        standing: Sampled,
        command: "sedaps survey --deals 1e5 --rule classic --short last",
        compute: |lab| mean(lab, RuleFlags { short: Some(Short::Last), ..classic() }),
    },
    Recipe {
        id: "house-one-down-mean",
        claim: "the mean turns with one card face down (tgvoskuilen/War-Simulator)",
        expected: "440 to 445",
        standing: Sampled,
        command: "sedaps survey --deals 1e5 --rule classic --war 1",
        compute: |lab| mean(lab, RuleFlags { war: Some(1), ..classic() }),
    },
    Recipe {
        id: "house-one-down-median",
        claim: "the median turns with one card face down (tgvoskuilen/War-Simulator)",
        expected: "330 to 335",
        standing: Sampled,
        command: "sedaps survey --deals 1e5 --rule classic --war 1",
        compute: |lab| {
            let turns = turns(lab, RuleFlags { war: Some(1), ..classic() })?;
            let median = turns.quantiles.iter().find(|quantile| quantile.share == 0.5);
            let width = median.and_then(|median| Some(median.high? - median.low?)).unwrap_or(0);
            Ok(format!("{} ± {:.0}", turns.median, MARGIN * width as f64 / 2.0))
        },
    },
    Recipe {
        id: "house-reshuffle-mean",
        claim: "the mean turns when the cards won are reshuffled (sambecker/rustwar)",
        expected: "233",
        standing: Sampled,
        command: "sedaps survey --deals 1e5 --rule classic --pickup reshuffle",
        compute: |lab| mean(lab, RuleFlags { pickup: Some(Pickup::Reshuffle), ..classic() }),
    },
    Recipe {
        id: "house-winner-mean",
        claim: "the mean turns when the winner's cards go under first (zaporter/war_simulator)",
        expected: "178",
        standing: Sampled,
        command: "sedaps survey --deals 1e5 --rule classic --pickup winner",
        compute: |lab| mean(lab, RuleFlags { pickup: Some(Pickup::Winner), ..classic() }),
    },
    four_aces!(1, "one card", "80.9%"),
    four_aces!(2, "two cards", "71.7%"),
    four_aces!(3, "three cards", "65.5%"),
    Recipe {
        id: "house-longest-bataille",
        claim: "the turns and the cards laid in the published record game of 52-card Bataille",
        expected: "6,029; 6,504",
        standing: Certified,
        command: "sedaps play --rule bataille --json \"5 8 5 4 7 12 2 8 10 2 7 13 13 10 3 3 1 1 7 8 11 10 5 4 9 12 | \
            10 11 9 6 13 7 1 3 13 2 11 6 1 5 3 9 2 8 4 12 6 4 9 11 6 12\"",
        compute: |lab| {
            let dealing = Dealing { rule: NamedRule::Bataille.into(), ..Dealing::default() };
            let game = lab.play(Source { dealing, ..Source::text(LONGEST_BATAILLE) }, Forgiveness::default())?;
            let laid = game.wars.map_or(0, |wars| wars.laid);
            Ok(format!("{}; {}", grouped(game.trace()?.count() - 1), grouped(laid)))
        },
    },
];

#[cfg(test)]
mod tests {
    use super::is_near;

    #[test]
    fn a_sample_agrees_only_within_its_margin() {
        assert!(
            is_near("178", "176.4 ± 1.2") && is_near("440 to 445", "448.0 ± 3.1") && is_near("80.9%", "81.3% ± 0.4%")
        );
        assert!(!is_near("178", "176.2 ± 1.2") && !is_near("80.9%", "81.4% ± 0.4%") && !is_near("178", "178"));
    }
}
