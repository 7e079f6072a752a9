//! Each node's activity by time bin, and the count that it predicts for a pair.

use super::has_roles;
use crate::events::{Contact, Events, Node};
use crate::math::lanes::{self, LANES, Lanes};

/// With d_ib the count of node i in bin b, and m_b the bin's total, a pair expects Σ_b d_ib d_jb / m_b.
pub struct Activity {
    /// d_ib / √m_b by role, node and bin. Undirected events have one role, which counts both ends.
    tables: [Vec<Lanes>; 2],
    /// The number of vectors in a node's row.
    width: usize,
    target_role: usize,
    /// The count that each node sends, and that it receives.
    pub degrees: [Vec<u32>; 2],
    /// Σ_b m_b.
    total: f32,
}

impl Activity {
    pub fn new(events: &Events, contacts: &[Contact], bin_starts: &[u32]) -> Self {
        let (node_count, width) = (events.names().len(), bin_starts.len().div_ceil(LANES));
        let (target_role, mut degrees) = (usize::from(has_roles(events)), [vec![0; node_count], vec![0; node_count]]);
        let mut tables = [node_count, node_count * target_role].map(|rows| vec![Lanes::ZERO; rows * width]);
        let (mut scales, mut total) = (vec![Lanes::ZERO; width], 0.0);
        for (bin, range) in events.list_contact_ranges(bin_starts).into_iter().enumerate() {
            let mut bin_total = 0;
            for contact in &contacts[range] {
                for (end, node) in events.pairs()[contact.pair as usize].into_iter().enumerate() {
                    let vector = &mut tables[end * target_role][node.index() * width + bin / LANES];
                    vector.as_mut_array()[bin % LANES] += contact.count as f32;
                    degrees[end][node.index()] += contact.count;
                }
                bin_total += contact.count;
            }
            let bin_total = bin_total as f32 * (2 - target_role) as f32;
            scales[bin / LANES].as_mut_array()[bin % LANES] = bin_total.max(1.0).sqrt().recip();
            total += bin_total;
        }
        for row in tables.iter_mut().flat_map(|table| table.chunks_exact_mut(width)) {
            row.iter_mut().zip(&scales).for_each(|(values, scale)| *values *= *scale);
        }
        Self { tables, width, target_role, degrees, total }
    }

    /// The count that a pair expects from being active at the same times.
    #[inline]
    pub fn compute_expected_count(&self, [source, target]: [Node; 2]) -> f64 {
        let get_row = |role: usize, node: Node| &self.tables[role][node.index() * self.width..][..self.width];
        lanes::sum(lanes::dot(get_row(0, source), get_row(self.target_role, target)))
    }

    /// The expected count, over what it would be if all nodes had the same time profile.
    #[inline]
    pub fn compute_overlap(&self, pair: [Node; 2]) -> f64 {
        let [sent, received] = [0, 1].map(|end| {
            let other_end = if self.target_role == 0 { self.degrees[1 - end][pair[end].index()] } else { 0 };
            f64::from(self.degrees[end][pair[end].index()] + other_end)
        });
        self.compute_expected_count(pair) * f64::from(self.total) / (sent * received).max(1.0)
    }
}
