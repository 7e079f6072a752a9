//! Mixes of three roles: the crowds that each prior gives, and the links that one mix makes.

use nalgebra::DMatrix;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::require;
use crate::Result;
use crate::math::random::{Random, normal, stream};
use crate::roles::Mixes;

/// A distribution over mixes of three roles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(tag = "prior", rename_all = "lowercase")]
pub enum MixPrior {
    Dirichlet {
        concentrations: [f64; 3],
    },
    /// The logits have one standard deviation, and only the last two are correlated.
    Normal {
        spread: f64,
        correlation: f64,
    },
}

/// Mixes drawn from a [`MixPrior`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Crowd {
    pub mixes: Vec<[f32; 3]>,
    /// Between the shares of the last two roles.
    pub correlation: f64,
}

impl MixPrior {
    pub fn draw(self, actors: u16, seed: u32) -> Result<Crowd> {
        let sound = match self {
            Self::Dirichlet { concentrations } => concentrations.iter().all(|alpha| (0.05..=1e3).contains(alpha)),
            Self::Normal { spread, correlation } => (0.01..=20.0).contains(&spread) && correlation.abs() <= 1.0,
        };
        require(
            sound && actors > 1,
            "two actors, α from 0.05 to 1,000, a spread up to 20 and a correlation within ±1",
        )?;
        // A stream for each actor keeps the crowd in place when a setting moves a little.
        let mixes: Vec<_> = (0..actors).map(|actor| self.mix(&mut stream(seed, actor.into()))).collect();
        let correlation =
            Mixes { values: mixes.as_flattened(), actors: actors.into(), roles: 3 }.correlations()[(1, 2)];
        Ok(Crowd { mixes, correlation })
    }

    fn mix(self, random: &mut Random) -> [f32; 3] {
        let weights = match self {
            Self::Dirichlet { concentrations } => concentrations.map(|shape| gamma(random, shape)),
            Self::Normal { spread, correlation } => {
                let [a, b, c] = [(); 3].map(|()| spread * normal(random));
                [a, b, correlation * b + (1.0 - correlation * correlation).sqrt() * c].map(libm::exp)
            }
        };
        weights.map(|weight| (weight / weights.iter().sum::<f64>()) as f32)
    }
}

/// Marsaglia and Tsang's method for the shape plus one, which a power of a uniform draw brings back down.
fn gamma(random: &mut Random, shape: f64) -> f64 {
    let (shrink, d) = (libm::pow(1.0 - random.random::<f64>(), shape.recip()), shape + 2.0 / 3.0);
    loop {
        let (x, u) = (normal(random), random.random::<f64>());
        let v = (1.0 + x / (9.0 * d).sqrt()).powi(3);
        if v > 0.0 && libm::log(u) < 0.5 * x * x + d * (1.0 - v + libm::log(v)) {
            return d * v * shrink;
        }
    }
}

/// An actor with a mix of roles, among others who have one role each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Newcomer {
    pub mix: [f64; 3],
    pub compatibility: [[f64; 3]; 3],
    /// How many others have each role.
    pub others: u16,
    pub seed: u32,
}

/// For each role, the chance of a link with someone who has it, and with which of them one was drawn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Acquaintances {
    pub chances: Vec<f64>,
    pub linked: Vec<Vec<bool>>,
}

impl Newcomer {
    pub fn draw(&self) -> Acquaintances {
        let compatibility = DMatrix::from_row_slice(3, 3, self.compatibility.as_flattened());
        let chances = (DMatrix::from_row_slice(1, 3, &self.mix) * compatibility).as_slice().to_vec();
        let random = &mut stream(self.seed, 0);
        let links = |&chance: &f64| (0..self.others).map(|_| random.random::<f64>() < chance).collect();
        Acquaintances { linked: chances.iter().map(links).collect(), chances }
    }
}
