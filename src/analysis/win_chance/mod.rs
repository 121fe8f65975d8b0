//! The built-in model of who will win: for each evaluation and rule, a small head that weighs the
//! engine's network against the search's findings.
//!
//! The network works in integers and `libm` gives the logarithms, so a mirrored game and another
//! processor get the same digits.

mod clues;
mod model;

pub(crate) use clues::{Clues, HeadInputs};
pub(crate) use model::{Layer, RULES, WinModel, logistic, probability};
