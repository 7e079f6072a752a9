//! Greedy merging of clusters and of adjacent intervals, under either criterion.

use serde::{Deserialize, Serialize};

use super::Axis;

/// One cluster or interval joins another, which keeps its index.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Merge {
    /// With a shared partition, a merge of sources is a merge of targets too.
    pub axis: Axis,
    pub into: usize,
    pub from: usize,
    /// What it adds to the cost.
    pub cost: f64,
}

/// A grid's cells, merged in place.
pub trait Merger {
    /// The numbers of clusters and intervals that remain.
    fn shape(&self) -> [usize; 3];

    /// The cheapest merge on any of the `axes` that is open.
    fn find_cheapest(&mut self, axes: [bool; 3]) -> Option<Merge>;

    fn apply(&mut self, merge: Merge);

    /// Approximately, the number of table entries read so far.
    fn work(&self) -> u64;
}

/// The index of each cluster and interval after `merges`. The survivors are numbered from zero, in their order.
pub fn compute_mapping(shape: [usize; 3], is_shared: bool, merges: &[Merge]) -> [Vec<u32>; 3] {
    Axis::ALL.map(|axis| {
        let axis = if is_shared && axis == Axis::Target { Axis::Source } else { axis };
        let mut roots: Vec<usize> = (0..shape[axis.index()]).collect();
        for merge in merges.iter().rev().filter(|merge| merge.axis == axis) {
            roots[merge.from] = roots[merge.into];
        }
        let survivors: Vec<usize> = (0..roots.len()).filter(|&cluster| roots[cluster] == cluster).collect();
        roots.iter().map(|root| survivors.partition_point(|survivor| survivor < root) as u32).collect()
    })
}

/// The starts of the intervals that survive `merges`.
pub fn filter_starts<T: Copy>(starts: &[T], merges: &[Merge]) -> Vec<T> {
    let mut starts: Vec<_> = starts.iter().copied().map(Some).collect();
    merges.iter().filter(|merge| merge.axis == Axis::Time).for_each(|merge| starts[merge.from] = None);
    starts.into_iter().flatten().collect()
}

/// The interval after `live[position]`, which on circular time may be the first.
pub fn find_next_interval(live: &[usize], position: usize, is_circular: bool) -> Option<usize> {
    live.get(position + 1).or(live.first().filter(|_| is_circular && live.len() > 1)).copied()
}
