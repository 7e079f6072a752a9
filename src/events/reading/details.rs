//! Reads what is known of the nodes: from a second table, and from the columns of a trip file that describe its ends.

use std::collections::HashMap;

use super::head::Head;
use super::sheets::Sheet;
use super::words::Words;
use crate::events::cells::numbers::number;
use crate::events::formats::{Part, Row, cell};
use crate::events::{Details, Join};
use crate::{Error, Result};

/// The most names that each list of mismatches gives.
const LISTED: usize = 10;
/// The most nodes × columns. A column has a place for every node, however few of them the table lists.
const MAX_DETAILS: usize = 50_000_000;

/// The usual name of a column with a special meaning.
fn meaning(words: &Words) -> Option<&'static str> {
    let known = [
        ("latitude", &["lat", "latitude"][..]),
        ("longitude", &["lon", "lng", "long", "longitude"]),
        ("label", &["label", "name"]),
    ];
    known.into_iter().find(|(_, names)| words.has(names)).map(|(meaning, _)| meaning)
}

/// The labels and coordinates beside each end of a trip.
#[derive(Default)]
pub struct TripDetails {
    /// The end, the meaning and the column, for the table being read.
    columns: Vec<(usize, &'static str, usize)>,
    values: HashMap<(Vec<u8>, &'static str), Vec<u8>>,
}

impl TripDetails {
    pub fn begin(&mut self, Sheet { head, layout, .. }: &Sheet) {
        let describes = |(end, column): (usize, usize)| {
            let (words, own) = (&head.words[column], &head.words[layout.ends[end]]);
            let meaning = meaning(words).filter(|_| words.mentions_end(end) && column != layout.ends[end])?;
            // "start station name" labels "start station id", but "sender place name" does not label "sender".
            let (ours, theirs) = (own.apart_from_end(), words.apart_from_end());
            (meaning != "label" || theirs.iter().filter(|word| !ours.contains(word)).count() == 1)
                .then_some((end, meaning, column))
        };
        self.columns = (0..2)
            .flat_map(|end| (0..head.header.len()).map(move |column| (end, column)))
            .filter_map(describes)
            .collect();
    }

    #[inline]
    pub fn note(&mut self, row: &Row, ends: [&[u8]; 2]) {
        for &(end, meaning, column) in self.columns.iter().filter(|(.., column)| !cell(row, *column).is_empty()) {
            self.values.entry((ends[end].into(), meaning)).or_insert_with(|| cell(row, column).into());
        }
    }
}

impl Details {
    pub(super) fn read(names: &[String], trips: TripDetails, tables: &[(Part, Head)]) -> Result<Self> {
        let (mut details, mut described) = (Self::default(), vec![false; names.len()]);
        let nodes = |id: &[u8]| {
            names.partition_point(|name| name.as_bytes() < id)..names.partition_point(|name| name.as_bytes() <= id)
        };
        for ((id, meaning), value) in &trips.values {
            nodes(id).for_each(|node| details.set(meaning, node, names.len(), value));
        }
        let mut join = Join::default();
        for (part, head) in tables {
            let columns = details.columns.len() + head.header.len() - 1;
            if columns.saturating_mul(names.len()) > MAX_DETAILS {
                return Err(Error::TooLarge(format!(
                    "{} nodes × {columns} columns of details is more than {} million, which is the limit. \
                     Keep fewer columns in “{}”.",
                    names.len(),
                    MAX_DETAILS / 1_000_000,
                    part.name
                )));
            }
            let matches = |column: &usize| {
                (head.cells(*column).filter(|id| !nodes(id).is_empty()).count(), std::cmp::Reverse(*column))
            };
            let id = (0..head.header.len()).max_by_key(matches).unwrap_or(0);
            let mut titles: Vec<&str> = Vec::new();
            for (column, words) in head.words.iter().enumerate() {
                let special = meaning(words)
                    .filter(|meaning| column != id && words.apart_from_end().len() <= 2 && !titles.contains(meaning));
                titles.push(special.unwrap_or(&head.header[column]));
            }

            part.with_table(|table| {
                head.skip_in(table)?;
                while let Some(row) = table.next()? {
                    if nodes(cell(row, id)).is_empty() {
                        join.unused += 1;
                        join.unused_ids
                            .extend((join.unused <= LISTED).then(|| String::from_utf8_lossy(cell(row, id)).into()));
                    }
                    for node in nodes(cell(row, id)) {
                        described[node] = true;
                        let others = titles.iter().enumerate().filter(|(column, _)| *column != id);
                        others.for_each(|(column, title)| details.set(title, node, names.len(), cell(row, column)));
                    }
                }
                Ok(())
            })?;
        }
        let missing = names.iter().zip(described).filter(|(_, described)| !described).map(|(name, _)| name);
        (join.missing, join.missing_ids) = (missing.clone().count(), missing.take(LISTED).cloned().collect());
        details.join = (!tables.is_empty()).then_some(Join { matched: names.len() - join.missing, ..join });
        Ok(details)
    }

    fn set(&mut self, column: &str, node: usize, nodes: usize, value: &[u8]) {
        let value = match column {
            "latitude" | "longitude" => {
                number(value).filter(|degrees| degrees.abs() <= 180.0).map(|degrees| degrees.to_string())
            }
            _ => (!value.is_empty()).then(|| String::from_utf8_lossy(value).into()),
        };
        if value.is_some() {
            self.columns.entry(column.into()).or_insert_with(|| vec![None; nodes])[node] = value;
        }
    }
}
