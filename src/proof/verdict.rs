use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::Point;
use crate::text::joined;

/// What has been proven, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Verdict {
    /// The player can force a win.
    Win,
    /// Every move allows a proven win.
    Loss,
}

impl Verdict {
    pub(crate) fn for_the_opponent(self) -> Verdict {
        match self {
            Verdict::Win => Verdict::Loss,
            Verdict::Loss => Verdict::Win,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Win => "win",
            Verdict::Loss => "loss",
        })
    }
}

/// A forced win or loss. [`solve`](crate::solve) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// For the player to move.
    pub verdict: Verdict,
    /// From the player to move down to the winner's five. It need not be the shortest, and is
    /// empty if the game is over.
    pub line: Vec<Point>,
}

impl Proof {
    pub(crate) fn written_line(&self) -> String {
        joined(&self.line, " ")
    }
}
