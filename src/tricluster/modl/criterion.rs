//! The MODL criterion: the length in nats of a code for the grid, and for the events given the grid.
//!
//! ```text
//!   ln|S| + ln|D| + ln m + ln m! − Σ_s ln δ_s! − Σ_d ln δ_d!         constant
//! + ln B(|S|,k_S) + ln B(|D|,k_D) + ln C(m + G − 1, G − 1)           shape, with G cells
//! + Σ_i [ln C(μ_i + n_i − 1, n_i − 1) + ln μ_i!]                     each source cluster, and each target cluster
//! + Σ_l ln μ_l!                                                      each interval
//! − Σ_ijl ln μ_ijl!                                                  each cell
//! ```
//!
//! Undirected events have one node axis, whose μ and δ count event ends. Their cells are unordered pairs of clusters,
//! and each event between two different clusters adds ln 2, for which of its ends is which.

use std::f64::consts::LN_2;
use std::sync::OnceLock;

use serde::Serialize;

use crate::math::LnFactorials;
use crate::tricluster::grid::MAX_CLUSTERS;
use crate::tricluster::{Axis, ContingencyTensor};

/// The MODL cost, by what each part of the code encodes. The first three describe the model, and the rest the events.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct CostTerms {
    /// How many clusters and intervals there are, and who is in which cluster.
    pub groups: f64,
    /// How many events each cell has.
    pub counts: f64,
    /// How many of its cluster's events each node has.
    pub degrees: f64,
    /// Which cell each event is in.
    pub cells: f64,
    /// Which nodes of those clusters it joins.
    pub nodes: f64,
    /// Its rank within its interval.
    pub order: f64,
}

pub struct ModlCriterion {
    pub ln_factorial: LnFactorials,
    event_count: u32,
    item_counts: [usize; 2],
    is_undirected: bool,
    /// ln B(n, k) by axis and k, computed on first use.
    partition_costs: [Vec<OnceLock<f64>>; 2],
}

impl ModlCriterion {
    pub fn new(event_count: u32, item_counts: [usize; 2], is_undirected: bool) -> Self {
        let max_count = (u64::from(event_count) << u8::from(is_undirected)) + item_counts[0].max(item_counts[1]) as u64;
        let partition_costs = item_counts.map(|count| vec![OnceLock::new(); count.min(MAX_CLUSTERS) + 1]);
        Self { ln_factorial: LnFactorials::up_to(max_count), event_count, item_counts, is_undirected, partition_costs }
    }

    pub fn for_tensor(tensor: &ContingencyTensor) -> Self {
        let items = [0, 1].map(|axis| tensor.sizes[axis].iter().sum::<u32>() as usize);
        Self::new(tensor.compute_margins()[2].iter().sum(), items, tensor.is_undirected)
    }

    fn node_axes(&self) -> &'static [Axis] {
        Axis::list_node_axes(self.is_undirected)
    }

    /// The terms that no grid changes.
    pub fn compute_constant_cost(&self, degrees: &[Vec<u32>; 2]) -> f64 {
        let per_axis = self.node_axes().iter().map(|axis| {
            let degrees = &degrees[axis.index()];
            libm::log(degrees.len() as f64) - degrees.iter().map(|&degree| self.ln_factorial.of(degree)).sum::<f64>()
        });
        libm::log(self.event_count.into()) + self.ln_factorial.of(self.event_count) + per_axis.sum::<f64>()
    }

    /// The number of cells, G.
    pub fn count_cells(&self, shape: [usize; 3]) -> u64 {
        let [sources, targets, intervals] = shape.map(|clusters| clusters as u64);
        intervals * if self.is_undirected { sources * (sources + 1) / 2 } else { sources * targets }
    }

    /// The code for which node is in which cluster.
    pub fn compute_partition_cost(&self, shape: [usize; 3]) -> f64 {
        let per_axis = self.node_axes().iter().map(|axis| {
            let (items, clusters) = (self.item_counts[axis.index()], shape[axis.index()]);
            let compute = || compute_ln_partition_count(items, clusters);
            self.partition_costs[axis.index()].get(clusters).map_or_else(compute, |cached| *cached.get_or_init(compute))
        });
        per_axis.sum()
    }

    /// The terms that depend on the numbers of clusters alone.
    pub fn compute_shape_cost(&self, shape: [usize; 3]) -> f64 {
        let (events, separator_count, table) =
            (u64::from(self.event_count), self.count_cells(shape) - 1, &self.ln_factorial);
        self.compute_partition_cost(shape) + table.of_large(events + separator_count)
            - table.of_large(separator_count)
            - table.of_large(events)
    }

    /// The terms of one node cluster with `size` nodes and `mass` events.
    #[inline]
    pub fn compute_cluster_cost(&self, mass: u32, size: u32) -> f64 {
        if size == 0 { 0.0 } else { self.ln_factorial.of(mass + size - 1) - self.ln_factorial.of(size - 1) }
    }

    /// The cost of a tensor, less the constant.
    pub fn compute_variable_cost(&self, tensor: &ContingencyTensor) -> f64 {
        let margins = tensor.compute_margins();
        let mut cost =
            self.compute_shape_cost(tensor.shape) + margins[2].iter().map(|&n| self.ln_factorial.of(n)).sum::<f64>();
        for axis in self.node_axes() {
            let clusters = margins[axis.index()].iter().zip(&tensor.sizes[axis.index()]);
            cost += clusters.map(|(&mass, &size)| self.compute_cluster_cost(mass, size)).sum::<f64>();
        }
        for (row, counts) in tensor.counts.chunks_exact(tensor.shape[1]).enumerate() {
            let counts = if self.is_undirected { &counts[row % tensor.shape[0]..] } else { counts };
            cost -= counts.iter().map(|&count| self.ln_factorial.of(count)).sum::<f64>();
            if self.is_undirected {
                cost += LN_2 * f64::from(counts[1..].iter().sum::<u32>());
            }
        }
        cost
    }

    /// The constant and the variable cost, by term.
    pub fn compute_terms(&self, tensor: &ContingencyTensor, degrees: &[Vec<u32>; 2]) -> CostTerms {
        let sum_ln_factorials = |counts: &[u32]| counts.iter().map(|&count| self.ln_factorial.of(count)).sum::<f64>();
        let (margins, partitions) = (tensor.compute_margins(), self.compute_partition_cost(tensor.shape));
        let cell = |([i, j, _], count): ([usize; 3], u32)| {
            self.ln_factorial.of(count) - if self.is_undirected && i != j { LN_2 * f64::from(count) } else { 0.0 }
        };
        let mut terms = CostTerms {
            groups: libm::log(self.event_count.into()) + partitions,
            counts: self.compute_shape_cost(tensor.shape) - partitions,
            degrees: 0.0,
            cells: self.ln_factorial.of(self.event_count) - tensor.cells().map(cell).sum::<f64>(),
            nodes: 0.0,
            order: sum_ln_factorials(&margins[2]),
        };
        for axis in self.node_axes().iter().map(|axis| axis.index()) {
            let clusters = margins[axis]
                .iter()
                .zip(&tensor.sizes[axis])
                .map(|(&mass, &size)| self.compute_cluster_cost(mass, size));
            terms.groups += libm::log(self.item_counts[axis] as f64);
            terms.degrees += clusters.sum::<f64>() - sum_ln_factorials(&margins[axis]);
            terms.nodes += sum_ln_factorials(&margins[axis]) - sum_ln_factorials(&degrees[axis]);
        }
        terms
    }
}

/// ln B(n, k): the partitions of n items into at most k groups.
///
/// Summing the Stirling numbers' explicit form gives B(n,k) = Σ_j jⁿ/j! · Σ_{i ≤ k−j} (−1)ⁱ/i!. The inner sums are
/// never negative, so nothing cancels, and the work does not grow with n.
pub fn compute_ln_partition_count(n: usize, k: usize) -> f64 {
    let power = |j: usize| n as f64 * libm::log(j as f64) - libm::lgamma(j as f64 + 1.0);
    let powers: Vec<f64> = (1..=k).rev().map(power).collect();
    let largest = powers.iter().copied().fold(f64::MIN, f64::max);
    let (mut sum, mut inner, mut term) = (0.0, 0.0, 1.0);
    for (i, power) in powers.iter().enumerate() {
        inner += term;
        term /= -(i as f64 + 1.0);
        sum += inner * libm::exp(power - largest);
    }
    largest + libm::log(sum)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn partitions_agree_with_the_stirling_recurrence() {
        let mut stirling = vec![1.0];
        for n in 1..=60 {
            stirling.push(0.0);
            for k in (1..=n).rev() {
                stirling[k] = k as f64 * stirling[k] + stirling[k - 1];
            }
            stirling[0] = 0.0;
            for k in 1..=n {
                let expected = libm::log(stirling[..=k].iter().sum());
                assert!((compute_ln_partition_count(n, k) - expected).abs() < 1e-11, "B({n},{k})");
            }
        }
    }
}
