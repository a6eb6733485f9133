//! Where a state came from.
