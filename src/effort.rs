use serde::{Deserialize, Serialize};

/// How hard a fit tries. It is counted in work and never in seconds, so a seed fixes the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    /// A first look.
    Quick,
    /// Enough for most uses.
    #[default]
    Normal,
    /// More starts, and longer ones.
    Thorough,
}
