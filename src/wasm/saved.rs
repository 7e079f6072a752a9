//! The bindings of saved results.

use std::sync::Arc;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::groups::GroupsModel;
use super::roles::{Held, RolesFit};
use super::{Dataset, Outcome, send};
use crate::events::{Outline, ReadOptions};
use crate::{Error, Saved, roles, to_json, tricluster};

#[derive(Serialize, Tsify)]
pub struct SavedResult {
    reading: ReadOptions,
    /// The settings of whichever model it is of.
    #[tsify(type = "GroupsSettings | undefined")]
    groups: Option<tricluster::Settings>,
    #[tsify(type = "RolesSettings | undefined")]
    roles: Option<roles::Settings>,
    /// As JSON.
    outline: String,
}

#[wasm_bindgen(js_name = describeResult)]
pub fn describe_result(json: &str) -> Outcome<Ts<SavedResult>> {
    let saved = Saved::parse(json)?;
    let (groups, roles) = match &saved {
        Saved::Groups(report) => (Some(report.settings), None),
        Saved::Roles(report) => (None, Some(report.settings)),
    };
    Ok(send(&SavedResult { reading: saved.reading().clone(), groups, roles, outline: to_json(&saved.outline()?) }))
}

#[wasm_bindgen]
impl Dataset {
    /// What a saved result needs of these events, as JSON.
    pub fn outline(&self) -> String {
        let (summary, times) = (&self.summary, self.events.times());
        to_json(&Outline {
            names: self.events.names().to_vec(),
            details: self.details.columns.clone(),
            columns: summary.columns.clone(),
            clock: summary.clock,
            direction: summary.direction,
            span: [times[0], times[times.len() - 1]],
            volume: self.volume(),
            ends: [summary.sources, summary.targets],
        })
    }

    #[wasm_bindgen(js_name = fromOutline)]
    pub fn from_outline(json: &str) -> Outcome<Dataset> {
        let outline: Outline = serde_json::from_str(json).map_err(|error| Error::Unreadable(error.to_string()))?;
        let outlined = Some(outline.volume.clone());
        Ok(Self { outlined, ..Self::new(outline.reading()?, ReadOptions::default()) })
    }

    #[wasm_bindgen(js_name = reopenGroups)]
    pub fn reopen_groups(&self, json: &str) -> Outcome<GroupsModel> {
        let Saved::Groups(report) = Saved::parse(json)? else { return Err(Error::OtherEvents.into()) };
        let model = report.to_model()?;
        let [.., volumes] = model.tensor.compute_margins();
        let same = model.names == *self.events.names()
            && (model.clock, model.direction) == (self.events.clock(), self.events.direction())
            && (self.outlined.is_some() || volumes.iter().sum::<u32>() == self.events.total());
        if !same {
            return Err(Error::OtherEvents.into());
        }
        Ok(GroupsModel { labels: Arc::clone(&self.labels), model, settings: report.settings, options: report.reading })
    }

    #[wasm_bindgen(js_name = reopenRoles)]
    pub fn reopen_roles(&self, json: &str) -> Outcome<RolesFit> {
        match Saved::parse(json)? {
            Saved::Roles(report) if report.actors == self.events.names()[..] => {
                let model = report.to_model(self.outlined.is_none().then_some(&self.events))?;
                Ok(RolesFit { fit: Held::Saved(model.into()), settings: report.settings, options: report.reading })
            }
            _ => Err(Error::OtherEvents.into()),
        }
    }
}
