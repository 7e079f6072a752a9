//! Triclustering: fixed groups of sources and of targets, and the intervals in which their pattern holds.
//!
//! ```
//! use blocktide::simulate::Planted;
//! use blocktide::tricluster::{Axis, Model, Settings};
//!
//! let events = Planted::default().draw()?.events()?;
//! let model = Model::fit(events, Settings::default())?;
//! assert_eq!(model.shape(), [4, 4, 4]);
//! println!("{} is a group, and things change at {:?}", model.cluster_name(Axis::Source, 0), model.cuts());
//! # Ok::<(), blocktide::Error>(())
//! ```
//!
//! [`Model::fit`] has three parts, which a caller can also run itself. A [`Problem`] prepares the events and gives the
//! cost of any [`Grid`] under either [`Criterion`]. A [`Search`] looks for the cheapest grid. A [`Model`] answers
//! questions about it, and a [`Report`] is its JSON.

mod config;
mod grid;
mod independence;
mod indexed;
mod kernel;
mod merges;
mod model;
mod modl;
mod objective;
mod problem;
mod profiles;
mod robust;
mod search;
mod settings;
mod state;
mod tensor;
#[cfg(test)]
mod tests;

pub use grid::{Axis, Grid, GridKind, Partition};
pub use independence::Dependence;
pub use merges::Merge;
pub use model::assign::{Assigned, Assignments};
pub use model::findings::{Change, Contrast, Findings, Tie};
pub use model::information::{Information, Slice};
pub use model::report::{ClusterDetails, Report};
pub use model::simplify::{Detail, HierarchyLevel};
pub use model::{Member, Model};
pub use modl::CostTerms;
pub use problem::Problem;
pub use robust::RobustStatistics;
pub use search::{Search, Solution};
pub use settings::{Criterion, CriterionChoice, Settings};
pub use tensor::ContingencyTensor;
