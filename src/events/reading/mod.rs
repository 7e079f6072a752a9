//! Reads tables into events, and accounts for every row.
//!
//! `sheets` picks the tables, `head` finds each one's header, `columns` guesses what they hold from their `words` and
//! their cells, and `rows` makes the pass over the data.

mod columns;
mod details;
pub(super) mod head;
mod options;
mod rows;
mod sheets;
mod skipped;
mod summary;
mod words;

use std::collections::HashSet;

pub use columns::Columns;
pub use options::ReadOptions;
use rows::Pass;
use sheets::{Sheet, Sheets};
pub use skipped::Skipped;
pub use summary::{Sample, Strays, Summary};

use super::cells::dates::order_of;
use super::{Clock, DateOrder, Details, Events, Input};
use crate::{Error, Question, Result};

/// What [`read`] gives. [`Reading::settled`] is the safe way to its events.
pub struct Reading {
    pub events: Events,
    pub summary: Summary,
    pub details: Details,
    pub skipped: Skipped,
}

impl Reading {
    /// The events, unless a question about them is still open.
    pub fn settled(self) -> Result<Events> {
        self.summary.question.map_or(Ok(self.events), |question| Err(Error::Ambiguous(question)))
    }
}

/// Reads one or more files as one table. A table of nodes among them, or in `details`, is joined by id.
///
/// ```
/// use blocktide::events::{ReadOptions, read};
///
/// let file = ("letters.csv", &b"Sender;Recipient;Date\nAda;Charles;14.8.1843\n"[..]);
/// assert_eq!(read(&[file], &[], &ReadOptions::default())?.summary.first.unwrap().to_string(), "1843-08-14T00:00:00");
/// # Ok::<(), blocktide::Error>(())
/// ```
pub fn read<I: Input>(inputs: &[I], details: &[I], options: &ReadOptions) -> Result<Reading> {
    pollster::block_on(read_async(inputs, details, options))
}

/// The same, for inputs that fetch ahead.
pub async fn read_async<I: Input>(inputs: &[I], details: &[I], options: &ReadOptions) -> Result<Reading> {
    let mut sheets = Sheets::open(inputs, details, options)?;
    let order = options.date_order.map_or_else(|| sheets.date_order(), Ok)?;
    let (clock, direction) =
        (shared_clock(&sheets.events, order, options)?, options.direction.or(sheets.declared_direction()));
    let split = match options.split.as_deref().map(str::as_bytes) {
        None => sheets.events.iter().find_map(Sheet::list_mark),
        Some([]) => None,
        Some(&[mark]) => Some(mark),
        Some(_) => return Err(Error::Setting("Cells are split at one character, such as ; or |.".into())),
    };

    // A pass is repeated if it shows that a guessed count is none, or which nodes are rare.
    let mut rare = HashSet::new();
    let (events, added, rows, skipped, trips) = loop {
        let mut pass = Pass::new(options, direction.unwrap_or_default(), &rare);
        for sheet in &sheets.events {
            pass.read(sheet, order, split)
                .await
                .map_err(|error| error.in_file(&sheet.part.name, sheets.events.len() > 1))?;
        }
        // The block frees what finds repeats, before the events are sorted.
        let Pass { builder, rows, skipped, details, bad_count, .. } = { pass };
        if bad_count {
            sheets.events.iter_mut().for_each(|sheet| sheet.layout.count = None);
            continue;
        }
        if builder.rows() == 0 {
            let reasons: Vec<_> = skipped
                .reasons
                .iter()
                .map(|(reason, (rows, lines))| match rows {
                    1 => format!("{reason} on line {}", lines[0]),
                    _ => format!("{reason} in {rows} rows, from line {}", lines[0]),
                })
                .collect();
            return Err(if rows == 0 {
                Error::NoUsableRow("there is only a header".into(), None)
            } else {
                Error::NoUsableRow(reasons.join("; "), Some(sheets.events[0].sample().into()))
            });
        }
        let (added, events) = (builder.rows(), builder.finish(clock)?);
        if !rare.is_empty() || !mark_rare(&events, options.min_events, &mut rare) {
            break (events, added, rows, skipped, details);
        }
    };

    let (Sheet { head, layout, .. }, timed) = (&sheets.events[0], clock != Clock::None);
    let details = Details::read(events.names(), trips, &sheets.details)?;
    let [sources, targets] = events.degrees().map(|degrees| degrees.iter().filter(|&&degree| degree > 0).count());
    let [first, last] = [events.times().first(), events.times().last()]
        .map(|time| time.filter(|_| timed).map(|&time| clock.show(time)));
    let Sample { columns, header, preview } = sheets.events[0].sample();
    let order_matters =
        layout.time.first().is_some_and(|&column| head.cells(column).take(30).any(|cell| order_of(cell).is_some()));
    let summary = Summary {
        columns,
        header,
        preview,
        tables: sheets.events.iter().map(|sheet| sheet.part.name.clone()).collect(),
        ignored: sheets.ignored,
        rows,
        kept: rows - skipped.rows,
        events: events.total(),
        skipped: skipped.reasons.iter().map(|(&reason, (rows, _))| (reason.into(), *rows)).collect(),
        skipped_lines: skipped.reasons.iter().map(|(&reason, (_, lines))| (reason.into(), lines.clone())).collect(),
        skipped_kept: skipped.kept(),
        sources,
        targets,
        nodes: events.names().len(),
        first,
        last,
        clock,
        direction: events.direction(),
        date_order: order_matters.then_some(order),
        split: split.map(|mark| char::from(mark).into()),
        repeats: if timed && !clock.is_circular() && !sheets.events.iter().any(Sheet::numbers_its_rows) {
            (added - events.contacts().len()) as u32
        } else {
            0
        },
        self_links: events.self_links(),
        strays: events.strays(),
        rhythm: events.find_rhythm(),
        details: details.columns.keys().cloned().collect(),
        join: details.join.clone(),
        question: (direction.is_none() && events.looks_stored_one_way()).then_some(Question::Direction),
    };
    Ok(Reading { events, summary, details, skipped })
}

/// The clock of all the tables, which must be the same.
fn shared_clock(sheets: &[Sheet], order: DateOrder, options: &ReadOptions) -> Result<Clock> {
    let clock = |sheet: &Sheet| match sheet.time_reader(order) {
        None if options.fold.is_some() => Err(Error::Setting("Folding needs a time column.".into())),
        reader => reader.map_or(Ok(Clock::None), |reader| reader.clock(options.fold)),
    };
    let mut filled = sheets.iter().filter(|sheet| !sheet.head.rows.is_empty());
    let first = filled.next().unwrap_or(&sheets[0]);
    for other in filled {
        if clock(other)? != clock(first)? {
            return Err(Error::Unreadable(format!(
                "“{}” and “{}” do not have the same kind of time",
                first.part.name, other.part.name
            )));
        }
    }
    clock(first)
}

/// Notes the nodes with fewer events than `least`, and returns whether there are any.
fn mark_rare(events: &Events, least: u32, rare: &mut HashSet<Vec<u8>>) -> bool {
    if least > 1 {
        let [sent, received] = events.degrees();
        let nodes = events.names().iter().zip(sent.iter().zip(received));
        rare.extend(
            nodes.filter(|(_, (sent, received))| *sent + *received < least).map(|(name, _)| name.clone().into_bytes()),
        );
    }
    !rare.is_empty()
}
