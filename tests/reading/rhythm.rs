//! A daily or weekly rhythm in who is active.

use blocktide::events::{Clock, Direction, EventsBuilder, Fold};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// Four weeks of events, in which `prefers_even` says for an hour from the start whether even nodes send most.
fn find_rhythm(prefers_even: impl Fn(u32) -> Option<bool>) -> Option<Fold> {
    let (random, mut builder) = (&mut Pcg32::seed_from_u64(1), EventsBuilder::new(Direction::Directed));
    for _ in 0..5000 {
        // Volume has a daily rhythm in every case, and each event is repeated.
        let hour = 24 * random.random_range(0..28) + random.random_range(0..12) + random.random_range(0..13);
        let is_even = random.random_bool(prefers_even(hour).map_or(0.5, |is_even| if is_even { 0.8 } else { 0.2 }));
        let [source, target] = [2 * random.random_range(0..25) + u32::from(!is_even), random.random_range(0..50)];
        for second in 0..3 {
            builder.add(source.to_string(), target.to_string(), f64::from(3600 * hour + second), 1).unwrap();
        }
    }
    builder.finish(Clock::Calendar).unwrap().find_rhythm()
}

#[test]
fn a_fold_is_offered_only_for_a_rhythm_in_who_is_active() {
    assert_eq!(find_rhythm(|hour| Some(hour % 24 < 12)), Some(Fold::Day));
    assert_eq!(find_rhythm(|hour| Some(hour / 24 % 7 < 3)), Some(Fold::Week));
    assert_eq!(find_rhythm(|hour| Some(hour < 14 * 24)), None);
    assert_eq!(find_rhythm(|_| None), None);
}
