//! Bytes become a table, and the table becomes [`Events`].
//!
//! [`read`] takes text, workbooks, GEXF and archives, guesses what [`ReadOptions`] leaves open, and says what it did in
//! a [`Summary`]. [`EventsBuilder`] takes values that a program already has. [`Snapshots`] cuts events into periods,
//! for the roles.

mod builder;
mod cells;
mod clock;
mod dependence;
mod details;
mod direction;
mod formats;
mod names;
mod order;
mod outline;
mod reading;
mod rhythm;
mod snapshots;

use std::ops::Range;
use std::sync::Arc;

pub use builder::EventsBuilder;
pub(crate) use builder::MAX_EVENTS;
pub use cells::dates::DateOrder;
pub use clock::{Clock, Fold, Time, Unit};
pub(crate) use dependence::{Dispersion, EffectiveCounts, MAX_BINS};
pub use details::{Attribute, Details, Join};
pub use direction::Direction;
pub use formats::{Arrival, Input};
pub use outline::Outline;
pub use reading::{Columns, ReadOptions, Reading, Sample, Skipped, Strays, Summary, read, read_async};
use serde::{Deserialize, Serialize};
pub use snapshots::{Period, Snapshots, Step};

/// A position in [`Events::names`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Node(pub u32);

impl Node {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// All the events of one pair at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// A position in [`Events::pairs`].
    pub pair: u32,
    pub count: u32,
}

/// Who contacted whom, and when, in a canonical order: the same events give the same value in any row order.
///
/// ```
/// use blocktide::events::{ReadOptions, read};
///
/// let table = "from,to,year\nBea,Ada,1851\nAda,Bea,1850\nAda,Bea,1850\n";
/// let events = read(&[("letters.csv", table.as_bytes())], &[], &ReadOptions::default())?.settled()?;
/// assert_eq!(events.times(), [1850.0, 1851.0]);
///
/// let contact = events.during(0..1)[0];
/// let [source, target] = events.pairs()[contact.pair as usize].map(|node| &events.names()[node.index()][..]);
/// assert_eq!((source, target, contact.count), ("Ada", "Bea", 2));
/// # Ok::<(), blocktide::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Events {
    names: Arc<[String]>,
    pairs: Vec<[Node; 2]>,
    degrees: [Vec<u32>; 2],
    self_links: u32,
    times: Vec<f64>,
    /// Where each time's contacts start, and where the last one's end.
    starts: Vec<u32>,
    contacts: Vec<Contact>,
    /// The total weight of each contact, if the rows have weights.
    weights: Option<Vec<f64>>,
    total: u32,
    clock: Clock,
    direction: Direction,
}

impl Events {
    /// The nodes' names, sorted.
    pub fn names(&self) -> &Arc<[String]> {
        &self.names
    }

    /// The distinct pairs of source and target, sorted. Undirected pairs have their lower node first.
    pub fn pairs(&self) -> &[[Node; 2]] {
        &self.pairs
    }

    /// The distinct times, ascending. A position in them is a *moment*.
    pub fn times(&self) -> &[f64] {
        &self.times
    }

    /// The contacts of a range of moments.
    pub fn during(&self, moments: Range<usize>) -> &[Contact] {
        &self.contacts[self.get_contact_range(moments)]
    }

    /// The indices in [`Events::contacts`] of a range of moments.
    #[inline]
    pub fn get_contact_range(&self, moments: Range<usize>) -> Range<usize> {
        self.starts[moments.start] as usize..self.starts[moments.end] as usize
    }

    /// Whether each row has a real amount.
    pub fn has_weights(&self) -> bool {
        self.weights.is_some()
    }

    /// The total weight of the contact at `index`, or without weights its count.
    #[inline]
    pub fn get_amount(&self, index: usize) -> f64 {
        self.weights.as_ref().map_or_else(|| self.contacts[index].count.into(), |weights| weights[index])
    }

    /// All the contacts, by time and then by pair.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// The number of events, with their counts.
    pub fn total(&self) -> u32 {
        self.total
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// The number of events of each pair.
    pub fn pair_counts(&self) -> Vec<u32> {
        self.pair_counts_between(f64::NEG_INFINITY, f64::INFINITY)
    }

    /// The same from `start` up to `end`. An `end` that is not above `start` is reached by way of midnight.
    pub fn pair_counts_between(&self, start: f64, end: f64) -> Vec<u32> {
        let [from, to] = [start, end].map(|bound| self.times.partition_point(|&time| time < bound));
        let parts = if start < end { [from..to, 0..0] } else { [from..self.times.len(), 0..to] };
        let mut counts = vec![0; self.pairs.len()];
        for contact in parts.into_iter().flat_map(|moments| self.during(moments)) {
            counts[contact.pair as usize] += contact.count;
        }
        counts
    }

    /// The number of events that each node sends, and the number that it receives.
    pub fn degrees(&self) -> [&[u32]; 2] {
        [&self.degrees[0], &self.degrees[1]]
    }

    /// The number of events from a node to itself.
    pub fn self_links(&self) -> u32 {
        self.self_links
    }

    /// The number of events in each of `bins` equal stretches from the first time to the last.
    pub fn volume(&self, bins: usize) -> Vec<u32> {
        let (first, last) = (self.times[0], self.times[self.times.len() - 1]);
        let mut volume = vec![0; bins];
        for (moment, time) in self.times.iter().enumerate() {
            let bin = ((time - first) / (last - first) * bins as f64) as usize;
            volume[bin.min(bins - 1)] += self.during(moment..moment + 1).iter().map(|c| c.count).sum::<u32>();
        }
        volume
    }
}
