//! GEXF, static or dynamic: one event for each spell of an edge, at its start.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Converter, Part, unreadable};
use crate::Result;

#[derive(Default)]
struct Edge {
    /// Source, target, type and weight.
    cells: [String; 4],
    /// From the most telling: spells, the edge's own times, and the times of its changing values.
    times: [Vec<String>; 3],
}

/// The table of edges, and the table of nodes.
#[inline(never)]
pub fn tables<'a>(name: &str, bytes: &[u8]) -> Result<Vec<Part<'a>>> {
    let (mut reader, mut edges, mut nodes) =
        (Reader::from_reader(bytes), Vec::<Edge>::new(), Vec::<Vec<String>>::new());
    let (mut usual_type, mut inside, mut buffer) = (String::new(), "", Vec::new());
    let (mut attribute_ids, mut node_header) = (Vec::new(), vec!["id".to_string(), "label".into()]);
    loop {
        buffer.clear();
        let element = match reader.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof => break,
            _ => continue,
        };
        let get = |names: &[&str]| attribute(&element, names);
        let start = || get(&["start", "startopen", "timestamp"]);
        match (element.local_name().as_ref(), inside, edges.last_mut(), nodes.last_mut()) {
            ("graph", ..) => usual_type = get(&["defaultedgetype", "defaultedgestyle"]).unwrap_or_default(),
            ("attributes", ..) => {
                inside = if get(&["class"]).as_deref() == Some("node") { "node attributes" } else { "" }
            }
            ("attribute", "node attributes", ..) => {
                attribute_ids.push(get(&["id"]));
                node_header.push(get(&["title", "id"]).unwrap_or_default());
            }
            ("node", ..) => {
                nodes.push(["id", "label"].map(|name| get(&[name]).unwrap_or_default()).into());
                inside = "node";
            }
            ("attvalue", "node", _, Some(node)) if start().is_none() => {
                if let Some(column) = attribute_ids.iter().position(|id| *id == get(&["for", "id"])) {
                    node.resize(node_header.len(), String::new());
                    node[column + 2] = get(&["value"]).unwrap_or_default();
                }
            }
            ("edge", ..) => {
                let mut edge = Edge {
                    cells: ["source", "target", "type", "weight"].map(|name| get(&[name]).unwrap_or_default()),
                    ..Edge::default()
                };
                let listed = |name, between| {
                    get(&[name])
                        .unwrap_or_default()
                        .trim_matches(['<', '>'])
                        .split(between)
                        .map(String::from)
                        .collect::<Vec<_>>()
                };
                let firsts = listed("timestamps", ',').into_iter().chain(listed("intervals", ';'));
                let firsts = firsts
                    .filter_map(|item| Some(item.split(',').next()?.trim_matches(['[', ']', '(', ' ']).to_string()));
                edge.times[1].extend(start().into_iter().chain(firsts).filter(|time| !time.is_empty()));
                edges.push(edge);
                inside = "edge";
            }
            ("spell" | "slice", "edge", Some(edge), _) => edge.times[0].push(start().unwrap_or_default()),
            ("attvalue", "edge", Some(edge), _) if get(&["value"]).is_none_or(|value| value.parse() != Ok(0.0)) => {
                edge.times[2].extend(start().filter(|time| !edge.times[2].contains(time)));
            }
            _ => {}
        }
    }

    let (timed, mut table) =
        (edges.iter().any(|edge| edge.times.iter().any(|times| !times.is_empty())), Converter::new());
    table.row(["source", "target", "type", if timed { "time" } else { "weight" }])?;
    for Edge { cells: [source, target, kind, weight], times } in &edges {
        let otherwise = [if timed {
            ""
        } else if weight.is_empty() {
            "1"
        } else {
            weight
        }
        .to_string()];
        for last in times.iter().find(|times| !times.is_empty()).map_or(&otherwise[..], |times| times) {
            table.row([source, target, if kind.is_empty() { &usual_type } else { kind }, last])?;
        }
    }
    let mut details = Converter::new();
    [node_header].iter().chain(&nodes).try_for_each(|row| details.row(row))?;
    Ok(vec![table.finish(name.into(), false)?, details.finish(format!("{name}/nodes"), true)?])
}

fn attribute(element: &BytesStart, names: &[&str]) -> Option<String> {
    let found = names.iter().find_map(|name| element.try_get_attribute(name).ok().flatten())?;
    found.normalized_value(XmlVersion::Implicit1_0).ok().map(Into::into)
}
