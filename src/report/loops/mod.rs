//! The `loops` question: is there a loop that keeps every hand live, and can a fair deal reach one?

mod answer;
mod build;
mod text;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::answer::{DeckLoops, Existence, LoopsAnswer, ShownLoop};
pub use self::build::BuildRequest;
use super::decks::house;
pub use super::decks::{DeckTable, Decks, RowRule};
use super::{Error, LongQuestion};
use crate::game::RuleFlags;
use crate::job::Run;
use crate::symbolic::loops::{Family, HouseLoops, Known, LoopSearch, LoopSearchPart, Loops, Method, Scope};
use crate::symbolic::{ExtensionCounter, House};

/// Search for a game that goes on for ever with no player running out of cards.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::Question;
/// use sedaps::report::loops::{LoopsRequest, Existence};
///
/// let request = LoopsRequest { cards: 14.into(), ..Default::default() };
/// assert_eq!(request.answer(&Runner::new(Budget::unlimited()))?.decks()[0].verdict, Existence::None);
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct LoopsRequest {
    /// How many cards. A range such as 9..20, or a list such as 32,52, answers for each deck [default: 51, or 13 ranks with --war]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value = "", hide_default_value = true))]
    pub cards: Decks,
    /// How many players there are, all of whom must stay in the game [default: 3, or 2 for --rule bataille]
    #[cfg_attr(feature = "cli", arg(long, value_name = "P", value_parser = crate::args::whole::<usize>))]
    pub players: Option<usize>,
    /// Accept only a loop that a fair deal leads to: some order of the deck, dealt one card at a time
    #[cfg_attr(feature = "cli", arg(long))]
    pub fair: bool,
    /// Try only the words (repeating patterns of winners) of up to L letters. This cannot prove that there is no loop
    #[cfg_attr(feature = "cli", arg(long, value_name = "L", value_parser = crate::args::whole::<usize>))]
    pub max_word: Option<usize>,
    /// With --max-word and --war, try only the words with at most T ties
    #[cfg_attr(feature = "cli", arg(long, value_name = "T", value_parser = crate::args::whole::<usize>))]
    pub max_ties: Option<usize>,
    /// With --max-word, try only the words that treat all the players alike, such as AAABBBCCC. This reaches much longer words
    #[cfg_attr(feature = "cli", arg(long))]
    pub symmetric: bool,
    /// Run only the search that can prove that there is no loop. Such a proof then takes half the time
    #[cfg_attr(feature = "cli", arg(long))]
    pub complete: bool,
    /// Show one loop for each word and list of hand sizes. Without --max-word and --fair, also count all the loops
    #[cfg_attr(feature = "cli", arg(long))]
    pub all: bool,
    /// List only the lengths of the loops on which the players take turns to win. For two players and an odd deck, every loop is like that
    #[cfg_attr(feature = "cli", arg(long))]
    pub periods: bool,
    /// Print the answer as a CSV table
    #[cfg_attr(feature = "cli", arg(long))]
    pub csv: bool,
    /// With --war, how many cards each rank has [default: 4]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", value_parser = crate::args::whole::<usize>))]
    pub suits: Option<usize>,
    /// The rule.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub rule: RuleFlags,
}

impl LoopsRequest {
    fn method(&self) -> Result<Method, Error> {
        match (self.max_word, self.symmetric, self.complete, self.periods) {
            (None, false, false, false) if !self.all => Ok(Method::Both),
            (None, false, _, false) => Ok(Method::Complete),
            (None, false, false, true) => Ok(Method::Words(self.players())),
            (Some(longest), false, false, false) => Ok(Method::Words(longest)),
            (Some(longest), true, false, false) => Ok(Method::SymmetricWords(longest)),
            (None, true, ..) => Err(Error::refused("--symmetric needs --max-word")),
            _ => Err(Error::refused("give only one of --max-word, --complete and --periods")),
        }
    }

    /// What the flags mean under a house rule.
    fn scope(&self, house: House) -> Result<Scope, Error> {
        if self.players() != 2 {
            return Err(Error::refused(
                "under this rule `loops` needs --players 2, because it can search more players only under the default rule",
            ));
        }
        if self.lists() {
            return Err(Error::refused(
                "--all and --periods need the default rule. Under this one `loops` can find a loop, but cannot list them all",
            ));
        }
        let most_ties = self.max_ties.filter(|_| house.suits() > 1).unwrap_or(usize::MAX);
        Ok(match self.method()? {
            Method::Both => Scope::Everything,
            Method::Complete => Scope::Census,
            Method::Words(longest) => Scope::Words { longest, most_ties, only_mirrored: false },
            Method::SymmetricWords(longest) => Scope::Words { longest, most_ties, only_mirrored: true },
        })
    }

    fn players(&self) -> usize {
        self.players.unwrap_or(self.rule.players())
    }

    fn house_and_sizes(&self) -> Result<(House, Vec<usize>), Error> {
        let house = house(self.rule, self.suits)?;
        let usual = if house.rule().war.is_some() { house.suits().saturating_mul(13) } else { 51 };
        Ok((house, self.cards.sizes(house, usual)?))
    }

    fn deck(&self, house: House, cards: usize, job: &LoopSearch, run: &Run<LoopSearch>) -> Result<DeckLoops, Error> {
        let nothing = Known::default();
        let (known, pending) = (run.tally.get(&cards).unwrap_or(&nothing), run.pending.iter());
        let finished = pending.clone().all(|part| part.cards() != cards);
        let (families, is_complete, words_covered, by_ties): (Vec<_>, _, _, _) = match job {
            LoopSearch::Default(job) => {
                let shown = known.families.iter().take(if self.periods { 1 } else { usize::MAX });
                let covered = job.covered(cards, pending.filter_map(LoopSearchPart::as_default));
                let is_complete = matches!(self.method()?, Method::Both | Method::Complete);
                (shown.map(|family| ShownLoop::of(family, house)).collect(), is_complete, covered, Vec::new())
            }
            LoopSearch::House(job) => {
                let shown = job.endless(&known.house).map(|endless| ShownLoop::of_endless(endless, house));
                let by_ties = job.covered(cards, &known.house, pending.filter_map(LoopSearchPart::as_house));
                let covered = by_ties.first().copied().filter(|_| house.suits() == 1);
                (Vec::from_iter(shown), job.is_complete(cards), covered, by_ties)
            }
        };
        let verdict = match (families.is_empty(), finished && is_complete) {
            (false, _) => Existence::Found,
            (true, true) => Existence::None,
            (true, false) => Existence::Undecided,
        };
        let is_counted = finished && is_complete && self.all && !self.fair;
        let counted = is_counted.then(|| loops_by_period(known.families.iter())).flatten();
        let has_ties_open = verdict == Existence::Undecided && house.suits() > 1 && !by_ties.is_empty();
        Ok(DeckLoops {
            cards,
            players: self.players(),
            rule: RowRule::of(house, house.suits() != 4 && house.rule().war.is_some() || !matches!(cards, 51 | 52)),
            fair: self.fair,
            verdict,
            finished,
            words_covered: words_covered.filter(|_| verdict == Existence::Undecided || self.lists()),
            words_covered_by_ties: has_ties_open.then_some(by_ties),
            symmetric: self.symmetric,
            periods: self.lists().then(|| known.families.iter().map(Family::period).collect()),
            loops: counted.as_ref().map(|counts| counts.values().sum::<u128>().into()),
            loops_by_period: counted
                .map(|counts| counts.into_iter().map(|(period, loops)| (period, loops.into())).collect()),
            families,
            only_periods: self.periods,
            is_by_census: matches!(job, LoopSearch::House(_)),
        })
    }

    fn lists(&self) -> bool {
        self.all || self.periods
    }
}

fn loops_by_period<'a>(families: impl Iterator<Item = &'a Family>) -> Option<BTreeMap<u64, u128>> {
    let (mut counts, mut counter) = (BTreeMap::new(), ExtensionCounter::default());
    for family in families {
        *counts.entry(family.period()).or_default() += family.loops(&mut counter)?;
    }
    Some(counts)
}

impl LongQuestion for LoopsRequest {
    type Job = LoopSearch;
    type Answer = LoopsAnswer;

    const COMMAND: &str = "loops";
    const DEFAULT_BUDGET: u64 = 300_000_000;

    fn job(&self) -> Result<LoopSearch, Error> {
        let (house, sizes) = self.house_and_sizes()?;
        if self.max_ties.is_some() && (self.max_word.is_none() || house.rule().war.is_none()) {
            return Err(Error::refused("--max-ties goes with --max-word and --war"));
        }
        if house.plays_as_default(self.players()) {
            let loops = Loops::new(self.players(), sizes, self.method()?)?;
            return Ok(LoopSearch::Default(loops.fair(self.fair).all(self.lists())));
        }
        HouseLoops::new(house, sizes, self.scope(house)?, self.fair).map(LoopSearch::House).map_err(Error::refused)
    }

    fn normal_form(self) -> Self {
        let Ok((house, sizes)) = self.house_and_sizes() else { return self };
        let (cards, players) = (sizes.into_iter().collect(), Some(self.players()));
        Self { cards, players, csv: false, suits: Some(house.suits()), rule: house.rule().into(), ..self }
    }

    fn conclude(&self, job: &LoopSearch, run: Run<LoopSearch>) -> Result<LoopsAnswer, Error> {
        let (house, sizes) = self.house_and_sizes()?;
        let decks = sizes.into_iter().map(|cards| self.deck(house, cards, job, &run));
        let (mut decks, csv) = (decks.collect::<Result<Vec<_>, _>>()?, self.csv);
        Ok(if decks.len() == 1 && !csv {
            LoopsAnswer::One(Box::new(decks.remove(0)))
        } else {
            LoopsAnswer::Atlas { decks, csv }
        })
    }
}
