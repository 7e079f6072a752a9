//! A fitted triclustering. Each file here adds one kind of question to it.

pub mod assign;
pub mod findings;
mod hierarchy;
pub mod information;
mod replicate;
pub mod report;
pub mod simplify;

use std::sync::Arc;

use super::independence::Sensitivity;
use super::indexed::IndexedEvents;
use super::merges::Merge;
use super::search::{Search, Solution};
use super::state::SearchState;
use super::{
    Axis, ContingencyTensor, Criterion, Dependence, Grid, GridKind, Partition, Problem, RobustStatistics, Settings,
};
use crate::Result;
use crate::events::{Clock, Direction, Events, Node};

/// A node in a cluster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    pub node: Node,
    pub events: u32,
    /// The mean cost of moving it to another cluster, over the largest such mean in its own. From 0 to 1.
    pub typicality: f32,
}

/// A fitted triclustering. It holds all that its questions need, without the events.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// The name of each [`Node`].
    pub names: Arc<[String]>,
    /// The source clusters and the target clusters, in their dendrograms' order, each with its most typical first.
    pub clusters: [Vec<Vec<Member>>; 2],
    /// The time at which each interval starts.
    pub starts: Vec<f64>,
    /// The times of the first event and of the last.
    pub span: [f64; 2],
    /// The events of each cell, and their total weight if they have weights.
    pub tensor: ContingencyTensor,
    pub weights: Option<ContingencyTensor<f64>>,
    /// Its criterion, and whether sources and targets share one partition.
    pub kind: GridKind,
    /// Present under the robust criterion.
    pub robust: Option<RobustStatistics>,
    /// How the events depart from MODL's assumptions, given this model's fitted grid.
    pub dependence: Option<Dependence>,
    /// The length of its code, and of the one-cell model's, in nats.
    pub cost: f64,
    pub null_cost: f64,
    /// Greedy merges on any axis, down to one cell.
    pub hierarchy: Vec<Merge>,
    pub clock: Clock,
    pub direction: Direction,
}

impl Model {
    /// Runs all the starts to their ends, one after the other. For progress or threads, use [`Search`].
    pub fn fit(events: impl Into<Arc<Events>>, settings: Settings) -> Result<Self> {
        let problem = Arc::new(Problem::new(events.into())?);
        let results = Search::create_starts(&problem, settings, None)?.into_iter().map(Search::finish);
        Ok(Self::new(&problem, &Solution::select_best(results).expect("there is a start").grid))
    }

    /// The model of one of the problem's grids, with its members' typicality and its hierarchy.
    pub fn new(problem: &Problem, grid: &Grid) -> Self {
        let (objective, mut state) = (problem.get_objective(grid.kind), SearchState::new(grid.clone()));
        let mut exit_costs = [vec![], vec![]];
        for &axis in objective.data().node_axes() {
            let partition = grid.partitions[axis.index()].clone();
            let items = 0..partition.labels.len();
            objective.move_nodes(&mut state, axis, partition, &mut |mover| {
                exit_costs[axis.index()] = items.clone().map(|item| mover.compute_mean_exit_cost(item)).collect();
            });
        }
        if grid.kind.is_shared {
            exit_costs[1] = exit_costs[0].clone();
        }
        let dependence =
            problem.find_prior_dependence().or_else(|| problem.find_residual_dependence(grid, Sensitivity::Full));
        Self { dependence, ..Self::assemble(problem, &mut state, &exit_costs) }
    }

    /// A quicker model for a picture of a search under way, in which the members of highest degree are the most typical.
    pub fn sketch(problem: &Problem, grid: &Grid) -> Self {
        let objective = problem.get_objective(grid.kind);
        let degrees = [0, usize::from(!grid.kind.is_shared)].map(|axis| &objective.data().degrees[axis]);
        let scores = degrees.map(|degrees| degrees.iter().map(|&degree| degree.into()).collect());
        Self::assemble(problem, &mut SearchState::new(grid.clone()), &scores)
    }

    /// A member's typicality is its share of the highest of the `scores` in its cluster.
    fn assemble(problem: &Problem, state: &mut SearchState, scores: &[Vec<f64>; 2]) -> Self {
        let (grid, events, times) = (state.grid().clone(), problem.events(), problem.events().times());
        let objective = problem.get_objective(grid.kind);
        let data = objective.data();
        let (tensor, robust, cost) = match grid.kind.criterion {
            Criterion::Modl => {
                let tensor = state.compute_tensor(data);
                let cost = problem.get_modl().compute_tensor_cost(&tensor);
                (tensor, None, cost)
            }
            Criterion::Robust => {
                let statistics = problem.get_robust(grid.kind.is_shared).compute_statistics(state);
                let cost = objective.null_cost() - statistics.compute_gain();
                (data.sum_by_cell(&grid, |contact| events.contacts()[contact].count), Some(statistics), cost)
            }
        };
        let mut model = Self {
            names: events.names().clone(),
            clusters: list_members(data, &grid, scores),
            starts: grid.starts.iter().map(|&start| times[start as usize]).collect(),
            span: [times[0], times[times.len() - 1]],
            tensor,
            weights: events.has_weights().then(|| data.sum_by_cell(&grid, |contact| events.get_amount(contact))),
            kind: grid.kind,
            robust,
            dependence: None,
            cost,
            null_cost: objective.null_cost(),
            hierarchy: Vec::new(),
            clock: events.clock(),
            direction: events.direction(),
        };
        model.build_hierarchy(model.robust.is_none().then(|| &problem.get_modl().criterion));
        model
    }

    /// The weight of each cell, or without weights its number of events.
    pub fn compute_volumes(&self) -> ContingencyTensor<f64> {
        self.weights.clone().unwrap_or_else(|| self.tensor.to_f64())
    }

    /// The numbers of source clusters, target clusters and intervals.
    pub fn shape(&self) -> [usize; 3] {
        self.tensor.shape
    }

    /// How much shorter the code is than the one-cell model's, in nats.
    pub fn gain(&self) -> f64 {
        self.null_cost - self.cost
    }

    /// The gain as a share of the one-cell model's cost.
    pub fn level(&self) -> f64 {
        if self.gain() == 0.0 { 0.0 } else { self.gain() / self.null_cost }
    }

    /// Whether the last interval runs past midnight, up to the start of the first.
    pub fn wraps(&self) -> bool {
        self.starts[0] > self.span[0]
    }

    /// The times at which one interval gives way to another.
    pub fn cuts(&self) -> &[f64] {
        &self.starts[usize::from(!self.wraps())..]
    }

    /// The interval of a time. Times beyond the ends belong to the nearest interval.
    pub fn find_interval(&self, time: f64) -> usize {
        let before_first = if self.wraps() { self.starts.len() - 1 } else { 0 };
        self.starts.partition_point(|&start| start <= time).checked_sub(1).unwrap_or(before_first)
    }

    /// A name for a cluster, from its most typical members.
    pub fn cluster_name(&self, axis: Axis, cluster: usize) -> String {
        let members = &self.clusters[axis.index()][cluster];
        let name = |index: usize| &self.names[members[index].node.index()];
        match members.len() {
            1 => name(0).clone(),
            2 => format!("{} and {}", name(0), name(1)),
            3 => format!("{}, {} and {}", name(0), name(1), name(2)),
            size => format!("{}, {} and {} others", name(0), name(1), size - 2),
        }
    }

    /// Each node's cluster on an axis, or −1.
    pub fn labels(&self, axis: Axis) -> Vec<i32> {
        let mut labels = vec![-1; self.names.len()];
        for (members, label) in self.clusters[axis.index()].iter().zip(0..) {
            members.iter().for_each(|member| labels[member.node.index()] = label);
        }
        labels
    }

    /// The names in each source cluster, and in each target cluster.
    pub fn member_names(&self) -> [Vec<Vec<String>>; 2] {
        let names =
            |members: &Vec<Member>| members.iter().map(|member| self.names[member.node.index()].clone()).collect();
        self.clusters.each_ref().map(|clusters| clusters.iter().map(names).collect())
    }

    /// This model as a grid on the events that it was fitted to.
    pub fn to_grid(&self, problem: &Problem) -> Result<Grid> {
        let [sources, targets] = self.member_names();
        problem.build_grid_of_kind(self.kind, [&sources, &targets], self.cuts(), self.wraps())
    }

    /// The same clusters and cuts as a grid under `criterion`, which may be another than its own.
    pub fn to_grid_under(&self, problem: &Problem, criterion: Option<Criterion>) -> Result<Grid> {
        let Some(criterion) = criterion.filter(|&criterion| criterion != self.kind.criterion) else {
            return self.to_grid(problem);
        };
        let [sources, targets] = self.member_names();
        problem.build_grid(criterion, [&sources, &targets], self.cuts(), self.wraps())
    }
}

fn list_members(data: &IndexedEvents, grid: &Grid, scores: &[Vec<f64>; 2]) -> [Vec<Vec<Member>>; 2] {
    let degrees = data.compute_event_degrees();
    [0, 1].map(|axis| {
        let Partition { labels, cluster_count } = &grid.partitions[axis];
        let (mut members, mut max_scores) = (vec![Vec::new(); *cluster_count], vec![0.0f64; *cluster_count]);
        for (&label, &score) in labels.iter().zip(&scores[axis]) {
            max_scores[label as usize] = max_scores[label as usize].max(score);
        }
        for (item, &label) in labels.iter().enumerate() {
            let max_score = max_scores[label as usize];
            let share = if max_score > 0.0 { (scores[axis][item] / max_score).max(0.0) } else { 1.0 };
            let typicality = (share * 1e4).round() as f32 / 1e4;
            members[label as usize].push(Member {
                node: data.nodes[axis][item],
                events: degrees[axis][item],
                typicality,
            });
        }
        members
    })
}
