//! New candidates that are made from a fitted one.

use nalgebra::DVector;

use super::{align, realign};
use crate::math::lanes::{self, splat};
use crate::roles::engine::actor_tensor::{ActorTensor, triangle};
use crate::roles::engine::state::State;
use crate::roles::{Kind, Link, ModelSpec, Network};

/// The logit that a whole share is worth in a sharpened start.
const SHARPNESS: f32 = 8.0;

impl State {
    /// A dynamic state from one whose snapshots were fitted separately.
    pub fn to_dynamic_model(&self, network: &Network, kind: Kind) -> Self {
        let mut apart =
            self.reordered(&align::orders(network, &self.logits.softmax(), &self.compatibility.by_snapshot));
        if let Some(orders) = realign::orders(network, &apart) {
            apart = apart.reordered(&orders);
        }
        let matrices = &apart.compatibility.by_snapshot;
        let sum = matrices.iter().fold(&matrices[0] * 0.0, |sum, next| sum + next);
        let mut joined = Self::new(network, ModelSpec { kind, ..self.parts }, apart.logits, 0.3);
        joined.compatibility.by_snapshot.fill(sum / matrices.len() as f64);
        joined.activity = apart.activity;
        joined
    }

    /// The logits and the compatibility of each snapshot in another order of its roles.
    fn reordered(&self, orders: &[Vec<usize>]) -> Self {
        let mut state = self.clone();
        for (t, (matrix, order)) in state.compatibility.by_snapshot.iter_mut().zip(orders).enumerate() {
            state.logits.permute(t, order);
            *matrix = align::permuted(matrix, order);
        }
        state
    }

    /// A start under another link. Between the two rate links, a `quick` one keeps the compatibility, and so settles
    /// in a third of the iterations. One that estimates it afresh ends a little higher.
    pub fn relinked(&self, network: &Network, link: Link, quick: bool) -> Self {
        let mut state = Self::new(network, ModelSpec { link, ..self.parts }, self.logits.clone(), 0.0);
        if quick && ![link, self.parts.link].contains(&Link::Probability) {
            state.compatibility.by_snapshot.clone_from(&self.compatibility.by_snapshot);
        }
        state.prior = self.prior.clone();
        state
    }

    /// A start for fitting each snapshot alone, which undoes what a shared compatibility has done to a swapped one.
    pub fn to_static_model(&self, network: &Network) -> Self {
        Self::new(network, ModelSpec { kind: Kind::Lnmmsb, evolving: false, ..self.parts }, self.logits.clone(), 0.0)
    }

    /// A start with the roles in the orders that the `parted` fit suggests, unless they are the present ones.
    pub fn realigned(&self, network: &Network, parted: &Self) -> Option<Self> {
        let logits = self.reordered(&realign::orders(network, parted)?).logits;
        Some(Self::new(network, self.parts, sharpened(&logits), self.persistence()))
    }

    /// A start from purer memberships. A long run from a poor start ends with mixes that are too even and a
    /// compatibility that is too extreme, and each holds the other in place.
    pub fn sharpened(&self, network: &Network) -> Self {
        Self::new(network, self.parts, sharpened(&self.logits), self.persistence())
    }

    /// A start with one role fewer, in which the two that are most alike are one. Nothing for separate snapshots.
    pub fn with_roles_merged(&self, network: &Network) -> Option<Self> {
        let (roles, shares, matrix) = (self.parts.roles, self.logits.softmax(), &self.compatibility.by_snapshot[0]);
        let sizes = DVector::from_fn(roles, |role, _| {
            shares.values.iter().skip(role).step_by(roles).map(|&share| lanes::sum(share)).sum()
        });
        let unlike = |&(a, b): &(usize, usize)| align::difference(matrix, &sizes, a, b);
        let pairs = triangle(roles).filter(|(a, b)| a != b && (!self.parts.kind.is_static() || network.length() == 1));
        let (gone, kept) = pairs.min_by(|a, b| unlike(a).total_cmp(&unlike(b)))?;
        let mut logits = ActorTensor::zeros(network, roles - 1);
        for (logits, shares) in logits.values.chunks_exact_mut(roles - 1).zip(shares.values.chunks_exact(roles)) {
            let merged = (0..roles)
                .filter(|&role| role != gone)
                .map(|role| if role == kept { shares[kept] + shares[gone] } else { shares[role] });
            logits.iter_mut().zip(merged).for_each(|(logit, share)| *logit = lanes::ln(share));
        }
        Some(Self::new(network, ModelSpec { roles: roles - 1, ..self.parts }, logits, self.persistence()))
    }
}

fn sharpened(logits: &ActorTensor) -> ActorTensor {
    let mut shares = logits.softmax();
    shares.values.iter_mut().for_each(|share| *share *= splat(SHARPNESS));
    shares
}
