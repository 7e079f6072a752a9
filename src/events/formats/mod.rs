//! Files become *parts*: tables of text, whatever they were packed or saved in.

mod gexf;
mod matrix;
mod split;
mod table;
mod text;
mod workbook;

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::pin::Pin;
use std::rc::Rc;

pub use matrix::as_list;
use pollster::block_on;
pub use split::Row;
pub use table::{Table, cell};
use zip::ZipArchive;

use crate::{Error, Result};

/// The most bytes of text in one file, once unpacked.
pub const MAX_TEXT: u64 = 8 << 30;
/// The most bytes of a zip, workbook or GEXF file, which is held in memory, and of a workbook once unpacked.
pub const MAX_HELD: u64 = 500 << 20;
/// A file that ends within this many bytes is read once and kept.
const SMALL: u64 = 1 << 18;

/// Something that holds a table: a file, a blob in the browser, or bytes. It may be opened several times.
pub trait Input {
    fn name(&self) -> String;
    fn open(&self) -> io::Result<Box<dyn Read + '_>>;

    /// Awaited now and then in a long pass, so that what was opened last can fetch ahead instead of blocking.
    fn arrival(&self) -> Arrival<'_> {
        Box::pin(async { Ok(()) })
    }
}

pub type Arrival<'a> = Pin<Box<dyn Future<Output = io::Result<()>> + 'a>>;

/// A file's name and its bytes.
impl Input for (&str, &[u8]) {
    fn name(&self) -> String {
        self.0.into()
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.1))
    }
}

#[derive(Clone)]
enum Source<'a> {
    Large(&'a dyn Input),
    Held(Rc<[u8]>),
    Member(Rc<[u8]>, usize),
    /// Comma-separated UTF-8 that was made from another format.
    Converted(Rc<[u8]>),
}

#[derive(Clone)]
pub struct Part<'a> {
    pub name: String,
    source: Source<'a>,
    /// Whether it came with others in one file, and so may have nothing to do with the events.
    pub bundled: bool,
}

impl<'a> Part<'a> {
    pub fn all_of(input: &'a dyn Input) -> Result<Vec<Self>> {
        let mut head = Vec::new();
        input.open()?.take(SMALL).read_to_end(&mut head)?;
        let source = if (head.len() as u64) < SMALL { Source::Held(head.into()) } else { Source::Large(input) };
        Self { name: input.name(), source, bundled: false }.unpacked()
    }

    fn converted(name: String, csv: Vec<u8>, bundled: bool) -> Self {
        Self { name, source: Source::Converted(csv.into()), bundled }
    }

    fn unpacked(self) -> Result<Vec<Self>> {
        let head = self.with_bytes(|bytes| Ok(bytes.fill_buf()?.iter().take(2048).copied().collect::<Vec<u8>>()))?;
        if head.starts_with(b"\xd0\xcf\x11\xe0") {
            return workbook::sheets(&self.name, &self.whole()?);
        }
        if head.trim_ascii_start().iter().take(4).any(|&byte| byte == b'<')
            && memchr::memmem::find(&head, b"<gexf").is_some()
        {
            return gexf::tables(&self.name, &self.whole()?);
        }
        if !head.starts_with(b"PK\x03\x04") {
            return Ok(vec![self]);
        }
        let bytes: Rc<[u8]> = self.whole()?.into();
        let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(unreadable)?;
        let is_workbook = ["xl/workbook.xml", "xl/workbook.bin", "content.xml"]
            .iter()
            .any(|name| archive.index_for_name(name).is_some());
        if archive
            .decompressed_size()
            .is_some_and(|size| size > u128::from(if is_workbook { MAX_HELD } else { MAX_TEXT }))
        {
            return Err(too_large(if is_workbook { MAX_HELD } else { MAX_TEXT }));
        }
        if is_workbook {
            return workbook::sheets(&self.name, &bytes);
        }
        if matches!(self.source, Source::Member(..)) {
            return Err(Error::Unreadable("it is a zip file inside another; unpack it first".into()));
        }
        let mut parts = Vec::new();
        for index in 0..archive.len() {
            let name = archive.by_index_raw(index).map_err(unreadable)?.name().map_err(unreadable)?.to_string();
            let hidden = name.split('/').any(|step| step.is_empty() || step.starts_with('.') || step == "__MACOSX");
            if !hidden {
                parts.extend(Self { name, source: Source::Member(bytes.clone(), index), bundled: true }.unpacked()?);
            }
        }
        Ok(parts)
    }

    fn whole(&self) -> Result<Vec<u8>> {
        let mut whole = Vec::new();
        self.with_bytes(|bytes| Ok(bytes.take(MAX_HELD + 1).read_to_end(&mut whole)?))?;
        if whole.len() as u64 > MAX_HELD { Err(too_large(MAX_HELD)) } else { Ok(whole) }
    }

    fn with_bytes<T>(&self, visit: impl FnOnce(&mut dyn BufRead) -> Result<T>) -> Result<T> {
        block_on(self.streaming(async |bytes| visit(bytes)))
    }

    async fn streaming<T>(&self, visit: impl AsyncFnOnce(&mut dyn BufRead) -> Result<T>) -> Result<T> {
        let mut archive;
        let bytes: Box<dyn Read> = match &self.source {
            Source::Large(input) => input.open()?,
            Source::Held(bytes) | Source::Converted(bytes) => Box::new(&bytes[..]),
            Source::Member(bytes, index) => {
                archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(unreadable)?;
                Box::new(archive.by_index(*index).map_err(unreadable)?)
            }
        };
        let mut bytes = BufReader::with_capacity(1 << 16, bytes);
        if bytes.fill_buf()?.starts_with(b"\x1f\x8b") {
            return visit(&mut BufReader::with_capacity(1 << 15, flate2::bufread::MultiGzDecoder::new(bytes))).await;
        }
        visit(&mut bytes).await
    }

    pub fn with_table<T>(&self, visit: impl FnOnce(&mut Table) -> Result<T>) -> Result<T> {
        self.with_bytes(|bytes| visit(&mut self.table(bytes)?))
    }

    /// Visits the table again and again until `goes_on` is false, and lets more of a large input arrive in between.
    pub async fn in_batches(&self, mut goes_on: impl FnMut(&mut Table) -> Result<bool>) -> Result<()> {
        let visit = async |bytes: &mut dyn BufRead| {
            let mut table = self.table(bytes)?;
            while goes_on(&mut table)? {
                if let Source::Large(input) = self.source {
                    input.arrival().await?;
                }
            }
            Ok(())
        };
        self.streaming(visit).await
    }

    fn table<'b>(&self, bytes: &'b mut dyn BufRead) -> Result<Table<'b>> {
        Table::new(bytes, matches!(self.source, Source::Converted(_)).then_some(b','))
    }
}

fn unreadable(cause: impl ToString) -> Error {
    Error::Unreadable(cause.to_string())
}

fn too_large(limit: u64) -> Error {
    let size = if limit < 1 << 30 { format!("{} MB", limit >> 20) } else { format!("{} GB", limit >> 30) };
    Error::TooLarge(format!(
        "Unpacked, the file is over {size}, which is the limit for its kind. Save fewer rows or columns as CSV."
    ))
}

/// Rows as comma-separated text.
struct Converter(csv::Writer<Vec<u8>>);

impl Converter {
    fn new() -> Self {
        Self(csv::WriterBuilder::new().flexible(true).from_writer(Vec::new()))
    }

    fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<()> {
        self.0.write_record(cells).map_err(unreadable)
    }

    fn finish<'a>(self, name: String, bundled: bool) -> Result<Part<'a>> {
        Ok(Part::converted(name, self.0.into_inner().map_err(unreadable)?, bundled))
    }
}
