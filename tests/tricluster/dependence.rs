//! Dependent events: the default finds the groups and periods that are there, and no others.

use blocktide::events::{Clock, Direction, Events, EventsBuilder, Fold, ReadOptions};
use blocktide::simulate::{Bursty, Planted};
use blocktide::to_json;
use blocktide::tricluster::{Criterion, CriterionChoice, Dependence, Detail, Model, Report, Search, Settings};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{build_events, create_problem, sort_clusters};

type Row = (u32, u32, u32, u64);

fn fit_by_default(events: Events) -> Model {
    Model::fit(events, Settings::default()).unwrap()
}

fn fit_under(criterion: CriterionChoice, events: Events) -> Model {
    Model::fit(events, Settings { criterion, ..Settings::default() }).unwrap()
}

fn create_independent() -> Bursty {
    Bursty { burst: 1.0, favourites: 0.0, turnover: 0.0, variation: 0.0, ..Bursty::default() }
}

/// The groups as sets of numbers, for nodes that are named by number.
fn list_groups(model: &Model, axis: usize) -> Vec<Vec<u32>> {
    let parse_names = |names: &Vec<String>| names.iter().map(|name| name.parse().unwrap()).collect();
    sort_clusters(model.member_names()[axis].iter().map(parse_names).collect())
}

fn split_by_remainder(nodes: std::ops::Range<u32>, group_count: u32) -> Vec<Vec<u32>> {
    sort_clusters(
        (0..group_count).map(|group| nodes.clone().filter(|node| node % group_count == group).collect()).collect(),
    )
}

/// Runs of 1 to 7 events, a time step apart, each from the source, target and start that `draw_start` gives.
fn draw_runs(run_count: usize, seed: u64, draw_start: impl Fn(&mut Pcg32) -> [u32; 3]) -> Vec<Row> {
    let random = &mut Pcg32::seed_from_u64(seed);
    let draw_run = |_| {
        let [source, target, start] = draw_start(random);
        (0..random.random_range(1..8)).map(move |step| (source, target, start + step, 1))
    };
    (0..run_count).flat_map(draw_run).collect()
}

#[test]
fn each_kind_of_dependence_alone_fools_modl_and_not_the_default() {
    let base = Bursty { groups: 1, ..create_independent() };
    let cases = [
        (Bursty { burst: 4.0, ..base }, Dependence::Bursts),
        (Bursty { favourites: 0.7, ..base }, Dependence::Affinity),
        (Bursty { turnover: 0.8, ..base }, Dependence::Activity),
        (Bursty { variation: 1.0, ..base }, Dependence::Activity),
    ];
    for ((simulator, dependence), seed) in cases.iter().flat_map(|case| (1..=3).map(move |seed| (case, seed))) {
        let events = Bursty { seed, ..*simulator }.draw().unwrap().events().unwrap();
        assert_ne!(fit_under(CriterionChoice::Modl, events.clone()).shape(), [1; 3], "{simulator:?}");
        let model = fit_by_default(events);
        assert_eq!((model.shape(), model.kind.criterion), ([1; 3], Criterion::Robust), "{simulator:?}");
        assert_eq!(model.dependence, Some(*dependence), "{simulator:?}");
    }
}

#[test]
fn runs_between_random_pairs_give_one_cell_for_every_kind_of_data() {
    let folded = Clock::Folded { fold: Fold::Day };
    for (direction, seed) in [Direction::Directed, Direction::Undirected, Direction::TwoMode].into_iter().zip(0..) {
        for (clock, duration) in [(Clock::Number, 100_000), (folded, 1430), (Clock::None, 1)] {
            let runs = draw_runs(2500, seed, |random| [60, 60, duration].map(|limit| random.random_range(0..limit)));
            let rows =
                runs.into_iter().map(|(source, target, time, count)| (source, target, time % duration.max(1), count));
            assert_eq!(
                fit_by_default(build_events(rows, direction, clock)).shape(),
                [1; 3],
                "{direction:?}, {clock:?}"
            );
        }
    }
}

#[test]
fn messages_to_many_recipients_give_one_cell() {
    for (seed, clock) in (0..4).zip([Clock::Number, Clock::Folded { fold: Fold::Week }].into_iter().cycle()) {
        let random = &mut Pcg32::seed_from_u64(seed);
        let mut rows = Vec::new();
        for _ in 0..3000 {
            let [source, time] = [80, 10_080].map(|limit| random.random_range(0..limit));
            let recipient_count = (1.0 / random.random::<f64>()).min(40.0) as u32;
            rows.extend((0..recipient_count).map(|_| (source, random.random_range(0..80), time, 1)));
        }
        assert_eq!(fit_by_default(build_events(rows, Direction::Directed, clock)).shape(), [1; 3], "{clock:?}");
    }
}

#[test]
fn a_small_network_whose_affinities_modl_absorbs_gets_the_robust_criterion() {
    for seed in 0..5 {
        // Each of 18 nodes names the same three random partners in each of three waves.
        let random = &mut Pcg32::seed_from_u64(seed);
        let ties: Vec<_> = (0..54).map(|tie| (tie / 3, (tie / 3 + random.random_range(1..18)) % 18)).collect();
        let rows = ties.into_iter().flat_map(|(source, target)| (0..3).map(move |wave| (source, target, wave, 1)));
        assert_eq!(fit_by_default(build_events(rows, Direction::Undirected, Clock::Number)).shape(), [1; 3]);
    }
}

#[test]
fn independent_events_get_exactly_the_modl_result() {
    let planted = [1024, 8192].map(|events| Planted { events, ..Planted::default() }.draw().unwrap());
    let without_self_links = {
        let mut drawn = Planted { events: 40_000, ..Planted::default() }.draw().unwrap();
        drawn.rows.retain(|(source, target, _)| source != target);
        drawn
    };
    for drawn in planted.into_iter().chain([without_self_links, create_independent().draw().unwrap()]) {
        let model = fit_by_default(drawn.events().unwrap());
        assert_eq!((model.kind.criterion, model.dependence), (Criterion::Modl, None));
        assert_eq!(model, fit_under(CriterionChoice::Modl, drawn.events().unwrap()));
    }
}

#[test]
fn groups_and_a_turning_point_are_recovered_as_one_partition() {
    for (seed, turning_point) in (1..=4).zip([false, true].into_iter().cycle()) {
        let drawn = Bursty { seed, turning_point, ..Bursty::default() }.draw().unwrap();
        for direction in [Direction::Directed, Direction::Undirected] {
            let model = fit_by_default(drawn.events_as(direction).unwrap());
            let (recovery, [sources, targets]) = (drawn.truth.recovery(&model), model.member_names());
            assert_eq!(model.shape(), [4, 4, 1 + usize::from(turning_point)], "seed {seed}, {direction:?}");
            assert!(recovery.sources.ari > 0.95 && recovery.cuts_found == drawn.truth.time_cuts.len());
            assert!(model.kind.is_shared && sources == targets);
        }
    }
}

#[test]
fn two_partitions_are_used_where_senders_and_recipients_group_differently() {
    // A node sends as one of two kinds and receives as one of three, so one partition would need six groups.
    let rows = draw_runs(12_000, 1, |random| {
        let source = random.random_range(0..240);
        let kind = if random.random_bool(0.5) { source % 2 } else { 2 };
        let target = 3 * random.random_range(0..80) + kind;
        [source, target, random.random_range(0..100_000)]
    });
    for direction in [Direction::TwoMode, Direction::Directed] {
        let model = fit_by_default(build_events(rows.clone(), direction, Clock::Number));
        assert_eq!((model.kind.criterion, model.kind.is_shared), (Criterion::Robust, false));
        assert_eq!(
            [list_groups(&model, 0), list_groups(&model, 1)],
            [2, 3].map(|count| split_by_remainder(0..240, count))
        );
    }
}

#[test]
fn on_folded_time_a_rhythm_alone_makes_groups_and_a_period_spans_midnight() {
    // Even nodes send by day and odd ones by night, to anyone.
    let draw_start = |random: &mut Pcg32| {
        let minute = random.random_range(0..1430);
        let parity = u32::from((360..1080).contains(&minute) == random.random_bool(0.1));
        [2 * random.random_range(0..30) + parity, random.random_range(0..60), minute]
    };
    let model = fit_by_default(build_events(
        draw_runs(4000, 1, draw_start),
        Direction::Directed,
        Clock::Folded { fold: Fold::Day },
    ));
    assert_eq!((model.kind.criterion, list_groups(&model, 0)), (Criterion::Robust, split_by_remainder(0..60, 2)));
    assert!(model.wraps() && model.cuts().len() == 2);
    assert!(model.cuts().iter().zip([363.0, 1083.0]).all(|(cut, expected)| (cut - expected).abs() < 10.0));
}

#[test]
fn many_groups_do_not_crowd_out_a_change_between_two_of_them() {
    let simulator = Bursty { nodes: 400, groups: 20, conversations: 24_000, turning_point: true, ..Bursty::default() };
    let drawn = simulator.draw().unwrap();
    let model = fit_by_default(drawn.events().unwrap());
    assert_eq!((model.shape(), drawn.truth.recovery(&model).cuts_found), ([20, 20, 2], 1));
}

/// Every pair has a row in each of six waves, so only the weights carry the three groups.
fn build_weighted(unit: f64) -> Events {
    let (random, mut builder) = (&mut Pcg32::seed_from_u64(1), EventsBuilder::new(Direction::Directed));
    let sizes: Vec<f64> = (0..60).map(|_| libm::exp(random.random_range(-2.0..2.0))).collect();
    for (wave, source, target) in (0..6 * 3600).map(|index| (index / 3600, index / 60 % 60, index % 60)) {
        let preference = if source % 3 == target % 3 { 6.0 } else { f64::from(u8::from(source != 59 || target != 0)) };
        let weight = unit * preference * sizes[source] * sizes[target] * libm::exp(random.random_range(-1.5..1.5));
        builder.add_weighted(source.to_string(), target.to_string(), wave as f64, weight).unwrap();
    }
    builder.finish(Clock::Number).unwrap()
}

#[test]
fn weights_carry_groups_in_any_unit() {
    let model = fit_by_default(build_weighted(1.0));
    assert_eq!((list_groups(&model, 0), model.shape()[2]), (split_by_remainder(0..60, 3), 1));
    assert_eq!((model.dependence, model.tensor.counts.iter().sum::<u32>()), (Some(Dependence::Weights), 6 * 3599));
    assert!(model.findings().tie.is_some_and(|tie| tie.block[0] == tie.block[1] && tie.ratio > 1.5));
    for unit in [1e3, 1e-3, 1e-200] {
        let scaled = fit_by_default(build_weighted(unit));
        assert_eq!((&scaled.clusters, &scaled.starts, scaled.cost), (&model.clusters, &model.starts, model.cost));
    }
    let error = Model::fit(build_weighted(1.0), Settings { criterion: CriterionChoice::Modl, ..Settings::default() });
    assert!(error.unwrap_err().to_string().contains("weight"));
}

#[test]
fn counts_added_up_by_pair_and_time_give_the_groups_of_the_raw_rows() {
    let mut drawn = Bursty { turning_point: true, ..Bursty::default() }.draw().unwrap();
    let raw = fit_by_default(drawn.events().unwrap());
    drawn.rows.iter_mut().for_each(|row| row.2 = row.2.floor());
    let counted = fit_by_default(drawn.events().unwrap());
    assert_eq!(counted.member_names().map(sort_clusters), raw.member_names().map(sort_clusters));
    assert_eq!(counted.cuts(), [60.0]);
}

#[test]
fn a_robust_result_reopens_simplifies_resumes_and_scores_without_change() {
    let drawn = Bursty { groups: 6, turning_point: true, ..Bursty::default() }.draw().unwrap();
    for events in [drawn.events().unwrap(), drawn.events_as(Direction::Undirected).unwrap(), build_weighted(1.0)] {
        let serialize = |model: &Model| to_json(&Report::new(model, Settings::default(), ReadOptions::default()));
        let (fitted, problem) = (fit_by_default(events.clone()), create_problem(events));
        let model = Report::parse(&serialize(&fitted)).unwrap().to_model().unwrap();
        assert_eq!(serialize(&model), serialize(&fitted));

        let simpler = model.simplified(Detail { max_sources: Some(2), ..Detail::default() }).unwrap();
        let grid = simpler.to_grid(&problem).unwrap();
        assert!(simpler.shape()[..2] == [2, 2] && (problem.compute_cost(&grid) - simpler.cost).abs() < 0.05);
        assert!(Search::refit(problem.clone(), Settings::default(), grid.clone()).finish().cost < simpler.cost + 0.05);
        assert!(
            (Search::resume(problem, Settings::default(), 0, grid).finish().cost - model.cost).abs()
                < 0.01 * model.gain()
        );
    }
}

#[test]
fn a_new_node_joins_one_group_and_a_burst_counts_once() {
    let draw = || Bursty::default().draw().unwrap();
    let (mut earlier, mut later) = (draw(), draw());
    earlier.rows.retain(|&(source, target, _)| source >= 8 && target >= 8);
    // Six partners in the second group outweigh one long conversation with the first.
    later.names.push("talker".into());
    later.rows.extend([9, 13, 17, 21, 25, 29].map(|partner| (100, partner, 50.0)));
    later.rows.extend([(100, 8, 50.0); 20]);
    let model = fit_by_default(earlier.events().unwrap());
    let find_cluster =
        |node: usize| model.member_names()[0].iter().position(|names| names.contains(&later.names[node]));
    let assignments = model.assign(&later.events().unwrap()).unwrap();
    assert_eq!(assignments.sources, assignments.targets);
    let expected: Vec<_> = (8..16).chain([9]).map(find_cluster).collect();
    assert_eq!(assignments.sources.iter().map(|node| node.cluster).collect::<Vec<_>>(), expected);
}

#[test]
fn degenerate_events_give_a_finite_robust_result() {
    let cases: [Vec<Row>; 5] = [
        vec![(0, 1, 0, 1)],
        (0..50).map(|time| (time % 5, time % 5, time, 1)).collect(),
        (0..500).map(|time| (time % 2, 1 - time % 2, time, 3)).collect(),
        (1..300).flat_map(|node| [(0, node, node, 1), (node, 0, node + 1, 1)]).collect(),
        (0..200).map(|node| (node, node + 200, 0, 1 << (node % 20))).collect(),
    ];
    for (rows, direction) in
        cases.iter().flat_map(|rows| [Direction::Directed, Direction::Undirected].map(|direction| (rows, direction)))
    {
        let model = fit_under(CriterionChoice::Robust, build_events(rows.clone(), direction, Clock::Number));
        let json = to_json(&Report::new(&model, Settings::default(), ReadOptions::default()));
        assert!(model.gain() >= 0.0 && model.level().is_finite() && model.shape()[2] == 1, "{json}");
        assert_eq!(Report::parse(&json).unwrap().to_model().unwrap().tensor, model.tensor);
    }
}
