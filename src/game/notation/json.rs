//! Positions in JSON: a list of hands, a flat deck, or an object that holds one with its rule.

use std::collections::BTreeMap;
use std::fmt;

use arrayvec::ArrayVec;
use serde::de::{self, Deserialize, Deserializer, IgnoredAny};
use serde_json::value::RawValue;

use super::error::{advice, quoted};
use super::labels::{self, Label};
use super::layout::{self, Lists};
use super::{NotationError, Reading, Stated, Written, name, published};
use crate::game::{MAX_CARDS, MAX_PLAYERS, Name, NamedRule, Rule, RuleFlags};

/// The keys that may hold the cards. The first that an object has is read.
const CARD_KEYS: [&str; 8] = ["position", "hands", "start", "initial", "initialHands", "state", "deal", "cards"];
/// Without a `position`, an object that has both keys of a pair is about two positions.
const RIVAL_KEYS: [[&str; 2]; 4] = [["start", "state"], ["start", "bits"], ["state", "deal"], ["before", "after"]];

// Fixed capacities refuse an oversized list at its first extra item.
#[derive(serde::Deserialize)]
#[serde(from = "ArrayVec<Name, MAX_CARDS>")]
struct Cards(Vec<Name>);

impl From<ArrayVec<Name, MAX_CARDS>> for Cards {
    fn from(cards: ArrayVec<Name, MAX_CARDS>) -> Self {
        Self(cards.to_vec())
    }
}

/// An object whose values are read only when they are wanted, as most of a large file never is.
pub(super) struct Object<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Object<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self, NotationError> {
        value(text).map(Self)
    }

    /// The text of a value. A `null` is as good as none.
    pub(super) fn text(&self, key: &str) -> Option<&'a str> {
        self.0.get(key).map(|value| value.get()).filter(|&text| text != "null")
    }

    pub(super) fn get<T: Deserialize<'a>>(&self, key: &str) -> Result<Option<T>, NotationError> {
        let bad = |error| NotationError::Json(format!("in `{key}`, {:.300}", without_place(&error)));
        self.text(key).map(|text| serde_json::from_str(text).map_err(bad)).transpose()
    }
}

fn without_place(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}

fn value<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, NotationError> {
    // The message may quote a string of any length.
    serde_json::from_str(text).map_err(|error| NotationError::Json(format!("{:.300}", error.to_string())))
}

/// Whether `text` is meant as JSON. Other brackets, such as `[7c 5d]` or a list on each line, are plain text.
pub(super) fn is_json(text: &str) -> bool {
    match text.strip_prefix('{') {
        Some(rest) => rest.trim_start().starts_with(['"', '}']),
        None => text.starts_with('[') && serde_json::from_str::<IgnoredAny>(text).is_ok(),
    }
}

/// Returns the cards, and what the text says about their game.
pub(super) fn parse(text: &str, reading: &Reading) -> Result<(Written, Stated), NotationError> {
    if text.starts_with('[') {
        return Ok((lists(text, reading)?, Stated::default()));
    }
    let mut object = Object::new(text)?;
    if let Some(found) = published::present(&object)? {
        return Ok(found);
    }
    let mut stated = rule_of(&object, Stated::default())?;
    if let Some(position) = object.text("position").filter(|position| position.starts_with('{')) {
        object = Object::new(position)?;
        stated = rule_of(&object, stated)?;
    } else if let Some(keys) = RIVAL_KEYS.into_iter().find(|keys| keys.iter().all(|key| object.text(key).is_some())) {
        let [one, other] = keys.map(|key| if key == "bits" { "end" } else { key });
        return Err(NotationError::TwoPositions { one, other });
    }
    let holds_cards = |key: &&str| object.text(key).is_some_and(|text| text.starts_with(['[', '"']));
    let written = match CARD_KEYS.iter().copied().find(holds_cards).and_then(|key| object.text(key)) {
        Some(cards) if cards.starts_with('[') => lists(cards, reading)?,
        Some(cards) => {
            let rule = RuleFlags { war: reading.rule.war.or(stated.rule.war), ..reading.rule };
            super::parse_text(&value::<String>(cards)?, &Reading { rule, ..*reading })?
        }
        None => seated_hands(&object, reading)?,
    };
    Ok((written, stated))
}

fn lists(text: &str, reading: &Reading) -> Result<Written, NotationError> {
    if let Some(skip) = reading.skip.filter(|skip| skip.has_header() || skip.has_index()) {
        return Err(NotationError::Json(format!("it has no edges for --skip {}", crate::game::word_for(skip))));
    }
    let is_nested = text[1..].trim_start().starts_with('[');
    let rows = if is_nested {
        value::<ArrayVec<Cards, MAX_CARDS>>(text)?.into_iter().map(|row| row.0).collect()
    } else {
        vec![value::<Cards>(text)?.0]
    };
    layout::from_lists(Lists { rows, is_nested }, reading.layout)
}

/// The hands of `{"P1": […], "P2": […]}`.
fn seated_hands(object: &Object, reading: &Reading) -> Result<Written, NotationError> {
    let named = object.0.keys().map(|key| (key, Label::named(key)));
    let (keys, labels): (Vec<_>, Vec<_>) = named.filter(|(_, label)| label.is_seat()).unzip();
    if keys.is_empty() {
        return Err(NotationError::NoPosition);
    }
    let mut hands = vec![Vec::new(); keys.len()];
    for (seat, key) in labels::seats(&labels.iter().collect::<Vec<_>>())?.into_iter().zip(keys) {
        hands[seat] = object.get::<Cards>(key)?.map_or_else(Vec::new, |cards| cards.0);
    }
    layout::already_laid_out(hands, super::Layout::Hands, reading.layout)
}

/// Adds what `object` says of its rule to `stated`: a `rule`, and then any of its parts, as flags would.
fn rule_of(object: &Object, mut stated: Stated) -> Result<Stated, NotationError> {
    // Huckstead's ledgers describe the default rule in prose.
    match object.text("rule").filter(|_| object.text("events").is_none()) {
        Some(rule) if rule.starts_with('"') => {
            let flags = RuleFlags { named: object.get::<NamedRule>("rule")?, ..RuleFlags::default() };
            (stated.rule, stated.players) = (flags.rule()?, Some(flags.players()));
        }
        Some(_) => stated.rule = object.get::<Rule>("rule")?.unwrap_or_default(),
        None => {}
    }
    let parts = RuleFlags {
        named: None,
        war: object.get("war")?,
        short: object.get("short")?,
        pickup: object.get("pickup")?,
        ace: object.get("ace")?,
        low_wins: object.get("low_wins")?.unwrap_or(false),
    };
    // A seed is a number, or past 2^53 a string of digits, just as a card may be.
    let pickup_seed = match object.get("pickup_seed")? {
        Some(Name::Number(seed)) => Some(seed),
        Some(other) => return Err(NotationError::Json(format!("{other} is not a seed"))),
        None => stated.pickup_seed,
    };
    let piles = object.get::<ArrayVec<u8, MAX_PLAYERS>>("piles")?.map(|piles| piles.to_vec());
    Ok(Stated { rule: parts.over(stated.rule)?, pickup_seed, piles, ..stated })
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameVisitor)
    }
}

struct NameVisitor;

impl de::Visitor<'_> for NameVisitor {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a card: a whole number from 0, or a name such as \"10D\"")
    }

    fn visit_u64<E>(self, number: u64) -> Result<Name, E> {
        Ok(Name::Number(number))
    }

    fn visit_f64<E: de::Error>(self, float: f64) -> Result<Name, E> {
        let number = float as u64;
        let is_exact = number as f64 == float && number < name::LARGEST_EXACT;
        if is_exact { Ok(Name::Number(number)) } else { Err(E::invalid_type(de::Unexpected::Float(float), &self)) }
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Name, E> {
        name::parse(word.trim()).ok_or_else(|| E::custom(format!("{} is not a card{}", quoted(word), advice(word))))
    }
}
