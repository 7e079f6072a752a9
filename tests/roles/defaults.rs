//! What is left on `auto` is chosen well.

use blocktide::events::{Clock, Direction, Events, Snapshots, Step};
use blocktide::roles::{Fit, Hubs, Kind, Link, MAX_MEMBERSHIPS, Settings};
use blocktide::simulate::Drifting;

use super::{events, fit, lasting, settings};

fn midnight(year: i16, month: i8) -> f64 {
    jiff::civil::date(year, month, 1).duration_since(jiff::civil::date(1970, 1, 1)).as_secs_f64()
}

fn automatic(events: &Events) -> Snapshots {
    Snapshots::new(events, Step::Auto).unwrap()
}

#[test]
fn steps_of_several_years_start_on_new_years_day_of_round_ones() {
    for (clock, per_second) in [(Clock::Calendar, 1.0), (Clock::Epoch { per_second: 1e3 }, 1e3)] {
        let rows = (1836..1930).map(|year| (year as u32 % 7, 7, midnight(year, 6) * per_second));
        let events = events(rows, Direction::Directed, clock);
        let snapshots = automatic(&events);
        let rounds = (1835..1930).step_by(5).map(|year| midnight(year, 1) * per_second);
        assert_eq!(Vec::from_iter(snapshots.periods.iter().map(|period| period.start)), Vec::from_iter(rounds));
        assert_eq!(Snapshots::new(&events, snapshots.step).unwrap(), snapshots);
    }
}

#[test]
fn a_date_at_the_calendars_end_does_not_lengthen_the_step() {
    let rows = (1836..1930).chain([9999]).map(|year| (year as u32 % 7, 7, midnight(year, 6)));
    assert!(automatic(&events(rows, Direction::Directed, Clock::Calendar)).periods.len() >= 20);
}

#[test]
fn the_step_leaves_room_for_a_dozen_roles_unless_the_times_are_a_few_whole_numbers() {
    let cut = |clock, time: fn(u32) -> f64| {
        automatic(&events((0..30_000).map(|at| (at, at + 1, time(at % 40))), Direction::Directed, clock)).periods.len()
    };
    let days = cut(Clock::Calendar, |at| midnight(2001, 1) + f64::from(at) * 86_400.0);
    let years = cut(Clock::Calendar, |at| midnight(1950 + at as i16, 1));
    let fractions = cut(Clock::Number, |at| f64::from(at) / 2.0);
    assert!([days, years, fractions].iter().all(|times| (6..=MAX_MEMBERSHIPS / (12 * 30_001)).contains(times)));
    assert_eq!(cut(Clock::Number, f64::from), 40);
}

#[test]
fn only_small_or_dense_networks_have_every_pair_visited() {
    let link = |actors, degree| {
        let drawn = Drifting { actors, degree: Some(degree), ..lasting() }.draw().unwrap();
        let mut fit = Fit::new(automatic(&drawn.events().unwrap()), settings(Kind::Dmmsb, 3)).unwrap();
        while fit.model().is_none() && fit.step() {}
        fit.model().unwrap().parts().link
    };
    assert_eq!([link(200, 4.0), link(400, 40.0), link(400, 12.0)], [Link::Probability, Link::Probability, Link::Rate]);
}

#[test]
fn mild_hubs_are_not_mistaken_for_roles() {
    for (degree, most) in [(Some(8.0), 0.3), (None, 0.15)] {
        for seed in 1..=3 {
            let drawn = Drifting { degree, hubs: 0.3, seed, ..lasting() }.draw().unwrap();
            let model = fit(&drawn.events().unwrap(), settings(Kind::Persistent, 3));
            assert!(model.parts().link == Link::Hubs && drawn.truth.error(&model) < most, "{degree:?}, seed {seed}");
        }
    }
}

#[test]
fn allowing_for_hubs_costs_no_evidence_where_there_are_none() {
    let events = Drifting { actors: 400, degree: Some(12.0), ..lasting() }.draw().unwrap().events().unwrap();
    let [yes, no, auto] =
        [Hubs::Yes, Hubs::No, Hubs::Auto].map(|hubs| fit(&events, Settings { hubs, ..settings(Kind::Persistent, 3) }));
    assert!(yes.evidence() > no.evidence() - 100.0, "{} against {}", yes.evidence(), no.evidence());
    assert_eq!(auto.parts().link, Link::Rate);
}
