//! What the search needs of a criterion.

use super::indexed::IndexedEvents;
use super::merges::Merger;
use super::state::SearchState;
use super::{Axis, Partition};
use crate::math::random::Random;

/// A smaller difference between two costs, in nats, is rounding error.
pub const COST_TOLERANCE: f64 = 1e-7;

/// A criterion on one set of events. [`Objective::compute_cost`] alone decides which grid the search keeps, so the
/// other operations may use approximations.
pub trait Objective: Send + Sync {
    fn data(&self) -> &IndexedEvents;

    /// The count in [`Objective::data`] that carries the evidence of one independent event.
    fn count_unit(&self) -> f64;

    /// The maximum number of clusters on a node axis.
    fn max_cluster_count(&self) -> usize;

    /// The cost of the one-cell grid, in nats.
    fn null_cost(&self) -> f64;

    /// The cost of the state's grid, in nats.
    fn compute_cost(&self, state: &mut SearchState) -> f64;

    /// Whether the state's grid, whose `cost` is below the null cost, shows more than chance does.
    fn is_significant(&self, state: &SearchState, cost: f64) -> bool;

    /// Runs `task` on a mover of one axis' items, which start in `partition`.
    fn move_nodes(
        &self,
        state: &mut SearchState,
        axis: Axis,
        partition: Partition,
        task: &mut dyn FnMut(&mut dyn NodeMover),
    ) -> Partition;

    /// A merger of the state's clusters and intervals on the `open_axes`.
    fn create_merger(&self, state: &mut SearchState, open_axes: [bool; 3]) -> Box<dyn Merger + '_>;

    /// The intervals' starts after an optional `recut`, with each cut then shifted to its best nearby time.
    fn optimize_cuts(&self, state: &mut SearchState, recut: Option<Recut>, random: &mut Random) -> Vec<u32>;
}

/// A new choice of all the cuts.
#[derive(Clone, Copy)]
pub struct Recut<'a> {
    /// The cost of an interval, as a multiple of its cost under the criterion.
    pub penalty_factor: f64,
    /// Time indices to consider beside the criterion's own candidates.
    pub extra_candidates: &'a [u32],
}

/// Moves the items of one node axis between its clusters. No cluster becomes empty.
pub trait NodeMover {
    /// Moves each item to its best cluster, and returns the number that moved.
    ///
    /// With `temperature` above zero, an item takes a cluster with probability proportional to
    /// exp(−cost / (temperature √degree)). Costs vary as that root does, so items of any degree are perturbed alike.
    fn sweep(&mut self, temperature: f64, random: &mut Random) -> usize;

    /// Moves each item of cluster `c` to `siblings[c]` if that is better, and returns the number that moved.
    fn sweep_siblings(&mut self, siblings: &[u32]) -> usize;

    /// The mean cost of moving `item` to another cluster, at a fixed shape.
    fn compute_mean_exit_cost(&mut self, item: usize) -> f64;
}
