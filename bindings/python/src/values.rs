//! JSON lines as Python objects, for the streams.
//!
//! Python's own parser makes a new string for every card and key, and lists that must then be copied
//! into tuples. That took several times as long as working out the lines did.

use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasherDefault, Hasher};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

/// Keys, cards and outcomes are shorter than this. Longer text is a message, or a number past 2^53 in quotes.
const LONG: usize = 16;

/// Reads the lines of a stream, and shares one string among all the uses of a short word.
#[derive(Default)]
pub struct Values {
    words: HashMap<u128, Py<PyString>, BuildHasherDefault<Fold>>,
}

impl Values {
    /// An object becomes a dictionary, a list a tuple, and a large number in quotes an integer.
    pub fn of_lines(&mut self, py: Python<'_>, lines: &str) -> serde_json::Result<Vec<Py<PyAny>>> {
        let value = |line| Value { py, values: self }.deserialize(&mut serde_json::Deserializer::from_str(line));
        lines.lines().map(value).collect()
    }
}

/// The words are the engine's own, so their hash need not resist an attacker.
#[derive(Default)]
struct Fold(u64);

impl Hasher for Fold {
    fn write(&mut self, _: &[u8]) {
        unreachable!("only words packed into a u128 are hashed")
    }

    fn write_u128(&mut self, word: u128) {
        self.0 = (word as u64 ^ (word >> 64) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

struct Value<'a, 'py> {
    py: Python<'py>,
    values: &'a mut Values,
}

impl<'py> Value<'_, 'py> {
    fn inner(&mut self) -> Value<'_, 'py> {
        Value { py: self.py, values: self.values }
    }

    fn plain<E: de::Error>(&self, value: impl IntoPyObject<'py>) -> Result<Py<PyAny>, E> {
        value.into_py_any(self.py).map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for Value<'_, '_> {
    type Value = Py<PyAny>;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Py<PyAny>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Value<'_, '_> {
    type Value = Py<PyAny>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a line of an answer")
    }

    fn visit_unit<E>(self) -> Result<Py<PyAny>, E> {
        Ok(self.py.None())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Py<PyAny>, E> {
        self.plain(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Py<PyAny>, E> {
        self.plain(value)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Py<PyAny>, E> {
        if text.len() >= LONG {
            return text.parse::<u64>().map_or_else(|_| self.plain(text), |number| self.plain(number));
        }
        let packed = text.bytes().fold(1, |packed, byte| packed << 8 | u128::from(byte));
        let word = self.values.words.entry(packed).or_insert_with(|| PyString::intern(self.py, text).unbind());
        Ok(word.clone_ref(self.py).into_any())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Py<PyAny>, A::Error> {
        let mut items = Vec::with_capacity(32);
        while let Some(item) = list.next_element_seed(self.inner())? {
            items.push(item);
        }
        self.plain(PyTuple::new(self.py, items).map_err(de::Error::custom)?)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Py<PyAny>, A::Error> {
        let dictionary = PyDict::new(self.py);
        while let Some(key) = object.next_key_seed(self.inner())? {
            dictionary.set_item(key, object.next_value_seed(self.inner())?).map_err(de::Error::custom)?;
        }
        self.plain(dictionary)
    }
}
