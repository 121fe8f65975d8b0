//! The moves that a review points out.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Row;
use crate::game::Color;
use crate::proof::Verdict;

/// Opening rules dictate so many plies.
pub(super) const DICTATED: usize = 5;
/// The least drops in the win chance.
const MISTAKE: f64 = 0.15;
const BLUNDER: f64 = 0.30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mark {
    MissedWin,
    AllowedWin,
    Blunder,
    Mistake,
}

impl Mark {
    pub(super) fn for_drop(drop: f64) -> Option<Mark> {
        // Chances have four decimals, and a drop of exactly the limit counts.
        let reaches = |limit: &(f64, Mark)| drop > limit.0 - 1e-9;
        [(BLUNDER, Mark::Blunder), (MISTAKE, Mark::Mistake)].into_iter().find(reaches).map(|limit| limit.1)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Mark::MissedWin => "missed a forced win",
            Mark::AllowedWin => "allowed a forced win",
            Mark::Blunder => "blunder",
            Mark::Mistake => "mistake",
        })
    }
}

/// The first proven ply from which every row of the winner is a proven win.
pub(crate) fn proven_ply(rows: &[Row], winner: Color) -> Option<usize> {
    let holds = |row: &&Row| (row.verdict() == Some(Verdict::Win)) == (row.player() == winner);
    rows.iter().rev().take_while(holds).filter(|row| row.proof.is_some()).last().map(|row| row.ply)
}
