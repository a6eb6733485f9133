//! A number laid out as cards, with a worksheet for reading it back. Only the answers show the number.

use super::Paper;
use super::canvas::{CREAM, GOLD, INK, fill, stroke};
use super::deal::lay_out;
use super::font::Font;
use super::sheet::{BODY, LABEL, MEASURE, NOTE, RULE, Sheet, booklet};
use super::suit::spelled;
use crate::game::Name;
use crate::record::{Record, Step, capacity_bits};
use crate::report::counted;

/// Even the deck of 0 leaves this many lines to work.
const FEWEST_LINES: usize = 5;

/// A PDF of the deck that records a number, a worksheet for decoding it by hand, and the answers.
pub fn record(record: &Record, paper: Paper) -> Vec<u8> {
    let steps: Vec<Step> = record.working().collect();
    // A short number leaves the front of the deck in order, and those cards add nothing.
    let skipped = steps.iter().take_while(|step| step.digit == 0).count().min(steps.len() - FEWEST_LINES);
    let pages = [layout(record, paper), worksheet(&steps, skipped, paper), answers(record, &steps, skipped, paper)];
    booklet("Sedaps record", pages)
}

fn layout(record: &Record, paper: Paper) -> Sheet {
    let mut sheet = Sheet::new(paper, "A number on the table");
    sheet.paragraph(
        "This order of the deck records one number exactly. Can you find it? Lay the cards out from left to right, \
         then down.",
    );
    let cards: Vec<Name> = record.cards().iter().copied().map(Name::Playing).collect();
    lay_out(&mut sheet, &cards, Some(cards.len() - 1));
    sheet.heading("Reading it back");
    sheet.steps(&[
        "Set the marker aside. For each card, count the weaker cards that come after it. That count is its digit. \
         The ace is low, and ♠ < ♥ < ♦ < ♣ within a rank.",
        "Start with a total of 0. At each card, multiply the total by the number of cards left, that card included, \
         and add the digit.",
        &format!(
            "The last total is the rank: the place of this order among all 51! orders, counted from 0. Move its \
             decimal point {} to the left, and you have the number.",
            counted(record.scale(), "place")
        ),
    ]);
    sheet.heading("A small example");
    sheet.paragraph(
        "Take the three cards 5♠ 9♠ 3♠. Their digits are 1, 1 and 0. The totals are 0 × 3 + 1 = 1, then 1 × 2 + 1 = 3, \
         then 3 × 1 + 0 = 3. So of the six orders of these cards, counted from 0, this is number 3.",
    );
    sheet
}

fn worksheet(steps: &[Step], skipped: usize, paper: Paper) -> Sheet {
    let mut sheet = Sheet::new(paper, "Worksheet");
    if skipped > 0 {
        sheet.paragraph(&format!(
            "No weaker card comes after any card before place {}. Those digits are all 0, so the total is still 0 \
             there.",
            skipped + 1
        ));
    }
    working(&mut sheet, steps, skipped, 27.0, |_| Default::default());
    sheet.blanks(&[("The number is", MEASURE)]);
    sheet
}

fn answers(record: &Record, steps: &[Step], skipped: usize, paper: Paper) -> Sheet {
    let mut sheet = Sheet::new(paper, "Answers");
    let value = record.value();
    sheet.figure(52.0, |canvas| {
        canvas.panel([0.0, 2.0, MEASURE, 40.0], 5.0, fill(CREAM).edged(GOLD, 0.8));
        let style = Font::Display.at(24.0, INK).fitting(&value, MEASURE - 24.0);
        canvas.centred(MEASURE / 2.0, 22.0 + style.size / 3.0, style, &value);
    });
    // Every weight so far is a multiple of the present one, so the division is exact.
    working(&mut sheet, steps, skipped, 0.0, |step| [step.digit.to_string(), (&step.total / &step.weight).to_string()]);
    sheet.heading("What the deck holds");
    sheet.paragraph(&format!(
        "In binary this rank has {}, and the rank of the last order has {}. The deck carries the number, and says \
         nothing about what the number means.",
        counted(record.binary().len(), "digit"),
        capacity_bits().ceil()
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

/// A line for each card after the `skipped` ones, with its digit and the total after it as `filled` gives them.
/// The lines fit the page, and leave the height `spare` below them.
fn working(sheet: &mut Sheet, steps: &[Step], skipped: usize, spare: f32, filled: impl Fn(&Step) -> [String; 2]) {
    const TITLES: [(f32, &str); 5] =
        [(26.0, "Place"), (58.0, "Card"), (106.0, "Cards left"), (138.0, "Digit"), (MEASURE - 6.0, "Total")];
    let style = Font::Plain.at(9.0, INK);
    sheet.figure(16.0, |canvas| {
        TITLES.iter().for_each(|&(x, title)| canvas.flush_right(x, 10.0, LABEL, title));
        canvas.text(152.0, 10.0, NOTE, "total = the total above × cards left + digit");
        canvas.line((0.0, 15.5), (MEASURE, 15.5), stroke(INK, 0.6));
    });
    let line = ((sheet.room() - spare) / (steps.len() - skipped) as f32).min(26.0);
    for (index, step) in steps.iter().enumerate().skip(skipped) {
        let (card, [digit, total]) = (spelled(Name::Playing(step.card)), filled(step));
        let cells = [(index + 1).to_string(), card, format!("× {}", steps.len() - index), digit, total];
        sheet.figure(line, |canvas| {
            canvas.line((0.0, line), (MEASURE, line), RULE);
            [114.0, 146.0].into_iter().for_each(|x| canvas.line((x, 0.0), (x, line), RULE));
            TITLES.iter().zip(cells).for_each(|(&(x, _), cell)| canvas.flush_right(x, line / 2.0 + 3.2, style, &cell));
        });
    }
}
