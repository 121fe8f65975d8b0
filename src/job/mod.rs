//! Whole pieces of work, from inputs to files: what each command does, without its flags and its
//! printing. Progress and cancelling are passed in as a [`Monitor`].

mod auto_thresholds;
mod batch;
mod batch_report;
pub(crate) mod bench;
pub(crate) mod cast;
pub(crate) mod check;
mod chunks;
mod collection;
mod compare;
pub(crate) mod convert;
pub(crate) mod drawing;
mod error;
pub(crate) mod explain;
pub(crate) mod explore;
pub(crate) mod fit;
pub(crate) mod forecast;
pub(crate) mod lab;
mod merge;
mod monitor;
mod origin;
mod pages;
pub(crate) mod players;
pub(crate) mod players_trial;
mod plot;
mod plot_options;
pub(crate) mod profile;
mod reading;
mod recorded;
pub(crate) mod request;
mod sitting;
pub(crate) mod solve;
pub(crate) mod spread;
mod survey;
mod sweep;
pub(crate) mod train;

pub use auto_thresholds::AutoThresholds;
pub use sweep::{Sweep, SweepReport};

pub use batch::Batch;
pub use batch_report::{BatchReport, BatchStatus};
pub(crate) use collection::Collection;
pub use compare::{CompareOptions, Comparison};
pub use error::Error;
pub(crate) use error::WAY_ON;

pub use monitor::{Event, Monitor, Workload};
pub(crate) use origin::{Held, Origin};
pub use pages::Pages;
pub(crate) use pages::write_single_page;
pub use plot::Plotted;
pub use plot_options::{Perspective, PlotOptions};
