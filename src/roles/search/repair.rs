//! Looks for snapshots whose roles are swapped, which happens where little ties an actor to its past.
//!
//! With the compatibility held, every snapshot is refitted briefly from other orders of its roles. Each keeps the trial
//! with its best evidence.

use super::align::{distance, nearby_orders, roots};
use crate::roles::Network;
use crate::roles::engine::state::{Learn, Prior, State, Workspace};

const ITERATIONS: usize = 6;

pub struct Repair {
    base: State,
    /// The orders still to try, last first.
    waiting: Vec<Vec<usize>>,
    trial: Option<(State, usize)>,
    /// The best trial of each snapshot so far.
    best: Option<State>,
    persistence: f64,
}

impl Repair {
    pub fn new(network: &Network, state: &State) -> Self {
        // The orders that change the compatibility least are the ones that a fit confuses.
        let (matrix, same) = (&state.compatibility.by_snapshot[0], (0..state.parts.roles).collect::<Vec<_>>());
        let mut orders = nearby_orders(&same);
        let roots = roots(matrix);
        orders.sort_by(|a, b| distance(&roots, a, &roots).total_cmp(&distance(&roots, b, &roots)));
        orders.truncate(5);
        orders.push(same);

        let mut base = state.clone();
        if let Prior::Normal(prior) = &mut base.prior {
            // A snapshot's own covariance has adapted to its swap, so all get the mean one.
            let covariance = prior.covariances[1..].iter().fold(prior.covariances[0].clone(), |sum, next| sum + next);
            prior.covariances.fill(covariance / network.length() as f64);
            prior.means.iter_mut().for_each(|mean| mean.fill(0.0));
            prior.persistence = 0.0;
        }
        Self { base, waiting: orders, trial: None, best: None, persistence: state.persistence() }
    }

    /// One iteration of one trial. Returns false once all have ended.
    pub fn step(&mut self, network: &Network, workspace: &mut Workspace) -> bool {
        let Some((mut trial, done)) = self.trial.take().or_else(|| self.next_trial(network)) else {
            return false;
        };
        trial.iterate(network, workspace, Learn::Means);
        match &mut self.best {
            _ if done + 1 < ITERATIONS => self.trial = Some((trial, done + 1)),
            Some(best) => best.take_better_snapshots(&trial),
            None => self.best = Some(trial),
        }
        true
    }

    /// The best trial of each snapshot, joined up again.
    pub fn result(self) -> Option<State> {
        let mut best = State { evidence: f64::MIN, stalled_iteration_count: 0, checkpoint: None, ..self.best? };
        if let Prior::Normal(prior) = &mut best.prior {
            prior.persistence = self.persistence;
        }
        Some(best)
    }

    fn next_trial(&mut self, network: &Network) -> Option<(State, usize)> {
        let (order, mut trial) = (self.waiting.pop()?, self.base.clone());
        (0..network.length()).for_each(|t| trial.logits.permute(t, &order));
        Some((trial, 0))
    }
}
