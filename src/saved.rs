//! A result JSON of either model, read back.

use serde::Deserialize;

use crate::events::{Clock, Columns, Outline, ReadOptions};
use crate::{Error, FORMAT, Result, roles, tricluster};

/// The stretches of time in an outline's volume.
const BINS: usize = 240;

/// A result JSON of either model, read back.
///
/// ```
/// # use blocktide::{simulate::Planted, tricluster::{Model, Settings}};
/// # let events = Planted::default().draw()?.events()?;
/// # let model = Model::fit(events.clone(), Settings::default())?;
/// use blocktide::tricluster::Report;
/// use blocktide::{Saved, to_json};
///
/// let json = to_json(&Report::new(&model, Settings::default(), Default::default()));
/// let Saved::Groups(report) = Saved::parse(&json)? else { panic!("it is of groups") };
/// assert_eq!(report.to_model()?.member_names(), model.member_names());
/// # Ok::<(), blocktide::Error>(())
/// ```
pub enum Saved {
    Groups(Box<tricluster::Report>),
    Roles(Box<roles::Report>),
}

impl Saved {
    /// Refuses JSON that is no result, or is of a later [`FORMAT`].
    pub fn parse(json: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Head {
            format: u32,
            model: String,
        }
        let damaged = |error: serde_json::Error| {
            let hint = if error.is_data() { "; a table of events has to be CSV, not JSON" } else { "" };
            Error::Unreadable(format!("it is not a whole Blocktide result ({error}){hint}"))
        };
        let Head { format, model } = serde_json::from_str(json).map_err(damaged)?;
        match model.as_str() {
            _ if format > FORMAT => {
                Err(Error::Unreadable("the result is from a newer Blocktide; update this one".into()))
            }
            "tricluster" => {
                tricluster::Report::from_json(json).map(|report| Self::Groups(report.into())).map_err(damaged)
            }
            _ => serde_json::from_str(json).map(Self::Roles).map_err(damaged),
        }
    }

    /// How its events were read.
    pub fn reading(&self) -> &ReadOptions {
        match self {
            Self::Groups(report) => &report.reading,
            Self::Roles(report) => &report.reading,
        }
    }

    /// As much as the result says of its events. Each period's are spread evenly over it.
    pub fn outline(&self) -> Result<Outline> {
        let name = |given: &Option<String>, usual: &str| given.clone().unwrap_or(usual.into());
        let ReadOptions { source, target, time, count, weight, .. } = self.reading();
        let columns = Columns {
            source: name(source, "source"),
            target: name(target, "target"),
            time: time.clone(),
            count: count.clone(),
            weight: weight.clone(),
        };
        let details = Default::default();
        Ok(match self {
            Self::Groups(report) => {
                let model = report.to_model()?;
                let ([first, last], [.., volumes]) = (model.span, model.tensor.compute_margins());
                // Waves get a bin each.
                let waves =
                    model.clock == Clock::Number && model.starts.iter().chain([&last]).all(|time| time.fract() == 0.0);
                let bins = if waves { ((last - first) as usize).saturating_add(1).min(BINS) } else { BINS };
                let periods: Vec<usize> = (0..bins)
                    .map(|bin| model.find_interval(first + (last - first) * bin as f64 / (bins.max(2) - 1) as f64))
                    .collect();
                let each =
                    |&period: &usize| volumes[period] / periods.iter().filter(|&&other| other == period).count() as u32;
                Outline {
                    names: model.names.to_vec(),
                    clock: model.clock,
                    direction: model.direction,
                    span: model.span,
                    volume: periods.iter().map(each).collect(),
                    ends: model.tensor.sizes.each_ref().map(|sizes| sizes.iter().sum::<u32>() as usize),
                    columns,
                    details,
                }
            }
            Self::Roles(report) => {
                report.to_model(None)?;
                Outline {
                    names: report.actors.clone(),
                    clock: report.clock,
                    direction: report.direction,
                    span: [report.periods[0].start, report.periods[report.periods.len() - 1].start],
                    volume: vec![report.links.iter().sum::<usize>() as u32],
                    ends: [report.actors.len(); 2],
                    columns,
                    details,
                }
            }
        })
    }
}
