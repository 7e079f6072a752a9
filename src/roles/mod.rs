//! Mixed-membership blockmodels: each actor's changing mix of roles, and how the roles relate.
//!
//! A `fit` runs the `search`, whose candidates are states of one `engine`, or it runs the `robust` model.
//! The result becomes a `model`, which `explore` prepares for the figures.
//!
//! ```
//! use blocktide::events::{Snapshots, Step};
//! use blocktide::roles::{Fit, Settings};
//! use blocktide::simulate::Drifting;
//!
//! let events = Drifting::default().draw()?.events()?;
//! let model = Fit::new(Snapshots::new(&events, Step::Auto)?, Settings::default())?.finish();
//! assert_eq!(model.roles(), 3);
//! # Ok::<(), blocktide::Error>(())
//! ```

mod engine;
mod explore;
mod fit;
mod lessons;
mod memory;
mod model;
mod network;
mod robust;
mod search;
mod settings;

pub use explore::mixes::{Mixes, main_roles, strongest_members};
pub use explore::partners::{Busiest, Partner};
pub use explore::slots::Slots;
pub use explore::space::Space;
pub use explore::survey::Survey;
pub use fit::Fit;
pub use lessons::ascent::HalfStep;
pub use lessons::graph::{Graph, GraphFit, Grouping};
pub use model::annealing::LogLikelihood;
pub use model::changes::Change;
pub use model::description::{Role, active_roles};
pub use model::held_out::HeldOut;
pub use model::prediction::Prediction;
pub use model::predictor::Predictor;
pub(crate) use model::replicate::leading;
pub(crate) use model::report::rounded;
pub use model::report::{Findings, Report, rows};
pub use model::{Checks, Model};
pub use network::Network;
pub(crate) use search::align::best_match;
pub use search::selection::Swept;
pub use settings::{Hubs, Kind, Link, MAX_MEMBERSHIPS, MAX_ROLES, ModelSpec, RoleCount, Settings};
