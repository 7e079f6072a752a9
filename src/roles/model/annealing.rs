//! The log-likelihood, with the memberships integrated out by annealed importance sampling.
//!
//! Plain importance sampling from the Laplace approximation q is degenerate beyond a few dozen actors. So each run
//! walks from q to the posterior through q · (p/q)^β, with a Hamiltonian move at each β. It works in coordinates ε in
//! which q is a standard normal. The other parameters stay at their fitted values.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::Effort;
use crate::math::lanes::{self, LANES, Lanes, dot, splat};
use crate::math::random::{self, Random, normal};
use crate::roles::Network;
use crate::roles::engine::actor_tensor::{ActorTensor, present};
use crate::roles::engine::scoring::Solver;
use crate::roles::engine::state::{State, Workspace};
use crate::roles::engine::whitening::WhiteningTransform;

const RUNS: usize = 16;
const LEAPS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct LogLikelihood {
    pub estimate: f64,
    /// The jackknife's standard error, plus how far the estimate would fall short if the runs' log weights were normal.
    /// The second part is what the usual standard error hides when one run outweighs the rest.
    pub error: f64,
    pub runs: usize,
    /// How many equal runs the weighted ones are worth.
    pub effective_runs: f64,
    /// The standard deviation of the runs' own estimates.
    pub spread: f64,
}

impl LogLikelihood {
    /// With one role there is nothing to integrate.
    pub(in crate::roles) fn exact(estimate: f64) -> Self {
        Self::new(&[estimate; RUNS])
    }

    fn new(logs: &[f64]) -> Self {
        let (runs, mean) = (logs.len() as f64, |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64);
        let variance =
            |values: &[f64]| values.iter().map(|value| (value - mean(values)).powi(2)).sum::<f64>() / (runs - 1.0);
        let log_mean = |logs: &[f64]| {
            let largest = logs.iter().copied().fold(f64::MIN, f64::max);
            largest + libm::log(mean(&logs.iter().map(|log| libm::exp(log - largest)).collect::<Vec<_>>()))
        };
        let estimate = log_mean(logs);
        let leaving_out: Vec<f64> =
            (0..logs.len()).map(|run| log_mean(&[&logs[..run], &logs[run + 1..]].concat())).collect();
        let jackknife = (runs - 1.0) * (variance(&leaving_out) / runs).sqrt();
        let shortfall = (mean(logs) + variance(logs) / 2.0 - estimate).max(0.0);
        let effective_runs = runs * runs / logs.iter().map(|log| libm::exp(2.0 * (log - estimate))).sum::<f64>();
        Self { estimate, error: jackknife + shortfall, runs: logs.len(), effective_runs, spread: variance(logs).sqrt() }
    }
}

/// ε, with ln(p/q) there and its gradient.
#[derive(Clone)]
struct Point {
    noise: ActorTensor,
    log_ratio: f64,
    gradient: ActorTensor,
}

/// The map from ε to the memberships, and the density ratio through it.
struct Target {
    state: State,
    frames: Vec<WhiteningTransform>,
    workspace: Workspace,
    /// The mode, in whitened coordinates.
    mode: ActorTensor,
    /// For each snapshot: S, its covariance given the next one's position, and S's Cholesky factor.
    covariances: ActorTensor,
    roots: ActorTensor,
    log_jacobian: f64,
}

impl Target {
    fn new(network: &Network, state: State) -> Self {
        let (size, frames) = (state.parts.roles - 1, state.frames(network));
        let mut workspace = Workspace::new(network, size + 1);
        state.evaluate(network, &mut workspace);
        let [mut mode, mut covariances, mut roots] =
            [size, size * size, size * size].map(|width| ActorTensor::zeros(network, width));
        let (mut solver, mut log_jacobian) = (Solver::new(&frames, size + 1), 0.0);
        for block in 0..network.blocks {
            solver.locate(&state.logits, block);
            for t in 0..frames.len() {
                solver.project(t, block, workspace.membership.block(t, block), &workspace.likelihood);
                solver.forward(t);
                mode.block_mut(t, block).copy_from_slice(&solver.position[t * size..][..size]);
                covariances.block_mut(t, block).copy_from_slice(solver.inverse(t));
                let root = roots.block_mut(t, block);
                for (a, b) in crate::roles::engine::actor_tensor::triangle(size) {
                    let rest = solver.inverse(t)[a * size + b] - dot(&root[a * size..][..b], &root[b * size..]);
                    root[a * size + b] =
                        if a == b { rest.fast_max(splat(1e-9)).sqrt() } else { rest / root[b * size + b] };
                }
                log_jacobian +=
                    (0..size).map(|a| lanes::sum(lanes::ln(root[a * size + a]) * present(network, block))).sum::<f64>();
            }
        }
        Self { state, frames, workspace, mode, covariances, roots, log_jacobian }
    }

    fn at(&mut self, network: &Network, noise: ActorTensor) -> Point {
        let (size, times) = (noise.width, self.frames.len());
        let (mut offset, mut carried) = (vec![Lanes::ZERO; size], vec![Lanes::ZERO; size]);
        for block in 0..network.blocks {
            for (t, frame) in self.frames.iter().enumerate().rev() {
                carried.copy_from_slice(&offset);
                let rows = self
                    .roots
                    .block(t, block)
                    .chunks_exact(size)
                    .zip(self.covariances.block(t, block).chunks_exact(size));
                let logits = self.state.logits.block_mut(t, block);
                logits.copy_from_slice(&frame.centre);
                for (a, (root, covariance)) in rows.enumerate() {
                    offset[a] = dot(root, noise.block(t, block)) - splat(frame.coupling) * dot(covariance, &carried);
                    let position = self.mode.block(t, block)[a] + offset[a];
                    logits
                        .iter_mut()
                        .zip(&frame.colour[a * (size + 1)..])
                        .for_each(|(logit, colour)| *logit += position * *colour);
                }
            }
        }
        self.state.evaluate(network, &mut self.workspace);

        let (mut gradient, mut solver) = (noise.clone(), Solver::new(&self.frames, size + 1));
        let mut log_ratio =
            self.workspace.likelihood.log.iter().sum::<f64>() + self.log_jacobian + 0.5 * squares(&noise);
        for block in 0..network.blocks {
            let present = present(network, block);
            solver.locate(&self.state.logits, block);
            carried.fill(Lanes::ZERO);
            for t in 0..times {
                solver.project(t, block, self.workspace.membership.block(t, block), &self.workspace.likelihood);
                log_ratio += lanes::sum(solver.add_prior(t) * present);
                (0..size).for_each(|a| offset[a] = solver.gradient(t)[a] + carried[a]);
                let (root, covariance) = (self.roots.block(t, block), self.covariances.block(t, block));
                for (a, slope) in gradient.block_mut(t, block).iter_mut().enumerate() {
                    *slope += present * (a..size).fold(Lanes::ZERO, |sum, b| sum + root[b * size + a] * offset[b]);
                    carried[a] = splat(-self.frames[t].coupling) * dot(&covariance[a * size..], &offset);
                }
            }
        }
        Point { noise, log_ratio, gradient }
    }
}

fn squares(field: &ActorTensor) -> f64 {
    field.values.iter().map(|value| lanes::sum(*value * *value)).sum()
}

pub struct Annealing {
    target: Target,
    random: Random,
    /// The leap's angle at each temperature. A first run, which is not counted, tunes them.
    angles: Vec<f64>,
    temperatures: usize,
    point: Option<Point>,
    temperature: usize,
    /// The log weight of each run so far.
    logs: Vec<f64>,
}

impl Annealing {
    pub fn new(network: &Network, state: State, seed: u32, effort: Effort) -> Self {
        let temperatures = [100, 500, 2500][effort as usize];
        let (target, random) = (Target::new(network, state), random::stream(seed, u32::MAX));
        Self { target, random, angles: vec![0.2], temperatures, point: None, temperature: 0, logs: Vec::new() }
    }

    /// Goes through one temperature. Returns false once all the runs have ended.
    pub fn step(&mut self, network: &Network) -> bool {
        let point = match self.point.take() {
            Some(point) => point,
            None if self.logs.len() > RUNS => return false,
            None => {
                self.logs.push(0.0);
                self.temperature = 0;
                let noise = self.draw(network);
                self.target.at(network, noise)
            }
        };
        // p/q is roughest where q still reaches, so the first steps are the smallest.
        let [before, beta] = [0, 1].map(|next| ((self.temperature + next) as f64 / self.temperatures as f64).powi(2));
        let run = self.logs.len() - 1;
        self.logs[run] += (beta - before) * point.log_ratio;
        let angle = self.angles[self.temperature];
        let proposal = self.propose(network, &point, beta, angle);
        if run == 0 {
            self.angles.push((angle * if proposal.is_some() { 1.02 } else { 0.94 }).min(0.5));
        }
        self.temperature += 1;
        self.point = (self.temperature < self.temperatures).then(|| proposal.unwrap_or(point));
        true
    }

    fn draw(&mut self, network: &Network) -> ActorTensor {
        let mut noise = ActorTensor::zeros(network, self.target.mode.width);
        for (t, block) in (0..network.length()).flat_map(|t| (0..network.blocks).map(move |block| (t, block))) {
            let mut draw = || Lanes::from_array([(); LANES].map(|()| normal(&mut self.random) as f32));
            noise.block_mut(t, block).fill_with(|| draw() * present(network, block));
        }
        noise
    }

    /// A Hamiltonian move, if it is accepted. The normal part is followed exactly, as a rotation.
    fn propose(&mut self, network: &Network, from: &Point, beta: f64, angle: f64) -> Option<Point> {
        let energy = |point: &Point, momentum: &ActorTensor| {
            0.5 * (squares(&point.noise) + squares(momentum)) - beta * point.log_ratio
        };
        let (mut momentum, mut point) = (self.draw(network), from.clone());
        let before = energy(&point, &momentum);
        let [sine, cosine, kick] =
            [libm::sin(angle), libm::cos(angle), beta * angle / 2.0].map(|value| splat(value as f32));
        for _ in 0..LEAPS {
            for ((position, speed), slope) in
                point.noise.values.iter_mut().zip(&mut momentum.values).zip(&point.gradient.values)
            {
                let kicked = *speed + kick * *slope;
                (*position, *speed) = (cosine * *position + sine * kicked, cosine * kicked - sine * *position);
            }
            point = self.target.at(network, point.noise);
            momentum.values.iter_mut().zip(&point.gradient.values).for_each(|(speed, slope)| *speed += kick * *slope);
        }
        (libm::log(self.random.random()) < before - energy(&point, &momentum)).then_some(point)
    }

    /// The estimate, once all the runs have ended.
    pub fn result(&self) -> LogLikelihood {
        LogLikelihood::new(&self.logs[1..])
    }

    pub fn share(&self) -> f64 {
        (self.logs.len().saturating_sub(1) as f64 + self.temperature as f64 / self.temperatures as f64)
            / (RUNS + 1) as f64
    }
}
