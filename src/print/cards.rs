//! The sheets of cards: a rank to a row, and a last row with the marker and three helpers.

use super::Paper;
use super::canvas::{Canvas, GOLD, GREY, INK, fill, stroke};
use super::face::{self, HEIGHT, WIDTH};
use super::font::Font;
use super::pdf::bind;
use crate::game::PlayingCard;

// Three rows of three fit an upright page, but leave Letter no room for cut marks.
const COLUMNS: usize = 4;
const ROWS: usize = 2;

/// The cards beside the marker: a title and its paragraphs.
const HELPERS: [(&str, &[&str]); 3] = [
    (
        "A turn",
        &[
            "Everyone who has cards shows the top one. The strongest card wins.",
            "The winner puts that card under their hand, then the others, one by one, clockwise.",
            "A player with no cards is out. The last player left wins.",
        ],
    ),
    (
        "Strength",
        &[
            "The higher rank wins, and the ace is low:",
            "A 2 3 4 5 6 7 8 9 10 J Q K",
            "Between equal ranks the suit decides: ♠ < ♥ < ♦ < ♣",
            "Or compare the circled numbers: the higher one wins.",
        ],
    ),
    (
        "Escrow",
        &[
            "When every hand is exactly as it was before, the game is in a loop.",
            "To forgive it, everyone who has cards lays the top one here. Then play goes on.",
            "The winner collects this pile.",
        ],
    ),
];

enum Slot {
    Playing(PlayingCard),
    Marker,
    Helper(&'static str, &'static [&'static str]),
}

/// A PDF of the 52 cards at poker size with their strengths, the marker, and three cards of rules.
///
/// ```
/// use sedaps::print::{Paper, cards};
///
/// assert!(cards(Paper::Letter).starts_with(b"%PDF"));
/// ```
pub fn cards(paper: Paper) -> Vec<u8> {
    let helpers = HELPERS.map(|(title, paragraphs)| Slot::Helper(title, paragraphs));
    let slots: Vec<Slot> = PlayingCard::all().map(Slot::Playing).chain([Slot::Marker]).chain(helpers).collect();
    let sheets = slots.chunks(COLUMNS * ROWS);
    let count = sheets.len();
    bind("Sedaps playing cards", sheets.zip(1..).map(|(slots, number)| sheet(paper, slots, number, count)))
}

fn sheet(paper: Paper, slots: &[Slot], number: usize, count: usize) -> Canvas {
    let (short, long) = paper.size();
    let mut canvas = Canvas::new(long, short);
    let (width, height) = (WIDTH * COLUMNS as f32, HEIGHT * ROWS as f32);
    canvas.at((long - width) / 2.0, (short - height) / 2.0, 1.0, |canvas| {
        for (index, slot) in slots.iter().enumerate() {
            let (column, row) = ((index % COLUMNS) as f32, (index / COLUMNS) as f32);
            canvas.at((column + 0.5) * WIDTH, (row + 0.5) * HEIGHT, 1.0, |canvas| slot.draw(canvas));
        }
        let mark = stroke(INK, 0.4);
        for x in (0..=COLUMNS).map(|column| column as f32 * WIDTH) {
            canvas.line((x, -4.0), (x, -18.0), mark);
            canvas.line((x, height + 4.0), (x, height + 18.0), mark);
        }
        for y in (0..=ROWS).map(|row| row as f32 * HEIGHT) {
            canvas.line((-4.0, y), (-18.0, y), mark);
            canvas.line((width + 4.0, y), (width + 18.0, y), mark);
        }
        let sheet = format!("Sedaps cards, sheet {number} of {count}");
        let notes =
            [&sheet, "Print at 100%, and cut from mark to mark.", "", "A card is 63.5 × 88.9 mm (2.5 × 3.5 in)."];
        for (column, note) in notes.into_iter().enumerate() {
            canvas.centred((column as f32 + 0.5) * WIDTH, height + 16.0, Font::Plain.at(7.5, GREY), note);
        }
    });
    canvas
}

impl Slot {
    fn draw(&self, canvas: &mut Canvas) {
        face::edge(canvas);
        match *self {
            Self::Playing(card) => face::full(canvas, card),
            Self::Marker => marker(canvas),
            Self::Helper(title, paragraphs) => {
                frame(canvas, title);
                let style = Font::Plain.at(10.0, INK);
                paragraphs.iter().fold(-62.0, |top, text| canvas.paragraph(-66.0, top, 132.0, style, text) + 9.0);
            }
        }
    }
}

fn frame(canvas: &mut Canvas, title: &str) {
    canvas.panel([-79.0, -115.0, 158.0, 230.0], 5.0, stroke(GOLD, 1.0));
    canvas.centred(0.0, -82.0, Font::Display.at(20.0, INK), title);
}

fn marker(canvas: &mut Canvas) {
    frame(canvas, "The marker");
    face::medallion(canvas);
    canvas.shape("=M0 -31 L17 -31 L17 -28 C9 -28 7 -26 7 -20 L7 20 C7 26 9 28 17 28 L17 31 L0 31", fill(INK));
    for (y, line) in [(82.0, "It takes the place of 2♣"), (96.0, "and never plays.")] {
        canvas.centred(0.0, y, Font::Plain.at(10.0, INK), line);
    }
}
