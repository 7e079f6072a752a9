//! The greedy merges of a fitted model, and the order of its clusters.

use super::Model;
use crate::tricluster::Axis;
use crate::tricluster::merges::{Merge, Merger, compute_mapping};
use crate::tricluster::modl::{ModlCriterion, ModlMerger};
use crate::tricluster::robust::RobustMerger;

impl Model {
    /// The cheapest merge on the axes that `select_axes` gives for the current shape, repeatedly, until there is none.
    ///
    /// Under MODL, a `criterion` for the same events saves building its tables.
    pub(super) fn list_merges(
        &self,
        criterion: Option<&ModlCriterion>,
        select_axes: impl Fn([usize; 3]) -> [bool; 3],
    ) -> Vec<Merge> {
        let is_circular = self.clock.is_circular();
        let Some(statistics) = &self.robust else {
            let run_modl = |criterion: &ModlCriterion| {
                let mut merger = ModlMerger::new(criterion, self.tensor.clone(), is_circular, [true; 3]);
                let merge_next =
                    || merger.find_cheapest(select_axes(merger.shape())).inspect(|&merge| merger.apply(merge));
                std::iter::from_fn(merge_next).collect()
            };
            return criterion.map_or_else(|| run_modl(&ModlCriterion::for_tensor(&self.tensor)), run_modl);
        };
        let (mut merger, mut merges) = (RobustMerger::new(statistics, is_circular, [true; 3]), Vec::new());
        let mut gain = statistics.compute_gain();
        loop {
            // Intervals merge when the remaining clusters no longer pay for them, so each level has its own periods.
            let [sources, targets, time] = select_axes(merger.shape());
            let (of_time, of_nodes) =
                (merger.find_cheapest([false, false, time]), merger.find_cheapest([sources, targets, false]));
            let Some(merge) = of_time.filter(|merge| merge.cost < 0.0).or(of_nodes).or(of_time) else { break };
            merger.apply(merge);
            merges.push(merge);
            // The merger's cost is approximate, so it is replaced by the exact difference.
            let merged_gain =
                statistics.coarsen(&compute_mapping(self.shape(), self.kind.is_shared, &merges)).compute_gain();
            (merges.last_mut().expect("one was pushed").cost, gain) = (gain - merged_gain, merged_gain);
        }
        merges
    }

    /// Computes the hierarchy, and orders the clusters so that each of its merges joins neighbours.
    pub(super) fn build_hierarchy(&mut self, criterion: Option<&ModlCriterion>) {
        self.hierarchy = self.list_merges(criterion, |_| [true; 3]);
        let mut positions = self.shape().map(|length| (0..length as u32).collect::<Vec<_>>());
        let margins = self.tensor.compute_margins();
        for &axis in Axis::list_node_axes(self.kind.is_shared) {
            // The branch with more events goes first, and gives its index to the merged cluster.
            let mut branches: Vec<_> =
                margins[axis.index()].iter().zip(0..).map(|(&events, cluster)| (events, vec![cluster])).collect();
            let mut root = 0;
            for merge in self.hierarchy.iter_mut().filter(|merge| merge.axis == axis) {
                root = merge.into;
                let mut pair = [merge.into, merge.from].map(|cluster| std::mem::take(&mut branches[cluster]));
                pair.sort_by_key(|(events, _)| std::cmp::Reverse(*events));
                [merge.into, merge.from] = [pair[0].1[0], pair[1].1[0]];
                branches[root] = (pair[0].0 + pair[1].0, [&pair[0].1[..], &pair[1].1].concat());
            }
            let positions = &mut positions[axis.index()];
            branches[root].1.iter().zip(0..).for_each(|(&cluster, position)| positions[cluster] = position);
            for merge in self.hierarchy.iter_mut().filter(|merge| merge.axis == axis) {
                [merge.into, merge.from] = [merge.into, merge.from].map(|cluster| positions[cluster] as usize);
            }
        }
        if self.kind.is_shared {
            positions[1] = positions[0].clone();
        }
        self.apply_mapping(&positions);
    }

    /// Moves index `c` of each axis, with its cells and members, to `mapping[axis][c]`.
    pub(super) fn apply_mapping(&mut self, mapping: &[Vec<u32>; 3]) {
        self.tensor = self.tensor.coarsen(mapping);
        self.weights = self.weights.as_ref().map(|weights| weights.coarsen(mapping));
        self.robust = self.robust.as_ref().map(|statistics| statistics.coarsen(mapping));
        // Ties go to the member with more events. In a shared partition both roles count, so both axes have one order.
        let mut degrees = [vec![0; self.names.len()], vec![0; self.names.len()]];
        let get_role = |axis: usize| if self.kind.is_shared { 0 } else { axis };
        for (axis, clusters) in self.clusters.iter().enumerate() {
            clusters
                .iter()
                .flatten()
                .for_each(|member| degrees[get_role(axis)][member.node.index()] += u64::from(member.events));
        }
        for (axis, clusters) in self.clusters.iter_mut().enumerate() {
            let (mut merged, degrees) = (vec![Vec::new(); self.tensor.shape[axis]], &degrees[get_role(axis)]);
            clusters
                .iter()
                .zip(&mapping[axis])
                .for_each(|(members, &cluster)| merged[cluster as usize].extend_from_slice(members));
            for members in &mut merged {
                members.sort_by(|a, b| {
                    let by_degree = degrees[b.node.index()].cmp(&degrees[a.node.index()]);
                    b.typicality.total_cmp(&a.typicality).then(by_degree).then(a.node.cmp(&b.node))
                });
            }
            *clusters = merged;
        }
    }
}
