//! The robust model of roles, for links that are not independent.
//!
//! A link's effective count is Poisson with the mean a_it b_jt π_itᵀ Λ π_jt. The activities a and b say how much an
//! actor does in each snapshot, and π says with whom. An actor's π is constant between the changes that pass a test.
//!
//! `groups` and `pruning` give the number of roles and the initial memberships, `mixture` fits π and Λ, `changepoints`
//! tests for changes, and `activity` estimates the activities that predict links. `dependence` says when it is needed.

mod activity;
mod changepoints;
pub mod dependence;
mod groups;
mod likelihood;
mod mixture;
mod pruning;

use std::sync::Arc;

use changepoints::Changepoint;
use groups::{GroupSearch, InitialRoles};
use mixture::{Mixture, Update};
use nalgebra::DMatrix;

use super::{Network, Settings, Swept};
use crate::Result;

/// The iterations after each change of segments: first with Λ fixed and no sparsity, then variational Bayes.
const WARM_UP_ITERATIONS: usize = 4;
const ITERATIONS: usize = 20;
/// The number of times that changes are tested. Each test sees the partners' changes from the one before.
const TEST_COUNT: usize = 2;

/// The result of a [`RobustFit`]. Lists are by snapshot, then actor, then role.
pub struct Estimate {
    pub membership: Vec<f32>,
    /// By snapshot and actor: the independent events that its mix rests on.
    pub sample_sizes: Vec<f32>,
    pub compatibility: DMatrix<f64>,
    /// By side, then snapshot and actor.
    pub activity: Vec<Vec<f32>>,
    /// The clearest first.
    pub changepoints: Vec<Changepoint>,
    /// The robust criterion's gain for the initial partition, and for each number of roles.
    pub gain: f64,
    pub sweep: Vec<Swept>,
}

pub struct RobustFit {
    search: GroupSearch,
    fitted: Option<(InitialRoles, Mixture)>,
    changepoints: Vec<Changepoint>,
    iteration: usize,
    iteration_count: usize,
}

impl RobustFit {
    pub fn new(network: &Arc<Network>, settings: Settings) -> Result<Self> {
        let test_count = if network.length() > 1 { TEST_COUNT } else { 0 };
        Ok(Self {
            search: GroupSearch::new(network, settings)?,
            fitted: None,
            changepoints: Vec::new(),
            iteration: 0,
            iteration_count: (test_count + 1) * ITERATIONS,
        })
    }

    /// Does one short piece of work. Returns false once the fit has ended.
    pub fn step(&mut self, network: &Network) -> bool {
        let Some((initial, mixture)) = &mut self.fitted else {
            if !self.search.step() {
                let weights = self.search.compute_link_weights(network);
                let initial = self.search.select_roles(network, &weights);
                let mixture = Mixture::new(network, weights, &initial);
                self.iteration_count *= usize::from(initial.role_count > 1);
                self.fitted = Some((initial, mixture));
            }
            return true;
        };
        if self.iteration == self.iteration_count {
            return false;
        }
        if self.iteration > 0 && self.iteration.is_multiple_of(ITERATIONS) {
            let changepoints = changepoints::find_changepoints(network, mixture, initial.change_unit);
            if changepoints.is_empty() && self.changepoints.is_empty() {
                self.iteration_count = self.iteration;
                return false;
            }
            mixture.split_segments(network, &changepoints);
            self.changepoints = changepoints;
        }
        let is_warming_up = self.iteration % ITERATIONS < WARM_UP_ITERATIONS;
        mixture.iterate(network, if is_warming_up { Update::WarmUp } else { Update::Variational });
        self.iteration += 1;
        true
    }

    pub fn role_count(&self) -> Option<usize> {
        self.fitted.as_ref().map(|(initial, _)| initial.role_count)
    }

    /// The gain of the initial partition, once there is one.
    pub fn gain(&self) -> Option<f64> {
        self.fitted.as_ref().map(|(initial, _)| initial.gain)
    }

    pub fn compute_estimate(&self, network: &Network) -> Option<Estimate> {
        let (initial, mixture) = self.fitted.as_ref()?;
        let (compatibility, activity) = activity::estimate_link_activity(network, mixture);
        Some(Estimate {
            membership: mixture.segments.iter().flat_map(|&segment| mixture.get_mix(segment)).copied().collect(),
            sample_sizes: mixture.segments.iter().map(|&segment| mixture.compute_sample_size(segment)).collect(),
            compatibility,
            activity,
            changepoints: self.changepoints.clone(),
            gain: initial.gain,
            sweep: initial.sweep.clone(),
        })
    }

    /// What it is doing, and roughly how much is done.
    pub fn describe_progress(&self) -> (String, f64) {
        match self.fitted {
            None => ("Choosing the roles".into(), 0.7 * self.search.compute_share()),
            Some(_) => {
                ("Refining the roles".into(), 0.7 + 0.25 * self.iteration as f64 / self.iteration_count.max(1) as f64)
            }
        }
    }
}
