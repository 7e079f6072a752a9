mod criterion;
mod dependence;
mod exploring;
mod marking;
mod recovery;

use std::sync::Arc;

use blocktide::events::{Clock, Direction, Events, EventsBuilder};
use blocktide::tricluster::{CriterionChoice, Model, Problem, Search, Settings};

fn build_events(rows: impl IntoIterator<Item = (u32, u32, u32, u64)>, direction: Direction, clock: Clock) -> Events {
    let mut builder = EventsBuilder::new(direction);
    for (source, target, time, count) in rows {
        builder.add(source.to_string(), target.to_string(), time.into(), count).unwrap();
    }
    builder.finish(clock).unwrap()
}

fn create_problem(events: Events) -> Arc<Problem> {
    Arc::new(Problem::new(Arc::new(events)).unwrap())
}

fn fit_modl(problem: &Arc<Problem>) -> Model {
    let settings = Settings { criterion: CriterionChoice::Modl, ..Settings::default() };
    Model::new(problem, &Search::new(problem.clone(), settings, 0).finish().grid)
}

/// Clusters in an order that does not depend on who found them.
fn sort_clusters<T: Ord>(mut clusters: Vec<Vec<T>>) -> Vec<Vec<T>> {
    clusters.iter_mut().for_each(|cluster| cluster.sort());
    clusters.sort();
    clusters
}
