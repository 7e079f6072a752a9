//! What the numbers on the time axis mean.

use jiff::{Timestamp, civil::DateTime, tz::Offset};
use serde::{Deserialize, Serialize};

pub const DAY: f64 = 86_400.0;

/// What the numbers on the time axis mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Clock {
    /// The data has no time.
    #[default]
    None,
    /// Plain numbers, such as waves or years.
    Number,
    /// Numbers that count from 1970, in seconds or a fraction of one.
    Epoch { per_second: f64 },
    /// Dates, held as seconds from 1970.
    Calendar,
    /// Clock times with no date, held as seconds from midnight.
    TimeOfDay,
    /// Minutes on a circle, from midnight or from Monday's midnight.
    Folded { fold: Fold },
}

/// What plain numbers count from midnight, if they are times of day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Second = 1,
    Minute = 60,
    Hour = 3600,
}

/// The circle that time is folded onto.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Fold {
    Day,
    Week,
}

impl Fold {
    /// The minute on the circle of a clock time, given in seconds from 1970.
    pub(super) fn minute(self, seconds: f64) -> f64 {
        // 1970 began on a Thursday.
        let (days, lead) = if self == Self::Day { (1.0, 0.0) } else { (7.0, 3.0) };
        ((seconds + lead * DAY).rem_euclid(days * DAY) / 60.0).floor()
    }
}

/// A time as results give it: a number if the column held numbers, and ISO 8601 text otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Time {
    Whole(i64),
    Number(f64),
    Text(String),
}

impl std::fmt::Display for Time {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Whole(time) => time.fmt(out),
            Self::Number(time) => time.fmt(out),
            Self::Text(time) => time.fmt(out),
        }
    }
}

impl Clock {
    /// Whether the last time is followed by the first.
    pub fn is_circular(self) -> bool {
        matches!(self, Self::Folded { .. })
    }

    /// Whether times are positions in a day or a week, so that a node's activity over them is a rhythm.
    pub fn is_periodic(self) -> bool {
        matches!(self, Self::Folded { .. } | Self::TimeOfDay)
    }

    /// How many of this clock's units make a second, if its times are dates.
    pub fn per_second(self) -> Option<f64> {
        match self {
            Self::Epoch { per_second } => Some(per_second),
            Self::Calendar | Self::TimeOfDay => Some(1.0),
            _ => None,
        }
    }

    /// A time on this clock, as results give it.
    pub fn show(self, time: f64) -> Time {
        const EXACT: f64 = (1u64 << 53) as f64;
        match civil(time).filter(|_| self == Self::Calendar) {
            Some(date) => Time::Text(date.to_string()),
            None if self == Self::TimeOfDay => {
                let (minutes, seconds) = ((time / 60.0) as u32, (time % 60.0 * 1e6).round() / 1e6);
                Time::Text(format!(
                    "{:02}:{:02}:{}{seconds}",
                    minutes / 60,
                    minutes % 60,
                    if seconds < 10.0 { "0" } else { "" }
                ))
            }
            None if time.fract() == 0.0 && time.abs() < EXACT => Time::Whole(time as i64),
            None => Time::Number(time),
        }
    }
}

/// The date and time, to the microsecond, of a number of seconds from 1970.
pub fn civil(seconds: f64) -> Option<DateTime> {
    let whole = seconds.floor();
    let micros = (whole as i64).checked_mul(1_000_000)?.checked_add(((seconds - whole) * 1e6).round() as i64)?;
    Timestamp::from_microsecond(micros).ok().map(|instant| Offset::UTC.to_datetime(instant))
}

pub const EPOCH: jiff::civil::Date = jiff::civil::date(1970, 1, 1);

/// The seconds from 1970 of a date and time.
pub fn seconds(time: DateTime) -> f64 {
    let since = time.duration_since(EPOCH.into());
    since.as_secs() as f64 + f64::from(since.subsec_nanos()) / 1e9
}
