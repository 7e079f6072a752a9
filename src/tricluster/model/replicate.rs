//! Events drawn from a triclustering.
//!
//! The model fixes each cell's events and each node's, and finds all tables with those totals equally likely. Shuffling
//! the events' ends within each cluster draws one. The same holds for a random sample of the events.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::compare::{MOST_EVENTS, Replicator};
use crate::events::{Events, Node};
use crate::math::random::Random;
use crate::tricluster::{Axis, Model};

/// The maximum number of swaps that are tried to remove one self-link.
const MAX_SWAP_ATTEMPTS: usize = 30;

impl Model {
    /// `events` are those that it was fitted to.
    pub fn replicator(&self, events: &Events, random: &mut Random) -> Replicator {
        let (real, is_undirected) = (sample_events(events, random), self.tensor.is_undirected);
        let labels = [Axis::Source, Axis::Target].map(|axis| self.labels(axis));
        // The indices in the flat list of ends that each cluster holds.
        let mut end_indices = vec![Vec::new(); self.shape()[0] + self.shape()[1]];
        for (index, node) in real.as_flattened().iter().enumerate() {
            let axis = if is_undirected { 0 } else { index % 2 };
            end_indices[axis * self.shape()[0] + labels[axis][node.index()] as usize].push(index);
        }
        let (mut ends, without_self_links) = (real.as_flattened().to_vec(), events.self_links() == 0);
        let draw = move |random: &mut Random| {
            for end_indices in &end_indices {
                let mut shuffled: Vec<Node> = end_indices.iter().map(|&index| ends[index]).collect();
                shuffled.shuffle(random);
                end_indices.iter().zip(shuffled).for_each(|(&index, node)| ends[index] = node);
            }
            if without_self_links {
                end_indices.iter().for_each(|end_indices| remove_self_links(&mut ends, end_indices, random));
            }
            let link = |&[a, b]: &[Node; 2]| if is_undirected { [a.min(b), a.max(b)] } else { [a, b] };
            ends.as_chunks().0.iter().map(link).collect()
        };
        let sort_by_degree = |members: &Vec<super::Member>| {
            let mut members = members.clone();
            members.sort_by_key(|member| std::cmp::Reverse(member.events));
            members.iter().map(|member| member.node).collect()
        };
        Replicator {
            sampled: real.len() as f64 / f64::from(events.total()),
            blocks: self.clusters.each_ref().map(|clusters| clusters.iter().map(sort_by_degree).collect()),
            direction: events.direction(),
            draw: Box::new(draw),
            real,
        }
    }
}

/// All the events, or about `MOST_EVENTS` of them, each kept with the same chance.
fn sample_events(events: &Events, random: &mut Random) -> Vec<[Node; 2]> {
    let probability = MOST_EVENTS as f64 / f64::from(events.total());
    let mut draw_gap = || match probability < 1.0 {
        true => (libm::log(1.0 - random.random::<f64>()) / libm::log1p(-probability)) as u64,
        false => 0,
    };
    let (mut kept, mut next, mut seen) = (Vec::new(), draw_gap(), 0);
    for (&pair, count) in events.pairs().iter().zip(events.pair_counts()) {
        seen += u64::from(count);
        while next < seen {
            kept.push(pair);
            next += 1 + draw_gap();
        }
    }
    kept
}

/// Data without self-links mostly cannot have any, which is no fault of the groups.
fn remove_self_links(ends: &mut [Node], end_indices: &[usize], random: &mut Random) {
    for &index in end_indices {
        for _ in 0..MAX_SWAP_ATTEMPTS {
            if ends[index] != ends[index ^ 1] {
                break;
            }
            let other = end_indices[random.random_range(0..end_indices.len() as u32) as usize];
            if ends[other ^ 1] != ends[index] {
                ends.swap(index, other);
            }
        }
    }
}
