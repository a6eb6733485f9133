//! An upright page that fills from the top down, and runs on to another when it is full.

use super::Paper;
use super::canvas::{Canvas, FAINT, GOLD, GREY, INK, Paint, RED, stroke};
use super::font::Font;
use super::pdf::bind;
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
    full: Vec<Canvas>,
    canvas: Canvas,
    /// How far down the page is filled.
    filled: f32,
}

impl Sheet {
    pub fn new(paper: Paper, title: &str) -> Self {
        let (width, height) = paper.size();
        let mut sheet = Self { full: Vec::new(), canvas: Canvas::new(width, height), filled: TOP_MARGIN };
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

    /// Starts another page unless this one has `height` left, so that what comes next stays together.
    pub fn keep(&mut self, height: f32) {
        // Rows that share the room out exactly may add up to a hair more.
        if height > self.room() + 0.5 {
            let blank = Canvas::new(self.canvas.width, self.canvas.height);
            self.full.push(std::mem::replace(&mut self.canvas, blank));
            self.filled = TOP_MARGIN;
        }
    }

    /// Takes `height` from the page, and draws with the origin at the top left of that space.
    pub fn figure(&mut self, height: f32, draw: impl FnOnce(&mut Canvas)) {
        self.keep(height);
        self.canvas.at((self.canvas.width - MEASURE) / 2.0, self.filled, 1.0, draw);
        self.filled += height;
    }

    pub fn heading(&mut self, text: &str) {
        self.keep(90.0);
        self.figure(29.0, |canvas| canvas.text(0.0, 21.0, Font::Display.at(15.0, RED), text));
    }

    pub fn paragraph(&mut self, text: &str) {
        self.figure(BODY.height(text, MEASURE) + 5.0, |canvas| _ = canvas.paragraph(0.0, 0.0, MEASURE, BODY, text));
    }

    /// Small print.
    pub fn note(&mut self, text: &str) {
        self.figure(NOTE.height(text, MEASURE) + 12.0, |canvas| _ = canvas.paragraph(0.0, 12.0, MEASURE, NOTE, text));
    }

    /// Numbered paragraphs.
    pub fn steps(&mut self, steps: &[impl AsRef<str>]) {
        const INDENT: f32 = 14.0;
        for (number, step) in (1..).zip(steps) {
            self.figure(BODY.height(step.as_ref(), MEASURE - INDENT) + 3.0, |canvas| {
                canvas.text(0.0, BODY.size, Font::Bold.at(BODY.size, RED), &format!("{number}"));
                canvas.paragraph(INDENT, 0.0, MEASURE - INDENT, BODY, step.as_ref());
            });
        }
    }

    /// One line to fill in by hand. Each prompt is followed by a blank of the given width.
    pub fn blanks(&mut self, prompts: &[(&str, f32)]) {
        self.figure(27.0, |canvas| {
            prompts.iter().fold(0.0, |x, &(prompt, width)| {
                canvas.text(x, 19.0, BODY, prompt);
                let start = x + BODY.width(prompt) + 5.0;
                canvas.line((start, 21.0), ((start + width).min(MEASURE), 21.0), stroke(GREY, 0.5));
                start + width + 8.0
            });
        });
    }
}

/// The bytes of a PDF whose pages carry `title` and their numbers.
pub(super) fn booklet(title: &str, sheets: impl IntoIterator<Item = Sheet>) -> Vec<u8> {
    let mut pages: Vec<Canvas> =
        sheets.into_iter().flat_map(|sheet| sheet.full.into_iter().chain([sheet.canvas])).collect();
    let count = pages.len();
    for (page, number) in pages.iter_mut().zip(1..) {
        let (left, y) = ((page.width - MEASURE) / 2.0, page.height - 32.0);
        page.text(left, y, NOTE, title);
        page.flush_right(left + MEASURE, y, NOTE, &format!("{number} of {count}"));
    }
    bind(title, pages)
}
