//! Puts rows in the canonical order, by counting rather than comparing.
//!
//! The loops over all rows are functions of one block, because a browser optimises a function only between calls.

use super::{Contact, Node};

#[derive(Clone, Copy)]
pub struct Entry {
    pub time: f64,
    pub ends: [u32; 2],
}

/// Rows are kept in blocks, because a vector that doubles leaves holes that WebAssembly never gives back.
#[derive(Default)]
pub struct Block {
    pub entries: Vec<Entry>,
    /// The entries' counts, up to the last that is not one.
    pub counts: Vec<u32>,
}

pub const BLOCK: usize = 1 << 14;

pub struct Ordered {
    pub pairs: Vec<[Node; 2]>,
    pub degrees: [Vec<u32>; 2],
    pub self_links: u32,
    pub times: Vec<f64>,
    pub starts: Vec<u32>,
    pub contacts: Vec<Contact>,
}

impl Block {
    #[inline]
    fn count(&self, entry: usize) -> u32 {
        self.counts.get(entry).copied().unwrap_or(1)
    }
}

#[inline(never)]
fn each(block: &mut Block, mut visit: impl FnMut(&mut Entry, u32)) {
    for at in 0..block.entries.len() {
        let count = block.count(at);
        visit(&mut block.entries[at], count);
    }
}

/// Turns sizes into the positions at which each starts.
fn accumulate(sizes: &mut [u32]) {
    sizes.iter_mut().fold(0, |before, size| before + std::mem::replace(size, before));
}

#[inline]
fn advance(cursor: &mut u32) -> usize {
    *cursor += 1;
    *cursor as usize - 1
}

/// `rename` gives an entry's final ends, which are below `nodes`.
pub fn ordered(mut blocks: Vec<Block>, nodes: usize, rename: impl Fn([u32; 2]) -> [u32; 2]) -> Ordered {
    let rows: usize = blocks.iter().map(|block| block.entries.len()).sum();
    let (mut degrees, mut self_links, mut firsts) = ([vec![0; nodes], vec![0; nodes]], 0, vec![0; nodes + 1]);
    let (mut earliest, mut latest) = (f64::INFINITY, f64::NEG_INFINITY);
    for block in &mut blocks {
        each(block, |Entry { time, ends }, count| {
            *ends = rename(*ends);
            degrees[0][ends[0] as usize] += count;
            degrees[1][ends[1] as usize] += count;
            self_links += if ends[0] == ends[1] { count } else { 0 };
            firsts[ends[0] as usize] += 1;
            earliest = if *time < earliest { *time } else { earliest };
            latest = if *time > latest { *time } else { latest };
        });
    }
    accumulate(&mut firsts);

    // Each source's targets are laid side by side and replaced by their pairs' numbers. Times fall into as many
    // equal stretches as there are rows, so that few share one.
    let scale = (rows - 1) as f64 / (latest - earliest);
    let stretch = |time: f64| (((time - earliest) * scale) as usize).min(rows - 1);
    let (mut numbers, mut cursors, mut starts) = (vec![0; rows], firsts.clone(), vec![0; rows + 1]);
    for block in &mut blocks {
        each(block, |&mut Entry { time, ends: [source, target] }, _| {
            numbers[advance(&mut cursors[source as usize])] = target;
            starts[stretch(time)] += 1;
        });
    }
    accumulate(&mut starts);
    let mut pairs = Pairs { all: Vec::with_capacity(rows), seen: vec![0; nodes.div_ceil(64)], number: vec![0; nodes] };
    for (span, source) in firsts.windows(2).zip(0..).filter(|(span, _)| span[0] < span[1]) {
        pairs.number(Node(source), &mut numbers[span[0] as usize..span[1] as usize]);
    }
    pairs.all.shrink_to_fit();

    let (mut times, mut contacts) = (vec![0.0; rows], vec![Contact { pair: 0, count: 0 }; rows]);
    for mut block in blocks {
        each(&mut block, |&mut Entry { time, ends: [source, _] }, count| {
            let (at, pair) = (advance(&mut starts[stretch(time)]), numbers[advance(&mut firsts[source as usize])]);
            (times[at], contacts[at]) = (time, Contact { pair, count });
        });
    }
    let mut moments = Moments { times, contacts, starts: numbers, settled: [0; 3], keys: Vec::new() };
    starts[..rows].chunks(BLOCK).for_each(|ends| moments.settle(ends));
    let Moments { mut times, mut contacts, starts: firsts, settled: [_, moments, kept], .. } = moments;
    starts[..moments].copy_from_slice(&firsts[..moments]);
    starts[moments] = kept as u32;
    cut(&mut starts, moments + 1);
    cut(&mut times, moments);
    cut(&mut contacts, kept);
    Ordered { pairs: pairs.all, degrees, self_links, times, starts, contacts }
}

fn cut<T>(values: &mut Vec<T>, length: usize) {
    values.truncate(length);
    values.shrink_to_fit();
}

struct Pairs {
    all: Vec<[Node; 2]>,
    /// By target: a bit for whether the source at hand has it, and its pair's number.
    seen: Vec<u64>,
    number: Vec<u32>,
}

impl Pairs {
    /// Lists the pairs of one source in order, and replaces each target by its pair's number.
    #[inline(never)]
    fn number(&mut self, source: Node, targets: &mut [u32]) {
        let mut words = Vec::new();
        for &target in &*targets {
            let word = &mut self.seen[target as usize / 64];
            if *word == 0 {
                words.push(target / 64);
            }
            *word |= 1 << (target % 64);
        }
        words.sort_unstable();
        for word in words {
            let mut bits = std::mem::take(&mut self.seen[word as usize]);
            while bits != 0 {
                let target = Node(64 * word + bits.trailing_zeros());
                self.number[target.index()] = self.all.len() as u32;
                self.all.push([source, target]);
                bits &= bits - 1;
            }
        }
        targets.iter_mut().for_each(|target| *target = self.number[*target as usize]);
    }
}

/// Rows in order of their stretches of time, which become moments and their contacts where they lie.
struct Moments {
    times: Vec<f64>,
    contacts: Vec<Contact>,
    starts: Vec<u32>,
    /// The rows that have been settled, and the moments and contacts that they gave.
    settled: [usize; 3],
    keys: Vec<u128>,
}

impl Moments {
    /// Sorts the stretches that have these `ends` by time and pair, and adds up the rows that share both.
    #[inline(never)]
    fn settle(&mut self, ends: &[u32]) {
        const FEW: usize = 24;
        let [first, mut moments, mut kept] = self.settled;
        let mut last = first;
        for &end in ends {
            if end as usize - last > FEW {
                self.sort(last, end as usize);
            }
            last = end as usize;
        }
        // What is still out of order is close to its place.
        let (times, contacts) = (&mut self.times[..last], &mut self.contacts[..last]);
        for row in first + 1..last {
            let (time, contact, mut at) = (times[row], contacts[row], row);
            while at > first && (times[at - 1] > time || times[at - 1] == time && contacts[at - 1].pair > contact.pair)
            {
                (times[at], contacts[at], at) = (times[at - 1], contacts[at - 1], at - 1);
            }
            (times[at], contacts[at]) = (time, contact);
        }
        let (mut before, mut pair) = (f64::NAN, 0);
        for row in first..last {
            let (time, contact) = (times[row], contacts[row]);
            if (time == before) & (contact.pair == pair) {
                contacts[kept - 1].count += contact.count;
                continue;
            }
            (times[moments], self.starts[moments], contacts[kept]) = (time, kept as u32, contact);
            (moments, kept, before, pair) = (moments + usize::from(time != before), kept + 1, time, contact.pair);
        }
        self.settled = [last, moments, kept];
    }

    fn sort(&mut self, from: usize, to: usize) {
        let (times, contacts) = (&mut self.times[from..to], &mut self.contacts[from..to]);
        if times.iter().all(|&time| time == times[0]) {
            return contacts.sort_unstable_by_key(|contact| contact.pair);
        }
        // A number's bits sort as it does, once the negative ones are turned round.
        let turned = |bits: u64| bits ^ ((bits as i64 >> 63) as u64 >> 1);
        self.keys.clear();
        self.keys.extend(times.iter().zip(&*contacts).map(|(time, contact)| {
            u128::from(turned(time.to_bits()) ^ 1 << 63) << 64
                | u128::from(contact.pair) << 32
                | u128::from(contact.count)
        }));
        self.keys.sort_unstable();
        for ((time, contact), &key) in times.iter_mut().zip(contacts).zip(&self.keys) {
            *time = f64::from_bits(turned((key >> 64) as u64 ^ 1 << 63));
            *contact = Contact { pair: (key >> 32) as u32, count: key as u32 };
        }
    }
}
