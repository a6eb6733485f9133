//! The `loops` question.
