//! A game's rows, and batches of games.

mod analyzer;
mod batch;
mod cache;
mod estimate;
mod row;
mod settings;
mod survey;
mod thresholds;

pub use analyzer::Analyzer;
pub(crate) use analyzer::Resources;
pub(crate) use batch::{Analysed, Batch};
pub(crate) use estimate::seconds_per_ply;
pub use row::Row;
pub use settings::Settings;
pub(crate) use survey::{Shard, Survey};
pub(crate) use thresholds::Thresholds;
