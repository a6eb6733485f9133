//! A 40-minute lesson with small decks: two pages for each group, and then the teacher's notes and the answers.

mod variant;

use variant::{TURNS, Variant, pasts, variants};

use super::Paper;
use super::canvas::{GREY, stroke};
use super::face::SMALL_HEIGHT;
use super::hands::{PITCH, entry_of, listed, row};
use super::sheet::{BODY, LABEL, MEASURE, NOTE, RULE, Sheet, booklet};
use crate::game::{Name, Position, Rule};
use crate::report::{Error, counted};

/// More groups than any class has.
pub const MAX_GROUPS: usize = 50;
/// A turn that is too far on to play to.
const FAR_TURN: usize = 100;

/// A PDF of the lesson for 1 to [`MAX_GROUPS`] groups. Each has its own deals, which `seed` fixes.
pub fn worksheet(groups: usize, seed: u64, paper: Paper) -> Result<Vec<u8>, Error> {
    if !(1..=MAX_GROUPS).contains(&groups) {
        return Err(Error::refused(format!("--groups is from 1 to {MAX_GROUPS}, not {groups}")));
    }
    let variants: Vec<Variant> = variants(seed).take(groups).collect();
    let pages = variants
        .iter()
        .zip(1..)
        .flat_map(|(variant, group)| [front(variant, group, paper), back(variant, group, paper)]);
    Ok(booklet(&format!("Sedaps lesson, seed {seed}"), pages.chain([plan(paper), answers(&variants, paper)])))
}

fn front(variant: &Variant, group: usize, paper: Paper) -> Sheet {
    let mut sheet = Sheet::new(paper, &format!("Does it ever end?  Group {group}"));
    sheet.blanks(&[("Names", MEASURE)]);
    sheet.heading("The rules");
    sheet.steps(&[
        "Use the ace to the ten of one suit. The ace is 1. A hand is written with its front card on the left.",
        "In a turn, both players show their front card, and the higher card wins.",
        "The winner puts the winning card at the back of their hand, and then the other card behind it.",
        "A player with no cards has lost.",
    ]);
    let hands = [[7, 2].map(Name::Number).into(), [4, 9].map(Name::Number).into()];
    let before = Position::new(&hands, Rule::default()).expect("the example is a position");
    let mut game = before.game();
    game.step();
    sheet.paragraph(&format!(
        "For example, with a bar between the hands, {} becomes {} in one turn.",
        written(&before),
        written(&before.at(&game))
    ));
    sheet.heading("1. Predict");
    sheet.paragraph("Lay out this deal, but do not play yet.");
    show(&mut sheet, &[("", &variant.finish[0])]);
    sheet.blanks(&[("We think that player", 36.0), ("will win, because", MEASURE)]);
    sheet.heading("2. Play");
    sheet.paragraph("Now play it. After each turn, write down both hands.");
    blank_ledger(&mut sheet, &variant.finish[0], 20.0);
    sheet.blanks(&[("Player", 36.0), ("won, on turn", 36.0), ("Who held the highest card?", MEASURE)]);
    sheet.blanks(&[("Can the highest card ever change hands? Why?", MEASURE)]);
    sheet
}

fn back(variant: &Variant, group: usize, paper: Paper) -> Sheet {
    let mut sheet = Sheet::new(paper, &format!("Round and back.  Group {group}"));
    sheet.heading("3. Find a loop");
    sheet.paragraph("Play the deal on line 0. Stop as soon as a line is exactly the same as an earlier one.");
    blank_ledger(&mut sheet, &variant.endless[0], 18.0);
    sheet.blanks(&[
        ("Turn", 36.0),
        ("is the same as turn", 36.0),
        ("so the hands repeat every", 36.0),
        ("turns.", 0.0),
    ]);
    sheet.blanks(&[("Why can nobody ever win?", MEASURE)]);
    sheet.blanks(&[(&format!("Without playing on, find the hands at turn {FAR_TURN}:"), MEASURE)]);
    sheet.heading("4. Work backwards");
    sheet.paragraph(
        "What were the hands one turn before each of these? Find every answer, and check it by playing it forwards. \
         Hint: where do the two cards of a turn end up, and in what order?",
    );
    show(&mut sheet, &[("A. ", &variant.fork), ("B. ", &variant.orphan)]);
    sheet.blanks(&[("Before A:", MEASURE)]);
    sheet.blanks(&[("Before B:", MEASURE)]);
    sheet.blanks(&[("The hands fix the future. Do they fix the past?", MEASURE)]);
    sheet
}

fn written(position: &Position) -> String {
    position.hands().0.iter().map(|hand| listed(hand, ", ")).collect::<Vec<_>>().join("  |  ")
}

/// Positions side by side, each with a prefix for its captions.
fn show(sheet: &mut Sheet, positions: &[(&str, &Position)]) {
    sheet.figure(SMALL_HEIGHT + 22.0, |canvas| {
        for (place, (prefix, position)) in positions.iter().enumerate() {
            for (seat, hand) in position.hands().0.iter().enumerate() {
                let x = 272.0 * place as f32 + (3.0 * PITCH + 18.0) * seat as f32;
                canvas.text(x, 10.0, LABEL, &format!("{prefix}Player {}", seat + 1));
                canvas.at(x, 16.0, 1.0, |canvas| row(canvas, hand, &[]));
            }
        }
    });
}

/// A ledger with only the deal filled in. It is equally long for every deal, and so gives nothing away.
fn blank_ledger(sheet: &mut Sheet, deal: &Position, line: f32) {
    const COLUMNS: [(f32, &str); 4] = [(0.0, "Turn"), (40.0, "Won by"), (100.0, "Player 1"), (300.0, "Player 2")];
    sheet.figure(16.0, |canvas| COLUMNS.iter().for_each(|(x, title)| canvas.text(x + 6.0, 11.0, LABEL, title)));
    sheet.figure(line * (TURNS + 1) as f32 + 4.0, |canvas| {
        let height = line * (TURNS + 1) as f32;
        for turn in 0..=TURNS {
            let y = line * (turn + 1) as f32;
            canvas.centred(20.0, y - 6.0, NOTE, &turn.to_string());
            canvas.line((0.0, y), (MEASURE, y), RULE);
        }
        COLUMNS.iter().for_each(|&(x, _)| canvas.line((x, 0.0), (x, height), RULE));
        canvas.panel([0.0, 0.0, MEASURE, height], 0.0, stroke(GREY, 0.6));
        for (hand, (x, _)) in deal.hands().0.iter().zip(&COLUMNS[2..]) {
            canvas.text(x + 6.0, line - 5.5, BODY, &listed(hand, "   "));
        }
    });
}

fn plan(paper: Paper) -> Sheet {
    let mut sheet = Sheet::new(paper, "For the teacher");
    sheet.paragraph(
        "Each group of two or three needs its own two pages, and the ace to the ten of one suit. So one deck serves \
         four groups. Every group has different deals. Keep this page and the answers back.",
    );
    sheet.heading("Forty minutes");
    sheet.steps(&[
        "Predict, 8 minutes. Play the example turn in front of the class. The usual slip is to put the two cards \
         under in the wrong order. Then take each group’s prediction.",
        "Play, 8 minutes. One pupil moves the cards while another writes. Ask who predicted rightly, and how.",
        "Find a loop, 12 minutes. Lines with the same sizes are not enough: every card must be in the same place.",
        "Work backwards, 12 minutes, with the last three for the closing question. Let groups find that B has no \
         answer before you say that it may have none.",
    ]);
    sheet.heading("What to draw out");
    sheet.paragraph(
        "The highest card wins every turn that it plays, so it never changes hands. Its owner cannot lose. But that \
         does not mean that they win, because the game may never end.",
    );
    sheet.paragraph(
        "Nobody makes a choice, so the same hands always lead to the same next hands. Once a line repeats, everything \
         after it repeats too. There are only so many ways to hold five cards, so every game must end or repeat. To \
         find a far turn, take away whole laps of the loop.",
    );
    sheet.paragraph(
        "The two cards of the last turn lie at the back of the winner’s hand, the higher one first. If both hands end \
         that way, either player may have won, and there are two pasts. If neither does, there is none, and those \
         hands can only be a deal. So the hands fix the future, but not the past.",
    );
    sheet.heading("For those who finish early");
    sheet.paragraph(
        "Look for an endless deal with four cards, two each. There is none: all 24 deals end. With five cards, 30 of \
         the 120 deals never end.",
    );
    sheet.note("The counts of endless deals are terms of OEIS A400411, by D. Okwor.");
    sheet
}

fn answers(variants: &[Variant], paper: Paper) -> Sheet {
    let mut sheet = Sheet::new(paper, "Answers");
    for (Variant { finish, endless, fork, .. }, group) in variants.iter().zip(1..) {
        let winner = finish[finish.len() - 1].game().winner().expect("this game finishes") + 1;
        let (repeat, entry) = (endless.len() - 1, entry_of(endless).expect("this game loops"));
        let far = entry + (FAR_TURN - entry) % (repeat - entry);
        let before: Vec<String> = pasts(fork).iter().map(written).collect();
        sheet.keep(100.0);
        sheet.heading(&format!("Group {group}"));
        for line in [
            format!("1 and 2.  Player {winner} holds the highest card, and wins on turn {}.", finish.len() - 1),
            format!(
                "3.  Turn {repeat} repeats turn {entry}, so a lap is {}. Turn {FAR_TURN} is like turn {far}:  {}",
                counted(repeat - entry, "turn"),
                written(&endless[far])
            ),
            format!("4.  Before A:  {}    or    {}.    Nothing can come before B.", before[0], before[1]),
        ] {
            sheet.figure(17.0, |canvas| canvas.text(0.0, 12.0, BODY, &line));
        }
    }
    sheet
}
