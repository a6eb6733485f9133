//! An answer with its type left behind.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::proof::{Draft, Provable};
use super::{Answer, Status};
use crate::check::Certificate;
use crate::job::json;

/// Any answer, in every form. It serialises and displays as the answer that it was made from.
#[derive(Debug, Clone)]
pub struct Reply {
    /// What `--json` prints.
    pub json: Box<RawValue>,
    /// The readable answer.
    pub text: String,
    /// Whether it is complete and true.
    pub status: Status,
    /// Evidence that the checker can replay, if there is any.
    pub certificate: Option<Certificate>,
    /// The start of a certificate for the counts or exclusions in it, which `prove` finishes.
    pub draft: Option<Draft>,
    /// A chart, if there is one.
    #[cfg(feature = "plot")]
    pub chart: Option<super::Figure>,
}

impl Reply {
    /// Every form of `answer`.
    pub fn of(answer: impl Answer) -> Self {
        Self {
            json: json::to_raw(&answer),
            text: answer.to_string(),
            status: answer.status(),
            certificate: answer.certificate(),
            draft: None,
            #[cfg(feature = "plot")]
            chart: answer.chart(),
        }
    }

    /// The same, for an answer that may have a draft.
    pub fn of_provable(answer: impl Provable) -> Self {
        Self { draft: answer.draft(), ..Self::of(answer) }
    }
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Answer for Reply {
    fn status(&self) -> Status {
        self.status
    }

    fn certificate(&self) -> Option<Certificate> {
        self.certificate.clone()
    }

    #[cfg(feature = "plot")]
    fn chart(&self) -> Option<super::Figure> {
        self.chart.clone()
    }
}

/// An answer that is for a program, and has no readable text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Data<T>(pub T);

impl<T: Serialize> Answer for Data<T> {}

impl<T> fmt::Display for Data<T> {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}
