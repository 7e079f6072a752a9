//! What a fitted model says in words and lists.

use blocktide::events::{Clock, Direction, Snapshots, Step};
use blocktide::roles::{Fit, Kind, Settings, Survey};
use blocktide::simulate::{Drifting, Genes};

use super::{events, fit, lasting, settings};

#[test]
fn the_pattern_of_the_yeast_genes_is_recovered_and_described() {
    let drawn = Genes { seed: 1 }.draw();
    let model = fit(&drawn.events().unwrap(), Settings { model: Kind::Dmmsb, ..Settings::default() });
    let texts: Vec<String> = model.describe().into_iter().map(|role| role.text).collect();
    let count = |start: &str| texts.iter().filter(|text| text.starts_with(start) && !text.contains(';')).count();
    assert_eq!(["inactive", "clique", "sends to role ", "receives from role "].map(count), [1, 1, 2, 2], "{texts:?}");
    // A pure gene and a weak link fit as well as a partly inactive gene and a strong one, so the main role is checked.
    let truth = drawn.truth.beside(&model).unwrap();
    let pure: Vec<_> = truth.iter().zip(&model.membership).filter(|(truth, _)| **truth == 1.0).collect();
    assert!(pure.iter().filter(|(_, share)| **share > 0.5).count() * 100 > pure.len() * 90);
}

/// Two cliques of 15. Actor 0 changes sides at time 4, one link is always missing, and one strays at time 2.
pub fn defection() -> Vec<(u32, u32, f64)> {
    let side = |actor: u32, time: u32| actor >= 15 || actor == 0 && time >= 4;
    let linked = move |&(a, b, time): &(u32, u32, u32)| {
        side(a, time) == side(b, time) && (a, b) != (20, 21) || (a, b, time) == (3, 25, 2)
    };
    (0..8 * 900)
        .map(|at| (at % 30, at / 30 % 30, at / 900))
        .filter(linked)
        .map(|(a, b, time)| (a, b, time.into()))
        .collect()
}

#[test]
fn the_defector_the_missing_link_and_the_stray_one_come_first() {
    let model = fit(&events(defection(), Direction::Directed, Clock::Number), settings(Kind::Persistent, 2));
    let [change] = &model.changes(5)[..] else { panic!("{:?}", model.changes(5)) };
    assert!((change.actor, change.snapshot) == (0, 4) && change.amount > 0.8 && model.shares(7, 0)[change.to] > 0.9);
    let [missing, surprising] = model.missing_and_surprising(3);
    assert!((missing[0].source, missing[0].target) == (20, 21) && missing[0].chance > 0.9 && missing[1].chance < 0.5);
    assert_eq!((surprising[0].snapshot, surprising[0].source, surprising[0].target), (2, 3, 25));
}

#[test]
fn roles_beyond_the_true_ones_are_flagged() {
    let still = defection().into_iter().filter(|row| row.2 < 2.0);
    let roles = fit(&events(still, Direction::Directed, Clock::Number), settings(Kind::Persistent, 5)).describe();
    assert_eq!(roles.iter().filter(|role| !role.empty && role.duplicate_of.is_none()).count(), 2, "{roles:?}");
}

#[test]
fn roles_have_the_same_order_from_any_seed() {
    let events = lasting().draw().unwrap().events().unwrap();
    let [one, two] = [1, 2].map(|seed| fit(&events, Settings { seed, ..settings(Kind::Persistent, 3) }).membership);
    assert!(one.iter().zip(&two).all(|(a, b)| (a - b).abs() < 0.15));
}

#[test]
fn hidden_links_are_found_where_there_is_structure_and_not_in_noise() {
    let auc = |simulator: Drifting| {
        let settings = Settings { held_out: true, ..settings(Kind::Persistent, 3) };
        fit(&simulator.draw().unwrap().events().unwrap(), settings).checks.held_out.unwrap().auc
    };
    assert!(
        auc(Drifting {
            one_role: true,
            compatibility: Some(vec![1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]),
            ..lasting()
        }) > 0.99
    );
    assert!((auc(Drifting { compatibility: Some(vec![0.2; 9]), ..lasting() }) - 0.5).abs() < 0.03);
}

#[test]
fn a_snapshot_of_a_few_stray_events_is_kept_but_is_in_no_finding() {
    let strays = [-500.0, 700.0].into_iter().flat_map(|time| (1..5).map(move |actor| (actor, actor + 20, time)));
    let events = events(defection().into_iter().chain(strays), Direction::Directed, Clock::Number);
    let model = fit(&events, settings(Kind::Persistent, 2));
    assert_eq!(model.network().length(), 10);
    let survey = Survey::new(&model);
    assert_eq!(survey.changes.iter().map(|change| (change.actor, change.snapshot)).collect::<Vec<_>>(), [(0, 5)]);
    assert_eq!(survey.stages, [1, 2, 3, 4, 5, 6, 7, 8]);
    assert!(survey.turnover.iter().all(|&moved| moved <= survey.turnover[4]), "{:?}", survey.turnover);
    let links = [model.missing_and_surprising(20), model.missing_and_surprising_of(1, 20)].concat().concat();
    assert!(links.iter().all(|link| (1..9).contains(&link.snapshot)));
}

#[test]
fn a_role_of_one_or_two_hubs_is_no_clique() {
    for hubs in 1..=3 {
        let all = (0..4).flat_map(|time| (0..40 + hubs).flat_map(move |a| (0..40 + hubs).map(move |b| (a, b, time))));
        let rows = all.filter(|&(a, b, _)| a.max(b) >= 40 || a / 20 == b / 20).map(|(a, b, time)| (a, b, time.into()));
        let roles = fit(&events(rows, Direction::Directed, Clock::Number), settings(Kind::Dmmsb, 3)).describe();
        assert_eq!(roles.iter().map(|role| role.clique).collect::<Vec<_>>(), [true, true, hubs == 3], "{roles:?}");
    }
}

#[test]
fn checks_that_are_added_to_an_ended_fit_are_those_of_a_fit_that_had_them() {
    let events = Drifting { actors: 30, steps: 2, ..Drifting::default() }.draw().unwrap().events().unwrap();
    let begin = |settings| Fit::new(Snapshots::new(&events, Step::Auto).unwrap(), settings).unwrap();
    let mut later = begin(Settings::default());
    later.finish();
    for (held_out, log_likelihood) in [(false, true), (true, false)] {
        later.add_checks(held_out, log_likelihood).unwrap();
        later.finish();
    }
    let at_once = begin(Settings { held_out: true, log_likelihood: true, ..Settings::default() }).finish().checks;
    assert!(at_once.held_out.is_some() && at_once.log_likelihood.is_some());
    assert_eq!(later.finish().checks, at_once);
}
