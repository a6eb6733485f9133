//! Exact answers about the card game War.

#![warn(missing_docs)]

pub mod check;
pub mod game;
pub mod job;
pub mod past;
pub mod record;
pub mod symbolic;
