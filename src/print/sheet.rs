//! An upright page that fills from the top down.

use super::Paper;
use super::canvas::{Canvas, FAINT, GOLD, GREY, INK, Paint, RED, bind, stroke};
use super::font::Font;
use super::text::Type;

/// The width of the text, which is the same on both papers so that lines break alike.
pub(super) const MEASURE: f32 = 500.0;
const TOP_MARGIN: f32 = 42.0;
const BOTTOM_MARGIN: f32 = 50.0;

pub(super) const BODY: Type = Font::Plain.at(11.0, INK);
pub(super) const LABEL: Type = Font::Bold.at(8.5, GREY);
pub(super) const NOTE: Type = Font::Plain.at(8.5, GREY);
pub(super) const RULE: Paint = stroke(FAINT, 0.5);

pub(super) struct Sheet {
    canvas: Canvas,
    /// How far down the page is filled.
    filled: f32,
}

impl Sheet {
    pub fn new(paper: Paper, title: &str) -> Self {
        let (width, height) = paper.size();
        let mut sheet = Self { canvas: Canvas::new(width, height), filled: TOP_MARGIN };
        sheet.figure(40.0, |canvas| {
            canvas.text(0.0, 20.0, Font::Display.at(24.0, INK), title);
            canvas.flush_right(MEASURE, 20.0, Font::Plain.at(13.0, INK), "♠ ♥ ♦ ♣");
            canvas.line((0.0, 30.0), (MEASURE, 30.0), stroke(GOLD, 1.2));
        });
        sheet
    }

    /// The height that is still free.
    pub fn room(&self) -> f32 {
        self.canvas.height - BOTTOM_MARGIN - self.filled
    }

    /// Takes `height` from the page, and draws with the origin at the top left of that space.
    pub fn figure(&mut self, height: f32, draw: impl FnOnce(&mut Canvas)) {
        self.canvas.at(self.left(), self.filled, 1.0, draw);
        self.filled += height;
        debug_assert!(self.room() > -0.5, "the page overflows by {}", -self.room());
    }

    pub fn heading(&mut self, text: &str) {
        self.figure(29.0, |canvas| canvas.text(0.0, 21.0, Font::Display.at(15.0, RED), text));
    }

    pub fn paragraph(&mut self, text: &str) {
        self.filled = self.canvas.paragraph(self.left(), self.filled, MEASURE, BODY, text);
        self.figure(5.0, |_| ());
    }

    /// Numbered paragraphs.
    pub fn steps(&mut self, steps: &[&str]) {
        for (number, step) in (1..).zip(steps) {
            let left = self.left();
            self.canvas.text(left, self.filled + BODY.size, Font::Bold.at(BODY.size, RED), &format!("{number}"));
            self.filled = self.canvas.paragraph(left + 14.0, self.filled, MEASURE - 14.0, BODY, step);
            self.figure(3.0, |_| ());
        }
    }

    fn left(&self) -> f32 {
        (self.canvas.width - MEASURE) / 2.0
    }
}

/// The bytes of a PDF whose pages carry `title` and their numbers.
pub(super) fn booklet<const PAGES: usize>(title: &str, sheets: [Sheet; PAGES]) -> Vec<u8> {
    let with_footer = |(mut sheet, number): (Sheet, usize)| {
        let (left, y) = (sheet.left(), sheet.canvas.height - 32.0);
        sheet.canvas.text(left, y, NOTE, title);
        sheet.canvas.flush_right(left + MEASURE, y, NOTE, &format!("{number} of {PAGES}"));
        sheet.canvas
    };
    bind(title, sheets.into_iter().zip(1..).map(with_footer))
}
