//! Charts, as SVG and as PNG.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use serde::{Deserialize, Serialize};

use super::{counted, grouped};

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
/// The size of a chart without its caption, in pixels.
const SIZE: (u32, u32) = (960, 480);
/// The letters in a line of the caption, and the pixels from one line to the next.
const CAPTION_WIDTH: usize = 120;
const CAPTION_LINE: u32 = 20;

type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;
type Axes<'a, B> = ChartContext<'a, B, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// Named points.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Series {
    pub(super) name: String,
    pub(super) points: Vec<(u64, u64)>,
}

/// What the points of a figure are.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) enum Drawing {
    /// A hand's size at a turn. One lap of the loop is shaded, and each intervention has a line.
    HandSizes { lap: Option<Range<u64>>, interventions: Vec<u64> },
    /// The turn at which a bar starts, and its count. The bars of the series are stacked.
    Histogram { width: u64, median: Option<u64> },
}

/// A chart that is ready to be drawn. Its JSON only carries it to a front end and back, and is not a stored format.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Figure {
    pub(super) title: String,
    /// It states the rule, so that the picture can stand alone.
    pub(super) caption: String,
    pub(super) series: Vec<Series>,
    pub(super) drawing: Drawing,
}

impl Figure {
    /// The chart as SVG.
    pub fn svg(&self) -> String {
        let mut text = String::new();
        self.draw(SVGBackend::with_string(&mut text, self.size(1)).into_drawing_area(), 1)
            .expect("a string takes any drawing");
        text
    }

    /// The chart as a PNG image, 1,920 pixels wide so that it is sharp enough to print.
    #[cfg(feature = "png")]
    pub fn png(&self) -> Vec<u8> {
        let (width, height) = self.size(2);
        let (mut pixels, mut file) = (vec![0; (3 * width * height) as usize], Vec::new());
        self.draw(BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area(), 2)
            .expect("the font is built in");
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().and_then(|mut image| image.write_image_data(&pixels)).expect("memory takes any image");
        file
    }

    fn size(&self, scale: u32) -> (u32, u32) {
        (scale * SIZE.0, scale * (SIZE.1 + CAPTION_LINE * (self.caption_lines().len() as u32 + 1)))
    }

    fn caption_lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in self.caption.split_whitespace() {
            match lines.last_mut().filter(|line| line.len() + word.len() < CAPTION_WIDTH) {
                Some(line) => *line += &format!(" {word}"),
                None => lines.push(word.to_owned()),
            }
        }
        lines
    }

    /// The sum of the first `layers` series at point `number`.
    fn stacked(&self, number: usize, layers: usize) -> u64 {
        self.series[..layers].iter().map(|series| series.points[number].1).sum()
    }

    /// The name of each axis, and where it ends. The room above the data is for the legend.
    fn axes(&self) -> [(String, f64); 2] {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let end = |values: &mut dyn Iterator<Item = u64>| values.max().unwrap_or(0).max(1) as f64;
        match self.drawing {
            Drawing::HandSizes { .. } => [
                ("Turn".into(), end(&mut points().map(|point| point.0))),
                (
                    "Cards in hand".into(),
                    end(&mut points().map(|point| point.1)) * (1.2 + 0.08 * self.series.len() as f64),
                ),
            ],
            Drawing::Histogram { width, .. } => {
                let bars = self.series.first().map_or(0, |series| series.points.len());
                let name = if width == 1 { "Games".into() } else { format!("Games in each {} turns", grouped(width)) };
                [
                    ("Turns".into(), end(&mut points().map(|point| point.0.saturating_add(width)))),
                    (name, end(&mut (0..bars).map(|bar| self.stacked(bar, self.series.len()))) * 1.2),
                ]
            }
        }
    }

    /// Draws everything, with `scale` pixels to each pixel of the layout.
    fn draw<B: DrawingBackend>(&self, area: DrawingArea<B, Shift>, scale: u32) -> Drawn<B> {
        // The font is built in, so that a picture is the same on a machine that has none.
        #[cfg(feature = "png")]
        let _ = plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular());
        area.fill(&WHITE)?;
        let (above, below) = area.split_vertically(scale * SIZE.1);
        let (font, grey) = ((FONT, 16 * scale), RGBColor(70, 70, 70));
        for (line, number) in self.caption_lines().iter().zip(0..) {
            let corner = ((32 * scale) as i32, (number * CAPTION_LINE * scale) as i32);
            below.draw_text(line, &font.into_font().color(&grey), corner)?;
        }
        let [(x_name, right), (y_name, top)] = self.axes();
        let mut axes = ChartBuilder::on(&above)
            .caption(&self.title, (FONT, 24 * scale))
            .margin(20 * scale)
            .margin_right(36 * scale)
            .x_label_area_size(48 * scale)
            .y_label_area_size((44 + 10 * top.log10() as u32) * scale)
            .build_cartesian_2d(0.0..right, 0.0..top)?;
        axes.configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .set_all_tick_mark_size(5 * scale)
            .label_style(font)
            .x_desc(x_name)
            .y_desc(y_name)
            .x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .draw()?;
        self.draw_points(&mut axes, scale)?;
        let mut legend = axes.configure_series_labels();
        legend.position(SeriesLabelPosition::UpperRight).margin(10 * scale).legend_area_size(24 * scale);
        legend.label_font(font).background_style(WHITE).draw()?;
        area.present()
    }

    fn draw_points<'a, B: DrawingBackend + 'a>(&self, axes: &mut Axes<'a, B>, scale: u32) -> Drawn<B> {
        let (top, unit) = (axes.y_range().end, scale as i32);
        let swatch = |colour: RGBAColor, (across, up): (i32, i32)| {
            move |(x, y): (i32, i32)| {
                Rectangle::new(
                    [-1, 1].map(|side| (x + (8 + side * across) * unit, y + side * up * unit)),
                    colour.filled(),
                )
            }
        };
        let (block, upright) = ((8, 4), (1, 7));
        let mark = |turns: &[u64], name: String, ink: RGBAColor, axes: &mut Axes<'a, B>| -> Drawn<B> {
            let line =
                |&turn: &u64| PathElement::new([0.0, top].map(|height| (turn as f64, height)), ink.stroke_width(scale));
            if !turns.is_empty() {
                axes.draw_series(turns.iter().map(line))?.label(name).legend(swatch(ink, upright));
            }
            Ok(())
        };
        match &self.drawing {
            Drawing::HandSizes { lap, interventions } => {
                if let Some(lap) = lap {
                    let shade = BLACK.mix(0.08);
                    let area = Rectangle::new([(lap.start as f64, 0.0), (lap.end as f64, top)], shade.filled());
                    axes.draw_series([area])?.label("One lap of the loop").legend(swatch(shade, block));
                }
                mark(interventions, "Forgiven repeat".into(), BLACK.mix(0.35), axes)?;
                for (series, colour) in self.series.iter().zip(COLOURS) {
                    let points = series.points.iter().map(|&(turn, size)| (turn as f64, size as f64));
                    let line = LineSeries::new(points, colour.stroke_width(scale));
                    axes.draw_series(line)?.label(&series.name).legend(swatch(colour.into(), block));
                }
                Ok(())
            }
            &Drawing::Histogram { width, median } => {
                for (layer, (series, colour)) in self.series.iter().zip(COLOURS).enumerate() {
                    let bars =
                        series.points.iter().enumerate().filter(|(_, point)| point.1 > 0).map(|(bar, &(from, _))| {
                            let corner = |part: f64, layers| {
                                (from as f64 + part * width as f64, self.stacked(bar, layers) as f64)
                            };
                            Rectangle::new([corner(0.05, layer), corner(0.95, layer + 1)], colour.filled())
                        });
                    axes.draw_series(bars)?.label(&series.name).legend(swatch(colour.into(), block));
                }
                mark(median.as_slice(), format!("Median: {}", counted(median.unwrap_or(0), "turn")), BLACK.into(), axes)
            }
        }
    }
}

/// A tick's label, or none between whole numbers.
fn whole(value: &f64) -> String {
    if (value - value.round()).abs() < 1e-6 { grouped(value.round() as u64) } else { String::new() }
}
