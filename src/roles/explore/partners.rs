//! Who links with whom: one actor's partners, and the network of the busiest actors.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use crate::roles::{Model, Network};

/// How many of its ties hold an actor in its place. With all of them, a dense network is one ball.
const TIES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Partner {
    pub actor: usize,
    /// The snapshots with a link to it, and with one from it. An undirected link counts as the first kind.
    pub links: [u32; 2],
}

impl Network {
    /// All of an actor's partners, the most frequent first.
    pub fn partners_of(&self, actor: usize) -> Vec<Partner> {
        let mut counts = BTreeMap::<u32, [u32; 2]>::new();
        for (side, t) in (0..self.sides.len()).flat_map(|side| (0..self.length()).map(move |t| (side, t))) {
            self.partners(side, t, actor).iter().for_each(|&other| counts.entry(other).or_default()[side] += 1);
        }
        let mut partners: Vec<_> =
            counts.into_iter().map(|(actor, links)| Partner { actor: actor as usize, links }).collect();
        partners.sort_by_key(|partner| Reverse(partner.links[0] + partner.links[1]));
        partners
    }
}

/// The busiest actors and their links. A link's ends are positions in `actors`.
pub struct Busiest {
    pub actors: Vec<usize>,
    /// For each snapshot.
    pub links: Vec<Vec<[u16; 2]>>,
    /// The few pairs that a layout for all snapshots should keep close: those that link often and share their roles.
    pub ties: Vec<[u16; 2]>,
}

impl Busiest {
    pub fn new(model: &Model, most: u16) -> Self {
        let (network, degrees, means) = (model.network(), model.network.degrees(), model.mixes().by_actor());
        let mut actors: Vec<usize> = (0..network.actors).collect();
        actors.sort_by_key(|&actor| Reverse(degrees[actor]));
        actors.truncate(most.into());
        let mut places = vec![None; network.actors];
        actors.iter().zip(0..most).for_each(|(&actor, place)| places[actor] = Some(place));
        let links = network.snapshots.links.iter().map(|links| {
            links
                .iter()
                .filter_map(|[source, target]| Some([places[source.index()]?, places[target.index()]?]))
                .collect()
        });
        let ties = actors.iter().zip(0..most).flat_map(|(&actor, place)| {
            let weighed = |Partner { actor: other, links }| {
                let overlap = means.column(actor).dot(&means.column(other));
                Some((f64::from(links[0] + links[1]) * (0.1 + overlap), places[other]?))
            };
            let mut ties: Vec<_> = network.partners_of(actor).into_iter().filter_map(weighed).collect();
            ties.sort_by(|a, b| b.0.total_cmp(&a.0));
            ties.into_iter().take(TIES).map(move |(_, other)| [place, other])
        });
        Self { links: links.collect(), ties: ties.collect(), actors }
    }
}
