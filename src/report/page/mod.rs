//! What only the page asks, and the messages that it gets over HTTP and from WebAssembly alike.

mod wire;

pub use wire::{Message, respond};
