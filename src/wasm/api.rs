//! The bindings that only the JavaScript API needs, because it runs on its caller's thread and has no page.

use std::io::{self, Read};

use js_sys::{Promise, Uint8Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::{Dataset, Outcome, receive};
use crate::events::{self, Arrival, Input, ReadOptions};
use crate::to_json;
use crate::tricluster::{Detail, Report};

#[wasm_bindgen(typescript_custom_section)]
const BYTE_SOURCE: &str = "
export interface ByteSource {
    name: string;
    /** At most `most` bytes from `offset` on, and none at the end. They need last only until the next call. */
    bytesAt(offset: number, most: number): Uint8Array;
    /** Called now and then in a long pass. The reading waits for any promise. */
    giveWay(): Promise<void> | undefined;
}";

#[wasm_bindgen]
extern "C" {
    /// Bytes that stay outside the core's memory, which never shrinks.
    #[wasm_bindgen(typescript_type = "ByteSource")]
    pub type ByteSource;

    #[wasm_bindgen(method, getter, js_name = name)]
    fn file_name(this: &ByteSource) -> String;

    #[wasm_bindgen(method, catch, js_name = bytesAt)]
    fn bytes_at(this: &ByteSource, offset: f64, most: usize) -> Result<Uint8Array, js_sys::Error>;

    #[wasm_bindgen(method, js_name = giveWay)]
    fn give_way(this: &ByteSource) -> Option<Promise>;
}

struct Pass<'a> {
    source: &'a ByteSource,
    offset: f64,
}

impl Read for Pass<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.source.bytes_at(self.offset, buffer.len());
        let bytes = bytes.map_err(|error| io::Error::other(String::from(error.message())))?;
        let length = bytes.length();
        bytes.copy_to(&mut buffer[..length as usize]);
        self.offset += f64::from(length);
        Ok(length as usize)
    }
}

impl Input for ByteSource {
    fn name(&self) -> String {
        self.file_name()
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(Pass { source: self, offset: 0.0 }))
    }

    fn arrival(&self) -> Arrival<'_> {
        Box::pin(async {
            if let Some(pause) = self.give_way() {
                JsFuture::from(pause).await.map_err(|_| io::Error::other("the reading was stopped"))?;
            }
            Ok(())
        })
    }
}

#[wasm_bindgen]
impl Dataset {
    /// Reads files as one table, with any tables of node `details`, on any thread.
    #[wasm_bindgen(js_name = readBytes)]
    pub async fn read_bytes(
        files: Vec<ByteSource>,
        details: Vec<ByteSource>,
        options: Ts<ReadOptions>,
    ) -> Outcome<Dataset> {
        let options = receive(options)?;
        Ok(Self::new(events::read_async(&files, &details, &options).await?, options))
    }
}

/// The result JSON of a simpler triclustering, from that of a finer one.
#[wasm_bindgen(js_name = simplifyResult)]
pub fn simplify_result(json: &str, detail: Ts<Detail>) -> Outcome<String> {
    let report = Report::parse(json)?;
    let whole = report.to_model()?;
    let simpler = whole.simplified(receive(detail)?)?;
    Ok(to_json(&Report::new(&simpler, report.settings, report.reading).relative_to(&whole)))
}
