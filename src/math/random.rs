//! Portable random streams.

use std::sync::OnceLock;

use rand::{RngExt, SeedableRng};

pub type Random = rand_pcg::Pcg32;

/// One of a seed's independent streams. Each start of a fit has its own, so starts can run in any order.
pub fn stream(seed: u32, index: u32) -> Random {
    Random::seed_from_u64(u64::from(seed) << 32 | u64::from(index))
}

/// A standard normal draw, by Box and Muller's transform.
pub fn normal(random: &mut Random) -> f64 {
    let radius = libm::sqrt(-2.0 * libm::log(1.0 - random.random::<f64>()));
    radius * libm::cos(std::f64::consts::TAU * random.random::<f64>())
}

/// An index drawn in proportion to its weight.
pub fn weighted(random: &mut Random, weights: &[f64]) -> usize {
    let mut left = random.random::<f64>() * weights.iter().sum::<f64>();
    let passes = |weight: &f64| {
        left -= weight;
        left < 0.0
    };
    weights.iter().position(passes).unwrap_or(0)
}

/// The standard Gumbel distribution, by 2,048 of its quantiles. A look-up costs far less than two logarithms.
pub struct Gumbel(Vec<f32>);

impl Gumbel {
    const BITS: u32 = 11;

    pub fn table() -> &'static Self {
        static TABLE: OnceLock<Gumbel> = OnceLock::new();
        let quantile = |at: u16| -libm::logf(-libm::logf((f32::from(at) + 0.5) / (1 << Self::BITS) as f32));
        TABLE.get_or_init(|| Self((0..1 << Self::BITS).map(quantile).collect()))
    }

    #[inline]
    pub fn draw(&self, random: &mut Random) -> f32 {
        self.0[(random.random::<u32>() >> (32 - Self::BITS)) as usize]
    }
}
