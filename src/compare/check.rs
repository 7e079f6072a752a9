//! A check of fit: the real network beside networks that are drawn from its model.

use serde::Serialize;

use super::statistics::{Statistic, measure};
use crate::events::{Direction, Node};
use crate::math::random::{Random, stream};

/// The networks that a check draws. If the model is true, one more draw is within the range of these nine times in ten.
pub const DRAWS: usize = 19;
/// Of more events or links than this, a sample is checked.
pub const MOST_EVENTS: usize = 250_000;
/// With more nodes than this on an axis, neighbours share a row or a column of the pictures.
const SIDE: usize = 250;
/// Large data has narrow ranges. A miss by less than this share of the simulated mean is of no practical weight.
const NEAR: f64 = 0.05;

type Draw = Box<dyn FnMut(&mut Random) -> Vec<[Node; 2]>>;

/// What a model gives to be checked. Links come once for each event or snapshot, undirected ones lower node first.
pub struct Replicator {
    pub real: Vec<[Node; 2]>,
    pub draw: Draw,
    /// The sources and the targets, by group or main role, in the order in which they are pictured.
    pub blocks: [Vec<Vec<Node>>; 2],
    pub direction: Direction,
    /// The share of the events, or of the actors, that is checked.
    pub sampled: f64,
}

/// Where the real value is, against the simulated ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Within,
    Near,
    Higher,
    Lower,
}

/// A statistic's real value, and its least, mean and greatest over the draws.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Compared {
    pub statistic: Statistic,
    pub real: f64,
    pub low: f64,
    pub mean: f64,
    pub high: f64,
    pub verdict: Verdict,
}

/// The outcome of a [`Check`].
#[derive(Clone, Debug, PartialEq)]
pub struct Checked {
    pub statistics: Vec<Compared>,
    /// The links in each cell, row by row: of the real network, and of the first draw.
    pub pictures: [Vec<u32>; 2],
    /// The first node of each row, and of each column.
    pub firsts: [Vec<Node>; 2],
    /// The nodes in each block of the rows, and of the columns.
    pub sizes: [Vec<usize>; 2],
    /// How many nodes share a row, and a column.
    pub shared: [usize; 2],
    pub sampled: f64,
}

/// A check under way. Each step draws one network.
///
/// ```
/// # use blocktide::{simulate::Planted, tricluster::{Model, Settings}};
/// # let events = Planted::default().draw()?.events()?;
/// # let model = Model::fit(events.clone(), Settings::default())?;
/// use blocktide::compare::{Check, Verdict};
///
/// // These events were drawn from groups, so the groups miss nothing.
/// let checked = Check::new(1, |random| model.replicator(&events, random)).finish();
/// assert!(checked.statistics.iter().all(|of| matches!(of.verdict, Verdict::Within | Verdict::Near)));
/// # Ok::<(), blocktide::Error>(())
/// ```
pub struct Check {
    replicator: Replicator,
    random: Random,
    first: Vec<[Node; 2]>,
    drawn: Vec<Vec<(Statistic, f64)>>,
}

impl Check {
    /// `replicator` gets the random stream, for taking its sample.
    pub fn new(seed: u32, replicator: impl FnOnce(&mut Random) -> Replicator) -> Self {
        let mut random = stream(seed, u32::MAX - 16);
        Self { replicator: replicator(&mut random), random, first: Vec::new(), drawn: Vec::new() }
    }

    /// Returns false once all are drawn.
    pub fn step(&mut self) -> bool {
        if self.drawn.len() < DRAWS {
            let links = (self.replicator.draw)(&mut self.random);
            self.drawn.push(measure(&links, self.replicator.direction));
            if self.drawn.len() == 1 {
                self.first = links;
            }
        }
        self.drawn.len() < DRAWS
    }

    /// Draws the rest, and compares.
    pub fn finish(&mut self) -> Checked {
        while self.step() {}
        let Replicator { real, blocks, direction, sampled, .. } = &self.replicator;
        let compared = |(at, (statistic, real)): (usize, (Statistic, f64))| {
            let values = || self.drawn.iter().map(|drawn| drawn[at].1);
            let (low, high) = (values().fold(f64::INFINITY, f64::min), values().fold(0.0, f64::max));
            let mean = values().sum::<f64>() / DRAWS as f64;
            let verdict = match real {
                real if (low..=high).contains(&real) => Verdict::Within,
                // One measure in ten is just outside by chance alone.
                real if (real - mean).abs() < (NEAR * mean).max(high - low) => Verdict::Near,
                real if real > high => Verdict::Higher,
                _ => Verdict::Lower,
            };
            Compared { statistic, real, low, mean, high, verdict }
        };

        let orders = blocks.each_ref().map(|blocks| blocks.concat());
        let shared = orders.each_ref().map(|order| order.len().div_ceil(SIDE).max(1));
        let firsts = [0, 1].map(|axis| orders[axis].iter().step_by(shared[axis]).copied().collect::<Vec<_>>());
        let [row_of, column_of] = [0, 1].map(|axis| {
            let mut places = vec![0; orders[axis].iter().max().map_or(0, |last| last.index() + 1)];
            orders[axis].iter().enumerate().for_each(|(at, node)| places[node.index()] = at / shared[axis]);
            places
        });
        let picture = |links: &Vec<[Node; 2]>| {
            let mut cells = vec![0; firsts[0].len() * firsts[1].len()];
            for [source, target] in links.iter().map(|link| link.map(Node::index)) {
                cells[row_of[source] * firsts[1].len() + column_of[target]] += 1;
                if *direction == Direction::Undirected && row_of[source] != row_of[target] {
                    cells[row_of[target] * firsts[1].len() + column_of[source]] += 1;
                }
            }
            cells
        };
        Checked {
            statistics: measure(real, *direction).into_iter().enumerate().map(compared).collect(),
            pictures: [real, &self.first].map(picture),
            sizes: blocks.each_ref().map(|blocks| blocks.iter().map(Vec::len).collect()),
            sampled: *sampled,
            firsts,
            shared,
        }
    }
}
