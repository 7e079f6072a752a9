//! The log-likelihood of one mix, given its partners' mixes and its own totals.

use super::mixture::{EPSILON, add_scaled, dot};

/// The fixed-point iterations that fit one mix.
const ITERATIONS: usize = 30;

/// One term weight × ln(π · rates). The terms of links have positive weights, and those of totals have negative ones.
pub struct Term<'a> {
    pub weight: f32,
    pub rates: &'a [f32],
}

pub fn compute_log_likelihood(terms: &[Term], mix: &[f32]) -> f32 {
    terms.iter().map(|term| term.weight * libm::logf(dot(mix, term.rates) + EPSILON)).sum()
}

/// The likeliest mix of the roles other than `excluded_role`, and its log-likelihood.
pub fn fit_mix(terms: &[Term], role_count: usize, excluded_role: Option<usize>) -> (Vec<f32>, f32) {
    let mut mix: Vec<f32> = (0..role_count).map(|role| f32::from(Some(role) != excluded_role)).collect();
    for _ in 0..ITERATIONS {
        let mut gradients = [vec![EPSILON; role_count], vec![EPSILON; role_count]];
        for &Term { weight, rates } in terms {
            add_scaled(&mut gradients[usize::from(weight < 0.0)], weight.abs() / (dot(&mix, rates) + EPSILON), rates);
        }
        for role in (0..role_count).filter(|&role| Some(role) != excluded_role) {
            mix[role] = (mix[role] * gradients[0][role] / gradients[1][role]).max(1e-9);
        }
        let total: f32 = mix.iter().sum();
        mix.iter_mut().for_each(|share| *share /= total);
    }
    let log_likelihood = compute_log_likelihood(terms, &mix);
    (mix, log_likelihood)
}
