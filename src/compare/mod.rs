//! Holds a result against something else: [`Overlap`] against another run or a node attribute, and [`Check`] against
//! data simulated from its own model.

mod check;
mod overlap;
mod statistics;

pub use check::{Check, Checked, Compared, DRAWS, MOST_EVENTS, Replicator, Verdict};
pub use overlap::{Move, Overlap, matched_by_id};
pub use statistics::Statistic;
