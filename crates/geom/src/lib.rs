//! Integer geometry.
