//! The plain block model, in which an actor has one role. A membership is the posterior probability of each.

use nalgebra::{DMatrix, DVector};

use super::actor_tensor::ActorTensor;
use super::likelihood::Counts;
use crate::roles::Network;

/// A column for each actor.
pub fn memberships(network: &Network, t: usize, membership: &ActorTensor) -> DMatrix<f64> {
    let shares = (0..network.actors).flat_map(|actor| membership.actor(t, actor).map(f64::from));
    DMatrix::from_iterator(membership.width, network.actors, shares)
}

/// The summed memberships of the actors that can be on a side.
fn total(network: &Network, side: usize, shares: &DMatrix<f64>) -> DVector<f64> {
    shares * DVector::from_fn(network.actors, |actor, _| network.sides[side].able[actor].into())
}

fn of_partners(network: &Network, side: usize, t: usize, actor: usize, shares: &DMatrix<f64>, sum: &mut DVector<f64>) {
    sum.fill(0.0);
    network.partners(side, t, actor).iter().for_each(|&partner| *sum += shares.column(partner as usize));
}

/// The links and pairs between each two roles, when each actor keeps one role toward all its partners.
pub fn counts(network: &Network, t: usize, membership: &ActorTensor) -> Counts {
    let (shares, receiver) = (memberships(network, t, membership), network.opposite(0));
    let (mut counts, mut partners) = (Counts::zeros(membership.width), DVector::zeros(membership.width));
    counts.chances = total(network, 0, &shares) * total(network, receiver, &shares).transpose() * network.share();
    for (actor, own) in shares.column_iter().enumerate() {
        of_partners(network, 0, t, actor, &shares, &mut partners);
        counts.links.ger(network.share(), &own, &partners, 1.0);
        let itself = network.sides[0].able[actor] * network.sides[receiver].able[actor];
        counts.chances.ger(-network.share() * f64::from(itself), &own, &own, 1.0);
    }
    counts
}

/// One pass of variational EM over a snapshot's actors. Returns the counts after it, and the evidence lower bound.
pub fn sweep(
    network: &Network,
    t: usize,
    compatibility: &DMatrix<f64>,
    membership: &mut ActorTensor,
    logits: &mut ActorTensor,
) -> (Counts, f64) {
    let (mut shares, sides) = (memberships(network, t, membership), 0..network.sides.len());
    let (odds, unlinked) = logarithms(compatibility);
    let seen_from = [(odds.clone(), unlinked.clone()), (odds.transpose(), unlinked.transpose())];
    let prior = shares.column_mean().map(libm::log);
    let mut totals: Vec<_> = sides.clone().map(|side| total(network, side, &shares)).collect();
    let (mut partners, mut own, mut bound) = (prior.clone(), prior.clone(), 0.0);
    for actor in 0..network.actors {
        let able = |side: usize| f64::from(network.sides[side].able[actor]);
        sides.clone().for_each(|side| totals[side].axpy(-able(side), &shares.column(actor), 1.0));
        own.copy_from(&prior);
        for side in sides.clone() {
            of_partners(network, side, t, actor, &shares, &mut partners);
            own.gemv(1.0, &seen_from[side].0, &partners, 1.0);
            own.gemv(able(side), &seen_from[side].1, &totals[network.opposite(side)], 1.0);
        }
        own.add_scalar_mut(-own.max());
        logits.actor_mut(t, actor).zip(&own).for_each(|(logit, &value)| *logit = value.max(-30.0) as f32);
        own.apply(|value| *value = libm::exp(value.max(-30.0)));
        own /= own.sum();
        bound += own.iter().zip(&prior).map(|(share, prior)| share * (prior - libm::log(*share))).sum::<f64>();
        shares.set_column(actor, &own);
        membership.actor_mut(t, actor).zip(&own).for_each(|(share, &value)| *share = value as f32);
        sides.clone().for_each(|side| totals[side].axpy(able(side), &own, 1.0));
    }
    let counts = counts(network, t, membership);
    bound += log_likelihood(&counts, compatibility);
    (counts, bound)
}

/// ln(p / (1 − p)) and ln(1 − p).
fn logarithms(compatibility: &DMatrix<f64>) -> (DMatrix<f64>, DMatrix<f64>) {
    let unlinked = compatibility.map(|p| libm::log1p(-p));
    (compatibility.map(libm::log) - &unlinked, unlinked)
}

/// The part of the bound that depends on the compatibility.
pub fn log_likelihood(counts: &Counts, compatibility: &DMatrix<f64>) -> f64 {
    let (odds, unlinked) = logarithms(compatibility);
    counts.links.dot(&odds) + counts.chances.dot(&unlinked)
}
