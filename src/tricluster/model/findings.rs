//! What stands out in a model, and how one period differs from another.

use serde::Serialize;

use crate::tricluster::{ContingencyTensor, Model, Slice};

/// How a period's pattern differs from an earlier one's.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// By source cluster, then target cluster: each block's share of the events before, and after.
    pub shares: [Vec<f32>; 2],
    /// The share of the events that would have to move to make the two alike: their total variation distance.
    pub moved: f64,
}

/// The block that adds most to the mutual information.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Tie {
    pub block: [usize; 2],
    pub events: u32,
    /// Its events over those that independence predicts.
    pub ratio: f64,
}

/// A period, against the one before it or against all time, and the block whose share rose most.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Contrast {
    pub before: Option<usize>,
    pub after: usize,
    pub moved: f64,
    pub block: [usize; 2],
    pub shares: [f32; 2],
}

/// What stands out in a model. A *block* is a source cluster and a target cluster.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "GroupsFindings"))]
pub struct Findings {
    pub tie: Option<Tie>,
    /// The sharpest turning point, and among three periods or more the one least like the whole.
    pub turn: Option<Contrast>,
    pub unusual: Option<Contrast>,
    /// With a shared partition, the share of each period's events that stay within a cluster.
    pub within: Option<Vec<f64>>,
    /// The same share for all the periods but the `unusual` one.
    pub within_elsewhere: Option<f64>,
}

impl Model {
    /// From the interval `before`, or from all time, to the interval `after`. There is none if either does not exist.
    pub fn change(&self, before: Option<usize>, after: usize) -> Option<Change> {
        let volumes = self.compute_volumes();
        Some(self.compare_shares(self.compute_shares(&volumes, before)?, self.compute_shares(&volumes, Some(after))?))
    }

    /// Each block's share of the events of one interval, or of all time.
    fn compute_shares(&self, volumes: &ContingencyTensor<f64>, interval: Option<usize>) -> Option<Vec<f32>> {
        let size = self.tensor.strides()[2];
        let counts = match interval {
            Some(interval) => volumes.counts.chunks_exact(size).nth(interval)?.to_vec(),
            None => volumes.sum_over_time(),
        };
        let total = self.sum_blocks(|block| counts[block]);
        Some(counts.iter().map(|&count| (count / total) as f32).collect())
    }

    /// A sum over the blocks, in which an undirected one and its mirror image are one.
    fn sum_blocks(&self, value: impl Fn(usize) -> f64) -> f64 {
        let [sources, targets, _] = self.shape();
        let row = |i: usize| (i * targets + usize::from(self.tensor.is_undirected) * i..(i + 1) * targets).map(&value);
        (0..sources).flat_map(row).sum()
    }

    fn compare_shares(&self, before: Vec<f32>, after: Vec<f32>) -> Change {
        let moved = self.sum_blocks(|block| (after[block] - before[block]).abs().into()) / 2.0;
        Change { shares: [before, after], moved }
    }

    /// The strongest tie, the sharpest turning point and the most unusual period, where the model has them.
    pub fn findings(&self) -> Findings {
        let ([sources, targets, intervals], [.., event_counts]) = (self.shape(), self.tensor.compute_margins());
        let volumes = self.compute_volumes();
        let [.., interval_volumes] = volumes.compute_margins();
        let block = |index: usize| [index / targets, index % targets];
        let information = self.information(Slice::All).expect("every model has all time");
        let tie = find_first_max(information.contributions.iter().flatten().copied())
            .map(block)
            .map(|[i, j]| Tie { block: [i, j], events: information.counts[i][j], ratio: information.ratios[i][j] })
            .filter(|tie| sources * targets > 1 && tie.ratio >= 1.1);

        let overall_shares = self.compute_shares(&volumes, None);
        let contrast = |before: Option<usize>, after: usize| {
            let earlier = if before.is_some() { self.compute_shares(&volumes, before) } else { overall_shares.clone() };
            let Change { shares: [earlier, later], moved } =
                self.compare_shares(earlier?, self.compute_shares(&volumes, Some(after))?);
            let index = find_first_max(later.iter().zip(&earlier).map(|(later, earlier)| f64::from(later - earlier)))?;
            Some(Contrast { before, after, moved, block: block(index), shares: [earlier[index], later[index]] })
        };
        // A difference between few events is mostly chance, which shrinks as the square root of their number.
        let select_clearest = |contrasts: Vec<Contrast>| {
            let events = |contrast: &Contrast| {
                event_counts[contrast.after].min(contrast.before.map_or(u32::MAX, |before| event_counts[before]))
            };
            find_first_max(contrasts.iter().map(|contrast| contrast.moved * f64::from(events(contrast)).sqrt()))
                .map(|index| contrasts[index])
        };
        let later_intervals = usize::from(!self.wraps())..if intervals > 1 { intervals } else { 0 };
        let turns = later_intervals.filter_map(|after| contrast(Some((after + intervals - 1) % intervals), after));
        let periods = (0..intervals).filter(|_| intervals > 2).filter_map(|after| contrast(None, after));
        let sum_within = |interval: usize| (0..sources).map(|i| volumes.get([i, i, interval])).sum::<f64>();
        let unusual = select_clearest(periods.collect());
        let within_elsewhere = unusual.filter(|_| self.kind.is_shared).map(|unusual| {
            let others = || (0..intervals).filter(|&interval| interval != unusual.after);
            others().map(sum_within).sum::<f64>() / others().map(|interval| interval_volumes[interval]).sum::<f64>()
        });
        let within = self
            .kind
            .is_shared
            .then(|| (0..intervals).map(|interval| sum_within(interval) / interval_volumes[interval]).collect());
        Findings { tie, turn: select_clearest(turns.collect()), unusual, within, within_elsewhere }
    }
}

fn find_first_max(values: impl Iterator<Item = f64>) -> Option<usize> {
    values.enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(index, _)| index)
}
