use std::collections::BTreeMap;

use blocktide::events::{Clock, Details, Direction, Events, EventsBuilder, ReadOptions, Reading, read};
use blocktide::export::{Data, GroupsExport, GroupsTable, RolesExport, RolesTable};
use blocktide::roles::Settings;
use blocktide::simulate::{Drifting, Planted};

use crate::{groups, roles};

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn rows(text: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn read_back(gexf: &str, direction: Direction) -> Reading {
    let options = ReadOptions { direction: Some(direction), ..ReadOptions::default() };
    read(&[("graph.gexf", gexf.as_bytes())], &[], &options).unwrap()
}

fn plain<'a>(events: &'a Events, details: &'a Details) -> Data<'a> {
    Data { events, details }
}

#[test]
fn the_tables_of_groups_account_for_every_event() {
    let (events, mut details) = (Planted::default().draw().unwrap().events().unwrap(), Details::default());
    details.columns.insert("group".into(), events.names().iter().map(|name| Some(format!("={name}"))).collect());
    let model = groups(&events);
    let export = GroupsExport::new(plain(&events, &details), &model, &[vec!["@first".into()], vec![]]);
    let [members, cells, periods] = [GroupsTable::Members, GroupsTable::Cells, GroupsTable::Periods]
        .map(|table| rows(&written(|out| export.write(Some(table), out))));
    assert_eq!(members[0]["group_name"], "'@first");
    assert!(members.iter().all(|row| row["node_group"] == format!("'={}", row["id"])));

    let group =
        |side: &str, id: &str| &members.iter().find(|row| row["side"] == side && row["id"] == id).unwrap()["group"];
    let mut counted = BTreeMap::new();
    for (moment, &time) in events.times().iter().enumerate() {
        let period = periods.iter().rfind(|row| row["start"].parse::<f64>().unwrap() <= time).unwrap();
        for contact in events.during(moment..moment + 1) {
            let [a, b] = events.pairs()[contact.pair as usize].map(|node| &events.names()[node.index()]);
            *counted.entry([group("source", a), group("target", b), &period["period"]]).or_insert(0) += contact.count;
        }
    }
    let listed = cells.iter().map(|row| {
        (["source_group", "target_group", "period"].map(|title| &row[title]), row["events"].parse::<u32>().unwrap())
    });
    assert_eq!(counted, listed.collect());
    assert_eq!(periods.iter().map(|row| row["events"].parse::<u32>().unwrap()).sum::<u32>(), events.total());
}

#[test]
fn a_static_network_comes_back_whole_whatever_its_names() {
    let names = ["<b>x</b>", "=1+1", "\"a\" & 'b'", "مرحبا", "two\nlines", &"w".repeat(200)];
    let mut builder = EventsBuilder::new(Direction::Directed);
    (0..6).for_each(|at| builder.add(names[at], names[(at + 1) % 6], 0.0, at as u64 + 1).unwrap());
    let (events, mut details) = (builder.finish(Clock::None).unwrap(), Details::default());
    for title in ["latitude", "longitude", "<kind>"] {
        details.columns.insert(title.into(), (1..7).map(|value| Some(value.to_string())).collect());
    }
    let gexf = written(|out| {
        GroupsExport::new(plain(&events, &details), &groups(&events), &[vec!["A & B".into()], vec![]]).write(None, out)
    });
    let back = read_back(&gexf, Direction::Directed);
    assert_eq!(back.events, events);
    assert!(details.columns.iter().all(|(title, cells)| back.details.columns[title] == *cells));
    assert_eq!(back.details.columns["out_group"][0].as_deref(), Some("A & B"));
}

#[test]
fn nodes_that_xml_would_confuse_stay_apart() {
    let mut builder = EventsBuilder::new(Direction::TwoMode);
    [("7", "7"), ("a\u{1}", "7 (2)"), ("a\u{2}", "7")].iter().for_each(|(a, b)| builder.add(a, b, 0.0, 1).unwrap());
    let events = builder.finish(Clock::None).unwrap();
    let gexf = written(|out| {
        GroupsExport::new(plain(&events, &Details::default()), &groups(&events), &Default::default()).write(None, out)
    });
    assert!(!gexf.contains(['\u{1}', '\u{2}']));
    assert_eq!(read_back(&gexf, Direction::Directed).events.names().len(), 5);
}

#[test]
fn roles_come_with_their_intervals_and_their_snapshots() {
    let events = Drifting { actors: 30, steps: 3, ..Drifting::default() }.draw().unwrap().events().unwrap();
    let (model, details) = (roles(&events, 2, Settings::default()), Details::default());
    let export = RolesExport::new(plain(&events, &details), &model, &["Core".into()]);
    let (memberships, [low, high]) =
        (rows(&written(|out| export.write(Some(RolesTable::Memberships), out))), model.intervals());
    assert_eq!(memberships.len(), 30 * 3 * 2);
    for row in &memberships {
        let [t, role] = ["snapshot", "role"].map(|title| row[title].parse::<usize>().unwrap() - 1);
        let at = (t * 30 + events.names().binary_search(&row["id"]).unwrap()) * 2 + role;
        assert_eq!(row["role_name"], ["Core", "Role 2"][role]);
        for (title, value) in [("share", model.membership[at]), ("low", low[at]), ("high", high[at])] {
            assert!((row[title].parse::<f32>().unwrap() - value).abs() < 1e-5);
        }
    }
    let second = &rows(&written(|out| export.write(Some(RolesTable::Compatibility), out)))[1];
    let value = second.get("chance").or(second.get("rate")).unwrap();
    assert_eq!((&second["from_name"][..], value.parse()), ("Core", Ok(model.mean_compatibility()[(0, 1)])));
    // Each pair has one event in a snapshot, so its spells are its events.
    assert_eq!(read_back(&written(|out| export.write(None, out)), Direction::Directed).events, events);
}
