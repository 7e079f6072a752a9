//! Sorts the parts of the input into tables of events and tables of node details, and settles how to read them.

use std::collections::HashSet;

use super::columns::Layout;
use super::head::Head;
use super::{ReadOptions, Sample};
use crate::events::Direction;
use crate::events::cells::dates::{DateOrder, Detail, date, order_of};
use crate::events::cells::times::{Notation, TimeReader};
use crate::events::cells::timesets;
use crate::events::formats::{Input, Part, Row, as_list, cell};
use crate::{Error, Question, Result};

/// A table of events.
pub struct Sheet<'a> {
    pub part: Part<'a>,
    pub head: Head,
    pub layout: Layout,
}

pub struct Sheets<'a> {
    pub events: Vec<Sheet<'a>>,
    pub details: Vec<(Part<'a>, Head)>,
    /// The sheets and zipped files that hold neither.
    pub ignored: Vec<String>,
}

impl<'a> Sheets<'a> {
    pub fn open(inputs: &'a [impl Input], details: &'a [impl Input], options: &ReadOptions) -> Result<Self> {
        let mut sheets = Self { events: vec![], details: vec![], ignored: vec![] };
        let (mut lists, mut matrices, mut failure) = (Vec::new(), Vec::new(), Error::Empty);
        let parts = inputs.iter().map(|input| Part::all_of(input)).collect::<Result<Vec<_>>>()?.concat();
        for part in parts.iter().cloned() {
            match Head::read(&part, options) {
                Ok(head) if head.is_matrix() => matrices.push((part, head)),
                Ok(head)
                    if parts.len() > 1
                        && !head.names_both_ends()
                        && head.words[0].is(&["id", "vertex", "node", "name"]) =>
                {
                    sheets.details.push((part, head))
                }
                Ok(head) => lists.push((part, head)),
                Err(error) if part.bundled => {
                    sheets.ignored.push(part.name);
                    failure = error;
                }
                Err(error) => return Err(error.in_file(&part.name, parts.len() > 1)),
            }
        }
        for part in details.iter().map(|input| Part::all_of(input)).collect::<Result<Vec<_>>>()?.concat() {
            sheets.details.push((
                part.clone(),
                Head::read(&part, &ReadOptions::default()).map_err(|error| error.in_file(&part.name, true))?,
            ));
        }

        // In a workbook or a zip file, the events are the clearest table and those with its header.
        let clearest = lists
            .iter()
            .rev()
            .max_by_key(|(_, head)| (head.names_both_ends(), head.rows.len()))
            .map(|(_, head)| (head.header.clone(), head.names_both_ends()));
        let belongs = |head: &Head| {
            clearest.as_ref().is_some_and(|(header, named)| {
                (*named || matrices.is_empty())
                    && (head.header == *header || *named && head.names_both_ends() && head.header.len() == header.len())
            })
        };
        let (mut lists, others): (Vec<_>, Vec<_>) =
            lists.into_iter().partition(|(part, head)| !part.bundled || belongs(head));
        sheets.ignored.extend(others.into_iter().map(|(part, _)| part.name));
        if lists.is_empty() || matrices.iter().all(|(part, _)| !part.bundled) {
            let times = times_in_names(&matrices.iter().map(|(part, _)| part.name.as_str()).collect::<Vec<_>>());
            for ((part, head), time) in matrices.iter().zip(times) {
                let list = as_list(part, head, (matrices.len() > 1).then_some(time.as_str()))?;
                lists.push((list.clone(), Head::read(&list, options)?));
            }
        }
        for (part, head) in lists {
            let layout = Layout::choose(&head, options).map_err(|error| error.in_file(&part.name, parts.len() > 1))?;
            sheets.events.push(Sheet { part, head, layout });
        }
        if sheets.events.is_empty() {
            Err(if sheets.details.is_empty() {
                failure
            } else {
                Error::NoUsableRow("the tables describe nodes, and none has events".into(), None)
            })
        } else {
            Ok(sheets)
        }
    }

    /// Undirected, if a column of types says so of every edge, as Gephi's does.
    pub fn declared_direction(&self) -> Option<Direction> {
        let says = |word: &str| {
            let declares = |head: &Head, column: usize| {
                head.words[column].is(&["type"])
                    && head.cells(column).all(|cell| cell.eq_ignore_ascii_case(word.as_bytes()))
            };
            self.events.iter().all(|Sheet { head, .. }| (0..head.header.len()).any(|column| declares(head, column)))
        };
        [("undirected", Direction::Undirected), ("directed", Direction::Directed)]
            .into_iter()
            .find(|(word, _)| says(word))
            .map(|(_, direction)| direction)
    }

    /// Day first or month first, from the first cell of any date column that can be read in one way only.
    pub fn date_order(&self) -> Result<DateOrder> {
        let mut open = None;
        for Sheet { part, head, layout } in &self.events {
            let numeric = |cell: &[u8]| {
                order_of(cell).is_some()
                    || matches!(
                        cell,
                        [b'0'..=b'9', b'/' | b'.' | b'-', ..] | [_, b'0'..=b'9', b'/' | b'.' | b'-', b'0'..=b'9', ..]
                    )
            };
            let depends = |column: &usize| {
                matches!(layout.notations[*column], Some(Notation::Dates(_)))
                    && head.cells(*column).take(30).map(timesets::first).any(numeric)
            };
            if layout.time.len() > 2 || !layout.time.iter().any(depends) {
                continue;
            }
            let columns: Vec<usize> = (0..head.header.len()).filter(depends).collect();
            let settled = part.with_table(|table| {
                while let Some(row) = table.next()? {
                    for &column in &columns {
                        match order_of(timesets::first(cell(row, column))) {
                            Some(Some(order)) => return Ok(Some(order)),
                            Some(None) if layout.time.contains(&column) => {
                                open = open.take().or_else(|| Some(String::from_utf8_lossy(cell(row, column)).into()));
                            }
                            _ => {}
                        }
                    }
                }
                Ok(None)
            })?;
            if let Some(order) = settled {
                return Ok(order);
            }
        }
        open.map_or(Ok(DateOrder::Dmy), |example| Err(Error::Ambiguous(Question::DateOrder { example, against: None })))
    }
}

impl Sheet<'_> {
    /// A row's time as one text.
    #[inline(always)]
    pub fn time<'b>(&self, row: &'b Row, joined: &'b mut Vec<u8>) -> &'b [u8] {
        if let [only] = self.layout.time[..] {
            return cell(row, only);
        }
        self.joined_time(row, joined)
    }

    fn joined_time<'b>(&self, row: &Row, joined: &'b mut Vec<u8>) -> &'b [u8] {
        joined.clear();
        self.layout.time.iter().for_each(|&column| joined.extend(cell(row, column).iter().chain(b" ")));
        joined.trim_ascii()
    }

    pub fn time_reader(&self, order: DateOrder) -> Option<TimeReader> {
        let joined = || self.head.rows.iter().map(|row| self.time(row, &mut Vec::new()).to_vec()).collect::<Vec<_>>();
        let notation = match self.layout.time[..] {
            [] => return None,
            [only] => self.layout.notations[only],
            _ => Notation::of(joined().iter().map(Vec::as_slice), true),
        };
        Some(TimeReader {
            notation: notation.unwrap_or(Notation::Dates(Detail::Day)),
            order,
            grouping_comma: self.head.separator == b',',
        })
    }

    /// Whether a column gives each row an id of its own, so that rows which are otherwise alike are no repeats.
    pub fn numbers_its_rows(&self) -> bool {
        let Self { head, layout, .. } = self;
        (0..head.header.len()).any(|column| {
            head.words[column].has(&["id"])
                && !layout.ends.contains(&column)
                && head.cells(column).collect::<HashSet<_>>().len() == head.rows.len()
        })
    }

    /// The columns in use, and the first rows.
    pub fn sample(&self) -> Sample {
        let shown = |row| {
            (0..self.head.header.len())
                .map(|column| String::from_utf8_lossy(cell(row, column)).chars().take(80).collect())
                .collect()
        };
        let preview = self.head.rows.iter().take(6).map(shown).collect();
        Sample { columns: self.layout.named(&self.head), header: self.head.header.clone(), preview }
    }

    /// The mark between several targets in one cell, if their pieces are addresses or are names elsewhere.
    pub fn list_mark(&self) -> Option<u8> {
        let [sources, targets] = self.layout.ends.map(|column| self.head.cells(column).collect::<HashSet<_>>());
        let is_name = |piece: &[u8]| piece.contains(&b'@') || sources.contains(piece) || targets.contains(piece);
        b";|,".iter().copied().find(|mark| {
            let lists: Vec<_> = targets.iter().filter(|cell| cell.contains(mark)).collect();
            let pieces = |cell: &[u8]| {
                cell.split(|byte| byte == mark).map(<[u8]>::trim_ascii).filter(|piece| !piece.is_empty()).all(is_name)
            };
            2 * lists.iter().filter(|cell| !sources.contains(**cell) && pieces(cell)).count() > lists.len()
        })
    }
}

/// The time of each of several matrices: the part of its name that differs, or else its place among them.
fn times_in_names(names: &[&str]) -> Vec<String> {
    let dated = |name: &&str| {
        let stem = name.rsplit('/').next()?.trim_end_matches(|letter: char| !letter.is_ascii_digit());
        let start =
            stem.rfind(|letter: char| !letter.is_ascii_digit() && !"-_.".contains(letter)).map_or("", |at| &stem[at..]);
        let digits =
            if start.is_empty() { stem } else { start }.trim_start_matches(|letter: char| !letter.is_ascii_digit());
        let last = digits.rsplit(['-', '_', '.']).next().filter(|last| !last.is_empty());
        date(digits.as_bytes(), DateOrder::Dmy).map(|_| digits).or(last).map(String::from)
    };
    let times: Vec<String> = names.iter().filter_map(dated).collect();
    if times.iter().collect::<HashSet<_>>().len() == names.len() {
        times
    } else {
        (1..=names.len()).map(|place| place.to_string()).collect()
    }
}
