//! The guide to playing at a table. Only the two example deals are written here; the rule plays them.

use super::Paper;
use super::canvas::{CREAM, Canvas, GREY, INK, RED, WHITE, fill, stroke};
use super::face::{self, SMALL_HEIGHT, SMALL_WIDTH};
use super::font::Font;
use super::sheet::{BODY, LABEL, MEASURE, NOTE, RULE, Sheet, booklet};
use super::suit::spelled;
use crate::game::notation::{Reading, read};
use crate::game::{Card, Name, PlayingCard, Position, Spelling, State, return_order};
use crate::report::joined;

/// Its first turn has two equal ranks, and a winner from whom "clockwise" wraps round.
const TURN_EXAMPLE: &str = "9S KD 4H | 9D 3C JS | 5C AH 7D";
/// Few enough turns to fit a page, with a way into the loop.
const LOOP_EXAMPLE: &str = "AS 5H 9D | 3C 7S";

/// A PDF of the rules at a table, with a worked turn, a worked repeat and a ledger sheet.
pub fn guide(paper: Paper) -> Vec<u8> {
    booklet("Sedaps table guide", [rules(paper), repeats(paper), ledger(paper)])
}

fn example(text: &str) -> Position {
    read(text, &Reading::default()).expect("the examples are positions")
}

fn playing(spelling: &Spelling, card: Card) -> PlayingCard {
    match spelling.name(card) {
        Name::Playing(card) => card,
        _ => unreachable!("the examples use playing cards"),
    }
}

fn listed(spelling: &Spelling, cards: &[Card], separator: &str) -> String {
    joined(cards.iter().map(|&card| spelled(playing(spelling, card))), separator)
}

fn rules(paper: Paper) -> Sheet {
    let mut sheet = Sheet::new(paper, "War at a table");
    sheet.paragraph(
        "Nobody makes a choice after the shuffle, so the deal already fixes the whole game. Either one player takes \
         every card, or the same hands come round for ever. Can you tell which?",
    );
    sheet.heading("The rules");
    sheet.steps(&[
        "Take out 2♣. It is the marker, and it never plays; the card with the Roman I can stand in for it.",
        "Shuffle the other 51 cards and deal them one at a time, clockwise, 17 each to players 1, 2 and 3.",
        "Everyone who has cards shows the front one. The highest rank wins, and the ace is low. Between equal ranks \
         the suit decides: ♠ < ♥ < ♦ < ♣. On the Sedaps cards, the higher circled number wins.",
        "The winner puts the winning card at the back of their hand, then the other cards, one by one, going \
         clockwise from the winner. Never shuffle a hand: its order is the game.",
        "A player with no cards is out. The last player left wins.",
    ]);
    sheet.heading("Which end is the front?");
    sheet.paragraph(
        "Hold your hand as a face-down pile. The front is the top, and the back is the bottom. Write a hand down \
         front first. Dealing onto piles leaves the first card dealt at the bottom, so if you give Sedaps the order \
         of a deck that you dealt this way, add --face-down.",
    );
    let position = example(TURN_EXAMPLE);
    sheet.figure(78.0, |canvas| pile(canvas, &position));
    worked_turn(&mut sheet, &position);
    let credit =
        "The three-hand game, its marker and forgiveness are from J. L. Huckstead, Invariant v7.2 (CC BY 4.0).";
    sheet.figure(28.0, |canvas| canvas.text(0.0, 24.0, NOTE, credit));
    sheet
}

/// The first hand as a pile seen from the side, and as it is written.
fn pile(canvas: &mut Canvas, position: &Position) {
    let hand = &position.cards().hands()[0];
    for (depth, &card) in hand.iter().enumerate().rev() {
        canvas.at(60.0, 16.0 + 17.0 * depth as f32, 1.0, |canvas| {
            canvas.shape("M18 -9 L84 -9 L66 11 L0 11 Z", fill(RED).edged(WHITE, 2.0));
            canvas.shape("M20.5 -5.5 L76 -5.5 L63.5 7.5 L8 7.5 Z", stroke(WHITE, 0.5));
            canvas.flush_right(-4.0, 7.0, BODY, &listed(position.spelling(), &[card], ""));
        });
    }
    canvas.text(152.0, 17.0, NOTE, "front: plays next");
    canvas.text(152.0, 17.0 * hand.len() as f32 + 4.0, NOTE, "back: won cards go under here");
    canvas.at(350.0, 8.0, 1.0, |canvas| {
        canvas.flush_right(-10.0, 25.0, NOTE, "is written");
        row(canvas, position.spelling(), hand, &[]);
        canvas.centred(SMALL_WIDTH / 2.0, SMALL_HEIGHT + 12.0, NOTE, "front");
        canvas.centred(PITCH * (hand.len() - 1) as f32 + SMALL_WIDTH / 2.0, SMALL_HEIGHT + 12.0, NOTE, "back");
    });
}

/// From one small card to the next.
const PITCH: f32 = SMALL_WIDTH + 4.0;

fn row(canvas: &mut Canvas, spelling: &Spelling, hand: &[Card], marked: &[Card]) {
    for (place, card) in hand.iter().enumerate() {
        face::small(canvas, PITCH * place as f32, 0.0, playing(spelling, *card), marked.contains(card));
    }
}

fn worked_turn(sheet: &mut Sheet, position: &Position) {
    let (before, spelling) = (position.cards(), position.spelling());
    let mut after = before.clone();
    let turn = after.step().expect("the example has not finished");
    let fronts: Vec<Card> = before.hands().iter().map(|hand| hand[0]).collect();
    let players = return_order(turn.winner, before.players()).map(|seat| seat + 1);
    sheet.heading("One turn");
    sheet.paragraph(&format!(
        "The front cards are {}. The strongest is {}, so player {} wins. The cards go to the back of that hand in the \
         order of players {}: that is {}.",
        listed(spelling, &fronts, ", "),
        listed(spelling, &turn.packet[..1], ""),
        turn.winner + 1,
        joined(players, ", "),
        listed(spelling, &turn.packet, ", then "),
    ));
    let line = SMALL_HEIGHT + 7.0;
    sheet.figure(20.0 + line * before.players() as f32, |canvas| {
        for (x, title, state) in [(90.0, "Before", before), (290.0, "After", &after)] {
            canvas.text(x, 12.0, LABEL, title);
            for (seat, hand) in state.hands().iter().enumerate() {
                canvas.at(x, 20.0 + line * seat as f32, 1.0, |canvas| row(canvas, spelling, hand, &turn.packet));
            }
        }
        for seat in 0..before.players() {
            canvas.text(30.0, 45.0 + line * seat as f32, LABEL, &format!("Player {}", seat + 1));
        }
        canvas.at(240.0, 41.0 + line, 1.0, |canvas| canvas.shape("M-22 0 L22 0 M14 -6 L22 0 L14 6", stroke(GREY, 1.4)));
    });
}

/// What a player writes down from `state` on, up to the finish or the first line that repeats.
fn ledger_from(mut state: State) -> Vec<State> {
    let mut lines = vec![state.clone()];
    while !lines[..lines.len() - 1].contains(&state) && state.step().is_some() {
        lines.push(state.clone());
    }
    lines
}

fn repeats(paper: Paper) -> Sheet {
    let position = example(LOOP_EXAMPLE);
    let (state, spelling) = (position.cards().clone(), position.spelling().clone());
    let lines = ledger_from(state);
    let repeat = lines.len() - 1;
    let first_with = |same: &dyn Fn(&State) -> bool| lines.iter().position(same).expect("the last line is such a line");
    let entry = first_with(&|line| *line == lines[repeat]);
    let look_alike = first_with(&|line| line.sizes() == lines[repeat].sizes());

    let mut sheet = Sheet::new(paper, "When a game repeats");
    sheet.heading("Recognising a repeat");
    sheet.paragraph(
        "Keep a ledger: after each turn, write down every hand, front first. A repeat is a line that equals an \
         earlier line, card for card and seat for seat. The same turns must then follow, so the game is in a loop \
         and will never end. Compare lines whose sizes agree; sizes alone prove nothing.",
    );
    table(&mut sheet, &spelling, 0, &lines, |turn| match turn {
        _ if turn == entry => Some("the loop’s entry".into()),
        _ if turn == repeat => Some(format!("the same as turn {entry}")),
        _ => None,
    });
    sheet.paragraph(&format!(
        "In this game of {} cards, turn {repeat} repeats turn {entry}: the entry is {entry} and the period is {}. \
         Turn {look_alike} has the same sizes, but other cards. A 51-card game can take thousands of turns to \
         repeat, so start with five or seven cards between two players, or let Sedaps keep the ledger.",
        spelling.deck().len(),
        repeat - entry,
    ));
    forgiveness(&mut sheet, &spelling, repeat, lines[repeat].clone());
    sheet
}

fn forgiveness(sheet: &mut Sheet, spelling: &Spelling, turn: usize, mut state: State) {
    let escrow = listed(spelling, &state.forgive(), " and ");
    let lines = ledger_from(state);
    let last = turn + lines.len() - 1;
    let winner = lines[lines.len() - 1].survivor().expect("the example finishes once it is forgiven") + 1;
    sheet.heading("Hold or forgive");
    sheet.paragraph("At a repeat, whoever keeps the marker chooses. Hold, and the game ends as a loop. Or forgive:");
    sheet.steps(&[
        "Everyone who has cards lays the front one beside the marker. This pile is the escrow.",
        "Start a new ledger with the hands that are left. Forgiving does not count as a turn.",
        "Play on. The last player left collects the escrow.",
    ]);
    sheet.paragraph(&format!("Forgiving the game above puts {escrow} in escrow:"));
    table(sheet, spelling, turn, &lines, |turn| (turn == last).then(|| format!("player {winner} wins")));
    sheet.paragraph(
        "Each forgiveness takes at least two cards out of play, so a game that is always forgiven must end. At any \
         time you can check the account of a whole deck: hands + escrow + marker = 52.",
    );
}

/// A filled-in ledger. Lines that have a remark are shaded.
fn table(
    sheet: &mut Sheet,
    spelling: &Spelling,
    first: usize,
    lines: &[State],
    remark: impl Fn(usize) -> Option<String>,
) {
    const LINE: f32 = 17.0;
    let column = |seat: usize| 60.0 + 120.0 * seat as f32;
    let sizes_column = column(lines[0].players());
    sheet.figure(LINE, |canvas| {
        canvas.text(8.0, 12.0, LABEL, "Turn");
        (0..lines[0].players())
            .for_each(|seat| canvas.text(column(seat), 12.0, LABEL, &format!("Player {}", seat + 1)));
        canvas.text(sizes_column, 12.0, LABEL, "Sizes");
    });
    for (turn, state) in (first..).zip(lines) {
        sheet.figure(LINE, |canvas| {
            if let Some(remark) = remark(turn) {
                canvas.panel([0.0, 0.0, MEASURE, LINE], 0.0, fill(CREAM));
                canvas.flush_right(MEASURE - 8.0, 12.0, Font::Bold.at(9.0, RED), &remark);
            }
            canvas.line((0.0, 0.0), (MEASURE, 0.0), RULE);
            canvas.flush_right(24.0, 12.0, BODY, &turn.to_string());
            for (seat, hand) in state.hands().iter().enumerate() {
                canvas.text(column(seat), 12.0, BODY, &listed(spelling, hand, "  "));
                canvas.text(sizes_column + 16.0 * seat as f32, 12.0, BODY, &hand.len().to_string());
            }
        });
    }
    sheet.figure(10.0, |canvas| canvas.line((0.0, 0.0), (MEASURE, 0.0), RULE));
}

fn ledger(paper: Paper) -> Sheet {
    const LINE: f32 = 17.0;
    const COLUMNS: [(f32, &str); 5] =
        [(0.0, "Turn"), (36.0, "Won by"), (76.0, "Player"), (112.0, "Size"), (142.0, "Hand, front first")];
    let mut sheet = Sheet::new(paper, "Ledger");
    sheet.figure(30.0, |canvas| {
        for (x, end, field) in [(0.0, 160.0, "Game"), (172.0, 250.0, "Sheet"), (262.0, MEASURE, "Escrow")] {
            canvas.text(x, 16.0, LABEL, field);
            canvas.line((x + LABEL.width(field) + 5.0, 18.0), (end, 18.0), RULE);
        }
    });
    sheet.figure(LINE, |canvas| COLUMNS.iter().for_each(|(x, title)| canvas.text(x + 4.0, 12.0, LABEL, title)));
    while sheet.room() >= 3.0 * LINE {
        sheet.figure(3.0 * LINE, |canvas| {
            for player in 1..=3 {
                let (x, y) = (COLUMNS[2].0, player as f32 * LINE);
                canvas.centred(x + 18.0, y - 5.0, NOTE, &player.to_string());
                canvas.line((x, y), (MEASURE, y), RULE);
            }
            COLUMNS.iter().for_each(|&(x, _)| canvas.line((x, 0.0), (x, 3.0 * LINE), RULE));
            canvas.panel([0.0, 0.0, MEASURE, 3.0 * LINE], 0.0, stroke(INK, 0.6));
        });
    }
    sheet
}
