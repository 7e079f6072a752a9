//! The first rows of a table: where its header is, if it has one, and a sample of what follows.

use std::collections::HashSet;

use super::ReadOptions;
use super::words::Words;
use crate::events::cells::times::Notation;
use crate::events::formats::{Part, Row, Table, cell};
use crate::{Error, Result};

const SAMPLE: usize = 300;
/// The most rows of titles and comments above a header.
const PREAMBLE: usize = 60;

pub struct Head {
    /// A name for each column. They are all different, and none is empty.
    pub header: Vec<String>,
    /// The header as it is written.
    pub written: Vec<String>,
    pub words: Vec<Words>,
    pub has_header: bool,
    pub blank_corner: bool,
    pub rows: Vec<Row>,
    pub separator: u8,
    /// The rows that come before the data.
    before: usize,
}

fn is_comment(row: &Row) -> bool {
    matches!(cell(row, 0), [b'#' | b'%', ..] | [b'/', b'/', ..])
}

fn texts(row: &Row) -> Vec<String> {
    (0..row.len()).map(|column| String::from_utf8_lossy(cell(row, column)).into()).collect()
}

fn names_both_ends(words: &[Words]) -> bool {
    let columns =
        |end: usize| (0..words.len()).filter(move |&column| words[column].as_end(end).is_some_and(|score| score > 3));
    columns(0).any(|source| columns(1).any(|target| target != source))
}

impl Head {
    pub fn read(part: &Part, options: &ReadOptions) -> Result<Self> {
        let (mut rows, separator) = part.with_table(|table| {
            let mut rows = Vec::new();
            while rows.len() < SAMPLE
                && let Some(row) = table.next()?
            {
                rows.push(row.detached());
            }
            Ok((rows, table.separator))
        })?;
        let filled = |row: &Row| (0..row.len()).filter(|&column| !cell(row, column).is_empty()).count();
        let mut widths: Vec<usize> = rows.iter().map(filled).collect();
        widths.sort_unstable();
        let usual = *widths.get(widths.len() * 2 / 3).ok_or(Error::Empty)?;
        if widths[widths.len() - 1] < 2 {
            return Err(Error::OneColumn);
        }

        // The table begins at the first row that is about as full as the rest. A header that says what it is may
        // come just before, as a comment, or soon after, below titles that are as wide.
        let full = |row: &Row| {
            !is_comment(row)
                && filled(row) + usize::from(cell(row, 0).is_empty() && filled(row) > 1)
                    >= (usual * 3 / 4).max(usual.min(3)).max(2)
        };
        let first = rows.iter().take(PREAMBLE).position(full).unwrap_or(0);
        let uncommented = |row: &Row| {
            let mut names = texts(row);
            if is_comment(row) && names[0].len() + usize::from(separator == b' ') > 1 {
                names[0] = names[0].trim_start_matches(['#', '%', ' ']).into();
                names.drain(..usize::from(separator == b' ' && names[0].is_empty()));
            }
            names
        };
        let declares = |&at: &usize| {
            let names = uncommented(&rows[at]);
            let chosen =
                [&options.source, &options.target].map(|name| name.as_ref().is_some_and(|name| names.contains(name)));
            let words: Vec<_> = names.iter().map(|name| Words::of(name)).collect();
            let is_value = |name: &String| {
                Notation::of([name.as_bytes()].into_iter(), false)
                    .is_some_and(|notation| notation != Notation::MonthNames)
            };
            let plausible = 4 * names.iter().filter(|name| is_value(name)).count() <= names.len()
                && (at >= first || names.len() == rows[first].len());
            chosen == [true; 2]
                || plausible
                    && names_both_ends(&words)
                    && (at <= first || words.iter().any(|words| words.as_end(0) > Some(15) || words.has(&["vertex"])))
        };
        let declared =
            [first].into_iter().chain(first.checked_sub(1)).chain(first + 1..rows.len().min(first + 5)).find(declares);
        let at = declared.unwrap_or(first);
        let has_header = declared.is_some() || stands_apart(&rows[at], &rows[at + 1..]);
        let mut written = if has_header { uncommented(&rows[at]) } else { Vec::new() };
        let before = at + usize::from(has_header);
        rows.drain(..before);

        // One cell more in every row is R's row names, or the space between a date and its time.
        if has_header
            && !rows.is_empty()
            && rows.iter().all(|row| row.len() == written.len() + 1 && !cell(row, written.len()).is_empty())
        {
            let clock = (1..=written.len()).find(|&column| separator == b' ' && cell(&rows[0], column).contains(&b':'));
            written.insert(clock.unwrap_or(0), String::new());
        }
        let width = if has_header { written.len() } else { rows.iter().map(Row::len).max().unwrap_or(0) };
        written.resize(width, String::new());
        let mut seen = HashSet::new();
        let unique = |(name, number): (&String, usize)| match name.as_str() {
            "" => format!("column {number}"),
            _ if seen.insert(name.to_lowercase()) => name.clone(),
            _ => format!("{name} (column {number})"),
        };
        Ok(Self {
            header: written.iter().zip(1..).map(unique).collect(),
            words: written.iter().map(|name| Words::of(name)).collect(),
            blank_corner: has_header && written[0].is_empty(),
            written,
            has_header,
            rows,
            separator,
            before,
        })
    }

    pub fn names_both_ends(&self) -> bool {
        names_both_ends(&self.words)
    }

    /// Takes a table that has just been opened to its first row of data.
    pub fn skip_in(&self, table: &mut Table) -> Result<()> {
        (0..self.before).try_for_each(|_| table.next().map(drop))
    }

    pub fn cells(&self, column: usize) -> impl Iterator<Item = &[u8]> + Clone {
        self.rows.iter().map(move |row| cell(row, column))
    }

    /// The column with a name, in any letter case, or with a number from 1.
    pub fn find(&self, wanted: &str) -> Result<usize> {
        let by_name = self.header.iter().position(|name| name.to_lowercase() == wanted.trim().to_lowercase());
        let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < self.header.len());
        by_name
            .or_else(by_number)
            .ok_or_else(|| Error::NoSuchColumn { wanted: wanted.into(), columns: self.header.clone() })
    }
}

/// Whether a first row is a header: it has text above numbers or dates, or names that never come again.
fn stands_apart(first: &Row, rest: &[Row]) -> bool {
    let notation = |rows: &[Row], column| Notation::of(rows.iter().take(20).map(|row| cell(row, column)), false);
    let typed: Vec<usize> = (0..first.len()).filter(|&column| notation(rest, column).is_some()).collect();
    let mut lone: HashSet<&[u8]> = (0..first.len()).map(|column| cell(first, column)).collect();
    for row in rest {
        (0..row.len()).for_each(|column| _ = lone.remove(cell(row, column)));
    }
    let recurs = |column| !lone.contains(cell(first, column));
    let labels_rows = (1..first.len()).all(|column| rest.iter().any(|row| cell(row, 0) == cell(first, column)));
    // A node without a name leaves a row without a label, and a column too.
    let unlabelled = rest.iter().filter(|row| cell(row, 0).is_empty()).count();
    let has_corner = cell(first, 0).is_empty() && (unlabelled == 0 || labels_rows);
    if first.len() > 2
        && (has_corner || labels_rows && !recurs(0))
        && (1..first.len()).all(|column| typed.binary_search(&column).is_ok())
    {
        return true;
    }
    let own = |column: usize| notation(std::slice::from_ref(first), column);
    if (0..first.len()).any(|column| matches!(own(column), Some(Notation::Dates(_) | Notation::Epoch { .. }))) {
        return false;
    }
    let below: Vec<usize> = typed.into_iter().filter(|&column| !cell(first, column).is_empty()).collect();
    match below[..] {
        [] => !(0..first.len()).any(|column| recurs(column) || rest.is_empty() && own(column).is_some()),
        _ => below.iter().any(|&column| own(column).is_none() && !recurs(column)),
    }
}
