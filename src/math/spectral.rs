//! Spectral clustering: k-means on the leading eigenvectors of a matrix that is known by its products.

use nalgebra::DMatrix;
use rand::RngExt;

use super::lanes::{self, LANES, Lanes, splat};
use super::random::{Random, weighted};

/// A point for each item, padded with zeros to whole vectors.
#[derive(Clone)]
pub struct Points {
    size: usize,
    width: usize,
    values: Vec<Lanes>,
}

impl Points {
    pub fn zeros(items: usize, size: usize) -> Self {
        let width = size.div_ceil(LANES);
        Self { size, width, values: vec![Lanes::ZERO; items * width] }
    }

    /// The leading `size` eigenvectors, by subspace iteration. `multiply` adds the matrix times its first argument to
    /// its second.
    pub fn leading(
        items: usize,
        size: usize,
        iterations: usize,
        random: &mut Random,
        multiply: impl Fn(&Self, &mut Self),
    ) -> Self {
        let mut points = Self::zeros(items, size);
        for point in points.values.chunks_exact_mut(points.width) {
            wide::bytemuck::cast_slice_mut(point)[..size].fill_with(|| random.random::<f32>() - 0.5);
        }
        for _ in 0..iterations {
            let mut next = Self::zeros(items, size);
            multiply(&points, &mut next);
            points = next.orthonormal();
        }
        points
    }

    /// Adds a multiple of another set's point to one of these.
    #[inline(always)]
    pub fn add(&mut self, item: usize, scale: f32, others: &Self, other: usize) {
        for at in 0..self.width {
            self.values[item * self.width + at] += splat(scale) * others.values[other * self.width + at];
        }
    }

    /// The same for several of its points, each with its scale. The sum stays in registers meanwhile.
    #[inline(always)]
    pub fn add_all(&mut self, item: usize, others: &Self, terms: impl Iterator<Item = (f32, usize)> + Clone) {
        for (at, sum) in self.values[item * self.width..][..self.width].iter_mut().enumerate() {
            *sum = terms
                .clone()
                .fold(*sum, |sum, (scale, other)| sum + splat(scale) * others.values[other * others.width + at]);
        }
    }

    fn rows(&self) -> impl Iterator<Item = &[Lanes]> {
        self.values.chunks_exact(self.width)
    }

    fn coordinates(&self, item: usize) -> &[f32] {
        &wide::bytemuck::cast_slice(&self.values[item * self.width..][..self.width])[..self.size]
    }

    /// The same span with orthonormal columns, by the Cholesky factor of their inner products.
    fn orthonormal(self) -> Self {
        let (items, size) = (self.values.len() / self.width, self.size);
        let mut products = Self::zeros(size, size);
        for item in 0..items {
            self.coordinates(item).iter().enumerate().for_each(|(row, &value)| products.add(row, value, &self, item));
        }
        // The ridge lets a matrix of lower rank through.
        let products = DMatrix::from_fn(size, size, |row, column| f64::from(products.coordinates(row)[column]));
        let identity = DMatrix::identity(size, size);
        let Some(factor) = (&identity * (1e-5 * products.trace()) + products).cholesky() else { return self };
        let (inverse, mut change) = (factor.l().solve_lower_triangular_unchecked(&identity), Self::zeros(size, size));
        for (row, column) in change.values.chunks_exact_mut(self.width).zip(inverse.column_iter()) {
            wide::bytemuck::cast_slice_mut::<_, f32>(row)
                .iter_mut()
                .zip(column)
                .for_each(|(to, &from)| *to = from as f32);
        }
        let mut changed = Self::zeros(items, size);
        for item in 0..items {
            self.coordinates(item).iter().enumerate().for_each(|(row, &value)| changed.add(item, value, &change, row));
        }
        changed
    }

    /// Keeps each point's direction alone.
    pub fn normalise(&mut self) {
        for point in self.values.chunks_exact_mut(self.width) {
            let length = splat(lanes::sum(lanes::dot(point, point)).sqrt().max(1e-12) as f32);
            point.iter_mut().for_each(|value| *value /= length);
        }
    }

    /// Lloyd's algorithm from k-means++ centres. Returns the labels and the sum of squares.
    pub fn k_means(&self, clusters: usize, random: &mut Random) -> (Vec<usize>, f64) {
        let distance = |a: &[Lanes], b: &[Lanes]| {
            let squares = a.iter().zip(b).fold(Lanes::ZERO, |sum, (a, b)| sum + (*a - *b) * (*a - *b));
            let [a, b, c, d, e, f, g, h] = squares.to_array();
            f64::from(((a + e) + (c + g)) + ((b + f) + (d + h)))
        };
        let items = self.values.len() / self.width;
        let (mut centres, mut nearest) = (Self::zeros(clusters, self.size), vec![1e30; items]);
        for cluster in 0..clusters {
            centres.add(cluster, 1.0, self, weighted(random, &nearest));
            let centre = &centres.values[cluster * self.width..];
            nearest
                .iter_mut()
                .zip(self.rows())
                .for_each(|(nearest, point)| *nearest = distance(point, centre).min(*nearest));
        }
        let mut labels = vec![usize::MAX; items];
        for _ in 0..20 {
            let (mut members, mut moved) = (vec![0.0f32; clusters], 0);
            for (item, point) in self.rows().enumerate() {
                let distances = centres.rows().map(|centre| distance(point, centre)).enumerate();
                let (label, least) =
                    distances.fold((0, f64::MAX), |best, next| if next.1 < best.1 { next } else { best });
                moved += usize::from(std::mem::replace(&mut labels[item], label) != label);
                nearest[item] = least;
                members[label] += 1.0;
            }
            if moved <= items / 200 {
                break;
            }
            centres.values.fill(Lanes::ZERO);
            labels.iter().enumerate().for_each(|(item, &label)| centres.add(label, members[label].recip(), self, item));
        }
        (labels, nearest.iter().sum())
    }
}
