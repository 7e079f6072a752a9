//! Each actor's activity as a sender and as a receiver, under a Gamma(α, α) prior whose shape α is learned.

use super::actor_tensor::ActorTensor;
use super::compatibility::Compatibility;
use super::likelihood::Point;
use super::sparse::each_reach;
use crate::math::lanes::{LANES, dot, splat};
use crate::roles::Network;

/// From activities that are as uneven as an exponential's, to ones that differ by about 3%.
const SHAPES: [f64; 2] = [1.0, 1000.0];

/// Activities in proportion to the actors' degrees.
pub fn from_degrees(network: &Network) -> Vec<Vec<f32>> {
    let side = |side: usize| {
        let mut activity = network.sides[side].able.clone();
        for (actor, activity) in activity.iter_mut().enumerate().take(network.actors) {
            *activity *=
                1.0 + (0..network.length()).map(|t| network.partners(side, t, actor).len()).sum::<usize>() as f32;
        }
        normalise(&mut activity);
        activity
    };
    (0..network.sides.len()).map(side).collect()
}

/// Scales activities to a mean of one, which is the prior's best scale, and returns the mean that they had.
fn normalise(activity: &mut [f32]) -> f64 {
    let able = activity.iter().filter(|&&activity| activity > 0.0);
    let mean = able.clone().map(|&activity| f64::from(activity)).sum::<f64>() / able.count() as f64;
    activity.iter_mut().for_each(|activity| *activity /= mean as f32);
    mean
}

/// The activity and the contacts of each actor that can be on a side.
fn able<'a>(activity: &'a [f32], contacts: &'a [f32]) -> impl Iterator<Item = (f64, f64)> + 'a {
    let each = activity.iter().zip(contacts).filter(|(activity, _)| **activity > 0.0);
    each.map(|(&activity, &contacts)| (activity.into(), contacts.into()))
}

/// Σ (a − 1 − ln a), which is zero if all are equally active.
fn unevenness(activity: &[f32]) -> f64 {
    activity.iter().filter(|&&a| a > 0.0).map(|&a| f64::from(a) - 1.0 - libm::log(a.into())).sum()
}

/// About the standard deviation of ln a, on the side where it is larger.
pub fn spread(activity: &[Vec<f32>]) -> f64 {
    let side = |side: &Vec<f32>| 2.0 * unevenness(side) / side.iter().filter(|&&a| a > 0.0).count() as f64;
    activity.iter().map(side).fold(0.0, f64::max).sqrt()
}

/// The α with the best evidence: 2α · unevenness = Σ c / (α + c), for contacts c. A fixed, wide prior would charge mild
/// hubs for a spread that they do not have, and roles that stand in for their degrees would win.
fn shape(unevenness: f64, activity: &[f32], contacts: &[f32]) -> f64 {
    let mut shape = SHAPES[0];
    // Newton's method, which climbs from here without overshoot.
    for _ in 0..12 {
        let (mut missing, mut slope) = (-2.0 * shape * unevenness, 2.0 * unevenness.max(f64::MIN_POSITIVE));
        for (_, contacts) in able(activity, contacts) {
            let inverse = (shape + contacts).recip();
            missing += contacts * inverse;
            slope += contacts * inverse * inverse;
        }
        let before = shape;
        shape = (shape + missing / slope).clamp(SHAPES[0], SHAPES[1]);
        if shape < 1.01 * before {
            break;
        }
    }
    shape
}

/// a ← (α + its contacts) / (α + the contacts that an activity of one would give), one side after the other.
pub fn learn(
    network: &Network,
    membership: &ActorTensor,
    contacts: &[Vec<f32>],
    activity: &mut [Vec<f32>],
    compatibility: &mut Compatibility,
) {
    for side in 0..network.sides.len() {
        let shape = shape(unevenness(&activity[side]), &activity[side], &contacts[side]) as f32;
        let mut expected = vec![splat(shape); network.blocks];
        for t in 0..network.length() {
            let point = Point { network, t, membership, compatibility: compatibility.at(network, t), activity };
            each_reach(&point, side, |block, reach| expected[block] += dot(reach, membership.block(t, block)));
        }
        for (actor, contacts) in contacts[side].iter().enumerate() {
            let best = network.sides[side].able[actor] * (shape + contacts)
                / expected[actor / LANES].as_array()[actor % LANES];
            // An undirected network's partners change in the same step, so each goes half of the way.
            activity[side][actor] = if network.sides.len() == 1 { (best * activity[side][actor]).sqrt() } else { best };
        }
        let mean = normalise(&mut activity[side]);
        compatibility
            .by_snapshot
            .iter_mut()
            .for_each(|matrix| *matrix *= if network.sides.len() == 1 { mean * mean } else { mean });
    }
}

/// The activities' share of the evidence: Laplace's approximation in ln a.
pub fn log_volume(activity: &[Vec<f32>], contacts: &[Vec<f32>]) -> f64 {
    let side = |(activity, contacts): (&Vec<f32>, &Vec<f32>)| {
        let unevenness = unevenness(activity);
        let shape = shape(unevenness, activity, contacts);
        let constant = shape * (libm::log(shape) - 1.0) - libm::lgamma(shape);
        let volume = |(_, contacts): (f64, f64)| constant + 0.5 * libm::log(std::f64::consts::TAU / (shape + contacts));
        able(activity, contacts).map(volume).sum::<f64>() - shape * unevenness
    };
    activity.iter().zip(contacts).map(side).sum()
}
