//! The memory that a fit will take.

use super::{MAX_MEMBERSHIPS, MAX_ROLES, RoleCount, Settings};
use crate::events::Snapshots;
use crate::memory::MemoryEstimate;

pub fn estimate_memory(snapshots: &Snapshots, settings: &Settings) -> MemoryEstimate {
    let links = snapshots.links.iter().map(Vec::len).sum();
    estimate_from_sizes(snapshots.names.len().saturating_mul(snapshots.periods.len()), links, settings)
}

/// A *mix* is one actor's in one snapshot. It has a curvature of K × K, and K numbers in each candidate and the result.
fn estimate_from_sizes(mixes: usize, links: usize, settings: &Settings) -> MemoryEstimate {
    let roles = match settings.roles {
        RoleCount::Exactly(roles) => roles,
        RoleCount::Auto => MAX_ROLES.min(MAX_MEMBERSHIPS / mixes.max(1)),
    } as f64;
    let (fits, annealing) = (1.0 + f64::from(settings.held_out), f64::from(settings.log_likelihood));
    let each = (2.0 * fits + 10.0 * annealing) * roles * roles + 80.0 * roles + 130.0;
    MemoryEstimate {
        bytes: each * mixes as f64 + (38.0 + 48.0 * fits) * links as f64,
        job: "Finding roles in these snapshots",
        suggestion: if settings.held_out || settings.log_likelihood {
            "Go without the held-out test and the log-likelihood, choose fewer roles or a longer step"
        } else {
            "Choose a longer step or fewer roles, keep a range of time, leave out rare nodes"
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_browser_takes_the_most_memberships_unless_links_or_checks_add_too_much() {
        let fits = |links, settings| {
            estimate_from_sizes(MAX_MEMBERSHIPS / MAX_ROLES, links, &settings).check_against(2e9).is_ok()
        };
        let plain = Settings::default();
        assert!(fits(5_000_000, plain) && !fits(30_000_000, plain));
        assert!(!fits(5_000_000, Settings { log_likelihood: true, ..plain }));
    }
}
