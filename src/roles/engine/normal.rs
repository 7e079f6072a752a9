//! The logistic-normal prior and its dynamics, in Helmert coordinates x, with γ = H x.
//!
//! x_it = μ_t + deviation_it. The deviations have the covariance Σ_t, and an actor's are correlated ρ^gap from one
//! snapshot to the next. In the dynamic models, μ_t is a random walk with the noise Φ.

use nalgebra::{DMatrix, DVector};

use super::kalman::{Stage, smooth, solve};
use crate::events::Period;
use crate::roles::{Kind, Network};

/// The variance that Σ's weak inverse-Wishart prior points to.
const USUAL_VARIANCE: f64 = 4.0;
/// Without a cap, Σ grows without bound on sparse data.
const LARGEST_VARIANCE: f64 = 16.0;
const LARGEST_PERSISTENCE: f64 = 0.995;
/// What Φ is taken to be, with the weight of one step.
const USUAL_DRIFT: f64 = 0.1;

/// K × (K − 1): orthonormal columns that each sum to zero. The softmax ignores the direction that is left out.
pub fn helmert(roles: usize) -> DMatrix<f64> {
    DMatrix::from_fn(roles, roles - 1, |role, axis| {
        let above = axis as f64 + 1.0;
        let entry = if role <= axis {
            1.0
        } else if role == axis + 1 {
            -above
        } else {
            0.0
        };
        entry / (above * (above + 1.0)).sqrt()
    })
}

/// The posterior's moments over the actors of one snapshot.
pub struct Moments {
    /// Y_t.
    pub mean: DVector<f64>,
    /// The covariance about Y_t, the actors' own uncertainty included.
    pub scatter: DMatrix<f64>,
    /// The covariance with the next snapshot.
    pub with_next: DMatrix<f64>,
}

#[derive(Clone)]
pub struct Normal {
    /// μ_t.
    pub means: Vec<DVector<f64>>,
    /// Σ_t.
    pub covariances: Vec<DMatrix<f64>>,
    /// ρ.
    pub persistence: f64,
    /// Φ.
    pub drift: DMatrix<f64>,
}

impl Normal {
    pub fn new(times: usize, roles: usize, persistence: f64) -> Self {
        let identity = DMatrix::identity(roles - 1, roles - 1);
        Self {
            means: vec![DVector::zeros(roles - 1); times],
            covariances: vec![&identity * USUAL_VARIANCE; times],
            persistence,
            drift: identity * USUAL_DRIFT,
        }
    }

    /// The correlation of each snapshot's deviations with those of the one before.
    pub fn correlations(&self, periods: &[Period]) -> Vec<f64> {
        correlations(self.persistence, periods).collect()
    }

    pub fn learn(&mut self, network: &Network, kind: Kind, moments: &[Moments]) {
        if kind.is_static() || moments.len() == 1 {
            self.means = moments.iter().map(|moments| moments.mean.clone()).collect();
        } else {
            self.smooth_means(network, moments);
        }
        let offsets: Vec<_> = moments.iter().zip(&self.means).map(|(moments, mean)| &moments.mean - mean).collect();
        let second = |t: usize| &moments[t].scatter + &offsets[t] * offsets[t].transpose();
        let seconds: Vec<_> = (0..moments.len()).map(second).collect();
        let actors = network.actors as f64;
        if kind != Kind::Persistent {
            self.covariances = seconds.into_iter().map(|second| regularised(second * actors, actors)).collect();
            return;
        }
        let lagged = |t: usize| &moments[t - 1].with_next + &offsets[t - 1] * offsets[t].transpose();
        let lags: Vec<_> = (1..moments.len()).map(lagged).map(|lag| lag.transpose() + lag).collect();
        if !lags.is_empty() {
            self.persistence = self.best_persistence(network.periods(), &seconds, &lags);
        }
        let mut innovations = seconds[0].clone();
        for (t, rho) in correlations(self.persistence, network.periods()).enumerate().skip(1) {
            innovations += (&seconds[t] - &lags[t - 1] * rho + &seconds[t - 1] * (rho * rho)) / (1.0 - rho * rho);
        }
        self.covariances.fill(regularised(innovations * actors, actors * moments.len() as f64));
    }

    /// Y_t is μ_t plus the mean of the deviations, which is autoregressive as they are. So the state holds both.
    fn smooth_means(&mut self, network: &Network, moments: &[Moments]) {
        let (size, periods) = (self.drift.nrows(), network.periods());
        let identity = DMatrix::<f64>::identity(size, size);
        let diagonal = |top: DMatrix<f64>, bottom: DMatrix<f64>| {
            let mut both = top.resize(2 * size, 2 * size, 0.0);
            both.view_mut((size, size), (size, size)).copy_from(&bottom);
            both
        };
        let stage = |(t, rho): (usize, f64)| Stage {
            transition: diagonal(identity.clone(), &identity * rho),
            noise: diagonal(
                if t == 0 { &identity * 100.0 } else { &self.drift * periods[t].gap },
                &self.covariances[t] * ((1.0 - rho * rho) / network.actors as f64),
            ),
            observed: moments[t].mean.clone(),
            error: &identity * 1e-9,
        };
        let stages: Vec<_> = correlations(self.persistence, periods).enumerate().map(stage).collect();
        let states = smooth(&stages, &DMatrix::from_fn(size, 2 * size, |row, column| f64::from(column % size == row)));
        self.means = states.iter().map(|state| state.mean.rows(0, size).into()).collect();
        self.drift = identity * USUAL_DRIFT;
        for (pair, period) in states.windows(2).zip(&periods[1..]) {
            self.drift += pair[0].squared_step(&pair[1]).view((0, 0), (size, size)) / period.gap;
        }
        self.drift /= states.len() as f64;
    }

    /// The ρ with the best expected log prior, when Σ keeps its shape and takes its best scale up to the cap.
    fn best_persistence(&self, periods: &[Period], seconds: &[DMatrix<f64>], lags: &[DMatrix<f64>]) -> f64 {
        let (covariance, size) = (&self.covariances[0], self.drift.nrows());
        let precision = solve(covariance.clone(), &DMatrix::identity(size, size));
        let [seconds, lags] = [seconds, lags].map(|all| all.iter().map(|one| one.dot(&precision)).collect::<Vec<_>>());
        let terms = (size * seconds.len()) as f64;
        let largest_scale = LARGEST_VARIANCE / covariance.diagonal().mean();
        let cost = |persistence: f64| {
            let (mut squares, mut log_variances) = (seconds[0], 0.0);
            for (t, rho) in correlations(persistence, periods).enumerate().skip(1) {
                squares += (seconds[t] - lags[t - 1] * rho + seconds[t - 1] * rho * rho) / (1.0 - rho * rho);
                log_variances += libm::log(1.0 - rho * rho);
            }
            let scale = (squares / terms).min(largest_scale);
            squares / scale + terms * libm::log(scale) + size as f64 * log_variances
        };
        let (mut low, mut high) = (0.0, LARGEST_PERSISTENCE);
        for _ in 0..14 {
            let middle = f64::midpoint(low, high);
            if cost(middle + 1e-6) < cost(middle) { low = middle } else { high = middle }
        }
        low
    }
}

fn correlations(persistence: f64, periods: &[Period]) -> impl Iterator<Item = f64> {
    let correlation = move |gap: f64| if gap == 1.0 { persistence } else { libm::pow(persistence, gap) };
    std::iter::once(0.0).chain(periods[1..].iter().map(move |period| correlation(period.gap).min(0.999)))
}

/// A covariance from a sum of squares over `count` terms, under its prior and its cap.
fn regularised(squares: DMatrix<f64>, count: f64) -> DMatrix<f64> {
    let (size, freedom) = (squares.nrows(), squares.nrows() as f64 + 2.0);
    let covariance = (squares + DMatrix::identity(size, size) * (USUAL_VARIANCE * freedom)) / (count + freedom);
    if covariance.trace() <= LARGEST_VARIANCE || !covariance.sum().is_finite() {
        return covariance;
    }
    let mut eigen = covariance.symmetric_eigen();
    eigen.eigenvalues.apply(|variance| *variance = variance.min(LARGEST_VARIANCE));
    eigen.recompose()
}
