//! Splits text into rows and fields.
//!
//! The `csv` crate does not fit: it has no runs of blanks, and lets a stray quote swallow the
//! rows that follow it.

use std::borrow::Cow;

use memchr::{memchr, memchr2, memchr2_iter};

/// The longest row that is read.
pub const MAX_ROW_BYTES: usize = 1 << 20;

/// What a row turned out to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    /// Fields, which may all be empty.
    Fields,
    /// Fields, of which the first starts with a comment mark, as a hashtag does.
    Marked,
    /// A comment mark that stands alone, and whatever follows it.
    Comment,
    /// A line that opens a quote which the text never closes.
    Unclosed,
    /// A line that opens a quote which some later line closes in the middle of a field.
    StrayQuote,
}

/// A cursor over text whose lines end in `\n`, `\r\n` or `\r`.
#[derive(Debug)]
pub struct Rows<'a> {
    text: &'a str,
    separator: Option<u8>,
    start: usize,
    at: usize,
    next_line: u64,
    /// The line on which the current row starts.
    pub line: u64,
    /// The current row's fields, without padding, quotes or empty fields at the end.
    pub fields: Vec<Cow<'a, str>>,
}

impl<'a> Rows<'a> {
    /// Starts at line number `line`. The separator is ASCII; `None` stands for runs of blanks.
    pub fn new(text: &'a str, separator: Option<u8>, line: u64) -> Self {
        Self {
            text,
            separator,
            start: 0,
            at: 0,
            next_line: line,
            line,
            fields: Vec::new(),
        }
    }

    /// The current row as written.
    pub fn row(&self) -> &'a str {
        &self.text[self.start..self.at]
    }

    /// The text from the start of the current row.
    pub fn rest(&self) -> &'a str {
        &self.text[self.start..]
    }

    /// Whether a quoted field of the current row holds a line break.
    pub fn spans_lines(&self) -> bool {
        self.next_line > self.line + 1
    }

    /// Whether a field holds both a line break and a separator, as when two stray quotes meet.
    pub fn swallowed_rows(&self, column: usize) -> bool {
        let field = &self.fields[column];
        let separates = |byte| !matches!(byte, b'\n' | b'\r') && self.ends_field(byte);
        line_breaks(field) > 0 && field.bytes().any(separates)
    }

    /// Moves to the next row. At the end, [`line`](Self::line) is the one after the text.
    #[inline]
    pub fn advance(&mut self) -> Option<RowKind> {
        (self.start, self.line) = (self.at, self.next_line);
        self.fields.clear();
        if self.at == self.text.len() {
            return None;
        }
        let kind = match self.opening() {
            RowKind::Comment => RowKind::Comment,
            kind => self.split().err().unwrap_or(kind),
        };
        if !matches!(kind, RowKind::Fields | RowKind::Marked) {
            self.fields.clear();
            (self.at, self.next_line) = (self.start, self.line);
        }
        if self.peek() != b'\n' {
            self.skip_to_line_end();
        }
        let crlf = self.text.as_bytes()[self.at..].starts_with(b"\r\n");
        self.at = self.text.len().min(self.at + 1 + usize::from(crlf));
        self.next_line += 1;
        Some(kind)
    }

    fn opening(&mut self) -> RowKind {
        self.skip_padding();
        match self.text.as_bytes()[self.at..] {
            [b'#' | b'%']
            | [b'#' | b'%', b' ' | b'\t' | b'\n' | b'\r' | b'#' | b'%', ..]
            | [b'/', b'/', b' ' | b'\n' | b'\r', ..] => RowKind::Comment,
            [b'#' | b'%', ..] | [b'/', b'/', ..] => RowKind::Marked,
            _ => RowKind::Fields,
        }
    }

    #[inline]
    fn split(&mut self) -> Result<(), RowKind> {
        while self.peek() != b'\n' {
            let field = match self.peek() {
                b'"' => self.quoted_field()?,
                _ => Cow::Borrowed(self.bare_field()),
            };
            if self.separator.is_none() && field == "#" && self.fields.len() >= 2 {
                break;
            }
            self.fields.push(field);
            self.at += usize::from(self.peek() != b'\n');
            self.skip_padding();
        }
        while self.fields.last().is_some_and(|field| field.is_empty()) {
            self.fields.pop();
        }
        Ok(())
    }

    #[inline]
    fn bare_field(&mut self) -> &'a str {
        let rest = &self.text[self.at..];
        let length = rest.bytes().position(|byte| self.ends_field(byte));
        let field = &rest[..length.unwrap_or(rest.len())];
        self.at += field.len();
        match field.as_bytes() {
            [b'!'..=b'~', .., b'!'..=b'~'] | [b'!'..=b'~'] => field,
            // Files that were joined end to end keep their byte-order marks.
            _ => field.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'),
        }
    }

    fn quoted_field(&mut self) -> Result<Cow<'a, str>, RowKind> {
        let (bytes, open) = (self.text.as_bytes(), self.at);
        let (mut close, mut doubled) = (open + 1, false);
        loop {
            close += memchr(b'"', &bytes[close..]).ok_or(RowKind::Unclosed)?;
            if bytes.get(close + 1) != Some(&b'"') {
                break;
            }
            (close, doubled) = (close + 2, true);
        }
        let inner = &self.text[open + 1..close];
        let breaks = line_breaks(inner);
        self.at = close + 1;
        if self.separator.is_some() {
            self.skip_padding();
        }
        if self.ends_field(self.peek()) {
            self.next_line += breaks;
            return Ok(match doubled {
                true => Cow::Owned(inner.replace("\"\"", "\"")),
                false => Cow::Borrowed(inner),
            });
        }
        if breaks > 0 {
            return Err(RowKind::StrayQuote);
        }
        // The quotes belong to the value, as in: "Weird Al" Yankovic.
        self.at = open;
        Ok(Cow::Borrowed(self.bare_field()))
    }

    /// The next byte, with `\n` for any end of a line.
    #[inline]
    fn peek(&self) -> u8 {
        match self.text.as_bytes().get(self.at) {
            None | Some(b'\r') => b'\n',
            Some(&byte) => byte,
        }
    }

    #[inline]
    fn ends_field(&self, byte: u8) -> bool {
        match self.separator {
            Some(separator) => byte == separator || matches!(byte, b'\n' | b'\r'),
            None => byte <= b' ' && matches!(byte, b' ' | b'\t' | b'\n' | b'\r'),
        }
    }

    #[inline]
    fn skip_padding(&mut self) {
        while matches!(self.peek(), b' ' | b'\t') && Some(self.peek()) != self.separator {
            self.at += 1;
        }
    }

    fn skip_to_line_end(&mut self) {
        let rest = &self.text.as_bytes()[self.at..];
        self.at += memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
    }
}

/// How many lines end in the text.
pub fn line_breaks(text: &str) -> u64 {
    let bytes = text.as_bytes();
    let ends = memchr2_iter(b'\n', b'\r', bytes);
    ends.filter(|&at| !bytes[at..].starts_with(b"\r\n")).count() as u64
}
