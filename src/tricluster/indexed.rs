//! Events with their nodes numbered along the two axes of a grid.

use std::ops::Range;
use std::sync::Arc;

use super::grid::get_interval_ranges;
use super::tensor::Amount;
use super::{Axis, ContingencyTensor, Criterion, Grid, GridKind, Partition};
use crate::events::{Contact, Direction, EffectiveCounts, Events, Node};

/// Events with their nodes numbered along the two axes. An *item* is a node's index on its axis.
pub struct IndexedEvents {
    pub events: Arc<Events>,
    /// If present, these replace the events' own counts.
    effective: Option<Arc<EffectiveCounts>>,
    pub kind: GridKind,
    /// The node of each source item, and of each target item.
    pub nodes: [Vec<Node>; 2],
    /// The two items of each of the events' pairs.
    pub ends: Vec<[u32; 2]>,
    /// The total count of each source item, and of each target item. Undirected events count both ends.
    pub degrees: [Vec<u32>; 2],
    /// The total count.
    pub total: u32,
}

impl IndexedEvents {
    /// With `effective` counts the criterion is the robust one. With `is_shared`, each axis has every node.
    pub fn new(events: Arc<Events>, effective: Option<Arc<EffectiveCounts>>, is_shared: bool) -> Self {
        let (mut nodes, mut item_indices) = ([vec![], vec![]], [vec![], vec![]]);
        for (axis, degrees) in events.degrees().into_iter().enumerate() {
            for (&degree, node) in degrees.iter().zip(0..) {
                item_indices[axis].push(nodes[axis].len() as u32);
                nodes[axis].extend((degree > 0 || is_shared).then_some(Node(node)));
            }
        }
        let ends =
            events.pairs().iter().map(|pair| [0, 1].map(|axis| item_indices[axis][pair[axis].index()])).collect();
        let node_degrees = effective.as_ref().map_or(events.degrees(), |effective| effective.degrees());
        let degrees = select_degrees(node_degrees, &nodes, events.direction());
        let (criterion, total) =
            (if effective.is_some() { Criterion::Robust } else { Criterion::Modl }, node_degrees[0].iter().sum());
        Self { events, effective, kind: GridKind { criterion, is_shared }, nodes, ends, degrees, total }
    }

    pub fn is_undirected(&self) -> bool {
        self.events.direction() == Direction::Undirected
    }

    pub fn is_circular(&self) -> bool {
        self.events.clock().is_circular()
    }

    /// The node axes that have a partition of their own.
    pub fn node_axes(&self) -> &'static [Axis] {
        Axis::list_node_axes(self.kind.is_shared)
    }

    /// The number of distinct times.
    pub fn time_count(&self) -> usize {
        self.events.times().len()
    }

    /// The numbers of source items, target items and distinct times.
    pub fn finest_shape(&self) -> [usize; 3] {
        [self.nodes[0].len(), self.nodes[1].len(), self.time_count()]
    }

    /// The contacts in a range of time indices.
    #[inline]
    pub fn get_contacts(&self, times: Range<usize>) -> &[Contact] {
        let contacts = self.effective.as_ref().map_or(self.events.contacts(), |effective| &effective.contacts);
        &contacts[self.events.get_contact_range(times)]
    }

    /// The total count of each pair.
    pub fn compute_pair_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.ends.len()];
        self.get_contacts(0..self.time_count())
            .iter()
            .for_each(|contact| counts[contact.pair as usize] += contact.count);
        counts
    }

    /// The number of events of each item, whichever counts are in use.
    pub fn compute_event_degrees(&self) -> [Vec<u32>; 2] {
        select_degrees(self.events.degrees(), &self.nodes, self.events.direction())
    }

    /// The grid with one cluster on each axis, which says that there is no structure.
    pub fn create_null_grid(&self) -> Grid {
        let partitions = self.nodes.each_ref().map(|nodes| Partition::new(nodes.iter().map(|_| 0)));
        Grid { kind: self.kind, partitions, starts: vec![0] }
    }

    pub fn create_zero_tensor<T: Amount>(&self, partitions: &[Partition; 2], length: usize) -> ContingencyTensor<T> {
        ContingencyTensor::zeros(partitions.each_ref().map(Partition::compute_sizes), length, self.is_undirected())
    }

    /// The counts in use, by cell.
    pub fn compute_tensor(&self, grid: &Grid) -> ContingencyTensor {
        let contacts = self.get_contacts(0..self.time_count());
        self.sum_by_cell(grid, |contact| contacts[contact].count)
    }

    /// Sums a value of each contact, given by its index, over the cells of `grid`.
    pub fn sum_by_cell<T: Amount>(&self, grid: &Grid, get_value: impl Fn(usize) -> T) -> ContingencyTensor<T> {
        let (mut tensor, contacts) =
            (self.create_zero_tensor(&grid.partitions, grid.starts.len()), self.events.contacts());
        let ([_, column_count, _], slice_length, blocks) = (tensor.shape, tensor.strides()[2], self.list_blocks(grid));
        for (interval, slice) in tensor.counts.chunks_exact_mut(slice_length).enumerate() {
            for times in get_interval_ranges(&grid.starts, interval, self.time_count()) {
                for index in self.events.get_contact_range(times) {
                    slice[blocks[contacts[index].pair as usize] as usize] += get_value(index);
                }
            }
            for i in 0..if self.is_undirected() { column_count } else { 0 } {
                (0..i).for_each(|j| slice[i * column_count + j] = slice[j * column_count + i]);
            }
        }
        tensor
    }

    /// For each pair, `source cluster × target cluster count + target cluster`. Undirected pairs have the lower first.
    pub fn list_blocks(&self, grid: &Grid) -> Vec<u32> {
        let (column_count, is_undirected) = (grid.partitions[1].cluster_count as u32, self.is_undirected());
        let find_block = |&ends: &[u32; 2]| {
            let [i, j] = grid.find_block(ends);
            if is_undirected { i.min(j) * column_count + i.max(j) } else { i * column_count + j }
        };
        self.ends.iter().map(find_block).collect()
    }
}

fn select_degrees(degrees: [&[u32]; 2], nodes: &[Vec<Node>; 2], direction: Direction) -> [Vec<u32>; 2] {
    [0, 1].map(|axis| {
        let get_degree = |node: &Node| match direction {
            Direction::Undirected => degrees[0][node.index()] + degrees[1][node.index()],
            _ => degrees[axis][node.index()],
        };
        nodes[axis].iter().map(get_degree).collect()
    })
}
