//! Reads rows piece by piece, so that memory follows the events and not the text.

use std::borrow::Cow;

use super::numbers::{digits, sign};
use super::rows::line_breaks;
use super::{MAX_ROW_BYTES, Names, RowKind, Rows, TimeColumn, TimeFormat, TimeKind, Times, quoted};
use crate::graph::Node;
use crate::{Error, Result};

/// How the rows of a file are laid out. Columns count from 0.
#[derive(Debug, Clone)]
pub struct Layout {
    /// An ASCII character, or `None` for runs of blanks.
    pub separator: Option<u8>,
    /// The line after any titles and header.
    pub first_line: u64,
    /// The columns of the two nodes.
    pub ends: [usize; 2],
    /// The columns that together give the time, such as a date and a time of day.
    pub time: Vec<usize>,
    /// How the times are written.
    pub time_format: TimeFormat,
    /// The kind of the times, or `None` to leave them unread.
    pub time_kind: Option<TimeKind>,
    /// The column whose signs are wanted.
    pub weight: Option<usize>,
    /// What to collect.
    pub cells: Cells,
    /// The fewest and the most fields in a row, not counting empty ones at its end.
    pub widths: [usize; 2],
    /// A row that is skipped wherever it comes again.
    pub header: Vec<String>,
    /// Words that stand for no node, such as `NA`.
    pub missing: Vec<String>,
    /// Whether a name may start with a comment mark.
    pub marked_names: bool,
    /// Whether a quoted name may hold both line breaks and separators.
    pub exact_names: bool,
    /// Whether rows start with a letter for their kind, of which `e` is an edge.
    pub dimacs: bool,
}

/// The fields that are collected from each row.
#[derive(Debug, Clone)]
pub enum Cells {
    /// The two nodes, with the time and the weight's sign.
    Edge,
    /// These columns, as text.
    Columns(Vec<usize>),
    /// Every field of every row, empty rows included.
    All,
}

/// The rows that are not events.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    /// Comment lines.
    pub comment: u64,
    /// Titles, the header and its repeats.
    pub header: u64,
    /// Rows with nothing in any field.
    pub empty: u64,
    /// Rows that do not fit the layout.
    pub bad: u64,
    /// Where the first of those is, and what is wrong with it.
    pub first_bad: Option<String>,
}

/// What a file holds.
#[derive(Debug, Default)]
pub struct Found {
    /// The distinct texts of the collected fields.
    pub names: Names,
    /// Each collected field's place among `names`, row after row.
    pub cells: Vec<Node>,
    /// Each edge's time.
    pub times: Option<Times>,
    /// The sign of each edge's weight.
    pub signs: Vec<i8>,
    /// Each row's line, unless the rows are edges.
    pub lines: Vec<u64>,
    /// Each row's number of fields, if all are collected.
    pub widths: Vec<u32>,
    /// What was left out.
    pub tally: Tally,
}

/// Collects the rows of one file. It counts bad rows, and leaves it to the caller to stop.
#[derive(Debug)]
pub struct RowReader {
    layout: Layout,
    /// The number of the next line, and any text from there on that awaits a closing quote.
    line: u64,
    unfinished: String,
    times: Option<TimeColumn>,
    /// What has been read so far, without its times.
    pub found: Found,
}

impl RowReader {
    /// Starts at the top of a file.
    pub fn new(layout: Layout) -> Self {
        let column = |kind| TimeColumn::new(layout.time_format.clone(), kind, "line");
        Self {
            times: layout.time_kind.map(column),
            layout,
            line: 1,
            unfinished: String::new(),
            found: Found::default(),
        }
    }

    /// Reads the next whole lines.
    ///
    /// # Errors
    /// [`Error::Input`] for a time that fits no other, and [`Error::Limit`] for a long row.
    pub fn feed(&mut self, text: &str) -> Result<()> {
        if self.unfinished.is_empty() {
            return self.read(text, false);
        }
        let joined = std::mem::take(&mut self.unfinished) + text;
        self.read(&joined, false)
    }

    /// The number of the line on which the next text starts.
    pub fn next_line(&self) -> u64 {
        self.line + line_breaks(&self.unfinished)
    }

    /// Returns all that was read.
    ///
    /// # Errors
    /// As [`feed`](Self::feed), and if the times have two readings.
    pub fn finish(mut self) -> Result<Found> {
        let rest = std::mem::take(&mut self.unfinished);
        self.read(&rest, true)?;
        self.found.times = self.times.map(TimeColumn::finish).transpose()?;
        Ok(self.found)
    }

    fn read(&mut self, text: &str, last: bool) -> Result<()> {
        let mut rows = Rows::new(text, self.layout.separator, self.line);
        let mut cells = Vec::new();
        while let Some(kind) = rows.advance() {
            if rows.row().len() > MAX_ROW_BYTES {
                return Err(Error::Limit(format!(
                    "line {}: the row is longer than the limit of {MAX_ROW_BYTES} bytes.",
                    rows.line
                )));
            }
            let above = rows.line < self.layout.first_line;
            match kind {
                RowKind::Comment => self.found.tally.comment += 1,
                _ if self.layout.dimacs && rows.row().starts_with(['c', 'n']) => {
                    self.found.tally.comment += 1;
                }
                RowKind::Fields if above && rows.fields.is_empty() => self.found.tally.empty += 1,
                _ if above => self.found.tally.header += 1,
                RowKind::Marked if !self.is_data(&rows.fields) => self.found.tally.comment += 1,
                RowKind::Fields | RowKind::Marked => self.row(&rows, &mut cells)?,
                RowKind::Unclosed if !last && rows.rest().len() <= MAX_ROW_BYTES => {
                    self.unfinished = rows.rest().to_owned();
                    break;
                }
                _ => self.bad(&rows, || "a quote is not closed".into()),
            }
        }
        self.line = rows.line;
        self.found.names.number(&cells, &mut self.found.cells)
    }

    #[inline]
    fn row<'a>(&mut self, rows: &Rows<'a>, cells: &mut Vec<Cow<'a, str>>) -> Result<()> {
        let (layout, fields) = (&self.layout, &rows.fields);
        let swallowed = |&end: &usize| end < fields.len() && rows.swallowed_rows(end);
        if let Cells::All = layout.cells {
            cells.extend_from_slice(fields);
            self.found.lines.push(rows.line);
            self.found.widths.push(fields.len() as u32);
        } else if fields.is_empty() {
            self.found.tally.empty += 1;
        } else if *fields == layout.header {
            self.found.tally.header += 1;
        } else if !self.fits(fields) {
            let [fewest, most] = layout.widths;
            let (found, expected) = (fields.len(), fields.len().max(fewest).min(most));
            self.bad(rows, || {
                format!("expected {expected} fields, found {found}")
            });
        } else if layout.dimacs && !matches!(&*fields[0], "e" | "a") {
            self.bad(rows, || "expected an edge".into());
        } else if rows.spans_lines() && !layout.exact_names && layout.ends.iter().any(swallowed) {
            self.bad(rows, || "a quoted name runs over other rows".into());
        } else if let Cells::Columns(columns) = &layout.cells {
            let cell = |&column: &usize| fields.get(column).cloned().unwrap_or_default();
            cells.extend(columns.iter().map(cell));
            self.found.lines.push(rows.line);
        } else {
            return self.edge(rows, cells);
        }
        Ok(())
    }

    #[inline]
    fn edge<'a>(&mut self, rows: &Rows<'a>, cells: &mut Vec<Cow<'a, str>>) -> Result<()> {
        let (layout, fields) = (&self.layout, &rows.fields);
        let [source, target] = layout.ends;
        let is_missing = |name: &str| match name.as_bytes() {
            [] => true,
            [b'0'..=b'9', ..] => false,
            _ => layout.missing.iter().any(|word| word == name),
        };
        if is_missing(field(fields, source)) || is_missing(field(fields, target)) {
            self.bad(rows, || "a node is missing".into());
            return Ok(());
        }
        if let Some(times) = &mut self.times {
            let time = time_text(&layout.time, fields);
            if !times.push(&time, rows.line)? {
                self.bad(rows, || format!("{} is not a time", quoted(&time)));
                return Ok(());
            }
        }
        if let Some(weight) = layout.weight {
            self.found.signs.push(sign(field(fields, weight)));
        }
        cells.extend([fields[source].clone(), fields[target].clone()]);
        Ok(())
    }

    fn fits(&self, fields: &[Cow<str>]) -> bool {
        (self.layout.widths[0]..=self.layout.widths[1]).contains(&fields.len())
    }

    /// Whether a row that starts like a comment is shaped like the data.
    fn is_data(&self, fields: &[Cow<str>]) -> bool {
        let layout = &self.layout;
        if !self.fits(fields) {
            return false;
        }
        // A few words have the right number of fields by chance only when blanks separate them.
        let time = time_text(&layout.time, fields);
        let shaped = layout.separator.is_some() || layout.time_format.kind(&time).is_some();
        if layout.marked_names {
            return shaped || layout.time.is_empty();
        }
        // Among numbered nodes "#1,2" is a row that was commented out, but "#N/A,2" is not.
        let numbered = |field: &str| digits(field.trim_start_matches(['#', '%', '/'])).is_some();
        shaped && !numbered(&fields[0]) && numbered(field(fields, layout.ends[1]))
    }

    #[cold]
    fn bad(&mut self, rows: &Rows, problem: impl FnOnce() -> String) {
        self.found.tally.bad += 1;
        self.found.tally.first_bad.get_or_insert_with(|| {
            let row = quoted(rows.row().trim_end());
            format!("line {}: {} in {row}", rows.line, problem())
        });
    }
}

#[inline]
fn field<'a>(fields: &'a [Cow<str>], column: usize) -> &'a str {
    fields.get(column).map_or("", |field| field.as_ref())
}

#[inline]
fn time_text<'a>(columns: &[usize], fields: &'a [Cow<str>]) -> Cow<'a, str> {
    let part = |&column: &usize| field(fields, column);
    match columns {
        [column] => Cow::Borrowed(part(column)),
        _ => Cow::Owned(columns.iter().map(part).collect::<Vec<_>>().join(" ")),
    }
}
