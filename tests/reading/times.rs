//! Dates and numbers, as people write them.

use blocktide::events::{Clock, DateOrder, Fold, ReadOptions, Unit};
use proptest::prelude::*;

use super::{listed, read_with, reading, refusal, seeded};

fn first(column: &str, cell: &str) -> String {
    reading(format!("from\tto\t{column}\na\tb\t{cell}\n")).summary.first.unwrap().to_string()
}

#[test]
fn each_spelling_gives_its_time() {
    let spellings = [
        ("2001-05-14T16:39:00.25Z", "2001-05-14T16:39:00.25"),
        ("2001-05-14 16:39-07:00", "2001-05-14T23:39:00"),
        ("20010514T163900+0530", "2001-05-14T11:09:00"),
        ("Mon, 14 May 2001 16:39:00 -0700 (PDT)", "2001-05-14T23:39:00"),
        ("Mon May 14 16:39:00 PDT 2001", "2001-05-14T23:39:00"),
        ("Mon May 14 16:39:00 +0200 2001", "2001-05-14T14:39:00"),
        ("Mon May 14 2001 16:39:00 GMT+0200 (Central European Summer Time)", "2001-05-14T14:39:00"),
        ("May 14th, 2001 at 12:05 a.m.", "2001-05-14T00:05:00"),
        ("5/14/01 12:05 PM", "2001-05-14T12:05:00"),
        ("5/14/01 4 PM", "2001-05-14T16:00:00"),
        ("14-May-69", "1969-05-14T00:00:00"),
        ("14. März 1648", "1648-03-14T00:00:00"),
        ("1er juillet 1789", "1789-07-01T00:00:00"),
        ("0800-12-25", "0800-12-25T00:00:00"),
        ("2001/5/14", "2001-05-14T00:00:00"),
        ("20010514", "2001-05-14T00:00:00"),
        ("2001-05", "2001-05-01T00:00:00"),
        ("May 2001", "2001-05-01T00:00:00"),
        ("2001-Q2", "2001-04-01T00:00:00"),
        ("8:05", "08:05:00"),
        ("25:10:30", "25:10:30"),
        ("October", "10"),
        ("1857", "1857"),
        ("-1,5", "-1.5"),
        ("1.234.567,5", "1234567.5"),
    ];
    for (cell, expected) in spellings {
        assert_eq!(first("time", cell), expected, "{cell}");
    }
    assert_eq!([first("time", "37025.5"), first("time", "37025")], ["2001-05-14T12:00:00", "37025"]);
    assert_eq!(first("date", "37025,5"), "2001-05-14T12:00:00");
}

#[test]
fn an_epochs_size_tells_its_unit() {
    for (cell, per_second) in
        [("989858340", 1.0), ("989858340000", 1e3), ("989858340000000", 1e6), ("989858340000000000", 1e9)]
    {
        let table = format!("from,to,time\na,b,{cell}\n");
        assert_eq!(reading(&table).summary.clock, Clock::Epoch { per_second });
        assert_eq!(
            listed(&read_with(&table, ReadOptions { fold: Some(Fold::Week), ..ReadOptions::default() }).unwrap()),
            ["a>b@999"]
        );
    }
}

#[test]
fn folding_uses_the_clock_time_as_it_is_written() {
    let folded = read_with(
        "from,to,time\na,b,2001-05-14T08:30-07:00\n",
        ReadOptions { fold: Some(Fold::Day), ..ReadOptions::default() },
    );
    assert_eq!(listed(&folded.unwrap()), ["a>b@510"]);
}

#[test]
fn the_order_of_day_and_month_is_settled_by_any_date_or_asked() {
    let open = format!("from,to,start,end\n{}", "a,b,01/02/2001,01/02/2001\n".repeat(2000));
    assert!(refusal(&open).contains("Does the day come first"));
    let answered = read_with(&open, ReadOptions { date_order: Some(DateOrder::Mdy), ..ReadOptions::default() });
    assert_eq!(listed(&answered.unwrap()), ["a>b@2001-01-02T00:00:00×2000"]);
    assert_eq!(listed(&reading(format!("{open}a,b,01/02/2001,13/02/2001"))), ["a>b@2001-02-01T00:00:00×2001"]);
    assert!(refusal("from,to,date\na,b,13/02/2001\na,b,02/13/2001\n").contains("line 3"));
}

#[test]
fn times_in_several_columns_are_joined() {
    for table in [
        "End Time,Date,Start Time,From,To\n09:00,14 May 2001,8:05 PM,a,b",
        "year,month,day,time,from,to\n2001,5,14,20:05,a,b",
        "from to time\na b 2001-05-14 20:05",
    ] {
        assert_eq!(listed(&reading(table)), ["a>b@2001-05-14T20:05:00"], "{table}");
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn no_time_panics(cell in "([0-9]{1,20}|[-+/:.,() TZQé']|May|pm|a\\.m|GMT|Mon){0,12}", fold in any::<bool>()) {
        let options = ReadOptions { from: Some(cell.clone()), until: Some(cell.clone()), fold: fold.then_some(Fold::Day), ..ReadOptions::default() };
        for options in [ReadOptions::default(), options] {
            if let Ok(reading) = read_with(format!("from\tto\tdate\na\tb\t{cell}\n"), options) {
                prop_assert!(reading.events.times()[0].is_finite());
            }
        }
    }
}

#[test]
fn whole_numbers_of_every_length_keep_their_value() {
    for digits in 1..=17 {
        let time = &"98765432109876543"[..digits];
        let reading = reading(format!("from,to,time\na,b,1\na,b,2\na,b,3\na,b,{time}\na,b,{time}x\na,b,:{time}\n"));
        assert_eq!((reading.events.times()[3], reading.summary.kept), (time.parse().unwrap(), 4));
    }
}

#[test]
fn plain_numbers_with_a_unit_are_times_of_day() {
    let table = "from,to,time\na,b,90\nb,a,1439\na,c,1500\n";
    let read = |fold| read_with(table, ReadOptions { unit: Some(Unit::Minute), fold, ..Default::default() }).unwrap();
    assert_eq!(read(None).events.times(), [5400.0, 86_340.0, 90_000.0]);
    assert_eq!(read(Some(Fold::Day)).events.times(), [60.0, 90.0, 1439.0]);
}

#[test]
fn a_unit_overrules_the_guess_of_spreadsheet_dates() {
    let options = ReadOptions { unit: Some(Unit::Second), ..Default::default() };
    assert_eq!(listed(&read_with("from,to,time\na,b,36000.5\n", options).unwrap()), ["a>b@10:00:00.5"]);
}
