//! One turn, worked through.

use crate::game::notation::read_deck;
use crate::game::{Name, Pickup, PlayingCard, Position, Rule, Stake};
use crate::print::canvas::{GREY, stroke};
use crate::print::face::SMALL_HEIGHT;
use crate::print::hands::{PITCH, listed, row};
use crate::print::sheet::{LABEL, MEASURE, Sheet};

/// The last two cards of each hand. In a war, the first of them is the one turned up.
const BACKS: &str = "KD 4H 3C JS AH 7D QS 8C 10S 3H 7S QD";
/// A longer war would not fit across the page.
const MOST_DOWN: u8 = 6;
/// The widths kept for the players' names and for the arrow.
const LEFT: f32 = 46.0;
const GAP: f32 = 64.0;
/// The height of the words above and below the figure.
const WORDS: f32 = 140.0;

pub(super) fn names(text: &str) -> Vec<Name> {
    read_deck(text, Rule::default()).expect("the examples are cards").names().to_vec()
}

/// Hands whose two best front cards are nines, so that the suit or a war must decide between them.
fn example(players: usize, rule: Rule) -> Position {
    let fronts = names(if rule.low_wins { "9S 9D JC QH KS 10D" } else { "9S 9D 5C 2H 6D 4C" });
    let backs = names(BACKS);
    // Stepping through the deck by a prime mixes its ranks and suits.
    let spare = PlayingCard::all().cycle().step_by(19).map(Name::Playing);
    let mut spare = spare.filter(|name| !fronts.contains(name) && !backs.contains(name));
    let hand = |seat: usize| {
        let down = if seat < 2 { rule.war.unwrap_or(0).into() } else { 0 };
        [&fronts[seat..=seat], &spare.by_ref().take(down).collect::<Vec<_>>(), &backs[2 * seat..][..2]].concat()
    };
    Position::new(&(0..players).map(hand).collect::<Vec<_>>(), rule).expect("the example is a position")
}

pub(super) fn worked(sheet: &mut Sheet, game: &Position) {
    let rule = game.rule();
    if rule.war > Some(MOST_DOWN) {
        return;
    }
    let before = example(game.players(), rule);
    let (spelling, mut played) = (before.spelling(), before.game());
    let story = played.step_told().expect("the example has not finished");
    let winner = story.winner.expect("the example is no draw") + 1;
    let shown =
        |bout: &[Stake]| listed(&spelling.names(&bout.iter().flat_map(|stake| stake.up).collect::<Vec<_>>()), ", ");
    let contest = match story.bouts.get(1) {
        None => "The nines are the best, and the suit decides".to_owned(),
        Some(war) => {
            let down = spelling.names(&war.iter().flat_map(|stake| stake.down.clone()).collect::<Vec<_>>());
            let down =
                if down.is_empty() { String::new() } else { format!("lay {} face down, and ", listed(&down, " ")) };
            format!("The nines tie, and start a war. Players 1 and 2 {down}turn up {}", shown(war))
        }
    };
    let packet = spelling.names(&story.packet);
    let pickup = match rule.pickup {
        Pickup::Reshuffle => "The cards go to that player’s side pile, drawn here at the back.".to_owned(),
        Pickup::Random => "The cards are shuffled, and go to the back of that hand in any order.".to_owned(),
        _ => format!("The cards go to the back of that hand in the order {}.", listed(&packet, " ")),
    };
    let after = before.at(&played);
    let widths = [&before, &after].map(|position| PITCH * position.sizes().into_iter().max().unwrap_or(0) as f32);
    let full_line = SMALL_HEIGHT + 7.0;
    let to_fit_down = ((sheet.room() - WORDS) / (full_line * game.players() as f32)).clamp(0.6, 1.0);
    let scale = to_fit_down.min((MEASURE - LEFT) / (widths[0] + GAP + widths[1]));
    let line = full_line * scale;
    let height = 18.0 + line * game.players() as f32;
    sheet.keep(height + 100.0);
    sheet.heading(if rule.war.is_some() { "One turn, with a war" } else { "One turn" });
    sheet.paragraph(&format!(
        "The front cards are {}. {contest}, so player {winner} wins. {pickup}",
        shown(&story.bouts[0])
    ));
    sheet.figure(height, |canvas| {
        let right = LEFT + (widths[0] + GAP) * scale;
        for (x, title, position) in [(LEFT, "Before", &before), (right, "After", &after)] {
            canvas.text(x, 11.0, LABEL, title);
            for (seat, hand) in position.hands().0.iter().enumerate() {
                canvas.at(x, 18.0 + line * seat as f32, scale, |canvas| row(canvas, hand, &packet));
            }
        }
        for seat in 0..game.players() {
            canvas.text(0.0, 18.0 + line * (seat as f32 + 0.5), LABEL, &format!("Player {}", seat + 1));
        }
        canvas.at(right - (GAP / 2.0 + 2.0) * scale, (height + 14.0) / 2.0, scale, |canvas| {
            canvas.shape("M-18 0 L18 0 M10 -6 L18 0 L10 6", stroke(GREY, 1.4));
        });
    });
}
