//! Tests of the other models' assumption that each link is one independent observation, from an actor who is present.

use crate::roles::model::prediction::Scorer;
use crate::roles::{Model, Network};

/// The share of the links that may have another amount than the smallest.
const MAX_REPEATED_SHARE: f64 = 0.05;
/// The share of the actors' expected links that may fall in snapshots in which they have none, beyond chance.
const MAX_ABSENT_SHARE: f64 = 0.05;
/// The ratio to the model's expectation above which answered or repeated links are dependent.
const MAX_PAIR_RATIO: f64 = 2.0;
const MIN_Z_SCORE: f64 = 4.0;

/// Whether the events come in bursts, the links have unequal counts or weights, or actors are absent from some snapshots.
pub fn has_prior_dependence(network: &Network) -> bool {
    network.snapshots.has_bursts || has_amounts(network) || has_absences(network)
}

fn has_amounts(network: &Network) -> bool {
    let amounts = network.snapshots.amounts.iter().flatten();
    let smallest = amounts.clone().fold(f64::INFINITY, |smallest, &amount| smallest.min(amount));
    amounts.filter(|&&amount| amount > smallest).count() as f64 > MAX_REPEATED_SHARE * network.link_count() as f64
}

/// Compares the empty snapshots of each actor with those of a Poisson count at its mean rate.
fn has_absences(network: &Network) -> bool {
    let (total, mut excess, mut variance) = (network.link_count() as f64, 0.0, 0.0);
    for (actor, degree) in network.degrees().into_iter().enumerate() {
        for (t, &link_count) in network.link_counts().iter().enumerate() {
            let mean = f64::from(degree) * link_count as f64 / total;
            let is_absent = (0..network.sides.len()).all(|side| network.partners(side, t, actor).is_empty());
            let probability = libm::exp(-mean);
            excess += mean * (f64::from(is_absent) - probability);
            variance += mean * mean * probability * (1.0 - probability);
        }
    }
    excess > (MAX_ABSENT_SHARE * 2.0 * total).max(MIN_Z_SCORE * variance.sqrt())
}

/// Whether far more links are answered in their snapshot, or repeated in the next, than the `model` expects.
pub fn has_pair_dependence(model: &Model) -> bool {
    let (network, mut sums) = (model.network(), [[0.0; 2]; 2]);
    for (t, links) in network.snapshots.links.iter().enumerate() {
        let scorer = Scorer::new(model, t);
        let reversed = links.iter().filter(|_| network.sides.len() == 2).map(|&[source, target]| (0, [target, source]));
        let earlier = t.checked_sub(1).into_iter().flat_map(|earlier| &network.snapshots.links[earlier]);
        for (kind, link) in reversed.chain(earlier.map(|&link| (1, link))) {
            sums[kind][0] += f64::from(links.binary_search(&link).is_ok());
            sums[kind][1] += model.parts().link.chance(scorer.score(link[0].index(), link[1].index()).into());
        }
    }
    // An answered link is counted from both ends, which doubles the variance.
    sums.iter().any(|&[observed, expected]| {
        observed > MAX_PAIR_RATIO * expected && observed - expected > MIN_Z_SCORE * (2.0 * observed).sqrt()
    })
}
