//! Nothing vanishes silently.

use std::collections::BTreeMap;

use blocktide::events::{Clock, Direction, EventsBuilder, ReadOptions, Snapshots, Step};

use super::{read_with, reading};

#[test]
fn each_skipped_row_has_its_line_and_reason() {
    let lines = [
        "from,to,date",
        "a,b,2001-01-01",
        "",
        "=a,,2001-01-02",
        "\"two",
        "lines\",b,soon",
        "a,b,2001-00-00",
        "a,b,2001-01-03,d",
        "from,to,date",
        "a,b,2001-01-04",
        "a,b,",
    ];
    for line_end in ["\n", "\r\n", "\r"] {
        let reading = reading(lines.join(line_end));
        let found: Vec<_> =
            reading.summary.skipped_lines.iter().map(|(reason, lines)| format!("{reason} {lines:?}")).collect();
        let expected = [
            "incomplete date [7]",
            "more cells than there are columns [8]",
            "no target [4]",
            "no time [11]",
            "the header again [9]",
            "unreadable time [5]",
        ];
        assert_eq!((found, reading.summary.rows, reading.summary.kept), (expected.map(String::from).into(), 8, 2));
        assert!(
            reading
                .skipped
                .to_csv(&reading.summary.header)
                .starts_with("file,line,reason,from,to,date\ntable.csv,4,no target,'=a,,2001-01-02\n")
        );
    }
}

#[test]
fn repeats_self_links_strays_and_rare_nodes_are_seen_and_each_has_its_remedy() {
    let usual =
        (0..96).map(|row| format!("n{},n{},2001-{:02}-{:02}\n", row % 4, (row + 1) % 4, row / 8 + 1, row % 8 * 3 + 1));
    let table = format!(
        "from,to,date\n{}n0,n1,2001-01-01\nn2,n2,2001-05-05\nn0,n1,1979-12-31\nodd,n1,2001-12-31 23:00\n",
        usual.collect::<String>()
    );
    let whole = reading(&table);
    let strays = whole.summary.strays.unwrap();
    assert_eq!((whole.summary.repeats, whole.summary.self_links, strays.events), (1, 1, 1));
    let snapshots = Snapshots::new(&whole.events, Step::Auto).unwrap();
    assert_eq!((snapshots.step, snapshots.periods.len()), (Step::Month, 13));

    let usual = ReadOptions::default;
    let remedies = [
        (ReadOptions { distinct: true, ..usual() }, "a repeat"),
        (ReadOptions { drop_self_links: true, ..usual() }, "a self-link"),
        (ReadOptions { from: Some(strays.from), until: Some(strays.until), ..usual() }, "outside the range of time"),
        (
            ReadOptions { from: Some("2001".into()), until: Some("2001-12".into()), ..usual() },
            "outside the range of time",
        ),
        (ReadOptions { min_events: 2, ..usual() }, "a rare node"),
    ];
    for (options, reason) in remedies {
        let summary = read_with(&table, options).unwrap().summary;
        assert_eq!((summary.events, summary.skipped), (99, [(reason.to_string(), 1)].into()));
    }
}

#[test]
fn rows_with_ids_of_their_own_are_no_repeats() {
    let repeats = |ids: [u8; 2]| {
        reading(format!("rental id,from,to,date\n{},a,b,2001-01-01\n{},a,b,2001-01-01\n", ids[0], ids[1]))
            .summary
            .repeats
    };
    assert_eq!((repeats([1, 2]), repeats([1, 1])), (0, 1));
}

#[test]
fn a_table_away_from_the_corner_and_a_cell_in_the_far_one_are_both_read() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    let rows = [["from", "to", "date"], ["a", "b", "2001-01-01"], ["b", "c", "2001-01-02"], ["c", "a", "2001-01-03"]];
    sheet.write_row_matrix(2, 2, rows).unwrap().write(1_048_575, 16_383, "oops").unwrap();
    let reading = reading(workbook.save_to_buffer().unwrap());
    assert_eq!((reading.summary.kept, &reading.summary.skipped_lines["no source"][..]), (3, &[1_048_576][..]));
}

proptest::proptest! {
    #![proptest_config(super::seeded(40))]

    /// Against a sorted map, on times that are spread evenly, bunched, or nearly all the same.
    #[test]
    fn events_come_in_order_of_time_and_names(rows in 1..40_000u64, nodes in 1..300u64, power in 0..5u32, spread in 1..9000u64) {
        let (mut builder, mut expected) = (EventsBuilder::new(Direction::Directed), BTreeMap::new());
        for row in 0..rows {
            let draw = |salt: u64, limit: u64| ((row * row + salt).wrapping_mul(0x9e37_79b9_7f4a_7c15 ^ salt << 20) >> 30) % limit;
            let name = |node: u64| format!("a long common start {node} and end")[(node % 3 * 10) as usize..].to_string();
            let (source, target, count) = (name(draw(1, nodes)), name(draw(2, nodes)), 1 + draw(3, 50) / 48);
            let time = (i128::from(draw(4, spread)) - 20).pow(power);
            builder.add(&source, &target, time as f64, count).unwrap();
            *expected.entry((time, source, target)).or_insert(0) += count as u32;
        }
        let events = builder.finish(Clock::Number).unwrap();
        let mut found = Vec::new();
        for (moment, &time) in events.times().iter().enumerate() {
            found.extend(events.during(moment..moment + 1).iter().map(|contact| {
                let [source, target] = events.pairs()[contact.pair as usize].map(|node| events.names()[node.index()].clone());
                ((time as i128, source, target), contact.count)
            }));
        }
        assert!(found.into_iter().eq(expected) && events.pairs().is_sorted_by(|a, b| a < b));
    }
}
