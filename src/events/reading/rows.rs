//! One pass over the tables: each row becomes events, or is skipped for a reason.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::ReadOptions;
use super::columns::{groups_thousands, has_fixed_decimals, is_whole, read_count};
use super::details::TripDetails;
use super::sheets::Sheet;
use super::skipped::Skipped;
use crate::events::builder::{MAX_ROWS, MAX_WEIGHT, too_many_rows};
use crate::events::cells::dates::{DateOrder, order_of};
use crate::events::cells::times::TimeReader;
use crate::events::cells::timesets;
use crate::events::formats::{Row, Table, cell};
use crate::events::{Clock, Direction, EventsBuilder};
use crate::{Error, Question, Result};

pub struct Pass<'a> {
    options: &'a ReadOptions,
    pub builder: EventsBuilder,
    pub rows: u32,
    pub skipped: Skipped,
    pub details: TripDetails,
    /// The names to leave out.
    rare: &'a HashSet<Vec<u8>>,
    /// The pairs and times so far, if repeats count once.
    seen: HashSet<([u32; 2], u64), FixedState>,
    /// Whether a guessed count column turned out to hold something else.
    pub bad_count: bool,
}

/// How one table's rows are read.
struct Plan<'a> {
    sheet: &'a Sheet<'a>,
    time: Option<TimeReader>,
    /// If the times are timesets, whether they list intervals.
    intervals: Option<bool>,
    range: [f64; 2],
    list_mark: Option<u8>,
    fixed_decimals: bool,
    weights_group_thousands: bool,
}

/// What a row stands for.
#[derive(Clone, Copy)]
struct Quantity {
    count: u64,
    weight: Option<f64>,
}

type Kept = std::result::Result<(), &'static str>;

impl<'a> Pass<'a> {
    pub fn new(options: &'a ReadOptions, direction: Direction, rare: &'a HashSet<Vec<u8>>) -> Self {
        let (skipped, details, seen) = Default::default();
        Self {
            options,
            builder: EventsBuilder::new(direction),
            rows: 0,
            skipped,
            details,
            rare,
            seen,
            bad_count: false,
        }
    }

    pub async fn read(&mut self, sheet: &Sheet<'_>, order: DateOrder, list_mark: Option<u8>) -> Result<()> {
        let (Sheet { part, head, layout }, time) = (sheet, sheet.time_reader(order));
        let bound = |text: &Option<String>, is_end: bool| match (text, time) {
            (None, _) => Ok(if is_end { f64::INFINITY } else { f64::NEG_INFINITY }),
            (Some(text), Some(time)) => time.bound(text, is_end),
            (Some(_), None) => Err(Error::Setting("A range of time needs a time column.".into())),
        };
        let listed = layout.time.first().filter(|&&column| head.cells(column).any(timesets::is_timeset));
        let plan = Plan {
            sheet,
            time,
            intervals: listed.map(|&column| timesets::are_intervals(head.cells(column))),
            range: [bound(&self.options.from, false)?, bound(&self.options.until, true)?],
            list_mark,
            fixed_decimals: layout.count.is_some_and(|column| has_fixed_decimals(head, column)),
            weights_group_thousands: layout.weight.is_some_and(|column| groups_thousands(head, column)),
        };
        self.details.begin(sheet);
        let mut at_start = true;
        part.in_batches(|table| {
            if std::mem::take(&mut at_start) {
                head.skip_in(table)?;
            }
            self.some_rows(&plan, table)
        })
        .await
    }

    /// Returns whether there may be more. It is a call of its own, because a browser optimises only between calls.
    #[inline(never)]
    fn some_rows(&mut self, plan: &Plan, table: &mut Table) -> Result<bool> {
        let mut joined = Vec::new();
        for _ in 0..1024 {
            let Some(row) = table.next()?.filter(|_| !self.bad_count) else { return Ok(false) };
            self.rows += 1;
            if let Err(reason) = self.row(plan, row, &mut joined)? {
                self.skip(plan, reason, row)?;
            }
        }
        if self.rows as usize > MAX_ROWS { Err(too_many_rows()) } else { Ok(true) }
    }

    #[cold]
    fn skip(&mut self, Plan { sheet, time, .. }: &Plan, reason: &'static str, row: &Row) -> Result<()> {
        let line = row.line;
        if row.len() != sheet.head.header.len()
            && row.iter().any(|cell| cell.contains(&b'\n') && cell.contains(&sheet.head.separator))
        {
            return Err(Error::Unreadable(format!(
                "a quote on line {line} is never closed, so the rows after it run together"
            )));
        }
        let text = String::from_utf8_lossy(timesets::first(sheet.time(row, &mut Vec::new()))).into_owned();
        if let Some(time) = time.filter(|_| reason == "unreadable time" && self.options.date_order.is_none())
            && order_of(text.as_bytes()).flatten().is_some_and(|order| order != time.order)
        {
            return Err(Error::Ambiguous(Question::DateOrder { example: text, against: Some(line) }));
        }
        self.skipped.note(reason, &sheet.part.name, row);
        Ok(())
    }

    #[inline]
    fn row(&mut self, plan: &Plan, row: &Row, joined: &mut Vec<u8>) -> Result<Kept> {
        let Sheet { head, layout, .. } = plan.sheet;
        let [source, target] = [cell(row, layout.ends[0]), cell(row, layout.ends[1])];
        if matches!(cell(row, 0), [b'#'] | [b'#', b' ', ..]) {
            return Ok(Err("a comment"));
        }
        if source.is_empty() || target.is_empty() {
            return Ok(Err(if source.is_empty() { "no source" } else { "no target" }));
        }
        if (head.header.len()..row.len()).any(|column| !cell(row, column).is_empty()) {
            return Ok(Err("more cells than there are columns"));
        }
        if source == head.written[layout.ends[0]].as_bytes() && target == head.written[layout.ends[1]].as_bytes() {
            return Ok(Err("the header again"));
        }
        let count = match layout.count.map_or(Some(1.0), |column| read_count(cell(row, column), plan.fixed_decimals)) {
            None => return Ok(Err("no count")),
            Some(0.0) => return Ok(Err("a count of zero")),
            Some(count) if is_whole(count) => count as u64,
            Some(_) => {
                self.bad_count = self.options.count.is_none();
                return Ok(Err("a count that is not a whole number"));
            }
        };
        let weight = match layout.weight.map(|column| read_count(cell(row, column), !plan.weights_group_thousands)) {
            None => None,
            Some(None) => return Ok(Err("no weight")),
            Some(Some(0.0)) => return Ok(Err("a weight of zero")),
            Some(Some(weight)) if (0.0..=MAX_WEIGHT).contains(&weight) => Some(weight),
            Some(Some(weight)) => {
                return Err(Error::Setting(format!(
                    "The weight on line {} is {weight}. Weights are amounts from 0 to {MAX_WEIGHT:e}, and 0 means no link.",
                    row.line
                )));
            }
        };
        let (quantity, time) = (Quantity { count, weight }, plan.sheet.time(row, joined));
        if plan.intervals.is_none() && plan.list_mark.is_none() {
            return self.event(plan, row, [source, target], time, quantity);
        }
        self.events(plan, row, [source, target], time, quantity)
    }

    /// A row with several times or targets is kept if any of its events is.
    #[inline(never)]
    fn events(
        &mut self,
        plan: &Plan,
        row: &Row,
        [source, target]: [&[u8]; 2],
        time: &[u8],
        quantity: Quantity,
    ) -> Result<Kept> {
        let mut kept = Err("no target");
        for time in timesets::times(time, plan.intervals.unwrap_or(false)) {
            for target in target
                .split(|&byte| Some(byte) == plan.list_mark)
                .map(<[u8]>::trim_ascii)
                .filter(|name| !name.is_empty())
            {
                kept = kept.or(self.event(plan, row, [source, target], time, quantity)?);
            }
        }
        Ok(kept)
    }

    #[inline(always)]
    fn event(
        &mut self,
        plan: &Plan,
        row: &Row,
        [source, target]: [&[u8]; 2],
        time: &[u8],
        quantity: Quantity,
    ) -> Result<Kept> {
        let (written, offset) = match plan.time.as_ref().map_or(Ok((0.0, 0.0)), |reader| reader.read(time)) {
            Ok(time) => time,
            Err(reason) => return Ok(Err(reason)),
        };
        let instant = written - offset;
        if instant < plan.range[0] || instant > plan.range[1] {
            return Ok(Err("outside the range of time"));
        }
        if self.options.drop_self_links && source == target {
            return Ok(Err("a self-link"));
        }
        if !self.rare.is_empty() && (self.rare.contains(source) || self.rare.contains(target)) {
            return Ok(Err("a rare node"));
        }
        let (pair, is_new) = self.builder.pair(source, target)?;
        if self.options.distinct && !self.seen.insert((pair, instant.to_bits())) {
            return Ok(Err("a repeat"));
        }
        if is_new {
            self.details.note(row, [source, target]);
        }
        let per_second = || plan.time.map_or(Clock::None, |time| time.notation.clock()).per_second().unwrap_or(1.0);
        let time = self.options.fold.map_or(instant, |fold| fold.minute(written / per_second()));
        if let Some(weight) = quantity.weight {
            self.builder.record_weight(pair, time, weight);
        }
        self.builder.add_to(pair, time, quantity.count).map(Ok)
    }
}
