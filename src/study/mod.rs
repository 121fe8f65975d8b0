//! Statistics over many analysed games, and fitting.

mod added;
mod auc;
mod course;
mod deepening;
mod endings;
pub(crate) mod fit;
mod foresight;
mod indicator;
mod interval;
mod logistic;
mod model;
mod odds;
mod profiles;
mod recommendation;
mod round_values;
mod rounding;
mod tally;

pub(crate) use added::{Added, added_by_counts};
pub(crate) use auc::Estimate;
pub(crate) use course::{Course, PlyRow, STAGES, stage};
pub(crate) use deepening::{ChangeScores, Deepening, Direction, Samples};
pub(crate) use endings::{Endings, LEADS, SHORTEST};
pub(crate) use foresight::Foresight;
pub(crate) use indicator::Indicator;
pub(crate) use interval::{Measured, Portion, pooled};
pub(crate) use logistic::Regression;
pub(crate) use odds::Odds;
pub use profiles::Grouping;
pub(crate) use profiles::Profiles;
pub(crate) use recommendation::{End, Recommendation, Verdict};
pub(crate) use round_values::{round_step, round_values};
pub(crate) use rounding::rounded;
use rounding::share;
pub(crate) use tally::Tally;
