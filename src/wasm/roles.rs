//! The bindings of mixed membership.

mod details;
mod frame;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Dataset, Outcome, receive, send};
use crate::events::{ReadOptions, Snapshots, Step};
use crate::{Progress, Stop, roles, to_json};
use details::{ActorDetails, RolesDetails, RolesNetwork};
use frame::RolesFrame;

#[wasm_bindgen]
impl Dataset {
    /// Begins a fit of roles. With the step "changes", snapshots are cut at `cuts`, which a `GroupsFrame` has.
    #[wasm_bindgen(js_name = fitRoles)]
    pub fn fit_roles(&self, settings: Ts<roles::Settings>, cuts: Vec<f64>) -> Outcome<RolesFit> {
        let (events, settings) = (self.settled()?, receive(settings)?);
        let snapshots = if settings.step == Step::Changes {
            Snapshots::at(events, &cuts)
        } else {
            Snapshots::new(events, settings.step)
        };
        Ok(RolesFit {
            fit: Held::Fitting(roles::Fit::new(snapshots?, settings)?.into()),
            settings,
            options: self.options.clone(),
        })
    }
}

/// Keeps the roles' colours over the fits of one dataset.
#[wasm_bindgen]
#[derive(Default)]
pub struct RoleSlots(roles::Slots);

#[wasm_bindgen]
impl RoleSlots {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }
}

pub(super) enum Held {
    Fitting(Box<roles::Fit>),
    Saved(Box<roles::Model>),
}

impl Held {
    pub fn model(&self) -> Option<roles::Model> {
        match self {
            Self::Fitting(fit) => fit.model(),
            Self::Saved(model) => Some(*model.clone()),
        }
    }

    fn progress(&self) -> Progress {
        match self {
            Self::Fitting(fit) => fit.progress(),
            Self::Saved(model) => Progress {
                round: 0,
                cost: Some(-model.evidence()),
                share: 1.0,
                doing: "Done".into(),
                stop: Some(Stop::Effort),
            },
        }
    }
}

#[wasm_bindgen]
pub struct RolesFit {
    pub(super) fit: Held,
    pub(super) settings: roles::Settings,
    pub(super) options: ReadOptions,
}

#[wasm_bindgen]
impl RolesFit {
    /// Does one short piece of work. Returns false once the fit has ended.
    pub fn step(&mut self) -> bool {
        if let Held::Fitting(fit) = &mut self.fit { fit.step() } else { false }
    }

    /// The next steps make these checks too. A saved result can make none.
    #[wasm_bindgen(js_name = addChecks)]
    pub fn add_checks(&mut self, held_out: bool, log_likelihood: bool) -> Outcome<()> {
        if let Held::Fitting(fit) = &mut self.fit {
            fit.add_checks(held_out, log_likelihood)?;
            self.settings = fit.settings();
        }
        Ok(())
    }

    pub fn progress(&self) -> Ts<Progress> {
        send(&self.fit.progress())
    }

    /// The best result so far, once the progress has a cost.
    pub fn frame(&self, slots: &mut RoleSlots) -> Option<Ts<RolesFrame>> {
        let model = self.fit.model()?;
        Some(send(&match self.fit.progress().stop {
            Some(_) => RolesFrame::new(&model, &mut slots.0, true),
            None => RolesFrame::new(&model, &mut slots.0.clone(), false),
        }))
    }

    /// Lets the colours follow the fit. Frames come by the clock and so leave no trace, or a seed would not fix the colours.
    pub fn follow(&self, slots: &mut RoleSlots) {
        if let Some(model) = self.fit.model() {
            slots.0.assign(&model.mixes().by_actor(), false);
        }
    }

    /// `truth` is the JSON of the simulator that drew the events. One that has no memberships is left aside.
    pub fn details(&self, truth: Option<String>) -> Option<Ts<RolesDetails>> {
        let truth = truth.and_then(|json| serde_json::from_str(&json).ok());
        self.fit.model().map(|model| send(&RolesDetails::new(&model, truth)))
    }

    pub fn actor(&self, actor: usize) -> Option<Ts<ActorDetails>> {
        let model = self.fit.model().filter(|model| actor < model.network().actors)?;
        Some(send(&ActorDetails::new(&model, actor)))
    }

    /// Among the `most` busiest actors.
    pub fn network(&self, most: u16) -> Option<Ts<RolesNetwork>> {
        self.fit.model().map(|model| send(&RolesNetwork::new(&model, most)))
    }

    /// The result JSON of the same.
    pub fn json(&self) -> Option<String> {
        self.fit.model().map(|model| to_json(&roles::Report::new(&model, self.settings, self.options.clone())))
    }
}
