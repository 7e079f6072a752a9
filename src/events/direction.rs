//! What the order of an event's two names means.

use serde::{Deserialize, Serialize};

use super::Events;

/// What the order of an event's two names means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// From the source to the target, like a letter.
    #[default]
    Directed,
    /// The order means nothing, as in a meeting.
    Undirected,
    /// Sources and targets are different kinds of thing, like customers and products.
    TwoMode,
}

impl Direction {
    /// Directed data in which no source is ever a target is two-mode.
    pub(super) fn refined(self, [sent, received]: &[Vec<u32>; 2]) -> Self {
        let shared = sent.iter().zip(received).any(|(&sent, &received)| sent > 0 && received > 0);
        if self == Self::Directed && !shared { Self::TwoMode } else { self }
    }
}

impl Events {
    /// Whether pairs hardly ever occur both ways round, though chance alone would give many that do.
    ///
    /// Contact files list each pair one way round. Read as directed, that order alone looks like structure.
    pub fn looks_stored_one_way(&self) -> bool {
        const ENOUGH_TO_TELL: f64 = 8.0;
        const HARDLY_EVER: f64 = 0.05;
        if self.direction != Direction::Directed {
            return false;
        }
        // Chance is judged by pairs and not by events, since a pair's repeats are no further chances of a reply.
        let [mut sent, mut received] = [0, 1].map(|_| vec![0u32; self.names.len()]);
        for [source, target] in &self.pairs {
            sent[source.index()] += 1;
            received[target.index()] += 1;
        }
        let observed = self.find_reverse_pairs().iter().flatten().count() as f64;
        let needed = ENOUGH_TO_TELL.max(observed / HARDLY_EVER);
        let mut expected = 0.0;
        // No pair adds more than one to the expectation.
        needed <= self.pairs.len() as f64
            && self.pairs.iter().filter(|[source, target]| source != target).any(|[source, target]| {
                let ways = f64::from(sent[target.index()]) * f64::from(received[source.index()]);
                expected -= libm::expm1(-ways / self.pairs.len() as f64);
                expected >= needed
            })
    }

    /// For each pair of two different nodes, the index of the pair that goes the other way, if it occurs.
    pub(crate) fn find_reverse_pairs(&self) -> Vec<Option<u32>> {
        let (pairs, mut reverse_pairs) = (&self.pairs, vec![None; self.pairs.len()]);
        if self.direction != Direction::Directed {
            return reverse_pairs;
        }
        // The pairs are sorted, so each node's targets are looked up in order, and one cursor a node is enough.
        let mut cursors: Vec<_> =
            (0..self.names().len()).map(|node| pairs.partition_point(|[source, _]| source.index() < node)).collect();
        for (index, &[source, target]) in pairs.iter().enumerate().filter(|(_, [source, target])| source < target) {
            let (reverse, cursor) = ([target, source], &mut cursors[target.index()]);
            *cursor += pairs[*cursor..].iter().take_while(|&&pair| pair < reverse).count();
            if pairs.get(*cursor) == Some(&reverse) {
                (reverse_pairs[index], reverse_pairs[*cursor]) = (Some(*cursor as u32), Some(index as u32));
            }
        }
        reverse_pairs
    }
}

#[cfg(test)]
mod tests {
    use crate::simulate::Planted;

    #[test]
    fn reverse_pairs_are_those_that_a_linear_search_finds() {
        for (nodes, events) in [(10, 30), (10, 2000), (40, 600), (300, 3000)] {
            let events = Planted { nodes, events, ..Planted::default() }.draw().unwrap().events().unwrap();
            let pairs = events.pairs();
            let find_reverse =
                |&[a, b]: &[_; 2]| pairs.iter().position(|&pair| a != b && pair == [b, a]).map(|index| index as u32);
            let expected: Vec<_> = pairs.iter().map(find_reverse).collect();
            assert!(expected.iter().any(Option::is_some));
            assert_eq!(events.find_reverse_pairs(), expected);
        }
    }
}
