//! Features of a network that neither model fits by construction.

use serde::Serialize;

use crate::events::{Direction, Node};
use crate::jagged::JaggedArray;

/// A feature that neither model fits by construction. Each is of the network over all time, without self-links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Statistic {
    /// The number of distinct pairs.
    Pairs,
    /// The share of them that occur more than once.
    Repeats,
    /// The share of them that also occur the other way round.
    Reciprocity,
    /// The share of the paths of two steps whose ends are linked too, whatever the directions.
    Triangles,
    /// The standard deviation of the nodes' numbers of partners, over their mean.
    DegreeSpread,
}

/// The statistics that this kind of network has. Undirected links have their lower node first.
pub fn measure(links: &[[Node; 2]], direction: Direction) -> Vec<(Statistic, f64)> {
    let share = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
    let nodes = links.as_flattened().iter().map(|node| node.index() + 1).max().unwrap_or(0);
    let Distinct { pairs, repeated, links } = Distinct::of(links, nodes);
    let (pairs, repeated) = (f64::from(pairs), f64::from(repeated));
    let mutual = 2.0 * (pairs - links.len() as f64);
    let mut degrees = vec![0u32; nodes];
    links.iter().flatten().for_each(|&end| degrees[end as usize] += 1);
    let (ends, linked) = (2.0 * links.len() as f64, degrees.iter().filter(|&&degree| degree > 0).count() as f64);
    let squares: f64 = degrees.iter().map(|&degree| f64::from(degree) * f64::from(degree)).sum();

    let mut measured = vec![(Statistic::Pairs, pairs), (Statistic::Repeats, share(repeated, pairs))];
    if direction == Direction::Directed {
        measured.push((Statistic::Reciprocity, share(mutual, pairs)));
    }
    if direction != Direction::TwoMode {
        measured.push((Statistic::Triangles, share(6.0 * triangles(&links, &degrees), squares - ends)));
    }
    measured.push((Statistic::DegreeSpread, (share(squares * linked, ends * ends) - 1.0).max(0.0).sqrt()));
    measured
}

/// A network without its repeats and self-links.
#[derive(Default)]
struct Distinct {
    /// The pairs, with each way round counted apart, and those of them that occur more than once.
    pairs: u32,
    repeated: u32,
    /// The pairs whatever their direction, lower node first.
    links: Vec<[u32; 2]>,
}

impl Distinct {
    fn of(links: &[[Node; 2]], nodes: usize) -> Self {
        // Under its lower node, a link is the higher one and a last bit for its direction.
        let ways = JaggedArray::grouped(nodes, |sorter| {
            for &[Node(from), Node(to)] in links.iter().filter(|[from, to]| from != to) {
                sorter.place(from.min(to) as usize, from.max(to) << 1 | u32::from(from > to));
            }
        });
        let (mut distinct, mut seen) = (Self::default(), vec![0u8; 2 * nodes]);
        for lower in 0..nodes {
            for &way in ways.of(lower) {
                let [times, back] = [way, way ^ 1].map(|way| seen[way as usize]);
                distinct.pairs += u32::from(times == 0);
                distinct.repeated += u32::from(times == 1);
                if times == 0 && back == 0 {
                    distinct.links.push([lower as u32, way >> 1]);
                }
                seen[way as usize] = times.saturating_add(1);
            }
            ways.of(lower).iter().for_each(|&way| seen[way as usize] = 0);
        }
        distinct
    }
}

/// Each link is followed from its end with fewer partners only, so that hubs cost little.
fn triangles(links: &[[u32; 2]], degrees: &[u32]) -> f64 {
    let onward = JaggedArray::grouped(degrees.len(), |sorter| {
        for &[a, b] in links {
            let (from, to) = if degrees[a as usize] <= degrees[b as usize] { (a, b) } else { (b, a) };
            sorter.place(from as usize, to);
        }
    });
    let (mut is_partner, mut found) = (vec![0u32; degrees.len()], 0u64);
    for partners in (0..degrees.len()).map(|node| onward.of(node)) {
        partners.iter().for_each(|&partner| is_partner[partner as usize] = 1);
        for thirds in partners.iter().map(|&partner| onward.of(partner as usize)) {
            found += u64::from(thirds.iter().map(|&third| is_partner[third as usize]).sum::<u32>());
        }
        partners.iter().for_each(|&partner| is_partner[partner as usize] = 0);
    }
    found as f64
}
