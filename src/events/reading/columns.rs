//! Which columns hold the source, the target, the time and the count, from their names and their contents.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::ReadOptions;
use super::head::Head;
use crate::events::cells::dates::{DateOrder, Detail, date};
use crate::events::cells::numbers::{number, ungrouped};
use crate::events::cells::times::Notation;
use crate::events::cells::timesets;
use crate::{Error, Question, Result};

/// The columns in use, by name. A time that is joined from several has their names with "+" between.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Columns {
    pub source: String,
    pub target: String,
    pub time: Option<String>,
    pub count: Option<String>,
    pub weight: Option<String>,
}

/// The columns in use, by position.
#[derive(Clone)]
pub struct Layout {
    pub ends: [usize; 2],
    /// Their cells are joined with spaces.
    pub time: Vec<usize>,
    pub count: Option<usize>,
    pub weight: Option<usize>,
    /// How each column's cells read as times, if they do.
    pub notations: Vec<Option<Notation>>,
}

impl Layout {
    pub fn choose(head: &Head, options: &ReadOptions) -> Result<Self> {
        let notation = |column: usize| {
            let cells = head.cells(column).take(100).map(timesets::first);
            Notation::of(cells, head.words[column].has(&["date", "datetime", "datum", "fecha"]))
        };
        let mut layout = Self {
            ends: [0; 2],
            time: vec![],
            count: None,
            weight: None,
            notations: (0..head.header.len()).map(notation).collect(),
        };
        let given = |name: &Option<String>| {
            name.as_deref().filter(|name| !name.is_empty()).map(|name| head.find(name)).transpose()
        };
        let (ends, count) = ([given(&options.source)?, given(&options.target)?], given(&options.count)?);
        if ends[0].is_some() && ends[0] == ends[1] {
            return Err(Error::Setting("The source and the target are the same column. Choose two.".into()));
        }
        layout.weight = given(&options.weight)?;
        if let Some(column) = layout.weight.filter(|&column| [ends[0], ends[1], count].contains(&Some(column))) {
            let name = &head.header[column];
            return Err(Error::Setting(format!(
                "“{name}” is the weight, so it cannot also be the source, the target or the count."
            )));
        }
        if let Some(name) = options.time.as_deref().filter(|name| !name.is_empty()) {
            layout.time = head
                .find(name)
                .map(|column| vec![column])
                .or_else(|_| name.split('+').map(|name| head.find(name)).collect())?;
        }
        let taken: Vec<usize> = layout.time.iter().copied().chain(count).chain(layout.weight).collect();
        layout.ends = layout.choose_ends(head, ends, &taken).ok_or(Error::OneColumn)?;
        let mut free: Vec<usize> =
            (0..head.header.len()).filter(|column| !layout.ends.contains(column) && !taken.contains(column)).collect();
        if options.time.is_none() {
            layout.time = layout.choose_time(head, &free, options)?;
        }
        if let (Some(unit), &[column]) = (options.unit, &layout.time[..])
            && matches!(layout.notations[column], Some(Notation::Number | Notation::Serial))
        {
            layout.notations[column] = Some(Notation::FromMidnight(unit));
        }
        free.retain(|column| !layout.time.contains(column));
        let holds_counts = |&column: &usize| {
            let counts: Vec<f64> =
                head.cells(column).filter_map(|cell| read_count(cell, has_fixed_decimals(head, column))).collect();
            head.words[column].as_count() && !counts.is_empty() && counts.iter().all(|&count| is_whole(count))
        };
        // A timeset already has one time for each event.
        let listed = layout.time.first().is_some_and(|&column| head.cells(column).any(timesets::is_timeset));
        layout.count = if options.count.is_some() || listed {
            count
        } else {
            free.into_iter().filter(holds_counts).min_by_key(|&column| head.words[column].has(&["weight"]))
        };
        Ok(layout)
    }

    fn holds_dates(&self, column: usize) -> bool {
        matches!(self.notations[column], Some(Notation::Dates(_) | Notation::Serial | Notation::Epoch { .. }))
    }

    /// The pair whose names say so, or else whose cells are likeliest to be two ends: alike, and near the left.
    fn choose_ends(&self, head: &Head, given: [Option<usize>; 2], taken: &[usize]) -> Option<[usize; 2]> {
        let candidates = |end: usize| {
            given[end].map_or_else(
                || (0..head.header.len().min(200)).filter(|column| !taken.contains(column)).collect(),
                |column| vec![column],
            )
        };
        let values: Vec<HashSet<&[u8]>> =
            (0..head.header.len()).map(|column| head.cells(column).filter(|cell| !cell.is_empty()).collect()).collect();
        let alone = |column: usize, end: usize| {
            let (words, distinct) = (&head.words[column], values[column].len());
            let fractions =
                values[column].iter().any(|cell| number(cell).is_some_and(|value| value.fract() != 0.0 || value < 0.0));
            let written_dates = matches!(self.notations[column], Some(Notation::Dates(_)))
                && values[column].iter().any(|cell| number(cell).is_none());
            let numbering = distinct == head.rows.len() && distinct > 20 && self.notations[column].is_some();
            let otherwise = self.holds_dates(column)
                || words.as_time().is_some()
                || words.as_count()
                || words.is(&["id"])
                || numbering
                || distinct == 1;
            let named = words.as_end(end).map_or(if otherwise { -12 } else { 0 }, |score| 2 * score);
            f64::from(named - if fractions || written_dates || distinct == 0 && !head.rows.is_empty() { 45 } else { 0 })
                - 0.1 * column as f64
        };
        let scores = [0, 1]
            .map(|end| candidates(end).into_iter().map(|column| (column, alone(column, end))).collect::<Vec<_>>());
        let together = |source: usize, target: usize| {
            let (ours, theirs) = (&values[source], &values[target]);
            let shared = ours.intersection(theirs).count() as f64 / ours.len().max(theirs.len()).max(4) as f64;
            let twins = head.words[source].apart_from_end() == head.words[target].apart_from_end();
            // Classes are shared more fully than names are, so sharing counts up to a point only.
            (10.0 * shared).min(2.0) + 3.0 * f64::from(twins) + f64::from(target == source + 1)
        };
        let pairs = scores[0].iter().flat_map(|source| scores[1].iter().map(move |target| (source, target)));
        let scored = pairs
            .filter(|(source, target)| source.0 != target.0)
            .map(|(source, target)| ([source.0, target.0], source.1 + target.1 + together(source.0, target.0)));
        scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(ends, _)| ends)
    }

    fn choose_time(&self, head: &Head, free: &[usize], options: &ReadOptions) -> Result<Vec<usize>> {
        let named = |names: &[&str]| free.iter().copied().find(|&column| head.words[column].is(names));
        let is_clock = |column: usize| self.notations[column] == Some(Notation::Dates(Detail::ClockOnly));
        let score = |column: usize| {
            let words = &head.words[column];
            let filled = head.cells(column).filter(|cell| !cell.is_empty()).count() * 10 / head.rows.len().max(1);
            let score = match self.notations[column] {
                _ if words.as_count() => None,
                Some(Notation::Epoch { .. })
                    if words.rules_out_time() || words.has(&["amount", "value", "size", "phone"]) =>
                {
                    None
                }
                Some(_) if self.holds_dates(column) && !words.has(&["birth", "duration", "id"]) => {
                    Some(words.as_time().unwrap_or(words.lateness()) + if is_clock(column) { 5 } else { 20 })
                }
                Some(_) => words.as_time(),
                // A column that is surely the time stays so, and its rows are reported if it cannot be read.
                None => words.as_time().filter(|&score| score >= 20 && filled > 0).map(|_| -40),
            };
            score.map(|score| (score + filled as i32, std::cmp::Reverse(column)))
        };
        let mut time =
            match (free.iter().filter_map(|&column| score(column)).max(), named(&["year"]), named(&["month"])) {
                (best, Some(year), Some(month))
                    if best.is_none_or(|(_, best)| !self.holds_dates(best.0) || is_clock(best.0)) =>
                {
                    [year, month].into_iter().chain(named(&["day"])).collect()
                }
                (Some((_, column)), ..) => vec![column.0],
                (None, ..) => return self.unnamed_time(head, free, options),
            };
        let has_clock = |cell| {
            date(cell, DateOrder::Dmy).or(date(cell, DateOrder::Mdy)).is_some_and(|date| date.detail >= Detail::Instant)
        };
        if time.len() == 3
            || self.notations[time[0]] == Some(Notation::Dates(Detail::Day)) && !head.cells(time[0]).any(has_clock)
        {
            let clocks =
                free.iter().copied().filter(|&column| is_clock(column) && !head.words[column].rules_out_time());
            time.extend(
                clocks
                    .max_by_key(|&column| (head.words[column].lateness(), std::cmp::Reverse(column.abs_diff(time[0])))),
            );
        }
        Ok(time)
    }

    /// Without a header, plain numbers are times if they never fall or are years. Otherwise they could be weights.
    fn unnamed_time(&self, head: &Head, free: &[usize], options: &ReadOptions) -> Result<Vec<usize>> {
        let numbers = |column: usize| head.cells(column).filter_map(number).collect::<Vec<_>>();
        let varies = |column: &usize| {
            !head.has_header
                && self.notations[*column] == Some(Notation::Number)
                && numbers(*column).windows(2).any(|pair| pair[0] != pair[1])
        };
        let candidates: Vec<usize> = free.iter().copied().filter(varies).collect();
        let sure = |column: &&usize| {
            numbers(**column).is_sorted() && head.rows.len() >= 8
                || numbers(**column).iter().all(|year| (1400.0..2100.0).contains(year))
        };
        match (candidates.iter().find(sure), candidates.last()) {
            (None, Some(&column)) if options.count.is_none() => {
                let examples = head.cells(column).take(5).map(|cell| String::from_utf8_lossy(cell).into()).collect();
                Err(Error::Ambiguous(Question::Column { column: head.header[column].clone(), examples }))
            }
            (sure, _) => Ok(sure.into_iter().copied().collect()),
        }
    }

    pub fn named(&self, head: &Head) -> Columns {
        let name = |column: usize| head.header[column].clone();
        let time =
            (!self.time.is_empty()).then(|| self.time.iter().map(|&column| name(column)).collect::<Vec<_>>().join("+"));
        let [count, weight] = [self.count, self.weight].map(|column| column.map(name));
        Columns { source: name(self.ends[0]), target: name(self.ends[1]), time, count, weight }
    }
}

/// Whether every number has the same decimals, so that 2.000 is two and not two thousand.
pub fn has_fixed_decimals(head: &Head, column: usize) -> bool {
    head.cells(column).all(|cell| matches!(cell, [] | [.., b'.' | b',', _, _, _]))
}

#[inline]
pub fn read_count(cell: &[u8], fixed_decimals: bool) -> Option<f64> {
    let grouped = (cell.len() > 4 && !fixed_decimals).then(|| ungrouped(str::from_utf8(cell).ok()?)?.parse().ok());
    grouped.flatten().or_else(|| number(cell))
}

/// Whether a column of weights groups thousands with a mark that could also be a decimal one, as in 1,234 beside 987.
///
/// It does if a cell has that mark twice, and otherwise unless a cell shows that mark to be decimal or every cell has three decimals.
pub fn groups_thousands(head: &Head, column: usize) -> bool {
    let cells = || head.cells(column).filter_map(|cell| str::from_utf8(cell).ok());
    let is_ambiguous = |text: &&str| text.matches(['.', ',']).count() == 1 && ungrouped(text).is_some();
    let Some(mark) = cells().find(is_ambiguous).and_then(|text| text.matches(['.', ',']).next()) else { return false };
    let has_decimal_mark = |text: &str| text.matches(['.', ',']).next_back() == Some(mark) && ungrouped(text).is_none();
    let is_repeated = cells().any(|text| text.matches(mark).count() > 1);
    is_repeated || !has_fixed_decimals(head, column) && !cells().any(has_decimal_mark)
}

pub fn is_whole(count: f64) -> bool {
    count >= 0.0 && count.fract() == 0.0
}
