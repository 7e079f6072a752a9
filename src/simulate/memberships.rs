//! True memberships, and how near a fit has come to them.

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use crate::roles::{Model, best_match};

/// Memberships in the form of the result JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Memberships {
    pub actors: Vec<String>,
    pub times: Vec<usize>,
    pub membership: Vec<Vec<Vec<f64>>>,
    pub compatibility: Vec<Vec<f64>>,
}

impl Memberships {
    /// The true memberships, laid out as a fit's and with the roles matched to the fit's. A snapshot that covers several
    /// true ones has their mean. There are none for a fit with another number of roles, or of other actors or times.
    pub fn beside(&self, model: &Model) -> Option<Vec<f64>> {
        let (snapshots, roles, mut truths) = (&model.network().snapshots, model.roles(), Vec::new());
        let actors: Vec<_> = snapshots.names.iter().map(|name| self.actors.binary_search(name).ok()).collect();
        for period in &snapshots.periods {
            let is_within = |(time, _): &(&usize, _)| (period.start..period.end).contains(&(**time as f64));
            let covered: Vec<_> = self.times.iter().zip(&self.membership).filter(is_within).collect();
            for &actor in &actors {
                let mut sum = DVector::zeros(roles);
                for (_, mixes) in &covered {
                    sum += DVector::from_column_slice(mixes.get(actor?).filter(|mix| mix.len() == roles)?);
                }
                truths.push((!covered.is_empty()).then(|| sum / covered.len() as f64)?);
            }
        }
        let overlap = |k, l: usize| {
            model
                .membership
                .iter()
                .skip(k)
                .step_by(roles)
                .zip(&truths)
                .map(|(&fit, truth)| f64::from(fit) * truth[l])
                .sum()
        };
        let order = best_match(&DMatrix::from_fn(roles, roles, overlap));
        Some(truths.iter().flat_map(|truth| order.iter().map(|&role| truth[role])).collect())
    }

    /// The share of the true memberships that are inside the fit's 90% intervals, or NaN if none lie `beside` the fit's.
    pub fn coverage(&self, model: &Model) -> f64 {
        let (truth, [low, high]) = (self.beside(model).unwrap_or_default(), model.intervals());
        (0..truth.len()).filter(|&at| (low[at]..=high[at]).contains(&(truth[at] as f32))).count() as f64
            / truth.len() as f64
    }

    /// The `error` of a guess that gives everyone the mean mix, always.
    pub fn blind_error(&self) -> f64 {
        let mixes: Vec<_> = self.membership.iter().flatten().map(|mix| DVector::from_column_slice(mix)).collect();
        let Some(sum) = mixes.iter().cloned().reduce(|sum, mix| sum + mix) else { return f64::NAN };
        let mean = sum / mixes.len() as f64;
        mixes.iter().map(|mix| (mix - &mean).norm()).sum::<f64>() / mixes.len() as f64
    }

    /// The mean distance from the true memberships to the fit's, or NaN if none lie `beside` the fit's.
    pub fn error(&self, model: &Model) -> f64 {
        let truth = self.beside(model).unwrap_or_default();
        let squares: Vec<f64> =
            truth.iter().zip(&model.membership).map(|(truth, &fit)| (truth - f64::from(fit)).powi(2)).collect();
        let distances = squares.chunks_exact(model.roles()).map(|squares| squares.iter().sum::<f64>().sqrt());
        distances.sum::<f64>() / (squares.len() / model.roles()) as f64
    }
}
