//! The worked example of Rossi, Guigourès and Boullé's slides: 6 sources, 8 targets and 50 events.

use rand::seq::SliceRandom;

use super::{Partitions, Simulation, require};
use crate::Result;
use crate::math::random::{Random, stream};

/// Each cluster's nodes, with their degrees.
type Clusters = &'static [&'static [(&'static str, usize)]];

const SOURCES: Clusters = &[&[("1", 3), ("2", 6), ("3", 1)], &[("4", 2), ("5", 8)], &[("6", 30)]];
const TARGETS: Clusters = &[&[("a", 3), ("b", 6), ("c", 2), ("d", 6), ("e", 5)], &[("f", 13), ("g", 8), ("h", 7)]];
/// Events by interval, source cluster and target cluster.
const CELLS: [[[usize; 2]; 3]; 3] = [[[5, 1], [2, 0], [4, 0]], [[2, 2], [2, 5], [5, 5]], [[0, 0], [1, 0], [1, 15]]];

/// The worked example of Rossi, Guigourès and Boullé's slides.
///
/// Every table of events with the example's counts is equally likely. An event's time is its rank, from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worked {
    /// What every count is multiplied by.
    pub scale: usize,
    pub seed: u32,
}

impl Worked {
    pub fn draw(&self) -> Result<Simulation<Partitions>> {
        require((1..=10_000).contains(&self.scale), "a scale from 1 to 10,000")?;
        let (random, mut names) = (&mut stream(self.seed, 0), Vec::new());
        let [mut sources, mut targets] = [SOURCES, TARGETS].map(|clusters| self.decks(clusters, &mut names, random));
        let (mut rows, mut starts) = (Vec::new(), Vec::new());
        for interval in CELLS {
            let mut ends = Vec::new();
            for (sources, counts) in sources.iter_mut().zip(interval) {
                for (targets, count) in targets.iter_mut().zip(counts) {
                    ends.extend(sources.drain(..count * self.scale).zip(targets.drain(..count * self.scale)));
                }
            }
            ends.shuffle(random);
            let first = rows.len() + 1;
            starts.push(first as f64);
            rows.extend(ends.into_iter().zip(first..).map(|((source, target), rank)| (source, target, rank as f64)));
        }
        let [source_clusters, target_clusters] = [SOURCES, TARGETS].map(|clusters| {
            clusters.iter().map(|nodes| nodes.iter().map(|&(name, _)| name.to_owned()).collect()).collect()
        });
        let truth = Partitions { source_clusters, target_clusters, time_cuts: starts.split_off(1) };
        Ok(Simulation { names, rows, truth })
    }

    /// For each cluster, a shuffled deck that holds each of its nodes as often as the node's degree says.
    fn decks(&self, clusters: Clusters, names: &mut Vec<String>, random: &mut Random) -> Vec<Vec<u32>> {
        let deck = |nodes: &&[(&str, usize)]| {
            let mut deck = Vec::new();
            for &(name, degree) in *nodes {
                deck.extend(std::iter::repeat_n(names.len() as u32, degree * self.scale));
                names.push(name.to_owned());
            }
            deck.shuffle(random);
            deck
        };
        clusters.iter().map(deck).collect()
    }
}
