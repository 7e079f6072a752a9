//! Events, with what the starts of a search share.

use std::sync::{Arc, Mutex, OnceLock};

use super::independence::{Dependence, ResidualTests, Sensitivity};
use super::indexed::IndexedEvents;
use super::modl::ModlObjective;
use super::objective::Objective;
use super::robust::RobustObjective;
use super::state::SearchState;
use super::{CostTerms, Criterion, CriterionChoice, Grid, GridKind, Partition, Settings};
use crate::events::{Direction, EffectiveCounts, Events, Node};
use crate::memory::MemoryEstimate;
use crate::{Error, Result};

/// The maximum number of cells in a grid that comes from elsewhere. Each takes memory, with events or without.
const MAX_GIVEN_CELLS: u64 = 250_000_000;

/// Events, and the cost of any [`Grid`] on them. What a criterion needs is computed on its first use.
pub struct Problem {
    events: Arc<Events>,
    reverse_pairs: OnceLock<Vec<Option<u32>>>,
    has_bursts: OnceLock<bool>,
    /// The last grid that was tested. A fit often tests one grid several times.
    last_tests: Mutex<Option<(Grid, ResidualTests)>>,
    modl: OnceLock<Arc<ModlObjective>>,
    effective: OnceLock<Arc<EffectiveCounts>>,
    /// With two partitions, and with a shared one.
    robust: [OnceLock<Arc<RobustObjective>>; 2],
}

impl Problem {
    /// Rejects events whose search would not fit a browser's memory, if it runs in one.
    pub fn new(events: Arc<Events>) -> Result<Self> {
        estimate_memory(events.contacts().len(), events.pairs().len(), events.names().len()).check_limit()?;
        let (reverse_pairs, has_bursts, last_tests, modl, effective, robust) = Default::default();
        Ok(Self { events, reverse_pairs, has_bursts, last_tests, modl, effective, robust })
    }

    pub fn events(&self) -> &Events {
        &self.events
    }

    /// Rejects settings that these events cannot be fitted with.
    pub fn check_settings(&self, settings: Settings) -> Result<()> {
        if settings.criterion == CriterionChoice::Modl { self.check_criterion(Criterion::Modl) } else { Ok(()) }
    }

    fn check_criterion(&self, criterion: Criterion) -> Result<()> {
        if criterion == Criterion::Modl && self.events.has_weights() {
            return Err(Error::Setting(
                "The criterion “modl” counts events, and cannot use a weight column. Choose the criterion “auto” or \
                 “robust”, or read the table without the weight."
                    .into(),
            ));
        }
        Ok(())
    }

    /// The kinds of grid that a criterion allows on these events, the simplest first.
    pub(super) fn list_kinds(&self, criterion: Criterion) -> Vec<GridKind> {
        let sharing: &[bool] = match (self.events.direction(), criterion) {
            (Direction::Undirected, _) => &[true],
            (Direction::Directed, Criterion::Robust) => &[true, false],
            _ => &[false],
        };
        sharing.iter().map(|&is_shared| GridKind { criterion, is_shared }).collect()
    }

    pub(super) fn get_modl(&self) -> &Arc<ModlObjective> {
        let is_shared = self.events.direction() == Direction::Undirected;
        self.modl.get_or_init(|| ModlObjective::new(IndexedEvents::new(self.events.clone(), None, is_shared)).into())
    }

    pub(super) fn get_robust(&self, is_shared: bool) -> &Arc<RobustObjective> {
        self.robust[usize::from(is_shared)].get_or_init(|| {
            RobustObjective::new(self.events.clone(), self.get_effective_counts().clone(), is_shared).into()
        })
    }

    pub(crate) fn get_effective_counts(&self) -> &Arc<EffectiveCounts> {
        self.effective.get_or_init(|| EffectiveCounts::new(&self.events, self.get_reverse_pairs()).into())
    }

    /// The robust criterion's grid of one interval, with each node in the cluster that `get_label` gives.
    pub(crate) fn build_labelled_grid(&self, get_label: impl Fn(Node) -> u32) -> Grid {
        let null_grid = self.create_null_grid(Criterion::Robust);
        let objective = self.get_objective(null_grid.kind);
        let partitions =
            objective.data().nodes.each_ref().map(|nodes| Partition::new(nodes.iter().copied().map(&get_label)));
        Grid { partitions, ..null_grid }
    }

    pub(super) fn get_objective(&self, kind: GridKind) -> Arc<dyn Objective> {
        match kind.criterion {
            Criterion::Modl => self.get_modl().clone(),
            Criterion::Robust => self.get_robust(kind.is_shared).clone(),
        }
    }

    fn get_reverse_pairs(&self) -> &[Option<u32>] {
        self.reverse_pairs.get_or_init(|| self.events.find_reverse_pairs())
    }

    /// The dependence that shows without a grid.
    pub(super) fn find_prior_dependence(&self) -> Option<Dependence> {
        if self.events.has_weights() {
            return Some(Dependence::Weights);
        }
        self.has_bursts.get_or_init(|| self.events.has_bursts(self.get_reverse_pairs())).then_some(Dependence::Bursts)
    }

    pub(super) fn find_residual_dependence(&self, grid: &Grid, sensitivity: Sensitivity) -> Option<Dependence> {
        let mut last_tests = self.last_tests.lock().expect("no test panics");
        last_tests.take_if(|(tested, _)| tested != grid);
        let run_tests = || ResidualTests::run(self.get_objective(grid.kind).data(), self.get_reverse_pairs(), grid);
        last_tests.get_or_insert_with(|| (grid.clone(), run_tests())).1.find_dependence(sensitivity)
    }

    /// The grid with one cluster on each axis, which says that there is no structure.
    pub fn create_null_grid(&self, criterion: Criterion) -> Grid {
        self.get_objective(self.list_kinds(criterion)[0]).data().create_null_grid()
    }

    /// A grid with a shared partition, as one of another `kind` that has the same clusters.
    pub(super) fn convert_grid(&self, grid: &Grid, kind: GridKind) -> Grid {
        let (objective, labels) = (self.get_objective(kind), &grid.partitions[0].labels);
        let partitions = objective
            .data()
            .nodes
            .each_ref()
            .map(|nodes| Partition::new(nodes.iter().map(|node| labels[node.index()])));
        Grid { kind, partitions, starts: grid.starts.clone() }
    }

    /// The grid with these source and target `clusters`, by name, and these `cuts`. An event at a cut belongs to the
    /// later interval. Under the robust criterion, two equal partitions of all the nodes are one shared partition.
    pub fn build_grid(
        &self,
        criterion: Criterion,
        clusters: [&[Vec<String>]; 2],
        cuts: &[f64],
        wraps: bool,
    ) -> Result<Grid> {
        let mut grids =
            self.list_kinds(criterion).into_iter().map(|kind| self.build_grid_of_kind(kind, clusters, cuts, wraps));
        let first = grids.next().expect("a criterion has a kind of grid");
        first.or_else(|error| grids.next().unwrap_or(Err(error)))
    }

    pub(super) fn build_grid_of_kind(
        &self,
        kind: GridKind,
        clusters: [&[Vec<String>]; 2],
        cuts: &[f64],
        wraps: bool,
    ) -> Result<Grid> {
        self.check_criterion(kind.criterion)?;
        let create_error = |cause: &str| Error::Setting(format!("The model was not fitted to these events: {cause}."));
        if !self.list_kinds(kind.criterion).contains(&kind) {
            return Err(create_error("it has another direction"));
        }
        let (objective, names, times) = (self.get_objective(kind), self.events.names(), self.events.times());
        let build_partition = |axis: usize| {
            let nodes = &objective.data().nodes[axis];
            let mut labels = vec![None; nodes.len()];
            for (members, label) in clusters[axis].iter().zip(0..) {
                for name in members {
                    let node =
                        names.binary_search(name).map_err(|_| create_error(&format!("they have no “{name}”")))?;
                    // A shared partition also lists nodes that are not on this axis.
                    if let Ok(item) = nodes.binary_search_by_key(&node, |node| node.index()) {
                        labels[item] = Some(label);
                    }
                }
            }
            let labels: Option<Vec<u32>> = labels.into_iter().collect();
            labels.map(Partition::new).ok_or_else(|| create_error("some of their nodes are in no cluster"))
        };
        let find_time_index = |cut: &f64| times.partition_point(|time| time < cut) as u32;
        let starts: Vec<u32> = (!wraps).then_some(0).into_iter().chain(cuts.iter().map(find_time_index)).collect();
        if !starts.is_sorted_by(|a, b| a < b) || starts.last().is_none_or(|&last| last as usize >= times.len()) {
            return Err(create_error("an interval holds no event"));
        }
        if starts[0] > 0 && !self.events.clock().is_circular() {
            return Err(create_error("its time is folded, and theirs is not"));
        }
        let grid = Grid { kind, partitions: [build_partition(0)?, build_partition(1)?], starts };
        if kind.is_shared && grid.partitions[0] != grid.partitions[1] {
            return Err(create_error("they are undirected, and it is not"));
        }
        let [sources, targets, intervals] = grid.shape().map(|length| length as u64);
        if (sources * targets).saturating_mul(intervals) > MAX_GIVEN_CELLS {
            return Err(Error::TooLarge(format!(
                "{sources} × {targets} clusters × {intervals} intervals is more than {} million cells, which is the \
                 limit. Merge some first.",
                MAX_GIVEN_CELLS / 1_000_000
            )));
        }
        Ok(grid)
    }

    /// The cost of the one-cell model under `criterion`, in nats.
    pub fn compute_null_cost(&self, criterion: Criterion) -> f64 {
        self.get_objective(self.list_kinds(criterion)[0]).null_cost()
    }

    /// A grid's cost under its own criterion, in nats.
    pub fn compute_cost(&self, grid: &Grid) -> f64 {
        self.get_objective(grid.kind).compute_cost(&mut SearchState::new(grid.clone()))
    }

    /// The terms that sum to the cost of a MODL grid.
    pub fn compute_terms(&self, grid: &Grid) -> Option<CostTerms> {
        (grid.kind.criterion == Criterion::Modl).then(|| self.get_modl().compute_terms(grid))
    }
}

/// The peak memory of one start, with the events and the result.
fn estimate_memory(contact_count: usize, pair_count: usize, node_count: usize) -> MemoryEstimate {
    MemoryEstimate {
        bytes: 50.0 * contact_count as f64 + 70.0 * pair_count as f64 + 300.0 * node_count as f64,
        job: "Finding groups in these events",
        suggestion: "Keep a range of time, leave out rare nodes, add up the rows of each pair and hour into a count column",
    }
}

#[cfg(test)]
mod tests {
    use super::estimate_memory;

    #[test]
    fn a_browser_accepts_the_largest_benchmark_but_not_as_many_rows_as_it_can_read() {
        assert!(estimate_memory(13_000_000, 1_500_000, 1_300).check_against(2e9).is_ok());
        assert!(estimate_memory(20_000_000, 20_000_000, 100_000).check_against(2e9).is_err());
    }
}
