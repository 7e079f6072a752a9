//! What the page draws of a fit of roles.

use js_sys::{Float32Array, Uint8Array, Uint32Array};
use serde::Serialize;
use serde_wasm_bindgen::preserve;
use tsify::Tsify;

use crate::events::{Period, Step};
use crate::roles::{self, Checks, Kind, Link, Role, Slots, Swept};

/// How many of its strongest members a role is known by.
const MEMBERS: usize = 3;

#[derive(Serialize, Tsify)]
pub struct RolesFrame {
    /// The model that was fitted: never `auto`.
    #[tsify(type = "RolesKind")]
    model: Kind,
    /// Under the robust model, each actor's first and last snapshot with a link.
    presence: Option<Vec<[usize; 2]>>,
    roles: usize,
    step: Step,
    periods: Vec<Period>,
    link: Link,
    /// By snapshot, then actor, then role. The actors are the overview's names.
    #[serde(with = "preserve")]
    membership: Float32Array,
    /// Each actor's links, over all snapshots.
    #[serde(with = "preserve")]
    degrees: Uint32Array,
    /// Each snapshot's links.
    links: Vec<usize>,
    /// From each role to each: a probability, or with the other links a rate.
    compatibility: Vec<Vec<f64>>,
    persistence: f64,
    bic: f64,
    sweep: Vec<Swept>,
    descriptions: Vec<Role>,
    /// Each role's strongest members, and the number of its colour.
    members: Vec<Vec<usize>>,
    slots: Vec<usize>,
    /// Each actor's, over all snapshots.
    #[serde(with = "preserve")]
    main_roles: Uint8Array,
    checks: Checks,
    /// For each snapshot, if it varies.
    compatibility_by_time: Option<Vec<Vec<Vec<f64>>>>,
}

impl RolesFrame {
    pub fn new(model: &roles::Model, slots: &mut Slots, ended: bool) -> Self {
        let (network, means) = (model.network(), model.mixes().by_actor());
        let descriptions = model.describe();
        Self {
            model: model.parts().kind,
            presence: model.presence().map(Vec::from),
            roles: model.roles(),
            step: network.snapshots.step,
            periods: network.periods().to_vec(),
            link: model.parts().link,
            membership: model.membership[..].into(),
            degrees: network.degrees()[..].into(),
            links: network.link_counts().to_vec(),
            compatibility: roles::rows(&model.mean_compatibility()),
            persistence: model.persistence(),
            bic: model.bic(),
            sweep: model.sweep.clone(),
            main_roles: roles::main_roles(&means, &roles::active_roles(&descriptions))[..].into(),
            descriptions,
            members: roles::strongest_members(&means, MEMBERS),
            slots: slots.assign(&means, ended),
            checks: model.checks,
            compatibility_by_time: model.compatibility_by_time(),
        }
    }
}
