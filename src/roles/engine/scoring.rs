//! One Fisher scoring step for every actor, and the Laplace approximation around it.
//!
//! It works in whitened coordinates z, with γ = centre + W z, where a normal prior has the precision Q ⊗ I and Q is
//! tridiagonal over the snapshots. With M = ∂π/∂z, the posterior's precision has the blocks Mᵀ F M + Q_tt I on its
//! diagonal, so an actor's step is one block-tridiagonal solve. Each vector lane solves for another actor.

use nalgebra::{DMatrix, DVector};

use super::actor_tensor::{ActorTensor, present, triangle};
use super::likelihood::Likelihood;
use super::normal::Moments;
use super::whitening::WhiteningTransform;
use crate::math::lanes::{self, Lanes, dot, splat};
use crate::roles::Network;

/// All actors move at once, so each goes only part of the way.
const DAMPING: f32 = 0.6;
const LONGEST_STEP: f32 = 1.5;

pub struct Scored {
    /// For each snapshot, the log prior at the point before the step, plus ½ ln|2πC|.
    pub log_volume: Vec<f64>,
    /// After the step.
    pub moments: Vec<Moments>,
}

/// The solve for one block of actors. Matrices are square and row by row.
pub struct Solver<'a> {
    frames: &'a [WhiteningTransform],
    roles: usize,
    /// For each snapshot: the position, the step, and the inverse that the forward pass leaves.
    pub position: Vec<Lanes>,
    step: Vec<Lanes>,
    inverses: Vec<Lanes>,
    /// The step in γ, and its length.
    changes: Vec<Lanes>,
    lengths: Vec<Lanes>,
    /// Mᵀ, F and Mᵀ F.
    jacobian: Vec<Lanes>,
    fisher: Vec<Lanes>,
    half: Vec<Lanes>,
    column: Vec<Lanes>,
}

impl<'a> Solver<'a> {
    pub fn new(frames: &'a [WhiteningTransform], roles: usize) -> Self {
        let (size, zeros) = (roles - 1, |length| vec![Lanes::ZERO; length]);
        Self {
            frames,
            roles,
            position: zeros(frames.len() * size),
            step: zeros(frames.len() * size),
            inverses: zeros(frames.len() * size * size),

            changes: zeros(frames.len() * roles),
            lengths: zeros(frames.len()),
            jacobian: zeros(size * roles),
            fisher: zeros(roles * roles),
            half: zeros(roles),
            column: zeros(roles),
        }
    }

    /// Finds z for every snapshot.
    pub fn locate(&mut self, logits: &ActorTensor, block: usize) {
        for (t, frame) in self.frames.iter().enumerate() {
            (0..self.roles).for_each(|k| self.column[k] = logits.block(t, block)[k] - frame.centre[k]);
            for (z, row) in self.position[t * (self.roles - 1)..].iter_mut().zip(frame.whiten.chunks_exact(self.roles))
            {
                *z = dot(row, &self.column);
            }
        }
    }

    /// The log-likelihood's gradient and curvature in z.
    pub fn project(&mut self, t: usize, block: usize, shares: &[Lanes], likelihood: &Likelihood) {
        let (roles, size) = (self.roles, self.roles - 1);
        let mut lower = likelihood.fisher.block(t, block).iter();
        for k in 0..roles {
            for (l, value) in (0..=k).zip(&mut lower) {
                (self.fisher[k * roles + l], self.fisher[l * roles + k]) = (*value, *value);
            }
        }
        let (gradient, curvature) =
            (&mut self.step[t * size..][..size], &mut self.inverses[t * size * size..][..size * size]);
        for (a, colour) in self.frames[t].colour.chunks_exact(roles).enumerate() {
            let mean = dot(colour, shares);
            let row = &mut self.jacobian[a * roles..][..roles];
            row.iter_mut().zip(colour).zip(shares).for_each(|((out, colour), share)| *out = *share * (*colour - mean));
            gradient[a] = dot(row, likelihood.gradient.block(t, block));
            self.half.iter_mut().zip(self.fisher.chunks_exact(roles)).for_each(|(out, fisher)| *out = dot(fisher, row));
            for (b, other) in self.jacobian.chunks_exact(roles).take(a + 1).enumerate() {
                let value = dot(&self.half, other);
                (curvature[a * size + b], curvature[b * size + a]) = (value, value);
            }
        }
    }

    /// Adds the prior's gradient to a projected snapshot's. Returns its share of the log prior, without the 2π.
    pub fn add_prior(&mut self, t: usize) -> Lanes {
        let (size, frame, mut squares) = (self.roles - 1, &self.frames[t], Lanes::ZERO);
        if frame.precision == 0.0 {
            return Lanes::ZERO;
        }
        for at in t * size..(t + 1) * size {
            let (mut pull, mut innovation) = (splat(frame.precision) * self.position[at], self.position[at]);
            if frame.rho != 0.0 {
                pull += splat(self.frames[t - 1].coupling) * self.position[at - size];
                innovation -= splat(frame.rho) * self.position[at - size];
            }
            if frame.coupling != 0.0 {
                pull += splat(frame.coupling) * self.position[at + size];
            }
            self.step[at] -= pull;
            squares += innovation * innovation;
        }
        splat(-0.5) * (squares / splat(1.0 - frame.rho * frame.rho) + splat(size as f32 * frame.log_variance))
    }

    /// Adds the prior to a projected snapshot and eliminates the one before. Returns its share of the log volume.
    pub fn forward(&mut self, t: usize) -> Lanes {
        let (log_prior, size, frame) = (self.add_prior(t), self.roles - 1, &self.frames[t]);
        let (earlier, block) = self.inverses[..(t + 1) * size * size].split_at_mut(t * size * size);
        self.column[..size].copy_from_slice(&self.step[t * size..][..size]);
        (0..size).for_each(|a| block[a * size + a] += splat(frame.precision));
        if frame.rho != 0.0 {
            let (back, earlier) = (splat(self.frames[t - 1].coupling), &earlier[(t - 1) * size * size..]);
            self.column
                .iter_mut()
                .zip(&self.step[(t - 1) * size..][..size])
                .for_each(|(pull, step)| *pull -= back * *step);
            block.iter_mut().zip(earlier).for_each(|(value, earlier)| *value -= back * back * *earlier);
        }
        let log_determinant = invert(block, &mut self.half[..size]);
        for (step, row) in self.step[t * size..].iter_mut().zip(block.chunks_exact(size)) {
            *step = dot(row, &self.column);
        }
        log_prior - splat(0.5) * log_determinant
    }

    /// A snapshot's gradient, between `project` and `forward`.
    pub fn gradient(&self, t: usize) -> &[Lanes] {
        &self.step[t * (self.roles - 1)..][..self.roles - 1]
    }

    /// After `forward`: a snapshot's covariance, given the next one's position.
    pub fn inverse(&self, t: usize) -> &[Lanes] {
        &self.inverses[t * (self.roles - 1).pow(2)..][..(self.roles - 1).pow(2)]
    }

    /// Completes a snapshot's covariance from the next one's, and gives their covariance in `with_next`.
    fn backward(&mut self, t: usize, with_next: &mut [Lanes]) {
        let (size, coupling) = (self.roles - 1, splat(-self.frames[t].coupling));
        let (own, next) = self.inverses[t * size * size..][..2 * size * size].split_at_mut(size * size);
        for (row, out) in own.chunks_exact(size).zip(with_next.chunks_exact_mut(size)) {
            out.iter_mut().zip(next.chunks_exact(size)).for_each(|(out, column)| *out = coupling * dot(row, column));
        }
        for (a, row) in with_next.chunks_exact(size).enumerate() {
            for (b, column) in own.chunks_exact(size).take(a + 1).enumerate() {
                self.fisher[a * size + b] = column[a] + coupling * dot(row, column);
            }
        }
        for a in 0..size {
            (0..=a).for_each(|b| {
                (own[a * size + b], own[b * size + a]) = (self.fisher[a * size + b], self.fisher[a * size + b])
            });
        }
    }

    /// Completes the step by back-substitution and takes it, damped and capped.
    fn advance(&mut self, logits: &mut ActorTensor, block: usize) {
        let (roles, size) = (self.roles, self.roles - 1);
        for (t, frame) in self.frames.iter().enumerate().rev() {
            let (step, later) = self.step[t * size..].split_at_mut(size);
            let change = &mut self.changes[t * roles..][..roles];
            change.fill(Lanes::ZERO);
            let rows = self.inverses[t * size * size..].chunks_exact(size);
            for ((step, row), colour) in step.iter_mut().zip(rows).zip(frame.colour.chunks_exact(roles)) {
                *step -= splat(frame.coupling) * dot(row, later);
                change.iter_mut().zip(colour).for_each(|(change, colour)| *change += *step * *colour);
            }
            // Shortening one snapshot's step alone would tear an actor's path, so its neighbours are held back too.
            let next = self.frames.get(t + 1).map_or(Lanes::ZERO, |next| splat(next.rho) * self.lengths[t + 1]);
            self.lengths[t] = dot(change, change).sqrt().fast_max(next);
        }
        let mut length = Lanes::ZERO;
        for (t, frame) in self.frames.iter().enumerate() {
            length = self.lengths[t].fast_max(splat(frame.rho) * length);
            let scale = splat(LONGEST_STEP) / length.fast_max(splat(LONGEST_STEP / DAMPING));
            logits
                .block_mut(t, block)
                .iter_mut()
                .zip(&self.changes[t * roles..])
                .for_each(|(logit, change)| *logit += scale * *change);
            (t * size..(t + 1) * size).for_each(|at| self.position[at] += scale * self.step[at]);
        }
    }

    /// The posterior variance of each ln π_k.
    fn log_variances(&mut self, t: usize, shares: &[Lanes], out: &mut [Lanes]) {
        let (roles, size) = (self.roles, self.roles - 1);
        let (colour, covariance) = (&self.frames[t].colour, &self.inverses[t * size * size..][..size * size]);
        self.half.iter_mut().zip(colour.chunks_exact(roles)).for_each(|(mean, colour)| *mean = dot(colour, shares));
        for (k, out) in out.iter_mut().enumerate() {
            (0..size).for_each(|a| self.column[a] = colour[a * roles + k] - self.half[a]);
            let rows = covariance.chunks_exact(size).zip(&self.column);
            *out = rows.fold(Lanes::ZERO, |sum, (row, slope)| sum + *slope * dot(row, &self.column));
        }
    }
}

/// Inverts a positive definite matrix in place by symmetric sweeps, and returns its log determinant.
fn invert(matrix: &mut [Lanes], column: &mut [Lanes]) -> Lanes {
    let (size, mut log_determinant, mut product) = (column.len(), Lanes::ZERO, Lanes::ONE);
    for pivot in 0..size {
        (0..size).for_each(|a| column[a] = matrix[a.max(pivot) * size + a.min(pivot)]);
        // Rounding can take a pivot that is tiny beside its neighbours below zero.
        let value = column[pivot].fast_max(splat(1e-2));
        product *= value;
        if pivot % 4 == 3 || pivot + 1 == size {
            log_determinant += lanes::ln(std::mem::replace(&mut product, Lanes::ONE));
        }
        let inverse = Lanes::ONE / value;
        for a in 0..size {
            let factor = column[a] * inverse;
            matrix[a * size..][..=a].iter_mut().zip(&*column).for_each(|(value, other)| *value -= factor * *other);
        }
        (0..size).for_each(|a| matrix[a.max(pivot) * size + a.min(pivot)] = column[a] * inverse);
        matrix[pivot * size + pivot] = -inverse;
    }
    for a in 0..size {
        (0..=a).for_each(|b| {
            (matrix[a * size + b], matrix[b * size + a]) = (-matrix[a * size + b], -matrix[a * size + b])
        });
    }
    log_determinant
}

/// Moves `logits` one step. With `variances`, it also gives the posterior variance of each ln π_k.
pub fn score(
    network: &Network,
    frames: &[WhiteningTransform],
    likelihood: &Likelihood,
    membership: &ActorTensor,
    logits: &mut ActorTensor,
    mut variances: Option<&mut ActorTensor>,
) -> Scored {
    let (times, size) = (frames.len(), logits.width - 1);
    let (mut solver, mut with_next) = (Solver::new(frames, size + 1), vec![Lanes::ZERO; size * size]);
    let mut log_volume = vec![0.0; times];
    let [mut firsts, mut seconds, mut lags] =
        [size, size * size, size * size].map(|width| vec![vec![Lanes::ZERO; width]; times]);
    for block in 0..network.blocks {
        let present = present(network, block);
        solver.locate(logits, block);
        for (t, log_volume) in log_volume.iter_mut().enumerate() {
            solver.project(t, block, membership.block(t, block), likelihood);
            *log_volume += lanes::sum(solver.forward(t) * present);
        }
        solver.advance(logits, block);
        for t in (0..times).rev() {
            let coupled = frames[t].coupling != 0.0;
            if coupled {
                solver.backward(t, &mut with_next);
            }
            let (position, covariance) = (&solver.position[t * size..], &solver.inverses[t * size * size..]);
            for (a, z) in position[..size].iter().enumerate() {
                firsts[t][a] += present * *z;
                let row = seconds[t][a * size..][..=a].iter_mut().zip(&covariance[a * size..]).zip(position);
                row.for_each(|((sum, covariance), other)| *sum += present * (*covariance + *z * *other));
                for (b, next) in position[size..].iter().take(size).enumerate() {
                    lags[t][a * size + b] +=
                        present * (*z * *next + if coupled { with_next[a * size + b] } else { Lanes::ZERO });
                }
            }
            if let Some(variances) = variances.as_deref_mut() {
                solver.log_variances(t, membership.block(t, block), variances.block_mut(t, block));
            }
        }
    }

    let mean = |sum: &Lanes| lanes::sum(*sum) / network.actors as f64;
    let firsts: Vec<_> = firsts.iter().map(|sums| DVector::from_iterator(size, sums.iter().map(mean))).collect();
    let moments = |t: usize| {
        let (next, mut second) = ((t + 1).min(times - 1), DMatrix::zeros(size, size));
        triangle(size).for_each(|(a, b)| second[(a, b)] = mean(&seconds[t][a * size + b]));
        second.fill_upper_triangle_with_lower_triangle();
        let lag = DMatrix::from_row_iterator(size, size, lags[t].iter().map(mean));
        let centred = |raw: DMatrix<f64>, with: usize| {
            &frames[t].root * (raw - &firsts[t] * firsts[with].transpose()) * frames[with].root.transpose()
        };
        Moments {
            mean: &frames[t].mean + &frames[t].root * &firsts[t],
            scatter: centred(second, t),
            with_next: centred(lag, next),
        }
    };
    Scored { log_volume, moments: (0..times).map(moments).collect() }
}
