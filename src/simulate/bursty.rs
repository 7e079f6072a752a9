//! Events with the dependence that real contacts have: bursts, favourite partners, and changing activity.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::{MAX_DRAWN, Partitions, Simulation, estimate_memory, numbered, require};
use crate::math::random::{Random, normal, stream};
use crate::{Error, Result};

/// Time runs from 0 to this, in steps of 1e-5.
const DURATION: f64 = 100.0;
const TURNING_POINT: f64 = 60.0;
/// The number of equal stretches of time in which a node's activity is constant.
const STAGE_COUNT: usize = 20;
/// The correlation of the logarithm of a node's activity from one stage to the next.
const ACTIVITY_CORRELATION: f64 = 0.7;
const FAVOURITE_COUNT: usize = 4;
/// The mean time between two events of a conversation, and the probability that the second is a reply.
const MEAN_GAP: f64 = 0.01;
const REPLY_PROBABILITY: f64 = 0.5;

/// Groups whose members hold conversations, mostly among themselves. Time runs from 0 to 100.
///
/// With `burst` 1 and no `favourites`, `turnover` or `variation`, the events are independent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Bursty {
    /// The number of conversations.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().conversations))]
    pub conversations: usize,
    /// The number of nodes.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().nodes))]
    pub nodes: usize,
    /// The number of groups, of equal size. With 1 there is no structure.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().groups))]
    pub groups: usize,
    /// The share of partners who are chosen among everyone.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().noise))]
    pub noise: f64,
    /// The mean number of events in a conversation.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().burst))]
    pub burst: f64,
    /// The share of conversations that go to one of a node's four favourite partners.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().favourites))]
    pub favourites: f64,
    /// The share of nodes that are present for only half of the time.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().turnover))]
    pub turnover: f64,
    /// The standard deviation over time of the logarithm of a node's activity.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().variation))]
    pub variation: f64,
    /// The standard deviation between nodes of the logarithm of their activity.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().hubs))]
    pub hubs: f64,
    /// From time 60 on, the first two groups choose their partners in each other.
    #[cfg_attr(feature = "cli", arg(long))]
    pub turning_point: bool,
    /// The same seed gives the same events.
    #[cfg_attr(feature = "cli", arg(long, default_value_t = Self::default().seed))]
    pub seed: u32,
}

impl Default for Bursty {
    fn default() -> Self {
        Self {
            conversations: 8000,
            nodes: 100,
            groups: 4,
            noise: 0.2,
            burst: 4.0,
            favourites: 0.3,
            turnover: 0.4,
            variation: 0.5,
            hubs: 0.5,
            turning_point: false,
            seed: 1,
        }
    }
}

/// The nodes' activities in one stage. Node `i` is in the group `i % groups`.
struct Stage {
    activities: Vec<f64>,
    all_nodes: WeightedIndex<f64>,
    by_group: Vec<WeightedIndex<f64>>,
}

impl Bursty {
    pub fn draw(&self) -> Result<Simulation<Partitions>> {
        let is_share = |share: &f64| (0.0..=1.0).contains(share);
        require((2..=100_000).contains(&self.nodes), "from 2 to 100,000 nodes")?;
        require(
            (1..=(self.nodes / 2).min(1000)).contains(&self.groups),
            "from 1 to 1,000 groups, and two nodes for each",
        )?;
        require((1.0..=1000.0).contains(&self.burst), "a burst from 1 to 1,000")?;
        let event_count = self.conversations as f64 * self.burst;
        require((1.0..=MAX_DRAWN as f64).contains(&event_count), "conversations × burst from 1 to 50 million")?;
        require(
            [self.noise, self.favourites, self.turnover].iter().all(is_share),
            "noise, favourites and turnover from 0 to 1",
        )?;
        require(
            [self.hubs, self.variation].iter().all(|sd| (0.0..=3.0).contains(sd)),
            "hubs and variation from 0 to 3",
        )?;
        require(!self.turning_point || self.groups > 1, "two groups for a turning point")?;
        estimate_memory(event_count, (self.nodes * STAGE_COUNT) as f64).check_limit()?;

        // Conversations have a stream of their own, so that longer bursts lengthen the same conversations.
        let [random, burst_random] = &mut [0, 1].map(|index| stream(self.seed, index));
        let stages = self.draw_stages(random)?;
        let mut favourites = vec![[vec![], vec![]]; self.nodes];
        let mut rows = Vec::with_capacity(event_count as usize);
        for _ in 0..self.conversations {
            let start = DURATION * random.random::<f64>();
            let stage = &stages[(start / DURATION * STAGE_COUNT as f64) as usize];
            let source = random.sample(&stage.all_nodes);
            let has_turned = self.turning_point && start >= TURNING_POINT && source % self.groups < 2;
            let group = (source % self.groups) ^ usize::from(has_turned);
            // A node's first partners become its favourites. After the turning point it has new ones.
            let favourites: &mut Vec<usize> = &mut favourites[source][usize::from(has_turned)];
            let is_loyal = favourites.len() == FAVOURITE_COUNT && random.random_bool(self.favourites);
            let favourite = favourites.choose(random).copied().filter(|&node| is_loyal && stage.activities[node] > 0.0);
            let target = favourite.unwrap_or_else(|| match random.random_bool(self.noise) {
                true => random.sample(&stage.all_nodes),
                false => group + self.groups * random.sample(&stage.by_group[group]),
            });
            if favourites.len() < FAVOURITE_COUNT {
                favourites.push(target);
            }
            self.append_conversation(&mut rows, [source as u32, target as u32], start, burst_random);
        }
        rows.sort_by(|a, b| a.2.total_cmp(&b.2));
        let names = numbered("n", self.nodes);
        let truth = self.describe_truth(&names, &rows);
        Ok(Simulation { names, rows, truth })
    }

    fn draw_stages(&self, random: &mut Random) -> Result<Vec<Stage>> {
        let draw_history = |node: usize| {
            // The first node of each group is always present, so that no group is ever empty.
            let is_transient = node >= self.groups && random.random_bool(self.turnover);
            let first_stage = random.random_range(0..=STAGE_COUNT as u32 / 2) as usize;
            let (level, mut deviation) = (self.hubs * normal(random), normal(random));
            std::array::from_fn::<_, STAGE_COUNT, _>(|stage| {
                deviation =
                    ACTIVITY_CORRELATION * deviation + (1.0 - ACTIVITY_CORRELATION.powi(2)).sqrt() * normal(random);
                let is_present = !is_transient || (first_stage..first_stage + STAGE_COUNT / 2).contains(&stage);
                if is_present { libm::exp(level + self.variation * deviation) } else { 0.0 }
            })
        };
        let histories: Vec<_> = (0..self.nodes).map(draw_history).collect();
        let create_stage = |stage: usize| {
            let activities: Vec<f64> = histories.iter().map(|history| history[stage]).collect();
            let create_sampler = |first: usize, step: usize| {
                WeightedIndex::new(activities[first..].iter().step_by(step))
                    .map_err(|error| Error::Setting(error.to_string()))
            };
            let by_group = (0..self.groups).map(|group| create_sampler(group, self.groups)).collect::<Result<_>>()?;
            Ok(Stage { all_nodes: create_sampler(0, 1)?, by_group, activities })
        };
        (0..STAGE_COUNT).map(create_stage).collect()
    }

    /// Appends a geometric number of events between two nodes.
    fn append_conversation(
        &self,
        rows: &mut Vec<(u32, u32, f64)>,
        mut ends: [u32; 2],
        mut time: f64,
        random: &mut Random,
    ) {
        while time < DURATION {
            rows.push((ends[0], ends[1], (time * 1e5).floor() / 1e5));
            if random.random_bool(self.burst.recip()) {
                break;
            }
            time -= MEAN_GAP * libm::log(1.0 - random.random::<f64>());
            ends.rotate_left(random.random_bool(REPLY_PROBABILITY).into());
        }
    }

    /// The groups, each with the members that have an event on that axis.
    fn describe_truth(&self, names: &[String], rows: &[(u32, u32, f64)]) -> Partitions {
        let mut is_seen = vec![[false; 2]; self.nodes];
        rows.iter()
            .for_each(|&(source, target, _)| (is_seen[source as usize][0], is_seen[target as usize][1]) = (true, true));
        let [source_clusters, target_clusters] = [0, 1].map(|end| {
            let list_members = |group: usize| {
                let members = (group..self.nodes).step_by(self.groups).filter(|&node| is_seen[node][end]);
                members.map(|node| names[node].clone()).collect::<Vec<_>>()
            };
            (0..self.groups).map(list_members).filter(|members| !members.is_empty()).collect()
        });
        Partitions {
            source_clusters,
            target_clusters,
            time_cuts: self.turning_point.then_some(TURNING_POINT).into_iter().collect(),
        }
    }
}
