//! Variational EM for the mixes and the compatibility, conditional on each actor's total in each snapshot.
//!
//! A *segment* is one actor's snapshots between two of its changes. Its mix has a symmetric Dirichlet prior.

use nalgebra::DMatrix;

use super::changepoints::Changepoint;
use super::groups::InitialRoles;
use crate::math::digamma;
use crate::roles::Network;

/// The total concentration of the Dirichlet prior, in independent events.
const PRIOR_COUNT: f32 = 1.0;
/// The weight, in independent events, of the belief that a pair of roles is like the whole network.
const PRIOR_LINKS: f64 = 0.1;
/// The share of a segment's count that starts evenly spread, so that EM can find its other roles.
const INITIAL_SPREAD: f32 = 0.1;
/// Keeps ratios of empty sums finite.
pub const EPSILON: f32 = 1e-12;

#[derive(Clone, Copy, PartialEq)]
pub enum Update {
    /// Λ alone, from the present mixes.
    Compatibility,
    /// The mixes alone, from their posterior means, which revives small shares.
    WarmUp,
    /// Both, from exp E ln π.
    Variational,
}

pub struct Mixture {
    pub role_count: usize,
    /// The segment of each snapshot and actor.
    pub segments: Vec<u32>,
    /// By segment and role: the Dirichlet posterior's parameters, and its mean.
    concentrations: Vec<f32>,
    mixes: Vec<f32>,
    /// Λ.
    pub compatibility: DMatrix<f64>,
    /// By snapshot and link, in independent events.
    pub weights: Vec<Vec<f32>>,
    /// By side, then snapshot and actor: the total weight, and the activity that reproduces it.
    pub degrees: Vec<Vec<f32>>,
    pub activity: Vec<Vec<f32>>,
}

#[inline]
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

#[inline]
pub fn add_scaled(sum: &mut [f32], scale: f32, terms: &[f32]) {
    sum.iter_mut().zip(terms).for_each(|(sum, term)| *sum += scale * term);
}

/// By side, then snapshot and actor: the total of `get_weight(snapshot, link)` over its links.
pub fn sum_degrees(network: &Network, get_weight: impl Fn(usize, usize) -> f32) -> Vec<Vec<f32>> {
    let mut degrees = vec![vec![0.0; network.length() * network.actors]; network.sides.len()];
    for (t, links) in network.snapshots.links.iter().enumerate() {
        for (index, [source, target]) in links.iter().enumerate() {
            let weight = get_weight(t, index);
            degrees[0][t * network.actors + source.index()] += weight;
            degrees[network.opposite(0)][t * network.actors + target.index()] += weight;
        }
    }
    degrees
}

impl Mixture {
    /// Starts EM from the `initial` roles.
    pub fn new(network: &Network, weights: Vec<Vec<f32>>, initial: &InitialRoles) -> Self {
        let mut mixture = Self::from_labels(network, weights, &initial.labels, initial.role_count);
        mixture.spread_mixes();
        mixture
    }

    /// Pure mixes, with the compatibility and the activities that fit them.
    pub fn from_labels(network: &Network, weights: Vec<Vec<f32>>, labels: &[Option<usize>], role_count: usize) -> Self {
        let degrees = sum_degrees(network, |t, link| weights[t][link]);
        let create_mix = |label: &Option<usize>| {
            let label = *label;
            (0..role_count).map(move |role| label.map_or(1.0 / role_count as f32, |label| f32::from(role == label)))
        };
        let mut mixture = Self {
            role_count,
            segments: (0..network.length()).flat_map(|_| 0..network.actors as u32).collect(),
            concentrations: Vec::new(),
            mixes: labels.iter().flat_map(create_mix).collect(),
            compatibility: DMatrix::from_element(role_count, role_count, 1.0),
            weights,
            activity: degrees.clone(),
            degrees,
        };
        (0..3).for_each(|_| mixture.iterate(network, Update::Compatibility));
        mixture
    }

    pub fn get_mix(&self, segment: u32) -> &[f32] {
        &self.mixes[segment as usize * self.role_count..][..self.role_count]
    }

    pub fn compute_sample_size(&self, segment: u32) -> f32 {
        self.concentrations[segment as usize * self.role_count..][..self.role_count].iter().sum()
    }

    /// Gives every role a small share of each mix.
    fn spread_mixes(&mut self) {
        let floor = INITIAL_SPREAD / self.role_count as f32;
        self.mixes.iter_mut().for_each(|share| *share = (1.0 - INITIAL_SPREAD) * *share + floor);
        self.concentrations.clone_from(&self.mixes);
    }

    /// Replaces the segments by those between the `changepoints`.
    pub fn split_segments(&mut self, network: &Network, changepoints: &[Changepoint]) {
        let mut in_order: Vec<_> = changepoints.iter().collect();
        in_order.sort_by_key(|changepoint| (changepoint.actor, changepoint.snapshot));
        self.mixes.truncate(network.actors * self.role_count);
        self.segments.iter_mut().enumerate().for_each(|(index, segment)| *segment = (index % network.actors) as u32);
        for Changepoint { actor, snapshot, mixes: [before, after], .. } in in_order {
            let earlier = self.segments[(snapshot - 1) * network.actors + actor] as usize;
            self.mixes[earlier * self.role_count..][..self.role_count].copy_from_slice(before);
            let segment = (self.mixes.len() / self.role_count) as u32;
            (*snapshot..network.length()).for_each(|t| self.segments[t * network.actors + actor] = segment);
            self.mixes.extend(after);
        }
        self.spread_mixes();
    }

    /// Each row of `partners` times Λ, for an actor on `side`: the rate that each of its roles has with that row.
    pub fn compute_rates(&self, side: usize, partners: &[f32]) -> Vec<f32> {
        let matrix = if side == 0 { self.compatibility.clone() } else { self.compatibility.transpose() }.cast::<f32>();
        let mut rates = vec![0.0; partners.len()];
        for (rates, partner) in rates.chunks_exact_mut(self.role_count).zip(partners.chunks_exact(self.role_count)) {
            let columns = matrix.as_slice().chunks_exact(self.role_count);
            columns.zip(partner).for_each(|(column, &share)| add_scaled(rates, share, column));
        }
        rates
    }

    /// For each side, the rates of each role with each segment.
    pub fn compute_segment_rates(&self, network: &Network) -> Vec<Vec<f32>> {
        (0..network.sides.len()).map(|side| self.compute_rates(side, &self.mixes)).collect()
    }

    /// By snapshot and role: Σ_j activity × mix.
    pub fn sum_activity(&self, network: &Network, activity: &[f32]) -> Vec<f32> {
        let mut totals = vec![0.0; network.length() * self.role_count];
        for (index, (&activity, &segment)) in activity.iter().zip(&self.segments).enumerate() {
            add_scaled(&mut totals[index / network.actors * self.role_count..], activity, self.get_mix(segment));
        }
        totals
    }

    /// By side, snapshot and role: the role's rate with all partners together.
    pub fn compute_exposures(&self, network: &Network) -> Vec<Vec<f32>> {
        let sum_partners = |side| self.sum_activity(network, &self.activity[network.opposite(side)]);
        (0..network.sides.len()).map(|side| self.compute_rates(side, &sum_partners(side))).collect()
    }

    /// One step of iterative proportional fitting of the `activity` to the `degrees`.
    pub fn scale_activity(&self, network: &Network, degrees: &[Vec<f32>], activity: &mut [Vec<f32>]) {
        for side in 0..network.sides.len() {
            let exposures = self.compute_rates(side, &self.sum_activity(network, &activity[network.opposite(side)]));
            for (index, (activity, &degree)) in activity[side].iter_mut().zip(&degrees[side]).enumerate() {
                let exposure = &exposures[index / network.actors * self.role_count..];
                let best = degree / (dot(self.get_mix(self.segments[index]), exposure) + EPSILON);
                // An undirected network's partners change in the same step, so each goes half of the way.
                *activity = if network.sides.len() == 1 { (best * *activity).sqrt() } else { best };
            }
        }
    }

    pub fn iterate(&mut self, network: &Network, update: Update) {
        let (role_count, receiver) = (self.role_count, network.opposite(0));
        let mut activity = std::mem::take(&mut self.activity);
        self.scale_activity(network, &self.degrees, &mut activity);
        self.activity = activity;
        let totals: Vec<_> = self.activity.iter().map(|activity| self.sum_activity(network, activity)).collect();

        let factors = match update {
            Update::Variational => self.compute_geometric_means(),
            _ => self.mixes.clone(),
        };
        // By side and segment: Σ over its links of weight × the partner's factors / rate.
        let (rates, mut partners) = (self.compute_rates(0, &factors), vec![vec![0.0; factors.len()]; receiver + 1]);
        for (t, (links, weights)) in network.snapshots.links.iter().zip(&self.weights).enumerate() {
            for (link, weight) in links.iter().zip(weights) {
                let [source, target] =
                    link.map(|end| self.segments[t * network.actors + end.index()] as usize * role_count);
                let [sender, recipient] = [source, target].map(|offset| &factors[offset..][..role_count]);
                let scale = weight / (dot(sender, &rates[target..]) + EPSILON);
                add_scaled(&mut partners[0][source..], scale, recipient);
                add_scaled(&mut partners[receiver][target..], scale, sender);
            }
        }
        let compatibility = (update != Update::WarmUp)
            .then(|| self.estimate_compatibility(&factors, &partners[0], [&totals[0], &totals[receiver]]));
        if update != Update::Compatibility {
            self.update_mixes(network, &factors, &partners, &totals);
        }
        if let Some(compatibility) = compatibility {
            self.compatibility = compatibility;
        }
    }

    /// exp E ln π, up to a factor for each segment.
    fn compute_geometric_means(&self) -> Vec<f32> {
        let mut factors = Vec::with_capacity(self.concentrations.len());
        for concentrations in self.concentrations.chunks_exact(self.role_count) {
            let total = digamma(concentrations.iter().sum::<f32>().into());
            factors
                .extend(concentrations.iter().map(|&count| libm::exp(digamma(count.into()) - total).max(1e-6) as f32));
        }
        factors
    }

    /// The expected weight between each two roles, over their exposure.
    fn estimate_compatibility(&self, factors: &[f32], partners: &[f32], totals: [&[f32]; 2]) -> DMatrix<f64> {
        let to_matrix = |rows: &[f32]| {
            DMatrix::from_column_slice(self.role_count, rows.len() / self.role_count, rows).cast::<f64>()
        };
        let counts = (to_matrix(factors) * to_matrix(partners).transpose()).component_mul(&self.compatibility);
        let exposures = to_matrix(totals[0]) * to_matrix(totals[1]).transpose();
        let prior_exposure = PRIOR_LINKS * exposures.sum() / counts.sum();
        counts.add_scalar(PRIOR_LINKS).component_div(&exposures.add_scalar(prior_exposure))
    }

    /// A role's expected count, corrected for how many partners the role had while the segment was active.
    fn update_mixes(&mut self, network: &Network, factors: &[f32], partners: &[Vec<f32>], totals: &[Vec<f32>]) {
        let role_count = self.role_count;
        let (mut counts, mut exposures) = (vec![0.0; factors.len()], vec![0.0; factors.len()]);
        for (side, partners) in partners.iter().enumerate() {
            add_scaled(&mut counts, 1.0, &self.compute_rates(side, partners));
            let rates = self.compute_rates(side, &totals[network.opposite(side)]);
            for (index, (&activity, &segment)) in self.activity[side].iter().zip(&self.segments).enumerate() {
                let rates = &rates[index / network.actors * role_count..][..role_count];
                add_scaled(&mut exposures[segment as usize * role_count..], activity, rates);
            }
        }
        counts.iter_mut().zip(factors).for_each(|(count, factor)| *count *= factor);
        let inputs = counts.chunks_exact(role_count).zip(exposures.chunks_exact(role_count));
        let outputs = self.concentrations.chunks_exact_mut(role_count).zip(self.mixes.chunks_exact_mut(role_count));
        for ((counts, exposures), (concentrations, mix)) in inputs.zip(outputs) {
            (0..role_count).for_each(|role| mix[role] = counts[role] / (exposures[role] + EPSILON));
            let total: f32 = counts.iter().sum();
            let scale = total / (mix.iter().sum::<f32>() + EPSILON);
            (0..role_count).for_each(|role| concentrations[role] = scale * mix[role] + PRIOR_COUNT / role_count as f32);
            let sum: f32 = concentrations.iter().sum();
            (0..role_count).for_each(|role| mix[role] = concentrations[role] / sum);
        }
    }
}
