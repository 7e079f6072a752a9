//! Moves the items of one node axis between its clusters, with the rates and activities fixed during a sweep.
//!
//! Given its own activity, an item's log-likelihood in the cluster r is
//!
//! ```text
//! Σ_sl z_sl (ln ω_rs + ln ρ_rsl) − Σ_b d_b ln Σ_s ω_rs y_sb
//! ```
//!
//! for each role that it has, where ρ is a cell's rate in an interval. That is a sparse profile against a table of
//! logarithms, which the kernel scores. The best clusters are then corrected for the item's own effect on their rates.

mod correction;
mod tables;

use std::sync::Arc;

use tables::Tables;
use wide::f32x4;

use super::{RobustObjective, SegmentDegrees};
use crate::math::random::{Gumbel, Random};
use crate::tricluster::config::CONFIG;
use crate::tricluster::kernel::{LANES, find_top_three};
use crate::tricluster::objective::NodeMover;
use crate::tricluster::profiles::Links;
use crate::tricluster::state::SearchState;
use crate::tricluster::{Axis, Partition};

/// A smaller difference between two scores, in nats, is rounding error.
const SCORE_TOLERANCE: f64 = 1e-3;

pub struct RobustMover<'a> {
    objective: &'a RobustObjective,
    links: Arc<Links>,
    degrees: Arc<SegmentDegrees>,
    axis: usize,
    /// The axes on which an item has events: both, for directed events with a shared partition.
    roles: Vec<usize>,
    partitions: [Partition; 2],
    interval_count: usize,
    /// Absent once an item has moved, until the next sweep.
    tables: Option<Tables>,
    pub work: u64,
}

impl<'a> RobustMover<'a> {
    pub fn new(objective: &'a RobustObjective, state: &mut SearchState, axis: Axis, partition: Partition) -> Self {
        let (data, axis, mut partitions) = (&objective.data, axis.index(), state.grid().partitions.clone());
        if data.kind.is_shared {
            partitions[1] = partition.clone();
        }
        partitions[axis] = partition;
        Self {
            objective,
            links: state.get_links(data),
            degrees: objective.get_segment_degrees(state),
            axis,
            roles: if data.kind.is_shared && !data.is_undirected() { vec![0, 1] } else { vec![axis] },
            partitions,
            interval_count: state.grid().starts.len(),
            tables: None,
            work: 0,
        }
    }

    pub fn into_partition(mut self) -> Partition {
        self.partitions.swap(0, self.axis);
        let [partition, _] = self.partitions;
        partition
    }

    /// The factors that turn an effective count into independent events, for groups and for periods.
    fn compute_units(&self) -> [f32; 2] {
        let dispersion = self.objective.parameters.dispersion;
        [dispersion.between_pairs, dispersion.within_pairs].map(|dispersion| dispersion.recip() as f32)
    }

    /// The block of a cluster of this axis in `role`, and a partner cluster.
    #[inline(always)]
    fn find_block(&self, role: usize, cluster: usize, partner: usize) -> usize {
        let column_count = self.partitions[1].cluster_count;
        if role == 0 { cluster * column_count + partner } else { partner * column_count + cluster }
    }

    /// Moves each item to the best of its own cluster and the candidates that `find_candidates` gives for that.
    fn move_items<const N: usize>(
        &mut self,
        is_movable: impl Fn(usize) -> bool,
        find_candidates: impl Fn(&[f32x4], usize) -> [usize; N],
        temperature: f64,
        mut draw_gumbel: impl FnMut() -> f64,
    ) -> usize {
        let (mut tables, mut moved_count) = (self.tables.take().unwrap_or_else(|| self.fit_tables()), 0);
        let (data, [unit, _]) = (&self.objective.data, self.compute_units());
        for item in 0..self.partitions[self.axis].labels.len() {
            let own = self.partitions[self.axis].labels[item] as usize;
            // Emptying a cluster is a merge, which also changes the shape's cost.
            if tables.sizes[own] == 1 || !is_movable(own) {
                continue;
            }
            self.score_item(&mut tables, item);
            let own_score =
                std::mem::replace(&mut tables.scores[own / LANES].as_mut_array()[own % LANES], f32::NEG_INFINITY);
            let candidates = find_candidates(&tables.scores, own);
            tables.scores[own / LANES].as_mut_array()[own % LANES] = own_score;
            let degree = self.roles.iter().map(|&role| data.degrees[role][item] as f32 * unit).sum::<f32>();
            let noise_scale = temperature * f64::from(degree).sqrt();
            // The corrections grow with the item's number of cells and its share of the two clusters.
            let cell_count = tables.item.cell_count as f32;
            let is_close = |tables: &Tables, cluster: usize| {
                let compute_share = |cluster: usize| {
                    degree / (unit * tables.totals.iter().map(|totals| totals[cluster]).sum::<f32>() + 1.0)
                };
                let margin = (CONFIG.correction_margin * cell_count * (compute_share(own) + compute_share(cluster)))
                    .min(degree / 2.0);
                let score = tables.scores[cluster / LANES].as_array()[cluster % LANES];
                cluster != own && score + margin + 4.0 * noise_scale as f32 > own_score
            };
            if !candidates.iter().any(|&cluster| is_close(&tables, cluster)) {
                continue;
            }
            self.unpack_item(&mut tables);
            let mut draw_noise = || if temperature > 0.0 { noise_scale * draw_gumbel() } else { 0.0 };
            let mut best = (own, self.correct_score(&mut tables, own, true) + draw_noise() + SCORE_TOLERANCE);
            for cluster in candidates {
                if is_close(&tables, cluster) {
                    let score = self.correct_score(&mut tables, cluster, false) + draw_noise();
                    best = if score > best.1 { (cluster, score) } else { best };
                }
            }
            if best.0 != own {
                tables.sizes[own] -= 1;
                tables.sizes[best.0] += 1;
                self.roles.iter().for_each(|&role| self.partitions[role].labels[item] = best.0 as u32);
                if data.is_undirected() {
                    self.partitions[1].labels[item] = best.0 as u32;
                }
                moved_count += 1;
            }
        }
        self.tables = (moved_count == 0).then_some(tables);
        moved_count
    }
}

impl NodeMover for RobustMover<'_> {
    fn sweep(&mut self, temperature: f64, random: &mut Random) -> usize {
        let gumbel = Gumbel::table();
        self.move_items(
            |_| true,
            |scores, own| find_top_three(scores, f32::MIN, own),
            temperature,
            || gumbel.draw(random).into(),
        )
    }

    fn sweep_siblings(&mut self, siblings: &[u32]) -> usize {
        self.move_items(|own| siblings[own] as usize != own, |_, own| [siblings[own] as usize], 0.0, || 0.0)
    }

    fn compute_mean_exit_cost(&mut self, item: usize) -> f64 {
        let mut tables = self.tables.take().unwrap_or_else(|| self.fit_tables());
        self.score_item(&mut tables, item);
        let scores = &wide::bytemuck::cast_slice::<_, f32>(&tables.scores)[..tables.sizes.len()];
        let own_score = scores[self.partitions[self.axis].labels[item] as usize];
        let total: f64 = scores.iter().map(|score| f64::from(own_score - score)).sum();
        let mean = total / (scores.len() - 1).max(1) as f64;
        self.tables = Some(tables);
        mean
    }
}
