//! A fit of roles as tables, and as a network.

use std::io::{self, Write};
use std::iter::once;

use serde::Deserialize;

use super::gexf::{Column, Graph};
use super::{Data, header, numbered};
use crate::roles::{Link, Model, leading, rounded, rows};
use crate::spreadsheet::write_csv;

/// What the rows of a [`RolesExport`] are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum RolesTable {
    /// Each actor's share of each role in each snapshot, with its 90% interval.
    #[default]
    Memberships,
    /// The chance or rate of a link from each role to each.
    Compatibility,
}

/// A fit of roles as tables, and as a network.
pub struct RolesExport<'a> {
    data: Data<'a>,
    model: &'a Model,
    names: Vec<String>,
}

fn written(share: f32) -> String {
    rounded(share).to_string()
}

impl<'a> RolesExport<'a> {
    /// Roles beyond the end of `names` go by their numbers.
    pub fn new(data: Data<'a>, model: &'a Model, names: &[String]) -> Self {
        let name = |role: usize| names.get(role).cloned().unwrap_or_else(|| format!("Role {}", numbered(role)));
        Self { data, model, names: (0..model.roles()).map(name).collect() }
    }

    /// Writes a table as CSV, or with none the network as GEXF.
    pub fn write(&self, table: Option<RolesTable>, out: &mut dyn Write) -> io::Result<()> {
        match table {
            None => self.network(out),
            Some(RolesTable::Memberships) => self.memberships(out),
            Some(RolesTable::Compatibility) => self.compatibility(out),
        }
    }

    /// Each snapshot's number and start.
    fn snapshots(&self) -> Vec<[String; 2]> {
        let periods = self.model.network().periods().iter().enumerate();
        periods.map(|(t, period)| [numbered(t), self.data.time(period.start)]).collect()
    }

    fn role(&self, role: usize) -> [String; 2] {
        [numbered(role), self.names[role].clone()]
    }

    fn memberships(&self, out: &mut dyn Write) -> io::Result<()> {
        let titles = ["id", "label", "snapshot", "start", "role", "role_name", "share", "low", "high"];
        let (ids, labels, snapshots) = (self.data.events.names(), self.data.labels(), self.snapshots());
        let ([low, high], roles) = (self.model.intervals(), self.model.roles());
        let rows = self.model.membership.iter().enumerate().map(|(at, &share)| {
            let (t, actor) = (at / roles / ids.len(), at / roles % ids.len());
            let who = [ids[actor].clone(), labels[actor].clone()];
            [&who[..], &snapshots[t], &self.role(at % roles), &[share, low[at], high[at]].map(written)].concat()
        });
        write_csv(out, once(header(&titles)).chain(rows))
    }

    fn compatibility(&self, out: &mut dyn Write) -> io::Result<()> {
        let value = if self.model.parts().link == Link::Probability { "chance" } else { "rate" };
        let titles = ["snapshot", "start", "from_role", "from_name", "to_role", "to_name", value];
        let (skipped, matrices) = match self.model.compatibility_by_time() {
            Some(matrices) => (0, matrices),
            None => (2, vec![rows(&self.model.mean_compatibility())]),
        };
        let mut table = vec![header(&titles)];
        for (matrix, snapshot) in matrices.iter().zip(self.snapshots()) {
            for (from, row) in matrix.iter().enumerate() {
                let cells = |(to, value): (usize, &f64)| {
                    [&snapshot[..], &self.role(from), &self.role(to), &[value.to_string()]].concat()
                };
                table.extend(row.iter().enumerate().map(cells));
            }
        }
        write_csv(out, table.iter().map(|row| &row[skipped..]))
    }

    fn network(&self, out: &mut dyn Write) -> io::Result<()> {
        let network = self.model.network();
        let mixes: Vec<_> = (0..network.actors).map(|actor| self.model.mean_mix(actor)).collect();
        let cells = self.model.labels().iter().map(|&main| Some(self.names[main as usize].clone())).collect();
        let main = Column { title: "main_role".into(), kind: "string", cells };
        let shares = self.names.iter().enumerate().map(|(role, name)| Column {
            title: format!("share_{} ({name})", numbered(role)),
            kind: "double",
            cells: mixes.iter().map(|mix| Some(written(mix[role]))).collect(),
        });
        let cuts: Vec<f64> = network.periods()[1..].iter().map(|period| period.start).collect();
        let role_then = |actor: usize, t: usize| self.names[leading(self.model.shares(t, actor))].clone();
        let columns = once(main).chain(shares).collect();
        write!(out, "{}", Graph { data: self.data, columns, cuts: &cuts, changing: Some(("leading_role", &role_then)) })
    }
}
