//! How well a fit finds links that were hidden from it.

use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::Model;
use super::prediction::{Scorer, is_unlinked};
use crate::events::Snapshots;
use crate::math::random::stream;

/// The AUC compares with at most this many unlinked pairs, drawn at random.
const MOST_COMPARED: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct HeldOut {
    /// The chance that a hidden link ranks above a pair without one, in a fit that did not see it.
    pub auc: f64,
    pub hidden: usize,
}

impl Model {
    /// How well this model, fitted to some of the links of `whole`, ranks the others.
    pub fn held_out(&self, whole: &Snapshots, seed: u32) -> HeldOut {
        let (actors, each, mut random) =
            (self.network.actors, MOST_COMPARED / whole.links.len(), stream(seed, u32::MAX - 1));
        let (mut hidden, mut absent) = (Vec::new(), Vec::new());
        for (t, (links, shown)) in whole.links.iter().zip(&self.network.snapshots.links).enumerate() {
            let scorer = Scorer::new(self, t);
            let unseen = links.iter().filter(|link| shown.binary_search(link).is_err());
            hidden.extend(unseen.map(|[source, target]| scorer.score(source.index(), target.index())));
            let pair = |at: usize| match actors.checked_mul(actors) {
                Some(pairs) if pairs <= each => (at / actors, at % actors),
                _ => (random.random_range(0..actors), random.random_range(0..actors)),
            };
            let pairs = (0..each.min(actors.saturating_mul(actors))).map(pair);
            absent.extend(
                pairs
                    .filter(|&(source, target)| is_unlinked(self, links, source, target))
                    .map(|(a, b)| scorer.score(a, b)),
            );
        }
        absent.sort_unstable_by(f32::total_cmp);
        let rank = |score: &f32| {
            (absent.partition_point(|other| other < score) + absent.partition_point(|other| other <= score)) as f64
        };
        let comparisons = 2.0 * hidden.len() as f64 * absent.len() as f64;
        HeldOut {
            auc: if comparisons > 0.0 { hidden.iter().map(rank).sum::<f64>() / comparisons } else { 0.5 },
            hidden: hidden.len(),
        }
    }
}

/// The snapshots without a tenth of each one's links.
pub fn with_links_hidden(snapshots: &Snapshots, seed: u32) -> Snapshots {
    let (mut shown, mut random) = (snapshots.clone(), stream(seed, u32::MAX - 2));
    for (links, amounts) in shown.links.iter_mut().zip(&mut shown.amounts) {
        let mut indices: Vec<usize> = (0..links.len()).collect();
        indices.shuffle(&mut random);
        indices.truncate(links.len() - (links.len() + 4) / 10);
        indices.sort_unstable();
        (*links, *amounts) = indices.iter().map(|&index| (links[index], amounts[index])).unzip();
    }
    shown
}
