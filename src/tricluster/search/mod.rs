//! One start of the search, as a sequence of local searches.
//!
//! Under `auto`, MODL runs until its residuals show dependence, and the robust criterion then takes over. For directed
//! events among one set of nodes, that tries a shared partition first and then two. `local` is the search under one
//! objective, `plans` lists each of its rounds' `operations`, and `initialization` gives its initial grids.

mod initialization;
mod local;
pub(super) mod operations;
mod plans;

use std::sync::Arc;

use local::{LocalSearch, Round};
use serde::{Deserialize, Serialize};

use super::config::CONFIG;
use super::independence::Sensitivity;
use super::objective::COST_TOLERANCE;
use super::{Criterion, CriterionChoice, Grid, GridKind, Problem, Settings};
use crate::events::Direction;
use crate::math::random::{self, Random};
use crate::{Progress, Result};

/// A grid and its cost under its own criterion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Solution {
    pub grid: Grid,
    pub cost: f64,
}

impl Solution {
    /// The cheapest of the starts' results, given in the starts' order. The earliest wins a tie.
    ///
    /// Costs under different criteria are not comparable, so the first start's criterion decides which results count.
    pub fn select_best(results: impl IntoIterator<Item = Self>) -> Option<Self> {
        results.into_iter().reduce(|best, next| if next.is_better_than(&best) { next } else { best })
    }

    fn is_better_than(&self, other: &Self) -> bool {
        self.grid.kind.criterion == other.grid.kind.criterion && self.cost < other.cost - COST_TOLERANCE
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// MODL under `auto`. `is_screened` says whether its first candidate has passed the test of gross dependence.
    ProvisionalModl {
        is_screened: bool,
    },
    /// The robust criterion with a shared partition, to be followed by a trial of two.
    SharedPartition,
    /// Two partitions, which have yet to beat the shared one.
    PartitionTrial,
    Final,
}

/// One start of the search for the cheapest grid. The caller owns the loop.
///
/// ```
/// use std::sync::Arc;
///
/// use blocktide::simulate::Planted;
/// use blocktide::tricluster::{Model, Problem, Search, Settings};
///
/// let problem = Arc::new(Problem::new(Arc::new(Planted::default().draw()?.events()?))?);
/// let mut search = Search::new(problem.clone(), Settings::default(), 0);
/// while search.step() && search.progress().round < 3 {}
/// assert!(Model::new(&problem, &search.best().grid).gain() > 0.0);
/// # Ok::<(), blocktide::Error>(())
/// ```
pub struct Search {
    problem: Arc<Problem>,
    settings: Settings,
    start: u32,
    stage: Stage,
    local: LocalSearch,
    /// The best grid with a shared partition, while two partitions are on trial.
    incumbent: Option<Solution>,
    /// The rounds of the earlier stages.
    earlier_round_count: u32,
    /// The progress that the earlier stages reported.
    earlier_share: f64,
}

impl Search {
    /// Begins one of the [`Settings::start_count`] starts, counted from 0.
    ///
    /// Events with weights always get the robust criterion; [`Problem::check_settings`] rejects a request for MODL.
    pub fn new(problem: Arc<Problem>, settings: Settings, start: u32) -> Self {
        let criterion = match settings.criterion {
            CriterionChoice::Modl if !problem.events().has_weights() => Criterion::Modl,
            CriterionChoice::Auto if problem.find_prior_dependence().is_none() => Criterion::Modl,
            _ => Criterion::Robust,
        };
        let (local, stage) = begin_criterion(&problem, settings, start, criterion);
        Self { stage, ..Self::from_local(problem, settings, start, local) }
    }

    /// The same, without a trial of two partitions where one can be shared.
    pub(crate) fn with_fewest_partitions(problem: Arc<Problem>, settings: Settings, start: u32) -> Self {
        Self { stage: Stage::Final, ..Self::new(problem, settings, start) }
    }

    /// Continues from an earlier result, under its criterion. The result is never worse.
    pub fn resume(problem: Arc<Problem>, settings: Settings, start: u32, grid: Grid) -> Self {
        let local = LocalSearch::resume(
            problem.get_objective(grid.kind),
            settings.effort,
            create_stream(settings, start),
            grid,
        );
        Self::from_local(problem, settings, start, local)
    }

    /// Searches among the grids that are no finer than this one, starting from it.
    pub fn refit(problem: Arc<Problem>, settings: Settings, grid: Grid) -> Self {
        let local =
            LocalSearch::refit(problem.get_objective(grid.kind), settings.effort, create_stream(settings, 0), grid);
        Self::from_local(problem, settings, 0, local)
    }

    /// All the starts of a fit: new ones, or those that continue from `earlier`.
    pub fn create_starts(problem: &Arc<Problem>, settings: Settings, earlier: Option<&Grid>) -> Result<Vec<Self>> {
        problem.check_settings(settings)?;
        let create_start = |start| match earlier {
            Some(grid) => Self::resume(problem.clone(), settings, start, grid.clone()),
            None => Self::new(problem.clone(), settings, start),
        };
        Ok((0..settings.start_count()).map(create_start).collect())
    }

    fn from_local(problem: Arc<Problem>, settings: Settings, start: u32, local: LocalSearch) -> Self {
        Self {
            problem,
            settings,
            start,
            stage: Stage::Final,
            local,
            incumbent: None,
            earlier_round_count: 0,
            earlier_share: 0.0,
        }
    }

    /// Does one short piece of work. Returns false once the search has ended.
    pub fn step(&mut self) -> bool {
        if matches!(self.local.round, Round::Ended(_)) {
            return false;
        }
        self.local.step();
        let has_ended = matches!(self.local.round, Round::Ended(_));
        match self.stage {
            Stage::ProvisionalModl { is_screened } if has_ended || !is_screened && self.local.grown_count > 0 => {
                let sensitivity = if has_ended { Sensitivity::Full } else { Sensitivity::Gross };
                if self.problem.find_residual_dependence(&self.local.best.grid, sensitivity).is_some() {
                    let (local, stage) = begin_criterion(&self.problem, self.settings, self.start, Criterion::Robust);
                    self.enter_stage(stage, local);
                } else {
                    self.stage = if has_ended { Stage::Final } else { Stage::ProvisionalModl { is_screened: true } };
                }
            }
            Stage::SharedPartition if has_ended => {
                let kind = GridKind { criterion: Criterion::Robust, is_shared: false };
                let (objective, shared) = (self.problem.get_objective(kind), self.local.best.clone());
                let (grid, random) =
                    (self.problem.convert_grid(&shared.grid, kind), create_stream(self.settings, self.start));
                self.enter_stage(
                    Stage::PartitionTrial,
                    LocalSearch::with_candidate(objective, self.settings.effort, random, grid),
                );
                self.incumbent = Some(shared);
            }
            Stage::PartitionTrial
                if self.incumbent.as_ref().is_some_and(|shared| self.local.best.is_better_than(shared)) =>
            {
                (self.stage, self.incumbent) = (Stage::Final, None);
            }
            Stage::PartitionTrial
                if self.local.grown_count > 0 && self.compute_stage_share() > CONFIG.trial_budget_fraction =>
            {
                self.local.round = Round::Ended(crate::Stop::Converged);
            }
            _ => {}
        }
        true
    }

    fn enter_stage(&mut self, stage: Stage, local: LocalSearch) {
        (self.earlier_round_count, self.earlier_share) = (self.progress().round, self.compute_share());
        (self.stage, self.local) = (stage, local);
    }

    /// Runs to the end.
    pub fn finish(mut self) -> Solution {
        while self.step() {}
        self.incumbent.unwrap_or(self.local.best)
    }

    /// The best result so far. Its cost never rises, except when the robust criterion takes over from MODL.
    pub fn best(&self) -> &Solution {
        self.incumbent.as_ref().unwrap_or(&self.local.best)
    }

    /// The grid to show: the one being sorted at first, and the best one afterwards.
    pub fn preview_grid(&self) -> &Grid {
        self.incumbent.as_ref().map_or(self.local.preview_grid(), |shared| &shared.grid)
    }

    fn compute_stage_share(&self) -> f64 {
        (self.local.compute_spent_fraction() / self.local.get_budget_factor()).min(1.0)
    }

    fn compute_share(&self) -> f64 {
        let stage_weight = if self.stage == Stage::SharedPartition { 0.5 } else { 1.0 };
        self.earlier_share + (1.0 - self.earlier_share) * stage_weight * self.compute_stage_share()
    }

    pub fn progress(&self) -> Progress {
        let (doing, stop) = match self.local.round {
            Round::Ended(stop) => ("Done", Some(stop)),
            _ if self.stage == Stage::PartitionTrial => ("Trying separate groups for each side", None),
            Round::Initialize if self.local.round_count == 0 => ("Sorting into coarse groups", None),
            Round::Initialize => ("Trying a fresh start", None),
            Round::Grow | Round::GrowJointly => ("Splitting groups and periods", None),
            Round::Coarsen | Round::Refine | Round::Perturb | Round::Crossover => ("Trying other arrangements", None),
        };
        let (round, share) = (
            self.earlier_round_count + self.local.round_count,
            if stop.is_some() { 1.0 } else { self.compute_share() },
        );
        Progress { round, cost: Some(self.best().cost), share, doing: doing.into(), stop }
    }
}

fn create_stream(settings: Settings, start: u32) -> Random {
    random::stream(settings.seed, settings.continued.wrapping_mul(256) + start)
}

/// The first stage under a criterion.
fn begin_criterion(problem: &Problem, settings: Settings, start: u32, criterion: Criterion) -> (LocalSearch, Stage) {
    let stage = match (criterion, settings.criterion, problem.events().direction()) {
        (Criterion::Modl, CriterionChoice::Auto, _) => Stage::ProvisionalModl { is_screened: false },
        (Criterion::Robust, _, Direction::Directed) => Stage::SharedPartition,
        _ => Stage::Final,
    };
    let objective = problem.get_objective(problem.list_kinds(criterion)[0]);
    (LocalSearch::new(objective, settings.effort, create_stream(settings, start)), stage)
}
