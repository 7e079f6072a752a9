//! The bindings with which the lessons draw and fit single small networks.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Outcome, receive, send};
use crate::roles::{Graph, GraphFit, HalfStep, Settings};
use crate::simulate::{self, Acquaintances, Blocks, Crowd, DrawnBlocks, MixPrior, Newcomer};

#[derive(Serialize, Tsify)]
pub struct Ascent {
    steps: Vec<HalfStep>,
}

#[wasm_bindgen(js_name = drawBlocks)]
pub fn draw_blocks(blocks: Ts<Blocks>) -> Outcome<Ts<DrawnBlocks>> {
    Ok(send(&receive(blocks)?.draw()?))
}

#[wasm_bindgen]
pub fn shuffled(count: u16, seed: u32) -> Vec<u16> {
    simulate::shuffled(count, seed)
}

#[wasm_bindgen(js_name = crossingLinks)]
pub fn crossing_links(graph: Ts<Graph>, groups: &[i32]) -> Outcome<usize> {
    Ok(receive(graph)?.crossing(groups))
}

#[wasm_bindgen(js_name = fitGraph)]
pub fn fit_graph(graph: Ts<Graph>, settings: Ts<Settings>, truth: &[i32]) -> Outcome<Ts<GraphFit>> {
    Ok(send(&receive(graph)?.fit(receive(settings)?, truth)?))
}

#[wasm_bindgen]
pub fn ascend(graph: Ts<Graph>, roles: usize, seed: u32, truth: &[i32]) -> Outcome<Ts<Ascent>> {
    Ok(send(&Ascent { steps: receive(graph)?.ascend(roles, seed, truth)? }))
}

#[wasm_bindgen(js_name = drawCrowd)]
pub fn draw_crowd(prior: Ts<MixPrior>, actors: u16, seed: u32) -> Outcome<Ts<Crowd>> {
    Ok(send(&receive(prior)?.draw(actors, seed)?))
}

#[wasm_bindgen(js_name = drawAcquaintances)]
pub fn draw_acquaintances(newcomer: Ts<Newcomer>) -> Outcome<Ts<Acquaintances>> {
    Ok(send(&receive(newcomer)?.draw()))
}
