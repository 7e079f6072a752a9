//! Corrects an item's score in a cluster for its own effect on that cluster's rates.

use super::RobustMover;
use super::tables::{ItemProfile, Tables};
use crate::accumulator::Entry;
use crate::math::lanes::{self, Lanes};
use crate::tricluster::kernel::LANES;
use crate::tricluster::robust::evidence::{Prior, for_each_vector};

/// Σ weight × ln ratio, with the logarithms taken eight at a time.
#[derive(Default)]
pub struct LogSum {
    weights: Vec<f32>,
    ratios: Vec<f32>,
}

impl LogSum {
    #[inline(always)]
    fn add(&mut self, weight: f32, ratio: f32) {
        self.weights.push(weight);
        self.ratios.push(ratio.max(0.01));
    }

    fn drain(&mut self) -> f64 {
        let mut sum = Lanes::ZERO;
        for_each_vector([&self.weights, &self.ratios], [0.0, 1.0], |weights, ratios| {
            sum += weights * lanes::ln(ratios)
        });
        self.weights.clear();
        self.ratios.clear();
        lanes::sum(sum)
    }
}

impl RobustMover<'_> {
    /// Unpacks the scored item's entries, for the corrections.
    pub(super) fn unpack_item(&self, tables: &mut Tables) {
        let (ItemProfile { accumulator, entries, roles, .. }, partner_count) =
            (&mut tables.item, self.partitions[1 - self.axis].cluster_count);
        let mut entries = entries.iter().peekable();
        for (index, profile) in roles[..self.roles.len()].iter_mut().enumerate() {
            let offset = index * tables.role_length;
            profile.cells.clear();
            profile.by_interval.fill(0.0);
            profile.by_bin.fill(0.0);
            while let Some(entry) = entries.next_if(|entry| (entry.cell as usize) < offset + tables.role_length) {
                let (cell, count) = (entry.cell as usize - offset, entry.count as f32);
                if let Some(bin) = cell.checked_sub(self.interval_count * partner_count) {
                    profile.by_bin[bin] = count;
                } else {
                    let (interval, partner) = (cell / partner_count, cell % partner_count);
                    profile.cells.push((interval, partner, count));
                    profile.by_interval[interval] += count;
                    accumulator.add(partner as u32, entry.count);
                }
            }
            profile.partners.clear();
            profile.partners.extend(accumulator.drain());
            profile.partners.iter().for_each(|entry| profile.by_partner[entry.cell as usize] = entry.count as f32);
            profile.total = profile.by_interval.iter().sum();
        }
    }

    /// The unpacked item's score in `cluster`, with the rates taken half-way between those with it and without it.
    ///
    /// That is the midpoint rule for the ratio of marginal likelihoods, so an item is not attracted by its own events.
    pub(super) fn correct_score(&mut self, tables: &mut Tables, cluster: usize, is_member: bool) -> f64 {
        let Tables { expected, terms, item, .. } = tables;
        let (step, [block_unit, period_unit]) = (if is_member { -0.5 } else { 0.5 }, self.compute_units());
        let (data, is_conditional) = (&self.objective.data, self.objective.parameters.is_conditional);
        for (index, (&role, profile)) in self.roles.iter().zip(&item.roles).enumerate() {
            let share = step * profile.total / (tables.totals[index][cluster] + Prior::BLOCK.shape / block_unit);
            let mut exposure_change = 0.0;
            for &Entry { cell: partner, count } in &profile.partners {
                let (observed, count) = (
                    expected.blocks.observed[self.find_block(role, cluster, partner as usize)],
                    count as f32 * block_unit,
                );
                // Within a shared cluster, the item is at either end of the block's events.
                let is_inner = data.kind.is_shared && partner as usize == cluster;
                let other_role = &item.roles[1 - index];
                let reverse = other_role.partners.iter().find(|entry| is_inner && entry.cell == partner);
                let total_count = count + reverse.map_or(0.0, |entry| entry.count as f32 * block_unit);
                terms.add(count, 1.0 + step * total_count / (observed + Prior::BLOCK.shape));
                exposure_change += count;
            }
            terms.add(-exposure_change, 1.0 + share);
            if data.kind.is_shared {
                // The cluster's exposure to itself changes as a partner too.
                let inner = profile.partners.iter().find(|entry| entry.cell as usize == cluster);
                terms.add(-inner.map_or(0.0, |entry| entry.count as f32 * block_unit), 1.0 + share);
            }
            for &(interval, partner, count) in if self.interval_count > 1 { &profile.cells[..] } else { &[] } {
                let block = self.find_block(role, cluster, partner);
                let ([observed, expected_count], shape) = (expected.periods[interval].get(block), Prior::PERIOD_SHAPE);
                let share = match is_conditional {
                    true => {
                        profile.by_interval[interval]
                            / (tables.interval_totals[index][cluster * self.interval_count + interval] + 1.0)
                    }
                    false => profile.by_partner[partner] * block_unit / (expected.blocks.observed[block] + 1e-6),
                };
                let count = count * period_unit;
                let ratio = (1.0 + step * count / (observed + shape)).max(0.01)
                    / (1.0 + step * share * expected_count / (expected_count + shape)).max(0.01);
                terms.add(count * tables.change_probabilities[interval][block], ratio);
            }
            if is_member && data.kind.is_shared {
                // A member is not its own partner.
                let (rate, bins) = (expected.rates[self.find_block(role, cluster, cluster)], &expected.bins);
                let own_counts = &item.roles[(1 - index) % self.roles.len()].by_bin;
                let margin_unit = block_unit * if data.is_undirected() { 0.5 } else { 1.0 };
                for (bin, (&count, &own_count)) in profile.by_bin.iter().zip(own_counts).enumerate() {
                    if count * own_count > 0.0 {
                        let own_activity = bins.activities[1 - role].get(cluster, bin) * own_count * margin_unit
                            / bins.margins[1 - role].get(cluster, bin);
                        terms.add(
                            -count * block_unit,
                            1.0 - rate * own_activity / tables.partner_sums[index].get(cluster, bin),
                        );
                    }
                }
            }
        }
        self.work += 8 * terms.weights.len() as u64 + 60;
        f64::from(tables.scores[cluster / LANES].as_array()[cluster % LANES]) + terms.drain()
    }
}
