//! Groups, roles and turning points in a table of who contacted whom, and when.
//!
//! ```
//! use blocktide::events::{ReadOptions, Snapshots, Step, read};
//! use blocktide::{roles, tricluster};
//!
//! // Two teams of ten write among themselves. In week 4, five people change teams.
//! let team = |person, week| if person < 5 && week >= 4 { 1 } else { person / 10 };
//! let mut csv = String::from("sender,recipient,week\n");
//! for (week, a, b) in (1..=6).flat_map(|week| (0..400).map(move |pair| (week, pair / 20, pair % 20))) {
//!     if a != b && team(a, week) == team(b, week) {
//!         csv += &format!("p{a},p{b},{week}\n");
//!     }
//! }
//! let events = read(&[("mail.csv", csv.as_bytes())], &[], &ReadOptions::default())?.settled()?;
//!
//! // Groups are fixed, so the five get one of their own.
//! let groups = tricluster::Model::fit(events.clone(), tricluster::Settings::default())?;
//! assert_eq!((groups.shape(), groups.cuts()), ([3, 3, 2], &[4.0][..]));
//!
//! // Roles are not, so the first of the five leaves one for the other.
//! let settings = roles::Settings { roles: roles::RoleCount::Exactly(2), ..Default::default() };
//! let mixes = roles::Fit::new(Snapshots::new(&events, Step::Auto)?, settings)?.finish();
//! let [before, after] = [0, 5].map(|snapshot| mixes.shares(snapshot, 0)[0]);
//! assert!((after - before).abs() > 0.9);
//! # Ok::<(), blocktide::Error>(())
//! ```
//!
//! | to | see |
//! | --- | --- |
//! | read a table, or give events one by one | [`events::read`], [`events::EventsBuilder`] |
//! | find fixed groups, and when their pattern changes | [`tricluster`] |
//! | find each actor's changing mix of roles | [`roles`] |
//! | write a result as JSON, and read it back | [`to_json`], [`Saved`] |
//! | write tables, or a network for Gephi | [`export`] |
//! | compare runs, or check a fit | [`compare`] |
//! | draw events with a known answer | [`simulate`] |
//!
//! A fit is a value with a `step()`, so the caller can show progress and stop early. A seed fixes its result on every
//! platform. The feature `cli`, which is on by default, builds the command line, and a library can go without it.

mod accumulator;
pub mod compare;
mod effort;
mod error;
pub mod events;
pub mod export;
mod jagged;
mod math;
mod memory;
mod progress;
pub mod roles;
mod saved;
pub mod simulate;
mod spreadsheet;
pub mod tricluster;
#[cfg(feature = "wasm")]
mod wasm;

pub use effort::Effort;
pub use error::{Error, Question, Result};
pub use progress::{Progress, Stop};
pub use saved::Saved;
pub use spreadsheet::to_csv;

/// The version of the result JSON.
pub const FORMAT: u32 = 1;

/// A result as every interface writes it, so that the same result is the same text.
pub fn to_json(result: &impl serde::Serialize) -> String {
    serde_json::to_string(result).expect("results have only text as keys")
}
