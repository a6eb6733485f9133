//! Exact answers about the card game War.

#![warn(missing_docs)]

pub mod args;
pub mod check;
pub mod future;
pub mod game;
pub mod job;
pub mod past;
pub mod record;
pub mod report;
pub mod symbolic;
