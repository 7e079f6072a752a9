//! The tuning numbers of the search. They change how fast it finds a good grid, and never what a grid costs.

/// A change to a grid that no single move or merge improves. Each has a strength.
#[derive(Clone, Copy)]
pub enum Perturbation {
    /// Noisy moves, cooling down from the strength as a temperature.
    Anneal,
    /// Splits that fraction of the clusters of one axis...
    Split,
    /// ...or of both.
    SplitBoth,
    /// Merges away that fraction of the clusters, cuts time for those that are left, and splits again.
    FewerClusters,
    /// Chooses the cuts anew.
    Recut,
    /// Lowers the cost of an interval by that fraction, and lets the clusters adapt. The cells' cost couples the axes,
    /// so detail on one has to be traded for detail on another.
    MoreIntervals,
    /// Merges away that fraction of the intervals, and splits the clusters.
    FewerIntervals,
    /// Splits the clusters by their communities in that fraction of the time. Two groups that are apart before a turning
    /// point and together after it look like one over all time. Only for the robust criterion's shared partition.
    SplitInWindow,
}

impl Perturbation {
    pub fn needs_time(self) -> bool {
        matches!(self, Self::Recut | Self::MoreIntervals | Self::FewerIntervals | Self::SplitInWindow)
    }
}

pub struct SearchConfig {
    /// The work of the normal effort, in units of about a nanosecond: this much for each event and each node...
    pub work_per_event_and_node: u64,
    /// ...within these bounds for each event...
    pub work_per_event: [u64; 2],
    /// ...and these in all.
    pub total_work: [u64; 2],
    /// The robust criterion's grids are coarser, so it gets a share of that work: the first, up to the threshold, or
    /// the second if that is more.
    pub robust_budget_fractions: [f64; 2],
    pub robust_budget_threshold: u64,
    /// On large sparse data the threshold rises to this many passes over the pairs and the nodes' bins.
    pub robust_min_passes: u64,
    /// Its candidates often agree on a local optimum, so it also does this much work after its last improvement.
    pub robust_min_stalled_work: u64,
    /// The share of its budget within which a search with two partitions must beat the best shared partition.
    pub trial_budget_fraction: f64,
    /// The work of the quick effort and of the thorough one, as multiples of the normal effort's.
    pub quick_budget_factor: f64,
    pub thorough_budget_factor: f64,
    /// The number of initial grids, each of which grows into a candidate.
    pub initial_grid_count: usize,
    /// The share of the work that goes to choosing among the candidates.
    pub selection_budget_fraction: f64,
    /// A grid that lacks more than this share of the best gain is neither perturbed nor used in a crossover.
    pub max_relative_gap: f64,
    /// Growth ends when a round adds less than this share to the gain.
    pub min_growth: f64,
    /// The same while the grid is still worse than one cell.
    pub min_growth_below_null: f64,
    /// A smaller share of the gain is kept, but does not prolong the search.
    pub min_improvement: f64,
    /// The search stops after this many rounds without an improvement, plus √cells, plus (nodes / 100)².
    pub min_stalled_rounds: u32,
    /// The nodes that count towards that limit.
    pub max_stall_nodes: usize,
    /// That limit is divided by this once two candidates have reached the same grid.
    pub agreement_divisor: u32,
    /// An initial grid has ∛(events / `events_per_initial_cell`) clusters an axis, up to `max_initial_clusters`.
    /// The first is for MODL, and the second for the robust criterion, which counts far fewer events.
    pub events_per_initial_cell: [f64; 2],
    pub max_initial_clusters: usize,
    /// With a lower mean degree, moves from random clusters stall, so the spectral initial grid comes first.
    pub min_random_init_degree: usize,
    /// The eigenvectors, subspace iterations and maximum clusters of the spectral initial grid.
    pub spectral_dimension: usize,
    pub spectral_iterations: usize,
    pub max_spectral_clusters: usize,
    /// The maximum number of sweeps in one pass of node moves.
    pub sweep_count: usize,
    /// How often a shared partition's clusters are split into communities and not at random, and the power iterations.
    pub bisection_probability: f64,
    pub bisection_iterations: usize,
    /// Each perturbation, with its relative frequency and the range of its strength.
    pub perturbations: &'static [(Perturbation, f64, [f64; 2])],
    /// The temperature of each sweep of an annealing, as a share of the first.
    pub cooling_schedule: [f64; 3],
    /// The share of the clusters that a coarsening round removes.
    pub coarsening_fraction: f64,
    /// The number of merges that are tried beyond the best grid, since one that raises the cost may enable others.
    pub merge_lookahead: usize,
    /// A cut stops shifting when its cost is this many nats above the best.
    pub max_shift_loss: f64,
    /// Under the robust criterion, one candidate cut in this many can end a long interval.
    pub cut_anchor_stride: usize,
    /// Under the robust criterion, a move is corrected only if its uncorrected loss is below this many nats for each of
    /// the item's cells, times its share of the two clusters.
    pub correction_margin: f32,
}

pub const CONFIG: SearchConfig = SearchConfig {
    work_per_event_and_node: 24,
    work_per_event: [2500, 30_000],
    total_work: [4_000_000, 6_000_000_000],
    robust_budget_fractions: [0.3, 0.15],
    robust_budget_threshold: 100_000_000,
    robust_min_passes: 800,
    robust_min_stalled_work: 30_000_000,
    trial_budget_fraction: 0.25,
    quick_budget_factor: 0.15,
    thorough_budget_factor: 3.0,
    initial_grid_count: 3,
    selection_budget_fraction: 0.2,
    max_relative_gap: 0.015,
    min_growth: 1e-3,
    min_growth_below_null: 0.2,
    min_improvement: 1e-4,
    min_stalled_rounds: 10,
    max_stall_nodes: 2000,
    agreement_divisor: 16,
    events_per_initial_cell: [8.0, 2.0],
    max_initial_clusters: 32,
    min_random_init_degree: 16,
    spectral_dimension: 8,
    spectral_iterations: 16,
    max_spectral_clusters: 16,
    sweep_count: 2,
    bisection_probability: 0.6,
    bisection_iterations: 10,
    perturbations: &[
        (Perturbation::Anneal, 4.0, [0.5, 3.0]),
        (Perturbation::Split, 1.0, [0.1, 1.0]),
        (Perturbation::SplitBoth, 0.5, [0.1, 0.6]),
        (Perturbation::FewerClusters, 0.8, [0.0, 0.15]),
        (Perturbation::Recut, 1.0, [0.0, 0.0]),
        (Perturbation::MoreIntervals, 0.4, [0.0, 0.6]),
        (Perturbation::FewerIntervals, 0.4, [0.0, 0.5]),
        (Perturbation::SplitInWindow, 1.5, [0.25, 0.6]),
    ],
    cooling_schedule: [1.0, 0.65, 0.3],
    coarsening_fraction: 0.25,
    merge_lookahead: 2,
    max_shift_loss: 60.0,
    cut_anchor_stride: 3,
    correction_margin: 1.5,
};
