//! The grid that a search is changing, with the compressed events that are valid for it.

use std::sync::Arc;

use super::indexed::IndexedEvents;
use super::profiles::Links;
use super::robust::SegmentDegrees;
use super::{Axis, ContingencyTensor, Grid, Partition};
use crate::accumulator::Entry;
use crate::jagged::JaggedArray;

/// A grid, and caches that are filled on demand. Cloning shares the caches.
#[derive(Clone)]
pub struct SearchState {
    grid: Grid,
    /// Valid while the cuts are unchanged.
    links: Option<Arc<Links>>,
    pub segment_degrees: Option<Arc<SegmentDegrees>>,
    /// Valid while the cuts and the other axis' partition are unchanged.
    profiles: [Option<Arc<JaggedArray<Entry>>>; 2],
    /// Approximately, the number of table entries read so far.
    pub work: u64,
}

impl SearchState {
    pub fn new(grid: Grid) -> Self {
        Self { grid, links: None, segment_degrees: None, profiles: [None, None], work: 0 }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Replaces the grid, and invalidates the caches that depend on what changed.
    pub fn set_grid(&mut self, grid: Grid) {
        if grid.starts != self.grid.starts {
            (self.links, self.segment_degrees, self.profiles) = (None, None, [None, None]);
        }
        for axis in (0..2).filter(|&axis| grid.partitions[axis] != self.grid.partitions[axis]) {
            self.profiles[1 - axis] = None;
        }
        self.grid = grid;
    }

    /// Replaces one axis' partition, or both if they are shared.
    pub fn set_partition(&mut self, axis: Axis, partition: Partition) {
        let mut grid = self.grid.clone();
        if grid.kind.is_shared {
            grid.partitions[1] = partition.clone();
        }
        grid.partitions[axis.index()] = partition;
        self.set_grid(grid);
    }

    /// Copies another state's grid and caches. The work count stays.
    pub fn restore(&mut self, other: &Self) {
        *self = Self { work: self.work, ..other.clone() };
    }

    pub fn compute_tensor(&mut self, data: &IndexedEvents) -> ContingencyTensor {
        let (tensor, entry_count) = match &self.links {
            Some(links) => (links.compute_tensor(data, &self.grid.partitions, self.grid.starts.len()), links.count()),
            None => (data.compute_tensor(&self.grid), data.events.contacts().len()),
        };
        self.work += (entry_count + tensor.counts.len()) as u64;
        tensor
    }

    pub fn get_links(&mut self, data: &IndexedEvents) -> Arc<Links> {
        let build_links = || {
            let links = Links::new(data, &self.grid.starts);
            self.work += (data.events.contacts().len() + 6 * links.count()) as u64;
            Arc::new(links)
        };
        self.links.get_or_insert_with(build_links).clone()
    }

    /// The profiles of one axis' items against the other axis' partition.
    pub fn get_profiles(&mut self, data: &IndexedEvents, axis: Axis) -> Arc<JaggedArray<Entry>> {
        let links = self.get_links(data);
        let build_profiles = || {
            self.work += 2 * links.count() as u64;
            Arc::new(links.compute_profiles(axis, &self.grid.partitions[1 - axis.index()], self.grid.starts.len()))
        };
        self.profiles[axis.index()].get_or_insert_with(build_profiles).clone()
    }
}
