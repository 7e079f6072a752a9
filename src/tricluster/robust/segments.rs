//! A *segment* is the part of an activity bin that lies in one interval.

use serde::{Deserialize, Serialize};

use crate::accumulator::{Entry, SparseAccumulator};
use crate::jagged::JaggedArray;
use crate::tricluster::Partition;
use crate::tricluster::grid::get_interval_ranges;
use crate::tricluster::indexed::IndexedEvents;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Segment {
    pub bin: u32,
    pub interval: u32,
}

/// The segments in time order, and the time index at which each starts.
///
/// With several bins, time is linear and both lists of starts begin with zero.
pub fn list_segments(bin_starts: &[u32], interval_starts: &[u32]) -> (Vec<Segment>, Vec<u32>) {
    let mut starts = [&bin_starts[1..], interval_starts].concat();
    starts.sort_unstable();
    starts.dedup();
    let find_part = |starts: &[u32], time: u32| starts.partition_point(|&start| start <= time) as u32 - 1;
    let locate = |&time: &u32| Segment { bin: find_part(bin_starts, time), interval: find_part(interval_starts, time) };
    (starts.iter().map(locate).collect(), starts)
}

/// Each item's counts by segment.
pub struct SegmentDegrees {
    pub segments: Vec<Segment>,
    /// By axis. Undirected events have the first alone, and it counts both ends.
    degrees: Vec<JaggedArray<Entry>>,
}

impl SegmentDegrees {
    pub fn new(data: &IndexedEvents, bin_starts: &[u32], interval_starts: &[u32]) -> Self {
        let (segments, starts) = list_segments(bin_starts, interval_starts);
        let compute_degrees = |axis: usize| {
            let item_count = data.nodes[axis].len();
            let (mut accumulator, mut by_segment) = (SparseAccumulator::new(item_count), JaggedArray::with_capacity(0));
            for segment in 0..starts.len() {
                for times in get_interval_ranges(&starts, segment, data.time_count()) {
                    for contact in data.get_contacts(times) {
                        let ends = data.ends[contact.pair as usize];
                        accumulator.add(ends[axis], contact.count);
                        if data.is_undirected() {
                            accumulator.add(ends[1], contact.count);
                        }
                    }
                }
                by_segment.push(accumulator.drain());
            }
            JaggedArray::grouped(item_count, |rows| {
                for segment in 0..starts.len() {
                    for &Entry { cell: item, count } in by_segment.of(segment) {
                        rows.place(item as usize, Entry { cell: segment as u32, count });
                    }
                }
            })
        };
        Self { degrees: (0..if data.is_undirected() { 1 } else { 2 }).map(compute_degrees).collect(), segments }
    }

    /// An item's non-zero counts, with the segment as each one's cell.
    #[inline]
    pub fn get(&self, axis: usize, item: usize) -> &[Entry] {
        self.degrees[axis % self.degrees.len()].of(item)
    }

    /// The number of non-zero counts.
    pub fn count(&self) -> usize {
        self.degrees.iter().map(|degrees| degrees.values.len()).sum()
    }

    /// For each axis, the counts by cluster and then segment.
    pub fn compute_margins(&self, partitions: &[Partition; 2]) -> [Vec<u32>; 2] {
        let sum_axis = |axis: usize| {
            let mut margins = vec![0; partitions[axis].cluster_count * self.segments.len()];
            for (item, &cluster) in partitions[axis].labels.iter().enumerate() {
                let row = &mut margins[cluster as usize * self.segments.len()..];
                self.get(axis, item).iter().for_each(|entry| row[entry.cell as usize] += entry.count);
            }
            margins
        };
        let sources = sum_axis(0);
        let targets = if self.degrees.len() == 1 { sources.clone() } else { sum_axis(1) };
        [sources, targets]
    }

    /// The length in nats of a code for the events' ends, given each segment's node frequencies.
    pub fn compute_code_length(&self, data: &IndexedEvents) -> f64 {
        let compute_term = |count: f64| if count > 0.0 { count * libm::log(count) } else { 0.0 };
        let totals = self.compute_margins(&data.create_null_grid().partitions);
        let compute_axis_length = |(degrees, totals): (&JaggedArray<Entry>, &Vec<u32>)| {
            totals.iter().map(|&total| compute_term(total.into())).sum::<f64>()
                - degrees.values.iter().map(|entry| compute_term(entry.count.into())).sum::<f64>()
        };
        self.degrees.iter().zip(&totals).map(compute_axis_length).sum()
    }
}
