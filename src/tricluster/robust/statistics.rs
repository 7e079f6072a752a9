//! The sufficient statistics of a grid under the robust criterion, and its gain.
//!
//! ```text
//! gain = Σ_rb d_rb ln α_rb + Σ_rs [F(z_rs, e_rs) + z_rs − e_rs]     groups: the block rates, integrated out
//!      + Σ_l ln mean_π Π_rs (1 − π + π exp F(z_rsl, e_rsl))         periods: each cell departs from its block, or not
//!      − Σ_axes ln B(n, k) − (k_T − 1) ln m                         the code for the partitions and the cuts
//! ```
//!
//! less the same for the one-cell grid. z is an effective count over its dispersion, d its margin for a cluster and a
//! bin, e and α come from `scaling`, and F from `evidence`. One interval has no term for periods.

use serde::{Deserialize, Serialize};

use super::scaling::{ExpectedCounts, SCALING_ITERATIONS};
use super::segments::Segment;
use crate::events::Dispersion;
use crate::tricluster::modl::compute_ln_partition_count;
use crate::tricluster::{Axis, ContingencyTensor};

/// What the criterion takes from the events, for any grid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameters {
    pub dispersion: Dispersion,
    /// Whether periods are conditional on the clusters' activity. On periodic time, activity is itself the finding.
    pub is_conditional: bool,
    /// The cost of stating one cut, in nats.
    pub cut_cost: f64,
    /// The evidence for the one-cell grid, from which gains are measured.
    pub null_evidence: f64,
}

/// The part of a block's expected count that would come from self-links, which the criterion leaves out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SelfPairs {
    pub block: [u32; 2],
    /// By bin: Σ d_out d_in over the nodes that are in both of the block's clusters.
    pub products: Vec<f32>,
}

/// All that the robust criterion needs to give the cost of a grid, and of any coarser one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RobustStatistics {
    pub(super) parameters: Parameters,
    pub(super) is_shared: bool,
    /// Effective counts.
    pub(super) tensor: ContingencyTensor,
    pub(super) segments: Vec<Segment>,
    /// For each node axis, the effective counts by cluster and then segment. Undirected events count both ends.
    pub(super) margins: [Vec<u32>; 2],
    pub(super) self_pairs: Vec<SelfPairs>,
}

impl RobustStatistics {
    pub(super) fn bin_count(&self) -> usize {
        self.segments.last().map_or(0, |last| last.bin as usize + 1)
    }

    /// The null cost less the cost, in nats.
    pub(crate) fn compute_gain(&self) -> f64 {
        ExpectedCounts::fit(self).evidence - self.compute_shape_cost(self.tensor.shape) - self.parameters.null_evidence
    }

    /// The length of the code for the partitions and the cuts.
    pub(super) fn compute_shape_cost(&self, shape: [usize; 3]) -> f64 {
        let axes = Axis::list_node_axes(self.is_shared).iter().map(|axis| axis.index());
        let partitions = axes.map(|axis| compute_ln_partition_count(self.count_items(axis), shape[axis]));
        partitions.sum::<f64>() + (shape[2] - 1) as f64 * self.parameters.cut_cost
    }

    pub(super) fn count_items(&self, axis: usize) -> usize {
        self.tensor.sizes[axis].iter().sum::<u32>() as usize
    }

    /// The effective counts, in independent events.
    pub(crate) fn compute_independent_counts(&self) -> ContingencyTensor<f64> {
        let mut tensor = self.tensor.to_f64();
        tensor.counts.iter_mut().for_each(|count| *count /= self.parameters.dispersion.between_pairs);
        tensor
    }

    /// The work of fitting the expected counts.
    pub(super) fn estimate_work(&self) -> u64 {
        let [rows, columns, intervals] = self.tensor.shape;
        let strata = self.bin_count().max(8) + if intervals > 1 { self.segments.len() } else { 0 };
        4000 + ((rows + 2) * (columns + 2) * (SCALING_ITERATIONS * strata / 2 + 10 * intervals)) as u64
    }

    /// The statistics of the grid in which index `c` of each axis becomes `mapping[axis][c]`.
    pub(crate) fn coarsen(&self, mapping: &[Vec<u32>; 3]) -> Self {
        let (tensor, mut segments) = (self.tensor.coarsen(mapping), Vec::new());
        let find_segment = |&Segment { bin, interval }: &Segment| {
            let segment = Segment { bin, interval: mapping[2][interval as usize] };
            segments.iter().rposition(|&other| other == segment).unwrap_or_else(|| {
                segments.push(segment);
                segments.len() - 1
            })
        };
        let segment_mapping: Vec<usize> = self.segments.iter().map(find_segment).collect();
        let margins = [0, 1].map(|axis| {
            let mut margins = vec![0; tensor.shape[axis] * segments.len()];
            for (row, &cluster) in self.margins[axis].chunks_exact(self.segments.len()).zip(&mapping[axis]) {
                for (count, segment) in row.iter().zip(&segment_mapping) {
                    margins[cluster as usize * segments.len() + segment] += count;
                }
            }
            margins
        });
        let (mut indices, mut self_pairs) = (vec![None::<usize>; tensor.strides()[2]], Vec::<SelfPairs>::new());
        for SelfPairs { block, products } in &self.self_pairs {
            let block = [0, 1].map(|axis| mapping[axis][block[axis] as usize]);
            match &mut indices[block[0] as usize * tensor.shape[1] + block[1] as usize] {
                Some(index) => {
                    self_pairs[*index].products.iter_mut().zip(products).for_each(|(sum, term)| *sum += term)
                }
                index => {
                    *index = Some(self_pairs.len());
                    self_pairs.push(SelfPairs { block, products: products.clone() });
                }
            }
        }
        Self { tensor, segments, margins, self_pairs, ..*self }
    }

    /// Whether these statistics, read from a file, are well formed and belong to a model with this tensor of events.
    pub(crate) fn is_consistent_with(&self, events: &ContingencyTensor, is_shared: bool) -> bool {
        let (Self { parameters, tensor, segments, margins, self_pairs, .. }, shape) = (self, events.shape);
        let is_summable = |counts: &[u32]| counts.iter().map(|&count| u64::from(count)).sum::<u64>() <= u32::MAX.into();
        let is_valid = |SelfPairs { block, products }: &SelfPairs| {
            (0..2).all(|axis| (block[axis] as usize) < shape[axis])
                && products.len() == self.bin_count()
                && products.iter().all(|product| (0.0..1e20).contains(product))
        };
        (tensor.shape, &tensor.sizes, tensor.is_undirected) == (shape, &events.sizes, events.is_undirected)
            && self.is_shared == is_shared
            && tensor.counts.len() == events.counts.len()
            && is_summable(&tensor.counts)
            && (1..=segments.len()).contains(&self.bin_count())
            && segments.is_sorted_by_key(|segment| segment.bin)
            && segments.iter().all(|segment| (segment.interval as usize) < shape[2])
            && (0..2).all(|axis| margins[axis].len() == shape[axis] * segments.len() && is_summable(&margins[axis]))
            && self_pairs.iter().all(is_valid)
            && parameters.dispersion.between_pairs.min(parameters.dispersion.within_pairs) >= 1.0
    }
}
