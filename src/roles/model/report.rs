//! A model as the result JSON gives it.

use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use super::{Checks, Model};
use crate::FORMAT;
use crate::events::{Clock, Direction, Period, ReadOptions, Step, Time};
use crate::roles::{Change, Kind, Link, Prediction, Predictor, Role, Settings, Swept};

/// How many actors or links each list of findings has.
const LISTED: usize = 20;

/// What stands out in a model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "RolesFindings"))]
pub struct Findings {
    pub changes: Vec<Change>,
    pub missing_links: Vec<Prediction>,
    pub surprising_links: Vec<Prediction>,
    /// Under the robust model, the likeliest links of the snapshot after the last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub next_links: Vec<Prediction>,
}

impl Findings {
    pub fn new(model: &Model) -> Self {
        if let Some(saved) = &model.saved {
            return saved.findings.clone();
        }
        let [missing_links, surprising_links] = model.missing_and_surprising(LISTED);
        let has_future =
            model.robust.is_some() && model.network.length() > 1 && !model.network.snapshots.clock.is_periodic();
        let next_links = if has_future { Predictor::new(model).list_next_links(LISTED) } else { Vec::new() };
        Self { changes: model.changes(LISTED), missing_links, surprising_links, next_links }
    }
}

/// The result JSON. `docs/interfaces.md` describes its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "RolesReport"))]
pub struct Report {
    pub format: u32,
    #[cfg_attr(feature = "wasm", tsify(type = "RolesKind"))]
    pub model: Kind,
    pub seed: u32,
    #[cfg_attr(feature = "wasm", tsify(type = "Required<RolesSettings>"))]
    pub settings: Settings,
    pub reading: ReadOptions,
    pub direction: Direction,
    pub clock: Clock,
    pub step: Step,
    pub link: Link,
    pub evidence: f64,
    pub bic: f64,
    pub persistence: f64,
    pub sweep: Vec<Swept>,
    #[serde(flatten)]
    pub checks: Checks,
    pub roles: Vec<Role>,
    #[serde(flatten)]
    #[cfg_attr(feature = "wasm", tsify(type = "RolesFindings"))]
    pub findings: Findings,
    pub actors: Vec<String>,
    /// Each actor's links over all snapshots, and each snapshot's links.
    pub degrees: Vec<u32>,
    pub links: Vec<usize>,
    pub times: Vec<Time>,
    pub periods: Vec<Period>,
    pub compatibility: Vec<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compatibility_by_time: Option<Vec<Vec<Vec<f64>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub out_activity: Option<Vec<f32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_activity: Option<Vec<f32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub out_activity_by_time: Option<Vec<Vec<f32>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_activity_by_time: Option<Vec<Vec<f32>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub presence: Option<Vec<[usize; 2]>>,
    pub membership: Vec<Vec<Vec<f32>>>,
    pub membership_low: Vec<Vec<Vec<f32>>>,
    pub membership_high: Vec<Vec<Vec<f32>>>,
}

impl Report {
    pub fn new(model: &Model, settings: Settings, reading: ReadOptions) -> Self {
        let (snapshots, parts) = (&model.network.snapshots, model.parts());
        let nested = |list: &[f32]| {
            // Digits beyond the fifth are noise, and would double the file.
            let mix = |shares: &[f32]| shares.iter().copied().map(rounded).collect();
            let snapshot = |actors: &[f32]| actors.chunks_exact(parts.roles).map(mix).collect();
            list.chunks_exact(model.network.actors * parts.roles).map(snapshot).collect()
        };
        let [low, high] = model.intervals();
        let [out_activity_by_time, in_activity_by_time] = [0, model.network.opposite(0)].map(|side| {
            Some(model.robust.as_ref()?.activity[side].chunks_exact(model.network.actors).map(Vec::from).collect())
        });
        Self {
            checks: model.checks,
            roles: model.describe(),
            findings: Findings::new(model),
            membership_low: nested(&low),
            membership_high: nested(&high),
            format: FORMAT,
            model: parts.kind,
            seed: settings.seed,
            settings,
            reading,
            direction: snapshots.direction,
            clock: snapshots.clock,
            step: snapshots.step,
            link: parts.link,
            evidence: model.evidence(),
            bic: model.bic(),
            persistence: model.persistence(),
            sweep: model.sweep.clone(),
            actors: snapshots.names.to_vec(),
            degrees: model.network.degrees(),
            links: model.network.link_counts().to_vec(),
            times: snapshots.periods.iter().map(|period| snapshots.clock.show(period.start)).collect(),
            periods: snapshots.periods.clone(),
            compatibility: rows(&model.mean_compatibility()),
            compatibility_by_time: model.compatibility_by_time(),
            out_activity: model.activity().map(|[sending, _]| sending.to_vec()),
            in_activity: model.activity().map(|[_, receiving]| receiving.to_vec()),
            out_activity_by_time,
            in_activity_by_time,
            presence: model.presence().map(Vec::from),
            membership: nested(&model.membership),
        }
    }
}

pub fn rows(matrix: &DMatrix<f64>) -> Vec<Vec<f64>> {
    matrix.row_iter().map(|row| row.iter().copied().collect()).collect()
}

/// A share as results and exports give it. Digits beyond the fifth are noise.
pub fn rounded(share: f32) -> f32 {
    (share * 1e5).round() / 1e5
}
