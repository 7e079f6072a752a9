//! A triclustering as tables, and as a network.

use std::io::{self, Write};
use std::iter::once;

use serde::Deserialize;

use super::gexf::{Column, Graph};
use super::{Data, header, numbered};
use crate::spreadsheet::write_csv;
use crate::tricluster::{Axis, Model};

/// What the rows of a [`GroupsExport`] are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum GroupsTable {
    /// Each node's group, on each side that it is on.
    #[default]
    Members,
    /// The events between two groups in a period, where there are any.
    Cells,
    /// Each period's start, end and events.
    Periods,
}

/// A triclustering as tables, and as a network.
pub struct GroupsExport<'a> {
    data: Data<'a>,
    model: &'a Model,
    names: [Vec<String>; 2],
}

impl<'a> GroupsExport<'a> {
    /// Groups beyond the end of `names` are named after their most typical members.
    pub fn new(data: Data<'a>, model: &'a Model, names: &[Vec<String>; 2]) -> Self {
        let labelled = Model { names: data.labels().into(), ..model.clone() };
        let names = [Axis::Source, Axis::Target].map(|axis| {
            let given = &names[if model.kind.is_shared { 0 } else { axis.index() }];
            let name = |group: usize| given.get(group).cloned().unwrap_or_else(|| labelled.cluster_name(axis, group));
            (0..model.shape()[axis.index()]).map(name).collect()
        });
        Self { data, model, names }
    }

    /// Writes a table as CSV, or with none the network as GEXF.
    pub fn write(&self, table: Option<GroupsTable>, out: &mut dyn Write) -> io::Result<()> {
        match table {
            None => self.network(out),
            Some(GroupsTable::Members) => self.members(out),
            Some(GroupsTable::Cells) => self.cells(out),
            Some(GroupsTable::Periods) => self.periods(out),
        }
    }

    fn sides(&self) -> &'static [&'static str] {
        if self.model.tensor.is_undirected { &["both"] } else { &["source", "target"] }
    }

    fn members(&self, out: &mut dyn Write) -> io::Result<()> {
        let titles = ["id", "label", "side", "group", "group_name", "typicality", "events"];
        let (ids, labels, columns) = (self.data.events.names(), self.data.labels(), self.data.columns(&titles));
        let members = (0..self.sides().len()).flat_map(|axis| {
            let groups = self.model.clusters[axis].iter().enumerate();
            groups.flat_map(move |(group, members)| members.iter().map(move |member| (axis, group, member)))
        });
        let rows = members.map(|(axis, group, member)| {
            let node = member.node.index();
            let mut row = vec![ids[node].clone(), labels[node].clone(), self.sides()[axis].into(), numbered(group)];
            row.extend([self.names[axis][group].clone(), member.typicality.to_string(), member.events.to_string()]);
            row.extend(columns.iter().map(|(_, cells)| cells[node].clone().unwrap_or_default()));
            row
        });
        let titles = [header(&titles), columns.iter().map(|(title, _)| title.clone()).collect()].concat();
        write_csv(out, once(titles).chain(rows))
    }

    /// A period's number, start and end.
    fn period(&self, period: usize) -> Vec<String> {
        let Model { starts, span, .. } = self.model;
        let end = starts.get(period + 1).unwrap_or(if self.model.wraps() { &starts[0] } else { &span[1] });
        vec![numbered(period), self.data.time(starts[period]), self.data.time(*end)]
    }

    fn cells(&self, out: &mut dyn Write) -> io::Result<()> {
        let titles = ["source_group", "source_name", "target_group", "target_name", "period", "start", "end", "events"];
        let periods: Vec<_> = (0..self.model.starts.len()).map(|period| self.period(period)).collect();
        let rows = self.model.tensor.cells().map(|([i, j, period], events)| {
            let groups = [numbered(i), self.names[0][i].clone(), numbered(j), self.names[1][j].clone()];
            let weight = self.model.weights.as_ref().map(|weights| weights.get([i, j, period]).to_string());
            [&groups[..], &periods[period], &[events.to_string()], weight.as_slice()].concat()
        });
        write_csv(out, once(self.create_header(&titles)).chain(rows))
    }

    fn periods(&self, out: &mut dyn Write) -> io::Result<()> {
        let [.., volumes] = self.model.tensor.compute_margins();
        let weights = self.model.weights.as_ref().map(|weights| weights.compute_margins()[2].clone());
        let rows = volumes.iter().enumerate().map(|(period, events)| {
            let weight = weights.as_ref().map(|weights| weights[period].to_string());
            [&self.period(period)[..], &[events.to_string()], weight.as_slice()].concat()
        });
        write_csv(out, once(self.create_header(&["period", "start", "end", "events"])).chain(rows))
    }

    /// The `titles`, and then “weight” if the events have weights.
    fn create_header(&self, titles: &[&str]) -> Vec<String> {
        header(&[titles, self.model.weights.as_ref().map(|_| "weight").as_slice()].concat())
    }

    fn network(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut columns = Vec::new();
        // A table of nodes with “source” and “target” in its titles would be read back as one of events.
        let prefixes = if self.model.tensor.is_undirected { &[""][..] } else { &["out_", "in_"] };
        for (axis, prefix) in prefixes.iter().enumerate() {
            let mut cells = [(); 3].map(|()| vec![None; self.data.events.names().len()]);
            for (group, members) in self.model.clusters[axis].iter().enumerate() {
                for member in members {
                    let values = [self.names[axis][group].clone(), numbered(group), member.typicality.to_string()];
                    cells.iter_mut().zip(values).for_each(|(cells, value)| cells[member.node.index()] = Some(value));
                }
            }
            let kinds = [("group", "string"), ("group_number", "integer"), ("typicality", "double")];
            let column = |((title, kind), cells)| Column { title: format!("{prefix}{title}"), kind, cells };
            columns.extend(kinds.into_iter().zip(cells).map(column));
        }
        write!(out, "{}", Graph { data: self.data, columns, cuts: self.model.cuts(), changing: None })
    }
}
