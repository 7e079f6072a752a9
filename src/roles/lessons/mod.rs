//! The plain block model on one small network, as the lessons show it.

pub mod ascent;
pub mod graph;
