//! The commands of the triclustering.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use blocktide::events::ReadOptions;
use blocktide::simulate::Partitions;
use blocktide::tricluster::{
    Criterion, CriterionChoice, Detail, Grid, Model, Problem, Report, Search, Settings, Solution,
};
use blocktide::{Error, Result};
use rayon::prelude::*;

use crate::files::{parsed, read};
use crate::watch::Watch;

pub fn problem(files: &[PathBuf], options: &ReadOptions) -> Result<Arc<Problem>> {
    Ok(Arc::new(Problem::new(Arc::new(read(files, options)?.settled()?))?))
}

pub fn load(result: &Path) -> Result<(Model, Report)> {
    let report = parsed(result, Report::parse)?;
    Ok((report.to_model()?, report))
}

/// Runs the starts on threads.
fn run_starts(problem: &Problem, starts: Vec<Search>) -> Model {
    let watch = Watch::begin();
    let run = |mut search: Search| {
        while watch.goes_on(|| search.progress()) && search.step() {}
        search.best().clone()
    };
    let found = Solution::select_best(starts.into_par_iter().map(run).collect::<Vec<_>>());
    Model::new(problem, &found.expect("there is a start").grid)
}

pub fn fit(problem: &Arc<Problem>, settings: Settings, earlier: Option<&Grid>) -> Result<Model> {
    Ok(run_starts(problem, Search::create_starts(problem, settings, earlier)?))
}

pub fn resume(problem: &Arc<Problem>, settings: Settings, result: &Path) -> Result<(Model, Settings)> {
    let (model, report) = load(result)?;
    let grid = model.to_grid_under(problem, settings.criterion.to_criterion())?;
    let settings = settings.continue_from(report.settings);
    Ok((fit(problem, settings, Some(&grid))?, settings))
}

pub fn simplify(result: &Path, detail: Detail, refit: &[PathBuf]) -> Result<Report> {
    let (whole, Report { settings, reading, .. }) = load(result)?;
    let mut model = whole.simplified(detail)?;
    if !refit.is_empty() {
        let problem = problem(refit, &reading)?;
        model = run_starts(&problem, vec![Search::refit(problem.clone(), settings, model.to_grid(&problem)?)]);
    }
    Ok(Report::new(&model, settings, reading).relative_to(&whole))
}

pub fn score(result: &Path, criterion: CriterionChoice, problem: &Problem) -> Result<serde_json::Value> {
    let grid = parsed(result, |json| {
        // Only a whole result has cuts that are dates, or time that wraps.
        if let Ok(report) = Report::parse(json) {
            return report.to_model()?.to_grid_under(problem, criterion.to_criterion());
        }
        let given: Partitions = serde_json::from_str(json).map_err(|error| {
            Error::Unreadable(format!("it needs source_clusters, target_clusters and numeric time_cuts ({error})"))
        })?;
        let default = if problem.events().has_weights() { Criterion::Robust } else { Criterion::Modl };
        problem.build_grid(
            criterion.to_criterion().unwrap_or(default),
            [&given.source_clusters, &given.target_clusters],
            &given.time_cuts,
            false,
        )
    })?;
    let criterion = grid.kind.criterion;
    let (cost, null_cost) = (problem.compute_cost(&grid), problem.compute_null_cost(criterion));
    Ok(
        serde_json::json!({ "criterion": criterion, "shape": grid.shape(), "cost": cost, "null_cost": null_cost, "gain": null_cost - cost }),
    )
}
