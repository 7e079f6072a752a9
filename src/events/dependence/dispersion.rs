//! How much more the effective counts vary than Poisson counts would.
//!
//! Both variances are taken around the model without groups or periods. Real structure therefore inflates them, which
//! errs towards fewer groups, and only where there is evidence to spare.

use serde::{Deserialize, Serialize};

use super::Activity;
use super::bursts::estimate_node_dispersion;
use crate::events::{Contact, Events};

/// The members of a group are never exactly alike. This bounds a typical node's evidence, in independent events: for its
/// group, and for the pattern in each coarse part of time.
const MAX_NODE_EVIDENCE: f64 = 400.0;
/// Dependence over long times is measured on this many parts of the data, and dependence over short times on the bins.
const COARSE_PART_COUNT: usize = 4;

/// Variance over mean. It is also the effective count that carries the evidence of one independent event.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dispersion {
    /// Of the pairs' totals, which are the evidence for groups.
    pub between_pairs: f64,
    /// Of a pair's counts over time given its total, which are the evidence for periods.
    pub within_pairs: f64,
}

impl Dispersion {
    /// Each variance is the larger of those of ordered pairs and of dyads, since replies make the two differ.
    pub(super) fn estimate(
        events: &Events,
        contacts: &[Contact],
        reverse_pairs: &[Option<u32>],
        bin_starts: &[u32],
        activity: &Activity,
    ) -> Self {
        let mut totals = vec![0.0; reverse_pairs.len()];
        contacts.iter().for_each(|contact| totals[contact.pair as usize] += f64::from(contact.count));
        let total = totals.iter().sum::<f64>().max(1.0);

        // For any distribution, z (z − E z) has the mean Var z, and is zero for the pairs without events.
        let mut variances = [0.0; 2];
        for ((&[source, target], &count), reverse) in events.pairs().iter().zip(&totals).zip(reverse_pairs) {
            let residual = count - activity.compute_expected_count([source, target]);
            let reverse_residual = match super::has_roles(events) {
                true => {
                    reverse.map_or(0.0, |pair| totals[pair as usize])
                        - activity.compute_expected_count([target, source])
                }
                false => 0.0,
            };
            variances = [variances[0] + count * residual, variances[1] + count * (residual + reverse_residual)];
        }
        let [sent, received] = &activity.degrees;
        let squares = sent.iter().zip(received).map(|(&sent, &received)| f64::from(sent + received).powi(2));
        let node_variation = (squares.sum::<f64>() / (2.0 * total) / MAX_NODE_EVIDENCE).max(1.0);

        let coarse_starts: Vec<u32> =
            bin_starts.iter().copied().step_by(bin_starts.len().div_ceil(COARSE_PART_COUNT)).collect();
        let within_pairs = [&coarse_starts[..], bin_starts]
            .map(|starts| estimate_within_pairs(events, contacts, reverse_pairs, &totals, starts));
        // On periodic time a node's activity is not conditioned on, so its own bursts are noise too.
        let within_nodes = if events.clock().is_periodic() { estimate_node_dispersion(events, contacts) } else { 0.0 };
        Self {
            between_pairs: (variances[0].max(variances[1]) / total).max(0.0) + node_variation,
            within_pairs: within_pairs.into_iter().fold(within_nodes, f64::max)
                + (node_variation / COARSE_PART_COUNT as f64).max(1.0),
        }
    }
}

/// Σ (z_pc − z_p f_c)² over its multinomial mean, where the part c of the data has the share f_c of all counts.
fn estimate_within_pairs(
    events: &Events,
    contacts: &[Contact],
    reverse_pairs: &[Option<u32>],
    totals: &[f64],
    part_starts: &[u32],
) -> f64 {
    if part_starts.len() < 2 {
        return 0.0;
    }
    let total: f64 = totals.iter().sum();
    let get_dyad_value = |values: &[f64], pair: usize| {
        values[pair] + reverse_pairs[pair].map_or(0.0, |reverse| values[reverse as usize])
    };
    let (mut counts, mut squares, mut concentration) = (vec![0.0; totals.len()], [0.0; 2], 0.0);
    for range in events.list_contact_ranges(part_starts) {
        let contacts = &contacts[range];
        contacts.iter().for_each(|contact| counts[contact.pair as usize] += f64::from(contact.count));
        let share = contacts.iter().map(|contact| f64::from(contact.count)).sum::<f64>() / total;
        for contact in contacts {
            let (pair, count) = (contact.pair as usize, f64::from(contact.count));
            squares[0] += count * (counts[pair] - 2.0 * share * totals[pair]);
            squares[1] += count * (get_dyad_value(&counts, pair) - 2.0 * share * get_dyad_value(totals, pair));
        }
        contacts.iter().for_each(|contact| counts[contact.pair as usize] = 0.0);
        concentration += share * share;
    }
    for (pair, count) in totals.iter().enumerate() {
        squares[0] += concentration * count * count;
        squares[1] += concentration * count * get_dyad_value(totals, pair);
    }
    (squares[0].max(squares[1]) / (total * (1.0 - concentration))).max(0.0)
}
