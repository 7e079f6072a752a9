//! A model from its result JSON, without fitting again.

use std::sync::Arc;

use nalgebra::DMatrix;

use super::{Model, RobustParts};
use crate::events::{Events, Snapshots, Step};
use crate::roles::engine::state::State;
use crate::roles::{Kind, MAX_MEMBERSHIPS, MAX_ROLES, ModelSpec, Network, Report};
use crate::{Error, Result};

impl Report {
    /// With the `events` that it was fitted to, the model also knows its links.
    pub fn to_model(&self, events: Option<&Events>) -> Result<Model> {
        if !self.is_sound() {
            return Err(Error::Unreadable("the result's actors, snapshots and roles do not agree".into()));
        }
        let (roles, times) = (self.roles.len(), self.periods.len());
        let network = match events {
            Some(events) => Network::new(self.snapshots_of(events)?),
            None => {
                let Self { clock, direction, step, .. } = *self;
                let (names, periods, links) = (self.actors[..].into(), self.periods.clone(), vec![Vec::new(); times]);
                Network::new(Snapshots {
                    names,
                    periods,
                    links,
                    amounts: vec![Vec::new(); times],
                    has_bursts: false,
                    clock,
                    direction,
                    step,
                })
                .counted(&self.degrees, &self.links)
            }
        };
        let matrix = |t: usize| {
            let rows = self.compatibility_by_time.as_ref().map_or(&self.compatibility, |all| &all[t]);
            DMatrix::from_fn(roles, roles, |k, l| rows[k][l])
        };
        let compatibility: Vec<_> = (0..times).map(matrix).collect();
        let mut activity: Vec<_> = network.sides.iter().map(|side| side.able.clone()).collect();
        for (side, given) in activity.iter_mut().zip([&self.out_activity, &self.in_activity]) {
            side.iter_mut().zip(given.iter().flatten()).for_each(|(activity, &given)| *activity = given);
        }
        let parts =
            ModelSpec { roles, kind: self.model, link: self.link, evolving: self.compatibility_by_time.is_some() };
        let state = State::from_result(&network, parts, compatibility.clone(), activity, self.evidence);
        let robust = self.presence.clone().map(|presence| {
            let sides = [&self.out_activity_by_time, &self.in_activity_by_time].into_iter().flatten();
            let activity = sides.take(network.sides.len()).map(|by_time| by_time.concat()).collect();
            Arc::new(RobustParts {
                activity,
                changes: self.findings.changes.clone(),
                presence,
                sample_sizes: Vec::new(),
            })
        });
        Ok(Model {
            network: Arc::new(network),
            state,
            orders: vec![(0..roles).collect(); times],
            membership: self.membership.concat().concat(),
            compatibility,
            sweep: self.sweep.clone(),
            checks: self.checks,
            robust,
            saved: Some(Arc::new(self.clone())),
        })
    }

    fn snapshots_of(&self, events: &Events) -> Result<Snapshots> {
        let cuts: Vec<f64> = self.periods[1..].iter().map(|period| period.start).collect();
        let snapshots =
            if self.step == Step::Changes { Snapshots::at(events, &cuts) } else { Snapshots::new(events, self.step) }?;
        let same =
            snapshots.names[..] == self.actors && snapshots.links.iter().map(Vec::len).eq(self.links.iter().copied());
        if same { Ok(snapshots) } else { Err(Error::OtherEvents) }
    }

    fn is_sound(&self) -> bool {
        let (roles, times, actors) = (self.roles.len(), self.periods.len(), self.actors.len());
        let is_mix = |mix: &Vec<f32>| mix.len() == roles && mix.iter().all(|share| (0.0..=1.0).contains(share));
        let is_field = |field: &&Vec<Vec<Vec<f32>>>| {
            field.len() == times && field.iter().all(|mixes| mixes.len() == actors && mixes.iter().all(is_mix))
        };
        let is_row = |row: &Vec<f64>| row.len() == roles && row.iter().all(|value| (0.0..1e12).contains(value));
        let is_matrix = |rows: &Vec<Vec<f64>>| rows.len() == roles && rows.iter().all(is_row);
        let links = self.findings.missing_links.iter().chain(&self.findings.surprising_links);
        let is_activity = |by_time: &Vec<Vec<f32>>| {
            by_time.len() == times
                && by_time
                    .iter()
                    .all(|values| values.len() == actors && values.iter().all(|value| (0.0..1e12).contains(value)))
        };
        let has_robust_parts = [&self.out_activity_by_time, &self.in_activity_by_time]
            .iter()
            .all(|side| side.as_ref().is_some_and(is_activity))
            && self.presence.as_ref().is_some_and(|spans| {
                spans.len() == actors && spans.iter().all(|&[first, last]| first <= last && last < times)
            });
        (if self.model == Kind::Robust { has_robust_parts } else { self.presence.is_none() })
            && self.findings.next_links.iter().all(|link| link.source.max(link.target) < actors)
            && (1..=MAX_ROLES.min(actors)).contains(&roles)
            && (1..=MAX_MEMBERSHIPS).contains(&actors.saturating_mul(times).saturating_mul(roles))
            && [self.degrees.len(), self.links.len()] == [actors, times]
            && self.links.iter().all(|&links| links <= 1 << 26)
            && self.periods.iter().all(|period| period.start < period.end && period.exposure > 0.0)
            && [&self.membership, &self.membership_low, &self.membership_high].iter().all(is_field)
            && self.membership.iter().flatten().all(|mix| (mix.iter().sum::<f32>() - 1.0).abs() < 0.01)
            && is_matrix(&self.compatibility)
            && self.compatibility_by_time.iter().all(|all| all.len() == times && all.iter().all(is_matrix))
            && self.roles.iter().all(|role| {
                role.sends_to.iter().chain(&role.receives_from).chain(&role.duplicate_of).all(|&other| other < roles)
            })
            && self
                .findings
                .changes
                .iter()
                .all(|of| of.actor < actors && of.snapshot < times && of.from.max(of.to) < roles)
            && links.into_iter().all(|link| link.source.max(link.target) < actors && link.snapshot < times)
    }
}
