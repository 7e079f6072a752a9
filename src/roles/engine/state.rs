//! One candidate fit, and one iteration of Laplace variational EM on it.

use std::sync::Arc;

use nalgebra::DMatrix;

use super::actor_tensor::ActorTensor;
use super::compatibility::Compatibility;
use super::dirichlet::Dirichlet;
use super::likelihood::{Counts, Likelihood, Point};
use super::normal::Normal;
use super::scoring::score;
use super::whitening::WhiteningTransform;
use super::{hubs, single, sparse};
use crate::roles::{Kind, Link, ModelSpec, Network};

/// Activities that differ by less than this share are no hubs.
const MIN_ACTIVITY_SPREAD: f64 = 0.05;
/// An iteration that loses more than this share of the evidence has diverged, as has one that gives a higher rate.
const MAX_RELATIVE_LOSS: f64 = 0.05;
const MAX_RATE: f64 = 1e12;

#[derive(Clone)]
pub enum Prior {
    OneRole,
    Dirichlet(Dirichlet),
    Normal(Normal),
}

/// What an iteration changes, beside the memberships.
#[derive(Clone, Copy, PartialEq)]
pub enum Learn {
    Everything,
    /// Only each snapshot's mean membership.
    Means,
}

#[derive(Clone)]
pub struct State {
    pub parts: ModelSpec,
    /// γ.
    pub logits: ActorTensor,
    pub compatibility: Compatibility,
    /// For each side and actor. Without hubs it is 1, or 0 for an actor that cannot be on that side.
    pub activity: Vec<Vec<f32>>,
    pub prior: Prior,
    /// The Laplace evidence, as of the start of the last iteration, and each snapshot's share of it.
    pub evidence: f64,
    pub by_snapshot: Vec<f64>,
    /// The signs in a row that the evidence has peaked. The search counts them.
    pub stalled_iteration_count: usize,
    /// The last parameters whose evidence was evaluated and sound.
    pub checkpoint: Option<Arc<State>>,
}

/// Room that the candidates share.
pub struct Workspace {
    pub membership: ActorTensor,
    pub likelihood: Likelihood,
}

impl Workspace {
    pub fn new(network: &Network, roles: usize) -> Self {
        Self { membership: ActorTensor::zeros(network, roles), likelihood: Likelihood::new(network, roles) }
    }
}

impl State {
    /// Starts from memberships, with the compatibility that they would have as hard labels.
    pub fn new(network: &Network, parts: ModelSpec, logits: ActorTensor, persistence: f64) -> Self {
        let (times, membership) = (network.length(), &logits.sharp_softmax());
        let activity = match parts.link {
            Link::Hubs => hubs::from_degrees(network),
            _ => network.sides.iter().map(|side| side.able.clone()).collect(),
        };
        let counts = |t| {
            let Counts { links, chances } = single::counts(network, t, membership);
            let point = Point { network, t, membership, compatibility: chances, activity: &activity };
            Counts { links, chances: sparse::chances(&point) }
        };
        let compatibility = Compatibility::new(network, parts, &(0..times).map(counts).collect::<Vec<_>>());
        let persists = parts.kind == Kind::Persistent && times > 1;
        let prior = match parts.kind {
            _ if parts.roles == 1 => Prior::OneRole,
            Kind::Sbm => Prior::OneRole,
            Kind::Mmsb => Prior::Dirichlet(Dirichlet::new(times, parts.roles)),
            _ => Prior::Normal(Normal::new(times, parts.roles, if persists { persistence } else { 0.0 })),
        };
        let (evidence, by_snapshot) = (f64::MIN, vec![f64::MIN; times]);
        Self {
            parts,
            logits,
            compatibility,
            activity,
            prior,
            evidence,
            by_snapshot,
            stalled_iteration_count: 0,
            checkpoint: None,
        }
    }

    /// The state of a result that this engine does not fit further. What only fitting needs is empty.
    pub fn from_result(
        network: &Network,
        parts: ModelSpec,
        compatibility: Vec<DMatrix<f64>>,
        activity: Vec<Vec<f32>>,
        evidence: f64,
    ) -> Self {
        Self {
            parts,
            logits: ActorTensor::zeros(network, 0),
            compatibility: Compatibility::saved(parts.link, compatibility),
            activity,
            prior: Prior::OneRole,
            evidence,
            by_snapshot: Vec::new(),
            stalled_iteration_count: 0,
            checkpoint: None,
        }
    }

    /// One iteration. If it shows that the fit has diverged, it restores the last sound state and returns false.
    pub fn try_iterate(&mut self, network: &Network, workspace: &mut Workspace) -> bool {
        let (checkpoint, earlier_evidence) = (self.checkpoint.take(), self.evidence);
        let mut evaluated = self.clone();
        self.iterate(network, workspace, Learn::Everything);
        if !self.evidence.is_finite() || self.evidence < earlier_evidence - MAX_RELATIVE_LOSS * earlier_evidence.abs() {
            *self = checkpoint.map_or(evaluated, Arc::unwrap_or_clone);
            return false;
        }
        (evaluated.evidence, evaluated.by_snapshot) = (self.evidence, self.by_snapshot.clone());
        if !self.has_finite_parameters() {
            *self = evaluated;
            return false;
        }
        self.checkpoint = Some(evaluated.into());
        true
    }

    fn has_finite_parameters(&self) -> bool {
        let is_prior_finite = match &self.prior {
            Prior::OneRole => true,
            Prior::Dirichlet(prior) => prior.concentrations.iter().all(|alpha| alpha.sum().is_finite()),
            Prior::Normal(prior) => prior
                .means
                .iter()
                .zip(&prior.covariances)
                .all(|(mean, covariance)| (mean.sum() + covariance.sum()).is_finite()),
        };
        is_prior_finite
            && self.logits.values.iter().all(|logits| logits.is_finite().all())
            && self.activity.iter().flatten().all(|activity| (0.0..f32::INFINITY).contains(activity))
            && self.compatibility.by_snapshot.iter().flatten().all(|rate| (0.0..MAX_RATE).contains(rate))
    }

    /// The memberships and the likelihood at the present logits.
    pub fn evaluate(&self, network: &Network, Workspace { membership, likelihood }: &mut Workspace) {
        membership.set_softmax(&self.logits);
        for t in 0..network.length() {
            let compatibility = self.compatibility.at(network, t);
            likelihood.evaluate(self.parts, &Point { network, t, membership, compatibility, activity: &self.activity });
        }
        if let Prior::Dirichlet(prior) = &self.prior {
            prior.add_to(likelihood, network, membership, &self.logits);
        }
    }

    pub fn frames(&self, network: &Network) -> Vec<WhiteningTransform> {
        match &self.prior {
            Prior::Normal(prior) => WhiteningTransform::of_normal(prior, network),
            _ => WhiteningTransform::flat(network, self.parts.roles),
        }
    }

    pub fn iterate(&mut self, network: &Network, workspace: &mut Workspace, learn: Learn) {
        if self.parts.kind == Kind::Sbm {
            workspace.membership.set_softmax(&self.logits);
            for t in 0..network.length() {
                let compatibility = self.compatibility.at(network, t);
                (workspace.likelihood.counts[t], self.by_snapshot[t]) =
                    single::sweep(network, t, &compatibility, &mut workspace.membership, &mut self.logits);
            }
        } else {
            self.evaluate(network, workspace);
            self.by_snapshot.clone_from(&workspace.likelihood.log);
            self.move_memberships(network, workspace, learn);
        }
        let Workspace { membership, likelihood } = workspace;
        self.evidence = self.by_snapshot.iter().sum();
        if self.parts.link == Link::Hubs {
            self.evidence += hubs::log_volume(&self.activity, &likelihood.contacts);
        }
        if learn == Learn::Everything {
            self.compatibility.learn(network, self.parts, &likelihood.counts);
            if self.parts.link == Link::Hubs {
                hubs::learn(network, membership, &likelihood.contacts, &mut self.activity, &mut self.compatibility);
            }
        }
    }

    fn move_memberships(&mut self, network: &Network, Workspace { membership, likelihood }: &Workspace, learn: Learn) {
        if matches!(self.prior, Prior::OneRole) {
            return;
        }
        let mut variances = matches!(self.prior, Prior::Dirichlet(_)).then(|| membership.clone());
        let scored =
            score(network, &self.frames(network), likelihood, membership, &mut self.logits, variances.as_mut());
        self.by_snapshot.iter_mut().zip(scored.log_volume).for_each(|(evidence, volume)| *evidence += volume);
        match (&mut self.prior, variances, learn) {
            (Prior::Dirichlet(prior), Some(variances), _) => {
                prior.learn(network, &self.logits.softmax(), &self.logits, &variances)
            }
            (Prior::Normal(prior), _, Learn::Everything) => prior.learn(network, self.parts.kind, &scored.moments),
            (Prior::Normal(prior), _, Learn::Means) => {
                prior.means = scored.moments.into_iter().map(|of| of.mean).collect()
            }
            _ => {}
        }
    }

    /// What the softmax's bending takes from the evidence, where it is there only so that links compare. It takes more
    /// with each role, so it must not count in the choice of their number.
    pub fn compute_softmax_curvature_loss(&self, network: &Network) -> f64 {
        if self.parts.kind != Kind::Persistent || self.parts.link != Link::Probability {
            return 0.0;
        }
        let mut workspace = Workspace::new(network, self.parts.roles);
        let [plain, bent] = [Kind::Dmmsb, Kind::Persistent].map(|kind| {
            let mut state = Self { parts: ModelSpec { kind, ..self.parts }, ..self.clone() };
            state.iterate(network, &mut workspace, Learn::Means);
            state.evidence
        });
        plain - bent
    }

    /// Whether it has the link for hubs, but has found next to none.
    pub fn lacks_hubs(&self) -> bool {
        self.parts.link == Link::Hubs && hubs::spread(&self.activity) < MIN_ACTIVITY_SPREAD
    }

    pub fn persistence(&self) -> f64 {
        if let Prior::Normal(prior) = &self.prior { prior.persistence } else { 0.0 }
    }

    /// Takes over each snapshot in which another candidate has the better evidence.
    pub fn take_better_snapshots(&mut self, other: &Self) {
        for t in 0..self.by_snapshot.len() {
            if other.by_snapshot[t] <= self.by_snapshot[t] {
                continue;
            }
            (self.stalled_iteration_count, self.checkpoint) = (0, None);
            self.evidence += other.by_snapshot[t] - std::mem::replace(&mut self.by_snapshot[t], other.by_snapshot[t]);
            self.logits.snapshot_mut(t).copy_from_slice(other.logits.snapshot(t));
            self.compatibility.by_snapshot[t].copy_from(&other.compatibility.by_snapshot[t]);
            match (&mut self.prior, &other.prior) {
                (Prior::Dirichlet(own), Prior::Dirichlet(other)) => {
                    own.concentrations[t].copy_from(&other.concentrations[t])
                }
                (Prior::Normal(own), Prior::Normal(other)) => {
                    own.means[t].copy_from(&other.means[t]);
                    own.covariances[t].copy_from(&other.covariances[t]);
                }
                _ => {}
            }
        }
    }

    /// The evidence, less ½ ln(pairs) for each entry of the compatibility and ½ ln N for each parameter of the prior.
    pub fn bic(&self, network: &Network) -> f64 {
        let (roles, times) = (self.parts.roles as f64, network.length() as f64);
        let entries = if network.sides.len() == 1 { roles * (roles + 1.0) / 2.0 } else { roles * roles };
        let (matrices, covariance) =
            (if self.parts.kind.is_static() { times } else { 1.0 }, roles * (roles - 1.0) / 2.0);
        let prior = match self.parts.kind {
            Kind::Sbm => times * (roles - 1.0),
            Kind::Mmsb => times * roles * f64::from(roles > 1.0),
            Kind::Lnmmsb | Kind::Dmmsb => times * (roles - 1.0 + covariance),
            Kind::Persistent => times * (roles - 1.0) + covariance,
            // Its evidence already includes the code for its roles.
            Kind::Auto | Kind::Robust => return self.evidence,
        };
        self.evidence
            - 0.5
                * (matrices * entries * libm::log(network.pairs() / matrices)
                    + prior * libm::log(network.actors as f64))
    }
}
