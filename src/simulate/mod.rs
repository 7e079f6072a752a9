//! The generative models: events with a known answer.
//!
//! [`Planted`] and [`Bursty`] draw groups and turning points, and [`Drifting`] and [`Genes`] draw mixes of roles.
//! [`Blocks`], [`MixPrior`], [`Newcomer`] and [`Worked`] are the lessons' small examples.
//!
//! ```
//! use blocktide::simulate::Planted;
//! use blocktide::tricluster::{Model, Settings};
//!
//! let drawn = Planted { noise: 0.5, seed: 7, ..Planted::default() }.draw()?;
//! let recovery = drawn.truth.recovery(&Model::fit(drawn.events()?, Settings::default())?);
//! assert_eq!((recovery.sources.ari, recovery.cuts_found), (1.0, 3));
//! # Ok::<(), blocktide::Error>(())
//! ```

mod blocks;
mod bursty;
mod drifting;
mod genes;
mod memberships;
mod mixing;
mod partitions;
mod planted;
mod worked;

use std::fmt::Write;

pub use blocks::{Blocks, DrawnBlocks, shuffled};
pub use bursty::Bursty;
pub use drifting::Drifting;
pub use genes::Genes;
pub use memberships::Memberships;
pub use mixing::{Acquaintances, Crowd, MixPrior, Newcomer};
pub use partitions::{Partitions, Recovery};
pub use planted::Planted;
use serde::{Deserialize, Serialize};
pub use worked::Worked;

use crate::events::{Clock, Direction, Events, EventsBuilder};
use crate::memory::MemoryEstimate;
use crate::{Error, Result};

/// The most events that a simulator draws.
const MAX_DRAWN: usize = 50_000_000;

/// Any of the simulators that give a table of events.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Subcommand))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(tag = "model", rename_all = "lowercase")]
pub enum Simulator {
    /// Fixed groups whose pattern changes at a few turning points.
    Planted(Planted),
    /// Fixed groups whose events come in bursts, between favourite partners, from nodes that join and leave.
    Bursty(Bursty),
    /// Snapshots of actors whose mix of roles drifts.
    Drifting(Drifting),
    /// Genes that regulate each other through five stages of a cell cycle.
    Genes(Genes),
}

impl Simulator {
    /// The events as CSV, and the truth as JSON.
    pub fn files(&self) -> Result<[String; 2]> {
        match self {
            Self::Planted(planted) => planted.draw().map(|drawn| drawn.files()),
            Self::Bursty(bursty) => bursty.draw().map(|drawn| drawn.files()),
            Self::Genes(genes) => Ok(genes.draw().files()),
            Self::Drifting(drifting) => drifting.draw().map(|drawn| drawn.files()),
        }
    }
}

/// Drawn events, and the truth behind them.
pub struct Simulation<Truth> {
    pub names: Vec<String>,
    /// Source, target and time.
    pub rows: Vec<(u32, u32, f64)>,
    pub truth: Truth,
}

impl<Truth: Serialize> Simulation<Truth> {
    /// The events, as directed ones.
    pub fn events(&self) -> Result<Events> {
        self.events_as(Direction::Directed)
    }

    pub fn events_as(&self, direction: Direction) -> Result<Events> {
        let mut builder = EventsBuilder::new(direction);
        for &(source, target, time) in &self.rows {
            builder.add(&self.names[source as usize], &self.names[target as usize], time, 1)?;
        }
        builder.finish(Clock::Number)
    }

    /// The events as CSV, and the truth as JSON.
    pub fn files(&self) -> [String; 2] {
        let mut csv = String::from("source,target,time\n");
        for &(source, target, time) in &self.rows {
            let (source, target) = (&self.names[source as usize], &self.names[target as usize]);
            writeln!(csv, "{source},{target},{time}").expect("a string takes any text");
        }
        [csv, crate::to_json(&self.truth)]
    }
}

/// Names that sort as their numbers do.
fn numbered(prefix: &str, count: usize) -> Vec<String> {
    let digits = count.to_string().len();
    (1..=count).map(|number| format!("{prefix}{number:0digits$}")).collect()
}

/// Of drawing this many events and true shares, and writing them as text.
fn estimate_memory(events: f64, shares: f64) -> MemoryEstimate {
    MemoryEstimate { bytes: 80.0 * events + 100.0 * shares, job: "This simulation", suggestion: "Draw fewer events" }
}

fn require(holds: bool, rule: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Setting(format!("The simulator needs {rule}."))) }
}
