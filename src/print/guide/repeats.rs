//! A worked repeat, and forgiveness where the rule has it.

use super::turn::names;
use crate::game::{Dealer, Position, Rule, Shuffle};
use crate::print::Paper;
use crate::print::hands::{entry_of, ledger, ledger_from, listed};
use crate::print::sheet::Sheet;

/// Few enough turns to fit a page.
const MOST_TURNS: usize = 16;

/// The ledger of a short game that has a way into its loop. In seat order five cards never loop, but four do.
fn example(rule: Rule) -> Vec<Position> {
    let deals = ["AS 5H 9D", "AS 5H"].into_iter().flat_map(|hand| {
        let first = Position::new(&[names(hand), names("3C 7S")], rule).expect("the example is a position");
        let dealer = Dealer::new(first.clone(), Shuffle::Fast, 0);
        [first].into_iter().chain((0..200).map(move |index| dealer.position(index)))
    });
    let will_do = |lines: &Vec<Position>| entry_of(lines) > Some(0) && lines.len() <= MOST_TURNS + 1;
    deals.map(|deal| ledger_from(&deal)).find(will_do).expect("the tests find one for every fixed pickup")
}

pub(super) fn sheet(game: &Position, paper: Paper) -> Sheet {
    let lines = example(game.rule());
    let (repeat, entry) = (lines.len() - 1, entry_of(&lines).expect("the example loops"));
    let suits = if game.rule().war.is_some() { " Suits do not count here either." } else { "" };
    let mut sheet = Sheet::new(paper, "When a game repeats");
    sheet.heading("Recognising a repeat");
    sheet.paragraph(&format!(
        "Keep a ledger: after each turn, write down every hand, front first. A repeat is a line that equals an \
         earlier line, card for card and seat for seat.{suits} The same turns must then follow, so the game is in a \
         loop and will never end. Compare lines whose sizes agree; sizes alone prove nothing.",
    ));
    ledger(&mut sheet, 0, &lines, |turn| match turn {
        _ if turn == entry => Some("the loop’s entry".into()),
        _ if turn == repeat => Some(format!("the same as turn {entry}")),
        _ => None,
    });
    let look_alike = (0..repeat).find(|&turn| turn != entry && lines[turn].sizes() == lines[repeat].sizes());
    let look_alike = look_alike.map(|turn| format!(" Turn {turn} has the same sizes, but other cards."));
    sheet.paragraph(&format!(
        "In this game of {} cards, turn {repeat} repeats turn {entry}: the entry is {entry} and the period is {}.{} A \
         whole deck can take thousands of turns to repeat, so start with a few cards between two players.",
        lines[0].spelling().deck().len(),
        repeat - entry,
        look_alike.unwrap_or_default(),
    ));
    if game.state().is_ok() {
        forgiveness(&mut sheet, repeat, &lines[repeat]);
    }
    sheet
}

fn forgiveness(sheet: &mut Sheet, turn: usize, repeated: &Position) {
    let mut state = repeated.cards().clone();
    let escrow = listed(&repeated.spelling().names(&state.forgive()), " and ");
    let lines = ledger_from(&repeated.with_cards(state));
    let last = turn + lines.len() - 1;
    let winner = lines[lines.len() - 1].game().winner().expect("three cards cannot loop under this rule") + 1;
    sheet.heading("Hold or forgive");
    sheet.paragraph("At a repeat there is a choice. Hold, and the game ends as a loop. Or forgive:");
    sheet.steps(&[
        "Everyone who has cards lays the front one aside. This pile is the escrow.",
        "Start a new ledger with the hands that are left. Forgiving does not count as a turn.",
        "Play on. The last player left collects the escrow.",
    ]);
    sheet.paragraph(&format!("Forgiving the game above puts {escrow} in escrow:"));
    ledger(sheet, turn, &lines, |turn| (turn == last).then(|| format!("player {winner} wins")));
    sheet.paragraph(
        "Each forgiveness takes at least two cards out of play, so a game that is always forgiven must end.",
    );
}
