//! How sure each membership is.

use super::Model;
use super::listed;
use crate::roles::engine::scoring::score;
use crate::roles::engine::state::{Prior, Workspace};

/// The half-width of a 90% normal interval, in standard deviations.
const NINETY: f32 = 1.645;
/// The Laplace covariance takes the compatibility and the prior as known, and the posterior's tails as normal. Its own
/// intervals hold the truth seven times in ten on simulations, and the widest least often. So a half-width w becomes
/// w (1.2 + 0.5 w), which holds it about nine times in ten.
const WIDENING: [f32; 2] = [1.2, 0.5];

impl Model {
    /// The lower and the upper ends of each membership's 90% interval, laid out as the memberships are.
    ///
    /// The interval is symmetric in the logit. Where an actor has one role, it covers the roles that are not ruled out.
    pub fn intervals(&self) -> [Vec<f32>; 2] {
        if let Some(saved) = &self.saved {
            return [&saved.membership_low, &saved.membership_high].map(|ends| ends.concat().concat());
        }
        if let Some(robust) = self.robust.as_ref().filter(|_| self.roles() > 1) {
            return self.compute_wilson_intervals(robust);
        }
        if matches!(self.state.prior, Prior::OneRole) {
            return [0.95, 0.05].map(|bar| self.membership.iter().map(|&share| f32::from(share > bar)).collect());
        }
        let (network, mut workspace) = (&self.network, Workspace::new(&self.network, self.roles()));
        self.state.evaluate(network, &mut workspace);
        let (Workspace { membership, likelihood }, mut variances) = (&workspace, workspace.membership.clone());
        score(
            network,
            &self.state.frames(network),
            likelihood,
            membership,
            &mut self.state.logits.clone(),
            Some(&mut variances),
        );
        let variances = listed(network, &variances, &self.orders);
        [-1.0, 1.0].map(|sign| {
            let end = |(&share, variance): (&f32, &f32)| {
                // The slope of the logit is that of ln π over 1 − π.
                let rest = (1.0 - share).max(1e-6);
                let laplace = NINETY * variance.max(0.0).sqrt() / rest;
                let reach = sign * (laplace * (WIDENING[0] + WIDENING[1] * laplace)).min(30.0);
                let end = share / (share + rest * libm::expf(-reach));
                if sign < 0.0 { end.min(share) } else { end.max(share) }
            };
            self.membership.iter().zip(&variances).map(end).collect()
        })
    }
}
