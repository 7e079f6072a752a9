//! The experiments of Fu, Song and Xing (2009), and how often our intervals hold the truth.

use blocktide::Result;
use blocktide::events::{Snapshots, Step};
use blocktide::roles::{Fit, Kind, Model, RoleCount, Settings};
use blocktide::simulate::{Drifting, Genes, Memberships, Simulation};
use rayon::prelude::*;

const SEEDS: u32 = 10;

pub fn run() -> Result<String> {
    let tables = [priors()?, dynamics()?, genes()?, intervals()?];
    Ok(format!("Means over {SEEDS} simulated networks.\n\n{}", tables.join("\n")))
}

fn fit(drawn: &Simulation<Memberships>, settings: Settings) -> Result<Model> {
    Ok(Fit::new(Snapshots::new(&drawn.events()?, Step::Auto)?, settings)?.finish())
}

/// The means of some measures of a model's fits to a simulator's networks.
fn means<const N: usize>(
    simulator: &Drifting,
    settings: Settings,
    measure: fn(&Memberships, &Model) -> [f64; N],
) -> Result<[f64; N]> {
    let trial = |seed| {
        let drawn = Drifting { seed, ..simulator.clone() }.draw()?;
        Ok(measure(&drawn.truth, &fit(&drawn, Settings { roles: RoleCount::Exactly(simulator.roles), ..settings })?))
    };
    let trials = (1..=SEEDS).into_par_iter().map(trial).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|at| trials.iter().map(|trial| trial[at]).sum::<f64>() / f64::from(SEEDS)))
}

fn table(header: &str, rows: impl IntoIterator<Item = Result<String>>) -> Result<String> {
    let rule = vec!["---"; header.split('|').count()].join(" | ");
    [Ok(header.into()), Ok(rule)].into_iter().chain(rows).map(|row| row.map(|row| format!("| {row} |\n"))).collect()
}

fn priors() -> Result<String> {
    let row = |(name, model, theirs)| {
        let [error, estimate, uncertainty] = means(
            &Drifting::default(),
            Settings { model, log_likelihood: true, ..Settings::default() },
            |truth, model| {
                let likelihood = model.checks.log_likelihood.expect("it was asked for");
                [truth.error(model), likelihood.estimate, likelihood.error]
            },
        )?;
        Ok(format!("{name} | {theirs} | {error:.3} | {estimate:.1} ± {uncertainty:.1}"))
    };
    let priors = [("Dirichlet", Kind::Mmsb, "0.091 | -5755.8"), ("logistic normal", Kind::Lnmmsb, "0.092 | -5691.7")];
    table(
        "prior, on correlated roles | their error | their log-likelihood | our error | our log-likelihood",
        priors.map(row),
    )
}

fn dynamics() -> Result<String> {
    let row = |persistence| {
        let simulator = Drifting { steps: 10, persistence, ..Drifting::default() };
        let error = |model| {
            Ok(means(&simulator, Settings { model, ..Settings::default() }, |truth, model| [truth.error(model)])?[0])
        };
        let errors =
            [Kind::Lnmmsb, Kind::Dmmsb, Kind::Persistent].map(error).into_iter().collect::<Result<Vec<f64>>>()?;
        let [dynamic, persistent] =
            [1, 2].map(|at| format!("{:.3} ({:+.0}%)", errors[at], 100.0 * (errors[at] / errors[0] - 1.0)));
        Ok(format!("{persistence} | about -10% | {:.3} | {dynamic} | {persistent}", errors[0]))
    };
    table(
        "persistence, 10 snapshots | their `dmmsb` | error of separate fits | `dmmsb` | `persistent`",
        [0.0, 0.9].map(row),
    )
}

fn genes() -> Result<String> {
    let trial = |seed| {
        let drawn = Genes { seed }.draw();
        let model = fit(&drawn, Settings { model: Kind::Dmmsb, ..Settings::default() })?;
        let roles = model.describe();
        let count = |holds: fn(&&blocktide::roles::Role) -> bool| roles.iter().filter(holds).count();
        let kinds = [
            count(|role| role.inactive),
            count(|role| role.clique),
            count(|role| role.sends_to.len() == 1),
            count(|role| role.receives_from.len() == 1),
        ];
        Ok([roles.len() == 6, roles.len() == 6 && kinds == [1, 1, 2, 2]])
    };
    let trials = (1..=SEEDS).into_par_iter().map(trial).collect::<Result<Vec<_>>>()?;
    let [six, pattern] = [0, 1].map(|at| trials.iter().filter(|trial| trial[at]).count());
    let rows = [
        format!("BIC picks 6 roles | yes | {six} of {SEEDS}"),
        format!("one inactive role, two regulator and target pairs, a clique | yes | {pattern} of {SEEDS}"),
    ];
    table("116 genes in 5 stages, `dmmsb` | their yeast data | our simulations", rows.map(Ok))
}

fn intervals() -> Result<String> {
    let lasting = Drifting { steps: 10, persistence: 0.9, ..Drifting::default() };
    let simulators = [
        ("one snapshot", Drifting::default()),
        ("10 snapshots", Drifting { persistence: 0.0, ..lasting.clone() }),
        ("and persistence 0.9", lasting.clone()),
        ("and 8 links an actor", Drifting { degree: Some(8.0), ..lasting.clone() }),
        ("and hubs", Drifting { degree: Some(8.0), hubs: 0.8, ..lasting.clone() }),
        ("5 roles, 200 actors, persistence 0.9", Drifting { roles: 5, actors: 200, ..lasting }),
    ];
    let row = |(name, simulator): (&str, Drifting)| {
        let [coverage] = means(&simulator, Settings::default(), |truth, model| [truth.coverage(model)])?;
        Ok(format!("{name} | {:.0}%", 100.0 * coverage))
    };
    table("simulation, default model | truths inside the 90% interval", simulators.map(row))
}
