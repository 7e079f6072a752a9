//! What the user chooses, and the parts of the engine that each choice combines.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Effort;
use crate::events::Step;

pub const MAX_ROLES: usize = 24;
/// The most actors × snapshots × roles, which keeps a fit within a browser's memory.
pub const MAX_MEMBERSHIPS: usize = 5_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "RolesKind"))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Persistent if the links are as independent as it assumes, and robust otherwise.
    #[default]
    Auto,
    /// Allows for counts, weights, favourite partners and changing activity. A mix changes only where a test says so.
    Robust,
    /// The plain block model: one role an actor, each snapshot alone.
    Sbm,
    /// Mixed membership with a Dirichlet prior, each snapshot alone.
    Mmsb,
    /// Mixed membership with a logistic-normal prior, each snapshot alone.
    Lnmmsb,
    /// The dynamic model of Fu, Song and Xing: the prior's mean takes a random walk.
    Dmmsb,
    /// As dmmsb, and actors keep their character from one snapshot to the next.
    Persistent,
}

impl Kind {
    /// Whether each snapshot is fitted alone.
    pub fn is_static(self) -> bool {
        matches!(self, Self::Sbm | Self::Mmsb | Self::Lnmmsb)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Hubs {
    /// Whichever has the better evidence for the persistent model, and no for the others.
    #[default]
    Auto,
    Yes,
    No,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(type = "\"auto\" | number"))]
#[serde(rename_all = "lowercase", expecting = "expected a whole number or `auto`")]
pub enum RoleCount {
    /// The number with the best BIC.
    #[default]
    Auto,
    #[serde(untagged)]
    Exactly(usize),
}

impl FromStr for RoleCount {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "auto" {
            Ok(Self::Auto)
        } else {
            text.parse().map(Self::Exactly).or(Err("use auto or a whole number"))
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "RolesSettings"))]
#[serde(default)]
pub struct Settings {
    pub seed: u32,
    pub effort: Effort,
    pub roles: RoleCount,
    pub step: Step,
    #[cfg_attr(feature = "wasm", tsify(type = "RolesKind"))]
    pub model: Kind,
    pub hubs: Hubs,
    /// Whether the compatibility matrix changes over time, in the dynamic models.
    pub evolving: bool,
    /// Fit again with a tenth of the links hidden, and report how well they are found.
    pub held_out: bool,
    /// Estimate the log-likelihood by annealed importance sampling.
    pub log_likelihood: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let (effort, roles, step, model, hubs) = Default::default();
        Self { seed: 1, effort, roles, step, model, hubs, evolving: false, held_out: false, log_likelihood: false }
    }
}

impl Settings {
    /// Whether an option is set that the robust model does not have.
    pub fn excludes_robust(&self) -> bool {
        self.hubs != Hubs::Auto || self.evolving || self.log_likelihood
    }
}

/// How two actors' memberships give the chance of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Link {
    /// π_iᵀ B π_j. It visits every pair.
    Probability,
    /// 1 − exp(−π_iᵀ Λ π_j). Its work follows the links.
    Rate,
    /// 1 − exp(−a_i b_j π_iᵀ Λ π_j), with a sending and a receiving activity for each actor.
    Hubs,
}

impl Link {
    /// The chance of a link, from π_iᵀ B π_j or from λ.
    pub fn chance(self, value: f64) -> f64 {
        if self == Self::Probability { value } else { -libm::expm1(-value) }
    }
}

/// One combination of the engine's parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ModelSpec {
    pub roles: usize,
    pub kind: Kind,
    pub link: Link,
    pub evolving: bool,
}
