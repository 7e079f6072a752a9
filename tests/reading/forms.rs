//! The same events give the same result, however they are saved.

use std::io::{Cursor, Write};

use blocktide::events::{Clock, Direction, EventsBuilder, ReadOptions, read};
use jiff::civil::date;
use proptest::prelude::*;
use zip::write::SimpleFileOptions;

use super::{listed, read_with, reading, refusal, seeded};

const NAMES: [&str; 8] = ["007", "7", "NA", "José Müller", "Françoise, aînée", "say \"when\"", "two\nlines", "a;b"];
const DATES: [&str; 8] = [
    "%Y-%m-%dT%H:%M:%S",
    "%Y-%m-%d %H:%M:%S+00:00",
    "%d/%m/%Y %H:%M",
    "%-m/%-d/%y %-I:%M:%S %p",
    "%d.%m.%Y %H:%M",
    "%B %-d, %Y %-I:%M %P",
    "%a, %-d %b %Y %H:%M:%S -0000 (UTC)",
    "%Y%m%d%H%M%S",
];

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

fn excel(rows: &[Vec<String>]) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write(0, 0, "Notes on the data").unwrap();
    let sheet = book.add_worksheet();
    for (row, cells) in rows.iter().enumerate() {
        sheet.write_row(row as u32 + 2, 1, cells).unwrap();
    }
    book.save_to_buffer().unwrap()
}

fn open_document(rows: &[Vec<String>]) -> Vec<u8> {
    let cell = |text: &String| {
        let text = text.replace('\n', "</text:p><text:p>");
        format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#)
    };
    let rows: String = rows
        .iter()
        .map(|row| format!("<table:table-row>{}</table:table-row>", row.iter().map(cell).collect::<String>()))
        .collect();
    let content = format!(
        r#"<office:document-content><office:spreadsheet><table:table table:name="Sheet">{rows}</table:table></office:spreadsheet></office:document-content>"#
    );
    let kind = b"application/vnd.oasis.opendocument.spreadsheet";
    zipped(&[
        ("mimetype", kind),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_form_and_row_order_gives_the_same_events(
        rows in prop::collection::vec((0..8usize, 0..8usize, 0..500_000i64), 30..60),
        (separator, line_end, encoding, packing, spelling) in (0..5usize, 0..3usize, 0..5, 0..6, 0..8usize),
        [header, title, gaps, time_first] in any::<[bool; 4]>(),
    ) {
        let start = date(2001, 1, 13).at(0, 0, 0, 0);
        let mut truth = EventsBuilder::new(Direction::Directed);
        let mut sorted = [&rows[..], &[(3, 4, 0)]].concat();
        sorted.sort();
        for &(source, target, minutes) in &sorted {
            truth.add(NAMES[source], NAMES[target], 979_344_000.0 + 60.0 * minutes as f64, 1).unwrap();
        }

        let written = |&(source, target, minutes): &(usize, usize, i64)| {
            let time = (start + jiff::SignedDuration::from_mins(minutes)).strftime(DATES[spelling]);
            vec![NAMES[source].to_string(), NAMES[target].into(), time.to_string()]
        };
        let mut table: Vec<Vec<String>> = rows.iter().chain(&[(3, 4, 0)]).map(written).collect();
        let titles = vec![" From".to_string(), "TO ".into(), "Date".into()];
        if header {
            table.insert(0, titles.clone());
        }
        table.iter_mut().for_each(|row| row.rotate_right(usize::from(time_first)));
        let saved = |table: &[Vec<String>]| {
            let mut writer = csv::WriterBuilder::new().delimiter(b",;\t| "[separator]).from_writer(Vec::new());
            table.iter().for_each(|row| writer.write_record(row).unwrap());
            let body = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let top = if title { "Letters\n# exported by hand, in 2002\n\n" } else { "" };
            let text = format!("{top}{body}{}", if gaps { "\n\n" } else { "" }).replace('\n', ["\n", "\r\n", "\r"][line_end]);
            match encoding {
                0 => text.trim_end().as_bytes().to_vec(),
                1 => format!("\u{feff}{text}").into_bytes(),
                2 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
                3 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
                _ => encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(),
            }
        };
        let files = match packing {
            0 => vec![saved(&table)],
            1 => vec![gzipped(&saved(&table))],
            2 => vec![zipped(&[("__MACOSX/._a.csv", b"\0\0"), ("read me.txt", b"Thanks"), ("data/a.csv", &saved(&table))])],
            3 => vec![excel(&table)],
            4 => vec![open_document(&table)],
            _ => vec![saved(&table[..15]), saved(&[&table[..usize::from(header)], &table[15..]].concat())],
        };
        let inputs: Vec<_> = files.iter().map(|bytes| ("file", &bytes[..])).collect();
        let found = read(&inputs, &[], &ReadOptions::default()).map_err(|error| TestCaseError::fail(error.to_string()))?;
        prop_assert!(found.events == truth.finish(Clock::Calendar).unwrap(), "{:?}", found.summary);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_table_panics_and_every_row_is_accounted_for(
        pieces in prop::collection::vec(prop::sample::select(vec![
            ",", ",", ";", "\t", " ", "\n", "\n", "\r", "\"", "#", "a", "é", "source", "target", "time", "count", "id", "0", "1", "13",
            "1e999", "-", "/", ":", ".", "2001-01-01", "<[", "]>", "May", "<gexf><edge source='a' target='b'", "/>", "\u{feff}", "PK\x03\x04",
        ]), 0..60),
    ) {
        if let Ok(reading) = read_with(pieces.concat(), ReadOptions::default()) {
            prop_assert_eq!(reading.summary.rows, reading.summary.kept + reading.summary.skipped.values().sum::<u32>());
            prop_assert!(reading.summary.kept > 0 && reading.events.times().iter().all(|time| time.is_finite()));
        }
    }
}

#[test]
fn windows_text_is_decoded_even_if_its_first_accent_comes_late() {
    let text = format!("from,to\n{}José,Hélène\nJosè,Hélène\n", "ann,bob\n".repeat(50_000));
    assert_eq!(reading(encoding_rs::WINDOWS_1252.encode(&text).0).events.names()[..3], ["Hélène", "Josè", "José"]);
}

#[test]
fn an_accent_is_kept_at_the_end_of_a_file_and_across_the_end_of_the_sample() {
    let windows = encoding_rs::WINDOWS_1252.encode("from,to\nAnna,Jose\nPierre,Andre\nMarie,André").0;
    assert!(reading(windows).events.names().contains(&"André".to_string()));
    for padding in ["", "x"] {
        let text = format!("from,to\n{padding}a,b\n{}", format!("{0},{0}\n", "é".repeat(100)).repeat(400));
        assert_eq!(reading(text).events.names().last(), Some(&"é".repeat(100)));
    }
}

#[test]
fn a_spreadsheets_own_dates_and_numbers_are_read() {
    let (mut book, format) =
        (rust_xlsxwriter::Workbook::new(), rust_xlsxwriter::Format::new().set_num_format("dd/mm/yyyy hh:mm"));
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["from", "to", "when"]).unwrap().write_row(1, 0, [7, 8]).unwrap();
    sheet.write_with_format(1, 2, 36_893.75, &format).unwrap();
    assert_eq!(listed(&reading(book.save_to_buffer().unwrap())), ["7>8@2001-01-02T18:00:00"]);
}

#[test]
fn what_is_past_a_limit_or_no_table_is_refused_with_its_cause() {
    assert!(refusal(gzipped(&vec![b'\n'; 20 << 20])).contains("lines in a row are empty"));
    assert!(refusal(format!("from,to\na,b\n\"{}", "c,d\n".repeat(2 << 20))).contains("never closed"));
    assert!(refusal("from,to,time\na,b,1\n\"c,d,2\ne,f,3\n").contains("line 3 is never closed"));
    assert!(refusal("from,to,count\na,b,1500000000\nb,a,1500000000\n").contains("the limit"));
    assert!(refusal("name\nAda Lovelace\nCharles Babbage\n").contains("one column"));
    assert!(refusal("[{\"source\": 1, \"target\": 2}]").contains("JSON"));
    assert!(refusal(&gzipped(&b"from,to\na,b\n".repeat(100))[..30]).contains("could not be read"));
}
