//! A browser's file as something that Rust can read a block at a time, from inside a worker.
//!
//! A blocking read leaves the worker idle while another process fetches the bytes. So a long pass takes them from a
//! stream, which fetches meanwhile, and only what the stream has not brought is read by blocking.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Read};

use js_sys::{Function, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, FileReaderSync, ReadableStreamDefaultReader, ReadableStreamReadResult};

use crate::events::{Arrival, Input};

/// A smaller file is read at once, without giving way to the worker's other messages.
const STREAMED: f64 = 4e6;
const FIRST_BLOCK: f64 = 3e5;
const LARGEST_BLOCK: f64 = 16e6;

pub struct BlobInput<'a> {
    blob: Blob,
    size: f64,
    on_bytes: Option<&'a Function>,
    pass: RefCell<Pass>,
}

/// One reading from the file's start.
#[derive(Default)]
struct Pass {
    /// The bytes from `taken` up to `fetched`, and what brings the next.
    blocks: VecDeque<Uint8Array>,
    stream: Option<ReadableStreamDefaultReader>,
    taken: f64,
    fetched: f64,
    /// What had been taken at the last wait, and at the last report of progress.
    waited: f64,
    reported: f64,
}

impl<'a> BlobInput<'a> {
    /// Without `on_bytes`, nobody watches the progress, and it always blocks.
    pub fn new(blob: Blob, on_bytes: Option<&'a Function>) -> Self {
        Self { size: blob.size(), blob, on_bytes, pass: RefCell::default() }
    }

    fn fill(&self, buffer: &mut [u8]) -> Result<usize, JsValue> {
        let pass = &mut *self.pass.borrow_mut();
        if pass.blocks.is_empty() && pass.fetched < self.size {
            // A file is opened several times, and mostly left after its first block.
            let end = pass.fetched + (3.0 * pass.fetched).clamp(FIRST_BLOCK, LARGEST_BLOCK);
            let slice = self.blob.slice_with_f64_and_f64(pass.fetched, end)?;
            pass.blocks.push_back(Uint8Array::new(&FileReaderSync::new()?.read_as_array_buffer(&slice)?.into()));
            (pass.fetched, pass.stream) = (end, None);
        }
        let Some(block) = pass.blocks.pop_front() else { return Ok(0) };
        let (whole, length) = (block.length(), block.length().min(buffer.len() as u32));
        block.subarray(0, length).copy_to(&mut buffer[..length as usize]);
        if length < whole {
            pass.blocks.push_front(block.subarray(length, whole));
        }
        pass.taken += f64::from(length);
        if let Some(on_bytes) = self.on_bytes.filter(|_| pass.taken - pass.reported > STREAMED) {
            on_bytes.call1(&JsValue::NULL, &(pass.taken - pass.reported).into())?;
            pass.reported = pass.taken;
        }
        Ok(length as usize)
    }

    async fn fetch_ahead(&self) -> Result<(), JsValue> {
        let mut pass = self.pass.take();
        let wanted = (pass.taken + (2.0 * (pass.taken - pass.waited)).clamp(FIRST_BLOCK, LARGEST_BLOCK)).min(self.size);
        pass.waited = pass.taken;
        while self.on_bytes.is_some() && self.size > STREAMED && pass.fetched < wanted {
            let stream = match &pass.stream {
                Some(stream) => stream,
                None => {
                    pass.stream.insert(self.blob.slice_with_f64(pass.fetched)?.stream().get_reader().unchecked_into())
                }
            };
            let next: ReadableStreamReadResult = JsFuture::from(stream.read()).await?.unchecked_into();
            let block: Uint8Array = next.get_value().dyn_into()?;
            pass.fetched += f64::from(block.length());
            pass.blocks.push_back(block);
        }
        self.pass.replace(pass);
        Ok(())
    }
}

impl Input for BlobInput<'_> {
    fn name(&self) -> String {
        self.blob.dyn_ref().map_or_else(|| "the table".into(), File::name)
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        self.pass.take();
        Ok(Box::new(self))
    }

    fn arrival(&self) -> Arrival<'_> {
        Box::pin(async { self.fetch_ahead().await.map_err(gone) })
    }
}

impl Read for &BlobInput<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill(buffer).map_err(gone)
    }
}

fn gone(_: JsValue) -> io::Error {
    io::Error::other("it is a folder, or has been moved or changed since it was chosen")
}
