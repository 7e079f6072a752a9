//! The robust criterion: a Poisson block model on [`EffectiveCounts`], conditional on each node's activity in time.
//!
//! `statistics` holds what the cost needs of a grid, `scaling` fits the expected counts to it, and `evidence` compares
//! observed with expected counts. `moves`, `merger` and `cuts` hold those expected counts fixed to propose changes.

mod cuts;
mod evidence;
mod merger;
mod moves;
mod scaling;
mod segments;
mod statistics;

use std::sync::Arc;

pub use merger::RobustMerger;
use moves::RobustMover;
pub use segments::SegmentDegrees;
pub use statistics::RobustStatistics;
use statistics::{Parameters, SelfPairs};

use super::indexed::IndexedEvents;
use super::merges::Merger;
use super::objective::{NodeMover, Objective, Recut};
use super::state::SearchState;
use super::{Axis, ContingencyTensor, Partition};
use crate::accumulator::Entry;
use crate::events::{EffectiveCounts, Events};
use crate::jagged::JaggedArray;
use crate::math::random::Random;

/// The maximum number of clusters on a node axis. The cost of a grid takes time in proportion to its cells.
const MAX_CLUSTERS: usize = 256;
/// The minimum gain over one cell, in nats: a Bayes factor of 150. The dispersions are estimates, so a tie is not enough.
const MIN_GAIN: f64 = 5.0;

pub struct RobustObjective {
    data: IndexedEvents,
    /// The candidate cuts, and the starts of the bins within which node activity is constant.
    cut_candidates: Vec<u32>,
    bin_starts: Vec<u32>,
    /// Each item's counts by bin.
    bin_degrees: Arc<SegmentDegrees>,
    /// The two items of each node that is on both axes, and d_out × d_in for each bin in which it is both.
    self_pair_items: Vec<[u32; 2]>,
    self_pair_products: JaggedArray<(u32, f32)>,
    parameters: Parameters,
    null_cost: f64,
}

impl RobustObjective {
    pub fn new(events: Arc<Events>, effective: Arc<EffectiveCounts>, is_shared: bool) -> Self {
        let is_conditional = !events.clock().is_periodic();
        let cut_candidates = if is_conditional {
            effective.bin_starts.clone()
        } else {
            events.split_evenly(&effective.contacts, 2 * effective.bin_starts.len())
        };
        let bin_starts = if is_conditional { effective.bin_starts.clone() } else { vec![0] };
        let (dispersion, data) = (effective.dispersion, IndexedEvents::new(events, Some(effective), is_shared));
        let bin_degrees = Arc::new(SegmentDegrees::new(&data, &bin_starts, &[0]));
        let (self_pair_items, self_pair_products) = list_self_pairs(&data, &bin_degrees, bin_starts.len());
        let event_count = f64::from(data.total) / dispersion.within_pairs;
        let cut_cost = libm::log(event_count.max(cut_candidates.len() as f64).max(2.0));
        let parameters = Parameters { dispersion, is_conditional, cut_cost, null_evidence: 0.0 };
        let null_cost = bin_degrees.compute_code_length(&data) / dispersion.between_pairs;
        let mut objective = Self {
            data,
            cut_candidates,
            bin_starts,
            bin_degrees,
            self_pair_items,
            self_pair_products,
            parameters,
            null_cost,
        };
        let mut null_state = SearchState::new(objective.data.create_null_grid());
        objective.parameters.null_evidence = objective.compute_statistics(&mut null_state).compute_gain();
        objective
    }

    /// The statistics of the state's grid.
    pub fn compute_statistics(&self, state: &mut SearchState) -> RobustStatistics {
        let (tensor, degrees) = (state.compute_tensor(&self.data), self.get_segment_degrees(state));
        let statistics = self.assemble_statistics(tensor, &degrees, &state.grid().partitions);
        state.work += degrees.count() as u64 + statistics.estimate_work();
        statistics
    }

    fn get_segment_degrees(&self, state: &mut SearchState) -> Arc<SegmentDegrees> {
        if state.grid().starts.len() == 1 {
            return self.bin_degrees.clone();
        }
        state.segment_degrees.clone().unwrap_or_else(|| {
            state.work += 3 * self.data.events.contacts().len() as u64;
            let degrees = Arc::new(SegmentDegrees::new(&self.data, &self.bin_starts, &state.grid().starts));
            state.segment_degrees.insert(degrees).clone()
        })
    }

    fn assemble_statistics(
        &self,
        tensor: ContingencyTensor,
        degrees: &SegmentDegrees,
        partitions: &[Partition; 2],
    ) -> RobustStatistics {
        RobustStatistics {
            parameters: self.parameters,
            is_shared: self.data.kind.is_shared,
            tensor,
            segments: degrees.segments.clone(),
            margins: degrees.compute_margins(partitions),
            self_pairs: self.sum_self_pairs(partitions),
        }
    }

    fn sum_self_pairs(&self, partitions: &[Partition; 2]) -> Vec<SelfPairs> {
        let column_count = partitions[1].cluster_count;
        let (mut indices, mut sums) = (vec![None; partitions[0].cluster_count * column_count], Vec::new());
        for (node, items) in self.self_pair_items.iter().enumerate() {
            let block = [0, 1].map(|axis| partitions[axis].labels[items[axis] as usize]);
            let index = *indices[block[0] as usize * column_count + block[1] as usize].get_or_insert_with(|| {
                sums.push(SelfPairs { block, products: vec![0.0; self.bin_starts.len()] });
                sums.len() - 1
            });
            let products = &mut sums[index].products;
            self.self_pair_products.of(node).iter().for_each(|&(bin, product)| products[bin as usize] += product);
        }
        sums
    }
}

fn list_self_pairs(
    data: &IndexedEvents,
    degrees: &SegmentDegrees,
    bin_count: usize,
) -> (Vec<[u32; 2]>, JaggedArray<(u32, f32)>) {
    let (mut items, mut products, mut received) = (Vec::new(), JaggedArray::with_capacity(0), vec![0; bin_count]);
    for (source, node) in data.nodes[0].iter().enumerate() {
        let Ok(target) = data.nodes[1].binary_search(node) else { continue };
        received.fill(0);
        degrees.get(1, target).iter().for_each(|entry| received[entry.cell as usize] = entry.count);
        let multiply = |&Entry { cell, count }: &Entry| (cell, count as f32 * received[cell as usize] as f32);
        products.push(degrees.get(0, source).iter().map(multiply).filter(|&(_, product)| product > 0.0));
        items.push([source as u32, target as u32]);
    }
    (items, products)
}

impl Objective for RobustObjective {
    fn data(&self) -> &IndexedEvents {
        &self.data
    }

    fn count_unit(&self) -> f64 {
        self.parameters.dispersion.between_pairs
    }

    fn max_cluster_count(&self) -> usize {
        MAX_CLUSTERS
    }

    fn null_cost(&self) -> f64 {
        self.null_cost
    }

    fn compute_cost(&self, state: &mut SearchState) -> f64 {
        self.null_cost - self.compute_statistics(state).compute_gain()
    }

    fn is_significant(&self, _state: &SearchState, cost: f64) -> bool {
        self.null_cost - cost > MIN_GAIN
    }

    fn move_nodes(
        &self,
        state: &mut SearchState,
        axis: Axis,
        partition: Partition,
        task: &mut dyn FnMut(&mut dyn NodeMover),
    ) -> Partition {
        let mut mover = RobustMover::new(self, state, axis, partition);
        task(&mut mover);
        state.work += mover.work;
        mover.into_partition()
    }

    fn create_merger(&self, state: &mut SearchState, open_axes: [bool; 3]) -> Box<dyn Merger + '_> {
        Box::new(RobustMerger::new(&self.compute_statistics(state), self.data.is_circular(), open_axes))
    }

    fn optimize_cuts(&self, state: &mut SearchState, recut: Option<Recut>, random: &mut Random) -> Vec<u32> {
        if state.grid().shape()[..2] == [1, 1] {
            return vec![0];
        }
        self.find_cuts(state, recut, random)
    }
}
