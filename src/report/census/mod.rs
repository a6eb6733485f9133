//! The `census` question.
