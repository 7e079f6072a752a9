//! A column of real amounts.

use blocktide::events::{Events, ReadOptions, Reading, read};

fn read_weighted(table: &str) -> blocktide::Result<Reading> {
    read(
        &[("flows.csv", table.as_bytes())],
        &[],
        &ReadOptions { weight: Some("amount".into()), ..ReadOptions::default() },
    )
}

fn list_amounts(events: &Events) -> Vec<f64> {
    (0..events.contacts().len()).map(|contact| events.get_amount(contact)).collect()
}

#[test]
fn weights_add_up_by_pair_and_time_and_zero_is_no_link() {
    let rows = ["b,a,2,0.1", "a,b,1,2.5e3", "a,c,1,0", "b,a,2,0.2", "a,b,2,", "b,a,2,0.3"];
    let create_table = |rows: &[&str]| format!("from,to,time,amount\n{}", rows.join("\n"));
    let Reading { events, summary, .. } = read_weighted(&create_table(&rows)).unwrap();
    assert_eq!(
        (&events.names()[..], list_amounts(&events)),
        (&["a", "b"].map(String::from)[..], vec![2500.0, 0.1 + 0.2 + 0.3])
    );
    assert_eq!(summary.skipped, [("a weight of zero".into(), 1), ("no weight".into(), 1)].into());
    assert_eq!((summary.events, summary.columns.weight.as_deref(), summary.columns.count), (4, Some("amount"), None));
    let reversed: Vec<_> = rows.into_iter().rev().collect();
    assert_eq!(read_weighted(&create_table(&reversed)).unwrap().events, events);
}

#[test]
fn a_mark_before_three_digits_is_read_as_the_rest_of_its_column_shows() {
    let cases: [(&[&str], &[f64]); 6] = [
        (&["1.234", "0.5"], &[1.234, 0.5]),
        (&["1,234", "987"], &[1234.0, 987.0]),
        (&["1,234", "12,5"], &[1.234, 12.5]),
        (&["1.234", "2.500,75"], &[1234.0, 2500.75]),
        (&["1.234", "2.000"], &[1.234, 2.0]),
        (&["1,234,567", "2,000"], &[1_234_567.0, 2000.0]),
    ];
    for (cells, expected) in cases {
        let rows: String = cells.iter().zip(1..).map(|(cell, time)| format!("a;b;{time};{cell}\n")).collect();
        assert_eq!(
            list_amounts(&read_weighted(&format!("from;to;time;amount\n{rows}")).unwrap().events),
            expected,
            "{cells:?}"
        );
    }
}

#[test]
fn a_negative_weight_is_an_error_that_names_its_line() {
    let error = read_weighted("from,to,amount\na,b,1\nb,a,-2.5\n").err().unwrap().to_string();
    assert!(error.contains("line 3") && error.contains("-2.5"), "{error}");
}
