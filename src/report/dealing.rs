//! The seed flags: which deck is dealt, to whom, and through which shuffle.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::Error;
use crate::future::Deals;
use crate::game::notation::{DEFAULT_PLAYERS, read_deck};
use crate::game::{Dealer, Deck, Marker, Name, Position, Shuffle, Table};
use crate::record;

/// A series of deals. Every field has a default, which gives the 51-card game.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Dealing"))]
#[serde(default, deny_unknown_fields)]
pub struct Dealing {
    /// Shuffle with this seed [default for a series of deals: 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "S", value_parser = crate::args::whole::<u64>))]
    pub seed: Option<u64>,
    /// Which deal of the seed, or the first of a series [default: 0]
    #[cfg_attr(feature = "cli", arg(long, value_name = "I", value_parser = crate::args::whole::<u64>))]
    pub index: Option<u64>,
    /// How a seed becomes an order [default: fast]
    #[cfg_attr(feature = "cli", arg(long, ignore_case = true))]
    pub shuffle: Option<Shuffle>,
    /// The deck's size: 51 is the playing deck without 2♣, 52 is all of it, others are 1…N [default: 51]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = crate::args::whole::<usize>))]
    pub cards: Option<usize>,
    /// The number of players, 2 to 6 [default: 3]
    #[cfg_attr(feature = "cli", arg(long, value_name = "P", value_parser = crate::args::whole::<usize>))]
    pub players: Option<usize>,
    /// Start from this order of cards: text, a file, or - for standard input
    #[cfg_attr(feature = "cli", arg(long, value_name = "CARDS", value_parser = crate::args::text_or_file))]
    pub deck: Option<String>,
    /// Start from the deck order that carries this number
    #[cfg_attr(feature = "cli", arg(long, value_name = "VALUE"))]
    pub record: Option<String>,
    /// The record's decimal places [default: 12]
    #[cfg_attr(feature = "cli", arg(long, value_name = "PLACES", value_parser = crate::args::whole::<u32>))]
    pub scale: Option<u32>,
    /// First exchange these two cards of the deck, counted from 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "A,B", value_parser = crate::args::pair))]
    pub swap: Option<[usize; 2]>,
    /// The card that stays out of a playing deck [default for three players: 2C]
    #[cfg_attr(feature = "cli", arg(long, value_name = "CARD", ignore_case = true))]
    pub marker: Option<Marker>,
    /// Reverse each hand, as dealing face down does
    #[cfg_attr(feature = "cli", arg(long))]
    pub face_down: bool,
    /// The lowest card wins a turn
    #[cfg_attr(feature = "cli", arg(long))]
    pub low_wins: bool,
}

impl Dealing {
    /// Whether it asks for a shuffle.
    pub fn is_shuffled(&self) -> bool {
        self.seed.is_some() || self.index.is_some() || self.shuffle.is_some()
    }

    /// The deck, dealt as it stands.
    pub fn unshuffled(&self) -> Result<Position, Error> {
        let players = self.players.unwrap_or(DEFAULT_PLAYERS);
        let (mut deck, marker) = match (&self.deck, &self.record) {
            (Some(_), Some(_)) => return Err(Error::refused("give --deck or --record, not both")),
            (_, None) if self.scale.is_some() => return Err(Error::refused("--scale goes with --record")),
            (Some(text), None) => (read_deck(text)?, self.marker),
            (None, Some(value)) => {
                let record = record::encode(value, self.scale.unwrap_or(record::DEFAULT_SCALE))?;
                (Deck::new(record.cards().iter().copied().map(Name::Playing).collect())?, self.marker)
            }
            (None, None) => {
                let cards = self.cards.unwrap_or(if self.marker == Some(Marker::None) { 52 } else { 51 });
                (Deck::standard(Table::new(players, cards)?.cards()), self.marker.or(Some(Marker::None)))
            }
        };
        let given = deck.names().len();
        self.swap.map(|places| deck.swap(places)).transpose()?;
        deck.set_aside(marker, players)?;
        if let Some(cards) = self.cards.filter(|&cards| cards != given && cards != deck.names().len()) {
            return Err(Error::refused(format!("--cards is {cards}, but the deck has {given}")));
        }
        Ok(deck.deal(players, self.face_down, self.low_wins)?)
    }

    /// The dealer, and the indices of its `count` deals from `index`.
    pub fn series(&self, count: u64) -> Result<(Dealer, Deals), Error> {
        let dealer = self.dealer()?;
        let first = self.index.unwrap_or(0);
        let last = first.checked_add(count.checked_sub(1).ok_or_else(|| Error::refused("--deals must be at least 1"))?);
        match last.filter(|&last| Some(last) <= dealer.last_index()) {
            Some(last) => Ok((dealer, Deals { first, last })),
            None => Err(Error::refused(
                "these deals go past the last: indices end at 2^64 − 1, and mulberry32's seed + index at 2^32 − 1",
            )),
        }
    }

    fn dealer(&self) -> Result<Dealer, Error> {
        Ok(Dealer::new(self.unshuffled()?, self.face_down, self.shuffle.unwrap_or_default(), self.seed.unwrap_or(0)))
    }

    /// The flags that name deal `index` of this series, each after a space.
    pub fn flags(&self, index: u64) -> String {
        let deck = self.deck.as_deref().and_then(|text| read_deck(text).ok());
        let marker = self.marker.map(|marker| match marker {
            Marker::TwoOfClubs => "2C",
            Marker::AceOfClubs => "AC",
            Marker::None => "none",
        });
        let values = [
            ("seed", Some(self.seed.unwrap_or(0).to_string())),
            ("index", Some(index.to_string())),
            ("shuffle", self.shuffle.map(|shuffle| shuffle.name().to_owned())),
            ("cards", self.cards.map(|cards| cards.to_string())),
            ("players", self.players.map(|players| players.to_string())),
            ("deck", deck.map(|deck| format!("\"{}\"", super::spaced(deck.names())))),
            ("record", self.record.as_ref().map(|value| value.trim().to_owned())),
            ("scale", self.scale.map(|scale| scale.to_string())),
            ("swap", self.swap.map(|[a, b]| format!("{a},{b}"))),
            ("marker", marker.map(str::to_owned)),
        ];
        let mut flags = String::new();
        for (flag, value) in values.into_iter().filter_map(|(flag, value)| Some((flag, value?))) {
            let _ = write!(flags, " --{flag} {value}");
        }
        flags + if self.face_down { " --face-down" } else { "" } + if self.low_wins { " --low-wins" } else { "" }
    }
}
