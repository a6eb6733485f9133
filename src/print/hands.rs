//! Hands on a sheet: as rows of small cards, and as the lines of a ledger.

use super::canvas::{CREAM, Canvas, RED, fill};
use super::face::{self, SMALL_WIDTH};
use super::font::Font;
use super::sheet::{BODY, LABEL, MEASURE, RULE, Sheet};
use super::suit::spelled;
use crate::game::{Name, Position};
use crate::report::joined;

/// From one small card to the next.
pub(super) const PITCH: f32 = SMALL_WIDTH + 4.0;

/// Cards in running text.
pub(super) fn listed(names: &[Name], separator: &str) -> String {
    joined(names.iter().map(|&name| spelled(name)), separator)
}

/// Small cards from the origin rightward. The `marked` ones stand out.
pub(super) fn row(canvas: &mut Canvas, hand: &[Name], marked: &[Name]) {
    for (place, name) in hand.iter().enumerate() {
        face::small(canvas, PITCH * place as f32, 0.0, *name, marked.contains(name));
    }
}

/// What a player writes down from `start` on: every position up to the end, or to the first that repeats.
/// It is for small games under a fixed pickup, in which no two cards tie.
pub(super) fn ledger_from(start: &Position) -> Vec<Position> {
    let (mut game, mut lines) = (start.game(), vec![start.with_cards(start.cards().clone())]);
    while entry_of(&lines).is_none() && game.step() {
        lines.push(start.at(&game));
    }
    lines
}

/// The earlier line that the last line of a ledger repeats.
pub(super) fn entry_of(lines: &[Position]) -> Option<usize> {
    let (last, earlier) = lines.split_last()?;
    earlier.iter().position(|line| line.cards() == last.cards())
}

/// A filled-in ledger whose first line is turn `first`. Lines that have a remark are shaded.
pub(super) fn ledger(sheet: &mut Sheet, first: usize, lines: &[Position], remark: impl Fn(usize) -> Option<String>) {
    const LINE: f32 = 17.0;
    let column = |seat: usize| 60.0 + 120.0 * seat as f32;
    let players = lines[0].players();
    sheet.keep(LINE * (lines.len() + 1) as f32 + 10.0);
    sheet.figure(LINE, |canvas| {
        canvas.text(8.0, 12.0, LABEL, "Turn");
        (0..players).for_each(|seat| canvas.text(column(seat), 12.0, LABEL, &format!("Player {}", seat + 1)));
        canvas.text(column(players), 12.0, LABEL, "Sizes");
    });
    for (turn, position) in (first..).zip(lines) {
        sheet.figure(LINE, |canvas| {
            if let Some(remark) = remark(turn) {
                canvas.panel([0.0, 0.0, MEASURE, LINE], 0.0, fill(CREAM));
                canvas.flush_right(MEASURE - 8.0, 12.0, Font::Bold.at(9.0, RED), &remark);
            }
            canvas.line((0.0, 0.0), (MEASURE, 0.0), RULE);
            canvas.flush_right(24.0, 12.0, BODY, &turn.to_string());
            for (seat, hand) in position.hands().0.iter().enumerate() {
                canvas.text(column(seat), 12.0, BODY, &listed(hand, "  "));
                canvas.text(column(players) + 16.0 * seat as f32, 12.0, BODY, &hand.len().to_string());
            }
        });
    }
    sheet.figure(10.0, |canvas| canvas.line((0.0, 0.0), (MEASURE, 0.0), RULE));
}
