//! One small undirected network whose actors are numbers, as the lessons draw, tally and fit it.

use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use crate::compare::Overlap;
use crate::events::{Clock, Direction, Node, Period, Snapshots, Step};
use crate::roles::{Fit, Network, Settings, Swept, best_match, rows};
use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "PlainGraph"))]
pub struct Graph {
    pub actors: usize,
    pub links: Vec<[u32; 2]>,
}

/// What a fit makes of a graph. Where the true groups are known, the roles have their numbers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Grouping {
    /// By actor, then role.
    pub membership: Vec<Vec<f64>>,
    /// Each actor's strongest role.
    pub groups: Vec<usize>,
    pub compatibility: Vec<Vec<f64>>,
    /// The share of the actors that are in their true group's counterpart.
    pub correct: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct GraphFit {
    pub grouping: Grouping,
    pub score: Swept,
    pub degrees: Vec<u32>,
}

impl Grouping {
    /// `membership` has a row for each actor. Role k is what role `order[k]` was.
    pub(super) fn new(membership: &DMatrix<f64>, compatibility: &DMatrix<f64>, order: &[usize], truth: &[i32]) -> Self {
        let membership = membership.select_columns(order);
        let groups: Vec<usize> = membership.row_iter().map(|shares| shares.transpose().imax()).collect();
        let overlap = Overlap::new(truth, &groups.iter().map(|&group| group as i32).collect::<Vec<_>>());
        Self {
            membership: rows(&membership),
            groups,
            compatibility: rows(&crate::roles::search::align::permuted(compatibility, order)),
            correct: (overlap.nodes > 0).then(|| 1.0 - f64::from(overlap.moved) / f64::from(overlap.nodes)),
        }
    }
}

/// The order of the roles that best fits the true groups, if there are any.
pub(super) fn order_by_truth(membership: &DMatrix<f64>, truth: &[i32]) -> Vec<usize> {
    let roles = membership.ncols();
    let shared = |group: usize, role| {
        membership.column(role).iter().zip(truth).filter(|&(_, &own)| own == group as i32).map(|(share, _)| share).sum()
    };
    if truth.is_empty() { (0..roles).collect() } else { best_match(&DMatrix::from_fn(roles, roles, shared)) }
}

impl Graph {
    /// Unlike a table of events, this keeps the actors that have no links.
    pub(super) fn snapshots(&self) -> Result<Snapshots> {
        let mut links: Vec<_> = self.links.iter().map(|&[a, b]| [Node(a.min(b)), Node(a.max(b))]).collect();
        links.sort_unstable();
        links.dedup();
        if links.is_empty() || links.iter().any(|[a, b]| a == b || b.index() >= self.actors) {
            return Err(Error::Setting("A fit needs at least one link, and each must join two of the actors.".into()));
        }
        Ok(Snapshots {
            names: (0..self.actors).map(|actor| actor.to_string()).collect(),
            periods: vec![Period { start: 0.0, end: 1.0, exposure: 1.0, gap: 0.0 }],
            amounts: vec![vec![1.0; links.len()]],
            links: vec![links],
            has_bursts: false,
            clock: Clock::Number,
            direction: Direction::Undirected,
            step: Step::Changes,
        })
    }

    pub(super) fn network(&self) -> Result<Network> {
        self.snapshots().map(Network::new)
    }

    /// `truth` has each actor's true group, or is empty. It numbers and scores the result, and the fit never sees it.
    pub fn fit(&self, settings: Settings, truth: &[i32]) -> Result<GraphFit> {
        let model = Fit::new(self.snapshots()?, settings)?.finish();
        let shares = model.membership.iter().map(|&share| f64::from(share));
        let membership = DMatrix::from_row_iterator(self.actors, model.roles(), shares);
        Ok(GraphFit {
            grouping: Grouping::new(&membership, &model.compatibility[0], &order_by_truth(&membership, truth), truth),
            score: Swept { roles: model.roles(), evidence: model.evidence(), bic: model.bic() },
            degrees: model.network().degrees(),
        })
    }

    /// The number of links whose ends are in different groups.
    pub fn crossing(&self, groups: &[i32]) -> usize {
        self.links.iter().filter(|&&[a, b]| groups.get(a as usize) != groups.get(b as usize)).count()
    }
}
