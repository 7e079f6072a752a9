//! What network tools export, and tables of nodes.

use blocktide::events::{Direction, ReadOptions, Reading, read};

use super::{listed, reading};

fn several(files: &[(&str, &str)]) -> Reading {
    let inputs: Vec<_> = files.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
    read(&inputs, &[], &ReadOptions::default()).unwrap()
}

#[test]
fn gexf_gives_an_event_for_each_spell() {
    let graph = reading(
        r#"<?xml version="1.0"?><gexf><graph defaultedgetype="undirected">
        <attributes class="node"><attribute id="0" title="class"/></attributes>
        <nodes><node id="a" label="Ann &amp; co"><attvalues><attvalue for="0" value="5B"/></attvalues></node></nodes>
        <edges><edge source="b" target="a"><spells><spell start="1" end="2"/><spell start="4"/></spells></edge>
        <edge source="a" target="c" start="3" end="9"/><edge source="b" target="c" timestamps="&lt;[5, 6]&gt;"/></edges></graph></gexf>"#,
    );
    assert_eq!(listed(&graph), ["a>b@1", "a>c@3", "a>b@4", "b>c@5", "b>c@6"]);
    assert_eq!(graph.summary.direction, Direction::Undirected);
    assert_eq!(
        (graph.details.labels(graph.events.names())[0].as_str(), graph.details.columns["class"][0].as_deref()),
        ("Ann & co", Some("5B"))
    );
}

#[test]
fn timesets_give_an_event_for_each_timestamp_or_interval() {
    assert_eq!(
        listed(&reading("Source,Target,timeset,Weight\na,b,\"<[1, 2]>\",2\nb,a,<[3]>,1")),
        ["a>b@1", "a>b@2", "b>a@3"]
    );
    assert_eq!(
        listed(&reading("Source,Target,timeset\na,b,\"<[1.0, 2.0]; [5.0, 6.0)>\"\nb,a,\"<[3.0, Infinity]>\"")),
        ["a>b@1", "b>a@3", "a>b@5"]
    );
}

#[test]
fn matrices_give_their_cells_and_take_their_times_from_their_names() {
    assert_eq!(listed(&reading(";a;b\na;0;2,0\nb;1;")), ["a>b@0×2", "b>a@0"]);
    assert_eq!(listed(&reading(",1,2\n1,0,0.5\n2,0,0")), ["1>2@0"]);
    assert_eq!(listed(&reading(",tea,ale\nAnn,1,0\nBob,0,1")), ["Ann>tea@0", "Bob>ale@0"]);
    let waves =
        several(&[("class7_wave10.csv", "who,a,b\na,0,1\nb,0,0"), ("class7_wave2.csv", "who,a,b\na,0,0\nb,1,0")]);
    assert_eq!(listed(&waves), ["b>a@2", "a>b@10"]);
}

#[test]
fn a_table_of_nodes_joins_by_id_and_says_what_did_not_match() {
    let joined = several(&[
        ("nodes.csv", "Id;Name;Class;Lat;Lng\n007;Bond;spy;51,5;-0,12\n9;Nine;;;"),
        ("links.csv", "from,to\n007,7"),
    ]);
    let join = joined.summary.join.unwrap();
    assert_eq!((join.matched, join.unused_ids, join.missing_ids), (1, vec!["9".to_string()], vec!["7".to_string()]));
    assert_eq!(
        ["label", "Class", "latitude", "longitude"].map(|column| joined.details.columns[column][0].as_deref().unwrap()),
        ["Bond", "spy", "51.5", "-0.12"]
    );
}

#[test]
fn a_trip_files_labels_and_coordinates_are_picked_up() {
    let trips = reading(
        "start_id,start_name,start_lat,start_lng,end_id,end_name,end_lat,end_lng\n1,Quay,40.5,-74,2,Park,40.7,-73.9",
    );
    assert_eq!(trips.details.labels(trips.events.names()), ["Quay", "Park"]);
    assert_eq!(trips.details.columns["longitude"], [Some("-74".into()), Some("-73.9".into())]);
}

#[test]
fn a_matrix_with_a_nameless_node_keeps_the_other_nodes_cells() {
    let reading = reading(";;a;b\n;0;4;1\na;4;0;2\nb;1;3;0\n");
    assert_eq!((listed(&reading).len(), reading.summary.events, reading.summary.rows), (2, 5, 6));
}
