//! What was read, and what in it deserves a second look.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Columns;
use crate::Question;
use crate::events::{Clock, DateOrder, Direction, Events, Fold, Join, Time};

/// What was read, and what in it deserves a second look.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(missing_as_null, hashmap_as_object))]
pub struct Summary {
    pub columns: Columns,
    /// The names of all the first table's columns, and its first rows.
    pub header: Vec<String>,
    pub preview: Vec<Vec<String>>,
    /// The tables that were read as events, and the sheets and zipped files that were not used.
    pub tables: Vec<String>,
    pub ignored: Vec<String>,
    /// Rows read: those kept, and those skipped.
    pub rows: u32,
    pub kept: u32,
    pub events: u32,
    /// The number of rows that were left out, by reason, and the first of their lines.
    pub skipped: BTreeMap<String, u32>,
    pub skipped_lines: BTreeMap<String, Vec<u32>>,
    /// How many of them can be downloaded.
    pub skipped_kept: usize,
    pub sources: usize,
    pub targets: usize,
    pub nodes: usize,
    pub first: Option<Time>,
    pub last: Option<Time>,
    pub clock: Clock,
    pub direction: Direction,
    /// Given where it matters: the day and the month are both numbers.
    pub date_order: Option<DateOrder>,
    /// The mark at which cells with several targets were split.
    pub split: Option<String>,
    /// Rows with the source, target and time of an earlier one. It is zero when there is no time, or it is folded,
    /// or each row has an id of its own.
    pub repeats: u32,
    pub self_links: u32,
    pub strays: Option<Strays>,
    /// The fold that would show a rhythm much stronger than any change over the calendar.
    pub rhythm: Option<Fold>,
    /// The names of the columns of node details.
    pub details: Vec<String>,
    pub join: Option<Join>,
    /// What has to be answered before a model can be fitted.
    pub question: Option<Question>,
}

/// A glimpse of a table from which no events could be read, for choosing other columns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Sample {
    pub columns: Columns,
    pub header: Vec<String>,
    pub preview: Vec<Vec<String>>,
}

/// A few events far from the rest in time, and the range that leaves them out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Strays {
    pub events: u32,
    pub from: String,
    pub until: String,
}

impl Events {
    /// The outer twentieth of the events at either end, where a gap longer than all the rest parts them from it.
    pub fn strays(&self) -> Option<Strays> {
        let (times, outer) = (self.times(), self.contacts().len() / 20);
        let moment = |contact: usize| self.starts.partition_point(|&start| start as usize <= contact) - 1;
        let (low, high) = (moment(outer), moment(self.contacts().len() - 1 - outer));
        let is_gap = |&moment: &usize| times[moment] - times[moment - 1] > times[high] - times[low];
        let (from, to) =
            ((1..=low).rfind(is_gap).unwrap_or(0), (high + 1..times.len()).find(is_gap).unwrap_or(times.len()));
        let events = self.total() - self.during(from..to).iter().map(|contact| contact.count).sum::<u32>();
        let [from, until] = [from, to - 1].map(|moment| self.clock().show(times[moment]).to_string());
        (events > 0 && high > low && !self.clock().is_circular()).then_some(Strays { events, from, until })
    }
}
