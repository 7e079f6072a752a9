//! Tables that open safely in a spreadsheet.

use std::io::{self, Write};

/// Rows as CSV. A cell that a spreadsheet would run as a formula gets an apostrophe, and so stays text.
///
/// ```
/// assert_eq!(blocktide::to_csv([["=1+1", "-2.5", "a,b"]]), "'=1+1,-2.5,\"a,b\"\n");
/// ```
pub fn to_csv(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<[u8]>>>) -> String {
    let mut text = Vec::new();
    write_csv(&mut text, rows).expect("memory takes any row");
    String::from_utf8(text).expect("every cell was text")
}

pub fn write_csv(
    out: &mut dyn Write,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<[u8]>>>,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(out);
    for row in rows {
        let cells = row.into_iter().map(|cell| {
            let text = String::from_utf8_lossy(cell.as_ref());
            let runs = text.trim_start().starts_with(['=', '+', '-', '@']) && !text.parse().is_ok_and(f64::is_finite);
            if runs { format!("'{text}") } else { text.into() }
        });
        // The library's own conversion hides the kind of error, which tells a closed pipe from a full disk.
        writer.write_record(cells).map_err(|error| match error.kind() {
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
            _ => error.into(),
        })?;
    }
    writer.flush()
}
