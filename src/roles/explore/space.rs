//! Mixes as points. Each role has a corner, and a mix lies at the mean of the corners, weighted by its shares.

use std::f64::consts::TAU;

use nalgebra::DMatrix;
use serde::Serialize;

/// A line for two roles, a triangle for three, a tetrahedron for four, and a ring for more.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Space {
    /// The roles that have a corner.
    pub roles: Vec<usize>,
    /// On the unit sphere: to the right, up, and towards the reader.
    pub corners: Vec<[f32; 3]>,
}

impl Space {
    /// Beyond three roles, only the `active` ones have a corner. On a ring, correlated roles are neighbours.
    pub fn new(active: &[usize], correlations: &DMatrix<f64>) -> Self {
        let all = correlations.nrows();
        let mut roles = if all <= 3 || active.len() < 2 { (0..all).collect() } else { active.to_vec() };
        let ring = |count: usize, first: f64, radius: f64| {
            (0..count).map(move |at| {
                let (sin, cos) = libm::sincos(first + TAU * at as f64 / count as f64);
                [(radius * sin) as f32, (radius * cos) as f32]
            })
        };
        let corners = match roles.len() {
            2 => vec![[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]],
            4 => {
                let base = ring(3, TAU / 6.0, 8f64.sqrt() / 3.0).map(|[x, z]| [x, -1.0 / 3.0, z]);
                [[0.0, 1.0, 0.0]].into_iter().chain(base).collect()
            }
            count => ring(count, 0.0, 1.0).map(|[x, y]| [x, y, 0.0]).collect(),
        };
        if roles.len() > 4 {
            arrange(&mut roles, correlations);
        }
        Self { roles, corners }
    }

    /// A mix's place, and then the share of it that the corners' roles have.
    pub fn place(&self, mix: &[f32]) -> [f32; 4] {
        let weight: f32 = self.roles.iter().map(|&role| mix[role]).sum();
        let along = |axis: usize| {
            let pulls = self.roles.iter().zip(&self.corners).map(|(&role, corner)| mix[role] * corner[axis]);
            pulls.sum::<f32>() / weight.max(1e-12)
        };
        [along(0), along(1), along(2), weight]
    }
}

/// Reverses stretches of a ring for as long as that raises the sum of its neighbours' correlations (2-opt).
fn arrange(ring: &mut [usize], correlations: &DMatrix<f64>) {
    let count = ring.len();
    loop {
        let between = |a: usize, b: usize| correlations[(ring[a], ring[b % count])];
        let gain =
            |(from, to)| between(from - 1, to) + between(from, to + 1) - between(from - 1, from) - between(to, to + 1);
        let stretches = (1..count).flat_map(|from| (from + 1..count).map(move |to| (from, to)));
        match stretches.max_by(|&a, &b| gain(a).total_cmp(&gain(b))) {
            Some((from, to)) if gain((from, to)) > 1e-9 => ring[from..=to].reverse(),
            _ => return,
        }
    }
}
