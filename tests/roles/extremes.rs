//! Odd networks give a sound result or a clear message.

use blocktide::events::{Clock, Direction, ReadOptions, Snapshots, Step};
use blocktide::roles::{Fit, Hubs, Kind, Report, RoleCount, Settings};
use blocktide::simulate::Drifting;
use blocktide::{Effort, to_json};

use super::{events, fit, settings};

#[test]
fn every_model_gives_finite_shares_on_odd_networks() {
    let complete = (0..200).map(|at| (at % 10, at / 10 % 10, f64::from(at / 100))).collect();
    let star = (1..40).map(|leaf| (0, leaf, f64::from(leaf % 3))).collect();
    let isolated = (0..30).map(|at| (at, if at < 4 { (at + 1) % 4 } else { at }, f64::from(at % 2))).collect();
    let far_apart = vec![(0, 1, 0.0), (1, 2, 1.0), (2, 0, 1e9)];
    let networks: [Vec<_>; 5] = [complete, star, isolated, far_apart, vec![(0, 1, 0.0)]];
    let kinds = [Kind::Sbm, Kind::Mmsb, Kind::Lnmmsb, Kind::Dmmsb, Kind::Persistent, Kind::Robust, Kind::Auto];
    for (rows, direction) in
        networks.iter().flat_map(|rows| [Direction::Directed, Direction::Undirected].map(|way| (rows, way)))
    {
        let events = events(rows.clone(), direction, Clock::Number);
        for (model, variant) in kinds.into_iter().flat_map(|model| (0..3).map(move |variant| (model, variant))) {
            let (mixed, last) = (![Kind::Sbm, Kind::Robust, Kind::Auto].contains(&model), variant == 2);
            let settings = Settings {
                roles: if variant == 0 { RoleCount::Auto } else { RoleCount::Exactly(events.names().len().min(5)) },
                hubs: if last && mixed { Hubs::Yes } else { Hubs::Auto },
                evolving: last && mixed && !model.is_static(),
                held_out: true,
                log_likelihood: mixed && rows.len() < 5,
                effort: if rows.len() < 5 { Effort::Quick } else { Effort::Normal },
                model,
                ..Settings::default()
            };
            let fitted = fit(&events, settings);
            assert!(
                fitted.membership.chunks(fitted.roles()).all(|shares| (shares.iter().sum::<f32>() - 1.0).abs() < 1e-4),
                "{settings:?}"
            );
            // JSON writes a number that is not finite as null.
            let mut json = serde_json::to_value(Report::new(&fitted, settings, ReadOptions::default())).unwrap();
            json.as_object_mut().unwrap().retain(|field, value| {
                !["reading", "roles"].contains(&field.as_str()) && (field != "log_likelihood" || !value.is_null())
            });
            assert!(!to_json(&json).contains("null"), "{settings:?} on {rows:?}");
        }
    }
}

#[test]
fn five_hundred_snapshots_are_fitted() {
    let drawn = Drifting { actors: 20, roles: 2, steps: 500, persistence: 0.95, ..Drifting::default() }.draw().unwrap();
    let model = fit(&drawn.events().unwrap(), settings(Kind::Persistent, 2));
    assert!(model.network().length() == 500 && drawn.truth.error(&model) < 0.2, "{}", drawn.truth.error(&model));
}

#[test]
fn what_cannot_be_fitted_is_refused_with_its_cause() {
    let refusal = |rows: Vec<_>, settings: Settings| {
        let snapshots = Snapshots::new(&events(rows, Direction::Directed, Clock::Number), settings.step);
        snapshots.and_then(|snapshots| Fit::new(snapshots, settings)).err().unwrap().to_string()
    };
    let chain = |links: u32| (0..links).map(|at| (at, at + 1, f64::from(at))).collect::<Vec<_>>();
    let by = |step| Settings { step, ..Settings::default() };
    assert!(refusal(vec![(1, 1, 0.0)], Settings::default()).contains("no links"));
    assert!(refusal(chain(2), settings(Kind::Dmmsb, 4)).contains("only 3 actors"));
    assert!(refusal(chain(2), settings(Kind::Dmmsb, 0)).contains("from 1 to 24"));
    assert!(refusal(chain(2), by(Step::Month)).contains("needs dates"));
    assert!(refusal(chain(2001), by(Step::Length(1.0))).contains("more than 2000 snapshots"));
    assert!(refusal(chain(1900), by(Step::Length(1.0))).contains("the limit"));
}
