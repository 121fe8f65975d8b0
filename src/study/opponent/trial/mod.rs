//! Fits the model to named players' games, and measures it on games that it has not seen.
//!
//! Its settings are chosen on the players with fewer games, and every figure is from those with
//! more.

mod evidence;
mod naming;
mod predicting;

pub(crate) use evidence::Evidence;
pub(crate) use naming::{HELD_OUT, names_found};
pub(crate) use predicting::{Folds, Outcome, error_forecasts};
