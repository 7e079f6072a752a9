//! One node axis' counts by cell and cluster, and the cost of an item in each cluster.

use std::f64::consts::LN_2;

use wide::f32x4;

use super::ModlCriterion;
use crate::accumulator::Entry;
use crate::math::with_ln_factorials;
use crate::tricluster::kernel::{LANES, compute_stride, find_top_three, score_clusters};

/// An item's events by cell, and its degree.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub profile: &'a [Entry],
    pub degree: u32,
}

pub struct ClusterTable<'a> {
    criterion: &'a ModlCriterion,
    /// The length of a row: the number of clusters, rounded up to whole vectors.
    stride: usize,
    counts: Vec<u32>,
    mass: Vec<u32>,
    pub size: Vec<u32>,
    /// For the kernel: ln(count + 1), and the logarithm of each cluster's smoothed total.
    logs: Vec<f32x4>,
    log_totals: Vec<f32x4>,
    scores: Vec<f32x4>,
    /// With undirected events, a cell's partner is a cluster of this same axis, and the table is symmetric.
    is_undirected: bool,
}

impl<'a> ClusterTable<'a> {
    pub fn new(
        criterion: &'a ModlCriterion,
        counts: Vec<u32>,
        mass: Vec<u32>,
        size: Vec<u32>,
        is_undirected: bool,
    ) -> Self {
        let (stride, ln_next) = (compute_stride(size.len()), |count| criterion.ln_factorial.ln_next(count));
        let logs = counts
            .as_chunks()
            .0
            .iter()
            .map(|&[a, b, c, d]| f32x4::from_array([ln_next(a), ln_next(b), ln_next(c), ln_next(d)]));
        // The padding gets totals so large that it is never a candidate.
        let (logs, log_totals) = (logs.collect(), vec![f32x4::splat(1e20); stride / LANES]);
        let mut table =
            Self { criterion, stride, counts, mass, size, logs, scores: log_totals.clone(), log_totals, is_undirected };
        (0..table.size.len()).for_each(|cluster| table.refresh_logs(cluster, &[]));
        table
    }

    pub fn cell_count(&self) -> usize {
        self.counts.len()
    }

    /// Visits the indices of `counts` that an item's events have in `cluster`.
    #[inline(always)]
    fn visit_entries(&mut self, cluster: usize, profile: &[Entry], visit: impl Fn(&mut Self, usize, u32)) {
        for entry in profile {
            visit(self, entry.cell as usize * self.stride + cluster, entry.count);
        }
        for entry in if self.is_undirected { profile } else { &[] } {
            let partner = (entry.cell % self.size.len() as u32) as usize;
            if partner != cluster {
                visit(self, (entry.cell as usize - partner + cluster) * self.stride + partner, entry.count);
            }
        }
    }

    pub fn insert(&mut self, cluster: usize, item: Item) {
        self.visit_entries(cluster, item.profile, |table, index, count| table.counts[index] += count);
        self.mass[cluster] += item.degree;
        self.size[cluster] += 1;
    }

    pub fn remove(&mut self, cluster: usize, item: Item) {
        self.visit_entries(cluster, item.profile, |table, index, count| table.counts[index] -= count);
        self.mass[cluster] -= item.degree;
        self.size[cluster] -= 1;
    }

    /// Updates the kernel's tables after an item has joined or left `cluster`.
    pub fn refresh_logs(&mut self, cluster: usize, profile: &[Entry]) {
        let table = &self.criterion.ln_factorial;
        self.visit_entries(cluster, profile, |own, index, _| {
            own.logs[index / LANES].as_mut_array()[index % LANES] = table.ln_next(own.counts[index])
        });
        self.log_totals[cluster / LANES].as_mut_array()[cluster % LANES] =
            table.ln_next(self.mass[cluster] + self.size[cluster]);
    }

    /// The exact change in cost when an item that is in no cluster joins this one.
    #[inline]
    pub fn compute_join_cost(&self, cluster: usize, item: Item) -> f64 {
        let cost = self.compute_insertion_cost(cluster, item, self.mass[cluster], self.size[cluster], |count, _| count);
        if !self.is_undirected {
            return cost;
        }
        let within = item.profile.iter().filter(|entry| (entry.cell % self.size.len() as u32) as usize == cluster);
        cost - LN_2 * f64::from(within.map(|entry| entry.count).sum::<u32>())
    }

    /// For directed events: the join cost of an item that is already in `cluster`.
    #[inline]
    pub fn compute_stay_cost(&self, cluster: usize, item: Item) -> f64 {
        self.compute_insertion_cost(
            cluster,
            item,
            self.mass[cluster] - item.degree,
            self.size[cluster] - 1,
            |count, own| count - own,
        )
    }

    #[inline(always)]
    fn compute_insertion_cost(
        &self,
        cluster: usize,
        item: Item,
        mass: u32,
        size: u32,
        exclude_item: impl Fn(u32, u32) -> u32,
    ) -> f64 {
        let (table, counts) = (&self.criterion.ln_factorial, &self.counts[cluster..]);
        let mut saving = 0.0;
        with_ln_factorials!(table, mass + item.degree, |ln_factorial| for entry in item.profile {
            let others = exclude_item(counts[entry.cell as usize * self.stride], entry.count);
            saving += ln_factorial(others + entry.count) - ln_factorial(others);
        });
        self.criterion.compute_cluster_cost(mass + item.degree, size + 1)
            - self.criterion.compute_cluster_cost(mass, size)
            - saving
    }

    /// The three other clusters under whose smoothed frequencies an item's events are likeliest. The array is padded
    /// with `own`.
    #[inline]
    pub fn find_candidates(&mut self, own: usize, item: Item) -> [usize; 3] {
        score_clusters(item.profile, &self.logs, &mut self.scores);
        self.scores[own / LANES].as_mut_array()[own % LANES] = f32::NEG_INFINITY;
        let degree = f32x4::splat(item.degree as f32);
        self.scores.iter_mut().zip(&self.log_totals).for_each(|(score, total)| *score -= degree * *total);
        find_top_three(&self.scores, -1e19, own)
    }
}
