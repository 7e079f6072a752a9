mod accounting;
mod columns;
mod forms;
mod limits;
mod networks;
mod rhythm;
mod times;
mod weights;

use blocktide::Result;
use blocktide::events::{ReadOptions, Reading, read};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn read_with(text: impl AsRef<[u8]>, options: ReadOptions) -> Result<Reading> {
    read(&[("table.csv", text.as_ref())], &[], &options)
}

fn reading(text: impl AsRef<[u8]>) -> Reading {
    read_with(text, ReadOptions::default()).unwrap()
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    read_with(text, ReadOptions::default()).err().expect("it is refused").to_string()
}

/// Each event as "source>target@time", with "×count" if it has one, in the events' order.
fn listed(reading: &Reading) -> Vec<String> {
    let events = &reading.events;
    let at = |(moment, &time): (usize, &f64)| {
        events.during(moment..moment + 1).iter().map(move |contact| {
            let [source, target] = events.pairs()[contact.pair as usize].map(|node| &events.names()[node.index()]);
            let count = if contact.count > 1 { format!("×{}", contact.count) } else { String::new() };
            format!("{source}>{target}@{}{count}", events.clock().show(time))
        })
    };
    events.times().iter().enumerate().flat_map(at).collect()
}
