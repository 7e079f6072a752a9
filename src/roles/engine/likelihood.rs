//! What the links say about the memberships and the compatibility matrix, with the role indicators summed out.

use nalgebra::DMatrix;

use super::actor_tensor::ActorTensor;
use super::{dense, sparse};
use crate::math::lanes::{Lanes, dot, splat};
use crate::roles::{Kind, Link, ModelSpec, Network};

/// The expected number of links between each two roles, and of chances for one.
#[derive(Clone)]
pub struct Counts {
    pub links: DMatrix<f64>,
    pub chances: DMatrix<f64>,
}

impl Counts {
    pub fn zeros(roles: usize) -> Self {
        Self { links: DMatrix::zeros(roles, roles), chances: DMatrix::zeros(roles, roles) }
    }
}

/// What the likelihood of one snapshot depends on.
pub struct Point<'a> {
    pub network: &'a Network,
    pub t: usize,
    pub membership: &'a ActorTensor,
    /// B or Λ, for this snapshot's length.
    pub compatibility: DMatrix<f64>,
    /// For each side and actor.
    pub activity: &'a [Vec<f32>],
}

impl Point<'_> {
    /// The compatibility as one side sees it, row by row: its own role, then its partner's.
    pub fn matrix(&self, side: usize) -> Vec<Lanes> {
        let by_columns = if side == 0 { self.compatibility.transpose() } else { self.compatibility.clone() };
        by_columns.iter().map(|&value| splat(value as f32)).collect()
    }
}

pub struct Likelihood {
    /// For each snapshot.
    pub log: Vec<f64>,
    pub counts: Vec<Counts>,
    /// ∂/∂π for each actor.
    pub gradient: ActorTensor,
    /// The lower triangle of the Fisher matrix in π.
    pub fisher: ActorTensor,
    /// With the rate link: each side's and actor's expected number of contacts behind its links.
    pub contacts: Vec<Vec<f32>>,
}

impl Likelihood {
    pub fn new(network: &Network, roles: usize) -> Self {
        Self {
            log: vec![0.0; network.length()],
            counts: vec![Counts::zeros(roles); network.length()],
            gradient: ActorTensor::zeros(network, roles),
            fisher: ActorTensor::zeros(network, roles * (roles + 1) / 2),
            contacts: vec![vec![0.0; network.actors]; network.sides.len()],
        }
    }

    /// Evaluates one snapshot. Call it for each in order.
    pub fn evaluate(&mut self, parts: ModelSpec, point: &Point) {
        if point.t == 0 {
            self.contacts.iter_mut().for_each(|contacts| contacts.fill(0.0));
        }
        self.gradient.snapshot_mut(point.t).fill(Lanes::ZERO);
        self.fisher.snapshot_mut(point.t).fill(Lanes::ZERO);
        (self.log[point.t], self.counts[point.t]) = match parts.link {
            Link::Probability => dense::evaluate(point, self),
            Link::Rate | Link::Hubs => sparse::evaluate(point, self),
        };
        // The published models keep the plain Fisher matrix. The persistent one compares links, so both need the term.
        if parts.link != Link::Probability || parts.kind == Kind::Persistent {
            self.add_softmax_curvature(point);
        }
    }

    /// The softmax bends, which adds (ḡ − g_k) / π_k to the diagonal of the curvature; this keeps what is positive.
    /// For an actor with few links it is most of the curvature, and steps without it overshoot.
    fn add_softmax_curvature(&mut self, point: &Point) {
        for block in 0..point.network.blocks {
            let (shares, gradient) = (point.membership.block(point.t, block), self.gradient.block(point.t, block));
            let (mean, fisher) = (dot(shares, gradient), self.fisher.block_mut(point.t, block));
            for (k, (share, gradient)) in shares.iter().zip(gradient).enumerate() {
                fisher[k * (k + 3) / 2] += (mean - *gradient).fast_max(Lanes::ZERO) / *share;
            }
        }
    }
}
