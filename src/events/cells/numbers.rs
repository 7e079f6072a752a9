//! Reads a cell as a number.

/// A finite number, with a decimal point or a decimal comma, and perhaps groups of thousands.
#[inline]
pub fn number(cell: &[u8]) -> Option<f64> {
    // Eight digits are checked and added up at once, in the bytes of one word.
    let (mut whole, mut plain, mut rest) = (0, (1..16).contains(&cell.len()), cell);
    if let Some((&eight, after)) = cell.split_first_chunk() {
        let digits = u64::from_le_bytes(eight) ^ 0x3030_3030_3030_3030;
        plain &= (digits.wrapping_add(0x7676_7676_7676_7676) | digits) & 0x8080_8080_8080_8080 == 0;
        let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        (whole, rest) = (fours.wrapping_mul(10_000 << 32 | 1) >> 32, after);
    }
    for digit in rest.iter().take(7).map(|byte| byte.wrapping_sub(b'0')) {
        (whole, plain) = (whole * 10 + u64::from(digit), plain & (digit < 10));
    }
    if plain { Some(whole as i64 as f64) } else { marked(cell) }
}

#[inline(never)]
fn marked(cell: &[u8]) -> Option<f64> {
    let text = str::from_utf8(cell).ok()?;
    text.parse().ok().or_else(|| as_written(text)).filter(|value: &f64| value.is_finite())
}

/// The last mark is the decimal one, unless it is one of several alike or cannot be one.
fn as_written(text: &str) -> Option<f64> {
    let last = text.chars().rfind(|mark| !mark.is_ascii_digit())?;
    let (whole, fraction) = match last {
        '.' | ',' if text.matches(last).count() == 1 => text.rsplit_once(last)?,
        _ => (text, "0"),
    };
    let digits = if whole.parse::<i64>().is_ok() { whole.into() } else { ungrouped(whole)? };
    format!("{digits}.{fraction}").parse().ok()
}

/// The digits of a whole number that is written in groups of three, such as 1,234.
pub fn ungrouped(text: &str) -> Option<String> {
    let mark = text.chars().find(|mark| [',', '.', ' ', '\'', '\u{a0}', '\u{202f}'].contains(mark))?;
    let (first, rest) = text.split_once(mark)?;
    let digits = |group: &str, lengths: std::ops::RangeInclusive<usize>| {
        lengths.contains(&group.len()) && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    (digits(first, 1..=3) && !first.starts_with('0') && rest.split(mark).all(|group| digits(group, 3..=3)))
        .then(|| text.replace(mark, ""))
}
