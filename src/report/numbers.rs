//! Numbers and lists as answers give them.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;

use crate::job::decimal;

/// A count of deals, states or loops. It outgrows a double, so in JSON it is a decimal string.
/// It displays with commas.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Count(#[serde(with = "decimal")] pub BigUint);

impl<T: Into<BigUint>> From<T> for Count {
    fn from(count: T) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&grouped(&self.0))
    }
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl fmt::Display) -> String {
    let mut text = number.to_string();
    for place in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

/// "1 turn" or "1,015 turns".
pub fn counted(number: impl fmt::Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// The items with a space between each two.
pub fn spaced(items: impl IntoIterator<Item: fmt::Display>) -> String {
    joined(items, " ")
}

/// Two or more numbers as a sentence lists them: "3, 4 and 5".
pub(super) fn joined_with_and(numbers: &[usize]) -> String {
    let (others, last) = numbers.split_at(numbers.len().saturating_sub(1));
    format!("{} and {}", joined(others, ", "), joined(last, ""))
}

/// The items with `gap` between each two.
pub fn joined(items: impl IntoIterator<Item: fmt::Display>, gap: &str) -> String {
    let items = items.into_iter();
    let mut text = String::with_capacity(4 * items.size_hint().0);
    for (place, item) in items.enumerate() {
        text.push_str(if place > 0 { gap } else { "" });
        let _ = fmt::Write::write_fmt(&mut text, format_args!("{item}"));
    }
    text
}
