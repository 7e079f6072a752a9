//! Dependent links: the default finds the roles and the changes that are there, and no others.

use blocktide::events::{Clock, Direction, Events, EventsBuilder, Snapshots, Step};
use blocktide::roles::{Fit, Hubs, Kind, Model, Predictor, RoleCount, Settings};
use blocktide::simulate::Bursty;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{events, fit, lasting, settings};

type Row = (u32, u32, f64);

/// Actor 0 moves to the next team at time 6. Actor 1 visits the next team from time 4 to 7.
fn get_team(actor: u32, time: u32) -> u32 {
    (actor + u32::from(actor == 0 && time >= 6 || actor == 1 && (4..8).contains(&time))) % 3
}

/// Answered conversations among 90 actors in three teams. Actor 2 is present from time 3 to 8, and actor 3 writes to
/// two teams throughout. Actor 4 is five times as busy from time 6.
fn draw_teams(seed: u64) -> Vec<Row> {
    let (mut random, mut rows) = (Pcg32::seed_from_u64(seed), Vec::new());
    for time in 0..12 {
        let is_present = |actor: u32| actor != 2 || (3..9).contains(&time);
        for source in (0..90).filter(|&actor| is_present(actor)) {
            for index in 0..if source == 4 && time >= 6 { 20 } else { 4 } {
                let team = if source == 3 { index % 2 } else { get_team(source, time) };
                let is_noise = random.random_bool(0.1);
                let is_partner = |&target: &u32| {
                    target != source && is_present(target) && (is_noise || get_team(target, time) == team)
                };
                let target = std::iter::repeat_with(|| random.random_range(0..90)).find(is_partner).unwrap();
                rows.extend([(source, target), (target, source), (source, target)].map(|(a, b)| (a, b, time.into())));
            }
        }
    }
    rows
}

fn fit_teams(rows: Vec<Row>, settings: Settings) -> Model {
    fit(&events(rows, Direction::Directed, Clock::Number), settings)
}

fn find_main_role(model: &Model, time: usize, actor: usize) -> usize {
    let shares = model.shares(time, actor);
    (0..shares.len()).max_by(|&a, &b| shares[a].total_cmp(&shares[b])).unwrap()
}

#[test]
fn only_real_changes_are_listed_with_the_shares_that_the_memberships_show() {
    for seed in 1..=3 {
        let model = fit_teams(draw_teams(seed), Settings::default());
        assert_eq!((model.parts().kind, model.roles()), (Kind::Robust, 3));
        let changes = model.changes(usize::MAX);
        let mut listed: Vec<_> = changes.iter().map(|change| (change.actor, change.snapshot)).collect();
        listed.sort_unstable();
        assert_eq!(listed, [(0, 6), (1, 4), (1, 8)], "seed {seed}");
        for change in changes {
            let [before, after] = [change.snapshot - 1, change.snapshot].map(|time| model.shares(time, change.actor));
            assert!(before[change.from] > 0.7 && after[change.to] > 0.7 && change.amount > 0.6);
        }
        assert!((2..90).all(|actor| model.shares(0, actor) == model.shares(11, actor)));
        assert!((5..90).all(|actor| find_main_role(&model, 0, actor) == find_main_role(&model, 0, 6 + actor % 3)));
        assert_eq!(model.presence().unwrap()[1..3], [[0, 11], [3, 8]]);
    }
}

#[test]
fn a_roles_share_of_inner_links_is_that_of_the_rows() {
    let mut rows = draw_teams(1);
    let model = fit_teams(rows.clone(), Settings::default());
    rows.sort_by(|a, b| a.partial_cmp(b).unwrap());
    rows.dedup();
    for (role, description) in model.describe().iter().enumerate() {
        let count_ends = |&(source, target, time): &Row| {
            [source, target].iter().filter(|&&end| find_main_role(&model, time as usize, end as usize) == role).count()
        };
        let [touching, inner] = [1, 2].map(|ends| rows.iter().filter(|row| count_ends(row) >= ends).count() as f64);
        assert_eq!(description.text, format!("keeps {:.0}% of its links within itself", 100.0 * inner / touching));
    }
}

#[test]
fn bursts_without_groups_give_one_role_and_independent_links_keep_the_persistent_model() {
    for seed in 1..=3 {
        let model = fit(
            &Bursty { groups: 1, seed, ..Bursty::default() }.draw().unwrap().events().unwrap(),
            Settings::default(),
        );
        assert!(model.roles() == 1 && model.changes(20).is_empty());
    }
    assert_eq!(
        fit(&lasting().draw().unwrap().events().unwrap(), settings(Kind::Auto, 3)).parts().kind,
        Kind::Persistent
    );
    let with_hubs = Settings { hubs: Hubs::Yes, ..settings(Kind::Auto, 2) };
    assert_eq!(fit_teams(draw_teams(1), with_hubs).parts().kind, Kind::Persistent);
    let snapshots = Snapshots::new(&lasting().draw().unwrap().events().unwrap(), Step::Auto).unwrap();
    let error = Fit::new(snapshots, Settings { model: Kind::Robust, ..with_hubs }).err().unwrap();
    assert!(error.to_string().contains("“hubs”"));
}

#[test]
fn roles_that_lie_only_in_the_weights_are_found_in_any_unit() {
    let build_events = |unit: f64| -> Events {
        let (mut builder, mut random) = (EventsBuilder::new(Direction::Directed), Pcg32::seed_from_u64(1));
        for (source, target, time) in (0..40 * 40 * 3).map(|index| (index % 40, index / 40 % 40, index / 1600)) {
            let weight = unit * random.random_range(0.5..1.5) * if source % 2 == target % 2 { 10.0 } else { 1.0 };
            builder.add_weighted(format!("{source:02}"), format!("{target:02}"), f64::from(time), weight).unwrap();
        }
        builder.finish(Clock::Number).unwrap()
    };
    for unit in [1e-3, 1e3] {
        let model = fit(&build_events(unit), Settings::default());
        assert_eq!(model.roles(), 2);
        assert!((2..40).all(|actor| find_main_role(&model, 0, actor) == find_main_role(&model, 0, actor % 2)));
    }
}

#[test]
fn two_mode_roles_claim_no_link_within_a_side() {
    let rows = draw_teams(1).into_iter().map(|(source, target, time)| (source, 100 + target, time)).collect();
    let roles = fit_teams(rows, Settings::default()).describe();
    assert_eq!(roles.len(), 6);
    assert!(roles.iter().all(|role| role.inner_share.is_none() && role.sends_to.len() + role.receives_from.len() == 1));
}

#[test]
fn the_sweep_agrees_with_the_fit_of_each_number_of_roles() {
    let sweep = fit_teams(draw_teams(1), Settings::default()).sweep;
    assert_eq!(sweep.len(), 3);
    for swept in sweep {
        assert_eq!(fit_teams(draw_teams(1), settings(Kind::Auto, swept.roles)).bic(), swept.bic);
    }
    let more = fit_teams(draw_teams(1), Settings { roles: RoleCount::Exactly(5), ..Settings::default() });
    assert!(more.roles() == 5 && more.bic() < fit_teams(draw_teams(1), Settings::default()).bic());
}

#[test]
fn the_predicted_chances_of_the_next_snapshot_add_up_to_about_its_links() {
    let model = fit_teams(draw_teams(1).into_iter().filter(|row| row.2 < 11.0).collect(), Settings::default());
    let next = Snapshots::new(&events(draw_teams(1), Direction::Directed, Clock::Number), Step::Auto)
        .unwrap()
        .links
        .remove(11);
    let predictor = Predictor::new(&model);
    let total: f64 = (0..90 * 90).map(|pair| predictor.predict(11, [pair / 90, pair % 90])).sum();
    let on_links: f64 = next.iter().map(|link| predictor.predict(11, link.map(|end| end.index()))).sum();
    assert!((total / next.len() as f64 - 1.0).abs() < 0.1, "{total} against {}", next.len());
    assert!(on_links / next.len() as f64 > 2.0 * total / 8100.0);
}

#[test]
fn faint_communities_in_one_sparse_snapshot_are_found() {
    let mut random = Pcg32::seed_from_u64(1);
    let draw_link = |index: u32| {
        let (source, team) =
            (index / 3, if random.random_bool(0.78) { index / 3 % 4 } else { random.random_range(0..4) });
        (source, 4 * random.random_range(0..250) + team, 0.0)
    };
    assert_eq!(fit_teams((0..3000).map(draw_link).collect(), Settings::default()).roles(), 4);
}

#[test]
fn nearly_empty_snapshots_do_not_make_the_persistent_model_diverge() {
    let strays = (1..30).map(|time| (time % 7, 10 + time % 5, -f64::from(time)));
    let rows: Vec<Row> = draw_teams(1).into_iter().filter(|row| row.0 < 40 && row.1 < 40).chain(strays).collect();
    let one_role = fit_teams(rows.clone(), settings(Kind::Persistent, 1)).evidence();
    for seed in 1..=4 {
        let evidence = fit_teams(rows.clone(), Settings { seed, ..settings(Kind::Persistent, 4) }).evidence();
        assert!((1.1 * one_role..0.0).contains(&evidence), "seed {seed}: {evidence} against {one_role}");
    }
}
