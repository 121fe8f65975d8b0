//! Fives, fours and threes on a board that changes, for every search that looks at them.

mod fours;
mod line_threats;
mod tactics;
#[cfg(test)]
mod tests;
mod threat_board;

pub(crate) use fours::{Effort, Fours, spoilers};
pub(crate) use tactics::{Tactics, Urgency, nearby, plies_of, urgency};
pub(crate) use threat_board::{SPOTS, Spot, Spots, ThreatBoard, point, spot};
