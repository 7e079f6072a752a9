use blocktide::compare::{Move, Overlap, matched_by_id};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// From the four counts of pairs, with no cross table.
fn index_by_pairs(nodes: &[(i32, i32)]) -> f64 {
    let mut pairs = [[0.0; 2]; 2];
    for (at, one) in nodes.iter().enumerate() {
        nodes[..at].iter().for_each(|other| pairs[usize::from(one.0 == other.0)][usize::from(one.1 == other.1)] += 1.0);
    }
    let [[d, c], [b, a]] = pairs;
    if b + c == 0.0 { 1.0 } else { 2.0 * (a * d - b * c) / ((a + b) * (b + d) + (a + c) * (c + d)) }
}

/// The most nodes that stay under any renaming of the four labels.
fn most_staying(nodes: &[(i32, i32)]) -> usize {
    let renamings = (0..256).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    let one_to_one = renamings.filter(|to| (0..4).all(|label| to.contains(&label)));
    one_to_one.map(|to| nodes.iter().filter(|(a, b)| to[*a as usize] == *b).count()).max().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_overlap_is_what_brute_force_finds(mut nodes in prop::collection::vec((-1..4, -1..4), 0..30)) {
        nodes.push((0, 3));
        let (first, second): (Vec<i32>, Vec<i32>) = nodes.iter().copied().unzip();
        nodes.retain(|&(a, b)| a >= 0 && b >= 0);
        let overlap = Overlap::new(&first, &second);
        prop_assert!((overlap.ari - index_by_pairs(&nodes)).abs() < 1e-12);
        prop_assert_eq!(overlap.moved as usize, nodes.len() - most_staying(&nodes));
        prop_assert_eq!(overlap.moves(&first, &second).count(), overlap.moved as usize);
        let count = |a: usize, b: usize| nodes.iter().filter(|&&node| node == (a as i32, b as i32)).count() as u32;
        for (&a, row) in overlap.rows.iter().zip(&overlap.counts) {
            prop_assert_eq!(row, &overlap.columns.iter().map(|&b| count(a, b)).collect::<Vec<_>>());
        }
        let commonest: u32 = (0..4).filter_map(|a| (0..4).map(|b| count(a, b)).max()).sum();
        prop_assert_eq!(overlap.purity, f64::from(commonest) / nodes.len() as f64);
        prop_assert!(overlap.counterparts.iter().flatten().is_sorted());
    }
}

#[test]
fn a_split_off_part_is_beside_its_group_and_has_moved() {
    let (first, second) = ([0, 0, 0, 1, 1], [2, 2, 1, 0, 0]);
    let overlap = Overlap::new(&first, &second);
    assert_eq!(overlap.counts, [[2, 1, 0], [0, 0, 2]]);
    assert_eq!(overlap.moves(&first, &second).collect::<Vec<_>>(), [Move { node: 2, from: 0, to: 1 }]);
    let nobody = Overlap::new(&[0, -1], &[-1, 0]);
    assert_eq!((nobody.nodes, nobody.ari), (0, 0.0));
}

#[test]
fn nodes_of_two_readings_are_matched_by_id() {
    let ids = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
    let matched = matched_by_id((&ids("7 7 a c d"), &[-1, 5, 1, 2, 3]), (&ids("7 b c d"), &[0, 0, -1, 0]));
    assert_eq!(matched, [5, -1, -1, 3]);
}
