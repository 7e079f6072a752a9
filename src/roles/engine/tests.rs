//! The vector kernels and the solver, held against plain sums, finite differences and dense algebra.

use nalgebra::{DMatrix, DVector};
use rand::RngExt;

use super::actor_tensor::{ActorTensor, triangle};
use super::normal::helmert;
use super::scoring::score;
use super::state::{Prior, State, Workspace};
use crate::events::{Clock, Direction, EventsBuilder, Snapshots, Step};
use crate::math::random::{normal, stream};
use crate::roles::{Kind, Link, ModelSpec, Network};

/// A random state on a small random network, which has a gap in time.
pub(super) fn random_state(direction: Direction, link: Link, roles: usize) -> (Network, State) {
    let (mut builder, mut random) = (EventsBuilder::new(direction), stream(7, roles as u32));
    for time in [1.0, 2.0, 4.0].repeat(25) {
        builder
            .add(format!("{}", random.random_range(0..11)), format!("{}", random.random_range(0..11)), time, 1)
            .unwrap();
    }
    let network = Network::new(Snapshots::new(&builder.finish(Clock::Number).unwrap(), Step::Auto).unwrap());
    let mut logits = ActorTensor::zeros(&network, roles);
    for (t, actor) in (0..3).flat_map(|t| (0..network.actors).map(move |actor| (t, actor))) {
        logits.actor_mut(t, actor).for_each(|logit| *logit = normal(&mut random) as f32);
    }
    let state = State::new(&network, ModelSpec { roles, kind: Kind::Persistent, link, evolving: false }, logits, 0.7);
    (network, state)
}

pub(super) fn column(field: &ActorTensor, t: usize, actor: usize) -> DVector<f64> {
    DVector::from_iterator(field.width, field.actor(t, actor).map(f64::from))
}

/// The log-likelihood of a snapshot by its definition, pair by pair.
pub(super) fn plain_log_likelihood(network: &Network, state: &State, t: usize, shares: &[DVector<f64>]) -> f64 {
    let (matrix, mut sum) = (state.compatibility.at(network, t), 0.0);
    for (i, j) in (0..network.actors).flat_map(|i| (0..network.actors).map(move |j| (i, j))) {
        if network.can_link(i, j) && (network.sides.len() == 2 || i < j) {
            let activity = f64::from(state.activity[0][i] * state.activity[network.opposite(0)][j]);
            let value = activity * shares[i].dot(&(&matrix * &shares[j]));
            let chance = if state.parts.link == Link::Probability { value } else { -libm::expm1(-value) };
            sum += libm::log(if network.partners(0, t, i).contains(&(j as u32)) { chance } else { 1.0 - chance });
        }
    }
    sum
}

fn every_kind() -> impl Iterator<Item = (Network, State, Workspace)> {
    let directions = [Direction::Directed, Direction::Undirected, Direction::TwoMode];
    let links =
        directions.into_iter().flat_map(|way| [Link::Probability, Link::Rate, Link::Hubs].map(|link| (way, link)));
    links.flat_map(|(way, link)| [2, 5, 11, 13].map(|roles| random_state(way, link, roles))).map(|(network, state)| {
        let mut workspace = Workspace::new(&network, state.parts.roles);
        state.evaluate(&network, &mut workspace);
        (network, state, workspace)
    })
}

#[test]
fn likelihoods_agree_with_the_definition_and_gradients_with_finite_differences() {
    for (network, state, Workspace { membership, likelihood }) in every_kind() {
        let shares: Vec<_> = (0..network.actors).map(|actor| column(&membership, 2, actor)).collect();
        let expected = plain_log_likelihood(&network, &state, 2, &shares);
        assert!((likelihood.log[2] - expected).abs() < 1e-3, "{:?}", state.parts);
        for (actor, role) in (0..network.actors).map(|actor| (actor, actor % state.parts.roles)) {
            let nudged = |by: f64| {
                let mut shares = shares.clone();
                shares[actor][role] += by;
                plain_log_likelihood(&network, &state, 2, &shares)
            };
            let slope = (nudged(1e-5) - nudged(-1e-5)) / 2e-5;
            assert!(
                (column(&likelihood.gradient, 2, actor)[role] - slope).abs() < 1e-3 * (1.0 + slope.abs()),
                "{:?}",
                state.parts
            );
        }
    }
}

#[test]
fn expected_counts_give_the_gradient_in_the_compatibility() {
    for (network, state, Workspace { membership, likelihood }) in every_kind() {
        let shares: Vec<_> = (0..network.actors).map(|actor| column(&membership, 0, actor)).collect();
        let nudged = |by: f64| {
            let mut state = state.clone();
            state.compatibility.by_snapshot[0][(1, 1)] += by;
            plain_log_likelihood(&network, &state, 0, &shares)
        };
        let (counts, value) = (&likelihood.counts[0], state.compatibility.by_snapshot[0][(1, 1)]);
        let variance = if state.parts.link == Link::Probability { value * (1.0 - value) } else { value };
        let found = (counts.links[(1, 1)] - counts.chances[(1, 1)] * value) / variance;
        assert!((found - (nudged(1e-7) - nudged(-1e-7)) / 2e-7).abs() < 1e-2, "{:?}", state.parts);
    }
}

#[test]
fn the_block_tridiagonal_step_agrees_with_a_dense_solve() {
    for (network, state, Workspace { membership, likelihood }) in every_kind() {
        let (roles, size, basis) = (state.parts.roles, state.parts.roles - 1, helmert(state.parts.roles));
        let Prior::Normal(prior) = &state.prior else { unreachable!() };
        let (mut moved, mut variances) = (state.logits.clone(), membership.clone());
        let scored =
            score(&network, &state.frames(&network), &likelihood, &membership, &mut moved, Some(&mut variances));

        let times = [1.0f64, 2.0, 4.0];
        let correlation = DMatrix::from_fn(3, 3, |s, t| libm::pow(0.7, (times[s] - times[t]).abs()));
        let covariance = correlation.kronecker(&prior.covariances[0]);
        let mut log_volume = 0.0;
        for actor in 0..network.actors {
            let mut precision = covariance.clone().try_inverse().unwrap();
            let x = DVector::from_fn(3 * size, |at, _| {
                basis.column(at % size).dot(&column(&state.logits, at / size, actor))
            });
            let mut pull = -&precision * &x;
            log_volume += 0.5 * x.dot(&pull) - 0.5 * libm::log(covariance.determinant());
            for t in 0..3 {
                let (shares, mut fisher) = (column(&membership, t, actor), DMatrix::zeros(roles, roles));
                for ((k, l), value) in triangle(roles).zip(likelihood.fisher.actor(t, actor)) {
                    (fisher[(k, l)], fisher[(l, k)]) = (value.into(), value.into());
                }
                let jacobian = (DMatrix::from_diagonal(&shares) - &shares * shares.transpose()) * &basis;
                let mut block = precision.view_mut((t * size, t * size), (size, size));
                block += jacobian.transpose() * fisher * &jacobian;
                pull.rows_mut(t * size, size).axpy(1.0, &jacobian.tr_mul(&column(&likelihood.gradient, t, actor)), 1.0);
            }
            log_volume -= 0.5 * libm::log(precision.determinant());
            let posterior = precision.try_inverse().unwrap();
            for t in 0..3 {
                let (expected, taken) = (
                    &basis * (&posterior * &pull).rows(t * size, size),
                    column(&moved, t, actor) - column(&state.logits, t, actor),
                );
                assert!((expected.normalize() - taken.normalize()).norm() < 1e-3, "{:?}", state.parts);
                let slope = basis.row(0).transpose() - basis.tr_mul(&column(&membership, t, actor));
                let variance = slope.dot(&(posterior.view((t * size, t * size), (size, size)) * &slope));
                assert!((column(&variances, t, actor)[0] - variance).abs() < 1e-3 * variance);
            }
        }
        assert!((scored.log_volume.iter().sum::<f64>() - log_volume).abs() < 1e-2, "{:?}", state.parts);
    }
}

#[test]
fn annealing_agrees_with_exact_integration_on_a_tiny_network() {
    let mut builder = EventsBuilder::new(Direction::Directed);
    for (source, target, time) in [("a", "b", 1.0), ("b", "a", 1.0), ("a", "b", 2.0)] {
        builder.add(source, target, time, 1).unwrap();
    }
    let network = Network::new(Snapshots::new(&builder.finish(Clock::Number).unwrap(), Step::Auto).unwrap());
    for kind in [Kind::Persistent, Kind::Mmsb] {
        let parts = ModelSpec { roles: 2, kind, link: Link::Probability, evolving: false };
        let mut state = State::new(&network, parts, ActorTensor::zeros(&network, 2), 0.7);
        state.compatibility.by_snapshot.fill(DMatrix::from_row_slice(2, 2, &[0.9, 0.6, 0.02, 0.1]));

        // Two actors in two snapshots make four dimensions. Each has the variance 4, or is Dirichlet(½, ½).
        let step = if kind == Kind::Mmsb { 0.7 } else { 0.4 };
        let grid: Vec<f64> = (-24..=24).map(|at| f64::from(at) * step).collect();
        let share = |x: f64| 1.0 / (1.0 + libm::exp(-x * std::f64::consts::SQRT_2));
        let prior = |x: f64, y: f64| match kind {
            Kind::Mmsb => {
                [x, y].map(|x| (2.0 * share(x) * (1.0 - share(x))).sqrt() / std::f64::consts::PI).iter().product()
            }
            _ => {
                libm::exp(-(x * x - 1.4 * x * y + y * y) / (8.0 * 0.51))
                    / (std::f64::consts::TAU * 4.0 * 0.51f64.sqrt())
            }
        };
        let likelihoods = [0, 1].map(|t| {
            let shares =
                |a: usize, b: usize| [grid[a], grid[b]].map(|x| DVector::from_vec(vec![share(x), 1.0 - share(x)]));
            DMatrix::from_fn(49, 49, |a, b| libm::exp(plain_log_likelihood(&network, &state, t, &shares(a, b))))
        });
        let path = DMatrix::from_fn(49, 49, |first, second| prior(grid[first], grid[second]) * step * step);
        let exact = libm::log(likelihoods[0].dot(&(&path * &likelihoods[1] * path.transpose())));

        let mut annealing = crate::roles::model::annealing::Annealing::new(&network, state, 1, crate::Effort::Thorough);
        while annealing.step(&network) {}
        let found = annealing.result();
        assert!(
            (found.estimate - exact).abs() < 3.0 * found.error && found.error < 0.05,
            "{kind:?}: {found:?} for {exact}"
        );
    }
}
