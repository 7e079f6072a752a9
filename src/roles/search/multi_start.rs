//! Multi-start EM for a fixed K. Candidates are pruned by Laplace evidence, then the best is perturbed and restarted.

use std::collections::VecDeque;

use super::repair::Repair;
use super::starts::{Start, compute_pooling_window};
use crate::math::random::{self, Random};
use crate::roles::engine::state::{State, Workspace};
use crate::roles::{Link, ModelSpec, Network};
use crate::{Effort, Stop};

/// An iteration that adds less than this to the evidence, for each link, is one sign of its peak, and a fall is two.
const TOLERANCE: f64 = 1e-4;
/// After so many signs in a row a candidate is left as it is. The updates use the modes and not the whole posterior, so
/// past its peak the evidence slowly falls, and the fit gets worse.
const MAX_STALLED_ITERATIONS: usize = 3;
/// A restart is tried again if it added this much, for each link.
const MIN_RESTART_GAIN: f64 = 10.0 * TOLERANCE;
/// Above this persistence, actors' own paths say more than a sparse snapshot does alone.
const HIGH_PERSISTENCE: f64 = 0.6;
/// Actors who keep this much of their character from the first snapshot to the last give a pooled start all it needs.
const MIN_TOTAL_PERSISTENCE: f64 = 0.1;

/// Whether actors change so much that starts are unsure to find their roles.
pub fn has_low_persistence(network: &Network, state: &State) -> bool {
    libm::pow(state.persistence(), network.length() as f64) < MIN_TOTAL_PERSISTENCE
}

/// The candidates that a search begins with: new starts, an earlier result, or both.
pub enum InitialCandidates {
    Starts,
    Incumbent(State),
    Both(State),
}

/// A way out of a local optimum. Each makes a new candidate from the best one.
#[derive(Clone, Copy)]
enum RestartStrategy {
    Realign,
    Repair,
    Sharpen,
}

impl RestartStrategy {
    fn suits(self, network: &Network, best_candidate: &State) -> bool {
        let is_dynamic =
            network.length() > 1 && !best_candidate.parts.kind.is_static() && best_candidate.parts.roles > 1;
        is_dynamic
            && match self {
                Self::Sharpen => has_low_persistence(network, best_candidate),
                Self::Realign | Self::Repair => {
                    best_candidate.persistence() <= HIGH_PERSISTENCE || compute_pooling_window(network) == 1
                }
            }
    }
}

enum Task {
    Enter(Start),
    /// Replaces the last candidate, whose snapshots were fitted separately, by a dynamic one from the best of each.
    Join,
    /// Lets the best candidate compete with itself under another link function.
    Relink(Link),
    /// Of those two, drops the one with hubs if it found none. It is then the plain model, and would win only by noise.
    Simplify,
    /// Iterates a candidate until it settles, or `left` more times.
    Run {
        candidate: usize,
        left: usize,
    },
    /// Keeps the best few candidates, and gives each more iterations.
    Prune {
        keep: usize,
        iterations: usize,
    },
    /// Tries a restart `left` times, or until the evidence has not risen above this.
    ApplyRestart {
        strategy: RestartStrategy,
        above: f64,
        left: usize,
    },
    /// Replaces the last candidate, the best one's snapshots fitted separately, by the restart that it suggests.
    Realign,
    Repair(Box<Repair>),
}

pub struct MultiStartSearch {
    parts: ModelSpec,
    candidates: Vec<State>,
    /// The best separate fit of each snapshot so far.
    apart: Option<State>,
    tasks: VecDeque<Task>,
    workspace: Workspace,
    random: Random,
    effort: Effort,
    planned: usize,
}

impl MultiStartSearch {
    /// The starts use the link of `parts`, and the winner also tries `other_link`.
    pub fn new(
        network: &Network,
        parts: ModelSpec,
        other_link: Option<Link>,
        effort: Effort,
        seed: u32,
        initial: InitialCandidates,
    ) -> Self {
        // Small networks have more local optima, and can afford more starts.
        let repeats = match network.actors * network.length() * parts.roles.pow(2) {
            ..25_000 => 4,
            25_000..3_000_000 => 2,
            _ => 1,
        };
        let (repeats, initial_iterations, iterations) = match effort {
            Effort::Quick => (1, 10, 30),
            Effort::Normal => (repeats, 12, 100),
            Effort::Thorough => (4 * repeats, 20, 400),
        };
        let (candidates, starts) = match initial {
            InitialCandidates::Starts => (vec![], Start::all(network, parts, repeats)),
            InitialCandidates::Incumbent(state) => (vec![state], vec![]),
            InitialCandidates::Both(state) => (vec![state], Start::all(network, parts, repeats)),
        };
        let mut tasks = VecDeque::new();
        tasks.extend(candidates.iter().map(|_| Task::Run { candidate: 0, left: 2 * initial_iterations }));
        for (at, start) in starts.into_iter().enumerate() {
            let run = |left| Task::Run { candidate: (candidates.len() + at).min(3), left };
            tasks.push_back(Task::Enter(start));
            if start.begins_apart(network, parts) {
                tasks.extend([run(initial_iterations), Task::Join]);
            }
            tasks.push_back(run(if parts.kind.is_static() { 3 * initial_iterations } else { initial_iterations }));
        }
        tasks.extend([
            Task::Prune { keep: repeats.min(3), iterations: initial_iterations },
            Task::Prune { keep: 1, iterations: initial_iterations },
        ]);
        let plan_restart =
            |&(strategy, left): &(RestartStrategy, usize)| Task::ApplyRestart { strategy, above: f64::MIN, left };
        // Some swaps come undone under one link only, and a network that can visit every pair can afford to try both.
        if other_link == Some(Link::Probability) && effort != Effort::Quick {
            tasks.extend([(RestartStrategy::Realign, 2), (RestartStrategy::Repair, 2)].iter().map(plan_restart));
        }
        if let Some(link) = other_link {
            tasks.extend([
                Task::Relink(link),
                Task::Run { candidate: 1, left: 2 * initial_iterations },
                Task::Simplify,
            ]);
        }
        let strategies: &[_] = match effort {
            Effort::Quick => &[(RestartStrategy::Realign, 2)],
            _ => &[
                (RestartStrategy::Realign, 2),
                (RestartStrategy::Repair, 3),
                (RestartStrategy::Sharpen, repeats.min(3)),
            ],
        };
        tasks.extend(strategies.iter().map(plan_restart));
        tasks.push_back(Task::Prune { keep: 1, iterations });
        let (workspace, random) =
            (Workspace::new(network, parts.roles), random::stream(seed, (effort as u32) << 8 | parts.roles as u32));
        Self { parts, candidates, apart: None, planned: tasks.len(), tasks, workspace, random, effort }
    }

    /// Does one task or one iteration. Returns false once there is nothing left.
    pub fn step(&mut self, network: &Network) -> bool {
        let Some(task) = self.tasks.pop_front() else { return false };
        for task in self.perform(network, task).into_iter().rev() {
            self.tasks.push_front(task);
        }
        true
    }

    /// Returns the tasks that come next.
    fn perform(&mut self, network: &Network, task: Task) -> Vec<Task> {
        let runs = |candidates: usize, left| (0..candidates).map(|candidate| Task::Run { candidate, left }).collect();
        let run_restart = |left| Task::Run { candidate: 1, left };
        match task {
            Task::Enter(start) => {
                self.keep_best(3);
                self.candidates.push(start.state(network, self.parts, &mut self.random));
            }
            Task::Join => {
                let Some(mut apart) = self.candidates.pop() else { return vec![] };
                self.apart.iter().for_each(|earlier| apart.take_better_snapshots(earlier));
                self.candidates.push(apart.to_dynamic_model(network, self.parts.kind));
                self.apart = Some(apart);
            }
            Task::Relink(link) => {
                let best_candidate = &self.candidates[0];
                let link = if best_candidate.parts.link == link { self.parts.link } else { link };
                self.candidates.push(best_candidate.relinked(network, link, self.effort == Effort::Quick));
            }
            Task::Simplify => self.candidates.retain(|state| !state.lacks_hubs()),
            Task::Run { candidate, left } => {
                let (last, tolerance) = (self.candidates.len() - 1, TOLERANCE * network.link_count() as f64);
                let state = &mut self.candidates[candidate.min(last)];
                if state.stalled_iteration_count < MAX_STALLED_ITERATIONS {
                    let before = state.evidence;
                    let is_sound = state.try_iterate(network, &mut self.workspace);
                    let gain = state.evidence - before;
                    state.stalled_iteration_count = if !is_sound {
                        MAX_STALLED_ITERATIONS
                    } else if gain < tolerance {
                        state.stalled_iteration_count + 1 + usize::from(gain < 0.0)
                    } else {
                        0
                    };
                }
                let goes_on = state.stalled_iteration_count < MAX_STALLED_ITERATIONS && left > 1;
                return Vec::from_iter(goes_on.then_some(Task::Run { candidate, left: left - 1 }));
            }
            Task::Prune { keep, iterations } => {
                self.apart = None;
                self.keep_best(keep);
                return runs(self.candidates.len(), iterations);
            }
            Task::ApplyRestart { strategy, above, left } => {
                self.keep_best(1);
                let best_candidate = &self.candidates[0];
                if left == 0 || best_candidate.evidence <= above || !strategy.suits(network, best_candidate) {
                    return vec![];
                }
                let above = best_candidate.evidence + MIN_RESTART_GAIN * network.link_count() as f64;
                let again = Task::ApplyRestart { strategy, above, left: left - 1 };
                let (restart, tasks) = match strategy {
                    RestartStrategy::Sharpen => (best_candidate.sharpened(network), vec![run_restart(24), again]),
                    RestartStrategy::Realign => {
                        (best_candidate.to_static_model(network), vec![run_restart(8), Task::Realign, again])
                    }
                    RestartStrategy::Repair => {
                        return vec![Task::Repair(Repair::new(network, best_candidate).into()), again];
                    }
                };
                self.candidates.push(restart);
                return tasks;
            }
            Task::Realign => {
                let restart = self.candidates.pop().and_then(|parted| self.candidates[0].realigned(network, &parted));
                let run = Vec::from_iter(restart.is_some().then(|| run_restart(24)));
                self.candidates.extend(restart);
                return run;
            }
            Task::Repair(mut repair) => {
                if repair.step(network, &mut self.workspace) {
                    return vec![Task::Repair(repair)];
                }
                self.candidates.extend(repair.result());
                return runs(2, 12);
            }
        }
        vec![]
    }

    /// Where snapshots are fitted separately, the best candidate is the best one's of each snapshot.
    fn keep_best(&mut self, keep: usize) {
        self.candidates.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
        if let Some((best, others)) = self.candidates.split_first_mut().filter(|_| self.parts.kind.is_static()) {
            others.iter().for_each(|other| best.take_better_snapshots(other));
            self.candidates.truncate(1);
        }
        self.candidates.truncate(keep);
    }

    /// The candidate with the best evidence so far.
    pub fn best_candidate(&self) -> Option<&State> {
        let entered =
            self.candidates.iter().filter(|state| state.parts.kind == self.parts.kind && state.evidence > f64::MIN);
        entered.reduce(|best, next| if next.evidence > best.evidence { next } else { best })
    }

    pub fn roles(&self) -> usize {
        self.parts.roles
    }

    /// Roughly how much is done, from 0 to 1.
    pub fn share(&self) -> f64 {
        1.0 - self.tasks.len().min(self.planned) as f64 / self.planned as f64
    }

    pub fn is_repairing(&self) -> bool {
        matches!(self.tasks.front(), Some(Task::Repair(_) | Task::Realign))
    }
}

/// Why work on a winner ended.
pub fn stop(winner: &State) -> Stop {
    if winner.stalled_iteration_count < MAX_STALLED_ITERATIONS { Stop::Effort } else { Stop::Converged }
}
