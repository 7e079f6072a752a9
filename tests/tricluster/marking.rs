//! The slides' example, the terms of the cost, and marks against the truth.

use blocktide::events::Direction;
use blocktide::simulate::{Partitions, Planted, Worked};
use blocktide::tricluster::{CostTerms, Criterion, Grid, Model, Problem};

use super::{create_problem, fit_modl};

fn grid(problem: &Problem, truth: &Partitions) -> Grid {
    problem
        .build_grid(Criterion::Modl, [&truth.source_clusters, &truth.target_clusters], &truth.time_cuts, false)
        .unwrap()
}

#[test]
fn the_example_keeps_its_counts_whatever_the_seed() {
    let [first, second] = [1, 2].map(|seed| Worked { scale: 3, seed }.draw().unwrap());
    assert_ne!(first.rows, second.rows);
    for drawn in [first, second] {
        let problem = create_problem(drawn.events().unwrap());
        assert_eq!(problem.events().degrees()[0][..6], [3, 6, 1, 2, 8, 30].map(|degree| 3 * degree));
        assert_eq!(problem.events().degrees()[1][6..], [3, 6, 2, 6, 5, 13, 8, 7].map(|degree| 3 * degree));
        let model = Model::new(&problem, &grid(&problem, &drawn.truth));
        let mut counts: Vec<u32> = model.tensor.cells().map(|(_, count)| count).collect();
        counts.sort_unstable();
        assert_eq!(counts, [1, 1, 1, 2, 2, 2, 2, 4, 5, 5, 5, 5, 15].map(|count| 3 * count));
        assert_eq!(model.cuts(), [37.0, 100.0]);
    }
    assert!(Worked { scale: 0, seed: 1 }.draw().is_err());
}

#[test]
fn the_examples_structure_pays_only_with_more_events() {
    for (scale, pays) in [(1, false), (4, true)] {
        let drawn = Worked { scale, seed: 1 }.draw().unwrap();
        let problem = create_problem(drawn.events().unwrap());
        assert_eq!(
            problem.compute_cost(&grid(&problem, &drawn.truth)) < problem.compute_null_cost(Criterion::Modl),
            pays
        );
    }
}

#[test]
fn the_terms_sum_to_the_cost() {
    let drawn = Planted { events: 2000, ..Planted::default() }.draw().unwrap();
    for direction in [Direction::Directed, Direction::Undirected] {
        let problem = create_problem(drawn.events_as(direction).unwrap());
        for grid in [problem.create_null_grid(Criterion::Modl), grid(&problem, &drawn.truth)] {
            let CostTerms { groups, counts, degrees, cells, nodes, order } = problem.compute_terms(&grid).unwrap();
            let terms = [groups, counts, degrees, cells, nodes, order];
            assert!(terms.iter().all(|&term| term > -1e-9), "{terms:?}");
            assert!((terms.iter().sum::<f64>() - problem.compute_cost(&grid)).abs() < 1e-7);
        }
    }
}

#[test]
fn a_good_fit_gets_full_marks_and_one_cell_none() {
    let drawn = Planted::default().draw().unwrap();
    let problem = create_problem(drawn.events().unwrap());
    let marks = |truth: &Partitions, model: &Model| {
        let recovery = truth.recovery(model);
        (recovery.sources.ari, recovery.targets.ari, recovery.cuts_found)
    };
    let model = fit_modl(&problem);
    assert_eq!(marks(&drawn.truth, &model), (1.0, 1.0, 3));
    assert_eq!(marks(&drawn.truth, &Model::new(&problem, &problem.create_null_grid(Criterion::Modl))), (0.0, 0.0, 0));
    // One fitted cut stands for one true cut at most.
    assert_eq!(marks(&Partitions { time_cuts: vec![19.5, 20.5, 45.0], ..drawn.truth.clone() }, &model).2, 1);
}
