//! Excel and OpenDocument workbooks.

use std::io::Cursor;

use calamine::{Data, Reader, SheetVisible, Sheets};

use super::{Converter, Part, unreadable};
use crate::Result;

/// Each sheet that is on show, with its rows on the lines that the spreadsheet numbers them by.
#[inline(never)]
pub fn sheets<'a>(name: &str, bytes: &[u8]) -> Result<Vec<Part<'a>>> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let shown = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let (sheets, mut parts): (Vec<String>, _) = (shown.map(|sheet| sheet.name.clone()).collect(), Vec::new());
    for sheet in sheets {
        let mut rows = Rows { table: Converter::new(), done: 0, cells: Vec::new() };
        // A chart on a sheet of its own has no cells. A range takes memory for the whole rectangle, which one stray
        // cell can make vast in Excel's newer format.
        if let Sheets::Xlsx(workbook) = &mut workbook {
            let Ok(mut cells) = workbook.worksheet_cells_reader(&sheet) else { continue };
            while let Some(cell) = cells.next_cell().map_err(unreadable)? {
                rows.add(cell.get_position(), &cell.get_value().clone().into())?;
            }
        } else if let Ok(range) = workbook.worksheet_range(&sheet) {
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                rows.add((top + row as u32, left + column as u32), value)?;
            }
        }
        rows.end_row()?;
        parts.push(rows.table.finish(format!("{name}/{sheet}"), true)?);
    }
    Ok(parts)
}

/// Cells, in the order of reading, become rows.
struct Rows {
    table: Converter,
    done: u32,
    cells: Vec<String>,
}

impl Rows {
    fn add(&mut self, (row, column): (u32, u32), value: &Data) -> Result<()> {
        if row > 1 << 24 || column > 1 << 14 {
            return Err(unreadable("a cell lies outside the sheet"));
        }
        if *value != Data::Empty {
            (self.done..row).try_for_each(|_| self.end_row())?;
            self.cells.resize(self.cells.len().max(column as usize + 1), String::new());
            self.cells[column as usize] = text(value);
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<()> {
        self.done += 1;
        self.table.row(self.cells.drain(..))
    }
}

fn text(cell: &Data) -> String {
    match cell {
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
            let date = if time.as_f64() < 1.0 { String::new() } else { format!("{year:04}-{month:02}-{day:02}") };
            let at_midnight = time.as_f64() >= 1.0 && time.as_f64().fract() == 0.0;
            if at_midnight { date } else { format!("{date} {hour:02}:{minute:02}:{second:02}.{milli:03}") }
        }
        // OpenDocument writes a clock time as PT08H15M00S.
        Data::DurationIso(time) => time.trim_start_matches("PT").trim_end_matches('S').replace(['H', 'M'], ":"),
        Data::Error(_) => String::new(),
        other => other.to_string(),
    }
}
