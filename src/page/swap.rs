//! Two games that differ by two cards, and the turn at which they part.

use serde::{Deserialize, Serialize};

use crate::future;
use crate::game::{Hands, Position, State};
use crate::job::{Budget, Runner};
use crate::report::{Data, Error, Question, Source};

/// Exchange two cards of a position.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SwapRequest {
    /// The position.
    pub source: Source,
    /// The two cards, as answers spell them.
    pub cards: [String; 2],
}

/// The first turn that two games give to different players.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Parting {
    /// That turn.
    Turn(u64),
    /// Every turn goes to the same player in both.
    Never,
    /// The budget ran out first.
    Undecided,
}

/// The answer of [`SwapRequest`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Swap {
    /// The position with the two cards exchanged.
    pub swapped: Hands,
    /// Where the games part.
    pub parting: Parting,
}

impl Question for SwapRequest {
    type Answer = Data<Swap>;

    const DEFAULT_BUDGET: u64 = 30_000_000;

    fn answer(&self, runner: &Runner) -> Result<Data<Swap>, Error> {
        let position = self.source.resolve()?;
        let find = |text: &String| {
            let name = position.spelling().deck().iter().find(|name| name.to_string().eq_ignore_ascii_case(text));
            name.copied().ok_or_else(|| Error::refused(format!("{text:?} is not a card of this game")))
        };
        let (a, b) = (find(&self.cards[0])?, find(&self.cards[1])?);
        let mut swapped = position.hands();
        for name in swapped.0.iter_mut().flatten().filter(|name| [a, b].contains(name)) {
            *name = if *name == a { b } else { a };
        }
        let other = Position::new(&swapped.0, position.rule())?;
        Ok(Data(Swap { swapped, parting: parting(position.state()?.clone(), other.state()?.clone(), runner.budget()) }))
    }
}

/// While the winners agree, both games move their cards in the same way. So once one has finished
/// or repeated with no difference, the other has too.
fn parting(mut one: State, mut other: State, budget: &Budget) -> Parting {
    let most = budget.left();
    let end = future::fate(&one, budget).last_turn().unwrap_or(u64::MAX);
    let winner = |state: &mut State| state.step().map(|turn| turn.winner);
    match (1..=end.min(most)).find(|_| winner(&mut one) != winner(&mut other)) {
        Some(turn) => Parting::Turn(turn),
        None if end <= most => Parting::Never,
        None => Parting::Undecided,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parting(position: &str, cards: [&str; 2], budget: u64) -> Parting {
        let request = SwapRequest { source: Source::text(position), cards: cards.map(str::to_owned) };
        request.answer(&Runner::new(Budget::new(budget))).unwrap().0.parting
    }

    #[test]
    fn games_part_at_the_first_turn_with_another_winner() {
        assert_eq!(parting("5 3 | 2 4 1", ["3", "4"], 100), Parting::Turn(2));
        assert_eq!(parting("5 4 | 2 1", ["1", "2"], 100), Parting::Never);
        assert_eq!(parting("5 4 | 2 1", ["1", "2"], 1), Parting::Undecided);
    }
}
