//! Simpler models of a fitted one, from its cells alone.

use serde::{Deserialize, Serialize};

use crate::tricluster::Model;
use crate::tricluster::merges::{Merge, compute_mapping, filter_starts};
use crate::{Error, Result};

/// How far to simplify. Every limit that is given holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default)]
pub struct Detail {
    /// Merge for as long as this share of the gain, from 0 to 1, is kept.
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHARE"))]
    pub information: Option<f64>,
    /// The most source clusters.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_sources: Option<usize>,
    /// The most target clusters.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_targets: Option<usize>,
    /// The most intervals.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_intervals: Option<usize>,
}

impl Detail {
    /// Rejects limits that no model could meet, without waiting for a fit.
    pub fn check(&self) -> Result<()> {
        if [self.max_sources, self.max_targets, self.max_intervals].contains(&Some(0)) {
            return Err(Error::Setting("A model needs at least one cluster on each axis.".into()));
        }
        if self.information.is_some_and(|share| !(0.0..=1.0).contains(&share)) {
            return Err(Error::Setting("The information to keep is a share from 0 to 1, such as 0.8.".into()));
        }
        Ok(())
    }
}

/// One model of the hierarchy's chain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct HierarchyLevel {
    pub shape: [usize; 3],
    /// Its gain as a share of the whole model's.
    pub information: f64,
}

impl Model {
    /// The chain of models that the hierarchy gives: this one, then one for each merge.
    pub fn list_levels(&self) -> Vec<HierarchyLevel> {
        let (mut shape, mut cost) = (self.shape(), self.cost);
        let merged = self.hierarchy.iter().map(|merge| {
            shape[merge.axis.index()] -= 1;
            shape[1] = shape[usize::from(!self.kind.is_shared)];
            cost += merge.cost;
            HierarchyLevel { shape, information: if shape == [1; 3] { 0.0 } else { self.share_of_gain(cost) } }
        });
        std::iter::once(HierarchyLevel { shape: self.shape(), information: 1.0 }).chain(merged).collect()
    }

    /// The position in the chain of the finest model that is small enough to read. A few more clusters are
    /// allowed if they keep a cut, or under the robust criterion.
    pub fn find_readable_level(&self) -> usize {
        const CLUSTERS: [usize; 2] = [12, 20];
        const INTERVALS: usize = 24;
        let levels = self.list_levels();
        let fits = |level: &HierarchyLevel, limit: usize| {
            level.shape[0].max(level.shape[1]) <= limit && level.shape[2] <= INTERVALS
        };
        if self.robust.is_some() {
            // Its intervals merge late, so they do not limit the level.
            return levels.iter().position(|level| level.shape[0].max(level.shape[1]) <= CLUSTERS[1]).unwrap_or(0);
        }
        let plain = levels.iter().position(|level| fits(level, CLUSTERS[0])).unwrap_or(0);
        let timed = levels[..=plain].iter().rposition(|level| level.shape[2] > 1 && fits(level, CLUSTERS[1]));
        timed.unwrap_or(plain)
    }

    /// The gain of a model with this cost, as a share of this model's.
    pub fn share_of_gain(&self, cost: f64) -> f64 {
        if self.gain() > 0.0 { (self.null_cost - cost) / self.gain() } else { 1.0 }
    }

    /// The model after the hierarchy's first `merges` merges. It takes one pass over the cells.
    pub fn coarsen(&self, merges: usize) -> Self {
        let (applied, remaining) = self.hierarchy.split_at(merges.min(self.hierarchy.len()));
        let (mut model, mapping) = self.apply_merges(applied);
        let renumber = |merge: &Merge| {
            let [into, from] = [merge.into, merge.from].map(|cluster| mapping[merge.axis.index()][cluster] as usize);
            Merge { into, from, ..*merge }
        };
        model.hierarchy = remaining.iter().map(renumber).collect();
        model
    }

    fn apply_merges(&self, merges: &[Merge]) -> (Self, [Vec<u32>; 3]) {
        let (mut model, mapping) = (self.clone(), compute_mapping(self.shape(), self.kind.is_shared, merges));
        // Typicality is relative to a cluster. Scaling it by the cluster's events lets the largest parts name the union.
        let [sent, received, _] = self.tensor.compute_margins();
        let margins = match self.kind.is_shared && !self.tensor.is_undirected {
            true => [(); 2].map(|()| sent.iter().zip(&received).map(|(sent, received)| sent + received).collect()),
            false => [sent, received],
        };
        for ((clusters, margins), mapping) in model.clusters.iter_mut().zip(margins).zip(&mapping) {
            let mut max_masses = vec![0; clusters.len()];
            margins
                .iter()
                .zip(mapping)
                .for_each(|(&mass, &to)| max_masses[to as usize] = mass.max(max_masses[to as usize]));
            for ((members, mass), &to) in clusters.iter_mut().zip(margins).zip(mapping) {
                members.iter_mut().for_each(|member| member.typicality *= mass as f32 / max_masses[to as usize] as f32);
            }
        }
        model.apply_mapping(&mapping);
        model.starts = filter_starts(&self.starts, merges);
        if model.starts.len() == 1 {
            model.starts[0] = self.span[0];
        }
        let added_cost: f64 = merges.iter().map(|merge| merge.cost).sum();
        model.cost = if model.shape() == [1; 3] { self.null_cost } else { self.cost + added_cost };
        (model, mapping)
    }

    /// The model after the cheapest merges that meet the limits.
    ///
    /// ```
    /// # use blocktide::{simulate::Planted, tricluster::{Model, Settings}};
    /// # let events = Planted::default().draw()?.events()?;
    /// # let model = Model::fit(events.clone(), Settings::default())?;
    /// use blocktide::tricluster::Detail;
    ///
    /// let simpler = model.simplified(Detail { max_sources: Some(2), ..Detail::default() })?;
    /// assert_eq!(simpler.shape()[0], 2);
    /// assert!(model.share_of_gain(simpler.cost) < 1.0);
    /// # Ok::<(), blocktide::Error>(())
    /// ```
    pub fn simplified(&self, detail: Detail) -> Result<Self> {
        detail.check()?;
        let mut limits =
            [detail.max_sources, detail.max_targets, detail.max_intervals].map(|n| n.unwrap_or(usize::MAX));
        if self.kind.is_shared {
            limits[0] = limits[0].min(limits[1]);
        }
        let mut model = self.clone();
        if (0..3).any(|axis| self.shape()[axis] > limits[axis]) {
            model =
                self.apply_merges(&self.list_merges(None, |shape| [0, 1, 2].map(|axis| shape[axis] > limits[axis]))).0;
            model.build_hierarchy(None);
        }
        let Some(share) = detail.information else { return Ok(model) };
        let kept_share = self.share_of_gain(model.cost);
        Ok(model.coarsen(
            model.list_levels().iter().rposition(|level| level.information * kept_share >= share).unwrap_or(0),
        ))
    }
}
