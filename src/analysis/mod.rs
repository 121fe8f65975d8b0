//! A game's rows, and batches of games.

mod analyzer;
mod batch;
mod cache;
mod estimate;
mod examiner;
mod explanation;
mod mark;
mod resources;
mod row;
mod settings;
mod situation;
mod survey;
mod thresholds;

pub use analyzer::Analyzer;
pub(crate) use batch::{Analysed, Batch};
pub(crate) use cache::Key;
pub(crate) use estimate::seconds_per_ply;
pub(crate) use examiner::{Examiner, prove};
pub(crate) use explanation::{Branch, Explanation};
pub(crate) use mark::{Mark, proven_ply};
pub(crate) use resources::Resources;
pub use row::Row;
pub use settings::Settings;
pub(crate) use situation::{Situation, ahead_ply, late_game_ply};
pub(crate) use survey::{Shard, Survey};
pub(crate) use thresholds::Thresholds;
