//! Optimises the cuts in time for fixed node clusters.

use rand::RngExt;

use crate::accumulator::{Entry, SparseAccumulator};
use crate::jagged::JaggedArray;
use crate::math::random::Random;
use crate::math::{LnFactorials, with_ln_factorials};
use crate::tricluster::Grid;
use crate::tricluster::config::CONFIG;
use crate::tricluster::indexed::IndexedEvents;
use crate::tricluster::objective::COST_TOLERANCE;

/// The events in time order, each reduced to its pair of clusters. A circle is opened at one of its cuts.
pub struct Timeline<'a> {
    ln_factorial: &'a LnFactorials,
    entries_by_time: JaggedArray<Entry>,
    /// The time index that comes first here.
    origin: usize,
    /// Where each interval starts, and where the last one ends.
    bounds: Vec<usize>,
    /// Each cell's events before a cut, and after it. Zero between uses.
    sides: [Vec<u32>; 2],
    pub work: u64,
}

impl<'a> Timeline<'a> {
    pub fn new(data: &IndexedEvents, ln_factorial: &'a LnFactorials, grid: &Grid, random: &mut Random) -> Self {
        let (length, [sources, targets, intervals]) = (data.time_count(), grid.shape());
        let origin = match (data.is_circular(), intervals) {
            (false, _) => 0,
            (true, 1) => random.random_range(0..length),
            (true, _) => grid.starts[random.random_range(0..intervals)] as usize,
        };
        let cells = data.list_blocks(grid);
        let (events, mut entries) = (&data.events, Vec::with_capacity(data.events.contacts().len()));
        for times in [origin..length, 0..origin] {
            let contacts = events.during(times).iter();
            entries.extend(contacts.map(|contact| Entry { cell: cells[contact.pair as usize], count: contact.count }));
        }
        let entries_by_time = JaggedArray::cut(
            entries,
            (origin..length).chain(0..origin).map(|position| events.during(position..position + 1).len()),
        );
        let mut bounds = vec![0, length];
        if intervals > 1 {
            bounds.extend(grid.starts.iter().map(|&start| (start as usize + length - origin) % length));
        }
        bounds.sort_unstable();
        bounds.dedup();
        let (sides, work) =
            ([0, 1].map(|_| vec![0; sources * targets]), (entries_by_time.values.len() + cells.len()) as u64);
        Self { ln_factorial, entries_by_time, origin, bounds, sides, work }
    }

    pub fn to_starts(&self) -> Vec<u32> {
        if self.bounds.len() == 2 {
            return vec![0];
        }
        let mut starts: Vec<_> = self.bounds[1..]
            .iter()
            .map(|position| ((position + self.origin) % self.entries_by_time.len()) as u32)
            .collect();
        starts.sort_unstable();
        starts
    }

    /// Moves each cut to the best position near it.
    pub fn shift_cuts(&mut self) {
        let mut before = self.add_to_side(0, self.bounds[0], self.bounds[1]);
        for cut in 1..self.bounds.len() - 1 {
            let [from, position, to] = [self.bounds[cut - 1], self.bounds[cut], self.bounds[cut + 1]];
            let mut totals = [before, self.add_to_side(1, position, to)];
            let mut best = (position, -COST_TOLERANCE);
            for (growing_side, end) in [(0, to - 1), (1, from + 1)] {
                let reached = self.scan_cut(growing_side, position, end, &mut totals, &mut best, CONFIG.max_shift_loss);
                self.transfer_range(reached, position, &mut totals);
            }
            self.transfer_range(position, best.0, &mut totals);
            (self.bounds[cut], before) = (best.0, totals[1]);
            clear_counts(&mut self.sides[0], self.entries_by_time.of_range(from, best.0));
            self.sides.swap(0, 1);
        }
        self.sides[0].fill(0);
    }

    /// Chooses, by dynamic programming, the cheapest cuts among the current ones, each interval's best split, some
    /// random positions, and the time indices in `extra_candidates`.
    ///
    /// Each interval costs `penalty`. The shape's cost is concave in their number, so its slope is an upper bound.
    pub fn recut(&mut self, penalty: f64, extra_candidates: &[u32], random: &mut Random) {
        let (current_bounds, length) = (self.bounds.clone(), self.entries_by_time.len());
        let (mut candidates, random_cut_count) = (current_bounds.clone(), 5 + 8 / (current_bounds.len() - 1));
        for interval in current_bounds.windows(2) {
            let events = self.entries_by_time.offset(interval[0])..self.entries_by_time.offset(interval[1]);
            candidates.extend(self.find_best_cut(interval[0], interval[1]));
            candidates
                .extend((0..random_cut_count).map(|_| self.entries_by_time.owner(random.random_range(events.clone()))));
        }
        candidates.extend(extra_candidates.iter().map(|&position| (position as usize + length - self.origin) % length));
        candidates.sort_unstable();
        candidates.dedup();

        let (mut accumulator, mut segments) =
            (SparseAccumulator::new(self.sides[0].len()), JaggedArray::with_capacity(candidates.len()));
        for segment in candidates.windows(2) {
            self.entries_by_time
                .of_range(segment[0], segment[1])
                .iter()
                .for_each(|entry| accumulator.add(entry.cell, entry.count));
            segments.push(accumulator.drain());
        }
        self.work += self.entries_by_time.values.len() as u64;

        let events: Vec<u32> =
            (0..segments.len()).map(|position| segments.of(position).iter().map(|entry| entry.count).sum()).collect();

        // An interval spans at most one of the current cuts, which keeps the work linear.
        let mut best = vec![(f64::INFINITY, 0); candidates.len()];
        best[0].0 = 0.0;
        for from in 0..segments.len() {
            let horizon = current_bounds[(current_bounds.partition_point(|&position| position <= candidates[from])
                + 1)
            .min(current_bounds.len() - 1)];
            let (end, mut total, mut cells) = (candidates.partition_point(|&position| position < horizon), 0, 0.0);
            for segment in from..end {
                total += events[segment];
                cells = self.extend_first_side(segments.of(segment), cells, total);
                let cost = best[from].0 + penalty + self.ln_factorial.of(total) - cells;
                if cost < best[segment + 1].0 {
                    best[segment + 1] = (cost, from);
                }
            }
            clear_counts(&mut self.sides[0], segments.of_range(from, end));
            self.work += 2 * segments.of_range(from, end).len() as u64;
        }
        let path = std::iter::successors(Some(segments.len()), |&candidate| (candidate > 0).then(|| best[candidate].1));
        self.bounds = path.map(|candidate| candidates[candidate]).collect();
        self.bounds.reverse();
    }

    /// Adds events to the first side, which then has `total`, and returns its updated sum of ln n! over the cells.
    #[inline(never)]
    fn extend_first_side(&mut self, entries: &[Entry], mut cells: f64, total: u32) -> f64 {
        let counts = &mut self.sides[0][..];
        with_ln_factorials!(self.ln_factorial, total, |of| for entry in entries {
            let count = &mut counts[entry.cell as usize];
            cells += of(*count + entry.count) - of(*count);
            *count += entry.count;
        });
        cells
    }

    /// The best cut in a range of time indices, in one scan.
    fn find_best_cut(&mut self, from: usize, to: usize) -> Option<usize> {
        let (mut totals, mut best) = ([0, self.add_to_side(1, from, to)], (from, f64::INFINITY));
        self.scan_cut(0, from, to - 1, &mut totals, &mut best, f64::INFINITY);
        clear_counts(&mut self.sides[0], self.entries_by_time.of_range(from, to));
        clear_counts(&mut self.sides[1], self.entries_by_time.of(to - 1));
        Some(best.0).filter(|&cut| cut > from)
    }

    /// Adds a range of time indices to one side, and returns its number of events.
    fn add_to_side(&mut self, side: usize, from: usize, to: usize) -> u32 {
        let (entries, counts) = (self.entries_by_time.of_range(from, to), &mut self.sides[side][..]);
        self.work += entries.len() as u64 / 2;
        entries.iter().for_each(|entry| counts[entry.cell as usize] += entry.count);
        entries.iter().map(|entry| entry.count).sum()
    }

    /// Moves the cut between the two sides, without computing costs.
    fn transfer_range(&mut self, from: usize, to: usize, totals: &mut [u32; 2]) {
        let (losing, [first, last]) = (usize::from(from < to), [from.min(to), from.max(to)]);
        let moved = self.add_to_side(1 - losing, first, last);
        self.entries_by_time
            .of_range(first, last)
            .iter()
            .for_each(|entry| self.sides[losing][entry.cell as usize] -= entry.count);
        totals[losing] -= moved;
        totals[1 - losing] += moved;
    }

    /// Moves the cut from `position` to `end`, one time index a step. It records the best position and its
    /// change in cost in `best`, and returns where it stopped.
    fn scan_cut(
        &mut self,
        growing_side: usize,
        position: usize,
        end: usize,
        totals: &mut [u32; 2],
        best: &mut (usize, f64),
        max_loss: f64,
    ) -> usize {
        let (table, [before, after]) = (self.ln_factorial, &mut self.sides);
        let (gaining, losing) =
            if growing_side == 0 { (&mut before[..], &mut after[..]) } else { (&mut after[..], &mut before[..]) };
        let (mut gained, mut left) = (totals[growing_side], totals[1 - growing_side]);
        let (mut cut, mut cells) = (position, table.of(gained) + table.of(left));
        with_ln_factorials!(table, gained + left, |of| while cut != end {
            let time_index = if growing_side == 0 { cut } else { cut - 1 };
            for &Entry { cell, count } in self.entries_by_time.of(time_index) {
                let (gaining_count, losing_count) = (&mut gaining[cell as usize], &mut losing[cell as usize]);
                cells +=
                    (of(*gaining_count + count) - of(*gaining_count)) + (of(*losing_count - count) - of(*losing_count));
                (*gaining_count, *losing_count, gained, left) =
                    (*gaining_count + count, *losing_count - count, gained + count, left - count);
            }
            cut = if growing_side == 0 { cut + 1 } else { time_index };
            let change = of(gained) + of(left) - cells;
            if change < best.1 {
                *best = (cut, change);
            } else if change > best.1 + max_loss {
                break;
            }
        });
        (totals[growing_side], totals[1 - growing_side]) = (gained, left);
        self.work += 2
            * (self.entries_by_time.of_range(position.min(cut), position.max(cut)).len() + position.abs_diff(cut))
                as u64;
        cut
    }
}

fn clear_counts(counts: &mut [u32], used: &[Entry]) {
    if counts.len() < 8 * used.len() {
        counts.fill(0);
    } else {
        used.iter().for_each(|entry| counts[entry.cell as usize] = 0);
    }
}
