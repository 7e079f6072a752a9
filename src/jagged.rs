/// A list of values for each item, all in one allocation.
pub struct JaggedArray<T> {
    starts: Vec<u32>,
    pub values: Vec<T>,
}

impl<T> JaggedArray<T> {
    pub fn with_capacity(values: usize) -> Self {
        Self { starts: vec![0], values: Vec::with_capacity(values) }
    }

    /// Cuts values into lists of these lengths.
    pub fn cut(values: Vec<T>, lengths: impl Iterator<Item = usize>) -> Self {
        let (mut starts, mut end) = (vec![0], 0);
        starts.extend(lengths.map(|length| {
            end += length as u32;
            end
        }));
        Self { starts, values }
    }

    pub fn push(&mut self, list: impl Iterator<Item = T>) {
        self.values.extend(list);
        self.starts.push(self.values.len() as u32);
    }

    #[inline]
    pub fn of(&self, item: usize) -> &[T] {
        self.of_range(item, item + 1)
    }

    #[inline]
    pub fn of_range(&self, from: usize, to: usize) -> &[T] {
        &self.values[self.starts[from] as usize..self.starts[to] as usize]
    }

    /// The item whose list holds the value at `position`.
    pub fn owner(&self, position: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= position) - 1
    }

    pub fn offset(&self, item: usize) -> usize {
        self.starts[item] as usize
    }

    pub fn map<U>(self, change: impl Fn(T) -> U) -> JaggedArray<U> {
        JaggedArray { starts: self.starts, values: self.values.into_iter().map(change).collect() }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }
}

impl<T: Copy + Default> JaggedArray<T> {
    /// Sorts values into their items' lists by counting. `fill` runs twice, and places the same values each time.
    pub fn grouped(items: usize, fill: impl Fn(&mut Sorter<T>)) -> Self {
        let mut sorter = Sorter { next: vec![0; items + 1], values: Vec::new() };
        fill(&mut sorter);
        let mut total = 0;
        sorter.next.iter_mut().for_each(|next| (*next, total) = (total, total + *next));
        let starts = sorter.next.clone();
        sorter.values = vec![T::default(); total as usize];
        fill(&mut sorter);
        Self { starts, values: sorter.values }
    }
}

pub struct Sorter<T> {
    next: Vec<u32>,
    /// Empty while counting.
    values: Vec<T>,
}

impl<T> Sorter<T> {
    #[inline(always)]
    pub fn place(&mut self, item: usize, value: T) {
        let next = &mut self.next[item];
        if let Some(slot) = self.values.get_mut(*next as usize) {
            *slot = value;
        }
        *next += 1;
    }
}
