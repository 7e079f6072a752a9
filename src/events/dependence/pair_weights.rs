//! The effective total of each pair.
//!
//! A *dyad* is two nodes, with their events in both directions. With y its total and m the total that its nodes'
//! activity predicts, its weight is
//!
//! ```text
//! z = √(y (m₀ + m)) / (u_i u_j)
//! ```
//!
//! The root limits what one favourite partner or one long burst can prove. m₀ + m is the typical total of a dyad that
//! has any events, so that factor keeps the mean of z proportional to m in sparse and in dense data alike. The node
//! scales u make each node's weights add up to its number of partners.

use super::{Activity, PairAmounts, has_roles};
use crate::events::{Events, Node};

/// The number of iterations that fit the node scales.
const SCALING_ITERATIONS: usize = 6;
/// The maximum number of pairs from which m₀ is estimated.
const MAX_SAMPLE_SIZE: usize = 20_000;
/// The octaves of m, relative to the mean dyad total, that the estimate of m₀ distinguishes on either side.
const OCTAVE_RANGE: i32 = 24;

/// Each pair's share of its dyad's z. Without `activity`, all nodes are taken to be present throughout.
pub fn compute_pair_weights(
    events: &Events,
    reverse_pairs: &[Option<u32>],
    PairAmounts { totals, .. }: &PairAmounts,
    activity: Option<&Activity>,
) -> Vec<f32> {
    let (pairs, node_count) = (events.pairs(), events.names().len());
    let get_reverse_total = |pair: usize| reverse_pairs[pair].map_or(0.0, |reverse| totals[reverse as usize]);
    let (mut strengths, total) = (vec![[0.0; 2]; node_count], totals.iter().sum::<f64>());
    for (&[source, target], &pair_total) in pairs.iter().zip(totals) {
        strengths[source.index()][0] += pair_total;
        strengths[target.index()][1] += pair_total;
    }
    // Both predictions leave out the dyad's own events, or a large y would predict itself.
    let predict_total = |pair: usize| {
        let ([a, b], [forward, backward]) = (pairs[pair], [totals[pair], get_reverse_total(pair)]);
        let predict_direction = |[source, target]: [Node; 2], own_total: f64| {
            let [sent, received] = [(source, 0), (target, 1)].map(|(node, end)| {
                let other_end = if has_roles(events) { 0.0 } else { strengths[node.index()][1 - end] };
                (strengths[node.index()][end] + other_end - own_total).max(0.0)
            });
            sent * received / total * activity.map_or(1.0, |activity| activity.compute_overlap([source, target]))
        };
        match has_roles(events) {
            true => predict_direction([a, b], forward) + predict_direction([b, a], backward),
            false => predict_direction([a, b], forward) / 2.0,
        }
    };
    let list_pairs = || (0..pairs.len()).filter(|&pair| totals[pair] > 0.0);
    let sample = list_pairs().step_by(pairs.len().div_ceil(MAX_SAMPLE_SIZE));
    let sample = sample.map(|pair| [predict_total(pair), totals[pair] + get_reverse_total(pair)]);
    let base_total = estimate_base_total(sample, total / pairs.len() as f64);

    let (mut weights, mut partner_counts) = (vec![0.0; pairs.len()], vec![0.0; node_count]);
    for pair in list_pairs() {
        let dyad_total = totals[pair] + get_reverse_total(pair);
        let share = totals[pair] / dyad_total;
        weights[pair] = (share * (dyad_total / base_total * (1.0 + predict_total(pair) / base_total)).sqrt()) as f32;
        pairs[pair].iter().for_each(|node| partner_counts[node.index()] += share);
    }
    for _ in 0..SCALING_ITERATIONS {
        let mut sums = vec![0.0; node_count];
        for (pair, &weight) in pairs.iter().zip(&weights) {
            pair.iter().for_each(|node| sums[node.index()] += f64::from(weight));
        }
        let compute_scale = |(&sum, count): (&f64, &f64)| if sum > 0.0 { (count / sum).sqrt() as f32 } else { 0.0 };
        let scales: Vec<f32> = sums.iter().zip(&partner_counts).map(compute_scale).collect();
        for ([source, target], weight) in pairs.iter().zip(&mut weights) {
            *weight *= scales[source.index()] * scales[target.index()];
        }
    }
    weights
}

/// The m₀ that best fits ln y = c + ln(m₀ + m) to a sample of `[m, y]`, by least squares over octaves of m.
fn estimate_base_total(sample: impl Iterator<Item = [f64; 2]>, mean_total: f64) -> f64 {
    // For each octave: its number of dyads, Σ m and Σ ln y.
    let mut octaves = [[0.0; 3]; 2 * OCTAVE_RANGE as usize + 1];
    for [predicted, observed] in sample {
        let octave = libm::ilogb(std::f64::consts::E * predicted / mean_total).clamp(-OCTAVE_RANGE, OCTAVE_RANGE);
        let sums = &mut octaves[(octave + OCTAVE_RANGE) as usize];
        *sums = [sums[0] + 1.0, sums[1] + predicted, sums[2] + libm::log(observed)];
    }
    let compute_error = |base_total: f64| {
        let (mut count, mut sum, mut sum_of_squares) = (0.0, 0.0, 0.0);
        for &[size, predicted, ln_observed] in octaves.iter().filter(|[size, ..]| *size > 0.0) {
            let residual = ln_observed / size - libm::log1p(predicted / size / base_total);
            (count, sum, sum_of_squares) =
                (count + size, sum + size * residual, sum_of_squares + size * residual * residual);
        }
        sum_of_squares - sum * sum / count
    };
    // From the largest down, so that m has no effect unless it clearly lowers the error.
    let candidates =
        (-2 * OCTAVE_RANGE..=2 * OCTAVE_RANGE).rev().map(|step| mean_total * libm::exp2(f64::from(step) / 2.0));
    let errors = candidates.map(|base_total| (base_total, compute_error(base_total)));
    errors.reduce(|best, next| if next.1 < best.1 - 1e-3 { next } else { best }).map_or(mean_total, |(best, _)| best)
}
