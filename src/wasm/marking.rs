//! The bindings that put a price on a model, or mark it against the truth.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::groups::GroupsModel;
use super::roles::RolesFit;
use super::{Dataset, Outcome, receive, send};
use crate::simulate::{Memberships, Partitions, Recovery, Worked};
use crate::tricluster::{CostTerms, Criterion};

/// The slides' example as CSV, and its truth as JSON.
#[wasm_bindgen(js_name = workedExample, unchecked_return_type = "[csv: string, truth: string]")]
pub fn worked_example(scale: usize, seed: u32) -> Outcome<Vec<String>> {
    Ok(Worked { scale, seed }.draw()?.files().into())
}

#[derive(Serialize, Tsify)]
pub struct Bill {
    terms: CostTerms,
    cost: f64,
}

#[wasm_bindgen]
impl Dataset {
    /// What these clusters and cuts cost under MODL.
    pub fn bill(&self, partitions: Ts<Partitions>) -> Outcome<Ts<Bill>> {
        let (problem, Partitions { source_clusters, target_clusters, time_cuts }) =
            (self.problem()?, receive(partitions)?);
        let grid = problem.build_grid(Criterion::Modl, [&source_clusters, &target_clusters], &time_cuts, false)?;
        Ok(send(&Bill {
            terms: problem.compute_terms(&grid).expect("the grid is under MODL"),
            cost: problem.compute_cost(&grid),
        }))
    }
}

#[wasm_bindgen]
impl GroupsModel {
    pub fn recovery(&self, truth: Ts<Partitions>) -> Outcome<Ts<Recovery>> {
        Ok(send(&receive(truth)?.recovery(&self.model)))
    }
}

#[derive(Serialize, Tsify)]
pub struct RolesMarks {
    /// Laid out as the fit's memberships, with the roles matched to the fit's.
    truth: Vec<f64>,
    error: f64,
    /// The error of giving everyone the mean mix.
    blind_error: f64,
}

#[wasm_bindgen]
impl RolesFit {
    /// `truth` is the simulator's JSON. There are no marks for a fit with another number of roles.
    pub fn marks(&self, truth: &str) -> Option<Ts<RolesMarks>> {
        let (truth, model) = (serde_json::from_str::<Memberships>(truth).ok()?, self.fit.model()?);
        Some(send(&RolesMarks {
            truth: truth.beside(&model)?,
            error: truth.error(&model),
            blind_error: truth.blind_error(),
        }))
    }
}
