//! Statistics over many analysed games, and fitting.

mod added;
mod auc;
mod course;
mod endings;
pub(crate) mod fit;
mod foresight;
mod logistic;
mod odds;
mod profiles;
mod recommendation;
mod tally;

pub(crate) use added::added_by_scn;
pub(crate) use auc::Estimate;
pub(crate) use course::{Course, PlyRow, STAGES};
pub(crate) use endings::{Endings, Indicator, LEADS, SHORTEST};
pub(crate) use foresight::Foresight;
pub(crate) use odds::Odds;
pub(crate) use profiles::{Grouping, Profiles};
pub(crate) use recommendation::Recommendation;

/// A share or a score as the tables hold it. What is undefined is empty.
pub(crate) fn rounded(value: f64) -> Option<f64> {
    value.is_finite().then(|| (value * 1e6).round() / 1e6)
}

pub(crate) fn share(part: u64, whole: u64) -> Option<f64> {
    rounded(part as f64 / whole as f64)
}
