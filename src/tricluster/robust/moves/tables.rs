//! The table of logarithms that the kernel scores an item against.

use wide::f32x4;

use super::RobustMover;
use super::correction::LogSum;
use crate::accumulator::{Entry, SparseAccumulator};
use crate::tricluster::kernel::{LANES, compute_stride, score_clusters};
use crate::tricluster::profiles::compute_profile;
use crate::tricluster::robust::evidence::Prior;
use crate::tricluster::robust::scaling::{ExpectedCounts, Matrix};

/// The fitted model, laid out for the kernel. A role has a row for each interval and partner cluster, then for each bin.
pub struct Tables {
    pub expected: ExpectedCounts,
    pub logs: Vec<f32x4>,
    pub role_length: usize,
    /// For each role, Σ_s ω_rs y_sb, and each cluster's count by interval and over all time.
    pub partner_sums: Vec<Matrix>,
    pub interval_totals: Vec<Vec<f32>>,
    pub totals: Vec<Vec<f32>>,
    /// For each interval and block, the posterior probability that its rate differs.
    pub change_probabilities: Vec<Vec<f32>>,
    pub sizes: Vec<u32>,
    pub scores: Vec<f32x4>,
    pub item: ItemProfile,
    pub terms: LogSum,
}

/// One item's counts.
pub struct ItemProfile {
    pub accumulator: SparseAccumulator,
    /// For the kernel.
    pub entries: Vec<Entry>,
    /// How many of those are cells, and not bins.
    pub cell_count: usize,
    pub roles: [RoleProfile; 2],
}

#[derive(Default)]
pub struct RoleProfile {
    /// Interval, partner cluster and count.
    pub cells: Vec<(usize, usize, f32)>,
    /// Partner cluster and count, over all time.
    pub partners: Vec<Entry>,
    pub by_partner: Vec<f32>,
    pub by_interval: Vec<f32>,
    pub by_bin: Vec<f32>,
    pub total: f32,
}

impl RobustMover<'_> {
    pub(super) fn fit_tables(&mut self) -> Tables {
        let (data, [block_unit, period_unit]) = (&self.objective.data, self.compute_units());
        let tensor = self.links.compute_tensor(data, &self.partitions, self.interval_count);
        let statistics = self.objective.assemble_statistics(tensor, &self.degrees, &self.partitions);
        let (expected, bin_count) = (ExpectedCounts::fit(&statistics), statistics.bin_count());
        let [cluster_count, partner_count] = [self.axis, 1 - self.axis].map(|axis| self.partitions[axis].cluster_count);
        let [ln_block_rates, _] = expected.blocks.compute_ln_rates(Prior::BLOCK);
        let (ln_period_rates, change_probabilities): (Vec<_>, Vec<_>) =
            expected.periods.iter().map(|layer| layer.compute_ln_rates(expected.period_prior).into()).unzip();

        let (stride, cell_count) = (compute_stride(cluster_count), self.interval_count * partner_count);
        let role_length = cell_count + bin_count;
        let mut logs = vec![f32x4::ZERO; self.roles.len() * role_length * stride / LANES];
        let mut rows = wide::bytemuck::cast_slice_mut::<_, f32>(&mut logs).chunks_exact_mut(stride);
        let partner_sums: Vec<_> =
            self.roles.iter().map(|&role| expected.bins.sum_partners(role, &expected.rates)).collect();
        let (mut interval_totals, mut totals) = (Vec::new(), Vec::new());
        for (&role, partner_sums) in self.roles.iter().zip(&partner_sums) {
            for (cell, row) in rows.by_ref().take(cell_count).enumerate() {
                let (ln_period_rates, partner) = (ln_period_rates.get(cell / partner_count), cell % partner_count);
                for (cluster, log) in row[..cluster_count].iter_mut().enumerate() {
                    let block = self.find_block(role, cluster, partner);
                    *log = block_unit * ln_block_rates[block]
                        + ln_period_rates.map_or(0.0, |logs| period_unit * logs[block]);
                }
            }
            let ln_sums = partner_sums.compute_logarithms();
            for (bin, row) in rows.by_ref().take(bin_count).enumerate() {
                row[..cluster_count]
                    .iter_mut()
                    .enumerate()
                    .for_each(|(cluster, log)| *log = -block_unit * ln_sums.get(cluster, bin));
            }
            let mut by_interval = vec![0.0; cluster_count * self.interval_count];
            let margins = statistics.margins[role].chunks_exact(statistics.segments.len());
            for (sums, counts) in by_interval.chunks_exact_mut(self.interval_count).zip(margins) {
                statistics
                    .segments
                    .iter()
                    .zip(counts)
                    .for_each(|(segment, &count)| sums[segment.interval as usize] += count as f32);
            }
            totals.push(by_interval.chunks_exact(self.interval_count).map(|sums| sums.iter().sum()).collect());
            interval_totals.push(by_interval);
        }
        self.work += (self.links.count() + self.degrees.count() + 8 * logs.len()) as u64 + statistics.estimate_work();
        let create_role = || RoleProfile {
            by_partner: vec![0.0; partner_count],
            by_interval: vec![0.0; self.interval_count],
            by_bin: vec![0.0; bin_count],
            ..RoleProfile::default()
        };
        let item = ItemProfile {
            accumulator: SparseAccumulator::new(cell_count),
            entries: vec![],
            cell_count: 0,
            roles: [create_role(), create_role()],
        };
        let (sizes, scores) = (self.partitions[self.axis].compute_sizes(), vec![f32x4::ZERO; stride / LANES]);
        let terms = LogSum::default();
        Tables {
            expected,
            logs,
            role_length,
            partner_sums,
            interval_totals,
            totals,
            change_probabilities,
            sizes,
            scores,
            item,
            terms,
        }
    }

    /// Scores `item` in every cluster, before corrections.
    pub(super) fn score_item(&mut self, tables: &mut Tables, item: usize) {
        let ItemProfile { accumulator, entries, cell_count, .. } = &mut tables.item;
        let partners = &self.partitions[1 - self.axis];
        entries.clear();
        let mut bin_count = 0;
        for (index, &role) in self.roles.iter().enumerate() {
            let (links, offset) = (self.links.0[role].of(item), (index * tables.role_length) as u32);
            entries.extend(
                compute_profile(links, partners, accumulator).map(|entry| Entry { cell: offset + entry.cell, ..entry }),
            );
            let offset = offset + (self.interval_count * partners.cluster_count) as u32;
            let bins = self.objective.bin_degrees.get(role, item);
            entries.extend(bins.iter().map(|&entry| Entry { cell: offset + entry.cell, ..entry }));
            bin_count += bins.len();
            self.work += 3 * links.len() as u64;
        }
        *cell_count = entries.len() - bin_count;
        score_clusters(entries, &tables.logs, &mut tables.scores);
        let scores = wide::bytemuck::cast_slice_mut::<_, f32>(&mut tables.scores);
        scores[tables.sizes.len()..].fill(f32::NEG_INFINITY);
        self.work += (entries.len() * (2 + tables.scores.len() / 3) + 20) as u64;
    }
}
