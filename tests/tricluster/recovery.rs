//! The experiments of Guigourès, Boullé and Rossi, and more of their kind: find what is there, and nothing else.

use blocktide::Effort;
use blocktide::events::{Clock, Direction, Fold};
use blocktide::simulate::Planted;
use blocktide::tricluster::{Criterion, Model, Search, Settings, Solution};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{build_events, create_problem, fit_modl, sort_clusters};

fn shape(planted: Planted) -> [usize; 3] {
    Model::fit(planted.draw().unwrap().events().unwrap(), Settings::default()).unwrap().shape()
}

#[test]
fn the_planted_structure_appears_as_events_grow() {
    for seed in 1..=5 {
        assert_eq!(shape(Planted { events: 64, seed, ..Planted::default() }), [1, 1, 1]);
        for events in [2048, 8192, 32_768] {
            let drawn = Planted { events, seed, ..Planted::default() }.draw().unwrap();
            let model = Model::fit(drawn.events().unwrap(), Settings::default()).unwrap();
            assert_eq!(
                model.member_names().map(sort_clusters),
                [drawn.truth.source_clusters, drawn.truth.target_clusters].map(sort_clusters)
            );
            assert_eq!(model.cuts().len(), 3);
            assert!(
                model.cuts().iter().zip([20.0, 30.0, 60.0]).all(|(found, true_cut)| (found - true_cut).abs() < 1.0)
            );
        }
    }
}

#[test]
fn shuffled_time_gives_one_interval_and_no_structure_gives_one_cell() {
    for (seed, events) in (1..=4).flat_map(|seed| [512, 8192, 32_768].map(|events| (seed, events))) {
        let [sources, _, intervals] = shape(Planted { events, seed, shuffle_time: true, ..Planted::default() });
        assert!(intervals == 1 && (sources > 1 || events < 8192));
        assert_eq!(shape(Planted { events, seed, noise: 1.0, hubs: 0.5, ..Planted::default() }), [1, 1, 1]);
    }
}

/// Events between independent ends, where low numbers are `skew` times busier, with no self-links.
fn noise(nodes: u32, count: usize, skew: u32, seed: u64) -> Vec<(u32, u32, u32, u64)> {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut node = move || (0..skew).map(|_| random.random_range(0..nodes)).min().unwrap();
    (0..).map(|time| (node(), node(), time, 1)).filter(|row| row.0 != row.1).take(count).collect()
}

#[test]
fn an_empty_diagonal_is_no_finding() {
    for (nodes, count, skew) in [(2, 500, 1), (3, 2000, 1), (10, 10_000, 1), (10, 10_000, 3), (30, 60_000, 2)] {
        for (seed, direction) in [Direction::Directed, Direction::Undirected].into_iter().enumerate() {
            let mut rows = noise(nodes, count, skew, seed as u64);
            assert_eq!(
                fit_modl(&create_problem(build_events(rows.clone(), direction, Clock::Number))).shape(),
                [1, 1, 1],
                "{nodes} nodes"
            );
            rows.push((1, 1, 0, 1));
            assert_eq!(
                fit_modl(&create_problem(build_events(rows, direction, Clock::Number))).shape(),
                [1, 1, 1],
                "{nodes} nodes, one self-link"
            );
        }
    }
}

#[test]
fn a_faint_pattern_beside_an_empty_diagonal_is_still_found() {
    let mut rows = noise(10, 10_000, 1, 1);
    rows.extend((0..400).map(|time| (0, 1, time * 25, 1)));
    assert!(fit_modl(&create_problem(build_events(rows, Direction::Directed, Clock::Number))).gain() > 0.0);
}

#[test]
fn noise_stored_lower_id_first_is_questioned_and_then_found_empty() {
    let rows: Vec<_> =
        noise(40, 10_000, 1, 1).into_iter().map(|(a, b, time, n)| (a.min(b), a.max(b), time, n)).collect();
    assert!(build_events(rows.clone(), Direction::Directed, Clock::Number).looks_stored_one_way());
    assert!(!build_events(noise(40, 10_000, 1, 1), Direction::Directed, Clock::Number).looks_stored_one_way());
    assert_eq!(fit_modl(&create_problem(build_events(rows, Direction::Undirected, Clock::Number))).shape(), [1, 1, 1]);
}

#[test]
fn other_shapes_are_fitted_at_least_as_well_as_their_truth() {
    let usual = Planted::default();
    let shapes = [
        Planted { events: 30_000, nodes: 240, groups: 60, intervals: 1, noise: 0.1, ..usual },
        Planted { events: 30_000, nodes: 5000, groups: 4, intervals: 1, noise: 0.2, ..usual },
        Planted { events: 40_000, intervals: 60, ..usual },
        Planted { events: 20_000, nodes: 3, targets: Some(400), groups: 3, ..usual },
        Planted { events: 20_000, nodes: 300, hubs: 3.5, ..usual },
    ];
    for planted in shapes {
        let drawn = planted.draw().unwrap();
        let (problem, truth) = (create_problem(drawn.events().unwrap()), drawn.truth);
        let grid = problem
            .build_grid(Criterion::Modl, [&truth.source_clusters, &truth.target_clusters], &truth.time_cuts, false)
            .unwrap();
        assert!(
            problem.compute_cost(&grid) < problem.compute_null_cost(Criterion::Modl)
                && fit_modl(&problem).cost < problem.compute_cost(&grid) + 1e-6,
            "{planted:?}"
        );
    }
}

#[test]
fn undirected_events_get_one_partition_that_is_the_planted_one() {
    let drawn = Planted::default().draw().unwrap();
    let model = fit_modl(&create_problem(drawn.events_as(Direction::Undirected).unwrap()));
    assert_eq!(
        model.member_names().map(sort_clusters),
        [(); 2].map(|()| sort_clusters(drawn.truth.source_clusters.clone()))
    );
}

#[test]
fn an_find_interval_folded_time_can_span_midnight() {
    let mut random = Pcg32::seed_from_u64(1);
    let row = |_| {
        let (source, minute) = (random.random_range(0..20), random.random_range(0..1440));
        let crosses = (360..1080).contains(&minute);
        (source, (source / 10 + u32::from(crosses)) % 2 * 10 + random.random_range(0..10), minute, 1)
    };
    let model = fit_modl(&create_problem(build_events(
        (0..8000).map(row),
        Direction::Directed,
        Clock::Folded { fold: Fold::Day },
    )));
    assert_eq!((model.shape(), model.cuts(), model.wraps()), ([2, 2, 2], &[360.0, 1080.0][..], true));
    assert_eq!([0.0, 359.0, 360.0, 1439.0].map(|minute| model.find_interval(minute)), [1, 1, 0, 1]);
}

#[test]
fn counts_mean_what_repeated_rows_do() {
    let rows = noise(12, 300, 2, 1).into_iter().map(|(a, b, time, _)| (a, b, time / 50, u64::from(1 + a * b % 7)));
    let repeated = rows.clone().flat_map(|(a, b, time, count)| vec![(a, b, time, 1); count as usize]);
    assert_eq!(
        build_events(rows, Direction::Directed, Clock::Number),
        build_events(repeated, Direction::Directed, Clock::Number)
    );
}

#[test]
fn more_effort_is_never_worse() {
    for seed in 1..=3 {
        let planted = Planted { events: 3000, nodes: 120, groups: 10, hubs: 1.0, seed, ..Planted::default() };
        let problem = create_problem(planted.draw().unwrap().events().unwrap());
        let [normal, thorough] = [Effort::Normal, Effort::Thorough].map(|effort| {
            let settings = Settings { seed, effort, ..Settings::default() };
            Solution::select_best(
                (0..settings.start_count()).map(|start| Search::new(problem.clone(), settings, start).finish()),
            )
            .unwrap()
        });
        let again =
            Search::resume(problem.clone(), Settings { continued: 1, ..Settings::default() }, 0, normal.grid).finish();
        assert!(thorough.cost <= normal.cost && again.cost <= normal.cost);
    }
}
