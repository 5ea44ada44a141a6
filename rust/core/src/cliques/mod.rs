//! Exact clique counts.
