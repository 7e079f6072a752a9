//! Text becomes rows of cells.

use std::collections::BTreeMap;
use std::io::{BufRead, Chain, Cursor, Read};

use super::split::{Row, Splitter};
use super::text::Text;
use crate::{Error, Result};

pub struct Table<'a> {
    /// Of the start that was looked at, and the rest.
    rows: Splitter<Chain<Cursor<Vec<u8>>, Text<'a>>>,
    pub separator: u8,
}

impl<'a> Table<'a> {
    pub(super) fn new(bytes: &'a mut dyn BufRead, separator: Option<u8>) -> Result<Self> {
        let (mut text, mut head) = (Text::new(bytes), Vec::new());
        text.by_ref().take(1 << 14).read_to_end(&mut head)?;
        if head.iter().filter(|byte| matches!(byte, 0..9)).count() * 200 > head.len() || head.starts_with(b"%PDF") {
            return Err(Error::Binary);
        }
        if matches!(
            head.trim_ascii_start(),
            [b'{' | b'[', b'{' | b'"' | b'\n' | b'[', ..] | [b'<', b'?' | b'!', ..] | [b'<', b'h', b't', b'm', ..]
        ) {
            return Err(Error::Unreadable("it is JSON, XML or a web page, not a table; save it as CSV".into()));
        }
        let separator = separator.unwrap_or_else(|| guess_separator(&head));
        Ok(Self { rows: Splitter::new(Cursor::new(head).chain(text), separator), separator })
    }

    /// The next row that is not blank.
    #[inline]
    pub fn next(&mut self) -> Result<Option<&Row>> {
        Ok(self.rows.next()?)
    }
}

/// A cell without the spaces around it. A cell that the row lacks is empty.
#[inline(always)]
pub fn cell(row: &Row, column: usize) -> &[u8] {
    match row.get(column) {
        plain @ ([b'#'..=b'~'] | [b'#'..=b'~', .., b'#'..=b'~']) => plain,
        other => trimmed(other),
    }
}

fn trimmed(cell: &[u8]) -> &[u8] {
    match cell {
        // After a space, a quote is not seen as one.
        [b' ', b'"', inner @ .., b'"'] => inner.trim_ascii(),
        other => str::from_utf8(other).map_or(other, |text| text.trim().as_bytes()),
    }
}

/// The separator under which most rows have the same number of cells, and at least two.
fn guess_separator(head: &[u8]) -> u8 {
    let end = memchr::memchr_iter(b'\n', head).nth(100).unwrap_or(head.len());
    let fit = |separator: u8| {
        let (mut widths, mut rows, mut first) = (BTreeMap::new(), 0, None);
        let mut sample = Splitter::new(&head[..end], separator);
        while let Ok(Some(row)) = sample.next() {
            let width = row.len();
            if !matches!(row.get(0).trim_ascii(), [b'#' | b'%', ..]) {
                *widths.entry(width).or_insert(0) += 1;
                rows += 1;
                first.get_or_insert(width);
            }
        }
        let (width, agreeing) =
            widths.into_iter().filter(|&(width, _)| width > 1).max_by_key(|&(width, rows)| (rows, width))?;
        // Names with spaces in them, under a header without, are one column.
        let one_column = separator == b' ' && first != Some(width) && !head.iter().any(u8::is_ascii_digit);
        (3 * agreeing >= rows && !one_column).then_some((separator, 1000 * agreeing / rows, width))
    };
    // Later candidates are likelier to be part of a cell: a decimal comma, or the space between a date and a time.
    let better = |best: (u8, usize, usize), next: (u8, usize, usize)| {
        let wins = if next.0 == b' ' {
            next.1 > best.1 && next.2 > best.2
        } else {
            next.1 > best.1 && (next.2 >= best.2 || best.1 < 800)
                || next.1 == best.1 && next.2 > best.2 + 1 && best.0 != b'\t'
        };
        if wins { next } else { best }
    };
    b"\t;|, ".iter().filter_map(|&separator| fit(separator)).reduce(better).map_or(b',', |best| best.0)
}
