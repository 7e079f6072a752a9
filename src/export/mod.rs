//! Results for other programs: tidy tables, and GEXF for Gephi. Groups, roles and periods count from 1.
//!
//! ```
//! # use blocktide::{simulate::Planted, tricluster::{Model, Settings}};
//! # let events = Planted::default().draw()?.events()?;
//! # let model = Model::fit(events.clone(), Settings::default())?;
//! use blocktide::export::{Data, GroupsExport, GroupsTable};
//!
//! let details = Default::default();
//! let export = GroupsExport::new(Data { events: &events, details: &details }, &model, &Default::default());
//! let mut csv = Vec::new();
//! export.write(Some(GroupsTable::Periods), &mut csv)?;
//! assert!(csv.starts_with(b"period,start,end,events\n1,"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod gexf;
mod groups;
#[cfg(any(test, feature = "wasm"))]
pub(crate) mod pieces;
mod roles;

pub use groups::{GroupsExport, GroupsTable};
pub use roles::{RolesExport, RolesTable};

use crate::events::{Clock, Details, Events};

/// What was read, and then fitted.
#[derive(Clone, Copy)]
pub struct Data<'a> {
    pub events: &'a Events,
    pub details: &'a Details,
}

impl<'a> Data<'a> {
    fn labels(&self) -> Vec<String> {
        self.details.labels(self.events.names())
    }

    /// The columns of node details, each under a title that is not `taken`.
    fn columns(&self, taken: &[&str]) -> Vec<(String, &'a [Option<String>])> {
        let columns = &self.details.columns;
        let titled = |(name, cells): (&String, &'a Vec<Option<String>>)| {
            let mut title = name.clone();
            while taken.iter().any(|other| other.eq_ignore_ascii_case(&title))
                || (title != *name && columns.contains_key(&title))
            {
                title.insert_str(0, "node_");
            }
            (title, &cells[..])
        };
        columns.iter().filter(|(name, _)| *name != "label").map(titled).collect()
    }

    fn time(&self, time: f64) -> String {
        match self.events.clock() {
            Clock::None => String::new(),
            clock => clock.show(time).to_string(),
        }
    }
}

fn header(titles: &[&str]) -> Vec<String> {
    titles.iter().map(|&title| title.into()).collect()
}

fn numbered(position: usize) -> String {
    (position + 1).to_string()
}
