//! Lines and paragraphs. The fonts lack ♠ ♥ ♦ ♣, so those are drawn.

use super::canvas::{Canvas, Colour, fill};
use super::font::Font;
use super::suit::{SUITS, Suit};

/// The width of a suit in running text, as a share of the type size.
const SUIT_WIDTH: f32 = 0.82;
/// The distance between baselines, as a share of the type size.
const LEADING: f32 = 1.38;

#[derive(Clone, Copy)]
pub(super) struct Type {
    pub font: Font,
    pub size: f32,
    pub colour: Colour,
}

impl Font {
    pub const fn at(self, size: f32, colour: Colour) -> Type {
        Type { font: self, size, colour }
    }
}

fn suit_of(letter: char) -> Option<&'static Suit> {
    SUITS.iter().find(|suit| suit.symbol == letter)
}

impl Type {
    pub fn width(self, text: &str) -> f32 {
        let width = |letter| if suit_of(letter).is_some() { SUIT_WIDTH } else { self.font.width(letter) };
        self.size * text.chars().map(width).sum::<f32>()
    }

    /// This type, made smaller if `text` would be wider than `room`.
    pub fn fitting(self, text: &str, room: f32) -> Self {
        Self { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }

    /// The height of `text` as a paragraph no wider than `room`.
    pub fn height(self, text: &str, room: f32) -> f32 {
        self.wrap(text, room).len() as f32 * self.size * LEADING
    }

    /// Breaks `text` at spaces into lines no wider than `room`.
    fn wrap(self, text: &str, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width(line) + self.width(" ") + self.width(word) <= room => line.extend([" ", word]),
                _ => lines.push(word.into()),
            }
        }
        lines
    }
}

impl Canvas {
    /// One line that starts at `x`, on the baseline `y`.
    pub fn text(&mut self, mut x: f32, y: f32, style: Type, text: &str) {
        let size = style.size;
        for run in text.split_inclusive(|letter| suit_of(letter).is_some()) {
            let suit = run.chars().last().and_then(suit_of);
            self.letters(x, y, style, run.trim_end_matches(|letter| suit_of(letter).is_some()));
            x += style.width(run);
            if let Some(suit) = suit {
                suit.draw(self, x - size * SUIT_WIDTH / 2.0, y - size * 0.36, size * 0.8, fill(suit.colour));
            }
        }
    }

    pub fn centred(&mut self, x: f32, y: f32, style: Type, text: &str) {
        self.text(x - style.width(text) / 2.0, y, style, text);
    }

    pub fn flush_right(&mut self, x: f32, y: f32, style: Type, text: &str) {
        self.text(x - style.width(text), y, style, text);
    }

    /// A paragraph below `top`. Returns its bottom.
    pub fn paragraph(&mut self, x: f32, top: f32, room: f32, style: Type, text: &str) -> f32 {
        style.wrap(text, room).iter().fold(top, |top, line| {
            self.text(x, top + style.size, style, line);
            top + style.size * LEADING
        })
    }
}
