use std::fmt;

use serde::{Deserialize, Serialize};

/// What a review says about a move. [`Settings::with_proofs`](crate::Settings::with_proofs) has an
/// example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Mark {
    /// The player had a proven win, and none was found after the move.
    MissedWin,
    /// The opponent has a proven win after the move, and none was found before it.
    AllowedWin,
    /// A forbidden move, or one that costs 30 points of chance or more.
    Blunder,
    /// A move that costs 15 points of win chance or more. In a review it must cost 20 points of the
    /// engine's chance, or be the costliest on the way to a proven loss.
    Mistake,
}

impl Mark {
    /// As tables hold it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Mark::MissedWin => "missed_win",
            Mark::AllowedWin => "allowed_win",
            Mark::Blunder => "blunder",
            Mark::Mistake => "mistake",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Mark::MissedWin => "missed a forced win",
            Mark::AllowedWin => "allowed a forced win",
            Mark::Blunder | Mark::Mistake => self.name(),
        })
    }
}
