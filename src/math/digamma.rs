//! The digamma function.

/// ψ(x) for x > 0, by the recurrence ψ(x) = ψ(x + 1) − 1/x and then the asymptotic series.
pub fn digamma(mut x: f64) -> f64 {
    let mut shift = 0.0;
    while x < 6.0 {
        shift -= x.recip();
        x += 1.0;
    }
    let inverse_square = (x * x).recip();
    let series = [1.0 / 12.0, -1.0 / 120.0, 1.0 / 252.0, -1.0 / 240.0, 1.0 / 132.0];
    shift + libm::log(x) - 0.5 / x - series.iter().rfold(0.0, |sum, coefficient| (sum + coefficient) * inverse_square)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digamma_is_the_derivative_of_ln_gamma() {
        for x in [0.02, 0.5, 1.0, 5.9, 6.1, 300.0] {
            let step = 1e-5 * x;
            let expected = (libm::lgamma(x + step) - libm::lgamma(x - step)) / (2.0 * step);
            assert!((digamma(x) - expected).abs() < 1e-7, "x = {x}");
        }
    }
}
