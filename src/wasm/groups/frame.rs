//! What the page draws of a triclustering.

use std::sync::Arc;

use js_sys::{Float32Array, Float64Array, Uint32Array};
use serde::Serialize;
use serde_wasm_bindgen::preserve;
use tsify::Tsify;

use crate::tricluster::{self, Axis, Change, Criterion, Dependence, Information, Merge};

/// The clusters of one axis, in their dendrogram's order.
#[derive(Serialize, Tsify)]
pub struct Clusters {
    names: Vec<String>,
    sizes: Vec<u32>,
    /// The members, cluster by cluster, most typical first. The next two arrays follow this one.
    #[serde(with = "preserve")]
    nodes: Uint32Array,
    #[serde(with = "preserve")]
    events: Uint32Array,
    #[serde(with = "preserve")]
    typicality: Float32Array,
}

#[derive(Serialize, Tsify)]
pub struct GroupsFrame {
    /// Source clusters, target clusters, intervals.
    shape: [usize; 3],
    criterion: Criterion,
    dependence: Option<Dependence>,
    /// Whether the source clusters are the target clusters.
    is_shared: bool,
    cost: f64,
    null_cost: f64,
    /// The gain as a share of the one-cell model's cost.
    level: f64,
    sources: Clusters,
    targets: Clusters,
    /// The time at which each interval starts.
    starts: Vec<f64>,
    cuts: Vec<f64>,
    /// Whether the last interval runs round the circle, up to the start of the first.
    wraps: bool,
    /// The events of each interval.
    volumes: Vec<u32>,
    /// Events, or their weight, by interval, then source cluster, then target cluster. For undirected events it is symmetric.
    #[serde(with = "preserve")]
    cells: Float64Array,
    /// The same over all time.
    #[serde(with = "preserve")]
    totals: Float64Array,
    hierarchy: Vec<Merge>,
}

impl GroupsFrame {
    pub fn new(model: tricluster::Model, labels: &Arc<[String]>) -> Self {
        let model = tricluster::Model { names: labels.clone(), ..model };
        let [sources, targets] = [Axis::Source, Axis::Target].map(|axis| {
            let members = || model.clusters[axis.index()].iter().flatten();
            Clusters {
                names: (0..model.shape()[axis.index()]).map(|cluster| model.cluster_name(axis, cluster)).collect(),
                sizes: model.tensor.sizes[axis.index()].clone(),
                nodes: members().map(|member| member.node.0).collect::<Vec<_>>()[..].into(),
                events: members().map(|member| member.events).collect::<Vec<_>>()[..].into(),
                typicality: members().map(|member| member.typicality).collect::<Vec<_>>()[..].into(),
            }
        });
        let [.., volumes] = model.tensor.compute_margins();
        let amounts = model.compute_volumes();
        Self {
            shape: model.shape(),
            criterion: model.kind.criterion,
            dependence: model.dependence,
            is_shared: model.kind.is_shared,
            cost: model.cost,
            null_cost: model.null_cost,
            level: model.level(),
            sources,
            targets,
            starts: model.starts.clone(),
            cuts: model.cuts().to_vec(),
            wraps: model.wraps(),
            volumes,
            cells: amounts.counts[..].into(),
            totals: amounts.sum_over_time()[..].into(),
            hierarchy: model.hierarchy.clone(),
        }
    }
}

/// A two-way table, row by row.
#[derive(Serialize, Tsify)]
pub struct InformationFrame {
    columns: usize,
    /// Events, or their weight.
    #[serde(with = "preserve")]
    counts: Float64Array,
    #[serde(with = "preserve")]
    contributions: Float32Array,
    #[serde(with = "preserve")]
    ratios: Float32Array,
    total: f64,
}

impl InformationFrame {
    pub fn new(Information { counts, weights, contributions, ratios, total }: &Information) -> Self {
        let [contributions, ratios] = [contributions, ratios]
            .map(|table| table.iter().flatten().map(|&value| value as f32).collect::<Vec<_>>()[..].into());
        let amounts = weights
            .as_ref()
            .map_or_else(|| counts.iter().flatten().map(|&count| count.into()).collect(), |weights| weights.concat());
        Self { columns: counts[0].len(), counts: amounts[..].into(), contributions, ratios, total: *total }
    }
}

#[derive(Serialize, Tsify)]
pub struct ChangeFrame {
    /// Each block's share of the events.
    #[serde(with = "preserve")]
    before: Float32Array,
    #[serde(with = "preserve")]
    after: Float32Array,
    moved: f64,
}

impl ChangeFrame {
    pub fn new(Change { shares: [before, after], moved }: &Change) -> Self {
        Self { before: before[..].into(), after: after[..].into(), moved: *moved }
    }
}
