//! A fitted mixed-membership model.

pub mod annealing;
pub mod changes;
pub mod description;
pub mod held_out;
pub mod prediction;
pub mod predictor;
mod reopen;
pub mod replicate;
pub mod report;
mod robust;
mod uncertainty;

use std::sync::Arc;

use nalgebra::DMatrix;
use robust::RobustParts;
use serde::{Deserialize, Serialize};

use crate::roles::engine::actor_tensor::ActorTensor;
use crate::roles::engine::state::State;
use crate::roles::search::align::{self, permuted};
use crate::roles::{HeldOut, Link, LogLikelihood, ModelSpec, Network, Report, Swept};

/// The checks that were asked for, once they have ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Checks {
    pub held_out: Option<HeldOut>,
    pub log_likelihood: Option<LogLikelihood>,
}

#[derive(Clone)]
pub struct Model {
    pub(in crate::roles) network: Arc<Network>,
    pub(in crate::roles) state: State,
    /// For each snapshot, which of the state's roles each of this model's is.
    pub(in crate::roles) orders: Vec<Vec<usize>>,
    /// By snapshot, then actor, then role. Roles are in order of their share of all memberships.
    pub membership: Vec<f32>,
    /// For each snapshot, B or Λ for a period of typical length.
    pub compatibility: Vec<DMatrix<f64>>,
    pub sweep: Vec<Swept>,
    pub checks: Checks,
    /// The result that it was reopened from, which has what can no longer be computed.
    pub(in crate::roles) saved: Option<Arc<Report>>,
    pub(in crate::roles) robust: Option<Arc<RobustParts>>,
}

impl Model {
    pub(in crate::roles) fn new(network: &Arc<Network>, state: &State, sweep: &[Swept], checks: Checks) -> Self {
        let (shares, roles) = (state.logits.softmax(), state.parts.roles);
        let mut orders = match state.parts.kind.is_static() {
            true => align::orders(network, &shares, &state.compatibility.by_snapshot),
            false => vec![(0..roles).collect(); network.length()],
        };
        let ranking = rank_roles(&listed(network, &shares, &orders), roles);
        orders.iter_mut().for_each(|order| *order = ranking.iter().map(|&role| order[role]).collect());
        Self {
            membership: listed(network, &shares, &orders),
            compatibility: state
                .compatibility
                .by_snapshot
                .iter()
                .zip(&orders)
                .map(|(of, order)| permuted(of, order))
                .collect(),
            network: network.clone(),
            state: state.clone(),
            sweep: sweep.to_vec(),
            orders,
            checks,
            saved: None,
            robust: None,
        }
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    pub fn parts(&self) -> ModelSpec {
        self.state.parts
    }

    pub fn roles(&self) -> usize {
        self.state.parts.roles
    }

    /// The Laplace approximation of the log-likelihood, with the memberships integrated out.
    pub fn evidence(&self) -> f64 {
        self.state.evidence
    }

    pub fn bic(&self) -> f64 {
        self.saved.as_ref().map_or_else(|| self.state.bic(&self.network), |saved| saved.bic)
    }

    /// ρ: how much of its character an actor keeps from one snapshot to the next.
    pub fn persistence(&self) -> f64 {
        self.saved.as_ref().map_or_else(|| self.state.persistence(), |saved| saved.persistence)
    }

    /// One actor's mix of roles in one snapshot.
    pub fn shares(&self, t: usize, actor: usize) -> &[f32] {
        &self.membership[(t * self.network.actors + actor) * self.roles()..][..self.roles()]
    }

    /// The compatibility, averaged over the snapshots where it varies.
    pub fn mean_compatibility(&self) -> DMatrix<f64> {
        let (first, rest) = (&self.compatibility[0], &self.compatibility[1..]);
        first + rest.iter().fold(first * 0.0, |sum, next| sum + (next - first)) / self.compatibility.len() as f64
    }

    /// The compatibility of each snapshot, row by row, if it varies.
    pub fn compatibility_by_time(&self) -> Option<Vec<Vec<Vec<f64>>>> {
        (self.parts().evolving || self.parts().kind.is_static())
            .then(|| self.compatibility.iter().map(crate::roles::rows).collect())
    }

    /// With hubs, each actor's activity as a sender and as a receiver. Each has a mean of one.
    pub fn activity(&self) -> Option<[&[f32]; 2]> {
        let side = |side: usize| &self.state.activity[side][..self.network.actors];
        (self.parts().link == Link::Hubs).then(|| [side(0), side(self.network.opposite(0))])
    }
}

/// The roles in order of their share of all memberships.
fn rank_roles(membership: &[f32], role_count: usize) -> Vec<usize> {
    let mut totals = vec![0.0; role_count];
    for shares in membership.chunks_exact(role_count) {
        totals.iter_mut().zip(shares).for_each(|(total, &share)| *total += f64::from(share));
    }
    let mut ranking: Vec<usize> = (0..role_count).collect();
    ranking.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
    ranking
}

/// A field's numbers by snapshot, actor and role, with each snapshot's roles in the given order.
pub(in crate::roles) fn listed(network: &Network, field: &ActorTensor, orders: &[Vec<usize>]) -> Vec<f32> {
    let (mut field, mut list) = (field.clone(), Vec::with_capacity(network.length() * network.actors * field.width));
    for (t, order) in orders.iter().enumerate() {
        field.permute(t, order);
        (0..network.actors).for_each(|actor| list.extend(field.actor(t, actor)));
    }
    list
}
