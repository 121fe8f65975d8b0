//! Forced wins, by continuous fours (VCF) and continuous threats (VCT).

mod dfpn;
mod graph;
mod horizon;
mod line;
mod memory;
mod moves;
mod postponed;
mod solve;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use solve::{Goal, prove};
pub use solve::{Proof, Verdict, can_solve, solve};
