//! The operations that the search is made of, for any [`Objective`].

use rand::RngExt;
use rand::seq::SliceRandom;

use super::initialization::{compute_bisection, create_random_grid, create_spectral_grid};
use crate::math::random::Random;
use crate::tricluster::config::CONFIG;
use crate::tricluster::grid::{MAX_CELLS, MAX_INTERVALS};
use crate::tricluster::merges::{compute_mapping, filter_starts};
use crate::tricluster::objective::{Objective, Recut};
use crate::tricluster::state::SearchState;
use crate::tricluster::{Axis, Criterion, Grid, Partition};

#[derive(Clone, Copy, Debug)]
pub enum Operation {
    /// Restarts from random clusters and evenly spaced cuts.
    RandomInit { shape: [usize; 3] },
    /// Restarts from one interval and spectral clusters of the sources.
    SpectralInit { shape: [usize; 2] },
    /// Moves the items of a node axis.
    MoveNodes { axis: Axis, sweep_count: usize, temperature: f64 },
    /// Shifts each cut to its best nearby time.
    ShiftCuts,
    /// Chooses the cuts anew, with an interval at `penalty_factor` times its cost.
    Recut { penalty_factor: f64 },
    /// Splits a fraction of a node axis' clusters in two.
    Split { axis: Axis, fraction: f64 },
    /// Splits each cluster of a shared partition into its communities during the first or the last `fraction` of time.
    SplitInWindow { fraction: f64 },
    /// Intersects an axis' partition with the crossover parent's.
    Crossover { axis: Axis },
    /// Merges on the open axes while that lowers the cost, and at least until they are within `max_shape`.
    Merge { open_axes: [bool; 3], max_shape: [usize; 3] },
    /// Merges an axis down to a number of clusters, at any cost.
    Shrink { axis: Axis, cluster_count: usize },
}

/// Applies operations to a state.
pub struct Executor<'a> {
    pub objective: &'a dyn Objective,
    pub state: &'a mut SearchState,
    /// Another good grid, for crossovers and as a source of candidate cuts.
    pub crossover_parent: &'a Grid,
    pub random: &'a mut Random,
}

impl Executor<'_> {
    pub fn execute(&mut self, operation: Operation) {
        let (data, shape) = (self.objective.data(), self.state.grid().shape());
        self.state.work += 300 + 2 * (data.nodes[0].len() + data.nodes[1].len()) as u64;
        match operation {
            Operation::RandomInit { shape } => self.initialize_randomly(shape),
            Operation::SpectralInit { shape } => {
                let (grid, work) = create_spectral_grid(data, shape, self.random);
                self.state.set_grid(grid);
                self.state.work += work;
            }
            Operation::MoveNodes { axis, .. } if shape[axis.index()] == 1 => {}
            Operation::MoveNodes { axis, sweep_count, temperature } => {
                let partition = self.state.grid().partitions[axis.index()].clone();
                let partition = self.objective.move_nodes(self.state, axis, partition, &mut |mover| {
                    (0..sweep_count).find(|_| mover.sweep(temperature, self.random) == 0);
                });
                self.state.set_partition(axis, partition);
            }
            Operation::ShiftCuts if shape[2] == 1 => {}
            Operation::ShiftCuts => self.optimize_cuts(None),
            Operation::Recut { .. } if data.time_count() == 1 => {}
            Operation::Recut { penalty_factor } => {
                self.optimize_cuts(Some(Recut { penalty_factor, extra_candidates: &self.crossover_parent.starts }));
            }
            Operation::Split { axis, fraction } => self.split_clusters(axis, fraction),
            Operation::SplitInWindow { fraction } => self.split_in_window(fraction),
            Operation::Crossover { axis } => {
                let [own, other] =
                    [self.state.grid(), self.crossover_parent].map(|grid| &grid.partitions[axis.index()]);
                let labels = own.labels.iter().zip(&other.labels).map(|(a, b)| a * other.cluster_count as u32 + b);
                let intersection = Partition::new(labels);
                if intersection.cluster_count <= self.compute_max_shape()[axis.index()] {
                    self.state.set_partition(axis, intersection);
                }
            }
            Operation::Merge { open_axes, max_shape } => self.merge_clusters(open_axes, max_shape, true),
            Operation::Shrink { axis, cluster_count } => {
                self.merge_clusters(Axis::ALL.map(|other| other == axis), [cluster_count; 3], false);
            }
        }
    }

    /// The maximum number of clusters on each axis, if the others stay as they are.
    ///
    /// The best grid never has many more cells than events, so tables stay in proportion to the data.
    fn compute_max_shape(&self) -> [usize; 3] {
        let (data, shape) = (self.objective.data(), self.state.grid().shape());
        let event_count = (f64::from(data.total) / self.objective.count_unit()) as usize;
        let max_cells = event_count.saturating_mul(8).clamp(1 << 12, MAX_CELLS);
        [0, 1, 2].map(|axis| {
            let limit = match axis {
                0 | 1 if data.kind.is_shared => (max_cells / shape[2]).isqrt(),
                _ => max_cells / (shape.iter().product::<usize>() / shape[axis]),
            };
            let axis_limit = if axis == 2 { MAX_INTERVALS } else { self.objective.max_cluster_count() };
            limit.min(axis_limit).min(data.finest_shape()[axis])
        })
    }

    fn initialize_randomly(&mut self, shape: [usize; 3]) {
        let data = self.objective.data();
        self.state.set_grid(create_random_grid(data, shape, self.random));
        // Random target clusters blur what tells sources apart, so sources are first sorted against single targets.
        let (target_count, grid) = (data.nodes[1].len(), self.state.grid());
        let is_affordable =
            data.kind.criterion == Criterion::Modl && target_count * grid.starts.len() * shape[0] <= MAX_CELLS;
        if !data.kind.is_shared && is_affordable {
            let targets = grid.partitions[1].clone();
            self.state.set_partition(Axis::Target, Partition::new(0..target_count as u32));
            self.execute(Operation::MoveNodes {
                axis: Axis::Source,
                sweep_count: CONFIG.sweep_count + 1,
                temperature: 0.0,
            });
            self.state.set_partition(Axis::Target, targets);
        }
    }

    fn optimize_cuts(&mut self, recut: Option<Recut>) {
        let starts = self.objective.optimize_cuts(self.state, recut, self.random);
        if starts.len() <= self.compute_max_shape()[2].max(self.state.grid().starts.len()) {
            self.state.set_grid(Grid { starts, ..self.state.grid().clone() });
        }
    }

    /// Halves clusters, moves items between each pair of halves, then moves them anywhere.
    fn split_clusters(&mut self, axis: Axis, fraction: f64) {
        let (mut partition, max_count) =
            (self.state.grid().partitions[axis.index()].clone(), self.compute_max_shape()[axis.index()]);
        let mut members = vec![Vec::new(); partition.cluster_count];
        partition.labels.iter().enumerate().for_each(|(item, &label)| members[label as usize].push(item));
        // Random halves of two merged communities separate only if they happen to start out assortative.
        let data = self.objective.data();
        let bisection = (data.kind.is_shared && self.random.random_bool(CONFIG.bisection_probability)).then(|| {
            let links = self.state.get_links(data);
            let list_counts =
                |item: usize| links.0[0].of(item).iter().map(move |link| ([item as u32, link.partner], link.count));
            let (values, work) =
                compute_bisection((0..partition.labels.len()).flat_map(list_counts), &partition, self.random);
            self.state.work += work + 2 * links.count() as u64;
            values
        });
        let mut siblings: Vec<u32> = (0..partition.cluster_count as u32).collect();
        for (cluster, members) in members.iter_mut().enumerate() {
            if members.len() > 1 && siblings.len() < max_count && self.random.random_bool(fraction) {
                siblings[cluster] = siblings.len() as u32;
                siblings.push(cluster as u32);
                let half_size = members.len() / 2;
                let half = match &bisection {
                    Some(values) => {
                        members.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
                        &members[..members.partition_point(|&item| values[item] < 0.0).clamp(1, members.len() - 1)]
                    }
                    None => members.partial_shuffle(self.random, half_size).0,
                };
                half.iter().for_each(|&item| partition.labels[item] = siblings[cluster]);
            }
        }
        if siblings.len() == partition.cluster_count {
            return;
        }
        partition.cluster_count = siblings.len();
        let partition = self.objective.move_nodes(self.state, axis, partition, &mut |mover| {
            (0..CONFIG.sweep_count).find(|_| mover.sweep_siblings(&siblings) == 0);
            mover.sweep(0.0, self.random);
        });
        self.state.set_partition(axis, partition);
    }

    fn split_in_window(&mut self, fraction: f64) {
        let (data, partition) = (self.objective.data(), &self.state.grid().partitions[0]);
        let length = (fraction * data.time_count() as f64).ceil() as usize;
        let start = if self.random.random() { 0 } else { data.time_count() - length };
        let (contacts, mut counts) = (data.get_contacts(start..start + length), vec![0; data.ends.len()]);
        contacts.iter().for_each(|contact| counts[contact.pair as usize] += contact.count);
        let (values, work) = compute_bisection(data.ends.iter().copied().zip(counts), partition, self.random);
        let halves = Partition::new(
            partition.labels.iter().zip(values).map(|(label, value)| 2 * label + u32::from(value < 0.0)),
        );
        self.state.work += work + (contacts.len() + 2 * data.ends.len()) as u64;
        if halves.cluster_count <= self.compute_max_shape()[0] {
            self.state.set_partition(Axis::Source, halves);
        }
    }

    fn merge_clusters(&mut self, open_axes: [bool; 3], max_shape: [usize; 3], while_cheaper: bool) {
        let (shape, is_shared) = (self.state.grid().shape(), self.state.grid().kind.is_shared);
        let find_excess = |shape: [usize; 3]| [0, 1, 2].map(|axis| open_axes[axis] && shape[axis] > max_shape[axis]);
        if !while_cheaper && !find_excess(shape).contains(&true) {
            return;
        }
        let mut merger = self.objective.create_merger(self.state, open_axes);
        let (mut merges, mut best_length, mut cost_since_best) = (Vec::new(), 0, 0.0);
        loop {
            let excess = find_excess(merger.shape());
            let is_forced = excess[0] || excess[2] || excess[1] && !is_shared;
            let should_merge = is_forced || while_cheaper && merges.len() <= best_length + CONFIG.merge_lookahead;
            let axes = if is_forced { excess } else { open_axes };
            let Some(merge) = should_merge.then(|| merger.find_cheapest(axes)).flatten() else { break };
            merger.apply(merge);
            merges.push(merge);
            cost_since_best += merge.cost;
            if is_forced || cost_since_best < 0.0 {
                (best_length, cost_since_best) = (merges.len(), 0.0);
            }
        }
        self.state.work += merger.work();
        if best_length > 0 {
            let (grid, merges) = (self.state.grid(), &merges[..best_length]);
            let (mapping, starts) = (compute_mapping(shape, is_shared, merges), filter_starts(&grid.starts, merges));
            let partitions = [0, 1].map(|axis| grid.partitions[axis].coarsen(&mapping[axis]));
            self.state.set_grid(Grid {
                kind: grid.kind,
                partitions,
                starts: if starts.len() == 1 { vec![0] } else { starts },
            });
        }
    }
}
