//! Moves the items of one node axis between its clusters, while the other axes stay as they are.

use super::ModlCriterion;
use super::table::{ClusterTable, Item};
use crate::accumulator::{Entry, SparseAccumulator};
use crate::jagged::JaggedArray;
use crate::math::random::{Gumbel, Random};
use crate::tricluster::Partition;
use crate::tricluster::kernel::compute_stride;
use crate::tricluster::objective::{COST_TOLERANCE, NodeMover};
use crate::tricluster::profiles::{Link, compute_profile};

/// Where an item's profile comes from.
#[derive(Clone, Copy)]
pub enum Profiles<'a> {
    /// The partners are on the other axis, so profiles are computed once.
    Fixed { profiles: &'a JaggedArray<Entry>, cell_count: usize },
    /// Undirected events: the partners move too.
    Dynamic { links: &'a JaggedArray<Link>, interval_count: usize },
}

pub struct ModlMover<'a> {
    table: ClusterTable<'a>,
    profiles: Profiles<'a>,
    degrees: &'a [u32],
    pub partition: Partition,
    accumulator: SparseAccumulator,
    buffer: Vec<Entry>,
    /// The change in cost that the moves have made.
    pub cost_change: f64,
    pub work: u64,
}

impl<'a> ModlMover<'a> {
    pub fn new(criterion: &'a ModlCriterion, degrees: &'a [u32], partition: Partition, profiles: Profiles<'a>) -> Self {
        let cluster_count = partition.cluster_count;
        let (cell_count, is_undirected, entry_count) = match profiles {
            Profiles::Fixed { cell_count, profiles } => (cell_count, false, profiles.values.len()),
            Profiles::Dynamic { interval_count, links } => (cluster_count * interval_count, true, links.values.len()),
        };
        let stride = compute_stride(cluster_count);
        let (mut counts, mut mass) = (vec![0; cell_count * stride], vec![0; cluster_count]);
        for (item, &cluster) in partition.labels.iter().enumerate() {
            let cluster = cluster as usize;
            mass[cluster] += degrees[item];
            match profiles {
                Profiles::Fixed { profiles, .. } => {
                    profiles.of(item).iter().for_each(|e| counts[e.cell as usize * stride + cluster] += e.count);
                }
                Profiles::Dynamic { links, .. } => {
                    for link in links.of(item) {
                        let partner = partition.labels[link.partner as usize] as usize;
                        if partner != cluster || link.partner as usize >= item {
                            counts[(link.interval as usize * cluster_count + partner) * stride + cluster] += link.count;
                        }
                    }
                }
            }
        }
        let table = ClusterTable::new(criterion, counts, mass, partition.compute_sizes(), is_undirected);
        let (accumulator, work) = (
            SparseAccumulator::new(if is_undirected { cell_count } else { 0 }),
            (table.cell_count() / 2 + entry_count) as u64,
        );
        Self { table, profiles, degrees, partition, accumulator, buffer: Vec::new(), cost_change: 0.0, work }
    }

    /// Moves an item to the cheapest of its own cluster and those that `find_candidates` returns.
    #[inline(always)]
    fn move_item<const N: usize>(
        &mut self,
        index: usize,
        draw_noise: &mut impl FnMut() -> f64,
        find_candidates: impl FnOnce(&mut Self, usize, Item) -> [usize; N],
    ) -> bool {
        let own = self.partition.labels[index] as usize;
        // Emptying a cluster is a merge, which also changes the shape's cost.
        if self.table.size[own] == 1 {
            return false;
        }
        let mut buffer = std::mem::take(&mut self.buffer);
        let item = self.load_item(index, own, &mut buffer);
        let candidates = find_candidates(self, own, item);
        let stay_cost = self.detach_item(own, item);
        let (mut best, mut cost, mut min_noisy_cost) = (own, stay_cost, stay_cost + draw_noise() - COST_TOLERANCE);

        for candidate in candidates.into_iter().filter(|&candidate| candidate != own) {
            let join_cost = self.compute_join_cost(index, candidate, item);
            let noisy_cost = join_cost + draw_noise();
            if noisy_cost < min_noisy_cost {
                (best, cost, min_noisy_cost) = (candidate, join_cost, noisy_cost);
            }
        }
        self.attach_item(index, [own, best], item);
        self.cost_change += cost - stay_cost;
        self.buffer = buffer;
        best != own
    }

    /// An item as a member of `cluster`, which matters only for undirected self-links, which move with it.
    #[inline]
    fn load_item<'b>(&mut self, index: usize, cluster: usize, buffer: &'b mut Vec<Entry>) -> Item<'b>
    where
        'a: 'b,
    {
        let profile = match self.profiles {
            Profiles::Fixed { profiles, .. } => profiles.of(index),
            Profiles::Dynamic { links, .. } => {
                let own = std::mem::replace(&mut self.partition.labels[index], cluster as u32);
                buffer.clear();
                buffer.extend(compute_profile(links.of(index), &self.partition, &mut self.accumulator));
                self.partition.labels[index] = own;
                self.work += 6 * links.of(index).len() as u64;
                buffer
            }
        };
        Item { profile, degree: self.degrees[index] }
    }

    /// Prepares an item for join costs elsewhere, and returns its present cost. An undirected item's events are in
    /// the other clusters' columns too, so it has to leave the table.
    #[inline]
    fn detach_item(&mut self, own: usize, item: Item) -> f64 {
        self.work += item.profile.len() as u64 + 20;
        if let Profiles::Fixed { .. } = self.profiles {
            return self.table.compute_stay_cost(own, item);
        }
        self.table.remove(own, item);
        self.table.compute_join_cost(own, item)
    }

    /// Inserts a detached item into the cluster `to`.
    #[inline]
    fn attach_item(&mut self, index: usize, [from, to]: [usize; 2], item: Item) {
        match self.profiles {
            Profiles::Fixed { .. } if from == to => return,
            Profiles::Dynamic { .. } if from == to => return self.table.insert(to, item),
            Profiles::Fixed { .. } => self.table.remove(from, item),
            Profiles::Dynamic { .. } => {}
        }
        let mut buffer = Vec::new();
        let moved = self.load_item(index, to, &mut buffer);
        self.table.insert(to, moved);
        self.table.refresh_logs(from, item.profile);
        self.table.refresh_logs(to, moved.profile);
        self.partition.labels[index] = to as u32;
        self.work += 4 * item.profile.len() as u64;
    }

    #[inline]
    fn compute_join_cost(&mut self, index: usize, cluster: usize, item: Item) -> f64 {
        self.work += item.profile.len() as u64;
        match self.profiles {
            Profiles::Dynamic { links, .. } if links.of(index).iter().any(|link| link.partner as usize == index) => {
                let mut buffer = Vec::new();
                let item = self.load_item(index, cluster, &mut buffer);
                self.table.compute_join_cost(cluster, item)
            }
            _ => self.table.compute_join_cost(cluster, item),
        }
    }
}

impl NodeMover for ModlMover<'_> {
    fn sweep(&mut self, temperature: f64, random: &mut Random) -> usize {
        let gumbel = Gumbel::table();
        let mut draw_noise = || if temperature > 0.0 { -temperature * f64::from(gumbel.draw(random)) } else { 0.0 };
        let cluster_count = self.partition.cluster_count;
        let find_candidates = |mover: &mut Self, own, item: Item| {
            mover.work += (item.profile.len() * cluster_count / 12 + cluster_count / 2) as u64;
            mover.table.find_candidates(own, item)
        };
        (0..self.degrees.len())
            .filter(|&item| {
                let noise_scale = f64::from(self.degrees[item]).sqrt();
                self.move_item(item, &mut || noise_scale * draw_noise(), find_candidates)
            })
            .count()
    }

    fn sweep_siblings(&mut self, siblings: &[u32]) -> usize {
        let items = 0..self.degrees.len();
        let try_move = |&item: &usize| {
            let own = self.partition.labels[item];
            let sibling = siblings[own as usize];
            sibling != own && self.move_item(item, &mut || 0.0, |_, _, _| [sibling as usize])
        };
        items.filter(try_move).count()
    }

    fn compute_mean_exit_cost(&mut self, index: usize) -> f64 {
        let (own, cluster_count, mut buffer) =
            (self.partition.labels[index] as usize, self.partition.cluster_count, Vec::new());
        let item = self.load_item(index, own, &mut buffer);
        let stay_cost = self.detach_item(own, item);
        let others = (0..cluster_count).filter(|&cluster| cluster != own);
        let total: f64 = others.map(|cluster| self.compute_join_cost(index, cluster, item) - stay_cost).sum();
        self.attach_item(index, [own, own], item);
        total / (cluster_count - 1).max(1) as f64
    }
}
