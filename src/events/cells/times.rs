//! How a column writes its times, and what they are on the events' clock.

use super::dates::{DateOrder, Detail, date, month};
use super::numbers::{number, ungrouped};
use crate::events::clock::{Clock, DAY, Fold, Unit, civil, seconds};
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    Number,
    FromMidnight(Unit),
    Epoch {
        per_second: f64,
    },
    /// Days from 30 December 1899, as spreadsheets count them.
    Serial,
    /// Dates with at least this much written.
    Dates(Detail),
    MonthNames,
}

impl Notation {
    /// The notation that most of a column's cells have, if they are times at all.
    pub fn of<'a>(cells: impl Iterator<Item = &'a [u8]>, named_as_date: bool) -> Option<Self> {
        let (mut numbers, mut details, mut months, mut packed, mut filled) = (Vec::new(), Vec::new(), 0, 0, 0);
        for cell in cells.filter(|cell| !matches!(*cell, b"" | b"NA" | b"NULL")) {
            filled += 1;
            let dated = || [DateOrder::Dmy, DateOrder::Mdy].into_iter().find_map(|order| date(cell, order));
            if let Some(value) = number(cell) {
                numbers.push(value);
                packed += usize::from(
                    matches!(cell, [b'1', b'5'..=b'9', ..] | [b'2', b'0', ..])
                        && cell.len() >= 8
                        && dated().is_some_and(|date| date.detail >= Detail::Day),
                );
            } else if let Some(date) = dated() {
                details.push(date.detail);
            } else {
                months += usize::from(str::from_utf8(cell).ok().and_then(month).is_some());
            }
        }
        numbers.sort_by(f64::total_cmp);
        details.sort();
        let (middle, most) = (numbers.get(numbers.len() / 2).copied().unwrap_or_default(), |count: usize| {
            2 * count >= filled && count > 0
        });
        Some(match middle {
            _ if most(details.len()) => Self::Dates(match details[details.len() / 2] {
                Detail::Instant => Detail::Day,
                detail => detail,
            }),
            _ if !most(numbers.len()) => return (months == filled && filled > 0).then_some(Self::MonthNames),
            _ if packed == numbers.len() => Self::Dates(Detail::Day),
            1000.0..3000.0 if !details.is_empty() => Self::Dates(Detail::Year),
            10_000.0..80_000.0 if named_as_date => Self::Serial,
            // Under another name, whole numbers of this size are as likely to be seconds of the day.
            _ if numbers.iter().all(|days| (25_569.0..55_000.0).contains(days))
                && most(numbers.iter().filter(|days| days.fract() != 0.0).count()) =>
            {
                Self::Serial
            }
            // From 1973 on, an epoch's size tells its unit.
            1e8..1e11 => Self::Epoch { per_second: 1.0 },
            1e11..1e14 => Self::Epoch { per_second: 1e3 },
            1e14..1e17 => Self::Epoch { per_second: 1e6 },
            1e17..1e20 => Self::Epoch { per_second: 1e9 },
            _ => Self::Number,
        })
    }

    pub fn clock(self) -> Clock {
        match self {
            Self::Number | Self::MonthNames => Clock::Number,
            Self::Epoch { per_second } => Clock::Epoch { per_second },
            Self::Dates(Detail::ClockOnly) | Self::FromMidnight(_) => Clock::TimeOfDay,
            Self::Serial | Self::Dates(_) => Clock::Calendar,
        }
    }
}

#[derive(Clone, Copy)]
pub struct TimeReader {
    pub notation: Notation,
    pub order: DateOrder,
    /// Whether a lone comma in a number marks thousands, as it does in a comma-separated file.
    pub grouping_comma: bool,
}

impl TimeReader {
    /// The time on the clock as it is written, and that clock's offset; or why there is none.
    #[inline(always)]
    pub fn read(&self, cell: &[u8]) -> std::result::Result<(f64, f64), &'static str> {
        let read = match self.notation {
            _ if cell.is_empty() => return Err("no time"),
            Notation::Dates(least) => match date(cell, self.order) {
                Some(date) if date.detail < least || date.detail == Detail::ClockOnly && least < date.detail => {
                    return Err("incomplete date");
                }
                None if cell.starts_with(b"0000-") || memchr::memmem::find(cell, b"-00").is_some() => {
                    return Err("incomplete date");
                }
                date => return date.map(|date| (date.written, date.offset)).ok_or("unreadable time"),
            },
            Notation::FromMidnight(unit) => {
                number(cell).filter(|count| (0.0..1e9).contains(count)).map(|count| count * f64::from(unit as u32))
            }
            Notation::Serial => {
                number(cell).map(|days| ((days - 25_569.0) * DAY).round()).filter(|&time| civil(time).is_some())
            }
            Notation::MonthNames => str::from_utf8(cell).ok().and_then(month).map(f64::from),
            _ if self.grouping_comma && cell.len() > 4 && cell[cell.len() - 4] == b',' => str::from_utf8(cell)
                .ok()
                .and_then(ungrouped)
                .and_then(|digits| digits.parse().ok())
                .or_else(|| number(cell)),
            _ => number(cell),
        };
        read.map(|time| (time, 0.0)).ok_or("unreadable time")
    }

    /// The first moment of a time that the user gave, or its last: "until 2001-12" takes in all of December.
    pub fn bound(&self, text: &str, is_end: bool) -> Result<f64> {
        let (clock, cell) = (self.notation.clock(), text.trim().as_bytes());
        let dated = date(cell, self.order)
            .zip(clock.per_second())
            .filter(|(date, _)| (date.detail == Detail::ClockOnly) == (clock == Clock::TimeOfDay));
        let Some((date, per_second)) =
            dated.filter(|_| clock == Clock::Calendar || number(cell).is_none_or(|value| value < 1e4))
        else {
            return number(cell).filter(|_| clock != Clock::Calendar).ok_or_else(|| {
                let like = match clock {
                    Clock::Number => "a number",
                    Clock::TimeOfDay => "a clock time, such as 16:30",
                    _ => "a date, such as 2001-05-14",
                };
                Error::Setting(format!("“{text}” is not a time like the file's. Give {like}."))
            });
        };
        let next = civil(date.written).filter(|_| is_end).and_then(|start| match date.detail {
            Detail::Year => start.date().last_of_year().tomorrow().ok(),
            Detail::Month => start.date().last_of_month().tomorrow().ok(),
            Detail::Day => start.date().tomorrow().ok(),
            _ => None,
        });
        Ok(next
            .map_or((date.written - date.offset) * per_second, |next| (seconds(next.into()) * per_second).next_down()))
    }

    /// The clock that the events get.
    pub fn clock(&self, fold: Option<Fold>) -> Result<Clock> {
        match (fold, self.notation.clock()) {
            (None, clock) => Ok(clock),
            (Some(_), Clock::Number) => Err(Error::Setting(
                "Folding needs dates or clock times. If these numbers are times of day, give their unit.".into(),
            )),
            (Some(Fold::Week), Clock::TimeOfDay) => Err(Error::Setting("Folding onto a week needs dates.".into())),
            (Some(fold), _) => Ok(Clock::Folded { fold }),
        }
    }
}
