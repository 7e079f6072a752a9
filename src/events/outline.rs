//! What is known of some events without the events themselves.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Clock, Columns, Details, Direction, Events, Reading, Summary};
use crate::{Error, Result};

/// What is known of some events without the events themselves. A saved result can be explored with this alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// The nodes' ids, sorted, and for each column of details a value for each.
    pub names: Vec<String>,
    pub details: BTreeMap<String, Vec<Option<String>>>,
    pub columns: Columns,
    pub clock: Clock,
    pub direction: Direction,
    /// The times of the first event and of the last, and the events in equal stretches between them.
    pub span: [f64; 2],
    pub volume: Vec<u32>,
    /// The nodes that send, and those that receive.
    pub ends: [usize; 2],
}

impl Outline {
    /// A reading with its nodes and its clock, and no event.
    pub fn reading(self) -> Result<Reading> {
        let Self { names, details, columns, clock, direction, span, volume, ends: [sources, targets] } = self;
        let sound = names.is_sorted_by(|a, b| a < b)
            && details.values().all(|column| column.len() == names.len())
            && span.is_sorted()
            && (1..=1000).contains(&volume.len());
        if !sound {
            return Err(Error::Unreadable("the saved outline of its events is damaged".into()));
        }
        let [first, last] = span.map(|time| (clock != Clock::None).then(|| clock.show(time)));
        let summary = Summary {
            events: volume.iter().fold(0, |sum, &events| events.saturating_add(sum)),
            nodes: names.len(),
            details: details.keys().cloned().collect(),
            columns,
            sources,
            targets,
            first,
            last,
            clock,
            direction,
            ..Summary::default()
        };
        let events = Events {
            degrees: [vec![0; names.len()], vec![0; names.len()]],
            names: names.into(),
            times: span.into(),
            starts: vec![0; 3],
            pairs: Vec::new(),
            contacts: Vec::new(),
            weights: None,
            self_links: 0,
            total: 0,
            clock,
            direction,
        };
        Ok(Reading { events, summary, details: Details { columns: details, join: None }, skipped: Default::default() })
    }
}
