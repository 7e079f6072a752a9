//! Events with a planted triclustering.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{MAX_DRAWN, Partitions, Simulation, estimate_memory, numbered, require};
use crate::math::random::{Random, normal, stream};
use crate::{Error, Result};

/// In each interval, each group writes to one other, and some events go to anyone instead. Time runs from 0 to 100.
///
/// The defaults are the experiment of Guigourès, Boullé and Rossi: groups of 5, 5, 10 and 20, cut at 20, 30 and 60.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Planted {
    /// The number of rows.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().events))]
    pub events: usize,
    /// The number of nodes, or of sources if there are separate targets.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().nodes))]
    pub nodes: usize,
    /// Their sizes are as 1 : 1 : 2 : 4, repeated.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().groups))]
    pub groups: usize,
    /// The number of nodes in a separate set of targets, if the data is to be two-mode.
    #[cfg_attr(feature = "cli", arg(long))]
    pub targets: Option<usize>,
    /// The number of periods: one more than the turning points.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().intervals))]
    pub intervals: usize,
    /// The share of events that go to anyone.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().noise))]
    pub noise: f64,
    /// The standard deviation of the logarithm of the nodes' activity.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().hubs))]
    pub hubs: f64,
    /// Give each event a new time at random, which leaves no turning point.
    #[cfg_attr(feature = "cli", arg(long))]
    pub shuffle_time: bool,
    /// The same seed gives the same events.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().seed))]
    pub seed: u32,
}

impl Default for Planted {
    fn default() -> Self {
        Self {
            events: 8192,
            nodes: 40,
            groups: 4,
            targets: None,
            intervals: 4,
            noise: 0.3,
            hubs: 0.0,
            shuffle_time: false,
            seed: 1,
        }
    }
}

/// A set of nodes in groups, to draw from by activity.
struct Population {
    first: usize,
    labels: Vec<usize>,
    anyone: WeightedIndex<f64>,
    groups: Vec<(Vec<usize>, WeightedIndex<f64>)>,
}

impl Planted {
    pub fn draw(&self) -> Result<Simulation<Partitions>> {
        let smallest = self.nodes.min(self.targets.unwrap_or(usize::MAX));
        require((1..=MAX_DRAWN).contains(&self.events), "from 1 to 50 million events")?;
        require(self.nodes.max(self.targets.unwrap_or(0)) <= 1_000_000, "at most a million nodes")?;
        require((1..=smallest.min(1000)).contains(&self.groups), "from 1 to 1,000 groups, and a node for each")?;
        require((1..=1000).contains(&self.intervals), "from 1 to 1,000 intervals")?;
        require(
            (0.0..=1.0).contains(&self.noise) && (0.0..=5.0).contains(&self.hubs),
            "noise from 0 to 1, and hubs from 0 to 5",
        )?;
        estimate_memory(self.events as f64, 0.0).check_limit()?;
        let random = &mut stream(self.seed, 0);
        let sources = self.population(0, self.nodes, random)?;
        let others = self.targets.map(|targets| self.population(self.nodes, targets, random)).transpose()?;
        let targets = others.as_ref().unwrap_or(&sources);
        let cuts = proportions(self.intervals, [2.0, 1.0, 3.0, 4.0]).map(|share| (share * 1e4).round() / 100.0);
        let cuts: Vec<f64> = cuts.take(self.intervals - 1).collect();

        // Most groups change their partner at each turning point.
        let mut patterns: Vec<Vec<usize>> = vec![(0..self.groups).collect()];
        while patterns.len() < self.intervals {
            let mut next = patterns[0].clone();
            next.shuffle(random);
            let same = next.iter().zip(&patterns[patterns.len() - 1]).filter(|(now, before)| now == before).count();
            patterns.extend((2 * same < self.groups || self.groups == 1).then_some(next));
        }

        let draw = |_| {
            let (source, time) = (random.sample(&sources.anyone), f64::from(random.random_range(0..10_000_000)) / 1e5);
            let (members, choice) =
                &targets.groups[patterns[cuts.partition_point(|&cut| cut <= time)][sources.labels[source]]];
            let target = if random.random_bool(self.noise) {
                random.sample(&targets.anyone)
            } else {
                members[random.sample(choice)]
            };
            let time = if self.shuffle_time { f64::from(random.random_range(0..10_000_000)) / 1e5 } else { time };
            (source as u32, (targets.first + target) as u32, time)
        };
        let rows: Vec<_> = (0..self.events).map(draw).collect();
        let names = [numbered("n", self.nodes), numbered("t", self.targets.unwrap_or(0))].concat();
        let mut seen = vec![[false; 2]; names.len()];
        rows.iter()
            .for_each(|&(source, target, _)| (seen[source as usize][0], seen[target as usize][1]) = (true, true));
        let [source_clusters, target_clusters] = [(&sources, 0), (targets, 1)].map(|(population, end)| {
            let named = |(members, _): &(Vec<usize>, _)| {
                let nodes = members.iter().map(|member| population.first + member);
                nodes.filter(|&node| seen[node][end]).map(|node| names[node].clone()).collect::<Vec<_>>()
            };
            population.groups.iter().map(named).filter(|group| !group.is_empty()).collect()
        });
        let time_cuts = if self.shuffle_time { vec![] } else { cuts };
        Ok(Simulation { names, rows, truth: Partitions { source_clusters, target_clusters, time_cuts } })
    }

    fn population(&self, first: usize, nodes: usize, random: &mut Random) -> Result<Population> {
        let mut labels = Vec::new();
        for (group, share) in proportions(self.groups, [1.0, 1.0, 2.0, 4.0]).enumerate() {
            let end =
                ((share * nodes as f64).round() as usize).clamp(labels.len() + 1, nodes - (self.groups - 1 - group));
            labels.resize(end, group);
        }
        labels.shuffle(random);
        let activity: Vec<f64> = (0..nodes).map(|_| libm::exp(self.hubs * normal(random))).collect();
        let choice = |members: &[usize]| {
            WeightedIndex::new(members.iter().map(|&node| activity[node]))
                .map_err(|error| Error::Setting(error.to_string()))
        };
        let mut members = vec![Vec::new(); self.groups];
        labels.iter().enumerate().for_each(|(node, &group)| members[group].push(node));
        let groups = members.into_iter().map(|members| choice(&members).map(|choice| (members, choice)));
        Ok(Population {
            first,
            anyone: choice(&(0..nodes).collect::<Vec<_>>())?,
            groups: groups.collect::<Result<_>>()?,
            labels,
        })
    }
}

/// Where each of `parts` parts of a whole ends, when their sizes repeat a pattern.
fn proportions(parts: usize, pattern: [f64; 4]) -> impl Iterator<Item = f64> {
    let sizes = pattern.into_iter().cycle().take(parts);
    let whole: f64 = sizes.clone().sum();
    sizes.scan(0.0, move |sum, size| {
        *sum += size;
        Some(*sum / whole)
    })
}
