//! The moves that a review points out.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Row, prove};
use crate::game::{Color, Position};
use crate::proof::{Goal, Verdict};

/// Opening rules dictate so many plies.
const DICTATED: usize = 5;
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
    fn for_drop(drop: f64) -> Option<Mark> {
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

/// What there is to say about the move from `row` to `next`.
pub(super) fn mark(row: &Row, next: &Row, [before, after]: [&Position; 2], nodes: u64) -> Option<Mark> {
    /// A loss is harder to prove than a win, so a move gets this many budgets more before it is blamed.
    const SECOND_LOOK: u64 = 5;
    let is_lost = |row: &Row, position: &Position| match row.verdict() {
        Some(verdict) => verdict == Verdict::Loss,
        None => prove(position, Goal::Loss, nodes.saturating_mul(SECOND_LOOK)).is_some(),
    };
    let drop = row.win_chance.zip(next.win_chance).map(|(ours, theirs)| ours - (1.0 - theirs));
    if row.ply <= DICTATED || row.player() == next.player() || row.verdict() == Some(Verdict::Loss) {
        None
    } else if row.played.point.is_some_and(|point| before.foul(point).is_some()) {
        Some(Mark::Blunder)
    } else if let Some(proof) = &row.proof {
        (proof.line.first() != row.played.point.as_ref() && !is_lost(next, after)).then_some(Mark::MissedWin)
    } else if next.verdict() == Some(Verdict::Win) {
        (!is_lost(row, before)).then_some(Mark::AllowedWin)
    } else {
        drop.and_then(Mark::for_drop)
    }
}

/// The first proven ply from which every row of the winner is a proven win.
pub(crate) fn proven_ply(rows: &[Row], winner: Color) -> Option<usize> {
    let holds = |row: &&Row| (row.verdict() == Some(Verdict::Win)) == (row.player() == winner);
    rows.iter().rev().take_while(holds).filter(|row| row.proof.is_some()).last().map(|row| row.ply)
}
