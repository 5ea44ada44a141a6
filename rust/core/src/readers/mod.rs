//! Turns text into events.
