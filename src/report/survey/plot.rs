//! The chart of `survey`.

use super::SurveyAnswer;
use super::text::games;
use crate::report::chart::{Drawing, Figure, Series};
use crate::report::{counted, grouped};

impl SurveyAnswer {
    /// The [`figure`](Self::figure) as SVG.
    pub fn plot(&self) -> String {
        self.figure().svg()
    }

    /// A histogram of the games' lengths, with the rule in its caption.
    pub fn figure(&self) -> Figure {
        let (kinds, (bins, tail)) = (self.kinds(), self.bins_and_tail());
        let series = kinds.iter().map(|&(name, count)| Series {
            name: name.to_owned(),
            points: bins.iter().map(|bin| (bin.from, games(count(bin)))).collect(),
        });
        let mut caption = self.setting.to_string();
        for bin in tail {
            let left_out = counted(kinds.iter().map(|(_, count)| games(count(bin))).sum::<u64>(), "game");
            caption += &format!("Not shown: {left_out} of {} to {} turns.", grouped(bin.from), grouped(bin.to));
        }
        let title = format!("How long a game of War lasts, in {}", counted(&self.played.0, "random deal"));
        let median = self.turns.as_ref().filter(|_| self.entries.is_none()).map(|turns| turns.median);
        let width = bins.first().map_or(1, |bin| bin.to + 1);
        Figure { title, caption, series: series.collect(), drawing: Drawing::Histogram { width, median } }
    }
}
