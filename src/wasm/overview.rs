//! What the page knows of the events themselves.

use serde::Serialize;
use tsify::Tsify;

use crate::events::{Attribute, Details, Events};

/// What does not change from one frame to the next.
#[derive(Serialize, Tsify)]
pub struct Overview {
    /// Frames give a node as a position in these. They are its label, where it has one.
    names: Vec<String>,
    /// What the table calls them, if that is not the same.
    ids: Option<Vec<String>>,
    attributes: Vec<Attribute>,
    /// Each node's longitude and latitude, or NaN.
    places: Option<Vec<f64>>,
    /// The times of the first event and of the last, on the summary's clock.
    span: [f64; 2],
    /// The number of events in equal stretches of that span.
    volume: Vec<u32>,
}

impl Overview {
    pub fn new(events: &Events, labels: &[String], details: &Details, volume: Vec<u32>) -> Self {
        let times = events.times();
        Self {
            names: labels.to_vec(),
            ids: (labels != &events.names()[..]).then(|| events.names().to_vec()),
            attributes: details.attributes(),
            places: details.places(),
            span: [times[0], times[times.len() - 1]],
            volume,
        }
    }
}
