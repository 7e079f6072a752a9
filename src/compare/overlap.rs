//! Two ways of sorting the same nodes, with their labels aligned.

use std::cmp::{Ordering, Reverse};

use pathfinding::prelude::{Matrix, kuhn_munkres};
use serde::Serialize;

/// A node that is not in its first label's counterpart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Move {
    pub node: usize,
    pub from: usize,
    pub to: usize,
}

/// A cross table of the nodes that have both labels.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Overlap {
    /// The first labels that occur, ascending.
    pub rows: Vec<usize>,
    /// The second labels that occur, in the order that puts the nodes along the diagonal.
    pub columns: Vec<usize>,
    pub counts: Vec<Vec<u32>>,
    /// Each row's column, in the one-to-one matching that keeps the most nodes.
    #[cfg_attr(feature = "wasm", tsify(type = "(number | undefined)[]"))]
    pub counterparts: Vec<Option<usize>>,
    pub nodes: u32,
    /// The nodes outside that matching.
    pub moved: u32,
    /// The adjusted Rand index: 1 for the same partition, and 0 on average for unrelated ones.
    pub ari: f64,
    /// The share of the nodes that are in their row's largest cell.
    pub purity: f64,
}

/// Each node that has both labels, with them.
fn labelled(first: &[i32], second: &[i32]) -> impl Iterator<Item = Move> {
    let both = |(node, (&from, &to)): (usize, (&i32, &i32))| {
        Some(Move { node, from: from.try_into().ok()?, to: to.try_into().ok()? })
    };
    first.iter().zip(second).enumerate().filter_map(both)
}

impl Overlap {
    /// Each list has a label for each node. A negative one means that it has none.
    ///
    /// ```
    /// let overlap = blocktide::compare::Overlap::new(&[0, 0, 1, 1], &[1, 1, 0, 0]);
    /// assert_eq!((overlap.ari, overlap.moved, overlap.columns), (1.0, 0, vec![1, 0]));
    /// ```
    pub fn new(first: &[i32], second: &[i32]) -> Self {
        let occurring = |label: fn(Move) -> usize| {
            let mut labels: Vec<usize> = labelled(first, second).map(label).collect();
            labels.sort_unstable();
            labels.dedup();
            labels
        };
        let (rows, columns) = (occurring(|node| node.from), occurring(|node| node.to));
        let mut counts = vec![vec![0u32; columns.len()]; rows.len()];
        for Move { from, to, .. } in labelled(first, second) {
            counts[rows.partition_point(|&row| row < from)][columns.partition_point(|&column| column < to)] += 1;
        }

        let matched = matching(&counts, columns.len());
        let mut order: Vec<usize> = (0..columns.len()).collect();
        // A column without a counterpart follows the one of the row that it has most in common with.
        order.sort_by_cached_key(|&column| match matched.iter().position(|&other| other == Some(column)) {
            Some(row) => (Some(row), false),
            None => ((0..rows.len()).max_by_key(|&row| (counts[row][column], Reverse(row))), true),
        });
        let nodes: u32 = counts.iter().flatten().sum();
        let stayed: u32 = counts.iter().zip(&matched).filter_map(|(row, &column)| Some(row[column?])).sum();
        let commonest: u32 = counts.iter().filter_map(|row| row.iter().max()).sum();
        Self {
            ari: adjusted_rand_index(&counts, columns.len()),
            purity: f64::from(commonest) / f64::from(nodes.max(1)),
            counterparts: matched.iter().map(|&column| order.iter().position(|&at| Some(at) == column)).collect(),
            counts: counts.iter().map(|row| order.iter().map(|&column| row[column]).collect()).collect(),
            columns: order.iter().map(|&column| columns[column]).collect(),
            moved: nodes - stayed,
            rows,
            nodes,
        }
    }

    /// Who moved, given the lists that this was made from.
    pub fn moves(&self, first: &[i32], second: &[i32]) -> impl Iterator<Item = Move> {
        labelled(first, second).filter(|node| {
            let counterpart = self.counterparts[self.rows.partition_point(|&row| row < node.from)];
            counterpart.is_none_or(|column| self.columns[column] != node.to)
        })
    }
}

fn matching(counts: &[Vec<u32>], columns: usize) -> Vec<Option<usize>> {
    let (rows, mut matched) = (counts.len(), vec![None; counts.len()]);
    if rows == 0 {
        return matched;
    }
    // The algorithm wants no more rows than columns.
    let cell = |(short, long)| if rows <= columns { (short, long) } else { (long, short) };
    let count = |(row, column): (usize, usize)| i64::from(counts[row][column]);
    let weights = Matrix::from_fn(rows.min(columns), rows.max(columns), |at| count(cell(at)));
    for (row, column) in kuhn_munkres(&weights).1.into_iter().enumerate().map(cell) {
        matched[row] = (counts[row][column] > 0).then_some(column);
    }
    matched
}

/// (together in both − expected) / (mean of together in each − expected), over the pairs of nodes.
fn adjusted_rand_index(counts: &[Vec<u32>], columns: usize) -> f64 {
    let pairs = |nodes: u32| f64::from(nodes) * (f64::from(nodes) - 1.0) / 2.0;
    let both: f64 = counts.iter().flatten().map(|&nodes| pairs(nodes)).sum();
    let first: f64 = counts.iter().map(|row| pairs(row.iter().sum())).sum();
    let second: f64 = (0..columns).map(|column| pairs(counts.iter().map(|row| row[column]).sum())).sum();
    if both == first && both == second {
        // The same partition, which includes the cases in which the formula is 0 / 0.
        return if counts.is_empty() { 0.0 } else { 1.0 };
    }
    let expected = first * second / pairs(counts.iter().flatten().sum());
    (both - expected) / (first.midpoint(second) - expected)
}

/// The labels that one reading's nodes had, for the labelled nodes of another. Both have their ids sorted.
///
/// Two-mode data can have an id twice. Such nodes are matched in their order.
pub fn matched_by_id((ids, labels): (&[String], &[i32]), (onto, own): (&[String], &[i32])) -> Vec<i32> {
    let mut known = ids.iter().zip(labels).filter(|(_, label)| **label >= 0).peekable();
    let label = |(id, &own): (&String, &i32)| {
        while known.next_if(|(other, _)| other.cmp(&id) == Ordering::Less).is_some() {}
        known.next_if(|(other, _)| own >= 0 && *other == id).map_or(-1, |(_, &label)| label)
    };
    onto.iter().zip(own).map(label).collect()
}
