//! What a fitted model answers.

use blocktide::events::{Direction, ReadOptions};
use blocktide::simulate::Planted;
use blocktide::to_json;
use blocktide::tricluster::{Detail, Model, Report, Search, Settings, Slice};

use super::{create_problem, fit_modl};

fn rich() -> Planted {
    Planted { events: 30_000, nodes: 120, groups: 12, intervals: 5, hubs: 0.7, ..Planted::default() }
}

#[test]
fn a_saved_result_simplifies_without_the_events() {
    for direction in [Direction::Directed, Direction::Undirected] {
        let problem = create_problem(rich().draw().unwrap().events_as(direction).unwrap());
        let json = to_json(&Report::new(&fit_modl(&problem), Settings::default(), ReadOptions::default()));
        let model = Report::parse(&json).unwrap().to_model().unwrap();
        assert_eq!(to_json(&Report::new(&model, Settings::default(), ReadOptions::default())), json);

        let by_share = model.simplified(Detail { information: Some(0.6), ..Detail::default() }).unwrap();
        assert!(model.share_of_gain(by_share.cost) >= 0.6 && model.share_of_gain(by_share.coarsen(1).cost) < 0.6);
        let by_size =
            model.simplified(Detail { max_sources: Some(5), max_intervals: Some(2), ..Detail::default() }).unwrap();
        assert_eq!(by_size.shape(), [5, if direction == Direction::Directed { 12 } else { 5 }, 2]);
        for simpler in [by_share, by_size] {
            assert!((problem.compute_cost(&simpler.to_grid(&problem).unwrap()) - simpler.cost).abs() < 1e-6);
        }
    }
}

#[test]
fn a_damaged_result_is_refused() {
    let report = Report::new(
        &fit_modl(&create_problem(Planted::default().draw().unwrap().events().unwrap())),
        Settings::default(),
        ReadOptions::default(),
    );
    let damages: [fn(&mut Report); 4] = [
        |report| report.cells[0][2] = 9,
        |report| report.hierarchy[0].from = 9,
        |report| drop(report.source_clusters[0].pop()),
        |report| report.interval_starts.clear(),
    ];
    for damage in damages {
        let mut report = report.clone();
        damage(&mut report);
        assert!(report.to_model().is_err());
    }
}

#[test]
fn refitting_keeps_the_shape_and_beats_greedy_merging() {
    let problem = create_problem(rich().draw().unwrap().events().unwrap());
    let detail = Detail { max_sources: Some(4), max_targets: Some(4), max_intervals: Some(3), information: None };
    let greedy = fit_modl(&problem).simplified(detail).unwrap();
    let refitted = Search::refit(problem.clone(), Settings::default(), greedy.to_grid(&problem).unwrap()).finish();
    assert_eq!(refitted.grid.shape(), [4, 4, 3]);
    assert!(refitted.cost < greedy.cost - 1.0);
}

#[test]
fn mutual_information_is_signed_and_sums_to_the_entropies() {
    let model = fit_modl(&create_problem(Planted::default().draw().unwrap().events().unwrap()));
    let entropy = |counts: Vec<u32>| {
        let total = f64::from(counts.iter().sum::<u32>());
        -counts.iter().filter(|&&n| n > 0).map(|&n| f64::from(n) / total * libm::log(f64::from(n) / total)).sum::<f64>()
    };
    for (slice, events) in [
        (Slice::All, 8192),
        (Slice::Interval(1), model.tensor.compute_margins()[2][1]),
        (Slice::Target(2), model.tensor.compute_margins()[1][2]),
    ] {
        let table = model.information(slice).unwrap();
        let rows = table.counts.iter().map(|row| row.iter().sum()).collect();
        let columns = (0..4).map(|column| table.counts.iter().map(|row| row[column]).sum()).collect();
        assert_eq!(table.counts.concat().iter().sum::<u32>(), events);
        assert!((table.total - (entropy(rows) + entropy(columns) - entropy(table.counts.concat()))).abs() < 1e-12);
    }
    // In one interval, each group writes to one other more than chance has it.
    let first = model.information(Slice::Interval(0)).unwrap();
    assert!(first.contributions.iter().all(|row| row.iter().filter(|&&cell| cell > 0.01).count() == 1));
    assert!(model.information(Slice::Source(4)).is_err());
}

#[test]
fn new_nodes_join_the_clusters_of_their_planted_groups() {
    let cluster_of =
        |model: &Model, name: &String| model.member_names()[0].iter().position(|members| members.contains(name));
    for (direction, shift) in [(Direction::Directed, 0.0), (Direction::Directed, 1000.0), (Direction::Undirected, 0.0)]
    {
        let (mut earlier, mut later) = (rich().draw().unwrap(), rich().draw().unwrap());
        earlier.rows.retain(|&(source, target, _)| source >= 10 && target >= 10);
        later.rows.iter_mut().for_each(|row| row.2 += shift);
        later.names.extend(["lost".into(), "stray".into()]);
        later.rows.push((120, 121, 50.0));
        let model = fit_modl(&create_problem(earlier.events_as(direction).unwrap()));
        let sources = model.assign(&later.events_as(direction).unwrap()).unwrap().sources;
        assert_eq!((sources[0].name.as_str(), sources[0].cluster), ("lost", None));
        assert!(sources.len() >= 11);
        for new in &sources[1..11] {
            let mates = later.truth.source_clusters.iter().find(|group| group.contains(&new.name)).unwrap();
            assert_eq!(new.cluster, mates.iter().find_map(|mate| cluster_of(&model, mate)));
        }
    }
}

#[test]
fn findings_name_the_planted_tie_and_turning_point() {
    // Nodes 0 to 3 and 4 to 7 keep to themselves. From time 30 on, the first four turn to the others instead.
    let rows = (0..8).flat_map(|a| {
        (0..4).flat_map(move |b| (0..40).map(move |time| (a, b + 4 * u32::from(a >= 4 || time >= 30), time, 1)))
    });
    let model =
        fit_modl(&create_problem(super::build_events(rows, Direction::Directed, blocktide::events::Clock::Number)));
    let (findings, names) = (model.findings(), model.member_names());
    let firsts = |[i, j]: [usize; 2]| [&names[0][i], &names[1][j]].map(|names| names.iter().min().unwrap().as_str());
    let (tie, turn) = (findings.tie.unwrap(), findings.turn.unwrap());
    assert_eq!((firsts(tie.block), tie.events, tie.ratio), (["0", "0"], 480, 2.0));
    assert_eq!(
        (firsts(turn.block), model.starts[turn.after], turn.shares, turn.moved),
        (["0", "4"], 30.0, [0.0, 0.5], 0.5)
    );
    assert_eq!((model.change(None, 1).unwrap().moved, model.change(Some(2), 0)), (0.375, None));
    // Three eighths of all events go to the first four, and half of those before the turn.
    let busier = model.information(Slice::Targets).unwrap().ratios[tie.block[1]].clone();
    assert_eq!(busier, [4.0 / 3.0, 0.0]);
}

#[test]
fn the_readable_model_is_the_finest_with_a_dozen_clusters() {
    let model =
        fit_modl(&create_problem(Planted { groups: 20, events: 60_000, ..rich() }.draw().unwrap().events().unwrap()));
    let clusters = |merges| model.coarsen(merges).shape()[..2].iter().copied().max();
    assert_eq!([model.find_readable_level() - 1, model.find_readable_level()].map(clusters), [Some(13), Some(12)]);
}
