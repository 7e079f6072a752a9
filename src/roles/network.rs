//! Snapshots, indexed for the kernels.

use std::sync::OnceLock;

use crate::events::{Direction, Period, Snapshots};
use crate::jagged::JaggedArray;
use crate::math::lanes::LANES;

/// One end of a link: the sender's or the receiver's.
pub struct Side {
    /// For each snapshot and actor, the actors at the other end of its links, ascending.
    partners: JaggedArray<u32>,
    /// For each of those, the link's position among its snapshot's links.
    pub link: Vec<u32>,
    /// 1 for each actor that can be at this end, and 0 for the others and for the padding of the last block.
    pub able: Vec<f32>,
    masks: OnceLock<Vec<u8>>,
}

pub struct Network {
    pub snapshots: Snapshots,
    pub actors: usize,
    /// Actors are worked on in blocks, one to a vector's lane.
    pub blocks: usize,
    /// Senders, then receivers. An undirected network has one side, which lists each link at both of its ends.
    pub sides: Vec<Side>,
    degrees: Vec<u32>,
    link_counts: Vec<usize>,
}

impl Network {
    pub fn new(snapshots: Snapshots) -> Self {
        let actors = snapshots.names.len();
        let (blocks, undirected) = (actors.div_ceil(LANES), snapshots.direction == Direction::Undirected);
        let side = |end: usize| {
            let lists = JaggedArray::grouped(snapshots.links.len() * actors, |lists| {
                for (t, links) in snapshots.links.iter().enumerate() {
                    for (pair, link) in links.iter().zip(0..) {
                        for end in if undirected { 0..2 } else { end..end + 1 } {
                            lists.place(t * actors + pair[end].index(), [pair[1 - end].0, link]);
                        }
                    }
                }
            });
            let mut able = vec![0.0; blocks * LANES];
            if snapshots.direction == Direction::TwoMode {
                snapshots.links.iter().flatten().for_each(|pair| able[pair[end].index()] = 1.0);
            } else {
                able[..actors].fill(1.0);
            }
            let link = lists.values.iter().map(|&[_, link]| link).collect();
            Side { partners: lists.map(|[partner, _]| partner), link, able, masks: OnceLock::new() }
        };
        let sides = (0..if undirected { 1 } else { 2 }).map(side).collect();
        let (mut degrees, link_counts) = (vec![0; actors], snapshots.links.iter().map(Vec::len).collect());
        snapshots.links.iter().flatten().flatten().for_each(|end| degrees[end.index()] += 1);
        Self { snapshots, actors, blocks, sides, degrees, link_counts }
    }

    /// For a saved result, which knows how many links there were, and not which.
    pub(super) fn counted(self, degrees: &[u32], link_counts: &[usize]) -> Self {
        Self { degrees: degrees.into(), link_counts: link_counts.into(), ..self }
    }

    /// The number of snapshots.
    pub fn length(&self) -> usize {
        self.snapshots.periods.len()
    }

    pub fn periods(&self) -> &[Period] {
        &self.snapshots.periods
    }

    pub fn opposite(&self, side: usize) -> usize {
        self.sides.len() - 1 - side
    }

    /// The share of a pair that each of its orders stands for: an undirected pair is met in both.
    pub fn share(&self) -> f64 {
        self.sides.len() as f64 / 2.0
    }

    #[inline]
    pub fn partners(&self, side: usize, t: usize, actor: usize) -> &[u32] {
        self.sides[side].partners.of(t * self.actors + actor)
    }

    /// The same links, by their position in the snapshot.
    #[inline]
    pub fn links(&self, side: usize, t: usize, actor: usize) -> &[u32] {
        let (side, list) = (&self.sides[side], t * self.actors + actor);
        &side.link[side.partners.offset(list)..side.partners.offset(list + 1)]
    }

    /// For each actor, which of a block's actors have it as a partner, a bit to a lane.
    pub fn masks(&self, side: usize, t: usize, block: usize) -> &[u8] {
        let masks = self.sides[side].masks.get_or_init(|| {
            let mut masks = vec![0; self.length() * self.blocks * self.actors];
            for (t, masks) in masks.chunks_exact_mut(self.blocks * self.actors).enumerate() {
                for actor in 0..self.actors {
                    for &partner in self.partners(side, t, actor) {
                        masks[actor / LANES * self.actors + partner as usize] |= 1 << (actor % LANES);
                    }
                }
            }
            masks
        });
        &masks[(t * self.blocks + block) * self.actors..][..self.actors]
    }

    pub fn can_link(&self, source: usize, target: usize) -> bool {
        source != target && self.sides[0].able[source] * self.sides[self.opposite(0)].able[target] > 0.0
    }

    /// The number of pairs that could be linked, over all snapshots.
    pub fn pairs(&self) -> f64 {
        let able = |side: usize| self.sides[side].able.iter().filter(|&&able| able > 0.0).count() as f64;
        let selves = if self.snapshots.direction == Direction::TwoMode { 0.0 } else { self.actors as f64 };
        (able(0) * able(self.opposite(0)) - selves) * self.share() * self.length() as f64
    }

    pub fn link_count(&self) -> usize {
        self.link_counts.iter().sum()
    }

    /// Each snapshot's links.
    pub fn link_counts(&self) -> &[usize] {
        &self.link_counts
    }

    /// The snapshots that findings may speak of. The others have too few links to tell the actors' roles: fewer than
    /// there are actors, and under a fifth as many as the snapshot of a typical link. Stray dates make such snapshots.
    pub fn list_informative_snapshots(&self) -> Vec<usize> {
        let (mut sorted, half, mut sum) = (self.link_counts.clone(), self.link_count().div_ceil(2), 0);
        sorted.sort_unstable();
        let typical = sorted.into_iter().find(|links| {
            sum += links;
            sum >= half
        });
        let enough = self.actors.min(typical.unwrap_or(0).div_ceil(5));
        (0..self.length()).filter(|&t| self.link_counts[t] >= enough).collect()
    }

    /// Each actor's links, over all snapshots.
    pub fn degrees(&self) -> Vec<u32> {
        self.degrees.clone()
    }

    pub fn density(&self) -> f64 {
        self.link_count() as f64 / self.pairs()
    }
}
