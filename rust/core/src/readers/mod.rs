//! Turns text into events: splits rows, numbers the names and parses the times.
//!
//! Nothing here guesses. The caller works out a [`Layout`] from the first rows, and every later
//! row either fits it or is reported.

mod dates;
mod edges;
mod names;
mod numbers;
mod rows;
mod times;

pub use edges::{Cells, Found, Layout, RowReader, Tally};
pub use names::{MAX_NODES, Names};
pub use numbers::sign;
pub use rows::{MAX_ROW_BYTES, RowKind, Rows};
pub use times::{Ticks, TimeColumn, TimeFormat, TimeKind, Times};

/// Quotes a value for a message, cut to a length that can be read.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
