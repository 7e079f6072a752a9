//! Sparse vectors of counts.

/// Sums counts in a few of many slots. Draining takes time in proportion to the slots in use.
pub struct SparseAccumulator {
    counts: Vec<u32>,
    used_slots: Vec<u32>,
    used_count: usize,
}

/// A non-zero element of a sparse vector of counts.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub cell: u32,
    pub count: u32,
}

impl SparseAccumulator {
    pub fn new(slot_count: usize) -> Self {
        Self { counts: vec![0; slot_count], used_slots: vec![0; slot_count + 1], used_count: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, slot: u32, count: u32) {
        // Branchless, because whether a slot is new is unpredictable.
        let sum = &mut self.counts[slot as usize];
        self.used_slots[self.used_count] = slot;
        self.used_count += usize::from((*sum == 0) & (count > 0));
        *sum += count;
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Entry> {
        let (counts, used_count) = (&mut self.counts, std::mem::take(&mut self.used_count));
        self.used_slots[..used_count]
            .iter()
            .map(|&cell| Entry { cell, count: std::mem::take(&mut counts[cell as usize]) })
    }
}
