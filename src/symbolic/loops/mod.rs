//! Loops that keep every hand live.
