//! Assigns the new nodes of later events to a fitted model's clusters, which stay as they are.

use std::collections::HashMap;

use serde::Serialize;

use crate::events::{Direction, Events};
use crate::tricluster::{ContingencyTensor, Model};
use crate::{Error, Result};

/// A new node, and where [`Model::assign`] puts it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Assigned {
    pub name: String,
    /// `None` if none of its partners has a cluster.
    pub cluster: Option<usize>,
    /// The posterior probability of that cluster.
    pub probability: f64,
    /// Its events with partners that have a cluster.
    pub events: u32,
}

/// The new nodes on each axis. With a shared partition the two lists are the same.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Assignments {
    pub sources: Vec<Assigned>,
    pub targets: Vec<Assigned>,
}

/// The maximum number of links between a new node and the known ones. Beyond a few, an assignment is a guess.
const MAX_DISTANCE: usize = 8;
/// Added to each cell's count, so that no frequency is zero.
const PSEUDOCOUNT: f64 = 0.5;

/// A new node's events with one partner at one time.
#[derive(Clone, Copy)]
struct Observation {
    /// The axis on which the new node is.
    role: usize,
    partner: usize,
    /// `None` outside the model's span.
    interval: Option<usize>,
    event_count: u32,
    /// How many independent events these count for.
    evidence: f64,
}

/// ln P(partner's cluster, interval | cluster) by partner cluster, interval and cluster. The last interval is all time.
type LogFrequencies = Vec<Vec<Vec<f64>>>;

impl Model {
    /// Gives each node that the model has not seen the cluster under which its events are likeliest.
    ///
    /// An event outside the model's span counts by its partner alone. Nodes whose partners are all new are assigned
    /// after those partners.
    pub fn assign(&self, events: &Events) -> Result<Assignments> {
        if self.tensor.is_undirected != (events.direction() == Direction::Undirected)
            || self.clock.is_circular() && self.clock != events.clock()
        {
            return Err(Error::Setting("Read the later events with the model's direction and folding.".into()));
        }
        let mut labels = self.clusters.each_ref().map(|clusters| {
            let members = clusters
                .iter()
                .enumerate()
                .flat_map(|(cluster, members)| members.iter().map(move |member| (member, cluster)));
            let known: HashMap<_, _> =
                members.map(|(member, cluster)| (&self.names[member.node.index()], cluster)).collect();
            events.names().iter().map(|name| known.get(name).copied()).collect::<Vec<_>>()
        });
        let observations = self.collect_observations(events, &labels);
        let tensor =
            self.robust.as_ref().map_or_else(|| self.tensor.to_f64(), |robust| robust.compute_independent_counts());
        let logs = [0, 1].map(|role| self.compute_log_frequencies(&tensor, role));

        let new_nodes: Vec<(usize, usize)> = (0..2)
            .flat_map(|axis| (0..events.names().len()).map(move |node| (axis, node)))
            .filter(|&(axis, node)| !observations[axis][node].is_empty())
            .collect();
        let (mut pending, mut results) = (new_nodes.clone(), [0, 1].map(|_| vec![None; events.names().len()]));
        for _ in 0..MAX_DISTANCE {
            let known = labels.clone();
            pending.retain(|&(axis, node)| {
                results[axis][node] = self.find_likeliest_cluster(axis, &logs, &observations[axis][node], &known);
                labels[axis][node] = results[axis][node].map(|(cluster, ..)| cluster);
                results[axis][node].is_none()
            });
        }
        let [sources, targets] = [0, 1].map(|role| {
            let describe = |&(axis, node): &(usize, usize)| {
                let (_, probability, event_count) = results[axis][node].unwrap_or_default();
                Assigned {
                    name: events.names()[node].clone(),
                    cluster: labels[axis][node],
                    probability,
                    events: event_count,
                }
            };
            new_nodes.iter().filter(|(axis, _)| *axis == self.get_partition_axis(role)).map(describe).collect()
        });
        Ok(Assignments { sources, targets })
    }

    /// The axis whose partition holds the nodes in `role`.
    fn get_partition_axis(&self, role: usize) -> usize {
        if self.kind.is_shared { 0 } else { role }
    }

    /// The observations of each node that has no label, by partition axis and node.
    fn collect_observations(&self, events: &Events, labels: &[Vec<Option<usize>>; 2]) -> [Vec<Vec<Observation>>; 2] {
        let mut observations = [0, 1].map(|_| vec![Vec::new(); events.names().len()]);
        for (time_index, &time) in events.times().iter().enumerate() {
            let is_covered = events.clock() == self.clock
                && (self.clock.is_circular() || (self.span[0]..=self.span[1]).contains(&time));
            let interval = is_covered.then(|| self.find_interval(time));
            for index in events.get_contact_range(time_index..time_index + 1) {
                let contact = events.contacts()[index];
                let ends = events.pairs()[contact.pair as usize].map(|node| node.index());
                for end in (0..2).filter(|&end| labels[self.get_partition_axis(end)][ends[end]].is_none()) {
                    observations[self.get_partition_axis(end)][ends[end]].push(Observation {
                        role: if self.tensor.is_undirected { 0 } else { end },
                        partner: ends[1 - end],
                        interval,
                        event_count: contact.count,
                        evidence: events.get_amount(index),
                    });
                }
            }
        }
        if self.robust.is_some() {
            observations.iter_mut().flatten().for_each(|observations| discount_repeats(observations));
        }
        observations
    }

    fn compute_log_frequencies(&self, tensor: &ContingencyTensor<f64>, role: usize) -> LogFrequencies {
        let (shape, is_conditional) = (self.shape(), self.robust.is_some() && !self.clock.is_periodic());
        let count_ends = |cluster: usize, partner: usize, interval: usize| {
            let count = tensor.get(if role == 0 { [cluster, partner, interval] } else { [partner, cluster, interval] });
            count * if tensor.is_undirected && cluster == partner { 2.0 } else { 1.0 } + PSEUDOCOUNT
        };
        let sum_partners =
            |cluster, interval| (0..shape[1 - role]).map(|partner| count_ends(cluster, partner, interval)).sum();
        let totals: Vec<Vec<f64>> =
            (0..shape[role]).map(|cluster| (0..shape[2]).map(|l| sum_partners(cluster, l)).collect()).collect();
        let overall_totals: Vec<f64> = totals.iter().map(|totals| totals.iter().sum()).collect();
        let compute_log = |cluster: usize, partner: usize, interval: usize| {
            let intervals = if interval < shape[2] { interval..interval + 1 } else { 0..shape[2] };
            // Under the robust criterion, when a node is active says nothing about its cluster.
            let total = totals[cluster].get(interval).filter(|_| is_conditional).unwrap_or(&overall_totals[cluster]);
            libm::log(intervals.map(|interval| count_ends(cluster, partner, interval)).sum::<f64>() / total)
        };
        let compute_partner_logs = |partner| {
            (0..=shape[2])
                .map(|interval| (0..shape[role]).map(|cluster| compute_log(cluster, partner, interval)).collect())
                .collect()
        };
        (0..shape[1 - role]).map(compute_partner_logs).collect()
    }

    /// The likeliest cluster, its probability, and the number of events with partners that have a label.
    fn find_likeliest_cluster(
        &self,
        axis: usize,
        logs: &[LogFrequencies; 2],
        observations: &[Observation],
        labels: &[Vec<Option<usize>>; 2],
    ) -> Option<(usize, f64, u32)> {
        let mut scores: Vec<f64> = self.tensor.sizes[axis].iter().map(|&size| libm::log(size.into())).collect();
        let mut used_count = 0;
        for &Observation { role, partner, interval, event_count, evidence } in observations {
            let Some(partner) = labels[self.get_partition_axis(1 - role)][partner] else { continue };
            let logs = &logs[role][partner][interval.unwrap_or(self.shape()[2])];
            scores.iter_mut().zip(logs).for_each(|(score, log)| *score += evidence * log);
            used_count += event_count;
        }
        let (cluster, best) = scores.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1)).filter(|_| used_count > 0)?;
        Some((cluster, scores.iter().map(|score| libm::exp(score - best)).sum::<f64>().recip(), used_count))
    }
}

/// Rescales one node's evidence as effective counts do: by the root of each partner's total, to one event a partner.
fn discount_repeats(observations: &mut [Observation]) {
    observations.sort_by_key(|observation| observation.partner);
    let (mut partner_count, mut root_sum) = (0.0, 0.0);
    for with_partner in observations.chunk_by_mut(|a, b| a.partner == b.partner) {
        let root = with_partner.iter().map(|observation| observation.evidence).sum::<f64>().sqrt();
        with_partner.iter_mut().for_each(|observation| observation.evidence /= root);
        (partner_count, root_sum) = (partner_count + 1.0, root_sum + root);
    }
    observations.iter_mut().for_each(|observation| observation.evidence *= partner_count / root_sum);
}
