use std::collections::BTreeSet;

use blocktide::compare::{Check, Checked, Compared, MOST_EVENTS, Statistic, Verdict};
use blocktide::events::{Clock, Direction, Events, EventsBuilder, Node};
use blocktide::roles::{Hubs, Kind, Link, Settings};
use blocktide::simulate::{Drifting, Planted};
use blocktide::tricluster::Axis;
use rand::SeedableRng;
use rand_pcg::Pcg32;

use crate::{groups, roles};

fn checked(events: &Events, seed: u32) -> Checked {
    let model = groups(events);
    Check::new(seed, |random| model.replicator(events, random)).finish()
}

fn of(checked: &Checked, statistic: Statistic) -> Compared {
    *checked.statistics.iter().find(|each| each.statistic == statistic).unwrap()
}

fn fits(checked: &Checked) -> bool {
    checked.statistics.iter().all(|each| matches!(each.verdict, Verdict::Within | Verdict::Near))
}

fn planted(direction: Direction) -> Events {
    Planted { events: 3000, nodes: 60, ..Planted::default() }.draw().unwrap().events_as(direction).unwrap()
}

/// The same pairs, with each one's count multiplied, and if `answered` the other way round too.
fn altered(events: &Events, times: u64, answered: bool) -> Events {
    let mut builder = EventsBuilder::new(Direction::Directed);
    for (pair, count) in events.pairs().iter().zip(events.pair_counts()) {
        let [a, b] = pair.map(|node| &events.names()[node.index()]);
        builder.add(a, b, 0.0, u64::from(count) * times).unwrap();
        builder.add(b, a, 0.0, u64::from(answered)).unwrap();
    }
    builder.finish(Clock::None).unwrap()
}

#[test]
fn the_real_statistics_are_what_brute_force_counts() {
    let events = planted(Direction::Directed);
    let counted = events.pairs().iter().zip(events.pair_counts()).filter(|([a, b], _)| a != b);
    let pairs: BTreeSet<_> = counted.clone().map(|([a, b], _)| (a.0, b.0)).collect();
    let (nodes, linked) = (0..events.names().len() as u32, |a, b| pairs.contains(&(a, b)) || pairs.contains(&(b, a)));
    let (mut paths, mut closed, mut degrees) = (0.0, 0.0, Vec::new());
    for middle in nodes.clone() {
        let partners: Vec<_> = nodes.clone().filter(|&other| linked(middle, other)).collect();
        for (at, &a) in partners.iter().enumerate() {
            paths += at as f64;
            closed += partners[..at].iter().filter(|&&b| linked(a, b)).count() as f64;
        }
        degrees.push(partners.len() as f64);
    }
    let mean = degrees.iter().sum::<f64>() / degrees.len() as f64;
    let variance = degrees.iter().map(|degree| (degree - mean).powi(2)).sum::<f64>() / degrees.len() as f64;
    let all = pairs.len() as f64;
    let repeats = counted.filter(|(_, count)| *count > 1).count() as f64 / all;
    let returned = pairs.iter().filter(|&&(a, b)| pairs.contains(&(b, a))).count() as f64 / all;
    let found = checked(&events, 1);
    assert_eq!(found.statistics.len(), 5);
    for (found, truth) in found.statistics.iter().zip([all, repeats, returned, closed / paths, variance.sqrt() / mean])
    {
        assert!((found.real - truth).abs() < 1e-9, "{found:?} against {truth}");
    }
}

#[test]
fn drawn_events_keep_each_nodes_and_each_blocks_events() {
    for direction in [Direction::Directed, Direction::Undirected, Direction::TwoMode] {
        let (events, mut random) = (planted(direction), Pcg32::seed_from_u64(1));
        let model = groups(&events);
        let labels = [Axis::Source, Axis::Target].map(|axis| model.labels(axis));
        let totals = |links: &[[Node; 2]]| {
            let mut blocks: Vec<_> =
                links.iter().map(|link| [0, 1].map(|end| labels[end][link[end].index()])).collect();
            let side = |end: usize| end * usize::from(direction != Direction::Undirected);
            let mut ends: Vec<_> = links.iter().flat_map(|link| [0, 1].map(|end| (side(end), link[end]))).collect();
            blocks.iter_mut().filter(|_| direction == Direction::Undirected).for_each(|block| block.sort());
            blocks.sort();
            ends.sort();
            (blocks, ends)
        };
        let mut replicator = model.replicator(&events, &mut random);
        let drawn = (replicator.draw)(&mut random);
        assert_eq!(drawn.len(), 3000);
        assert_ne!(drawn, replicator.real);
        assert_eq!(totals(&drawn), totals(&replicator.real));
    }
}

#[test]
fn planted_groups_pass_and_planted_answers_are_found_out() {
    let events = planted(Direction::Directed);
    let found = checked(&events, 1);
    assert!(fits(&found), "{:?}", found.statistics);
    assert_eq!(found, checked(&events, 1));
    assert_ne!(found.pictures[1], checked(&events, 2).pictures[1]);
    assert_eq!(of(&checked(&altered(&events, 1, true), 1), Statistic::Reciprocity).verdict, Verdict::Higher);
}

#[test]
fn many_events_are_sampled() {
    let events = altered(
        &Planted { events: 40, nodes: 8, ..Planted::default() }.draw().unwrap().events().unwrap(),
        50_000,
        false,
    );
    let found = checked(&events, 1);
    let [real, drawn] = found.pictures.map(|cells| cells.iter().sum::<u32>());
    assert_eq!((real, found.sampled), (drawn, f64::from(real) / 2e6));
    assert!((f64::from(real) / MOST_EVENTS as f64 - 1.0).abs() < 0.01);
}

#[test]
fn drawn_links_have_the_chances_of_the_roles() {
    let simulation = Drifting { actors: 40, steps: 3, ..Drifting::default() }.draw().unwrap();
    let (plain, hubs) =
        (Settings { model: Kind::Dmmsb, ..Settings::default() }, Settings { hubs: Hubs::Yes, ..Settings::default() });
    for (direction, settings, link) in [
        (Direction::Directed, plain, Link::Probability),
        (Direction::Directed, hubs, Link::Hubs),
        (Direction::Undirected, hubs, Link::Hubs),
    ] {
        let (model, mut random) =
            (roles(&simulation.events_as(direction).unwrap(), 3, settings), Pcg32::seed_from_u64(1));
        assert_eq!(model.parts().link, link);
        let (mut replicator, mut seen) = (model.replicator(&mut random), vec![0.0; 1600]);
        for [a, b] in (0..1000).flat_map(|_| (replicator.draw)(&mut random)) {
            seen[a.index() * 40 + b.index()] += 1e-3;
        }
        for (at, seen) in seen.into_iter().enumerate() {
            let (a, b) = (at / 40, at % 40);
            let activity = model.activity().map_or(1.0, |[sends, receives]| sends[a] * receives[b]);
            let chance = |t: usize| {
                let term = |at: usize| {
                    let weight = activity * model.shares(t, a)[at / 3] * model.shares(t, b)[at % 3];
                    f64::from(weight) * model.compatibility[t][(at / 3, at % 3)]
                };
                link.chance((0..9).map(term).sum())
            };
            let possible = if direction == Direction::Undirected { a < b } else { a != b };
            let expected: f64 = (0..3).filter(|_| possible).map(chance).sum();
            // Five standard errors.
            assert!(f64::abs(seen - expected) < 0.14, "{link:?} {a} {b}: {seen} against {expected}");
        }
    }
}

#[test]
fn planted_roles_have_the_pairs_and_answers_of_their_simulations() {
    let model = roles(&Drifting::default().draw().unwrap().events().unwrap(), 3, Settings::default());
    let found = Check::new(1, |random| model.replicator(random)).finish();
    for each in [Statistic::Pairs, Statistic::Repeats, Statistic::Reciprocity].map(|wanted| of(&found, wanted)) {
        assert!(matches!(each.verdict, Verdict::Within | Verdict::Near), "{each:?}");
    }
}
