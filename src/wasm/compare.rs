//! The bindings of comparisons and checks of fit.

use js_sys::Uint32Array;
use serde::Serialize;
use serde_wasm_bindgen::preserve;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::groups::GroupsModel;
use super::roles::RolesFit;
use super::{Dataset, send};
use crate::compare::{self, Check, Compared, Move, Overlap};
use crate::tricluster::Axis;

/// The most nodes that are named as having moved.
const LISTED: usize = 20_000;

#[derive(Serialize, Tsify)]
pub struct RunsOverlap {
    overlap: Overlap,
    /// Nodes are numbered as in the second run.
    moves: Vec<Move>,
}

/// Ids are needed only where the two runs are of different readings.
#[wasm_bindgen(js_name = compareRuns)]
pub fn compare_runs(first: &[i32], second: &[i32], first_ids: Vec<String>, second_ids: Vec<String>) -> Ts<RunsOverlap> {
    let first = match first_ids.is_empty() {
        true => first.to_vec(),
        false => compare::matched_by_id((&first_ids, first), (&second_ids, second)),
    };
    let overlap = Overlap::new(&first, second);
    let moves = overlap.moves(&first, second).take(LISTED).collect();
    send(&RunsOverlap { overlap, moves })
}

#[wasm_bindgen]
impl GroupsModel {
    /// Each node's group, as a target or as a source, or −1.
    #[wasm_bindgen(js_name = nodeLabels)]
    pub fn node_labels(&self, targets: bool) -> Vec<i32> {
        self.model.labels(if targets { Axis::Target } else { Axis::Source })
    }
}

#[wasm_bindgen]
impl RolesFit {
    /// Each actor's main role.
    #[wasm_bindgen(js_name = nodeLabels)]
    pub fn node_labels(&self) -> Option<Vec<i32>> {
        self.fit.model().map(|model| model.labels())
    }

    #[wasm_bindgen(js_name = checkFit)]
    pub fn check_fit(&self, seed: u32) -> Option<FitChecker> {
        self.fit.model().map(|model| FitChecker(Check::new(seed, |random| model.replicator(random))))
    }
}

#[wasm_bindgen]
impl Dataset {
    /// The nodes' labels against each of the overview's attributes.
    pub fn agreements(&self, labels: &[i32]) -> Vec<Ts<Overlap>> {
        self.details.attributes().iter().map(|attribute| send(&Overlap::new(labels, &attribute.codes))).collect()
    }

    #[wasm_bindgen(js_name = checkFit)]
    pub fn check_fit(&self, model: &GroupsModel, seed: u32) -> FitChecker {
        FitChecker(Check::new(seed, |random| model.model.replicator(&self.events, random)))
    }
}

#[derive(Serialize, Tsify)]
pub struct FitChecked {
    statistics: Vec<Compared>,
    draws: usize,
    /// The events or links in each cell, row by row.
    #[serde(with = "preserve")]
    real: Uint32Array,
    #[serde(with = "preserve")]
    simulated: Uint32Array,
    /// The first node of each row, and of each column.
    firsts: [Vec<u32>; 2],
    /// The nodes of each group or main role, in the rows and in the columns.
    sizes: [Vec<usize>; 2],
    /// How many nodes share a row, and a column.
    shared: [usize; 2],
    /// The share of the events, or of the actors, that was checked.
    sampled: f64,
}

#[wasm_bindgen]
pub struct FitChecker(Check);

#[wasm_bindgen]
impl FitChecker {
    /// Draws one network. Returns false once all are drawn.
    pub fn step(&mut self) -> bool {
        self.0.step()
    }

    pub fn finish(&mut self) -> Ts<FitChecked> {
        let compare::Checked { statistics, pictures, firsts, sizes, shared, sampled } = self.0.finish();
        let [real, simulated] = pictures.map(|cells| cells[..].into());
        let firsts = firsts.map(|nodes| nodes.iter().map(|node| node.0).collect());
        send(&FitChecked { statistics, draws: compare::DRAWS, real, simulated, firsts, sizes, shared, sampled })
    }
}
