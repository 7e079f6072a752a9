//! A model as the result JSON gives it, and back.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::events::{Clock, Direction, MAX_EVENTS, Node, ReadOptions, Time};
use crate::tricluster::grid::{MAX_CELLS, MAX_CLUSTERS};
use crate::tricluster::{
    Axis, ContingencyTensor, Criterion, CriterionChoice, Dependence, GridKind, Member, Merge, Model, RobustStatistics,
    Settings,
};
use crate::{Error, FORMAT, Result, Saved};

/// The result JSON. `docs/interfaces.md` describes its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "GroupsReport"))]
pub struct Report {
    pub format: u32,
    pub model: String,
    pub seed: u32,
    #[cfg_attr(feature = "wasm", tsify(type = "Required<GroupsSettings>"))]
    pub settings: Settings,
    pub reading: ReadOptions,
    pub direction: Direction,
    pub clock: Clock,
    /// The criterion that was used. The costs are in it.
    pub criterion: Criterion,
    /// How the events depart from MODL's assumptions, if they do.
    pub dependence: Option<Dependence>,
    /// Whether the source clusters and the target clusters are one partition of all the nodes.
    pub shared_partition: bool,
    pub shape: [usize; 3],
    pub cost: f64,
    pub null_cost: f64,
    pub gain: f64,
    pub level: f64,
    /// For a simplified model, its gain as a share of the gain of the model that it came from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub information: Option<f64>,
    pub source_clusters: Vec<Vec<String>>,
    pub target_clusters: Vec<Vec<String>>,
    pub time_cuts: Vec<Time>,
    pub time_wraps: bool,
    pub source_details: Vec<ClusterDetails>,
    pub target_details: Vec<ClusterDetails>,
    pub interval_starts: Vec<f64>,
    pub span: [f64; 2],
    /// Source cluster, target cluster, interval and events, for each cell that has any.
    pub cells: Vec<[u32; 4]>,
    /// For events with weights, the total of each of the `cells`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell_weights: Option<Vec<f64>>,
    pub hierarchy: Vec<Merge>,
    /// What the robust criterion needs to simplify the model without the events.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "wasm", tsify(type = "unknown"))]
    pub robust_statistics: Option<RobustStatistics>,
}

/// What a [`Report`] says of a cluster beside its members' names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ClusterDetails {
    pub name: String,
    /// For each member, in the cluster's order.
    pub events: Vec<u32>,
    pub typicality: Vec<f32>,
}

impl Report {
    /// `settings` and `reading` are recorded, so that the fit can be repeated.
    pub fn new(model: &Model, settings: Settings, reading: ReadOptions) -> Self {
        let [source_clusters, target_clusters] = model.member_names();
        let [source_details, target_details] = [Axis::Source, Axis::Target].map(|axis| {
            let details = |(cluster, members): (usize, &Vec<Member>)| ClusterDetails {
                name: model.cluster_name(axis, cluster),
                events: members.iter().map(|member| member.events).collect(),
                typicality: members.iter().map(|member| member.typicality).collect(),
            };
            model.clusters[axis.index()].iter().enumerate().map(details).collect()
        });
        Self {
            format: FORMAT,
            model: "tricluster".into(),
            seed: settings.seed,
            settings,
            reading,
            direction: model.direction,
            clock: model.clock,
            criterion: model.kind.criterion,
            dependence: model.dependence,
            shared_partition: model.kind.is_shared,
            shape: model.shape(),
            cost: model.cost,
            null_cost: model.null_cost,
            gain: model.gain(),
            level: model.level(),
            information: None,
            source_clusters,
            target_clusters,
            time_cuts: model.cuts().iter().map(|&cut| model.clock.show(cut)).collect(),
            time_wraps: model.wraps(),
            source_details,
            target_details,
            interval_starts: model.starts.clone(),
            span: model.span,
            cells: model.tensor.cells().map(|([i, j, l], count)| [i as u32, j as u32, l as u32, count]).collect(),
            cell_weights: model
                .weights
                .as_ref()
                .map(|weights| model.tensor.cells().map(|(cell, _)| weights.get(cell)).collect()),
            hierarchy: model.hierarchy.clone(),
            robust_statistics: model.robust.clone(),
        }
    }

    /// The report of a simplified or refitted model, with its share of the gain of the `full` one that it came from.
    pub fn relative_to(self, full: &Model) -> Self {
        Self { information: Some(full.share_of_gain(self.cost)), ..self }
    }

    /// Reads a triclustering's JSON. [`Saved`] reads either model's.
    pub fn parse(json: &str) -> Result<Self> {
        match Saved::parse(json)? {
            Saved::Groups(report) => Ok(*report),
            Saved::Roles(_) => Err(create_damage_error("it is of roles")),
        }
    }

    /// Deserializes a triclustering's JSON. A result that names no criterion was fitted under MODL.
    pub(crate) fn from_json(json: &str) -> serde_json::Result<Self> {
        let mut fields: serde_json::Map<String, serde_json::Value> = serde_json::from_str(json)?;
        let names_criterion = fields.contains_key("criterion");
        if !names_criterion {
            let is_undirected = fields.get("direction").is_some_and(|direction| direction == "undirected");
            fields.extend([("criterion".into(), "modl".into()), ("shared_partition".into(), is_undirected.into())]);
        }
        let mut report: Self = serde_json::from_value(fields.into())?;
        if !names_criterion {
            report.settings.criterion = CriterionChoice::Modl;
        }
        Ok(report)
    }

    /// Rejects a report whose parts do not agree.
    pub fn to_model(&self) -> Result<Model> {
        let axes = [(&self.source_clusters, &self.source_details), (&self.target_clusters, &self.target_details)];
        let shape = [axes[0].0.len(), axes[1].0.len(), self.interval_starts.len()];
        let is_undirected = self.direction == Direction::Undirected;
        let is_axis_complete = |(clusters, details): (&Vec<Vec<String>>, &Vec<ClusterDetails>)| {
            let is_complete = |(names, details): (&Vec<String>, &ClusterDetails)| {
                !names.is_empty() && details.events.len() == names.len() && details.typicality.len() == names.len()
            };
            clusters.len() == details.len()
                && clusters.len() <= MAX_CLUSTERS
                && clusters.iter().zip(details).all(is_complete)
        };
        let events: u64 = self.cells.iter().map(|cell| u64::from(cell[3])).sum();
        let is_valid = axes.into_iter().all(is_axis_complete)
            && (shape[0] * shape[1]).saturating_mul(shape[2]) <= 2 * MAX_CELLS
            && (!is_undirected || self.shared_partition && axes[0] == axes[1])
            && (!self.shared_partition
                || axes[0].0 == axes[1].0 && (is_undirected || self.criterion == Criterion::Robust))
            && self
                .cell_weights
                .as_ref()
                .is_none_or(|weights| weights.len() == self.cells.len() && weights.iter().all(|&weight| weight > 0.0))
            && self.interval_starts.is_sorted_by(|a, b| a < b)
            && self.span.is_sorted()
            && (1..=MAX_EVENTS).contains(&events)
            && self.cells.iter().all(|cell| (0..3).all(|axis| (cell[axis] as usize) < shape[axis]))
            && merges_to_one_cell(&self.hierarchy, if self.shared_partition { [shape[0], 1, shape[2]] } else { shape });
        if !is_valid {
            return Err(create_damage_error("its clusters, cells and hierarchy do not agree"));
        }

        let names: BTreeSet<&String> = axes.iter().flat_map(|(clusters, _)| clusters.iter().flatten()).collect();
        let names: Vec<String> = names.into_iter().cloned().collect();
        let clusters = axes.map(|(clusters, details)| {
            let members = |(cluster, details): (&Vec<String>, &ClusterDetails)| {
                let nodes = cluster.iter().map(|name| Node(names.partition_point(|other| other < name) as u32));
                let members = nodes.zip(&details.events).zip(&details.typicality);
                members.map(|((node, &events), &typicality)| Member { node, events, typicality }).collect()
            };
            clusters.iter().zip(details).map(members).collect::<Vec<Vec<_>>>()
        });
        let sizes = clusters.each_ref().map(|axis| axis.iter().map(|members| members.len() as u32).collect());
        let mut tensor = ContingencyTensor::zeros(sizes, shape[2], is_undirected);
        self.cells.iter().for_each(|&[i, j, l, count]| tensor.add([i, j, l].map(|index| index as usize), count));
        let weights = self.cell_weights.as_ref().map(|weights| {
            let mut sums = ContingencyTensor::zeros(tensor.sizes.clone(), shape[2], is_undirected);
            self.cells
                .iter()
                .zip(weights)
                .for_each(|(&[i, j, l, _], &weight)| sums.add([i, j, l].map(|index| index as usize), weight));
            sums
        });
        let has_valid_statistics = match &self.robust_statistics {
            Some(statistics) => {
                self.criterion == Criterion::Robust && statistics.is_consistent_with(&tensor, self.shared_partition)
            }
            None => self.criterion == Criterion::Modl,
        };
        if !has_valid_statistics {
            return Err(create_damage_error("its robust_statistics do not agree with its criterion and clusters"));
        }
        Ok(Model {
            names: names.into(),
            clusters,
            starts: self.interval_starts.clone(),
            span: self.span,
            tensor,
            weights,
            kind: GridKind { criterion: self.criterion, is_shared: self.shared_partition },
            robust: self.robust_statistics.clone(),
            dependence: self.dependence,
            cost: self.cost,
            null_cost: self.null_cost,
            hierarchy: self.hierarchy.clone(),
            clock: self.clock,
            direction: self.direction,
        })
    }
}

fn merges_to_one_cell(hierarchy: &[Merge], shape: [usize; 3]) -> bool {
    let mut live = shape.map(|clusters| (0..clusters).collect::<BTreeSet<_>>());
    let apply_merge = |merge: &Merge| {
        let live = &mut live[merge.axis.index()];
        live.remove(&merge.from) && live.contains(&merge.into)
    };
    hierarchy.iter().all(apply_merge) && live.iter().all(|axis| axis.len() == 1)
}

fn create_damage_error(cause: &str) -> Error {
    Error::Unreadable(format!("it is not a whole triclustering result ({cause})"))
}
