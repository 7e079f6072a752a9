//! Small files that would take far more memory than their size.

use blocktide::events::{ReadOptions, read};

use super::reading;

#[test]
fn too_many_columns_of_details_for_so_many_nodes_are_refused() {
    let events: String = (0..5001).map(|row| format!("a{row},b{row}\n")).collect();
    let events = format!("source,target\n{events}");
    let join = |columns: usize| {
        let titles: String = (0..columns).map(|column| format!(",c{column}")).collect();
        let nodes = format!("id{titles}\na1{}\n", ",x".repeat(columns));
        read(&[("events.csv", events.as_bytes())], &[("nodes.csv", nodes.as_bytes())], &ReadOptions::default())
    };
    assert_eq!(join(5).unwrap().details.columns.len(), 5);
    assert!(join(5000).err().unwrap().to_string().contains("fewer columns in “nodes.csv”"));
}

#[test]
fn long_skipped_rows_are_all_counted_and_not_all_kept() {
    let (short, long) = ("a,b,hello\n".repeat(400), format!("a,,{}\n", "x".repeat(1 << 20)).repeat(52));
    let summary = reading(format!("source,target,text\n{short}{long}")).summary;
    assert_eq!((summary.skipped["no target"], summary.skipped_kept), (52, 50));
}
