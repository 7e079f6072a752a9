//! Runs each command.

use std::io::{self, Write};
use std::sync::Arc;

use blocktide::events::{Snapshots, Step};
use blocktide::export::{Data, GroupsExport, RolesExport};
use blocktide::tricluster::{self, Detail, Problem, Slice};
use blocktide::{Result, roles};
use serde::Serialize;

use crate::arguments::Command;
use crate::files::{read, read_with_details, write};
use crate::output::Form;
use crate::watch::Watch;
use crate::{experiments, groups, predict};

/// The outer error is the input's fault, and comes before anything is printed. The inner one is from printing.
pub fn run(command: Command, out: &mut dyn Write) -> Result<io::Result<()>> {
    Ok(match command {
        Command::Inspect { input, nodes, skipped } => {
            let reading = read_with_details(&input.files, &nodes, &input.options())?;
            if let Some(path) = skipped {
                write(&path, &reading.skipped.to_csv(&reading.summary.header))?;
            }
            json(out, &reading.summary)
        }
        Command::Tricluster { input, search, criterion, resume, detail, output } => {
            detail.check()?;
            let (form, (events, details)) = (output.form()?, output.read(&input)?);
            let problem = Arc::new(Problem::new(Arc::new(events))?);
            let settings = search.to_settings(criterion);
            let (whole, settings) = match resume {
                Some(result) => groups::resume(&problem, settings, &result)?,
                None => (groups::fit(&problem, settings, None)?, settings),
            };
            let simpler = (detail != Detail::default()).then(|| whole.simplified(detail)).transpose()?;
            let (model, data) =
                (simpler.as_ref().unwrap_or(&whole), Data { events: problem.events(), details: &details });
            let report = || tricluster::Report::new(model, settings, input.options());
            match form {
                Form::Json if simpler.is_some() => json(out, &report().relative_to(&whole)),
                Form::Json => json(out, &report()),
                Form::Export(table) => GroupsExport::new(data, model, &Default::default()).write(table, out),
            }
        }
        Command::Simplify { result, detail, refit } => json(out, &groups::simplify(&result, detail, &refit)?),
        Command::Information { result, interval, source_cluster, target_cluster } => {
            let slice = interval
                .map(Slice::Interval)
                .or(source_cluster.map(Slice::Source))
                .or(target_cluster.map(Slice::Target));
            json(out, &groups::load(&result)?.0.information(slice.unwrap_or_default())?)
        }
        Command::Assign { result, files } => {
            let (model, report) = groups::load(&result)?;
            json(out, &model.assign(&read(&files, &report.reading.for_later_events(model.direction))?.events)?)
        }
        Command::Score { result, criterion, input } => {
            json(out, &groups::score(&result, criterion, &*groups::problem(&input.files, &input.options())?)?)
        }
        Command::Roles { input, search, model, criterion, output } => {
            let (form, (events, details)) = (output.form()?, output.read(&input)?);
            let (events, settings) = (Arc::new(events), model.settings(&search));
            let snapshots = if settings.step == Step::Changes {
                let problem = Arc::new(Problem::new(events.clone())?);
                Snapshots::at(&events, groups::fit(&problem, search.to_settings(criterion), None)?.cuts())
            } else {
                Snapshots::new(&events, settings.step)
            };
            let model = fit_roles(roles::Fit::new(snapshots?, settings)?);
            match form {
                Form::Json => json(out, &roles::Report::new(&model, settings, input.options())),
                Form::Export(table) => {
                    RolesExport::new(Data { events: &events, details: &details }, &model, &[]).write(table, out)
                }
            }
        }
        Command::Predict { result, files, pairs } => out.write_all(&predict::predict(&result, &files, &pairs)?),
        Command::Experiments => out.write_all(experiments::run()?.as_bytes()),
        Command::Simulate { simulator, truth } => {
            let [csv, answer] = simulator.files()?;
            if let Some(path) = truth {
                write(&path, &answer)?;
            }
            out.write_all(csv.as_bytes())
        }
    })
}

fn fit_roles(mut fit: roles::Fit) -> roles::Model {
    let watch = Watch::begin();
    while watch.goes_on(|| fit.progress()) && fit.step() {}
    fit.model().expect("a fit goes on until it has a result")
}

fn json(out: &mut dyn Write, result: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", blocktide::to_json(result))
}
