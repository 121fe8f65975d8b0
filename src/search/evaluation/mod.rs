//! Evaluations, as data and as the tables that the search reads.

mod definition;
mod patterns;
mod scoring;
mod tables;

pub(crate) use definition::{Definition, Weights};
pub(crate) use patterns::Pattern;
pub use scoring::Evaluation;
pub(crate) use scoring::{HEAVIEST, LEAF_LIMIT, MOST_THRESHOLDS};
pub(crate) use tables::Tables;
