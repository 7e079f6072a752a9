//! The pair kernel, for the link p_ij = π_iᵀ B π_j. Eight actors meet each partner at once.
//!
//! With u_j = B π_j and w = 1 / (p (1 − p)), an actor's gradient is Σ_j w (e − p) u_j and its Fisher matrix is
//! Σ_j w u_j u_jᵀ, over both sides. A pair's expected roles are in proportion to π_ik π_jl B_kl / p if it is linked,
//! and to π_ik π_jl (1 − B_kl) / (1 − p) if not.

use nalgebra::DMatrix;
use wide::u32x8;

use super::actor_tensor::{block_of, triangle};
use super::likelihood::{Counts, Likelihood, Point};
use crate::math::lanes::{self, LANES, Lanes, dot, splat};

pub fn evaluate(point: &Point, out: &mut Likelihood) -> (f64, Counts) {
    let (network, t, roles) = (point.network, point.t, point.membership.width);
    let actors = network.actors;
    let (mut log, mut linked, mut unlinked) = (0.0, vec![Lanes::ZERO; roles * roles], vec![Lanes::ZERO; roles * roles]);
    let [mut chance, mut residual, mut weight] = [(); 3].map(|()| vec![Lanes::ZERO; actors]);
    let [mut toward, mut toward_linked] = [(); 2].map(|()| vec![Lanes::ZERO; roles]);
    let shares: Vec<f32> = (0..actors).flat_map(|actor| point.membership.actor(t, actor)).collect();

    for side in 0..network.sides.len() {
        let (matrix, able) = (point.matrix(side), &point.activity[network.opposite(side)]);
        let mut offers = vec![0.0; network.blocks * LANES * roles];
        for (block, offers) in offers.chunks_exact_mut(LANES * roles).enumerate() {
            for (role, row) in matrix.chunks_exact(roles).enumerate() {
                let offer = dot(row, point.membership.block(t, block)).to_array();
                (0..LANES).for_each(|lane| offers[lane * roles + role] = offer[lane]);
            }
        }
        let mut squares = Vec::with_capacity(actors * out.fisher.width);
        for offer in offers.chunks_exact(roles).take(actors) {
            triangle(roles).for_each(|(k, l)| squares.push(offer[k] * offer[l]));
        }

        for block in 0..network.blocks {
            let (own, masks) = (point.membership.block(t, block), network.masks(side, t, block));
            let own_able = block_of(&point.activity[side], block);
            mix(own, &offers, &mut chance);
            let (mut product, mut logs) = (Lanes::ONE, Lanes::ZERO);
            for partner in 0..actors {
                let itself = if partner / LANES == block { lanes_of(1 << (partner % LANES)) } else { Lanes::ZERO };
                let possible = !itself & (own_able * splat(able[partner]));
                let (p, is_link) = (chance[partner], lanes_of(masks[partner]));
                weight[partner] = possible / (p * (Lanes::ONE - p));
                residual[partner] = ((is_link & Lanes::ONE) - p) * weight[partner];
                if side == 0 {
                    product *= possible.simd_gt(Lanes::ZERO).select(is_link.select(p, Lanes::ONE - p), Lanes::ONE);
                    // Four chances multiply without underflow, and one logarithm serves them all.
                    if partner % 4 == 3 {
                        logs += lanes::ln(std::mem::replace(&mut product, Lanes::ONE));
                    }
                    chance[partner] = is_link & residual[partner];
                }
            }
            gather(&weight, &squares, out.fisher.block_mut(t, block));
            toward.fill(Lanes::ZERO);
            gather(&residual, &shares, &mut toward);
            for (gradient, row) in out.gradient.block_mut(t, block).iter_mut().zip(matrix.chunks_exact(roles)) {
                *gradient += dot(row, &toward);
            }
            if side == 0 {
                log += lanes::sum(logs + lanes::ln(product));
                toward_linked.fill(Lanes::ZERO);
                gather(&chance, &shares, &mut toward_linked);
                for cell in 0..roles * roles {
                    let (own, l) = (own[cell / roles], cell % roles);
                    linked[cell] += own * toward_linked[l];
                    unlinked[cell] += own * (toward_linked[l] - toward[l]);
                }
            }
        }
    }
    let total = |sums: &[Lanes], k: usize, l: usize| network.share() * lanes::sum(sums[k * roles + l]).max(0.0);
    let links = DMatrix::from_fn(roles, roles, |k, l| point.compatibility[(k, l)] * total(&linked, k, l));
    let misses = DMatrix::from_fn(roles, roles, |k, l| (1.0 - point.compatibility[(k, l)]) * total(&unlinked, k, l));
    (network.share() * log, Counts { chances: &links + misses, links })
}

/// All ones in the lanes whose bits are set.
#[inline(always)]
fn lanes_of(bits: u8) -> Lanes {
    let each = u32x8::from_array([1, 2, 4, 8, 16, 32, 64, 128]);
    Lanes::from_bits((u32x8::splat(bits.into()) & each).simd_eq(each))
}

/// Calls `$strip::<N>` on runs of columns that are short enough to stay in a browser's registers.
macro_rules! in_strips {
    ($width:expr, $strip:ident($($argument:expr),*)) => {
        let mut from = 0;
        while from < $width {
            from += match $width - from {
                1 => $strip::<1>($($argument,)* from),
                2 => $strip::<2>($($argument,)* from),
                3 | 5 | 6 | 9 => $strip::<3>($($argument,)* from),
                _ => $strip::<4>($($argument,)* from),
            };
        }
    };
}

/// out[j] = Σ_c own[c] · table[j][c]
fn mix(own: &[Lanes], table: &[f32], out: &mut [Lanes]) {
    fn strip<const N: usize>(own: &[Lanes], table: &[f32], out: &mut [Lanes], from: usize) -> usize {
        let held: [Lanes; N] = std::array::from_fn(|column| own[from + column]);
        for (out, row) in out.iter_mut().zip(table.chunks_exact(own.len())) {
            let start = if from == 0 { Lanes::ZERO } else { *out };
            *out = held.iter().zip(&row[from..from + N]).fold(start, |sum, (own, &value)| sum + *own * splat(value));
        }
        N
    }
    in_strips!(own.len(), strip(own, table, out));
}

/// out[c] += Σ_j weights[j] · table[j][c]
fn gather(weights: &[Lanes], table: &[f32], out: &mut [Lanes]) {
    fn strip<const N: usize>(weights: &[Lanes], table: &[f32], out: &mut [Lanes], from: usize) -> usize {
        let mut sums = [Lanes::ZERO; N];
        for (weight, row) in weights.iter().zip(table.chunks_exact(out.len())) {
            sums.iter_mut().zip(&row[from..from + N]).for_each(|(sum, &value)| *sum += *weight * splat(value));
        }
        out[from..].iter_mut().zip(sums).for_each(|(out, sum)| *out += sum);
        N
    }
    in_strips!(out.len(), strip(weights, table, out));
}
