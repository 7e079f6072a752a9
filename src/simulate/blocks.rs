//! One undirected network from the stochastic block model.

use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::require;
use crate::Result;
use crate::math::random::stream;
use crate::roles::{Graph, MAX_ROLES, rows};

const MOST_ACTORS: usize = 2000;

/// One undirected network from the stochastic block model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "BlockRecipe"))]
pub struct Blocks {
    /// The actors in each group.
    pub sizes: Vec<usize>,
    /// The chance of a link between each two groups, row by row. It is symmetric.
    pub chances: Vec<f64>,
    /// How far each chance is moved toward the density of the whole network, from 0 to 1.
    pub noise: f64,
    pub seed: u32,
}

/// A network from [`Blocks`], with each actor's group.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct DrawnBlocks {
    #[cfg_attr(feature = "wasm", tsify(type = "PlainGraph"))]
    pub graph: Graph,
    pub groups: Vec<i32>,
    /// With the noise.
    pub chances: Vec<Vec<f64>>,
    /// Kesten and Stigum's ratio λ₂² / λ₁. Below 1, no fast method is known to find groups in a large sparse network.
    pub signal: f64,
}

impl Blocks {
    /// Each pair has one random number whatever the chances are, so a small change to them changes few links.
    pub fn draw(&self) -> Result<DrawnBlocks> {
        let count = self.sizes.len();
        require(
            (2..=MAX_ROLES).contains(&count) && self.sizes.iter().all(|size| (1..=MOST_ACTORS / count).contains(size)),
            "2 to 24 groups, each with an actor and with no more than its share of 2,000",
        )?;
        let sound = self.chances.iter().chain([&self.noise]).all(|chance| (0.0..=1.0).contains(chance));
        require(sound && self.chances.len() == count * count, "noise, and a chance for each two groups, from 0 to 1")?;
        let given = DMatrix::from_row_slice(count, count, &self.chances);
        require(given == given.transpose(), "the same chance in both directions")?;

        let sizes = DVector::from_fn(count, |group, _| self.sizes[group] as f64);
        let density = sizes.dot(&(&given * &sizes)) / sizes.sum().powi(2);
        let chances = given.map(|chance| chance + self.noise * (density - chance));
        let groups: Vec<i32> = self.sizes.iter().zip(0..).flat_map(|(&size, group)| vec![group; size]).collect();
        let (random, actors) = (&mut stream(self.seed, 0), groups.len());
        let links = (0..actors)
            .flat_map(|b| (0..b).map(move |a| [a, b]))
            .filter(|&[a, b]| random.random::<f64>() < chances[(groups[a] as usize, groups[b] as usize)])
            .map(|pair| pair.map(|actor| actor as u32))
            .collect();
        let signal = signal(&chances, &sizes);
        Ok(DrawnBlocks { graph: Graph { actors, links }, groups, chances: rows(&chances), signal })
    }
}

/// From the eigenvalues of the links that an actor of each group expects to have with each group.
fn signal(chances: &DMatrix<f64>, sizes: &DVector<f64>) -> f64 {
    let expected = chances.map_with_location(|k, l, chance| chance * (sizes[k] * sizes[l]).sqrt());
    let mut values: Vec<f64> = expected.symmetric_eigen().eigenvalues.iter().map(|value| value.abs()).collect();
    values.sort_by(|a, b| b.total_cmp(a));
    values[1].powi(2) / values[0].max(f64::MIN_POSITIVE)
}

/// The numbers below `count` in a random order.
pub fn shuffled(count: u16, seed: u32) -> Vec<u16> {
    let mut order: Vec<u16> = (0..count).collect();
    order.shuffle(&mut stream(seed, 1));
    order
}
