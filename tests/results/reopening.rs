//! A saved result is the model that it was saved from, and no damage to it panics.

use blocktide::events::{Events, ReadOptions, Snapshots, Step};
use blocktide::roles::{Fit, Hubs, Kind, Report, RoleCount, Settings, Survey};
use blocktide::simulate::{Bursty, Drifting};
use blocktide::tricluster::{self, Criterion, CriterionChoice, Detail};
use blocktide::{Error, Saved, to_json};
use serde_json::{Value, json};

fn events(seed: u32) -> Events {
    Drifting { actors: 12, steps: 3, hubs: 0.5, seed, ..Drifting::default() }.draw().unwrap().events().unwrap()
}

fn fitted(model: Kind, hubs: Hubs) -> Report {
    let settings = Settings { roles: RoleCount::Exactly(2), model, hubs, held_out: true, ..Settings::default() };
    let model = Fit::new(Snapshots::new(&events(1), Step::Auto).unwrap(), settings).unwrap().finish();
    Report::new(&model, settings, ReadOptions::default())
}

#[test]
fn roles_reopen_with_or_without_their_events() {
    for (model, hubs) in
        [(Kind::Persistent, Hubs::Yes), (Kind::Lnmmsb, Hubs::No), (Kind::Sbm, Hubs::No), (Kind::Robust, Hubs::Auto)]
    {
        let json = to_json(&fitted(model, hubs));
        let Saved::Roles(report) = Saved::parse(&json).unwrap() else { panic!("it is of roles") };
        for events in [None, Some(&events(1))] {
            let reopened = report.to_model(events).unwrap();
            assert_eq!(to_json(&Report::new(&reopened, report.settings, ReadOptions::default())), json);
            assert_eq!(reopened.network().partners_of(0).is_empty(), events.is_none());
        }
        assert!(matches!(report.to_model(Some(&events(2))), Err(Error::OtherEvents)));
    }
}

#[test]
fn a_result_that_names_no_criterion_is_of_modl() {
    let report = tricluster::Report::parse(include_str!("../fixtures/groups-1.json")).unwrap();
    assert_eq!((report.criterion, report.settings.criterion), (Criterion::Modl, CriterionChoice::Modl));
}

/// The JSON pointers of a value's parts, with the first two of each list.
fn parts(value: &Value, path: String, found: &mut Vec<String>) {
    let children: Vec<_> = match value {
        Value::Object(fields) => fields.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => items.iter().take(2).enumerate().map(|(at, child)| (at.to_string(), child)).collect(),
        _ => Vec::new(),
    };
    children.into_iter().for_each(|(key, child)| parts(child, format!("{path}/{key}"), found));
    found.push(path);
}

#[test]
fn a_result_with_any_part_replaced_opens_or_is_refused() {
    let groups = include_str!("../fixtures/groups-1.json");
    let bursty = Bursty { turning_point: true, ..Bursty::default() }.draw().unwrap().events().unwrap();
    let robust = tricluster::Model::fit(bursty, Default::default()).unwrap();
    let robust = to_json(&tricluster::Report::new(&robust, Default::default(), ReadOptions::default()));
    for json in
        [groups, &robust, &to_json(&fitted(Kind::Persistent, Hubs::Yes)), &to_json(&fitted(Kind::Robust, Hubs::Auto))]
    {
        let (whole, mut paths, mut outcomes): (Value, _, _) = (serde_json::from_str(json).unwrap(), Vec::new(), [0; 2]);
        parts(&whole, String::new(), &mut paths);
        let strangers =
            [json!(null), json!([]), json!(0), json!(1), json!(-1), json!(4e9 as u32), json!(1e300), json!("")];
        for (path, stranger) in paths.iter().flat_map(|path| strangers.iter().map(move |stranger| (path, stranger))) {
            let mut damaged = whole.clone();
            *damaged.pointer_mut(path).unwrap() = stranger.clone();
            let opened = Saved::parse(&damaged.to_string()).and_then(|saved| {
                saved.outline()?.reading()?;
                match saved {
                    Saved::Groups(report) => {
                        let model = report.to_model()?;
                        drop((
                            model.findings(),
                            model.coarsen(model.find_readable_level()),
                            model.coarsen(2).findings(),
                        ));
                        model.simplified(Detail { max_sources: Some(2), ..Detail::default() })?;
                    }
                    Saved::Roles(report) => drop(Survey::new(&report.to_model(None)?)),
                }
                Ok(())
            });
            outcomes[usize::from(opened.is_ok())] += 1;
        }
        assert!(outcomes[0] > outcomes[1] && outcomes[1] > 0, "{outcomes:?}");
    }
}
