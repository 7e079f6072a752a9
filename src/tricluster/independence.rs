//! Tests of MODL's assumption that events are independent, given their cells.
//!
//! Each counts *collisions*: two events of one dyad, or of one node in one bin of time. Under independence a count y
//! with the mean μ has E y(y − 1) = E yμ, and both sides are zero where y is, so only the pairs that occur are read.

use serde::{Deserialize, Serialize};

use super::indexed::IndexedEvents;
use super::{ContingencyTensor, Criterion, Grid};
use crate::accumulator::{Entry, SparseAccumulator};

/// The z-score above which an excess is significant.
const MIN_Z_SCORE: f64 = 4.0;
/// The bins in which node activity is compared with the cluster's.
const ACTIVITY_BINS: usize = 16;
/// Clusters that are smaller than the first on average may have absorbed the pairs' affinities. With few pairs the test
/// of affinity is weak, and the second applies.
const MIN_MEAN_CLUSTER_SIZES: [usize; 2] = [2, 3];
const FEW_PAIRS: usize = 1000;
/// With fewer nodes than this, small clusters are no sign of that.
const MIN_SATURATED_NODES: usize = 10;
/// If who meets whom within an interval is less than this share of a grid's information, the rest is node activity.
const MIN_INTERACTION_SHARE: f64 = 0.15;

/// Why events are not as independent as MODL assumes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Dependence {
    /// The rows have weights, which are amounts and not numbers of events.
    Weights,
    /// A pair's or a node's events cluster in time.
    Bursts,
    /// Some pairs have more events than their groups explain.
    Affinity,
    /// Nodes are active at different times.
    Activity,
}

/// How much excess variance a test reports.
#[derive(Clone, Copy)]
pub enum Sensitivity {
    /// More than an unfinished search leaves in independent events.
    Gross,
    /// Any that could change MODL's result.
    Full,
}

impl Sensitivity {
    /// As a share of the Poisson variance.
    fn min_excess(self) -> f64 {
        match self {
            Self::Gross => 0.25,
            Self::Full => 0.05,
        }
    }
}

/// The tests of the events' own counts, given a grid.
#[derive(Clone, Copy)]
pub struct ResidualTests {
    /// Of the significant tests, the one with the larger excess variance, and that excess.
    largest_excess: Option<(Dependence, f64)>,
    /// A fine grid can absorb the dependence, and then shows it in its own shape.
    is_saturated: bool,
    is_mostly_activity: bool,
}

impl ResidualTests {
    pub fn run(data: &IndexedEvents, reverse_pairs: &[Option<u32>], grid: &Grid) -> Self {
        let tests = [
            (Dependence::Affinity, test_affinity(data, reverse_pairs, grid)),
            (Dependence::Activity, test_activity(data, grid)),
        ];
        let significant = tests.into_iter().filter(|(_, test)| test.is_significant());
        let excesses = significant.map(|(dependence, test)| (dependence, test.compute_excess()));
        let min_mean_size = MIN_MEAN_CLUSTER_SIZES[usize::from(data.ends.len() < FEW_PAIRS)];
        let is_saturated = |(nodes, cluster_count): (&Vec<_>, usize)| {
            (MIN_SATURATED_NODES..min_mean_size * cluster_count).contains(&nodes.len())
        };
        Self {
            largest_excess: excesses.max_by(|a, b| a.1.total_cmp(&b.1)),
            is_saturated: grid.kind.criterion == Criterion::Modl
                && data.nodes.iter().zip(grid.shape()).all(is_saturated),
            is_mostly_activity: is_mostly_activity(data, grid),
        }
    }

    pub fn find_dependence(&self, sensitivity: Sensitivity) -> Option<Dependence> {
        match (self.largest_excess, sensitivity) {
            (Some((dependence, excess)), _) if excess > sensitivity.min_excess() => Some(dependence),
            _ if self.is_saturated => Some(Dependence::Affinity),
            (_, Sensitivity::Full) if self.is_mostly_activity => Some(Dependence::Activity),
            _ => None,
        }
    }
}

/// Whether a MODL grid mainly describes when its clusters are active, and not with whom.
fn is_mostly_activity(data: &IndexedEvents, grid: &Grid) -> bool {
    if grid.kind.criterion != Criterion::Modl || grid.starts.len() == 1 || data.events.clock().is_periodic() {
        return false;
    }
    let tensor = data.compute_tensor(grid);
    let ([rows, columns, _], [sources, targets, intervals]) = (tensor.shape, tensor.compute_margins());
    let end_count = if tensor.is_undirected { 2.0 } else { 1.0 };
    let (total, mut interaction, mut information) = (end_count * f64::from(data.total), 0.0, 0.0);
    for (slice, volume) in tensor.counts.chunks_exact(rows * columns).zip(intervals) {
        let slice = ContingencyTensor {
            shape: [rows, columns, 1],
            counts: slice.to_vec(),
            sizes: tensor.sizes.clone(),
            ..tensor
        };
        let ([slice_sources, slice_targets, _], volume) = (slice.compute_margins(), end_count * f64::from(volume));
        for ([i, j, _], count) in slice.cells() {
            let (count, ends) = (f64::from(count), f64::from(count) * if i == j { end_count } else { 1.0 });
            interaction +=
                count * libm::log(ends * volume / (f64::from(slice_sources[i]) * f64::from(slice_targets[j])));
            information +=
                count * libm::log(ends * total * total / (f64::from(sources[i]) * f64::from(targets[j]) * volume));
        }
    }
    interaction < MIN_INTERACTION_SHARE * information
}

/// Σ y (y − 1 − μ) / (1 + μ), whose mean is zero for Poisson counts.
#[derive(Default)]
struct DispersionTest {
    sum: f64,
    weight: f64,
    variance: f64,
}

impl DispersionTest {
    #[inline]
    fn add(&mut self, count: f64, mean: f64) {
        let inverse = (1.0 + mean).recip();
        self.sum += count * (count - 1.0 - mean) * inverse;
        self.weight += count * inverse;
        self.variance += count * mean * (2.0 + inverse) * inverse * inverse;
    }

    /// The variance over the mean, less one.
    fn compute_excess(&self) -> f64 {
        self.sum / self.weight
    }

    /// One collision adds up to 2, so that much variance is allowed for even where none is expected.
    fn is_significant(&self) -> bool {
        self.sum > MIN_Z_SCORE * (self.variance + 4.0).sqrt()
    }
}

/// Each dyad's total against what its block and its nodes' degrees predict.
fn test_affinity(data: &IndexedEvents, reverse_pairs: &[Option<u32>], grid: &Grid) -> DispersionTest {
    let (counts, mut tensor) = (data.events.pair_counts(), data.create_zero_tensor::<u32>(&grid.partitions, 1));
    for (&ends, &count) in data.ends.iter().zip(&counts) {
        let [i, j] = grid.find_block(ends);
        tensor.add([i as usize, j as usize, 0], count);
    }
    let (margins, degrees) = (tensor.compute_margins(), data.compute_event_degrees());
    // For each axis and node: its cluster, and its share of the cluster's events.
    let members = [0, 1].map(|axis| {
        let mut members = vec![(0, 0.0); data.events.names().len()];
        for ((node, &cluster), &degree) in
            data.nodes[axis].iter().zip(&grid.partitions[axis].labels).zip(&degrees[axis])
        {
            members[node.index()] =
                (cluster as usize, f64::from(degree) / f64::from(margins[axis][cluster as usize].max(1)));
        }
        members
    });
    // Where self-links cannot occur, the other pairs of their blocks have their share.
    let mut self_shares = vec![0.0; tensor.counts.len()];
    for (&(i, source_share), &(j, target_share)) in
        members[0].iter().zip(&members[1]).filter(|_| data.events.self_links() == 0)
    {
        self_shares[tensor.flatten_index([i, j, 0])] += source_share * target_share;
    }
    let predict_count = |source: usize, target: usize| {
        let [(i, source_share), (j, target_share)] = [members[0][source], members[1][target]];
        let orders = if tensor.is_undirected && i == j && source != target { 2.0 } else { 1.0 };
        orders * f64::from(tensor.get([i, j, 0])) * source_share * target_share
            / (1.0 - self_shares[tensor.flatten_index([i, j, 0])]).max(1e-9)
    };
    let mut test = DispersionTest::default();
    for (pair, ([source, target], reverse)) in data.events.pairs().iter().zip(reverse_pairs).enumerate() {
        if reverse.is_none_or(|reverse| reverse as usize > pair) {
            let (source, target) = (source.index(), target.index());
            let reverse_mean =
                if tensor.is_undirected || source == target { 0.0 } else { predict_count(target, source) };
            let count = counts[pair] + reverse.map_or(0, |reverse| counts[reverse as usize]);
            test.add(count.into(), predict_count(source, target) + reverse_mean);
        }
    }
    test
}

/// Each node's count in each bin against its share of its cluster's.
fn test_activity(data: &IndexedEvents, grid: &Grid) -> DispersionTest {
    let (events, degrees, mut test) = (&data.events, data.compute_event_degrees(), DispersionTest::default());
    let ranges = events.list_contact_ranges(&events.split_evenly(events.contacts(), ACTIVITY_BINS));
    for axis in 0..if data.is_undirected() { 1 } else { 2 } {
        let (partition, mut accumulator) = (&grid.partitions[axis], SparseAccumulator::new(data.nodes[axis].len()));
        let mut cluster_totals = vec![0.0; partition.cluster_count];
        partition
            .labels
            .iter()
            .zip(&degrees[axis])
            .for_each(|(&cluster, &degree)| cluster_totals[cluster as usize] += f64::from(degree));
        for range in &ranges {
            for contact in &events.contacts()[range.clone()] {
                let ends = data.ends[contact.pair as usize];
                accumulator.add(ends[axis], contact.count);
                if data.is_undirected() && ends[0] != ends[1] {
                    accumulator.add(ends[1], contact.count);
                }
            }
            let (entries, mut bin_totals) =
                (accumulator.drain().collect::<Vec<_>>(), vec![0.0; partition.cluster_count]);
            entries
                .iter()
                .for_each(|entry| bin_totals[partition.labels[entry.cell as usize] as usize] += f64::from(entry.count));
            for Entry { cell: item, count } in entries {
                let cluster = partition.labels[item as usize] as usize;
                test.add(
                    count.into(),
                    f64::from(degrees[axis][item as usize]) * bin_totals[cluster] / cluster_totals[cluster],
                );
            }
        }
    }
    test
}
