//! Whole numbers in JSON. Many readers round a number above 2^53, so we write those as decimal strings.
//!
//! Use it on a field as `#[serde(with = "whole")]` and `#[schemars(with = "Whole")]`.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

#[cfg(feature = "schema")]
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserializer, Serializer, de};

const LARGEST_EXACT: u64 = 1 << 53;
/// More than any count of deals has: 255! has 505 digits.
const MAX_DIGITS: usize = 600;

pub(super) fn serialize<T: Display, S: Serializer>(number: &T, serializer: S) -> Result<S::Ok, S::Error> {
    let digits = number.to_string();
    match digits.parse() {
        Ok(small @ ..=LARGEST_EXACT) => serializer.serialize_u64(small),
        _ => serializer.serialize_str(&digits),
    }
}

pub(super) fn deserialize<'de, T: From<u64> + FromStr, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    struct NumberOrDigits<T>(PhantomData<T>);

    impl<T: From<u64> + FromStr> de::Visitor<'_> for NumberOrDigits<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a whole number, or its digits as a string")
        }

        fn visit_u64<E>(self, number: u64) -> Result<T, E> {
            Ok(number.into())
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
            from_digits(text).ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
        }
    }

    deserializer.deserialize_any(NumberOrDigits(PhantomData))
}

/// Reads digits alone, where `parse` would also take a sign.
pub(super) fn from_digits<T: FromStr>(text: &str) -> Option<T> {
    let is_digits = text.len() <= MAX_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit());
    is_digits.then(|| text.parse().ok())?
}

/// The same for a field that may be absent. It also needs `default` and `skip_serializing_if`.
pub(super) mod optional {
    use serde::{Deserializer, Serializer};

    use super::{deserialize as deserialize_whole, serialize as serialize_whole};

    pub fn serialize<S: Serializer>(number: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
        match number {
            Some(number) => serialize_whole(number, serializer),
            None => serializer.serialize_none(),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
        deserialize_whole(deserializer).map(Some)
    }
}

/// Stands for such a field in the schema.
#[cfg(feature = "schema")]
pub(super) struct Whole;

#[cfg(feature = "schema")]
impl JsonSchema for Whole {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Whole".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A whole number. One above 2^53 is written as a string of its digits.",
            "anyOf": [{ "type": "integer", "minimum": 0 }, { "type": "string", "pattern": "^[0-9]+$" }],
        })
    }
}
