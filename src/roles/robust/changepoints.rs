//! Tests for changes in one actor's mix, given its partners' mixes.
//!
//! A Viterbi search over pure roles proposes changes, returns included. Each must then pass a likelihood ratio test
//! between one free mix and two, so that an actor who mixes roles throughout has no change.

use std::ops::Range;

use super::likelihood::{Term, fit_mix};
use super::mixture::{EPSILON, Mixture};
use crate::roles::{Network, leading};

#[derive(Clone)]
pub struct Changepoint {
    pub actor: usize,
    /// The first snapshot after the change.
    pub snapshot: usize,
    /// The log likelihood ratio.
    pub score: f32,
    /// The mix before, and after.
    pub mixes: [Vec<f32>; 2],
}

/// The terms of one actor, over the snapshots in which it has links.
#[derive(Default)]
struct History<'a> {
    snapshots: Vec<usize>,
    /// Where each of those snapshots' terms start, and where the last one's end.
    offsets: Vec<usize>,
    terms: Vec<Term<'a>>,
}

/// Every change that passes the test, the clearest first. `unit` turns a link's weight into evidence for a change.
pub fn find_changepoints(network: &Network, mixture: &Mixture, unit: f32) -> Vec<Changepoint> {
    let (role_count, sides) = (mixture.role_count, 0..network.sides.len());
    let segment_rates = mixture.compute_segment_rates(network);
    let exposures = mixture.compute_exposures(network);
    let is_active = |index: usize| mixture.degrees.iter().any(|degrees| degrees[index] > 0.0);
    // A Bonferroni bound over every actor, snapshot and new role.
    let test_count = (0..mixture.segments.len()).filter(|&index| is_active(index)).count() * (role_count - 1);
    let threshold = libm::logf(test_count.max(20) as f32);

    let mut changepoints = Vec::new();
    for actor in 0..network.actors {
        let mut history = History { offsets: vec![0], ..History::default() };
        for t in (0..network.length()).filter(|t| is_active(t * network.actors + actor)) {
            for side in sides.clone() {
                for (&partner, &link) in network.partners(side, t, actor).iter().zip(network.links(side, t, actor)) {
                    let segment = mixture.segments[t * network.actors + partner as usize] as usize;
                    let rates = &segment_rates[side][segment * role_count..][..role_count];
                    history.terms.push(Term { weight: unit * mixture.weights[t][link as usize], rates });
                }
                let weight = -unit * mixture.degrees[side][t * network.actors + actor];
                history.terms.push(Term { weight, rates: &exposures[side][t * role_count..][..role_count] });
            }
            history.snapshots.push(t);
            history.offsets.push(history.terms.len());
        }
        let cuts = history.propose_cuts(role_count, threshold / 2.0);
        changepoints.extend(history.test_cuts(actor, cuts, role_count, threshold));
    }
    changepoints.sort_by(|a, b| b.score.total_cmp(&a.score));
    changepoints
}

impl History<'_> {
    fn get_terms(&self, range: Range<usize>) -> &[Term<'_>] {
        &self.terms[self.offsets[range.start]..self.offsets[range.end]]
    }

    /// The indices at which the likeliest sequence of pure roles changes, when each change costs `penalty`.
    fn propose_cuts(&self, role_count: usize, penalty: f32) -> Vec<usize> {
        let (mut scores, mut origins) = (vec![0.0; role_count], Vec::new());
        for index in 0..self.snapshots.len() {
            let best = leading(&scores);
            let switched = scores[best] - penalty;
            for (role, score) in scores.iter_mut().enumerate() {
                origins.push(if switched > *score { best } else { role });
                let terms = self.get_terms(index..index + 1).iter();
                *score = score.max(switched)
                    + terms.map(|term| term.weight * libm::logf(term.rates[role] + EPSILON)).sum::<f32>();
            }
        }
        let (mut role, mut cuts) = (leading(&scores), Vec::new());
        for (index, origins) in origins.chunks_exact(role_count).enumerate().rev() {
            cuts.extend((origins[role] != role).then_some(index));
            role = origins[role];
        }
        cuts.reverse();
        cuts
    }

    /// Removes the weakest of the `cuts` until all the others have a likelihood ratio above `threshold`.
    fn test_cuts(&self, actor: usize, cuts: Vec<usize>, role_count: usize, threshold: f32) -> Vec<Changepoint> {
        let mut bounds = [vec![0], cuts, vec![self.snapshots.len()]].concat();
        let test_cut = |bounds: &[usize]| {
            let [(before, first), (after, second), (_, pooled)] =
                [bounds[0]..bounds[1], bounds[1]..bounds[2], bounds[0]..bounds[2]]
                    .map(|range| fit_mix(self.get_terms(range), role_count, None));
            let (snapshot, score) = (self.snapshots[bounds[1]], first + second - pooled);
            Changepoint { actor, snapshot, score, mixes: [before, after] }
        };
        let mut tests: Vec<_> = bounds.windows(3).map(test_cut).collect();
        while let Some(weakest) = (0..tests.len()).min_by(|&a, &b| tests[a].score.total_cmp(&tests[b].score))
            && tests[weakest].score <= threshold
        {
            tests.remove(weakest);
            bounds.remove(weakest + 1);
            for neighbour in weakest.saturating_sub(1)..(weakest + 1).min(tests.len()) {
                tests[neighbour] = test_cut(&bounds[neighbour..]);
            }
        }
        tests
    }
}
