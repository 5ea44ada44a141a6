//! Reads an edge list piece by piece, so that memory follows the events and not the text.

use std::borrow::Cow;

use super::numbers::digits;
use super::{MAX_ROW_BYTES, Names, RowKind, Rows, TimeColumn, TimeFormat, TimeKind, Times, quoted};
use crate::graph::Edge;
use crate::{Error, Result};

/// How the rows of a file are laid out. Columns count from 0.
#[derive(Debug, Clone)]
pub struct Layout {
    /// An ASCII character, or `None` for runs of blanks.
    pub separator: Option<u8>,
    /// The columns of the two nodes.
    pub ends: [usize; 2],
    /// The columns that together give the time, such as a date and a time of day.
    pub time: Vec<usize>,
    /// How the times are written.
    pub time_format: TimeFormat,
    /// The kind of the times, or `None` to leave them unread.
    pub time_kind: Option<TimeKind>,
    /// The fewest and the most fields in a row, not counting empty ones at its end.
    pub widths: [usize; 2],
    /// A row that is skipped wherever it comes again.
    pub header: Vec<String>,
    /// Whether a name may start with a comment mark.
    pub marked_names: bool,
    /// Whether rows start with a letter for their kind, of which `e` is an edge.
    pub dimacs: bool,
    /// Whether a bad row is counted instead of refused.
    pub skip_bad_rows: bool,
}

/// The rows that are not events.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    /// Comment lines.
    pub comment: u64,
    /// Repeats of the header.
    pub header: u64,
    /// Rows with nothing in any field.
    pub empty: u64,
    /// Rows that do not fit the layout.
    pub bad: u64,
    /// Where the first of those is, and what is wrong with it.
    pub first_bad: Option<String>,
}

/// Collects the events of one file.
#[derive(Debug)]
pub struct EdgeReader {
    layout: Layout,
    /// The number of the next line, and any text from there on that awaits a closing quote.
    line: u64,
    unfinished: String,
    names: Names,
    edges: Vec<Edge>,
    times: Option<TimeColumn>,
    tally: Tally,
}

impl EdgeReader {
    /// Starts at line number `line`.
    pub fn new(mut layout: Layout, line: u64) -> Self {
        let last_end = layout.ends[0].max(layout.ends[1]);
        layout.widths[0] = layout.widths[0].max(last_end + 1);
        let column = |kind| TimeColumn::new(layout.time_format.clone(), kind, "line");
        Self {
            times: layout.time_kind.map(column),
            layout,
            line,
            unfinished: String::new(),
            names: Names::default(),
            edges: Vec::new(),
            tally: Tally::default(),
        }
    }

    /// Reads the next whole lines.
    ///
    /// # Errors
    /// [`Error::Input`] for a bad row and [`Error::Limit`] for a long one, each with its line.
    pub fn feed(&mut self, text: &str) -> Result<()> {
        if self.unfinished.is_empty() {
            return self.read(text, false);
        }
        let joined = std::mem::take(&mut self.unfinished) + text;
        self.read(&joined, false)
    }

    /// The number of the line on which the next text starts.
    pub fn next_line(&self) -> u64 {
        self.line + self.unfinished.matches('\n').count() as u64
    }

    /// Returns the names, the edges between them, their times and what was left out.
    ///
    /// # Errors
    /// As [`feed`](Self::feed), and if the times have two readings.
    pub fn finish(mut self) -> Result<(Names, Vec<Edge>, Option<Times>, Tally)> {
        let rest = std::mem::take(&mut self.unfinished);
        self.read(&rest, true)?;
        let times = self.times.map(TimeColumn::finish).transpose()?;
        Ok((self.names, self.edges, times, self.tally))
    }

    fn read(&mut self, text: &str, last: bool) -> Result<()> {
        let mut rows = Rows::new(text, self.layout.separator, self.line);
        let mut names = Vec::new();
        while let Some(kind) = rows.advance() {
            if rows.row().len() > MAX_ROW_BYTES {
                return Err(Error::Limit(format!(
                    "line {}: the row is longer than the limit of {MAX_ROW_BYTES} bytes.",
                    rows.line
                )));
            }
            match kind {
                RowKind::Comment => self.tally.comment += 1,
                RowKind::Marked if !self.is_data(&rows.fields) => self.tally.comment += 1,
                RowKind::Fields | RowKind::Marked => self.row(&mut rows, &mut names)?,
                RowKind::Unclosed if !last && rows.rest().len() <= MAX_ROW_BYTES => {
                    self.unfinished = rows.rest().to_owned();
                    break;
                }
                _ if self.layout.dimacs && rows.row().starts_with('c') => self.tally.comment += 1,
                _ => self.bad(&rows, || "a quote is not closed".into())?,
            }
        }
        self.line = rows.line;
        let mut ends = Vec::with_capacity(2 * names.len());
        self.names.number(names.as_flattened(), &mut ends)?;
        self.edges.extend_from_slice(ends.as_chunks().0);
        Ok(())
    }

    #[inline]
    fn row<'a>(&mut self, rows: &mut Rows<'a>, names: &mut Vec<[Cow<'a, str>; 2]>) -> Result<()> {
        let (layout, fields) = (&self.layout, &rows.fields);
        let [source, target] = layout.ends;
        if fields.is_empty() {
            self.tally.empty += 1;
        } else if *fields == layout.header {
            self.tally.header += 1;
        } else if layout.dimacs && matches!(&*fields[0], "c" | "n") {
            self.tally.comment += 1;
        } else if !self.fits(fields) {
            let [fewest, most] = layout.widths;
            let (found, expected) = (fields.len(), fields.len().max(fewest).min(most));
            self.bad(rows, || {
                format!("expected {expected} fields, found {found}")
            })?;
        } else if layout.dimacs && !matches!(&*fields[0], "e" | "a") {
            self.bad(rows, || "expected an edge".into())?;
        } else if fields[source].is_empty() || fields[target].is_empty() {
            self.bad(rows, || "a node is missing".into())?;
        } else if rows.spans_lines() && layout.ends.iter().any(|&end| rows.swallowed_rows(end)) {
            self.bad(rows, || "a quoted name runs over other rows".into())?;
        } else {
            if let Some(times) = &mut self.times {
                let time = time_text(&layout.time, fields);
                if !times.push(&time, rows.line)? {
                    let problem = || format!("{} is not a time (see --time-format)", quoted(&time));
                    return self.bad(rows, problem);
                }
            }
            names.push([fields[source].clone(), fields[target].clone()]);
        }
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
        shaped && !numbered(&fields[0]) && numbered(&fields[layout.ends[1]])
    }

    #[cold]
    fn bad(&mut self, rows: &Rows, problem: impl FnOnce() -> String) -> Result<()> {
        self.tally.bad += 1;
        let first = self.tally.first_bad.get_or_insert_with(|| {
            let row = quoted(rows.row().trim_end());
            format!("line {}: {} in {row}", rows.line, problem())
        });
        match self.layout.skip_bad_rows {
            true => Ok(()),
            false => Err(Error::Input(format!(
                "{first}. Fix the line, or pass --skip-bad-rows to leave such lines out."
            ))),
        }
    }
}

#[inline]
fn time_text<'a>(columns: &[usize], fields: &'a [Cow<str>]) -> Cow<'a, str> {
    let field = |&column: &usize| fields.get(column).map_or("", |field| field.as_ref());
    match columns {
        [column] => Cow::Borrowed(field(column)),
        _ => Cow::Owned(columns.iter().map(field).collect::<Vec<_>>().join(" ")),
    }
}
