//! The figures of J. L. Huckstead's *Invariant* v7.2 (CC BY 4.0).

use super::Recipe;
use super::Standing::{Certified, Computed, Sampled};
use super::lab::{Lab, lists, sizes};
use crate::game::Marker;
use crate::record::{self, DEFAULT_SCALE};
use crate::report::examples::{PUBLISHED_RECORD, published_record};
use crate::report::play::{Fate, Forgiveness, PlayAnswer, PlayRequest};
use crate::report::survey::SurveyRequest;
use crate::report::{Dealing, Error, Source, grouped, spaced};

/// A command that plays all 128 starts, a line each, and goes on with `$rest`.
macro_rules! play_the_starts {
    ($rest:literal) => {
        concat!(
            "for swap in '' --swap=50,51; do sedaps deal --record 14.134725141735 --shuffle python --deals 64 $swap; ",
            "done | sedaps play --batch - ",
            $rest
        )
    };
}

pub(super) const CLAIMS: &[Recipe] = &[
    Recipe {
        id: "finish-144",
        claim: "how the original example game ends",
        expected: "finish: player 2 wins at turn 144",
        standing: Certified,
        command: "sedaps play --example finish-144",
        compute: |lab| Ok(lab.play_example("finish-144")?.fate.to_string()),
    },
    Recipe {
        id: "loop-520",
        claim: "with two cards of that game swapped, the position at turn 1015 comes back at turn 1535",
        expected: "loop: entry 1015, period 520, 2 hands live",
        standing: Certified,
        command: "sedaps play --example loop-520",
        compute: |lab| Ok(lab.play_example("loop-520")?.fate.to_string()),
    },
    Recipe {
        id: "first-difference",
        claim: "where the hand sizes of the original game and of the swapped game first differ",
        expected: "turn 15: 17, 20, 14 against 14, 23, 14",
        standing: Computed,
        command: "for game in finish-144 loop-520; do sedaps play --example $game --at 15; done",
        compute: |lab| {
            let (before, after) = (lab.play_example("finish-144")?, lab.play_example("loop-520")?);
            let rows = before.trace()?.zip(after.trace()?).map(|(a, b)| (a.turn, sizes(&a.state), sizes(&b.state)));
            let differences =
                rows.filter(|(_, a, b)| a != b).map(|(turn, a, b)| format!("turn {turn}: {a} against {b}"));
            Ok(lists(differences.take(1)))
        },
    },
    Recipe {
        id: "square-sum",
        claim: "the sum of the squares of the hand sizes at the deal",
        expected: "867",
        standing: Computed,
        command: "sedaps play --example finish-144 --at 0 --account",
        compute: |lab| {
            let request = PlayRequest { at: Some(0), source: Source::example("finish-144"), ..Default::default() };
            Ok(lab.ask(request)?.account.square_sum.to_string())
        },
    },
    Recipe {
        id: "account",
        claim: "the least and the greatest total of the cards in hand and set aside, at the end of 128 games in \
            which every repeat is forgiven",
        expected: "52 to 52",
        standing: Certified,
        command: "for index in $(seq 0 63); do for swap in '' --swap=50,51; do sedaps play --record 14.134725141735 \
            --shuffle python --index $index $swap --forgive --account; done; done | grep -Eo 'out = [0-9]+' \
            | uniq -c",
        compute: |lab| {
            let total = |game: &PlayAnswer| {
                game.end.0.concat().len()
                    + game.escrow.as_ref().map_or(0, |taken| taken.escrow.len())
                    + game.account.marker
            };
            Ok(range(starts(lab, Forgiveness::ALWAYS)?.iter().map(|game| total(game) as u64)))
        },
    },
    Recipe {
        id: "two-hands",
        claim: "the least and the greatest value of 2(a² + b²) − (a − b)² while the swapped game has two hands, of \
            a and b cards; it should be 51²",
        expected: "2,601 to 2,601",
        standing: Computed,
        command: "sedaps play --example loop-520 --ledger - | awk -F, '$9 == 0 {print 2 * $6 - ($7 - $8) ^ 2}' | \
            uniq",
        compute: |lab| {
            let game = lab.play_example("loop-520")?;
            let two_hands = game.trace()?.filter_map(|row| {
                let live: Vec<usize> = row.state.0.iter().map(Vec::len).filter(|&size| size > 0).collect();
                let [a, b] = live[..] else { return None };
                Some((2 * row.square_sum - a.abs_diff(b).pow(2)) as u64)
            });
            Ok(range(two_hands))
        },
    },
    Recipe {
        id: "starts-hold",
        claim: "how the source's 128 deals end, when a game that repeats is left to loop",
        expected: "15 finish, 113 loop",
        standing: Certified,
        command: play_the_starts!("| awk '/^finish/ {n++} END {print n \" finish, \" NR - n \" loop\"}'"),
        compute: |lab| Ok(split(&starts(lab, Forgiveness::default())?)),
    },
    Recipe {
        id: "starts-forgive",
        claim: "how the 128 deals end when every repeat is forgiven, which means that each player sets a card aside",
        expected: "128 finish, 0 loop",
        standing: Certified,
        command: play_the_starts!("--forgive | awk '/^finish/ {n++} END {print n \" finish, \" NR - n \" loop\"}'"),
        compute: |lab| Ok(split(&starts(lab, Forgiveness::ALWAYS)?)),
    },
    Recipe {
        id: "starts-turns",
        claim: "the fewest and the most turns in the 128 games, when every repeat is forgiven",
        expected: "55 to 28,834",
        standing: Certified,
        command: play_the_starts!("--forgive | grep -Eo 'turn [0-9]+' | sort -nk2 | sed -n '1p;$p'"),
        compute: |lab| Ok(range(starts(lab, Forgiveness::ALWAYS)?.iter().map(duration))),
    },
    Recipe {
        id: "starts-interventions",
        claim: "the fewest and the most repeats that are forgiven in one of the 128 games",
        expected: "0 to 24",
        standing: Certified,
        command: play_the_starts!("--forgive | grep -Eo 'interventions [0-9]+' | sort -nk2 | sed -n '1p;$p'"),
        compute: |lab| {
            let games = starts(lab, Forgiveness::ALWAYS)?;
            Ok(range(games.iter().flat_map(|game| &game.escrow).map(|escrow| escrow.interventions as u64)))
        },
    },
    Recipe {
        id: "interventions-bound",
        claim: "how many of 100,000 deals finish with at most 25 repeats forgiven (24 is the true limit)",
        expected: "100,000",
        standing: Sampled,
        command: "sedaps survey --deals 1e5 --forgive-at-most 25",
        compute: |lab| {
            let forgiveness = Forgiveness { forgive: true, forgive_at_most: Some(25) };
            Ok(lab.ask(SurveyRequest { deals: 100_000, forgiveness, ..Default::default() })?.finish.to_string())
        },
    },
    Recipe {
        id: "ace-two",
        claim: "how 64 deals end when the card left out is 2♣, and when it is A♣",
        expected: "6 finish, 58 loop; 6 finish, 58 loop",
        standing: Certified,
        command: "for marker in 2C AC; do sedaps survey --record 14.134725141735 --shuffle python --deals 64 \
            --marker $marker; done",
        compute: |lab| Ok(lists(ace_and_two(lab)?.map(|games| split(&games)))),
    },
    Recipe {
        id: "ace-two-durations",
        claim: "how many of the 64 games change their length when A♣ is left out in place of 2♣",
        expected: "7",
        standing: Certified,
        command: "for marker in 2C AC; do sedaps survey --record 14.134725141735 --shuffle python --deals 64 \
            --marker $marker --rows -; done | awk -F, '{turns = $3 + $5 + $6; if ($1 in first) n += first[$1] \
            != turns; first[$1] = turns} END {print n}'",
        compute: |lab| {
            let [two, ace] = ace_and_two(lab)?;
            Ok(two.iter().zip(&ace).filter(|(two, ace)| duration(two) != duration(ace)).count().to_string())
        },
    },
    Recipe {
        id: "record-deck",
        claim: "the order of the deck that stands for the number 14.134725141735",
        expected: "AS AH AD AC 2S 2H 2D 3S 3H 3D 3C 4S 4H 4D 4C 5S 5H 5D 5C 6S 6H 6D 6C 7S 7H 7D 7C 8S 8H 8D 8C \
            9S 9H 9D 9C QD KH 10H KD QH QS JS 10C JC QC KC 10S JD JH KS 10D 2C",
        standing: Computed,
        command: "sedaps record encode 14.134725141735",
        compute: |_| Ok(spaced(record::encode(PUBLISHED_RECORD, DEFAULT_SCALE)?.cards())),
    },
    Recipe {
        id: "record-value",
        claim: "the number that is read back from that order of the deck",
        expected: "14.134725141735",
        standing: Computed,
        command: "sedaps record encode 14.134725141735 --explain",
        compute: |_| {
            Ok(record::decode(record::encode(PUBLISHED_RECORD, DEFAULT_SCALE)?.cards(), DEFAULT_SCALE)?.value())
        },
    },
    Recipe {
        id: "record-bits",
        claim: "the bits that the number needs, and the bits that an order of 51 cards can hold",
        expected: "44 of 219.88",
        standing: Computed,
        command: "sedaps record encode 14.134725141735",
        compute: |_| {
            let bits = record::encode(PUBLISHED_RECORD, DEFAULT_SCALE)?.rank().bits();
            Ok(format!("{bits} of {:.2}", record::capacity_bits()))
        },
    },
    Recipe {
        id: "record-cost",
        claim: "the cards looked up to read the number back, and the most comparisons that a linear search makes \
            for them",
        expected: "51; 1,326",
        standing: Computed,
        command: "sedaps record encode 14.134725141735 --explain | awk '/!/ {n++; sum += $5 + 1} END {print n, sum}'",
        compute: |_| {
            let record = record::encode(PUBLISHED_RECORD, DEFAULT_SCALE)?;
            // Each lookup searches the card itself and those still to come.
            let comparisons: usize = record.working().map(|step| step.remaining + 1).sum();
            Ok(lists([record.working().count(), comparisons].map(grouped)))
        },
    },
];

fn games(lab: &Lab, swapped: bool, marker: Option<Marker>, forgiveness: Forgiveness) -> Result<Vec<PlayAnswer>, Error> {
    (0..64)
        .map(|seed| lab.play(Source::dealt(Dealing { marker, ..published_record(seed, swapped) }), forgiveness))
        .collect()
}

/// The source gives no recipe for its starts. Seeds 0 to 63, swapped and not, give all its totals.
fn starts(lab: &Lab, forgiveness: Forgiveness) -> Result<Vec<PlayAnswer>, Error> {
    Ok([games(lab, false, None, forgiveness)?, games(lab, true, None, forgiveness)?].concat())
}

fn ace_and_two(lab: &Lab) -> Result<[Vec<PlayAnswer>; 2], Error> {
    let with = |marker| games(lab, false, Some(marker), Forgiveness::default());
    Ok([with(Marker::TwoOfClubs)?, with(Marker::AceOfClubs)?])
}

fn duration(game: &PlayAnswer) -> u64 {
    match game.fate {
        Fate::Finish { turns, .. } | Fate::Draw { turns } | Fate::Undecided { played: turns } => turns,
        Fate::Loop { entry, period, .. } => entry + period,
    }
}

fn split(games: &[PlayAnswer]) -> String {
    let finishes = games.iter().filter(|game| matches!(game.fate, Fate::Finish { .. })).count();
    format!("{finishes} finish, {} loop", games.len() - finishes)
}

fn range(values: impl Iterator<Item = u64>) -> String {
    let (least, most) = values.fold((u64::MAX, 0), |(least, most), value| (least.min(value), most.max(value)));
    format!("{} to {}", grouped(least), grouped(most))
}
