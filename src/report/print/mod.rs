//! The table kit, as PDF.
