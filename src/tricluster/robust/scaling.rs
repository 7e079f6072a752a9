//! The counts that a grid's cells expect, by iterative proportional fitting.
//!
//! In the bin b, the block (r, s) expects x_rb y_sb (1 − q_rsb) ω_rs. The activities x and y reproduce each cluster's
//! total in each bin, and q is the share of the block that would be self-links. Under independence ω = 1 and
//! x_rb = d_rb / √m_b; α is the ratio of the fitted activity to that. Periods are then judged against the same ω, with
//! activities that reproduce the totals of each segment, so a change in who is active is not a change of pattern.

use super::evidence::{Layer, Prior, average_evidences};
use super::statistics::RobustStatistics;
use crate::math::lanes::{self, LANES, Lanes, splat};

/// The number is fixed, so that the cost is a function of the statistics alone.
pub const SCALING_ITERATIONS: usize = 6;
/// Keeps ratios of empty margins finite. It is far below one effective count.
const EPSILON: f32 = 1e-12;

/// A matrix whose rows are padded with zeros to whole vectors.
#[derive(Clone)]
pub struct Matrix {
    width: usize,
    values: Vec<Lanes>,
}

impl Matrix {
    fn from_fn(row_count: usize, column_count: usize, get_value: impl Fn(usize, usize) -> f32) -> Self {
        let width = column_count.div_ceil(LANES);
        let mut matrix = Self { width, values: vec![Lanes::ZERO; row_count * width] };
        for (row, vectors) in matrix.values.chunks_exact_mut(width).enumerate() {
            let values = &mut wide::bytemuck::cast_slice_mut(vectors)[..column_count];
            values.iter_mut().enumerate().for_each(|(column, value)| *value = get_value(row, column));
        }
        matrix
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[Lanes] {
        &self.values[row * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn get(&self, row: usize, column: usize) -> f32 {
        self.values[row * self.width + column / LANES].as_array()[column % LANES]
    }

    fn rows(&self) -> impl Iterator<Item = &[Lanes]> {
        self.values.chunks_exact(self.width)
    }

    fn rows_mut(&mut self) -> impl Iterator<Item = &mut [Lanes]> {
        self.values.chunks_exact_mut(self.width)
    }

    pub fn compute_logarithms(&self) -> Self {
        Self {
            width: self.width,
            values: self.values.iter().map(|&values| lanes::ln(values + splat(EPSILON))).collect(),
        }
    }
}

/// The clusters' activities in strata of time, which are bins or segments.
pub struct Strata {
    shape: [usize; 2],
    /// For each axis, d and the fitted activity, by cluster and stratum.
    pub margins: [Matrix; 2],
    pub activities: [Matrix; 2],
    /// The blocks that have self-pairs, and q for each by stratum.
    self_blocks: Vec<[usize; 2]>,
    self_shares: Matrix,
}

impl Strata {
    /// For each cluster of `axis` and each stratum, Σ ω × activity over all the partner clusters.
    pub fn sum_partners(&self, axis: usize, rates: &[f32]) -> Matrix {
        let (partners, strides) = (&self.activities[1 - axis], [self.shape[1], 1]);
        let mut sums = Matrix { width: partners.width, values: vec![Lanes::ZERO; self.shape[axis] * partners.width] };
        for (cluster, row) in sums.rows_mut().enumerate() {
            for (partner, activity) in partners.rows().enumerate() {
                let rate = splat(rates[cluster * strides[axis] + partner * strides[1 - axis]]);
                row.iter_mut().zip(activity).for_each(|(sum, activity)| *sum += rate * *activity);
            }
        }
        sums
    }

    /// Moves the activities of both axes half-way, in logarithms, to those that reproduce their margins.
    fn scale_activities(&mut self, rates: &[f32]) {
        let mut sums = [0, 1].map(|axis| self.sum_partners(axis, rates));
        for (axis, sums) in sums.iter_mut().enumerate() {
            for (block, shares) in self.self_blocks.iter().zip(self.self_shares.rows()) {
                let rate = splat(rates[block[0] * self.shape[1] + block[1]]);
                let partners = self.activities[1 - axis].row(block[1 - axis]);
                let row = &mut sums.values[block[axis] * sums.width..];
                for (sum, (share, activity)) in row.iter_mut().zip(shares.iter().zip(partners)) {
                    *sum -= rate * *share * *activity;
                }
            }
        }
        for ((activities, margins), sums) in self.activities.iter_mut().zip(&self.margins).zip(&sums) {
            for ((activity, margin), sum) in activities.values.iter_mut().zip(&margins.values).zip(&sums.values) {
                let ratio = (*margin + splat(EPSILON)) / (*activity * sum.fast_max(Lanes::ZERO) + splat(EPSILON));
                *activity *= ratio.fast_min(splat(100.0)).sqrt();
            }
        }
    }

    /// For each block, Σ x y (1 − q) over all strata.
    fn sum_exposures(&self) -> Vec<f32> {
        let [sources, targets] = &self.activities;
        let mut exposures = Vec::with_capacity(self.shape[0] * self.shape[1]);
        for row in sources.rows() {
            exposures.extend(targets.rows().map(|column| sum_lanes(lanes::dot(row, column))));
        }
        for (&[i, j], shares) in self.self_blocks.iter().zip(self.self_shares.rows()) {
            let terms = sources.row(i).iter().zip(targets.row(j)).zip(shares);
            let sums = terms.fold(Lanes::ZERO, |sum, ((x, y), share)| sum + *x * *y * (Lanes::ONE - *share));
            exposures[i * self.shape[1] + j] = sum_lanes(sums);
        }
        exposures
    }
}

#[inline(always)]
fn sum_lanes(values: Lanes) -> f32 {
    let [a, b, c, d, e, f, g, h] = values.to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// A grid's observed and expected counts. Layers are source clusters × target clusters, and symmetric if undirected.
pub struct ExpectedCounts {
    /// Over all time, against ω = 1, in units of the dispersion between pairs.
    pub blocks: Layer,
    /// For each interval, against the block's ω, in units of the dispersion within pairs. Empty for one interval.
    pub periods: Vec<Layer>,
    /// The evidence for the blocks and the periods, before the code for the grid.
    pub evidence: f64,
    /// The one of [`Prior::PERIODS`] that suits most of the intervals.
    pub period_prior: Prior,
    pub bins: Strata,
    /// ω for each block.
    pub rates: Vec<f32>,
}

impl ExpectedCounts {
    pub fn fit(statistics: &RobustStatistics) -> Self {
        let (tensor, dispersion) = (&statistics.tensor, statistics.parameters.dispersion);
        let (mut bins, unit) = (create_bins(statistics), dispersion.between_pairs.recip() as f32);
        let observed: Vec<f32> = tensor.sum_over_time().into_iter().map(|count| count as f32 * unit).collect();
        let (initial, shape) = (bins.activities.clone(), Prior::BLOCK.shape);
        // An undirected event counts half in each direction, so a cell off the diagonal has two exposures.
        let fit_rates = |bins: &Strata| {
            let mut expected = bins.sum_exposures();
            if tensor.is_undirected {
                expected.iter_mut().for_each(|exposure| *exposure *= 2.0);
                expected.iter_mut().step_by(tensor.shape[1] + 1).for_each(|exposure| *exposure /= 2.0);
            }
            let rates: Vec<f32> = observed.iter().zip(&expected).map(|(z, e)| (z + shape) / (e + shape)).collect();
            (expected, rates)
        };
        let (mut expected, mut rates) = fit_rates(&bins);
        for _ in 0..if statistics.bin_count() > 1 { SCALING_ITERATIONS } else { 0 } {
            bins.scale_activities(&rates);
            // A cluster's overall level can be in α or in ω. It is kept in ω, so that clusters' rates are comparable.
            for (fitted, initial) in bins.activities.iter_mut().zip(&initial) {
                for (row, initial_row) in fitted.rows_mut().zip(initial.rows()) {
                    let sum_row =
                        |row: &[Lanes]| sum_lanes(row.iter().fold(Lanes::ZERO, |sum, values| sum + *values)) + EPSILON;
                    let scale = splat(sum_row(initial_row) / sum_row(row));
                    row.iter_mut().for_each(|values| *values *= scale);
                }
            }
            (expected, rates) = fit_rates(&bins);
        }

        let mut evidence = 0.0;
        for ((fitted, initial), margins) in bins.activities.iter().zip(&initial).zip(&bins.margins) {
            for ((fitted, initial), margin) in fitted.values.iter().zip(&initial.values).zip(&margins.values) {
                let ratio = (*fitted + splat(EPSILON)) / (*initial + splat(EPSILON));
                evidence += lanes::sum(*margin * lanes::ln(ratio));
            }
        }
        let blocks = Layer { observed, expected };
        let distinct = blocks.pack(tensor.shape[1], tensor.is_undirected);
        distinct.for_each_vector(|observed, expected| evidence += lanes::sum(observed - expected));
        evidence += distinct.sum_block_evidence();
        let periods = if tensor.shape[2] > 1 { fit_periods(statistics, &bins, &rates) } else { vec![] };
        let mut dense_advantage = 0.0;
        for layer in &periods {
            let evidences = layer.pack(tensor.shape[1], tensor.is_undirected).sum_period_evidences(Prior::PERIODS);
            evidence += average_evidences(evidences);
            dense_advantage += evidences[0] - evidences[1];
        }
        Self {
            blocks,
            periods,
            evidence,
            period_prior: Prior::PERIODS[usize::from(dense_advantage < 0.0)],
            bins,
            rates,
        }
    }
}

/// The factor that turns a margin's effective count into independent events.
fn compute_margin_unit(statistics: &RobustStatistics) -> f32 {
    (if statistics.tensor.is_undirected { 0.5 } else { 1.0 } / statistics.parameters.dispersion.between_pairs) as f32
}

/// The bins, with the activities of independence.
fn create_bins(statistics: &RobustStatistics) -> Strata {
    let RobustStatistics { tensor, segments, self_pairs, .. } = statistics;
    let (shape, bin_count, unit) =
        ([tensor.shape[0], tensor.shape[1]], statistics.bin_count(), compute_margin_unit(statistics));
    let counts = [0, 1].map(|axis| {
        let mut counts = vec![0; shape[axis] * bin_count];
        for (row, sums) in statistics.margins[axis].chunks_exact(segments.len()).zip(counts.chunks_exact_mut(bin_count))
        {
            row.iter().zip(segments).for_each(|(count, segment)| sums[segment.bin as usize] += count);
        }
        counts
    });
    let get_count = |axis: usize, cluster: usize, bin: usize| counts[axis][cluster * bin_count + bin] as f32;
    let compute_scale =
        |bin| (unit * counts[0].iter().skip(bin).step_by(bin_count).sum::<u32>() as f32 + EPSILON).sqrt().recip();
    let scales: Vec<f32> = (0..bin_count).map(compute_scale).collect();
    let margins =
        [0, 1].map(|axis| Matrix::from_fn(shape[axis], bin_count, |row, bin| unit * get_count(axis, row, bin)));
    let activities = [0, 1]
        .map(|axis| Matrix::from_fn(shape[axis], bin_count, |row, bin| margins[axis].get(row, bin) * scales[bin]));
    let self_blocks: Vec<_> = self_pairs.iter().map(|pairs| pairs.block.map(|cluster| cluster as usize)).collect();
    let self_shares = Matrix::from_fn(self_pairs.len(), bin_count, |index, bin| {
        let [i, j] = self_blocks[index];
        (self_pairs[index].products[bin] / (get_count(0, i, bin) * get_count(1, j, bin)).max(1.0)).min(1.0)
    });
    Strata { shape, margins, activities, self_blocks, self_shares }
}

/// Divides each block's observed total among the intervals, as the activities in their segments predict.
fn fit_periods(statistics: &RobustStatistics, bins: &Strata, rates: &[f32]) -> Vec<Layer> {
    let RobustStatistics { tensor, segments, parameters, .. } = statistics;
    let (cell_count, unit) = (tensor.strides()[2], parameters.dispersion.within_pairs.recip() as f32);
    let create_layer = |counts: &[u32]| Layer {
        observed: counts.iter().map(|&count| count as f32 * unit).collect(),
        expected: vec![0.0; cell_count],
    };
    let mut layers: Vec<Layer> = tensor.counts.chunks_exact(cell_count).map(create_layer).collect();
    if parameters.is_conditional {
        let strata = fit_segments(statistics, bins, rates);
        let (mut exposures, mut targets) = (vec![0.0; cell_count], vec![0.0; tensor.shape[1]]);
        for (index, segment) in segments.iter().enumerate() {
            targets.iter_mut().enumerate().for_each(|(j, activity)| *activity = strata.activities[1].get(j, index));
            for (i, row) in exposures.chunks_exact_mut(targets.len()).enumerate() {
                let source = strata.activities[0].get(i, index);
                row.iter_mut().zip(&targets).for_each(|(exposure, target)| *exposure = source * target);
            }
            for (row, [i, j]) in strata.self_blocks.iter().enumerate() {
                exposures[i * targets.len() + j] *= 1.0 - strata.self_shares.get(row, index);
            }
            let sums = &mut layers[segment.interval as usize].expected;
            sums.iter_mut().zip(&exposures).for_each(|(sum, exposure)| *sum += exposure);
        }
    } else {
        let [.., volumes] = tensor.compute_margins();
        layers.iter_mut().zip(volumes).for_each(|(layer, volume)| layer.expected.fill(volume as f32 * unit));
    }
    let mut totals = Layer::zeros(cell_count);
    layers.iter().for_each(|layer| totals.add(layer));
    let scales: Vec<f32> = totals.observed.iter().zip(&totals.expected).map(|(z, e)| z / (e + EPSILON)).collect();
    for layer in &mut layers {
        layer.expected.iter_mut().zip(&scales).for_each(|(expected, scale)| *expected *= scale);
    }
    layers
}

/// The segments' activities, starting from their bins'.
fn fit_segments(statistics: &RobustStatistics, bins: &Strata, rates: &[f32]) -> Strata {
    let (segments, unit, shape) = (&statistics.segments, compute_margin_unit(statistics), bins.shape);
    let get_bin = |segment: usize| segments[segment].bin as usize;
    let margins = [0, 1].map(|axis| {
        Matrix::from_fn(shape[axis], segments.len(), |row, index| {
            unit * statistics.margins[axis][row * segments.len() + index] as f32
        })
    });
    let sum_column = |matrix: &Matrix, column| (0..shape[0]).map(|row| matrix.get(row, column)).sum::<f32>() + EPSILON;
    let compute_scale = |index| (sum_column(&bins.margins[0], get_bin(index)) / sum_column(&margins[0], index)).sqrt();
    let scales: Vec<f32> = (0..segments.len()).map(compute_scale).collect();
    let activities = [0, 1].map(|axis| {
        Matrix::from_fn(shape[axis], segments.len(), |row, index| {
            let share = margins[axis].get(row, index) / (bins.margins[axis].get(row, get_bin(index)) + EPSILON);
            bins.activities[axis].get(row, get_bin(index)) * share * scales[index]
        })
    });
    let self_shares =
        Matrix::from_fn(bins.self_blocks.len(), segments.len(), |row, index| bins.self_shares.get(row, get_bin(index)));
    let mut strata = Strata { shape, margins, activities, self_blocks: bins.self_blocks.clone(), self_shares };
    (0..SCALING_ITERATIONS).for_each(|_| strata.scale_activities(rates));
    strata
}
