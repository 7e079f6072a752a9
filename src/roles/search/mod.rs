//! Finds the best candidate.
//!
//! The `selection` runs a `multi_start` for each number of roles. Its `starts` are compared, and the best is perturbed by
//! `restarts`. Roles that are swapped between snapshots are put right by `align`, `realign` and `repair`, in rising cost.

pub mod align;
mod multi_start;
mod realign;
mod repair;
mod restarts;
pub mod selection;
pub mod spectral;
mod starts;
