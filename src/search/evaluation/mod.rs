//! Evaluations, as data and as the tables that the search reads.

mod definition;
mod kinds;
mod patterns;
mod scoring;
mod tables;

pub(crate) use definition::{Definition, Weights};
pub use kinds::Evaluation;
pub(crate) use kinds::{Kind, NetworkEvaluation};
pub(crate) use patterns::Pattern;
pub(crate) use scoring::LineEvaluation;
pub(crate) use scoring::{HEAVIEST, LEAF_LIMIT, MOST_THRESHOLDS};
pub(crate) use tables::Tables;
