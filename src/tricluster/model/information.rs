//! Signed mutual information: where there is more, or less, traffic than independence predicts.

use serde::{Deserialize, Serialize};

use crate::tricluster::Model;
use crate::{Error, Result};

/// A two-way table of a model's cells. Clusters and intervals are numbered from zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(tag = "of", content = "index", rename_all = "snake_case")]
pub enum Slice {
    /// Source clusters × target clusters, over all time.
    #[default]
    All,
    /// Source clusters × target clusters, in one interval.
    Interval(usize),
    /// Target clusters × intervals, for one source cluster.
    Source(usize),
    /// Source clusters × intervals, for one target cluster.
    Target(usize),
    /// Source clusters × intervals, and target clusters × intervals, whoever the partner is.
    Sources,
    Targets,
}

/// A slice's events beside those that independence predicts. Each table is by row, then column.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Information {
    pub counts: Vec<Vec<u32>>,
    /// The total weight of each cell, if the events have weights. The shares p are then shares of weight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weights: Option<Vec<Vec<f64>>>,
    /// p(a,b) ln[p(a,b) / (p(a) p(b))] for each cell, in nats.
    pub contributions: Vec<Vec<f64>>,
    /// p(a,b) / (p(a) p(b)): the events over those that independence predicts, or 1 where it predicts none.
    pub ratios: Vec<Vec<f64>>,
    /// The sum of the contributions, the mutual information.
    pub total: f64,
}

impl Model {
    /// Where a slice has more, or less, traffic than independence predicts.
    ///
    /// ```
    /// # use blocktide::{simulate::Planted, tricluster::{Model, Settings}};
    /// # let events = Planted::default().draw()?.events()?;
    /// # let model = Model::fit(events.clone(), Settings::default())?;
    /// use blocktide::tricluster::Slice;
    ///
    /// // In the first planted interval, each group writes to one other.
    /// let information = model.information(Slice::Interval(0))?;
    /// assert!(information.ratios.iter().all(|row| row.iter().filter(|&&ratio| ratio > 1.3).count() == 1));
    /// # Ok::<(), blocktide::Error>(())
    /// ```
    pub fn information(&self, slice: Slice) -> Result<Information> {
        let ([rows, columns, third], fixed) = match slice {
            Slice::All => ([0, 1, 2], None),
            Slice::Interval(interval) => ([0, 1, 2], Some(interval)),
            Slice::Source(cluster) => ([1, 2, 0], Some(cluster)),
            Slice::Target(cluster) => ([0, 2, 1], Some(cluster)),
            Slice::Sources => ([0, 2, 1], None),
            Slice::Targets => ([1, 2, 0], None),
        };
        let shape = self.shape();
        if let Some(index) = fixed.filter(|&index| index >= shape[third]) {
            let last = shape[third] - 1;
            return Err(Error::Setting(format!(
                "There is no number {index} on that axis, which runs from 0 to {last}."
            )));
        }
        // An undirected event is seen from both of its ends, and within a cluster both are in one cell.
        let (volumes, mut counts) = (self.compute_volumes(), vec![vec![0; shape[columns]]; shape[rows]]);
        let [mut weights, mut ends] = [(); 2].map(|()| vec![vec![0.0; shape[columns]]; shape[rows]]);
        let range = |axis: usize| fixed.filter(|_| axis == third).map_or(0..shape[axis], |index| index..index + 1);
        for (l, i) in range(2).flat_map(|l| range(0).map(move |i| (l, i))) {
            for cell in range(1).map(|j| [i, j, l]) {
                let (row, column, volume) = (cell[rows], cell[columns], volumes.get(cell));
                counts[row][column] += self.tensor.get(cell);
                weights[row][column] += volume;
                ends[row][column] += if volumes.is_undirected && i == cell[1] { 2.0 * volume } else { volume };
            }
        }
        let ends = |row: usize, column: usize| ends[row][column];
        let row_sums: Vec<f64> =
            (0..shape[rows]).map(|row| (0..shape[columns]).map(|index| ends(row, index)).sum()).collect();
        let column_sums: Vec<f64> =
            (0..shape[columns]).map(|index| (0..shape[rows]).map(|row| ends(row, index)).sum()).collect();
        let total: f64 = row_sums.iter().sum();
        let ratio = |row: usize, column: usize| match row_sums[row] * column_sums[column] {
            0.0 => 1.0,
            product => ends(row, column) * total / product,
        };
        let contribution = |row, column| match ends(row, column) {
            0.0 => 0.0,
            ends => ends / total * libm::log(ratio(row, column)),
        };
        let table = |cell: &dyn Fn(usize, usize) -> f64| -> Vec<Vec<f64>> {
            (0..shape[rows]).map(|row| (0..shape[columns]).map(|column| cell(row, column)).collect()).collect()
        };
        let (contributions, ratios) = (table(&contribution), table(&ratio));
        let weights = self.weights.is_some().then_some(weights);
        Ok(Information { total: contributions.iter().flatten().sum(), counts, weights, contributions, ratios })
    }
}
