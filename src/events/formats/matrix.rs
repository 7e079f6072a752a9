//! Adjacency matrices become lists of links.

use std::collections::HashSet;

use super::{Converter, Part, cell};
use crate::Result;
use crate::events::cells::numbers::number;
use crate::events::reading::head::Head;

impl Head {
    /// Whether the rows and the columns are nodes, with numbers between them.
    pub fn is_matrix(&self) -> bool {
        let (width, numeric) =
            (self.header.len(), |text: &[u8]| matches!(text, b"" | b"NA" | b"-") || number(text).is_some());
        if self.names_both_ends()
            || width < 3
            || !self.rows.iter().all(|row| (1..width).all(|column| numeric(cell(row, column))))
        {
            return false;
        }
        if !self.has_header {
            return self.rows.len() == width
                && width > 4
                && self.rows.iter().all(|row| numeric(cell(row, 0)))
                && self.rows.iter().any(|row| row.iter().any(|text| text == b"0"));
        }
        let labels: HashSet<&[u8]> = self.rows.iter().map(|row| cell(row, 0)).collect();
        let shared = self.header[1..].iter().filter(|name| labels.contains(name.as_bytes())).count();
        labels.len() == self.rows.len() && (2 * shared > labels.len().min(width - 1) || self.blank_corner)
    }
}

/// One row for each cell that is not zero, with `time` in a column if there is one.
pub fn as_list<'a>(part: &Part<'a>, head: &Head, time: Option<&str>) -> Result<Part<'a>> {
    let mut list = Converter::new();
    list.row(["source", "target", "weight"].into_iter().chain(time.map(|_| "time")))?;
    let numbers: Vec<String> = (1..=head.header.len()).map(|number| number.to_string()).collect();
    let targets = if head.has_header { &head.written } else { &numbers };
    part.with_table(|table| {
        head.skip_in(table)?;
        for position in 0.. {
            let Some(row) = table.next()? else { break };
            let source = if head.has_header {
                cell(row, 0)
            } else {
                numbers.get(position).map_or(&b""[..], |name| name.as_bytes())
            };
            for (column, target) in targets.iter().enumerate().skip(head.has_header.into()) {
                if number(cell(row, column)).is_some_and(|value| value > 0.0) {
                    list.row(
                        [source, target.as_bytes(), cell(row, column)].into_iter().chain(time.map(str::as_bytes)),
                    )?;
                }
            }
        }
        Ok(())
    })?;
    list.finish(part.name.clone(), false)
}
