//! Detects a daily or weekly rhythm in who is active, which folding time would show.

use super::clock::DAY;
use super::{Clock, Events, Fold};

/// The number of slots into which the day and the calendar are divided, each with about equal numbers of events.
const SLOT_COUNT: usize = 8;
/// The maximum number of contacts that are examined.
const MAX_SAMPLE_SIZE: usize = 100_000;
/// A rhythm is reported if its association is at least this many times the calendar's...
const MIN_RATIO: f64 = 2.0;
/// ...and at least this strong, as a mean square contingency...
const MIN_ASSOCIATION: f64 = 0.02;
/// ...and above the calendar's by at least this many standard errors.
const MIN_Z_SCORE: f64 = 5.0;

impl Events {
    /// The fold whose slots say much more about which nodes are active than the calendar does, if there is one.
    ///
    /// A rhythm in volume alone does not count, since it changes no pattern. Bursts add to all associations alike.
    pub fn find_rhythm(&self) -> Option<Fold> {
        let per_second = self.clock.per_second().filter(|_| self.clock != Clock::TimeOfDay)?;
        let day_count = (self.times[self.times.len() - 1] - self.times[0]) / per_second / DAY;
        let (mut time_index, step) = (0, self.contacts.len().div_ceil(MAX_SAMPLE_SIZE));
        let describe_contact = |index: usize| {
            time_index += self.starts[time_index + 1..].iter().take_while(|&&start| start as usize <= index).count();
            // Hours count from a Monday's midnight. 1970 began on a Thursday.
            let hour = ((self.times[time_index] / per_second + 3.0 * DAY) / 3600.0).floor() as i64;
            (self.pairs[self.contacts[index].pair as usize].map(|node| node.0), hour)
        };
        let (ends, hours): (Vec<_>, Vec<_>) = (0..self.contacts.len()).step_by(step).map(describe_contact).unzip();

        let mut hour_counts = [0; 24];
        hours.iter().for_each(|hour| hour_counts[hour.rem_euclid(24) as usize] += 1);
        let hour_slots: [usize; 24] = std::array::from_fn(|hour| {
            (SLOT_COUNT * (hour_counts[..hour].iter().sum::<usize>() + hour_counts[hour] / 2) / ends.len())
                .min(SLOT_COUNT - 1)
        });
        let table = NodeTable::new(ends, self.names.len());
        let measure_rhythm = |fold: Fold| {
            let (cycle_hours, find_slot): (i64, &dyn Fn(usize) -> usize) = match fold {
                Fold::Day => (24, &|hour| hour_slots[hour]),
                Fold::Week => (168, &|hour| hour / 24),
            };
            // A rhythm needs more than one cycle. The calendar's slots are whole cycles, so it does not show in them.
            if day_count * 24.0 < 1.5 * cycle_hours as f64 {
                return None;
            }
            let mut calendar_slots = Vec::with_capacity(hours.len());
            for cycle in hours.chunk_by(|a, b| a.div_euclid(cycle_hours) == b.div_euclid(cycle_hours)) {
                let slot = SLOT_COUNT * (calendar_slots.len() + cycle.len() / 2) / hours.len();
                calendar_slots.extend(std::iter::repeat_n(slot, cycle.len()));
            }
            let calendar = table.compute_association(|index| calendar_slots[index])?;
            let rhythm = table.compute_association(|index| find_slot(hours[index].rem_euclid(cycle_hours) as usize))?;
            let is_clear = rhythm > (MIN_RATIO * calendar).max(MIN_ASSOCIATION)
                && rhythm - calendar > MIN_Z_SCORE * table.standard_error;
            is_clear.then_some((fold, rhythm))
        };
        [Fold::Day, Fold::Week]
            .into_iter()
            .filter_map(measure_rhythm)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(fold, _)| fold)
    }
}

/// The sampled events' ends, as rows of a contingency table. A node has one row as a source and one as a target.
struct NodeTable {
    rows: Vec<[u32; 2]>,
    row_count: usize,
    /// Of the difference between two associations, for independent events.
    standard_error: f64,
}

impl NodeTable {
    fn new(mut rows: Vec<[u32; 2]>, node_count: usize) -> Self {
        let (mut row_indices, mut row_count) = (vec![None; 2 * node_count], 0);
        for (end, node) in rows.iter_mut().flat_map(|ends| ends.iter_mut().enumerate()) {
            *node = *row_indices[2 * *node as usize + end].get_or_insert_with(|| {
                row_count += 1;
                row_count - 1
            });
        }
        let standard_error = (4.0 * SLOT_COUNT as f64 * f64::from(row_count)).sqrt() / (2 * rows.len()) as f64;
        Self { rows, row_count: row_count as usize, standard_error }
    }

    /// An unbiased estimate of χ²/n between the rows and the slots, which `find_slot` gives for an event's index.
    ///
    /// It is scaled to the degrees of freedom of [`SLOT_COUNT`] slots. There is none for one slot.
    fn compute_association(&self, find_slot: impl Fn(usize) -> usize) -> Option<f64> {
        let (mut counts, mut slot_totals) = (vec![[0u32; SLOT_COUNT]; self.row_count], [0.0; SLOT_COUNT]);
        for (index, rows) in self.rows.iter().enumerate() {
            let slot = find_slot(index);
            rows.iter().for_each(|&row| counts[row as usize][slot] += 1);
            slot_totals[slot] += 1.0;
        }
        let event_count = self.rows.len() as f64;
        let compute_excess = |row: &[u32; SLOT_COUNT]| {
            let total = f64::from(row.iter().sum::<u32>());
            let cells = row.iter().zip(slot_totals).filter(|(count, _)| **count > 1);
            let collisions: f64 =
                cells.map(|(&count, slot_total)| f64::from(count) * f64::from(count - 1) / slot_total).sum();
            if total > 1.0 { collisions * event_count / (total - 1.0) - total } else { 0.0 }
        };
        let degrees_of_freedom = slot_totals.iter().filter(|&&total| total > 0.0).count() - 1;
        let association = counts.iter().map(compute_excess).sum::<f64>() / (2.0 * event_count);
        (degrees_of_freedom > 0).then(|| association * (SLOT_COUNT - 1) as f64 / degrees_of_freedom as f64)
    }
}
