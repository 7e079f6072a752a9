//! The commands and their options. The comments here are the help texts.

use std::path::PathBuf;

use blocktide::Effort;
use blocktide::events::{DateOrder, Direction, Fold, ReadOptions, Step, Unit};
use blocktide::export::{GroupsTable, RolesTable};
use blocktide::roles::{self, Hubs, Kind, RoleCount};
use blocktide::simulate::Simulator;
use blocktide::tricluster::{self, CriterionChoice, Detail};
use clap::{Args, Parser};

use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  blocktide simulate planted > events.csv
  blocktide inspect events.csv
  blocktide tricluster events.csv > groups.json
  blocktide tricluster events.csv --max-sources 3 --format csv > members.csv
  blocktide roles events.csv --roles 4 --step 25 --format csv > memberships.csv

Ctrl-C stops a fit and prints the best result so far. Drop a result on the page to explore it.";

/// Groups, roles and turning points in a table of who contacted whom, and when. Results are JSON on standard output.
#[derive(Parser)]
#[command(name = "blocktide", version, after_help = EXAMPLES)]
pub enum Command {
    /// Say how the files are read, without fitting anything.
    Inspect {
        #[command(flatten)]
        input: Input,
        /// A table of node details, to join by id.
        #[arg(long, value_name = "FILE")]
        nodes: Vec<PathBuf>,
        /// Write the skipped rows to this file, with their lines and reasons.
        #[arg(long, value_name = "FILE")]
        skipped: Option<PathBuf>,
    },
    /// Find groups of sources, groups of targets, and the times at which their pattern changes.
    Tricluster {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        search: Search,
        /// The cost function. With --resume, auto means the earlier result's.
        #[arg(long, value_enum, default_value_t, help_heading = "Model")]
        criterion: CriterionChoice,
        /// Keep searching from this earlier result.
        #[arg(long, value_name = "RESULT")]
        resume: Option<PathBuf>,
        #[command(flatten, next_help_heading = "Detail")]
        detail: Detail,
        #[command(flatten)]
        output: Output<GroupsTable>,
    },
    /// Merge a triclustering's clusters, down to a share of its information or a number of clusters.
    Simplify {
        /// The JSON that tricluster printed.
        result: PathBuf,
        #[command(flatten)]
        detail: Detail,
        /// Move nodes and cuts again at the simpler shape, on the events that were fitted.
        #[arg(long, value_name = "FILE", num_args = 1..)]
        refit: Vec<PathBuf>,
    },
    /// Show where a triclustering has more or less traffic than independence predicts. Numbers count from 0.
    Information {
        /// The JSON that tricluster or simplify printed.
        result: PathBuf,
        /// Sources × targets in this interval, and not over all time.
        #[arg(long, group = "slice", value_name = "N")]
        interval: Option<usize>,
        /// This source cluster's partners × intervals.
        #[arg(long, group = "slice", value_name = "N")]
        source_cluster: Option<usize>,
        /// This target cluster's partners × intervals.
        #[arg(long, group = "slice", value_name = "N")]
        target_cluster: Option<usize>,
    },
    /// Place the new nodes of later events in a triclustering's clusters. The files are read as the fitted ones were.
    Assign {
        /// The JSON that tricluster or simplify printed.
        result: PathBuf,
        /// Tables of later events.
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Give the cost of a triclustering, this program's or another's, on a table of events.
    Score {
        /// A result, or any JSON with source_clusters, target_clusters and numeric time_cuts.
        result: PathBuf,
        /// The cost function. Here auto means the result's own, or modl for JSON that names none.
        #[arg(long, value_enum, default_value_t)]
        criterion: CriterionChoice,
        #[command(flatten)]
        input: Input,
    },
    /// Find each actor's changing mix of roles.
    Roles {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        search: Search,
        #[command(flatten)]
        model: RolesModel,
        /// The criterion of the groups whose turning points --step changes uses.
        #[arg(long, value_enum, default_value_t, help_heading = "Model")]
        criterion: CriterionChoice,
        #[command(flatten)]
        output: Output<RolesTable>,
    },
    /// Give the chance of a link for any pairs, in a snapshot of a result of roles or in the next one.
    Predict {
        /// The JSON that roles printed.
        result: PathBuf,
        /// The tables of events that were fitted.
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// A CSV file with the columns source, target and time. It is printed with a column chance.
        #[arg(long, value_name = "FILE")]
        pairs: PathBuf,
    },
    /// Repeat the experiments of Fu, Song and Xing, and print them as Markdown.
    Experiments,
    /// Write events with a known answer, as CSV.
    Simulate {
        #[command(subcommand)]
        simulator: Simulator,
        /// Write the answer to this file, as JSON.
        #[arg(long, global = true, value_name = "FILE")]
        truth: Option<PathBuf>,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct Search {
    /// The same seed gives the same result, here and in the browser.
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// How long to search. It is counted in work, so the machine's speed does not change the result.
    #[arg(long, value_enum, default_value_t)]
    effort: Effort,
}

impl Search {
    pub fn to_settings(&self, criterion: CriterionChoice) -> tricluster::Settings {
        tricluster::Settings { seed: self.seed, effort: self.effort, continued: 0, criterion }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Model")]
pub struct RolesModel {
    /// The number of roles, or auto for the one with the best evidence.
    #[arg(long, default_value = "auto", value_name = "K")]
    roles: RoleCount,
    /// A snapshot's length: auto, hour, day, week, month, quarter, year, changes (the groups' turning points), or a
    /// number in the time column's unit, which for dates is seconds.
    #[arg(long, default_value = "auto")]
    step: Step,
    /// How roles mix, and how snapshots are tied together.
    #[arg(long, value_enum, default_value_t)]
    model: Kind,
    /// Whether each actor has an activity of its own, so that roles need not explain who is busy.
    #[arg(long, value_enum, default_value_t)]
    hubs: Hubs,
    /// Let the compatibility matrix change over time.
    #[arg(long)]
    evolving: bool,
    /// Fit again with a tenth of the links hidden, and report the AUC for finding them.
    #[arg(long)]
    held_out: bool,
    /// Estimate the log-likelihood by annealed importance sampling. This takes far longer than the fit.
    #[arg(long)]
    log_likelihood: bool,
}

impl RolesModel {
    pub fn settings(self, &Search { seed, effort }: &Search) -> roles::Settings {
        let Self { roles, step, model, hubs, evolving, held_out, log_likelihood } = self;
        roles::Settings { seed, effort, roles, step, model, hubs, evolving, held_out, log_likelihood }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Input {
    /// Tables of events. Several are read as one, and - is standard input.
    #[arg(required = true, value_name = "FILE", help_heading = None)]
    pub files: Vec<PathBuf>,
    /// The column of who acts, by name or number from 1. Columns that are not given are guessed.
    #[arg(long, value_name = "COL")]
    source: Option<String>,
    /// The column of who or what is acted on.
    #[arg(long, value_name = "COL")]
    target: Option<String>,
    /// The column of when, several joined by +, or "" for none.
    #[arg(long, value_name = "COL")]
    time: Option<String>,
    /// The column of how many events a row stands for, or "" for none.
    #[arg(long, value_name = "COL")]
    count: Option<String>,
    /// The column of real amounts, in any unit. A row whose weight is zero is no link.
    #[arg(long, value_name = "COL")]
    weight: Option<String>,
    /// Whether the day or the month comes first, where no date settles it.
    #[arg(long, value_enum)]
    date_order: Option<DateOrder>,
    /// Leave out the events before this time.
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    from: Option<String>,
    /// Leave out the events after this time. A day, month or year is kept whole.
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    until: Option<String>,
    /// The mark between several targets in one cell, or "" to leave cells whole.
    #[arg(long, value_name = "MARK")]
    split: Option<String>,
    /// Count rows with the same source, target and time once.
    #[arg(long)]
    distinct: bool,
    /// Leave out the events from a node to itself.
    #[arg(long)]
    drop_self_links: bool,
    /// Leave out the nodes with fewer events than this.
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    min_events: u32,
    /// Fold time onto a circle, as the clock time is written.
    #[arg(long, value_enum)]
    fold: Option<Fold>,
    /// What the times count from midnight, if they are plain numbers that stand for times of day.
    #[arg(long, value_enum)]
    unit: Option<Unit>,
    /// Each row goes from its source to its target.
    #[arg(long, group = "direction")]
    directed: bool,
    /// The order of a row's two names means nothing.
    #[arg(long, group = "direction")]
    undirected: bool,
    /// Sources and targets are different kinds of thing, even where they have the same name.
    #[arg(long, group = "direction")]
    two_mode: bool,
}

impl Input {
    pub fn options(&self) -> ReadOptions {
        let directions = [
            (self.directed, Direction::Directed),
            (self.undirected, Direction::Undirected),
            (self.two_mode, Direction::TwoMode),
        ];
        ReadOptions {
            source: self.source.clone(),
            target: self.target.clone(),
            time: self.time.clone(),
            count: self.count.clone(),
            weight: self.weight.clone(),
            direction: directions.into_iter().find_map(|(given, direction)| given.then_some(direction)),
            fold: self.fold,
            unit: self.unit,
            date_order: self.date_order,
            from: self.from.clone(),
            until: self.until.clone(),
            split: self.split.clone(),
            distinct: self.distinct,
            drop_self_links: self.drop_self_links,
            min_events: self.min_events,
        }
    }
}
