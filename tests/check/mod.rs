//! The checker accepts true certificates, and names the obligation that each broken one fails.

mod cancel;
mod claims;
#[cfg(feature = "cli")]
mod command;
mod input;
mod ledgers;
mod model;
mod proofs;
mod published;
mod rings;
mod rules;
mod searches;

use sedaps::check::{DEFAULT_TURN_LIMIT, Failure, Obligation, Verified, verify};
use serde_json::Value;

fn check(certificate: &Value) -> Result<Verified, Failure> {
    verify(&certificate.to_string(), DEFAULT_TURN_LIMIT)
}

/// `certificate` with the value at the JSON pointer `path` edited.
fn edited(certificate: &Value, path: &str, edit: impl FnOnce(&mut Value)) -> Value {
    let mut copy = certificate.clone();
    edit(copy.pointer_mut(path).unwrap_or_else(|| panic!("no {path} in {certificate}")));
    copy
}

fn with(certificate: &Value, path: &str, value: impl Into<Value>) -> Value {
    edited(certificate, path, |place| *place = value.into())
}

fn plus(certificate: &Value, path: &str, change: i64) -> Value {
    edited(certificate, path, |place| *place = (place.as_i64().unwrap() + change).into())
}

fn without_last(certificate: &Value, path: &str) -> Value {
    edited(certificate, path, |list| drop(list.as_array_mut().unwrap().pop()))
}

/// The paths of the first, a middle and the last element of the list at `path`.
fn first_middle_last(certificate: &Value, path: &str) -> [String; 3] {
    let length = certificate.pointer(path).and_then(Value::as_array).unwrap().len();
    assert!(length >= 3, "{path} is too short to have a middle");
    [0, length / 2, length - 1].map(|index| format!("{path}/{index}"))
}

#[track_caller]
fn assert_breaks(certificate: &Value, expected: Obligation) {
    match check(certificate) {
        Err(Failure::False { obligation, reason }) => assert_eq!(obligation, expected, "{reason}"),
        other => panic!("expected {expected:?}, got {other:?}"),
    }
}
