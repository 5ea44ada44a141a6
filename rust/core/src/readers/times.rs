//! A column of times as exact integer ticks.
//!
//! `01/02/2020` and `1,234` each have two readings. A column keeps the conventions that fit all
//! of its values so far, and is refused if those left at the end disagree on any value.

use super::numbers::{Decimal, digits, is_too_long, shifted};
use super::{dates, quoted};
use crate::{Error, Result};

/// The conventions by the names that users give them, in the order of [`Readings`].
const CONVENTIONS: [&str; 5] = [
    "decimal-point",
    "decimal-comma",
    "day-first",
    "month-first",
    "year-first",
];

/// A value under each convention.
type Readings = [Option<Decimal>; 5];

/// Whether times are numbers, dates or times of day.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TimeKind {
    /// Integers or fractions.
    Number,
    /// Dates, held as seconds from 1970-01-01 UTC.
    Date,
    /// Times of day, held as seconds from midnight.
    Clock,
}

/// How times are written, as far as that is known before they are read.
#[derive(Debug, Clone, Default)]
pub struct TimeFormat {
    /// The name of a convention, or a `strptime` pattern.
    pub given: Option<String>,
    /// Whether `1.234` may be an integer, as in files with semicolons between their fields.
    pub dotted_thousands: bool,
}

impl TimeFormat {
    /// What kind of time the text is, if any.
    pub fn kind(&self, text: &str) -> Option<TimeKind> {
        match self.readings(text).iter().position(Option::is_some) {
            Some(0 | 1) => Some(TimeKind::Number),
            Some(_) => Some(TimeKind::Date),
            None if self.given.is_none() && is_too_long(text) => Some(TimeKind::Number),
            None => dates::parse_clock(text).map(|_| TimeKind::Clock),
        }
    }

    fn readings(&self, text: &str) -> Readings {
        let text = text.trim();
        let Some(given) = &self.given else {
            return usual_readings(text, self.dotted_thousands);
        };
        let mut readings = [None; 5];
        match CONVENTIONS.iter().position(|name| name == given) {
            Some(chosen) => readings[chosen] = usual_readings(text, true)[chosen],
            None => readings[2] = dates::parse_with(given, text),
        }
        readings
    }
}

fn usual_readings(text: &str, dotted_thousands: bool) -> Readings {
    if let Some(moment) = dates::parse_plain(text) {
        return [None, None, Some(moment), Some(moment), Some(moment)];
    }
    let point = Decimal::parse_plain(text).or_else(|| Decimal::parse(text, '.'));
    let comma = match point {
        Some(_) if !dotted_thousands && text.contains('.') => None,
        _ => Decimal::parse(text, ','),
    };
    if point.or(comma).is_some() {
        return [point, comma, None, None, None];
    }
    let [day, month, year] = dates::parse(text);
    [None, None, day, month, year]
}

/// Integers that are widened only if one of them needs it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ticks {
    /// All fit in 64 bits.
    Narrow(Vec<i64>),
    /// All have at most 38 digits.
    Wide(Vec<i128>),
}

impl Ticks {
    fn len(&self) -> usize {
        match self {
            Self::Narrow(ticks) => ticks.len(),
            Self::Wide(ticks) => ticks.len(),
        }
    }

    fn get(&self, row: usize) -> i128 {
        match self {
            Self::Narrow(ticks) => ticks[row].into(),
            Self::Wide(ticks) => ticks[row],
        }
    }

    /// Sets a row, or adds the next.
    #[inline]
    fn put(&mut self, row: usize, tick: i128) {
        match (&mut *self, i64::try_from(tick)) {
            (Self::Narrow(ticks), Ok(tick)) if row == ticks.len() => ticks.push(tick),
            (Self::Narrow(ticks), Ok(tick)) => ticks[row] = tick,
            (Self::Wide(ticks), _) if row == ticks.len() => ticks.push(tick),
            (Self::Wide(ticks), _) => ticks[row] = tick,
            (Self::Narrow(_), Err(_)) => self.widen_and_put(row, tick),
        }
    }

    #[cold]
    fn widen_and_put(&mut self, row: usize, tick: i128) {
        *self = Self::Wide((0..self.len()).map(|row| self.get(row)).collect());
        self.put(row, tick);
    }
}

/// Times, each of which is `tick / 10^decimals`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Times {
    /// One per row.
    pub ticks: Ticks,
    /// The fewest that keep every time exact.
    pub decimals: u32,
}

/// A value whose reading waits for a later row to settle the convention.
#[derive(Debug)]
struct Undecided {
    row: usize,
    place: u64,
    text: Box<str>,
}

/// Collects times from their text.
#[derive(Debug)]
pub struct TimeColumn {
    format: TimeFormat,
    kind: TimeKind,
    /// What messages call a place in the source: "line" or "row".
    place_name: &'static str,
    viable: [bool; 5],
    undecided: Vec<Undecided>,
    times: Times,
}

impl TimeColumn {
    /// Starts an empty column. Messages say where a value is by `place_name` and a number.
    pub fn new(format: TimeFormat, kind: TimeKind, place_name: &'static str) -> Self {
        Self {
            format,
            kind,
            place_name,
            viable: [true; 5],
            undecided: Vec::new(),
            times: Times {
                ticks: Ticks::Narrow(Vec::new()),
                decimals: 0,
            },
        }
    }

    /// Adds a time, or returns false if the text is not one of this column's kind.
    ///
    /// # Errors
    /// [`Error::Input`] if it contradicts earlier values, or no scale keeps them all exact.
    #[inline]
    pub fn push(&mut self, text: &str, place: u64) -> Result<bool> {
        let row = self.times.ticks.len();
        if let (TimeKind::Number, Some(integer)) = (self.kind, digits(text)) {
            self.put(row, Decimal::new(integer.into(), 0), text, place)?;
            return Ok(true);
        }
        let readings = self.format.readings(text);
        let of_kind = match self.kind {
            TimeKind::Number => &readings[..2],
            TimeKind::Date => &readings[2..],
            TimeKind::Clock => {
                let put = dates::parse_clock(text).map(|time| self.put(row, time, text, place));
                return Ok(put.transpose()?.is_some());
            }
        };
        if of_kind.iter().all(Option::is_none) {
            if is_too_long(text) && Decimal::parse(text, '.').is_none() {
                let problem = "has more than the 38 digits that a time can hold. Round the times";
                return Err(self.error(text, place, problem));
            }
            return Ok(false);
        }
        for (viable, reading) in self.viable.iter_mut().zip(&readings) {
            *viable &= reading.is_some();
        }
        if !self.viable.contains(&true) {
            let advice = "Write all times one way, or name it with --time-format";
            let problem = format!("is not written like the times before it. {advice}");
            return Err(self.error(text, place, &problem));
        }
        let time = self.agreed(&readings).unwrap_or_else(|| {
            let text = text.into();
            self.undecided.push(Undecided { row, place, text });
            Decimal::new(0, 0)
        });
        self.put(row, time, text, place)?;
        Ok(true)
    }

    /// Settles the values that had two readings.
    ///
    /// # Errors
    /// [`Error::Input`] if one still has.
    pub fn finish(mut self) -> Result<Times> {
        for Undecided { row, place, text } in std::mem::take(&mut self.undecided) {
            let Some(time) = self.agreed(&self.format.readings(&text)) else {
                let choices: Vec<_> = (self.only_viable(&CONVENTIONS))
                    .map(|name| format!("--time-format {name}"))
                    .collect();
                let problem = format!("has more than one reading. Pass {}", choices.join(" or "));
                return Err(self.error(&text, place, &problem));
            };
            self.put(row, time, &text, place)?;
        }
        Ok(self.times)
    }

    fn only_viable<T: Copy>(&self, items: &[T; 5]) -> impl Iterator<Item = T> {
        (items.iter().zip(self.viable)).filter_map(|(&item, viable)| viable.then_some(item))
    }

    fn agreed(&self, readings: &Readings) -> Option<Decimal> {
        let mut viable = self.only_viable(readings);
        let first = viable.next()?;
        first.filter(|_| viable.all(|other| other == first))
    }

    #[inline]
    fn put(&mut self, row: usize, time: Decimal, text: &str, place: u64) -> Result<()> {
        let tick = match time.decimals == self.times.decimals {
            true => Some(time.mantissa),
            false => self.on_common_scale(time),
        };
        let problem = "and the times before it need more than 38 digits to stay exact. Round them";
        let tick = tick.ok_or_else(|| self.error(text, place, problem))?;
        self.times.ticks.put(row, tick);
        Ok(())
    }

    fn on_common_scale(&mut self, time: Decimal) -> Option<i128> {
        let Times { ticks, decimals } = &mut self.times;
        if time.decimals > *decimals {
            for row in 0..ticks.len() {
                ticks.put(row, shifted(ticks.get(row), time.decimals - *decimals)?);
            }
            *decimals = time.decimals;
        }
        shifted(time.mantissa, *decimals - time.decimals)
    }

    #[cold]
    fn error(&self, text: &str, place: u64, problem: &str) -> Error {
        let (name, text) = (self.place_name, quoted(text));
        Error::Input(format!("{name} {place}: the time {text} {problem}."))
    }
}
