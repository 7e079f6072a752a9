//! Reads a cell as a date or a clock time, as people and programs write them.

use serde::{Deserialize, Serialize};

use crate::events::clock::{DAY, EPOCH};

/// How to read a date such as 01/02/2001.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum DateOrder {
    /// Day first.
    Dmy,
    /// Month first.
    Mdy,
}

/// How much of a date is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Year,
    Month,
    Day,
    Instant,
    /// A clock time with no date.
    ClockOnly,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date {
    /// Seconds from 1970 on the clock as it is written, or from midnight if there is no date.
    pub written: f64,
    /// That clock's seconds ahead of UTC.
    pub offset: f64,
    pub detail: Detail,
}

/// The starts of the months' names in English, German, French, Spanish, Italian, Dutch and Portuguese.
const MONTHS: [&[&str]; 12] = [
    &["jan", "jän", "ene", "gen"],
    &["feb", "fév", "fev"],
    &["mar", "mär", "mrz", "maa", "mrt"],
    &["apr", "avr", "abr"],
    &["may", "mai", "mag", "mei"],
    &["jun", "juin", "giu"],
    &["jul", "juil", "lug"],
    &["aug", "aoû", "aou", "ago"],
    &["sep", "set"],
    &["oct", "okt", "ott", "out"],
    &["nov"],
    &["dec", "dez", "déc", "dic"],
];
/// Words that add nothing, and the starts of weekdays.
const FILLERS: [&str; 11] = ["t", "st", "nd", "rd", "th", "er", "of", "at", "de", "um", "uhr"];
const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
/// The zones of email dates, and Europe's, in hours ahead of UTC.
const ZONES: [(&str, i8); 15] = [
    ("z", 0),
    ("ut", 0),
    ("utc", 0),
    ("gmt", 0),
    ("bst", 1),
    ("cet", 1),
    ("cest", 2),
    ("edt", -4),
    ("est", -5),
    ("cdt", -5),
    ("cst", -6),
    ("mdt", -6),
    ("mst", -7),
    ("pdt", -7),
    ("pst", -8),
];

/// A month's number, from its name.
pub fn month(word: &str) -> Option<i32> {
    let word = word.to_lowercase();
    MONTHS
        .iter()
        .zip(1..)
        .find(|(starts, _)| word.chars().count() <= 10 && starts.iter().any(|start| word.starts_with(start)))
        .map(|(_, month)| month)
}

/// What a cell is made of.
#[derive(Default)]
struct Pieces {
    /// The numbers of the date, each with its digits.
    numbers: [(i32, usize); 3],
    count: usize,
    month: Option<i32>,
    /// Hours, minutes and seconds.
    clock: Option<[f64; 3]>,
    offset: Option<f64>,
}

/// Takes the digits off the front, and gives their value and their number.
#[inline]
fn digits(rest: &mut &[u8]) -> Option<(i64, usize)> {
    let (mut value, mut length) = (0, 0);
    while let [digit @ b'0'..=b'9', after @ ..] = *rest {
        (value, length, *rest) =
            (if length < 15 { value * 10 + i64::from(digit - b'0') } else { return None }, length + 1, after);
    }
    Some((value, length))
}

impl Pieces {
    #[inline]
    fn of(mut rest: &[u8]) -> Option<Self> {
        let mut pieces = Self::iso(&mut rest).unwrap_or_default();
        if rest.is_empty() { Some(pieces) } else { pieces.add(rest).map(|()| pieces) }
    }

    /// Takes the commonest start, 2001-02-03T04:05:06, at once.
    #[inline]
    fn iso(rest: &mut &[u8]) -> Option<Self> {
        let (text, after) = rest.split_first_chunk::<19>()?;
        let [_, _, _, _, b'-', _, _, b'-', _, _, b'T' | b' ', _, _, b':', _, _, b':', _, _] = text else { return None };
        let mut sound = !matches!(after, [b'0'..=b'9' | b':' | b'h' | b'.' | b',', ..]);
        let mut two = |at: usize| {
            let (tens, units) = (text[at].wrapping_sub(b'0'), text[at + 1].wrapping_sub(b'0'));
            sound &= (tens < 10) & (units < 10);
            10 * i32::from(tens) + i32::from(units)
        };
        let numbers = [(100 * two(0) + two(2), 4), (two(5), 2), (two(8), 2)];
        let clock = Some([two(11).into(), two(14).into(), two(17).into()]);
        sound.then(|| {
            *rest = after;
            Self { numbers, count: 3, clock, ..Self::default() }
        })
    }

    #[inline(never)]
    fn add(&mut self, mut rest: &[u8]) -> Option<()> {
        while let [first, after @ ..] = rest {
            match first {
                b'0'..=b'9' => self.number(&mut rest)?,
                b'+' | b'-'
                    if self.clock.is_some()
                        && self.count + usize::from(self.month.is_some()) != 1
                        && after.first().is_some_and(u8::is_ascii_digit) =>
                {
                    rest = after;
                    let (hours, minutes) = match (digits(&mut rest)?, rest) {
                        ((both, 4), _) => (both / 100, both % 100),
                        ((hours, 1 | 2), [b':', after @ ..]) => {
                            rest = after;
                            (hours, digits(&mut rest)?.0)
                        }
                        ((hours, 1 | 2), _) => (hours, 0),
                        _ => return None,
                    };
                    let seconds = (hours < 24 && minutes < 60).then_some(hours * 3600 + minutes * 60)? as f64;
                    self.offset = Some(if *first == b'-' { -seconds } else { seconds });
                }
                // What follows is the zone's name, after its offset.
                b'(' | b'[' if self.offset.is_some() => break,
                b' ' | b'-' | b'/' | b'.' | b',' | b'_' | b'\'' | b'(' | b')' | b'\n' | b'T'
                    if *first != b'T' || after.first().is_some_and(u8::is_ascii_digit) =>
                {
                    rest = after
                }
                _ => {
                    let length = rest
                        .iter()
                        .position(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic())
                        .unwrap_or(rest.len());
                    let word = str::from_utf8(&rest[..length]).ok().filter(|word| !word.is_empty())?;
                    rest = &rest[length..];
                    self.word(word.trim(), &mut rest)?;
                }
            }
        }
        Some(())
    }

    fn number(&mut self, rest: &mut &[u8]) -> Option<()> {
        let (value, length) = digits(rest)?;
        let dated = self.count + usize::from(self.month.is_some()) >= 3;
        if self.clock.is_none() && (dated || matches!(rest, [b':' | b'h', b'0'..=b'9', ..])) {
            let mut clock = match length {
                1 | 2 => [value as f64, 0.0, 0.0],
                4 => [value / 100, value % 100, 0].map(|part| part as f64),
                6 => [value / 10_000, value / 100 % 100, value % 100].map(|part| part as f64),
                _ => return None,
            };
            for part in [1, 2, 3].into_iter().skip(length.saturating_sub(1) / 2) {
                let [mark @ (b':' | b'h' | b'.' | b','), after @ ..] = *rest else { break };
                if !after.first().is_some_and(u8::is_ascii_digit) || *mark == b',' && part < 3 {
                    break;
                }
                *rest = after;
                let (value, length) = digits(rest)?;
                if part == 3 {
                    clock[2] += value as f64 / 10i64.pow(length as u32) as f64
                } else {
                    clock[part] = value as f64
                }
            }
            self.clock = Some(clock);
        } else if self.count == 0 && matches!(length, 8 | 12 | 14) {
            let (scale, packed) =
                (10i64.pow(length as u32 - 8), |value: i64| [value / 10_000, value / 100 % 100, value % 100]);
            let [year, month, day] = packed(value / scale).map(|part| part as i32);
            (self.numbers, self.count) = ([(year, 4), (month, 2), (day, 2)], 3);
            self.clock = (length > 8).then(|| packed(value % scale * 1_000_000 / scale).map(|part| part as f64));
        } else {
            *self.numbers.get_mut(self.count).filter(|_| length <= 4 && !dated)? = (value as i32, length);
            self.count += 1;
        }
        Some(())
    }

    fn word(&mut self, word: &str, rest: &mut &[u8]) -> Option<()> {
        let is = |known: &str| word.eq_ignore_ascii_case(known);
        if is("am")
            || is("pm")
            || (is("a") || is("p")) && rest.get(..2).is_some_and(|next| next.eq_ignore_ascii_case(b".m"))
        {
            *rest = &rest[2 * (2 - word.len())..];
            let hour = &mut self.clock.as_mut().filter(|clock| clock[0] <= 12.0)?[0];
            *hour = *hour % 12.0 + if word.starts_with(['p', 'P']) { 12.0 } else { 0.0 };
        } else if let Some(&(_, hours)) = ZONES.iter().find(|(zone, _)| is(zone)) {
            self.offset.get_or_insert(f64::from(hours) * 3600.0);
        } else if is("q") && self.month.is_none() {
            self.month = Some(digits(rest).filter(|(quarter, _)| (1..=4).contains(quarter))?.0 as i32 * 3 - 2);
        } else if !(word.is_empty()
            || FILLERS.into_iter().any(is)
            || word.get(..3).is_some_and(|start| WEEKDAYS.iter().any(|day| start.eq_ignore_ascii_case(day))))
        {
            self.month.replace(month(word)?).is_none().then_some(())?;
        }
        Some(())
    }
}

/// Reads a date. `order` matters only where both the day and the month are numbers, and the year is not first.
pub fn date(cell: &[u8], order: DateOrder) -> Option<Date> {
    let Pieces { numbers, count, month, clock, offset } = Pieces::of(cell)?;
    // Two digits are a year from 1969 to 2068.
    let year = |(value, digits): (i32, usize)| match digits {
        2 => Some(value + if value < 69 { 2000 } else { 1900 }),
        3 | 4 => Some(value),
        _ => None,
    };
    let is_year = |(value, digits): (i32, usize)| digits > 2 || value > 31;
    let (year, month, day, detail) = match (&numbers[..count], month) {
        ([], None) => (1970, 1, 1, clock.map(|_| Detail::ClockOnly)?),
        (&[(year, 4)], None) => (year, 1, 1, Detail::Year),
        (&[only], Some(month)) => (year(only)?, month, 1, Detail::Month),
        (&[(year, 4), (month, 1 | 2)] | &[(month, 1 | 2), (year, 4)], None) => (year, month, 1, Detail::Month),
        (&[first, day], Some(month)) if is_year(first) => (year(first)?, month, day.0, Detail::Day),
        (&[day, last], Some(month)) => (year(last)?, month, day.0, Detail::Day),
        (&[first, month, day], None) if is_year(first) => (year(first)?, month.0, day.0, Detail::Day),
        (&[day, month, last], None) if order == DateOrder::Dmy => (year(last)?, month.0, day.0, Detail::Day),
        (&[month, day, last], None) => (year(last)?, month.0, day.0, Detail::Day),
        _ => return None,
    };
    let day = jiff::civil::Date::new(year as i16, month.try_into().ok()?, day.try_into().ok()?).ok();
    let midnight = day.filter(|_| (1..9999).contains(&year))?.duration_since(EPOCH).as_secs() as f64;
    let [hours, minutes, seconds] = clock.unwrap_or_default();
    let since = hours * 3600.0 + minutes * 60.0 + seconds;
    // Timetables run past midnight, as in 25:10.
    let sound = minutes < 60.0
        && seconds < 61.0
        && (since <= DAY || detail == Detail::ClockOnly)
        && (clock.is_none() || detail >= Detail::Day);
    let detail = if clock.is_some() { detail.max(Detail::Instant) } else { detail };
    sound.then_some(Date { written: midnight + since, offset: offset.unwrap_or(0.0), detail })
}

/// What a cell says of the order: nothing if it does not depend on it, `Some(None)` if it reads both ways.
pub fn order_of(cell: &[u8]) -> Option<Option<DateOrder>> {
    match [DateOrder::Dmy, DateOrder::Mdy].map(|order| date(cell, order)) {
        [day_first, month_first] if day_first == month_first => None,
        [Some(_), Some(_)] => Some(None),
        [day_first, _] => Some(Some(if day_first.is_some() { DateOrder::Dmy } else { DateOrder::Mdy })),
    }
}
