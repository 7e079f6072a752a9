//! A candidate model: a partition of each node axis, and cuts in time.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Criterion;

/// The maximum number of clusters on a node axis. Merging stores a cost for each pair of them.
pub const MAX_CLUSTERS: usize = 2048;
/// The maximum number of intervals that a search creates. Each merge of two scans them all.
pub const MAX_INTERVALS: usize = 16_384;
/// The maximum number of cells in a table of the search.
pub const MAX_CELLS: usize = 1 << 23;

/// An axis of a grid. Arrays of two or three values are in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    Source,
    Target,
    Time,
}

impl Axis {
    pub const ALL: [Self; 3] = [Self::Source, Self::Target, Self::Time];

    pub fn index(self) -> usize {
        self as usize
    }

    /// The node axes that have a partition of their own.
    pub(super) fn list_node_axes(is_shared: bool) -> &'static [Self] {
        if is_shared { &[Self::Source] } else { &[Self::Source, Self::Target] }
    }
}

/// The cluster of each item of a node axis. No cluster is empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Partition {
    pub labels: Vec<u32>,
    pub cluster_count: usize,
}

impl Partition {
    /// Renumbers the labels from zero, in order of first appearance.
    pub fn new(labels: impl IntoIterator<Item = u32>) -> Self {
        let (mut new_labels, mut cluster_count) = (Vec::new(), 0);
        let renumber = |label: u32| {
            let label = label as usize;
            new_labels.resize(new_labels.len().max(label + 1), None);
            *new_labels[label].get_or_insert_with(|| {
                cluster_count += 1;
                cluster_count - 1
            })
        };
        let labels = labels.into_iter().map(renumber).collect();
        Self { labels, cluster_count: cluster_count as usize }
    }

    /// The number of items in each cluster.
    pub fn compute_sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.cluster_count];
        for &label in &self.labels {
            sizes[label as usize] += 1;
        }
        sizes
    }

    /// The partition in which each cluster `c` becomes `mapping[c]`.
    pub(super) fn coarsen(&self, mapping: &[u32]) -> Self {
        Self::new(self.labels.iter().map(|&label| mapping[label as usize]))
    }
}

/// The model class of a grid. It fixes the cost function, and which nodes are the items of each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct GridKind {
    pub criterion: Criterion,
    /// Whether sources and targets share one partition of all the nodes.
    pub is_shared: bool,
}

/// A candidate model: a partition of each node axis, and cuts in time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Grid {
    pub kind: GridKind,
    /// Sources, then targets. The two are equal if `kind.is_shared`.
    pub partitions: [Partition; 2],
    /// The time index at which each interval starts, ascending. The first is above zero only on circular time, where
    /// the last interval wraps around to it.
    pub starts: Vec<u32>,
}

impl Grid {
    /// The numbers of source clusters, target clusters and intervals.
    pub fn shape(&self) -> [usize; 3] {
        [self.partitions[0].cluster_count, self.partitions[1].cluster_count, self.starts.len()]
    }

    /// The clusters of a source item and a target item.
    #[inline]
    pub(super) fn find_block(&self, [source, target]: [u32; 2]) -> [u32; 2] {
        [self.partitions[0].labels[source as usize], self.partitions[1].labels[target as usize]]
    }
}

/// The time indices of one of the intervals that begin at `starts`. The second range is the part that wraps around.
pub fn get_interval_ranges(starts: &[u32], interval: usize, time_count: usize) -> [Range<usize>; 2] {
    let start = starts[interval] as usize;
    match starts.get(interval + 1) {
        Some(&end) => [start..end as usize, 0..0],
        None => [start..time_count, 0..starts[0] as usize],
    }
}
