//! The Kalman filter and the Rauch-Tung-Striebel smoother.

use nalgebra::{DMatrix, DVector};

/// One time of a linear Gaussian model: x_t = F x_{t−1} + N(0, Q), and y_t = H x_t + N(0, R).
pub struct Stage {
    /// F. At the first time it is not used, and x ~ N(0, Q).
    pub transition: DMatrix<f64>,
    /// Q.
    pub noise: DMatrix<f64>,
    /// y.
    pub observed: DVector<f64>,
    /// R.
    pub error: DMatrix<f64>,
}

/// The state at one time, given all the observations.
#[derive(Clone)]
pub struct Smoothed {
    pub mean: DVector<f64>,
    pub covariance: DMatrix<f64>,
    /// The covariance of this state with the next.
    pub with_next: DMatrix<f64>,
}

impl Smoothed {
    /// E[(x_{t+1} − x_t)(x_{t+1} − x_t)ᵀ], from which a random walk's noise is learned.
    pub fn squared_step(&self, next: &Self) -> DMatrix<f64> {
        let step = &next.mean - &self.mean;
        &step * step.transpose() + &self.covariance + &next.covariance - &self.with_next - self.with_next.transpose()
    }
}

pub fn smooth(stages: &[Stage], observe: &DMatrix<f64>) -> Vec<Smoothed> {
    let size = observe.ncols();
    let (mut states, mut predictions) = (Vec::<Smoothed>::new(), Vec::new());
    for Stage { transition, noise, observed, error } in stages {
        let (mean, covariance) = match states.last() {
            Some(last) => (transition * &last.mean, transition * &last.covariance * transition.transpose() + noise),
            None => (DVector::zeros(size), noise.clone()),
        };
        let seen = observe * &covariance;
        let gain = solve(&seen * observe.transpose() + error, &seen).transpose();
        let narrowed = &covariance - &gain * seen;
        states.push(Smoothed {
            mean: &mean + gain * (observed - observe * &mean),
            covariance: (narrowed.transpose() + narrowed) / 2.0,
            with_next: DMatrix::zeros(size, size),
        });
        predictions.push((mean, covariance));
    }
    for t in (1..stages.len()).rev() {
        let (next, state, (mean, covariance)) = (states[t].clone(), &mut states[t - 1], &predictions[t]);
        let gain = solve(covariance.clone(), &(&stages[t].transition * &state.covariance)).transpose();
        state.mean += &gain * (next.mean - mean);
        state.with_next = &gain * &next.covariance;
        state.covariance += &gain * (next.covariance - covariance) * gain.transpose();
    }
    states
}

/// A⁻¹ B for a covariance A. If rounding has made A singular, it is NaN, so the iteration is rejected.
pub fn solve(covariance: DMatrix<f64>, right: &DMatrix<f64>) -> DMatrix<f64> {
    covariance.cholesky().map_or_else(|| right * f64::NAN, |factor| factor.solve(right))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::{normal, stream};

    #[test]
    fn the_smoother_agrees_with_a_dense_gaussian_solve() {
        let (times, size, seen, mut random) = (6, 3, 2, stream(1, 0));
        let mut draw = |rows, columns| DMatrix::from_fn(rows, columns, |_, _| normal(&mut random));
        let spread =
            |root: DMatrix<f64>| &root * root.transpose() + DMatrix::identity(root.nrows(), root.nrows()) * 0.1;
        let observe = draw(seen, size);
        let stage = |_| Stage {
            transition: draw(size, size) * 0.5,
            noise: spread(draw(size, size)),
            observed: draw(seen, 1).column(0).into(),
            error: spread(draw(seen, seen)),
        };
        let stages: Vec<Stage> = (0..times).map(stage).collect();

        // The joint precision of all the states, term by term.
        let (mut precision, mut pull) = (DMatrix::zeros(times * size, times * size), DVector::zeros(times * size));
        let pick = |t: usize| DMatrix::from_fn(size, times * size, |row, column| f64::from(column == t * size + row));
        for (t, stage) in stages.iter().enumerate() {
            let innovation = if t == 0 { pick(0) } else { pick(t) - &stage.transition * pick(t - 1) };
            precision += innovation.transpose() * stage.noise.clone().try_inverse().unwrap() * innovation;
            let weighed = (&observe * pick(t)).transpose() * stage.error.clone().try_inverse().unwrap();
            precision += &weighed * &observe * pick(t);
            pull += weighed * &stage.observed;
        }
        let covariance = precision.try_inverse().unwrap();

        for (t, state) in smooth(&stages, &observe).iter().enumerate() {
            assert!((&state.mean - pick(t) * &covariance * &pull).norm() < 1e-9);
            assert!((&state.covariance - pick(t) * &covariance * pick(t).transpose()).norm() < 1e-9);
            assert!((&state.with_next - pick(t) * &covariance * pick(t + 1).transpose()).norm() < 1e-9);
        }
    }
}
