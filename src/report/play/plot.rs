//! The chart of `play`.

use super::trace::Event;
use super::{Fate, Trace};
use crate::game::Story;
use crate::report::chart::{Drawing, Figure, Series};

/// About one point to each pixel of a chart's width.
const PLOT_POINTS: u64 = 2000;

impl Trace<'_> {
    /// The [`figure`](Self::figure) as SVG.
    pub fn plot(self) -> String {
        self.figure().svg()
    }

    /// A chart of the hands' sizes, with the loop's first lap and each intervention marked.
    pub fn figure(mut self) -> Figure {
        // An odd stride still shows the zigzag of two hands that alternate.
        let stride = (self.last_turn / PLOT_POINTS) | 1;
        let mut series: Vec<_> = (1..=self.answer.start.0.len())
            .map(|player| Series { name: format!("Player {player}"), points: Vec::new() })
            .collect();
        while let Some(event) = self.step(|game| game.step().then(Story::default)) {
            let turn = self.game.turns();
            if turn.is_multiple_of(stride) || turn == self.last_turn || matches!(event, Event::Forgiven(_)) {
                for (line, size) in series.iter_mut().zip(self.game.sizes()) {
                    line.points.push((turn, size as u64));
                }
            }
        }
        let lap = match self.answer.fate {
            Fate::Loop { entry, period, .. } if entry < self.last_turn => {
                Some(entry..self.last_turn.min(entry + period))
            }
            _ => None,
        };
        let interventions = self.answer.course.interventions[..self.forgiven].iter().map(|each| each.turn()).collect();
        let (title, caption) = (self.answer.fate.to_string(), self.answer.setting.to_string());
        Figure { title, caption, series, drawing: Drawing::HandSizes { lap, interventions } }
    }
}
