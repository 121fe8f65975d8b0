//! What is found out about a position, and a game's rows.

mod analyzed_game;
mod analyzer;
mod annotation;
mod cache;
mod count;
mod error;
mod estimate;
mod explanation;
mod landmarks;
mod method;
mod position_analyzer;
mod resources;
mod reviewing;
mod row;
mod scorecard;
mod searchers;
mod settings;
mod situation;
mod thresholds;

pub use analyzed_game::AnalyzedGame;
pub use analyzer::Analyzer;
pub(crate) use count::Count;
pub use error::{AnalysisError, Mismatch};
pub(crate) use estimate::{seconds_per_ply, seconds_to_explain};
pub use explanation::{Branch, Explanation};
pub use method::Method;
pub(crate) use position_analyzer::PositionAnalyzer;
pub(crate) use resources::Resources;
pub use row::Row;
pub use settings::Settings;
pub use situation::Situation;
pub(crate) use thresholds::{Margins, Thresholds};
