//! Learning from games with results.

mod held_out;
mod patterns;
mod win_model;

pub(crate) use held_out::HeldOut;
pub(crate) use patterns::{UNITS_PER_LOG_ODDS, fit_patterns};
pub(crate) use win_model::fit_win_model;
