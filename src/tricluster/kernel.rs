//! The vector kernel: the score of an item in every cluster, from one multiply-add for each non-zero cell.

use wide::f32x4;

use crate::accumulator::Entry;

pub const LANES: usize = 4;

/// The length of a table row: `cluster_count`, rounded up to whole vectors.
pub fn compute_stride(cluster_count: usize) -> usize {
    cluster_count.next_multiple_of(LANES)
}

/// Sets `scores[cluster]` to Σ count · logs[cell][cluster] over a profile. A row of `logs` is as long as `scores`.
pub fn score_clusters(profile: &[Entry], logs: &[f32x4], scores: &mut [f32x4]) {
    let (width, mut from) = (scores.len(), 0);
    while from < width {
        let (logs, scores) = (&logs[from..], &mut scores[from..]);
        from += match width - from {
            1 => score_strip::<1>(profile, logs, width, scores),
            2 => score_strip::<2>(profile, logs, width, scores),
            3 => score_strip::<3>(profile, logs, width, scores),
            4 => score_strip::<4>(profile, logs, width, scores),
            5 | 9 | 10 => score_strip::<5>(profile, logs, width, scores),
            6 | 11 | 12 => score_strip::<6>(profile, logs, width, scores),
            7 | 13 | 14 => score_strip::<7>(profile, logs, width, scores),
            _ => score_strip::<8>(profile, logs, width, scores),
        };
    }
}

/// Scores `N` vectors of clusters, whose sums stay in registers.
#[inline(always)]
fn score_strip<const N: usize>(profile: &[Entry], logs: &[f32x4], width: usize, scores: &mut [f32x4]) -> usize {
    let mut sums = [f32x4::ZERO; N];
    for entry in profile {
        let (count, from) = (f32x4::splat(entry.count as i32 as f32), entry.cell as usize * width);
        for (sum, log) in sums.iter_mut().zip(&logs[from..from + N]) {
            *sum += count * *log;
        }
    }
    scores[..N].copy_from_slice(&sums);
    N
}

/// The indices of the three highest scores that reach `min_score`, unordered, padded with `default_index`.
///
/// The order of two scores is unpredictable, so the third highest is found without branching.
#[inline]
pub fn find_top_three(scores: &[f32x4], min_score: f32, default_index: usize) -> [usize; 3] {
    let mut top = [f32x4::splat(min_score); 3];
    for &score in scores {
        top =
            [top[0].fast_max(score), top[1].fast_max(top[0].fast_min(score)), top[2].fast_max(top[1].fast_min(score))];
    }
    for order in [[2, 3, 0, 1], [1, 0, 3, 2]] {
        let ([a, b, c], [x, y, z]) = (top, top.map(|own| f32x4::from_array(order.map(|lane| own.as_array()[lane]))));
        let third = c.fast_max(z).fast_max(a.fast_min(y)).fast_max(b.fast_min(x));
        top = [a.fast_max(x), a.fast_min(x).fast_max(b.fast_max(y)), third];
    }
    // Scores equal to the third come last, so that they never displace a higher one.
    let (mut best, mut found_count) = ([default_index; 3], 0);
    for is_tie in [false, true] {
        let select_lanes =
            |score: f32x4| if is_tie { score.simd_eq(top[2]) } else { score.simd_gt(top[2]) }.to_bitmask();
        for (chunk, vectors) in scores.chunks(64 / LANES).enumerate() {
            let mut bits = vectors.iter().rev().fold(0, |bits, &score| bits << LANES | u64::from(select_lanes(score)));
            while bits != 0 && found_count < 3 {
                best[found_count] = 64 * chunk + bits.trailing_zeros() as usize;
                (bits, found_count) = (bits & (bits - 1), found_count + 1);
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_top_three_have_the_scores_that_sorting_gives() {
        let mut random = crate::math::random::stream(1, 0);
        for (width, range) in (1..40).flat_map(|width| [(width, 2), (width, 10), (width, 1000)]) {
            let all: Vec<f32> = (0..width * LANES).map(|_| random.random_range(-range..range) as f32).collect();
            let vectors: Vec<_> = all.as_chunks().0.iter().copied().map(f32x4::from_array).collect();
            let mut best: Vec<_> =
                find_top_three(&vectors, 0.0, 999).into_iter().filter(|&index| index != 999).collect();
            best.sort_by(|&a, &b| all[b].total_cmp(&all[a]).then(a.cmp(&b)));
            let mut sorted: Vec<_> = (0..all.len()).filter(|&index| all[index] >= 0.0).collect();
            sorted.sort_by(|&a, &b| all[b].total_cmp(&all[a]));
            sorted.truncate(3);
            assert_eq!(best, sorted);
        }
    }

    #[test]
    fn equals_the_scalar_sum_at_every_width() {
        let profile = [(3, 2), (0, 1), (6, 5)].map(|(cell, count)| Entry { cell, count });
        let log = |cell: usize, cluster: usize| (cell * 31 + cluster * 7) as f32 % 11.0;
        for width in 1..30 {
            let vector = |index: usize| {
                f32x4::from_array([0, 1, 2, 3].map(|lane| log(index / width, index % width * LANES + lane)))
            };
            let logs: Vec<_> = (0..7 * width).map(vector).collect();
            let mut scores = vec![f32x4::ONE; width];
            score_clusters(&profile, &logs, &mut scores);
            for (cluster, score) in scores.iter().flat_map(|vector| vector.to_array()).enumerate() {
                assert_eq!(score, profile.iter().map(|e| e.count as f32 * log(e.cell as usize, cluster)).sum::<f32>());
            }
        }
    }
}
