//! Roles in words.

use nalgebra::DVector;
use serde::{Deserialize, Serialize};

use super::Model;
use crate::roles::main_roles;
use crate::roles::search::align::difference;

/// A role is inactive if an actor with it alone has less than this share of the mean actor's links.
const INACTIVE: f64 = 0.15;
/// A relation is worth naming if its chance is at least this share of the role's strongest, and half the density.
const NOTABLE: f64 = 0.2;
/// Two roles are one if their links differ by less than this, from 0 to 1.
const ALIKE: f64 = 0.02;
/// A role is empty if nobody ever has this much of it.
const HELD: f32 = 0.25;
/// The fewest holders that make a clique. A hub's role has a high chance within itself, but nobody to meet there.
const FEWEST_IN_CLIQUE: usize = 3;

/// Roles are positions in the memberships, from 0. The text numbers them from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Role {
    pub text: String,
    /// Its share of all memberships.
    pub share: f64,
    pub inactive: bool,
    pub clique: bool,
    /// Strongest first.
    pub sends_to: Vec<usize>,
    pub receives_from: Vec<usize>,
    pub empty: bool,
    /// An earlier role that links as this one does.
    pub duplicate_of: Option<usize>,
    /// Under the robust model: of the links with an end in this role, the share with both ends in it, if any has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inner_share: Option<f64>,
}

impl Model {
    pub fn describe(&self) -> Vec<Role> {
        if let Some(saved) = &self.saved {
            return saved.roles.clone();
        }
        if self.robust.is_some() {
            return self.describe_by_links();
        }
        let (roles, density) = (self.roles(), self.network.density());
        let column = |role: usize| self.membership.iter().skip(role).step_by(roles);
        let shares = DVector::from_fn(roles, |role, _| column(role).map(|&share| f64::from(share)).sum::<f64>());
        let (shares, chances) =
            (&shares / shares.sum(), self.mean_compatibility().map(|value| self.parts().link.chance(value)));
        let degrees = &chances * &shares + chances.tr_mul(&shares);
        let is_empty = |role: usize| column(role).all(|&share| share < HELD);
        // A small share of a role with a high rate makes more links than its chance suggests, so they are also counted.
        let network = &self.network;
        let cells = (network.actors as f64).powi(2) * network.length() as f64 * network.share();
        let mean_degree = degrees.dot(&shares).max(2.0 * network.link_count() as f64 / cells);
        let is_inactive = |role: usize| degrees[role] < INACTIVE * mean_degree;
        let active: Vec<_> = (0..roles).filter(|&role| !is_empty(role) && !is_inactive(role)).collect();
        let main = main_roles(&self.mixes().by_actor(), &active);
        // A clique that meets only briefly is nobody's main role, but most of its members' mix while it does.
        let holders = |role: usize| {
            let during = |t| (0..network.actors).filter(|&actor| self.shares(t, actor)[role] > 0.5).count();
            (0..network.length()).map(during).fold(main.iter().filter(|&&main| main == role as u8).count(), usize::max)
        };
        let describe = |role: usize| {
            let (empty, inactive) = (is_empty(role), is_inactive(role));
            let held = |other: &usize| !is_empty(*other);
            let holders = holders(role);
            let strongest = (0..roles)
                .filter(|other| held(other) && (*other != role || holders > 1))
                .map(|other| chances[(role, other)].max(chances[(other, role)]))
                .fold(0.0, f64::max);
            let notable = |chance: f64| !inactive && !empty && chance >= NOTABLE * strongest && chance > density / 2.0;
            let [mut sends_to, receives_from] =
                [chances.row(role).transpose(), chances.column(role).into()].map(|toward| {
                    let mut others: Vec<_> =
                        (0..roles).filter(|other| *other != role && held(other) && notable(toward[*other])).collect();
                    others.sort_by(|&a, &b| toward[b].total_cmp(&toward[a]));
                    others
                });
            let alike =
                |&other: &usize| inactive && is_inactive(other) || difference(&chances, &shares, role, other) < ALIKE;
            let duplicate_of = (0..role).filter(held).find(alike).filter(|_| !empty);
            let links_within = roles > 1 && holders > 1 && notable(chances[(role, role)]);
            let clique = links_within && holders >= FEWEST_IN_CLIQUE;
            // A pair that keeps to itself is no clique, but neither does it link to everyone alike.
            if links_within && !clique && sends_to.is_empty() && receives_from.is_empty() {
                sends_to.push(role);
            }
            let described = Role {
                text: String::new(),
                share: shares[role],
                inactive,
                clique,
                sends_to,
                receives_from,
                empty,
                duplicate_of,
                inner_share: None,
            };
            Role { text: described.in_words(self.network.sides.len() == 1), ..described }
        };
        (0..roles).map(describe).collect()
    }
}

/// The roles that somebody holds and that make links.
pub fn active_roles(roles: &[Role]) -> Vec<usize> {
    (0..roles.len()).filter(|&role| !roles[role].empty && !roles[role].inactive).collect()
}

impl Role {
    pub(super) fn in_words(&self, undirected: bool) -> String {
        let listed = |verb: &str, roles: &[usize]| {
            let numbers: Vec<_> = roles.iter().map(|role| (role + 1).to_string()).collect();
            numbers.split_last().map(|(last, others)| match others {
                [] => format!("{verb} role {last}"),
                _ => format!("{verb} roles {} and {last}", others.join(", ")),
            })
        };
        let flag = |holds: bool, word: &str| holds.then(|| word.to_string());
        let phrases = [
            flag(self.empty, "empty"),
            flag(self.inactive && !self.empty, "inactive"),
            match self.inner_share {
                Some(share) => Some(format!("keeps {:.0}% of its links within itself", 100.0 * share)),
                None => flag(self.clique, "clique"),
            },
            listed(if undirected { "meets" } else { "sends to" }, &self.sends_to),
            listed("receives from", if undirected { &[] } else { &self.receives_from }),
            listed("duplicates", self.duplicate_of.as_slice()),
        ];
        let phrases: Vec<_> = phrases.into_iter().flatten().collect();
        if phrases.is_empty() { "links to everyone alike".into() } else { phrases.join("; ") }
    }
}
