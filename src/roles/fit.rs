//! A whole fit: choosing and fitting the model, then the checks that were asked for.

use std::sync::Arc;

use super::engine::state::State;
use super::model::annealing::Annealing;
use super::model::held_out::with_links_hidden;
use super::robust::{RobustFit, dependence};
use super::search::selection::Selection;
use super::{Checks, Hubs, Kind, Link, MAX_MEMBERSHIPS, MAX_ROLES, Model, ModelSpec, Network, RoleCount, Settings};
use crate::events::Snapshots;
use crate::{Error, Progress, Result, Stop};

/// With fewer links for each actor over all time, a network is sparse.
const MIN_LINKS_PER_ACTOR: usize = 8;

enum Stage {
    Fitting,
    /// A second fit, with some links hidden.
    HoldingOut(Box<Fit>),
    Annealing(Box<Annealing>),
    Ended,
}

pub struct Fit {
    network: Arc<Network>,
    settings: Settings,
    /// Under `auto`, the robust fit may follow the search. Its result then replaces the search's.
    selection: Option<Selection>,
    robust: Option<RobustFit>,
    /// A robust fit with fewer roles is dropped.
    min_robust_roles: usize,
    stage: Stage,
    checks: Checks,
    round: u32,
}

impl Fit {
    pub fn new(snapshots: Snapshots, settings: Settings) -> Result<Self> {
        check(&snapshots, &settings)?;
        let network = Arc::new(Network::new(snapshots));
        let is_robust = settings.model == Kind::Robust
            || settings.model == Kind::Auto
                && !settings.excludes_robust()
                && dependence::has_prior_dependence(&network);
        let robust = is_robust.then(|| RobustFit::new(&network, settings)).transpose()?;
        let model = if settings.model == Kind::Auto { Kind::Persistent } else { settings.model };
        let selection = (!is_robust).then(|| Selection::new(&network, Settings { model, ..settings }));
        Ok(Self {
            network,
            settings,
            selection,
            robust,
            min_robust_roles: 0,
            stage: Stage::Fitting,
            checks: Checks::default(),
            round: 0,
        })
    }

    fn step_fit(&mut self) -> bool {
        if let Some(robust) = &mut self.robust {
            let is_running = robust.step(&self.network);
            self.robust.take_if(|robust| robust.role_count().is_some_and(|count| count < self.min_robust_roles));
            return is_running && self.robust.is_some();
        }
        if self.selection.as_mut().is_some_and(|selection| selection.step(&self.network)) {
            return true;
        }
        let is_open = self.settings.model == Kind::Auto && !self.settings.excludes_robust();
        let Some(model) = is_open.then(|| self.model()).flatten() else { return false };
        if !dependence::has_pair_dependence(&model) {
            // With few links the search misses communities, so the robust model is kept if it finds more.
            let is_sparse = self.network.link_count() < MIN_LINKS_PER_ACTOR * self.network.actors;
            if self.settings.roles != RoleCount::Auto || !(is_sparse || model.roles() == 1) {
                return false;
            }
            self.min_robust_roles = model.roles() + 1;
        }
        // Links that are too many for the robust model's memory keep the search's result.
        self.robust = RobustFit::new(&self.network, self.settings).ok();
        self.robust.is_some()
    }

    fn get_best_candidate(&self) -> Option<&State> {
        self.selection.as_ref()?.best_candidate(&self.network)
    }

    fn get_robust_gain(&self) -> Option<f64> {
        self.robust.as_ref()?.gain()
    }

    /// Does one short piece of work. Returns false once the fit has ended.
    pub fn step(&mut self) -> bool {
        let goes_on = match &mut self.stage {
            Stage::Fitting => self.step_fit(),
            Stage::HoldingOut(fit) => fit.step(),
            Stage::Annealing(annealing) => annealing.step(&self.network),
            Stage::Ended => return false,
        };
        self.round += u32::from(goes_on && matches!(self.stage, Stage::Fitting));
        if !goes_on {
            match &mut self.stage {
                Stage::HoldingOut(fit) => {
                    self.checks.held_out = Some(fit.finish().held_out(&self.network.snapshots, self.settings.seed))
                }
                Stage::Annealing(annealing) => self.checks.log_likelihood = Some(annealing.result()),
                _ => {}
            }
            self.stage = self.next_check().unwrap_or(Stage::Ended);
        }
        true
    }

    /// Asks for further checks, which the next steps make. The result is that of a fit that had them from the start.
    pub fn add_checks(&mut self, held_out: bool, log_likelihood: bool) -> Result<()> {
        let (own, snapshots) = (self.settings, &self.network.snapshots);
        let settings = Settings {
            held_out: own.held_out || held_out,
            log_likelihood: own.log_likelihood || log_likelihood,
            ..own
        };
        let model = if self.robust.is_some() { Kind::Robust } else { own.model };
        check(snapshots, &Settings { model, ..settings })?;
        self.settings = settings;
        if matches!(self.stage, Stage::Ended) {
            self.stage = self.next_check().unwrap_or(Stage::Ended);
        }
        Ok(())
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    fn next_check(&mut self) -> Option<Stage> {
        let Settings { seed, effort, .. } = self.settings;
        if self.settings.held_out && self.checks.held_out.is_none() {
            let ModelSpec { roles, kind: model, link, .. } = self.model()?.parts();
            let hubs = match (model, link) {
                (Kind::Robust, _) => Hubs::Auto,
                (_, Link::Hubs) => Hubs::Yes,
                _ => Hubs::No,
            };
            let roles = RoleCount::Exactly(roles);
            let settings = Settings { roles, model, hubs, held_out: false, log_likelihood: false, ..self.settings };
            let fit = Self::new(with_links_hidden(&self.network.snapshots, seed), settings);
            return Some(Stage::HoldingOut(fit.expect("fewer links pass the same checks").into()));
        }
        if !self.settings.log_likelihood || self.checks.log_likelihood.is_some() {
            return None;
        }
        let state = self.get_best_candidate()?;
        if state.parts.roles == 1 {
            self.checks.log_likelihood =
                Some(super::model::annealing::LogLikelihood::exact(state.by_snapshot.iter().sum()));
            return None;
        }
        Some(Stage::Annealing(Annealing::new(&self.network, state.clone(), seed, effort).into()))
    }

    /// Runs to the end.
    pub fn finish(&mut self) -> Model {
        while self.step() {}
        self.model().expect("an ended fit has a winner")
    }

    /// The best result so far, once the first iteration has ended.
    pub fn model(&self) -> Option<Model> {
        if let Some(estimate) = self.robust.as_ref().and_then(|robust| robust.compute_estimate(&self.network)) {
            return Some(Model::from_estimate(&self.network, estimate, self.checks));
        }
        Some(Model::new(&self.network, self.get_best_candidate()?, &self.selection.as_ref()?.sweep(), self.checks))
    }

    pub fn progress(&self) -> Progress {
        let (doing, share) = match &self.stage {
            Stage::Fitting => match (&self.robust, &self.selection) {
                (Some(robust), _) => robust.describe_progress(),
                (None, selection) => {
                    selection.as_ref().map(|selection| selection.status(&self.network)).unwrap_or_default()
                }
            },
            Stage::HoldingOut(fit) => ("Fitting again with a tenth of the links hidden".into(), fit.progress().share),
            Stage::Annealing(annealing) => ("Estimating the log-likelihood".into(), annealing.share()),
            Stage::Ended => ("Done".into(), 1.0),
        };
        let cost =
            self.get_robust_gain().or(self.get_best_candidate().map(|state| state.evidence)).map(|evidence| -evidence);
        let search = self.selection.as_ref().filter(|_| self.robust.is_none());
        Progress {
            round: self.round,
            cost,
            share,
            doing,
            stop: matches!(self.stage, Stage::Ended)
                .then(|| search.map_or(Stop::Converged, |search| search.stop(&self.network))),
        }
    }
}

fn check(snapshots: &Snapshots, settings: &Settings) -> Result<()> {
    let (actors, times) = (snapshots.names.len(), snapshots.periods.len());
    let roles = if let RoleCount::Exactly(roles) = settings.roles { roles } else { 2 };
    let refuse = |message: String| Err(Error::Setting(message));
    if !(1..=MAX_ROLES).contains(&roles) {
        return refuse(format!("The number of roles must be from 1 to {MAX_ROLES}."));
    }
    if roles > actors {
        return refuse(format!("There are only {actors} actors, so there cannot be {roles} roles. Ask for fewer."));
    }
    if settings.model == Kind::Sbm && settings.hubs == Hubs::Yes {
        return refuse("The plain block model has no hubs. Choose a mixed-membership model, or no hubs.".into());
    }
    if settings.model == Kind::Sbm && settings.log_likelihood {
        return refuse(
            "The log-likelihood is for mixed memberships. The plain block model's evidence bounds its own.".into(),
        );
    }
    if settings.model == Kind::Robust && settings.excludes_robust() {
        return refuse("The robust model has no option “hubs”, “evolving” or “log_likelihood”. Choose the model “persistent” for those.".into());
    }
    if settings.model.is_static() && settings.evolving {
        return refuse("Only the dmmsb and persistent models have a compatibility that evolves.".into());
    }
    if actors.saturating_mul(times).saturating_mul(roles) > MAX_MEMBERSHIPS {
        return Err(Error::TooLarge(format!(
            "{actors} actors × {times} snapshots × {roles} roles is more than {} million, which is the limit. \
             Choose a longer step or fewer roles, or leave out rare nodes.",
            MAX_MEMBERSHIPS / 1_000_000
        )));
    }
    super::memory::estimate_memory(snapshots, settings).check_limit()
}
