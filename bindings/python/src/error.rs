//! The library's errors, as the exceptions of `sedaps.errors`.

use std::path::Path;
use std::{fmt, io};

use pyo3::import_exception;
use pyo3::prelude::*;
use sedaps::report::Error;
use serde::de::DeserializeOwned;

import_exception!(sedaps.errors, InputError);
import_exception!(sedaps.errors, PositionError);
import_exception!(sedaps.errors, MergeError);
import_exception!(sedaps.errors, CheckpointError);
import_exception!(sedaps.errors, UndecidedError);

/// An exception that any thread can make.
pub struct Failure(PyErr);

pub type Result<T> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let exception: fn(String) -> PyErr = match error {
            Error::Notation(_) | Error::Cards(_) | Error::Deck(_) | Error::Size(_) => PositionError::new_err,
            Error::Merge(_) => MergeError::new_err,
            Error::Checkpoint(_) => CheckpointError::new_err,
            Error::Undecided(_) => UndecidedError::new_err,
            Error::Record(_) | Error::Rule(_) | Error::OtherRule(_) | Error::Refused(_) => InputError::new_err,
        };
        Self(exception(with_keywords(&error)))
    }
}

/// The message, with Python's keywords in place of the flags: `--as deck` becomes `layout="deck"`.
fn with_keywords(error: &Error) -> String {
    const CHOICES: [(&str, &[&str]); 2] =
        [("layout", &["hands", "columns", "deck"]), ("skip", &["none", "header", "index"])];
    let message = error.worded(|field| if field == "batch" { "play_lines".to_owned() } else { format!("{field}=") });
    let choices = CHOICES.iter().flat_map(|&(key, values)| values.iter().map(move |value| (key, value)));
    choices.fold(message, |message, (key, value)| {
        message.replace(&format!("{key}= {value}"), &format!("{key}=\"{value}\""))
    })
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        // A batch that is refused as a whole reports it in place of its input.
        error.downcast::<Error>().map_or_else(|error| Self(error.into()), Self::from)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

pub fn refused(reason: impl fmt::Display) -> Failure {
    Error::refused(reason).into()
}

pub fn in_row(row: usize, cause: impl fmt::Display) -> Failure {
    PositionError::new_err(format!("row {row}: {cause}")).into()
}

/// Names the file in an `OSError`, and keeps its subclass.
pub fn in_file(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display())).into()
}

/// Goes through a `Value`, so that a message gives no line and column of a text that the user never saw.
pub fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    sedaps::job::json::from_str(json).map_err(refused)
}
