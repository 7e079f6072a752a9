//! What takes too long to compute for every frame, and is asked for once a fit of roles has ended.

use js_sys::{Float32Array, Uint16Array};
use serde::Serialize;
use serde_wasm_bindgen::preserve;
use tsify::Tsify;

use crate::roles::{Busiest, Findings, Model, Partner, Prediction, Survey};
use crate::simulate::Memberships;

/// How many of one actor's missing and surprising links are listed.
const LISTED: usize = 10;

#[derive(Serialize, Tsify)]
pub struct RolesDetails {
    /// The ends of each membership's 90% interval, laid out as the memberships are.
    #[serde(with = "preserve")]
    low: Float32Array,
    #[serde(with = "preserve")]
    high: Float32Array,
    /// Each actor's mean mix over time.
    #[serde(with = "preserve")]
    means: Float32Array,
    /// By snapshot and actor: its place in the survey's space, and the share of its mix that the corners have.
    #[serde(with = "preserve")]
    places: Float32Array,
    /// The same of the true memberships. It is empty if they are not known.
    #[serde(with = "preserve")]
    true_places: Float32Array,
    /// The mean distance from the true memberships.
    error: Option<f64>,
    #[tsify(type = "RolesFindings")]
    findings: Findings,
    survey: Survey,
}

impl RolesDetails {
    pub fn new(model: &Model, truth: Option<Memberships>) -> Self {
        let ([low, high], survey) = (model.intervals().map(|ends| ends[..].into()), Survey::new(model));
        let narrowed = |values: &[f64]| values.iter().map(|&value| value as f32).collect::<Vec<_>>();
        let placed = |mixes: &[f32]| {
            mixes.chunks_exact(model.roles()).flat_map(|mix| survey.space.place(mix)).collect::<Vec<_>>()[..].into()
        };
        let beside = truth.as_ref().and_then(|truth| truth.beside(model));
        Self {
            low,
            high,
            means: narrowed(model.mixes().by_actor().as_slice())[..].into(),
            places: placed(&model.membership),
            true_places: placed(&narrowed(beside.as_deref().unwrap_or_default())),
            error: beside.and(truth).map(|truth| truth.error(model)),
            findings: Findings::new(model),
            survey,
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct ActorDetails {
    actor: usize,
    partners: Vec<Partner>,
    missing_links: Vec<Prediction>,
    surprising_links: Vec<Prediction>,
}

impl ActorDetails {
    pub fn new(model: &Model, actor: usize) -> Self {
        let [missing_links, surprising_links] = model.missing_and_surprising_of(actor, LISTED);
        Self { actor, partners: model.network().partners_of(actor), missing_links, surprising_links }
    }
}

#[derive(Serialize, Tsify)]
pub struct RolesNetwork {
    /// The busiest first. The ends of links and ties are positions in these.
    actors: Vec<usize>,
    /// Source and target of each link, snapshot after snapshot.
    #[serde(with = "preserve")]
    links: Uint16Array,
    /// The number of links in each snapshot.
    counts: Vec<usize>,
    ties: Vec<[u16; 2]>,
}

impl RolesNetwork {
    pub fn new(model: &Model, most: u16) -> Self {
        let Busiest { actors, links, ties } = Busiest::new(model, most);
        Self { actors, counts: links.iter().map(Vec::len).collect(), links: links.concat().as_flattened().into(), ties }
    }
}
