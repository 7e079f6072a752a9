//! The MODL criterion of Guigourès, Boullé and Rossi, with exact incremental costs for every operation.

mod criterion;
mod cuts;
mod merger;
mod moves;
mod quasi_independence;
mod table;

pub use criterion::{CostTerms, ModlCriterion, compute_ln_partition_count};
use cuts::Timeline;
pub use merger::ModlMerger;
use moves::{ModlMover, Profiles};
use quasi_independence::QuasiIndependenceModel;

use super::grid::MAX_CLUSTERS;
use super::indexed::IndexedEvents;
use super::merges::Merger;
use super::objective::{NodeMover, Objective, Recut};
use super::state::SearchState;
use super::{Axis, ContingencyTensor, Grid, Partition};
use crate::math::random::Random;

pub struct ModlObjective {
    data: IndexedEvents,
    pub criterion: ModlCriterion,
    constant_cost: f64,
    null_cost: f64,
    /// Present if self-links are rarer than independence predicts.
    quasi_independence: Option<QuasiIndependenceModel>,
}

impl ModlObjective {
    pub fn new(data: IndexedEvents) -> Self {
        let criterion = ModlCriterion::new(data.total, data.nodes.each_ref().map(Vec::len), data.is_undirected());
        let constant_cost = criterion.compute_constant_cost(&data.degrees);
        let mut null_tensor = data.create_zero_tensor(&data.create_null_grid().partitions, 1);
        null_tensor.add([0; 3], data.total);
        let null_cost = constant_cost + criterion.compute_variable_cost(&null_tensor);
        Self { quasi_independence: QuasiIndependenceModel::fit(&data), data, criterion, constant_cost, null_cost }
    }

    pub fn compute_tensor_cost(&self, tensor: &ContingencyTensor) -> f64 {
        self.constant_cost + self.criterion.compute_variable_cost(tensor)
    }

    pub fn compute_terms(&self, grid: &Grid) -> CostTerms {
        self.criterion.compute_terms(&self.data.compute_tensor(grid), &self.data.degrees)
    }

    /// Runs `task` on a mover of one axis' items, and returns their partition and the change in cost.
    pub fn run_mover(
        &self,
        state: &mut SearchState,
        axis: Axis,
        partition: Partition,
        task: &mut dyn FnMut(&mut dyn NodeMover),
    ) -> (Partition, f64) {
        let (links, shape) = (state.get_links(&self.data), state.grid().shape());
        let fixed_profiles = (!self.data.is_undirected()).then(|| state.get_profiles(&self.data, axis));
        let profiles = match &fixed_profiles {
            Some(profiles) => Profiles::Fixed { profiles, cell_count: shape[1 - axis.index()] * shape[2] },
            None => Profiles::Dynamic { links: &links.0[0], interval_count: shape[2] },
        };
        let mut mover = ModlMover::new(&self.criterion, &self.data.degrees[axis.index()], partition, profiles);
        task(&mut mover);
        state.work += mover.work;
        (mover.partition, mover.cost_change)
    }
}

impl Objective for ModlObjective {
    fn data(&self) -> &IndexedEvents {
        &self.data
    }

    fn count_unit(&self) -> f64 {
        1.0
    }

    fn max_cluster_count(&self) -> usize {
        MAX_CLUSTERS
    }

    fn null_cost(&self) -> f64 {
        self.null_cost
    }

    fn compute_cost(&self, state: &mut SearchState) -> f64 {
        self.compute_tensor_cost(&state.compute_tensor(&self.data))
    }

    fn is_significant(&self, state: &SearchState, cost: f64) -> bool {
        self.quasi_independence.as_ref().is_none_or(|model| {
            let tensor = state.clone().compute_tensor(&self.data);
            model.is_rejected_by(&self.criterion, state.grid(), &tensor, self.null_cost - cost)
        })
    }

    fn move_nodes(
        &self,
        state: &mut SearchState,
        axis: Axis,
        partition: Partition,
        task: &mut dyn FnMut(&mut dyn NodeMover),
    ) -> Partition {
        self.run_mover(state, axis, partition, task).0
    }

    fn create_merger(&self, state: &mut SearchState, open_axes: [bool; 3]) -> Box<dyn Merger + '_> {
        Box::new(ModlMerger::new(&self.criterion, state.compute_tensor(&self.data), self.data.is_circular(), open_axes))
    }

    fn optimize_cuts(&self, state: &mut SearchState, recut: Option<Recut>, random: &mut Random) -> Vec<u32> {
        let mut timeline = Timeline::new(&self.data, &self.criterion.ln_factorial, state.grid(), random);
        if let Some(Recut { penalty_factor, extra_candidates }) = recut {
            let [sources, targets, intervals] = state.grid().shape();
            let compute_cost = |intervals| self.criterion.compute_shape_cost([sources, targets, intervals]);
            let penalty = penalty_factor * (compute_cost(intervals + 1) - compute_cost(intervals));
            timeline.recut(penalty, extra_candidates, random);
        }
        timeline.shift_cuts();
        state.work += timeline.work;
        timeline.to_starts()
    }
}
