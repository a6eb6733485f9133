//! Any position, laid out to be copied with real cards.

use super::Paper;
use super::face::{self, SMALL_HEIGHT, SMALL_WIDTH};
use super::sheet::{MEASURE, NOTE, Sheet, booklet};
use super::suit::spelled;
use crate::game::{Name, Position};
use crate::report::{Setting, counted};

const COLUMNS: usize = 13;
const ENLARGED: f32 = 1.15;

/// A PDF of the hands of `position` and its rule. It does not say how the game ends.
pub fn deal(position: &Position, paper: Paper) -> Vec<u8> {
    let mut sheet = Sheet::new(paper, "A deal to copy");
    sheet.paragraph(
        "Build each hand face up, in the order shown: card 1 on the table, card 2 on top of it, and so on. Then turn \
         the whole pile over. Card 1 is now on top, and plays first.",
    );
    sheet.paragraph(&Setting::of(position).rule_text.replace("S < H < D < C", "♠ < ♥ < ♦ < ♣"));
    if let Some(marker) = position.marker() {
        sheet.paragraph(&format!("{} is the marker. Leave it out: it never plays.", spelled(Name::Playing(marker))));
    }
    if position.rule().pickup.is_chance() {
        sheet.paragraph("This rule shuffles the cards that are won, so each game from this deal will be different.");
    }
    for (seat, (hand, &pile)) in position.hands().0.iter().zip(position.piles()).enumerate() {
        let pile = if pile > 0 { format!(", of which the last {pile} are the side pile") } else { String::new() };
        sheet.keep(100.0);
        sheet.heading(&format!("Player {}: {}{pile}", seat + 1, counted(hand.len(), "card")));
        lay_out(&mut sheet, hand, None);
    }
    booklet("Sedaps deal", [sheet])
}

/// Rows of cards, each with its place beneath it. The card at index `marker` is captioned as the marker instead.
pub(super) fn lay_out(sheet: &mut Sheet, cards: &[Name], marker: Option<usize>) {
    let pitch = (MEASURE - SMALL_WIDTH * ENLARGED) / (COLUMNS - 1) as f32;
    for (row, names) in cards.chunks(COLUMNS).enumerate() {
        sheet.figure(SMALL_HEIGHT * ENLARGED + 20.0, |canvas| {
            for (column, &name) in names.iter().enumerate() {
                let index = row * COLUMNS + column;
                let is_marker = marker == Some(index);
                canvas.at(pitch * column as f32, 4.0, ENLARGED, |canvas| {
                    face::small(canvas, 0.0, 0.0, name, is_marker);
                    let caption = if is_marker { "marker".into() } else { (index + 1).to_string() };
                    canvas.centred(SMALL_WIDTH / 2.0, SMALL_HEIGHT + 9.0, NOTE.fitting("marker", 24.0), &caption);
                });
            }
        });
    }
}
