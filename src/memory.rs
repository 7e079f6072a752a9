//! Refuses work that a browser's memory cannot hold, since running out of it ends the worker without a word.

use crate::{Error, Result};

/// The bytes that one job may plan for. WebAssembly has twice this, which leaves room for the events, for another
/// job's result, and for the holes that its heap never gives back. Elsewhere the machine sets the limit.
const MAX_JOB_BYTES: f64 = if cfg!(target_family = "wasm") { 2e9 } else { f64::INFINITY };

/// What a job will need at its peak. The figures for each row, link and so on are measured ones, rounded up.
pub struct MemoryEstimate {
    pub bytes: f64,
    /// Completes “… would need 3000 MB”.
    pub job: &'static str,
    pub suggestion: &'static str,
}

impl MemoryEstimate {
    pub fn check_limit(&self) -> Result<()> {
        self.check_against(MAX_JOB_BYTES)
    }

    pub fn check_against(&self, max_bytes: f64) -> Result<()> {
        let Self { bytes, job, suggestion } = self;
        if *bytes <= max_bytes {
            return Ok(());
        }
        Err(Error::TooLarge(format!(
            "{job} would need {} MB of memory or more, and the limit here is {} MB. {suggestion}, or use the command line.",
            (bytes / 1e6).ceil() as u64,
            (max_bytes / 1e6) as u64
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_gives_the_estimate_the_limit_and_the_suggestion() {
        let estimate = MemoryEstimate { bytes: 2.5e9, job: "Sorting", suggestion: "Keep fewer" };
        assert!(estimate.check_against(2.5e9).is_ok());
        assert_eq!(
            estimate.check_against(2e9).unwrap_err().to_string(),
            "Sorting would need 2500 MB of memory or more, and the limit here is 2000 MB. Keep fewer, or use the \
             command line."
        );
    }
}
