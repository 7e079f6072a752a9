//! The command that scores pairs with a result of roles.

use std::path::{Path, PathBuf};

use blocktide::events::Clock;
use blocktide::roles::Predictor;
use blocktide::{Error, Result, Saved};

use crate::files::{parsed, read};

/// The table at `pairs_path` with a `chance` column, as CSV.
pub fn predict(result_path: &Path, files: &[PathBuf], pairs_path: &Path) -> Result<Vec<u8>> {
    let Saved::Roles(report) = parsed(result_path, Saved::parse)? else {
        return Err(Error::Setting("predict needs a result of roles, and this one is of groups.".into()));
    };
    let model = report.to_model(Some(&read(files, &report.reading)?.settled()?))?;
    parsed(pairs_path, |text| score_pairs(&Predictor::new(&model), report.clock, text))
}

fn score_pairs(predictor: &Predictor, clock: Clock, text: &str) -> Result<Vec<u8>> {
    let to_error = |error: csv::Error| Error::Unreadable(error.to_string());
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(text.as_bytes());
    let (header, mut writer) = (reader.headers().map_err(to_error)?.clone(), csv::Writer::from_writer(Vec::new()));
    let find_column = |name: &str| {
        let column = header.iter().position(|title| title.eq_ignore_ascii_case(name));
        column.ok_or_else(|| Error::Unreadable(format!("it needs a column “{name}”, in a table that commas separate")))
    };
    let (end_columns, actors) = ([find_column("source")?, find_column("target")?], predictor.index_actors());
    let time_column = (clock != Clock::None).then(|| find_column("time")).transpose()?;
    writer.write_record(header.iter().chain(["chance"])).map_err(to_error)?;
    for row in reader.records() {
        let row = row.map_err(to_error)?;
        let line = row.position().map_or(0, csv::Position::line);
        let create_error = |column: usize, cause: &str| {
            Error::Unreadable(format!("on line {line}, the {} “{}” {cause}", &header[column], &row[column]))
        };
        let [source, target] = [0, 1].map(|end| {
            let actor = actors[end].get(&row[end_columns[end]]).copied();
            actor.ok_or_else(|| create_error(end_columns[end], "is not in the result"))
        });
        let find_snapshot = |column: usize| {
            let time = parse_time(&row[column], clock);
            let time = time.ok_or_else(|| create_error(column, "is not written as the result's times are"))?;
            predictor.find_snapshot(time).ok_or_else(|| create_error(column, "is in no snapshot, nor in the next one"))
        };
        let chance = predictor.predict(time_column.map_or(Ok(0), find_snapshot)?, [source?, target?]);
        writer.write_record(row.iter().chain([(chance as f32).to_string().as_str()])).map_err(to_error)?;
    }
    Ok(writer.into_inner().map_err(|error| error.into_error())?)
}

/// A number, or for dates an ISO 8601 date or time.
fn parse_time(text: &str, clock: Clock) -> Option<f64> {
    let parse_date = || {
        let parse_civil = || jiff::tz::Offset::UTC.to_timestamp(text.parse().ok()?).ok();
        Some(text.parse::<jiff::Timestamp>().ok().or_else(parse_civil)?.as_second() as f64 * clock.per_second()?)
    };
    if clock == Clock::Calendar { parse_date() } else { text.parse().ok().or_else(parse_date) }
}
