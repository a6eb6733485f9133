//! A rule as steps to follow at a table.

use crate::game::{Ace, Name, Pickup, Position, Rule, Short};
use crate::print::Paper;
use crate::print::canvas::{Canvas, RED, WHITE, fill, stroke};
use crate::print::face::{SMALL_HEIGHT, SMALL_WIDTH};
use crate::print::hands::{PITCH, row};
use crate::print::sheet::{BODY, NOTE, Sheet};
use crate::print::suit::spelled;
use crate::report::{counted, joined};

pub(super) fn sheet(game: &Position, paper: Paper) -> Sheet {
    let rule = game.rule();
    let mut sheet = Sheet::new(paper, "War at a table");
    sheet.paragraph(if rule.pickup.is_chance() {
        "Nobody makes a choice in War. The deal and the shuffles decide who wins, and how long it takes."
    } else {
        "Nobody makes a choice after the shuffle, so the deal already fixes the whole game. Either it ends, or the \
         same hands come round for ever. Can you tell which?"
    });
    sheet.heading("The rules");
    let marker = game
        .marker()
        .map(|marker| format!("Take out {}. It is the marker, and it never plays.", spelled(Name::Playing(marker))));
    let last = "A player with no cards is out. The last player left wins.".to_owned();
    let steps = [marker, Some(dealing(game)), Some(contest(game)), war(rule), Some(pickup(rule)), Some(last)];
    sheet.steps(&steps.into_iter().flatten().collect::<Vec<_>>());
    sheet.heading("Which end is the front?");
    sheet.paragraph(
        "Hold your hand as a face-down pile. The front is the top, and the back is the bottom. Write a hand down \
         front first. Dealing onto piles leaves the first card dealt at the bottom, so it plays last.",
    );
    sheet.figure(70.0, |canvas| pile(canvas, &super::turn::names("9S KD 4H")));
    sheet
}

fn dealing(game: &Position) -> String {
    let table = game.cards().table();
    let sizes: Vec<usize> = (0..table.players()).map(|seat| table.dealt_size(seat)).collect();
    let shares =
        if sizes.iter().all(|&size| size == sizes[0]) { format!("{} each", sizes[0]) } else { joined(&sizes, ", ") };
    format!(
        "Shuffle the {}, and deal clockwise from player 1. The {} players get {shares}.",
        counted(table.cards(), "card"),
        table.players()
    )
}

fn contest(game: &Position) -> String {
    let rule = game.rule();
    let best = if rule.low_wins { "lowest" } else { "highest" };
    let ace = if rule.ace == Ace::High { "high" } else { "low" };
    let order = match (game.spelling().has_numbers(), rule.war) {
        (true, _) => format!("The {best} number wins."),
        (false, Some(_)) => format!("The {best} rank wins, and the ace is {ace}. Suits do not count."),
        (false, None) => {
            format!(
                "The {best} rank wins, and the ace is {ace}. Between equal ranks the {best} suit wins: ♠ < ♥ < ♦ < ♣."
            )
        }
    };
    format!("Everyone who has cards shows the front one. {order}")
}

fn war(rule: Rule) -> Option<String> {
    let laying = match rule.war? {
        0 => "turn up their next card".to_owned(),
        down => format!("lay {} face down and turn up the next", counted(down, "card")),
    };
    let short = match rule.short {
        Short::Lose => "A player who has no card to lay drops out of the war.",
        Short::Last => {
            "A player who runs out turns up the last card that they laid, but one who began the war with none drops out."
        }
        Short::Draw => "If a player has no card to lay, the whole game is a draw.",
    };
    Some(format!(
        "A tie for the best card starts a war. Those who tied {laying}, and do so again while they tie. {short}"
    ))
}

fn pickup(rule: Rule) -> String {
    let own = if rule.war.is_some() { "cards in the order laid" } else { "card" };
    let order = match rule.pickup {
        Pickup::Winner => format!("their own {own} first, then each other player’s, clockwise from the winner"),
        Pickup::Loser => format!("each other player’s {own}, clockwise from the winner, and their own last"),
        Pickup::Seat => format!("player 1’s {own} first, then player 2’s, and so on"),
        Pickup::Latest => "the cards laid last go first, the winner’s before the others clockwise".to_owned(),
        Pickup::Sorted => "the strongest first, and the weakest last".to_owned(),
        Pickup::Random => {
            return "The winner shuffles all the cards laid, and puts them at the back of their hand.".into();
        }
        Pickup::Reshuffle => {
            return "The winner puts all the cards laid on a side pile. A player who needs a card and has an empty \
                    hand shuffles that pile, and it becomes their hand."
                .into();
        }
    };
    format!("The winner puts all the cards laid at the back of their hand, one by one: {order}. Never shuffle a hand.")
}

/// A hand as a pile seen from the side, and as it is written.
fn pile(canvas: &mut Canvas, hand: &[Name]) {
    for (depth, &name) in hand.iter().enumerate().rev() {
        canvas.at(60.0, 16.0 + 17.0 * depth as f32, 1.0, |canvas| {
            canvas.shape("M18 -9 L84 -9 L66 11 L0 11 Z", fill(RED).edged(WHITE, 2.0));
            canvas.shape("M20.5 -5.5 L76 -5.5 L63.5 7.5 L8 7.5 Z", stroke(WHITE, 0.5));
            canvas.flush_right(-4.0, 7.0, BODY, &spelled(name));
        });
    }
    canvas.text(152.0, 17.0, NOTE, "front: plays next");
    canvas.text(152.0, 17.0 * hand.len() as f32 + 4.0, NOTE, "back: won cards go under here");
    canvas.at(350.0, 8.0, 1.0, |canvas| {
        canvas.flush_right(-10.0, 25.0, NOTE, "is written");
        row(canvas, hand, &[]);
        canvas.centred(SMALL_WIDTH / 2.0, SMALL_HEIGHT + 12.0, NOTE, "front");
        canvas.centred(PITCH * (hand.len() - 1) as f32 + SMALL_WIDTH / 2.0, SMALL_HEIGHT + 12.0, NOTE, "back");
    });
}
