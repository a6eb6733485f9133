//! Play with unknown cards.
