//! A few numbers for each actor in each snapshot, laid out so that eight actors are worked on at once.

use crate::math::lanes::{self, LANES, Lanes, splat};
use crate::roles::Network;

/// No membership is smaller than e to this power times the largest, which keeps products clear of underflow.
const MIN_LOGIT: f32 = -16.0;

#[derive(Clone)]
pub struct ActorTensor {
    pub width: usize,
    blocks: usize,
    pub values: Vec<Lanes>,
}

impl ActorTensor {
    pub fn zeros(network: &Network, width: usize) -> Self {
        Self { width, blocks: network.blocks, values: vec![Lanes::ZERO; network.length() * network.blocks * width] }
    }

    #[inline(always)]
    pub fn block(&self, t: usize, block: usize) -> &[Lanes] {
        &self.values[(t * self.blocks + block) * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn block_mut(&mut self, t: usize, block: usize) -> &mut [Lanes] {
        &mut self.values[(t * self.blocks + block) * self.width..][..self.width]
    }

    pub fn snapshot(&self, t: usize) -> &[Lanes] {
        &self.values[t * self.blocks * self.width..][..self.blocks * self.width]
    }

    pub fn snapshot_mut(&mut self, t: usize) -> &mut [Lanes] {
        &mut self.values[t * self.blocks * self.width..][..self.blocks * self.width]
    }

    #[inline(always)]
    pub fn actor(&self, t: usize, actor: usize) -> impl Iterator<Item = f32> + Clone + use<'_> {
        self.block(t, actor / LANES).iter().map(move |lanes| lanes.as_array()[actor % LANES])
    }

    #[inline(always)]
    pub fn actor_mut(&mut self, t: usize, actor: usize) -> impl Iterator<Item = &mut f32> {
        self.block_mut(t, actor / LANES).iter_mut().map(move |lanes| &mut lanes.as_mut_array()[actor % LANES])
    }

    /// Gives column k of a snapshot what column `order[k]` had.
    pub fn permute(&mut self, t: usize, order: &[usize]) {
        for block in self.snapshot_mut(t).chunks_exact_mut(order.len()) {
            let old = block.to_vec();
            block.iter_mut().zip(order).for_each(|(new, &from)| *new = old[from]);
        }
    }

    /// Becomes the softmax of `logits`.
    pub fn set_softmax(&mut self, logits: &Self) {
        for (shares, logits) in self.values.chunks_exact_mut(self.width).zip(logits.values.chunks_exact(logits.width)) {
            let largest = logits.iter().fold(logits[0], |largest, logit| largest.fast_max(*logit));
            let mut total = Lanes::ZERO;
            for (share, logit) in shares.iter_mut().zip(logits) {
                *share = lanes::exp((*logit - largest).fast_max(splat(MIN_LOGIT)));
                total += *share;
            }
            let scale = Lanes::ONE / total;
            shares.iter_mut().for_each(|share| *share *= scale);
        }
    }

    /// Memberships that are nearly hard labels.
    pub fn sharp_softmax(&self) -> Self {
        Self { values: self.values.iter().map(|logit| *logit * splat(3.0)).collect(), ..*self }.softmax()
    }

    pub fn softmax(&self) -> Self {
        let mut shares = self.clone();
        shares.set_softmax(self);
        shares
    }
}

/// One block of a list that has a number for each actor.
#[inline(always)]
pub fn block_of(per_actor: &[f32], block: usize) -> Lanes {
    Lanes::from_array(per_actor.as_chunks().0[block])
}

/// 1 for the lanes of a block that hold actors, and 0 for the padding.
pub fn present(network: &Network, block: usize) -> Lanes {
    Lanes::from_array(std::array::from_fn(|lane| f32::from(block * LANES + lane < network.actors)))
}

/// The entries of a lower triangle, row by row.
pub fn triangle(size: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..size).flat_map(|row| (0..=row).map(move |column| (row, column)))
}
