//! Which columns are taken for what.

use blocktide::events::ReadOptions;

use super::{listed, read_with, reading, refusal};

#[test]
fn each_kind_of_table_gives_its_events() {
    let tables = [
        (
            "Ride Id,End Date,EndDock Id,Start Date,StartDock Id\n1500000001,2001-05-15,9,2001-05-14,8",
            "8>9@2001-05-14T00:00:00",
        ),
        ("tripduration,stoptime,starttime,to_id,from_id\n5,20,10,9,8", "8>9@10"),
        ("message id,sender,recipient,rating,amount\n1500000001,a,b,4,20", "a>b@0"),
        ("\"\",\"from\",\"to\",\"wave\"\n\"1\",\"a\",\"b\",3", "a>b@3"),
        ("from to year\n1 a b 1999", "a>b@1999"),
        ("# A directed graph\n# FromNodeId\tToNodeId\n8\t9", "8>9@0"),
        ("% weighted\n8 9 1 1500000000", "8>9@1500000000"),
        ("Letters,,\nkept by,the archive,1990\nSender,Recipient,Year\na,b,1850\n,,", "a>b@1850"),
        ("person,friend,when\n a ,\u{a0}b,3", "a>b@3"),
        ("from,to\nZoe\u{308},b\nZo\u{eb},b", "Zoë>b@0×2"),
        ("from, to, time\na, \"b\", 3", "a>b@3"),
        ("from;to;time;n_calls\na;b;1,5;1.200\n", "a>b@1.5"),
        ("from,to,count\na,b,\"1,200\"\na,b,3", "a>b@0×1203"),
        ("from,to,weight\na,b,2.000", "a>b@0×2"),
        ("from,to,word count\na,b,200", "a>b@0"),
    ];
    for (table, expected) in tables {
        assert_eq!(listed(&read_with(table, ReadOptions::default()).expect(table)), [expected], "{table}");
    }
}

#[test]
fn a_weight_with_a_fraction_anywhere_is_no_count() {
    let reading = reading(format!("from,to,weight\n{}a,b,0.5\n", "a,b,2\n".repeat(1000)));
    assert_eq!((reading.summary.columns.count, reading.summary.events), (None, 1001));
}

#[test]
fn without_a_header_plain_numbers_are_times_only_if_they_look_it() {
    let table = |third: fn(u32) -> u32| {
        (0..30).map(|row| format!("n{} n{} {}\n", row % 5, row % 7, third(row))).collect::<String>()
    };
    assert_eq!(reading(table(|row| 20 * row)).summary.columns.time.unwrap(), "column 3");
    assert!(refusal(table(|row| 1 + row % 3)).contains("no header"));
    let counted =
        read_with(table(|row| 1 + row % 3), ReadOptions { count: Some("3".into()), ..ReadOptions::default() });
    assert_eq!(counted.unwrap().summary.events, 60);
}

#[test]
fn several_recipients_are_split_where_they_are_clearly_several() {
    assert_eq!(listed(&reading("from,to\na@x,\"b@x; c@x\"")), ["a@x>b@x@0", "a@x>c@x@0"]);
    let places = "from,to\nDocks,\"Frith Street, Soho\"";
    assert_eq!(listed(&reading(places)).len(), 1);
    assert_eq!(
        read_with(places, ReadOptions { split: Some(",".into()), ..ReadOptions::default() }).unwrap().summary.targets,
        2
    );
}

#[test]
fn one_column_cannot_be_both_ends() {
    let options = ReadOptions { source: Some("1".into()), target: Some("from".into()), ..ReadOptions::default() };
    assert!(read_with("from,to\na,b\n", options).err().unwrap().to_string().contains("the same column"));
}
