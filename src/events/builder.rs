//! Collects events one by one.

use super::names::Names;
use super::order::{BLOCK, Block, Entry, Ordered, ordered};
use super::{Clock, Direction, Events};
use crate::memory::MemoryEstimate;
use crate::{Error, Result};

pub const MAX_ROWS: usize = 50_000_000;
/// Twice this, the number of event ends, still fits 32 bits.
pub const MAX_EVENTS: u64 = 2_000_000_000;
/// The sum of [`MAX_ROWS`] such weights is finite.
pub const MAX_WEIGHT: f64 = 1e300;
pub const MAX_NODES: usize = 2_000_000;

/// Builds [`Events`] from values that a program already has.
///
/// ```
/// use blocktide::events::{Clock, Direction, EventsBuilder};
///
/// let mut builder = EventsBuilder::new(Direction::Directed);
/// builder.add("Ada", "Charles", 1843.0, 2)?;
/// assert_eq!(builder.finish(Clock::Number)?.total(), 2);
/// # Ok::<(), blocktide::Error>(())
/// ```
pub struct EventsBuilder {
    direction: Direction,
    /// Two-mode data keeps its targets in the second set, so that user 7 is not film 7.
    names: [Names; 2],
    blocks: Vec<Block>,
    open: Block,
    /// Each row with its weight, if the rows have weights.
    weighted_rows: Vec<(Entry, f64)>,
    rows: usize,
    total: u64,
    name_bytes: u64,
}

impl EventsBuilder {
    pub fn new(direction: Direction) -> Self {
        let (names, blocks, open, weighted_rows) = Default::default();
        Self { direction, names, blocks, open, weighted_rows, rows: 0, total: 0, name_bytes: 0 }
    }

    /// Adds `count` events. Names are UTF-8.
    pub fn add(&mut self, source: impl AsRef<[u8]>, target: impl AsRef<[u8]>, time: f64, count: u64) -> Result<()> {
        if !time.is_finite() {
            return Err(Error::Setting(format!("A time must be a finite number, not {time}.")));
        }
        if count == 0 {
            return Ok(());
        }
        let (pair, _) = self.pair(source.as_ref(), target.as_ref())?;
        self.add_to(pair, time, count)
    }

    /// Adds one event with a real amount, in any unit. A `weight` of zero adds nothing.
    ///
    /// Either all the events have weights, or none has.
    pub fn add_weighted(
        &mut self,
        source: impl AsRef<[u8]>,
        target: impl AsRef<[u8]>,
        time: f64,
        weight: f64,
    ) -> Result<()> {
        if !(0.0..=MAX_WEIGHT).contains(&weight) {
            return Err(Error::Setting(format!("A weight must be from 0 to {MAX_WEIGHT:e}, not {weight}.")));
        }
        self.add(&source, &target, time, (weight > 0.0).into())?;
        if weight > 0.0 {
            let (ends, _) = self.pair(source.as_ref(), target.as_ref())?;
            self.record_weight(ends, time, weight);
        }
        Ok(())
    }

    /// Gives the row that was added last its weight.
    pub(super) fn record_weight(&mut self, ends: [u32; 2], time: f64, weight: f64) {
        self.weighted_rows.push((Entry { time: time + 0.0, ends }, weight));
    }

    /// The numbers of two names, which must then get an event, and whether either is new.
    #[inline(always)]
    pub(super) fn pair(&mut self, source: &[u8], target: &[u8]) -> Result<([u32; 2], bool)> {
        let known = self.nodes();
        let (a, b) = (self.names[0].number(source), self.names[self.target_set()].number(target));
        if self.nodes() > known {
            self.admit(self.nodes() - known, source.len().midpoint(target.len()))?;
        }
        Ok((if self.direction == Direction::Undirected { [a.min(b), a.max(b)] } else { [a, b] }, self.nodes() > known))
    }

    #[inline(always)]
    pub(super) fn add_to(&mut self, ends: [u32; 2], time: f64, count: u64) -> Result<()> {
        self.total = self.total.saturating_add(count);
        if self.total > MAX_EVENTS {
            return Err(too_many("events, counts included", MAX_EVENTS as usize, "Check the count column"));
        }
        if self.rows == MAX_ROWS {
            return Err(too_many_rows());
        }
        let Block { entries, counts } = &mut self.open;
        if count > 1 {
            counts.resize(entries.len(), 1);
            counts.push(count as u32);
        }
        // Adding zero turns −0 into 0.
        entries.push(Entry { time: time + 0.0, ends });
        self.rows += 1;
        if entries.len() == BLOCK {
            self.close_block()?;
        }
        Ok(())
    }

    #[cold]
    fn admit(&mut self, names: usize, length: usize) -> Result<()> {
        if self.nodes() > MAX_NODES {
            return Err(too_many("different names", MAX_NODES, "Check the source and target columns"));
        }
        self.name_bytes += (names * length) as u64;
        self.estimate_memory().check_limit()
    }

    #[cold]
    fn close_block(&mut self) -> Result<()> {
        let next = Block { entries: Vec::with_capacity(BLOCK), counts: Vec::new() };
        self.blocks.push(std::mem::replace(&mut self.open, next));
        self.estimate_memory().check_limit()
    }

    /// Of `finish`, for the rows so far. A name is held as it is spelled, in its normal form, and as a label.
    fn estimate_memory(&self) -> MemoryEstimate {
        MemoryEstimate {
            bytes: 48.0 * self.rows as f64
                + 64.0 * self.weighted_rows.len() as f64
                + 100.0 * self.nodes() as f64
                + 3.0 * self.name_bytes as f64,
            job: "Reading these rows and names",
            suggestion: "Check the source and target columns, keep a range of time, add up rows into a count column",
        }
    }

    fn target_set(&self) -> usize {
        usize::from(self.direction == Direction::TwoMode)
    }

    fn nodes(&self) -> usize {
        self.names[0].all.len() + self.names[1].all.len()
    }

    /// How many times events have been added.
    pub(super) fn rows(&self) -> usize {
        self.rows
    }

    /// Sorts the events. The `clock` says what their times mean. Directed events in which no source is ever a target
    /// become two-mode.
    pub fn finish(mut self, clock: Clock) -> Result<Events> {
        if self.rows == 0 {
            return Err(Error::NoUsableRow("there are no events".into(), None));
        }
        let target_offset = self.target_set() * self.names[0].all.len();
        let (names, rank) = ranked(self.names.into_iter().flat_map(|names| names.all));
        self.blocks.push(self.open);
        let renumber = |ends: [u32; 2]| {
            let (a, b) = (rank[ends[0] as usize], rank[ends[1] as usize + target_offset]);
            if self.direction == Direction::Undirected { [a.min(b), a.max(b)] } else { [a, b] }
        };
        let Ordered { pairs, degrees, self_links, times, starts, contacts } =
            ordered(self.blocks, names.len(), renumber);
        let weights = match self.weighted_rows.len() {
            0 => None,
            count if count == self.rows => Some(sum_weights(self.weighted_rows, renumber)),
            count => return Err(Error::Setting(format!("Only {count} of the {} rows have a weight.", self.rows))),
        };
        let (total, direction) = (self.total as u32, self.direction.refined(&degrees));
        Ok(Events {
            names: names.into(),
            pairs,
            degrees,
            self_links,
            times,
            starts,
            contacts,
            weights,
            total,
            clock,
            direction,
        })
    }
}

/// The total weight of each contact, in the contacts' order. Weights are added in ascending order, whatever the rows' is.
fn sum_weights(mut rows: Vec<(Entry, f64)>, renumber: impl Fn([u32; 2]) -> [u32; 2]) -> Vec<f64> {
    rows.iter_mut().for_each(|(entry, _)| entry.ends = renumber(entry.ends));
    rows.sort_unstable_by(|(a, a_weight), (b, b_weight)| {
        a.time.total_cmp(&b.time).then(a.ends.cmp(&b.ends)).then(a_weight.total_cmp(b_weight))
    });
    let contacts = rows.chunk_by(|(a, _), (b, _)| (a.time, a.ends) == (b.time, b.ends));
    contacts.map(|rows| rows.iter().map(|(_, weight)| weight).sum()).collect()
}

pub fn too_many_rows() -> Error {
    too_many("rows", MAX_ROWS, "Add up the rows of each pair and hour into a count column")
}

#[cold]
fn too_many(what: &str, limit: usize, suggestion: &str) -> Error {
    Error::TooLarge(format!(
        "The data has more than {} million {what}, which is the limit. {suggestion}.",
        limit / 1_000_000
    ))
}

/// The values in order, and the position that each one took.
fn ranked<T: Ord>(values: impl Iterator<Item = T>) -> (Vec<T>, Vec<u32>) {
    let mut sorted: Vec<(T, u32)> = values.zip(0..).collect();
    sorted.sort_unstable();
    let mut rank = vec![0; sorted.len()];
    for ((_, old), new) in sorted.iter().zip(0..) {
        rank[*old as usize] = new;
    }
    (sorted.into_iter().map(|(value, _)| value).collect(), rank)
}
