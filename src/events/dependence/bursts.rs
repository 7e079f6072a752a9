//! Measures bursts without a model: whether related events fall in the same short bin more often than in nearby bins.
//!
//! A *collision* is an ordered pair of events with the same key. Any pattern that lasts much longer than a bin adds as
//! many collisions between nearby bins as within one, so the difference is due to bursts.

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};

use crate::accumulator::{Entry, SparseAccumulator};
use crate::events::{Contact, Events};

/// The number of short bins. With too few distinct times for the minimum, bursts are not measured.
const BIN_COUNTS: RangeInclusive<usize> = 32..=1024;
const MIN_TIMES_PER_BIN: usize = 4;
/// For [`Events::has_bursts`], nearby bins are this fraction of all the bins apart.
const LAG_DIVISOR: usize = 256;
/// Bursts are at least this many times as many collisions within a bin as between nearby bins...
const MIN_RATIO: f64 = 1.5;
/// ...at least this many excess collisions for each event...
const MIN_EXCESS: f64 = 0.02;
/// ...and an excess of at least this many standard errors.
const MIN_Z_SCORE: f64 = 4.0;

struct ShortBins<'a> {
    events: &'a Events,
    contacts: &'a [Contact],
    ranges: Vec<Range<usize>>,
    total: f64,
}

impl<'a> ShortBins<'a> {
    fn new(events: &'a Events, contacts: &'a [Contact]) -> Option<Self> {
        let bin_count = (events.times().len() / MIN_TIMES_PER_BIN).min(*BIN_COUNTS.end());
        BIN_COUNTS.contains(&bin_count).then(|| Self {
            events,
            contacts,
            ranges: events.list_contact_ranges(&events.split_evenly(contacts, bin_count)),
            total: contacts.iter().map(|contact| u64::from(contact.count)).sum::<u64>() as f64,
        })
    }

    /// The collisions within bins, and between bins `lag` apart, of the keys that `find_key` gives for a pair.
    fn count_collisions(&self, lag: usize, key_count: usize, find_key: impl Fn(u32) -> u32) -> [f64; 2] {
        let (mut accumulator, mut earlier_counts) = (SparseAccumulator::new(key_count), vec![0; key_count]);
        let (mut recent, mut within, mut between) = (VecDeque::<(Vec<Entry>, f64)>::new(), 0.0, 0.0);
        let mean_size = self.total / self.ranges.len() as f64;
        for range in &self.ranges {
            self.contacts[range.clone()]
                .iter()
                .for_each(|contact| accumulator.add(find_key(contact.pair), contact.count));
            let entries: Vec<Entry> = accumulator.drain().collect();
            let size = f64::from(entries.iter().map(|entry| entry.count).sum::<u32>());
            let earlier_bin = (recent.len() == lag).then(|| recent.pop_front()).flatten();
            if let Some((earlier, earlier_size)) = earlier_bin.filter(|_| size > 1.0) {
                earlier.iter().for_each(|entry| earlier_counts[entry.cell as usize] = entry.count);
                let add_entry = |[within, between]: [u64; 2], &Entry { cell, count }: &Entry| {
                    let (count, earlier_count) = (u64::from(count), u64::from(earlier_counts[cell as usize]));
                    [within + count * (count - 1), between + count * earlier_count]
                };
                let collisions = entries.iter().fold([0; 2], add_entry);
                within += collisions[0] as f64 * mean_size / (size - 1.0);
                between += collisions[1] as f64 * mean_size / earlier_size;
                earlier.iter().for_each(|entry| earlier_counts[entry.cell as usize] = 0);
            }
            recent.push_back((entries, size));
        }
        [within, between]
    }

    /// The same for the nodes at one `end` of the events.
    fn count_node_collisions(&self, lag: usize, end: usize) -> [f64; 2] {
        self.count_collisions(lag, self.events.names().len(), |pair| self.events.pairs()[pair as usize][end].0)
    }
}

impl Events {
    /// Whether the events of a dyad, a source or a target come in bursts.
    pub(crate) fn has_bursts(&self, reverse_pairs: &[Option<u32>]) -> bool {
        let Some(bins) = ShortBins::new(self, self.contacts()) else { return false };
        let lag = bins.ranges.len().div_ceil(LAG_DIVISOR);
        let is_excessive = |[within, between]: [f64; 2]| {
            let min_excess = (MIN_EXCESS * bins.total).max(MIN_Z_SCORE * (2.0 * within + between).sqrt());
            within > MIN_RATIO * between && within - between > min_excess
        };
        let find_dyad = |pair: u32| reverse_pairs[pair as usize].map_or(pair, |reverse| reverse.min(pair));
        is_excessive(bins.count_collisions(lag, reverse_pairs.len(), find_dyad))
            || (0..2).any(|end| is_excessive(bins.count_node_collisions(lag, end)))
    }
}

/// The variance over the mean of a node's effective count in a short bin, as from one message to many recipients.
pub fn estimate_node_dispersion(events: &Events, contacts: &[Contact]) -> f64 {
    let Some(bins) = ShortBins::new(events, contacts) else { return 0.0 };
    let excesses = (0..2).map(|end| bins.count_node_collisions(1, end)).map(|[within, between]| within - between);
    excesses.fold(0.0, f64::max) / bins.total.max(1.0)
}
