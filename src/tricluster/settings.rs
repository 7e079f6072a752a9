//! What a user chooses about a fit.

use serde::{Deserialize, Serialize};

use crate::Effort;

/// A cost function for grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Criterion {
    /// The published criterion, which takes events to be independent.
    Modl,
    /// Allows for bursts, pair affinity and varying node activity.
    Robust,
}

/// Which criterion a fit uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum CriterionChoice {
    /// MODL if the events are as independent as it assumes, and robust otherwise.
    #[default]
    Auto,
    /// The published criterion, which counts each event as independent evidence.
    Modl,
    /// Allows for bursts, favourite partners, and nodes that join and leave.
    Robust,
}

impl CriterionChoice {
    /// The criterion, unless the events decide it.
    pub fn to_criterion(self) -> Option<Criterion> {
        match self {
            Self::Auto => None,
            Self::Modl => Some(Criterion::Modl),
            Self::Robust => Some(Criterion::Robust),
        }
    }
}

/// The criterion, and how its minimum is searched for. Neither criterion has a parameter to set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "GroupsSettings"))]
#[serde(default)]
pub struct Settings {
    pub seed: u32,
    pub effort: Effort,
    /// The number of earlier searches that this one continues. Each has its own random streams.
    pub continued: u32,
    pub criterion: CriterionChoice,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 1, effort: Effort::default(), continued: 0, criterion: CriterionChoice::default() }
    }
}

impl Settings {
    /// These settings, for a search that continues one with the `earlier` settings. `auto` keeps its criterion.
    pub fn continue_from(self, earlier: Self) -> Self {
        let criterion = if self.criterion == CriterionChoice::Auto { earlier.criterion } else { self.criterion };
        Self { continued: earlier.continued.saturating_add(1), criterion, ..self }
    }

    /// The number of independent starts. They can run in any order; [`super::Solution::select_best`] combines them.
    pub fn start_count(&self) -> u32 {
        if self.effort == Effort::Thorough { 4 } else { 1 }
    }
}
