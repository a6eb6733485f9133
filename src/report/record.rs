//! The `record` questions.
