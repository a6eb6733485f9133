//! Further published figures that are cheap to compute: Huckstead's data files (CC BY 4.0),
//! M. Z. Spivey's *Cycles in War* (2010), and D. Okwor's OEIS A400411.

use super::Recipe;
use super::Standing::{Certified, Computed};
use super::lab::{Lab, decks, list, lists, table};
use super::sedaps::past_10;
use crate::game::Shuffle;
use crate::report::census::CensusRequest;
use crate::report::examples::published_seed;
use crate::report::loops::LoopsRequest;
use crate::report::play::Forgiveness;
use crate::report::survey::SurveyRequest;
use crate::report::{Dealing, Error, Source, grouped};

pub(super) const HUCKSTEAD: &[Recipe] = &[
    Recipe {
        id: "turn-85-future",
        claim: "how the game that passes through the turn-85 position ends",
        expected: "loop: entry 356, period 3744, 2 hands live",
        standing: Certified,
        command: "sedaps play --shuffle python --seed 510053",
        compute: |lab| Ok(lab.play(Source::dealt(published_seed()), Forgiveness::default())?.fate.to_string()),
    },
    Recipe {
        id: "turn-85-deals",
        claim: "how many fair deals reach the turn-85 position at turn 85",
        expected: "69,150,842,132",
        standing: Computed,
        command: "sedaps reach --example turn-85 --count",
        compute: |lab| Ok(list(lab.count(Source::example("turn-85"))?.deals)),
    },
    Recipe {
        id: "past-10-deals",
        claim: "how many fair deals reach predecessor 10 of the turn-85 position, at turns 24, 27, 30 and 33",
        expected: "24,310; 97,240; 1,361,360; 8,751,600",
        standing: Computed,
        command: "sedaps past --example turn-85 | sed -n 's/^Past 10: //p' | sedaps reach - --count",
        compute: |lab| Ok(lists(past_10(lab)?.by_turn.into_iter().flatten().map(|turn| turn.deals))),
    },
    Recipe {
        id: "turn-32-split",
        claim: "how many fair deals reach each predecessor of the turn-32 position",
        expected: "77,014,080; 179,358,976; 24,504,480; 203,853,936",
        standing: Computed,
        command: "sedaps reach --example turn-32 --count",
        compute: |lab| {
            Ok(lists(lab.count(Source::example("turn-32"))?.by_past.into_iter().flatten().map(|past| past.deals)))
        },
    },
    Recipe {
        id: "six-card-pasts",
        claim: "how many six-card positions have 0, 1, 2, 3 and 4 predecessors",
        expected: "0: 8,160; 1: 7,200; 2: 3,660; 3: 1,080; 4: 60",
        standing: Computed,
        command: "sedaps census --cards 6 --audit",
        compute: |lab| Ok(lists(lab.six_card_audit()?.audit.map(|audit| table(&audit.predecessors)))),
    },
    Recipe {
        id: "mulberry32",
        claim: "of the deals from mulberry32 seeds 1 to 2,000, how many finish, and how many come to a loop of each \
            length",
        expected: "348 finish; 312: 238; 520: 121; 624: 4; 780: 202; 1,196: 10; 1,716: 54; 2,184: 73; 2,964: \
            127; 3,276: 166; 3,536: 181; 3,744: 245; 4,004: 231",
        standing: Computed,
        command: "sedaps survey --shuffle mulberry32 --seed 1 --deals 2000",
        compute: |lab| {
            let dealing = Dealing { seed: Some(1), shuffle: Some(Shuffle::Mulberry32), ..Dealing::default() };
            let survey = lab.ask(SurveyRequest { deals: 2000, dealing, ..Default::default() })?;
            Ok(format!("{} finish; {}", survey.finish, table(&survey.periods)))
        },
    },
    Recipe {
        id: "twelve-cards",
        claim: "how many 12-card loops of each length keep three players in the game",
        expected: "9: 1,036,800; 60: 108,864",
        standing: Computed,
        command: "sedaps loops --cards 12 --all",
        compute: |lab| {
            let deck = lab.loops(LoopsRequest { cards: 12.into(), all: true, ..Default::default() })?;
            Ok(lists(deck.loops_by_period.as_ref().map(table)))
        },
    },
    Recipe {
        id: "rotating-periods",
        claim: "the lengths of the 51-card loops on which three players take turns to win",
        expected: "29 periods, from 180 to 64,260",
        standing: Computed,
        command: "sedaps loops --cards 51 --periods",
        compute: |lab| {
            let periods = lab.loops(LoopsRequest { periods: true, ..Default::default() })?.periods.unwrap_or_default();
            let [least, most] = [periods.first(), periods.last()].map(|period| list(period.map(grouped)));
            Ok(format!("{} periods, from {least} to {most}", periods.len()))
        },
    },
    Recipe {
        id: "states-two-hands",
        claim: "how many two-player positions of 2 to 12 cards never finish; then how many different loops have \
            each length",
        expected: "0; 0; 0; 84; 0; 9,390; 0; 1,155,462; 2,421,216; 184,833,096; 0. 6: 4; 8: 104; 20: 288; 30: \
            384; 60: 96; 12: 85,120; 24: 26,064",
        standing: Computed,
        command: "sedaps census --players 2 --cards 2..12 --states",
        compute: |lab| states(lab, 2, "2..12"),
    },
    Recipe {
        id: "states-three-hands",
        claim: "how many three-player positions of 3 to 11 cards never finish; then how many different loops have \
            each length",
        expected: "0; 0; 324; 0; 46,995; 0; 7,453,653; 17,007,696; 1,416,202,371. 6: 12; 8: 312; 20: 864; 30: \
            1,152; 60: 288; 12: 255,360; 24: 78,192",
        standing: Computed,
        command: "sedaps census --cards 3..11 --states",
        compute: |lab| states(lab, 3, "3..11"),
    },
];

pub(super) const TWO_PLAYERS: &[Recipe] = &[
    Recipe {
        id: "spivey-52",
        claim: "how Spivey's 52-card deal ends",
        expected: "loop: entry 0, period 31920, 2 hands live",
        standing: Certified,
        command: "sedaps play --example spivey-52",
        compute: |lab| Ok(lab.play_example("spivey-52")?.fate.to_string()),
    },
    Recipe {
        id: "a400411",
        claim: "the endless two-player deals of 1 to 17 cards",
        expected: "0, 0, 0, 0, 30, 0, 2304, 0, 218680, 395940, 28223770, 0, 4880546113, 3790165176, \
            1095264882758, 0, 312707435743775",
        standing: Computed,
        command: "sedaps census --players 2 --cards 1..17 --bfile",
        compute: |lab| {
            let request =
                CensusRequest { players: Some(2), cards: decks("1..17")?, no_longest: true, ..Default::default() };
            Ok(list(lab.census(request)?.into_iter().map(|counts| counts.r#loop.0)))
        },
    },
    Recipe {
        id: "longest-deals",
        claim: "the turns in the longest two-player game that finishes, for 2 to 15 cards and for 17",
        expected: "1, 3, 6, 8, 15, 15, 26, 28, 49, 41, 74, 57, 461, 80, 100",
        standing: Computed,
        command: "for cards in 2..15 17; do sedaps census --players 2 --cards $cards --bfile longest; done",
        compute: |lab| {
            let census = |cards| lab.census(CensusRequest { players: Some(2), cards, ..Default::default() });
            let counts = [census(decks("2..15")?)?, census(17.into())?].concat();
            Ok(list(counts.into_iter().filter_map(|counts| counts.longest).map(|game| game.turns)))
        },
    },
];

fn states(lab: &Lab, players: usize, range: &str) -> Result<String, Error> {
    let request = CensusRequest {
        players: Some(players),
        cards: decks(range)?,
        states: true,
        no_longest: true,
        ..Default::default()
    };
    let counts = lab.census(request)?;
    let loops = counts.iter().flat_map(|counts| &counts.loops).filter(|loops| !loops.is_empty()).map(table);
    Ok(format!("{}. {}", lists(counts.iter().map(|counts| &counts.r#loop)), lists(loops)))
}
