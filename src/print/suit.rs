//! The four suits.

use super::canvas::{Canvas, Colour, INK, Paint, RED};
use crate::game::{Name, PlayingCard};

pub(super) struct Suit {
    pub symbol: char,
    pub colour: Colour,
    /// 100 high, centred on the origin.
    outline: &'static str,
}

/// Weakest first.
pub(super) const SUITS: [Suit; 4] = [
    Suit {
        symbol: '♠',
        colour: INK,
        outline: "=M0 -50 C10 -30 42 -14 42 10 C42 24 32 31 22 31 C14 31 7 27 3.5 20 C4 34 8 44 17 50 L0 50",
    },
    Suit { symbol: '♥', colour: RED, outline: "=M0 -25 C3 -39 12 -47 23 -47 C36 -47 45 -37 45 -22 C45 2 14 22 0 50" },
    Suit { symbol: '♦', colour: RED, outline: "=M0 -52 C11 -33 24 -16 39 0 C24 16 11 33 0 52" },
    Suit {
        symbol: '♣',
        colour: INK,
        outline: "=M0 -50 C13 -50 22 -41 22 -29 C22 -21 17 -14 11 -8 C16 -11 21 -13 27 -13 C39 -13 47 -3 47 9 \
                  C47 22 38 31 26 31 C16 31 8 26 3.5 17 C4 33 8 44 17 50 L0 50",
    },
];

impl Suit {
    pub fn of(card: PlayingCard) -> &'static Self {
        &SUITS[usize::from(card.suit())]
    }

    /// One pip, centred on (`x`, `y`). A negative `height` turns it upside down.
    pub fn draw(&self, canvas: &mut Canvas, x: f32, y: f32, height: f32, paint: Paint) {
        canvas.at(x, y, height / 100.0, |canvas| canvas.shape(self.outline, paint));
    }
}

/// A card in running text, such as `10♦`.
pub(super) fn spelled(name: Name) -> String {
    match name {
        Name::Playing(card) => format!("{}{}", card.rank_name(), Suit::of(card).symbol),
        _ => name.to_string(),
    }
}
