//! Experiments on k in a row, each from its conditions to its tables and figures.

mod common;
pub mod evolve;
pub mod learn;
pub mod openings;
pub mod play;
pub mod selfplay;

pub use common::{Board, Files, Report};
