//! Gephi's lists of times in one cell: `<[t1, t2]>` for timestamps, and `<[from, to]; [from, to]>` for intervals.

pub fn is_timeset(cell: &[u8]) -> bool {
    matches!(cell, [b'<', b'[' | b'(', .., b'>'])
}

/// Whether a column's timesets are intervals. A lone pair could be either, so pairs alone are taken as intervals.
pub fn are_intervals<'a>(cells: impl Iterator<Item = &'a [u8]>) -> bool {
    cells.filter(|cell| is_timeset(cell)).all(|cell| cell.contains(&b';') || times(cell, false).count() == 2)
}

/// Each timestamp, or the start of each interval. A cell that is no timeset is one time.
pub fn times(cell: &[u8], intervals: bool) -> impl Iterator<Item = &[u8]> {
    let listed = is_timeset(cell);
    let items = cell.split(move |&byte| listed && byte == if intervals { b';' } else { b',' });
    items.map(move |item| {
        let pieces = &mut item.split(|byte| b"<>[](),\"".contains(byte)).map(<[u8]>::trim_ascii);
        if listed { pieces.find(|piece| !piece.is_empty()).unwrap_or_default() } else { item }
    })
}

pub fn first(cell: &[u8]) -> &[u8] {
    times(cell, false).next().unwrap_or_default()
}
