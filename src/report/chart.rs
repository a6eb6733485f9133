//! Charts as SVG.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;

use super::grouped;

/// The Okabe-Ito colours, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];
const FONT: &str = "sans-serif";

type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Named points.
pub(super) struct Series {
    pub(super) name: String,
    pub(super) points: Vec<(u64, u64)>,
}

fn svg(draw: impl FnOnce(&DrawingArea<SVGBackend, Shift>) -> Drawn) -> String {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, (960, 480)).into_drawing_area();
    area.fill(&WHITE).and_then(|()| draw(&area)).and_then(|()| area.present()).expect("a string takes any drawing");
    drop(area);
    text
}

type Chart<'a, 'b> = ChartContext<
    'a,
    SVGBackend<'b>,
    Cartesian2d<plotters::coord::types::RangedCoordf64, plotters::coord::types::RangedCoordf64>,
>;

/// Draws the title, the axes, whatever `draw` adds, and the legend.
fn chart(
    title: &str,
    (x_name, x_range, x_label): (&str, Range<f64>, impl Fn(&f64) -> String),
    (y_name, series): (&str, &[Series]),
    draw: impl FnOnce(&mut Chart) -> Drawn,
) -> String {
    let highest = series.iter().flat_map(|line| &line.points).map(|point| point.1).max().unwrap_or(0);
    svg(|area| {
        let mut chart = ChartBuilder::on(area)
            .caption(title, (FONT, 22))
            .margin(20)
            .x_label_area_size(44)
            .y_label_area_size(44 + 8 * highest.max(1).ilog10())
            // The room above the data is for the legend.
            .build_cartesian_2d(x_range, 0.0..highest.max(1) as f64 * (1.15 + 0.08 * series.len() as f64))?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .label_style((FONT, 15))
            .x_desc(x_name)
            .y_desc(y_name)
            .x_label_formatter(&x_label)
            .y_label_formatter(&whole)
            .draw()?;
        draw(&mut chart)?;
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::UpperRight).label_font((FONT, 15)).background_style(WHITE).draw()
    })
}

/// A tick's label, or none between whole numbers.
fn whole(value: &f64) -> String {
    if (value - value.round()).abs() < 1e-6 { grouped(value.round() as u64) } else { String::new() }
}

fn swatch(colour: RGBAColor) -> impl Fn((i32, i32)) -> Rectangle<(i32, i32)> {
    move |(x, y)| Rectangle::new([(x, y - 4), (x + 16, y + 4)], colour.filled())
}

/// Hand sizes against turns, with one lap of the loop shaded and a line at each of `interventions`.
pub(super) fn hand_sizes(title: &str, series: &[Series], lap: Option<Range<u64>>, interventions: &[u64]) -> String {
    let last = series[0].points.last().map_or(0, |point| point.0).max(1) as f64;
    chart(title, ("Turn", 0.0..last, &whole), ("Cards in hand", series), |chart| {
        let top = chart.y_range().end;
        if let Some(lap) = lap {
            let shade = BLACK.mix(0.08);
            let area = Rectangle::new([(lap.start as f64, 0.0), (lap.end as f64, top)], shade.filled());
            chart.draw_series([area])?.label("One lap of the loop").legend(swatch(shade));
        }
        if !interventions.is_empty() {
            let ink = BLACK.mix(0.35);
            let lines =
                interventions.iter().map(|&turn| PathElement::new([(turn as f64, 0.0), (turn as f64, top)], ink));
            chart.draw_series(lines)?.label("Forgiven repeat").legend(swatch(ink));
        }
        for (line, colour) in series.iter().zip(COLOURS) {
            let points = line.points.iter().map(|&(turn, size)| (turn as f64, size as f64));
            chart.draw_series(LineSeries::new(points, colour))?.label(&line.name).legend(swatch(colour.into()));
        }
        Ok(())
    })
}

/// Bars side by side. A point is a bin and its count; `label` gives the turn at which a bin starts.
pub(super) fn histogram(title: &str, series: &[Series], label: impl Fn(usize) -> u64) -> String {
    let bins = || series.iter().flat_map(|bars| &bars.points).map(|point| point.0 as f64);
    let range = bins().reduce(f64::min).unwrap_or(0.0)..bins().fold(0.0, f64::max) + 1.0;
    let x_label = |bin: &f64| if whole(bin).is_empty() { String::new() } else { grouped(label(bin.round() as usize)) };
    chart(title, ("Turns (the bins double in width after every four)", range, &x_label), ("Deals", series), |chart| {
        let width = 0.9 / series.len() as f64;
        for ((bars, colour), place) in series.iter().zip(COLOURS).zip(0..) {
            let rectangles = bars.points.iter().map(|&(bin, count)| {
                let left = bin as f64 + width * f64::from(place);
                Rectangle::new([(left, 0.0), (left + width, count as f64)], colour.filled())
            });
            chart.draw_series(rectangles)?.label(&bars.name).legend(swatch(colour.into()));
        }
        Ok(())
    })
}
