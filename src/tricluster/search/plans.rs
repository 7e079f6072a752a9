//! The operations of each kind of round.

use rand::RngExt;

use super::operations::Operation::{
    self, Crossover, Merge, MoveNodes, RandomInit, Recut, ShiftCuts, Shrink, SpectralInit, Split, SplitInWindow,
};
use crate::math::random::{Random, weighted};
use crate::tricluster::config::{CONFIG, Perturbation};
use crate::tricluster::objective::Objective;
use crate::tricluster::{Axis, Criterion};

const RECUT: Operation = Recut { penalty_factor: 1.0 };
const NODE_AXES: [bool; 3] = [true, true, false];

pub struct Planner {
    node_axes: &'static [Axis],
    has_time: bool,
    is_robust: bool,
    /// The number of clusters on each axis of an initial grid.
    initial_cluster_count: usize,
    /// The mean number of events of a source, and of a target.
    mean_degrees: [usize; 2],
    /// The maximum number of clusters on each axis, when refitting a simplified model.
    max_shape: Option<[usize; 3]>,
}

impl Planner {
    pub fn new(objective: &dyn Objective, max_shape: Option<[usize; 3]>) -> Self {
        let data = objective.data();
        let event_count = f64::from(data.total) / objective.count_unit();
        let is_robust = data.kind.criterion == Criterion::Robust;
        let cluster_count = libm::cbrt(event_count / CONFIG.events_per_initial_cell[usize::from(is_robust)]) as usize;
        Self {
            node_axes: data.node_axes(),
            is_robust,
            has_time: data.time_count() > 1,
            initial_cluster_count: cluster_count.clamp(2, CONFIG.max_initial_clusters),
            mean_degrees: data.nodes.each_ref().map(|nodes| event_count as usize / nodes.len()),
            max_shape,
        }
    }

    /// An initial grid, sorted and merged. They differ in their intervals, because a grid with few clusters and many
    /// intervals seldom turns into one with many clusters and few intervals, or back.
    pub fn plan_initialization(&self, index: usize) -> Vec<Operation> {
        let (count, sort) = (self.initial_cluster_count, self.plan_moves().repeat(3));
        // A node cannot choose among many more clusters than it has events.
        let [sources, targets] = self.mean_degrees.map(|degree| count.min(2 + degree));
        let plan_random =
            |intervals| [vec![RandomInit { shape: [sources, targets, intervals] }], sort.clone(), vec![RECUT]].concat();
        let is_sparse = self.mean_degrees.iter().all(|&degree| degree < CONFIG.min_random_init_degree);
        let first = match (index, is_sparse) {
            (0, false) | (1, true) => plan_random(count.div_ceil(4).max(2)),
            (1, false) | (2, true) if self.has_time => plan_random(count),
            _ => [vec![SpectralInit { shape: [sources, targets] }], sort].concat(),
        };
        [first, self.plan_moves(), vec![self.create_merge([true; 3])]].concat()
    }

    /// A random grid of a random shape, for when the usual initial grids are used up.
    pub fn plan_restart(&self, random: &mut Random) -> Vec<Operation> {
        let [sources, targets] = self.mean_degrees.map(|degree| self.initial_cluster_count.min(degree));
        let shape = [sources, targets, self.initial_cluster_count].map(|count| random.random_range(1..=count + 3));
        let merge = vec![self.create_merge([true; 3])];
        [vec![RandomInit { shape }], self.plan_refinement(), merge, self.plan_refinement()].concat()
    }

    /// Splits every cluster, one axis at a time, and keeps the splits that lower the cost.
    pub fn plan_growth(&self) -> Vec<Operation> {
        let plan_axis = |&axis: &Axis| [self.plan_split(axis, 1.0), vec![create_move(axis)]].concat();
        self.finish_plan(self.node_axes.iter().flat_map(plan_axis).chain([RECUT]).collect())
    }

    /// Splits both axes before merging either. Where two communities share a cell, no split of one axis alone pays.
    /// Under the robust criterion, where two communities differ only for a time, no split pays without its cut.
    pub fn plan_joint_growth(&self, fraction: f64) -> Vec<Operation> {
        let splits = self.node_axes.iter().map(|&axis| Split { axis, fraction }).collect();
        let recut = if self.is_robust { vec![RECUT] } else { vec![] };
        self.finish_plan([splits, self.plan_moves(), recut, vec![self.create_merge(NODE_AXES)]].concat())
    }

    /// Merges more than pays, then moves items. Nodes with few events fit noise in ways that no merge undoes.
    pub fn plan_coarsening(&self, shape: [usize; 3]) -> Vec<Operation> {
        let merges =
            self.node_axes.iter().map(|&axis| create_shrink(shape, axis, CONFIG.coarsening_fraction)).collect();
        self.finish_plan([merges, self.plan_moves()].concat())
    }

    /// Intersects the grid with the crossover parent, and merges again. That keeps the good parts of both.
    pub fn plan_crossover(&self, cuts_differ: bool) -> Vec<Operation> {
        let crossovers = self.node_axes.iter().map(|&axis| Crossover { axis });
        let plan = crossovers.chain([self.create_merge(NODE_AXES)]).collect();
        self.finish_plan(if cuts_differ { [plan, self.plan_moves(), vec![RECUT]].concat() } else { plan })
    }

    /// A random perturbation, and the repairs after it.
    pub fn plan_perturbation(&self, shape: [usize; 3], random: &mut Random) -> Vec<Operation> {
        let get_weight = |&(kind, weight, _): &(Perturbation, f64, _)| {
            let is_shared_robust = self.is_robust && self.node_axes.len() == 1;
            let is_excluded =
                kind.needs_time() && !self.has_time || matches!(kind, Perturbation::SplitInWindow) && !is_shared_robust;
            if is_excluded { 0.0 } else { weight }
        };
        let weights: Vec<f64> = CONFIG.perturbations.iter().map(get_weight).collect();
        let (perturbation, _, [min_strength, max_strength]) = CONFIG.perturbations[weighted(random, &weights)];
        let strength = min_strength + (max_strength - min_strength) * random.random::<f64>();
        let axis = self.node_axes[random.random_range(0..self.node_axes.len())];
        let on_node_axes =
            |plan: &dyn Fn(Axis) -> Vec<Operation>| self.node_axes.iter().flat_map(|&axis| plan(axis)).collect();
        let (moves, splits) = (self.plan_moves(), on_node_axes(&|axis| self.plan_split(axis, 1.0)));
        let merge = self.create_merge(NODE_AXES);
        let parts: Vec<Vec<Operation>> = match perturbation {
            Perturbation::Anneal => {
                let plan_sweep = |cooling| {
                    on_node_axes(&|axis| vec![MoveNodes { axis, sweep_count: 1, temperature: strength * cooling }])
                };
                CONFIG.cooling_schedule.map(plan_sweep).into()
            }
            Perturbation::Split => vec![self.plan_split(axis, strength)],
            Perturbation::SplitBoth => return self.plan_joint_growth(strength),
            Perturbation::FewerClusters => {
                vec![on_node_axes(&|axis| vec![create_shrink(shape, axis, strength)]), vec![RECUT], splits, vec![RECUT]]
            }
            Perturbation::Recut => vec![vec![RECUT]],
            Perturbation::SplitInWindow => {
                vec![vec![SplitInWindow { fraction: strength }, RECUT], moves, vec![merge, RECUT]]
            }
            Perturbation::MoreIntervals => {
                vec![vec![Recut { penalty_factor: 1.0 - strength }], moves.clone(), vec![merge], moves, vec![RECUT]]
            }
            Perturbation::FewerIntervals => {
                let fewer = vec![create_shrink(shape, Axis::Time, strength), ShiftCuts];
                vec![fewer, moves.clone(), splits, moves, vec![RECUT, merge]]
            }
        };
        self.finish_plan(parts.concat())
    }

    /// Moves items and cuts, and keeps the shape.
    pub fn plan_refinement(&self) -> Vec<Operation> {
        self.finish_plan([self.plan_moves(), vec![ShiftCuts]].concat())
    }

    pub fn is_refitting(&self) -> bool {
        self.max_shape.is_some()
    }

    fn plan_moves(&self) -> Vec<Operation> {
        self.node_axes.iter().rev().map(|&axis| create_move(axis)).collect()
    }

    /// Splits a fraction of an axis' clusters, and merges those that do not pay.
    fn plan_split(&self, axis: Axis, fraction: f64) -> Vec<Operation> {
        vec![Split { axis, fraction }, self.create_merge(Axis::ALL.map(|other| other == axis))]
    }

    fn create_merge(&self, open_axes: [bool; 3]) -> Operation {
        Merge { open_axes, max_shape: self.max_shape.unwrap_or([usize::MAX; 3]) }
    }

    /// Every round ends within the maximum shape, with a pass of node moves.
    fn finish_plan(&self, mut plan: Vec<Operation>) -> Vec<Operation> {
        if self.max_shape.is_some() {
            plan.extend([self.create_merge([true; 3]), ShiftCuts]);
        }
        [plan, self.plan_moves()].concat()
    }
}

fn create_move(axis: Axis) -> Operation {
    MoveNodes { axis, sweep_count: CONFIG.sweep_count, temperature: 0.0 }
}

/// Removes a fraction of an axis' clusters, and at least one.
fn create_shrink(shape: [usize; 3], axis: Axis, fraction: f64) -> Operation {
    Shrink { axis, cluster_count: ((shape[axis.index()] as f64 * (1.0 - fraction)) as usize).max(1) }
}
