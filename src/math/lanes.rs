//! Eight numbers at a time. The library's own `exp`, `ln` and sums differ between processors, so these replace them.

use wide::{f32x8, u32x8};

pub type Lanes = f32x8;
pub const LANES: usize = 8;

#[inline(always)]
pub fn splat(value: f32) -> Lanes {
    Lanes::splat(value)
}

#[inline]
pub fn sum(lanes: Lanes) -> f64 {
    lanes.to_array().iter().map(|&lane| f64::from(lane)).sum()
}

#[inline(always)]
pub fn dot(left: &[Lanes], right: &[Lanes]) -> Lanes {
    left.iter().zip(right).fold(Lanes::ZERO, |sum, (left, right)| sum + *left * *right)
}

#[inline(always)]
fn polynomial<const N: usize>(x: Lanes, highest_first: [f32; N]) -> Lanes {
    highest_first[1..].iter().fold(splat(highest_first[0]), |sum, &coefficient| sum * x + splat(coefficient))
}

/// eˣ for x from −80 to 80.
#[inline(always)]
pub fn exp(x: Lanes) -> Lanes {
    // Adding 1.5 × 2²³ rounds to a whole number, and leaves it in the low bits.
    let shifted = x * splat(std::f32::consts::LOG2_E) + splat(12_582_912.0);
    let rest = x - (shifted - splat(12_582_912.0)) * splat(std::f32::consts::LN_2);
    let series = polynomial(rest, [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0]);
    Lanes::from_bits(series.to_bits() + (shifted.to_bits() << 23))
}

/// ln x for a positive, normal x.
#[inline(always)]
pub fn ln(x: Lanes) -> Lanes {
    // x = 2ᵉ m, with m from √½ to √2, and ln m = 2 atanh((m − 1) / (m + 1)).
    let exponent = (x.to_bits() - u32x8::splat(std::f32::consts::FRAC_1_SQRT_2.to_bits())).cast_signed() >> 23u32;
    let mantissa = Lanes::from_bits(x.to_bits() - (exponent << 23u32).cast_unsigned());
    let ratio = (mantissa - Lanes::ONE) / (mantissa + Lanes::ONE);
    let series = polynomial(ratio * ratio, [2.0 / 7.0, 2.0 / 5.0, 2.0 / 3.0, 2.0]);
    exponent.round_float() * splat(std::f32::consts::LN_2) + ratio * series
}

/// 1 − e⁻ˣ for x ≥ 0, accurate for small x too.
#[inline(always)]
pub fn one_minus_exp_neg(x: Lanes) -> Lanes {
    let series = x * polynomial(x, [1.0 / 120.0, -1.0 / 24.0, 1.0 / 6.0, -0.5, 1.0]);
    x.simd_lt(splat(0.2)).select(series, Lanes::ONE - exp(-x.fast_min(splat(30.0))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agree_with_the_scalar_functions() {
        let close = |found: Lanes, expected: f64| (sum(found) / 8.0 - expected).abs() <= 5e-6 * expected.abs() + 1e-30;
        for x in (-3000..3000).map(|step| step as f32 / 97.0) {
            let positive = libm::expf(x);
            assert!(close(exp(splat(x)), libm::exp(x.into())), "exp {x}");
            assert!(close(ln(splat(positive)), libm::log(positive.into())), "ln {positive}");
            assert!(close(one_minus_exp_neg(splat(positive)), -libm::expm1(-f64::from(positive))), "{positive}");
        }
    }
}
