//! What the figures and the findings ask of a fitted model.

pub mod mixes;
pub mod partners;
pub mod slots;
pub mod space;
pub mod survey;
