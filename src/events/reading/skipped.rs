//! The rows that were left out, and why.

use std::collections::BTreeMap;

use csv::ByteRecord;

use crate::events::formats::Row;

/// The most rows that are kept for download, and the bytes after which no more are. All are counted.
const KEPT: u32 = 100_000;
const KEPT_BYTES: usize = 50 << 20;
/// The most line numbers that a summary gives for each reason.
const LISTED: usize = 10;

/// The rows that were left out, and why.
#[derive(Default)]
pub struct Skipped {
    pub rows: u32,
    /// For each reason: the number of rows, and the first of their lines.
    pub reasons: BTreeMap<&'static str, (u32, Vec<u32>)>,
    kept: Vec<ByteRecord>,
    kept_bytes: usize,
}

impl Skipped {
    pub(super) fn note(&mut self, reason: &'static str, file: &str, row: &Row) {
        let (rows, lines) = self.reasons.entry(reason).or_default();
        (*rows, self.rows) = (*rows + 1, self.rows + 1);
        lines.extend((lines.len() < LISTED).then_some(row.line));
        if self.rows <= KEPT && self.kept_bytes < KEPT_BYTES {
            self.kept_bytes += row.iter().map(|cell| cell.len() + 8).sum::<usize>();
            self.kept.push(
                [file.as_bytes(), row.line.to_string().as_bytes(), reason.as_bytes()]
                    .into_iter()
                    .chain(row.iter())
                    .collect(),
            );
        }
    }

    /// How many of the rows [`Skipped::to_csv`] gives.
    pub fn kept(&self) -> usize {
        self.kept.len()
    }

    /// The rows as CSV, each after its file, line and reason.
    pub fn to_csv(&self, header: &[String]) -> String {
        let header: ByteRecord =
            ["file", "line", "reason"].into_iter().chain(header.iter().map(String::as_str)).collect();
        crate::to_csv([&header].into_iter().chain(&self.kept))
    }
}
