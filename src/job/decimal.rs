//! Counts as decimal strings, since many JSON readers round a number past 53 bits. Use it as `#[serde(with = "decimal")]`.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

pub fn serialize<S: Serializer>(count: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(count)
}

pub fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
}
