//! Arithmetic that gives the same bits on every platform.

mod digamma;
mod factorial;
pub mod lanes;
pub mod random;
pub mod spectral;

pub use digamma::digamma;
pub use factorial::LnFactorials;
pub(crate) use factorial::with_ln_factorials;
