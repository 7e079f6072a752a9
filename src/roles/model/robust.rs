//! A [`Model`] from the robust fit, and what differs in its answers.

use std::sync::Arc;

use nalgebra::DMatrix;

use super::{Checks, Model};
use crate::roles::engine::state::State;
use crate::roles::robust::Estimate;
use crate::roles::search::align::permuted;
use crate::roles::{Change, Kind, Link, ModelSpec, Network, Role, leading};

/// The normal quantile of a two-sided 90% interval.
const Z_90: f32 = 1.645;
/// A role is a clique if at least this share of its links stay within it.
const MIN_CLIQUE_SHARE: f64 = 0.5;
const MIN_CLIQUE_SIZE: usize = 3;
/// Another role is named if it has at least this share of a role's links in one direction, and more than chance.
const MIN_PARTNER_SHARE: f64 = 0.1;

/// What only the robust model has.
pub struct RobustParts {
    /// By side, then snapshot and actor.
    pub activity: Vec<Vec<f32>>,
    /// The changes that passed the test, the clearest first.
    pub changes: Vec<Change>,
    /// Each actor's first and last snapshot with a link.
    pub presence: Vec<[usize; 2]>,
    /// By snapshot and actor, in independent events. A reopened result has its intervals in place of these.
    pub sample_sizes: Vec<f32>,
}

impl Model {
    pub(in crate::roles) fn from_estimate(network: &Arc<Network>, estimate: Estimate, checks: Checks) -> Self {
        let (role_count, length) = (estimate.compatibility.nrows(), network.length());
        let ranking = super::rank_roles(&estimate.membership, role_count);
        let mixes = estimate.membership.chunks_exact(role_count);
        let membership: Vec<f32> = mixes.flat_map(|mix| ranking.iter().map(|&role| mix[role])).collect();
        let compatibility = vec![permuted(&estimate.compatibility, &ranking); length];
        let describe_change = |actor: usize, snapshot: usize| {
            let get_share = |t: usize, role: usize| membership[(t * network.actors + actor) * role_count + role];
            let rises: Vec<f32> =
                (0..role_count).map(|role| get_share(snapshot, role) - get_share(snapshot - 1, role)).collect();
            let falls: Vec<f32> = rises.iter().map(|rise| -rise).collect();
            let amount = rises.iter().map(|rise| rise.max(0.0)).sum();
            Change { actor, snapshot, amount, from: leading(&falls), to: leading(&rises) }
        };
        let changes = estimate.changepoints.iter().map(|found| describe_change(found.actor, found.snapshot)).collect();
        let find_presence = |actor: usize| {
            let has_links =
                |&t: &usize| (0..network.sides.len()).any(|side| !network.partners(side, t, actor).is_empty());
            [(0..length).find(has_links).unwrap_or(0), (0..length).rfind(has_links).unwrap_or(length - 1)]
        };
        let presence = (0..network.actors).map(find_presence).collect();
        let average = |side: &Vec<f32>| {
            let sum_actor = |actor: usize| side[actor..].iter().step_by(network.actors).sum::<f32>();
            (0..network.actors).map(|actor| sum_actor(actor) / length as f32).collect()
        };
        let parts = ModelSpec { roles: role_count, kind: Kind::Robust, link: Link::Hubs, evolving: false };
        let mean_activity = estimate.activity.iter().map(average).collect();
        let Estimate { activity, sample_sizes, gain, sweep, .. } = estimate;
        Self {
            state: State::from_result(network, parts, compatibility.clone(), mean_activity, gain),
            network: network.clone(),
            orders: vec![(0..role_count).collect(); length],
            robust: Some(Arc::new(RobustParts { activity, changes, presence, sample_sizes })),
            membership,
            compatibility,
            sweep,
            checks,
            saved: None,
        }
    }

    /// Under the robust model, each actor's first and last snapshot with a link.
    pub fn presence(&self) -> Option<&[[usize; 2]]> {
        self.robust.as_ref().map(|robust| &robust.presence[..])
    }

    /// Wilson's score interval for each share.
    pub(super) fn compute_wilson_intervals(&self, robust: &RobustParts) -> [Vec<f32>; 2] {
        [-1.0, 1.0].map(|sign| {
            let compute_end = |(index, &share): (usize, &f32)| {
                let ratio = Z_90 * Z_90 / robust.sample_sizes[index / self.roles()];
                let half_width = (ratio * (share * (1.0 - share)).max(0.0) + ratio * ratio / 4.0).sqrt();
                let end = ((share + ratio / 2.0 + sign * half_width) / (1.0 + ratio)).clamp(0.0, 1.0);
                if sign < 0.0 { end.min(share) } else { end.max(share) }
            };
            self.membership.iter().enumerate().map(compute_end).collect()
        })
    }

    /// Describes each role by the real links of the actors whose largest share it is at the time.
    pub(super) fn describe_by_links(&self) -> Vec<Role> {
        let (network, role_count) = (&self.network, self.roles());
        let (mut counts, mut sizes) = (DMatrix::<f64>::zeros(role_count, role_count), vec![0; role_count]);
        for (t, links) in network.snapshots.links.iter().enumerate() {
            let main_roles: Vec<usize> = self.mixes().at(t).map(leading).collect();
            links
                .iter()
                .for_each(|[source, target]| counts[(main_roles[source.index()], main_roles[target.index()])] += 1.0);
            for (role, size) in sizes.iter_mut().enumerate() {
                *size = main_roles.iter().filter(|&&main| main == role).count().max(*size);
            }
        }
        let is_undirected = network.sides.len() == 1;
        let (both_ways, shares) = (&counts + counts.transpose(), self.mixes().by_time().row_mean());
        let list_partners = |counts: &DMatrix<f64>, role: usize| {
            let is_notable = |&other: &usize| {
                let share = counts[(role, other)] / counts.row(role).sum();
                other != role && share >= MIN_PARTNER_SHARE && share > counts.column(other).sum() / counts.sum()
            };
            let mut others: Vec<usize> = (0..role_count).filter(is_notable).collect();
            others.sort_by(|&a, &b| counts[(role, b)].total_cmp(&counts[(role, a)]));
            others
        };
        let describe = |role: usize| {
            let inner_count = counts[(role, role)];
            let inner_share =
                (role_count > 1 && inner_count > 0.0).then(|| inner_count / (both_ways.row(role).sum() - inner_count));
            let described = Role {
                text: String::new(),
                share: shares[role],
                inactive: false,
                clique: sizes[role] >= MIN_CLIQUE_SIZE && inner_share.is_some_and(|share| share >= MIN_CLIQUE_SHARE),
                sends_to: list_partners(if is_undirected { &both_ways } else { &counts }, role),
                receives_from: list_partners(&if is_undirected { both_ways.clone() } else { counts.transpose() }, role),
                empty: sizes[role] == 0,
                duplicate_of: None,
                inner_share,
            };
            Role { text: described.in_words(is_undirected), ..described }
        };
        (0..role_count).map(describe).collect()
    }
}
