//! The criterion and the search against formulas, enumeration and brute force.

use blocktide::events::{Clock, Direction};
use blocktide::tricluster::{Criterion, Grid, GridKind, Partition};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{build_events, create_problem, fit_modl};

fn create_kind(is_shared: bool) -> GridKind {
    GridKind { criterion: Criterion::Modl, is_shared }
}

fn ln_factorial(n: u32) -> f64 {
    (1..=n).map(|k| libm::log(k.into())).sum()
}

fn ln_choose(n: u32, k: u32) -> f64 {
    ln_factorial(n) - ln_factorial(k) - ln_factorial(n - k)
}

fn ln_factorials(counts: &[u32]) -> f64 {
    counts.iter().map(|&count| ln_factorial(count)).sum()
}

#[test]
fn events_drawn_from_the_fifty_event_example_cost_what_the_formula_gives() {
    let cells = [[[5, 1], [2, 0], [4, 0]], [[2, 2], [2, 5], [5, 5]], [[0, 0], [1, 0], [1, 15]]];
    let labels = [vec![0, 0, 0, 1, 1, 2], vec![0, 0, 0, 0, 0, 1, 1, 1]];
    let degrees = [vec![3, 6, 1, 2, 8, 30], vec![3, 6, 2, 6, 5, 13, 8, 7]];
    // B(6,3) = 1 + 31 + 90 and B(8,2) = 1 + 127.
    let expected = libm::log(6.0 * 8.0 * 50.0 * 122.0 * 128.0)
        + ln_choose(50 + 17, 17)
        + (ln_choose(10 + 2, 2) + ln_choose(10 + 1, 1) + ln_choose(22 + 4, 4) + ln_choose(28 + 2, 2))
        + (ln_factorial(50) - ln_factorials(cells.as_flattened().as_flattened()))
        + (ln_factorials(&[10, 10, 30]) - ln_factorials(&degrees[0]))
        + (ln_factorials(&[22, 28]) - ln_factorials(&degrees[1]))
        + ln_factorials(&[12, 21, 17]);

    for seed in 0..5 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let mut urns = [0, 1].map(|axis| {
            let mut urns = vec![vec![]; 3];
            for (node, &label) in labels[axis].iter().enumerate() {
                urns[label as usize].extend(vec![node as u32; degrees[axis][node] as usize]);
            }
            urns.iter_mut().for_each(|urn| urn.shuffle(random));
            urns
        });
        let mut pairs = Vec::new();
        for interval in cells {
            let start = pairs.len();
            for (cell, &count) in interval.as_flattened().iter().enumerate() {
                pairs.extend((0..count).map(|_| (urns[0][cell / 2].pop().unwrap(), urns[1][cell % 2].pop().unwrap())));
            }
            pairs[start..].shuffle(random);
        }
        let rows = pairs.into_iter().zip(0..).map(|((source, target), time)| (source, target, time, 1));
        let problem = create_problem(build_events(rows, Direction::TwoMode, Clock::Number));
        let grid =
            Grid { kind: create_kind(false), partitions: labels.clone().map(Partition::new), starts: vec![0, 12, 33] };
        assert!((problem.compute_cost(&grid) - expected).abs() < 1e-9);
        assert!(problem.compute_null_cost(Criterion::Modl) < expected, "at 50 events, one cell is cheaper");
    }
}

#[test]
fn the_undirected_likelihood_is_uniform_over_the_events_with_their_ends_in_either_order() {
    // Five events among clusters {0, 1} and {2, 3}, cut after the second.
    let (observed, cluster) = ([(0, 1), (0, 2), (1, 3), (2, 2), (0, 3)], |node: u32| node / 2);
    let statistics = |list: &[(u32, u32)]| {
        let (mut cells, mut degrees) = ([0; 6], [0; 4]);
        for (time, &(a, b)) in list.iter().enumerate() {
            cells[usize::from(time >= 2) * 3 + (cluster(a) + cluster(b)) as usize] += 1;
            degrees[a as usize] += 1;
            degrees[b as usize] += 1;
        }
        (cells, degrees)
    };
    let list = |code: u32| [0, 4, 8, 12, 16].map(|shift| (code >> shift & 3, code >> (shift + 2) & 3));
    let compatible = (0..1 << 20).filter(|&code| statistics(&list(code)) == statistics(&observed)).count();

    // As in the directed model, events are also numbered, in any of m! ways. B(4,2) = 8, and there are 6 cells.
    let prior = libm::log(4.0 * 5.0 * 8.0) + ln_choose(5 + 5, 5) + 2.0 * ln_choose(5 + 1, 1);
    let rows = observed.into_iter().zip(0..).map(|((a, b), time)| (a, b, time, 1));
    let grid =
        Grid { kind: create_kind(true), partitions: [0, 1].map(|_| Partition::new([0, 0, 1, 1])), starts: vec![0, 2] };
    let cost = create_problem(build_events(rows, Direction::Undirected, Clock::Number)).compute_cost(&grid);
    assert!((cost - prior - libm::log(compatible as f64) - ln_factorial(5)).abs() < 1e-9);
}

fn partitions(items: usize) -> Vec<Partition> {
    let extend = |partitions: Vec<Partition>, _| {
        let grown = |of: Partition| {
            (0..=of.cluster_count as u32).map(move |label| Partition::new(of.labels.iter().copied().chain([label])))
        };
        partitions.into_iter().flat_map(grown).collect()
    };
    (0..items).fold(vec![Partition::new([])], extend)
}

#[test]
fn the_search_finds_the_brute_force_optimum_of_tiny_inputs() {
    let mut structured = 0;
    for seed in 0..120 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let (undirected, heaviest) = (seed % 3 == 0, [2, 4, 12, 40][seed as usize % 4]);
        let mut row = || {
            (
                random.random_range(0..4),
                random.random_range(0..4),
                random.random_range(0..4),
                random.random_range(1..heaviest),
            )
        };
        let mut rows: Vec<_> = (0..12).map(|_| row()).collect();
        // Plenty of self-links, so that the criterion alone decides.
        rows.extend((0..4).filter(|_| undirected).map(|node| (node, node, node, 2 * heaviest)));
        let problem = create_problem(build_events(
            rows,
            if undirected { Direction::Undirected } else { Direction::TwoMode },
            Clock::Number,
        ));
        let [sources, targets] =
            problem.create_null_grid(Criterion::Modl).partitions.map(|partition| partition.labels.len());
        let (moments, mut optimum) = (problem.events().times().len(), f64::MAX);
        for sources in partitions(sources) {
            for targets in if undirected { vec![sources.clone()] } else { partitions(targets) } {
                for cuts in 0..1 << (moments - 1) {
                    let starts = (0..moments as u32).filter(|moment| (cuts << 1 | 1) >> moment & 1 == 1).collect();
                    optimum = optimum.min(problem.compute_cost(&Grid {
                        kind: create_kind(undirected),
                        partitions: [sources.clone(), targets.clone()],
                        starts,
                    }));
                }
            }
        }
        assert!((fit_modl(&problem).cost - optimum).abs() < 1e-8, "seed {seed}");
        structured += u32::from(optimum < problem.compute_null_cost(Criterion::Modl) - 1e-8);
    }
    assert!(structured > 60);
}
