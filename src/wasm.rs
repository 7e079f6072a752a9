//! The bindings for JavaScript. They convert values, and compute nothing.
//!
//! Large arrays are typed arrays, which a worker hands over without a copy.

mod api;
mod blob;
mod compare;
mod export;
mod graphs;
mod groups;
mod marking;
mod overview;
mod roles;
mod saved;

use std::sync::Arc;

use js_sys::{Function, Object, Reflect, Uint32Array};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::events::{self, Events, Node, ReadOptions, Summary};
use crate::simulate::Simulator;
use crate::tricluster::Problem;
use crate::{Error, Question};
use blob::BlobInput;
use overview::Overview;

/// What a call throws when the input, not the program, is at fault.
#[derive(Serialize, Tsify)]
pub struct Refusal {
    message: String,
    question: Option<Question>,
    sample: Option<events::Sample>,
}

type Outcome<T> = Result<T, JsValue>;

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        let (question, sample) = match error {
            Error::Ambiguous(question) => (Some(question), None),
            Error::NoUsableRow(_, sample) => (None, sample.map(|sample| *sample)),
            _ => (None, None),
        };
        send(&Refusal { message, question, sample }).into()
    }
}

fn send<T: Tsify + Serialize>(value: &T) -> Ts<T> {
    Ts::from_rust(value).expect("every value that is sent has a JavaScript form")
}

fn receive<T: Tsify + serde::de::DeserializeOwned>(value: Ts<T>) -> Result<T, Error>
where
    T::JsType: Clone,
{
    let fault_in = |settings: JsValue| Ts::<T>::new_unchecked(settings).to_rust().err().map(|error| error.to_string());
    value.to_rust().map_err(|error| invalid(&value.js_value(), &error.to_string(), &fault_in))
}

/// Serde does not name the setting at `fault`. It is the last one without which the fault is another, or none.
fn invalid(settings: &JsValue, fault: &str, fault_in: &dyn Fn(JsValue) -> Option<String>) -> Error {
    let settings = Object::assign(&Object::new(), settings.unchecked_ref());
    let is_at_fault = |name: &JsValue| {
        let others = Object::assign(&Object::new(), &settings);
        Reflect::delete_property(&others, name).is_ok() && fault_in(others.into()).as_deref() != Some(fault)
    };
    let name = Object::keys(&settings).iter().rfind(is_at_fault).and_then(|name| name.as_string());
    let setting = name.map_or_else(|| "A setting".into(), |name| format!("The setting “{name}”"));

    Error::Setting(format!("{setting} is not valid: {fault}"))
}

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// A seed from the browser's own randomness, short enough to read out.
#[wasm_bindgen(js_name = newSeed)]
pub fn new_seed() -> u32 {
    getrandom::u32().unwrap_or_default() % 100_000
}

/// Drawn events as CSV, and their truth as JSON.
#[wasm_bindgen(unchecked_return_type = "[csv: string, truth: string]")]
pub fn simulate(simulator: Ts<Simulator>) -> Outcome<Vec<String>> {
    Ok(receive(simulator)?.files()?.into())
}

/// Rows of cells as CSV that is safe to open in a spreadsheet.
#[wasm_bindgen(js_name = toCsv)]
pub fn to_csv(#[wasm_bindgen(unchecked_param_type = "string[][]")] rows: JsValue) -> Outcome<String> {
    Ok(crate::to_csv(serde_wasm_bindgen::from_value::<Vec<Vec<String>>>(rows)?))
}

/// Events that have been read.
#[wasm_bindgen]
pub struct Dataset {
    events: Arc<Events>,
    summary: Summary,
    /// What the page calls each node.
    labels: Arc<[String]>,
    details: events::Details,
    skipped: events::Skipped,
    options: ReadOptions,
    /// If there is only an outline of the events, their volume over time.
    outlined: Option<Vec<u32>>,
    problem: std::cell::OnceCell<Arc<Problem>>,
}

#[wasm_bindgen]
impl Dataset {
    /// Reads files as one table, with any tables of node `details`. It blocks, so it runs in a worker.
    /// `on_bytes` hears how many more have been read.
    pub async fn read(
        files: Vec<Blob>,
        options: Ts<ReadOptions>,
        #[wasm_bindgen(unchecked_param_type = "(bytes: number) => void")] on_bytes: Function,
        details: Option<Vec<Blob>>,
    ) -> Outcome<Dataset> {
        let options = receive(options)?;
        let input = |blob| BlobInput::new(blob, Some(&on_bytes));
        let [files, details] =
            [files, details.unwrap_or_default()].map(|blobs| blobs.into_iter().map(input).collect::<Vec<_>>());
        Ok(Self::new(events::read_async(&files, &details, &options).await?, options))
    }

    fn new(events::Reading { events, summary, details, skipped }: events::Reading, options: ReadOptions) -> Self {
        let (labels, events) = (details.labels(events.names()).into(), Arc::new(events));
        Self { events, summary, labels, details, skipped, options, outlined: None, problem: Default::default() }
    }

    fn volume(&self) -> Vec<u32> {
        self.outlined.clone().unwrap_or_else(|| self.events.volume(self.events.times().len().min(240)))
    }

    /// The skipped rows as CSV, with their lines and reasons.
    #[wasm_bindgen(js_name = skippedRows)]
    pub fn skipped_rows(&self) -> String {
        self.skipped.to_csv(&self.summary.header)
    }

    pub fn summary(&self) -> Ts<Summary> {
        send(&self.summary)
    }

    pub fn overview(&self) -> Ts<Overview> {
        send(&Overview::new(&self.events, &self.labels, &self.details, self.volume()))
    }

    /// Source, target and count of each pair that has events from `start` up to `end`, in one flat array.
    /// On a circle, an `end` that is not above `start` is on the next day or week.
    /// If `rows` and `columns` list nodes, only the pairs between those are given.
    pub fn pairs(&self, start: f64, end: f64, rows: Option<Vec<u32>>, columns: Option<Vec<u32>>) -> Uint32Array {
        let [rows, columns] = [rows, columns].map(|nodes| {
            let mut wanted = vec![nodes.is_none(); self.labels.len()];
            nodes.into_iter().flatten().for_each(|node| wanted[node as usize] = true);
            wanted
        });
        let undirected = self.events.direction() == events::Direction::Undirected;
        let wanted = |a: Node, b: Node| rows[a.index()] && columns[b.index()];
        let counts = self.events.pairs().iter().zip(self.events.pair_counts_between(start, end));
        let flat: Vec<u32> = counts
            .filter(|&(&[a, b], count)| count > 0 && (wanted(a, b) || undirected && wanted(b, a)))
            .flat_map(|([a, b], count)| [a.0, b.0, count])
            .collect();
        flat[..].into()
    }

    fn settled(&self) -> Result<&Arc<Events>, Error> {
        if self.outlined.is_some() {
            return Err(Error::Setting("This was saved without its events. Open the table itself to fit it.".into()));
        }
        self.summary.question.clone().map_or(Ok(&self.events), |question| Err(Error::Ambiguous(question)))
    }
}
