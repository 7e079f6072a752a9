//! Link prediction: what is missing, and what is surprising.

use std::collections::BTreeSet;

use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use super::Model;
use crate::events::Node;
use crate::roles::search::align::permuted;

/// Among more actors than this, missing links are looked for between each role's strongest members only.
const SHORTLIST: usize = 512;

/// Actors and snapshots are positions in the result's lists.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Prediction {
    pub snapshot: usize,
    pub source: usize,
    pub target: usize,
    pub chance: f64,
}

/// One snapshot, ready to score pairs: a score is B or λ, and orders them as their chances do.
pub(in crate::roles) struct Scorer {
    pub roles: usize,
    pub sending: Vec<f32>,
    pub receiving: Vec<f32>,
}

impl Scorer {
    pub fn new(model: &Model, t: usize) -> Self {
        let (network, sides) = (&model.network, [0, model.network.opposite(0)]);
        if let Some(robust) = &model.robust {
            let activity = sides.map(|side| &robust.activity[side][t * network.actors..]);
            return Self::with_activity(model, t, &model.compatibility[t], activity);
        }
        let matrix = permuted(&model.state.compatibility.at(network, t), &model.orders[t]);
        Self::with_activity(model, t, &matrix, sides.map(|side| &model.state.activity[side][..]))
    }

    /// With the memberships of the snapshot `t`, and each actor's `activity` as a sender and as a receiver.
    pub fn with_activity(model: &Model, t: usize, matrix: &DMatrix<f64>, activity: [&[f32]; 2]) -> Self {
        let (roles, matrix) = (model.roles(), matrix.clone().cast::<f32>());
        let (mut sending, mut receiving) = (Vec::new(), Vec::new());
        for (actor, (sends, receives)) in activity[0].iter().zip(activity[1]).enumerate().take(model.network.actors) {
            let shares = model.shares(t, actor);
            let toward = matrix.as_slice().chunks_exact(roles).map(|column| dot(column, shares));
            sending.extend(toward.map(|value| value * sends));
            receiving.extend(shares.iter().map(|share| share * receives));
        }
        Self { roles, sending, receiving }
    }

    #[inline]
    pub fn score(&self, source: usize, target: usize) -> f32 {
        dot(&self.sending[source * self.roles..][..self.roles], &self.receiving[target * self.roles..])
    }

    fn shortlist(&self, rows: &[f32]) -> Vec<usize> {
        let mut actors: Vec<usize> = (0..rows.len() / self.roles).collect();
        if actors.len() <= SHORTLIST {
            return actors;
        }
        let mut listed = BTreeSet::new();
        for role in 0..self.roles {
            let strongest = |a: &usize, b: &usize| {
                rows[b * self.roles + role].total_cmp(&rows[a * self.roles + role]).then(a.cmp(b))
            };
            listed.extend(actors.select_nth_unstable_by(SHORTLIST / (self.roles + 1), strongest).0.iter().copied());
        }
        listed.into_iter().collect()
    }
}

#[inline]
fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

/// The few highest keys so far, with each pair of actors once.
struct Top(Vec<(f32, [usize; 3])>, usize);

impl Top {
    #[inline]
    fn wants(&self, key: f32) -> bool {
        self.0.len() < self.1 || self.0.last().is_some_and(|least| key > least.0)
    }

    fn offer(&mut self, key: f32, link: [usize; 3]) {
        if self.wants(key) && !self.0.iter().any(|(held, other)| other[1..] == link[1..] && *held >= key) {
            self.0.retain(|(_, other)| other[1..] != link[1..]);
            self.0.insert(self.0.partition_point(|(held, _)| *held >= key), (key, link));
            self.0.truncate(self.1);
        }
    }
}

impl Model {
    /// The `most` likeliest links that are missing, and the `most` unlikeliest that are there.
    pub fn missing_and_surprising(&self, most: usize) -> [Vec<Prediction>; 2] {
        let [mut missing, mut surprising] = [(); 2].map(|()| Top(Vec::new(), most));
        for t in self.network.list_informative_snapshots() {
            let (scorer, links) = (Scorer::new(self, t), &self.network.snapshots.links[t]);
            for [source, target] in links.iter().map(|link| link.map(Node::index)) {
                surprising.offer(-scorer.score(source, target), [t, source, target]);
            }
            let targets = scorer.shortlist(&scorer.receiving);
            for source in scorer.shortlist(&scorer.sending) {
                for &target in &targets {
                    let score = scorer.score(source, target);
                    if missing.wants(score) && is_unlinked(self, links, source, target) {
                        missing.offer(score, [t, source, target]);
                    }
                }
            }
        }
        [missing, surprising].map(|top| self.predictions(top))
    }

    /// The same, among the links from and to one actor.
    pub fn missing_and_surprising_of(&self, actor: usize, most: usize) -> [Vec<Prediction>; 2] {
        let [mut missing, mut surprising] = [(); 2].map(|()| Top(Vec::new(), most));
        for t in self.network.list_informative_snapshots() {
            let (scorer, links) = (Scorer::new(self, t), &self.network.snapshots.links[t]);
            for [source, target] in (0..self.network.actors).flat_map(|other| [[actor, other], [other, actor]]) {
                let score = scorer.score(source, target);
                if missing.wants(score) && is_unlinked(self, links, source, target) {
                    missing.offer(score, [t, source, target]);
                }
            }
            for [source, target] in links.iter().map(|link| link.map(Node::index)).filter(|ends| ends.contains(&actor))
            {
                surprising.offer(-scorer.score(source, target), [t, source, target]);
            }
        }
        [missing, surprising].map(|top| self.predictions(top))
    }

    fn predictions(&self, top: Top) -> Vec<Prediction> {
        let predicted = |(key, [snapshot, source, target]): (f32, [usize; 3])| Prediction {
            snapshot,
            source,
            target,
            chance: self.parts().link.chance(key.abs().into()),
        };
        top.0.into_iter().map(predicted).collect()
    }
}

pub fn is_unlinked(model: &Model, links: &[[Node; 2]], source: usize, target: usize) -> bool {
    let in_order = model.network.sides.len() == 2 || source < target;
    in_order
        && model.network.can_link(source, target)
        && links.binary_search(&[Node(source as u32), Node(target as u32)]).is_err()
}
