//! Numbers that follow a role from one picture of a fit to the next, and from one fit to the next.

use nalgebra::{DMatrix, DVector};

use crate::roles::best_match;

/// The picture before counts for less than the last result, since a new fit passes through mixes that mean nothing.
const RECENT: f64 = 0.25;

/// Who held the role in each slot: the actors' mean shares, centred and of length one.
type Holders = Vec<Option<DVector<f64>>>;

/// For the fits of one set of actors.
#[derive(Clone, Default)]
pub struct Slots {
    recent: Holders,
    settled: Holders,
}

impl Slots {
    /// Each role's slot. `means` has a row for each role and a column for each actor.
    pub fn assign(&mut self, means: &DMatrix<f64>, ended: bool) -> Vec<usize> {
        let standardised = |role: usize| {
            let centred = means.row(role).transpose().add_scalar(-means.row(role).mean());
            &centred / centred.norm().max(1e-6)
        };
        let roles: Vec<_> = (0..means.nrows()).map(standardised).collect();
        let count = roles.len().max(self.recent.len()).max(self.settled.len());
        let overlap = |role: usize, slot: usize| {
            let with = |holders: &Holders| Some(holders.get(slot)?.as_ref()?.dot(&roles[role]));
            // Between equals, earlier roles take earlier slots.
            let order = 1e-6 * role.abs_diff(slot) as f64;
            with(&self.settled).unwrap_or(0.0) + RECENT * with(&self.recent).unwrap_or(0.0) - order
        };
        let slots = best_match(&DMatrix::from_fn(roles.len(), count, overlap));
        self.recent = vec![None; slots.iter().max().map_or(0, |last| last + 1)];
        slots.iter().zip(roles).for_each(|(&slot, holders)| self.recent[slot] = Some(holders));
        if ended {
            self.settled = self.recent.clone();
        }
        slots
    }
}
