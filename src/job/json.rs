//! JSON whose whole numbers survive `jq` and JavaScript.
//!
//! Those keep a number as a double, which rounds it past 2^53. So a larger one is written as a
//! decimal string, and is read back from either form.
//!
//! ```
//! use sedaps::job::json;
//!
//! let text = json::to_string(&[1 << 53, u64::MAX]);
//! assert_eq!(text, r#"[9007199254740992,"18446744073709551615"]"#);
//! assert_eq!(json::from_str::<[u64; 2]>(&text)?, [1 << 53, u64::MAX]);
//! # Ok::<(), serde_json::Error>(())
//! ```

use std::convert::Infallible;
use std::fmt;
use std::io::{self, Write};

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Expected, IntoDeserializer, Visitor};
use serde::{Deserializer, Serialize, forward_to_deserialize_any};
use serde_json::ser::{CompactFormatter, Formatter};
use serde_json::value::RawValue;
use serde_json::{Error, Value};

/// A double holds every whole number up to this one.
const LARGEST_EXACT: u128 = 1 << 53;

/// Writes `value` on one line, with no line end.
pub fn to_writer(writer: impl Write, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(writer, QuoteLarge { is_key: false }))?)
}

/// The text of `value`, on one line.
pub fn to_string(value: &(impl Serialize + ?Sized)) -> String {
    let mut bytes = Vec::new();
    to_writer(&mut bytes, value).expect("what is written is plain data");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// The same, to be placed inside other JSON.
pub fn to_raw(value: &(impl Serialize + ?Sized)) -> Box<RawValue> {
    RawValue::from_string(to_string(value)).expect("it was just written")
}

/// Reads `text`, in which a 64-bit or 128-bit whole number may be a decimal string.
pub fn from_str<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    from_value(&serde_json::from_str(text)?)
}

/// The same, from JSON that is already parsed.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> Result<T, Error> {
    T::deserialize(Unquote::Value(value))
}

struct QuoteLarge {
    /// A key is in quotes already.
    is_key: bool,
}

macro_rules! quote_large {
    ($($write:ident($type:ty))*) => {$(
        #[inline]
        fn $write<W: Write + ?Sized>(&mut self, writer: &mut W, value: $type) -> io::Result<()> {
            if self.is_key || u128::from(value.abs_diff(0)) <= LARGEST_EXACT {
                CompactFormatter.$write(writer, value)
            } else {
                write!(writer, "\"{value}\"")
            }
        }
    )*};
}

impl Formatter for QuoteLarge {
    quote_large!(write_u64(u64) write_i64(i64) write_u128(u128) write_i128(i128));

    #[inline]
    fn begin_object_key<W: Write + ?Sized>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        self.is_key = true;
        CompactFormatter.begin_object_key(writer, first)
    }

    #[inline]
    fn end_object_key<W: Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.is_key = false;
        Ok(())
    }
}

/// Parsed JSON that gives a string as a number when a number is asked for.
#[derive(Clone, Copy)]
enum Unquote<'a> {
    Value(&'a Value),
    Key(&'a str),
}

impl<'a> Unquote<'a> {
    fn text(self) -> Option<&'a str> {
        match self {
            Self::Value(value) => value.as_str(),
            Self::Key(key) => Some(key),
        }
    }

    fn items(array: &'a [Value]) -> impl Iterator<Item = Self> {
        array.iter().map(Self::Value)
    }

    fn entries(object: &'a serde_json::Map<String, Value>) -> impl Iterator<Item = (Self, Self)> {
        object.iter().map(|(key, value)| (Self::Key(key), Self::Value(value)))
    }

    /// The error for a value of another kind than `expected`.
    fn mismatch(self, expected: &dyn Expected) -> Error {
        /// A visitor that takes nothing, so that the library words the error.
        struct Refuse<'a>(&'a dyn Expected);

        impl Visitor<'_> for Refuse<'_> {
            type Value = Infallible;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
        let Err(error) = self.deserialize_any(Refuse(expected));
        error
    }
}

macro_rules! unquote {
    ($($deserialize:ident $visit:ident)*) => {$(
        fn $deserialize<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            match self.text().and_then(|text| text.parse().ok()) {
                Some(number) => visitor.$visit(number),
                None => self.deserialize_any(visitor),
            }
        }
    )*};
}

/// Each method calls only the one method of its visitor that can succeed. Calling them all, as `deserialize_any` does,
/// would compile several readers for every struct, and slow the build.
impl<'de> Deserializer<'de> for Unquote<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Value(Value::Null) => visitor.visit_unit(),
            Self::Value(&Value::Bool(flag)) => visitor.visit_bool(flag),
            Self::Value(Value::Number(number)) => number.deserialize_any(visitor),
            Self::Value(Value::String(_)) | Self::Key(_) => self.deserialize_str(visitor),
            Self::Value(Value::Array(_)) => self.deserialize_seq(visitor),
            Self::Value(Value::Object(_)) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Some(text) = self.text() else { return Err(self.mismatch(&visitor)) };
        visitor.visit_borrowed_str(text)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Self::Value(Value::Array(items)) = self else { return Err(self.mismatch(&visitor)) };
        SeqDeserializer::new(Self::items(items)).deserialize_any(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let Self::Value(Value::Object(object)) = self else { return Err(self.mismatch(&visitor)) };
        visitor.visit_map(MapDeserializer::new(Self::entries(object)))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if matches!(self, Self::Value(Value::Null)) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match (self, self.text()) {
            (_, Some(variant)) => visitor.visit_enum(variant.into_deserializer()),
            (Self::Value(Value::Object(object)), _) if object.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(Self::entries(object))))
            }
            _ => Err(self.mismatch(&visitor)),
        }
    }

    // The narrow types are here for the keys of maps, which are always strings.
    unquote!(
        deserialize_u8 visit_u8 deserialize_u16 visit_u16 deserialize_u32 visit_u32 deserialize_u64 visit_u64
        deserialize_u128 visit_u128 deserialize_i64 visit_i64 deserialize_i128 visit_i128
    );

    forward_to_deserialize_any! {
        bool i8 i16 i32 f32 f64 char string bytes byte_buf unit unit_struct tuple tuple_struct ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Error> for Unquote<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::Deserialize;

    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Sample {
        Nothing,
        Numbers { by_key: BTreeMap<u64, Option<u128>>, signed: (i64, i64), digits: String },
    }

    #[test]
    fn large_numbers_are_strings_and_read_back() {
        let by_key = BTreeMap::from([(7, None), (u64::MAX, Some(u128::MAX))]);
        let signed = (-(1 << 53), -(1 << 53) - 1);
        let samples = vec![Sample::Nothing, Sample::Numbers { by_key, signed, digits: u64::MAX.to_string() }];
        let text = to_string(&samples);
        assert!(text.contains(r#""18446744073709551615":"340282366920938463463374607431768211455""#), "{text}");
        assert!(text.contains(r#"[-9007199254740992,"-9007199254740993"]"#), "{text}");
        assert_eq!(from_str::<Vec<Sample>>(&text).unwrap(), samples);
        assert_eq!(from_str::<u64>("18446744073709551615").unwrap(), u64::MAX);
        assert!(from_str::<u64>(r#""18446744073709551616""#).is_err());
    }
}
