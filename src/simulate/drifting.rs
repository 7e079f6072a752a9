//! Snapshots of a network with known mixed memberships.

use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{MAX_DRAWN, Memberships, Simulation, estimate_memory, numbered, require};
use crate::Result;
use crate::math::random::{Random, normal, stream};
use crate::roles::{MAX_MEMBERSHIPS, MAX_ROLES, rows};

/// Logistic-normal memberships whose mean takes a random walk, and whose actors may keep their character.
///
/// The defaults are the static experiment of Fu, Song and Xing: 100 actors, 3 roles of which two exclude each other,
/// and links within roles only.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Drifting {
    /// The number of actors.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().actors))]
    pub actors: usize,
    /// The number of roles, from 1 to 24.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().roles))]
    pub roles: usize,
    /// The number of snapshots.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().steps))]
    pub steps: usize,
    /// From 0, where actors are drawn anew for each snapshot, to 1, where they never change.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().persistence))]
    pub persistence: f64,
    /// Thin the links to this many for each actor and snapshot.
    #[cfg_attr(feature = "cli", arg(long))]
    pub degree: Option<f64>,
    /// The standard deviation of the logarithm of the actors' activity.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().hubs))]
    pub hubs: f64,
    /// Give each actor its strongest role alone, as in the plain block model.
    #[cfg_attr(feature = "cli", arg(long))]
    pub one_role: bool,
    /// The chance of a link from each role to each, row by row.
    #[cfg_attr(feature = "cli", arg(long, value_delimiter = ',', value_name = "P,P,…"))]
    pub compatibility: Option<Vec<f64>>,
    /// The same seed gives the same links.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().seed))]
    pub seed: u32,
}

impl Default for Drifting {
    fn default() -> Self {
        Self {
            actors: 100,
            roles: 3,
            steps: 1,
            persistence: 0.0,
            degree: None,
            hubs: 0.0,
            one_role: false,
            compatibility: None,
            seed: 1,
        }
    }
}

impl Drifting {
    pub fn draw(&self) -> Result<Simulation<Memberships>> {
        let (actors, roles) = (self.actors, self.roles);
        require(
            (1..=MAX_ROLES).contains(&roles) && actors >= 2 && self.steps >= 1,
            "two actors, a snapshot, and 1 to 24 roles",
        )?;
        require(
            (0.0..=1.0).contains(&self.persistence) && (0.0..=5.0).contains(&self.hubs),
            "persistence from 0 to 1, and hubs from 0 to 5",
        )?;
        require(self.degree.is_none_or(|degree| degree > 0.0), "a degree above zero")?;
        let mixes = actors as f64 * self.steps as f64;
        let (shares, links) = (mixes * roles as f64, mixes * self.degree.unwrap_or(actors as f64));
        require(shares <= MAX_MEMBERSHIPS as f64, "at most 5 million actors × snapshots × roles")?;
        require(links <= MAX_DRAWN as f64, "at most 50 million links: fewer actors or snapshots, or a lower degree")?;
        estimate_memory(links, shares).check_limit()?;
        let compatibility = self.compatibility()?;
        let random = &mut stream(self.seed, 0);
        let activity: Vec<f64> =
            (0..actors).map(|_| libm::exp(self.hubs * (normal(random) - self.hubs / 2.0))).collect();

        let (mut mean, mut deviations) = (DVector::zeros(roles), self.deviations(random));
        let mut membership = Vec::new();
        for _ in 0..self.steps {
            let mut shares = deviations.clone();
            for mut shares in shares.column_iter_mut() {
                shares += &mean;
                let largest = shares.max();
                shares.apply(|logit| {
                    *logit = if self.one_role { f64::from(*logit == largest) } else { libm::exp(*logit - largest) }
                });
                shares /= shares.sum();
            }
            membership.push(shares);
            mean.apply(|mean| *mean += 0.3 * normal(random));
            deviations =
                deviations * self.persistence + self.deviations(random) * (1.0 - self.persistence.powi(2)).sqrt();
        }
        Ok(draw_links(numbered("a", actors), &membership, &compatibility, &activity, self.degree, random))
    }

    fn compatibility(&self) -> Result<DMatrix<f64>> {
        let roles = self.roles;
        if let Some(given) = &self.compatibility {
            let sound = given.len() == roles * roles && given.iter().all(|chance| (0.0..=1.0).contains(chance));
            let sound = sound && given.iter().any(|&chance| chance > 0.0);
            return require(sound, "a chance from 0 to 1 for each pair of roles, and one above 0")
                .map(|()| DMatrix::from_row_slice(roles, roles, given));
        }
        // Over time, roles must differ for a fit to tell which is which in each snapshot.
        Ok(DMatrix::from_fn(roles, roles, |from, to| match self.steps {
            1 => f64::from(from == to),
            _ if from == to => 0.9 - 0.3 * from as f64 / (roles - 1).max(1) as f64,
            _ => 0.2 * f64::from(to == from + 1),
        }))
    }

    /// A column for each actor.
    fn deviations(&self, random: &mut Random) -> DMatrix<f64> {
        let mut draws = DMatrix::from_fn(self.roles, self.actors, |_, _| normal(random));
        if self.roles != 3 {
            return draws * 3.0;
        }
        // A variance of 4, with a covariance of −3.9 between the last two roles.
        let correlation: f64 = -3.9 / 4.0;
        draws.set_row(2, &(draws.row(1) * correlation + draws.row(2) * (1.0 - correlation * correlation).sqrt()));
        draws * 2.0
    }
}

/// Draws each snapshot's links, in time that follows their number. A membership matrix has a column for each actor.
pub(super) fn draw_links(
    names: Vec<String>,
    membership: &[DMatrix<f64>],
    compatibility: &DMatrix<f64>,
    activity: &[f64],
    degree: Option<f64>,
    random: &mut Random,
) -> Simulation<Memberships> {
    let (actors, mut links) = (names.len(), Vec::new());
    let mut busiest: Vec<usize> = (0..actors).collect();
    busiest.sort_by(|&a, &b| activity[b].total_cmp(&activity[a]));
    for (shares, time) in membership.iter().zip(1..) {
        let total = shares * DVector::from_column_slice(activity);
        let thinning = degree.map_or(1.0, |degree| degree * actors as f64 / total.dot(&(compatibility * &total)));
        for source in 0..actors {
            let offer = compatibility.tr_mul(&shares.column(source)) * (thinning * activity[source]);
            // Skips ahead at a chance that no later target exceeds, then accepts with the rest of the true one.
            let mut next = 0.0;
            while let Some(ceiling) = busiest.get(next as usize).map(|&first| (offer.max() * activity[first]).min(1.0))
            {
                next += (libm::log(1.0 - random.random::<f64>()) / libm::log1p(-ceiling)).floor();
                let Some(&target) = busiest.get(next as usize).filter(|_| ceiling > 0.0) else { break };
                if target != source
                    && random.random::<f64>() * ceiling < offer.dot(&shares.column(target)) * activity[target]
                {
                    links.push((source as u32, target as u32, f64::from(time)));
                }
                next += 1.0;
            }
        }
    }
    let truth = Memberships {
        actors: names.clone(),
        times: (1..=membership.len()).collect(),
        membership: membership.iter().map(|shares| rows(&shares.transpose())).collect(),
        compatibility: rows(compatibility),
    };
    Simulation { names, rows: links, truth }
}
