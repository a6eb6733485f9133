//! Numbers as deck orders.
