//! The table of counts that a grid gives.

use std::iter::Sum;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// A count of events, or a sum of weights.
pub trait Amount: Copy + Default + PartialOrd + AddAssign + Sum + Into<f64> {}
impl Amount for u32 {}
impl Amount for f64 {}

/// Events, or their weights, by source cluster, target cluster and interval.
///
/// For undirected events it is symmetric: the events between two clusters are on both sides of the diagonal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContingencyTensor<T = u32> {
    pub shape: [usize; 3],
    /// By interval, then source cluster, then target cluster.
    pub counts: Vec<T>,
    /// The number of nodes in each source cluster, and in each target cluster.
    pub sizes: [Vec<u32>; 2],
    pub is_undirected: bool,
}

impl<T: Amount> ContingencyTensor<T> {
    pub(super) fn zeros(sizes: [Vec<u32>; 2], interval_count: usize, is_undirected: bool) -> Self {
        let shape = [sizes[0].len(), sizes[1].len(), interval_count];
        Self { shape, counts: vec![T::default(); shape.iter().product()], sizes, is_undirected }
    }

    /// The distance in `counts` between neighbours on each axis.
    pub(super) fn strides(&self) -> [usize; 3] {
        [self.shape[1], 1, self.shape[0] * self.shape[1]]
    }

    #[inline]
    pub(super) fn flatten_index(&self, [i, j, l]: [usize; 3]) -> usize {
        (l * self.shape[0] + i) * self.shape[1] + j
    }

    /// The value of a source cluster, a target cluster and an interval.
    #[inline]
    pub fn get(&self, cell: [usize; 3]) -> T {
        self.counts[self.flatten_index(cell)]
    }

    #[inline]
    pub(super) fn add(&mut self, [i, j, l]: [usize; 3], count: T) {
        let (index, transposed_index) = (self.flatten_index([i, j, l]), self.flatten_index([j, i, l]));
        self.counts[index] += count;
        if self.is_undirected && i != j {
            self.counts[transposed_index] += count;
        }
    }

    /// The non-zero cells. Each undirected cell comes once, with its lower cluster first.
    pub fn cells(&self) -> impl Iterator<Item = ([usize; 3], T)> {
        self.counts.chunks_exact(self.shape[1]).enumerate().flat_map(|(row, counts)| {
            let (l, i) = (row / self.shape[0], row % self.shape[0]);
            let columns = counts.iter().enumerate().skip(if self.is_undirected { i } else { 0 });
            columns.filter(|(_, count)| **count > T::default()).map(move |(j, &count)| ([i, j, l], count))
        })
    }

    /// The values by source cluster, then target cluster.
    pub fn sum_over_time(&self) -> Vec<T> {
        let mut sums = vec![T::default(); self.strides()[2]];
        for slice in self.counts.chunks_exact(sums.len()) {
            sums.iter_mut().zip(slice).for_each(|(sum, &count)| *sum += count);
        }
        sums
    }

    /// The total of each cluster and interval. For undirected events, a cluster counts event ends.
    pub fn compute_margins(&self) -> [Vec<T>; 3] {
        let [mut sources, mut targets, mut intervals] = self.shape.map(|length| vec![T::default(); length]);
        for (slice, interval) in self.counts.chunks_exact(self.strides()[2]).zip(&mut intervals) {
            for (i, row) in slice.chunks_exact(self.shape[1]).enumerate() {
                targets.iter_mut().zip(row).for_each(|(target, &count)| *target += count);
                let row_total = row.iter().copied().sum();
                sources[i] += row_total;
                if self.is_undirected {
                    sources[i] += row[i];
                    *interval += row[i..].iter().copied().sum();
                } else {
                    *interval += row_total;
                }
            }
        }
        [sources.clone(), if self.is_undirected { sources } else { targets }, intervals]
    }

    /// The tensor in which index `c` of each axis becomes `mapping[axis][c]`.
    pub(super) fn coarsen(&self, mapping: &[Vec<u32>; 3]) -> Self {
        let count_clusters = |axis: usize| mapping[axis].iter().max().map_or(0, |&last| last as usize + 1);
        let sizes = [0, 1].map(|axis| {
            let mut sizes = vec![0; count_clusters(axis)];
            self.sizes[axis].iter().zip(&mapping[axis]).for_each(|(size, &cluster)| sizes[cluster as usize] += size);
            sizes
        });
        let mut coarse = Self::zeros(sizes, count_clusters(2), self.is_undirected);
        for (cell, count) in self.cells() {
            coarse.add([0, 1, 2].map(|axis| mapping[axis][cell[axis]] as usize), count);
        }
        coarse
    }

    pub(super) fn to_f64(&self) -> ContingencyTensor<f64> {
        let counts = self.counts.iter().map(|&count| count.into()).collect();
        ContingencyTensor { shape: self.shape, counts, sizes: self.sizes.clone(), is_undirected: self.is_undirected }
    }
}
