//! The bindings of triclustering.

mod frame;

use std::sync::Arc;

use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::blob::BlobInput;
use super::{Dataset, Outcome, receive, send};
use crate::events::{self, ReadOptions};
use crate::tricluster::{self, Assignments, Detail, Findings, Grid, HierarchyLevel, Problem, Search, Slice, Solution};
use crate::{Error, Progress, to_json};
use frame::{ChangeFrame, GroupsFrame, InformationFrame};

#[wasm_bindgen]
impl Dataset {
    pub(super) fn problem(&self) -> Result<Arc<Problem>, Error> {
        let events = self.settled()?;
        let problem = self.problem.get().cloned().map_or_else(|| Problem::new(events.clone()).map(Arc::new), Ok)?;
        Ok(self.problem.get_or_init(|| problem).clone())
    }

    /// Begins one of the triclustering's `groupStarts(settings)` starts.
    #[wasm_bindgen(js_name = searchGroups)]
    pub fn search_groups(&self, settings: Ts<tricluster::Settings>, start: u32) -> Outcome<GroupsSearch> {
        let (problem, settings) = (self.problem()?, receive(settings)?);
        problem.check_settings(settings)?;
        Ok(GroupsSearch { labels: self.labels.clone(), search: Search::new(problem.clone(), settings, start), problem })
    }

    /// Begins one start of a search that goes on from a model. Its settings count one more `continued`.
    #[wasm_bindgen(js_name = resumeGroups)]
    pub fn resume_groups(
        &self,
        settings: Ts<tricluster::Settings>,
        start: u32,
        from: Ts<Grid>,
    ) -> Outcome<GroupsSearch> {
        let problem = self.problem()?;
        Ok(GroupsSearch {
            labels: self.labels.clone(),
            search: Search::resume(problem.clone(), receive(settings)?, start, receive(from)?),
            problem,
        })
    }

    /// Begins a search among the grids that are no finer than a simplified model's.
    #[wasm_bindgen(js_name = refitGroups)]
    pub fn refit_groups(&self, model: &GroupsModel) -> Outcome<GroupsSearch> {
        let problem = self.problem()?;
        Ok(GroupsSearch {
            labels: self.labels.clone(),
            search: Search::refit(problem.clone(), model.settings, model.model.to_grid(&problem)?),
            problem,
        })
    }

    /// A model of these events as a grid, for a search with `settings` to continue from.
    pub fn grid(&self, model: &GroupsModel, settings: Ts<tricluster::Settings>) -> Outcome<Ts<Grid>> {
        let criterion = receive(settings)?.criterion.to_criterion();
        Ok(send(&model.model.to_grid_under(&*self.problem()?, criterion)?))
    }

    /// The model of the best of the starts' results, which come in the starts' order.
    #[wasm_bindgen(js_name = groupsModel)]
    pub fn groups_model(&self, settings: Ts<tricluster::Settings>, results: Vec<Ts<Solution>>) -> Outcome<GroupsModel> {
        let (problem, results) = (self.problem()?, results.into_iter().map(receive).collect::<Result<Vec<_>, _>>()?);
        let grid = Solution::select_best(results)
            .ok_or_else(|| Error::Setting("A model needs the result of a start.".into()))?
            .grid;
        let model = tricluster::Model::new(&problem, &grid);
        Ok(GroupsModel {
            model,
            labels: self.labels.clone(),
            settings: receive(settings)?,
            options: self.options.clone(),
        })
    }
}

#[wasm_bindgen(js_name = groupStarts)]
pub fn group_starts(settings: Ts<tricluster::Settings>) -> Outcome<u32> {
    Ok(receive(settings)?.start_count())
}

#[wasm_bindgen]
pub struct GroupsSearch {
    labels: Arc<[String]>,
    problem: Arc<Problem>,
    search: Search,
}

#[wasm_bindgen]
impl GroupsSearch {
    /// Does one short piece of work. Returns false once the search has ended.
    pub fn step(&mut self) -> bool {
        self.search.step()
    }

    pub fn progress(&self) -> Ts<Progress> {
        send(&self.search.progress())
    }

    /// A picture of the search under way.
    pub fn frame(&self) -> Ts<GroupsFrame> {
        send(&GroupsFrame::new(tricluster::Model::sketch(&self.problem, self.search.preview_grid()), &self.labels))
    }

    /// The best result so far.
    pub fn found(&self) -> Ts<Solution> {
        send(self.search.best())
    }
}

#[wasm_bindgen]
pub struct GroupsModel {
    pub(super) labels: Arc<[String]>,
    pub(super) model: tricluster::Model,
    pub(super) settings: tricluster::Settings,
    pub(super) options: ReadOptions,
}

#[wasm_bindgen]
impl GroupsModel {
    pub fn frame(&self) -> Ts<GroupsFrame> {
        send(&GroupsFrame::new(self.model.clone(), &self.labels))
    }

    /// This model, then each simpler one of its hierarchy.
    pub fn chain(&self) -> Vec<Ts<HierarchyLevel>> {
        self.model.list_levels().iter().map(send).collect()
    }

    /// The position in the chain at which the page opens.
    pub fn readable(&self) -> usize {
        self.model.find_readable_level()
    }

    pub fn findings(&self) -> Ts<Findings> {
        send(&self.model.findings())
    }

    /// From one interval, or from all time, to another.
    pub fn change(&self, before: Option<usize>, after: usize) -> Option<Ts<ChangeFrame>> {
        self.model.change(before, after).map(|change| send(&ChangeFrame::new(&change)))
    }

    /// The model at a position of the chain.
    pub fn after(&self, merges: usize) -> GroupsModel {
        Self { model: self.model.coarsen(merges), options: self.options.clone(), labels: self.labels.clone(), ..*self }
    }

    pub fn simplified(&self, detail: Ts<Detail>) -> Outcome<GroupsModel> {
        Ok(Self {
            model: self.model.simplified(receive(detail)?)?,
            options: self.options.clone(),
            labels: self.labels.clone(),
            ..*self
        })
    }

    /// The gain of a simplified or refitted model, as a share of this one's.
    #[wasm_bindgen(js_name = informationKeptBy)]
    pub fn information_kept_by(&self, simpler: &GroupsModel) -> f64 {
        self.model.share_of_gain(simpler.model.cost)
    }

    pub fn information(&self, slice: Ts<Slice>) -> Outcome<Ts<InformationFrame>> {
        Ok(send(&InformationFrame::new(&self.model.information(receive(slice)?)?)))
    }

    /// Places the new nodes of later files, which are read as the fitted ones were.
    pub fn assign(&self, files: Vec<Blob>) -> Outcome<Ts<Assignments>> {
        let inputs: Vec<_> = files.into_iter().map(|blob| BlobInput::new(blob, None)).collect();
        let later = events::read(&inputs, &[], &self.options.for_later_events(self.model.direction))?;
        Ok(send(&self.model.assign(&later.events)?))
    }

    /// The `chosen` settings, for a search that continues this model's.
    #[wasm_bindgen(js_name = continueSettings, unchecked_return_type = "Required<GroupsSettings>")]
    pub fn continue_settings(&self, chosen: Option<Ts<tricluster::Settings>>) -> Outcome<Ts<tricluster::Settings>> {
        Ok(send(&chosen.map_or(Ok(self.settings), receive)?.continue_from(self.settings)))
    }

    /// The result JSON.
    pub fn json(&self) -> String {
        to_json(&tricluster::Report::new(&self.model, self.settings, self.options.clone()))
    }
}
