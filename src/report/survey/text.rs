//! The readable answer of `survey`: does a game end, how long does it last, and what decides it?

use std::fmt::{self, Formatter};

use num_traits::ToPrimitive;

use super::{Bin, Distribution, Share, SurveyAnswer};
use crate::game::Name;
use crate::report::{Count, counted, grouped, joined};

/// The 51-card game has twelve periods. Bigger games have hundreds, which `--json` lists.
const PERIODS_SHOWN: usize = 12;
/// This many lines of bars keep the answer on a screen.
const BAR_LINES: usize = 16;
const BAR_WIDTH: u64 = 40;

/// A way of ending: its name, and its count in a bin.
type Kind = (&'static str, fn(&Bin) -> &Count);

pub(super) fn games(count: &Count) -> u64 {
    count.0.to_u64().unwrap_or(u64::MAX)
}

/// Enough decimal places to show two digits of an interval this wide.
fn places(width: f64) -> usize {
    (1.0 - width.log10()).ceil().clamp(1.0, 9.0) as usize
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [share, low, high] = [self.share, self.low, self.high].map(|fraction| 100.0 * fraction);
        let places = places(high - low);
        write!(f, "{share:.places$}% ({low:.places$} to {high:.places$})")
    }
}

impl Distribution {
    /// The mean with its interval, around `unit`.
    fn mean_in(&self, unit: &str) -> String {
        let Some((low, high)) = self.low.zip(self.high).filter(|(low, high)| low < high) else {
            return format!("{:.1} {unit} on average", self.mean);
        };
        let places = places(high - low);
        format!("{:.places$} {unit} on average ({low:.places$} to {high:.places$})", self.mean)
    }

    /// The quantile of `share`, with its interval if that is more than one length.
    fn within(&self, share: f64) -> String {
        let Some(quantile) = self.quantiles.iter().find(|quantile| quantile.share == share) else {
            return String::new();
        };
        let turns = grouped(quantile.turns);
        match (quantile.low, quantile.high) {
            (Some(low), Some(high)) if low == high => turns,
            (Some(low), Some(high)) => format!("{turns} ({} to {})", grouped(low), grouped(high)),
            _ => format!("{turns} (too few games to say more)"),
        }
    }

    /// Three quantiles, where `verb` says what a game does within so many turns.
    fn in_words(&self, verb: &str) -> String {
        let [half, most, nearly_all] = [0.5, 0.9, 0.99].map(|share| self.within(share));
        format!("Half {verb} by turn {half}, 9 in 10 by turn {most}, and 99 in 100 by turn {nearly_all}.")
    }
}

impl fmt::Display for SurveyAnswer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.setting.fmt(f)?;
        let deals = counted(&self.played.0, if self.is_holding { "shuffle" } else { "random deal" });
        let hands = if self.is_holding { " of these hands" } else { "" };
        writeln!(
            f,
            "This is a sample of {deals}{hands}. A range in brackets is a 95% confidence interval for all deals."
        )?;
        self.write_endings(f)?;
        self.write_lengths(f)?;
        self.write_winners(f)?;
        self.write_loops(f)?;
        self.write_histogram(f)?;
        if self.lengths_estimated {
            writeln!(
                f,
                "\nAn older release saved part of this survey. It kept only rough lengths, and not who held the strongest cards."
            )?;
            writeln!(
                f,
                "So the bars, and the turns by which half or more of the games are over, are estimates. Counts and means are exact."
            )?;
        }
        Ok(())
    }
}

impl SurveyAnswer {
    fn write_endings(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (rule, width) = (self.setting.rule, self.deals.to_string().len());
        writeln!(f, "\nDoes the game end?\n  Somebody wins    {:>width$}  {}", self.finish, self.finish_share)?;
        if rule.war.is_some() {
            writeln!(f, "  A draw           {:>width$}  {}", self.draw, self.draw_share)?;
        }
        if !rule.pickup.is_chance() {
            writeln!(f, "  An endless loop  {:>width$}  {}", self.r#loop, self.loop_share)?;
        }
        if games(&self.undecided) > 0 {
            let flag = if self.played == self.deals { "--turn-limit" } else { "--budget" };
            let (undecided, deals) = (&self.undecided, &self.deals);
            writeln!(f, "  Undecided        {undecided:>width$}  of {deals} asked for. A larger {flag} goes further.")?;
        }
        if let Some(forgiven) = self.interventions {
            let (least, most) = (forgiven.least, forgiven.most);
            writeln!(f, "  A game has {least} to {most} repeats forgiven, and {:.1} on average.", forgiven.mean)?;
        }
        let is_missing = |count: &Count| games(count) == 0 && games(&self.played) > 0;
        if is_missing(&self.r#loop) && !rule.pickup.is_chance() && self.interventions.is_none() {
            writeln!(f, "  No game in the sample loops, but a loop may still be possible.")?;
            writeln!(f, "  To search for one: sedaps loops --fair{}", self.deck_flags)?;
        }
        for (is_missing, end) in
            [(is_missing(&self.finish), "a win"), (is_missing(&self.draw) && rule.war.is_some(), "a draw")]
        {
            if is_missing {
                writeln!(f, "  No game in the sample ends in {end}, but {end} may still be possible.")?;
            }
        }
        Ok(())
    }

    fn write_lengths(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Some(turns), Some(longest)) = (&self.turns, &self.longest) else { return Ok(()) };
        writeln!(f, "\nHow long does it last?\n  A game that somebody wins takes {}.", turns.mean_in("turns"))?;
        writeln!(f, "  {}", turns.in_words("are over"))?;
        if let Some(wars) = &self.wars {
            writeln!(f, "  A game that ends has {}, and the most was {}.", wars.mean_in("wars"), grouped(wars.most))?;
        }
        let (least, most) = (counted(turns.least, "turn"), grouped(longest.turns));
        writeln!(f, "  The shortest took {least}, and the longest {most}. To replay the longest: {}", longest.command)
    }

    fn write_winners(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if games(&self.finish) == 0 {
            return Ok(());
        }
        writeln!(f, "\nWho wins?")?;
        (1..).zip(&self.winner_shares).try_for_each(|(player, share)| writeln!(f, "  Player {player}  {share}"))?;
        let rows: Vec<_> = self.by_top_cards.iter().filter(|row| games(&row.deals) > 0).collect();
        if rows.len() < 2 {
            return Ok(());
        }
        let cards = match self.top_card {
            Name::Rank(rank) if rank.number() == 1 => "aces".to_owned(),
            Name::Rank(rank) if rank.number() == 13 => "kings".to_owned(),
            other => format!("{other}s"),
        };
        writeln!(
            f,
            "\nHow much do the strongest cards matter? Player 1's chance of winning, by the number of {cards} dealt to them:"
        )?;
        let width = rows[rows.len() - 1].cards.to_string().len();
        rows.iter().try_for_each(|row| {
            writeln!(f, "  {:>width$}  {} of {}", row.cards, row.share, counted(&row.deals.0, "deal"))
        })
    }

    fn write_loops(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Some(entries), Some(latest)) = (&self.entries, &self.latest_entry) else { return Ok(()) };
        writeln!(f, "\nWhat are the loops like?\n  A game enters its loop after {}.", entries.mean_in("turns"))?;
        writeln!(
            f,
            "  {}\n  The latest entered at turn {}. To replay it: {}",
            entries.in_words("have entered it"),
            grouped(latest.turns),
            latest.command
        )?;
        let live = self.live.iter().map(|(live, loops)| format!("{live} players in {}", counted(&loops.0, "deal")));
        writeln!(f, "  The loop is played by {}.", joined(live, ", and "))?;
        let mut periods: Vec<_> = self.periods.iter().collect();
        periods.sort_by_key(|&(_, loops)| std::cmp::Reverse(loops));
        periods.truncate(PERIODS_SHOWN);
        periods.sort();
        writeln!(f, "{:>19}  {:>13}", "Turns in the loop", "Deals")?;
        periods.iter().try_for_each(|(period, loops)| writeln!(f, "{:>19}  {loops:>13}", grouped(period)))?;
        match self.periods.len() - periods.len() {
            0 => Ok(()),
            more => writeln!(f, "  With --json, the answer also lists {}.", counted(more, "rarer length")),
        }
    }

    /// The ways of ending that some game of the sample has.
    pub(super) fn kinds(&self) -> Vec<Kind> {
        let all: [Kind; 3] =
            [("Won", |bin| &bin.finish), ("Drawn", |bin| &bin.draw), ("Enter a loop", |bin| &bin.r#loop)];
        all.into_iter().filter(|(_, count)| self.histogram.iter().any(|bin| games(count(bin)) > 0)).collect()
    }

    /// The bins of equal width, and the last bin if it is wider.
    pub(super) fn bins_and_tail(&self) -> (&[Bin], &[Bin]) {
        let equal = self.histogram.partition_point(|bin| bin.to - bin.from == self.histogram[0].to);
        self.histogram.split_at(equal)
    }

    fn write_histogram(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (kinds, (equal, tail)) = (self.kinds(), self.bins_and_tail());
        let Some(first) = equal.first() else { return Ok(()) };
        let joint = equal.len().div_ceil(BAR_LINES);
        // Whatever does not fill a line of full width goes with the tail, and gets no bar.
        let whole = if tail.is_empty() { equal.len() } else { equal.len() / joint * joint };
        let (equal, tail) = self.histogram.split_at(whole);
        let counts = |bins: &[Bin]| -> Vec<u64> {
            kinds.iter().map(|(_, count)| bins.iter().map(count).map(games).sum()).collect()
        };
        let cells = |counts: Vec<u64>| joined(counts.iter().map(|count| format!("{:>13}", grouped(count))), "  ");
        let most = equal.chunks(joint).map(|bins| counts(bins).iter().sum()).max().unwrap_or(0_u64);
        writeln!(f, "\n{:>19}  {}", "Turns", joined(kinds.iter().map(|(name, _)| format!("{name:>13}")), "  "))?;
        for bins in equal.chunks(joint) {
            let (from, to) = (bins[0].from, bins[0].from + joint as u64 * (first.to + 1) - 1);
            let turns = if from == to { grouped(from) } else { format!("{} to {}", grouped(from), grouped(to)) };
            let bar =
                "#".repeat((counts(bins).iter().sum::<u64>() as f64 / most as f64 * BAR_WIDTH as f64).round() as usize);
            writeln!(f, "{}", format!("{turns:>19}  {}  {bar}", cells(counts(bins))).trim_end())?;
        }
        tail.first()
            .map_or(Ok(()), |bin| writeln!(f, "{:>19}  {}", grouped(bin.from) + " or more", cells(counts(tail))))
    }
}
