//! A significance test that discounts the empty diagonal.
//!
//! Where nobody writes to themselves, source and target are dependent even in pure noise, and the criterion rewards
//! a grid for saying so. The null model here is *quasi-independence*: P(i → j) ∝ a_i b_j, thinned by θ ≤ 1 when i = j, with
//! the data's degrees and its number of self-links. It is what a shuffle that keeps both gives on average.

use super::ModlCriterion;
use crate::tricluster::indexed::IndexedEvents;
use crate::tricluster::{ContingencyTensor, Grid};

pub struct QuasiIndependenceModel {
    /// a for each source item, and b for each target item.
    weights: [Vec<f64>; 2],
    /// The source item and the target item of each node that is on both axes.
    shared_items: Vec<[usize; 2]>,
    theta: f64,
}

impl QuasiIndependenceModel {
    /// Fits the weights by iterative scaling. Returns `None` if self-links are as common as independence predicts.
    pub fn fit(data: &IndexedEvents) -> Option<Self> {
        let events = &data.events;
        let find_both_items = |(source, node)| Some([source, data.nodes[1].binary_search(node).ok()?]);
        let shared_items: Vec<[usize; 2]> = data.nodes[0].iter().enumerate().filter_map(find_both_items).collect();
        let pairs = events.pairs().iter().zip(events.pair_counts());
        let self_links: f64 = pairs.filter(|([source, target], _)| source == target).map(|(_, n)| f64::from(n)).sum();
        let share = if data.is_undirected() { 0.5 } else { 1.0 };
        let degrees =
            data.degrees.each_ref().map(|axis| axis.iter().map(|&n| share * f64::from(n)).collect::<Vec<_>>());
        let root = f64::from(events.total()).sqrt();
        let weights = degrees.each_ref().map(|axis| axis.iter().map(|degree| degree / root).collect());
        let mut model = Self { weights, shared_items, theta: 1.0 };
        if self_links >= model.sum_diagonal() {
            return None;
        }
        for _ in 0..(2_000_000 / (degrees[0].len() + degrees[1].len())).max(30) {
            model.theta = (self_links / model.sum_diagonal()).min(1.0);
            let mut max_residual: f64 = 0.0;
            for axis in 0..2 {
                let others = &model.weights[1 - axis];
                let mut partner_totals = vec![others.iter().sum::<f64>(); degrees[axis].len()];
                model
                    .shared_items
                    .iter()
                    .for_each(|item| partner_totals[item[axis]] -= (1.0 - model.theta) * others[item[1 - axis]]);
                for ((weight, partner_total), degree) in
                    model.weights[axis].iter_mut().zip(partner_totals).zip(&degrees[axis])
                {
                    max_residual = max_residual.max((*weight * partner_total - degree).abs());
                    *weight = degree / partner_total;
                }
            }
            if max_residual < 1e-2 {
                break;
            }
        }
        Some(model)
    }

    fn sum_diagonal(&self) -> f64 {
        self.shared_items.iter().map(|&[source, target]| self.weights[0][source] * self.weights[1][target]).sum()
    }

    /// Whether a grid with this `gain` departs significantly from quasi-independence.
    pub fn is_rejected_by(
        &self,
        criterion: &ModlCriterion,
        grid: &Grid,
        tensor: &ContingencyTensor,
        gain: f64,
    ) -> bool {
        let [sources, targets, intervals] = tensor.shape;
        let mut sums = [vec![0.0; sources], vec![0.0; targets]];
        for (axis, sums) in sums.iter_mut().enumerate() {
            grid.partitions[axis]
                .labels
                .iter()
                .zip(&self.weights[axis])
                .for_each(|(&cluster, weight)| sums[cluster as usize] += weight);
        }
        let mut expected: Vec<f64> = sums[0].iter().flat_map(|a| sums[1].iter().map(move |b| a * b)).collect();
        for &[source, target] in &self.shared_items {
            let cell =
                grid.partitions[0].labels[source] as usize * targets + grid.partitions[1].labels[target] as usize;
            expected[cell] -= (1.0 - self.theta) * self.weights[0][source] * self.weights[1][target];
        }

        // Two log-likelihood ratios: of this model over independence, and of the grid over this model.
        let margins = tensor.compute_margins();
        let total = f64::from(margins[2].iter().sum::<u32>());
        let (mut explained, mut excess) = (0.0, 0.0);
        for ([i, j, l], count) in tensor.cells() {
            let (count, multiplicity) = (f64::from(count), if tensor.is_undirected && i != j { 2.0 } else { 1.0 });
            let independent = f64::from(margins[0][i]) * f64::from(margins[1][j]) / total;
            let null_count = expected[i * targets + j].max(f64::MIN_POSITIVE);
            explained += count * libm::log(null_count / independent * if tensor.is_undirected { 4.0 } else { 1.0 });
            excess += count * libm::log(count * total / (multiplicity * null_count * f64::from(margins[2][l])));
        }

        // In noise a cell adds under 0.6 to the excess on average. The rest is the chi-squared tail bound of Laurent
        // and Massart, with a union bound over the grids of this shape, since the search maximises over them.
        let cells = criterion.count_cells(tensor.shape) as f64;
        let ln_inverse_level =
            criterion.compute_partition_cost(tensor.shape) + (intervals - 1) as f64 * libm::log(total) + 7.0;
        let threshold = 0.6 * cells + (cells * ln_inverse_level).sqrt() + ln_inverse_level;
        gain > explained + 7.0 || excess > threshold
    }
}
