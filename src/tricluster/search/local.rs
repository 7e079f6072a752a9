//! Iterated local search under one [`Objective`].
//!
//! A few *candidates* start from coarse grids and grow by splitting. Those near the best are perturbed in turn, then
//! recombined with it by crossover. The best is then perturbed until that stops helping or the budget is spent. The
//! result of a rejected perturbation is recombined with the grid that it came from.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::RngExt;

use super::Solution;
use super::operations::{Executor, Operation};
use super::plans::Planner;
use crate::events::MAX_BINS;
use crate::math::random::Random;
use crate::tricluster::config::CONFIG;
use crate::tricluster::objective::{COST_TOLERANCE, Objective};
use crate::tricluster::state::SearchState;
use crate::tricluster::{Criterion, Grid};
use crate::{Effort, Stop};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Round {
    Initialize,
    Grow,
    GrowJointly,
    Coarsen,
    Refine,
    Perturb,
    Crossover,
    Ended(Stop),
}

pub struct LocalSearch {
    objective: Arc<dyn Objective>,
    effort: Effort,
    random: Random,
    planner: Planner,
    pub round: Round,
    queue: VecDeque<Operation>,
    state: SearchState,
    /// The state when the round began, and its grid's cost.
    base: SearchState,
    base_cost: f64,
    crossover_parent: Grid,
    /// The other candidates, in the order of their turns.
    candidates: VecDeque<Solution>,
    /// The consecutive rounds of growth that added little.
    stalled_growth_count: u32,
    initialized_count: usize,
    initial_grid_count: usize,
    /// The number of candidates that have finished growing.
    pub grown_count: usize,
    /// Whether two candidates reached the same grid, which is a strong sign that it is the optimum.
    has_agreement: bool,
    /// The cheapest significant grid.
    pub best: Solution,
    pub round_count: u32,
    /// The round count and the work when `best` last improved by `min_improvement`.
    last_improvement: (u32, u64),
}

impl LocalSearch {
    /// Starts from new initial grids.
    pub fn new(objective: Arc<dyn Objective>, effort: Effort, random: Random) -> Self {
        let null_grid = objective.data().create_null_grid();
        let mut search = Self::resume(objective, effort, random, null_grid);
        search.initial_grid_count = if effort == Effort::Quick { 1 } else { CONFIG.initial_grid_count };
        search.begin_round(Round::Initialize);
        search
    }

    /// Continues from `grid`, which is refined and grown first. The result is never worse.
    pub fn resume(objective: Arc<dyn Objective>, effort: Effort, random: Random, grid: Grid) -> Self {
        let state = SearchState::new(grid.clone());
        let cost = objective.compute_cost(&mut state.clone());
        let mut search = Self {
            effort,
            random,
            planner: Planner::new(&*objective, None),
            round: Round::Refine,
            queue: VecDeque::new(),
            base: state.clone(),
            base_cost: cost,
            state,
            crossover_parent: grid.clone(),
            candidates: VecDeque::new(),
            stalled_growth_count: 0,
            initialized_count: 0,
            initial_grid_count: 0,
            grown_count: 0,
            has_agreement: false,
            best: Solution { grid, cost },
            round_count: 0,
            last_improvement: (0, 0),
            objective,
        };
        search.begin_round(Round::Refine);
        search
    }

    /// Searches among the grids that are no finer than `grid`, starting from it.
    pub fn refit(objective: Arc<dyn Objective>, effort: Effort, random: Random, grid: Grid) -> Self {
        let planner = Planner::new(&*objective, Some(grid.shape()));
        let mut search = Self { planner, ..Self::resume(objective, effort, random, grid) };
        search.begin_round(Round::Refine);
        search
    }

    /// Starts from `grid` as one candidate, beside the usual initial grids.
    pub fn with_candidate(objective: Arc<dyn Objective>, effort: Effort, random: Random, grid: Grid) -> Self {
        let mut search = Self::resume(objective, effort, random, grid);
        search.initial_grid_count = if effort == Effort::Quick { 0 } else { CONFIG.initial_grid_count - 1 };
        search
    }

    /// Executes one operation, or ends a round.
    pub fn step(&mut self) {
        match self.queue.pop_front() {
            Some(operation) => {
                let Self { objective, state, crossover_parent, random, .. } = self;
                Executor { objective: &**objective, state, crossover_parent, random }.execute(operation);
            }
            None => {
                let next = self.accept_or_reject_round().unwrap_or_else(|| self.schedule_round());
                self.begin_round(next);
            }
        }
    }

    fn begin_round(&mut self, round: Round) {
        let (planner, grid) = (&self.planner, self.state.grid());
        let plan = match round {
            Round::Initialize => {
                (self.base_cost, self.initialized_count) = (f64::INFINITY, self.initialized_count + 1);
                if self.initialized_count <= self.initial_grid_count {
                    planner.plan_initialization(self.initialized_count - 1)
                } else {
                    planner.plan_restart(&mut self.random)
                }
            }
            Round::Grow => planner.plan_growth(),
            Round::GrowJointly => planner.plan_joint_growth(1.0),
            Round::Coarsen => planner.plan_coarsening(grid.shape()),
            Round::Refine => planner.plan_refinement(),
            Round::Perturb => planner.plan_perturbation(grid.shape(), &mut self.random),
            Round::Crossover => planner.plan_crossover(self.crossover_parent.starts != grid.starts),
            Round::Ended(_) => vec![],
        };
        (self.round, self.queue) = (round, plan.into());
    }

    /// Keeps the round's grid if it is cheaper than the base. Returns the next round if this one determines it.
    fn accept_or_reject_round(&mut self) -> Option<Round> {
        let (cost, null_cost) = (self.objective.compute_cost(&mut self.state), self.objective.null_cost());
        let (improvement, gain) = (self.base_cost - cost, (null_cost - cost).abs());
        self.round_count += 1;
        if cost < self.best.cost - COST_TOLERANCE && self.objective.is_significant(&self.state, cost) {
            if self.best.cost - cost > CONFIG.min_improvement * gain {
                self.last_improvement = (self.round_count, self.state.work);
            }
            self.best = Solution { grid: self.state.grid().clone(), cost };
        }
        if improvement > COST_TOLERANCE {
            self.base.restore(&self.state);
            self.base_cost = cost;
        } else {
            self.crossover_parent = self.state.grid().clone();
            self.state.restore(&self.base);
        }
        let min_growth = if self.base_cost < null_cost { CONFIG.min_growth } else { CONFIG.min_growth_below_null };
        let has_budget = self.compute_spent_fraction() < 1.0;
        let is_growing = improvement > min_growth * gain + COST_TOLERANCE && has_budget;
        // The three ways to change the shape take turns, until none helps.
        self.stalled_growth_count = if is_growing { 0 } else { self.stalled_growth_count + 1 };
        let may_grow = self.stalled_growth_count < 3 && has_budget;
        let is_near = (COST_TOLERANCE..CONFIG.max_relative_gap * gain).contains(&-improvement);
        match self.round {
            Round::Initialize if self.initial_grid_count > 0 || cost < null_cost - COST_TOLERANCE => Some(Round::Grow),
            Round::Grow | Round::GrowJointly | Round::Coarsen | Round::Refine if is_growing => Some(self.round),
            Round::Refine if !self.planner.is_refitting() => Some(Round::Grow),
            Round::Grow if may_grow => Some(Round::GrowJointly),
            Round::GrowJointly if may_grow => Some(Round::Coarsen),
            Round::Coarsen if may_grow => Some(Round::Grow),
            Round::Perturb if is_near => Some(Round::Crossover),
            _ => None,
        }
    }

    /// Chooses the candidate to work on, and its next round.
    fn schedule_round(&mut self) -> Round {
        let (spent, current) = (self.compute_spent_fraction(), self.copy_base());
        self.grown_count += usize::from(!matches!(self.round, Round::Perturb | Round::Crossover));
        // Under MODL, two different starts that reach one grid on more than a little data need no third.
        let is_confirmed = self.objective.data().kind.criterion == Criterion::Modl
            && self.compute_budget() > CONFIG.total_work[0]
            && current.cost < self.objective.null_cost() - COST_TOLERANCE
            && self.candidates.iter().any(|candidate| (candidate.cost - current.cost).abs() < COST_TOLERANCE);
        if self.initialized_count < self.initial_grid_count
            && !is_confirmed
            && spent < 2.0 * CONFIG.selection_budget_fraction
        {
            self.candidates.push_back(current);
            return Round::Initialize;
        }
        self.initial_grid_count = 0;
        if !self.candidates.is_empty() && self.select_candidate(current) {
            return Round::Crossover;
        }

        let (stalled_rounds, stalled_work) =
            (self.round_count - self.last_improvement.0, self.state.work - self.last_improvement.1);
        let min_work = CONFIG.total_work[0];
        let is_robust = self.objective.data().kind.criterion == Criterion::Robust;
        let min_stalled_work = if is_robust { CONFIG.robust_min_stalled_work } else { min_work / 2 };
        if stalled_rounds >= self.compute_max_stalled_rounds() && stalled_work >= min_stalled_work {
            Round::Ended(Stop::Converged)
        } else if spent >= self.get_budget_factor() {
            Round::Ended(Stop::Effort)
        } else if !self.planner.is_refitting()
            && self.candidates.is_empty()
            && (self.compute_budget() == min_work || self.base.grid().shape() == [1; 3])
            && self.random.random_bool(0.5)
        {
            // Where rounds are very cheap, or there is nothing to perturb, restarts find the most.
            self.candidates.push_back(self.copy_base());
            Round::Initialize
        } else {
            Round::Perturb
        }
    }

    fn copy_base(&self) -> Solution {
        Solution { grid: self.base.grid().clone(), cost: self.base_cost }
    }

    /// Drops the poor candidates and loads the next. Returns whether it is the best, with another as crossover parent.
    fn select_candidate(&mut self, current: Solution) -> bool {
        let all: Vec<Solution> = self.candidates.drain(..).chain([current]).collect();
        let min_cost = all.iter().map(|candidate| candidate.cost).fold(f64::INFINITY, f64::min);
        let best_index = all.iter().position(|candidate| candidate.cost == min_cost).unwrap_or(0);
        let max_cost = min_cost + CONFIG.max_relative_gap * (self.objective.null_cost() - min_cost).abs();
        for (index, candidate) in all.into_iter().enumerate() {
            let is_duplicate = index != best_index && candidate.cost < min_cost + COST_TOLERANCE;
            self.has_agreement |= is_duplicate;
            self.candidates.extend((!is_duplicate && candidate.cost <= max_cost).then_some(candidate));
        }
        let is_decided = self.compute_spent_fraction() >= CONFIG.selection_budget_fraction || self.has_agreement;
        let next_index = self.candidates.iter().position(|candidate| !is_decided || candidate.cost == min_cost);
        if let Some(next) = self.candidates.remove(next_index.unwrap_or(0)) {
            self.state.set_grid(next.grid);
            self.base.restore(&self.state);
            self.base_cost = next.cost;
        }
        let parent = is_decided.then(|| self.candidates.pop_front()).flatten();
        parent.map(|parent| self.crossover_parent = parent.grid).is_some()
    }

    /// The work of the normal effort. Events that share a contact count for less, since a contact is read once.
    fn compute_budget(&self) -> u64 {
        let (data, [min_per_event, max_per_event]) = (self.objective.data(), CONFIG.work_per_event);
        let size = u64::from(data.events.total()).min(4 * data.events.contacts().len() as u64);
        let per_event = CONFIG.work_per_event_and_node * (data.nodes[0].len() + data.nodes[1].len()) as u64;
        let budget = (size * per_event.clamp(min_per_event, max_per_event)).min(CONFIG.total_work[1]);
        let [small_fraction, large_fraction] = CONFIG.robust_budget_fractions;
        let budget = match data.kind.criterion {
            Criterion::Modl => budget,
            Criterion::Robust => {
                let scale = |fraction: f64| (budget as f64 * fraction) as u64;
                let pass_work = (data.ends.len() + MAX_BINS * data.nodes[0].len()) as u64;
                let small_limit = CONFIG.robust_budget_threshold.max(CONFIG.robust_min_passes * pass_work);
                scale(small_fraction).min(small_limit).max(scale(large_fraction))
            }
        };
        budget.max(CONFIG.total_work[0])
    }

    /// The work so far, as a share of the normal effort's.
    pub fn compute_spent_fraction(&self) -> f64 {
        self.state.work as f64 / self.compute_budget() as f64
    }

    /// After its initial grids, a thorough search differs from a normal one only in its limits, so it is never worse.
    pub fn get_budget_factor(&self) -> f64 {
        match self.effort {
            Effort::Quick => CONFIG.quick_budget_factor,
            Effort::Normal => 1.0,
            Effort::Thorough => CONFIG.thorough_budget_factor,
        }
    }

    /// A finer grid, and one of more nodes, has more ways to be wrong.
    fn compute_max_stalled_rounds(&self) -> u32 {
        let (data, [sources, targets, intervals]) = (self.objective.data(), self.best.grid.shape());
        let block_count = if data.is_undirected() { sources * (sources + 1) / 2 } else { sources * targets };
        let node_count = (data.nodes[0].len() + data.nodes[1].len()).min(CONFIG.max_stall_nodes);
        let rounds =
            CONFIG.min_stalled_rounds + ((block_count * intervals).isqrt() + node_count.pow(2) / 10_000) as u32;
        let rounds = match self.effort {
            Effort::Quick => CONFIG.min_stalled_rounds,
            _ => (f64::from(rounds) * self.get_budget_factor()) as u32,
        };
        if self.has_agreement { rounds / CONFIG.agreement_divisor } else { rounds }
    }

    /// The grid being sorted in the first round, and the best one afterwards.
    pub fn preview_grid(&self) -> &Grid {
        if self.round_count == 0 && self.round == Round::Initialize { self.state.grid() } else { &self.best.grid }
    }
}
