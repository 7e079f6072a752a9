//! Where a candidate's first memberships come from.

use rand::RngExt;

use super::align;
use super::spectral::{self, View};
use crate::events::Direction;
use crate::math::random::Random;
use crate::roles::engine::actor_tensor::ActorTensor;
use crate::roles::engine::single;
use crate::roles::engine::state::State;
use crate::roles::{Kind, Link, ModelSpec, Network};

/// The links for each actor that it takes to label actors by.
const ENOUGH_LINKS: usize = 24;
/// A snapshot with less than this part of those says too little alone.
const SPARSEST_APART: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// All snapshots together, which is best when actors persist.
    Pooled,
    /// One stretch of snapshots for all of them. A role that fades in time stands out in some stretches only.
    Anchored,
    /// Each stretch alone, aligned afterwards.
    Each,
    /// Each snapshot alone, though it is sparse. Where actors do not persist, a stretch only blurs their roles.
    Apart,
}

#[derive(Clone, Copy)]
pub struct Start {
    pub source: Source,
    pub communities: bool,
}

impl Start {
    /// Each kind of start that suits a model, `repeats` times, with the two views of the links in turn.
    pub fn all(network: &Network, parts: ModelSpec, repeats: usize) -> Vec<Self> {
        let sources: &[Source] = match network.length() {
            _ if parts.roles == 1 => return vec![Self { source: Source::Pooled, communities: false }],
            1 => &[Source::Pooled; 2],
            _ if parts.kind.is_static() => &[Source::Each; 3],
            _ => &[Source::Pooled, Source::Each, Source::Anchored],
        };
        // Two-mode roles pair a group on one side with a group on the other, which only the view of communities sees.
        let (two_mode, each_turn) =
            (network.snapshots.direction == Direction::TwoMode, if sources[0] == sources[1] { 1 } else { 3 });
        let start = |at: usize| Self {
            source: sources[at % sources.len()],
            communities: (at / each_turn % 2 == 1) != two_mode,
        };
        let is_sparse =
            sources.contains(&Source::Anchored) && (2..=SPARSEST_APART).contains(&compute_pooling_window(network));
        let apart = (0..(repeats - 1) * usize::from(is_sparse))
            .map(|at| Self { source: Source::Apart, communities: (at % 2 == 0) != two_mode });
        (0..repeats * sources.len()).map(start).chain(apart).collect()
    }

    /// Whether its snapshots are first fitted separately. Their own compatibility matrices then show how to align them.
    pub fn begins_apart(self, network: &Network, parts: ModelSpec) -> bool {
        self.source == Source::Apart
            || self.source == Source::Each && !parts.kind.is_static() && compute_pooling_window(network) == 1
    }

    pub fn state(self, network: &Network, parts: ModelSpec, random: &mut Random) -> State {
        let kind = if self.begins_apart(network, parts) { Kind::Lnmmsb } else { parts.kind };
        State::new(network, ModelSpec { kind, ..parts }, self.logits(network, parts, random), 0.8)
    }

    pub fn logits(self, network: &Network, parts: ModelSpec, random: &mut Random) -> ActorTensor {
        let (times, mut logits) = (network.length(), ActorTensor::zeros(network, parts.roles));
        let length =
            if parts.kind.is_static() || self.source == Source::Apart { 1 } else { compute_pooling_window(network) };
        let (from, view) = (
            random.random_range(0..=times - length),
            View { hubs: parts.link == Link::Hubs, communities: self.communities },
        );
        let mut seed = |seen, times| spectral::seed(network, seen, times, view, &mut logits, random);
        match self.source {
            _ if parts.roles == 1 => {}
            Source::Pooled => seed(0..times, 0..times),
            Source::Anchored => seed(from..from + length, 0..times),
            Source::Each | Source::Apart => (0..times).step_by(length).for_each(|from| {
                let to = (from + length).min(times);
                seed(to - length..to, from..to);
            }),
        }
        if self.source == Source::Each && length > 1 {
            let membership = logits.sharp_softmax();
            let density = |t| {
                let counts = single::counts(network, t, &membership);
                counts.links.component_div(&counts.chances.add_scalar(1.0))
            };
            let orders = align::orders(network, &membership, &(0..times).map(density).collect::<Vec<_>>());
            orders.iter().enumerate().for_each(|(t, order)| logits.permute(t, order));
        }
        logits
    }
}

/// How many snapshots hold enough links.
pub fn compute_pooling_window(network: &Network) -> usize {
    let wanted = (ENOUGH_LINKS * network.actors * network.length()) as f64;
    ((wanted / network.link_count() as f64).round() as usize).clamp(1, network.length().div_ceil(2))
}
