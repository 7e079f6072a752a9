//! The evidence that a cell's rate differs from the expected one: a log Bayes factor, eight cells at a time.
//!
//! With z ~ Poisson(ω e) and ω ~ Gamma(κ, κ), against ω = 1:
//!
//! ```text
//! F(z, e) = ln Γ(z + κ) − ln Γ(κ) + κ ln κ − (z + κ) ln(e + κ) + e
//! ```

use crate::math::lanes::{self, LANES, Lanes, splat};

/// The prior of a cell's rate: Gamma(`shape`, `shape`) with the probability `change_probability`, and otherwise 1.
#[derive(Clone, Copy)]
pub struct Prior {
    pub shape: f32,
    change_probability: f32,
}

impl Prior {
    /// Of a block's rate, relative to independence.
    pub const BLOCK: Self = Self { shape: 1.0, change_probability: 1.0 };
    /// Of a block's rate in one interval, relative to all time: for an interval in which most blocks may change, and for
    /// one in which few do. Under the second, an unchanged block costs almost nothing, so that many groups do not crowd
    /// out periods.
    pub const PERIODS: [Self; 2] = [
        Self { shape: Self::PERIOD_SHAPE, change_probability: 0.5 },
        Self { shape: Self::PERIOD_SHAPE, change_probability: 0.03 },
    ];
    pub const PERIOD_SHAPE: f32 = 2.0;

    /// The Bayes factor exp F, by Stirling's series.
    #[inline(always)]
    fn compute_bayes_factor(self, observed: Lanes, expected: Lanes) -> BayesFactor {
        let (shape, posterior_shape) = (splat(self.shape), observed + splat(self.shape));
        let variance_ratio = shape / posterior_shape;
        let exponent = posterior_shape * lanes::ln(posterior_shape / (expected + shape)) - (observed - expected)
            + splat(1.0 / (12.0 * self.shape)) * (variance_ratio - Lanes::ONE);
        let (is_positive, smaller) = (exponent.simd_gt(Lanes::ZERO), lanes::exp(-exponent.abs().fast_min(splat(30.0))));
        BayesFactor {
            exponent,
            occam_factor: variance_ratio.sqrt(),
            scaled: [is_positive.select(smaller, Lanes::ONE), is_positive.select(Lanes::ONE, smaller)],
        }
    }
}

/// exp F = `occam_factor` × exp `exponent`.
struct BayesFactor {
    exponent: Lanes,
    occam_factor: Lanes,
    /// 1 and exp `exponent`, over the larger of the two.
    scaled: [Lanes; 2],
}

impl BayesFactor {
    /// The terms 1 − π and π exp F, over max(1, exp `exponent`).
    #[inline(always)]
    fn split_mixture(&self, prior: Prior) -> [Lanes; 2] {
        let probability = prior.change_probability;
        [splat(1.0 - probability) * self.scaled[0], splat(probability) * self.occam_factor * self.scaled[1]]
    }
}

/// The observed and the expected count of some cells, in independent events.
#[derive(Clone, Default)]
pub struct Layer {
    pub observed: Vec<f32>,
    pub expected: Vec<f32>,
}

impl Layer {
    pub fn zeros(cell_count: usize) -> Self {
        Self { observed: vec![0.0; cell_count], expected: vec![0.0; cell_count] }
    }

    pub fn clear(&mut self) {
        self.observed.clear();
        self.expected.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, [observed, expected]: [f32; 2]) {
        self.observed.push(observed);
        self.expected.push(expected);
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> [f32; 2] {
        [self.observed[cell], self.expected[cell]]
    }

    pub fn add(&mut self, other: &Self) {
        self.observed.iter_mut().zip(&other.observed).for_each(|(sum, term)| *sum += term);
        self.expected.iter_mut().zip(&other.expected).for_each(|(sum, term)| *sum += term);
    }

    /// The distinct cells of a matrix with `column_count` columns: its upper triangle if it is symmetric.
    pub fn pack(&self, column_count: usize, is_symmetric: bool) -> Self {
        let pack_values = |values: &[f32]| {
            let rows = values.chunks_exact(column_count).enumerate();
            rows.flat_map(|(row, values)| &values[if is_symmetric { row } else { 0 }..]).copied().collect()
        };
        Self { observed: pack_values(&self.observed), expected: pack_values(&self.expected) }
    }

    /// Visits the cells as vectors, padded with empty cells, whose evidence is zero.
    #[inline(always)]
    pub fn for_each_vector(&self, visit: impl FnMut(Lanes, Lanes)) {
        for_each_vector([&self.observed, &self.expected], [0.0; 2], visit);
    }

    /// Σ F, under [`Prior::BLOCK`].
    pub fn sum_block_evidence(&self) -> f64 {
        let mut sum = Lanes::ZERO;
        self.for_each_vector(|observed, expected| {
            let factor = Prior::BLOCK.compute_bayes_factor(observed, expected);
            sum += factor.exponent + lanes::ln(factor.occam_factor);
        });
        lanes::sum(sum)
    }

    /// Σ ln(1 − π + π exp F), under each of the `priors`, which have one shape.
    #[inline]
    pub fn sum_period_evidences<const N: usize>(&self, priors: [Prior; N]) -> [f64; N] {
        /// A cell's scaled mixture is above 1e-7, so the product of this many is a normal number.
        const PRODUCT_LENGTH: u32 = 5;
        let (mut exponents, mut sums, mut products, mut length) = (Lanes::ZERO, [Lanes::ZERO; N], [Lanes::ONE; N], 0);
        self.for_each_vector(
            #[inline(always)]
            |observed, expected| {
                let factor = priors[0].compute_bayes_factor(observed, expected);
                exponents += factor.exponent.fast_max(Lanes::ZERO);
                length += 1;
                for ((sum, product), prior) in sums.iter_mut().zip(&mut products).zip(priors) {
                    let [unchanged, changed] = factor.split_mixture(prior);
                    *product *= unchanged + changed;
                    if length % PRODUCT_LENGTH == 0 {
                        *sum += lanes::ln(std::mem::replace(product, Lanes::ONE));
                    }
                }
            },
        );
        std::array::from_fn(|index| lanes::sum(exponents + sums[index] + lanes::ln(products[index])))
    }

    /// For each cell, the logarithm of its rate's posterior mean, and the posterior probability of a change.
    pub fn compute_ln_rates(&self, prior: Prior) -> [Vec<f32>; 2] {
        let (mut ln_rates, mut probabilities, shape) = (Vec::new(), Vec::new(), splat(prior.shape));
        self.for_each_vector(|observed, expected| {
            let [unchanged, changed] = prior.compute_bayes_factor(observed, expected).split_mixture(prior);
            let probability = changed / (unchanged + changed);
            let rate = (Lanes::ONE - probability) + probability * (observed + shape) / (expected + shape);
            ln_rates.extend(lanes::ln(rate).to_array());
            probabilities.extend(probability.to_array());
        });
        [ln_rates, probabilities]
    }
}

/// An interval's evidence, from that under each of [`Prior::PERIODS`], which are equally likely beforehand.
pub fn average_evidences([first, second]: [f64; 2]) -> f64 {
    first.max(second) + libm::log(0.5 + 0.5 * libm::exp(-(first - second).abs()))
}

/// Visits two slices of equal length as vectors. The last ones are filled up with the `paddings`.
#[inline(always)]
pub fn for_each_vector([left, right]: [&[f32]; 2], paddings: [f32; 2], mut visit: impl FnMut(Lanes, Lanes)) {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<LANES>(), right.as_chunks::<LANES>());
    left.iter().zip(right).for_each(|(&left, &right)| visit(Lanes::from_array(left), Lanes::from_array(right)));
    if !left_rest.is_empty() {
        let pad = |rest: &[f32], padding| {
            Lanes::from_array(std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(padding)))
        };
        visit(pad(left_rest, paddings[0]), pad(right_rest, paddings[1]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evidence_equals_the_numerical_integral_over_the_rate() {
        for prior in [Prior::BLOCK, Prior::PERIODS[0], Prior::PERIODS[1]] {
            for (z, e) in [(0.0, 0.0), (0.0, 3.0), (0.4, 0.01), (7.5, 2.0), (120.0, 131.0), (40.0, 300.0)] {
                let (shape, probability) = (f64::from(prior.shape), f64::from(prior.change_probability));
                let compute_density = |rate: f64| {
                    let ln_prior = shape * libm::log(shape * rate) - shape * rate - libm::lgamma(shape);
                    libm::exp(ln_prior + z * libm::log(rate) - (rate - 1.0) * e)
                };
                let integral: f64 =
                    (-30_000..6000).map(|step| compute_density(libm::exp(f64::from(step) / 1e3)) / 1e3).sum();
                let expected = libm::log(1.0 - probability + probability * integral);
                let layer = Layer { observed: vec![z as f32], expected: vec![e as f32] };
                let actual = if probability == 1.0 {
                    layer.sum_block_evidence()
                } else {
                    layer.sum_period_evidences([prior])[0]
                };
                assert!((actual - expected).abs() < 5e-3, "z = {z}, e = {e}: {actual} against {expected}");
            }
        }
    }
}
