//! The activities under which 1 − exp(−a_it b_jt π_itᵀ Λ π_jt) is the chance of a link.

use nalgebra::DMatrix;

use super::mixture::{Mixture, dot, sum_degrees};
use crate::roles::Network;

/// The weight of a neighbouring snapshot in an actor's usual activity, for each step away.
const DECAY: f32 = 0.5;
/// The weight of all time in it, as a share of a typical snapshot's.
const GLOBAL_WEIGHT: f32 = 0.02;
/// The bounds of the shape α of the Gamma prior, whose mean is the usual activity.
const SHAPE_RANGE: [f32; 2] = [0.5, 1000.0];
/// The number of times that links are converted to the contacts behind them.
const SATURATION_ITERATIONS: usize = 3;
const SCALING_ITERATIONS: usize = 3;

/// Λ, and the activities by side, then snapshot and actor. Each side's have a mean of one.
pub fn estimate_link_activity(network: &Network, mixture: &Mixture) -> (DMatrix<f64>, Vec<Vec<f32>>) {
    let (rates, receiver) = (mixture.compute_segment_rates(network).swap_remove(0), network.opposite(0));
    let mut activity = sum_degrees(network, |_, _| 1.0);
    for iteration in 0..SATURATION_ITERATIONS {
        let count_contacts = |t: usize, link: usize| {
            let [source, target] = network.snapshots.links[t][link].map(|end| t * network.actors + end.index());
            let target_rates = &rates[mixture.segments[target] as usize * mixture.role_count..];
            let rate = activity[0][source]
                * activity[receiver][target]
                * dot(mixture.get_mix(mixture.segments[source]), target_rates);
            if iteration == 0 || rate < 1e-6 { 1.0 } else { -rate / libm::expm1f(-rate) }
        };
        let degrees: Vec<_> =
            sum_degrees(network, count_contacts).iter().map(|side| shrink_degrees(network, side)).collect();
        activity.clone_from(&degrees);
        // From equal sides with the right total, or a snapshot's volume would fall on one side.
        let totals = [0, receiver].map(|side| mixture.sum_activity(network, &activity[side]));
        let exposures = mixture.compute_rates(0, &totals[1]);
        for (t, sent) in totals[0].chunks_exact(mixture.role_count).enumerate() {
            let scale = (sent.iter().sum::<f32>() / dot(sent, &exposures[t * mixture.role_count..])).sqrt();
            activity
                .iter_mut()
                .flat_map(|side| &mut side[t * network.actors..][..network.actors])
                .for_each(|value| *value *= scale);
        }
        (0..SCALING_ITERATIONS).for_each(|_| mixture.scale_activity(network, &degrees, &mut activity));
    }
    let normalize = |side: &mut Vec<f32>| {
        let mean = side.iter().map(|&value| f64::from(value)).sum::<f64>() / side.len() as f64;
        side.iter_mut().for_each(|value| *value /= mean as f32);
        mean
    };
    let means: Vec<f64> = activity.iter_mut().map(normalize).collect();
    (&mixture.compatibility * (means[0] * means[receiver]), activity)
}

/// Shrinks each degree towards the actor's usual share of the snapshot, as far as the degrees' variance allows.
fn shrink_degrees(network: &Network, degrees: &[f32]) -> Vec<f32> {
    let (actor_count, length) = (network.actors, network.length());
    let volumes: Vec<f32> = degrees.chunks_exact(actor_count).map(|snapshot| snapshot.iter().sum()).collect();
    let [nearby_degrees, nearby_volumes] = [degrees, &volumes].map(|values| sum_neighbours(values, length));
    let predict_degree =
        |(index, nearby): (usize, &f32)| volumes[index / actor_count] * nearby / nearby_volumes[index / actor_count];
    let expected: Vec<f32> = nearby_degrees.iter().enumerate().map(predict_degree).collect();
    let (mut excess, mut squares) = (0.0, 0.0);
    for (&degree, &mean) in degrees.iter().zip(&expected) {
        excess += f64::from((degree - mean) * (degree - mean) - degree);
        squares += f64::from(mean * mean);
    }
    let shape = ((squares / excess.max(1e-9)) as f32).clamp(SHAPE_RANGE[0], SHAPE_RANGE[1]);
    // The usual activity is itself uncertain by about one link.
    let shrink = |(&degree, &mean): (&f32, &f32)| mean + (degree - mean) * (mean + 1.0) / (mean + 1.0 + shape);
    degrees.iter().zip(&expected).map(shrink).collect()
}

/// For each snapshot and column of `values`, the decayed sum over the other snapshots, plus a little of the mean.
fn sum_neighbours(values: &[f32], length: usize) -> Vec<f32> {
    let (width, mut sums) = (values.len() / length, vec![0.0; values.len()]);
    for column in 0..width {
        let indices = (column..values.len()).step_by(width);
        let mean = indices.clone().map(|index| values[index]).sum::<f32>() / length as f32;
        let mut carry = |running: f32, index: usize| {
            sums[index] += running + GLOBAL_WEIGHT / 2.0 * mean;
            DECAY * (running + values[index])
        };
        indices.clone().fold(0.0, &mut carry);
        indices.rev().fold(0.0, &mut carry);
    }
    sums
}
