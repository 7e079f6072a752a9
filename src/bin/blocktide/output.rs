//! The form in which a fit is printed.

use std::path::PathBuf;

use blocktide::events::{Details, Events};
use blocktide::{Error, Result};
use clap::{Args, ValueEnum};

use crate::arguments::Input;
use crate::files::read_with_details;

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The whole result.
    Json,
    /// One tidy table, which --table chooses.
    Csv,
    /// The network with its groups or roles, for Gephi.
    Gexf,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output<Table: ValueEnum + Send + Sync + 'static> {
    /// The default is json, or csv if there is a --table.
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// The table to print as CSV. The default is the first.
    #[arg(long, value_enum)]
    table: Option<Table>,
    /// A table of node details, whose labels and columns go into CSV and GEXF.
    #[arg(long, value_name = "FILE")]
    nodes: Vec<PathBuf>,
}

pub enum Form<Table> {
    Json,
    /// A table as CSV, or with none the network as GEXF.
    Export(Option<Table>),
}

impl<Table: ValueEnum + Copy + Default + Send + Sync> Output<Table> {
    pub fn form(&self) -> Result<Form<Table>> {
        match (self.format, self.table) {
            (Some(Format::Csv), table) | (None, table @ Some(_)) => Ok(Form::Export(Some(table.unwrap_or_default()))),
            (_, Some(_)) => Err(Error::Setting("--table chooses a CSV table. Use it with --format csv.".into())),
            (Some(Format::Gexf), None) => Ok(Form::Export(None)),
            (Some(Format::Json) | None, None) => Ok(Form::Json),
        }
    }

    pub fn read(&self, input: &Input) -> Result<(Events, Details)> {
        let mut reading = read_with_details(&input.files, &self.nodes, &input.options())?;
        let details = std::mem::take(&mut reading.details);
        Ok((reading.settled()?, details))
    }
}
