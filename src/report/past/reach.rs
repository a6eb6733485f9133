//! The `reach` question: which fair deals lead to a position, how many, and when.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::finding::at_turn;
use super::{FAIR_DEAL, Finding, Verdict, When, past_bits};
use crate::check::{self, Certificate, Claim};
use crate::game::{Hands, Position};
use crate::job::{Budget, Run};
use crate::past::{self, Goal, Reach};
use crate::report::{Answer, Count, Error, LongQuestion, Setting, Source, Status, counted, grouped, joined};

/// Find, count or draw the fair deals that reach a position.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::past::ReachRequest;
/// use sedaps::report::{Question, Source};
///
/// let request = ReachRequest { source: Source::example("turn-32"), count: true, ..Default::default() };
/// assert_eq!(request.answer(&Runner::new(Budget::unlimited()))?.deals, Some(484_731_472_u64.into()));
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ReachRequest {
    /// Count the deals exactly
    #[cfg_attr(feature = "cli", arg(long))]
    pub count: bool,
    /// Count the deals, and draw one at random, each with the same chance
    #[cfg_attr(feature = "cli", arg(long))]
    pub sample: bool,
    /// The seed for --sample; another seed draws another deal [default: 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", value_parser = crate::args::whole::<u64>))]
    pub sample_seed: Option<u64>,
    /// The position.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub source: Source,
    /// Its turn.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub when: When,
}

/// The deals that come through one predecessor.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct PastDeals {
    /// The predecessor, as `past` names it.
    pub bits: String,
    /// How many.
    pub deals: Count,
}

/// The deals that are at the position at one turn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct TurnDeals {
    pub turn: u64,
    pub deals: Count,
    pub by_past: Vec<PastDeals>,
}

/// The answer of `reach`. What was not asked for, or is not known, is left out of its JSON.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ReachAnswer {
    /// The verdict, and a deal if one is known.
    #[serde(flatten)]
    pub finding: Finding,
    /// Whether the whole question is answered.
    pub complete: bool,
    /// The position's hands.
    pub state: Hands,
    /// The same, together with its rule.
    pub position: Position,
    /// The turn asked about, or `None` for every turn.
    pub at_turn: Option<u64>,
    /// The number of deals. Over every turn, each deal counts once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deals: Option<Count>,
    /// The same by predecessor. On a loop this needs a turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_past: Option<Vec<PastDeals>>,
    /// The deals counted before the budget ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deals_at_least: Option<Count>,
    /// Every turn at which a deal is there. On a loop, turns that are whole periods after a listed one are left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns: Option<Vec<u64>>,
    /// The deals at each of those turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_turn: Option<Vec<TurnDeals>>,
    /// The turns found before the budget ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns_so_far: Option<Vec<u64>>,
    /// The period, if the position is on a loop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeats_every: Option<u64>,
    /// Whether `deal` was drawn at random.
    pub sampled: bool,
    /// The sizes and the rule.
    #[serde(flatten)]
    pub setting: Setting,
}

/// One deal of a list. It displays as a line that `play --batch` reads.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Listed {
    /// The deal.
    pub deal: Hands,
    /// A turn at which it is at the position.
    pub turn: u64,
    /// The rule, unless it is the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<crate::game::Rule>,
}

impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.deal)
    }
}

impl ReachRequest {
    fn counts(&self) -> bool {
        self.count || self.sample
    }

    fn search(&self) -> Result<(Position, Reach), Error> {
        if self.sample_seed.is_some() && !self.sample {
            return Err(Error::refused("--sample-seed goes with --sample"));
        }
        let position = self.source.resolve()?;
        let turn = self.when.of(&position)?;
        let goal = if self.counts() || turn.is_none() { Goal::Count } else { Goal::Witness };
        let search = Reach::new(position.state()?.clone(), turn, goal).knowing(position.origin.clone());
        Ok((position, search))
    }

    /// Streams every deal, once. `budget` pays for the search; if it ends, so does the list, with an error.
    pub fn list(&self, budget: &Budget) -> Result<impl Iterator<Item = Result<Listed, Error>> + use<>, Error> {
        let (position, search) = self.search()?;
        let rule = Some(position.rule()).filter(|&rule| rule != Default::default());
        Ok(search.deals(budget.clone()).map(move |deal| match deal {
            Ok(origin) => Ok(Listed { deal: position.spelling().hands(&origin.deal), turn: origin.turn, rule }),
            Err(cut) => Err(Error::Undecided(format!("{cut}; a larger --budget goes further"))),
        }))
    }
}

impl LongQuestion for ReachRequest {
    type Job = Reach;
    type Answer = ReachAnswer;

    const COMMAND: &str = "reach";
    const DEFAULT_BUDGET: u64 = super::DEFAULT_BUDGET;

    fn normal_form(self) -> Self {
        Self { source: self.source.normal_form(), sample_seed: self.sample_seed.or(Some(0)), ..self }
    }

    fn upgrade_version_1(request: &mut serde_json::Value) {
        Source::upgrade_version_1(request);
    }

    fn job(&self) -> Result<Reach, Error> {
        Ok(self.search()?.1)
    }

    fn conclude(&self, search: &Reach, run: Run<Reach>) -> Result<ReachAnswer, Error> {
        self.conclude_within(search, run, &Budget::unlimited())
    }

    fn conclude_within(&self, search: &Reach, run: Run<Reach>, budget: &Budget) -> Result<ReachAnswer, Error> {
        let position = self.source.resolve()?;
        let (turn, found) = (self.when.of(&position)?, &run.tally);
        let verdict = search.verdict(found, run.is_complete());
        let wants_one_deal = turn.is_some() && !self.counts();
        let is_searched = run.is_complete() || wants_one_deal && verdict != past::Reachability::Undecided;
        let draws = self.sample && is_searched && matches!(verdict, past::Reachability::Reached(_));
        // The count has paid for the tree, and a resumed or merged one has no budget to pay again.
        let draw = || search.sample_within(found, self.sample_seed.unwrap_or(0), budget.uncharged());
        let sample = draws.then(draw).flatten();
        let sampled = sample.is_some();
        let complete = if draws { sampled } else { is_searched };
        let mut finding = Finding::of(&sample.map_or(verdict, past::Reachability::Reached), &position, turn);
        if self.counts() && !complete {
            let undecided = Finding::of(&past::Reachability::Undecided, &position, turn);
            finding = Finding { deal: finding.deal, turn: finding.turn, ..undecided };
        }
        let by_past = |counts: Vec<_>| {
            let bits = past_bits(position.players(), counts.len());
            bits.zip(counts).map(|(bits, deals)| PastDeals { bits, deals: Count(deals) }).collect()
        };
        let (count, is_counted) = (search.count(found), self.counts() && complete);
        let visits = turn.is_none().then(|| search.visits(found));
        let turns = visits.as_ref().map(|visits| visits.iter().map(|visit| visit.turn).collect());
        let turn_deals = |past::Visit { turn, count }| TurnDeals {
            turn,
            deals: Count(count.deals),
            by_past: by_past(count.by_past),
        };
        Ok(ReachAnswer {
            deals: is_counted.then(|| Count(count.deals.clone())),
            by_past: (is_counted && (turn.is_some() || search.period().is_none())).then(|| by_past(count.by_past)),
            deals_at_least: (self.counts() && !complete)
                .then(|| Count(count.deals.max(u8::from(finding.deal.is_some()).into()))),
            turns: turns.clone().filter(|_| complete),
            by_turn: visits.filter(|_| is_counted).map(|visits| visits.into_iter().map(turn_deals).collect()),
            turns_so_far: turns.filter(|_| !complete),
            repeats_every: search.period(),
            finding,
            complete,
            state: position.hands(),
            at_turn: turn,
            sampled,
            setting: Setting::of(&position),
            position,
        })
    }
}

impl Answer for ReachAnswer {
    fn status(&self) -> Status {
        if self.complete { Status::Answered } else { Status::Undecided }
    }

    fn certificate(&self) -> Option<Certificate> {
        let claim = Claim::Reach(check::Reach { turn: self.finding.turn?, state: (&self.state).into() });
        Some(Certificate::new(self.setting.rule.try_into().ok()?, self.finding.deal.as_ref()?.into(), claim))
    }
}

impl fmt::Display for ReachAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_excluded = self.finding.verdict == Verdict::Excluded;
        write!(f, "{}", self.setting)?;
        match self.deals.as_ref().filter(|_| !is_excluded) {
            Some(deals) => {
                writeln!(f, "Reached by exactly {} {}.", counted(&deals.0, "fair deal"), at_turn(self.at_turn, "some"))?
            }
            None => writeln!(f, "{}", self.finding)?,
        }
        writeln!(f, "{FAIR_DEAL}")?;
        if let Some(deal) = &self.finding.deal {
            writeln!(f, "One deal that gets there{}: {deal}", if self.sampled { ", drawn at random" } else { "" })?;
        }
        if let Some(period) = self.repeats_every {
            writeln!(f, "The position is on a loop, and comes back every {}.", counted(period, "turn"))?;
        }
        if is_excluded {
            return Ok(());
        }
        let listed = |turns: &[u64]| if turns.is_empty() { "none".to_owned() } else { joined(turns, ", ") };
        if let Some(turns) = &self.turns {
            let laps =
                if self.repeats_every.is_some() { ", apart from those a whole number of loops later" } else { "" };
            writeln!(f, "The turns at which a fair deal can be there{laps}: {}", listed(turns))?;
        }
        if let Some(turns) = &self.turns_so_far {
            writeln!(f, "The turns that the search had found when its budget ended: {}", listed(turns))?;
        }
        if let Some(deals) = &self.deals_at_least {
            writeln!(f, "The number of deals is at least {deals}.")?;
        }
        if let Some(pasts) = self.by_past.as_ref().filter(|pasts| !pasts.is_empty()) {
            writeln!(f, "The deals by their past, which is the position one turn earlier, numbered in binary:")?;
            pasts.iter().try_for_each(|past| writeln!(f, "  through past {}: {}", past.bits, past.deals))?;
        }
        if let Some(visits) = &self.by_turn {
            let later = if self.repeats_every.is_some() {
                " (the total also has those that first get there at later turns)"
            } else {
                ""
            };
            writeln!(f, "The deals by turn{later}:")?;
            visits.iter().try_for_each(|visit| writeln!(f, "  at turn {}: {}", grouped(visit.turn), visit.deals))?;
        }
        Ok(())
    }
}
