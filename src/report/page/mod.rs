//! What only the page asks, so that no rule of the game is written in JavaScript, and the messages
//! that it gets over HTTP and from WebAssembly alike.
//!
//! ```
//! use sedaps::job::Runner;
//! use sedaps::report::page::respond;
//!
//! let request = r#"{"command": "play", "request": {"source": {"example": "finish-144"}}}"#;
//! let last_line = respond(request, |progress| print!("{progress}"), Runner::new);
//! assert!(last_line.starts_with(r#"{"answer":{"outcome":"finish","turns":144,"#));
//! ```

mod files;
mod pasts;
mod swap;
mod turns;
mod wire;

use std::fmt;

use serde::Serialize;

pub use files::LedgerRequest;
pub use pasts::{Cut, Past, Pasts, PastsRequest};
pub use swap::{Parting, Swap, SwapRequest};
pub use turns::{Frame, TurnsRequest};
pub use wire::respond;

use super::Answer;

/// An answer that is for drawing, and has no readable text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Data<T>(pub T);

impl<T: Serialize> Answer for Data<T> {}

impl<T> fmt::Display for Data<T> {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}
