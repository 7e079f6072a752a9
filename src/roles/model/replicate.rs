//! Snapshots drawn from a mixed-membership model, with its memberships as they were estimated.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Model;
use super::prediction::Scorer;
use crate::compare::{MOST_EVENTS, Replicator};
use crate::events::{Direction, Node};
use crate::math::random::Random;
use crate::roles::{Link, rounded};

/// The most pairs, over all snapshots, where each has to be visited.
const MOST_VISITED: f64 = 1e7;

/// The position of the largest share, and of the first among equals.
pub(crate) fn leading(shares: &[f32]) -> usize {
    (0..shares.len()).fold(0, |best, role| if shares[role] > shares[best] { role } else { best })
}

impl Model {
    /// An actor's mix of roles, averaged over the snapshots. It is of rounded shares, so a saved result gives the same.
    pub fn mean_mix(&self, actor: usize) -> Vec<f32> {
        let length = self.network.length();
        let mean = |role: usize| (0..length).map(|t| rounded(self.shares(t, actor)[role])).sum::<f32>() / length as f32;
        (0..self.roles()).map(mean).collect()
    }

    /// Each actor's main role.
    pub fn labels(&self) -> Vec<i32> {
        let main = crate::roles::main_roles(&self.mixes().by_actor(), &crate::roles::active_roles(&self.describe()));
        main.into_iter().map(i32::from).collect()
    }

    pub fn replicator(&self, random: &mut Random) -> Replicator {
        let (network, link) = (self.network.clone(), self.parts().link);
        let visited = if link == Link::Probability { network.pairs() } else { 0.0 };
        let share = (MOST_EVENTS as f64 / network.link_count() as f64).min(MOST_VISITED / visited).min(1.0).sqrt();
        let mut actors: Vec<u32> = (0..network.actors as u32).collect();
        actors.shuffle(random);
        actors.truncate((share * network.actors as f64).ceil() as usize);
        actors.sort_unstable();
        let is_kept = |link: &&[Node; 2]| link.iter().all(|end| actors.binary_search(&end.0).is_ok());
        let real = network.snapshots.links.iter().flatten().filter(is_kept).copied().collect();
        let [sources, targets] = [0, network.opposite(0)].map(|side| {
            let able = |actor: &usize| network.sides[side].able[*actor] > 0.0;
            actors.iter().map(|&actor| actor as usize).filter(able).collect::<Vec<_>>()
        });

        // Sorted by their real links, the actors would show a slope that no simulation has.
        let labels = self.labels();
        let held: Vec<f32> =
            labels.iter().enumerate().map(|(actor, &main)| self.mean_mix(actor)[main as usize]).collect();
        let blocks = [&sources, &targets].map(|actors| {
            let mut blocks = vec![Vec::new(); self.roles()];
            actors.iter().for_each(|&actor| blocks[labels[actor] as usize].push(Node(actor as u32)));
            blocks.iter_mut().for_each(|block| block.sort_by(|a, b| held[b.index()].total_cmp(&held[a.index()])));
            blocks
        });
        let scorers: Vec<_> = (0..network.length()).map(|t| Scorer::new(self, t)).collect();
        let direction = network.snapshots.direction;
        let draw = move |random: &mut Random| {
            let snapshot = |scorer| {
                let way = if link == Link::Probability { by_chances } else { by_rates };
                let mut links = way(scorer, &sources, &targets, random);
                links.retain(|[a, b]| if direction == Direction::Undirected { a < b } else { a != b });
                links.into_iter().map(|link| link.map(|actor| Node(actor as u32)))
            };
            scorers.iter().flat_map(snapshot).collect()
        };
        let sampled = actors.len() as f64 / network.actors as f64;
        Replicator { real, draw: Box::new(draw), blocks, direction, sampled }
    }
}

fn by_chances(scorer: &Scorer, sources: &[usize], targets: &[usize], random: &mut Random) -> Vec<[usize; 2]> {
    let pairs = sources.iter().flat_map(|&source| targets.iter().map(move |&target| [source, target]));
    pairs.filter(|&[source, target]| random.random::<f32>() < scorer.score(source, target)).collect()
}

/// A link with chance 1 − exp(−Σ_k s_ik r_jk) is a hit by any of K Poisson processes. Each runs along the targets'
/// r_jk, laid end to end, so the work follows the links and not the pairs.
fn by_rates(scorer: &Scorer, sources: &[usize], targets: &[usize], random: &mut Random) -> Vec<[usize; 2]> {
    let laid_out = |role| {
        let mut length = 0.0;
        let lay = |&target: &usize| {
            length += f64::from(scorer.receiving[target * scorer.roles + role]);
            length
        };
        let ends: Vec<f64> = targets.iter().map(lay).collect();
        (ends, length)
    };
    let lines: Vec<_> = (0..scorer.roles).map(laid_out).collect();
    let (mut links, mut hit_by) = (Vec::new(), vec![usize::MAX; targets.len()]);
    for &source in sources {
        for (role, (ends, length)) in lines.iter().enumerate() {
            let rate = f64::from(scorer.sending[source * scorer.roles + role]);
            let mut gap = || -libm::log(1.0 - random.random::<f64>()) / rate;
            let mut place = gap();
            while place < *length {
                let hit = ends.partition_point(|&end| end <= place);
                if std::mem::replace(&mut hit_by[hit], source) != source {
                    links.push([source, targets[hit]]);
                }
                place = ends[hit] + gap();
            }
        }
    }
    links
}
