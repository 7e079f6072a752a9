//! One run of EM on the plain block model, from a naive start, with each half of each iteration kept.

use nalgebra::DMatrix;
use rand::RngExt;
use serde::Serialize;

use super::graph::order_by_truth;
use crate::math::random::stream;
use crate::roles::engine::actor_tensor::ActorTensor;
use crate::roles::engine::single;
use crate::roles::engine::state::State;
use crate::roles::{Graph, Grouping, Kind, Link, MAX_ROLES, ModelSpec, Network};
use crate::{Error, Result};

const MOST_ITERATIONS: usize = 20;
/// It ends once an iteration raises the bound by less than this.
const TOLERANCE: f64 = 0.05;

/// The start is followed by an E-step and an M-step in turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct HalfStep {
    pub grouping: Grouping,
    /// The evidence lower bound. The start has none.
    pub bound: Option<f64>,
}

/// Each role begins with one actor and its partners, and the rest are dealt out at random. Labels that are all random
/// give every block the same density, from which EM does not move.
fn guess(network: &Network, roles: usize, seed: u32) -> ActorTensor {
    let (random, mut logits) = (&mut stream(seed, 0), ActorTensor::zeros(network, roles));
    let mut labels: Vec<usize> = (0..network.actors).map(|_| random.random_range(0..roles as u32) as usize).collect();
    for role in 0..roles {
        let founder = random.random_range(0..network.actors as u32);
        for &actor in network.partners(0, 0, founder as usize).iter().chain([&founder]) {
            labels[actor as usize] = role;
        }
    }
    for (actor, label) in labels.into_iter().enumerate() {
        logits.actor_mut(0, actor).enumerate().for_each(|(role, logit)| *logit = 8.0 * f32::from(role == label));
    }
    logits
}

impl Graph {
    /// `truth` is as for [`Graph::fit`].
    pub fn ascend(&self, roles: usize, seed: u32, truth: &[i32]) -> Result<Vec<HalfStep>> {
        if !(1..=MAX_ROLES).contains(&roles) {
            return Err(Error::Setting(format!("The number of roles must be from 1 to {MAX_ROLES}.")));
        }
        let (network, parts) =
            (&self.network()?, ModelSpec { roles, kind: Kind::Sbm, link: Link::Probability, evolving: false });
        let State { mut logits, mut compatibility, .. } = State::new(network, parts, guess(network, roles, seed), 0.0);
        let mut membership = logits.softmax();
        let listed = |membership: &ActorTensor| single::memberships(network, 0, membership).transpose();
        let mut steps: Vec<(DMatrix<f64>, _, _)> = vec![(listed(&membership), compatibility.at(network, 0), None)];
        let mut reached = f64::MIN;
        for _ in 0..MOST_ITERATIONS {
            let before = compatibility.at(network, 0);
            let (counts, bound) = single::sweep(network, 0, &before, &mut membership, &mut logits);
            compatibility.learn(network, parts, std::slice::from_ref(&counts));
            let after = compatibility.at(network, 0);
            let raised = bound + single::log_likelihood(&counts, &after) - single::log_likelihood(&counts, &before);
            steps.extend([(listed(&membership), before, Some(bound)), (listed(&membership), after, Some(raised))]);
            if raised - std::mem::replace(&mut reached, raised) < TOLERANCE {
                break;
            }
        }
        let order = order_by_truth(&listed(&membership), truth);
        let kept = |(membership, matrix, bound): &(_, _, _)| HalfStep {
            grouping: Grouping::new(membership, matrix, &order, truth),
            bound: *bound,
        };
        Ok(steps.iter().map(kept).collect())
    }
}
