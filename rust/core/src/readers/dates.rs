//! Dates in their usual spellings, as seconds from 1970-01-01 UTC.

use jiff::civil::{Date, Time};
use jiff::fmt::strtime;

use super::numbers::{Decimal, digits};

const EPOCH: jiff::civil::DateTime = jiff::civil::datetime(1970, 1, 1, 0, 0, 0, 0);
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];

/// The moment meant if the day, the month or the year comes first. All three are the same where
/// the spelling leaves no doubt.
pub fn parse(text: &str) -> [Option<Decimal>; 3] {
    let Some(parts) = Parts::scan(text) else {
        return [None; 3];
    };
    let moment = |date: Option<Date>| Some(seconds(date?, parts.time?, parts.offset.unwrap_or(0)));
    let certain = match (parts.month, &parts.numbers[..parts.count]) {
        (Some(month), &[year, day]) if year.len() == 4 => date(year, month, day),
        (Some(month), &[day, year]) => date(year, month, day),
        (Some(month), &[year]) if year.len() == 4 => date(year, month, "1"),
        (None, &[year, month, day]) if year.len() == 4 => numeric_date(year, month, day),
        (None, &[year, month]) if year.len() == 4 && text.len() == 7 && !parts.dotted => {
            numeric_date(year, month, "1")
        }
        (None, &[first, second, third]) if text.contains(['/', '-', '.']) => {
            // No country writes the month first between dots.
            let month_first = numeric_date(third, first, second).filter(|_| !parts.dotted);
            let year_first = numeric_date(first, second, third)
                .filter(|_| second.len() == 2 && third.len() == 2);
            return [numeric_date(third, second, first), month_first, year_first].map(moment);
        }
        _ => None,
    };
    [moment(certain); 3]
}

/// Reads the commonest spelling quickly: `2020-01-31 23:59:59`, with or without `T` and `Z`.
#[inline]
pub fn parse_plain(text: &str) -> Option<Decimal> {
    let bytes: &[u8; 19] = text
        .strip_suffix('Z')
        .unwrap_or(text)
        .as_bytes()
        .try_into()
        .ok()?;
    let [b'-', b'-', b' ' | b'T', b':', b':'] = [4, 7, 10, 13, 16].map(|at| bytes[at]) else {
        return None;
    };
    let two = |at: usize| small(text.get(at..at + 2)?);
    let date = Date::new(digits(&text[..4])? as i16, two(5)?, two(8)?).ok()?;
    Some(seconds(
        date,
        Time::new(two(11)?, two(14)?, two(17)?, 0).ok()?,
        0,
    ))
}

/// Reads a time of day that has no date, as seconds from midnight.
pub fn parse_clock(text: &str) -> Option<Decimal> {
    let parts = Parts::scan(text).filter(|parts| parts.count == 0 && parts.month.is_none())?;
    let time = parts.time.filter(|_| text.contains(':'))?;
    Some(seconds(EPOCH.date(), time, parts.offset.unwrap_or(0)))
}

/// Reads a date by a `strptime` pattern. Parts that it leaves out take their first value.
pub fn parse_with(pattern: &str, text: &str) -> Option<Decimal> {
    let parts = strtime::parse(pattern, text).ok()?;
    if let Some(moment) = parts.timestamp() {
        return Some(Decimal::new(moment.as_nanosecond(), 9));
    }
    let date = parts.to_date().ok().or_else(|| {
        let (month, day) = (parts.month().unwrap_or(1), parts.day().unwrap_or(1));
        Date::new(parts.year()?, month, day).ok()
    })?;
    let time = match parts.hour() {
        Some(_) => parts.to_time().ok()?,
        None => Time::midnight(),
    };
    let offset = parts.offset().map_or(0, |offset| offset.seconds());
    Some(seconds(date, time, offset.into()))
}

fn seconds(date: Date, time: Time, offset: i64) -> Decimal {
    let whole = date
        .to_datetime(Time::midnight())
        .duration_since(EPOCH)
        .as_secs()
        + time.duration_since(Time::midnight()).as_secs();
    let whole = i128::from(whole - offset);
    match time.subsec_nanosecond() {
        0 => Decimal::new(whole, 0),
        part => Decimal::new(whole * 1_000_000_000 + i128::from(part), 9),
    }
}

fn numeric_date(year: &str, month: &str, day: &str) -> Option<Date> {
    date(year, small(month)?, day)
}

fn date(year: &str, month: i8, day: &str) -> Option<Date> {
    let year = match (year.len(), digits(year)? as i16) {
        (4, year) => year,
        (2, year @ 69..) => 1900 + year,
        (2, year) => 2000 + year,
        _ => return None,
    };
    Date::new(year, month, small(day)?).ok()
}

fn small(text: &str) -> Option<i8> {
    digits(text).filter(|_| text.len() <= 2).map(|n| n as i8)
}

/// What a date is made of, in whichever order it was written.
#[derive(Default)]
struct Parts<'a> {
    rest: &'a str,
    numbers: [&'a str; 3],
    count: usize,
    dotted: bool,
    month: Option<i8>,
    time: Option<Time>,
    offset: Option<i64>,
}

impl<'a> Parts<'a> {
    fn scan(text: &'a str) -> Option<Self> {
        let mut parts = Self {
            rest: text,
            ..Self::default()
        };
        while let Some(next) = parts.rest.chars().next() {
            match next {
                '0'..='9' => parts.number()?,
                'a'..='z' | 'A'..='Z' => parts.word()?,
                '+' | '-' if parts.time.is_some() => parts.zone()?,
                // The zone's name, after its offset: "-0700 (PDT)", "+01:00[Europe/Paris]".
                '(' | '[' if parts.offset.is_some() && text.ends_with([')', ']']) => break,
                ' ' | ',' | '-' | '/' | '.' | ':' | '_' | '\u{a0}' | '\u{202f}' => {
                    parts.dotted |= next == '.';
                    parts.rest = &parts.rest[next.len_utf8()..];
                }
                _ => return None,
            }
        }
        parts.time.get_or_insert(Time::midnight());
        Some(parts)
    }

    fn take(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = (self.rest).split_at(self.rest.bytes().take_while(wanted).count());
        taken
    }

    /// The digits after one of `marks`, if that is what comes next.
    fn digits_after(&mut self, marks: &[u8]) -> Option<&'a str> {
        let [mark, b'0'..=b'9', ..] = self.rest.as_bytes() else {
            return None;
        };
        marks.contains(mark).then(|| {
            self.rest = &self.rest[1..];
            self.take(u8::is_ascii_digit)
        })
    }

    fn number(&mut self) -> Option<()> {
        let number = self.take(u8::is_ascii_digit);
        if number.len() <= 2 && self.rest.starts_with(':') {
            let minute = self.digits_after(b":")?;
            let second = self.digits_after(b":");
            return self.clock(number, minute, second);
        }
        match (number.len(), self.count) {
            // ISO 8601 without separators: 20200131T235959.
            (8, 0) if self.rest.starts_with('T') => {
                (self.numbers, self.count) = ([&number[..4], &number[4..6], &number[6..]], 3);
            }
            (6, 3) => self.clock(&number[..2], &number[2..4], Some(&number[4..]))?,
            _ => {
                *self.numbers.get_mut(self.count)? = number;
                self.count += 1;
            }
        }
        Some(())
    }

    fn clock(&mut self, hour: &str, minute: &str, second: Option<&str>) -> Option<()> {
        let fraction = second.and_then(|_| self.digits_after(b".,"));
        let nanoseconds = match fraction {
            Some(text) => digits(text)? * 10_u64.pow(9_usize.checked_sub(text.len())? as u32),
            None => 0,
        };
        let second = second.map_or(Some(0), small)?;
        let time = Time::new(small(hour)?, small(minute)?, second, nanoseconds as i32).ok()?;
        self.time.replace(time).is_none().then_some(())
    }

    fn zone(&mut self) -> Option<()> {
        let sign = if self.rest.starts_with('-') { -1 } else { 1 };
        let number = self.digits_after(b"+-")?;
        let (hours, minutes) = match number.len() {
            4 => number.split_at(2),
            _ => (number, self.digits_after(b":").unwrap_or("0")),
        };
        let (hours, minutes) = (i64::from(small(hours)?), i64::from(small(minutes)?));
        let earlier = self.offset.replace(sign * (hours * 3600 + minutes * 60));
        (hours < 24 && minutes < 60 && earlier.is_none()).then_some(())
    }

    fn word(&mut self) -> Option<()> {
        let word = self.take(u8::is_ascii_alphabetic);
        let is = |other: &&str| word.eq_ignore_ascii_case(other);
        let begins = |name: &&str| word.len() >= 3 && name.get(..word.len()).iter().any(is);
        if ["t", "z", "utc", "gmt", "at", "st", "nd", "rd", "th"]
            .iter()
            .any(is)
        {
            return Some(());
        }
        if let Some(half) = ["am", "pm"].iter().position(is) {
            let time = self.time.filter(|time| (1..=12).contains(&time.hour()))?;
            let hour = time.hour() % 12 + 12 * half as i8;
            self.time = Some(time.with().hour(hour).build().ok()?);
            return Some(());
        }
        match MONTHS.iter().position(begins) {
            Some(month) => self.month.replace(month as i8 + 1).is_none().then_some(()),
            None => WEEKDAYS.iter().any(begins).then_some(()),
        }
    }
}
