//! The readable answer of `survey`, and its chart.

use std::fmt;

use num_traits::ToPrimitive;

use super::{Bin, Share, Spread, SurveyAnswer};
use crate::future::Histogram;
use crate::report::chart::{self, Series};
use crate::report::{Count, counted, grouped, joined};

/// The 51-card game has twelve periods. Bigger games have hundreds, which `--json` lists.
const PERIODS_SHOWN: usize = 12;
const BAR_WIDTH: u64 = 40;

fn games(count: &Count) -> u64 {
    count.0.to_u64().unwrap_or(u64::MAX)
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = (-(100.0 * (self.high - self.low)).log10()).ceil().clamp(0.0, 8.0) as usize + 1;
        let [share, low, high] = [self.share, self.low, self.high].map(|fraction| 100.0 * fraction);
        write!(f, "{share:.places$}% (95% interval {low:.places$} to {high:.places$})")
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}, mean {:.1}", grouped(self.least), grouped(self.most), self.mean)
    }
}

impl fmt::Display for SurveyAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.setting.fmt(f)?;
        let (played, width) = (&self.played, self.deals.to_string().len());
        writeln!(f, "Finish    {:>width$} of {played}  {}", self.finish, self.finish_share)?;
        writeln!(f, "Loop      {:>width$} of {played}  {}", self.r#loop, self.loop_share)?;
        if games(&self.undecided) > 0 {
            let flag = if self.played == self.deals { "--turn-limit" } else { "--budget" };
            writeln!(
                f,
                "Undecided {:>width$} of {} asked for. A larger {flag} goes further.",
                self.undecided, self.deals
            )?;
        }
        if let Some(interventions) = self.interventions {
            writeln!(f, "Interventions: {interventions}")?;
        }
        if let (Some(turns), Some(longest)) = (self.turns, &self.longest) {
            let winners = (1..).zip(&self.winners).map(|(player, wins)| format!("P{player} {wins}"));
            writeln!(f, "\nWinners: {}\nTurns to finish: {turns}", joined(winners, "; "))?;
            writeln!(f, "Longest, {}: {}", counted(longest.turns, "turn"), longest.command)?;
        }
        if let (Some(entries), Some(latest)) = (self.entries, &self.latest_entry) {
            let live = self.live.iter().map(|(live, loops)| format!("{live} hands {loops}"));
            writeln!(f, "\nLive on the loop: {}\nTurns to enter it: {entries}", joined(live, "; "))?;
            writeln!(f, "Latest, turn {}: {}", grouped(latest.turns), latest.command)?;
            self.write_periods(f)?;
        }
        self.write_histogram(f)
    }
}

impl SurveyAnswer {
    fn write_periods(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut periods: Vec<_> = self.periods.iter().collect();
        periods.sort_by_key(|&(_, loops)| std::cmp::Reverse(loops));
        periods.truncate(PERIODS_SHOWN);
        periods.sort();
        writeln!(f, "\n{:>21}  {:>13}", "Period", "Deals")?;
        periods.iter().try_for_each(|(period, loops)| writeln!(f, "{:>21}  {loops:>13}", grouped(period)))?;
        match self.periods.len() - periods.len() {
            0 => Ok(()),
            more => writeln!(f, "and {}, which --json lists", counted(more, "rarer period")),
        }
    }

    fn write_histogram(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // One line to each doubling keeps the answer on a screen.
        let lines: Vec<_> = self
            .histogram
            .chunk_by(|left, right| left.from.checked_ilog2() == right.from.checked_ilog2())
            .map(|bins| {
                let sum = |count: fn(&Bin) -> &Count| bins.iter().map(count).map(games).sum::<u64>();
                (bins[0].from, bins[bins.len() - 1].to, sum(|bin| &bin.finish), sum(|bin| &bin.r#loop))
            })
            .collect();
        let Some(most) = lines.iter().map(|line| line.2 + line.3).max() else { return Ok(()) };
        writeln!(f, "\n{:>21}  {:>13}  {:>13}", "Turns", "Finish", "Enter a loop")?;
        for (from, to, finishes, loops) in lines {
            let bar = "#".repeat((finishes + loops).div_ceil(most.div_ceil(BAR_WIDTH)) as usize);
            let turns = format!("{} to {}", grouped(from), grouped(to));
            writeln!(
                f,
                "{}",
                format!("{turns:>21}  {:>13}  {:>13}  {bar}", grouped(finishes), grouped(loops)).trim_end()
            )?;
        }
        Ok(())
    }

    /// An SVG histogram of the games' lengths.
    pub fn plot(&self) -> String {
        let first = self.histogram.first().map_or(0, |bin| Histogram::bin(bin.from));
        let series = |name: &str, count: fn(&Bin) -> &Count| Series {
            name: name.to_owned(),
            points: (first as u64..).zip(self.histogram.iter().map(count).map(games)).collect(),
        };
        let title = format!(
            "Lengths of {} with hands of {}",
            counted(&self.played.0, "deal"),
            joined(&self.setting.sizes, ", ")
        );
        let series = [series("Finish", |bin| &bin.finish), series("Enter a loop", |bin| &bin.r#loop)];
        chart::histogram(&title, &series, |bin| Histogram::edges(bin).0)
    }
}
