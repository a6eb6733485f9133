//! A number laid out as cards, with a worksheet for reading it back and the answers.

use super::Paper;
use super::canvas::{CREAM, GOLD, INK, fill, stroke};
use super::face::{self, SMALL_HEIGHT, SMALL_WIDTH};
use super::font::Font;
use super::sheet::{BODY, LABEL, MEASURE, NOTE, RULE, Sheet, booklet};
use super::suit::spelled;
use crate::game::PlayingCard;
use crate::record::{Record, capacity_bits};

/// A PDF of the deck that records a number, a worksheet for decoding it by hand, and the answers.
pub fn record(record: &Record, paper: Paper) -> Vec<u8> {
    booklet("Sedaps record", [layout(record, paper), worksheet(record, paper), answers(record, paper)])
}

fn layout(record: &Record, paper: Paper) -> Sheet {
    const COLUMNS: usize = 13;
    const ENLARGED: f32 = 1.15;
    let mut sheet = Sheet::new(paper, "A number on the table");
    let value = record.value();
    sheet.figure(56.0, |canvas| {
        canvas.panel([0.0, 2.0, MEASURE, 44.0], 5.0, fill(CREAM).edged(GOLD, 0.8));
        let style = Font::Display.at(26.0, INK).fitting(&value, MEASURE - 24.0);
        canvas.centred(MEASURE / 2.0, 24.0 + style.size / 3.0, style, &value);
    });
    sheet.paragraph("This order of the deck records the number exactly. Lay it out from left to right, then down.");
    let pitch = (MEASURE - SMALL_WIDTH * ENLARGED) / (COLUMNS - 1) as f32;
    for (row, cards) in record.cards().chunks(COLUMNS).enumerate() {
        sheet.figure(SMALL_HEIGHT * ENLARGED + 20.0, |canvas| {
            for (column, &card) in cards.iter().enumerate() {
                let place = row * COLUMNS + column + 1;
                let is_marker = place == record.cards().len();
                canvas.at(pitch * column as f32, 4.0, ENLARGED, |canvas| {
                    face::small(canvas, 0.0, 0.0, card, is_marker);
                    let caption = if is_marker { "marker".into() } else { place.to_string() };
                    canvas.centred(SMALL_WIDTH / 2.0, SMALL_HEIGHT + 9.0, NOTE.fitting("marker", 24.0), &caption);
                });
            }
        });
    }
    sheet.heading("Reading it back");
    sheet.steps(&[
        "Set the marker aside. For each card, count the weaker cards that come after it. That count is its digit. \
         The ace is low, and ♠ < ♥ < ♦ < ♣ within a rank.",
        "Start with a total of 0. At each card, multiply the total by the number of cards left, that card included, \
         and add the digit. This gives the first digit a weight of 50!, the next 49!, and so on.",
        &format!(
            "The last total is the rank: the place of this order among all 51! orders, counted from 0. Move its \
             decimal point left by the agreed scale, {}, and you have the number.",
            record.scale()
        ),
    ]);
    sheet.heading("What the deck holds");
    sheet.paragraph(&format!(
        "Written in binary, this rank has length {}. A deck can tell 51! numbers apart, which is {:.2} bits. It \
         carries the number, and says nothing about what the number means.",
        record.binary().len(),
        capacity_bits()
    ));
    digits(&mut sheet, "Rank", &record.rank().to_string());
    digits(&mut sheet, "Binary", &record.binary());
    sheet
}

fn digits(sheet: &mut Sheet, label: &str, number: &str) {
    const PER_LINE: usize = 74;
    for start in (0..number.len()).step_by(PER_LINE) {
        sheet.figure(14.0, |canvas| {
            canvas.text(0.0, 10.0, LABEL, if start == 0 { label } else { "" });
            canvas.text(40.0, 10.0, BODY, &number[start..number.len().min(start + PER_LINE)]);
        });
    }
}

fn worksheet(record: &Record, paper: Paper) -> Sheet {
    working(Sheet::new(paper, "Worksheet"), record.working().map(|step| (step.card, Default::default())).collect())
}

fn answers(record: &Record, paper: Paper) -> Sheet {
    // Every weight so far is a multiple of the present one, so the division is exact.
    let rows =
        record.working().map(|step| (step.card, [step.digit.to_string(), (step.total / step.weight).to_string()]));
    working(Sheet::new(paper, "Answers"), rows.collect())
}

/// Fills the page with a line for each card, its digit and the total after it.
fn working(mut sheet: Sheet, rows: Vec<(PlayingCard, [String; 2])>) -> Sheet {
    const TITLES: [(f32, &str); 5] =
        [(26.0, "Place"), (58.0, "Card"), (106.0, "Cards left"), (138.0, "Digit"), (MEASURE - 6.0, "Total")];
    let style = Font::Plain.at(9.0, INK);
    sheet.figure(14.0, |canvas| {
        TITLES.iter().for_each(|&(x, title)| canvas.flush_right(x, 8.0, LABEL, title));
        canvas.text(152.0, 8.0, NOTE, "total = the total above × cards left + digit");
        canvas.line((0.0, 13.5), (MEASURE, 13.5), stroke(INK, 0.6));
    });
    let line = sheet.room() / rows.len() as f32;
    for (index, (card, [digit, total])) in rows.iter().enumerate() {
        let cells = [&(index + 1).to_string(), &spelled(*card), &format!("× {}", rows.len() - index), digit, total];
        sheet.figure(line, |canvas| {
            canvas.line((0.0, line), (MEASURE, line), RULE);
            [114.0, 146.0].into_iter().for_each(|x| canvas.line((x, 0.0), (x, line), RULE));
            TITLES.iter().zip(cells).for_each(|(&(x, _), cell)| canvas.flush_right(x, line / 2.0 + 3.2, style, cell));
        });
    }
    sheet
}
