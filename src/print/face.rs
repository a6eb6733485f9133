//! The faces of cards: poker size for cutting out, and small for diagrams.

use super::canvas::{CREAM, Canvas, FAINT, GOLD, GREY, INK, WHITE, fill, stroke};
use super::court;
use super::font::Font;
use super::suit::Suit;
use crate::game::{Name, PlayingCard};

/// Poker size is 2.5 by 3.5 inches.
pub(super) const WIDTH: f32 = 180.0;
pub(super) const HEIGHT: f32 = 252.0;
pub(super) const SMALL_WIDTH: f32 = 30.0;
pub(super) const SMALL_HEIGHT: f32 = 42.0;

/// The pips of the 2 to the 10, as the heights of the pairs at the sides and of the single pips
/// between them. The top row is at −6 and the bottom row at 6.
const PIPS: [(&[i8], &[i8]); 9] = [
    (&[], &[-6, 6]),
    (&[], &[-6, 0, 6]),
    (&[-6, 6], &[]),
    (&[-6, 6], &[0]),
    (&[-6, 0, 6], &[]),
    (&[-6, 0, 6], &[-3]),
    (&[-6, 0, 6], &[-3, 3]),
    (&[-6, -2, 2, 6], &[0]),
    (&[-6, -2, 2, 6], &[-4, 4]),
];

/// The edge of a poker card centred on the origin, faint enough to cut along.
pub(super) fn edge(canvas: &mut Canvas) {
    canvas.panel([-WIDTH / 2.0, -HEIGHT / 2.0, WIDTH, HEIGHT], 9.0, stroke(FAINT, 0.3));
}

/// The middle of a poker card centred on the origin: its pips, or its court figure.
pub(super) fn picture(canvas: &mut Canvas, card: PlayingCard) {
    let suit = Suit::of(card);
    let ink = fill(suit.colour);
    match usize::from(card.address() / 4) + 1 {
        1 => {
            medallion(canvas);
            suit.draw(canvas, 0.0, 0.0, 66.0, ink);
        }
        rank @ 2..=10 => {
            let (sides, middle) = PIPS[rank - 2];
            for (x, rows) in [(-35.0, sides), (0.0, middle), (35.0, sides)] {
                for &row in rows {
                    suit.draw(canvas, x, f32::from(row) * 13.0, if row > 0 { -35.0 } else { 35.0 }, ink);
                }
            }
        }
        _ => court::draw(canvas, card),
    }
}

/// A poker card centred on the origin.
pub(super) fn full(canvas: &mut Canvas, card: PlayingCard) {
    let suit = Suit::of(card);
    picture(canvas, card);
    canvas.both_ways(|canvas| {
        let rank = card.rank_name();
        canvas.centred(-73.0, -98.0, Font::Display.at(24.0, suit.colour).fitting(rank, 21.0), rank);
        suit.draw(canvas, -73.0, -81.0, 16.0, fill(suit.colour));
        canvas.shape("O73 -106 8.5", stroke(GREY, 0.5));
        canvas.centred(73.0, -102.8, Font::Bold.at(9.0, GREY), &card.address().to_string());
    });
}

/// The rings round an ace and round the marker's numeral.
pub(super) fn medallion(canvas: &mut Canvas) {
    const BEADS: u8 = 36;
    canvas.shape("O0 0 56", fill(CREAM).edged(GOLD, 1.4));
    canvas.shape("O0 0 48", fill(WHITE).edged(GOLD, 0.6));
    for bead in 0..BEADS {
        let (sin, cos) = (f32::from(bead) * std::f32::consts::TAU / f32::from(BEADS)).sin_cos();
        canvas.at(52.0 * cos, 52.0 * sin, 1.0, |canvas| canvas.shape("O0 0 1.3", fill(GOLD)));
    }
}

/// A small card with its top left corner at (`x`, `y`). A `marked` one stands out in gold.
pub(super) fn small(canvas: &mut Canvas, x: f32, y: f32, name: Name, marked: bool) {
    let paper = if marked { fill(CREAM).edged(GOLD, 1.8) } else { fill(WHITE).edged(INK, 0.5) };
    canvas.panel([x, y, SMALL_WIDTH, SMALL_HEIGHT], 3.5, paper);
    let Name::Playing(card) = name else {
        let style = Font::Display.at(20.0, INK).fitting(&name.to_string(), SMALL_WIDTH - 5.0);
        return canvas.centred(
            x + SMALL_WIDTH / 2.0,
            y + SMALL_HEIGHT / 2.0 + style.size / 3.0,
            style,
            &name.to_string(),
        );
    };
    let suit = Suit::of(card);
    canvas.centred(x + SMALL_WIDTH / 2.0, y + 17.0, Font::Display.at(16.0, suit.colour), card.rank_name());
    suit.draw(canvas, x + SMALL_WIDTH / 2.0, y + 29.5, 14.0, fill(suit.colour));
}
