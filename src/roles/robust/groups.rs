//! The number of roles and each actor's initial role, from the robust criterion of Groups on the snapshots.

use std::sync::Arc;

use super::pruning::merge_mixed_groups;
use crate::Result;
use crate::math::random::stream;
use crate::roles::engine::actor_tensor::ActorTensor;
use crate::roles::search::spectral::{self, View};
use crate::roles::{MAX_MEMBERSHIPS, MAX_ROLES, Network, RoleCount, Settings, Swept, leading};
use crate::tricluster::{self, Criterion, CriterionChoice, Grid, HierarchyLevel, Problem, Search, Solution};

pub struct InitialRoles {
    pub role_count: usize,
    /// Each actor's role. An actor without links may have none.
    pub labels: Vec<Option<usize>>,
    pub gain: f64,
    pub sweep: Vec<Swept>,
    /// The factor from a link's weight, which is evidence for its roles, to its evidence for a change. A change shows
    /// both in new partners and in old ones' timing, so its dispersion is the geometric mean of the two.
    pub change_unit: f32,
}

pub struct GroupSearch {
    problem: Arc<Problem>,
    settings: Settings,
    starts: Vec<Search>,
    current: usize,
}

impl GroupSearch {
    pub fn new(network: &Network, settings: Settings) -> Result<Self> {
        let problem = Arc::new(Problem::new(network.snapshots.to_events().into())?);
        let Settings { seed, effort, .. } = settings;
        let search = tricluster::Settings { seed, effort, continued: 0, criterion: CriterionChoice::Robust };
        let create_start = |start| Search::with_fewest_partitions(problem.clone(), search, start);
        Ok(Self { starts: (0..search.start_count()).map(create_start).collect(), problem, settings, current: 0 })
    }

    /// Returns false once every start has ended.
    pub fn step(&mut self) -> bool {
        let Some(start) = self.starts.get_mut(self.current) else { return false };
        self.current += usize::from(!start.step());
        true
    }

    pub fn compute_share(&self) -> f64 {
        self.starts.iter().map(|start| start.progress().share).sum::<f64>() / self.starts.len() as f64
    }

    /// Each link's effective count in independent events, by snapshot.
    pub fn compute_link_weights(&self, network: &Network) -> Vec<Vec<f32>> {
        let effective = self.problem.get_effective_counts();
        let unit = effective.dispersion.between_pairs;
        let mut weights = effective.contacts.iter().map(|contact| (f64::from(contact.count) / unit) as f32);
        network.snapshots.links.iter().map(|links| weights.by_ref().take(links.len()).collect()).collect()
    }

    /// The best groups, less those that only mix others, and merged or split to the requested number of roles.
    pub fn select_roles(&self, network: &Network, weights: &[Vec<f32>]) -> InitialRoles {
        let best =
            Solution::select_best(self.starts.iter().map(|start| start.best().clone())).expect("there is a start");
        let mut model = tricluster::Model::sketch(&self.problem, &best.grid);
        let InitialRoles { mut labels, role_count, .. } = self.select_level(network, &model, RoleCount::Auto);
        if merge_mixed_groups(network, weights, &mut labels, role_count) {
            let grid = Grid { starts: best.grid.starts, ..self.build_grid(&labels) };
            model = tricluster::Model::sketch(&self.problem, &grid);
        }
        let mut initial = self.select_level(network, &model, self.settings.roles);
        if let RoleCount::Exactly(role_count) = self.settings.roles
            && initial.role_count < role_count
        {
            self.split_roles(network, &mut initial, role_count);
        }
        initial
    }

    fn build_grid(&self, labels: &[Option<usize>]) -> Grid {
        self.problem.build_labelled_grid(|node| labels[node.index()].unwrap_or(0) as u32)
    }

    /// The level of the hierarchy with the highest gain, or the finest with at most the `requested` number of roles.
    fn select_level(&self, network: &Network, model: &tricluster::Model, requested: RoleCount) -> InitialRoles {
        // In two-mode data, each cluster of either side is a role.
        let count_roles = |&HierarchyLevel { shape: [sources, targets, _], .. }: &HierarchyLevel| {
            if model.kind.is_shared || sources * targets == 1 { sources } else { sources + targets }
        };
        let max_roles = match requested {
            RoleCount::Exactly(role_count) => role_count,
            RoleCount::Auto => MAX_ROLES.min(MAX_MEMBERSHIPS / (network.actors * network.length())),
        };
        let levels = model.list_levels();
        let find_best_level = |role_count: usize| {
            let candidates = levels.iter().enumerate().filter(|(_, level)| count_roles(level) == role_count);
            let (index, level) = candidates.max_by(|a, b| a.1.information.total_cmp(&b.1.information))?;
            let gain = level.information * model.gain();
            Some((index, Swept { roles: role_count, evidence: gain, bic: gain }))
        };
        let candidates: Vec<_> = (1..=max_roles).filter_map(find_best_level).collect();
        let is_auto = requested == RoleCount::Auto;
        let chosen =
            candidates.iter().reduce(|best, next| if is_auto && next.1.bic <= best.1.bic { best } else { next });
        let &(level, Swept { roles: role_count, bic: gain, .. }) = chosen.expect("the hierarchy ends in one cell");

        let (simplified, mut labels) = (model.coarsen(level), vec![None; network.actors]);
        let clusters = simplified.clusters[..if model.kind.is_shared { 1 } else { 2 }].iter().flatten();
        for (role, members) in clusters.enumerate() {
            members.iter().for_each(|member| labels[member.node.index()] = Some(role.min(role_count - 1)));
        }
        let dispersion = self.problem.get_effective_counts().dispersion;
        InitialRoles {
            role_count,
            labels,
            gain,
            sweep: candidates.iter().filter(|_| is_auto).map(|&(_, swept)| swept).collect(),
            change_unit: (dispersion.between_pairs / dispersion.within_pairs).sqrt() as f32,
        }
    }

    /// Splits the largest role along a spectral clustering, until there are `role_count`.
    fn split_roles(&self, network: &Network, initial: &mut InitialRoles, role_count: usize) {
        let (mut logits, view) = (ActorTensor::zeros(network, role_count), View { hubs: true, communities: true });
        spectral::seed(network, 0..network.length(), 0..1, view, &mut logits, &mut stream(self.settings.seed, 0));
        let clusters: Vec<usize> =
            (0..network.actors).map(|actor| leading(&logits.actor(0, actor).collect::<Vec<_>>())).collect();
        for new_role in initial.role_count..role_count {
            let list_members =
                |role| (0..network.actors).filter(|&actor| initial.labels[actor] == Some(role)).collect::<Vec<_>>();
            let mut members = (0..new_role).map(list_members).max_by_key(Vec::len).unwrap_or_default();
            members.sort_by_key(|&actor| clusters[actor]);
            let boundaries =
                (1..members.len()).filter(|&index| clusters[members[index - 1]] != clusters[members[index]]);
            let middle = members.len().div_ceil(2);
            let boundary = boundaries.min_by_key(|index| index.abs_diff(middle)).unwrap_or(middle);
            members[boundary..].iter().for_each(|&actor| initial.labels[actor] = Some(new_role));
        }
        initial.role_count = role_count;
        initial.gain = self.problem.compute_null_cost(Criterion::Robust)
            - self.problem.compute_cost(&self.build_grid(&initial.labels));
    }
}
