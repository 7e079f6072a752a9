//! What the user can say about how a table is read.

use serde::{Deserialize, Serialize};

use crate::events::{DateOrder, Direction, Fold, Unit};

/// How to read a table. What is left out is guessed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct ReadOptions {
    /// A column's name in any letter case, or its number from 1. So are `target`, `time`, `count` and `weight`.
    pub source: Option<String>,
    pub target: Option<String>,
    /// The empty name means that there is no time. "Date+Time" joins two columns.
    pub time: Option<String>,
    /// The empty name means that there is no count.
    pub count: Option<String>,
    /// The column of real amounts, in any unit. A row whose weight is zero is no link. It is never guessed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<String>,
    pub direction: Option<Direction>,
    pub fold: Option<Fold>,
    /// Makes plain numbers times of day.
    pub unit: Option<Unit>,
    pub date_order: Option<DateOrder>,
    /// The range of time to keep, with both of its ends.
    pub from: Option<String>,
    pub until: Option<String>,
    /// The mark between several targets in one cell. The empty text means that cells are not split.
    pub split: Option<String>,
    /// Count rows with the same source, target and time once.
    pub distinct: bool,
    pub drop_self_links: bool,
    /// Leave out the nodes with fewer events than this.
    pub min_events: u32,
}

impl ReadOptions {
    /// The options under which more events of the same kind mean what the first ones did.
    pub fn for_later_events(&self, direction: Direction) -> Self {
        Self { direction: Some(direction), from: None, until: None, min_events: 0, ..self.clone() }
    }
}
