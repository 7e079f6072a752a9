mod defaults;
mod exploring;
mod extremes;
mod findings;
mod graphs;
mod recovery;
mod robust;

use blocktide::events::{Clock, Direction, Events, EventsBuilder, Snapshots};
use blocktide::roles::{Fit, Kind, Model, RoleCount, Settings};
use blocktide::simulate::Drifting;

fn settings(model: Kind, roles: usize) -> Settings {
    Settings { model, roles: RoleCount::Exactly(roles), ..Settings::default() }
}

fn fit(events: &Events, settings: Settings) -> Model {
    Fit::new(Snapshots::new(events, settings.step).unwrap(), settings).unwrap().finish()
}

fn events(rows: impl IntoIterator<Item = (u32, u32, f64)>, direction: Direction, clock: Clock) -> Events {
    let mut builder = EventsBuilder::new(direction);
    for (source, target, time) in rows {
        builder.add(format!("{source:03}"), format!("{target:03}"), time, 1).unwrap();
    }
    builder.finish(clock).unwrap()
}

fn lasting() -> Drifting {
    Drifting { steps: 10, persistence: 0.9, ..Drifting::default() }
}
