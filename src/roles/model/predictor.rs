//! The chance of a link between any two actors, in a fitted snapshot or the next one.

use std::collections::HashMap;

use super::Model;
use super::prediction::{Prediction, Scorer};
use crate::events::{Node, Snapshots};

/// The weight of a pair's links in another snapshot, for each step away, and the most steps that count.
const PAIR_DECAY: f64 = 0.7;
const MAX_STEPS: usize = 16;
/// The weight of an earlier snapshot in the next one's activity, for each step back.
const ACTIVITY_DECAY: f32 = 0.5;
/// The candidates for the shape φ of the Gamma prior on a pair's affinity, as powers of two.
const SHAPE_EXPONENTS: std::ops::RangeInclusive<i32> = -5..=10;
/// The maximum number of links from which φ is estimated.
const MAX_SAMPLE_SIZE: usize = 10_000;
/// The likeliest next links are chosen among the pairs of this many last snapshots.
const CANDIDATE_SNAPSHOTS: usize = 3;

/// Under the robust model, a pair's rate is multiplied by its posterior affinity (φ + y) / (φ + μ). y is its decayed
/// links in other snapshots and in the other direction, and μ is the same for the chances that the roles give.
/// As far as pairs are reciprocal, sending also predicts receiving.
pub struct Predictor<'a> {
    model: &'a Model,
    /// One for each snapshot, and one for the next.
    scorers: Vec<Scorer>,
    affinity_shape: Option<f64>,
    /// The share of the directed pairs whose reverse also occurs. It is the weight of a link in the other direction.
    reciprocity: f64,
}

impl<'a> Predictor<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (network, length) = (&model.network, model.network.length());
        let snapshots = (0..length).chain([length - 1]);
        let Some(robust) = &model.robust else {
            let scorers = snapshots.map(|t| Scorer::new(model, t)).collect();
            return Self { model, scorers, affinity_shape: None, reciprocity: 0.0 };
        };
        let pairs = Snapshots::list_distinct_pairs(&network.snapshots.links);
        let is_answered = |&&[source, target]: &&[Node; 2]| pairs.binary_search(&[target, source]).is_ok();
        let reciprocity = pairs.iter().filter(is_answered).count() as f64 / pairs.len().max(1) as f64;
        let activity = [0, network.opposite(0)].map(|side| {
            let (own, other) = (&robust.activity[side], &robust.activity[network.opposite(side)]);
            let blend = |(own, other): (&f32, &f32)| own + (other - own) * reciprocity as f32 / 2.0;
            let mut activity: Vec<f32> = own.iter().zip(other).map(blend).collect();
            let forecast = |actor: usize| {
                let history = activity[actor..].iter().copied().step_by(network.actors);
                history.reduce(|earlier, next| next + ACTIVITY_DECAY * (earlier - next)).unwrap_or(0.0)
            };
            let next: Vec<f32> = (0..network.actors).map(forecast).collect();
            activity.extend(next);
            activity
        });
        let create_scorer = |(index, t): (usize, usize)| {
            let activity = activity.each_ref().map(|side| &side[index * network.actors..]);
            Scorer::with_activity(model, t, &model.compatibility[t], activity)
        };
        let scorers = snapshots.enumerate().map(create_scorer).collect();
        let predictor = Self { model, scorers, affinity_shape: None, reciprocity };
        Self { affinity_shape: Some(predictor.estimate_affinity_shape()), ..predictor }
    }

    /// The φ that makes the links likeliest, each given its pair's other links. The mean affinity is 1 for any φ, so
    /// the pairs without a link add a constant.
    fn estimate_affinity_shape(&self) -> f64 {
        let (network, step) = (&self.model.network, self.model.network.link_count().div_ceil(MAX_SAMPLE_SIZE).max(1));
        let links =
            network.snapshots.links.iter().enumerate().flat_map(|(t, links)| links.iter().map(move |link| (t, link)));
        let histories: Vec<_> =
            links.step_by(step).map(|(t, link)| self.sum_history(t, link.map(Node::index))).collect();
        let score_shape = |shape: f64| {
            (
                shape,
                histories.iter().map(|[links, chances]| libm::log((shape + links) / (shape + chances))).sum::<f64>(),
            )
        };
        let scores = SHAPE_EXPONENTS.map(|exponent| score_shape(libm::exp2(exponent.into())));
        scores.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(1.0, |(shape, _)| shape)
    }

    /// y and μ of a pair, as seen from `snapshot`.
    fn sum_history(&self, snapshot: usize, [source, target]: [usize; 2]) -> [f64; 2] {
        let (network, mut sums) = (&self.model.network, [0.0; 2]);
        for t in snapshot.saturating_sub(MAX_STEPS)..network.length().min(snapshot + MAX_STEPS + 1) {
            let decay = (0..t.abs_diff(snapshot)).fold(1.0, |weight, _| weight * PAIR_DECAY);
            let weights = [f64::from(t != snapshot), self.reciprocity];
            for ([from, to], weight) in [[source, target], [target, source]].into_iter().zip(weights) {
                sums[0] += decay * weight * f64::from(network.partners(0, t, from).binary_search(&(to as u32)).is_ok());
                sums[1] += decay * weight * self.model.parts().link.chance(self.scorers[t].score(from, to).into());
            }
        }
        sums
    }

    /// The chance of a link, whether or not `snapshot` has it. The index one past the last snapshot means the next.
    pub fn predict(&self, snapshot: usize, [source, target]: [usize; 2]) -> f64 {
        if !self.model.network.can_link(source, target) {
            return 0.0;
        }
        let affinity = self.affinity_shape.map_or(1.0, |shape| {
            let [links, chances] = self.sum_history(snapshot, [source, target]);
            (shape + links) / (shape + chances)
        });
        self.model.parts().link.chance(affinity * f64::from(self.scorers[snapshot].score(source, target)))
    }

    /// The `count` likeliest links of the next snapshot, among the pairs of the last few.
    pub fn list_next_links(&self, count: usize) -> Vec<Prediction> {
        let (links, snapshot) = (&self.model.network.snapshots.links, self.model.network.length());
        let pairs = Snapshots::list_distinct_pairs(&links[snapshot.saturating_sub(CANDIDATE_SNAPSHOTS)..]);
        let predict = |pair: &[Node; 2]| {
            let [source, target] = pair.map(Node::index);
            Prediction { snapshot, source, target, chance: self.predict(snapshot, [source, target]) }
        };
        let mut predictions: Vec<_> = pairs.iter().map(predict).collect();
        predictions.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        predictions.truncate(count);
        predictions
    }

    /// The snapshot that holds `time`, or the next one if it is at most one period past the last.
    pub fn find_snapshot(&self, time: f64) -> Option<usize> {
        let periods = self.model.network.periods();
        let index = periods.partition_point(|period| period.end <= time);
        let longest = periods.iter().map(|period| period.end - period.start).fold(0.0, f64::max);
        let holds =
            periods.get(index).map_or_else(|| time < periods[index - 1].end + longest, |period| period.start <= time);
        holds.then_some(index)
    }

    /// For each end of a link, the index of each actor that can be at it.
    pub fn index_actors(&self) -> [HashMap<&'a str, usize>; 2] {
        let network = &self.model.network;
        [0, network.opposite(0)].map(|side| {
            let actors = network.snapshots.names.iter().map(String::as_str).zip(0..);
            actors.filter(|&(_, actor)| network.sides[side].able[actor] > 0.0).collect()
        })
    }
}
