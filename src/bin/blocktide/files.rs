//! Reads and writes files, and names them in errors.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use blocktide::events::{self, ReadOptions, Reading};
use blocktide::{Error, Result};

const STANDARD_INPUT: &str = "-";

/// A table is read more than once, so one that comes through a pipe is held in memory.
struct Table<'a> {
    path: &'a Path,
    piped: Option<Vec<u8>>,
}

impl<'a> Table<'a> {
    fn new(path: &'a Path) -> io::Result<Self> {
        Ok(Self {
            path,
            piped: (!path.is_file() || path.as_os_str() == STANDARD_INPUT).then(|| bytes(path)).transpose()?,
        })
    }
}

impl events::Input for Table<'_> {
    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match &self.piped {
            Some(bytes) => Box::new(&bytes[..]),
            None => Box::new(File::open(self.path).map_err(named(self.path))?),
        })
    }
}

pub fn read(files: &[PathBuf], options: &ReadOptions) -> Result<Reading> {
    read_with_details(files, &[], options)
}

pub fn read_with_details(files: &[PathBuf], details: &[PathBuf], options: &ReadOptions) -> Result<Reading> {
    let [files, details] =
        [files, details].map(|paths| paths.iter().map(|path| Table::new(path)).collect::<io::Result<Vec<_>>>());
    events::read(&files?, &details?, options)
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    std::fs::write(path, text)
        .map_err(|error| Error::Setting(format!("The file could not be written: {}.", named(path)(error))))
}

/// What `parse` makes of a file's text.
pub fn parsed<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    parse(&String::from_utf8_lossy(&bytes(path)?))
        .map_err(|error| Error::InFile(path.display().to_string(), error.into()))
}

fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path.as_os_str() == STANDARD_INPUT {
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        std::fs::read(path).map_err(named(path))
    }
}

/// Puts a file's name in an error about it.
fn named(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}
