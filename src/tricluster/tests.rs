//! The incremental costs, against costs recomputed from the events.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::merges::{compute_mapping, filter_starts};
use super::objective::Objective;
use super::search::operations::{Executor, Operation};
use super::state::SearchState;
use super::*;
use crate::events::{Clock, Direction, EventsBuilder, Fold};
use crate::math::random::stream;

/// Rows, whether they are undirected and whether time is circular, and a seed.
type Case = (Vec<(u32, u32, u32, u64)>, [bool; 2], u32);

/// Small random events, with repeats, counts and self-links.
fn generate_cases() -> impl Strategy<Value = Case> {
    (prop::collection::vec((0..12u32, 0..12u32, 0..15u32, 1..6u64), 20..120), any::<[bool; 2]>(), any::<u32>())
}

fn create_problem((rows, [is_undirected, is_circular], _): &Case) -> Problem {
    let mut builder = EventsBuilder::new(if *is_undirected { Direction::Undirected } else { Direction::Directed });
    for &(source, target, time, count) in rows {
        builder.add(source.to_string(), target.to_string(), time.into(), count).unwrap();
    }
    let clock = if *is_circular { Clock::Folded { fold: Fold::Day } } else { Clock::Number };
    Problem::new(Arc::new(builder.finish(clock).unwrap())).unwrap()
}

fn execute(objective: &dyn Objective, grid: &Grid, operation: Operation, seed: u32) -> Grid {
    let (mut state, random) = (SearchState::new(grid.clone()), &mut stream(seed, 0));
    Executor { objective, state: &mut state, crossover_parent: grid, random }.execute(operation);
    state.grid().clone()
}

/// A random grid of each kind that the criteria allow.
fn create_random_grids(problem: &Problem, criteria: &[Criterion], seed: u32) -> Vec<Grid> {
    let create_grid = |kind| {
        let objective = problem.get_objective(kind);
        execute(&*objective, &objective.data().create_null_grid(), Operation::RandomInit { shape: [5, 5, 4] }, seed)
    };
    criteria.iter().flat_map(|&criterion| problem.list_kinds(criterion)).map(create_grid).collect()
}

fn create_modl_grid(case: &Case) -> (Problem, Grid) {
    let problem = create_problem(case);
    let grid = create_random_grids(&problem, &[Criterion::Modl], case.2).remove(0);
    (problem, grid)
}

/// MODL is computed in double precision, and the robust criterion in single.
fn get_tolerance(grid: &Grid) -> f64 {
    if grid.kind.criterion == Criterion::Modl { 1e-8 } else { 1e-2 }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn modl_moves_change_the_cost_by_what_they_report(case in generate_cases()) {
        let (problem, grid) = create_modl_grid(&case);
        let (objective, mut state) = (problem.get_modl(), SearchState::new(grid));
        for &axis in objective.data().node_axes() {
            let (before, partition) = (problem.compute_cost(state.grid()), state.grid().partitions[axis.index()].clone());
            let (partition, change) = objective.run_mover(&mut state, axis, partition, &mut |mover| {
                mover.sweep(5.0, &mut stream(1, 0));
                mover.sweep(0.0, &mut stream(1, 0));
            });
            state.set_partition(axis, partition);
            prop_assert!((problem.compute_cost(state.grid()) - before - change).abs() < 1e-8);
            prop_assert_eq!(state.compute_tensor(objective.data()), objective.data().compute_tensor(state.grid()));
        }
    }

    #[test]
    fn each_modl_merge_is_the_cheapest_and_costs_what_it_reports(case in generate_cases()) {
        let (problem, grid) = create_modl_grid(&case);
        let compute_merged_cost = |merges: &[Merge]| {
            let mapping = compute_mapping(grid.shape(), grid.kind.is_shared, merges);
            let partitions = [0, 1].map(|axis| grid.partitions[axis].coarsen(&mapping[axis]));
            problem.compute_cost(&Grid { kind: grid.kind, partitions, starts: filter_starts(&grid.starts, merges) })
        };
        let (objective, mut applied) = (problem.get_modl(), Vec::new());
        let (is_circular, mut merger) = (objective.data().is_circular(), objective.create_merger(&mut SearchState::new(grid.clone()), [true; 3]));
        let mut live = grid.shape().map(|length| (0..length).collect::<Vec<_>>());
        while let Some(merge) = merger.find_cheapest([true; 3]) {
            let compute_change = |other: Merge| compute_merged_cost(&[&applied[..], &[other]].concat()) - compute_merged_cost(&applied);
            prop_assert!((compute_change(merge) - merge.cost).abs() < 1e-8);
            for &axis in objective.data().node_axes().iter().chain(&[Axis::Time]) {
                let live = &live[axis.index()];
                for (a, b) in (0..live.len()).flat_map(|a| (0..live.len()).map(move |b| (a, b))) {
                    let is_allowed = if axis == Axis::Time { b == a + 1 || is_circular && a > 0 && (a + 1) % live.len() == b } else { a < b };
                    let other = Merge { axis, into: live[a], from: live[b], cost: 0.0 };
                    prop_assert!(!is_allowed || compute_change(other) > merge.cost - 1e-8);
                }
            }
            merger.apply(merge);
            live[merge.axis.index()].retain(|&cluster| cluster != merge.from);
            applied.push(merge);
        }
        prop_assert!((compute_merged_cost(&applied) - objective.null_cost()).abs() < 1e-8);
    }

    /// On folded time the activities are not fitted, so the robust merger has nothing to approximate.
    #[test]
    fn robust_merges_on_folded_time_cost_what_they_report(case in generate_cases()) {
        let problem = create_problem(&(case.0, [case.1[0], true], case.2));
        for grid in create_random_grids(&problem, &[Criterion::Robust], case.2) {
            let (objective, mut grid) = (problem.get_objective(grid.kind), Grid { starts: vec![0], ..grid });
            let (initial, mut applied) = (grid.clone(), Vec::new());
            let mut merger = objective.create_merger(&mut SearchState::new(grid.clone()), [true; 3]);
            while let Some(merge) = merger.find_cheapest([true; 3]) {
                merger.apply(merge);
                applied.push(merge);
                let (before, mapping) = (problem.compute_cost(&grid), compute_mapping(initial.shape(), grid.kind.is_shared, &applied));
                grid.partitions = [0, 1].map(|axis| initial.partitions[axis].coarsen(&mapping[axis]));
                prop_assert!((problem.compute_cost(&grid) - before - merge.cost).abs() < 1e-2);
            }
        }
    }

    #[test]
    fn optimizing_cuts_never_raises_the_cost(case in generate_cases()) {
        let problem = create_problem(&case);
        for mut grid in create_random_grids(&problem, &[Criterion::Modl, Criterion::Robust], case.2) {
            for operation in [Operation::ShiftCuts, Operation::Recut { penalty_factor: 1.0 }, Operation::ShiftCuts] {
                let before = problem.compute_cost(&grid);
                grid = execute(&*problem.get_objective(grid.kind), &grid, operation, 1);
                prop_assert!(problem.compute_cost(&grid) < before + get_tolerance(&grid));
            }
        }
    }

    #[test]
    fn every_level_of_the_hierarchy_has_the_cost_of_its_grid(case in generate_cases()) {
        let problem = create_problem(&case);
        for grid in create_random_grids(&problem, &[Criterion::Modl, Criterion::Robust], case.2) {
            let model = Model::new(&problem, &grid);
            for (merge_count, level) in model.list_levels().iter().enumerate() {
                let simpler = model.coarsen(merge_count);
                prop_assert_eq!(simpler.shape(), level.shape);
                prop_assert!((problem.compute_cost(&simpler.to_grid(&problem).unwrap()) - simpler.cost).abs() < get_tolerance(&grid));
                prop_assert_eq!(simpler.coarsen(1).tensor, model.coarsen(merge_count + 1).tensor);
                // The order is the dendrogram's, so a merge joins neighbours.
                prop_assert!(simpler.hierarchy.first().is_none_or(|next| next.axis == Axis::Time || next.from == next.into + 1));
            }
        }
    }

    #[test]
    fn typicality_is_the_mean_exit_cost_over_the_clusters_largest(case in generate_cases()) {
        let (problem, grid) = create_modl_grid(&case);
        let sum_exit_costs = |item: usize| {
            let compute_moved_cost = |cluster: u32| {
                let mut grid = grid.clone();
                grid.partitions[0].labels[item] = cluster;
                if grid.kind.is_shared {
                    grid.partitions[1] = grid.partitions[0].clone();
                }
                problem.compute_cost(&grid)
            };
            (0..grid.shape()[0] as u32).map(|cluster| compute_moved_cost(cluster) - problem.compute_cost(&grid)).sum::<f64>()
        };
        let nodes = &problem.get_modl().data().nodes[0];
        for members in Model::new(&problem, &grid).clusters[0].iter().filter(|members| members.len() > 1) {
            let costs: Vec<f64> = members.iter().map(|member| sum_exit_costs(nodes.binary_search(&member.node).unwrap())).collect();
            let max_cost = costs.iter().copied().fold(0.0, f64::max);
            for (member, cost) in members.iter().zip(costs).filter(|_| max_cost > 1e-6) {
                prop_assert!((f64::from(member.typicality) - (cost / max_cost).max(0.0)).abs() < 1e-3);
            }
        }
    }
}
