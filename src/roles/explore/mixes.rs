//! Statistics of the memberships alone: means, correlations, and what flows from one role to another.

use nalgebra::{DMatrix, DVector};

use crate::roles::Model;

/// A mean share below this is next to nothing.
const SLIGHT: f64 = 0.04;

/// Every actor's mix of roles in every snapshot.
#[derive(Clone, Copy)]
pub struct Mixes<'a> {
    /// By snapshot, then actor, then role.
    pub values: &'a [f32],
    pub actors: usize,
    pub roles: usize,
}

impl Model {
    pub fn mixes(&self) -> Mixes<'_> {
        Mixes { values: &self.membership, actors: self.network.actors, roles: self.roles() }
    }
}

impl<'a> Mixes<'a> {
    pub fn snapshots(&self) -> usize {
        self.values.len() / (self.actors * self.roles)
    }

    /// Each actor's mix in one snapshot.
    pub fn at(&self, t: usize) -> impl Iterator<Item = &'a [f32]> + use<'a> {
        self.values[t * self.actors * self.roles..][..self.actors * self.roles].chunks_exact(self.roles)
    }

    /// Each actor's mean mix over time, as a column.
    pub fn by_actor(&self) -> DMatrix<f64> {
        let mut sums = DMatrix::zeros(self.roles, self.actors);
        for snapshot in self.values.chunks_exact(self.actors * self.roles) {
            sums.as_mut_slice().iter_mut().zip(snapshot).for_each(|(sum, &share)| *sum += f64::from(share));
        }
        sums / self.snapshots() as f64
    }

    /// Each snapshot's mean mix, as a row.
    pub fn by_time(&self) -> DMatrix<f64> {
        self.compute_present_means(None)
    }

    /// The same, of the actors whose span of snapshots in `presence` includes it.
    pub fn compute_present_means(&self, presence: Option<&[[usize; 2]]>) -> DMatrix<f64> {
        let compute_mean = |t, role: usize| {
            let is_present = |&(actor, _): &(usize, _)| {
                presence.is_none_or(|spans| (spans[actor][0]..=spans[actor][1]).contains(&t))
            };
            let shares = self.at(t).enumerate().filter(is_present).map(|(_, mix)| f64::from(mix[role]));
            let (sum, count) = shares.fold((0.0, 0), |(sum, count), share| (sum + share, count + 1));
            sum / f64::from(count.max(1))
        };
        DMatrix::from_fn(self.snapshots(), self.roles, compute_mean)
    }

    /// Pearson's, between the shares of two roles over all actors and snapshots. A share that never varies has none.
    pub fn correlations(&self) -> DMatrix<f64> {
        let (roles, mean) = (self.roles, self.by_time().row_mean());
        let (mut products, mut centred) = (DMatrix::<f64>::zeros(roles, roles), DVector::zeros(roles));
        for mix in self.values.chunks_exact(roles) {
            (0..roles).for_each(|role| centred[role] = f64::from(mix[role]) - mean[role]);
            products.ger(1.0, &centred, &centred, 1.0);
        }
        DMatrix::from_fn(roles, roles, |a, b| {
            products[(a, b)] / (products[(a, a)] * products[(b, b)]).sqrt().max(1e-12)
        })
    }

    /// The share of all memberships that goes from the row's role in one snapshot to the column's in another.
    ///
    /// An actor keeps as much of each role as it can. What it loses is divided in proportion to what it gains.
    pub fn flows(&self, from: usize, to: usize) -> DMatrix<f64> {
        let mut flows = DMatrix::zeros(self.roles, self.roles);
        for (before, after) in self.at(from).zip(self.at(to)) {
            let gain = |role: usize| f64::from(after[role] - before[role]);
            let moved: f64 = (0..self.roles).map(|role| gain(role).max(0.0)).sum();
            for a in 0..self.roles {
                flows[(a, a)] += f64::from(before[a].min(after[a]));
                for b in (0..self.roles).filter(|&b| gain(a) < 0.0 && gain(b) > 0.0) {
                    flows[(a, b)] -= gain(a) * gain(b) / moved;
                }
            }
        }
        flows / self.actors as f64
    }

    /// For each snapshot after the first, the share of all memberships that has changed role since the one before.
    /// Only the snapshots in `among` are compared, and the others have none.
    pub fn turnover(&self, among: &[usize]) -> Vec<f64> {
        let mut moved = vec![0.0; self.snapshots() - 1];
        for pair in among.windows(2) {
            moved[pair[1] - 1] = (1.0 - self.flows(pair[0], pair[1]).trace()).max(0.0);
        }
        moved
    }

    /// For each actor, the chance that two draws from its mix in one snapshot are different ones of `among`.
    pub fn mixing(&self, among: &[usize]) -> Vec<f64> {
        let mut sums = vec![0.0; self.actors];
        for (at, mix) in self.values.chunks_exact(self.roles).enumerate() {
            let shares = || among.iter().map(|&role| f64::from(mix[role]));
            sums[at % self.actors] += shares().sum::<f64>().powi(2) - shares().map(|share| share * share).sum::<f64>();
        }
        sums.into_iter().map(|sum| sum / self.snapshots() as f64).collect()
    }
}

/// The `active` role of which each actor has most, or for one who has next to none of them, its largest of all.
/// In a sparse network nearly everybody is mostly inactive. `means` has a column for each actor.
pub fn main_roles(means: &DMatrix<f64>, active: &[usize]) -> Vec<u8> {
    let main = |actor: usize| {
        let mix = means.column(actor);
        let largest = active.iter().copied().max_by(|&a, &b| mix[a].total_cmp(&mix[b]));
        largest.filter(|&role| mix[role] >= SLIGHT).unwrap_or_else(|| mix.argmax().0) as u8
    };
    (0..means.ncols()).map(main).collect()
}

/// For each role, the `most` actors who have most of it. No actor heads two lists, so that a head identifies its role.
pub fn strongest_members(means: &DMatrix<f64>, most: usize) -> Vec<Vec<usize>> {
    let mut lists: Vec<Vec<usize>> = Vec::new();
    for shares in means.row_iter() {
        let is_free = |actor: &usize| lists.iter().all(|list| list.first() != Some(actor));
        let mut actors: Vec<usize> = (0..means.ncols()).filter(is_free).collect();
        let stronger = |a: &usize, b: &usize| shares[*b].total_cmp(&shares[*a]).then(a.cmp(b));
        if actors.len() > most {
            actors.select_nth_unstable_by(most, stronger);
            actors.truncate(most);
        }
        actors.sort_by(stronger);
        lists.push(actors);
    }
    lists
}
