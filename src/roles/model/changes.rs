//! The actors whose roles changed most.

use serde::{Deserialize, Serialize};

use super::Model;

/// A change in one actor's mix. Under the robust model it has passed a test, and an actor may have several.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Change {
    pub actor: usize,
    /// The first snapshot after the change.
    pub snapshot: usize,
    /// The share of the mix that moved, between its mean before and its mean after. Under the robust model, those
    /// are its shares in this snapshot and the one before.
    pub amount: f32,
    /// The role that fell most, and the one that rose most.
    pub from: usize,
    pub to: usize,
}

impl Model {
    /// The `most` actors who changed most, in order. Under the robust model, every change that passed the test.
    pub fn changes(&self, most: usize) -> Vec<Change> {
        if let Some(robust) = &self.robust {
            return robust.changes.clone();
        }
        self.changes_among(&(0..self.roles()).collect::<Vec<_>>(), 0.1).into_iter().take(most).collect()
    }

    /// Every actor that moved at `least` so much of its mix from some of these roles to others of them, in order.
    pub fn changes_among(&self, among: &[usize], least: f32) -> Vec<Change> {
        let (times, roles) = (self.network.list_informative_snapshots(), self.roles());
        let clearest = |actor: usize| {
            let (mut before, mut whole) = (vec![0.0; roles], vec![0.0; roles]);
            let add =
                |sum: &mut [f32], t| sum.iter_mut().zip(self.shares(t, actor)).for_each(|(sum, share)| *sum += share);
            times.iter().for_each(|&t| add(&mut whole, t));
            let at = |cut: usize| {
                add(&mut before, times[cut - 1]);
                let (snapshot, early, late) = (times[cut], cut as f32, (times.len() - cut) as f32);
                let rise = |role: &usize| (whole[*role] - before[*role]) / late - before[*role] / early;
                let by_rise = |a: &usize, b: &usize| rise(a).total_cmp(&rise(b));
                let among = || among.iter().copied();
                let (from, to) = (among().min_by(by_rise).unwrap_or(0), among().max_by(by_rise).unwrap_or(0));
                let total = |sign: f32| among().map(|role| (sign * rise(&role)).max(0.0)).sum::<f32>();
                let amount = total(1.0).min(total(-1.0));
                // Means over more snapshots are surer, so an odd first or last one does not outrank a lasting change.
                (amount * (early * late).sqrt(), Change { actor, snapshot, amount, from, to })
            };
            (1..times.len()).map(at).max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(_, change)| change.amount >= least)
        };
        let mut changes: Vec<_> = (0..self.network.actors).filter_map(clearest).collect();
        changes.sort_by(|a, b| b.0.total_cmp(&a.0));
        changes.into_iter().map(|(_, change)| change).collect()
    }
}
