//! Initial grids, random and spectral, and initial halves for splitting clusters.

use rand::RngExt;

use crate::math::random::Random;
use crate::math::spectral::Points;
use crate::tricluster::config::CONFIG;
use crate::tricluster::indexed::IndexedEvents;
use crate::tricluster::{Grid, Partition};

/// Random clusters and evenly spaced cuts.
pub fn create_random_grid(data: &IndexedEvents, shape: [usize; 3], random: &mut Random) -> Grid {
    let (time_count, interval_count) = (data.time_count() as u64, shape[2].min(data.time_count()) as u64);
    let starts = (0..interval_count).map(|interval| (interval * time_count / interval_count) as u32).collect();
    let sources = draw_partition(data.nodes[0].len(), shape[0], random);
    Grid { starts, ..complete_grid(data, sources, shape[1], random) }
}

/// One interval, and k-means clusters of the sources' leading singular vectors. Also returns the work done.
pub fn create_spectral_grid(data: &IndexedEvents, shape: [usize; 2], random: &mut Random) -> (Grid, u64) {
    let (item_counts, is_shared) = (data.finest_shape(), data.kind.is_shared);
    let scales = [0, 1].map(|axis| {
        let mean = data.total as f32 / item_counts[axis] as f32;
        let get_degree = |item: usize| match is_shared && !data.is_undirected() {
            true => data.degrees[0][item] + data.degrees[1][item],
            false => data.degrees[axis][item],
        };
        (0..item_counts[axis]).map(|item| (get_degree(item) as f32 + mean).sqrt().recip()).collect::<Vec<_>>()
    });
    let normalize = |(&[source, target], count): (&[u32; 2], u32)| {
        count as f32 * scales[0][source as usize] * scales[1][target as usize]
    };
    let weights: Vec<f32> = data.ends.iter().zip(data.compute_pair_counts()).map(normalize).collect();
    let multiply = |axis: usize, input: &Points, output: &mut Points| {
        for (ends, &weight) in data.ends.iter().zip(&weights) {
            output.add(ends[axis] as usize, weight, input, ends[1 - axis] as usize);
            if is_shared {
                output.add(ends[1 - axis] as usize, weight, input, ends[axis] as usize);
            }
        }
    };
    let (dimension, iterations) = (shape[0].min(CONFIG.spectral_dimension), CONFIG.spectral_iterations);
    let mut points = Points::leading(item_counts[0], dimension, iterations, random, |points, next| {
        let mut targets = Points::zeros(item_counts[1], dimension);
        multiply(1, points, &mut targets);
        multiply(0, &targets, next);
    });
    points.normalise();
    let (labels, _) = points.k_means(shape[0].min(CONFIG.max_spectral_clusters), random);
    let sources = Partition::new(labels.into_iter().map(|label| label as u32));
    (complete_grid(data, sources, shape[1], random), (iterations * (3 * weights.len() + 60 * item_counts[0])) as u64)
}

/// For each item of a shared partition, a value whose sign divides its cluster into two communities, and the work done.
///
/// It is the second eigenvector of a lazy random walk on the `counts` of the pairs within each cluster, by power
/// iteration.
pub fn compute_bisection(
    counts: impl Iterator<Item = ([u32; 2], u32)>,
    partition: &Partition,
    random: &mut Random,
) -> (Vec<f32>, u64) {
    let (labels, mut edges, mut degrees) = (&partition.labels, Vec::new(), vec![1.0; partition.labels.len()]);
    for (ends, count) in counts.filter(|&([a, b], count)| count > 0 && labels[a as usize] == labels[b as usize]) {
        edges.push((ends, count as f32));
        ends.iter().for_each(|&item| degrees[item as usize] += count as f32);
    }
    let mut values: Vec<f32> = labels.iter().map(|_| random.random::<f32>() - 0.5).collect();
    for _ in 0..CONFIG.bisection_iterations {
        let mut sums: Vec<f32> = values.iter().zip(&degrees).map(|(value, degree)| 0.25 * value * degree).collect();
        for &([a, b], weight) in &edges {
            sums[a as usize] += weight * values[b as usize];
            sums[b as usize] += weight * values[a as usize];
        }
        let mut totals = vec![[0.0; 2]; partition.cluster_count];
        for ((&label, sum), degree) in labels.iter().zip(&sums).zip(&degrees) {
            let [sum_total, degree_total] = &mut totals[label as usize];
            (*sum_total, *degree_total) = (*sum_total + sum, *degree_total + degree);
        }
        let center = |((&label, sum), degree): ((&u32, &f32), &f32)| {
            sum / degree - totals[label as usize][0] / totals[label as usize][1]
        };
        values = labels.iter().zip(&sums).zip(&degrees).map(center).collect();
    }
    (values, (CONFIG.bisection_iterations * (2 * edges.len() + 4 * labels.len())) as u64)
}

/// A grid with one interval. Its targets have the sources' partition if that is shared, and a random one otherwise.
fn complete_grid(data: &IndexedEvents, sources: Partition, target_cluster_count: usize, random: &mut Random) -> Grid {
    let targets = match data.kind.is_shared {
        true => sources.clone(),
        false => draw_partition(data.nodes[1].len(), target_cluster_count, random),
    };
    Grid { kind: data.kind, partitions: [sources, targets], starts: vec![0] }
}

fn draw_partition(item_count: usize, cluster_count: usize, random: &mut Random) -> Partition {
    Partition::new((0..item_count).map(|_| random.random_range(0..cluster_count as u32)))
}
