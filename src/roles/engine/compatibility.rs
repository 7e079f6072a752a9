//! How roles relate: one matrix for all snapshots, one that evolves, or one for each.

use nalgebra::{DMatrix, DVector};

use super::kalman::{Stage, smooth};
use super::likelihood::Counts;
use crate::roles::{Link, ModelSpec, Network};

/// A probability stays this far from 0 and from 1, so that no pair is impossible.
const MARGIN: [f64; 2] = [1e-7, 1e-4];
/// The weight, in links, of the belief that a pair of roles is like the whole network.
const PRIOR_LINKS: f64 = 0.01;

#[derive(Clone)]
pub struct Compatibility {
    /// For each snapshot, B or Λ for a period of typical length.
    pub by_snapshot: Vec<DMatrix<f64>>,
    /// If it evolves: the variance of a step of the walk that all entries share, and of each entry's own.
    pub noise: [f64; 2],
    link: Link,
}

impl Compatibility {
    pub fn new(network: &Network, parts: ModelSpec, counts: &[Counts]) -> Self {
        let mut compatibility = Self { by_snapshot: Vec::new(), noise: [0.03; 2], link: parts.link };
        compatibility.learn(network, ModelSpec { evolving: false, ..parts }, counts);
        compatibility
    }

    pub fn saved(link: Link, by_snapshot: Vec<DMatrix<f64>>) -> Self {
        Self { by_snapshot, noise: [0.0; 2], link }
    }

    /// The matrix for a snapshot's own length.
    pub fn at(&self, network: &Network, t: usize) -> DMatrix<f64> {
        self.by_snapshot[t].map(|value| self.stretched(value, network.periods()[t].exposure))
    }

    fn stretched(&self, value: f64, exposure: f64) -> f64 {
        if exposure == 1.0 { value } else { self.with_rate(self.rate(value) * exposure) }
    }

    fn rate(&self, value: f64) -> f64 {
        if self.link == Link::Probability { -libm::log1p(-value) } else { value }
    }

    fn with_rate(&self, rate: f64) -> f64 {
        if self.link == Link::Probability { (-libm::expm1(-rate)).clamp(MARGIN[0], 1.0 - MARGIN[1]) } else { rate }
    }

    pub fn learn(&mut self, network: &Network, parts: ModelSpec, counts: &[Counts]) {
        let exposures: Vec<f64> = network.periods().iter().map(|period| period.exposure).collect();
        let pooled =
            |times: std::ops::Range<usize>| self.pooled(&counts[times.clone()], &exposures[times], network.density());
        if parts.kind.is_static() {
            self.by_snapshot = (0..counts.len()).map(|t| pooled(t..t + 1)).collect();
        } else if parts.evolving && counts.len() > 1 {
            self.evolve(network, counts);
        } else {
            self.by_snapshot = vec![pooled(0..counts.len()); counts.len()];
        }
    }

    /// The matrix that expects as many links as there are: links over chances, where all periods are equally long.
    fn pooled(&self, counts: &[Counts], exposures: &[f64], density: f64) -> DMatrix<f64> {
        let roles = counts[0].links.nrows();
        DMatrix::from_fn(roles, roles, |k, l| {
            let links = PRIOR_LINKS + counts.iter().map(|counts| counts.links[(k, l)]).sum::<f64>();
            let prior = (PRIOR_LINKS / density, 1.0);
            let periods = counts
                .iter()
                .zip(exposures)
                .map(|(counts, &exposure)| (counts.chances[(k, l)], exposure))
                .chain([prior]);
            if self.link == Link::Probability && exposures.iter().all(|&exposure| exposure == 1.0) {
                return (links / periods.map(|(chances, _)| chances).sum::<f64>()).clamp(MARGIN[0], 1.0 - MARGIN[1]);
            }
            let mut rate = links / periods.clone().map(|(chances, exposure)| chances * exposure).sum::<f64>();
            // Newton's method. The expected links are concave in the rate, so it climbs from here without overshoot.
            for _ in 0..if self.link == Link::Probability { 12 } else { 0 } {
                let (mut missing, mut slope) = (links, f64::MIN_POSITIVE);
                for (chances, exposure) in periods.clone() {
                    let none = libm::exp(-rate * exposure);
                    missing -= chances * (1.0 - none);
                    slope += chances * exposure * none;
                }
                rate = (rate + missing / slope).min(30.0);
                if missing < 1e-6 * links {
                    break;
                }
            }
            self.with_rate(rate)
        })
    }

    /// The state space model: each log rate is a common random walk plus a walk of its own.
    ///
    /// A Fisher scoring step from the counts is the observation, and the inverse of their information is its variance.
    fn evolve(&mut self, network: &Network, counts: &[Counts]) {
        let (times, entries) = (counts.len(), self.by_snapshot[0].len());
        let observation = |t: usize, entry: usize| {
            let (value, exposure) = (self.by_snapshot[t][entry], network.periods()[t].exposure);
            let (expected, rate) = (self.stretched(value, exposure), self.rate(value));
            let (chances, links) =
                (counts[t].chances[entry] + PRIOR_LINKS / network.density(), counts[t].links[entry] + PRIOR_LINKS);
            let slope = if self.link == Link::Probability { rate * exposure / expected } else { 1.0 };
            let unlinked = if self.link == Link::Probability { 1.0 - expected } else { 1.0 };
            let information = chances * expected * slope * slope * unlinked;
            (libm::log(rate) + ((links - chances * expected) * slope / information).clamp(-1.0, 1.0), information)
        };
        let seen: Vec<Vec<_>> = (0..entries).map(|entry| (0..times).map(|t| observation(t, entry)).collect()).collect();

        // The common walk sees each entry's departure from its own level.
        let levels: Vec<f64> = seen.iter().map(|series| weighted_mean(series.iter().copied()).0).collect();
        let departure = |t: usize| {
            weighted_mean(seen.iter().zip(&levels).map(|(series, level)| (series[t].0 - level, series[t].1)))
        };
        let (common, noise) = walk(network, (0..times).map(departure), self.noise[0]);
        let mut own_noise = 0.0;
        for (entry, series) in seen.iter().enumerate() {
            let rest = series
                .iter()
                .zip(&common)
                .map(|(&(value, information), common)| (value - common - levels[entry], information));
            let (own, noise) = walk(network, rest, self.noise[1]);
            own_noise += noise / entries as f64;
            for t in 0..times {
                self.by_snapshot[t][entry] = self.with_rate(libm::exp(levels[entry] + common[t] + own[t]));
            }
        }
        self.noise = [noise, own_noise];
    }
}

/// The mean of values with these precisions, and its precision.
fn weighted_mean(values: impl Iterator<Item = (f64, f64)>) -> (f64, f64) {
    let (sum, weight) = values.fold((0.0, 0.0), |(sum, total), (value, weight)| (sum + value * weight, total + weight));
    (sum / weight, weight)
}

/// Smooths observations, with their precisions, of a random walk in one number. Returns its path and its new noise.
fn walk(network: &Network, seen: impl Iterator<Item = (f64, f64)>, noise: f64) -> (Vec<f64>, f64) {
    let one = |value| DMatrix::from_element(1, 1, value);
    let stage = |(t, (value, precision)): (usize, (f64, f64))| Stage {
        transition: one(1.0),
        noise: one(if t == 0 { 100.0 } else { noise * network.periods()[t].gap }),
        observed: DVector::from_element(1, value),
        error: one(1.0 / precision),
    };
    let states = smooth(&seen.enumerate().map(stage).collect::<Vec<_>>(), &one(1.0));
    let steps =
        states.windows(2).zip(&network.periods()[1..]).map(|(pair, to)| pair[0].squared_step(&pair[1])[0] / to.gap);
    let noise = (steps.sum::<f64>() / (states.len() - 1) as f64).max(1e-6);
    (states.iter().map(|state| state.mean[0]).collect(), noise)
}
