mod checking;
mod exporting;
mod overlap;
mod reopening;

use blocktide::events::{Events, Snapshots, Step};
use blocktide::roles::{self, RoleCount};
use blocktide::tricluster::{Model, Settings};

fn groups(events: &Events) -> Model {
    Model::fit(events.clone(), Settings::default()).unwrap()
}

fn roles(events: &Events, roles: usize, settings: roles::Settings) -> roles::Model {
    let settings = roles::Settings { roles: RoleCount::Exactly(roles), ..settings };
    roles::Fit::new(Snapshots::new(events, Step::Auto).unwrap(), settings).unwrap().finish()
}
