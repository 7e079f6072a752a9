//! Whitened coordinates z, with γ = centre + W z, in which a normal prior has the precision Q ⊗ I.

use nalgebra::{DMatrix, DVector};

use super::normal::{Normal, helmert};
use crate::math::lanes::{Lanes, splat};
use crate::roles::Network;

/// The coordinates of one snapshot, and the prior's precision in them.
pub struct WhiteningTransform {
    /// μ, and L with Σ = L Lᵀ.
    pub mean: DVector<f64>,
    pub root: DMatrix<f64>,
    pub centre: Vec<Lanes>,
    /// W = H L, column by column.
    pub colour: Vec<Lanes>,
    /// L⁻¹ Hᵀ, row by row.
    pub whiten: Vec<Lanes>,
    /// Q_tt and Q_t,t+1.
    pub precision: f32,
    pub coupling: f32,
    /// The correlation with the snapshot before.
    pub rho: f32,
    /// ln(1 − ρ²).
    pub log_variance: f32,
}

impl WhiteningTransform {
    fn new(mean: &DVector<f64>, covariance: &DMatrix<f64>, precision: f64, [rho, next]: [f64; 2]) -> Self {
        let (size, basis) = (mean.len(), helmert(mean.len() + 1));
        let root =
            covariance.clone().cholesky().map_or_else(|| DMatrix::identity(size, size), |factor| factor.unpack());
        let splats = |values: &[f64]| values.iter().map(|&value| splat(value as f32)).collect();
        Self {
            centre: splats((&basis * mean).as_slice()),
            colour: splats((&basis * &root).as_slice()),
            whiten: splats(root.solve_lower_triangular_unchecked(&basis.transpose()).transpose().as_slice()),
            precision: (precision * (1.0 / (1.0 - rho * rho) + next * next / (1.0 - next * next))) as f32,
            coupling: (-next / (1.0 - next * next)) as f32,
            rho: rho as f32,
            log_variance: libm::log1p(-rho * rho) as f32,
            mean: mean.clone(),
            root,
        }
    }

    pub fn of_normal(prior: &Normal, network: &Network) -> Vec<Self> {
        let rhos = [prior.correlations(network.periods()), vec![0.0]].concat();
        (0..network.length())
            .map(|t| Self::new(&prior.means[t], &prior.covariances[t], 1.0, [rhos[t], rhos[t + 1]]))
            .collect()
    }

    /// Plain Helmert coordinates, for a prior that has been added to the likelihood.
    pub fn flat(network: &Network, roles: usize) -> Vec<Self> {
        let (mean, identity) = (DVector::zeros(roles - 1), DMatrix::identity(roles - 1, roles - 1));
        (0..network.length()).map(|_| Self::new(&mean, &identity, 0.0, [0.0; 2])).collect()
    }
}
