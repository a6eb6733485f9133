//! What every answer about a position says first: the hands' sizes, the deck and the rule.

use std::fmt;

use serde::Serialize;

use super::numbers::joined_with_and;
use super::{counted, joined};
use crate::game::{PlayingCard, Position, Rule, Spelling};

/// The game that an answer is about. It displays as the line that every readable answer starts with.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Setting {
    /// The size of each hand.
    pub sizes: Vec<usize>,
    /// The rule.
    pub rule: Rule,
    /// The same in words.
    pub rule_text: String,
    /// The rule's `low_wins`, which scripts also find here.
    low_wins: bool,
    /// The card outside the contest.
    pub marker: Option<PlayingCard>,
    /// With wars, how many cards each rank has, in words. It shows up a mistyped card.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deck_text: Option<String>,
}

impl Setting {
    /// The setting for answers about `position`.
    pub fn of(position: &Position) -> Self {
        let (rule, spelling) = (position.rule(), position.spelling());
        Self {
            sizes: position.sizes(),
            rule,
            rule_text: rule.in_words(spelling.has_numbers()),
            low_wins: rule.low_wins,
            marker: position.marker(),
            deck_text: rule.war.map(|_| describe(spelling)),
        }
    }
}

/// "13 ranks, 4 of each", and then whatever is irregular.
fn describe(spelling: &Spelling) -> String {
    /// More exceptions than this are no slip of the finger, and would only make the line long.
    const MOST_LISTED: usize = 4;
    let ranks: Vec<_> = spelling.deck().chunk_by(|a, b| a.without_suit() == b.without_suit()).collect();
    let with_size = |size| ranks.iter().filter(|cards| cards.len() == size).count();
    let sizes = ranks.iter().map(|cards| cards.len());
    let usual = sizes.clone().max_by_key(|&size| (with_size(size), size)).unwrap_or(0);
    let odd: Vec<_> = ranks.iter().filter(|cards| cards.len() != usual).collect();
    let mut text = counted(ranks.len(), "rank");
    if odd.len() > MOST_LISTED {
        return format!("{text}, with {} to {} of each", sizes.clone().min().unwrap_or(0), sizes.max().unwrap_or(0));
    }
    text += &format!(", {usual} of each");
    if !odd.is_empty() {
        let each = odd.iter().map(|cards| format!("{} of rank {}", cards.len(), cards[0].without_suit()));
        text += &format!(" but {}", joined(each, " and "));
    }
    // Two packs shuffled together repeat every card, so only the cards that repeat more than the rest are named.
    let copies = |card| spelling.deck().iter().filter(|&&name| name == crate::game::Name::Playing(card)).count();
    let repeated: Vec<_> = PlayingCard::all().filter(|&card| copies(card) > usual.div_ceil(4)).collect();
    if !repeated.is_empty() {
        let more = if repeated.len() > MOST_LISTED { " and others" } else { "" };
        text += &format!(", with {}{more} repeated", joined(repeated.iter().take(MOST_LISTED), ", "));
    }
    text
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hands of {} cards", joined_with_and(&self.sizes))?;
        self.deck_text.iter().try_for_each(|deck| write!(f, " ({deck})"))?;
        self.marker.iter().try_for_each(|marker| write!(f, ", with {marker} left out"))?;
        writeln!(f, ". {}", self.rule_text)
    }
}
