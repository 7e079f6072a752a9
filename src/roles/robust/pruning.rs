//! Removes the groups that are only mixes of others. Actors who switch roles, or hold two, form such groups.

use super::likelihood::{Term, compute_log_likelihood, fit_mix};
use super::mixture::Mixture;
use crate::roles::{Network, leading};

/// Gives the members of each such group the role that leads its mix. Returns whether there was any.
pub fn merge_mixed_groups(
    network: &Network,
    weights: &[Vec<f32>],
    labels: &mut [Option<usize>],
    group_count: usize,
) -> bool {
    let mut role_count = group_count;
    // A mix needs two other roles.
    while role_count > 2
        && let Some([removed, kept]) = find_mixed_group(network, weights, labels, role_count)
    {
        for label in labels.iter_mut().flatten() {
            let role = if *label == removed { kept } else { *label };
            *label = role - usize::from(role > removed);
        }
        role_count -= 1;
    }
    role_count < group_count
}

/// The group whose own rates gain least over a mix of the others', if that is under BIC's price for them, and the role
/// that leads that mix.
fn find_mixed_group(
    network: &Network,
    weights: &[Vec<f32>],
    labels: &[Option<usize>],
    role_count: usize,
) -> Option<[usize; 2]> {
    let (mixture, sides) =
        (Mixture::from_labels(network, weights.to_vec(), labels, role_count), 0..network.sides.len());
    // By side and group: its weight with each partner group, and in each snapshot.
    let mut by_partner = vec![vec![0.0; role_count * role_count]; sides.len()];
    let mut by_snapshot = vec![vec![0.0; role_count * network.length()]; sides.len()];
    for (t, (links, weights)) in network.snapshots.links.iter().zip(weights).enumerate() {
        for (link, weight) in links.iter().zip(weights) {
            let [source, target] = link.map(|end| labels[end.index()].unwrap_or(0));
            for (side, own, partner) in [(0, source, target), (network.opposite(0), target, source)] {
                by_partner[side][own * role_count + partner] += weight;
                by_snapshot[side][own * network.length() + t] += weight;
            }
        }
    }
    let pure_mixes: Vec<f32> =
        (0..role_count * role_count).map(|index| f32::from(index % (role_count + 1) == 0)).collect();
    let rates: Vec<_> = sides.clone().map(|side| mixture.compute_rates(side, &pure_mixes)).collect();
    let exposures = mixture.compute_exposures(network);
    let test_group = |group: usize| {
        let mut terms = Vec::new();
        for side in sides.clone() {
            let partners = by_partner[side][group * role_count..].iter().zip(rates[side].chunks_exact(role_count));
            let totals =
                by_snapshot[side][group * network.length()..].iter().zip(exposures[side].chunks_exact(role_count));
            terms.extend(partners.map(|(&weight, rates)| Term { weight, rates }));
            terms.extend(totals.map(|(&weight, rates)| Term { weight: -weight, rates }));
        }
        let (mix, mixed) = fit_mix(&terms, role_count, Some(group));
        let own = compute_log_likelihood(&terms, &pure_mixes[group * role_count..][..role_count]);
        let sample_size: f32 = terms.iter().map(|term| term.weight.max(0.0)).sum();
        let price = (role_count - 1) as f32 / 2.0 * libm::log1pf(sample_size);
        (own - mixed - price, [group, leading(&mix)])
    };
    let (margin, groups) = (0..role_count).map(test_group).min_by(|a, b| a.0.total_cmp(&b.0))?;
    (margin < 0.0).then_some(groups)
}
