//! Many packed games, played side by side.
//!
//! Each look in the table waits for the one before it in the same game, but not for those of other games. So a batch
//! gives every game a look in turn, and the processor works on several at once.

use super::packed::{Duel, Packing};
use super::tally::End;

/// The looks that a game gets at each visit. More spares loads and stores, and is wasted on a game that has ended.
const LOOKS: usize = 2;
/// The visits after which a game is played on its own, with a test for loops. Few games that end last as long.
const PATIENCE: usize = 32;

/// A game, and what tells its owner which one it is.
#[derive(Clone, Copy, Default)]
pub struct Tagged<T> {
    pub duel: Duel,
    pub tag: T,
}

/// The games that wait to be played.
#[derive(Default)]
pub struct Batch<T> {
    pub games: Vec<Tagged<T>>,
    /// Those that the table cannot carry on.
    stopped: Vec<Tagged<T>>,
}

impl<T: Copy + Default> Batch<T> {
    /// Plays every game to its end, and gives that to `record` with the game's tag.
    #[inline(always)]
    pub fn play(&mut self, packing: &Packing, mut record: impl FnMut(T, End)) {
        self.stopped.resize(self.games.len(), Tagged::default());
        for _ in 0..PATIENCE {
            let (games, stopped) = (&mut self.games[..], &mut self.stopped[..]);
            let mut going = 0;
            for place in 0..games.len() {
                let Tagged { mut duel, tag } = games[place];
                let turns = duel.turns;
                for _ in 0..LOOKS {
                    duel = packing.look_up(duel);
                }
                // Writing the game to both lists spares a branch that is hard to predict.
                (games[going], stopped[place - going]) = (Tagged { duel, tag }, Tagged { duel, tag });
                going += usize::from((duel.turns != turns) & (duel.hands[0] != 0) & (duel.hands[1] != 0));
            }
            for &Tagged { duel, tag } in &stopped[..games.len() - going] {
                match step(packing, duel) {
                    Next::Game(duel) => (games[going], going) = (Tagged { duel, tag }, going + 1),
                    Next::End(end) => record(tag, end),
                }
            }
            self.games.truncate(going);
        }
        for Tagged { duel, tag } in self.games.drain(..) {
            record(tag, play_alone(packing, duel));
        }
    }
}

enum Next {
    Game(Duel),
    End(End),
}

#[inline(always)]
fn step(packing: &Packing, duel: Duel) -> Next {
    if (duel.hands[0] == 0) | (duel.hands[1] == 0) {
        return Next::End(End::Finish { turns: duel.turns, winner: u8::from(duel.hands[0] == 0) });
    }
    packing.step(duel).map_or(Next::End(End::Draw), Next::Game)
}

/// Brent's method: a loop comes back to one of the positions marked at ever longer intervals.
#[inline(always)]
fn play_alone(packing: &Packing, mut duel: Duel) -> End {
    let mut mark = duel;
    loop {
        let next = packing.look_up(duel);
        duel = match if next.turns == duel.turns { step(packing, duel) } else { Next::Game(next) } {
            Next::Game(duel) => duel,
            Next::End(end) => return end,
        };
        if duel.hands == mark.hands {
            // The looks may have gone round more than once before they met the mark.
            let turns = std::iter::successors(packing.step(duel), |&duel| packing.step(duel));
            return End::Loop(1 + turns.take_while(|later| later.hands != duel.hands).count() as u64);
        }
        if duel.turns >= 2 * mark.turns {
            mark = duel;
        }
    }
}
