//! Each item's events in compressed form: by partner and interval, then by cell of the other two axes.

use super::grid::get_interval_ranges;
use super::indexed::IndexedEvents;
use super::{Axis, ContingencyTensor, Partition};
use crate::accumulator::{Entry, SparseAccumulator};
use crate::jagged::JaggedArray;

/// An item's events with one partner in one interval.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub partner: u32,
    pub interval: u32,
    pub count: u32,
}

/// The links of each source item and of each target item. They are valid while the cuts are unchanged.
///
/// An undirected link is listed at both of its ends, on the source axis; a self-link is listed once.
pub struct Links(pub [JaggedArray<Link>; 2]);

impl Links {
    pub fn new(data: &IndexedEvents, starts: &[u32]) -> Self {
        let mut accumulator = SparseAccumulator::new(data.ends.len());
        let mut pairs = JaggedArray::with_capacity(data.ends.len());
        for interval in 0..starts.len() {
            for times in get_interval_ranges(starts, interval, data.time_count()) {
                data.get_contacts(times).iter().for_each(|contact| accumulator.add(contact.pair, contact.count));
            }
            pairs.push(accumulator.drain().map(|Entry { cell: pair, count }| (data.ends[pair as usize], count)));
        }
        drop(accumulator);
        let is_undirected = data.is_undirected();
        Self([0, 1].map(|axis| {
            if is_undirected && axis == 1 {
                return JaggedArray::with_capacity(0);
            }
            JaggedArray::grouped(data.nodes[axis].len(), |rows| {
                for interval in 0..pairs.len() {
                    for &(ends, count) in pairs.of(interval) {
                        let interval = interval as u32;
                        rows.place(ends[axis] as usize, Link { partner: ends[1 - axis], interval, count });
                        if is_undirected && ends[0] != ends[1] {
                            rows.place(ends[1] as usize, Link { partner: ends[0], interval, count });
                        }
                    }
                }
            })
        }))
    }

    /// The number of links on the source axis.
    pub fn count(&self) -> usize {
        self.0[0].values.len()
    }

    pub fn compute_tensor(
        &self,
        data: &IndexedEvents,
        partitions: &[Partition; 2],
        length: usize,
    ) -> ContingencyTensor {
        let mut tensor = data.create_zero_tensor(partitions, length);
        for (source, &i) in partitions[0].labels.iter().enumerate() {
            for link in self.0[0].of(source) {
                if !tensor.is_undirected || link.partner as usize >= source {
                    let j = partitions[1].labels[link.partner as usize];
                    tensor.add([i, j, link.interval].map(|index| index as usize), link.count);
                }
            }
        }
        tensor
    }

    /// The [`compute_profile`] of every item of an axis.
    pub fn compute_profiles(&self, axis: Axis, partners: &Partition, interval_count: usize) -> JaggedArray<Entry> {
        let links = &self.0[axis.index()];
        let mut accumulator = SparseAccumulator::new(partners.cluster_count * interval_count);
        let mut profiles = JaggedArray::with_capacity(links.values.len());
        for item in 0..links.len() {
            profiles.push(compute_profile(links.of(item), partners, &mut accumulator));
        }
        profiles
    }
}

/// An item's events by cell, where a cell is `interval × partners.cluster_count + the partner's cluster`.
#[inline]
pub fn compute_profile<'a>(
    links: &[Link],
    partners: &Partition,
    accumulator: &'a mut SparseAccumulator,
) -> impl Iterator<Item = Entry> + use<'a> {
    for link in links {
        let cell = link.interval * partners.cluster_count as u32 + partners.labels[link.partner as usize];
        accumulator.add(cell, link.count);
    }
    accumulator.drain()
}
