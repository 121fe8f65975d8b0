//! Which move a person will play.
//!
//! The engine's likeliest moves are weighed by their features. The moves that all players, and then
//! this one, are known to have made in the position take over as far as there are enough of them.

mod features;
mod habits;
mod model;
mod risk;
mod style;
pub(crate) mod trial;

pub(crate) use features::{Decision, Describer, Parts};
pub(crate) use habits::{Precedent, Shrinkage};
pub(crate) use model::OpponentModel;
pub use model::{Forecast, LikelyMove};
pub(crate) use risk::Calibration;
pub(crate) use style::Style;
