//! The statistics behind the figures, against values that can be worked out on paper.

use blocktide::events::{Clock, Direction, Step};
use blocktide::roles::{Busiest, Kind, Mixes, Settings, Slots, Space, Survey, main_roles, strongest_members};
use blocktide::simulate::Drifting;
use nalgebra::DMatrix;

use super::findings::defection;
use super::{events, fit, settings};

/// One actor leaves role 0 for the other two, and one stays in role 1.
const TWO: Mixes =
    Mixes { values: &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.25, 0.25, 0.5, 0.0, 1.0, 0.0], actors: 2, roles: 3 };

#[test]
fn flows_join_the_shares_before_to_the_shares_after() {
    assert_eq!(TWO.by_time(), DMatrix::from_row_slice(2, 3, &[0.5, 0.5, 0.0, 0.125, 0.625, 0.25]));
    assert_eq!(TWO.flows(0, 1), DMatrix::from_row_slice(3, 3, &[0.125, 0.125, 0.25, 0.0, 0.5, 0.0, 0.0, 0.0, 0.0]));
    assert_eq!([&[0, 1, 2][..], &[2]].map(|active| main_roles(&TWO.by_actor(), active)), [[0, 1], [2, 1]]);
    assert_eq!(TWO.turnover(&[0, 1]), [0.375]);
    assert_eq!(TWO.mixing(&[0, 1, 2]), [0.3125, 0.0]);
    assert_eq!(strongest_members(&TWO.by_actor(), 1)[..2], [[0], [1]]);
}

#[test]
fn three_pure_roles_have_a_correlation_of_minus_a_half_and_an_unused_one_has_none() {
    let values = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    let expected = DMatrix::from_fn(4, 4, |a, b| if a.max(b) == 3 { 0.0 } else { 1.5 * f64::from(a == b) - 0.5 });
    assert!((Mixes { values: &values, actors: 3, roles: 4 }.correlations() - expected).amax() < 1e-9);
}

#[test]
fn a_tetrahedron_is_regular_and_leaves_the_inactive_share_to_size() {
    let space = Space::new(&[1, 2, 3, 4], &DMatrix::identity(5, 5));
    for (a, b) in (0..4).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let square: f32 = (0..3).map(|axis| (space.corners[a][axis] - space.corners[b][axis]).powi(2)).sum();
        assert!((square - 8.0 / 3.0).abs() < 1e-5);
    }
    assert_eq!(space.place(&[0.75, 0.25, 0.0, 0.0, 0.0]), [0.0, 1.0, 0.0, 0.25]);
    assert!(space.place(&[0.2; 5])[..3].iter().all(|along| along.abs() < 1e-6));
}

#[test]
fn correlated_roles_are_neighbours_on_the_ring() {
    let correlations = DMatrix::from_fn(6, 6, |a, b| f64::from(a % 3 == b % 3));
    let ring = Space::new(&[0, 1, 2, 3, 4, 5], &correlations).roles;
    assert_eq!((0..6).filter(|&at| ring[at] % 3 == ring[(at + 1) % 6] % 3).count(), 3, "{ring:?}");
}

#[test]
fn a_role_keeps_its_slot_through_a_new_fit_that_renumbers_it() {
    let holding =
        |roles: &[&[usize]]| DMatrix::from_fn(roles.len(), 6, |role, actor| roles[role].contains(&actor).into());
    let mut slots = Slots::default();
    assert_eq!(slots.assign(&holding(&[&[0, 1], &[2, 3], &[4, 5]]), false), [0, 1, 2]);
    assert_eq!(slots.assign(&holding(&[&[4, 5], &[0, 1], &[2, 3]]), true), [2, 0, 1]);
    slots.assign(&holding(&[&[0, 1, 2, 3, 4, 5]]), false);
    slots.assign(&holding(&[&[0, 2, 4], &[1, 3, 5]]), false);
    assert_eq!(slots.assign(&holding(&[&[2, 3], &[4, 5], &[0, 1]]), true), [1, 2, 0]);
}

#[test]
fn the_defection_shows_in_the_survey_and_in_the_actors_own_links() {
    let model = fit(&events(defection(), Direction::Directed, Clock::Number), settings(Kind::Persistent, 2));
    let survey = Survey::new(&model);
    assert!((0..7).all(|step| step == 3 || survey.turnover[step] < survey.turnover[3]), "{:?}", survey.turnover);
    let joined = survey.changes[0].to;
    assert!((survey.shares[7][joined] - survey.shares[0][joined] - 1.0 / 30.0).abs() < 0.01);

    let partners = model.network().partners_of(3);
    assert_eq!((partners.len(), partners[0].links), (15, [8, 8]));
    assert_eq!(
        partners[13..].iter().map(|each| (each.actor, each.links)).collect::<Vec<_>>(),
        [(0, [4, 4]), (25, [1, 0])]
    );
    let ([missing, _], [_, surprising]) =
        (model.missing_and_surprising_of(21, 1), model.missing_and_surprising_of(25, 1));
    assert_eq!([missing[0].source, missing[0].target, surprising[0].source, surprising[0].snapshot], [20, 21, 3, 2]);
    // The busiest are the end of the stray link, the defector, and the first three of the clique that it joins.
    let busiest = Busiest::new(&model, 5);
    assert_eq!(busiest.actors, [25, 0, 15, 16, 17]);
    assert_eq!(busiest.links.iter().map(Vec::len).collect::<Vec<_>>(), [12, 12, 12, 12, 20, 20, 20, 20]);
}

#[test]
fn the_truth_follows_longer_snapshots_and_stays_away_from_other_fits() {
    let drawn = Drifting { actors: 40, steps: 4, persistence: 0.9, ..Drifting::default() }.draw().unwrap();
    let events = drawn.events().unwrap();
    assert_eq!(drawn.truth.beside(&fit(&events, settings(Kind::Persistent, 2))), None);
    assert_eq!(drawn.truth.beside(&fit(&events, settings(Kind::Persistent, 4))), None);
    let whole = fit(&events, Settings { step: Step::Length(100.0), ..settings(Kind::Persistent, 3) });
    let mean = |role: usize| drawn.truth.membership.iter().map(|mixes| mixes[0][role]).sum::<f64>() / 4.0;
    let beside = drawn.truth.beside(&whole).unwrap();
    assert!((0..3).all(|role| beside[..3].iter().any(|share| (share - mean(role)).abs() < 1e-12)));
    let other = Drifting { actors: 5, ..Drifting::default() }.draw().unwrap();
    assert_eq!(other.truth.beside(&whole), None);
}

#[test]
fn falling_silent_is_a_change_and_only_changing_sides_is_a_switch() {
    // Ten actors fall silent at time 2.
    let rows = defection()
        .into_iter()
        .filter(|&(a, b, time)| time < 2.0 || [a, b].iter().all(|actor| !(5..10).contains(&(actor % 20))));
    let survey = Survey::new(&fit(&events(rows, Direction::Directed, Clock::Number), settings(Kind::Persistent, 3)));
    assert_eq!(survey.changes.iter().filter(|change| change.amount > 0.5).count(), 11, "{:?}", survey.changes);
    assert_eq!(survey.switches.iter().map(|change| (change.actor, change.snapshot)).collect::<Vec<_>>(), [(0, 4)]);
}
