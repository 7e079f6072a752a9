//! What is known of the nodes beside their events: labels, places and attributes.

use std::collections::BTreeMap;

use serde::Serialize;

use super::cells::numbers::number;

/// A column with more values than this describes nodes, and does not sort them.
const MOST_KINDS: usize = 250;

/// What is known of the nodes. Each list has a value for each of the events' names.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Details {
    /// By name. "label", "latitude" and "longitude" have those names whatever the table calls them.
    pub columns: BTreeMap<String, Vec<Option<String>>>,
    /// Nothing, if no table of nodes was given.
    pub join: Option<Join>,
}

/// A column of details with a few values, such as a class or a department.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Attribute {
    pub name: String,
    /// The commonest first.
    pub values: Vec<String>,
    /// Each node's position in them, or −1.
    pub codes: Vec<i32>,
}

/// How well a table of nodes matched the events.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Join {
    pub matched: usize,
    /// Its rows whose id is in no event, and the first of those ids.
    pub unused: usize,
    pub unused_ids: Vec<String>,
    /// The nodes that it has no row for, and the first of them.
    pub missing: usize,
    pub missing_ids: Vec<String>,
}

impl Details {
    /// The columns that sort the nodes into a few kinds.
    pub fn attributes(&self) -> Vec<Attribute> {
        let ordinary =
            self.columns.iter().filter(|(name, _)| !["label", "latitude", "longitude"].contains(&name.as_str()));
        let attribute = |(name, cells): (&String, &Vec<Option<String>>)| {
            let mut counts = BTreeMap::new();
            cells.iter().flatten().for_each(|cell| *counts.entry(cell).or_insert(0) += 1);
            let is_measure =
                counts.keys().any(|cell| number(cell.as_bytes()).is_some_and(|value| value.fract() != 0.0));
            if is_measure || !(2..=MOST_KINDS).contains(&counts.len()) || counts.values().all(|&nodes| nodes == 1) {
                return None;
            }
            let mut values: Vec<String> = counts.keys().map(|&value| value.clone()).collect();
            values.sort_by_key(|value| std::cmp::Reverse(counts[value]));
            let code = |cell: &Option<String>| values.iter().position(|value| Some(value) == cell.as_ref());
            let codes = cells.iter().map(|cell| code(cell).map_or(-1, |code| code as i32)).collect();
            Some(Attribute { name: name.clone(), values, codes })
        };
        ordinary.filter_map(attribute).collect()
    }

    /// Each node's longitude and latitude, one after the other, or NaN. Exports write 0, 0 for an unknown place.
    pub fn places(&self) -> Option<Vec<f64>> {
        let (longitudes, latitudes) = (self.columns.get("longitude")?, self.columns.get("latitude")?);
        let place = |(longitude, latitude): (&Option<String>, &Option<String>)| {
            let place: [f64; 2] = [longitude.as_ref()?.parse().ok()?, latitude.as_ref()?.parse().ok()?];
            (place != [0.0; 2] && place[1].abs() <= 90.0).then_some(place)
        };
        let places: Vec<f64> =
            longitudes.iter().zip(latitudes).flat_map(|cells| place(cells).unwrap_or([f64::NAN; 2])).collect();
        places.iter().any(|degrees| degrees.is_finite()).then_some(places)
    }

    /// Each node's label, or its name if it has none.
    pub fn labels(&self, names: &[String]) -> Vec<String> {
        let label = |(node, name): (usize, &String)| {
            self.columns.get("label").and_then(|labels| labels[node].clone()).unwrap_or_else(|| name.clone())
        };
        names.iter().enumerate().map(label).collect()
    }
}
