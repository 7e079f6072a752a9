//! The sweep over the number of roles, if that is open, and the search for the chosen number.

use serde::{Deserialize, Serialize};

use super::multi_start::{InitialCandidates, MultiStartSearch, has_low_persistence, stop};
use super::starts::compute_pooling_window;
use crate::roles::engine::state::State;
use crate::roles::{Hubs, Kind, Link, MAX_MEMBERSHIPS, MAX_ROLES, ModelSpec, Network, RoleCount, Settings};
use crate::{Effort, Stop};

/// Beyond this many pairs over all snapshots, visiting each is too slow, and the rate link takes over.
const MAX_DENSE_PAIRS: f64 = 1e7;
/// Up to this many, visiting each is quick however few are linked.
const FEW_PAIRS: f64 = 1e6;
/// Below this density, the two links fit alike, and the rate link is several times as fast.
const SPARSE: f64 = 0.05;
/// The most roles that the sweep tries, unless it is thorough.
const MAX_SWEPT_ROLES: usize = 12;
/// Beyond so many actors × snapshots, quick starts are about as sure as the full effort.
const MAX_RETRIED_MIXES: usize = 10_000;

/// One number of roles that the sweep tried. A higher BIC is better.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Swept {
    pub roles: usize,
    pub evidence: f64,
    pub bic: f64,
}

/// What the search under way is for.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// Up, until two numbers in a row do no better.
    Ascending,
    /// Down, for as long as merging two roles of the best does better: a number can lose on the way up only because
    /// its starts were unlucky.
    Descending,
    /// The best number, or the one that was asked for, at the full effort.
    Refining,
    /// One role more at the full effort, for as long as that does better.
    TryingMore,
    Ended,
}

pub struct Selection {
    settings: Settings,
    /// The link functions in the running. The starts use the first.
    links: Vec<Link>,
    search: MultiStartSearch,
    phase: Phase,
    sweep: Vec<Tried>,
    /// The sweep's best fit so far.
    chosen: Option<(State, Tried)>,
}

/// A fit's scores as they compare between links, and what they gain between fits with the probability link.
#[derive(Clone, Copy)]
struct Tried {
    swept: Swept,
    link: Link,
    gain: f64,
}

impl Tried {
    fn scores(self, plain: bool) -> Swept {
        let gain = if plain { self.gain } else { 0.0 };
        Swept { evidence: self.swept.evidence + gain, bic: self.swept.bic + gain, ..self.swept }
    }

    fn beats(self, other: Self) -> bool {
        let plain = self.link == other.link;
        self.scores(plain).bic > other.scores(plain).bic
    }
}

impl Selection {
    pub fn new(network: &Network, settings: Settings) -> Self {
        let most_pairs = if network.density() > SPARSE { MAX_DENSE_PAIRS } else { FEW_PAIRS };
        let dense =
            (network.actors as f64).powi(2) * network.length() as f64 <= most_pairs || settings.model == Kind::Sbm;
        let plain = if dense { Link::Probability } else { Link::Rate };
        let links = match (settings.hubs, settings.model) {
            (Hubs::Yes, _) => vec![Link::Hubs],
            // Without activities, roles stand in for even mild hubs, and such a fit is no start for one with them.
            (Hubs::Auto, Kind::Persistent) => vec![Link::Hubs, plain],
            _ => vec![plain],
        };
        let (roles, phase) = match settings.roles {
            RoleCount::Exactly(roles) => (roles, Phase::Refining),
            RoleCount::Auto => (1, Phase::Ascending),
        };
        let search = create_search(network, &settings, &links, roles, phase, InitialCandidates::Starts);
        Self { settings, links, search, phase, sweep: Vec::new(), chosen: None }
    }

    /// Does one short piece of work. Returns false once there is a winner.
    pub fn step(&mut self, network: &Network) -> bool {
        if self.search.step(network) {
            return true;
        }
        if self.settings.roles != RoleCount::Auto || self.phase == Phase::Ended {
            return false;
        }
        let improved = self.record_result(network);
        let (chosen, _) = self.chosen.as_ref().expect("the first fit is chosen");
        let (best, roles, most) =
            (chosen.parts.roles, self.search.roles(), compute_max_swept_roles(network, &self.settings));
        let (phase, roles, initial) = match self.phase {
            Phase::Ascending if roles < most.min(best + 2) => (Phase::Ascending, roles + 1, InitialCandidates::Starts),
            Phase::Ascending | Phase::Descending => {
                match (improved || self.phase == Phase::Ascending).then(|| chosen.with_roles_merged(network)).flatten()
                {
                    Some(merged) => (Phase::Descending, best - 1, InitialCandidates::Incumbent(merged)),
                    None => (Phase::Refining, best, InitialCandidates::Both(chosen.clone())),
                }
            }
            _ if improved && best < most && should_try_more(network, chosen) => {
                (Phase::TryingMore, best + 1, InitialCandidates::Starts)
            }
            _ => {
                self.phase = Phase::Ended;
                return false;
            }
        };
        (self.phase, self.search) = (phase, create_search(network, &self.settings, &self.links, roles, phase, initial));
        true
    }

    /// Enters the search's best candidate in the sweep. Returns whether it is now the chosen fit.
    fn record_result(&mut self, network: &Network) -> bool {
        let state = self.search.best_candidate().expect("an ended search has a winner");
        let swept = Swept { roles: state.parts.roles, evidence: state.evidence, bic: state.bic(network) };
        let tried = Tried { swept, link: state.parts.link, gain: state.compute_softmax_curvature_loss(network) };
        let improved = self.phase == Phase::Refining || self.chosen.as_ref().is_none_or(|(_, best)| tried.beats(*best));
        match self.sweep.get_mut(swept.roles - 1) {
            Some(earlier) if tried.beats(*earlier) => *earlier = tried,
            Some(_) => {}
            None => self.sweep.push(tried),
        }
        if improved {
            self.chosen = Some((state.clone(), tried));
        }
        improved
    }

    /// The fit with the best BIC so far.
    pub fn best_candidate(&self, network: &Network) -> Option<&State> {
        let Some((chosen, best)) = &self.chosen else { return self.search.best_candidate() };
        self.search
            .best_candidate()
            .filter(|state| self.phase != Phase::Ended && state.bic(network) > best.swept.bic)
            .or(Some(chosen))
    }

    /// The numbers of roles tried so far, on the scale of the best one's link.
    pub fn sweep(&self) -> Vec<Swept> {
        let plain = self.chosen.as_ref().is_some_and(|(_, best)| best.link == Link::Probability);
        self.sweep.iter().map(|tried| tried.scores(plain)).collect()
    }

    pub fn stop(&self, network: &Network) -> Stop {
        self.best_candidate(network).map_or(Stop::Effort, stop)
    }

    /// What it is doing, and roughly how much is done.
    pub fn status(&self, network: &Network) -> (String, f64) {
        let swept = if self.settings.roles == RoleCount::Auto { 0.7 } else { 0.0 };
        let (roles, done) = (self.search.roles(), self.search.share());
        let trying = format!("Trying {roles} role{}", if roles == 1 { "" } else { "s" });
        match self.phase {
            Phase::Ascending | Phase::Descending => {
                let share = (self.sweep.len() as f64 + done) / compute_max_swept_roles(network, &self.settings) as f64;
                (trying, swept * share.min(1.0))
            }
            Phase::Refining => {
                let repairing = self.search.is_repairing();
                let doing = if repairing { "Checking that no roles are swapped" } else { "Refining the roles" };
                (doing.into(), swept + (0.95 - swept) * done)
            }
            Phase::TryingMore | Phase::Ended => (trying, 0.95),
        }
    }
}

fn create_search(
    network: &Network,
    settings: &Settings,
    links: &[Link],
    roles: usize,
    phase: Phase,
    initial: InitialCandidates,
) -> MultiStartSearch {
    let sweeping = matches!(phase, Phase::Ascending | Phase::Descending);
    let parts = ModelSpec { roles, kind: settings.model, link: links[0], evolving: settings.evolving };
    let effort = match settings.effort {
        Effort::Thorough if sweeping => Effort::Normal,
        _ if sweeping => Effort::Quick,
        effort => effort,
    };
    // The sweep gives the second link a chance only where that is cheap. The final search always does.
    let other_link =
        links.get(1).copied().filter(|&link| !sweeping || link != Link::Probability || network.density() > SPARSE);
    MultiStartSearch::new(network, parts, other_link, effort, settings.seed, initial)
}

/// With few links to a snapshot and actors who change, the sweep's quick starts often miss the last role.
fn should_try_more(network: &Network, chosen: &State) -> bool {
    network.actors * network.length() < MAX_RETRIED_MIXES
        && compute_pooling_window(network) > 1
        && has_low_persistence(network, chosen)
}

fn compute_max_swept_roles(network: &Network, settings: &Settings) -> usize {
    let most = if settings.effort == Effort::Thorough { MAX_ROLES } else { MAX_SWEPT_ROLES };
    most.min(network.actors).min(MAX_MEMBERSHIPS / (network.actors * network.length()))
}
