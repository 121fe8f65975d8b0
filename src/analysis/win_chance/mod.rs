//! The built-in model of who will win: a logistic regression on a glance at the position.
//!
//! The network works in integers and `libm` gives the logarithms, so a mirrored game and another
//! processor get the same digits.

mod glance;
mod model;

pub(crate) use glance::{Glance, Inputs};
pub(crate) use model::{WinModel, agreeing, has_win_chance, logistic, probability};
