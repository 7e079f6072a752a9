//! An export in pieces, which a browser takes one at a time. Held whole, it would swell WebAssembly's memory for good.

use std::io::{self, BufWriter, Write};

use crate::{Error, Result};

const PIECE: usize = 1 << 20;

struct Limited<'a> {
    take: &'a mut dyn FnMut(&[u8]) -> io::Result<()>,
    room: usize,
}

impl Write for Limited<'_> {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        self.room = self.room.checked_sub(piece.len()).ok_or(io::ErrorKind::FileTooLarge)?;
        (self.take)(piece)?;
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Passes what `write` writes to `take`, up to `most` bytes.
pub fn in_pieces(
    most: usize,
    write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    take: &mut dyn FnMut(&[u8]) -> io::Result<()>,
) -> Result<()> {
    let mut out = BufWriter::with_capacity(PIECE, Limited { take, room: most });
    write(&mut out).and_then(|()| out.flush()).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::FileTooLarge => format!("over {} MB, which is the limit here", most >> 20),
            _ => "more than there is room for".into(),
        };
        Error::TooLarge(format!("The export is {cause}. Export fewer periods or roles, or use the command line."))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spreadsheet::write_csv;

    fn pieces(rows: usize) -> Result<Vec<Vec<u8>>> {
        let mut pieces = Vec::new();
        in_pieces(3 * PIECE, &|out| write_csv(out, std::iter::repeat_n(["abc"], rows)), &mut |piece| {
            pieces.push(piece.to_vec());
            Ok(())
        })?;
        Ok(pieces)
    }

    #[test]
    fn small_pieces_make_up_the_whole() {
        for rows in [1, 3 * PIECE / 4] {
            let pieces = pieces(rows).unwrap();
            assert!(pieces.iter().all(|piece| piece.len() <= PIECE));
            assert!(pieces.concat() == "abc\n".repeat(rows).as_bytes());
        }
    }

    #[test]
    fn an_export_stops_at_the_limit() {
        for rows in [3 * PIECE / 4 + 1, usize::MAX] {
            assert!(pieces(rows).unwrap_err().to_string().contains("over 3 MB"));
        }
    }
}
