//! What only the page asks, so that no rule of the game is written in JavaScript, and the messages
//! that it gets over HTTP and from WebAssembly alike.
//!
//! ```
//! use sedaps::job::Runner;
//! use sedaps::page::respond;
//!
//! let request = r#"{"command": "play", "request": {"source": {"example": "finish-144"}}}"#;
//! let last_line = respond(request, |progress| print!("{progress}"), Runner::new);
//! assert!(last_line.starts_with(r#"{"answer":{"outcome":"finish","turns":144,"#));
//! ```

mod faces;
mod files;
mod pasts;
mod swap;
mod turns;
mod wire;

pub use faces::FacesRequest;
pub use files::LedgerRequest;
pub use pasts::{Cut, Past, Pasts, PastsRequest};
pub use swap::{Parting, Swap, SwapRequest};
pub use turns::{Frame, TurnsRequest};
pub use wire::respond;
