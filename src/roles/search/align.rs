//! Gives the roles of separately fitted snapshots the same numbers.

use nalgebra::{DMatrix, DVector};
use pathfinding::prelude::{Matrix, kuhn_munkres};

use crate::math::lanes::{self, Lanes, splat};
use crate::roles::Network;
use crate::roles::engine::actor_tensor::{ActorTensor, present};

/// The matrix in which role k is what role `order[k]` was.
pub fn permuted(matrix: &DMatrix<f64>, order: &[usize]) -> DMatrix<f64> {
    matrix.select_rows(order).select_columns(order)
}

/// The square roots of a compatibility's shares of its sum.
pub fn roots(matrix: &DMatrix<f64>) -> DMatrix<f64> {
    (matrix / matrix.sum()).map(f64::sqrt)
}

/// How unlike two compatibility matrices are, from 0 to 2, given their `roots`, when the first is taken in some order.
pub fn distance(roots: &DMatrix<f64>, order: &[usize], reference: &DMatrix<f64>) -> f64 {
    let shared = |(&l, reference): (&usize, &[f64])| {
        let column = &roots.as_slice()[l * order.len()..];
        order.iter().zip(reference).map(|(&k, reference)| column[k] * reference).sum::<f64>()
    };
    2.0 - 2.0 * order.iter().zip(reference.as_slice().chunks_exact(order.len())).map(shared).sum::<f64>()
}

/// Every order one swap away, or for up to four roles every order at all.
pub fn nearby_orders(order: &[usize]) -> Vec<Vec<usize>> {
    let mut orders = vec![order.to_vec()];
    for a in 1..order.len() {
        for from in 0..if order.len() <= 4 { orders.len() } else { 1 } {
            for b in 0..a {
                let mut swapped = orders[from].clone();
                swapped.swap(a, b);
                orders.push(swapped);
            }
        }
    }
    orders.split_off(1)
}

/// The order of the columns that gives the largest sum on the diagonal.
pub fn best_match(scores: &DMatrix<f64>) -> Vec<usize> {
    let scale = 1e12 / scores.amax().max(f64::MIN_POSITIVE.sqrt());
    kuhn_munkres(&Matrix::from_fn(scores.nrows(), scores.ncols(), |at| (scores[at] * scale) as i64)).1
}

/// For each snapshot, the order of its roles that best fits the others': in who has them, and in how they relate.
/// The first matters when actors persist, and the second when they do not.
///
/// A mean of badly aligned matrices is symmetric enough to keep them so. Single snapshots serve as the first reference.
pub fn orders(network: &Network, membership: &ActorTensor, compatibility: &[DMatrix<f64>]) -> Vec<Vec<usize>> {
    let attempt = |first: &DMatrix<f64>| {
        let mut aligned = follow(network, membership, compatibility, first);
        for _ in 0..2 {
            let each = compatibility.iter().zip(&aligned.0).map(|(matrix, order)| permuted(matrix, order));
            aligned = follow(network, membership, compatibility, &each.fold(first * 0.0, |sum, next| sum + next));
        }
        aligned
    };
    let attempts = compatibility.iter().step_by(compatibility.len().div_ceil(4)).map(attempt);
    attempts.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default().0
}

/// Aligns each snapshot in turn with the recent ones and with a reference. Returns the orders and their total cost.
fn follow(
    network: &Network,
    membership: &ActorTensor,
    compatibility: &[DMatrix<f64>],
    reference: &DMatrix<f64>,
) -> (Vec<Vec<usize>>, f64) {
    let (roles, reference_roots, mut total) = (membership.width, roots(reference), 0.0);
    let mut recent = vec![Lanes::ZERO; network.blocks * roles];
    let align = |(t, matrix): (usize, &DMatrix<f64>)| {
        let correlation = correlations(network, &recent, membership.snapshot(t));
        let (beyond_chance, roots) = (beyond_chance(network, &correlation), roots(matrix));
        let priced = |order: Vec<usize>| {
            let kept: f64 = order.iter().enumerate().map(|(k, &l)| beyond_chance[(k, l)]).sum();
            (distance(&roots, &order, &reference_roots) - kept / roles as f64, order)
        };
        let cheapest = |orders: Vec<Vec<usize>>| orders.into_iter().map(priced).min_by(|a, b| a.0.total_cmp(&b.0));
        let starts = (0..roles).map(|anchor| grown_from(anchor, matrix, reference)).chain([best_match(&correlation)]);
        let mut best = cheapest(starts.collect()).unwrap_or_default();
        while let Some(better) = cheapest(nearby_orders(&best.1)).filter(|next| next.0 < best.0 - 1e-9) {
            best = better;
        }
        for (recent, shares) in recent.chunks_exact_mut(roles).zip(membership.snapshot(t).chunks_exact(roles)) {
            recent.iter_mut().zip(&best.1).for_each(|(recent, &role)| *recent = *recent * splat(0.7) + shares[role]);
        }
        total += best.0;
        best.1
    };
    (compatibility.iter().enumerate().map(align).collect(), total)
}

/// Matches role `anchor` with the reference's first, then always the pair with the most links in common to the matched.
/// That follows chains of roles, along which single swaps get nowhere.
fn grown_from(anchor: usize, matrix: &DMatrix<f64>, reference: &DMatrix<f64>) -> Vec<usize> {
    let roles = matrix.nrows();
    let (mut order, mut shared, mut next) = (vec![0; roles], DMatrix::<f64>::zeros(roles, roles), (0, anchor));
    for _ in 0..roles {
        let (k, l) = next;
        order[k] = l;
        shared += reference.column(k) * matrix.column(l).transpose() + reference.row(k).transpose() * matrix.row(l);
        shared.row_mut(k).fill(f64::NEG_INFINITY);
        shared.column_mut(l).fill(f64::NEG_INFINITY);
        let at = (0..shared.len()).max_by(|&a, &b| shared[a].total_cmp(&shared[b])).unwrap_or(0);
        next = (at % roles, at / roles);
    }
    order
}

/// Over the actors, between each role of one snapshot and each of another.
pub fn correlations(network: &Network, rows: &[Lanes], columns: &[Lanes]) -> DMatrix<f64> {
    let roles = rows.len() / network.blocks;
    let [rows, columns] = [rows, columns].map(|shares| standardised(network, shares, roles));
    DMatrix::from_fn(roles, roles, |k, l| lanes::sum(lanes::dot(&rows[k], &columns[l])))
}

/// A correlation that chance could give counts for nothing.
pub fn beyond_chance(network: &Network, correlations: &DMatrix<f64>) -> DMatrix<f64> {
    correlations.map(|value| (value - 3.0 / (network.actors as f64).sqrt()).max(0.0))
}

/// Each role's column of a snapshot, centred and of length one.
fn standardised(network: &Network, shares: &[Lanes], roles: usize) -> Vec<Vec<Lanes>> {
    let column = |role: usize| {
        let mask: Vec<Lanes> = (0..network.blocks).map(|block| present(network, block)).collect();
        let mut column: Vec<Lanes> = shares.iter().skip(role).step_by(roles).copied().collect();
        let mean = splat((lanes::sum(lanes::dot(&column, &mask)) / network.actors as f64) as f32);
        column.iter_mut().zip(mask).for_each(|(value, mask)| *value = (*value - mean) * mask);
        let length = splat(lanes::sum(lanes::dot(&column, &column)).sqrt().max(1e-6) as f32);
        column.into_iter().map(|value| value / length).collect()
    };
    (0..roles).map(column).collect()
}

/// The squared Hellinger distance between two roles' links to and from everyone.
pub fn difference(chances: &DMatrix<f64>, shares: &DVector<f64>, a: usize, b: usize) -> f64 {
    let (mut apart, mut whole) = (0.0, f64::MIN_POSITIVE);
    for (other, share) in shares.iter().enumerate() {
        for [of_a, of_b] in
            [[(a, other), (b, other)], [(other, a), (other, b)]].map(|cells| cells.map(|cell| chances[cell]))
        {
            apart += share * (of_a.sqrt() - of_b.sqrt()).powi(2);
            whole += share * (of_a + of_b);
        }
    }
    apart / whole
}
