//! One candidate fit, and the iteration that improves it.
//!
//! A `likelihood` (`dense`, or `sparse` with `hubs`), a prior (`normal`, `dirichlet`, `single`) and a `compatibility`
//! combine in a `state`, whose iteration is one `scoring` step and one update of each part.

pub mod actor_tensor;
pub mod compatibility;
mod dense;
pub mod dirichlet;
pub mod hubs;
pub mod kalman;
pub mod likelihood;
pub mod normal;
pub mod scoring;
pub mod single;
pub mod sparse;
pub mod state;
#[cfg(test)]
mod tests;
pub mod whitening;
