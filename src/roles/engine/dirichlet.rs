//! The Dirichlet prior. In the softmax's coordinates its density is in proportion to Π π_k^α_k.

use nalgebra::DVector;

use super::actor_tensor::{ActorTensor, present};
use super::likelihood::Likelihood;
use crate::math::digamma;
use crate::math::lanes::{self, Lanes, dot, splat};
use crate::roles::Network;

#[derive(Clone)]
pub struct Dirichlet {
    /// α, for each snapshot.
    pub concentrations: Vec<DVector<f64>>,
}

impl Dirichlet {
    pub fn new(times: usize, roles: usize) -> Self {
        Self { concentrations: vec![DVector::from_element(roles, 0.5); times] }
    }

    /// Adds the prior to the likelihood, as if role k had been seen α_k times.
    pub fn add_to(
        &self,
        likelihood: &mut Likelihood,
        network: &Network,
        membership: &ActorTensor,
        logits: &ActorTensor,
    ) {
        for (t, alpha) in self.concentrations.iter().enumerate() {
            for block in 0..network.blocks {
                for (k, share) in membership.block(t, block).iter().enumerate() {
                    likelihood.gradient.block_mut(t, block)[k] += splat(alpha[k] as f32) / *share;
                    likelihood.fisher.block_mut(t, block)[k * (k + 3) / 2] += splat(alpha.sum() as f32) / *share;
                }
            }
            // Helmert coordinates stretch the simplex by √K, and the 2π is the Gaussian integral's.
            let roles = alpha.len() as f64;
            let constant = libm::lgamma(alpha.sum()) - alpha.map(libm::lgamma).sum()
                + 0.5 * (libm::log(roles) + (roles - 1.0) * libm::log(std::f64::consts::TAU));
            likelihood.log[t] +=
                network.actors as f64 * (constant + alpha.dot(&mean_logs(network, t, membership, logits, None)));
        }
    }

    /// Minka's fixed point, ψ(α_k) = ψ(Σα) + mean E[ln π_k]. `variance` is that of each ln π_k.
    pub fn learn(&mut self, network: &Network, membership: &ActorTensor, logits: &ActorTensor, variance: &ActorTensor) {
        for (t, alpha) in self.concentrations.iter_mut().enumerate() {
            let logs = mean_logs(network, t, membership, logits, Some(variance));
            for _ in 0..5 {
                let whole = digamma(alpha.sum());
                // ψ(α) = ψ(α + 1) − 1/α.
                alpha.zip_apply(&logs, |alpha, log| {
                    *alpha = (digamma(*alpha + 1.0) - whole - log).max(0.02).recip().max(0.02)
                });
            }
        }
    }
}

/// The mean over actors of ln π_k, or to second order of its expectation.
fn mean_logs(
    network: &Network,
    t: usize,
    membership: &ActorTensor,
    logits: &ActorTensor,
    variance: Option<&ActorTensor>,
) -> DVector<f64> {
    let mut sums = DVector::zeros(membership.width);
    for block in 0..network.blocks {
        let shares = membership.block(t, block);
        let bias = variance.map_or(Lanes::ZERO, |variance| splat(0.5) * dot(shares, variance.block(t, block)));
        // Memberships have a floor, and this prior's tails reach below it, so the logarithms come from the logits.
        let [top_share, top_logit] =
            [shares, logits.block(t, block)].map(|all| all.iter().fold(all[0], |top, next| top.fast_max(*next)));
        let shift = lanes::ln(top_share) - top_logit - bias;
        for (sum, logit) in sums.iter_mut().zip(logits.block(t, block)) {
            *sum += lanes::sum((*logit + shift) * present(network, block));
        }
    }
    sums / network.actors as f64
}
