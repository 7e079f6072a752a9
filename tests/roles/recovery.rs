//! The models find what the simulators planted.

use blocktide::events::{Clock, Direction, Step};
use blocktide::roles::{Kind, Link, Settings};
use blocktide::simulate::Drifting;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{events, fit, lasting, settings};

/// The mean error over three networks.
fn error(simulator: &Drifting, model: Kind) -> f64 {
    let one = |seed| {
        let drawn = Drifting { seed, ..simulator.clone() }.draw().unwrap();
        drawn.truth.error(&fit(&drawn.events().unwrap(), settings(model, simulator.roles)))
    };
    (1..=3).map(one).sum::<f64>() / 3.0
}

#[test]
fn one_snapshot_is_recovered_better_than_in_the_paper() {
    for model in [Kind::Mmsb, Kind::Lnmmsb, Kind::Dmmsb, Kind::Persistent] {
        assert!(error(&Drifting::default(), model) < 0.085, "{model:?}");
    }
}

#[test]
fn the_plain_block_model_finds_each_actors_one_role() {
    assert!(error(&Drifting { one_role: true, ..lasting() }, Kind::Sbm) < 0.01);
}

#[test]
fn no_snapshot_has_its_roles_swapped_when_actors_are_drawn_anew() {
    for (roles, actors, seed) in [(3, 100, 1), (3, 100, 2), (3, 100, 3), (5, 150, 1)] {
        let drawn = Drifting { roles, actors, steps: 8, seed, ..Drifting::default() }.draw().unwrap();
        for kind in [Kind::Dmmsb, Kind::Persistent] {
            let model = fit(&drawn.events().unwrap(), settings(kind, roles));
            let gaps: Vec<f64> = drawn
                .truth
                .beside(&model)
                .unwrap()
                .iter()
                .zip(&model.membership)
                .map(|(a, &b)| (a - f64::from(b)).abs())
                .collect();
            assert!(gaps.chunks(actors * roles).all(|snapshot| snapshot.iter().sum::<f64>() / (actors as f64) < 0.3));
            assert!(model.persistence() < 0.1);
        }
    }
}

#[test]
fn a_blind_guess_is_as_far_off_as_the_mixes_are_from_their_mean() {
    let mut truth = Drifting::default().draw().unwrap().truth;
    truth.membership = vec![vec![vec![1.0, 0.0], vec![0.0, 1.0]]];
    assert!((truth.blind_error() - 0.5f64.sqrt()).abs() < 1e-12);
}

#[test]
fn persistence_is_learned_and_helps() {
    assert!(error(&lasting(), Kind::Persistent) < 0.9 * error(&lasting(), Kind::Dmmsb));
    assert!(
        (fit(&lasting().draw().unwrap().events().unwrap(), settings(Kind::Persistent, 3)).persistence() - 0.9).abs()
            < 0.06
    );
}

#[test]
fn hubs_are_chosen_where_there_are_some() {
    for (hubs, link, most) in [(0.0, Link::Probability, 0.235), (0.8, Link::Hubs, 0.33)] {
        let simulator = Drifting { degree: Some(8.0), hubs, ..lasting() };
        assert_eq!(fit(&simulator.draw().unwrap().events().unwrap(), settings(Kind::Persistent, 3)).parts().link, link);
        assert!(error(&simulator, Kind::Persistent) < most);
    }
}

#[test]
fn bic_finds_the_number_of_roles() {
    for roles in 1..=6 {
        let compatibility = (roles == 1).then(|| vec![0.3]);
        let drawn = Drifting { roles, compatibility, ..Drifting::default() }.draw().unwrap();
        let model = fit(&drawn.events().unwrap(), Settings::default());
        assert_eq!((model.roles(), model.sweep.len()), (roles, roles + 2));
    }
}

#[test]
fn intervals_hold_the_truth_about_nine_times_in_ten() {
    for simulator in [Drifting::default(), lasting(), Drifting { degree: Some(8.0), ..lasting() }] {
        let drawn = simulator.draw().unwrap();
        let coverage = drawn.truth.coverage(&fit(&drawn.events().unwrap(), settings(Kind::Persistent, 3)));
        assert!((0.82..0.98).contains(&coverage), "{coverage} for {simulator:?}");
    }
}

/// Links within two halves of 60 actors, at a chance for each half and time.
fn halves(times: &[f64], chance: impl Fn(u32, f64) -> f64) -> Vec<(u32, u32, f64)> {
    let mut random = Pcg32::seed_from_u64(1);
    let pairs = times.iter().flat_map(|&time| (0..3600).map(move |pair| (pair / 60, pair % 60, time)));
    pairs
        .filter(|&(a, b, time)| {
            a != b && random.random_bool(if a / 30 == b / 30 { chance(a / 30, time) } else { 0.01 })
        })
        .collect()
}

#[test]
fn an_evolving_compatibility_follows_a_role_that_fades() {
    let fading = |half: u32, time: f64| if half == 0 { 0.5 } else { 0.8 - 0.08 * time };
    let events = events(halves(&(0..8).map(f64::from).collect::<Vec<_>>(), fading), Direction::Directed, Clock::Number);
    let model = fit(&events, Settings { evolving: true, ..settings(Kind::Persistent, 2) });
    for (t, matrix) in model.compatibility.iter().enumerate() {
        for half in 0..2 {
            let role = usize::from(model.shares(t, 30 * half as usize)[1] > 0.5);
            assert!(
                (model.parts().link.chance(matrix[(role, role)]) - fading(half, t as f64)).abs() < 0.08,
                "{t}: {matrix}"
            );
        }
    }
}

#[test]
fn a_short_period_does_not_look_like_changing_roles() {
    // The last period is covered for a fifth of its length, and the third is empty.
    let times: Vec<f64> = (0..42).filter(|time| time / 10 != 2).map(f64::from).collect();
    let model = fit(
        &events(halves(&times, |_, _| 0.06), Direction::Directed, Clock::Number),
        Settings { step: Step::Length(10.0), ..Settings::default() },
    );
    let periods: Vec<_> =
        model.network().periods().iter().map(|period| (period.start, period.gap, period.exposure)).collect();
    assert_eq!(periods, [(0.0, 0.0, 1.0), (10.0, 1.0, 1.0), (30.0, 2.0, 1.0), (40.0, 1.0, 0.2)]);
    assert_eq!((model.roles(), model.changes(10).len()), (2, 0));
}

#[test]
fn impossible_pairs_are_no_evidence() {
    let rows = halves(&[1.0], |_, _| 0.6);
    let one_way = events(rows.iter().copied().filter(|(a, b, _)| a < b), Direction::Undirected, Clock::Number);
    let two_mode = events(rows.iter().map(|&(a, b, time)| (a, b + 100, time)), Direction::Directed, Clock::Number);
    assert_eq!(two_mode.direction(), Direction::TwoMode);
    for events in [one_way, two_mode] {
        let model = fit(&events, Settings::default());
        assert_eq!(model.roles(), 2);
        assert!(
            (model.parts().link.chance(model.mean_compatibility().max()) - 0.6).abs() < 0.12,
            "{}",
            model.mean_compatibility()
        );
    }
}

#[test]
fn assuming_persistence_costs_nothing_where_sparse_actors_have_none() {
    let anew = Drifting { steps: 10, degree: Some(8.0), ..Drifting::default() };
    let [lasting, separate] = [Kind::Persistent, Kind::Lnmmsb].map(|model| error(&anew, model));
    assert!(lasting < 1.1 * separate, "{lasting} against {separate}");
}

#[test]
fn roles_keep_their_numbers_through_a_long_series() {
    assert!(error(&Drifting { actors: 60, steps: 30, ..Drifting::default() }, Kind::Persistent) < 0.15);
}

#[test]
fn a_cycle_of_swapped_roles_is_undone() {
    assert!(error(&Drifting { roles: 6, steps: 4, ..Drifting::default() }, Kind::Persistent) < 0.25);
}

#[test]
fn mixes_stay_sharp_in_a_long_sparse_series() {
    let compatibility = Some([0.9, 0.2, 0.0, 0.0, 0.75, 0.2, 0.0, 0.0, 0.6].map(|chance| chance / 4.0).into());
    assert!(error(&Drifting { steps: 40, compatibility, ..lasting() }, Kind::Persistent) < 0.21);
}

#[test]
fn bic_finds_six_roles_among_few_actors() {
    let is_right = |&seed: &u32| {
        let drawn = Drifting { roles: 6, steps: 4, seed, ..Drifting::default() }.draw().unwrap();
        fit(&drawn.events().unwrap(), Settings::default()).roles() == 6
    };
    assert!((1..=4).filter(is_right).count() >= 3);
}

#[test]
fn bic_finds_the_last_role_where_sparse_actors_change_and_none_in_noise() {
    for (roles, seed) in [(3, 2), (3, 3), (3, 5), (1, 1), (1, 2)] {
        let sparse = Drifting { roles, steps: 10, persistence: 0.5, degree: Some(14.0), seed, ..Drifting::default() };
        let model = fit(&sparse.draw().unwrap().events().unwrap(), Settings::default());
        let best = model.sweep.iter().max_by(|a, b| a.bic.total_cmp(&b.bic)).unwrap();
        assert_eq!((model.roles(), best.roles), (roles, roles), "seed {seed}");
    }
}
