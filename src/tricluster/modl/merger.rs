//! The exact MODL cost of every merge, updated incrementally.

use std::f64::consts::LN_2;

use super::ModlCriterion;
use crate::math::with_ln_factorials;
use crate::tricluster::merges::{Merge, Merger, find_next_interval};
use crate::tricluster::{Axis, ContingencyTensor};

/// A tensor that is merged in place. It keeps the cost of every merge on its open axes up to date.
pub struct ModlMerger<'a> {
    criterion: &'a ModlCriterion,
    tensor: ContingencyTensor,
    is_circular: bool,
    open_axes: [bool; 3],
    live: [Vec<usize>; 3],
    mass: [Vec<u32>; 3],
    /// For each node axis, the cost of merging a < b at `a × clusters + b`, apart from the change in shape.
    pair_costs: [Vec<f64>; 2],
    /// The same for each interval and the next.
    neighbour_costs: Vec<f64>,
    fibre: Vec<(u32, u32, f64)>,
    work: u64,
}

impl<'a> ModlMerger<'a> {
    pub fn new(
        criterion: &'a ModlCriterion,
        tensor: ContingencyTensor,
        is_circular: bool,
        mut open_axes: [bool; 3],
    ) -> Self {
        open_axes[1] &= !tensor.is_undirected;
        let mut merger = Self {
            criterion,
            is_circular,
            open_axes,
            live: tensor.shape.map(|clusters| (0..clusters).collect()),
            mass: tensor.compute_margins(),
            pair_costs: [0, 1].map(|axis| vec![0.0; if open_axes[axis] { tensor.shape[axis].pow(2) } else { 0 }]),
            neighbour_costs: vec![0.0; tensor.shape[2]],
            fibre: vec![(0, 0, 0.0); tensor.shape[0].max(tensor.shape[1]) + 1],
            work: tensor.counts.len() as u64,
            tensor,
        };
        for axis in (0..2).filter(|&axis| open_axes[axis]) {
            let clusters = merger.tensor.shape[axis];
            for a in 0..clusters {
                (a + 1..clusters).for_each(|b| {
                    merger.pair_costs[axis][a * clusters + b] = merger.compute_cluster_cost_change(axis, a, b)
                });
            }
        }
        (0..merger.tensor.shape[2]).for_each(|interval| merger.accumulate_interval(interval, 1.0));
        (0..merger.tensor.shape[2]).for_each(|position| merger.update_neighbour_cost(position));
        merger
    }

    fn add_slice(&mut self, axis: usize, into: usize, from: usize) {
        let ([first, second], strides) = ([[2, 1], [2, 0], [0, 1]][axis], self.tensor.strides());
        for &p in &self.live[first] {
            for &q in &self.live[second] {
                let base = p * strides[first] + q * strides[second];
                self.tensor.counts[base + into * strides[axis]] += self.tensor.counts[base + from * strides[axis]];
            }
        }
        self.mass[axis][into] += self.mass[axis][from];
        if let Some(sizes) = self.tensor.sizes.get_mut(axis) {
            sizes[into] += sizes[from];
        }
        self.live[axis].retain(|&cluster| cluster != from);
    }

    /// What the code saves when two cells become one.
    #[inline(always)]
    fn compute_pooling_gain(&self, a: u32, b: u32) -> f64 {
        let table = &self.criterion.ln_factorial;
        table.of(a + b) - table.of(a) - table.of(b)
    }

    fn compute_cluster_cost_change(&self, axis: usize, a: usize, b: usize) -> f64 {
        let (mass, size) = (&self.mass[axis], &self.tensor.sizes[axis]);
        let terms = |mass, size| self.criterion.compute_cluster_cost(mass, size);
        terms(mass[a] + mass[b], size[a] + size[b]) - terms(mass[a], size[a]) - terms(mass[b], size[b])
    }

    /// Undirected events: the saving when the cells within and between two clusters become one.
    fn compute_inner_pooling_gain(&self, a: usize, b: usize, interval: usize) -> f64 {
        let [within_a, within_b, between] = [[a, a], [b, b], [a, b]].map(|[i, j]| self.tensor.get([i, j, interval]));
        self.compute_pooling_gain(within_a, within_b)
            + self.compute_pooling_gain(within_a + within_b, between)
            + LN_2 * f64::from(between)
    }

    /// Adds one interval's share of the node pairs' costs, or takes it out.
    fn accumulate_interval(&mut self, interval: usize, sign: f64) {
        for axis in 0..2 {
            for position in 0..if self.open_axes[axis] { self.live[1 - axis].len() } else { 0 } {
                self.accumulate_fibre(axis, self.live[1 - axis][position], interval, sign);
            }
        }
        if self.tensor.is_undirected && self.open_axes[0] {
            for (position, &a) in self.live[0].iter().enumerate() {
                for &b in &self.live[0][position + 1..] {
                    self.pair_costs[0][a * self.tensor.shape[0] + b] -=
                        sign * self.compute_inner_pooling_gain(a, b, interval);
                }
            }
        }
    }

    /// The same for one partner cluster's share.
    fn accumulate_partner(&mut self, axis: usize, partner: usize, sign: f64) {
        for position in 0..if self.open_axes[axis] { self.live[2].len() } else { 0 } {
            self.accumulate_fibre(axis, partner, self.live[2][position], sign);
        }
    }

    /// The same for one cell of the other two axes. Only pairs that both have events there save anything.
    fn accumulate_fibre(&mut self, axis: usize, partner: usize, interval: usize, sign: f64) {
        let (strides, table) = (self.tensor.strides(), &self.criterion.ln_factorial);
        let (base, mut length) = (partner * strides[1 - axis] + interval * strides[2], 0);
        for &cluster in &self.live[axis] {
            let count = self.tensor.counts[base + cluster * strides[axis]];
            self.fibre[length] = (cluster as u32, count, table.of(count));
            length += usize::from(count > 0 && !(self.tensor.is_undirected && cluster == partner));
        }
        let (fibre, max_count) = (&self.fibre[..length], self.get_fibre_bound(axis, partner, interval));
        for (position, &(a, count_a, ln_a)) in fibre.iter().enumerate() {
            let row = &mut self.pair_costs[axis][a as usize * self.tensor.shape[axis]..];
            with_ln_factorials!(table, max_count, |of| for &(b, count_b, ln_b) in &fibre[position + 1..] {
                row[b as usize] -= sign * (of(count_a + count_b) - ln_a - ln_b);
            });
        }
        self.work += (self.live[axis].len() + length * length / 2) as u64;
    }

    fn get_fibre_bound(&self, axis: usize, partner: usize, interval: usize) -> u32 {
        self.mass[1 - axis][partner].min(self.mass[2][interval])
    }

    /// Recomputes the costs of the pairs that hold one cluster.
    fn update_cluster_costs(&mut self, axis: usize, a: usize) {
        let (strides, is_undirected) = (self.tensor.strides(), self.tensor.is_undirected);
        let others = || self.live[axis].iter().copied().filter(|&b| b != a);
        let mut costs: Vec<_> =
            others().map(|b| (b * strides[axis], self.compute_cluster_cost_change(axis, a, b))).collect();
        let mut work = 0;
        for &interval in &self.live[2] {
            for &partner in &self.live[1 - axis] {
                let fibre = &self.tensor.counts[partner * strides[1 - axis] + interval * strides[2]..];
                let count = fibre[a * strides[axis]];
                if count > 0 && !(is_undirected && partner == a) {
                    let skipped_offset = if is_undirected { partner * strides[axis] } else { usize::MAX };
                    self.subtract_pooling_gains(
                        count,
                        fibre,
                        self.get_fibre_bound(axis, partner, interval),
                        skipped_offset,
                        &mut costs,
                    );
                    work += self.live[axis].len() as u64;
                }
            }
            for ((_, cost), b) in costs.iter_mut().zip(others()).filter(|_| is_undirected) {
                *cost -= self.compute_inner_pooling_gain(a, b, interval);
            }
        }
        for (&(_, cost), b) in costs.iter().zip(others()).filter(|_| self.open_axes[axis]) {
            self.pair_costs[axis][a.min(b) * self.tensor.shape[axis] + a.max(b)] = cost;
        }
        self.work += work;
    }

    /// Subtracts from each cost the gain of pooling `count` with the cell at its offset, except at `skipped_offset`.
    #[inline(never)]
    fn subtract_pooling_gains(
        &self,
        count: u32,
        fibre: &[u32],
        max_count: u32,
        skipped_offset: usize,
        costs: &mut [(usize, f64)],
    ) {
        let table = &self.criterion.ln_factorial;
        let own = table.of(count);
        with_ln_factorials!(table, max_count, |of| for (index, cost) in
            costs.iter_mut().filter(|(index, _)| *index != skipped_offset)
        {
            *cost -= of(count + fibre[*index]) - own - of(fibre[*index]);
        });
    }

    fn update_neighbour_cost(&mut self, position: usize) {
        let Some(b) = find_next_interval(&self.live[2], position, self.is_circular).filter(|_| self.open_axes[2])
        else {
            return;
        };
        let a = self.live[2][position];
        let mut cost = self.compute_pooling_gain(self.mass[2][a], self.mass[2][b]);
        for (row, &i) in self.live[0].iter().enumerate() {
            for &j in &self.live[1][if self.tensor.is_undirected { row } else { 0 }..] {
                cost -= self.compute_pooling_gain(self.tensor.get([i, j, a]), self.tensor.get([i, j, b]));
            }
        }
        self.neighbour_costs[a] = cost;
        self.work += 2 * (self.live[0].len() * self.live[1].len()) as u64;
    }
}

impl Merger for ModlMerger<'_> {
    fn shape(&self) -> [usize; 3] {
        [0, 1, 2].map(|axis| self.live[axis].len())
    }

    fn find_cheapest(&mut self, axes: [bool; 3]) -> Option<Merge> {
        let mut cheapest: Option<Merge> = None;
        for axis in Axis::ALL {
            let (index, live) = (axis.index(), &self.live[axis.index()]);
            if !(self.open_axes[index] && axes[index]) || live.len() < 2 {
                continue;
            }
            let mut best = Merge { axis, into: 0, from: 0, cost: f64::INFINITY };
            for (position, &into) in live.iter().enumerate() {
                if axis != Axis::Time {
                    let (row, mut rest) =
                        (&self.pair_costs[index][into * self.tensor.shape[index]..], live[position + 1..].iter());
                    // Written as a search for the next cheaper pair, because few are cheaper.
                    while let Some(&from) = rest.find(|&&from| row[from] < best.cost) {
                        best = Merge { axis, into, from, cost: row[from] };
                    }
                } else if let Some(from) = find_next_interval(&self.live[2], position, self.is_circular)
                    .filter(|_| self.neighbour_costs[into] < best.cost)
                {
                    best = Merge { axis, into, from, cost: self.neighbour_costs[into] };
                }
            }
            self.work += if axis == Axis::Time { live.len() } else { live.len().pow(2) / 4 } as u64;
            let mut merged_shape = self.shape();
            merged_shape[index] -= 1;
            best.cost +=
                self.criterion.compute_shape_cost(merged_shape) - self.criterion.compute_shape_cost(self.shape());
            cheapest = cheapest.filter(|other| other.cost <= best.cost).or(Some(best));
        }
        cheapest
    }

    fn apply(&mut self, Merge { axis, into, from, .. }: Merge) {
        let index = axis.index();
        if axis == Axis::Time {
            [into, from].into_iter().for_each(|interval| self.accumulate_interval(interval, -1.0));
            self.add_slice(index, into, from);
            self.accumulate_interval(into, 1.0);
            let (position, intervals) = (self.live[2].partition_point(|&l| l < into), self.live[2].len());
            [position, (position + intervals - 1) % intervals]
                .into_iter()
                .for_each(|index| self.update_neighbour_cost(index));
            return;
        }
        let other = if self.tensor.is_undirected { 0 } else { 1 - index };
        [into, from].into_iter().for_each(|partner| self.accumulate_partner(other, partner, -1.0));
        if self.tensor.is_undirected {
            // Adding the slices on both axes would count the events between the two clusters twice.
            for &l in &self.live[2] {
                let transposed_index = self.tensor.flatten_index([from, into, l]);
                self.tensor.counts[transposed_index] = 0;
            }
            self.add_slice(1, into, from);
        }
        self.add_slice(index, into, from);
        self.accumulate_partner(other, into, 1.0);
        self.update_cluster_costs(index, into);
        (0..self.live[2].len()).for_each(|position| self.update_neighbour_cost(position));
    }

    fn work(&self) -> u64 {
        self.work
    }
}
