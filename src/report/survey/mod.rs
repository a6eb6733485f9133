//! The `survey` question: how many seeded deals finish, loop, and take how long.

mod rows;
mod text;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use rows::write_deals;

use super::play::Forgiveness;
use super::{Answer, Count, Dealing, Error, LongQuestion, Setting, Status};
use crate::future::{Best, Histogram, Limits, Span, Survey};
use crate::job::Run;

/// The turns that one deal may take: some seconds' worth, and far more than any has needed.
pub const DEFAULT_TURN_LIMIT: u64 = 100_000_000;

/// Play many seeded deals.
///
/// ```
/// use sedaps::job::{Budget, Runner};
/// use sedaps::report::Question;
/// use sedaps::report::survey::SurveyRequest;
///
/// let answer = SurveyRequest { deals: 1000, ..Default::default() }.answer(&Runner::new(Budget::unlimited()))?;
/// assert!(answer.finish < answer.r#loop);
/// # Ok::<(), sedaps::report::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct SurveyRequest {
    /// How many deals to play
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = Self::default().deals, value_parser = crate::args::whole::<u64>))]
    pub deals: u64,
    /// Count a deal as undecided after about this many turns
    #[cfg_attr(feature = "cli", arg(long, value_name = "T", default_value_t = DEFAULT_TURN_LIMIT, value_parser = crate::args::whole::<u64>))]
    pub turn_limit: u64,
    /// Which deals.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub dealing: Dealing,
    /// Whether repeats are forgiven.
    #[cfg_attr(feature = "cli", command(flatten))]
    pub forgiveness: Forgiveness,
}

impl Default for SurveyRequest {
    fn default() -> Self {
        Self {
            deals: 1_000_000,
            turn_limit: DEFAULT_TURN_LIMIT,
            dealing: Dealing::default(),
            forgiveness: Forgiveness::default(),
        }
    }
}

/// A fraction of the deals played, with its 95% Wilson interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[allow(missing_docs, reason = "fractions from 0 to 1")]
pub struct Share {
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl Share {
    fn of(hits: u64, deals: u64) -> Self {
        const Z: f64 = 1.959_963_984_540_054;
        if deals == 0 {
            return Self { share: 0.0, low: 0.0, high: 1.0 };
        }
        let (share, deals) = (hits as f64 / deals as f64, deals as f64);
        let centre = share + Z * Z / (2.0 * deals);
        let reach = Z * (share * (1.0 - share) / deals + Z * Z / (4.0 * deals * deals)).sqrt();
        let bound = |bound: f64| bound / (1.0 + Z * Z / deals);
        Self { share, low: bound(centre - reach).clamp(0.0, share), high: bound(centre + reach).clamp(share, 1.0) }
    }
}

/// The range and mean of some numbers.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Spread {
    pub least: u64,
    pub most: u64,
    pub mean: f64,
}

impl Spread {
    fn of(span: Span, games: u64) -> Option<Self> {
        (games > 0).then(|| Self { least: span.least, most: span.most, mean: span.sum as f64 / games as f64 })
    }
}

/// The first deal that holds a record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Replay {
    /// The turn of its finish, or of its loop's entry.
    pub turns: u64,
    /// Its index.
    pub index: u64,
    /// The command that plays it.
    pub command: String,
}

/// The games that finish, or enter their loop, between two turns, both included.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Bin {
    pub from: u64,
    pub to: u64,
    pub finish: Count,
    pub r#loop: Count,
}

/// The answer of `survey`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct SurveyAnswer {
    /// The deals asked for.
    pub deals: Count,
    /// Those that finish.
    pub finish: Count,
    /// Those that are drawn.
    pub draw: Count,
    /// Those that loop.
    pub r#loop: Count,
    /// Those that reached the turn limit, or that the budget did not reach.
    pub undecided: Count,
    /// The deals played, which is the denominator of the shares.
    pub played: Count,
    /// Always "sampled": the counts are exact for these deals, and estimates for all deals.
    pub standing: &'static str,
    /// The share that finishes.
    pub finish_share: Share,
    /// The share that loops.
    pub loop_share: Share,
    /// Loops by period.
    pub periods: BTreeMap<u64, Count>,
    /// Loops by how many hands are on them.
    pub live: BTreeMap<usize, Count>,
    /// Finishes by winner, from player 1.
    pub winners: Vec<Count>,
    /// The turns of the games that finish.
    pub turns: Option<Spread>,
    /// The entries of the games that loop.
    pub entries: Option<Spread>,
    /// The interventions of all games, if forgiveness was asked for.
    pub interventions: Option<Spread>,
    /// The longest finish.
    pub longest: Option<Replay>,
    /// The latest entry to a loop.
    pub latest_entry: Option<Replay>,
    /// Lengths, in four bins to each doubling.
    pub histogram: Vec<Bin>,
    /// The sizes and the rule.
    #[serde(flatten)]
    pub setting: Setting,
}

impl LongQuestion for SurveyRequest {
    type Job = Survey;
    type Answer = SurveyAnswer;

    const COMMAND: &str = "survey";

    fn normal_form(self) -> Self {
        let forgiveness = Forgiveness { forgive: false, forgive_at_most: self.forgiveness.limit() };
        Self { dealing: self.dealing.normal_form(), forgiveness, ..self }
    }

    fn upgrade_version_1(request: &mut serde_json::Value) {
        Dealing::upgrade_version_1(request);
    }

    fn job(&self) -> Result<Survey, Error> {
        let (dealer, deals) = self.dealing.series(self.deals)?;
        let forgive_at_most = self.forgiveness.limit_under(dealer.rule(), dealer.table().players())?;
        let limits = Limits { forgive_at_most, turn_limit: self.turn_limit };
        Ok(Survey { dealer, deals, limits })
    }

    fn conclude(&self, job: &Survey, Run { tally, .. }: Run<Survey>) -> Result<SurveyAnswer, Error> {
        let (finishes, loops, played) = (&tally.finishes, &tally.loops, tally.deals());
        let forgiveness = match self.forgiveness.limit() {
            None => String::new(),
            Some(u32::MAX) => " --forgive".to_owned(),
            Some(limit) => format!(" --forgive-at-most {limit}"),
        };
        let replay = |Best { turns, index }| Replay {
            turns,
            index,
            command: format!("sedaps play{}{forgiveness}", self.dealing.flags(index)),
        };
        let bins = (0..finishes.lengths.bins().max(loops.lengths.bins()))
            .skip_while(|&bin| finishes.lengths.games(bin) + loops.lengths.games(bin) == 0)
            .map(|bin| {
                let (from, to) = Histogram::edges(bin);
                Bin { from, to, finish: finishes.lengths.games(bin).into(), r#loop: loops.lengths.games(bin).into() }
            });
        Ok(SurveyAnswer {
            deals: self.deals.into(),
            finish: finishes.games.into(),
            draw: tally.draws.games.into(),
            r#loop: loops.games.into(),
            undecided: (self.deals - finishes.games - tally.draws.games - loops.games).into(),
            played: played.into(),
            standing: "sampled",
            finish_share: Share::of(finishes.games, played),
            loop_share: Share::of(loops.games, played),
            periods: tally.periods.iter().map(|(&period, &games)| (period, games.into())).collect(),
            live: (0..)
                .zip(tally.live)
                .filter(|&(_, games)| games > 0)
                .map(|(live, games)| (live, games.into()))
                .collect(),
            winners: tally.winners[..job.dealer.table().players()].iter().map(|&games| games.into()).collect(),
            turns: Spread::of(finishes.turns, finishes.games),
            entries: Spread::of(loops.turns, loops.games),
            interventions: self.forgiveness.limit().and(Spread::of(tally.interventions, played)),
            longest: finishes.longest.map(replay),
            latest_entry: loops.longest.map(replay),
            histogram: bins.collect(),
            setting: Setting::of(&job.dealer.position(job.deals.first)),
        })
    }
}

impl Answer for SurveyAnswer {
    fn status(&self) -> Status {
        if self.undecided == Count::default() { Status::Answered } else { Status::Undecided }
    }

    fn chart(&self) -> Option<String> {
        Some(self.plot())
    }
}
