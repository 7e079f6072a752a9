//! A true triclustering, and how much of it a fit has found.

use serde::{Deserialize, Serialize};

use crate::compare::Overlap;
use crate::tricluster::{Axis, Model};

/// A true cut counts as found if a fitted one is within this share of the events' span.
const NEAR: f64 = 0.02;

/// A triclustering in the form of the result JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Partitions {
    pub source_clusters: Vec<Vec<String>>,
    pub target_clusters: Vec<Vec<String>>,
    pub time_cuts: Vec<f64>,
}

/// How much of a true triclustering a fit has found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "PlantedRecovery"))]
pub struct Recovery {
    /// The true clusters against the fitted ones.
    pub sources: Overlap,
    pub targets: Overlap,
    /// The true cuts that have a fitted one of their own nearby.
    pub cuts_found: usize,
}

impl Partitions {
    pub fn recovery(&self, model: &Model) -> Recovery {
        let overlap = |clusters: &[Vec<String>], axis| {
            let mut labels = vec![-1; model.names.len()];
            for (members, label) in clusters.iter().zip(0..) {
                let nodes = members.iter().filter_map(|name| model.names.binary_search(name).ok());
                nodes.for_each(|node| labels[node] = label);
            }
            Overlap::new(&labels, &model.labels(axis))
        };
        let (reach, mut fitted) = (NEAR * (model.span[1] - model.span[0]), model.cuts().iter().peekable());
        let is_found = |&&cut: &&f64| {
            while fitted.next_if(|&&other| other < cut - reach).is_some() {}
            fitted.next_if(|&&other| other <= cut + reach).is_some()
        };
        Recovery {
            sources: overlap(&self.source_clusters, Axis::Source),
            targets: overlap(&self.target_clusters, Axis::Target),
            cuts_found: self.time_cuts.iter().filter(is_found).count(),
        }
    }
}
