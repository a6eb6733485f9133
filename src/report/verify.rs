//! The `verify` question.
