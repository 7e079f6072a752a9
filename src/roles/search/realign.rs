//! Finds snapshots, or whole runs of them, whose roles would fit the others' better in another order.
//!
//! The links between each two roles are tallied once, so an order costs K² to judge and not a pass over the data. The
//! Viterbi algorithm then finds the orders that best explain the counts by one set of rates, with sizes that drift.

use nalgebra::{DMatrix, DVector};

use super::align::{beyond_chance, correlations, permuted};
use crate::roles::Network;
use crate::roles::engine::likelihood::{Counts, Point};
use crate::roles::engine::state::State;
use crate::roles::engine::{single, sparse};

/// How many partial orders the search for one snapshot's keeps.
const BEAM: usize = 32;
/// The most orders that a path chooses among.
const MOST_ORDERS: usize = 12;
/// The log-likelihood of an actor's keeping a role, over the squared correlation. It would be ½ for independent fits.
const KEPT: f64 = 0.1;

type Order = Vec<usize>;

struct Tallies {
    counts: Vec<Counts>,
    /// The root of each role's share, whose noise is the same at any size.
    sizes: Vec<DVector<f64>>,
    /// The variance of a size's step.
    drift: f64,
    /// For each snapshot after the first, the log-likelihood that the actors give to each role's becoming each.
    kept: Vec<DMatrix<f64>>,
}

/// For each snapshot of a separate fit, the order of its roles. Nothing if they are best as they are.
pub fn orders(network: &Network, apart: &State) -> Option<Vec<Order>> {
    let tallies = Tallies::new(network, apart);
    let (times, same) = (network.length(), Order::from_iter(0..apart.parts.roles));
    let settle = |first: Counts| {
        let mut path = tallies.best_path(&first, None);
        for _ in 0..2 {
            path = tallies.best_path(&tallies.pooled(&path), Some(&path));
        }
        path
    };
    // Counts pooled over swapped snapshots are symmetric enough to keep them so. Parts of the series also go first.
    let present = vec![same; times];
    let part = |counts: &[Counts]| sum(counts.iter().cloned());
    let firsts = tallies.counts.chunks(times.div_ceil(4)).map(part).chain([tallies.pooled(&present)]);
    let scored = firsts.map(settle).map(|path| (tallies.score(&path), path));
    let (_, path) = scored.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 > tallies.score(&present) + 1.0)?;
    // The commonest order is made the identity, so that most snapshots stay as they are.
    let commonest = path.iter().max_by_key(|order| path.iter().filter(|other| other == order).count())?;
    let place = |role| commonest.iter().position(|&other| other == role).unwrap_or(role);
    Some(path.iter().map(|order| (0..order.len()).map(|role| order[place(role)]).collect()).collect())
}

impl Tallies {
    fn new(network: &Network, apart: &State) -> Self {
        let membership = &apart.logits.softmax();
        let expected = |t| {
            let compatibility = apart.compatibility.at(network, t);
            let point = Point { network, t, membership, compatibility, activity: &apart.activity };
            let chances = sparse::chances(&point);
            let links = point.compatibility.component_mul(&chances);
            Counts { links: &links * (network.link_counts()[t] as f64 / links.sum().max(1e-9)), chances }
        };
        let counts = (0..network.length()).map(expected).collect();
        let size = |t| single::memberships(network, t, membership).column_mean().map(f64::sqrt);
        let sizes: Vec<_> = (0..network.length()).map(size).collect();
        let steps: f64 = sizes.windows(2).map(|pair| (&pair[1] - &pair[0]).norm_squared()).sum();
        let drift = steps / ((sizes.len() - 1) * (membership.width - 1)) as f64 + 0.25 / network.actors as f64;
        let kept = |t: usize| {
            let correlations = correlations(network, membership.snapshot(t - 1), membership.snapshot(t));
            beyond_chance(network, &correlations).map(|value| KEPT * network.actors as f64 * value * value)
        };
        Self { counts, sizes, drift, kept: (1..network.length()).map(kept).collect() }
    }

    fn pooled(&self, path: &[Order]) -> Counts {
        sum(self.counts.iter().zip(path).map(|(counts, order)| reordered(counts, order)))
    }

    /// The log-likelihood of a step from one order to the next snapshot's.
    fn step(&self, t: usize, before: &[usize], after: &[usize]) -> f64 {
        let becomes = |(&a, &b): (&usize, &usize)| {
            self.kept[t - 1][(a, b)] - 0.5 * (self.sizes[t][b] - self.sizes[t - 1][a]).powi(2) / self.drift
        };
        before.iter().zip(after).map(becomes).sum()
    }

    fn score(&self, path: &[Order]) -> f64 {
        let rates = Rates::new(&self.pooled(path));
        let steps = (1..path.len()).map(|t| self.step(t, &path[t - 1], &path[t]));
        self.counts.iter().zip(path).map(|(counts, order)| rates.fit(counts, order)).chain(steps).sum()
    }

    /// The present order, and those that some snapshot would gain most by.
    fn favourites(&self, rates: &[Rates]) -> Vec<Order> {
        let same = Order::from_iter(0..self.sizes[0].len());
        let favourite = |(rates, counts): (&Rates, &Counts)| {
            let order = rates.best_order(counts);
            (rates.fit(counts, &order) - rates.fit(counts, &same), order)
        };
        let mut favourites: Vec<_> = rates.iter().zip(&self.counts).map(favourite).collect();
        favourites.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut orders = vec![same];
        for (_, order) in favourites {
            if orders.len() < MOST_ORDERS && !orders.contains(&order) {
                orders.push(order);
            }
        }
        orders
    }

    /// If `pooled` is from a path, each snapshot is judged by the others' counts alone.
    fn best_path(&self, pooled: &Counts, from: Option<&[Order]>) -> Vec<Order> {
        let rates_for = |(t, counts): (usize, &Counts)| match from.map(|path| reordered(counts, &path[t])) {
            Some(own) => {
                Rates::new(&Counts { links: &pooled.links - own.links, chances: &pooled.chances - own.chances })
            }
            None => Rates::new(pooled),
        };
        let rates: Vec<_> = self.counts.iter().enumerate().map(rates_for).collect();
        let orders = self.favourites(&rates);
        let (mut totals, mut back) = (vec![0.0; orders.len()], Vec::new());
        for (t, (rates, counts)) in rates.iter().zip(&self.counts).enumerate() {
            let arrive = |order: &Order| {
                let step = |from: usize| if t == 0 { 0.0 } else { self.step(t, &orders[from], order) };
                let (from, total) = highest((0..orders.len()).map(|from| totals[from] + step(from)));
                (from, total + rates.fit(counts, order))
            };
            let sources: Vec<usize>;
            (sources, totals) = orders.iter().map(arrive).unzip();
            back.push(sources);
        }
        let mut at = highest(totals.into_iter()).0;
        let mut path = vec![Order::new(); back.len()];
        for (order, sources) in path.iter_mut().zip(&back).rev() {
            (*order, at) = (orders[at].clone(), sources[at]);
        }
        path
    }
}

/// How often links fall between each two roles.
struct Rates {
    each: DMatrix<f64>,
    logs: DMatrix<f64>,
    overall: f64,
}

impl Rates {
    /// With the weight of one link, two roles are taken to be like the whole network.
    fn new(Counts { links, chances }: &Counts) -> Self {
        let overall = (links.sum() + 1.0) / (chances.sum() + 1.0);
        let each = links.add_scalar(1.0).component_div(&chances.add_scalar(1.0 / overall));
        Self { logs: each.map(libm::log), each, overall }
    }

    /// The log-likelihood of where a snapshot's links fall, given how many there are.
    fn fit(&self, counts: &Counts, order: &[usize]) -> f64 {
        let (mut log, mut links, mut expected) = (0.0, 0.0, f64::MIN_POSITIVE);
        for (l, &to) in order.iter().enumerate() {
            for (k, &from) in order.iter().enumerate() {
                log += counts.links[(from, to)] * self.logs[(k, l)];
                links += counts.links[(from, to)];
                expected += counts.chances[(from, to)] * self.each[(k, l)];
            }
        }
        log - links * libm::log(expected)
    }

    /// A beam search that places one role after another, by the Poisson deviance of the cells among those placed.
    fn best_order(&self, counts: &Counts) -> Order {
        let (own, roles) = (Self::new(counts), self.each.nrows());
        let scale = own.overall / self.overall;
        let shift = libm::log(scale);
        let deviance = |cell, from| {
            counts.links[from] * (own.logs[from] - self.logs[cell] - shift)
                + counts.chances[from] * (self.each[cell] * scale - own.each[from])
        };
        let sequence = self.sequence();
        let mut beam: Vec<(f64, Order)> = vec![(0.0, Vec::new())];
        for &k in &sequence {
            let mut next = Vec::new();
            for (at, (cost, placed)) in beam.iter().enumerate() {
                for role in (0..roles).filter(|role| !placed.contains(role)) {
                    let with = |(&l, &other)| deviance((k, l), (role, other)) + deviance((l, k), (other, role));
                    let added: f64 = sequence.iter().zip(placed).map(with).sum();
                    next.push((cost + deviance((k, k), (role, role)) + added, at, role));
                }
            }
            next.sort_by(|a, b| a.0.total_cmp(&b.0));
            beam =
                next.iter().take(BEAM).map(|&(cost, at, role)| (cost, [&beam[at].1[..], &[role]].concat())).collect();
        }
        let mut order = vec![0; roles];
        sequence.iter().zip(&beam[0].1).for_each(|(&k, &role)| order[k] = role);
        order
    }

    /// The roles, each as strongly tied to the earlier ones as can be, so that a wrong placement shows at once.
    fn sequence(&self) -> Order {
        let mut sequence = Order::from_iter(0..self.each.nrows());
        for next in 0..sequence.len() {
            let among = if next == 0 { &sequence[..] } else { &sequence[..next] };
            let tie = |&k: &usize| {
                among.iter().filter(|&&l| l != k).map(|&l| self.each[(k, l)].max(self.each[(l, k)])).fold(0.0, f64::max)
            };
            let strongest = next + highest(sequence[next..].iter().map(tie)).0;
            sequence.swap(next, strongest);
        }
        sequence
    }
}

fn reordered(counts: &Counts, order: &[usize]) -> Counts {
    Counts { links: permuted(&counts.links, order), chances: permuted(&counts.chances, order) }
}

fn sum(counts: impl Iterator<Item = Counts>) -> Counts {
    let add = |a: Counts, b: Counts| Counts { links: a.links + b.links, chances: a.chances + b.chances };
    counts.reduce(add).expect("there is a snapshot")
}

/// The position of the highest, and its value.
fn highest(values: impl Iterator<Item = f64>) -> (usize, f64) {
    values.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}
