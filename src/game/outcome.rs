use std::fmt;

use serde::{Deserialize, Serialize};

use super::Color;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Outcome {
    /// Black won.
    Black,
    /// White won.
    White,
    /// Neither won.
    Draw,
}

impl Outcome {
    /// The winner, unless the game was drawn.
    pub fn winner(self) -> Option<Color> {
        match self {
            Outcome::Black => Some(Color::Black),
            Outcome::White => Some(Color::White),
            Outcome::Draw => None,
        }
    }

    pub(crate) fn win_for(color: Color) -> Outcome {
        match color {
            Color::Black => Outcome::Black,
            Color::White => Outcome::White,
        }
    }

    /// The outcome as a phrase, such as "Black wins".
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Outcome::Black => "Black wins",
            Outcome::White => "White wins",
            Outcome::Draw => "a draw",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            Some(color) => color.fmt(f),
            None => f.pad("draw"),
        }
    }
}
