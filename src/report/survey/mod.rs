//! The `survey` question: how many seeded deals finish, loop, and take how long.

mod bins;
mod estimate;
#[cfg(feature = "plot")]
mod plot;
mod rows;
mod text;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use bins::Bin;
pub use estimate::{Distribution, Quantile, Share, Spread};
pub use rows::write_deals;

use super::play::Forgiveness;
use super::{Answer, Count, Dealing, Error, LongQuestion, Setting, Status};
use crate::future::{Best, Limits, Survey};
use crate::game::Name;
use crate::job::Run;

/// The turns that one deal may take: some seconds' worth, and far more than any has needed.
pub const DEFAULT_TURN_LIMIT: u64 = 100_000_000;

/// Play many random deals.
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
    /// Give up on a deal, and count it as undecided, after about this many turns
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

/// How player 1 fared with some number of top cards.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TopCards {
    /// That number.
    pub cards: usize,
    /// The deals that gave it to player 1.
    pub deals: Count,
    /// Those of them that player 1 won.
    pub wins: Count,
    /// The same as a share.
    #[serde(flatten)]
    pub share: Share,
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
    /// The share that is drawn.
    pub draw_share: Share,
    /// The share that loops.
    pub loop_share: Share,
    /// Loops by period.
    pub periods: BTreeMap<u64, Count>,
    /// Loops by how many hands are on them.
    pub live: BTreeMap<usize, Count>,
    /// Finishes by winner, from player 1.
    pub winners: Vec<Count>,
    /// The same as shares of the deals played.
    pub winner_shares: Vec<Share>,
    /// The turns of the games that finish.
    pub turns: Option<Distribution>,
    /// The entries of the games that loop.
    pub entries: Option<Distribution>,
    /// The wars of the games that finish or are drawn, if the rule has wars.
    pub wars: Option<Distribution>,
    /// The strongest rank of the deck.
    pub top_card: Name,
    /// Player 1's wins by how many cards of that rank they were dealt, from none up.
    pub by_top_cards: Vec<TopCards>,
    /// The interventions of all games, if forgiveness was asked for.
    pub interventions: Option<Spread>,
    /// The longest finish.
    pub longest: Option<Replay>,
    /// The latest entry to a loop.
    pub latest_entry: Option<Replay>,
    /// Lengths, in bins of one width. The last reaches to the longest game.
    pub histogram: Vec<Bin>,
    /// Whether a version 1 file held some of the games. It kept their lengths only in wide bins, so that the
    /// histogram and the quantiles are estimates, and it did not keep their top cards.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub lengths_estimated: bool,
    /// Whether each player kept their cards.
    #[serde(skip)]
    is_holding: bool,
    /// The flags that give `loops` this deck and this rule.
    #[serde(skip)]
    deck_flags: String,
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
        let (table, top_cards) = (job.dealer.table(), job.dealer.spelling().top_cards());
        let by_top_cards = (0..=top_cards.len()).map(|cards| {
            let [deals, wins] = tally.by_top_cards.get(cards).copied().unwrap_or_default();
            TopCards { cards, deals: deals.into(), wins: wins.into(), share: Share::of(wins, deals) }
        });
        let (winners, ended) = (&tally.winners[..table.players()], finishes.games + tally.draws.games);
        let (cards, players) = (Some(table.cards()), Some(table.players()));
        let deck = Dealing { cards, players, suits: self.dealing.suits, rule: self.dealing.rule, ..Dealing::default() };
        Ok(SurveyAnswer {
            deals: self.deals.into(),
            finish: finishes.games.into(),
            draw: tally.draws.games.into(),
            r#loop: loops.games.into(),
            undecided: (self.deals - finishes.games - tally.draws.games - loops.games).into(),
            played: played.into(),
            standing: "sampled",
            finish_share: Share::of(finishes.games, played),
            draw_share: Share::of(tally.draws.games, played),
            loop_share: Share::of(loops.games, played),
            periods: tally.periods.iter().map(|(&period, &games)| (period, games.into())).collect(),
            live: (0..)
                .zip(tally.live)
                .filter(|&(_, games)| games > 0)
                .map(|(live, games)| (live, games.into()))
                .collect(),
            winners: winners.iter().map(|&games| games.into()).collect(),
            winner_shares: winners.iter().map(|&games| Share::of(games, played)).collect(),
            turns: Distribution::of(finishes, 0),
            entries: Distribution::of(loops, 0),
            wars: job.dealer.rule().war.and(Distribution::of(&tally.wars, ended - tally.wars.games)),
            top_card: top_cards[0].without_suit(),
            by_top_cards: by_top_cards.collect(),
            interventions: self.forgiveness.limit().and(Spread::of(tally.interventions, played)),
            longest: finishes.longest.map(replay),
            latest_entry: loops.longest.map(replay),
            histogram: bins::of(&tally),
            lengths_estimated: finishes.is_estimated || loops.is_estimated,
            is_holding: self.dealing.holding.is_some(),
            deck_flags: deck.as_flags(),
            setting: Setting::of(&job.dealer.position(job.deals.first)),
        })
    }
}

impl Answer for SurveyAnswer {
    fn status(&self) -> Status {
        if self.undecided == Count::default() { Status::Answered } else { Status::Undecided }
    }

    #[cfg(feature = "plot")]
    fn chart(&self) -> Option<super::Figure> {
        Some(self.figure())
    }
}
