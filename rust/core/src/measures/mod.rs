//! Distances and other measures of a network.
