//! The figures of J. L. Huckstead's *51 SEDAPS* v0.3 and v0.4.1 (CC BY 4.0).

use std::collections::BTreeSet;

use super::Recipe;
use super::Standing::{Certified, Computed, Sampled};
use super::lab::{Lab, list, lists, sizes};
use crate::report::examples::published_seed;
use crate::report::loops::LoopsRequest;
use crate::report::past::{
    DecodeRequest, EncodeRequest, FindRequest, PastRequest, ReachAnswer, ReachRequest, Verdict, When,
};
use crate::report::survey::SurveyRequest;
use crate::report::{Dealing, Error, Source};

pub(super) const V0_3: &[Recipe] = &[
    Recipe {
        id: "witness-pasts",
        claim: "how many positions lead in one turn to the example called \"witness\"",
        expected: "4",
        standing: Computed,
        command: "sedaps past --example witness",
        compute: |lab| Ok(lab.pasts("witness")?.pasts.len().to_string()),
    },
    Recipe {
        id: "witness-prefixes",
        claim: "how many cards of the witness's first hand could be still unplayed; a deal gives only 17",
        expected: "44, 45, 46, 48",
        standing: Computed,
        command: "sedaps past --example witness --json",
        compute: |lab| Ok(list(&lab.pasts("witness")?.prefix_lengths[0])),
    },
    Recipe {
        id: "witness-unreachable",
        claim: "whether any fair deal leads to the witness, at any turn",
        expected: "Excluded",
        standing: Certified,
        command: "sedaps reach --example witness",
        compute: |lab| Ok(format!("{:?}", lab.prove(counting("witness"))?.finding.verdict)),
    },
    Recipe {
        id: "six-cards",
        claim: "the six-card positions; those that pass the prefix test; those of them with a next turn; and those \
            that still pass after it",
        expected: "20,160; 12,588; 11,472; 11,472",
        standing: Computed,
        command: "sedaps census --cards 6 --audit",
        compute: |lab| {
            let counts = lab.six_card_audit()?;
            let test = counts.audit.into_iter().map(|audit| audit.prefix_test);
            let figures = test.flat_map(|test| [test.pass, test.transitions, test.preserved]);
            Ok(lists([(counts.finish.0 + counts.r#loop.0).into()].into_iter().chain(figures)))
        },
    },
    Recipe {
        id: "turn-85-found",
        claim: "the first position from seed 510053 that has four predecessors (positions that lead to it in one turn)",
        expected: "deal 0, turn 85, hands of 35, 16, 0",
        standing: Computed,
        command: "sedaps find --pasts 4 --shuffle python --seed 510053; sedaps play --shuffle python --seed 510053 \
            --at 85",
        compute: |lab| {
            let found = lab.ask(FindRequest { pasts: Some(4), all_fair: false, dealing: published_seed() })?.present;
            Ok(lists(found.map(|at| format!("deal {}, turn {}, hands of {}", at.index, at.turn, sizes(&at.state)))))
        },
    },
    Recipe {
        id: "turn-85-sizes",
        claim: "the hand sizes of the four predecessors of the turn-85 position, which are named 00, 01, 10 and 11",
        expected: "36, 15, 0; 36, 14, 1; 34, 17, 0; 33, 17, 1",
        standing: Computed,
        command: "sedaps past --example turn-85",
        compute: |lab| Ok(lists(lab.pasts("turn-85")?.pasts.iter().map(|past| sizes(&past.state)))),
    },
    Recipe {
        id: "turn-85-floors",
        claim: "for each of those predecessors, the fewest front cards of each hand that cannot be read as whole \
            packets of won cards",
        expected: "2, 0, 0; 2, 0, 1; 0, 0, 0; 33, 0, 1",
        standing: Computed,
        command: "sedaps past --example turn-85 --json",
        compute: |lab| Ok(lists(lab.pasts("turn-85")?.pasts.iter().map(|past| list(&past.prefix_floors)))),
    },
    Recipe {
        id: "turn-85-history",
        claim: "two bits for each turn are enough to rewind the turn-85 position to its deal",
        expected: "170 bits; the deal comes back",
        standing: Certified,
        command: "sedaps history encode --shuffle python --seed 510053 --turns 85",
        compute: |lab| {
            let code =
                lab.certify(EncodeRequest { turns: 85, compact: false, source: Source::dealt(published_seed()) })?;
            let (length, source) = (code.bits.len(), Source::example("turn-85"));
            let start = lab.ask(DecodeRequest { turns: 85, bits: code.bits, compact: false, source })?.state;
            Ok(format!("{length} bits; {} comes back", if start == code.start { "the deal" } else { "another state" }))
        },
    },
];

pub(super) const V0_4_1: &[Recipe] = &[
    Recipe {
        id: "most-pasts",
        claim: "the most predecessors that any position of six cards and three players has",
        expected: "4",
        standing: Computed,
        command: "sedaps census --cards 6 --audit",
        compute: |lab| Ok(list(lab.six_card_audit()?.audit.and_then(|audit| audit.predecessors.into_keys().max()))),
    },
    Recipe {
        id: "turn-85-bits",
        claim: "for each predecessor of the turn-85 position, the winner and whether H2 played (the source's H0 is \
            player 1)",
        expected: "00: H1, no; 01: H1, yes; 10: H0, no; 11: H0, yes",
        standing: Computed,
        command: "sedaps past --example turn-85",
        compute: |lab| {
            Ok(lists(lab.pasts("turn-85")?.pasts.iter().map(|past| {
                format!(
                    "{}: H{}, {}",
                    past.bits,
                    past.winner - 1,
                    if past.took_part.contains(&3) { "yes" } else { "no" }
                )
            })))
        },
    },
    Recipe {
        id: "turn-85-verdicts",
        claim: "which predecessors of the turn-85 position a fair deal reaches at turn 84, and how that is known",
        expected: "Reached by Deal; Excluded by Clock; Excluded by Search; Excluded by Clock",
        standing: Certified,
        command: r"sedaps past --example turn-85 --json | grep -o '],.verdict[^,]*,[^,]*' | sed 's/.*:\(.*\),.*:/\1 by /'",
        compute: |lab| {
            Ok(lists(
                lab.prove(PastRequest { source: Source::example("turn-85"), ..Default::default() })?
                    .pasts
                    .iter()
                    .map(|past| format!("{:?} by {:?}", past.finding.verdict, past.finding.reason)),
            ))
        },
    },
    Recipe {
        id: "turn-85-any-turn",
        claim: "which predecessors of the turn-85 position a fair deal reaches at any turn",
        expected: "Reached; Excluded; Reached; Excluded",
        standing: Computed,
        command: "sedaps past --example turn-85 --any-turn",
        compute: |lab| Ok(lists(lab.pasts("turn-85")?.pasts.iter().map(|past| format!("{:?}", past.any_turn.verdict)))),
    },
    Recipe {
        id: "turn-85-lowest",
        claim: "the earliest turn that play can be undone to, from predecessor 10 at turn 84",
        expected: "66",
        standing: Computed,
        command: "sedaps past --example turn-85",
        compute: |lab| Ok(list(lab.pasts("turn-85")?.pasts.iter().filter_map(|past| past.finding.lowest_turn))),
    },
    Recipe {
        id: "turn-85-needed",
        claim: "the bits needed to say which predecessor a fair game came from, if its turn is known and if it is not",
        expected: "0; 1",
        standing: Computed,
        command: "sedaps past --example turn-85",
        compute: |lab| {
            let needed = lab.pasts("turn-85")?.bits_needed;
            Ok(lists(needed.turn_known.into_iter().chain([needed.turn_unknown])))
        },
    },
    Recipe {
        id: "past-10-turns",
        claim: "the turns at which a fair deal can be at predecessor 10 of the turn-85 position",
        expected: "24, 27, 30, 33",
        standing: Computed,
        command: "sedaps past --example turn-85 | sed -n 's/^Past 10: //p' | sedaps reach - --count",
        compute: |lab| Ok(list(past_10(lab)?.turns.unwrap_or_default())),
    },
    Recipe {
        id: "clock",
        claim: "the remainder of (hand size + turn − 17) divided by 3, on every turn of 200 games while all three \
            players have cards",
        expected: "0",
        standing: Sampled,
        command: "for index in $(seq 0 199); do sedaps play --seed 0 --index $index --ledger -; done | awk -F, '$7 * \
            $8 * $9 {for (size = 7; size <= 9; size++) print ($size + $1 - 17) % 3}' | uniq",
        compute: |lab| {
            let mut residues = BTreeSet::new();
            for index in 0..200 {
                let game =
                    lab.play(Source::dealt(Dealing { index: Some(index), ..Dealing::default() }), Default::default())?;
                for row in game.trace()?.take_while(|row| row.state.0.iter().all(|hand| !hand.is_empty())) {
                    residues.extend(row.state.0.iter().map(|hand| (hand.len() as u64 + row.turn - 17) % 3));
                }
            }
            Ok(list(residues))
        },
    },
    Recipe {
        id: "four-fair-pasts",
        claim: "how many predecessors a fair deal reaches, for the example positions at turns 32, 35, 41, 50 and 53",
        expected: "4, 4, 4, 4, 4",
        standing: Certified,
        command: "for turn in 32 35 41 50 53; do sedaps past --example turn-$turn | grep -c Reached; done",
        compute: |lab| {
            let reached = |turn: u64| {
                let mut count = 0;
                for past in lab.pasts(&format!("turn-{turn}"))?.pasts {
                    let when = When { turn: Some(turn - 1), any_turn: false };
                    let answer = lab.certify(ReachRequest {
                        source: Source::text(past.state.to_string()),
                        when,
                        ..Default::default()
                    })?;
                    count += usize::from(answer.finding.verdict == Verdict::Reached);
                }
                Ok(count)
            };
            Ok(list([32, 35, 41, 50, 53].map(reached).into_iter().collect::<Result<Vec<_>, Error>>()?))
        },
    },
    Recipe {
        id: "turn-32-deals",
        claim: "how many fair deals reach the turn-32 position",
        expected: "484,731,472",
        standing: Certified,
        command: "sedaps reach --example turn-32 --count",
        compute: |lab| Ok(list(lab.prove(counting("turn-32"))?.deals)),
    },
    Recipe {
        id: "dealt-loops",
        claim: "in a million deals, how many players are left on each loop, and the remainder of each loop's length \
            divided by 52",
        expected: "2; 0",
        standing: Sampled,
        command: "sedaps survey --deals 1e6 --json | grep -Eo '\"(live|periods)\":[^}]*' | grep -Eo '\"[a-z0-9]+\":' \
            | tr -d '\":' | awk '{print ($1 + 0 ? $1 % 52 : $1)}' | uniq",
        compute: |lab| {
            let survey = lab.ask(SurveyRequest::default())?;
            let residues: BTreeSet<u64> = survey.periods.keys().map(|period| period % 52).collect();
            Ok(lists([list(survey.live.keys()), list(residues)]))
        },
    },
    Recipe {
        id: "odd-decks",
        claim: "the remainder of a loop's length divided by n + 1, for two players and every odd deck of n cards \
            from 5 to 51",
        expected: "0",
        standing: Computed,
        command: "for n in $(seq 5 2 51); do sedaps loops --players 2 --cards $n --periods --json | grep -o \
            '\"periods\":[^]]*' | grep -Eo '[0-9]+' | awk -v n=$n '{print $1 % (n + 1)}'; done | uniq",
        compute: |lab| {
            let mut residues = BTreeSet::new();
            for cards in (5..=51_usize).step_by(2) {
                let deck = lab.loops(LoopsRequest {
                    players: Some(2),
                    cards: cards.into(),
                    periods: true,
                    ..Default::default()
                })?;
                residues.extend(deck.periods.into_iter().flatten().map(|period| period % (cards as u64 + 1)));
            }
            Ok(list(residues))
        },
    },
    Recipe {
        id: "three-live-180",
        claim: "a loop of 51 cards on which all three players keep some cards",
        expected: "loop: entry 0, period 180, 3 hands live",
        standing: Certified,
        command: "sedaps play --example three-live-180",
        compute: |lab| Ok(lab.play_example("three-live-180")?.fate.to_string()),
    },
    Recipe {
        id: "three-live-decks",
        claim: "the multiples of 3 from 12 to 51 at which a loop can keep three players in the game",
        expected: "12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45, 48, 51",
        standing: Certified,
        command: "for n in $(seq 12 3 51); do sedaps loops --cards $n; done",
        compute: |lab| {
            let found = |cards: usize| {
                lab.certify(LoopsRequest { cards: cards.into(), ..Default::default() })
                    .map(|answer| answer.decks()[0].cards)
            };
            Ok(list((12..=51).step_by(3).map(found).collect::<Result<Vec<_>, _>>()?))
        },
    },
    Recipe {
        id: "three-live-small",
        claim: "the loops that keep three players in the game, with up to 11 cards or with 13",
        expected: "none at 3, 4, 5, 6, 7, 8, 9, 10, 11, 13",
        standing: Certified,
        command: "sedaps loops --cards 3..13",
        compute: |lab| lab.without_loops(&[3, 4, 5, 6, 7, 8, 9, 10, 11, 13], false),
    },
    Recipe {
        id: "rotating-unfair",
        claim: "how many kinds of 51-card loop on which three players take turns to win can come from a fair deal",
        expected: "0",
        standing: Computed,
        command: "sedaps loops --cards 51 --max-word 3 --all | grep -c '^  fair deal'",
        compute: |lab| {
            let deck = lab.loops(LoopsRequest { max_word: Some(3), all: true, ..Default::default() })?;
            Ok(deck.families.iter().filter(|family| family.deal.is_some()).count().to_string())
        },
    },
    Recipe {
        id: "synchronised",
        claim: "the loops that keep three players in the game after a fair deal of 9, 12 or 15 cards",
        expected: "none at 9, 12, 15",
        standing: Certified,
        command: "for n in 9 12 15; do sedaps loops --cards $n --fair; done",
        compute: |lab| lab.without_loops(&[9, 12, 15], true),
    },
];

fn counting(example: &str) -> ReachRequest {
    ReachRequest { count: true, source: Source::example(example), ..Default::default() }
}

/// The deals that reach past 10 of the turn-85 present, at every turn.
pub(super) fn past_10(lab: &Lab) -> Result<ReachAnswer, Error> {
    let pasts = lab.pasts("turn-85")?.pasts;
    lab.count(Source::text(list(pasts.iter().filter(|past| past.bits == "10").map(|past| &past.state))))
}
