//! Numbers names in the order in which they come. Every row asks twice, so a look-up touches one cache line.

use unicode_normalization::UnicodeNormalization;

/// A name's length and its first and last eight bytes, which for most names is all of it.
#[derive(Clone, Copy, Default, PartialEq)]
struct Outline {
    head: u64,
    tail: u64,
    length: u32,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    outline: Outline,
    /// A position in `spellings`, plus one. Zero marks a free slot.
    spelling: u32,
    number: u32,
}

pub struct Names {
    /// An open hash table, at most a quarter full while it is small.
    slots: Vec<Slot>,
    spellings: Vec<Box<[u8]>>,
    pub all: Vec<String>,
}

impl Default for Names {
    fn default() -> Self {
        Self { slots: vec![Slot::default(); 256], spellings: Vec::new(), all: Vec::new() }
    }
}

impl Names {
    #[inline(always)]
    pub fn number(&mut self, name: &[u8]) -> u32 {
        let slot = &self.slots[self.find(name)];
        if slot.spelling > 0 { slot.number } else { self.add(name) }
    }

    /// The name's slot, or the free one that it would take.
    #[inline(always)]
    fn find(&self, name: &[u8]) -> usize {
        let (outline, mask) = (outline(name), self.slots.len() - 1);
        let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = middle(name).fold(mix(outline.length.into(), outline.head), mix);
        let mut at = (mix(hash, outline.tail) >> 38) as usize & mask;
        loop {
            let slot = &self.slots[at];
            if slot.spelling == 0
                || slot.outline == outline
                    && (name.len() <= 16 || middle(name).eq(middle(&self.spellings[slot.spelling as usize - 1])))
            {
                return at;
            }
            at = (at + 1) & mask;
        }
    }

    #[cold]
    fn add(&mut self, name: &[u8]) -> u32 {
        let text = String::from_utf8_lossy(name);
        // Nothing below the combining accents changes.
        let composed = if text.chars().all(|c| c < '\u{300}') { text.into_owned() } else { composed(&text) };
        let number = if composed.as_bytes() == name {
            self.all.push(composed);
            self.all.len() as u32 - 1
        } else {
            self.number(composed.as_bytes())
        };
        if self.spellings.len() * if self.slots.len() < 1 << 16 { 4 } else { 2 } >= self.slots.len() {
            let larger = vec![Slot::default(); 2 * self.slots.len()];
            for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.spelling > 0) {
                let at = self.find(&self.spellings[slot.spelling as usize - 1]);
                self.slots[at] = slot;
            }
        }
        let at = self.find(name);
        self.spellings.push(name.into());
        self.slots[at] = Slot { outline: outline(name), spelling: self.spellings.len() as u32, number };
        number
    }
}

/// An accent can be a character of its own or part of its letter, and looks the same either way.
#[inline(never)]
fn composed(name: &str) -> String {
    name.nfc().collect()
}

#[inline(always)]
fn outline(name: &[u8]) -> Outline {
    let [head, tail] = if let (Some(&head), Some(&tail)) = (name.first_chunk(), name.last_chunk()) {
        [u64::from_le_bytes(head), u64::from_le_bytes(tail)]
    } else if let (Some(&head), Some(&tail)) = (name.first_chunk(), name.last_chunk()) {
        [u32::from_le_bytes(head).into(), u32::from_le_bytes(tail).into()]
    } else {
        [name.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0]
    };
    Outline { head, tail, length: name.len() as u32 }
}

/// Words that cover what the outline leaves out.
#[inline(always)]
fn middle(name: &[u8]) -> impl Iterator<Item = u64> {
    let inner = name.get(8..name.len().saturating_sub(1)).unwrap_or_default();
    inner.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word))
}
