//! The robust cost of merges, with the activities held at their values for the grid before the first merge.
//!
//! Observed and expected counts then add up over merged cells. A merge changes the costs of the other clusters' merges
//! only slightly, so those are recomputed when they are about to be chosen.

use super::evidence::{Layer, Prior, average_evidences};
use super::scaling::ExpectedCounts;
use super::statistics::RobustStatistics;
use crate::tricluster::Axis;
use crate::tricluster::merges::{Merge, Merger, find_next_interval};
use crate::tricluster::modl::compute_ln_partition_count;

/// The work of computing one cell's evidence.
const CELL_WORK: u64 = 6;

/// A merge's cost apart from the change in shape, and the number of merges that had been made when it was computed.
#[derive(Clone, Copy)]
struct CachedCost {
    cost: f64,
    version: u32,
}

/// A cost that has to be computed before any other can be chosen.
const UNKNOWN: CachedCost = CachedCost { cost: f64::NEG_INFINITY, version: u32::MAX };

pub struct RobustMerger {
    shape: [usize; 3],
    is_shared: bool,
    is_undirected: bool,
    is_circular: bool,
    open_axes: [bool; 3],
    item_counts: [usize; 2],
    cut_cost: f64,
    blocks: Layer,
    periods: Vec<Layer>,
    period_prior: Prior,
    live: [Vec<usize>; 3],
    /// For each node axis, merging a < b is at `a × cluster count + b`. An interval and the next are at its index.
    costs: [Vec<CachedCost>; 3],
    /// For each axis and cluster, the evidence of its cells.
    evidences: [Vec<CachedCost>; 3],
    version: u32,
    buffer: Layer,
    work: u64,
}

impl RobustMerger {
    pub fn new(statistics: &RobustStatistics, is_circular: bool, mut open_axes: [bool; 3]) -> Self {
        open_axes[1] &= !statistics.is_shared;
        let (ExpectedCounts { blocks, periods, period_prior, .. }, shape) =
            (ExpectedCounts::fit(statistics), statistics.tensor.shape);
        Self {
            shape,
            is_shared: statistics.is_shared,
            is_undirected: statistics.tensor.is_undirected,
            is_circular,
            open_axes,
            item_counts: [0, 1].map(|axis| statistics.count_items(axis)),
            cut_cost: statistics.parameters.cut_cost,
            blocks,
            periods,
            period_prior,
            live: shape.map(|length| (0..length).collect()),
            costs: [shape[0].pow(2), shape[1].pow(2), shape[2]].map(|length| vec![UNKNOWN; length]),
            evidences: shape.map(|length| vec![UNKNOWN; length]),
            version: 0,
            buffer: Layer::default(),
            work: 0,
        }
    }

    /// The evidence, over all time and in each interval, of the cells that `gather` takes from a layer.
    fn sum_evidence(&mut self, gather: impl Fn(&Self, &Layer, &mut Layer)) -> f64 {
        let mut buffer = std::mem::take(&mut self.buffer);
        gather(self, &self.blocks, &mut buffer);
        let mut evidence = buffer.sum_block_evidence();
        self.work += CELL_WORK * (8 + buffer.observed.len() * self.live[2].len()) as u64;
        buffer.clear();
        if self.live[2].len() > 1 {
            self.live[2].iter().for_each(|&interval| gather(self, &self.periods[interval], &mut buffer));
            evidence += buffer.sum_period_evidences([self.period_prior])[0];
            buffer.clear();
        }
        self.buffer = buffer;
        evidence
    }

    /// Appends the distinct cells of the cluster that `members`, one or two clusters of a node axis, would make.
    #[inline]
    fn gather_cluster(&self, axis: usize, members: &[usize], layer: &Layer, cells: &mut Layer) {
        let strides = [self.shape[1], 1];
        let add_cell = |[z, e]: [f32; 2], cell: usize| [z + layer.observed[cell], e + layer.expected[cell]];
        let roles: &[usize] = if self.is_shared && !self.is_undirected { &[0, 1] } else { &[axis] };
        for &role in roles {
            for partner in self.live[1 - role].iter().filter(|partner| !self.is_shared || !members.contains(partner)) {
                let indices = members.iter().map(|member| member * strides[role] + partner * strides[1 - role]);
                cells.push(indices.fold([0.0; 2], add_cell));
            }
        }
        if self.is_shared {
            let blocks = members.iter().flat_map(|&i| members.iter().map(move |&j| [i, j]));
            let distinct = blocks.filter(|[i, j]| !self.is_undirected || i <= j);
            cells.push(distinct.map(|[i, j]| i * strides[0] + j).fold([0.0; 2], add_cell));
        }
    }

    /// The evidence of the cluster or interval that `members` would make.
    fn compute_evidence(&mut self, axis: usize, members: &[usize]) -> f64 {
        if axis < 2 {
            return self.sum_evidence(|merger, layer, cells| merger.gather_cluster(axis, members, layer, cells));
        }
        if members.len() == self.live[2].len() {
            return 0.0;
        }
        for (row, &i) in self.live[0].iter().enumerate() {
            for &j in &self.live[1][if self.is_undirected { row } else { 0 }..] {
                let cells = members.iter().map(|&interval| self.periods[interval].get(i * self.shape[1] + j));
                self.buffer.push(cells.fold([0.0; 2], |sum, cell| [sum[0] + cell[0], sum[1] + cell[1]]));
            }
        }
        let evidence = average_evidences(self.buffer.sum_period_evidences(Prior::PERIODS));
        self.work += CELL_WORK * self.buffer.observed.len() as u64;
        self.buffer.clear();
        evidence
    }

    fn compute_cost(&mut self, axis: usize, [a, b]: [usize; 2]) -> f64 {
        let mut separate = 0.0;
        for cluster in [a, b] {
            if self.evidences[axis][cluster].version != self.version {
                self.evidences[axis][cluster] =
                    CachedCost { cost: self.compute_evidence(axis, &[cluster]), version: self.version };
            }
            separate += self.evidences[axis][cluster].cost;
        }
        if axis == 0 && self.is_shared {
            // The cells between the two clusters are in both sums.
            separate -= self.sum_evidence(|merger, layer, cells| {
                let blocks = [a * merger.shape[1] + b, b * merger.shape[1] + a];
                blocks[..if merger.is_undirected { 1 } else { 2 }]
                    .iter()
                    .for_each(|&block| cells.push(layer.get(block)));
            });
        }
        separate - self.compute_evidence(axis, &[a, b])
    }

    fn find_cost_index(&self, axis: usize, [a, b]: [usize; 2]) -> usize {
        if axis == 2 { a } else { a.min(b) * self.shape[axis] + a.max(b) }
    }

    fn find_cheapest_on(&mut self, axis: usize) -> Option<([usize; 2], f64)> {
        let live = &self.live[axis];
        let mut pairs = Vec::new();
        for (position, &a) in live.iter().enumerate() {
            match axis {
                2 => pairs.extend(find_next_interval(live, position, self.is_circular).map(|b| [a, b])),
                _ => pairs.extend(live[position + 1..].iter().map(|&b| [a, b])),
            }
        }
        let get_cached = |merger: &Self, pair| merger.costs[axis][merger.find_cost_index(axis, pair)];
        let update_cost = |merger: &mut Self, pair| {
            let index = merger.find_cost_index(axis, pair);
            merger.costs[axis][index] = CachedCost { cost: merger.compute_cost(axis, pair), version: merger.version };
        };
        for &pair in &pairs {
            if get_cached(self, pair).version == UNKNOWN.version {
                update_cost(self, pair);
            }
        }
        loop {
            self.work += pairs.len() as u64;
            let costs = pairs.iter().map(|&pair| (pair, get_cached(self, pair)));
            let (pair, cached) = costs.reduce(|best, next| if next.1.cost < best.1.cost { next } else { best })?;
            if cached.version == self.version {
                return Some((pair, cached.cost));
            }
            update_cost(self, pair);
        }
    }

    /// Adds the row or column `from` to `into` in every layer.
    fn add_slices(&mut self, role: usize, into: usize, from: usize) {
        let strides = [self.shape[1], 1];
        for layer in self.periods.iter_mut().chain([&mut self.blocks]) {
            for offset in self.live[1 - role].iter().map(|partner| partner * strides[1 - role]) {
                for values in [&mut layer.observed, &mut layer.expected] {
                    values[offset + into * strides[role]] += values[offset + from * strides[role]];
                }
            }
        }
    }
}

impl Merger for RobustMerger {
    fn shape(&self) -> [usize; 3] {
        self.live.each_ref().map(Vec::len)
    }

    fn find_cheapest(&mut self, axes: [bool; 3]) -> Option<Merge> {
        let mut cheapest: Option<Merge> = None;
        for axis in Axis::ALL {
            let index = axis.index();
            let is_open = self.open_axes[index] && axes[index];
            let Some(([into, from], cost)) = is_open.then(|| self.find_cheapest_on(index)).flatten() else { continue };
            let compute_code = |count| compute_ln_partition_count(self.item_counts[index], count);
            let count = self.live[index].len();
            let cost =
                cost - if axis == Axis::Time { self.cut_cost } else { compute_code(count) - compute_code(count - 1) };
            cheapest = cheapest.filter(|other| other.cost <= cost).or(Some(Merge { axis, into, from, cost }));
        }
        cheapest
    }

    fn apply(&mut self, Merge { axis, into, from, .. }: Merge) {
        let axis = axis.index();
        self.version += 1;
        if axis == 2 {
            let merged = std::mem::take(&mut self.periods[from]);
            self.periods[into].add(&merged);
            self.periods[from] = merged;
            self.live[2].retain(|&interval| interval != from);
            self.costs[2].fill(UNKNOWN);
            return;
        }
        if self.is_undirected {
            // Adding the slices on both axes would count the cell between the two clusters twice.
            for layer in self.periods.iter_mut().chain([&mut self.blocks]) {
                let cell = from * self.shape[1] + into;
                (layer.observed[cell], layer.expected[cell]) = (0.0, 0.0);
            }
        }
        for role in if self.is_shared { 0..2 } else { axis..axis + 1 }.rev() {
            self.add_slices(role, into, from);
            self.live[role].retain(|&cluster| cluster != from);
        }
        for other in 0..self.shape[axis] {
            let index = self.find_cost_index(axis, [into, other]);
            self.costs[axis][index] = UNKNOWN;
        }
        self.costs[2].fill(UNKNOWN);
    }

    fn work(&self) -> u64 {
        self.work
    }
}
