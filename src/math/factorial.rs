/// Tables of ln n! and ln(n + 1). Beyond their ends the values are computed, to the same bits.
pub struct LnFactorials {
    factorials: Vec<f64>,
    nexts: Vec<f32>,
}

impl LnFactorials {
    pub fn up_to(largest: u64) -> Self {
        let nexts = (0..=largest.min(1 << 14) as u32).map(compute_next).collect();
        Self { factorials: (0..=largest.min(1 << 21)).map(compute).collect(), nexts }
    }

    #[inline(always)]
    pub fn of(&self, n: u32) -> f64 {
        match self.factorials.get(n as usize) {
            Some(&value) => value,
            None => compute(n.into()),
        }
    }

    /// The table itself, if it reaches as far as `largest`.
    #[inline(always)]
    pub fn reaching(&self, largest: u32) -> Option<&[f64]> {
        self.factorials.get(..=largest as usize)
    }

    /// ln(n + 1), to single precision.
    #[inline(always)]
    pub fn ln_next(&self, n: u32) -> f32 {
        match self.nexts.get(n as usize) {
            Some(&value) => value,
            None => compute_next(n),
        }
    }

    #[inline]
    pub fn of_large(&self, n: u64) -> f64 {
        u32::try_from(n).map_or_else(|_| compute(n), |n| self.of(n))
    }
}

/// Runs a loop in which `$of(n)` is ln n!, for n up to `$largest`. Where the table reaches that far, the loop has no
/// call in it, which lets WebAssembly keep its values in registers.
macro_rules! with_ln_factorials {
    ($table:expr, $largest:expr, |$of:ident| $body:expr) => {
        if let Some(values) = $table.reaching($largest) {
            let $of = |n: u32| values[n as usize];
            $body
        } else {
            let $of = |n: u32| $table.of(n);
            $body
        }
    };
}
pub(crate) use with_ln_factorials;

#[cold]
fn compute_next(n: u32) -> f32 {
    libm::logf(n as f32 + 1.0)
}

#[cold]
fn compute(n: u64) -> f64 {
    const HALF_LN_TAU: f64 = 0.918_938_533_204_672_7;
    let x = n as f64;
    if n < 256 {
        return libm::lgamma(x + 1.0);
    }
    let inverse = 1.0 / x;
    (x + 0.5) * libm::log(x) - x + HALF_LN_TAU + inverse * (1.0 / 12.0 - inverse * inverse / 360.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_gamma_function_inside_and_beyond_the_table() {
        let table = LnFactorials::up_to(1000);
        for n in [0, 1, 2, 10, 255, 256, 257, 1000, 1001, 5_000_000, 1 << 40] {
            let expected = libm::lgamma(n as f64 + 1.0);
            assert!((table.of_large(n) - expected).abs() <= 1e-14 * expected, "{n}");
        }
    }
}
