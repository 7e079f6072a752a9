//! Optimises the cuts in time for fixed node clusters.

use rand::RngExt;

use super::RobustObjective;
use super::evidence::{Layer, Prior, average_evidences};
use super::scaling::ExpectedCounts;
use super::segments::list_segments;
use super::statistics::RobustStatistics;
use crate::math::random::Random;
use crate::tricluster::Grid;
use crate::tricluster::config::CONFIG;
use crate::tricluster::objective::Recut;
use crate::tricluster::state::SearchState;

impl RobustObjective {
    /// The best of the current cuts and new ones, by exact cost. Without `recut`, the number of cuts stays.
    pub(super) fn find_cuts(&self, state: &mut SearchState, recut: Option<Recut>, random: &mut Random) -> Vec<u32> {
        let current = state.grid().starts.clone();
        let shifted = if current.len() > 1 { self.shift_cuts(state) } else { current.clone() };
        let candidates =
            recut.map_or([&self.bin_starts[1..], &[]], |recut| [&self.cut_candidates, recut.extra_candidates]);
        let mut starts = [candidates[0], candidates[1], &current, &shifted].concat();
        starts.sort_unstable();
        starts.dedup();
        if starts.len() == 1 {
            return current;
        }
        let statistics = self.compute_fine_statistics(&Grid { starts: starts.clone(), ..state.grid().clone() });
        state.work += 2 * self.data.events.contacts().len() as u64 + 3 * statistics.estimate_work();
        let penalty_factor = recut.map_or(1.0, |recut| recut.penalty_factor);
        let compute_gain = |cuts: &[u32]| {
            // The times before the first cut of a circle belong to the last interval.
            let find_interval =
                |&start: &u32| (cuts.partition_point(|&cut| cut <= start) + cuts.len() - 1) % cuts.len();
            let [sources, targets] = [0, 1].map(|axis| (0..statistics.tensor.shape[axis] as u32).collect());
            let gain = statistics
                .coarsen(&[sources, targets, starts.iter().map(|start| find_interval(start) as u32).collect()])
                .compute_gain();
            gain + (1.0 - penalty_factor) * self.parameters.cut_cost * cuts.len() as f64
        };
        let proposal = match recut {
            Some(_) => self.choose_cuts(state, &statistics, starts.clone(), penalty_factor, random),
            None => shifted,
        };
        if proposal != current && compute_gain(&proposal) > compute_gain(&current) { proposal } else { current }
    }

    /// The best subset of the `starts` of the intervals of `statistics`, by dynamic programming.
    fn choose_cuts(
        &self,
        state: &mut SearchState,
        statistics: &RobustStatistics,
        mut starts: Vec<u32>,
        penalty_factor: f64,
        random: &mut Random,
    ) -> Vec<u32> {
        let current = state.grid().starts.clone();
        let mut pieces = ExpectedCounts::fit(statistics).periods;
        if self.data.is_circular() {
            // A circle is opened at one of its cuts.
            let cuts = if current.len() > 1 { &current } else { &starts };
            let first_cut = cuts[random.random_range(0..cuts.len() as u32) as usize];
            let origin = starts.partition_point(|&start| start < first_cut);
            starts.rotate_left(origin);
            pieces.rotate_left(origin);
        }
        let (column_count, is_undirected) = (statistics.tensor.shape[1], statistics.tensor.is_undirected);
        let packed: Vec<Layer> = pieces.iter().map(|piece| piece.pack(column_count, is_undirected)).collect();
        let cell_count = packed[0].observed.len();
        let penalty = penalty_factor * self.parameters.cut_cost;

        let (stride, phase) =
            (CONFIG.cut_anchor_stride, random.random_range(0..CONFIG.cut_anchor_stride as u32) as usize);
        let is_current =
            |index: usize| index.is_multiple_of(starts.len()) || current.binary_search(&starts[index]).is_ok();
        let is_anchor: Vec<bool> =
            (0..=starts.len()).map(|index| index % stride == phase || is_current(index)).collect();

        // For each end of an interval: the best gain up to it, and where that interval starts.
        let mut best = vec![(f64::NEG_INFINITY, 0); starts.len() + 1];
        best[0].0 = penalty;
        for first in 0..starts.len() {
            let (mut sum, mut crossed_count) = (Layer::zeros(cell_count), 0);
            for last in first..starts.len() {
                // An interval spans at most one of the current cuts, which bounds the work.
                crossed_count +=
                    usize::from(last > first && current.len() > 1 && current.binary_search(&starts[last]).is_ok());
                if crossed_count > 1 {
                    break;
                }
                sum.add(&packed[last]);
                // A long interval has only the anchors as its ends. Later shifts refine those.
                if last - first >= 2 * stride && !(is_anchor[first] && is_anchor[last + 1]) {
                    continue;
                }
                let is_whole = last + 1 - first == starts.len();
                let gain = best[first].0 - penalty
                    + if is_whole { 0.0 } else { average_evidences(sum.sum_period_evidences(Prior::PERIODS)) };
                best[last + 1] = if gain > best[last + 1].0 { (gain, first) } else { best[last + 1] };
                state.work += 4 * cell_count as u64 + 100;
            }
        }
        let firsts = std::iter::successors(Some(best[starts.len()].1), |&end| (end > 0).then(|| best[end].1));
        let mut cuts: Vec<u32> = firsts.map(|first| starts[first]).collect();
        cuts.sort_unstable();
        if cuts.len() == 1 { vec![0] } else { cuts }
    }

    /// The statistics of a grid that has a cut at the start of every bin, so that its intervals are its segments.
    fn compute_fine_statistics(&self, grid: &Grid) -> RobustStatistics {
        let (tensor, length) = (self.data.compute_tensor(grid), grid.starts.len());
        let mut margins = [0, 1].map(|axis| vec![0; tensor.shape[axis] * length]);
        for ([i, j, interval], count) in tensor.cells() {
            margins[0][i * length + interval] += count;
            margins[usize::from(!tensor.is_undirected)][j * length + interval] += count;
        }
        if tensor.is_undirected {
            margins[1] = margins[0].clone();
        }
        RobustStatistics {
            parameters: self.parameters,
            is_shared: self.data.kind.is_shared,
            tensor,
            segments: list_segments(&self.bin_starts, &grid.starts).0,
            margins,
            self_pairs: self.sum_self_pairs(&grid.partitions),
        }
    }

    /// Moves each cut to the time at which the events are likeliest under the rates on its two sides.
    fn shift_cuts(&self, state: &mut SearchState) -> Vec<u32> {
        let (mut starts, expected) =
            (state.grid().starts.clone(), ExpectedCounts::fit(&self.compute_statistics(state)));
        let (data, length, count) = (&self.data, self.data.time_count(), starts.len());
        let ln_rates: Vec<_> = expected
            .periods
            .iter()
            .map(|layer| layer.compute_ln_rates(expected.period_prior))
            .map(|[logs, _]| logs)
            .collect();
        let (grid, unit, mut work) = (state.grid(), self.parameters.dispersion.within_pairs.recip(), 0);
        for cut in usize::from(!data.is_circular())..count {
            let (previous, position) = ((cut + count - 1) % count, starts[cut] as usize);
            let measure_distance = |from: u32, to: u32| (to as usize + length - from as usize) % length;
            // The gain from giving the events at one time to the earlier interval.
            let mut compute_gain = |time: usize| {
                let terms = data.get_contacts(time..time + 1).iter().map(|contact| {
                    let [i, j] = grid.find_block(data.ends[contact.pair as usize]);
                    let block = i as usize * grid.partitions[1].cluster_count + j as usize;
                    work += 4;
                    f64::from(contact.count) * f64::from(ln_rates[previous][block] - ln_rates[cut][block])
                });
                unit * terms.sum::<f64>()
            };
            let mut best = (position, 1e-3);
            let limits = [
                measure_distance(starts[cut], starts[(cut + 1) % count]),
                measure_distance(starts[previous], starts[cut]),
            ];
            for (is_forward, limit) in [true, false].into_iter().zip(limits) {
                let mut gain = 0.0;
                for distance in 1..limit {
                    let candidate =
                        if is_forward { position + distance } else { position + length - distance } % length;
                    gain += if is_forward {
                        compute_gain((candidate + length - 1) % length)
                    } else {
                        -compute_gain(candidate)
                    };
                    if gain > best.1 {
                        best = (candidate, gain);
                    } else if gain < best.1 - CONFIG.max_shift_loss {
                        break;
                    }
                }
            }
            starts[cut] = best.0 as u32;
        }
        state.work += work;
        starts.sort_unstable();
        starts
    }
}
