//! Forced wins, by continuous fours (VCF) and continuous threats (VCT).

mod budget;
mod dfpn;
mod fours;
mod graph;
mod line;
mod memory;
mod moves;
mod node;
mod postponed;
mod solve;
mod solver;
#[cfg(test)]
mod tests;
mod threat_board;
mod threat_cache;
mod verdict;

pub use budget::Budget;
pub(crate) use budget::Limits;
pub(crate) use fours::{Effort, Fours, spoilers};
pub(crate) use solve::{Goal, prove};
pub use solve::{can_solve, solve};
pub(crate) use threat_board::{SPOTS, Spot, Spots, ThreatBoard, point, spot};
pub use verdict::{Proof, Verdict};
