//! The guide to playing at a table, for any rule and number of players. The plain engine plays its examples.

mod repeats;
mod rules;
mod turn;

use super::Paper;
use super::canvas::{INK, stroke};
use super::sheet::{LABEL, MEASURE, NOTE, RULE, Sheet, booklet};
use crate::game::{Position, Rule};

/// A PDF of the default game's rules, with a worked turn, a worked repeat and a ledger sheet.
pub fn guide(paper: Paper) -> Vec<u8> {
    let dealt = crate::game::Deck::standard(51).deal(3, Rule::default());
    guide_for(&dealt.expect("51 cards go to three players"), paper)
}

/// The same for the deck, the players and the rule of `game`. The order of its cards does not matter.
pub fn guide_for(game: &Position, paper: Paper) -> Vec<u8> {
    let mut first = rules::sheet(game, paper);
    turn::worked(&mut first, game);
    first.note(match game.rule().war {
        None => "The three-hand game, its marker and forgiveness are from J. L. Huckstead, Invariant v7.2 (CC BY 4.0).",
        Some(_) => "War is a traditional game, and every family has its own rules. Agree on these before you deal.",
    });
    // With luck in the pickup, equal hands do not mean an equal future, so there is no loop to look for.
    let loops = (!game.rule().pickup.is_chance()).then(|| [repeats::sheet(game, paper), blank_ledger(game, paper)]);
    booklet("Sedaps table guide", [first].into_iter().chain(loops.into_iter().flatten()))
}

fn blank_ledger(game: &Position, paper: Paper) -> Sheet {
    const LINE: f32 = 17.0;
    const COLUMNS: [(f32, &str); 5] =
        [(0.0, "Turn"), (36.0, "Won by"), (76.0, "Player"), (112.0, "Size"), (142.0, "Hand, front first")];
    let mut sheet = Sheet::new(paper, "Ledger");
    let forgiven = game.state().is_ok().then_some(("Escrow", MEASURE));
    sheet.blanks(&[("Game", 120.0), ("Sheet", 40.0)].into_iter().chain(forgiven).collect::<Vec<_>>());
    sheet.figure(LINE + 4.0, |canvas| COLUMNS.iter().for_each(|(x, title)| canvas.text(x + 4.0, 16.0, LABEL, title)));
    let height = game.players() as f32 * LINE;
    while sheet.room() >= height {
        sheet.figure(height, |canvas| {
            for player in 1..=game.players() {
                let (x, y) = (COLUMNS[2].0, player as f32 * LINE);
                canvas.centred(x + 18.0, y - 5.0, NOTE, &player.to_string());
                canvas.line((x, y), (MEASURE, y), RULE);
            }
            COLUMNS.iter().for_each(|&(x, _)| canvas.line((x, 0.0), (x, height), RULE));
            canvas.panel([0.0, 0.0, MEASURE, height], 0.0, stroke(INK, 0.6));
        });
    }
    sheet
}
