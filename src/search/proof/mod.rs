//! Forced wins, by continuous fours (VCF) and continuous threats (VCT).

mod budget;
mod dfpn;
mod fours;
mod graph;
mod line;
mod moves;
mod solve;
mod solver;
mod tactics;
#[cfg(test)]
mod tests;
mod threat_board;

pub use budget::Budget;
pub(crate) use budget::Limits;
pub(crate) use fours::Effort;
pub(crate) use solve::{Goal, prove};
pub use solve::{Proof, Verdict, can_solve, solve};
pub(crate) use tactics::{Tactics, Urgency, nearby, plies_of, urgency};
pub(crate) use threat_board::{SPOTS, Spot, Spots, ThreatBoard, point, spot};
