//! Starting memberships: k-means on the leading singular vectors of [Y, Yᵀ].

use std::ops::Range;

use crate::math::random::Random;
use crate::math::spectral::Points;
use crate::roles::Network;
use crate::roles::engine::actor_tensor::ActorTensor;

/// How far a start leans toward its label, as a logit.
const LEAN: f32 = 2.5;

/// How a start sees the links.
#[derive(Clone, Copy)]
pub struct View {
    /// Divide degrees out, or the clusters mostly tell busy actors from quiet ones.
    pub hubs: bool,
    /// Look only for roles that link within themselves. Where those are faint, noise looks like two-sided structure.
    pub communities: bool,
}

/// Labels the actors from the links of the `seen` snapshots together, and leans the logits of `times` that way.
pub fn seed(
    network: &Network,
    seen: Range<usize>,
    times: Range<usize>,
    view: View,
    logits: &mut ActorTensor,
    random: &mut Random,
) {
    let roles = logits.width;
    let mut points = embed(network, seen, roles, view, random);
    if view.hubs {
        points.normalise();
    }
    let tries = (0..3).map(|_| points.k_means(roles, random));
    let labels = tries.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(labels, _)| labels).unwrap_or_default();
    for t in times {
        for (actor, &label) in labels.iter().enumerate() {
            for (role, logit) in logits.actor_mut(t, actor).enumerate() {
                *logit = LEAN * (f32::from(role == label) - 1.0 / roles as f32);
            }
        }
    }
}

/// The leading eigenvectors of Y Yᵀ + Yᵀ Y.
fn embed(
    network: &Network,
    times: Range<usize>,
    size: usize,
    View { hubs, communities }: View,
    random: &mut Random,
) -> Points {
    let (actors, sides) = (network.actors, 0..network.sides.len());
    let scales = |side: usize| {
        let degree = |actor| times.clone().map(|t| network.partners(side, t, actor).len()).sum::<usize>() as f32;
        let mean = (0..actors).map(degree).sum::<f32>() / actors as f32;
        (0..actors).map(|actor| (if hubs { degree(actor) + mean } else { mean }).sqrt().recip()).collect::<Vec<_>>()
    };
    let scales: Vec<_> = sides.clone().map(scales).collect();
    let multiply = |side: usize, from: &Points, into: &mut Points| {
        let partner_scales = &scales[network.opposite(side)];
        for t in times.clone() {
            for (actor, scale) in scales[side].iter().enumerate() {
                let partners = network.partners(side, t, actor).iter().map(|&partner| partner as usize);
                into.add_all(actor, from, partners.map(|partner| (scale * partner_scales[partner], partner)));
            }
        }
    };
    let iterations = 12;
    if communities {
        // Y + Yᵀ, shifted so that its negative eigenvalues, which noise has as large as its positive ones, fade.
        let links = times.clone().map(|t| network.snapshots.links[t].len()).sum::<usize>() as f32;
        let shift = (actors as f32 / links.max(1.0)).sqrt();
        return Points::leading(actors, size, 2 * iterations, random, |points, next| {
            sides.clone().for_each(|side| multiply(side, points, next));
            (0..actors).for_each(|actor| next.add(actor, shift, points, actor));
        });
    }
    Points::leading(actors, size, iterations, random, |points, next| {
        for side in sides.clone() {
            let mut half = Points::zeros(actors, size);
            multiply(network.opposite(side), points, &mut half);
            multiply(side, &half, next);
        }
    })
}
