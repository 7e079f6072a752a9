//! Splits text at separators and line ends, where it lies, looking at 64 bytes at a time.
//!
//! Quotes follow the `csv` crate, to which a test holds this file. That crate takes a byte at a time and copies each
//! cell, which alone takes as long as all the rest of reading.

use std::io::{self, Read};

use wide::u8x16;

/// The longest row, in bytes.
const MAX_LINE: usize = 4 << 20;
const MAX_BLANK: u32 = 4_000_000;
const BLOCK: usize = 1 << 16;
const WINDOW: usize = 64;

/// Cells, as stretches of a text.
#[derive(Default)]
pub struct Row {
    text: Vec<u8>,
    cells: Vec<[u32; 2]>,
    /// The line on which it begins.
    pub line: u32,
}

impl Row {
    #[inline]
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// A cell as it is written. One that the row lacks is empty.
    #[inline]
    pub fn get(&self, column: usize) -> &[u8] {
        self.cells.get(column).map_or(&[], |&[start, end]| &self.text[start as usize..end as usize])
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|column| self.get(column))
    }

    /// A copy without the text of other rows.
    pub fn detached(&self) -> Self {
        let (mut text, mut cells) = (Vec::new(), Vec::new());
        for cell in self.iter() {
            cells.push([text.len() as u32, (text.len() + cell.len()) as u32]);
            text.extend(cell);
        }
        Self { text, cells, line: self.line }
    }

    /// Takes the quotes out of the cells that still begin with one, and gives their line breaks one form.
    #[cold]
    fn unquote(&mut self) {
        for [start, end] in &mut self.cells {
            let cell = &mut self.text[*start as usize..*end as usize];
            if cell.first() != Some(&b'"') {
                continue;
            }
            let (mut from, mut to, mut quoted) = (1, 0, true);
            while from < cell.len() {
                let (byte, taken) = match cell[from..] {
                    [b'"', b'"', ..] if quoted => (Some(b'"'), 2),
                    [b'"', ..] if quoted => (None, 1),
                    [b'\r', b'\n', ..] => (Some(b'\n'), 2),
                    [b'\r', ..] => (Some(b'\n'), 1),
                    _ => (Some(cell[from]), 1),
                };
                (from, quoted) = (from + taken, quoted && byte.is_some());
                if let Some(byte) = byte {
                    (cell[to], to) = (byte, to + 1);
                }
            }
            *end = *start + to as u32;
        }
    }
}

pub struct Splitter<R> {
    source: R,
    separator: u8,
    /// Its text is the block being split, then a line end, then room for a window.
    row: Row,
    /// Where the next row begins, and where the block ends.
    at: usize,
    filled: usize,
    line: u32,
    exhausted: bool,
}

impl<R: Read> Splitter<R> {
    pub fn new(source: R, separator: u8) -> Self {
        Self { source, separator, row: Row::default(), at: 0, filled: 0, line: 1, exhausted: false }
    }

    /// The next row that is not blank.
    #[inline]
    pub fn next(&mut self) -> io::Result<Option<&Row>> {
        let began = self.line;
        loop {
            if self.at >= self.filled || !self.split() {
                if self.exhausted {
                    return Ok(None);
                }
                if self.line - began > MAX_BLANK {
                    return Err(io::Error::other("over 4 million lines in a row are empty, which is the limit"));
                }
                self.refill()?;
            } else if self.row.iter().any(|cell| !cell.iter().all(u8::is_ascii_whitespace)) {
                // Spaces also line columns up.
                if self.separator == b' ' {
                    self.row.cells.retain(|[start, end]| start < end);
                }
                return Ok(Some(&self.row));
            }
        }
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        let text = &mut self.row.text;
        text.copy_within(self.at..self.filled, 0);
        (self.at, self.filled) = (0, self.filled - self.at);
        if self.filled > MAX_LINE {
            return Err(io::Error::other(
                "a row is over 4 MB long, which is the limit; look for a quote that is never closed",
            ));
        }
        // An unfinished row is split again from its start, so the block doubles.
        let least = (2 * self.filled).clamp(1, MAX_LINE + 2);
        text.resize(least.max(BLOCK) + 1 + WINDOW, 0);
        while self.filled < least && !self.exhausted {
            let read = self.source.read(&mut text[self.filled..least.max(BLOCK)])?;
            (self.filled, self.exhausted) = (self.filled + read, read == 0);
        }
        text[self.filled] = b'\n';
        Ok(())
    }

    /// Finds the next row's cells, unless it may go on in the next block.
    #[inline]
    fn split(&mut self) -> bool {
        let Row { text, cells, .. } = &mut self.row;
        cells.clear();
        let (mut start, mut window, mut breaks) = (self.at, self.at, 0);
        // `closed` is just after the cell's closing quote. `tangled` is just after the last thing to rewrite.
        let (mut quoted, mut closed, mut tangled) = (false, 0, 0);
        let end = 'row: loop {
            let mut marks = marks(&text[window..window + WINDOW], self.separator);
            while marks != 0 {
                let at = window + marks.trailing_zeros() as usize;
                marks &= marks - 1;
                let byte = text[at];
                if byte == b'"' {
                    if quoted {
                        (quoted, closed) = (false, at + 1);
                    } else if at == start || at == closed {
                        (quoted, tangled) = (true, if at == start { tangled } else { at + 1 });
                    }
                } else if quoted && at < self.filled {
                    breaks += u32::from(byte == b'\n' || byte == b'\r' && text[at + 1] != b'\n');
                    tangled = if byte == b'\r' { at + 1 } else { tangled };
                } else {
                    let mut cell = [start, at];
                    if closed > start || quoted {
                        if closed == at && tangled <= start { cell = [start + 1, at - 1] } else { tangled = at }
                    }
                    cells.push([cell[0] as u32, cell[1] as u32]);
                    if byte != self.separator {
                        break 'row at + usize::from(byte == b'\r' && text[at + 1] == b'\n');
                    }
                    start = at + 1;
                }
            }
            window += WINDOW;
        };
        if end >= self.filled && !self.exhausted {
            return false;
        }
        if tangled > 0 {
            self.row.unquote();
        }
        (self.row.line, self.line, self.at) = (self.line, self.line.saturating_add(breaks + 1), end + 1);
        true
    }
}

/// A bit for each separator, quote and line end.
#[inline]
fn marks(window: &[u8], separator: u8) -> u64 {
    window.as_chunks::<16>().0.iter().rev().fold(0, |marks, &bytes| {
        let is = |mark| u8x16::from(bytes).simd_eq(u8x16::splat(mark));
        marks << 16 | u64::from((is(separator) | is(b'"') | is(b'\n') | is(b'\r')).to_bitmask())
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn rows_are_those_of_the_csv_crate(text in "([a ,\"\r\n]|b{70}){0,40}", cut in 0..100usize) {
            let (before, after) = text.as_bytes().split_at(cut.min(text.len()));
            let (mut splitter, mut ours) = (Splitter::new(before.chain(after), b','), Vec::new());
            while let Some(row) = splitter.next()? {
                ours.push(row.iter().collect::<csv::ByteRecord>());
            }
            let plain = text.replace("\r\n", "\n").replace('\r', "\n");
            let reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(plain.as_bytes());
            let theirs = reader.into_byte_records().flatten().filter(|row| !row.as_slice().trim_ascii().is_empty());
            prop_assert_eq!(ours, theirs.collect::<Vec<_>>());
        }
    }
}
