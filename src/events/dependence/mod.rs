//! The model of dependence between events: bursts, pair affinity, and node activity that varies in time.
//!
//! Each event gets an *effective count*, so that a pair's total says little more than that the pair is tied. Two
//! dispersions then give the effective count that carries the evidence of one independent Poisson event. Nothing here
//! depends on a fitted model, or on the unit of the counts or weights.

mod activity;
mod bursts;
mod dispersion;
mod pair_weights;

use activity::Activity;
pub(crate) use dispersion::Dispersion;
use pair_weights::compute_pair_weights;

use super::{Contact, Direction, Events};

/// The sum of the effective counts. They are integers, so that their sums do not depend on the order of addition.
const TOTAL_COUNT: f64 = (1 << 30) as f64;
/// The maximum number of time bins. A node's activity is taken to be constant within a bin.
pub(crate) const MAX_BINS: usize = 48;
/// The maximum size of a table of nodes × bins.
const MAX_ACTIVITY_CELLS: usize = 8_000_000;
/// The number of times that the pair weights are recomputed from the activity that they imply.
const ACTIVITY_ITERATIONS: usize = 2;

/// The events, reweighted for their dependence. Self-links say nothing about partners, and count for zero.
pub(crate) struct EffectiveCounts {
    /// The events' contacts, in the same order, with effective counts.
    pub contacts: Vec<Contact>,
    degrees: [Vec<u32>; 2],
    /// The time index at which each bin starts. Bins have about equal effective counts.
    pub bin_starts: Vec<u32>,
    pub dispersion: Dispersion,
}

impl EffectiveCounts {
    /// `reverse_pairs` is [`Events::find_reverse_pairs`].
    pub fn new(events: &Events, reverse_pairs: &[Option<u32>]) -> Self {
        let amounts = compute_pair_amounts(events);
        let compute_contacts = |activity: Option<&Activity>| {
            quantize(events, &amounts, &compute_pair_weights(events, reverse_pairs, &amounts, activity))
        };
        let mut contacts = compute_contacts(None);
        let max_bins = MAX_BINS.min(events.pairs().len().isqrt()).min(MAX_ACTIVITY_CELLS / events.names().len());
        let bin_starts = events.split_evenly(&contacts, max_bins.max(2));
        let activity_starts = if events.clock().is_periodic() { &bin_starts[..1] } else { &bin_starts };
        for _ in 0..if activity_starts.len() > 1 { ACTIVITY_ITERATIONS } else { 0 } {
            let activity = Activity::new(events, &contacts, activity_starts);
            drop(contacts);
            contacts = compute_contacts(Some(&activity));
        }
        let activity = Activity::new(events, &contacts, activity_starts);
        let dispersion = Dispersion::estimate(events, &contacts, reverse_pairs, &bin_starts, &activity);
        Self { degrees: activity.degrees, contacts, bin_starts, dispersion }
    }

    /// The effective count that each node sends, and that it receives.
    pub fn degrees(&self) -> [&[u32]; 2] {
        [&self.degrees[0], &self.degrees[1]]
    }
}

/// Each pair's total weight or count, as a share of the largest contact's. Self-links get zero.
struct PairAmounts {
    totals: Vec<f64>,
    /// The amount of the largest contact.
    unit: f64,
}

fn compute_pair_amounts(events: &Events) -> PairAmounts {
    let unit = (0..events.contacts().len()).map(|contact| events.get_amount(contact)).fold(0.0, f64::max);
    let mut totals = vec![0.0; events.pairs().len()];
    for (index, contact) in events.contacts().iter().enumerate() {
        totals[contact.pair as usize] += events.get_amount(index) / unit;
    }
    for (total, _) in totals.iter_mut().zip(events.pairs()).filter(|(_, [source, target])| source == target) {
        *total = 0.0;
    }
    PairAmounts { totals, unit }
}

/// Divides each pair's weight among its contacts, in integers. A pair's rounding errors carry over to its next contact.
fn quantize(events: &Events, amounts: &PairAmounts, pair_weights: &[f32]) -> Vec<Contact> {
    let scale = TOTAL_COUNT / pair_weights.iter().map(|&weight| f64::from(weight)).sum::<f64>();
    let compute_factor =
        |(&weight, &total): (&f32, &f64)| if weight > 0.0 { f64::from(weight) * scale / total } else { 0.0 };
    // The initial remainder is irrational, so that no sum of equal shares lands on a rounding boundary.
    let mut states: Vec<[f64; 2]> = pair_weights
        .iter()
        .zip(&amounts.totals)
        .map(|pair| [compute_factor(pair), std::f64::consts::LOG10_E])
        .collect();
    let round_contact = |(index, &Contact { pair, .. }): (usize, &Contact)| {
        let [factor, remainder] = &mut states[pair as usize];
        *remainder += *factor * (events.get_amount(index) / amounts.unit);
        let count = *remainder as u32;
        *remainder -= f64::from(count);
        Contact { pair, count }
    };
    events.contacts().iter().enumerate().map(round_contact).collect()
}

/// Whether an event's two ends have separate roles, so that a node has one activity as a source and one as a target.
fn has_roles(events: &Events) -> bool {
    events.direction() != Direction::Undirected
}

impl Events {
    /// The time indices that start at most `part_count` consecutive parts, with about equal totals of `contacts`.
    pub(crate) fn split_evenly(&self, contacts: &[Contact], part_count: usize) -> Vec<u32> {
        let total: u64 = contacts.iter().map(|contact| u64::from(contact.count)).sum();
        let (mut starts, mut sum, mut last_part) = (vec![0], 0, 0);
        let part_size = total.div_ceil(part_count as u64).max(1);
        for time in 0..self.times().len() {
            let count: u64 = contacts[self.get_contact_range(time..time + 1)].iter().map(|c| u64::from(c.count)).sum();
            // A time belongs to the part that holds its midpoint.
            let midpoint = sum + count / 2;
            if count > 0 && midpoint >= (last_part + 1) * part_size {
                starts.extend((sum > 0).then_some(time as u32));
                last_part = midpoint / part_size;
            }
            sum += count;
        }
        starts
    }

    /// The range of contacts in each of the parts that begin at the time indices `starts`.
    pub(crate) fn list_contact_ranges(&self, starts: &[u32]) -> Vec<std::ops::Range<usize>> {
        let ends = starts[1..].iter().map(|&end| end as usize).chain([self.times().len()]);
        starts.iter().zip(ends).map(|(&start, end)| self.get_contact_range(start as usize..end)).collect()
    }
}
