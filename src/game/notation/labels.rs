//! Labels such as `Ann:` and `Player 2`, and the seats that they give their hands.

use super::NotationError;
use super::words::is_space;
use crate::game::MAX_PLAYERS;

/// With a number, these name a seat even without a colon.
const SEAT_WORDS: [&str; 4] = ["player", "hand", "p", "h"];
/// These name parts of a rule, and no player.
pub(super) const RULE_WORDS: [&str; 7] = ["rule", "war", "short", "pickup", "ace", "low_wins", "pickup_seed"];

/// A name, split before the number that ends it: `Player 2` is `player` and 2.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Label {
    pub(super) stem: String,
    pub(super) number: Option<usize>,
}

impl Label {
    pub(super) fn named(name: &str) -> Self {
        let (stem, digits) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let stem = stem.trim_end_matches(|c| is_space(c) || matches!(c, '_' | '.')).to_lowercase();
        Self { stem, number: (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX)) }
    }

    /// The seat, such as `P2` or `Player 2`, at the start of `text`, and what follows it.
    pub(super) fn seat(text: &str, hands_from_h0: bool) -> Option<(Self, &str)> {
        let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
        let stem = SEAT_WORDS.into_iter().find(|stem| word.eq_ignore_ascii_case(stem))?;
        let rest = if stem.len() > 1 { rest.trim_start_matches(|c| is_space(c) || c == '_') } else { rest };
        let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let number = digits.parse().ok()?;
        if rest.starts_with(|c: char| c.is_alphanumeric() || c == '_') || stem == "h" && number > 1 && !hands_from_h0 {
            return None;
        }
        let rest = rest.trim_start_matches(is_space).strip_prefix([':', '=']).unwrap_or(rest);
        Some((Self { stem: stem.to_owned(), number: Some(number) }, rest))
    }

    pub(super) fn is_seat(&self) -> bool {
        self.number.is_some() && SEAT_WORDS.contains(&self.stem.as_str())
    }

    pub(super) fn is_rule(&self) -> bool {
        self.number.is_none() && RULE_WORDS.contains(&self.stem.replace([' ', '-'], "_").as_str())
    }
}

/// The seat of each label. Numbered labels sit by their numbers, and plain names in the order written.
pub(super) fn seats(labels: &[&Label]) -> Result<Vec<usize>, NotationError> {
    if labels.len() > MAX_PLAYERS {
        return Err(NotationError::TooManyHands);
    }
    let is_numbered = |label: &&Label| label.is_seat() || label.number.is_some() && label.stem == labels[0].stem;
    if !labels.iter().all(is_numbered) {
        let repeated = labels.iter().enumerate().find(|&(place, label)| labels[..place].contains(label));
        return match repeated {
            Some((_, label)) => Err(NotationError::RepeatedName { name: label.stem.clone() }),
            None if labels.iter().any(|label| label.is_seat()) => Err(NotationError::MixedLabels),
            None => Ok((0..labels.len()).collect()),
        };
    }
    let mut seats = Vec::new();
    for label in labels {
        let from_zero =
            label.stem == "h" || labels.iter().any(|other| other.stem == label.stem && other.number == Some(0));
        let seat = label.number.unwrap_or_default() - usize::from(!from_zero);
        if seat >= MAX_PLAYERS {
            return Err(NotationError::NoSuchSeat);
        }
        if seats.contains(&seat) {
            return Err(NotationError::RepeatedLabel { seat });
        }
        seats.push(seat);
    }
    match (0..seats.len()).find(|seat| !seats.contains(seat)) {
        Some(seat) => Err(NotationError::MissingLabel { seat }),
        None => Ok(seats),
    }
}
