//! The seed flags: which deck is dealt, to whom, and through which shuffle.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Error, spaced};
use crate::future::Deals;
use crate::game::notation::{self, Reading, read_deck};
use crate::game::{Dealer, Deck, Marker, Name, Position, Rule, RuleFlags, Shuffle, Table};
use crate::record;

/// A series of deals. Every field has a default, which gives the 51-card game.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Dealing"))]
#[serde(default, deny_unknown_fields)]
pub struct Dealing {
    /// Shuffle the deck with this seed; each seed gives its own numbered series of deals [default for survey, deal and find: 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", value_parser = crate::args::whole::<u64>))]
    pub seed: Option<u64>,
    /// Which deal of the seed's series to take, or to start from [default: 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "I", value_parser = crate::args::whole::<u64>))]
    pub index: Option<u64>,
    /// The method of shuffling [default: fast]
    #[cfg_attr(feature = "cli", arg(long, ignore_case = true))]
    pub shuffle: Option<Shuffle>,
    /// The size of the deck: 52 is the playing cards, 51 leaves out 2♣, and any other size uses numbered cards [default: 51 for three players, else 52]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = crate::args::whole::<usize>))]
    pub cards: Option<usize>,
    /// With --war, how many cards each rank has in the deck of --cards [default: 4]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", value_parser = crate::args::whole::<usize>))]
    pub suits: Option<usize>,
    /// The number of players, 2 to 6 [default: 3, or 2 for --rule classic and bataille]
    #[cfg_attr(feature = "cli", arg(long, value_name = "P", value_parser = crate::args::whole::<usize>))]
    pub players: Option<usize>,
    /// Use this deck, in this order unless a seed shuffles it: text, a file, or - for standard input
    #[cfg_attr(feature = "cli", arg(long, value_name = "CARDS", value_parser = crate::args::text_or_file))]
    pub deck: Option<String>,
    /// Use the order of the deck that stands for this number; see `sedaps record`
    #[cfg_attr(feature = "cli", arg(long, value_name = "VALUE"))]
    pub record: Option<String>,
    /// How many decimal places the number of --record has [default: 12]
    #[cfg_attr(feature = "cli", arg(long, value_name = "PLACES", value_parser = crate::args::whole::<u32>))]
    pub scale: Option<u32>,
    /// Give each player these cards, and shuffle each hand on its own: text, a file, or - for standard input
    #[cfg_attr(feature = "cli", arg(long, value_name = "POSITION", value_parser = crate::args::text_or_file))]
    pub holding: Option<String>,
    /// First exchange two cards, such as KS,10D. In a deck that is still to be dealt, 50,51 means the 50th and 51st cards
    #[cfg_attr(feature = "cli", arg(long, value_name = "A,B", value_parser = two_cards))]
    pub swap: Option<[Name; 2]>,
    /// The playing card to leave out, so that three players get 17 each [default for three players: 2C]
    #[cfg_attr(feature = "cli", arg(long, value_name = "CARD", ignore_case = true))]
    pub marker: Option<Marker>,
    /// Reverse each hand, as dealing face down does
    #[cfg_attr(feature = "cli", arg(long))]
    pub face_down: bool,
    /// The seed for shuffling the cards won, under a random or reshuffle pickup [default: set by --seed and --index, or else 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = crate::args::whole::<u64>))]
    pub pickup_seed: Option<u64>,
    /// The rule.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub rule: RuleFlags,
}

#[cfg(feature = "cli")]
fn two_cards(text: &str) -> Result<[Name; 2], String> {
    let (one, other) = text.split_once(',').ok_or("write two cards or places with a comma between, such as KS,10D")?;
    let name = |word: &str| match crate::args::whole(word) {
        Ok(number) => Ok(Name::Number(number)),
        Err(_) => serde_json::from_value(word.into()).map_err(|error| error.to_string()),
    };
    Ok([name(one)?, name(other)?])
}

impl Dealing {
    /// Whether it asks for a shuffle.
    pub fn is_shuffled(&self) -> bool {
        self.seed.is_some() || self.index.is_some() || self.shuffle.is_some() || self.holding.is_some()
    }

    /// The flags that also apply to hands that are written out.
    pub(super) fn reading(&self) -> Reading {
        let Self { players, rule, pickup_seed, swap, face_down, marker, .. } = *self;
        Reading { players, layout: None, skip: None, rule, pickup_seed, swap, face_down, marker }
    }

    /// The deck, dealt as it stands.
    pub fn unshuffled(&self) -> Result<Position, Error> {
        self.dealt(self.face_down)
    }

    fn dealt(&self, face_down: bool) -> Result<Position, Error> {
        let Self { cards, suits, deck, record, scale, shuffle, .. } = self;
        if let Some(text) = &self.holding {
            let makes_a_deck = cards.or(*suits).is_some() || deck.is_some() || record.is_some() || scale.is_some();
            if makes_a_deck || shuffle.is_some_and(|shuffle| shuffle != Shuffle::Fast) {
                return Err(Error::refused(
                    "--holding names all the cards and has its own shuffle, so it does not go with --cards, --suits, \
                     --deck, --record, --scale or --shuffle",
                ));
            }
            let position = notation::read(text, &Reading { face_down, ..self.reading() })?;
            return Ok(position.with_cards(position.cards().clone()));
        }
        let (players, rule) = (self.players.unwrap_or(self.rule.players()), self.rule.rule()?);
        let (mut deck, marker) = match (deck, record) {
            (Some(_), Some(_)) => return Err(Error::refused("give --deck or --record, not both")),
            (_, None) if scale.is_some() => return Err(Error::refused("--scale goes with --record")),
            (Some(_), _) | (_, Some(_)) if suits.is_some() => {
                return Err(Error::refused(
                    "--suits shapes the deck of --cards, so it does not go with --deck or --record",
                ));
            }
            (Some(text), None) => (read_deck(text, rule)?, self.marker),
            (None, Some(value)) => {
                let record = record::encode(value, scale.unwrap_or(record::DEFAULT_SCALE))?;
                (Deck::new(record.cards().iter().copied().map(Name::Playing).collect(), rule)?, self.marker)
            }
            (None, None) => {
                let has_marker = self.marker.map_or(players == 3, |marker| marker != Marker::None);
                let cards = Table::new(players, cards.unwrap_or(if has_marker { 51 } else { 52 }))?.cards();
                (Deck::for_rule(cards, *suits, rule)?, self.marker.or(Some(Marker::None)))
            }
        };
        let given = deck.names().len();
        self.swap.map(|pair| deck.swap(pair)).transpose()?;
        deck.set_aside(marker, players)?;
        if let Some(cards) = cards.filter(|&cards| cards != given && cards != deck.names().len()) {
            return Err(Error::refused(format!("--cards is {cards}, but the deck has {given}")));
        }
        let reading = Reading { swap: None, marker: None, face_down, ..self.reading() };
        Ok(notation::from_hands(deck.hands(players)?, Rule::default(), &reading)?)
    }

    /// Deal `index`, or the first.
    pub fn one(&self) -> Result<Position, Error> {
        let (dealer, deals) = self.dealer(1)?;
        let position = dealer.position(deals.first);
        let seed = self.pickup_seed.unwrap_or(position.luck().seed());
        Ok(position.with_pickup_seed(seed))
    }

    /// The dealer, and the indices of its `count` deals from `index`.
    pub fn series(&self, count: u64) -> Result<(Dealer, Deals), Error> {
        if self.pickup_seed.is_some() {
            return Err(Error::refused("--pickup-seed is for one game; each deal of a series brings its own luck"));
        }
        self.dealer(count)
    }

    fn dealer(&self, count: u64) -> Result<(Dealer, Deals), Error> {
        let (unshuffled, seed) = (self.dealt(false)?, self.seed.unwrap_or(0));
        let dealer = match self.holding {
            Some(_) => Dealer::holding(unshuffled, seed),
            None => Dealer::new(unshuffled, self.shuffle.unwrap_or_default(), seed),
        };
        let dealer = if self.face_down { dealer.face_down() } else { dealer };
        let first = self.index.unwrap_or(0);
        let last = first.checked_add(count.checked_sub(1).ok_or_else(|| Error::refused("--deals must be at least 1"))?);
        match last.filter(|&last| Some(last) <= dealer.last_index()) {
            Some(last) => Ok((dealer, Deals { first, last })),
            None => Err(Error::refused(
                "these deals go past the last: indices end at 2^64 − 1, and mulberry32's seed + index at 2^32 − 1",
            )),
        }
    }

    /// Flags that are equal to those of any other request for the same series. They are only for comparing.
    pub(crate) fn normal_form(&self) -> Self {
        let Ok(dealt) = self.dealt(false) else { return self.clone() };
        let cards = Some(dealt.hands().to_string());
        let (deck, holding) = if self.holding.is_some() { (None, cards) } else { (cards, None) };
        Self {
            seed: self.seed.or(Some(0)),
            index: self.index.or(Some(0)),
            shuffle: Some(self.shuffle.unwrap_or_default()),
            deck,
            holding,
            face_down: self.face_down,
            rule: dealt.rule().into(),
            ..Self::default()
        }
    }

    /// Keeps the meaning of a `request` that a version 1 file holds, if it has a `dealing`: with no deck
    /// named, any number of players were dealt 51 cards.
    pub(crate) fn upgrade_version_1(request: &mut Value) {
        if let Some(Value::Object(dealing)) = request.get_mut("dealing")
            && ["cards", "deck", "record", "marker"].iter().all(|&key| dealing.get(key).is_none_or(Value::is_null))
        {
            dealing.insert("cards".to_owned(), 51.into());
        }
    }

    /// The flags that name deal `index` of this series, each after a space.
    pub fn flags(&self, index: u64) -> String {
        let mut plain = Self { seed: self.seed.or(Some(0)), index: Some(index), ..self.clone() };
        let rule = self.rule.rule().unwrap_or_default();
        plain.deck = self.deck.as_ref().and_then(|text| read_deck(text, rule).ok()).map(|deck| spaced(deck.names()));
        plain.record = self.record.as_ref().map(|value| value.trim().to_owned());
        if let Some(held) = self.holding.as_ref().and_then(|_| self.dealt(false).ok()) {
            // The hands are written out as they were read, so the rule that came with them is too.
            plain = Self { holding: Some(held.hands().to_string()), swap: None, marker: None, ..plain };
            plain.rule = if held.rule() == rule { self.rule } else { held.rule().into() };
        }
        plain.as_flags()
    }

    /// The flags as they were given, each after a space.
    pub(super) fn as_flags(&self) -> String {
        const ORDER: &str = "seed index shuffle cards suits players deck record scale holding swap marker face_down \
            rule war short pickup ace low_wins";
        let fields = serde_json::to_value(self).expect("flags are plain data");
        let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let flag = |field: &str| {
            let flag = format!(" --{}", field.replace('_', "-"));
            match &fields[field] {
                Value::Null | Value::Bool(false) => String::new(),
                Value::Bool(true) => flag,
                Value::Array(pair) => format!("{flag} {}", super::joined(pair.iter().map(word), ",")),
                value if ["deck", "holding"].contains(&field) => format!("{flag} {value}"),
                value => format!("{flag} {}", word(value)),
            }
        };
        ORDER.split_whitespace().map(flag).collect()
    }
}
