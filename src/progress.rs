use serde::Serialize;

/// Where a fit stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Progress {
    /// The rounds that have ended. A round is the smallest piece of work that changes the result.
    pub round: u32,
    /// The cost of the result so far, in nats, once there is one. Lower is better.
    pub cost: Option<f64>,
    /// Roughly how much of the work is done, from 0 to 1.
    pub share: f64,
    /// What the fit is doing, in plain words.
    pub doing: String,
    /// Why the fit ended, once it has.
    pub stop: Option<Stop>,
}

/// Why a fit ended by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    /// Further rounds had stopped helping.
    Converged,
    /// It did all the work that its effort allows.
    Effort,
}
