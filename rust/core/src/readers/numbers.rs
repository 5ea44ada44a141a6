//! Decimal numbers, read without rounding.

/// Every mantissa has at most this many digits, as does a DuckDB `DECIMAL`.
const MAX_DIGITS: u32 = 38;

/// The number `mantissa / 10^decimals`, with as few decimals as it allows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Decimal {
    pub mantissa: i128,
    pub decimals: u32,
}

impl Decimal {
    pub fn new(mut mantissa: i128, mut decimals: u32) -> Self {
        while decimals > 0 && mantissa % 10 == 0 {
            (mantissa, decimals) = (mantissa / 10, decimals - 1);
        }
        Self { mantissa, decimals }
    }

    /// Reads the commonest spelling quickly: up to 19 digits, a point, and up to 19 more.
    #[inline]
    pub fn parse_plain(text: &str) -> Option<Self> {
        let point = text.bytes().position(|byte| byte == b'.')?;
        let (whole, mut fraction) = (digits(&text[..point])?, digits(&text[point + 1..])?);
        let mut decimals = (text.len() - point - 1) as u32;
        while decimals > 0 && fraction % 10 == 0 {
            (fraction, decimals) = (fraction / 10, decimals - 1);
        }
        let mantissa = shifted(whole.into(), decimals)? + i128::from(fraction);
        Some(Self { mantissa, decimals })
    }

    /// Reads a number whose decimal mark is `point`. Its thousands may be set apart by the other
    /// mark, by spaces or by apostrophes.
    pub fn parse(text: &str, point: char) -> Option<Self> {
        let unsigned = text.strip_prefix(['-', '+', '−']).unwrap_or(text);
        let (body, exponent) = match unsigned.split_once(['e', 'E']) {
            Some((body, exponent)) => (body, exponent.parse::<i16>().ok()?),
            None => (unsigned, 0),
        };
        let (whole, fraction) = body.split_once(point).unwrap_or((body, ""));
        if whole.len() + fraction.len() == 0 || !all_digits(fraction) || !is_whole(whole) {
            return None;
        }
        let fraction = fraction.trim_end_matches('0');
        let mut mantissa = 0_i128;
        for digit in whole.bytes().chain(fraction.bytes()) {
            if digit.is_ascii_digit() {
                mantissa = shifted(mantissa, 1)? + i128::from(digit - b'0');
            }
        }
        if text.starts_with(['-', '−']) {
            mantissa = -mantissa;
        }
        let decimals = i32::try_from(fraction.len()).ok()? - i32::from(exponent);
        let number = match u32::try_from(decimals) {
            Ok(decimals) => Self::new(mantissa, decimals),
            Err(_) => Self::new(shifted(mantissa, decimals.unsigned_abs())?, 0),
        };
        (number.decimals <= MAX_DIGITS).then_some(number)
    }
}

/// `value * 10^places`, if that keeps to the limit on digits.
#[inline]
pub fn shifted(value: i128, places: u32) -> Option<i128> {
    const POWERS: [i128; MAX_DIGITS as usize + 1] = {
        let mut powers = [1; MAX_DIGITS as usize + 1];
        let mut place = 1;
        while place < powers.len() {
            powers[place] = powers[place - 1] * 10;
            place += 1;
        }
        powers
    };
    let room = POWERS[MAX_DIGITS.checked_sub(places)? as usize];
    (value.abs() < room).then(|| value * POWERS[places as usize])
}

/// The value of 1 to 19 digits with nothing else among them.
#[inline]
pub fn digits(text: &str) -> Option<u64> {
    if !(1..=19).contains(&text.len()) {
        return None;
    }
    text.bytes().try_fold(0, |value, byte| {
        let digit = byte.wrapping_sub(b'0');
        (digit < 10).then(|| value * 10 + u64::from(digit))
    })
}

/// Whether a weight is negative, zero or neither. `-`, `remove` and `delete` are negative too.
pub fn sign(text: &str) -> i8 {
    let mut mantissa = text.bytes().take_while(|byte| !byte.is_ascii_alphabetic());
    let begins = |word: &str| text.get(..3).is_some_and(|s| s.eq_ignore_ascii_case(word));
    if mantissa.clone().any(|byte| byte == b'0') && !mantissa.any(|b| matches!(b, b'1'..=b'9')) {
        0
    } else if text.starts_with(['-', '−']) || begins("rem") || begins("del") {
        -1
    } else {
        1
    }
}

/// Whether text that [`Decimal::parse`] refused is a number all the same, with too many digits.
pub fn is_too_long(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok()
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_whole(text: &str) -> bool {
    let Some(mark) = text.chars().find(|c| !c.is_ascii_digit()) else {
        return true;
    };
    let mut groups = text.split(mark);
    let first = groups.next().unwrap_or_default();
    ",.' ’\u{a0}\u{202f}".contains(mark)
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && all_digits(group))
}
