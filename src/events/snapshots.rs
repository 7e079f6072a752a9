//! Cuts events into snapshots: for each period, which pairs had any.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::clock::{DAY, civil, seconds};
use super::{Clock, Contact, Direction, Events, Node};
use crate::{Error, Result};

pub const MAX_SNAPSHOTS: usize = 2000;
/// The most actors × snapshots of an automatic step, so that a fit has room for a dozen roles.
const MOST_MIXES: usize = 5_000_000 / 12;
const YEAR: f64 = 365.25 * DAY;

/// How long a snapshot is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "wasm",
    derive(tsify::Tsify),
    tsify(type = r#""auto" | "hour" | "day" | "week" | "month" | "quarter" | "year" | "changes" | number"#)
)]
#[serde(rename_all = "lowercase", expecting = "expected a length, `auto`, `changes`, or a unit from `hour` to `year`")]
pub enum Step {
    #[default]
    Auto,
    Hour,
    Day,
    /// From Monday.
    Week,
    Month,
    Quarter,
    Year,
    /// From each of the triclustering's change points to the next.
    Changes,
    /// In the time column's own unit, or in seconds for dates, where a multiple of 365.25 days means calendar years.
    #[serde(untagged)]
    Length(f64),
}

const CALENDAR: [Step; 6] = [Step::Hour, Step::Day, Step::Week, Step::Month, Step::Quarter, Step::Year];

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Length(length) => length.fmt(out),
            named => out.write_str(&format!("{named:?}").to_lowercase()),
        }
    }
}

impl FromStr for Step {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let named = CALENDAR.into_iter().chain([Self::Auto, Self::Changes]).find(|step| step.to_string() == text);
        named
            .or(text.parse().ok().map(Self::Length))
            .ok_or("use auto, hour, day, week, month, quarter, year, changes or a number")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Period {
    pub start: f64,
    pub end: f64,
    /// How much of it the data covers, in typical periods. A longer period holds more links.
    pub exposure: f64,
    /// How far it is from the one before, in typical periods. Empty periods are no snapshots, but count here.
    pub gap: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshots {
    pub names: Arc<[String]>,
    pub periods: Vec<Period>,
    /// Each snapshot's links, sorted, without self-links. Undirected links have their lower node first.
    pub links: Vec<Vec<[Node; 2]>>,
    /// Each link's total weight, or without weights its number of events.
    pub amounts: Vec<Vec<f64>>,
    /// Whether the events behind the links come in bursts.
    pub has_bursts: bool,
    pub clock: Clock,
    pub direction: Direction,
    /// The step that was used: never `Auto`.
    pub step: Step,
}

impl Snapshots {
    /// Cuts by a calendar unit or a length. For change points, use [`Snapshots::at`].
    pub fn new(events: &Events, step: Step) -> Result<Self> {
        let step = if step == Step::Auto { automatic(events) } else { step };
        let ruler = Ruler::new(events, step)?;
        let too_many = format!("A step of “{step}” makes more than {MAX_SNAPSHOTS} snapshots. Choose a longer one.");
        Self::cut(events, &ruler.periods(MAX_SNAPSHOTS).ok_or(Error::TooLarge(too_many))?, step)
    }

    /// Cuts at the given times. An event at a cut belongs to the later snapshot.
    pub fn at(events: &Events, cuts: &[f64]) -> Result<Self> {
        let times = events.times();
        let ends = [&[times[0]], cuts, &[(times[times.len() - 1] + resolution(times)).next_up()]].concat();
        Self::cut(events, &ends.windows(2).map(|ends| [ends[0], ends[1]]).collect::<Vec<_>>(), Step::Changes)
    }

    fn cut(events: &Events, bounds: &[[f64; 2]], step: Step) -> Result<Self> {
        const LEAST_EXPOSURE: f64 = 0.02;
        let times = events.times();
        let covered = [times[0], times[times.len() - 1] + resolution(times)];
        let mut lengths: Vec<f64> = bounds.iter().map(|[start, end]| end - start).collect();
        lengths.sort_by(f64::total_cmp);
        let typical = lengths[lengths.len() / 2];
        let (mut periods, mut links, mut amounts, mut previous) = (Vec::new(), Vec::new(), Vec::new(), None);
        let mut totals = vec![0.0; events.pairs().len()];
        for &[start, end] in bounds {
            let moments = times.partition_point(|&time| time < start)..times.partition_point(|&time| time < end);
            let mut pairs = Vec::new();
            for index in events.get_contact_range(moments) {
                let pair = events.contacts()[index].pair as usize;
                pairs.extend(
                    (totals[pair] == 0.0 && events.pairs()[pair][0] != events.pairs()[pair][1]).then_some(pair),
                );
                totals[pair] += events.get_amount(index);
            }
            pairs.sort_unstable();
            if pairs.is_empty() {
                continue;
            }
            let exposure = ((end.min(covered[1]) - start.max(covered[0])) / typical).max(LEAST_EXPOSURE);
            let middle = start.midpoint(end);
            let gap = previous.replace(middle).map_or(0.0, |previous| (middle - previous) / typical);
            periods.push(Period { start, end, exposure, gap });
            amounts.push(pairs.iter().map(|&pair| std::mem::take(&mut totals[pair])).collect());
            links.push(pairs.iter().map(|&pair| events.pairs()[pair]).collect());
        }
        match &mut periods[..] {
            [] => {
                return Err(Error::Setting(
                    "Every event is from a node to itself, so there are no links to fit.".into(),
                ));
            }
            [only] => only.exposure = 1.0,
            _ => {}
        }
        let (names, clock, direction) = (events.names().clone(), events.clock(), events.direction());
        let has_bursts = events.has_bursts(&events.find_reverse_pairs());
        Ok(Self { names, periods, links, amounts, has_bursts, clock, direction, step })
    }

    /// The pairs that are linked in any of these snapshots, sorted.
    pub(crate) fn list_distinct_pairs(links: &[Vec<[Node; 2]>]) -> Vec<[Node; 2]> {
        let mut pairs = links.concat();
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// One event for each link, in the links' order, with its amount as the weight and its snapshot's index as the time.
    pub(crate) fn to_events(&self) -> Events {
        let pairs = Self::list_distinct_pairs(&self.links);
        let (mut degrees, mut contacts, mut starts) =
            ([(); 2].map(|()| vec![0; self.names.len()]), Vec::new(), vec![0]);
        for links in &self.links {
            for link in links {
                (0..2).for_each(|end| degrees[end][link[end].index()] += 1);
                contacts.push(Contact { pair: pairs.partition_point(|pair| pair < link) as u32, count: 1 });
            }
            starts.push(contacts.len() as u32);
        }
        Events {
            names: self.names.clone(),
            pairs,
            degrees,
            self_links: 0,
            times: (0..self.links.len()).map(|index| index as f64).collect(),
            starts,
            total: contacts.len() as u32,
            contacts,
            weights: Some(self.amounts.concat()),
            clock: Clock::Number,
            direction: self.direction,
        }
    }
}

/// The smallest distance between two times, which is how long each one is taken to last.
fn resolution(times: &[f64]) -> f64 {
    times.windows(2).map(|pair| pair[1] - pair[0]).reduce(f64::min).unwrap_or(1.0)
}

/// Each of a few whole numbers; or else the shortest usual step that gives few enough snapshots to read and fit.
fn automatic(events: &Events) -> Step {
    const FEW: usize = 48;
    let times = events.times();
    let room = (MOST_MIXES / events.names().len()).clamp(1, MAX_SNAPSHOTS);
    let fits = |step: &Step, most| Ruler::new(events, *step).is_ok_and(|ruler| ruler.periods(room.min(most)).is_some());
    let is_timed = events.clock().per_second().is_some() || events.clock().is_circular();
    if is_timed {
        let lasts = |step: &Step| match (events.clock(), step) {
            // Bare dates have no hours.
            (Clock::Calendar, Step::Hour) => resolution(times) < DAY,
            _ => true,
        };
        if let Some(step) = CALENDAR.into_iter().find(|step| lasts(step) && fits(step, FEW)) {
            return step;
        }
    }
    let well_filled = times.len() <= room && events.contacts().len() >= times.len() * events.names().len();
    let few = times.len() <= if is_timed { FEW.min(room) } else { FEW };
    if (few || well_filled) && times.iter().all(|time| time.fract() == 0.0) {
        let divisor = |mut a: f64, mut b: f64| {
            while b > 0.0 {
                (a, b) = (b, a % b);
            }
            a
        };
        return Step::Length(times.windows(2).map(|pair| pair[1] - pair[0]).reduce(divisor).unwrap_or(1.0));
    }
    let unit = events.clock().per_second().map_or(1.0, |per_second| per_second * YEAR);
    let lengths =
        (-12..=308).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * libm::pow(10.0, power.into()) * unit));
    let finest = resolution(times);
    lengths
        .filter(|&length| length >= finest)
        .map(Step::Length)
        .find(|step| fits(step, FEW / 2))
        .unwrap_or(Step::Length(f64::MAX))
}

/// Finds the period that holds a time.
struct Ruler<'a> {
    times: &'a [f64],
    marks: Marks,
}

enum Marks {
    Even { origin: f64, length: f64 },
    Months { months: i32, per_second: f64 },
}

impl<'a> Ruler<'a> {
    fn new(events: &'a Events, step: Step) -> Result<Self> {
        let (times, clock) = (events.times(), events.clock());
        let no_dates = || Error::Setting(format!("A step of “{step}” needs dates. Give the step as a number."));
        let per_second = clock.per_second().or(clock.is_circular().then_some(1.0 / 60.0));
        let even = |length: f64, origin: f64| {
            let per_second = per_second.ok_or_else(no_dates)?;
            let origin = if clock.is_circular() { 0.0 } else { origin };
            Ok(Marks::Even { origin: origin * per_second, length: (length * per_second).round() })
        };
        let months =
            |months| clock.per_second().map(|per_second| Marks::Months { months, per_second }).ok_or_else(no_dates);
        let marks = match step {
            Step::Hour => even(3600.0, 0.0),
            Step::Day => even(DAY, 0.0),
            Step::Week => even(7.0 * DAY, 4.0 * DAY),
            Step::Month => months(1),
            Step::Quarter => months(3),
            Step::Year => months(12),
            // Waves count from the first. Other numbers are cut at round ones.
            Step::Length(length) if length > 0.0 && length.is_finite() => {
                if let Some(years) = Self::of_years(events, length) {
                    return Ok(years);
                }
                let waves = clock == Clock::Number && times.iter().all(|time| time.fract() == 0.0);
                Ok(Marks::Even { origin: if waves { times[0] } else { 0.0 }, length })
            }
            _ => Err(Error::Setting("A step must be a calendar unit or a number above zero.".into())),
        };
        Ok(Self { times, marks: marks? })
    }

    /// From 1 January of round years, if a length is a whole number of years and the calendar reaches far enough.
    fn of_years(events: &'a Events, length: f64) -> Option<Self> {
        let (times, per_second) = (events.times(), events.clock().per_second()?);
        let years = length / (per_second * YEAR);
        let is_whole = (1.0..=5000.0).contains(&years.round()) && (years - years.round()).abs() < 1e-9;
        let months = is_whole.then(|| 12 * years.round() as i32)?;
        let ruler = Self { times, marks: Marks::Months { months, per_second } };
        ruler.period(times[0]).and(ruler.period(times[times.len() - 1])).map(|_| ruler)
    }

    fn period(&self, time: f64) -> Option<[f64; 2]> {
        let [start, end] = match self.marks {
            Marks::Even { origin, length } => {
                // Three tenths must be the same number as a time written 0.3, which 3 × 0.1 is not.
                let mark = |index: f64| origin + if length < 1.0 { index / length.recip() } else { index * length };
                let index = ((time - origin) / length).round();
                if mark(index) <= time { [mark(index), mark(index + 1.0)] } else { [mark(index - 1.0), mark(index)] }
            }
            Marks::Months { months, per_second } => {
                let date = civil(time / per_second)?;
                let first = (i32::from(date.year()) * 12 + i32::from(date.month()) - 1).div_euclid(months) * months;
                let start = |month: i32| {
                    let date = jiff::civil::Date::new(month.div_euclid(12) as i16, month.rem_euclid(12) as i8 + 1, 1);
                    Some(seconds(date.ok()?.into()) * per_second)
                };
                [start(first)?, start(first + months)?]
            }
        };
        Some([start.min(time), end.max(time.next_up())])
    }

    /// The periods that hold events, unless there are more than `most`.
    fn periods(&self, most: usize) -> Option<Vec<[f64; 2]>> {
        let (mut periods, mut left) = (Vec::new(), self.times);
        while let Some(&time) = left.first() {
            let period = self.period(time).filter(|_| periods.len() < most)?;
            left = &left[left.partition_point(|&time| time < period[1])..];
            periods.push(period);
        }
        Some(periods)
    }
}
