//! A fit at a glance: how its roles go together and change, and who stands out.

use serde::Serialize;

use crate::roles::{Change, Model, Space, active_roles, main_roles, rows};

/// Flows are followed through at most this many snapshots, evenly spread.
const MOST_STAGES: usize = 12;
/// An actor mixes roles if two draws from its mix differ at least this often.
const MIXED: f64 = 0.04;
/// The least share of a mix whose move between active roles counts. It is low, since an inactive role takes the rest.
const SWITCHED: f32 = 0.05;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Survey {
    /// For each snapshot, each role's share of the memberships of the actors who are present.
    pub shares: Vec<Vec<f64>>,
    /// For each snapshot after the first, the share of all memberships that changed role.
    pub turnover: Vec<f64>,
    /// Snapshots with enough links, and the flows from each of them to the next.
    pub stages: Vec<usize>,
    pub flows: Vec<Vec<Vec<f64>>>,
    pub correlations: Vec<Vec<f64>>,
    pub space: Space,
    /// Of every actor that has one, the clearest first.
    pub changes: Vec<Change>,
    /// The same between active roles alone, if there is an inactive one: not just falling silent, or starting to link.
    pub switches: Vec<Change>,
    /// All actors, by their main role and then by their share of it. Inactive roles come last.
    pub by_role: Vec<usize>,
    /// The active role whose share differs most between the first stage and the last.
    pub trend: Option<usize>,
    /// The two roles, of those that anybody holds, with the highest compatibility.
    pub strongest: Option<[usize; 2]>,
    /// Of the busier half of the actors, the one who mixes active roles most. The others look mixed for lack of links.
    pub mixer: Option<usize>,
}

impl Survey {
    pub fn new(model: &Model) -> Self {
        let (mixes, described, degrees) = (model.mixes(), model.describe(), model.network.degrees());
        let (shares, means, correlations) =
            (mixes.compute_present_means(model.presence()), mixes.by_actor(), mixes.correlations());
        let active = active_roles(&described);
        let (informative, main) = (model.network.list_informative_snapshots(), main_roles(&means, &active));
        let (first, last) = (informative[0], informative[informative.len() - 1]);
        let held: Vec<usize> = (0..mixes.roles).filter(|&role| !described[role].empty).collect();

        let steps = informative.len().min(MOST_STAGES) - 1;
        let stages: Vec<usize> =
            (0..=steps).map(|step| informative[step * (informative.len() - 1) / steps.max(1)]).collect();
        let mut by_role: Vec<usize> = (0..mixes.actors).collect();
        let share = |actor: usize| means[(main[actor].into(), actor)];
        let rank = |actor: usize| (described[usize::from(main[actor])].inactive, main[actor]);
        by_role.sort_by(|&a, &b| rank(a).cmp(&rank(b)).then(share(b).total_cmp(&share(a))));

        let compatibility = model.mean_compatibility();
        let pairs = held.iter().flat_map(|&from| held.iter().map(move |&to| [from, to]));
        let (mixing, median) = (mixes.mixing(&active), *degrees.clone().select_nth_unstable(mixes.actors / 2).1);
        let mixed = (0..mixes.actors).filter(|&actor| degrees[actor] >= median && mixing[actor] >= MIXED);
        Self {
            turnover: mixes.turnover(&informative),
            flows: stages.windows(2).map(|pair| rows(&mixes.flows(pair[0], pair[1]))).collect(),
            space: Space::new(&active, &correlations),
            changes: model.changes(usize::MAX),
            switches: if active.len() < held.len() { model.changes_among(&active, SWITCHED) } else { Vec::new() },
            trend: highest(active.iter().copied(), |role| (shares[(last, role)] - shares[(first, role)]).abs())
                .filter(|_| last > first && mixes.roles > 1),
            strongest: highest(pairs, |pair| compatibility[(pair[0], pair[1])]).filter(|_| mixes.roles > 1),
            mixer: highest(mixed, |actor| mixing[actor]),
            shares: rows(&shares),
            correlations: rows(&correlations),
            stages,
            by_role,
        }
    }
}

fn highest<T: Copy>(items: impl Iterator<Item = T>, key: impl Fn(T) -> f64) -> Option<T> {
    items.max_by(|&a, &b| key(a).total_cmp(&key(b)))
}
