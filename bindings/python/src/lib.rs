//! The native half of the `sedaps` Python package.
