//! The pattern that Fu, Song and Xing report for yeast: inactive genes, two pairs of regulators and targets, a clique.

use nalgebra::DMatrix;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::drifting::draw_links;
use super::{Memberships, Simulation, numbered};
use crate::math::random::stream;

const STAGES: usize = 5;
/// For each role after the inactive one: its genes, and the chance that one of them is active in a stage.
/// They are the first regulators and their targets, the second regulators and their targets, and the clique.
const FAMILIES: [(usize, f64); 5] = [(12, 0.9), (40, 0.55), (12, 0.9), (34, 0.55), (18, 0.8)];

/// 116 genes in 5 stages. A gene is inactive in some stages, and one in ten also has a second role.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Genes {
    /// The same seed gives the same links.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = 1))]
    pub seed: u32,
}

impl Genes {
    pub fn draw(&self) -> Simulation<Memberships> {
        let (random, roles) = (&mut stream(self.seed, 0), FAMILIES.len() + 1);
        let genes: Vec<_> =
            FAMILIES.iter().zip(1..).flat_map(|(&(genes, active), role)| vec![(role, active); genes]).collect();
        let mut membership = vec![DMatrix::zeros(roles, genes.len()); STAGES];
        for (gene, &(role, active)) in genes.iter().enumerate() {
            let second = if random.random_bool(0.1) { random.random_range(1..roles) } else { role };
            for stage in &mut membership {
                let held = if random.random_bool(active) { [role, second] } else { [0, 0] };
                held.into_iter().for_each(|role| stage[(role, gene)] += 0.5);
            }
        }
        let mut compatibility = DMatrix::zeros(roles, roles);
        (compatibility[(1, 2)], compatibility[(3, 4)], compatibility[(5, 5)]) = (0.7, 0.5, 0.8);
        draw_links(numbered("g", genes.len()), &membership, &compatibility, &vec![1.0; genes.len()], None, random)
    }
}
