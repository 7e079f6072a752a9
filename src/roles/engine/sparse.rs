//! The link kernel, for P(link) = 1 − e^−λ with λ_ij = a_i b_j π_iᵀ Λ π_j.
//!
//! The log-likelihood is Σ_links [ln(1 − e^−λ) + λ] − Σ_pairs λ. The last sum factorises, so the work follows the
//! links. With u = ∂λ/∂π_i and c = 1 / (1 − e^−λ), an actor's gradient is Σ_links c u − Σ_pairs u, its curvature is
//! Σ_links e^−λ c² u uᵀ, and a link stands for c λ contacts.

use nalgebra::DMatrix;
use wide::f32x4;

use super::actor_tensor::block_of;
use super::likelihood::{Counts, Likelihood, Point};
use crate::math::lanes::{self, LANES, Lanes, dot, splat};

/// An actor's numbers, one for each role, in `V` vectors.
type Row<const V: usize> = [f32x4; V];

pub fn evaluate(point: &Point, out: &mut Likelihood) -> (f64, Counts) {
    let (network, roles) = (point.network, point.membership.width);
    for side in 0..network.sides.len() {
        each_reach(point, side, |block, reach| {
            let activity = block_of(&point.activity[side], block);
            out.gradient
                .block_mut(point.t, block)
                .iter_mut()
                .zip(reach)
                .for_each(|(sum, reach)| *sum -= activity * *reach);
        });
    }
    let (log, weights) = match roles.div_ceil(4) {
        1 => over_links::<1>(point, out),
        2 => over_links::<2>(point, out),
        3 => over_links::<3>(point, out),
        _ => over_links::<6>(point, out),
    };
    let chances = chances(point);
    let links = weights.component_mul(&point.compatibility) * network.share();
    (log - chances.dot(&point.compatibility), Counts { links, chances })
}

/// Σ_j of activity × membership on one side.
fn totals(point: &Point, side: usize) -> Vec<Lanes> {
    let mut sums = vec![Lanes::ZERO; point.membership.width];
    for block in 0..point.network.blocks {
        let activity = block_of(&point.activity[side], block);
        sums.iter_mut().zip(point.membership.block(point.t, block)).for_each(|(sum, share)| *sum += activity * *share);
    }
    sums.into_iter().map(|sum| splat(lanes::sum(sum) as f32)).collect()
}

/// Visits each block with its actors' Σ_{j≠i} b_j Λ π_j: what each role of theirs would give, over all partners.
pub fn each_reach(point: &Point, side: usize, mut visit: impl FnMut(usize, &[Lanes])) {
    let (roles, opposite) = (point.membership.width, point.network.opposite(side));
    let (matrix, totals) = (point.matrix(side), totals(point, opposite));
    let (mut others, mut reach) = (totals.clone(), totals.clone());
    for block in 0..point.network.blocks {
        let (own, activity) = (point.membership.block(point.t, block), block_of(&point.activity[opposite], block));
        (0..roles).for_each(|role| others[role] = totals[role] - activity * own[role]);
        reach.iter_mut().zip(matrix.chunks_exact(roles)).for_each(|(reach, row)| *reach = dot(row, &others));
        visit(block, &reach);
    }
}

/// Σ_{i≠j} a_i b_j π_ik π_jl.
pub fn chances(point: &Point) -> DMatrix<f64> {
    let (roles, receiver) = (point.membership.width, point.network.opposite(0));
    let (totals, mut sums) = (totals(point, receiver), vec![Lanes::ZERO; roles * roles]);
    for block in 0..point.network.blocks {
        let own = point.membership.block(point.t, block);
        let [sending, receiving] = [0, receiver].map(|side| block_of(&point.activity[side], block));
        for (l, sums) in sums.chunks_exact_mut(roles).enumerate() {
            let others = sending * (totals[l] - receiving * own[l]);
            sums.iter_mut().zip(own).for_each(|(sum, share)| *sum += *share * others);
        }
    }
    DMatrix::from_iterator(roles, roles, sums.into_iter().map(|sum| lanes::sum(sum).max(0.0) * point.network.share()))
}

/// Turns columns of eight actors into their rows.
fn rows<const V: usize>(point: &Point, column: impl Fn(usize, usize) -> Lanes) -> Vec<Row<V>> {
    let mut rows = vec![[f32x4::ZERO; V]; point.network.blocks * LANES];
    for (block, rows) in rows.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        for role in 0..point.membership.width {
            let column = column(block, role).to_array();
            (0..LANES).for_each(|lane| rows[lane][role / 4].as_mut_array()[role % 4] = column[lane]);
        }
    }
    rows
}

#[inline(always)]
fn add_scaled<const V: usize>(sum: &mut Row<V>, scale: f32, row: &Row<V>, vectors: usize) {
    (0..vectors).for_each(|at| sum[at] += f32x4::splat(scale) * row[at]);
}

#[inline(always)]
fn entries<const V: usize>(row: &Row<V>) -> &[f32] {
    wide::bytemuck::cast_slice(row)
}

/// The sums over links. Returns their part of the log-likelihood, and Σ_links c a_i b_j π_ik π_jl.
fn over_links<const V: usize>(point: &Point, out: &mut Likelihood) -> (f64, DMatrix<f64>) {
    let (network, t, roles) = (point.network, point.t, point.membership.width);
    let (sides, receiver) = (0..network.sides.len(), network.opposite(0));
    let weighted = |side: usize| {
        rows::<V>(point, |block, role| block_of(&point.activity[side], block) * point.membership.block(t, block)[role])
    };
    let offers = |side: usize| {
        let (matrix, activity) = (point.matrix(side), &point.activity[network.opposite(side)]);
        let offer = |block, role| dot(&matrix[role * roles..][..roles], point.membership.block(t, block));
        rows::<V>(point, |block, role| block_of(activity, block) * offer(block, role))
    };
    let (weighted, offers): (Vec<_>, Vec<_>) = sides.clone().map(|side| (weighted(side), offers(side))).unzip();

    let links = &network.snapshots.links[t];
    let (mut log, mut terms) = (0.0, Vec::with_capacity(links.len() + LANES));
    for links in links.chunks(LANES) {
        let (mut rates, mut used) = ([1.0; LANES], [0.0; LANES]);
        for (lane, [source, target]) in links.iter().enumerate() {
            let (own, offer) = (&weighted[0][source.index()], &offers[0][target.index()]);
            let [a, b, c, d] = (1..V).fold(own[0] * offer[0], |sum, at| sum + own[at] * offer[at]).to_array();
            (rates[lane], used[lane]) = ((a + c) + (b + d), 1.0);
        }
        let rate = Lanes::from_array(rates).fast_max(splat(1e-15));
        let chance = lanes::one_minus_exp_neg(rate);
        let slope = Lanes::ONE / chance;
        log += lanes::sum((lanes::ln(chance) + rate) * Lanes::from_array(used));
        let [slope, curvature, contacts] = [slope, slope * (slope - Lanes::ONE), slope * rate].map(Lanes::to_array);
        terms.extend((0..LANES).map(|lane| [slope[lane], curvature[lane], contacts[lane]]));
    }

    let mut weights = vec![[f32x4::ZERO; V]; roles];
    for actor in 0..network.actors {
        if sides.clone().all(|side| network.partners(side, t, actor).is_empty()) {
            continue;
        }
        let (mut gradient, mut fisher) = ([f32x4::ZERO; V], [[[f32x4::ZERO; V]; 4]; V]);
        for side in sides.clone() {
            let (activity, mut toward, mut contacts) = (point.activity[side][actor], [f32x4::ZERO; V], 0.0);
            for (&partner, &link) in network.partners(side, t, actor).iter().zip(network.links(side, t, actor)) {
                let (offer, [slope, curvature, behind]) = (&offers[side][partner as usize], terms[link as usize]);
                add_scaled(&mut gradient, slope * activity, offer, V);
                for (at, four) in fisher.iter_mut().enumerate() {
                    let scaled = (f32x4::splat(curvature * activity * activity) * offer[at]).to_array();
                    (0..4).for_each(|row| add_scaled(&mut four[row], scaled[row], offer, at + 1));
                }
                if side == 0 {
                    add_scaled(&mut toward, slope, &weighted[receiver][partner as usize], V);
                }
                contacts += behind;
            }
            out.contacts[side][actor] += contacts;
            if side == 0 {
                weights
                    .iter_mut()
                    .zip(entries(&weighted[0][actor]))
                    .for_each(|(row, &own)| add_scaled(row, own, &toward, V));
            }
        }
        out.gradient.actor_mut(t, actor).zip(entries(&gradient)).for_each(|(sum, part)| *sum += part);
        let mut slots = out.fisher.actor_mut(t, actor);
        for (k, row) in fisher.as_flattened()[..roles].iter().enumerate() {
            entries(row)[..=k].iter().zip(&mut slots).for_each(|(value, slot)| *slot = *value);
        }
    }
    (log, DMatrix::from_fn(roles, roles, |k, l| entries(&weights[k])[l].into()))
}
